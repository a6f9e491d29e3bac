//! Writes output files: whole or not at all, and never over a source.

use std::io::{self, Write};
use std::path::Path;

use super::Failure;
use crate::project::Project;

pub(super) fn check_destination(project: &Project, path: &Path) -> Result<(), Failure> {
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let ending = target.extension().unwrap_or_default();
    let is_source = ["ni", "i7", "i7x", "i6t", "neptune"]
        .iter()
        .any(|source| ending.eq_ignore_ascii_case(source));
    match is_source || project.find_file(path).is_some() {
        true => Err(Failure::OutputIsSource(path.to_owned())),
        false => Ok(()),
    }
}

pub(super) fn replace(project: &Project, path: &Path, contents: &[u8]) -> Result<(), Failure> {
    check_destination(project, path)?;
    // A link is followed, so that it stays a link.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let written = match target.metadata() {
        // A device or a pipe must not be renamed over.
        Ok(existing) if !existing.is_file() => std::fs::write(&target, contents),
        _ => write_and_rename(&target, contents),
    };
    written.map_err(|source| Failure::Write { path: path.to_owned(), source })
}

fn write_and_rename(target: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = target.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    // Made as any file is, so that it gets the usual permissions and not a temporary file's.
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".rejoinder-").make_in(folder, create)?;
    file.write_all(contents)?;
    file.persist(target)?;
    Ok(())
}
