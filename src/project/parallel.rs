//! Runs, on every core, the queries that some output is about to ask for one after another.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::Snapshot;
use crate::db::Database;
use crate::emit::{Part, inter_listing, prepare_inter};
use crate::inter::Listing;

impl Snapshot {
    /// Textual Inter for a story that has no errors.
    pub fn inter(&self) -> Listing<'_> {
        self.for_each_part(prepare_inter);
        inter_listing(self.db())
    }

    pub(super) fn for_each_part(&self, work: impl Fn(&Database, Part<'_>) + Sync) {
        let parts = Part::all(self.db());
        let next = AtomicUsize::new(0);
        let take_turns = |db: &Database| {
            while let Some(&part) = parts.get(next.fetch_add(1, Ordering::Relaxed)) {
                work(db, part);
            }
        };
        let others = thread::available_parallelism()
            .map_or(1, usize::from)
            .min(parts.len())
            .saturating_sub(1);
        thread::scope(|scope| {
            // A thread that cannot be started leaves more for the rest.
            let start = |db: Database| {
                crate::thread_for_queries().spawn_scoped(scope, move || take_turns(&db)).ok()
            };
            let threads: Vec<_> = (0..others).filter_map(|_| start(self.db().clone())).collect();
            take_turns(self.db());
            for thread in threads {
                // That is also how salsa cancels a query.
                thread.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause));
            }
        });
    }
}
