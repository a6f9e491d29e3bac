//! Records the names in a noun phrase, as they were resolved.

use super::term::{Form, Term};
use crate::model::assertions::mistake::{Attempt, Locate};
use crate::model::assertions::{Builder, SentenceProblem};
use crate::model::kinds::Kind;
use crate::model::mentions::Named;
use crate::model::nouns::Met;
use crate::model::nouns::is_personal_pronoun;
use crate::model::nouns::structure::{NounPhrase, Shape};
use crate::model::world::{InstanceId, Predicate};
use crate::syntax::{Word, Words};

impl Builder<'_> {
    /// What one side of the sentence refers to. A mistake in it leaves no subject for the next.
    pub(crate) fn read_side<'w>(&mut self, phrase: &NounPhrase<'w>) -> Attempt<Term<'w>> {
        let term = self.resolve(phrase).inspect_err(|_| self.antecedents.lose())?;
        self.mention_predicates(phrase);
        self.mention_term(&term);
        Ok(term)
    }

    /// Records the verb or preposition among `words` that has this meaning.
    pub(crate) fn mention_predicate(&self, words: &[Word], predicate: Predicate) {
        let mut readings =
            (0..words.len()).flat_map(|start| Met::of_predicates(self.model, &words[start..]));
        let name = readings.find(|(meaning, _)| meaning.relation == predicate.relation);
        self.mentions.extend(self.now.anchor, name.map(|(_, name)| name));
    }

    fn mention_predicates(&self, phrase: &NounPhrase) {
        match &phrase.shape {
            Shape::Related(predicate, verb, object) => {
                self.mention_predicate(verb, *predicate);
                self.mention_predicates(object);
            }
            Shape::List(items) => items.iter().for_each(|item| self.mention_predicates(item)),
            Shape::With(head, _) | Shape::Called(head, _) => self.mention_predicates(head),
            _ => {}
        }
    }

    pub(crate) fn mention_term(&self, term: &Term) {
        let words = term.words;
        match &term.form {
            _ if is_personal_pronoun(words) => {}
            Form::Value(value) => self.mention(words, value.clone()),
            Form::Variable(variable) => self.mention(words, *variable),
            Form::Described(described) => self.mentions.extend(self.now.anchor, &described.names),
            Form::Varying(kind) => self.mention(words, kind),
            Form::Every(kind) => self.mention(words, Named::Kind(*kind)),
            Form::PropertyOf(property, owner) => {
                self.mention(&words[..words.len() - owner.words.len()], *property);
            }
            _ => {}
        }
        term.parts().iter().for_each(|part| self.mention_term(part));
    }

    /// The object that `words` name, where they can be nothing else.
    pub(crate) fn mentioned_object(&self, words: &[Word]) -> Option<InstanceId> {
        self.model.object_named(words, self.now.vantage).inspect(|&it| self.mention(words, it))
    }

    /// The kind that `words` have been read as, which they must be.
    pub(crate) fn require_kind(&self, words: &[Word], kind: Option<Kind>) -> Attempt<Kind> {
        let kind =
            kind.ok_or_else(|| SentenceProblem::NotAKind { words: words.spelled() }.at(words))?;
        self.mention(words, &kind);
        Ok(kind)
    }
}
