//! The project, and the story files that are made from it.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::skein::TestBuild;
use crate::diagnostic::Severity;
use crate::emit::Edition;
use crate::index::html::{Html, Reader};
use crate::play::{Display, Setting, StoryFolder};
use crate::project::{Diagnostic, Project, Recipe, Save, Watcher};
use crate::testing::SERIAL;
use crate::testing::script::{own_scripts, repeatable_setting};
use crate::testing::threads::SCREEN;

pub(super) struct Desk {
    pub project: Project,
    pub watcher: Watcher,
    pub home: PathBuf,
    pub serial: String,
    pub seed: Option<u32>,
    /// Why saves may go unnoticed.
    pub deafness: Option<notify::Error>,
}

/// A story file for playing, and what it takes to ask about it once the source has moved on.
pub(super) struct Build {
    pub story: Vec<u8>,
    pub setting: Setting,
    pub edition: Edition,
    pub recipe: Recipe,
}

impl Deref for Desk {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.project
    }
}

impl Desk {
    pub(super) fn html(&self) -> Html<'_> {
        Html::new(&self.project, Reader::Workbench)
    }

    /// Tells whether the save mattered.
    pub(super) fn take_in(&mut self, save: &Save) -> bool {
        self.watcher.take_in(save);
        self.project.refresh(&save.paths)
    }

    /// Watches whatever folders the project now reads, and tells whether that showed a change.
    pub(super) fn follow(&mut self) -> bool {
        let followed = self.project.follow(&mut self.watcher);
        let mattered = matches!(followed, Ok(true));
        self.deafness = followed.err();
        mattered
    }

    /// Uses an editor's text for a file, or with none goes back to what is saved.
    pub(super) fn hold(&mut self, path: &Path, text: Option<&str>) {
        match text {
            Some(text) => self.project.set_text(path, text),
            None => self.project.forget_unsaved(path),
        }
    }

    pub(super) fn build(&mut self) -> (Vec<Diagnostic>, Option<Arc<Build>>) {
        self.project.mend();
        let edition = Edition {
            serial: self.serial.clone(),
            ifid: self.ifid().to_owned(),
            fixed_random: self.seed.is_none(),
            optimised: false,
        };
        let (mut diagnostics, story) = self.project.build(&edition);
        diagnostics.retain(|it| story.is_none() || it.message.severity != Severity::Note);
        let build = story.map(|story| {
            let setting = Setting {
                folder: StoryFolder::of(&self.home),
                seed: self.seed.unwrap_or(repeatable_setting(&self.home).seed),
                display: Display::Full(SCREEN),
                resources: self.resources().into(),
            };
            Arc::new(Build { story, setting, edition, recipe: self.recipe() })
        });
        (diagnostics, build)
    }

    /// The same story, as `test` builds it.
    pub(super) fn build_for_tests(&self, build: &Build) -> Option<TestBuild> {
        let edition =
            Edition { serial: SERIAL.into(), fixed_random: true, ..build.edition.clone() };
        Some(TestBuild {
            story: self.project.build(&edition).1?.into(),
            resources: build.setting.resources.clone(),
            scripts: own_scripts(&self.project, &self.home.with_extension("tests")),
        })
    }
}
