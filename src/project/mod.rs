//! Finds and reads the files of a project, and turns edits into setter calls.
//!
//! An edit re-reads the paragraphs that it damaged. If they hold the same items as before, those
//! inputs are brought up to date and nothing else is looked at. Otherwise the story's outline is
//! drawn again and matched to the inputs by label.

mod allowances;
mod build;
mod built_in_library;
mod catalogue;
mod diagnostics;
mod file;
mod fix;
#[cfg(test)]
pub(crate) mod fixture;
mod following;
mod footprint;
mod guesses;
mod inputs;
mod installation;
mod kits;
mod labels;
mod location;
mod manual;
mod media;
mod media_files;
mod mending;
mod other_releases;
mod outline;
mod parallel;
mod places;
mod problem;
mod publishing;
mod reading;
mod recipe;
mod reconcile;
mod release;
mod release_folder;
mod settings;
mod setup;
mod shelving;
mod snapshot;
mod sources;
mod storage;
mod templates;
#[cfg(test)]
mod tests;
mod watching;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use salsa::{Database as _, Durability};
use text_size::TextRange;

pub(crate) use self::allowances::{allowance, check_allowable};
pub(crate) use self::catalogue::installed_extensions;
pub use self::diagnostics::Diagnostic;
pub(crate) use self::file::Slot;
pub use self::file::{Position, SourceFile};
pub use self::fix::{Edit, Fix};
pub(crate) use self::footprint::LINK_LIMIT;
pub(crate) use self::installation::{Installation, Nest, has_fetched_library};
pub(crate) use self::location::Location;
pub use self::location::OpenError;
pub(crate) use self::manual::ManualEntry;
pub(crate) use self::media_files::MediaFile;
pub(crate) use self::places::{data_folder, fetched_folder};
pub(crate) use self::publishing::{Occasion, Publication};
pub(crate) use self::recipe::Recipe;
pub use self::release::Packaging;
pub(crate) use self::settings::Settings;
use self::setup::Setup;
pub(crate) use self::shelving::Lifespan;
pub(crate) use self::snapshot::Place;
pub use self::snapshot::{Snapshot, Span};
pub use self::sources::FileId;
pub(crate) use self::storage::{canonical, shown};
pub(crate) use self::watching::{Save, Saves, Watcher};
use self::{catalogue::Catalogue, file::Damage, kits::Kits, reconcile::Reconciler};
use crate::db::shelf::Spent;
use crate::db::{Build, Database, Execution, Item, Origin, Release, Story};

/// How to read a project. The default looks for Inform in the usual places.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The release of Inform to use, whatever `internal` is of and the project's settings ask for.
    pub inform: Option<Release>,
    /// Inform's `Internal` folder.
    pub internal: Option<PathBuf>,
    /// The folder that holds the user's `Extensions`.
    pub external: Option<PathBuf>,
    /// Leave out the Standard Rules.
    pub basic: bool,
    /// Whether the story is built for testing or for players.
    pub build: Build,
    /// The codes of warnings that are not to be shown.
    pub allowed: Vec<String>,
    /// Show the warnings in other people's extensions too.
    pub all_warnings: bool,
}

/// A project in memory. It reads as its current [`Snapshot`].
pub struct Project {
    snapshot: Snapshot,
    /// With the library that is in use.
    installation: Installation,
    catalogue: Catalogue,
    kits: Kits,
    reconciler: Reconciler,
    edited: Vec<Item>,
    /// What a watcher was last told of, while that still holds.
    followed: Option<footprint::Footprint>,
    lifespan: Lifespan,
    is_changing: bool,
    is_shelf_stale: bool,
    /// Whether repairs were tried at the last check. They may have read any installed extension.
    has_tried_repairs: bool,
    spent: Spent,
}

impl Project {
    /// Reads the `.inform` folder, source file or extension at `path`, and all that it includes.
    pub fn open(path: &Path, options: Options) -> Result<Project, OpenError> {
        Project::at(Location::of(path)?, options, &[], Lifespan::RecordedEdits)
    }

    /// The same, for a command that makes one build and ends.
    pub(crate) fn open_once(path: &Path, options: Options) -> Result<Project, OpenError> {
        Project::at(Location::of(path)?, options, &[], Lifespan::OneBuild)
    }

    /// Reads a project, with the text of some files given as by [`Project::set_text`].
    pub(crate) fn at(
        location: Location,
        options: Options,
        unsaved: &[(PathBuf, String)],
        lifespan: Lifespan,
    ) -> Result<Project, OpenError> {
        Ok(Project::new(Setup::find(options, location)?, unsaved, lifespan))
    }

    /// A project of one source text that is in no file, with no extensions.
    pub fn of_text(text: &str) -> Project {
        let location = Location::nowhere();
        let unsaved = [(location.sources[0].clone(), text.to_owned())];
        Project::new(
            Setup::without_library(Options::default(), location),
            &unsaved,
            Lifespan::RecordedEdits,
        )
    }

    fn new(setup: Setup, unsaved: &[(PathBuf, String)], lifespan: Lifespan) -> Project {
        let db = match lifespan {
            Lifespan::OneBuild | Lifespan::ManyEdits => Database::unrecorded(),
            Lifespan::RecordedEdits => Database::default(),
        };
        let story = Story::builder().build(setup.options.build).durability(Durability::HIGH);
        let _ = story.items_durability(Durability::LOW).new(&db);
        let mut project = Project {
            installation: setup.installation.clone(),
            snapshot: Snapshot::new(db, setup),
            catalogue: Catalogue::default(),
            kits: Kits::default(),
            reconciler: Reconciler::default(),
            edited: Vec::new(),
            followed: None,
            lifespan,
            is_changing: false,
            is_shelf_stale: true,
            has_tried_repairs: false,
            spent: Spent::new(),
        };
        for (path, text) in unsaved {
            project.sources_mut().hold(path, text);
        }
        project.read_library();
        project
    }

    /// The folders that extensions and kits are looked for in, in order.
    pub(crate) fn nests(&self) -> &[Nest] {
        self.catalogue.nests()
    }

    /// A view for another thread. The next change cancels its queries, and waits until it is
    /// dropped.
    pub fn snapshot(&self) -> Snapshot {
        self.snapshot.clone()
    }

    /// For setting inputs that no source text gives. Until the source is next edited, a change to a
    /// declaration then checks every body again.
    pub fn db_mut(&mut self) -> &mut Database {
        self.snapshot.db.clear_shelf();
        &mut self.snapshot.db
    }

    /// Uses `text` in place of what is saved at `path`, until [`Project::forget_unsaved`].
    pub fn set_text(&mut self, path: &Path, text: &str) {
        let (file, damage) = self.sources_mut().hold(path, text);
        self.repair(file, damage);
    }

    /// Replaces `range` of a file, which is then held as by [`Project::set_text`]. A range that
    /// overruns the file or splits a character is drawn back until it does not.
    pub fn edit(&mut self, file: FileId, range: TextRange, text: &str) {
        let damage = self.sources_mut().edit(file, range, text);
        self.repair(file, damage);
    }

    /// Goes back to what is saved at `path`.
    pub fn forget_unsaved(&mut self, path: &Path) {
        self.changing(|project| {
            project.sources_mut().release(path);
            project.reload(&canonical(path));
            project.refresh([path]);
        });
    }

    /// Does `work`, and tells which queries had to run for it, in the order they started. Unlike
    /// [`Database::recording`], it can take in an edit, which runs some at once.
    pub fn recording<T>(&mut self, work: impl FnOnce(&mut Project) -> T) -> (T, Vec<Execution>) {
        self.db().start_recording();
        (work(self), self.db().finish_recording())
    }

    /// Readers are stopped first, so that what they share need not be copied.
    fn map_mut(&mut self) -> &mut snapshot::SourceMap {
        self.snapshot.db.trigger_cancellation();
        let map = Arc::make_mut(&mut self.snapshot.map);
        map.shortfall = None;
        map
    }

    fn sources_mut(&mut self) -> &mut sources::Sources {
        &mut self.map_mut().sources
    }

    fn repair(&mut self, file: FileId, damage: Damage) {
        self.changing(|project| {
            let _span = tracing::info_span!("reparse").entered();
            let Snapshot { db, map, .. } = &mut project.snapshot;
            if !map.mends.is_empty() {
                let snapshot::SourceMap { mends, sources, .. } = Arc::make_mut(map);
                mends.retain_mut(|mend| mend.follow(file, &sources[file], &damage));
            }
            if map.is_read(file) {
                project.is_shelf_stale = true;
                let (reconciler, map) = (&mut project.reconciler, Arc::make_mut(map));
                if !reconciler.repair(db, map, file, &damage)
                    && !reconciler.splice(db, map, file, &damage)
                {
                    project.restructure();
                }
            }
        });
        self.edited =
            damage.places(self.file(file), file).filter_map(|place| self.input_at(place)).collect();
    }

    /// The items of the paragraphs that the last change re-read.
    pub(crate) fn edited(&self) -> &[Item] {
        &self.edited
    }

    /// Reads the story with the library that the installation now names.
    fn read_library(&mut self) {
        self.catalogue = Catalogue::new(
            self.location().nests().chain(self.installation.nests()).collect(),
            self.installation.release,
        );
        self.changing(|project| project.read_kits() | project.restructure());
    }

    /// Tells whether the kits have changed.
    fn read_kits(&mut self) -> bool {
        let _span = tracing::info_span!("read_kits").entered();
        let setup = self.map.setup.clone();
        let (release, materials) = (setup.installation.release, &setup.location.materials);
        let wanted = kits::Wanted { release, basic: setup.is_basic(), materials };
        let has_changed = self.kits.read(&mut self.snapshot.db, self.catalogue.nests(), wanted);
        // They are no part of the source text, but a mistake in one is shown there.
        for path in self.kits.own_template.clone() {
            self.sources_mut().load(&path);
        }
        has_changed
    }

    /// Draws the outline again. Tells whether it reads other files than before.
    fn restructure(&mut self) -> bool {
        let _span = tracing::info_span!("read_sources").entered();
        self.is_shelf_stale = true;
        let Snapshot { db, map, .. } = &mut self.snapshot;
        db.trigger_cancellation();
        let map = Arc::make_mut(map);
        let setup = map.setup.clone();
        let setting = outline::Setting {
            location: &setup.location,
            installation: &self.installation,
            kits: &self.kits,
            build: setup.options.build,
        };
        let outline = outline::draw(&setting, &mut map.sources, &mut self.catalogue);
        map.main = Some(map.sources.load(&setup.location.sources[0]));
        map.built_in = self.installation.is_built_in().then(|| self.installation.advice());
        let changed = outline.files != map.files || outline.problems != map.problems;
        self.reconciler.restructure(db, map, outline);
        self.followed.take_if(|_| changed);
        changed
    }
}

impl Snapshot {
    /// A project of its own, as this one would be for `build` after some edits, which are in order.
    pub(crate) fn with_edits<'e>(
        &self,
        build: Build,
        edits: impl DoubleEndedIterator<Item = (Span, &'e str)> + Clone,
    ) -> Project {
        let own = self.files().filter(|&file| self.origin(file) == Some(Origin::Project));
        let texts = own.map(|file| {
            let mut text = self.file(file).text().to_owned();
            for (span, new) in edits.clone().rev().filter(|(span, _)| span.file == file) {
                text.replace_range(std::ops::Range::<usize>::from(span.range), new);
            }
            (self.file(file).path.clone(), text)
        });
        let mut setup = Setup::clone(&self.map.setup);
        setup.options.build = build;
        Project::new(setup, &texts.collect::<Vec<_>>(), Lifespan::OneBuild)
    }
}

impl std::ops::Deref for Project {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}
