//! What is said of each subject's properties.

use std::ops::{Index, IndexMut};

use super::{PropertyId, Subject, Value};
use crate::db::Site;
use crate::db::journal::{Table, kept};
use crate::db::shelf::{Changes, Compared, Heat, Watch, differences};

/// The value of a property when play begins. That of an either/or property is a truth state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fact {
    pub property: PropertyId,
    pub value: Value,
    pub certainty: Certainty,
    /// `None` if the compiler supplied it.
    pub site: Option<Site>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Certainty {
    Likely,
    Certain,
}

impl Fact {
    /// One that no sentence states.
    pub(crate) fn supplied(property: PropertyId, value: Value, certainty: Certainty) -> Fact {
        Fact { property, value, certainty, site: None }
    }

    /// For an either/or property, whether the subject has it.
    pub(crate) fn is_true(&self) -> bool {
        self.value == Value::truth(true)
    }
}

/// What is said of each subject itself, as against what it inherits. There is at most one fact for
/// each property, an either/or pair counting as its first.
///
/// A kind's facts are watched one by one, since every instance asks after a few of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    said: Table<Subject, Vec<Fact>>,
    watch: Watch,
}

kept!(Facts { said; unkept: watch });

fn about(facts: Option<&Vec<Fact>>, property: PropertyId) -> Option<&Fact> {
    facts?.iter().find(|fact| fact.property == property)
}

impl Facts {
    pub(super) fn get(&self, subject: Subject, property: PropertyId) -> Option<&Fact> {
        match subject {
            Subject::Kind(kind) => self.watch.entry((kind, property), Heat::Cold),
            Subject::Instance(_) => self.watch.entry(subject, Heat::Cold),
        }
        about(self.said.get(&subject), property)
    }

    /// In no particular order.
    pub(super) fn all(&self) -> impl Iterator<Item = &Fact> {
        self.watch.all();
        self.said.values().flatten()
    }
}

impl Index<Subject> for Facts {
    type Output = Vec<Fact>;

    fn index(&self, subject: Subject) -> &Vec<Fact> {
        static NONE: Vec<Fact> = Vec::new();
        self.watch.entry(subject, Heat::Cold);
        self.said.get(&subject).unwrap_or(&NONE)
    }
}

impl IndexMut<Subject> for Facts {
    fn index_mut(&mut self, subject: Subject) -> &mut Vec<Fact> {
        self.said.get_or_default(subject)
    }
}

impl Compared for Facts {
    fn compare(&self, old: &Self, changes: &mut Changes) {
        if !changes.turn_to(&self.watch) {
            return;
        }
        for (&subject, former, present) in differences(&old.said, &self.said) {
            changes.entry(subject, Heat::Cold);
            changes.all();
            let Subject::Kind(kind) = subject else { continue };
            let properties = former.into_iter().chain(present).flatten().map(|it| it.property);
            for property in properties.filter(|&it| about(former, it) != about(present, it)) {
                changes.entry((kind, property), Heat::Cold);
            }
        }
    }
}
