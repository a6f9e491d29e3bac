//! The main window, a turn at a time.

use maud::{Markup, html};

use super::differences::{changed_words, former_lines};
use super::spans::{Paragraph, paragraphs};
use crate::debug::counted;
use crate::play::{Gesture, Pause, Turn};
use crate::serve::game::Game;

/// The most changed turns that have a link at the top.
const LINK_LIMIT: usize = 8;

/// The line that the next command is typed on. One with words in it stays in the transcript, to be read.
fn prompt_after(game: &Game, index: usize) -> Option<Paragraph> {
    let is_asking = matches!(game.session.turns()[index].outcome, Ok(Pause::Line));
    let is_bare =
        |line: &Paragraph| line.is_all_text() && !line.text().contains(char::is_alphanumeric);
    paragraphs(&game.screens[index].spans).pop().filter(|line| is_asking && is_bare(line))
}

/// An event that prints nothing leaves the prompt as it was.
fn prompt_before(game: &Game, index: usize) -> String {
    let spoken = (0..index).rfind(|&it| !game.screens[it].spans.is_empty());
    spoken.and_then(|it| prompt_after(game, it)).map(|it| it.text()).unwrap_or_default()
}

pub(super) fn prompt(game: &Game) -> String {
    prompt_before(game, game.screens.len())
}

/// A command as it is typed, or what else the player did.
pub(super) fn command(line: &str) -> Markup {
    let gesture = match Gesture::read(line) {
        None if line.trim().is_empty() => "empty line".to_owned(),
        None => return html! { (line) },
        Some(Gesture::Key(key)) if key.0 == u32::from(' ') => "space".to_owned(),
        Some(Gesture::Key(_)) => {
            line.split_once('}').map_or(line, |(_, key)| key.trim()).to_owned()
        }
        Some(Gesture::Link(_)) => "link".to_owned(),
        Some(Gesture::Click(..)) => "click".to_owned(),
        Some(Gesture::Timer | Gesture::Typed(_)) => "time passes".to_owned(),
        Some(Gesture::Resize(_)) => "resize".to_owned(),
    };
    html! { kbd { (gesture) } }
}

/// What the last saves have changed.
pub(super) fn summary(game: &Game) -> Markup {
    let turns = game.session.turns().iter().enumerate();
    let changed: Vec<usize> = turns
        .filter(|(index, turn)| game.change_in(*index, turn).is_some())
        .map(|it| it.0)
        .collect();
    html! {
        div #changes role="status" {
            @if !changed.is_empty() {
                span { (counted(changed.len(), "turn")) " changed:" }
                @for index in changed.iter().take(LINK_LIMIT) {
                    button.quiet type="button" data-show={ "turn-" (index) } { @if *index == 0 { "opening" } @else { (index) } }
                }
                @if changed.len() > LINK_LIMIT { span { "…" } }
                button.quiet.last type="button" data-action="dismiss-changes" { "Clear marks" }
            }
        }
    }
}

pub(super) fn transcript(game: &Game) -> Markup {
    let is_shown = |(index, turn): &(usize, &Turn)| {
        let is_passive = matches!(
            turn.command.as_deref().and_then(Gesture::read),
            Some(Gesture::Timer | Gesture::Typed(_))
        );
        !is_passive || !game.screens[*index].spans.is_empty() || turn.outcome.is_err()
    };
    let count = game.commands().len();
    html! {
        div #transcript .prose tabindex="0" role="group" aria-label="Transcript" {
            @for (index, it) in game.session.turns().iter().enumerate().filter(is_shown) { (turn(game, index, it)) }
            @if let Some((question, answer)) = &game.answer { div.remark data-key="answer" { strong { (question) } pre { (answer) } } }
            @if game.pause() == Pause::Ended {
                div.remark data-key="ended" {
                    "The story is over. Click a command to go back to it, or restart."
                    @if !game.unreached.is_empty() { " It now stops " (counted(game.unreached.len(), "command")) " sooner than it did. A later build may come to them." }
                }
            }
            @if let Some(next) = game.ahead.first() {
                div.remark.ahead data-key="ahead" {
                    span { "Type a command to branch from here, or go on: " }
                    button type="button" data-action="go" data-turn=(count + 1) { (command(next)) }
                    @if game.ahead.len() > 1 { " " button type="button" data-action="go" data-turn=(count + game.ahead.len()) { "All " (game.ahead.len()) } }
                }
            }
        }
    }
}

fn turn(game: &Game, index: usize, turn: &Turn) -> Markup {
    let (screen, former) = (&game.screens[index], game.change_in(index, turn));
    let [gone, come] =
        former.map(|it| changed_words(&it.main_text, &screen.text())).unwrap_or_default();
    let mut lines = paragraphs(&screen.spans);
    lines.truncate(lines.len() - usize::from(prompt_after(game, index).is_some()));
    lines.truncate(lines.iter().rposition(|it| !it.is_empty()).map_or(0, |last| last + 1));
    // A story may show the command itself, in place of the interpreter.
    let is_echoed = lines.first().is_some_and(|line| Some(line.text()) == turn.command);
    let first = lines.iter().skip(is_echoed.into()).take_while(|it| it.is_empty()).count()
        + usize::from(is_echoed);
    let cleared =
        screen.cleared.map(|it| it.clamp(first, lines.len().saturating_sub(1).max(first)));
    html! {
        section.turn.changed[former.is_some()] id={ "turn-" (index) } data-turn=(index) {
            (heading(game, index, turn, former.is_some()))
            div.printed {
                @for (place, line) in lines.iter().enumerate().skip(first) {
                    @if cleared == Some(place) { hr.cleared title="The story cleared the screen here"; }
                    (line.markup(&game.build.setting.resources, &come))
                }
            }
            @for line in former.map(|it| former_lines(&it.main_text, &gone)).unwrap_or_default() { p.was { span.label { "was " } (line) } }
            @if let Err(trap) = &turn.outcome { p.remark.trouble { "Stopped: " (trap) "." } }
            details.why open[!turn.mishaps.is_empty()] data-key=(if turn.mishaps.is_empty() { "why" } else { "problem" }) {
                summary aria-label={ "Why, for turn " (index) } { "why" }
                div.article data-load={ "why/" (index) } data-follows="play" {}
            }
        }
    }
}

fn heading(game: &Game, index: usize, turn: &Turn, is_changed: bool) -> Markup {
    html! {
        h2.command {
            button type="button" data-action="go" data-turn=(index) title={ "Go back to just after turn " (index) } {
                @match &turn.command {
                    Some(line) => { span.aside { (prompt_before(game, index)) } span.typed { (command(line)) } }
                    None => span.label { "opening" },
                }
            }
            @if is_changed { " " span.pill { "changed" } }
        }
    }
}
