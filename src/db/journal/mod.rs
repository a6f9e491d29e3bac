//! Lets a long piece of work be done again after an edit, at the cost of the steps that it affects.
//!
//! The work keeps its state in [stores], and goes in *steps*. The journal records which [cells] each
//! step read, and what it wrote. When the work is next done, a step that would read the same is
//! *replayed*: its cells are pointed at the values that it wrote before, and nothing is copied.
//!
//! Values are compared by digests of 64 bits, so a step that runs again and writes what it did
//! before disturbs no later one. Salsa cannot do this, since each step changes what the next reads.

mod cells;
mod stores;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxHashMap;

use self::cells::{Cells, Effects, StoreId};
pub(crate) use self::stores::{Held, Kept, Lists, Log, Order, Store, Table, kept};
use super::Db;

/// Two values with the same digest are taken to be equal.
pub(crate) type Digest = u64;

pub(crate) fn digest(value: impl Hash) -> Digest {
    foldhash::quality::FixedState::default().hash_one(value)
}

type Asking = dyn Fn(&dyn Db) -> Digest + Send;

/// Something that a step asked the database, with a digest of the answer.
struct Question {
    ask: Box<Asking>,
    answer: Digest,
}

/// What `ask` gives. A step must read the database only through this or [`depend_on`], so that the
/// question is put again before the step is replayed.
pub(crate) fn consult<T: Hash>(db: &dyn Db, ask: impl Fn(&dyn Db) -> T + Send + 'static) -> T {
    let answer = ask(db);
    cells::with(|cells| {
        cells
            .note(|| Question { answer: digest(&answer), ask: Box::new(move |db| digest(ask(db))) })
    });
    answer
}

/// Says that the open step, if there is one, is about to read what `ask` gives a digest of.
pub(crate) fn depend_on(db: &dyn Db, ask: impl Fn(&dyn Db) -> Digest + Send + 'static) {
    if cells::with(|cells| cells.is_in_step()) {
        consult(db, ask);
    }
}

struct Record {
    effects: Effects,
    /// The last run to take this step.
    run: u32,
}

/// What is kept of some work from one run to the next.
pub(crate) struct Journal {
    cells: Cells,
    /// Fills the stores with what they had before the first step.
    opening: Effects,
    /// By a digest of all that the step is given.
    records: FxHashMap<Digest, Record>,
    /// Those that have been superseded, whose values the present run may still have in its cells.
    retired: Vec<Effects>,
    run: u32,
    /// How many cells the first whole run needed.
    first_size: Option<usize>,
}

impl Journal {
    /// From now on, the stores of `state` can be used only during a [`Run`].
    pub(crate) fn of(state: &mut impl Kept) -> Journal {
        let (cells, opening, records, retired) = Default::default();
        let mut journal = Journal { cells, opening, records, retired, run: 0, first_size: None };
        let run = journal.run();
        cells::with(Cells::open);
        for (index, store) in (0..).zip(state.stores()) {
            store.keep(StoreId(index));
        }
        run.0.opening = close(state);
        drop(run);
        journal
    }

    /// Starts the work again from the beginning. A run that is abandoned does no harm.
    pub(crate) fn run(&mut self) -> Run<'_> {
        self.run += 1;
        self.cells.restart(self.retired.drain(..));
        self.cells.apply(&self.opening);
        cells::with(|cells| std::mem::swap(cells, &mut self.cells));
        Run(self)
    }

    /// A cell stays after the last step that asked about it has gone, so in the end it pays to start anew.
    pub(crate) fn is_bloated(&self) -> bool {
        const SLACK: usize = 1 << 16;
        self.first_size.is_some_and(|size| self.cells.len() > 2 * size + SLACK)
    }
}

/// One doing of the work. Meanwhile the cells belong to this thread, where the stores can find them.
pub(crate) struct Run<'j>(&'j mut Journal);

impl Run<'_> {
    /// Replays the step with this key. If it cannot, the step is open, and is to be done and then recorded.
    pub(crate) fn replay(&mut self, db: &dyn Db, key: Digest) -> bool {
        let is_answered = |it: &Question| (it.ask)(db) == it.answer;
        if let Some(record) = self.0.records.get_mut(&key)
            && cells::with(|cells| cells.are_as_read(&record.effects))
            && record.effects.questions.iter().all(is_answered)
        {
            record.run = self.0.run;
            cells::with(|cells| cells.apply(&record.effects));
            return true;
        }
        cells::with(Cells::open);
        false
    }

    /// Closes the open step.
    pub(crate) fn record(&mut self, key: Digest, state: &mut impl Kept) {
        let effects = close(state);
        let former = self.0.records.insert(key, Record { effects, run: self.0.run });
        self.0.retired.extend(former.map(|it| it.effects));
    }

    /// Forgets the steps that were not taken.
    pub(crate) fn finish(self) {
        let Journal { records, retired, run, first_size, .. } = &mut *self.0;
        retired.extend(records.extract_if(|_, it| it.run != *run).map(|(_, it)| it.effects));
        first_size.get_or_insert_with(|| cells::with(|cells| cells.len()));
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        cells::with(|cells| std::mem::swap(cells, &mut self.0.cells));
    }
}

fn close(state: &mut impl Kept) -> Effects {
    let stores = state.stores();
    cells::with(|cells| {
        cells.close(|StoreId(index), place| stores[index as usize].digest_at(place))
    })
}
