//! Lists as constant values.
//!
//! The model takes a list of plain numbers by its kind alone, so that it is not built again when
//! one of them is changed, added or removed.

use std::borrow::Cow;

use super::Value;
use crate::db::journal::{consult, depend_on, digest};
use crate::db::{Anchor, ArrayContents, Assertion, Db, Item};
use crate::model::kinds::Kind;
use crate::model::literals::{Literal, cardinal};
use crate::syntax::{Word, WordKind, Wording};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct List {
    /// The kind of the entries: [`Kind::NIL`] if there are none to tell by.
    pub entry_kind: Kind,
    /// Enough entries to tell what the list could be converted to: all, or one for written numbers.
    pub samples: Vec<Value>,
    pub written: Option<WrittenList>,
}

/// One of an assertion's [lists](Assertion::lists).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WrittenList {
    pub sentence: Assertion,
    pub slot: u32,
}

impl List {
    pub(crate) const EMPTY: List =
        List { entry_kind: Kind::NIL, samples: Vec::new(), written: None };

    /// A query that asks runs again when one is edited.
    pub(crate) fn entries(&self, db: &dyn Db) -> Cow<'_, [Value]> {
        let numbers = self.written.and_then(|list| numbers(list.entries(db)));
        numbers.map_or(Cow::Borrowed(&self.samples), Cow::Owned)
    }
}

impl WrittenList {
    /// The list that `inside`, which was taken from between braces in `anchor`, stands for.
    pub(super) fn of(anchor: Anchor, inside: &[Word]) -> Option<Self> {
        match (anchor, inside) {
            (
                Anchor::Head(Item::Assertion(sentence)),
                &[Word { kind: WordKind::ListSlot(slot), .. }],
            ) => Some(Self { sentence, slot }),
            _ => None,
        }
    }

    /// The words of each entry.
    pub(crate) fn entries(self, db: &dyn Db) -> &[Wording] {
        depend_on(db, move |db| digest(self.written(db)));
        self.written(db)
    }

    fn written(self, db: &dyn Db) -> &[Wording] {
        self.contents(db).map_or(&[], |contents| contents.written(db))
    }

    /// The list, if it is one of plain numbers.
    pub(super) fn as_numbers(self, db: &dyn Db) -> Option<List> {
        let list =
            || List { entry_kind: Kind::NUMBER, samples: vec![number(0)], written: Some(self) };
        consult(db, move |db| self.contents(db).is_some_and(|it| holds_numbers(db, it))).then(list)
    }

    fn contents(self, db: &dyn Db) -> Option<ArrayContents> {
        self.sentence.lists(db).get(self.slot as usize).copied()
    }
}

#[salsa::tracked(returns(copy))]
fn holds_numbers(db: &dyn Db, list: ArrayContents) -> bool {
    numbers(list.written(db)).is_some()
}

fn numbers(entries: &[Wording]) -> Option<Vec<Value>> {
    entries.first()?;
    entries
        .iter()
        .map(|entry| entry.first().filter(|_| entry.len() == 1).and_then(cardinal).map(number))
        .collect()
}

fn number(value: i32) -> Value {
    Value::Literal(Literal { kind: Kind::NUMBER, value })
}
