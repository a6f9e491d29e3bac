//! Stores: containers whose reads and writes a journal can record.
//!
//! Until a journal keeps it, a store is *plain*: an ordinary container. A kept one holds every
//! version that some step has written, and asks the cells which is in force. It can be read only by
//! key. Its clone is plain, and shares what it had when it was last [published](Store::publish).

use std::borrow::Borrow;
use std::fmt;
use std::hash::Hash;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

use either::Either;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cells::{self, CellId, Cells, Place, StoreId, Version};
use super::{Digest, digest};

/// What a journal needs of a store.
pub(crate) trait Store {
    /// Has its contents recorded from now on, starting with those that it has.
    fn keep(&mut self, id: StoreId);
    fn digest_at(&self, place: Place) -> Digest;
    /// Brings up to date what a clone will have.
    fn publish(&mut self);
    /// A digest of all that a plain store has.
    fn contents(&self) -> Digest;
}

/// Something that has all its changing state in stores.
pub(crate) trait Kept {
    fn gather<'a>(&'a mut self, stores: &mut Vec<&'a mut dyn Store>);

    /// Always in one order.
    fn stores(&mut self) -> Vec<&mut dyn Store> {
        let mut stores = Vec::with_capacity(128);
        self.gather(&mut stores);
        stores
    }
}

/// Implements [`Kept`] for a struct, which must have just these fields. Those that are `unkept` must
/// not carry anything from one step to another.
macro_rules! kept {
    ($name:ident<T> $fields:tt) => {
        kept!(@ [<T: Clone + std::hash::Hash>] $name<T>, $fields);
    };
    (@ [$($generics:tt)*] $type:ty, { $($field:ident),* $(; unkept: $($unkept:ident),+)? }) => {
        impl $($generics)* $crate::db::journal::Kept for $type {
            fn gather<'a>(&'a mut self, stores: &mut Vec<&'a mut dyn $crate::db::journal::Store>) {
                let Self { $($field,)* $($($unkept: _,)+)? } = self;
                $($field.gather(stores);)*
            }
        }
    };
    ($type:ty { $($fields:tt)* }) => {
        $crate::db::journal::kept!(@ [] $type, { $($fields)* });
    };
}
pub(crate) use kept;

/// Every value that the steps have written to one store, with its key.
struct Versions<K, V> {
    id: StoreId,
    all: Vec<(K, V)>,
    /// The digest of what was last published.
    published: Option<Digest>,
}

impl<K: Hash, V> Versions<K, V> {
    fn new(id: StoreId) -> Box<Self> {
        Box::new(Versions { id, all: Vec::new(), published: None })
    }

    fn at(&self, place: Place) -> &V {
        &self.all[place as usize].1
    }

    fn get(&self, key: impl Hash) -> Option<&V> {
        let place = cells::with(|cells| {
            let cell = cells.read(self.id, key);
            cells.value(cell)
        });
        place.map(|place| self.at(place))
    }

    fn put(&mut self, cells: &mut Cells, entry: (K, V)) -> Place {
        let place = cells.spare(self.id).unwrap_or(self.all.len() as Place);
        match self.all.get_mut(place as usize) {
            Some(spare) => *spare = entry,
            None => self.all.push(entry),
        }
        place
    }

    /// The open step's own copy of a value, or else what `make` gives.
    fn edit(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V
    where
        V: Clone,
    {
        let place = cells::with(|cells| {
            let cell = cells.read(self.id, &key);
            let value = match cells.value(cell) {
                Some(place) if cells.is_fresh(cell) => return place,
                Some(place) => self.at(place).clone(),
                None => make(),
            };
            let place = self.put(cells, (key, value));
            cells.replace(cell, place);
            place
        });
        &mut self.all[place as usize].1
    }

    /// What `entry` makes of each cell that has something, unless all are as they last were.
    fn news<T, C>(&mut self, entry: impl Fn(&Self, &Cells, CellId) -> T) -> Option<C>
    where
        C: FromIterator<T>,
    {
        cells::with(|cells| {
            let total = cells.total(self.id);
            let is_new = self.published.replace(total) != Some(total);
            let filled = is_new.then(|| cells.filled(self.id))?;
            Some(filled.into_iter().map(|cell| entry(self, cells, cell)).collect())
        })
    }

    fn present(&self, cells: &Cells, cell: CellId) -> (K, V)
    where
        (K, V): Clone,
    {
        self.all[cells.value(cell).expect("the cell is filled") as usize].clone()
    }
}

fn kept_of<K, V>(versions: &Option<Box<Versions<K, V>>>) -> &Versions<K, V> {
    versions.as_ref().expect("only a kept store has versions")
}

fn digest_of_all<T: Hash>(entries: impl IntoIterator<Item = T>) -> Digest {
    entries.into_iter().map(digest).fold(0, Digest::wrapping_add)
}

/// A hash map. Only a plain one can be dereferenced.
pub(crate) struct Table<K, V> {
    entries: Arc<FxHashMap<K, V>>,
    versions: Option<Box<Versions<K, V>>>,
}

impl<K: Eq + Hash, V> Table<K, V> {
    #[inline]
    pub(crate) fn get<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        match &self.versions {
            None => self.entries.get(key),
            Some(versions) => versions.get(key),
        }
    }

    pub(crate) fn contains_key<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.get(key).is_some()
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Table<K, V> {
    pub(crate) fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        match &mut self.versions {
            None => Arc::make_mut(&mut self.entries).entry(key).or_insert_with(make),
            Some(versions) => versions.edit(key, make),
        }
    }

    pub(crate) fn get_or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        self.get_or_insert_with(key, V::default)
    }

    /// The value of a key that has one.
    pub(crate) fn edit(&mut self, key: K) -> &mut V {
        self.get_or_insert_with(key, || unreachable!("the key has a value"))
    }

    /// Gives the value that is replaced.
    pub(crate) fn insert(&mut self, key: K, value: V) -> Option<V> {
        let mut value = Some(value);
        let present = self.get_or_insert_with(key, || value.take().expect("it is made only once"));
        value.map(|value| std::mem::replace(present, value))
    }
}

impl<K: Clone + Eq + Hash, V: Clone + Hash> Store for Table<K, V> {
    fn keep(&mut self, id: StoreId) {
        let entries = std::mem::take(&mut **self);
        self.versions = Some(Versions::new(id));
        entries.into_iter().for_each(|(key, value)| _ = self.insert(key, value));
    }

    fn digest_at(&self, place: Place) -> Digest {
        digest(kept_of(&self.versions).at(place))
    }

    fn publish(&mut self) {
        if let Some(entries) = self.versions.as_mut().and_then(|it| it.news(Versions::present)) {
            self.entries = Arc::new(entries);
        }
    }

    fn contents(&self) -> Digest {
        digest_of_all(self.iter())
    }
}

impl<K, V> Deref for Table<K, V> {
    type Target = FxHashMap<K, V>;

    fn deref(&self) -> &FxHashMap<K, V> {
        assert!(self.versions.is_none(), "a kept table is read only by key");
        &self.entries
    }
}

impl<K: Clone, V: Clone> DerefMut for Table<K, V> {
    fn deref_mut(&mut self) -> &mut FxHashMap<K, V> {
        assert!(self.versions.is_none(), "a kept table is written only by key");
        Arc::make_mut(&mut self.entries)
    }
}

impl<K, V> From<FxHashMap<K, V>> for Table<K, V> {
    fn from(entries: FxHashMap<K, V>) -> Self {
        Table { entries: Arc::new(entries), versions: None }
    }
}

/// A list for each key. A step that only adds to one does not depend on what is in it.
pub(crate) struct Lists<K, V> {
    entries: Arc<FxHashMap<K, Vec<V>>>,
    versions: Option<Box<Versions<K, V>>>,
}

/// One list.
pub(crate) type Log<V> = Lists<(), V>;

impl<K: Eq + Hash, V> Lists<K, V> {
    /// The versions of a kept list, in order.
    fn kept<Q: Hash + ?Sized>(&self, key: &Q) -> Option<SmallVec<[Version; 8]>> {
        let id = self.versions.as_ref()?.id;
        let mut versions: SmallVec<_> = cells::with(|cells| {
            let cell = cells.read(id, key);
            cells.entries(cell).collect()
        });
        versions.reverse();
        Some(versions)
    }

    /// A list of a plain store.
    pub(crate) fn slice<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> &[V]
    where
        K: Borrow<Q>,
    {
        self.plain().get(key).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn plain(&self) -> &FxHashMap<K, Vec<V>> {
        assert!(self.versions.is_none(), "a kept list is read only through an iterator");
        &self.entries
    }

    #[inline]
    pub(crate) fn get<'a, Q: Eq + Hash + ?Sized>(
        &'a self,
        key: &Q,
    ) -> impl DoubleEndedIterator<Item = &'a V> + ExactSizeIterator + Clone + use<'a, K, V, Q>
    where
        K: Borrow<Q>,
    {
        match self.kept(key) {
            None => Either::Left(self.slice(key).iter()),
            Some(versions) => {
                Either::Right(versions.into_iter().map(|it| kept_of(&self.versions).at(it.place)))
            }
        }
    }

    pub(crate) fn length<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> usize
    where
        K: Borrow<Q>,
    {
        self.versions.iter().for_each(|it| _ = cells::with(|cells| cells.read(it.id, key)));
        self.glimpse_length(key)
    }

    /// The same without depending on it, for a choice that can make no difference to the step.
    pub(crate) fn glimpse_length<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> usize
    where
        K: Borrow<Q>,
    {
        let Some(versions) = &self.versions else { return self.slice(key).len() };
        cells::with(|cells| {
            let cell = cells.cell(versions.id, key);
            cells.length(cell)
        })
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Lists<K, V> {
    pub(crate) fn add(&mut self, key: K, value: V) {
        match &mut self.versions {
            None => Arc::make_mut(&mut self.entries).entry(key).or_default().push(value),
            Some(versions) => cells::with(|cells| {
                let cell = cells.cell(versions.id, &key);
                let place = versions.put(cells, (key, value));
                cells.add(cell, place);
            }),
        }
    }
}

impl<V: Clone> Log<V> {
    pub(crate) fn push(&mut self, value: V) {
        self.add((), value);
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &V> + ExactSizeIterator + Clone {
        self.get(&())
    }

    pub(crate) fn len(&self) -> usize {
        self.length(&())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Its entries as they are now, to be gone through in steps. Those of a plain log have no digests.
    pub(crate) fn versions(&self) -> Vec<Version> {
        let plain = || (0..self.len() as Place).map(|place| Version { place, digest: 0 });
        self.kept(&()).map_or_else(|| plain().collect(), SmallVec::into_vec)
    }

    pub(crate) fn at(&self, Version { place, .. }: Version) -> &V {
        match &self.versions {
            None => &self.slice(&())[place as usize],
            Some(versions) => versions.at(place),
        }
    }
}

impl<K: Clone + Eq + Hash, V: Clone + Hash> Store for Lists<K, V> {
    fn keep(&mut self, id: StoreId) {
        let entries = std::mem::take(Arc::make_mut(&mut self.entries));
        self.versions = Some(Versions::new(id));
        for (key, list) in entries {
            list.into_iter().for_each(|value| self.add(key.clone(), value));
        }
    }

    fn digest_at(&self, place: Place) -> Digest {
        digest(kept_of(&self.versions).at(place))
    }

    fn publish(&mut self) {
        let list = |versions: &Versions<K, V>, cells: &Cells, cell| {
            let mut entries =
                cells.entries(cell).map(|it| &versions.all[it.place as usize]).peekable();
            let key = entries.peek().expect("the cell is filled").0.clone();
            let mut list: Vec<_> = entries.map(|(_, value)| value.clone()).collect();
            list.reverse();
            (key, list)
        };
        if let Some(entries) = self.versions.as_mut().and_then(|it| it.news(list)) {
            self.entries = Arc::new(entries);
        }
    }

    fn contents(&self) -> Digest {
        digest_of_all(self.plain())
    }
}

macro_rules! keyed_stores {
    ($($store:ident),*) => {$(
        impl<K, V> Default for $store<K, V> {
            fn default() -> Self {
                $store { entries: Arc::default(), versions: None }
            }
        }

        impl<K, V> Clone for $store<K, V> {
            fn clone(&self) -> Self {
                $store { entries: self.entries.clone(), versions: None }
            }
        }

        impl<K: Eq + Hash, V: PartialEq> PartialEq for $store<K, V> {
            fn eq(&self, other: &Self) -> bool {
                Arc::ptr_eq(&self.entries, &other.entries) || self.entries == other.entries
            }
        }

        impl<K: Eq + Hash, V: Eq> Eq for $store<K, V> {}

        impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for $store<K, V> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.entries.fmt(f)
            }
        }

        impl<K: Clone + Eq + Hash, V: Clone + Hash> Kept for $store<K, V> {
            fn gather<'a>(&'a mut self, stores: &mut Vec<&'a mut dyn Store>) {
                stores.push(self);
            }
        }
    )*};
}

keyed_stores!(Table, Lists);

/// One value, all of which a step reads or writes at once.
#[derive(Default)]
pub(crate) struct Held<T> {
    value: T,
    versions: Option<Box<Versions<(), T>>>,
}

impl<T> From<T> for Held<T> {
    fn from(value: T) -> Self {
        Held { value, versions: None }
    }
}

impl<T> Deref for Held<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match &self.versions {
            None => &self.value,
            Some(versions) => versions.get(()).expect("it was kept with a value"),
        }
    }
}

impl<T: Clone> DerefMut for Held<T> {
    fn deref_mut(&mut self) -> &mut T {
        match &mut self.versions {
            None => &mut self.value,
            Some(versions) => versions.edit((), || self.value.clone()),
        }
    }
}

impl<T: Clone + Hash> Store for Held<T> {
    fn keep(&mut self, id: StoreId) {
        self.versions.insert(Versions::new(id)).edit((), || self.value.clone());
    }

    fn digest_at(&self, place: Place) -> Digest {
        digest(kept_of(&self.versions).at(place))
    }

    fn publish(&mut self) {
        self.value = T::clone(self);
    }

    fn contents(&self) -> Digest {
        digest(&self.value)
    }
}

impl<T: Clone + Hash> Kept for Held<T> {
    fn gather<'a>(&'a mut self, stores: &mut Vec<&'a mut dyn Store>) {
        stores.push(self);
    }
}

impl<T: Clone> Clone for Held<T> {
    fn clone(&self) -> Self {
        self.value.clone().into()
    }
}

impl<T: PartialEq> PartialEq for Held<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for Held<T> {}

impl<T: fmt::Debug> fmt::Debug for Held<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

/// A log with no repeats, which can tell where an entry is.
#[derive(Clone, Debug)]
pub(crate) struct Order<T> {
    log: Log<T>,
    /// For a plain log, since it last grew.
    positions: OnceLock<FxHashMap<T, usize>>,
}

kept!(Order<T> { log; unkept: positions });

impl<T> Default for Order<T> {
    fn default() -> Self {
        Order { log: Log::default(), positions: OnceLock::new() }
    }
}

impl<T> Deref for Order<T> {
    type Target = Log<T>;

    fn deref(&self) -> &Log<T> {
        &self.log
    }
}

impl<T: Copy + Eq + Hash> Order<T> {
    pub(crate) fn push(&mut self, entry: T) {
        self.positions.take();
        self.log.push(entry);
    }

    pub(crate) fn position(&self, entry: T) -> Option<usize> {
        if self.log.versions.is_some() {
            return self.log.iter().position(|&it| it == entry);
        }
        self.positions
            .get_or_init(|| self.log.iter().copied().zip(0..).collect())
            .get(&entry)
            .copied()
    }
}
