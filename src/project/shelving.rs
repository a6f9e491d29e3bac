//! Keeps the [shelf](crate::db::shelf) in step with the inputs.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Project, Snapshot};
use crate::bodies::ValueTexts;
use crate::db::Database;
use crate::db::shelf::Shelved;
use crate::emit::inclusions::AddedProperties;
use crate::model::actions::ActionIndex;
use crate::model::arrays::SharedLists;
use crate::model::grammar::{Grammar, TokenNames};
use crate::model::phrases::PhraseTable;
use crate::model::responses::{NamedRules, Replacements};
use crate::model::rules::Filing;
use crate::model::tables::{ColumnKinds, Tables};
use crate::model::world::Model;
use crate::parallel::discard;

/// What a project is opened for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lifespan {
    /// It still answers rightly after an edit, but no time or memory goes on making that quick.
    OneBuild,
    ManyEdits,
    /// The same, and it can tell which queries have run, which slows each a little.
    RecordedEdits,
}

/// Each table is made only from those above it.
fn stock_for_model(db: &mut Database) {
    db.shelve::<NamedRules>();
    db.shelve::<Replacements>();
    db.shelve::<Tables>();
}

fn stock(db: &mut Database) {
    stock_for_model(db);
    db.shelve::<Model>();
    db.shelve::<SharedLists>();
    db.shelve::<ActionIndex>();
    db.shelve::<ColumnKinds>();
    db.shelve::<PhraseTable>();
    db.shelve::<Filing>();
    db.shelve::<TokenNames>();
    db.shelve::<Grammar>();
    db.shelve::<ValueTexts>();
    db.shelve::<AddedProperties>();
}

impl Project {
    /// Makes any number of changes, and then brings the shelf up to date once. No query may be asked
    /// in between.
    pub(super) fn changing<T>(&mut self, change: impl FnOnce(&mut Project) -> T) -> T {
        let result = self.without_restocking(change);
        if !self.is_changing {
            self.catch_up();
        }
        result
    }

    /// The same, but leaves the model as it was until [`Project::catch_up`]. Meanwhile another thread
    /// can [prepare](Snapshot::prepare_model) the new one, which a further edit will cut short.
    pub(crate) fn changing_ahead(&mut self, change: impl FnOnce(&mut Project)) {
        self.without_restocking(change);
        if self.is_behind() {
            self.restock(stock_for_model);
        }
    }

    pub(super) fn without_restocking<T>(&mut self, change: impl FnOnce(&mut Project) -> T) -> T {
        let was_changing = std::mem::replace(&mut self.is_changing, true);
        let result = change(self);
        self.is_changing = was_changing;
        result
    }

    /// Whether queries would see the declarations as they were before some edit.
    pub(crate) fn is_behind(&self) -> bool {
        self.lifespan != Lifespan::OneBuild && self.is_shelf_stale
    }

    pub(crate) fn catch_up(&mut self) {
        if self.is_behind() {
            self.is_shelf_stale = false;
            self.restock(stock);
        }
    }

    fn restock(&mut self, stock: fn(&mut Database)) {
        let (_span, db) = (tracing::info_span!("shelve").entered(), &mut self.snapshot.db);
        // A fault in a query is met again by whoever asks for it, who has a way to report it.
        match catch_unwind(AssertUnwindSafe(|| db.restock(stock))) {
            Ok(spent) if spent.is_empty() => {}
            Ok(spent) => discard(std::mem::replace(&mut self.spent, spent)),
            Err(_) => db.clear_shelf(),
        }
    }

    /// Makes the next edit quicker, for a caller with time to spare. It changes no answer.
    pub fn tidy(&mut self) {
        // Another core would free these at the next edit, but memory that one has freed is slow
        // for this one to use again.
        self.spent.clear();
        self.prepare_for_edits();
    }
}

impl Snapshot {
    /// Does what the first edit to a declaration would otherwise have to.
    pub(crate) fn prepare_for_edits(&self) {
        crate::model::assertions::prepare_for_edits(self.db());
    }

    /// Does the slow part of [`Project::catch_up`].
    pub(crate) fn prepare_model(&self) {
        Model::query(self.db());
    }
}
