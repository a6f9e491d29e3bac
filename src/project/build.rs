//! Makes a project's story file, and gives a position to whatever stops the link.

use std::sync::PoisonError;

use super::diagnostics::{Report, start_of};
use super::problem::ProjectProblem;
use super::{Diagnostic, Snapshot};
use crate::db::{Finding, Library, Site, Story};
use crate::emit::inclusions::kit_findings;
use crate::emit::{Edition, prepare_code, story_file};
use crate::model::model;

impl Snapshot {
    /// The story's diagnostics, and its Glulx file unless one of them is an error.
    pub fn build(&self, edition: &Edition) -> (Vec<Diagnostic>, Option<Vec<u8>>) {
        let diagnostics = self.diagnostics();
        if diagnostics.iter().any(Diagnostic::is_error) {
            return (diagnostics, None);
        }
        let mut report = Report::continuing(self, diagnostics);
        if Story::get(self.db()).library(self.db()) == Library::Standard
            && model(self.db()).start.is_none()
        {
            report.push(start_of(self.main_file()), &ProjectProblem::NothingToPlay);
            return (report.finish(), None);
        }
        self.for_each_part(prepare_code);
        report.add(&kit_findings(self.db()));
        // A link that is cut short leaves the linker with nothing kept, and so still fit for use.
        let mut linker = self.linker.lock().unwrap_or_else(PoisonError::into_inner);
        let story = story_file(self.db(), &mut linker, edition, |site| self.line_of(site));
        let story = story.map_err(|errors| {
            for (site, error) in errors {
                match site {
                    Some(site) => report.add(&[Finding::new(site, error)]),
                    None => drop(report.push(start_of(self.main_file()), &error)),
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
