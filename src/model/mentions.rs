//! Where the model met each name.
//!
//! Whatever reads a declaration records what it took each run of words to mean. The record is kept
//! beside the model and not in it, so that no body depends on where a name is written.

use std::borrow::Borrow;
use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::kinds::{Kind, KindId};
use super::nouns::Met;
use super::world::{
    ActionId, AdjectiveId, BehaviourId, InstanceId, PropertyId, RelationId, Subject, Value,
    VariableId,
};
use super::{arrays, equations, grammar, phrases, rules, tables, world_model};
use crate::db::{Anchor, Db, Item, Site};
use crate::syntax::Word;

/// What some words were taken to mean. They may have an article, or other words around the name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Named {
    /// It may be written as the name of a constant, or as a list of other names.
    Constant(Value),
    Variable(VariableId),
    /// A base kind, or the constructor of a kind that has other kinds' names in it.
    Kind(KindId),
    Adjective(AdjectiveId),
    Behaviour(BehaviourId),
}

macro_rules! named_from {
    ($($from:ty => $named:expr;)*) => {$(
        impl From<$from> for Named {
            fn from(named: $from) -> Named {
                $named(named)
            }
        }
    )*};
}

named_from! {
    Value => Named::Constant;
    VariableId => Named::Variable;
    AdjectiveId => Named::Adjective;
    BehaviourId => Named::Behaviour;
    &Kind => |kind: &Kind| Named::Kind(kind.head());
    InstanceId => |id| Value::Instance(id).into();
    PropertyId => |id| Value::Property(id).into();
    RelationId => |id| Value::Relation(id).into();
    ActionId => |id| Value::Action(id).into();
    Subject => |subject| match subject {
        Subject::Instance(id) => Named::from(id),
        Subject::Kind(id) => Named::Kind(id),
    };
}

pub(crate) type Mention = (Site, Named);

/// Where words are read more than once, the last reading is the one that counts.
#[derive(Default)]
pub(crate) struct Recorder(RefCell<Vec<Mention>>);

impl Recorder {
    pub(crate) fn add(&self, anchor: Anchor, words: &[Word], named: impl Into<Named>) {
        match named.into() {
            _ if words.is_empty() => {}
            Named::Constant(Value::Text(_)) if words[0].is_quoted() => {}
            named => self.0.borrow_mut().push((anchor.at(words), named)),
        }
    }

    /// Adds names that have been found at their own words.
    pub(crate) fn extend(&self, anchor: Anchor, names: impl IntoIterator<Item: Borrow<Met>>) {
        let names = names.into_iter().map(|met| met.borrow().clone());
        self.0
            .borrow_mut()
            .extend(names.map(|Met { words, named }| (Site { anchor, words }, named)));
    }

    /// Those that have been recorded since it was last asked, if any have.
    pub(crate) fn drain(&mut self) -> Option<Arc<[Mention]>> {
        let mentions = self.0.get_mut();
        (!mentions.is_empty()).then(|| mentions.drain(..).collect())
    }

    pub(crate) fn finish(self) -> Vec<Mention> {
        self.0.into_inner()
    }
}

/// The names that an item's declarations have, in the order they were read. Those of its bodies,
/// texts and conditions are in their own notes.
pub(crate) fn mentions(db: &dyn Db, item: Item) -> Vec<Mention> {
    let recorder = Recorder::default();
    match item {
        Item::Assertion(assertion) => {
            arrays::record_mentions(db, assertion, &recorder);
            grammar::record_mentions(db, assertion, &recorder);
        }
        Item::Rule(rule) => recorder.0.borrow_mut().extend(rules::rulebook_mention(db, rule)),
        Item::Phrase(phrase) => phrases::record_mentions(db, phrase, &recorder),
        Item::Table(table) => tables::record_mentions(db, table, &recorder),
        Item::Equation(equation) => equations::record_mentions(db, equation, &recorder),
        _ => {}
    }
    let mut mentions = recorder.finish();
    mentions.extend_from_slice(met_by_model(db, item));
    mentions
}

/// A new model leaves this as it was for nearly every item, and so reaches no further.
#[salsa::tracked(returns(deref))]
fn met_by_model(db: &dyn Db, item: Item) -> Vec<Mention> {
    index(db).get(&item).cloned().unwrap_or_default()
}

/// What was recorded for the story as a whole, by item. Only an editor asks for it.
#[salsa::tracked(no_eq)]
fn index(db: &dyn Db) -> FxHashMap<Item, Vec<Mention>> {
    let mut index: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for mention in world_model(db).mentions().chain(rules::placement_mentions(db)) {
        if let Some(item) = mention.0.anchor.item(db) {
            index.entry(item).or_default().push(mention.clone());
        }
    }
    index
}
