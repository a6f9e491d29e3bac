//! Reading a constant from words, and making it one of the kind that is wanted.

use std::sync::Arc;

use super::WrittenList;
use super::{Excerpt, List, Meaning, TextValue, Value, Vantage, View};
use crate::db::journal::consult;
use crate::db::{Anchor, Db};
use crate::diagnostic::{Message, Problem, problems};
use crate::model::kinds::{Kind, KindId};
use crate::model::literals::{Literal, LiteralProblem};
use crate::model::tables::{column_kind, tables};
use crate::model::view::titled;
use crate::model::world::Model;
use crate::syntax::{Letter, Name, Word, Words};

/// How deep lists can be within lists.
const MAX_DEPTH: usize = 32;
/// How many words can name an actor, before the action.
const MAX_ACTOR_WORDS: usize = 12;

problems! {
    /// A mistake in a list in braces.
    pub(crate) enum ListProblem {
        NotConstant { words: String } => "list-entry-not-constant",
            "`{words}` is not a constant, so it cannot be in a list in braces",
            "check its spelling, or add it to the list during play";
        Mixed { words: String, kind: String, others: String } => "list-entries-mixed",
            "`{words}` is {kind}, but the entries before it are {others}",
            "the entries of a list are all of one kind";
        TooDeep { limit: usize } => "list-too-deep",
            "lists can be within lists at most {limit} deep",
            "use a table";
    }
}

/// Words that have the shape of a constant, but no value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ValueProblem {
    Literal(LiteralProblem),
    List(ListProblem),
}

impl Problem for ValueProblem {
    fn message(&self) -> Message {
        match self {
            ValueProblem::Literal(problem) => problem.message(),
            ValueProblem::List(problem) => problem.message(),
        }
    }
}

type Reading = Result<Option<Value>, ValueProblem>;

/// Reads constants from the words of one sentence, cell or body.
#[derive(Clone, Copy)]
pub(crate) struct ConstantReader<'a> {
    pub db: &'a dyn Db,
    pub model: View<'a>,
    /// Where the words were taken from.
    pub anchor: Anchor,
    pub vantage: Vantage,
}

impl ConstantReader<'_> {
    /// The constant that `words` are, if they are one. The kind that is `expected` only chooses
    /// between meanings: see [`Model::convert`].
    pub(crate) fn constant(self, words: &[Word], expected: Option<&Kind>) -> Reading {
        if let Some(value) = self.named(words, expected)? {
            return Ok(Some(value));
        }
        let model = self.model;
        let name = words.without_article();
        let object = || model.object_named(words, self.vantage).map(Value::Instance);
        let adjective = || {
            let mut values = model.adjective_values(model.adjective_named(name)?);
            let fits = |&value: &_| expected.is_some_and(|kind| model.is_a(value, kind.head()));
            values.clone().find(fits).or(values.next()).map(Value::Instance)
        };
        let property =
            || model.property_named(name.after("property").unwrap_or(name)).map(Value::Property);
        let action = || self.opens_action(words).then(|| self.stored_action(words));
        Ok(match expected.map(Kind::head) {
            Some(KindId::STORED_ACTION) => action().or_else(object),
            Some(KindId::PROPERTY) => property().or_else(object),
            Some(KindId::TABLE_COLUMN) => self.column(name, expected).or_else(object),
            Some(kind) if model.kinds.is_within(kind, KindId::OBJECT) => {
                object().or_else(adjective)
            }
            _ => adjective().or_else(object).or_else(property).or_else(action),
        })
    }

    /// The same, but only for a literal or for what must be named in full, and so not an object.
    pub(crate) fn named(self, words: &[Word], expected: Option<&Kind>) -> Reading {
        let (model, name) = (self.model, words.without_article());
        let Some(first) = name.first() else { return Ok(None) };
        if first.is_quoted() {
            let is_topic = expected == Some(&Kind::TOPIC);
            let topic = is_topic.then(|| Value::Topic(Excerpt::new(self.anchor, name)));
            let text = || TextValue::of(self.db, self.anchor, first).filter(|_| name.len() == 1);
            return Ok(topic.or_else(|| text().map(Value::Text)));
        }
        if let Some(entries) = name.inside("{") {
            return self
                .list(entries, expected.and_then(|kind| kind.term_of(KindId::LIST)))
                .map(Some);
        }
        if let Some(literal) =
            model.literals.read(&model.kinds, name).map_err(ValueProblem::Literal)?
        {
            return Ok(Some(Value::Literal(literal)));
        }
        if name.are("nothing") {
            return Ok(Some(Value::Nothing));
        }
        if let Some(value) = titled(self.db, self.model, name) {
            return Ok(Some(value));
        }
        let constant = |meaning: &Meaning| match meaning {
            Meaning::Constant(value) => Some(value.clone()),
            Meaning::Variable(variable) => model.constant_value(*variable).cloned(),
            _ => None,
        };
        let fitting = expected.and_then(|kind| {
            model.meaning(words, |meaning| {
                constant(meaning).filter(|it| model.kind_of(it).head() == kind.head())
            })
        });
        let verb = || {
            let verb = name.after("verb")?;
            let verb = verb.after("to").unwrap_or(verb);
            model
                .verb_named(verb)
                .or(model.adaptive_verb(verb).map(|(verb, _)| verb))
                .map(Value::Verb)
        };
        let response = || {
            let (rule, letter) = Letter::of_response(words)?;
            let Value::Rule(rule) = titled(self.db, self.model, rule)? else { return None };
            Some(Value::Response(rule, letter))
        };
        let found = fitting.or_else(|| model.meaning(words, constant));
        Ok(found.or_else(verb).or_else(response).or_else(|| self.explicit_action(name)))
    }

    /// A constant whose own words have `with` or `and` in them.
    pub(in crate::model) fn undivided(self, words: &[Word]) -> Option<Value> {
        let named = self.model.meaning(words, |meaning| match meaning {
            Meaning::Constant(action @ Value::Action(_)) => Some(action.clone()),
            _ => None,
        });
        let name = words.without_article();
        named.or_else(|| titled(self.db, self.model, name)).or_else(|| self.explicit_action(name))
    }

    /// A column's kind depends on the model and on cells, so only a body can ask what it is.
    fn column(self, name: &[Word], expected: Option<&Kind>) -> Option<Value> {
        let first =
            |name: Name| consult(self.db, move |db| Some(tables(db).identity(&name)?.first));
        let column = first(name.name()).or_else(|| first(name.before("column")?.name()))?;
        let kind = match self.anchor {
            Anchor::Body(_) => column_kind(self.db, column),
            _ => expected.and_then(|kind| kind.term_of(KindId::TABLE_COLUMN)),
        };
        Some(Value::Column(column, kind.cloned().unwrap_or(Kind::VALUE)))
    }

    /// `action of taking the lamp`.
    fn explicit_action(self, words: &[Word]) -> Option<Value> {
        let action = words.after("action of").filter(|action| self.opens_action(action))?;
        Some(self.stored_action(action))
    }

    fn stored_action(self, words: &[Word]) -> Value {
        Value::StoredAction(Excerpt::new(self.anchor, words))
    }

    /// Whether words start as an action does, perhaps after its actor. The rest is not looked at.
    pub(crate) fn opens_action(self, words: &[Word]) -> bool {
        let model = self.model;
        let is_action = |words: &[Word]| {
            let words = words.after("trying").unwrap_or(words);
            let Some(first) = words.first() else { return false };
            let abbreviated = || model.action_named(&[first.clone(), Word::plain("to")]).is_some();
            model.names.actions.opening(words).next().is_some()
                || (first.folded().ends_with("ing") && (first.is("doing") || abbreviated()))
        };
        let is_actor = |words: &[Word]| {
            words.are("an actor")
                || model.pronoun_kind(words).is_some()
                || model.variable_named(words).is_some()
                || model.kinds.parse(words.without_article()).is_some()
                || model.object_named(words, self.vantage).is_some()
        };
        let mut starts = (1..words.len()).take(MAX_ACTOR_WORDS);
        is_action(words)
            || starts.any(|start| is_action(&words[start..]) && is_actor(&words[..start]))
            || model.behaviour_named(words).is_some()
    }

    fn list(self, words: &[Word], expected: Option<&Kind>) -> Result<Value, ValueProblem> {
        let written = WrittenList::of(self.anchor, words);
        if let Some(numbers) = written.and_then(|list| list.as_numbers(self.db)) {
            return Ok(Value::List(Arc::new(numbers)));
        }
        let entries = match written {
            Some(list) => list.entries(self.db).iter().map(|entry| &**entry).collect(),
            None if words.is_empty() => Vec::new(),
            None => words.divided_at(","),
        };
        let depths = entries.iter().copied().flatten().scan(0, |depth: &mut usize, word| {
            *depth = (*depth + usize::from(word.is("{"))).saturating_sub(usize::from(word.is("}")));
            Some(*depth)
        });
        if depths.max().is_some_and(|depth| depth >= MAX_DEPTH) {
            return Err(ValueProblem::List(ListProblem::TooDeep { limit: MAX_DEPTH }));
        }
        let kinds = &self.model.kinds;
        let mut list = List { written, ..List::EMPTY };
        for words in entries {
            let not_constant =
                || ValueProblem::List(ListProblem::NotConstant { words: words.spelled() });
            let column = || self.column(words.without_article(), expected);
            let entry = self.constant(words, expected)?.or_else(column).ok_or_else(not_constant)?;
            let kind = self.model.kind_of(&entry);
            let joined = kinds.join(&list.entry_kind, &kind);
            if kinds.is_protocol(&joined) {
                let (kind, others) = (kinds.a_name(&kind), kinds.plural_name(&list.entry_kind));
                return Err(ValueProblem::List(ListProblem::Mixed {
                    words: words.spelled(),
                    kind,
                    others,
                }));
            }
            list.entry_kind = joined;
            list.samples.push(entry);
        }
        let (kind, list) = (Kind::list(list.entry_kind.clone()), Value::List(Arc::new(list)));
        Ok(self.model.convert(&list, &kind).unwrap_or(list))
    }
}

impl Model {
    /// The value as one of this kind, if it is or can be made one: a number becomes a real number,
    /// and a list takes the kind of its entries. A rule or a phrase passes for any rule or phrase.
    pub(crate) fn convert(&self, value: &Value, kind: &Kind) -> Option<Value> {
        let fits = match (value, kind.head()) {
            (Value::Literal(Literal { kind: Kind::NUMBER, value }), KindId::REAL_NUMBER) => {
                return Some(Value::Literal(Literal::real((*value).into())));
            }
            (Value::List(list), KindId::LIST) => {
                let entry_kind = kind.term_of(KindId::LIST)?.clone();
                let samples = list.samples.iter().map(|entry| self.convert(entry, &entry_kind));
                let samples = samples.collect::<Option<_>>()?;
                return Some(Value::List(Arc::new(List { entry_kind, samples, ..**list })));
            }
            (Value::Nothing, _) => self.kinds.is_object(kind),
            (Value::Rule(_) | Value::Rulebook(_), KindId::RULE)
            | (Value::Phrase(_), KindId::PHRASE) => true,
            (Value::Rulebook(_), KindId::RULEBOOK) | (Value::Activity(_), KindId::ACTIVITY) => true,
            (Value::Relation(_), KindId::RELATION) | (Value::Response(..), KindId::TEXT) => true,
            _ => self.kinds.conforms(&self.kind_of(value), kind),
        };
        fits.then(|| value.clone())
    }
}
