//! Something known of each id, kept beside the table that gives the ids out.

use std::hash::Hash;
use std::ops::{Index, IndexMut};

use crate::db::journal::{Kept, Store};
use crate::db::shelf::{Changes, Compared, Map};

/// Has the default value for every key until it is given another. It cannot be walked, so that the
/// order of hashes reaches no output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SideTable<K: Eq + Hash, V> {
    given: Map<K, V>,
    default: V,
}

impl<K: Eq + Hash, V: Default> Default for SideTable<K, V> {
    fn default() -> Self {
        SideTable { given: Map::default(), default: V::default() }
    }
}

impl<K: Clone + Eq + Hash, V: Clone + Hash> Kept for SideTable<K, V> {
    fn gather<'a>(&'a mut self, stores: &mut Vec<&'a mut dyn Store>) {
        self.given.gather(stores);
    }
}

impl<K: Eq + Hash, V: PartialEq> Compared for SideTable<K, V> {
    fn compare(&self, old: &Self, changes: &mut Changes) {
        self.given.compare(&old.given, changes);
    }
}

impl<K: Eq + Hash, V> Index<K> for SideTable<K, V> {
    type Output = V;

    fn index(&self, key: K) -> &V {
        self.given.get(&key).unwrap_or(&self.default)
    }
}

impl<K: Clone + Eq + Hash, V: Clone + Default> IndexMut<K> for SideTable<K, V> {
    fn index_mut(&mut self, key: K) -> &mut V {
        self.given.get_or_default(key)
    }
}
