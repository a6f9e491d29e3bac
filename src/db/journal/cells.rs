//! Cells: for each key of each store, which version is in force at this point in the work.

use std::cell::RefCell;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Digest, Question, digest};

thread_local! {
    /// Those of the run that this thread is making.
    static CELLS: RefCell<Cells> = RefCell::default();
}

pub(super) fn with<T>(work: impl FnOnce(&mut Cells) -> T) -> T {
    CELLS.with_borrow_mut(work)
}

/// A store, by its place among those of the state.
#[derive(Clone, Copy, Hash)]
pub(crate) struct StoreId(pub(super) u32);

#[derive(Clone, Copy)]
pub(super) struct CellId(u32);

impl CellId {
    fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a store has one of its versions.
pub(super) type Place = u32;

/// One value that has been written.
#[derive(Clone, Copy)]
pub(crate) struct Version {
    pub(super) place: Place,
    pub digest: Digest,
}

#[derive(Clone, Copy)]
struct Write {
    cell: CellId,
    place: Place,
    digest: Digest,
}

/// All that one step did.
#[derive(Default)]
pub(super) struct Effects {
    reads: Box<[CellId]>,
    /// The sum of their digests as the step began.
    seen: Digest,
    pub questions: Box<[Question]>,
    /// The values that it replaced, and then the entries that it added to lists.
    writes: Box<[Write]>,
    replacements: usize,
}

/// What a cell has: the place of its value, or the last link of its list.
#[derive(Clone, Copy, Default)]
struct Head {
    at: u32,
    /// How many entries. A value counts as one.
    length: u32,
}

/// An entry of a list.
struct Link {
    place: Place,
    earlier: u32,
    digest: Digest,
}

/// What only a step that is being done needs to know of a cell.
struct Note {
    store: StoreId,
    was_ever_filled: bool,
    /// The last steps to read it, and to write a value to it.
    read_in: u32,
    written_in: u32,
}

#[derive(Default)]
struct StoreNotes {
    ever_filled: Vec<CellId>,
    /// The places of versions that no record has.
    spare: Vec<Place>,
}

/// The step that is being done. The digests stay as they were until it is closed.
#[derive(Default)]
struct Open {
    reads: Vec<CellId>,
    questions: Vec<Question>,
    /// Each cell that has a new value, and what it had.
    replaced: Vec<(CellId, Head)>,
    /// Each list that has a new entry, and the link to that.
    added: Vec<(CellId, u32)>,
}

#[derive(Default)]
pub(super) struct Cells {
    /// Every key that has been asked about, whether or not it had a value.
    by_key: FxHashMap<Digest, CellId>,
    /// Of the value or the whole list, and of the cell. Zero for nothing.
    digests: Vec<Digest>,
    heads: Vec<Head>,
    notes: Vec<Note>,
    links: Vec<Link>,
    stores: Vec<StoreNotes>,
    /// How many steps have been opened.
    step: u32,
    is_in_step: bool,
    open: Open,
}

/// Keeping records.
impl Cells {
    pub(super) fn len(&self) -> usize {
        self.digests.len()
    }

    /// Empties every cell. The versions of the `retired` steps, and of any left open, become spare.
    pub(super) fn restart(&mut self, retired: impl Iterator<Item = Effects>) {
        for effects in retired {
            effects.writes.iter().for_each(|it| self.release(it.cell, it.place));
        }
        let Open { replaced, added, .. } = std::mem::take(&mut self.open);
        replaced.iter().for_each(|&(cell, _)| self.release(cell, self.heads[cell.index()].at));
        added.iter().for_each(|&(cell, link)| self.release(cell, self.links[link as usize].place));
        self.is_in_step = false;
        self.digests.fill(0);
        self.heads.fill(Head::default());
        self.links.clear();
    }

    fn release(&mut self, cell: CellId, place: Place) {
        self.store(self.notes[cell.index()].store).spare.push(place);
    }

    fn sum(&self, cells: &[CellId]) -> Digest {
        cells.iter().fold(0, |sum, cell| sum.wrapping_add(self.digests[cell.index()]))
    }

    /// Whether the step would read now what it read then.
    pub(super) fn are_as_read(&self, step: &Effects) -> bool {
        self.sum(&step.reads) == step.seen
    }

    pub(super) fn apply(&mut self, step: &Effects) {
        let (replaced, added) = step.writes.split_at(step.replacements);
        for &Write { cell, place, digest } in replaced {
            self.heads[cell.index()] = Head { at: place, length: 1 };
            self.digests[cell.index()] = digest;
        }
        for &Write { cell, place, digest } in added {
            let link = self.link(cell, place);
            self.seal(cell, link, digest);
        }
    }

    fn link(&mut self, cell: CellId, place: Place) -> u32 {
        let (head, link) = (&mut self.heads[cell.index()], self.links.len() as u32);
        self.links.push(Link { place, earlier: head.at, digest: 0 });
        *head = Head { at: link, length: head.length + 1 };
        link
    }

    /// Takes a new entry into the digest of its list.
    fn seal(&mut self, cell: CellId, link: u32, entry: Digest) {
        self.links[link as usize].digest = entry;
        let list = &mut self.digests[cell.index()];
        *list = digest((*list, entry));
    }

    pub(super) fn open(&mut self) {
        self.step += 1;
        self.is_in_step = true;
    }

    pub(super) fn is_in_step(&self) -> bool {
        self.is_in_step
    }

    pub(super) fn note(&mut self, question: impl FnOnce() -> Question) {
        self.open.questions.extend(self.is_in_step.then(question));
    }

    pub(super) fn close(&mut self, digest_at: impl Fn(StoreId, Place) -> Digest) -> Effects {
        let mut open = std::mem::take(&mut self.open);
        let seen = self.sum(&open.reads);
        let write = |cells: &Cells, cell: CellId, place| {
            let value = digest_at(cells.notes[cell.index()].store, place);
            Write { cell, place, digest: digest((cell.0, value)) }
        };
        let mut writes = Vec::with_capacity(open.replaced.len() + open.added.len());
        for (cell, former) in open.replaced.drain(..) {
            let write = write(self, cell, self.heads[cell.index()].at);
            if std::mem::replace(&mut self.digests[cell.index()], write.digest) == write.digest {
                self.heads[cell.index()] = former;
                self.release(cell, write.place);
            } else {
                writes.push(write);
            }
        }
        let replacements = writes.len();
        for (cell, link) in open.added.drain(..) {
            let write = write(self, cell, self.links[link as usize].place);
            self.seal(cell, link, write.digest);
            writes.push(write);
        }
        let (reads, questions) =
            (open.reads.drain(..).collect(), open.questions.drain(..).collect());
        (self.open, self.is_in_step) = (open, false);
        Effects { reads, seen, questions, writes: writes.into(), replacements }
    }
}

/// Serving the stores.
impl Cells {
    fn store(&mut self, StoreId(index): StoreId) -> &mut StoreNotes {
        let index = index as usize;
        self.stores.resize_with(self.stores.len().max(index + 1), StoreNotes::default);
        &mut self.stores[index]
    }

    pub(super) fn cell(&mut self, store: StoreId, key: impl Hash) -> CellId {
        *self.by_key.entry(digest((store, key))).or_insert_with(|| {
            self.digests.push(0);
            self.heads.push(Head::default());
            self.notes.push(Note { store, was_ever_filled: false, read_in: 0, written_in: 0 });
            CellId(self.notes.len() as u32 - 1)
        })
    }

    /// The same, and has the open step depend on what the cell had as that began.
    pub(super) fn read(&mut self, store: StoreId, key: impl Hash) -> CellId {
        let cell = self.cell(store, key);
        let note = &mut self.notes[cell.index()];
        if self.is_in_step && std::mem::replace(&mut note.read_in, self.step) != self.step {
            self.open.reads.push(cell);
        }
        cell
    }

    pub(super) fn value(&self, cell: CellId) -> Option<Place> {
        let Head { at, length } = self.heads[cell.index()];
        (length > 0).then_some(at)
    }

    /// Whether its value is the open step's own, which can be changed where it is.
    pub(super) fn is_fresh(&self, cell: CellId) -> bool {
        self.is_in_step && self.notes[cell.index()].written_in == self.step
    }

    pub(super) fn length(&self, cell: CellId) -> usize {
        self.heads[cell.index()].length as usize
    }

    /// The entries of a list, the last first.
    pub(super) fn entries(&self, cell: CellId) -> impl Iterator<Item = Version> {
        let Head { mut at, length } = self.heads[cell.index()];
        (0..length).map(move |_| {
            let Link { place, earlier, digest } = self.links[at as usize];
            at = earlier;
            Version { place, digest }
        })
    }

    pub(super) fn spare(&mut self, store: StoreId) -> Option<Place> {
        self.store(store).spare.pop()
    }

    fn fill(&mut self, cell: CellId) {
        assert!(self.is_in_step, "a store is written to only in a step");
        let note = &mut self.notes[cell.index()];
        if !std::mem::replace(&mut note.was_ever_filled, true) {
            let store = note.store;
            self.store(store).ever_filled.push(cell);
        }
    }

    /// Gives a new value to a cell that the step has read.
    pub(super) fn replace(&mut self, cell: CellId, place: Place) {
        self.fill(cell);
        self.notes[cell.index()].written_in = self.step;
        let head = Head { at: place, length: 1 };
        self.open.replaced.push((cell, std::mem::replace(&mut self.heads[cell.index()], head)));
    }

    /// Adds to a list, which the step need not have read.
    pub(super) fn add(&mut self, cell: CellId, place: Place) {
        self.fill(cell);
        let link = self.link(cell, place);
        self.open.added.push((cell, link));
    }

    fn ever_filled(&self, StoreId(index): StoreId) -> &[CellId] {
        self.stores.get(index as usize).map_or(&[], |store| &store.ever_filled)
    }

    /// A digest of all that the store has now.
    pub(super) fn total(&self, store: StoreId) -> Digest {
        self.sum(self.ever_filled(store))
    }

    /// The cells of the store that have something now.
    pub(super) fn filled(&self, store: StoreId) -> Vec<CellId> {
        self.ever_filled(store).iter().copied().filter(|&cell| self.length(cell) > 0).collect()
    }
}
