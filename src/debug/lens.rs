//! An inspector for a story that is built again and again.

use super::Inspector;
use crate::db::Story;
use crate::emit::Edition;
use crate::project::{Project, Recipe};

/// Keeps one marked project and edits it, so that only the first question costs a whole build.
#[derive(Default)]
pub(crate) struct Lens {
    // Dropped before the project is edited, which waits for every snapshot.
    inspector: Option<Inspector>,
    project: Option<Project>,
}

impl Lens {
    /// Turns to the `story` that was built from `recipe`.
    pub(crate) fn focus(&mut self, recipe: &Recipe, edition: &Edition, story: &[u8]) {
        self.inspector = None;
        let earlier = self.project.take();
        // An edit cannot bring a kit up to date, but reading it all again can.
        for earlier in earlier.map(Some).into_iter().chain([None]) {
            let mut project = recipe.lasting_project(earlier);
            if !Story::get(project.db()).is_marked(project.db()) {
                project.mark();
            }
            if project.build(edition).1.as_deref() == Some(story) {
                self.inspector = Inspector::new(project.snapshot(), story);
                self.project = Some(project);
                return;
            }
        }
    }

    /// `None` if the story can no longer be built as it was.
    pub(crate) fn inspector(&self) -> Option<&Inspector> {
        self.inspector.as_ref()
    }
}
