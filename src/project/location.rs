//! What a path given by the user stands for: which files are the source, and where its materials are.

use std::io;
use std::path::{Path, PathBuf};

use super::Nest;
use super::storage::{canonical, entries, has_ending, read_text};
use crate::db::Origin;
use crate::diagnostic::Listed;

/// Why a project cannot be opened at all.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("cannot read {}: {source}", .path.display())]
    Unreadable { path: PathBuf, source: io::Error },
    #[error("{} has no Source/story.ni; to read one of its files, name it. It has: {found}", .folder.display())]
    NoStory { folder: PathBuf, found: Listed<String> },
    #[error("{} holds no .inform folder and no story.ni; name a project or a source file", .folder.display())]
    NoProject { folder: PathBuf },
    #[error("{} holds several projects; name one of {found}", .folder.display())]
    SeveralProjects { folder: PathBuf, found: Listed<String> },
    #[error("{} is not Inform's Internal folder: it has no Inter/BasicInformKit", .folder.display())]
    NotInternal { folder: PathBuf },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location {
    /// The files of the source text in order, or the one extension. Never empty.
    pub sources: Vec<PathBuf>,
    /// The `.inform` folder, if there is one.
    pub bundle: Option<PathBuf>,
    /// The folder whose `Extensions` come first. It need not exist.
    pub materials: Option<PathBuf>,
    /// The extension whose documentation the source is taken from. No other copy of it is included.
    pub example_of: Option<PathBuf>,
}

impl Location {
    pub fn of(path: &Path) -> Result<Location, OpenError> {
        let unreadable = |source| OpenError::Unreadable { path: path.to_owned(), source };
        let path = path.canonicalize().map_err(unreadable)?;
        if !path.is_dir() {
            std::fs::File::open(&path).map_err(unreadable)?;
            return Ok(Location::of_file(path));
        }
        if has_ending(&path, "inform") {
            return Location::of_bundle(path);
        }
        let within = if has_ending(&path, "i7xd") { ("Source", "i7x") } else { ("", "inform") };
        let mut found = entries(&path.join(within.0));
        found.retain(|entry| has_ending(entry, within.1));
        match found.as_slice() {
            [only] => Location::of(only),
            [] if path.join("story.ni").is_file() => Location::of(&path.join("story.ni")),
            [] => Err(OpenError::NoProject { folder: path }),
            _ => Err(OpenError::SeveralProjects { found: names(&found, &path), folder: path }),
        }
    }

    pub(super) fn nowhere() -> Location {
        Location { sources: vec!["story.ni".into()], ..Location::default() }
    }

    fn of_bundle(bundle: PathBuf) -> Result<Location, OpenError> {
        let materials = canonical(&bundle.with_extension("materials"));
        let mut sources = listed_sources(&materials.join("Source"));
        if sources.is_empty() {
            let story = bundle.join("Source").join("story.ni");
            if !story.is_file() {
                let mut found = [entries(&bundle.join("Source")), entries(&bundle)].concat();
                found.retain(|entry| entry.is_file());
                return Err(OpenError::NoStory { found: names(&found, &bundle), folder: bundle });
            }
            sources.push(canonical(&story));
        }
        Ok(Location { sources, bundle: Some(bundle), materials: Some(materials), example_of: None })
    }

    /// The location of a source file or an extension, which need not have been saved.
    pub fn of_file(file: PathBuf) -> Location {
        let folder_named = |name: &str| file.ancestors().skip(1).find(|up| up.ends_with(name));
        let bundle = folder_named("Source").and_then(Path::parent);
        let bundle = bundle.filter(|bundle| has_ending(bundle, "inform")).map(Path::to_owned);
        let nest =
            folder_named("Extensions").and_then(Path::parent).filter(|_| has_ending(&file, "i7x"));
        let beside = || canonical(&bundle.as_ref().unwrap_or(&file).with_extension("materials"));
        let materials = Some(nest.map_or_else(beside, Path::to_owned));
        Location { sources: vec![file], bundle, materials, example_of: None }
    }

    /// Where an example of this extension is taken to be. No file can be there, so its text has to be given.
    pub fn of_example(&self) -> Location {
        let extension = &self.sources[0];
        Location {
            sources: vec![extension.join("example.ni")],
            example_of: Some(extension.clone()),
            ..self.clone()
        }
    }

    pub fn is_extension(&self) -> bool {
        has_ending(&self.sources[0], "i7x")
    }

    /// For an extension among a story's materials, that story.
    pub fn story_of_materials(&self) -> Option<Location> {
        let materials = self
            .materials
            .as_ref()
            .filter(|folder| self.is_extension() && has_ending(folder, "materials"))?;
        ["inform", "ni"]
            .iter()
            .find_map(|ending| Location::of(&materials.with_extension(ending)).ok())
    }

    pub(super) fn nests(&self) -> impl Iterator<Item = Nest> {
        self.materials.clone().map(|path| Nest { path, origin: Origin::Project }).into_iter()
    }
}

/// The files that `Contents.txt` names, where a source is kept in several among the materials.
fn listed_sources(folder: &Path) -> Vec<PathBuf> {
    let contents = read_text(&folder.join("Contents.txt")).unwrap_or_default();
    let names =
        contents.lines().map(str::trim).filter(|name| !name.is_empty() && !name.starts_with('#'));
    names.map(|name| canonical(&folder.join(name))).collect()
}

fn names(paths: &[PathBuf], folder: &Path) -> Listed<String> {
    let name = |path: &PathBuf| path.strip_prefix(folder).unwrap_or(path).display().to_string();
    Listed(paths.iter().map(name).collect())
}
