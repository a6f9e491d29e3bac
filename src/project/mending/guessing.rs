//! Which repairs are tried for a problem, and in what order. The first that works is offered.

use std::cell::OnceCell;

use super::commands::Commands;
use super::extensions::Unincluded;
use super::passage::{Passage, Repair};
use super::spelling::Dictionary;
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

pub(super) struct Guesser<'a> {
    /// All that the story has, in order.
    diagnostics: &'a [Diagnostic],
    /// They are read at once, as no query can be asked between trials.
    commands: Commands,
    dictionary: OnceCell<Dictionary>,
    extensions: OnceCell<Vec<Unincluded>>,
}

impl<'a> Guesser<'a> {
    pub(super) fn of(project: &Project, diagnostics: &'a [Diagnostic]) -> Guesser<'a> {
        let (dictionary, extensions) = Default::default();
        Guesser { diagnostics, commands: Commands::of(project.db()), dictionary, extensions }
    }

    pub(super) fn repairs(
        &self,
        project: &mut Project,
        problem: &Diagnostic,
        round: Round,
    ) -> Vec<Repair> {
        let may_need_one = problem.is_error() && is_vague(problem.message.code);
        let installed = (round == Round::Extensions && may_need_one)
            .then(|| self.extensions.get_or_init(|| Unincluded::all(project)));
        let project = &*project;
        let Some(passage) = Passage::of(project, problem) else { return Vec::new() };
        let dictionary =
            || self.dictionary.get_or_init(|| Dictionary::of(project, self.diagnostics));
        let respelt = |is_likely| -> Vec<Repair> {
            let all = passage.respelt(project, dictionary()).into_iter();
            all.filter(|it| it.1 == is_likely).map(|(repair, _)| repair).collect()
        };
        let lists = match round {
            Round::Punctuation => passage.of_punctuation(),
            Round::Words => passage.of_words(respelt(true), &self.commands),
            Round::Advice => vec![Vec::from_iter(passage.advice())],
            Round::Extensions => Vec::from_iter(
                installed.map(|it| passage.with_extension(project, dictionary(), it)),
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
