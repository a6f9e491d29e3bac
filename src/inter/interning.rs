//! Names that last as long as the process, and so are copied, compared and hashed as one number.

use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt;
use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::ops::Deref;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smol_str::SmolStr;

/// A word, or a path of them. It orders as its text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Atom(NonZeroU32);

/// A path is its last step and the path before that, since few are ever spelled out.
struct Entry {
    parent: Option<Atom>,
    name: SmolStr,
}

static ENTRIES: boxcar::Vec<Entry> = boxcar::Vec::new();

const SHARDS: usize = 64;
/// Each atom is beside half of its hash, so that a table can grow without reading any entry.
static TABLES: [Mutex<HashTable<(u32, Atom)>>; SHARDS] =
    [const { Mutex::new(HashTable::new()) }; SHARDS];

/// The paths that have been spelled out.
static SPELLINGS: [Mutex<FxHashMap<Atom, &str>>; SHARDS] =
    [const { Mutex::new(FxHashMap::with_hasher(FxBuildHasher)) }; SHARDS];

fn shard<T>(shards: &[Mutex<T>; SHARDS], place: usize) -> MutexGuard<'_, T> {
    shards[place % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
}

const RECENT: usize = 1024;
thread_local! {
    /// The same few are asked for again and again, and threads would contend for their shards.
    static RECENTS: [Cell<Option<(u32, Atom)>>; RECENT] = const { [const { Cell::new(None) }; RECENT] };
}

fn whole_hash(half: u32) -> u64 {
    u64::from(half) * 0x1_0000_0001
}

impl Atom {
    /// `parent/name`, or with no parent just `name`.
    pub(super) fn new(parent: Option<Atom>, name: &str) -> Atom {
        let hash = FxBuildHasher.hash_one((parent, name));
        let (half, place) = (hash as u32, (hash >> 32) as usize);
        let is_it = |&(own, atom): &(u32, Atom)| {
            own == half && (atom.parent(), atom.name()) == (parent, name)
        };
        RECENTS.with(|recents| {
            let recent = &recents[place % RECENT];
            let found = recent.get().filter(is_it).unwrap_or_else(|| {
                let mut table = shard(&TABLES, place);
                let entry = table.entry(whole_hash(half), is_it, |&(half, _)| whole_hash(half));
                *entry.or_insert_with(|| (half, Atom::add(parent, name))).get()
            });
            recent.set(Some(found));
            found.1
        })
    }

    fn add(parent: Option<Atom>, name: &str) -> Atom {
        let index = ENTRIES.push(Entry { parent, name: name.into() });
        Atom(u32::try_from(index + 1).ok().and_then(NonZeroU32::new).expect("memory would be full"))
    }

    /// A small number that no other has.
    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    pub(super) fn parent(self) -> Option<Atom> {
        ENTRIES[self.index()].parent
    }

    /// The last step.
    pub(super) fn name(self) -> &'static str {
        &ENTRIES[self.index()].name
    }

    /// All of it.
    pub fn as_str(self) -> &'static str {
        let Some(parent) = self.parent() else { return self.name() };
        let known = shard(&SPELLINGS, self.index()).get(&self).copied();
        known.unwrap_or_else(|| {
            let path = [parent.as_str(), "/", self.name()].concat();
            *shard(&SPELLINGS, self.index()).entry(self).or_insert_with(|| path.leak())
        })
    }
}

impl From<&str> for Atom {
    fn from(word: &str) -> Atom {
        Atom::new(None, word)
    }
}

impl Deref for Atom {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl Ord for Atom {
    fn cmp(&self, other: &Atom) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Atom {
    fn partial_cmp(&self, other: &Atom) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.as_str(), f)
    }
}

impl fmt::Debug for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}
