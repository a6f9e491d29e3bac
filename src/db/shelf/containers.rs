//! What shelved tables are made of. Whatever is read of a container is noted, at worst as all of it.

use std::borrow::Borrow;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index};

use rustc_hash::FxHashMap;

use super::{Changes, Compared, Heat, Watch};
use crate::db::journal::{Held, Kept, Lists, Log, Store, Table};

/// Which stamp stands for the entry with some key.
pub(crate) trait Stamping<K: ?Sized> {
    fn read(watch: &Watch, key: &K);
    fn change(changes: &mut Changes, key: &K);
}

/// One of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ByKey;

/// One of its own that is always hot, for entries that change often and that no body reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Restless;

/// That of the word that the key is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ByWord;

/// That of one of the key's words, where any run of words may be looked up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ByName;

macro_rules! stamping {
    ($($by:ty: $bound:path => |$key:ident| $method:ident($($argument:expr),*);)*) => {$(
        impl<K: $bound + ?Sized> Stamping<K> for $by {
            fn read(watch: &Watch, $key: &K) {
                watch.$method($($argument),*);
            }

            fn change(changes: &mut Changes, $key: &K) {
                changes.$method($($argument),*);
            }
        }
    )*};
}

stamping! {
    ByKey: Hash => |key| entry(key, Heat::Cold);
    Restless: Hash => |key| entry(key, Heat::Hot);
    ByWord: Borrow<str> => |key| word(key.borrow());
    ByName: Borrow<str> => |key| name(key.borrow());
}

/// A hash map. To dereference it is to read every entry.
#[derive(Clone, Debug)]
pub(crate) struct Map<K, V, By = ByKey> {
    entries: Table<K, V>,
    watch: Watch,
    by: PhantomData<By>,
}

impl<K: Eq + Hash, V, By> Map<K, V, By> {
    pub(crate) fn get<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
        By: Stamping<Q>,
    {
        By::read(&self.watch, key);
        self.entries.get(key)
    }

    pub(crate) fn contains_key<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
        By: Stamping<Q>,
    {
        self.get(key).is_some()
    }

    /// For a container that is made of this one, and notes for itself what is read.
    pub(crate) fn unwatched(&self) -> &Table<K, V> {
        &self.entries
    }
}

/// Each key whose entry differs in two maps, with its old and new values.
pub(crate) fn differences<'a, K: Eq + Hash, V: PartialEq>(
    old: &'a FxHashMap<K, V>,
    new: &'a FxHashMap<K, V>,
) -> Vec<(&'a K, Option<&'a V>, Option<&'a V>)> {
    let (mut changed, mut kept) = (Vec::new(), 0);
    if std::ptr::eq(old, new) {
        return changed;
    }
    for (key, value) in new {
        let former = old.get(key);
        kept += usize::from(former.is_some());
        changed.extend((former != Some(value)).then_some((key, former, Some(value))));
    }
    let gone = old.iter().filter(|(key, _)| !new.contains_key(key)).take(old.len() - kept);
    changed.extend(gone.map(|(key, value)| (key, Some(value), None)));
    changed
}

fn compare_maps<K: Eq + Hash, V: PartialEq, By: Stamping<K>>(
    [old, new]: [&FxHashMap<K, V>; 2],
    watch: &Watch,
    changes: &mut Changes,
) {
    if changes.turn_to(watch) {
        for (key, ..) in differences(old, new) {
            By::change(changes, key);
            changes.all();
        }
    }
}

impl<K: Eq + Hash, V: PartialEq, By: Stamping<K>> Compared for Map<K, V, By> {
    fn compare(&self, old: &Self, changes: &mut Changes) {
        compare_maps::<K, V, By>([&old.entries, &self.entries], &self.watch, changes);
    }
}

impl<K: Clone + Eq + Hash, V: Clone + Hash, By> Kept for Map<K, V, By> {
    fn gather<'a>(&'a mut self, stores: &mut Vec<&'a mut dyn Store>) {
        self.entries.gather(stores);
    }
}

impl<K, V, By> From<FxHashMap<K, V>> for Map<K, V, By> {
    fn from(entries: FxHashMap<K, V>) -> Self {
        Map { entries: entries.into(), watch: Watch::default(), by: PhantomData }
    }
}

impl<K, V, By> Default for Map<K, V, By> {
    fn default() -> Self {
        FxHashMap::default().into()
    }
}

impl<K: Eq + Hash, V, By> FromIterator<(K, V)> for Map<K, V, By> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        FxHashMap::from_iter(entries).into()
    }
}

impl<K: Eq + Hash, V: PartialEq, By> PartialEq for Map<K, V, By> {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl<K: Eq + Hash, V: Eq, By> Eq for Map<K, V, By> {}

impl<K, V, By> Deref for Map<K, V, By> {
    type Target = Table<K, V>;

    fn deref(&self) -> &Self::Target {
        self.watch.all();
        &self.entries
    }
}

impl<K, V, By> DerefMut for Map<K, V, By> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.entries
    }
}

/// A list for each key, which is empty until it is added to.
#[derive(Clone, Debug)]
pub(crate) struct Listing<K, V, By = ByKey> {
    lists: Lists<K, V>,
    watch: Watch,
    by: PhantomData<By>,
}

/// One list, which only what is made from the whole story should read.
pub(crate) type Sequence<V> = Listing<(), V, Restless>;

impl<K, V, By> Default for Listing<K, V, By> {
    fn default() -> Self {
        Listing { lists: Lists::default(), watch: Watch::default(), by: PhantomData }
    }
}

impl<K: Clone + Eq + Hash, V: Clone, By> Listing<K, V, By> {
    pub(crate) fn add(&mut self, key: K, value: V) {
        self.lists.add(key, value);
    }
}

impl<K: Eq + Hash, V, By: Stamping<K>> Index<K> for Listing<K, V, By> {
    type Output = [V];

    fn index(&self, key: K) -> &[V] {
        By::read(&self.watch, &key);
        self.lists.slice(&key)
    }
}

impl<V> Deref for Sequence<V> {
    type Target = Log<V>;

    fn deref(&self) -> &Log<V> {
        Restless::read(&self.watch, &());
        &self.lists
    }
}

impl<V> DerefMut for Sequence<V> {
    fn deref_mut(&mut self) -> &mut Log<V> {
        &mut self.lists
    }
}

impl<K: Eq + Hash, V: PartialEq, By: Stamping<K>> Compared for Listing<K, V, By> {
    fn compare(&self, old: &Self, changes: &mut Changes) {
        compare_maps::<K, _, By>([old.lists.plain(), self.lists.plain()], &self.watch, changes);
    }
}

impl<K: Clone + Eq + Hash, V: Clone + Hash, By> Kept for Listing<K, V, By> {
    fn gather<'a>(&'a mut self, stores: &mut Vec<&'a mut dyn Store>) {
        self.lists.gather(stores);
    }
}

/// A value with one stamp. Unless `By` is [`ByKey`], only what is made from the whole story should
/// read it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Whole<T, By = Restless> {
    value: Held<T>,
    watch: Watch,
    by: PhantomData<By>,
}

impl<T: PartialEq, By: Stamping<()>> Compared for Whole<T, By> {
    fn compare(&self, old: &Self, changes: &mut Changes) {
        if changes.turn_to(&self.watch) && self.value != old.value {
            By::change(changes, &());
        }
    }
}

impl<T, By> From<T> for Whole<T, By> {
    fn from(value: T) -> Self {
        Whole { value: value.into(), watch: Watch::default(), by: PhantomData }
    }
}

impl<T, By: Stamping<()>> Deref for Whole<T, By> {
    type Target = T;

    fn deref(&self) -> &T {
        By::read(&self.watch, &());
        &self.value
    }
}

impl<T: Clone + Hash, By> Kept for Whole<T, By> {
    fn gather<'a>(&'a mut self, stores: &mut Vec<&'a mut dyn Store>) {
        self.value.gather(stores);
    }
}

impl<T: Clone, By: Stamping<()>> DerefMut for Whole<T, By> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}
