//! Writes output files: whole or not at all, and never over a file of another sort.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use super::build::ends_in;
use super::report::unless_closed;
use crate::disk;
use crate::project::{LINK_LIMIT, Project};
use crate::release::{archive, blorb};

const SOURCE_ENDINGS: [&str; 5] = ["ni", "i7", "i7x", "i6t", "neptune"];
pub(super) const STORY_ENDINGS: [&str; 3] = ["ulx", "gblorb", "blorb"];
pub(super) const BLORB_ENDINGS: [&str; 2] = ["gblorb", "blorb"];
const INTER_OPENING: &[u8] = b"package main";

/// What an output file holds.
#[derive(Clone, Copy)]
pub(super) enum Sort {
    /// By itself or in a Blorb.
    Story,
    Inter,
    /// Of a release. Any other may be all that an author has of something.
    Archive,
    Coverage,
    /// What a flame graph is drawn from.
    Stacks,
}

impl Sort {
    fn name(self) -> &'static str {
        match self {
            Sort::Story => "a story file",
            Sort::Inter => "textual Inter",
            Sort::Archive => "a release as Rejoinder made it",
            Sort::Coverage => "an LCOV file",
            Sort::Stacks => "a file of folded stacks",
        }
    }

    /// Whether the file at `path` is empty, or of this sort by its name or by how it starts.
    fn describes(self, path: &Path) -> io::Result<bool> {
        let endings = match self {
            Sort::Story => &STORY_ENDINGS[..],
            Sort::Inter => &["intert"],
            Sort::Coverage => &["lcov"],
            Sort::Stacks => &["folded"],
            Sort::Archive => &[],
        };
        if ends_in(path, endings) {
            return Ok(true);
        }
        let mut start = Vec::new();
        File::open(path)?.take(16).read_to_end(&mut start)?;
        Ok(match self {
            _ if start.is_empty() => true,
            Sort::Story => start.starts_with(b"Glul\0") || blorb::is_blorb(&start),
            Sort::Inter => start.starts_with(INTER_OPENING),
            Sort::Coverage => start.starts_with(b"TN:") || start.starts_with(b"SF:"),
            Sort::Stacks => false,
            Sort::Archive => archive::is_as_made(&fs::read(path)?),
        })
    }
}

/// A file that is to be written.
pub(super) struct Destination {
    pub path: PathBuf,
    sort: Sort,
    /// Only a link that the user has named is followed.
    is_named: bool,
    /// The file that was last replaced. It is held so that freeing it is no part of a build.
    replaced: Cell<Option<File>>,
    spare: Cell<Option<disk::Spare>>,
}

impl Destination {
    pub(crate) fn named(path: PathBuf, sort: Sort) -> Destination {
        Destination {
            path,
            sort,
            is_named: true,
            replaced: Cell::default(),
            spare: Cell::default(),
        }
    }

    /// The file that the user has named, or else the usual one.
    pub(crate) fn or(path: Option<PathBuf>, usual: PathBuf, sort: Sort) -> Destination {
        Destination { is_named: path.is_some(), ..Destination::named(path.unwrap_or(usual), sort) }
    }

    /// The file to put something new in place of, unless that would lose the user's work.
    pub(crate) fn check(&self, project: &Project) -> Result<PathBuf, Failure> {
        let spared = |why: &str| Err(Failure::Spared { path: self.path.clone(), why: why.into() });
        if self.path.is_symlink() && !self.is_named {
            return spared("it is a link; name it with -o to write where it leads");
        }
        let target = end_of_links(&self.path);
        if target.is_dir() {
            return spared("it is a folder");
        }
        if ends_in(&target, &SOURCE_ENDINGS) || project.reads(&target) {
            return spared("it is a source file");
        }
        if target.is_file() && !self.sort.describes(&target).map_err(|it| self.failure(it))? {
            return spared(&format!("it is not {}; delete it first", self.sort.name()));
        }
        Ok(target)
    }

    pub(crate) fn write(&self, project: &Project, contents: &[u8]) -> Result<(), Failure> {
        self.write_by(project, contents.len(), |file| file.write_all(contents))
    }

    pub(crate) fn write_inter(&self, project: &Project) -> Result<(), Failure> {
        let inter = project.inter();
        self.write_by(project, inter.bytes(), |file| inter.write_to(file))
    }

    fn write_by(
        &self,
        project: &Project,
        bytes: usize,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let _span = tracing::info_span!("write").entered();
        let target = self.check(project)?;
        let written = match target.metadata() {
            // A device or a pipe must not be renamed over.
            Ok(existing) if !existing.is_file() => {
                File::create(&target).and_then(|mut file| unless_closed(write(&mut file)))
            }
            _ => {
                self.replaced.set(File::open(&target).ok().filter(|_| cfg!(unix)));
                let write = |file: &mut File| {
                    disk::reserve(file, bytes);
                    write(file)
                };
                disk::replace(&target, write, self.spare.take())
            }
        };
        written.map_err(|source| self.failure(source))
    }

    /// Makes the next story quicker to write, for a caller with time to spare.
    pub(crate) fn prepare(&self) {
        self.replaced.take();
        if matches!(self.sort, Sort::Story) && self.path.is_file() {
            let like = || disk::Spare::like(&end_of_links(&self.path)).ok();
            self.spare.set(self.spare.take().or_else(like));
        }
    }

    pub(crate) fn failure(&self, source: io::Error) -> Failure {
        Failure::Write { path: self.path.clone(), source }
    }
}

/// Where `path` leads, whether or not anything is there yet.
fn end_of_links(path: &Path) -> PathBuf {
    // What the system says of a link to a pipe, such as `/dev/stdout`, is not a path.
    if path.exists() {
        return path.canonicalize().unwrap_or_else(|_| path.to_owned());
    }
    let next = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next);
    chain.take(LINK_LIMIT as usize).last().unwrap_or_default()
}
