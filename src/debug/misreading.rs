//! Why a command led to no action.

use super::Inspector;
use super::naming::Cited;
use super::prober::Prober;
use super::senses::Sense;
use super::trace::Fruitless;
use super::understanding::CommandLines;
use crate::emit::names;
use crate::model::grammar::{GrammarToken, Lexeme, Line, ParserToken, grammar};
use crate::play::Machine;
use crate::syntax::Words;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Misreading {
    pub response: Option<Response>,
    /// The lines of grammar that were tried.
    pub lines: Vec<Cited>,
    /// The words of the command that the story lacks, or that are in the names of things.
    pub words: Vec<(String, Sense)>,
    pub is_dark: bool,
}

impl Misreading {
    pub(super) fn citations(&self) -> impl Iterator<Item = &Cited> {
        let things = self.words.iter().flat_map(|(_, sense)| match sense {
            Sense::Things(things) => &things[..],
            Sense::Unknown => &[],
        });
        things.filter_map(|(it, _)| Some(&it.only_by.as_ref()?.0)).chain(&self.lines)
    }
}

/// What the parser did in place of starting an action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Response {
    /// By the name that a rule about it would use.
    Error(String),
    AskedWhich,
    /// It put an earlier state of the game in place of this one.
    Undid,
}

/// The words of a command, in lower case.
pub(super) fn typed_words(command: &str) -> Vec<String> {
    let words = command.split(|it: char| it.is_whitespace() || ",.".contains(it));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

impl Inspector {
    /// `machine` is the story as the typed line left it.
    pub(super) fn misreading(
        &self,
        fruitless: &Fruitless,
        known: &CommandLines<'_>,
        typed: &str,
        machine: &Machine,
    ) -> Misreading {
        let response = fruitless.response.clone();
        let tried: Vec<_> =
            fruitless.lines.iter().filter_map(|it| Some(known.get(it)?.0)).collect();
        let command = fruitless.command.as_deref().unwrap_or(typed);
        let (mut prober, mut words) = (Prober::new(self, machine), Vec::<(String, Sense)>::new());
        for word in self.noun_words(command, &tried) {
            if response != Some(Response::Undid) && words.iter().all(|(seen, _)| *seen != word) {
                words.extend(prober.sense(&word).map(|sense| (word, sense)));
            }
        }
        let darkness = || self.evaluate(machine, None, self.model().english.in_darkness);
        let is_dark = !words.is_empty() && darkness().is_ok_and(|it| it.text == "true");
        let lines = tried.iter().map(|line| self.quote(line.site)).collect();
        Misreading { response, lines, words, is_dark }
    }

    /// The words of the first command on a line that are not its verb, its topic or its prepositions.
    fn noun_words(&self, line: &str, tried: &[&Line]) -> Vec<String> {
        let mut words =
            typed_words(line.trim_start_matches([' ', '.']).split('.').next().unwrap_or(""));
        let leads_to_topic = |word: &str| {
            tried.iter().any(|line| {
                let topic = Lexeme::Token(GrammarToken::Parser(ParserToken::Text));
                matches!(&line.lexemes[..], [.., before, last] if *last == topic && before.has_word(word))
            })
        };
        let end = words.iter().skip(1).position(|word| word == "then" || leads_to_topic(word));
        words.truncate(end.map_or(words.len(), |end| end + 1));
        let is_verb = |word: &String| grammar(self.db()).command(&word.as_str().into()).is_some();
        words.drain(..usize::from(words.first().is_some_and(is_verb)));
        words.retain(|word| !tried.iter().flat_map(|it| &it.lexemes).any(|it| it.has_word(word)));
        words
    }

    /// What the parser is doing, if `activity` is one in which it gives up on a command.
    pub(super) fn response_in(&self, activity: u32, machine: &Machine) -> Option<Response> {
        let (model, english) = (self.model(), self.model().english);
        let is_it = |name| {
            let named = model.activities.iter().find(|it| it.name.are(name));
            named.and_then(|it| self.map.borrow().value(names::activity(self.db(), it.id)))
                == Some(activity)
        };
        if is_it(english.parser_erring) {
            return Some(Response::Error(
                self.evaluate(machine, None, english.parser_error).ok()?.text,
            ));
        }
        is_it(english.parser_asking).then_some(Response::AskedWhich)
    }

    /// What the parser has before it: the line less the commands that are done, as rules have left it.
    pub(super) fn command_in_hand(&self, machine: &Machine) -> Option<String> {
        let snippet = self.evaluate(machine, None, self.model().english.command).ok()?;
        Some(snippet.text.trim_matches('"').to_owned())
    }
}
