//! Why a command led to no action.

use super::Inspector;
use super::naming::Cited;
use super::prober::Prober;
use super::trace::Fruitless;
use crate::emit::grammar::name_words;
use crate::emit::names;
use crate::inter::Value;
use crate::model::grammar::{Lexeme, Owner, grammar};
use crate::model::world::{InstanceId, Subject};
use crate::play::Machine;
use crate::syntax::{Words, words};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Misreading {
    /// The parser's error, as a rule about it would name it.
    pub error: Option<String>,
    /// The lines of grammar that were tried.
    pub lines: Vec<Cited>,
    /// The words of the command that the story lacks, or that are in the names of things.
    pub words: Vec<(String, Sense)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Unknown,
    /// Each thing, and where it was.
    Things(Vec<(String, String)>),
}

/// The words of a command, in lower case.
pub(super) fn typed_words(command: &str) -> Vec<String> {
    let words = command.split(|it: char| it.is_whitespace() || ",.".contains(it));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

impl Inspector {
    /// `machine` is the story as the command left it.
    pub(super) fn misreading(
        &self,
        fruitless: &Fruitless,
        command: &str,
        machine: &Machine,
    ) -> Misreading {
        let (known, mut prober) = (self.command_lines(), Prober::new(self, machine));
        let tried: Vec<_> =
            fruitless.lines.iter().filter_map(|it| Some(known.get(it)?.0)).collect();
        let is_grammar = |word: &str| {
            let mut lexemes = tried.iter().flat_map(|line| &line.lexemes);
            lexemes.any(|lexeme| has_word(lexeme, word))
        };
        let mut senses: Vec<(String, Sense)> = Vec::new();
        for (place, word) in typed_words(command).into_iter().enumerate() {
            let is_verb = place == 0 && grammar(self.db()).command(&word.as_str().into()).is_some();
            if !is_verb && !is_grammar(&word) && senses.iter().all(|(seen, _)| *seen != word) {
                senses.extend(prober.sense(&word).map(|sense| (word, sense)));
            }
        }
        let lines = tried.iter().map(|line| self.quote(line.site)).collect();
        Misreading { error: fruitless.error.clone(), lines, words: senses }
    }

    fn is_called(&self, object: InstanceId, word: &str) -> bool {
        let is_it = |name: &Value| matches!(name, Value::Word { text, .. } if **text == *word);
        let owners = self.model().lineage(Subject::Instance(object)).map(Owner::Subject);
        let lines = owners.flat_map(|owner| grammar(self.db()).lines(&owner));
        name_words(self.db(), object).iter().any(is_it)
            || lines.flat_map(|line| &line.lexemes).any(|lexeme| has_word(lexeme, word))
    }
}

fn has_word(lexeme: &Lexeme, word: &str) -> bool {
    matches!(lexeme, Lexeme::Words { choices, .. } if choices.iter().any(|it| it == word))
}

impl Prober<'_> {
    fn sense(&mut self, word: &str) -> Option<Sense> {
        let inspector = self.inspector;
        if word.contains(|it: char| it.is_ascii_digit()) {
            return None;
        }
        // Code that has a word cannot be linked unless the dictionary has it too.
        if self.word(Value::word(word).into()).is_none() {
            return Some(Sense::Unknown);
        }
        // Names such as `the cup of tea` have words that tell nothing.
        if words(word).iter().all(|it| it.is_article() || it.is("of")) {
            return None;
        }
        let objects = inspector.model().instances.iter().map(|it| it.id);
        let things = objects.filter(|&id| inspector.is_called(id, word)).filter_map(|id| {
            Some((inspector.instance_name(id), self.whereabouts(inspector.address_of(id)?)?))
        });
        Some(things.collect::<Vec<_>>()).filter(|it| !it.is_empty()).map(Sense::Things)
    }

    /// The error that the parser is about to report, if `activity` is the one in which it does.
    pub(super) fn parser_error(&mut self, activity: u32) -> Option<String> {
        let (inspector, model) = (self.inspector, self.inspector.model());
        let printing =
            model.activities.iter().find(|it| it.name.are(model.english.parser_erring))?;
        let symbol = names::activity(inspector.db(), printing.id);
        (inspector.map.borrow().value(symbol)? == activity).then_some(())?;
        Some(inspector.evaluate(self.machine, None, model.english.parser_error).ok()?.text)
    }
}
