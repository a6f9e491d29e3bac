//! Where a story keeps its files, such as saved games and transcripts.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use rustc_hash::FxHashMap;

use super::rehearsal::Rehearsal;

/// The ending of transcripts, and so also of whatever an author writes.
pub(super) const TEXT_ENDING: &str = "txt";

/// One folder that is written in, and others where earlier files are still found. No link is
/// followed, as it could lead anywhere.
#[derive(Clone, Debug, Default)]
pub(crate) struct StoryFolder {
    own: PathBuf,
    earlier: Vec<PathBuf>,
    /// Where each text file was written. Copies share it, so that a replay writes the same files.
    texts: Arc<Mutex<FxHashMap<String, PathBuf>>>,
    /// For every file but those.
    rehearsal: Arc<Mutex<Rehearsal>>,
}

impl StoryFolder {
    pub(crate) fn at(folder: &Path) -> StoryFolder {
        StoryFolder { own: folder.to_owned(), ..StoryFolder::default() }
    }

    /// For `Name.inform`, `Name.ni` or `Name.ulx`. Inform's applications use the `Files` folder if
    /// there is one and otherwise the folder that holds the project, so making it would hide from
    /// them what they have saved.
    pub(crate) fn of(story: &Path) -> StoryFolder {
        let files = story.with_extension("materials").join("Files");
        let is_there = files.is_dir() && !files.is_symlink();
        let mut folders =
            is_there.then_some(files).into_iter().chain([story.with_extension("files")]);
        let own = folders.next().unwrap_or_default();
        let earlier = folders.filter(|it| !it.is_symlink()).chain([story.with_file_name(".")]);
        StoryFolder { own, earlier: earlier.collect(), ..StoryFolder::default() }
    }

    /// The same places, for a game that has written nothing yet.
    pub(crate) fn afresh(&self) -> StoryFolder {
        StoryFolder { earlier: self.earlier.clone(), ..StoryFolder::at(&self.own) }
    }

    /// One in `folder`, which is given a copy of each file that this has of its own.
    pub(crate) fn copied_to(&self, folder: &Path) -> io::Result<StoryFolder> {
        for entry in fs::read_dir(&self.own)? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                fs::copy(entry.path(), folder.join(entry.file_name()))?;
            }
        }
        let mut texts = self.texts.lock().unwrap_or_else(PoisonError::into_inner).clone();
        texts
            .values_mut()
            .for_each(|path| *path = folder.join(path.file_name().unwrap_or_default()));
        Ok(StoryFolder { texts: Arc::new(texts.into()), ..StoryFolder::at(folder) })
    }

    /// Has `replay` find saved games and external files as they first were, and change none of them.
    pub(crate) fn rehearsing<T>(&self, replay: impl FnOnce() -> T) -> io::Result<T> {
        self.rehearsal().begin()?;
        // After a fault in the replay, the game must still be able to save.
        let replayed = catch_unwind(AssertUnwindSafe(replay));
        self.rehearsal().end();
        Ok(replayed.unwrap_or_else(|fault| resume_unwind(fault)))
    }

    fn rehearsal(&self) -> MutexGuard<'_, Rehearsal> {
        self.rehearsal.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The file that reading `name` gives, if there is one.
    pub(super) fn find(&self, name: &str) -> Option<PathBuf> {
        let staged = self.rehearsal().place_of(name);
        staged.map_or_else(|| self.copies(name).next(), |path| path.is_file().then_some(path))
    }

    /// Notes that a file is about to be changed, and gives where that is to be if not in its own place.
    fn divert(&self, name: &str) -> Option<PathBuf> {
        self.rehearsal().divert(name, self.copies(name).next().as_deref())
    }

    fn copies(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        let folders =
            Some(&self.own).filter(|it| !it.is_symlink()).into_iter().chain(&self.earlier);
        let paths = self.written(name).into_iter().chain(folders.map(move |it| it.join(name)));
        paths.filter(|path| fs::symlink_metadata(path).is_ok_and(|found| found.is_file()))
    }

    fn written(&self, name: &str) -> Option<PathBuf> {
        self.texts.lock().unwrap_or_else(PoisonError::into_inner).get(name).cloned()
    }

    /// The file that writing `name` replaces, and the one that it starts from if it adds to what is
    /// there. A text that is there already may be the author's, so `notes.txt` then becomes
    /// `notes-2.txt`.
    pub(super) fn claim(&self, name: &str) -> io::Result<(PathBuf, Option<PathBuf>)> {
        if self.own.is_symlink() {
            return Err(io::Error::other("the story's folder is a link"));
        }
        fs::create_dir_all(&self.own)?;
        let Some(stem) = text_stem(name) else {
            let source = self.find(name);
            return Ok((self.divert(name).unwrap_or_else(|| self.own.join(name)), source));
        };
        let mut texts = self.texts.lock().unwrap_or_else(PoisonError::into_inner);
        let path = texts.entry(name.to_owned()).or_insert_with(|| {
            let mut path = self.own.join(name);
            for number in 2.. {
                if fs::symlink_metadata(&path).is_err() {
                    break;
                }
                path.set_file_name(format!("{stem}-{number}.{TEXT_ENDING}"));
            }
            path
        });
        Ok((path.clone(), path.is_file().then(|| path.clone())))
    }

    /// Of texts, only one that this play wrote can be deleted.
    pub(super) fn delete(&self, name: &str) {
        let doomed: Vec<_> = match text_stem(name) {
            Some(_) => self.written(name).into_iter().collect(),
            None => self.divert(name).map_or_else(|| self.copies(name).collect(), |it| vec![it]),
        };
        // Glk has no way to tell a story that this has failed.
        doomed.iter().for_each(|path| _ = fs::remove_file(path));
    }
}

fn text_stem(name: &str) -> Option<&str> {
    name.strip_suffix(TEXT_ENDING)?.strip_suffix('.')
}
