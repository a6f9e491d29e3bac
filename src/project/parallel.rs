//! Runs, on every core, the queries that some output is about to ask for one after another.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, thread};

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

    /// What `work` gives for each part of the story, in the order of the parts.
    pub(super) fn for_each_part<T: Send>(
        &self,
        work: impl Fn(&Database, Part) -> T + Sync,
    ) -> Vec<T> {
        let parts = Part::all(self.db());
        let next = AtomicUsize::new(0);
        let take_turns = |db: &Database| -> Vec<(usize, T)> {
            let turns = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            turns.map_while(|index| Some((index, work(db, *parts.get(index)?)))).collect()
        };
        let others = thread::available_parallelism()
            .map_or(1, usize::from)
            .min(parts.len())
            .saturating_sub(1);
        let mut results = thread::scope(|scope| {
            // A thread that cannot be started leaves more for the rest.
            let start = |db: Database| {
                crate::thread_for_queries().spawn_scoped(scope, move || take_turns(&db)).ok()
            };
            let threads: Vec<_> = (0..others).filter_map(|_| start(self.db().clone())).collect();
            let mut results = take_turns(self.db());
            for thread in threads {
                // That is also how salsa cancels a query.
                results
                    .extend(thread.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause)));
            }
            results
        });
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
