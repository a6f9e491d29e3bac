//! Stamps: inputs with no content, each of which stands for an entry of a shelved table.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::{FxBuildHasher, FxHashMap};
use salsa::{Durability, Setter};

use crate::db::Database;

/// How soon something is expected to change. After a change to what is hot, salsa passes over every
/// query that has read only what is cold, without looking into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heat {
    Cold,
    Hot,
}

impl Heat {
    /// An edit that changes more than this is no guide to the next.
    const MOST_CHANGES: usize = 256;

    /// For what an edit with so many changes has made, or has changed and not for the first time.
    pub(crate) fn after(changes: usize) -> Heat {
        if changes <= Self::MOST_CHANGES { Heat::Hot } else { Heat::Cold }
    }

    fn durability(self) -> Durability {
        if self == Heat::Hot { Durability::LOW } else { Durability::HIGH }
    }
}

#[salsa::input]
pub(super) struct Stamp {
    #[returns(copy)]
    has_changed: bool,
}

impl Stamp {
    fn of(db: &dyn salsa::Database, heat: Heat) -> Stamp {
        Stamp::builder(heat == Heat::Hot).durability(heat.durability()).new(db)
    }

    pub(super) fn steady(db: &Database) -> Stamp {
        Stamp::of(db, Heat::Cold)
    }

    pub(super) fn read(self, db: &dyn salsa::Database) {
        self.has_changed(db);
    }

    pub(super) fn change(self, db: &mut Database, heat: Heat) {
        self.set_has_changed(db).with_durability(heat.durability()).to(true);
    }
}

/// Two entries with one key share a stamp, which costs only some needless work.
type Key = u64;

const SHARDS: usize = 64;
const FILTER_WORDS: usize = 1 << 17;

/// The stamps that have been read, and which names have been looked up.
pub(super) struct Stamps {
    shards: [RwLock<FxHashMap<Key, Stamp>>; SHARDS],
    /// A Bloom filter. Most runs of words are looked up and found to be no name, and those are too
    /// many to have a stamp each.
    names: Box<[AtomicU64]>,
}

impl Default for Stamps {
    fn default() -> Self {
        let names = (0..FILTER_WORDS).map(|_| AtomicU64::new(0)).collect();
        Stamps { shards: std::array::from_fn(|_| RwLock::default()), names }
    }
}

impl Stamps {
    fn shard(&self, key: Key) -> &RwLock<FxHashMap<Key, Stamp>> {
        &self.shards[(key >> 8) as usize % SHARDS]
    }

    fn find(&self, key: Key) -> Option<Stamp> {
        self.shard(key).read().unwrap_or_else(PoisonError::into_inner).get(&key).copied()
    }

    fn find_or_make(&self, db: &dyn salsa::Database, key: Key, heat: Heat) -> Stamp {
        self.find(key).unwrap_or_else(|| {
            let mut shard = self.shard(key).write().unwrap_or_else(PoisonError::into_inner);
            *shard.entry(key).or_insert_with(|| Stamp::of(db, heat))
        })
    }

    /// Has the running query, if there is one, depend on a stamp.
    fn read(&self, key: Key, heat: Heat) {
        salsa::with_attached_database(|db| self.find_or_make(db, key, heat).read(db));
    }

    /// The word of the filter that stands for a name, and the bits in it.
    fn filter(&self, name: Key) -> (&AtomicU64, u64) {
        let bits = [40, 46, 52].into_iter().fold(0, |bits, at| bits | 1 << (name >> at & 63));
        (&self.names[name as usize % FILTER_WORDS], bits)
    }
}

fn key_of(container: u32, entry: impl Hash) -> Key {
    FxBuildHasher.hash_one((container, entry))
}

/// All containers share the stamps of words, so that a body has one for each of its words.
fn key_of_word(word: &str) -> Key {
    key_of(u32::MAX, word)
}

/// The word that stands for a name. The longest is likely the rarest.
fn telling_word(name: &str) -> &str {
    name.split(' ').max_by_key(|word| word.len()).unwrap_or(name)
}

/// How one container tells the running query what it has read. It does nothing until the container
/// is shelved, and has no part in the container's value.
#[derive(Default)]
pub(crate) struct Watch(OnceLock<(Arc<Stamps>, u32)>);

impl Watch {
    pub(crate) fn entry(&self, entry: impl Hash, heat: Heat) {
        if let Some((stamps, container)) = self.0.get() {
            stamps.read(key_of(*container, entry), heat);
        }
    }

    /// Every entry, and their order. Only what is made from the whole story should ask.
    pub(crate) fn all(&self) {
        self.entry((), Heat::Hot);
    }

    pub(crate) fn word(&self, word: &str) {
        if let Some((stamps, _)) = self.0.get() {
            stamps.read(key_of_word(word), Heat::Cold);
        }
    }

    /// Words one space apart.
    pub(crate) fn name(&self, name: &str) {
        let Some((stamps, container)) = self.0.get() else { return };
        let (filter, bits) = stamps.filter(key_of(*container, name));
        if filter.load(Relaxed) & bits != bits {
            filter.fetch_or(bits, Relaxed);
        }
        self.word(telling_word(name));
    }
}

impl Clone for Watch {
    fn clone(&self) -> Self {
        Watch::default()
    }
}

impl PartialEq for Watch {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Watch {}

impl std::fmt::Debug for Watch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}

/// What differs between two versions of a table. Each method is the counterpart of one of [`Watch`].
pub(crate) struct Changes {
    stamps: Arc<Stamps>,
    /// The one being compared. They are numbered as they come, which is alike in every version.
    container: u32,
    has_old: bool,
    keys: Vec<Key>,
    /// Those that stay hot however much else changes.
    restless: Vec<Key>,
    of_everything: bool,
}

impl Changes {
    pub(super) fn since(stamps: Arc<Stamps>, table: usize) -> Changes {
        let (container, (keys, restless)) = ((table as u32) << 16, Default::default());
        Changes { stamps, container, has_old: true, keys, restless, of_everything: false }
    }

    pub(super) fn none(stamps: Arc<Stamps>, table: usize) -> Changes {
        Changes { has_old: false, ..Changes::since(stamps, table) }
    }

    /// Starts on the container that has this watch, and tells whether there is an older to compare.
    pub(crate) fn turn_to(&mut self, watch: &Watch) -> bool {
        self.container += 1;
        watch.0.get_or_init(|| (self.stamps.clone(), self.container));
        self.has_old
    }

    pub(crate) fn entry(&mut self, entry: impl Hash, heat: Heat) {
        let keys = if heat == Heat::Hot { &mut self.restless } else { &mut self.keys };
        keys.push(key_of(self.container, entry));
    }

    pub(crate) fn all(&mut self) {
        self.entry((), Heat::Hot);
    }

    pub(crate) fn word(&mut self, word: &str) {
        self.keys.push(key_of_word(word));
    }

    /// For what can matter only to a reader of all these words. One that nothing has read settles it.
    pub(crate) fn words<'w>(&mut self, words: impl Iterator<Item = &'w str> + Clone) {
        if words.clone().all(|word| self.stamps.find(key_of_word(word)).is_some()) {
            words.max_by_key(|word| word.len()).into_iter().for_each(|word| self.word(word));
        }
    }

    pub(crate) fn name(&mut self, name: &str) {
        let (filter, bits) = self.stamps.filter(key_of(self.container, name));
        if filter.load(Relaxed) & bits == bits {
            self.word(telling_word(name));
        }
    }

    pub(crate) fn of_everything_if(&mut self, differs: bool) {
        self.of_everything |= differs;
    }

    /// A stamp stays cold at its first change: salsa cannot find a result unchanged once that has
    /// become less durable, so heating one runs its readers' readers too.
    pub(super) fn announce(mut self, db: &mut Database, everything: Stamp) {
        if self.of_everything {
            everything.change(db, Heat::Cold);
        }
        for keys in [&mut self.keys, &mut self.restless] {
            keys.sort_unstable();
            keys.dedup();
        }
        let heat = Heat::after(self.keys.len());
        for key in self.keys {
            match self.stamps.find(key) {
                Some(stamp) if stamp.has_changed(db) => stamp.change(db, heat),
                Some(stamp) => stamp.change(db, Heat::Cold),
                None if heat == Heat::Hot => _ = self.stamps.find_or_make(db, key, heat),
                None => {}
            }
        }
        let restless = self.restless.into_iter().filter_map(|key| self.stamps.find(key));
        restless.for_each(|stamp| stamp.change(db, Heat::Hot));
    }
}
