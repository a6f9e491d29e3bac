//! Makes a project's story file, and gives a position to whatever stops the link.

use std::sync::PoisonError;

use super::diagnostics::{Report, start_of};
use super::problem::ProjectProblem;
use super::{Diagnostic, Snapshot};
use crate::db::{Finding, Library, Site, Story};
use crate::diagnostic::{Message, Problem};
use crate::emit::inclusions::kit_findings;
use crate::emit::text::is_unresolved;
use crate::emit::{Edition, prepare_code, story_file};
use crate::link::{Cause, LinkError, Obstacle};
use crate::model::model;

impl Snapshot {
    /// [`Snapshot::diagnostics`], for a source that is meant to be a whole story.
    pub fn story_diagnostics(&self) -> Vec<Diagnostic> {
        let (db, diagnostics) = (self.db(), self.diagnostics());
        let is_sound = !diagnostics.iter().any(Diagnostic::is_error);
        if !is_sound || Story::get(db).library(db) != Library::Standard || model(db).start.is_some()
        {
            return diagnostics;
        }
        let mut report = Report::continuing(self, diagnostics);
        report.push(start_of(self.main_file()), &ProjectProblem::NothingToPlay);
        report.finish()
    }

    /// The story's diagnostics, and its Glulx file unless one of them is an error.
    pub fn build(&self, edition: &Edition) -> (Vec<Diagnostic>, Option<Vec<u8>>) {
        let diagnostics = self.story_diagnostics();
        if diagnostics.iter().any(Diagnostic::is_error) {
            return (diagnostics, None);
        }
        let mut report = Report::continuing(self, diagnostics);
        self.for_each_part(prepare_code);
        report.add(&kit_findings(self.db()));
        // A link that is cut short leaves the linker with nothing kept, and so still fit for use.
        let mut linker = self.linker.lock().unwrap_or_else(PoisonError::into_inner);
        let story = story_file(self.db(), &mut linker, edition, |site| self.line_of(site));
        let story = story.map_err(|errors| {
            for (site, error) in errors {
                let message = worded(&error);
                match site {
                    Some(site) => report.add(&[Finding::new(site, message)]),
                    None => drop(report.push(start_of(self.main_file()), &message)),
                }
            }
        });
        let mut diagnostics = report.finish();
        self.blame_library(&mut diagnostics);
        let story = story.ok().filter(|_| !diagnostics.iter().any(Diagnostic::is_error));
        (diagnostics, story)
    }

    /// How many builds have linked only what changed since the one before.
    pub fn patched_builds(&self) -> usize {
        self.linker.lock().unwrap_or_else(PoisonError::into_inner).patches()
    }

    fn line_of(&self, site: Site) -> u32 {
        self.locate(site).map_or(0, |span| self.file(span.file).line_at(span.range.start()).0 + 1)
    }
}

/// Where `emit` has no code for something it leaves a plug, whose name would mean nothing to an author.
fn worded(error: &LinkError) -> Message {
    match error.cause {
        Cause::Link(Obstacle::Missing { name }) if is_unresolved(name) => {
            ProjectProblem::NotSupported.message()
        }
        _ => error.message(),
    }
}
