//! Tables of named things, walked in order of creation and addressed by ids made from their names.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use crate::db::journal::{Log, Order, Table, kept};
use crate::db::shelf::{Changes, Compared, Heat, Watch, differences};
use crate::db::{Label, Site};
use crate::syntax::{Word, Wording, Words};

/// Stands for one entry of a [`Registry`].
///
/// It is made from the entry's label and not from its position, so it stays the same when other
/// things are declared, and so does any result that holds it. Ids have no meaningful order.
pub(crate) struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:08x}", self.0)
    }
}

/// An entry of a [`Registry`]. It dereferences to its details.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Declared<T> {
    pub id: Id<T>,
    /// As written, without an article. Empty for something nameless, such as a duplicate.
    pub name: Wording,
    /// No other entry of the registry has the same.
    pub label: Label,
    /// `None` for what the language itself provides.
    pub site: Option<Site>,
    details: T,
}

impl<T> Deref for Declared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.details
    }
}

impl<T> DerefMut for Declared<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.details
    }
}

/// Everything of one sort that a story declares.
#[derive(Clone, Debug)]
pub(crate) struct Registry<T> {
    entries: Table<Id<T>, Declared<T>>,
    order: Order<Id<T>>,
    /// How many entries have asked for each label.
    namesakes: Table<Label, u32>,
    watch: Watch,
}

kept!(Registry<T> { entries, order, namesakes; unkept: watch });

/// What a query depends on that asks which of two entries was made first.
const ORDER: &str = "order";

impl<T> Default for Registry<T> {
    fn default() -> Self {
        let (entries, order, namesakes, watch) = Default::default();
        Self { entries, order, namesakes, watch }
    }
}

impl<T: PartialEq> Compared for Registry<T> {
    fn compare(&self, old: &Self, changes: &mut Changes) {
        if !changes.turn_to(&self.watch) {
            return;
        }
        for (id, ..) in differences(&old.entries, &self.entries) {
            changes.entry(id, Heat::Cold);
            changes.all();
        }
        if *self.order != *old.order && !self.shared_with(old).eq(old.shared_with(self)) {
            changes.entry(ORDER, Heat::Cold);
            changes.all();
        }
    }
}

impl<T> Registry<T> {
    /// The entries that `other` has too, in order.
    fn shared_with(&self, other: &Self) -> impl Iterator<Item = &Id<T>> {
        self.order.iter().filter(|id| other.entries.contains_key(id))
    }

    /// In order of creation.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &Declared<T>> + ExactSizeIterator {
        self.order().iter().map(|&id| self.entry(id))
    }

    /// The ids, in order of creation.
    pub(crate) fn order(&self) -> &Log<Id<T>> {
        self.watch.all();
        &self.order
    }

    /// Less for an entry that was made earlier.
    pub(crate) fn seniority(&self, id: Id<T>) -> impl Ord + use<T> {
        self.watch.entry(ORDER, Heat::Cold);
        self.order.position(id)
    }

    fn entry(&self, id: Id<T>) -> &Declared<T> {
        self.entries.get(&id).expect("an id is of the model that gave it out")
    }
}

impl<T: Clone> Registry<T> {
    pub(in crate::model) fn declare(
        &mut self,
        name: &[Word],
        site: Option<Site>,
        details: T,
    ) -> Id<T> {
        self.declare_labelled(Label::new(name.name().as_str()), name, site, details)
    }

    /// Declares something whose label is not made from its name.
    pub(in crate::model) fn declare_labelled(
        &mut self,
        label: Label,
        name: &[Word],
        site: Option<Site>,
        details: T,
    ) -> Id<T> {
        let namesakes = self.namesakes.get_or_default(label.clone());
        let label = label.numbered(*namesakes);
        *namesakes += 1;
        let mut id = Id(label.id(), PhantomData);
        while self.entries.contains_key(&id) {
            id.0 = id.0.wrapping_add(1);
        }
        self.entries.insert(id, Declared { id, name: name.into(), label, site, details });
        self.order.push(id);
        id
    }
}

impl<T> Index<Id<T>> for Registry<T> {
    type Output = Declared<T>;

    fn index(&self, id: Id<T>) -> &Declared<T> {
        self.watch.entry(id, Heat::Cold);
        self.entry(id)
    }
}

impl<T: Clone> IndexMut<Id<T>> for Registry<T> {
    fn index_mut(&mut self, id: Id<T>) -> &mut Declared<T> {
        self.entries.edit(id)
    }
}
