//! Finds the slip behind a problem, by trying the likely repairs until one makes the story read.
//!
//! A repair is a guess at the text alone. It is made in the project itself, checked as any edit is,
//! and taken back. So no layer knows of repairs, each that is offered is known to work, and all the
//! problems that go with it are shown as one.

mod advice;
mod commands;
mod declarations;
mod extensions;
mod guessing;
mod layout;
mod mends;
mod offerings;
mod pairs;
mod passage;
mod search;
mod slip;
mod spelling;
mod stops;
mod trial;
mod wording;

pub(super) use mends::Mend;

use self::search::Search;
use super::{Diagnostic, FileId, Lifespan, Project, Snapshot};
use crate::db::Origin;

/// The warnings that a slip in legal source gets.
const OF_SLIPS: [&str; 5] = [
    "sentences-run-together",
    "comment-read-as-name",
    "phrase-read-as-assertion",
    "after-the-title",
    "near-miss",
];

fn is_symptom(diagnostic: &Diagnostic) -> bool {
    diagnostic.is_error() || OF_SLIPS.contains(&diagnostic.message.code)
}

impl Snapshot {
    fn is_own(&self, file: FileId) -> bool {
        self.origin(file) == Some(Origin::Project)
    }
}

impl Project {
    /// Looks for the slips behind the story's problems. From then on the diagnostics name each slip that
    /// was found, with its fix, in place of the problems that it causes. An edit forgets those near it.
    pub fn mend(&mut self) {
        self.mend_unless(&|| false);
    }

    /// The same, but gives up between two trials if it is interrupted. Tells whether it finished.
    pub(crate) fn mend_unless(&mut self, is_interrupted: &dyn Fn() -> bool) -> bool {
        let _span = tracing::info_span!("mend").entered();
        self.catch_up();
        let mut all = self.unmended();
        if !all.iter().any(is_symptom)
            || self.lacks_extensions()
            || self.exceeds_built_in(&all)
            || self.blame_release(&all).is_some()
        {
            all.clear();
        }
        self.has_tried_repairs = !all.is_empty();
        if all.is_empty() && self.map.mends.is_empty() {
            return true;
        }
        self.lifespan = self.lifespan.max(Lifespan::ManyEdits);
        let (edited, shortfall) = (self.edited.clone(), self.map.shortfall);
        let former = std::mem::take(&mut self.map_mut().mends);
        let found = Search::of(self, is_interrupted).run(self, &all);
        self.catch_up();
        let (map, has_finished) = (self.map_mut(), found.is_some());
        (map.mends, map.shortfall) = (found.unwrap_or(former), shortfall);
        self.edited = edited;
        has_finished
    }
}
