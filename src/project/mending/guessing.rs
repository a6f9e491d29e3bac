//! Which repairs are tried for a problem, and in what order. The first that works is offered.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::commands::Commands;
use super::extensions::Unincluded;
use super::passage::{Passage, Repair};
use super::spelling::{Dictionary, Speller, marked_words};
use crate::project::{Diagnostic, Project};

/// The problems that a line's indentation can cause.
pub(super) const OF_INDENTATION: [&str; 6] = [
    "misaligned",
    "empty-block",
    "indented-header",
    "not-indented-with-tabs",
    "stray-otherwise",
    "not-under-case",
];

/// Whether a code says only that some words could not be read. Any other tells a cause, which a guess
/// at the words must not hide.
fn is_vague(code: &str) -> bool {
    const CODES: [&str; 12] = [
        "no-verb",
        "no-action",
        "not-a-kind",
        "cannot-equate",
        "unusable-name",
        "wrong-kind",
        "rule-without-rulebook",
        "rule-for-no-occasion",
        "rule-needs-one-action",
        "rule-without-colon",
        "phrase-outside-rule",
        "near-miss",
    ];
    const BOUNDED: [&str; 3] = ["unknown-response", "unknown-machine", "unknown-language-element"];
    CODES.contains(&code) || (code.contains("unknown") && !BOUNDED.contains(&code))
}

/// Each is tried only if those before have failed, and so costs nothing until then.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Round {
    Punctuation,
    Words,
    Advice,
    Extensions,
    LongShots,
}

impl Round {
    pub(super) const ALL: [Round; 5] =
        [Round::Punctuation, Round::Words, Round::Advice, Round::Extensions, Round::LongShots];

    /// Such a repair is believed only if it leaves its line with no problem.
    pub(super) fn is_long_shot(self) -> bool {
        !matches!(self, Round::Punctuation | Round::Words)
    }
}

/// What guesses are made from. It is found once for a whole search, as a repair hardly changes it.
#[derive(Default)]
pub(super) struct Lore {
    /// They are read at once, as no query can be asked between trials.
    commands: Commands,
    dictionary: OnceCell<Dictionary>,
    /// Stands in for that if a trial needs one first, since a wrong repair may have hidden many words.
    supposed_dictionary: OnceCell<Dictionary>,
    extensions: OnceCell<Vec<Unincluded>>,
}

impl Lore {
    pub(super) fn of(project: &Project) -> Lore {
        Lore { commands: Commands::of(project.db()), ..Lore::default() }
    }
}

pub(super) struct Guesser<'a> {
    lore: &'a Lore,
    marked: FxHashMap<SmolStr, u32>,
    is_supposing: bool,
}

impl<'a> Guesser<'a> {
    /// `diagnostics` are all that the story has, in order.
    pub(super) fn of(lore: &'a Lore, project: &Project, diagnostics: &[Diagnostic]) -> Guesser<'a> {
        Guesser { lore, marked: marked_words(project, diagnostics), is_supposing: false }
    }

    /// For the story as a trial has left it.
    pub(super) fn behind(&self, project: &Project, diagnostics: &[Diagnostic]) -> Guesser<'a> {
        Guesser { is_supposing: true, ..Guesser::of(self.lore, project, diagnostics) }
    }

    fn dictionary(&self, project: &Project) -> &Dictionary {
        let Lore { dictionary, supposed_dictionary, .. } = self.lore;
        let needs_stand_in = self.is_supposing && dictionary.get().is_none();
        let cell = if needs_stand_in { supposed_dictionary } else { dictionary };
        cell.get_or_init(|| Dictionary::of(project))
    }

    pub(super) fn repairs(
        &self,
        project: &mut Project,
        problem: &Diagnostic,
        round: Round,
    ) -> Vec<Repair> {
        let may_need_one = problem.is_error() && is_vague(problem.message.code);
        let installed = (round == Round::Extensions && may_need_one)
            .then(|| self.lore.extensions.get_or_init(|| Unincluded::all(project)));
        let project = &*project;
        let Some(passage) = Passage::of(project, problem) else { return Vec::new() };
        let respelt = |is_likely| -> Vec<Repair> {
            let (dictionary, marked) = (self.dictionary(project), &self.marked);
            let all =
                passage.respelt(&Speller { snapshot: project, dictionary, marked }).into_iter();
            all.filter(|it| it.1 == is_likely).map(|(repair, _)| repair).collect()
        };
        let lists = match round {
            Round::Punctuation => passage.of_punctuation(),
            Round::Words => passage.of_words(respelt(true), &self.lore.commands),
            Round::Advice => vec![Vec::from_iter(passage.advice())],
            Round::Extensions => Vec::from_iter(
                installed.map(|it| passage.with_extension(project, self.dictionary(project), it)),
            ),
            Round::LongShots => passage.long_shots(|| respelt(false)),
        };
        lists.into_iter().flatten().collect()
    }
}

impl Passage<'_> {
    fn is_vague(&self) -> bool {
        is_vague(self.problem.message.code)
    }

    fn of_punctuation(&self) -> Vec<Vec<Repair>> {
        vec![
            Vec::from_iter(self.with_comment_brackets()),
            self.with_square_bracket(),
            Vec::from_iter(self.with_inner_quotation()),
            self.with_quotation_mark(),
            self.with_quoted_text(true),
            self.with_bracket(),
            [self.with_tabbed_cells(), self.rejoined(), self.with_if()]
                .into_iter()
                .flatten()
                .collect(),
            self.divided(),
            self.at_ends_of_lines(),
            self.with_tabs(),
            self.between_sentences(true),
        ]
    }

    fn of_words(&self, respelt: Vec<Repair>, commands: &Commands) -> Vec<Vec<Repair>> {
        let guesses = respelt.into_iter().chain(self.reworded()).chain(self.with_we_have());
        vec![
            guesses.map(|it| if self.is_vague() { it } else { it.tentative() }).collect(),
            self.with_now(),
            self.with_action(commands),
            self.in_substitutions(),
            Vec::from_iter(self.around_text()),
            self.within_lines(),
            self.without_spare_word(),
            Vec::from_iter(self.with_quoted_topic()),
            self.between_sentences(false),
        ]
    }

    fn long_shots(&self, respelt: impl FnOnce() -> Vec<Repair>) -> Vec<Vec<Repair>> {
        match self.problem.message.code {
            code if OF_INDENTATION.contains(&code) => vec![self.realigned()],
            _ if self.is_vague() => vec![
                self.with_quoted_text(false),
                self.with_declaration(),
                respelt().into_iter().map(Repair::tentative).collect(),
                Vec::from_iter(self.with_printed_brackets()),
            ],
            "stop-in-substitution" => vec![Vec::from_iter(self.with_printed_brackets())],
            _ => vec![self.with_quoted_text(false)],
        }
    }
}
