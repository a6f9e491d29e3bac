//! Makes a project's story file, and gives a position to whatever stops the link.

use std::sync::{Mutex, PoisonError};

use salsa::Setter;

use super::diagnostics::Report;
use super::problem::ProjectProblem;
use super::{Diagnostic, Project, Snapshot};
use crate::backend::link::{Linker, StoryMap};
use crate::db::{KitFile, Library, Origin, Site, Story};
use crate::diagnostic::Problem;
use crate::emit::inclusions::{has_own_inter, kit_findings};
use crate::emit::{Edition, Task, intake, prepare_code, story_file};
use crate::model::model;

impl Project {
    /// Has every later build note where its statements are, for a debugger.
    pub(crate) fn mark(&mut self) {
        let db = self.db_mut();
        Story::get(db).set_is_marked(db).to(true);
    }
}

impl Snapshot {
    /// The story's diagnostics, and its Glulx file unless one of them is an error.
    pub fn build(&self, edition: &Edition) -> (Vec<Diagnostic>, Option<Vec<u8>>) {
        let mut report = self.story_report();
        report.check_media();
        let story = self.link(&mut report, edition);
        self.conclude(report, story)
    }

    /// The map of the story file that was last built.
    pub(crate) fn take_map(&self) -> Option<StoryMap> {
        self.linker.lock().unwrap_or_else(PoisonError::into_inner).take_map()
    }

    /// All that can be told of the project. A whole story is linked, as only that shows some
    /// mistakes in Inform 6 code.
    pub fn check(&self) -> Vec<Diagnostic> {
        if self.is_linkable() { self.build(&Edition::default()).0 } else { self.diagnostics() }
    }

    /// The same for an editor, where an edit has to wait for a link. Only a story that has Inform 6
    /// code of its own is linked.
    pub(crate) fn check_sparingly(&self) -> Vec<Diagnostic> {
        if !self.is_linkable() || has_own_inter(self.db()) || self.has_own_kit() {
            return self.check();
        }
        let mut report = self.story_report();
        report.check_media();
        report.finish()
    }

    /// Whether a kit or a file of the template is the author's, and not the installation's.
    fn has_own_kit(&self) -> bool {
        let (db, setup) = (self.db(), &self.map.setup);
        let nests: Vec<_> = self.location().nests().chain(setup.installation.nests()).collect();
        let is_own = |file: &KitFile| {
            let mut others = nests.iter().filter(|nest| nest.origin != Origin::Internal);
            others.any(|nest| file.path(db).starts_with(&nest.path))
        };
        let sections = Story::get(db).kits(db).iter().flat_map(|kit| kit.sections(db));
        sections.chain(Story::get(db).template(db)).any(is_own)
    }

    fn is_linkable(&self) -> bool {
        !self.location().is_extension()
            && Story::get(self.db()).library(self.db()) != Library::Absent
    }

    pub(super) fn story_report(&self) -> Report<'_> {
        let db = self.db();
        let mut report = self.source_report(Story::get(db).kits(db));
        let needs_room = !report.has_errors() && Story::get(db).library(db) == Library::Standard;
        if needs_room && model(db).start.player.is_none() {
            report.add_at(None, ProjectProblem::NothingToPlay);
        }
        report
    }

    /// Nothing is linked if `report` has an error already.
    pub(super) fn link(&self, report: &mut Report<'_>, edition: &Edition) -> Option<Vec<u8>> {
        if report.has_errors() {
            return None;
        }
        // A link that is cut short leaves the linker with nothing kept, and so still fit for use.
        let mut linker = self.linker.lock().unwrap_or_else(PoisonError::into_inner);
        self.generate(&mut linker);
        report.add(&kit_findings(self.db()));
        let story = story_file(self.db(), &mut linker, edition, |site| self.line_of(site));
        for (site, error) in story.as_ref().err().into_iter().flatten() {
            report.add_at(*site, error.message());
        }
        story.ok()
    }

    /// Makes the code on every core. Only one at a time can take it in, so a first link starts meanwhile.
    fn generate(&self, linker: &mut Linker) {
        let _span = tracing::info_span!("generate").entered();
        let intake = intake(self.db(), linker).map(Mutex::new);
        self.for_each(&Task::all(self.db()), |db, task| {
            let (units, rank) = prepare_code(db, task);
            if let Some(intake) = &intake {
                intake.lock().unwrap_or_else(PoisonError::into_inner).add(units, rank);
            }
        });
        if let Some(Ok(intake)) = intake.map(Mutex::into_inner) {
            linker.start_from(intake);
        }
    }

    /// The diagnostics of a build, and its file unless one of them is an error.
    pub(super) fn conclude<T>(
        &self,
        report: Report<'_>,
        file: Option<T>,
    ) -> (Vec<Diagnostic>, Option<T>) {
        let file = file.filter(|_| !report.has_errors());
        (report.finish(), file)
    }

    /// How many builds have linked only what changed since the one before.
    #[cfg(test)]
    pub(crate) fn patched_builds(&self) -> usize {
        self.linker.lock().unwrap_or_else(PoisonError::into_inner).patches()
    }

    fn line_of(&self, site: Site) -> u32 {
        self.locate(site).map_or(0, |span| self.file(span.file).line_at(span.range.start()).0 + 1)
    }
}
