//! Why a story did what it did, as plain data.
//!
//! Play itself is not watched. A question is answered by building the story again with landmarks,
//! which gives the same bytes and a map of them, and then going through a turn again in a copy of
//! the story. Whatever has to be worked out there is compiled, and linked into a further copy.

mod appointments;
mod atlas;
mod breakpoints;
mod changes;
mod coverage;
mod explanation;
mod facts;
mod finding;
mod lens;
mod misreading;
mod naming;
mod parts;
mod passages;
mod pointing;
mod prober;
mod profile;
mod progress;
mod questions;
mod reasons;
mod retesting;
mod rewinding;
mod scenes;
mod senses;
mod shortfall;
mod stack;
mod stepping;
mod surveying;
mod timeline;
mod trace;
mod understanding;
mod wording;

use std::cell::{OnceCell, RefCell};

use self::atlas::Atlas;
pub(crate) use self::breakpoints::Request;
pub(crate) use self::coverage::{Coverage, Sort, Tally};
pub(crate) use self::explanation::Detail;
pub(crate) use self::lens::Lens;
pub(crate) use self::naming::{Cited, Place};
pub(crate) use self::parts::Scope;
pub(crate) use self::pointing::Origin;
pub(crate) use self::prober::{Named, Parts, Value};
pub(crate) use self::profile::{Cost, Profile, Profiler};
pub(crate) use self::questions::{QUESTIONS, Question};
pub(crate) use self::stack::Call;
pub(crate) use self::stepping::{Debugger, Motion, Progress, Stop};
pub(crate) use self::wording::{backtrace, callers, capitalised, counted};
use crate::backend::link::StoryMap;
use crate::db::Database;
use crate::emit::Edition;
use crate::model::model;
use crate::model::world::Model;
use crate::project::{Recipe, Snapshot};

/// A story file, with its source and the map between the two.
pub(crate) struct Inspector {
    project: Snapshot,
    /// Linking a probe changes it for a moment.
    map: RefCell<StoryMap>,
    atlas: Atlas,
}

impl Inspector {
    /// For the file that a [marked](crate::project::Project::mark) project has just built.
    pub(crate) fn new(project: Snapshot, story: &[u8]) -> Option<Inspector> {
        let map = project.take_map()?;
        let atlas = Atlas::new(project.db(), &map, story);
        Some(Inspector { project, map: map.into(), atlas })
    }

    pub(crate) fn project(&self) -> &Snapshot {
        &self.project
    }

    fn db(&self) -> &Database {
        self.project.db()
    }

    fn model(&self) -> &Model {
        model(self.db())
    }
}

/// A story file that was built with no map, and what it takes to make one if that is ever wanted.
pub(crate) struct Built {
    pub story: Vec<u8>,
    recipe: Recipe,
    edition: Edition,
    inspector: OnceCell<Option<Inspector>>,
}

impl Built {
    /// An optimised story has no statements to point at, so the same one without the passes is played.
    pub(crate) fn new(project: &Snapshot, mut edition: Edition, story: Vec<u8>) -> Built {
        let plain = std::mem::take(&mut edition.optimised).then(|| project.build(&edition).1);
        let story = plain.flatten().unwrap_or(story);
        Built { story, recipe: project.recipe(), edition, inspector: OnceCell::new() }
    }

    /// `None` if the story can no longer be built as it was, as when a kit has been changed.
    pub(crate) fn inspector(&self) -> Option<&Inspector> {
        let build_again = || {
            let mut project = self.recipe.project();
            project.mark();
            let story = project.build(&self.edition).1.filter(|story| *story == self.story)?;
            Inspector::new(project.snapshot(), &story)
        };
        self.inspector.get_or_init(build_again).as_ref()
    }
}
