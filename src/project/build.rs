//! Makes a project's story file, and gives a position to whatever stops the link.

use super::diagnostics::{Report, start_of};
use super::problem::ProjectProblem;
use super::{Diagnostic, Snapshot};
use crate::db::{Finding, Library, Site, Story};
use crate::emit::inclusions::kit_findings;
use crate::emit::{Edition, prepare_code, quoted_sites, story_file};
use crate::model::model;
use crate::model::world::Vantage;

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
        let lines = quoted_sites(self.db()).map(|site| (site, self.quoted_line(site))).collect();
        let edition = Edition { lines, ..edition.clone() };
        let story = story_file(self.db(), &edition).map_err(|errors| {
            for (site, error) in errors {
                match site {
                    Some(site) => report.add(&[Finding::new(site, error)]),
                    None => drop(report.push(start_of(self.main_file()), &error)),
                }
            }
        });
        let diagnostics = report.finish();
        let story = story.ok().filter(|_| !diagnostics.iter().any(Diagnostic::is_error));
        (diagnostics, story)
    }

    fn quoted_line(&self, site: Site) -> [i32; 2] {
        let db = self.db();
        let line =
            self.locate(site).map(|span| self.file(span.file).line_at(span.range.start()).0 + 1);
        let module = Vantage::at(db, site.anchor)
            .map(|vantage| vantage.module)
            .filter(|module| module.extension(db).is_some());
        let extension = Story::get(db).modules(db).iter().position(|&known| Some(known) == module);
        [line.unwrap_or(0).cast_signed(), extension.map_or(0, |index| index as i32 + 1)]
    }
}
