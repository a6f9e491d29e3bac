//! The action that is under way, and the `Understand` lines that led to it.

use rustc_hash::FxHashMap;

use super::Inspector;
use super::facts::Facts;
use super::misreading::typed_words;
use super::naming::Cited;
use super::prober::Prober;
use super::trace::Trace;
use crate::abi::Abi;
use crate::emit::grammar::command_lines;
use crate::emit::names;
use crate::model::grammar::{Lexeme, Line, grammar};
use crate::model::kinds::Kind;
use crate::model::world::{ActionId, InstanceId};
use crate::play::History;
use crate::syntax::Words;

/// One action, with its nouns.
#[derive(Clone, Debug)]
pub(super) struct Deed {
    /// `None` for one that only Inform 6 declares.
    pub action: Option<ActionId>,
    pub number: u32,
    /// `Ada putting the oar in the boat`.
    pub description: String,
    /// The kind and value of each noun that it takes.
    pub nouns: Vec<(Kind, u32)>,
    pub is_silent: bool,
}

/// A name that a thing has only because an `Understand` line gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Synonym {
    pub line: Cited,
    pub thing: String,
}

/// A line of the story's grammar that has the words that were typed, and whose condition was false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BarredLine {
    pub line: Cited,
    pub condition: String,
    pub facts: Facts,
}

fn is_typed(lexeme: &Lexeme, typed: &[String]) -> bool {
    let Lexeme::Words { choices, is_optional } = lexeme else { return false };
    *is_optional || choices.iter().any(|word| typed.iter().any(|it| it == word))
}

impl Prober<'_> {
    pub(super) fn deed(&mut self) -> Option<Deed> {
        let (inspector, abi) = (self.inspector, self.abi);
        let (db, model, number) = (inspector.db(), inspector.model(), self.global(abi.action)?);
        let is_it = |id| inspector.map.borrow().value(names::action(db, id)) == Some(number);
        let action = model.actions.iter().find(|action| is_it(action.id));
        let wanted = action.into_iter().flat_map(|action| &action.nouns);
        let nouns =
            wanted.zip([abi.noun, abi.second]).filter_map(|(noun, variable)| match &noun.kind {
                kind if model.kinds.is_object(kind) => Some((Kind::OBJECT, self.global(variable)?)),
                &Kind::TOPIC => Some((Kind::SNIPPET, self.word(abi.topic_understood())?)),
                kind => Some((kind.clone(), self.global(abi.parsed_value)?)),
            });
        let nouns: Vec<_> = nouns.collect();
        let description = match action {
            Some(action) => self.describe(&action.name.spelled().to_lowercase(), &nouns),
            None => "a command that is defined in Inform 6".into(),
        };
        let is_silent = self.global(abi.is_silent).is_some_and(|it| it != 0);
        Some(Deed { action: action.map(|it| it.id), number, description, nouns, is_silent })
    }

    /// The first noun goes in place of `it`, if the action's name has that.
    fn describe(&mut self, name: &str, nouns: &[(Kind, u32)]) -> String {
        let given = nouns.iter().filter(|(kind, word)| *kind != Kind::OBJECT || *word != 0);
        let mut given =
            Vec::from_iter(given.map(|(kind, word)| self.show(kind, *word).text)).into_iter();
        let mut noun_for = |word: &str| if word == "it" { given.next() } else { None };
        let mut words: Vec<_> =
            name.split(' ').map(|it| noun_for(it).unwrap_or(it.into())).collect();
        words.extend(given);
        let actor =
            self.global(self.abi.actor).filter(|&it| Some(it) != self.global(self.abi.player));
        let Some(actor) = actor.filter(|&it| it != 0) else { return words.join(" ") };
        let actor = self.show(&Kind::OBJECT, actor).text;
        match self.global(self.abi.requester) {
            Some(1..) => format!("asking {actor} to try {}", words.join(" ")),
            _ => format!("{actor} {}", words.join(" ")),
        }
    }
}

/// Each line of a command by its address, with the number of its action.
pub(super) type CommandLines<'a> = FxHashMap<u32, (&'a Line, u32)>;

impl Inspector {
    pub(super) fn command_lines(&self) -> CommandLines<'_> {
        let (db, map, grammar) = (self.db(), self.map.borrow(), grammar(self.db()));
        let mut lines = FxHashMap::default();
        for command in grammar.command_words.iter().filter_map(|word| grammar.command(word)) {
            let Some(start) = map.value(command_lines(db, command)) else { continue };
            let placed =
                Abi::grammar_lines(self.atlas.story.get(start as usize..).unwrap_or_default());
            // Inform 6 may have added lines of its own, and then there is no telling which is which.
            if placed.len() == command.lines.len() {
                let placed = placed.into_iter().zip(&command.lines);
                lines.extend(
                    placed.map(|((offset, action), line)| (start + offset, (line, action))),
                );
            }
        }
        lines
    }

    pub(super) fn barred_lines(
        &self,
        history: &mut History,
        trace: &Trace,
        known: &CommandLines<'_>,
        command: &str,
    ) -> Vec<BarredLine> {
        let typed = typed_words(command);
        let fits = |lexeme| matches!(lexeme, &Lexeme::Token(_)) || is_typed(lexeme, &typed);
        let mut tried: Vec<&Line> = Vec::new();
        for (line, _) in trace.lines_passed_over().iter().filter_map(|address| known.get(address)) {
            let is_new = tried.iter().all(|it| it.condition != line.condition);
            tried.extend(
                (is_new && !self.is_library(line.site) && line.lexemes.iter().all(fits))
                    .then_some(*line),
            );
        }
        let barred = |line: &Line| {
            let condition = line.condition.as_ref()?;
            let test = *trace.statements.get(&condition.site())?;
            let (truth, facts) = self.retest_excerpt(history, condition, test)?;
            let (line, condition) = (self.quote(line.site), self.source(condition.site()));
            (truth == Some(false)).then_some(BarredLine { line, condition, facts })
        };
        tried.into_iter().filter_map(barred).collect()
    }

    /// The story's own lines by which words of a command name an object.
    pub(super) fn synonyms(&self, command: &str, object: InstanceId) -> Vec<Synonym> {
        let typed = typed_words(command);
        let is_typed = |lexeme| is_typed(lexeme, &typed);
        let lines = self.naming_lines(object);
        let used =
            lines.filter(|line| !self.is_library(line.site) && line.lexemes.iter().all(is_typed));
        used.map(|line| Synonym { line: self.quote(line.site), thing: self.instance_name(object) })
            .collect()
    }
}
