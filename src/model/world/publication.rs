//! What a story says about its own building and release: options, resources and test scripts.

use smol_str::SmolStr;

use super::kept_and_compared;
use super::{Excerpt, Id, InstanceId};
use crate::db::shelf::{Sequence, Whole};
use crate::db::{Module, Site, Text};
use crate::syntax::{Name, Wording};

pub(crate) type UseOptionId = Id<UseOption>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct UseOption {
    /// Inform 6 notation to include when the option is active. `{N}` stands for `minimum`.
    pub expansion: SmolStr,
    /// For an option that is set to `at least` some number, the highest asked for.
    pub minimum: Option<u32>,
    pub active: bool,
}

impl Publication {
    /// Each figure and sound with its number in a Blorb. The cover is 1, and the others share those from 3.
    pub(crate) fn numbered_resources(&self) -> impl Iterator<Item = (&Resource, u32)> {
        let mut numbers = 3..;
        let media =
            self.resources.iter().filter(|it| !matches!(it.form, ResourceForm::File { .. }));
        media.map(move |it| (it, it.file.as_ref().and_then(|_| numbers.next()).unwrap_or(1)))
    }
}

impl UseOption {
    /// The Inform 6 that it stands for.
    pub(crate) fn code(&self) -> String {
        self.expansion.replace("{N}", &self.minimum.unwrap_or(0).to_string())
    }

    /// One that is set to a number applies whether or not the story asks for more.
    pub(crate) fn is_in_force(&self) -> bool {
        self.active || self.minimum.is_some()
    }
}

/// A figure, a sound or an external file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Resource {
    pub instance: InstanceId,
    /// `None` for the cover art, whose file has a fixed name.
    pub file: Option<SmolStr>,
    pub form: ResourceForm,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ResourceForm {
    Figure { alternative: Option<Text> },
    Sound { alternative: Option<Text> },
    File { binary: bool, owner: FileOwner },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FileOwner {
    ThisProject,
    AnotherProject,
    /// The project with this IFID.
    Project(SmolStr),
}

/// `Test me with "…" in the Hall holding the lamp`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TestScript {
    pub name: Name,
    pub site: Site,
    pub commands: Text,
    pub room: Option<InstanceId>,
    pub possessions: Vec<InstanceId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Publication {
    /// In order of creation.
    pub resources: Sequence<Resource>,
    pub tests: Sequence<TestScript>,
    /// Each of the things that `Release along with` lists.
    pub releases: Sequence<Excerpt>,
    /// The number of the episode, and the name of its series.
    pub episode: Whole<Option<(u32, Text)>>,
    /// The texts that open an extension: what it is for, and then any further credit.
    pub rubrics: Sequence<(Module, Text)>,
    /// The modules that say `Use authorial modesty`.
    pub modest: Sequence<Module>,
    /// Each setting such as `Use DICT_WORD_SIZE of 12`, with the highest value asked for.
    pub memory_settings: Whole<Vec<(SmolStr, u32)>>,
    /// Each `understand token … translates into Inter as "…"`.
    pub grammar_tokens: Sequence<(Wording, SmolStr)>,
}

kept_and_compared!(Publication {
    resources,
    tests,
    releases,
    episode,
    rubrics,
    modest,
    memory_settings,
    grammar_tokens
});
