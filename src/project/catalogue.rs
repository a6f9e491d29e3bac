//! Finds extensions. One is known by its opening line, whatever its file is called.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Nest;
use super::footprint::Footprint;
use super::storage::{canonical, entries, has_ending, is_file, read_start};
use crate::abi::{Abi, Withdrawn};
use crate::db::{Origin, Release};
use crate::syntax::{ExtensionId, FileKind, Include, Item, Name, Opening, Version, paragraphs};

/// How many folders deep an author's folder is searched, which also ends any loop of links.
const DEPTH_LIMIT: u32 = 4;
/// How much of a file is read to find its opening line.
const OPENING_LIMIT: u64 = 4096;

#[derive(Default)]
pub(super) struct Catalogue {
    nests: Vec<Nest>,
    /// The extensions of each author who has been asked for, in order of search. `None` stands for anyone.
    authors: FxHashMap<Option<Name>, Vec<Copy>>,
    /// The folders that were searched for them.
    listed: FxHashSet<PathBuf>,
    release: Release,
}

/// An extension's file.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Copy {
    pub path: PathBuf,
    pub origin: Origin,
    opening: Option<Opening>,
    is_link: bool,
}

/// Why no copy serves a request.
pub(super) enum Miss {
    /// With the installed title most like the one asked for.
    Absent {
        nearest: Option<ExtensionId>,
    },
    OtherVersions(Vec<Option<Version>>),
}

impl Catalogue {
    pub(crate) fn new(mut nests: Vec<Nest>, release: Release) -> Catalogue {
        // An extension opened by itself may lie in one of the shared nests.
        if nests.first().is_some_and(|first| nests[1..].iter().any(|nest| nest.path == first.path))
        {
            nests.remove(0);
        }
        Catalogue { nests, release, ..Catalogue::default() }
    }

    pub(crate) fn nests(&self) -> &[Nest] {
        &self.nests
    }

    fn by(&mut self, author: Option<Name>) -> &[Copy] {
        let search = |author: &Option<Name>| copies(&self.nests, author.as_ref(), &mut self.listed);
        self.authors.entry(author).or_insert_with_key(search)
    }

    /// Every extension that could be included, with the path of its first copy.
    pub(super) fn installed(&mut self) -> Vec<(Opening, PathBuf)> {
        first_copies(self.by(None).to_vec())
    }

    /// Place beats version; within one place the highest version that serves wins.
    pub(crate) fn find(&mut self, request: &Include) -> Result<Copy, Miss> {
        let (wanted, release) = (&request.extension, self.release);
        let copies = self.by(Some(wanted.author_name().clone()));
        let openings = || copies.iter().filter_map(|copy| Some((copy, copy.opening.as_ref()?)));
        let matching = || openings().filter(|(_, opening)| opening.extension == *wanted);
        let serving = matching().filter(|(_, opening)| serves(release, request, opening));
        let best = serving.min_by_key(|(copy, opening)| {
            (release.has_outgrown(opening), copy.origin, std::cmp::Reverse(&opening.version))
        });
        if let Some((copy, _)) = best {
            return Ok(copy.clone());
        }
        if matching().next().is_some() {
            return Err(Miss::OtherVersions(
                matching().map(|(_, found)| found.version.clone()).collect(),
            ));
        }
        // Reading the file that has the right name will show what is wrong with its opening.
        let named = copies.iter().find(|copy| title_in_name(&copy.path) == *wanted.title_name());
        named.cloned().ok_or_else(|| {
            let titles = openings()
                .map(|(_, opening)| (opening.extension.title_name().as_str(), &opening.extension));
            Miss::Absent {
                nearest: crate::diagnostic::nearest(wanted.title_name().as_str(), titles).cloned(),
            }
        })
    }

    /// A copy that would have been found before `used`, had it not been for an earlier release.
    pub(crate) fn passed_over(&self, used: &Copy) -> Option<&Copy> {
        let extension = &used.opening.as_ref()?.extension;
        let is_outgrown =
            |it: &Opening| it.extension == *extension && self.release.has_outgrown(it);
        let mut copies = self.authors.get(&Some(extension.author_name().clone()))?.iter();
        copies.find(|copy| {
            copy.origin < used.origin && copy.opening.as_ref().is_some_and(is_outgrown)
        })
    }

    pub(crate) fn add_to(&self, footprint: &mut Footprint) {
        footprint.add_listings(&self.listed);
        footprint.add(self.authors.values().flatten().map(|copy| &copy.path));
    }

    fn footprint(&self) -> Footprint {
        let mut footprint = Footprint::default();
        self.add_to(&mut footprint);
        footprint
    }

    /// Whether changes at `paths` could alter what is known.
    pub(super) fn is_affected(&self, paths: &[PathBuf]) -> bool {
        let footprint = self.footprint();
        // Not so the draft that an editor saves by, which has gone by now.
        let may_hold_one = |path: &Path| path.is_dir() || path.is_symlink();
        paths.iter().any(|path| match footprint.passes(path) {
            true => !self.is_as_it_was(path),
            false => footprint.lists(path) && (has_ending(path, "i7x") || may_hold_one(path)),
        })
    }

    /// Drops what is known if it is no longer so, and tells whether it did. Dropping what still holds would
    /// let go of the folders that only a repair has searched, and each check would find them new.
    pub(super) fn forget_if_stale(&mut self) -> bool {
        let mut listed = FxHashSet::default();
        let differs = |(author, known): (&Option<Name>, &Vec<Copy>)| {
            copies(&self.nests, author.as_ref(), &mut listed) != *known
        };
        let is_stale = self.authors.iter().any(differs) || listed != self.listed;
        if is_stale {
            self.authors.clear();
            self.listed.clear();
        }
        is_stale
    }

    /// Whether one of `paths` is a known extension, or the file that one is a link to.
    pub(super) fn has_file_among(&self, paths: &[PathBuf]) -> bool {
        let footprint = self.footprint();
        paths.iter().any(|path| footprint.passes(path) && path.is_file())
    }

    /// Whether `path` is a known extension that still opens as it did, as after most saves.
    pub(super) fn is_as_it_was(&self, path: &Path) -> bool {
        let mut known = self.authors.values().flatten();
        let copy = known.find(|copy| copy.path == path && !copy.is_link);
        copy.is_some_and(|copy| {
            path.is_file() && canonical(path) == path && opening(path) == copy.opening
        })
    }
}

/// Every extension that could be included, in order of author and title.
pub(crate) fn installed_extensions(nests: &[Nest]) -> Vec<Opening> {
    let copies = copies(nests, None, &mut FxHashSet::default());
    first_copies(copies).into_iter().map(|(opening, _)| opening).collect()
}

fn first_copies(copies: Vec<Copy>) -> Vec<(Opening, PathBuf)> {
    let copies = copies.into_iter();
    let mut found: Vec<_> = copies.filter_map(|copy| Some((copy.opening?, copy.path))).collect();
    found.sort_by_cached_key(|(Opening { extension, .. }, _)| {
        (extension.author_name().clone(), extension.title_name().clone())
    });
    found.dedup_by(|(later, _), (earlier, _)| later.extension == earlier.extension);
    found
}

/// Adds each folder that it looks in to `listed`.
fn copies(nests: &[Nest], author: Option<&Name>, listed: &mut FxHashSet<PathBuf>) -> Vec<Copy> {
    let is_author = |folder: &Path| author.is_none_or(|it| stem(folder.file_name()) == *it);
    let mut found = Vec::new();
    for nest in nests {
        let extensions = nest.path.join("Extensions");
        for folder in entries(&extensions).iter().filter(|folder| is_author(folder)) {
            let files = gather(folder, DEPTH_LIMIT, listed).into_iter();
            found.extend(files.map(|path| Copy {
                opening: opening(&path),
                is_link: path.is_symlink(),
                path,
                origin: nest.origin,
            }));
        }
        listed.insert(extensions);
    }
    found
}

fn gather(folder: &Path, depth: u32, listed: &mut FxHashSet<PathBuf>) -> Vec<PathBuf> {
    // The Inform apps keep their own working files there.
    if folder.ends_with("Reserved") {
        return Vec::new();
    }
    listed.insert(folder.to_owned());
    let mut found = Vec::new();
    for path in entries(folder) {
        if has_ending(&path, "i7x") && is_file(&path) {
            found.push(path);
        } else if depth > 0 && !is_file(&path) {
            // A link that leads nowhere counts, as it may yet lead to an extension.
            found.extend(gather(&path, depth - 1, listed));
        }
    }
    found
}

fn opening(path: &Path) -> Option<Opening> {
    let start = read_start(path, OPENING_LIMIT).ok()?;
    let first =
        paragraphs(&start, FileKind::Extension).flat_map(|paragraph| paragraph.items).next()?;
    match &*first.item {
        Item::BeginsHere(opening) => opening.clone(),
        _ => None,
    }
}

fn stem(name: Option<&std::ffi::OsStr>) -> Name {
    Name::from(&*name.unwrap_or_default().to_string_lossy())
}

/// `Title Page-v1_2.i7x` gives `title page`.
fn title_in_name(path: &Path) -> Name {
    let stem = stem(path.file_stem());
    let versioned = stem
        .as_str()
        .rsplit_once("-v")
        .filter(|(_, version)| version.starts_with(char::is_numeric));
    versioned.map_or(stem.clone(), |(title, _)| title.into())
}

/// Whether an extension is of a version that will do.
pub(super) fn serves(release: Release, request: &Include, opening: &Opening) -> bool {
    match Abi::of(release).english.allows(Withdrawn::AnyLaterVersion) {
        true => opening.version >= request.version,
        false => request.is_served_by(opening.version.as_ref()),
    }
}
