//! When each project is checked, and which diagnostics the client has been given.
//!
//! After a keystroke the model is made ready, and then comes a quick check, of the declarations and of
//! the items that were edited or were wrong before. The whole story is checked once the typing pauses, when its slips are looked for too. It is linked if the pause
//! goes on.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use gen_lsp_types as lsp;

use super::convert::View;
use crate::db::Item;

/// How long after an edit the whole story is checked.
const PAUSE: Duration = Duration::from_millis(200);
/// How long after that it is linked. An edit cannot cut a link short, and has to wait for it.
const LONG_PAUSE: Duration = Duration::from_millis(600);
/// How long the search for slips gives way to other work.
const BRIEF_PAUSE: Duration = Duration::from_millis(20);

pub(super) type ByFile = BTreeMap<lsp::Uri, Vec<lsp::Diagnostic>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Depth {
    Model,
    Quick,
    Whole,
    /// The same, once the slips behind the problems have been looked for.
    Mended,
    Linked,
}

/// The state of one project's diagnostics.
pub(super) struct Check {
    diagnostics: ByFile,
    /// What only the last link showed. It stays until the next, so that it does not flicker.
    of_link: ByFile,
    /// Counts changes, so that a result from before the latest can be told.
    revision: u64,
    due: Option<(Depth, Instant)>,
    running: bool,
    /// What a quick check looks into. `None` until the whole has been checked once.
    suspects: Option<Vec<Item>>,
}

/// What a check found.
pub(super) struct Findings {
    diagnostics: ByFile,
    flawed: Vec<Item>,
}

/// A check that has been started.
#[derive(Clone, Copy)]
pub(super) struct Ticket {
    depth: Depth,
    revision: u64,
}

impl Ticket {
    /// Whether the project may have looked at more files by now: those that the story names, or that a repair does.
    pub(crate) fn may_widen_reading(self) -> bool {
        matches!(self.depth, Depth::Whole | Depth::Mended)
    }
}

impl Default for Check {
    fn default() -> Self {
        let due = Some((Depth::Whole, Instant::now()));
        let (diagnostics, of_link) = Default::default();
        Check { diagnostics, of_link, revision: 0, due, running: false, suspects: None }
    }
}

impl Check {
    pub(crate) fn changed(&mut self, edited: impl IntoIterator<Item = Item>) {
        self.revision += 1;
        let depth = self.suspects.as_mut().map_or(Depth::Whole, |suspects| {
            let known: rustc_hash::FxHashSet<Item> = suspects.iter().copied().collect();
            suspects.extend(edited.into_iter().filter(|item| !known.contains(item)));
            Depth::Model
        });
        self.due = Some((depth, Instant::now()));
    }

    /// Whether the project has yet to be checked at all.
    pub(crate) fn is_cold(&self) -> bool {
        self.suspects.is_none()
    }

    pub(crate) fn due_at(&self) -> Option<Instant> {
        self.due.filter(|_| !self.running).map(|(_, at)| at)
    }

    /// Whether the check that is due reads the model, and does not only prepare it.
    pub(crate) fn needs_model(&self) -> bool {
        self.due.is_some_and(|(depth, _)| depth != Depth::Model)
    }

    /// `mend` tells whether it has finished. If not, the check waits for another turn.
    pub(crate) fn mend_if_due(&mut self, mend: impl FnOnce() -> bool) {
        if let Some((Depth::Mended, at)) = &mut self.due
            && !mend()
        {
            *at = Instant::now() + BRIEF_PAUSE;
        }
    }

    /// Starts the check that is due, and gives the work of it.
    pub(crate) fn start(
        &mut self,
        view: View,
    ) -> Option<(Ticket, impl FnOnce() -> Findings + use<>)> {
        let (depth, _) = self.due.take()?;
        self.running = true;
        let suspects = self.suspects.clone().unwrap_or_default();
        Some((Ticket { depth, revision: self.revision }, move || find(&view, depth, suspects)))
    }

    /// Takes in a finished check, and tells whether its diagnostics are current.
    pub(crate) fn finish(&mut self, ticket: Ticket, findings: Findings) -> bool {
        self.running = false;
        if ticket.revision != self.revision {
            return false;
        }
        let next = match ticket.depth {
            Depth::Model => {
                self.due = Some((Depth::Quick, Instant::now()));
                return false;
            }
            Depth::Quick => (Depth::Whole, Instant::now() + PAUSE),
            Depth::Whole => (Depth::Mended, Instant::now()),
            Depth::Mended => (Depth::Linked, Instant::now() + LONG_PAUSE),
            Depth::Linked => {
                self.of_link = self.unreported(findings.diagnostics);
                return true;
            }
        };
        (self.diagnostics, self.suspects) = (findings.diagnostics, Some(findings.flawed));
        self.due = Some(next);
        true
    }

    /// Those of `found` that the check before the link did not give.
    fn unreported(&self, mut found: ByFile) -> ByFile {
        found.retain(|uri, diagnostics| {
            let known = self.diagnostics.get(uri).map_or(&[][..], Vec::as_slice);
            diagnostics.retain(|it| !known.contains(it));
            !diagnostics.is_empty()
        });
        found
    }

    pub(crate) fn retry(&mut self, ticket: Ticket) {
        self.running = false;
        self.due.get_or_insert((ticket.depth, Instant::now()));
    }

    /// Waits for the next edit, since checking again would fail again.
    pub(crate) fn give_up(&mut self) {
        self.running = false;
        self.of_link.clear();
        self.suspects.get_or_insert_default();
    }
}

fn find(view: &View, depth: Depth, suspects: Vec<Item>) -> Findings {
    let snapshot = &view.snapshot;
    let found = match depth {
        Depth::Model => {
            snapshot.prepare_model();
            Vec::new()
        }
        Depth::Quick => snapshot.diagnostics_within(
            suspects.into_iter().filter(|&item| snapshot.place_of(item).is_some()),
        ),
        Depth::Whole | Depth::Mended => snapshot.diagnostics(),
        Depth::Linked => {
            snapshot.prepare_for_edits();
            snapshot.check_sparingly()
        }
    };
    let mut diagnostics = ByFile::new();
    for (uri, diagnostic) in found.iter().filter_map(|diagnostic| view.diagnostic(diagnostic)) {
        diagnostics.entry(uri).or_default().push(diagnostic);
    }
    let mut flawed: Vec<Item> = found.iter().filter_map(|diagnostic| diagnostic.item).collect();
    flawed.dedup();
    Findings { diagnostics, flawed }
}

/// The diagnostics of all the projects together. A file that two of them share has each just once.
pub(super) fn merge<'a>(checks: impl Iterator<Item = &'a Check>) -> ByFile {
    let mut merged = ByFile::new();
    for (uri, diagnostics) in checks.flat_map(|it| it.diagnostics.iter().chain(&it.of_link)) {
        let all = merged.entry(uri.clone()).or_default();
        let earlier = all.len();
        for diagnostic in diagnostics {
            if !all[..earlier].contains(diagnostic) {
                all.push(diagnostic.clone());
            }
        }
    }
    merged
}
