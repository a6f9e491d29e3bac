//! Why a turn went as it did, and where its words came from.

use maud::{Markup, html};
use serde::Deserialize;

use crate::db::ResponseCue;
use crate::debug::{Call, Cited, Detail, Inspector, Origin, Place};
use crate::ide::responses::response;
use crate::index::html::{Html, Reader};
use crate::play::{Trap, Turn};
use crate::serve::bench::{Bench, Refusal};
use crate::syntax::Words;

/// The most rules and phrases that are named as leading to something.
const CALL_LIMIT: usize = 6;
const PROBLEM_LIMIT: usize = 5;

/// A place in what has been printed, as the page can tell it.
#[derive(Deserialize)]
pub(in crate::serve) struct Word {
    /// A side window's lines belong to no turn, and are looked for from the last.
    turn: Option<usize>,
    line: String,
    /// How many lines of the turn before it are the same.
    namesakes: usize,
    /// In characters.
    offset: usize,
}

impl Word {
    /// Where it is in all that a turn printed, which has the other windows' text too.
    fn offset_in(&self, printed: &str) -> Option<usize> {
        let (within, _) = self.line.char_indices().nth(self.offset)?;
        let is_whole = |&start: &usize| start == 0 || printed[..start].ends_with('\n');
        let starts = || printed.match_indices(&self.line).map(|(start, _)| start);
        Some(starts().filter(is_whole).nth(self.namesakes).or_else(|| starts().last())? + within)
    }
}

struct Citer<'a> {
    inspector: &'a Inspector,
    html: Html<'a>,
}

pub(in crate::serve) fn origin(bench: &Bench, word: &Word) -> Result<Markup, Refusal> {
    bench.inspect(|inspector, game| {
        let turns = game.session.turns().iter().enumerate().rev();
        let mut turns = turns.filter(|(index, _)| word.turn.is_none_or(|it| it == *index));
        let found = turns.find_map(|(index, turn)| Some((index, word.offset_in(&turn.printed())?)));
        let untold = || {
            Refusal::Unable(
                "There is no telling what printed that. The turn's “why” lists its texts.".into(),
            )
        };
        let (turn, offset) = found.ok_or_else(untold)?;
        let origins = inspector.origins(&mut game.session.history, turn);
        let origin = origins.iter().find(|it| it.range.contains(&offset)).ok_or_else(untold)?;
        Ok(Citer::new(inspector).origin(origin))
    })
}

pub(in crate::serve) fn why(bench: &Bench, turn: usize, detail: Detail) -> Result<Markup, Refusal> {
    bench.inspect(|inspector, game| {
        let played = game.session.turns().get(turn).cloned().ok_or(Refusal::Missing("turn"))?;
        let (citer, history) = (Citer::new(inspector), &mut game.session.history);
        // To go through it again would hold up the build that mends it.
        if played.outcome == Err(Trap::Endless) {
            return Ok(citer.problems(&played));
        }
        let account = html! {
            ul.account {
                @for remark in inspector.account(history, turn, detail) {
                    li style={ "--depth:" (remark.depth) } { @for piece in &remark.pieces { (citer.cited(piece)) } }
                }
            }
        };
        Ok(match detail {
            Detail::Full => account,
            Detail::Brief => html! {
                (citer.problems(&played))
                (account)
                details data-key="all" { summary { "Every rule that ran" } div data-load={ "why/" (turn) "/all" } data-follows="play" {} }
                (citer.texts(&played, inspector.origins(history, turn)))
            },
        })
    })
}

impl<'a> Citer<'a> {
    fn new(inspector: &'a Inspector) -> Citer<'a> {
        Citer { inspector, html: Html::new(inspector.project(), Reader::Workbench) }
    }

    fn link(&self, place: Option<&Place>) -> Markup {
        html! { @if let Some(place) = place { " " (self.html.link_to_line(&place.path, place.line, place.column)) } }
    }

    fn cited(&self, Cited { words, place }: &Cited) -> Markup {
        html! { (words) (self.link(place.as_ref())) }
    }

    fn calls(&self, calls: &[Call]) -> Markup {
        let is_all_library = calls.iter().all(Call::is_library);
        let shown = calls.iter().filter(|it| is_all_library || !it.is_library()).take(CALL_LIMIT);
        html! { @for call in shown { p.aside { "in " (call.title) (self.link(call.place.as_ref())) } } }
    }

    fn problems(&self, turn: &Turn) -> Markup {
        let printed = turn.printed();
        html! {
            @for mishap in turn.mishaps.iter().take(PROBLEM_LIMIT) {
                div.trouble {
                    p { strong { (mishap.report_in(&printed).unwrap_or("The story was stopped")) } }
                    (self.calls(&self.inspector.calls_before(mishap)))
                }
            }
        }
    }

    fn title(&self, origin: &Origin) -> String {
        let db = self.inspector.project().db();
        let name = |cue: ResponseCue| {
            format!("{} response ({})", cue.rule(db).name(db).spelled(), cue.letter(db))
        };
        origin.response.map_or(origin.sort.to_owned(), name)
    }

    /// Its first link is to the words themselves.
    fn origin(&self, origin: &Origin) -> Markup {
        html! {
            h3 { (self.title(origin)) }
            (self.details(origin))
        }
    }

    fn details(&self, origin: &Origin) -> Markup {
        html! {
            @for (place, source) in origin.sources.iter().enumerate() {
                p.wording { @if place > 0 { span.aside { "or its like, " } } (self.cited(source)) }
            }
            @if origin.sources.is_empty() { p { "The library's own code printed this. It is in no sentence of the source." } }
            @match origin.response {
                Some(cue) => (self.html.wordings(&response(self.inspector.project(), cue))),
                None => (self.calls(&origin.callers)),
            }
        }
    }

    /// All that a click on a word would tell, for those who do not point.
    fn texts(&self, turn: &Turn, mut origins: Vec<Origin>) -> Markup {
        let (printed, mut known) = (turn.printed(), Vec::new());
        origins.retain(|it| {
            let has_words =
                printed.get(it.range.clone()).is_some_and(|it| it.contains(char::is_alphanumeric));
            let is_new = has_words && !it.sources.is_empty() && !known.contains(&it.sources);
            known.extend(is_new.then(|| it.sources.clone()));
            is_new
        });
        html! {
            @if !origins.is_empty() { h3 { "Texts printed" } }
            @for origin in &origins {
                details.text { summary { (self.title(origin)) " " span.aside { (origin.sources[0].words) } } (self.details(origin)) }
            }
        }
    }
}
