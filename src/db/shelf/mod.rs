//! Story-wide tables, kept where reading one entry makes a query depend on that entry alone.
//!
//! A table such as the model is the value of one query, and to depend on that is to run again after
//! any declaration. So after each edit the project *shelves* the table: it compares the new one with
//! the old, and changes the [stamp](stamps) of each entry that differs. A query that reads an entry
//! from the shelf reads only that stamp, which is an input. Nothing has to run to tell the other
//! readers that they still hold, and salsa passes over them by their durability.
//!
//! Where nothing is shelved, as for a single build, a reader depends on the whole table's query.

mod containers;
mod stamps;

use std::any::{Any, TypeId};
use std::sync::Arc;

pub(crate) use containers::{
    ByKey, ByName, ByWord, Listing, Map, Restless, Sequence, Whole, differences,
};
pub(crate) use stamps::{Changes, Heat, Watch};

use self::stamps::{Stamp, Stamps};
use super::{Database, Db};

/// A value that can tell which of its entries differ from those of another.
pub(crate) trait Compared {
    /// Has this watched from now on, and notes what a reader of `old` could see to be different.
    fn compare(&self, old: &Self, changes: &mut Changes);
}

/// Implements [`Compared`] for a struct, which must have just these fields. A change to any that is
/// `fixed` reaches every reader of the table, so those should be the ones that hardly ever change.
macro_rules! compared {
    ($type:ty { $($field:ident),* $(; fixed: $($fixed:ident),+)? }) => {
        impl $crate::db::shelf::Compared for $type {
            fn compare(&self, old: &Self, changes: &mut $crate::db::shelf::Changes) {
                let Self { $($field,)* $($($fixed,)+)? } = self;
                $($crate::db::shelf::Compared::compare($field, &old.$field, changes);)*
                $($(changes.of_everything_if(*$fixed != old.$fixed);)+)?
            }
        }
    };
}
pub(crate) use compared;

/// A table that the project shelves.
pub(crate) trait Shelved: Compared + Any + Send + Sync {
    /// The query that makes it. It may read only those tables that are shelved before this one.
    fn query(db: &dyn Db) -> &Arc<Self>;
}

/// The tables of one database.
#[derive(Clone, Default)]
pub struct Shelf {
    tables: Vec<Entry>,
    stamps: Option<Arc<Stamps>>,
    /// While tables are being brought up to date, how many have been.
    settled: Option<usize>,
    /// The tables that have been replaced meanwhile.
    spent: Spent,
}

/// Tables that nothing will read again, and that take a while to free.
pub(crate) type Spent = Vec<Arc<dyn Any + Send + Sync>>;

#[derive(Clone)]
struct Entry {
    sort: TypeId,
    table: Arc<dyn Any + Send + Sync>,
    /// Every reader depends on this.
    everything: Stamp,
}

impl Shelf {
    /// Whether the story is expected to be edited.
    pub(crate) fn is_in_use(&self) -> bool {
        self.stamps.is_some()
    }
}

/// The table, for a query to read.
pub(crate) fn shelved<T: Shelved>(db: &dyn Db) -> &T {
    let Shelf { tables, settled, .. } = db.shelf();
    let mut current = tables.iter().take(settled.unwrap_or(usize::MAX));
    let Some(entry) = current.find(|entry| entry.sort == TypeId::of::<T>()) else {
        debug_assert!(settled.is_none(), "{} is shelved too late", std::any::type_name::<T>());
        return T::query(db);
    };
    entry.everything.read(db);
    entry.table.downcast_ref().expect("a table is shelved under its own type")
}

impl Database {
    /// Brings the shelf up to date with the inputs. `stock` calls [`Database::shelve`] for the same
    /// tables in the same order every time.
    pub(crate) fn restock(&mut self, stock: impl FnOnce(&mut Database)) -> Spent {
        self.shelf.settled = Some(0);
        stock(self);
        self.shelf.settled = None;
        std::mem::take(&mut self.shelf.spent)
    }

    pub(crate) fn shelve<T: Shelved>(&mut self) {
        let place = self.shelf.settled.expect("the shelf is being restocked");
        let table = T::query(self).clone();
        let stamps = self.shelf.stamps.get_or_insert_default().clone();
        let old = self.shelf.tables.get(place).map(|entry| entry.table.clone().downcast::<T>());
        match old.map(|old| old.expect("tables are shelved in one order")) {
            Some(old) if Arc::ptr_eq(&old, &table) => {}
            Some(old) => {
                let mut changes = Changes::since(stamps, place);
                table.compare(&old, &mut changes);
                changes.announce(self, self.shelf.tables[place].everything);
                self.shelf.tables[place].table = table;
                self.shelf.spent.push(old);
            }
            None => {
                table.compare(&table, &mut Changes::none(stamps, place));
                let everything = Stamp::steady(self);
                self.shelf.tables.push(Entry { sort: TypeId::of::<T>(), table, everything });
            }
        }
        self.shelf.settled = Some(place + 1);
    }

    /// Has every reader depend on whole tables again, so that inputs can be set with no restocking.
    pub(crate) fn clear_shelf(&mut self) {
        self.shelf.settled = None;
        for entry in std::mem::take(&mut self.shelf.tables) {
            entry.everything.change(self, Heat::Cold);
        }
    }
}
