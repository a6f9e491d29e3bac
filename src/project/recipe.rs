//! All that it takes to read a project again as it is now, whatever is saved later.

use std::path::PathBuf;
use std::sync::Arc;

use super::setup::Setup;
use super::{Lifespan, Project, Snapshot};
use crate::db::Origin;

pub(crate) struct Recipe {
    setup: Arc<Setup>,
    /// Of every file but the library's.
    texts: Vec<(PathBuf, String)>,
}

impl Snapshot {
    pub(crate) fn recipe(&self) -> Recipe {
        let changeable = self.map.files.iter().filter(|read| read.origin != Origin::Internal);
        let files = changeable.map(|read| self.file(read.file));
        let texts = files.map(|file| (file.path.clone(), file.text().to_owned())).collect();
        Recipe { setup: self.map.setup.clone(), texts }
    }
}

impl Recipe {
    pub(crate) fn project(&self) -> Project {
        Project::new(Setup::clone(&self.setup), &self.texts, Lifespan::OneBuild)
    }

    /// The same, for a project that is to follow later recipes. An `earlier` one is edited to match.
    pub(crate) fn lasting_project(&self, earlier: Option<Project>) -> Project {
        let Some(mut project) = earlier.filter(|it| it.map.setup == self.setup) else {
            return Project::new(Setup::clone(&self.setup), &self.texts, Lifespan::ManyEdits);
        };
        project.changing(|it| self.texts.iter().for_each(|(path, text)| it.set_text(path, text)));
        project
    }
}
