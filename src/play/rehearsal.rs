//! Lets commands be played again without changing the files that they wrote the first time.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rustc_hash::{FxHashMap, FxHashSet};
use tempfile::TempDir;

/// A replay finds each file as it was when the game began, and writes to a folder of its own. The
/// game then reads what the replay wrote, until it writes that file itself.
#[derive(Debug, Default)]
pub(super) struct Rehearsal {
    /// What each file held before the game first changed it, if it was there.
    originals: FxHashMap<String, Option<Vec<u8>>>,
    stage: Option<TempDir>,
    /// The files that are looked for on the stage alone.
    staged: FxHashSet<String>,
    /// While a replay goes on, those that it has written.
    written: Option<FxHashSet<String>>,
}

impl Rehearsal {
    pub(super) fn begin(&mut self) -> io::Result<()> {
        let stage = tempfile::tempdir()?;
        for (name, original) in &self.originals {
            original.as_ref().map_or(Ok(()), |bytes| fs::write(stage.path().join(name), bytes))?;
        }
        self.staged = self.originals.keys().cloned().collect();
        (self.stage, self.written) = (Some(stage), Some(FxHashSet::default()));
        Ok(())
    }

    pub(super) fn end(&mut self) {
        self.staged = self.written.take().unwrap_or_default();
    }

    /// Where a file is to be looked for, if not among the story's own.
    pub(super) fn place_of(&self, name: &str) -> Option<PathBuf> {
        let stage = self.stage.as_ref().filter(|_| self.staged.contains(name))?;
        Some(stage.path().join(name))
    }

    /// Notes that a file, now at `present`, is about to be changed. Gives where, if this is a replay.
    pub(super) fn divert(&mut self, name: &str, present: Option<&Path>) -> Option<PathBuf> {
        if let Some(written) = &mut self.written {
            written.insert(name.to_owned());
            self.staged.insert(name.to_owned());
            return self.place_of(name);
        }
        self.staged.remove(name);
        self.originals.entry(name.to_owned()).or_insert_with(|| fs::read(present?).ok());
        None
    }
}
