//! What a description means in an assertion: `three closed boxes`, `a man who carries the key`.

use super::term::{Form, Term};
use crate::model::assertions::mistake::{Attempt, Locate, fail};
use crate::model::assertions::{Builder, SentenceProblem};
use crate::model::english::{Sense, Tense};
use crate::model::kinds::Kind;
use crate::model::nouns::{
    self, Grammar, Lexicon, Met, Predication, Quality, Quantifier, opens_with_quantity,
};
use crate::model::world::{InstanceId, Value, View};
use crate::syntax::{Word, Words};

/// How many clauses can hang one from another.
const MAX_CLAUSES: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct Description<'w> {
    /// `None` if there are only adjectives.
    pub kind: Option<Kind>,
    /// In place of a kind, for the `the box in the Hall` that a clause is about.
    pub object: Option<InstanceId>,
    pub qualities: Vec<Quality>,
    pub count: Option<u32>,
    /// The name in `(called …)`, or no words.
    pub calling: &'w [Word],
    /// What it is said to be after its noun, such as `in the Hall`.
    pub clause: Option<Box<Term<'w>>>,
    /// Each name in it, at its own words. Those after the verb of its clause are that term's.
    pub names: Vec<Met>,
}

impl<'w> Description<'w> {
    fn of(read: nouns::Description<'w>, complement: Option<Form<'w>>) -> Self {
        let clause = read.clause.zip(complement).map(|(clause, form)| clause_term(&clause, form));
        Description {
            kind: read.kind().cloned(),
            calling: read.calling.without_the(),
            clause,
            names: read.names().to_vec(),
            qualities: read.adjectives,
            ..Self::default()
        }
    }

    pub(crate) fn of_kind(kind: Kind) -> Self {
        Description { kind: Some(kind), ..Self::default() }
    }

    /// The kind, if that is all there is.
    pub(crate) fn bare_kind(&self) -> Option<&Kind> {
        let is_bare = self.qualities.is_empty() && self.clause.is_none() && self.count.is_none();
        self.kind.as_ref().filter(|_| is_bare)
    }

    pub(crate) fn is_only_adjectives(&self) -> bool {
        self.kind.is_none() && self.clause.is_none()
    }
}

/// What is said by a clause whose object is `form`.
fn clause_term<'w>(clause: &Predication<'w>, form: Form<'w>) -> Box<Term<'w>> {
    let object = Box::new(Term { words: clause.object, form });
    match clause.predicate {
        Some(verb) => Box::new(Term { words: clause.words, form: Form::Related(verb, object) }),
        None => object,
    }
}

/// An assertion says only what is so when play begins.
fn is_asserted(clause: &Predication) -> bool {
    (clause.tense, clause.sense) == (Tense::Present, Sense::Positive)
}

/// What has been declared so far.
struct Declared<'b, 'db> {
    builder: &'b Builder<'db>,
    /// Only a whole side of a sentence can say how many.
    counts: bool,
}

impl Lexicon for Declared<'_, '_> {
    fn model(&self) -> View<'_> {
        self.builder.model.view()
    }

    fn kind(&self, words: &[Word], adjectives: &[Quality]) -> Option<Kind> {
        self.builder
            .model
            .kinds
            .parse(words)
            .filter(|it| Quality::all_apply(adjectives, self.model(), it))
    }

    /// Adjectives before the name of an object make the name of another.
    fn object(&self, _: &[Word]) -> Option<InstanceId> {
        None
    }

    fn takes(&self, quantifier: Quantifier) -> bool {
        self.counts && quantifier != Quantifier::Some
    }

    fn overlooks(&self, article: &Word) -> bool {
        !article.is("the")
    }
}

impl Builder<'_> {
    /// Reads words that have lost their article. What is left of `the A side` is no description.
    fn read_with<T>(
        &self,
        words: &[Word],
        counts: bool,
        read: impl FnOnce(Grammar<Declared>) -> Option<T>,
    ) -> Option<T> {
        words.first().filter(|first| !first.is_article())?;
        read(Grammar(&Declared { builder: self, counts }))
    }

    /// The adjectives that `words` are, if they are nothing else.
    pub(super) fn qualities<'w>(&self, words: &'w [Word]) -> Option<Description<'w>> {
        Some(Description::of(self.read_with(words, false, |it| it.adjectives(words))?, None))
    }

    /// The kind that `words` are, if they are nothing else.
    pub(super) fn named_kind<'w>(&self, words: &[Word]) -> Option<Description<'w>> {
        let kind = self.model.kinds.parse(words)?;
        let names = Met::of_kind(&self.model.kinds, &kind, words);
        Some(Description { names, ..Description::of_kind(kind) })
    }

    /// The named value that a lone adjective is, when it is used as a noun: `red`.
    pub(crate) fn as_noun(&self, description: &Description) -> Option<InstanceId> {
        match description.qualities[..] {
            [Quality { adjective, sense: Sense::Positive }] if description.is_only_adjectives() => {
                self.model.adjective_values(adjective).next()
            }
            _ => None,
        }
    }

    /// A description that opens by saying how many, or with a word such as `something`.
    pub(super) fn quantified<'w>(&self, words: &'w [Word]) -> Attempt<Option<Form<'w>>> {
        let read = opens_with_quantity(self.model, words)
            .then(|| self.read_description(words, true, MAX_CLAUSES));
        let Some((read, complement)) = read.flatten() else { return Ok(None) };
        let (quantifier, has_pronoun) = (read.quantifier(), read.has_pronoun());
        let described = Description::of(read, complement);
        match quantifier {
            None => Ok(has_pronoun.then_some(Form::Described(described))),
            Some(Quantifier::Every) => match described.bare_kind().and_then(Kind::as_base) {
                Some(kind) => Ok(Some(Form::Every(kind))),
                None => fail(SentenceProblem::QualifiedEvery.at(words)),
            },
            // A room can be called Nowhere, and a person No One.
            Some(_) if has_pronoun && !words.are("nobody/no-one") => Ok(None),
            Some(quantifier) => match quantifier.least().map(u32::try_from) {
                Some(count) => Ok(count
                    .ok()
                    .map(|count| Form::Described(Description { count: Some(count), ..described }))),
                None => fail(SentenceProblem::InexactDeterminer.at(words)),
            },
        }
    }

    /// A description, with no article. It has a kind, or else a clause.
    pub(crate) fn description<'w>(&self, words: &'w [Word]) -> Option<Description<'w>> {
        self.description_within(words, MAX_CLAUSES)
    }

    fn description_within<'w>(&self, words: &'w [Word], clauses: u32) -> Option<Description<'w>> {
        let (read, complement) = self.read_description(words, false, clauses)?;
        Some(Description::of(read, complement))
    }

    fn read_description<'w>(
        &self,
        words: &'w [Word],
        counts: bool,
        clauses: u32,
    ) -> Option<(nouns::Description<'w>, Option<Form<'w>>)> {
        let complement = |clause: &Predication<'w>| {
            self.clause_object(
                clause.object,
                clauses.checked_sub(1).filter(|_| is_asserted(clause))?,
            )
        };
        let fits = |it: &nouns::Description| {
            it.kind().is_none_or(|kind| Quality::all_apply(&it.adjectives, self.model.view(), kind))
        };
        self.read_with(words, counts, |it| it.description(words, complement))
            .filter(|it| fits(&it.0))
    }

    /// What a clause is about, which must exist already.
    fn clause_object<'w>(&self, words: &'w [Word], clauses: u32) -> Option<Form<'w>> {
        let name = words.without_article();
        if let Some(variable) = self.model.variable_named(name) {
            return Some(Form::Variable(variable));
        }
        if let Ok(Some(value)) = self.reader().named(words, None) {
            return Some(Form::Value(value));
        }
        if let Some(described) = self.qualities(name).or_else(|| self.named_kind(name)) {
            return Some(Form::Described(described));
        }
        match self.model.object_named(words, self.now.vantage) {
            Some(object) => Some(Form::Value(Value::Instance(object))),
            None if words.are("nowhere") => Some(Form::Nowhere),
            None if words.are("everywhere") => self.model.notables.room.map(Form::Every),
            None => self
                .description_within(name, clauses)
                .or_else(|| self.placed_object(words))
                .map(Form::Described),
        }
    }

    /// Whether a name that seems to be new is really an old one with a clause after it.
    pub(crate) fn is_described_in_place(&self, words: &[Word]) -> bool {
        let is_value = |(head, _)| self.model.value_named(head).is_some();
        self.placed_object(words).is_some()
            || words.around("which/who/that is/are").is_some_and(is_value)
    }

    /// An object that exists already, and then a preposition and another.
    fn placed_object<'w>(&self, words: &'w [Word]) -> Option<Description<'w>> {
        let named = |words| self.model.object_named(words, self.now.vantage);
        Predication::divisions(self.model, words).into_iter().find_map(|(head, clause)| {
            clause.predicate.filter(|_| is_asserted(&clause))?;
            let (object, other) = (named(head)?, Value::Instance(named(clause.object)?));
            let name = Met::of_value(Value::Instance(object), head);
            Some(Description {
                object: Some(object),
                clause: Some(clause_term(&clause, Form::Value(other))),
                names: [name].into_iter().chain(clause.name(self.model)).collect(),
                ..Description::default()
            })
        })
    }
}
