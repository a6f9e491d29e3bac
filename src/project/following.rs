//! Keeps a project in step with the disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::footprint::Footprint;
use super::storage::{absolute, canonical, in_real_folder};
use super::{Project, Watcher};

impl Project {
    /// Takes account of files or folders that were saved, made or deleted. Tells whether any of
    /// them mattered.
    pub fn refresh(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> bool {
        let paths = paths.into_iter().map(|path| absolute(path.as_ref()));
        let paths: Vec<_> = paths.map(|path| in_real_folder(&path)).collect();
        self.changing(|project| project.read_again(&paths))
    }

    fn read_again(&mut self, paths: &[PathBuf]) -> bool {
        let touches = |looked_at: &[PathBuf]| {
            let footprint = Footprint::of(looked_at);
            let is_within =
                |path: &PathBuf| looked_at.iter().any(|folder| path.starts_with(folder));
            paths.iter().any(|path| footprint.passes(path) || is_within(path))
        };
        let (mut mattered, mut rescan, mut has_other_extensions) = (false, false, false);
        if !paths.iter().all(|path| self.keeps_footprint(path)) {
            self.followed = None;
            mattered = touches(&self.sightings.paths()) && self.sightings.refresh();
            if self.catalogue.is_affected(paths) {
                (rescan, has_other_extensions) = (true, self.catalogue.forget_if_stale());
            }
            rescan |= touches(&self.kits.paths);
        }
        for path in paths {
            mattered |= self.reload(path);
        }
        if self.has_tried_repairs {
            mattered |= has_other_extensions || self.catalogue.has_file_among(paths);
        }
        if touches(&self.map.setup.paths()) && self.set_up_again() {
            return true;
        }
        mattered | (rescan && (self.read_kits() | self.restructure()))
    }

    /// Whether no more than a source's text can have changed at `path`, as after most saves. Then the
    /// way to every other file need not be traced again.
    fn keeps_footprint(&self, path: &PathBuf) -> bool {
        let Some(followed) = &self.followed else { return false };
        if followed.passes(path) {
            let is_own = || self.location().sources.contains(path) && !path.is_symlink();
            return is_own() || self.catalogue.is_as_it_was(path);
        }
        let holds_it = |folders: &[PathBuf]| folders.iter().any(|it| path.starts_with(it));
        !followed.lists(path) && !holds_it(&self.kits.paths) && !holds_it(&self.sightings.paths())
    }

    /// The folders in which a change could matter to the project, as it was last checked.
    pub(crate) fn folders(&self) -> BTreeSet<PathBuf> {
        self.folders_of(&self.footprint())
    }

    fn folders_of(&self, footprint: &Footprint) -> BTreeSet<PathBuf> {
        let main = self.location().bundle.as_ref().unwrap_or(&self.location().sources[0]);
        footprint.folders(main.parent().unwrap_or(main))
    }

    /// Has `watcher` watch those folders, and takes account of what was saved in them before it did.
    /// Tells whether that mattered.
    pub(crate) fn follow(&mut self, watcher: &mut Watcher) -> notify::Result<bool> {
        let mut mattered = false;
        loop {
            let footprint = self.footprint();
            let added = watcher.follow(self.folders_of(&footprint))?;
            self.followed = added.is_empty().then_some(footprint);
            if added.is_empty() {
                return Ok(mattered);
            }
            mattered |= self.refresh(added);
        }
    }

    /// Whether one of the story's source files has just this path.
    pub(crate) fn has_source(&self, path: &Path) -> bool {
        self.files().any(|file| self.file(file).path == path)
    }

    /// Whether the project reads the file at `path`, or would if it were there.
    pub(crate) fn reads(&self, path: &Path) -> bool {
        let path = canonical(&absolute(path));
        match &self.followed {
            Some(followed) => followed.passes(&path),
            None => self.footprint().passes(&path),
        }
    }

    fn footprint(&self) -> Footprint {
        let mut footprint = Footprint::of(self.map.sources.paths().chain(&self.kits.paths));
        footprint.add(self.map.setup.paths().into_iter().chain(self.sightings.paths()));
        footprint.add_listings(&self.kits.listed);
        self.catalogue.add_to(&mut footprint);
        footprint
    }

    /// Reads the sources at or within `path` again, and tells whether the story has changed.
    pub(super) fn reload(&mut self, path: &Path) -> bool {
        let mut mattered = false;
        for file in self.map.sources.within(path) {
            if let Some(damage) = self.sources_mut().reload(file) {
                mattered |= self.map.is_read(file) || self.has_tried_repairs;
                self.repair(file, damage);
            }
        }
        mattered
    }

    /// Tells whether the setup has changed.
    fn set_up_again(&mut self) -> bool {
        let setup = self.map.setup.again();
        if setup == *self.map.setup {
            return false;
        }
        if setup.installation.release != self.installation.release {
            // What the linker has kept was laid out by the other release's conventions.
            self.snapshot.linker = Arc::default();
        }
        self.installation = setup.installation.clone();
        self.map_mut().setup = Arc::new(setup);
        self.read_library();
        true
    }
}
