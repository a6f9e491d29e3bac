//! Writes output files: whole or not at all, and never over a source.

use std::fs::File;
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
    replace_by(project, path, |file| {
        reserve(file, contents.len());
        file.write_all(contents)
    })
}

pub(super) fn replace_with_inter(project: &Project, path: &Path) -> Result<(), Failure> {
    let inter = project.inter();
    replace_by(project, path, |file| {
        reserve(file, inter.bytes());
        inter.write_to(file)
    })
}

/// Reserving a file's room at once nearly halves the time to write it. Not every file allows that.
#[cfg(target_os = "linux")]
fn reserve(file: &File, bytes: usize) {
    let _ = rustix::fs::fallocate(file, rustix::fs::FallocateFlags::KEEP_SIZE, 0, bytes as u64);
}

#[cfg(not(target_os = "linux"))]
fn reserve(_: &File, _: usize) {}

fn replace_by(
    project: &Project,
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), Failure> {
    check_destination(project, path)?;
    // A link is followed, so that it stays a link.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let written = match target.metadata() {
        // A device or a pipe must not be renamed over.
        Ok(existing) if !existing.is_file() => {
            File::create(&target).and_then(|mut file| write(&mut file))
        }
        _ => write_and_rename(&target, write),
    };
    written.map_err(|source| Failure::Write { path: path.to_owned(), source })
}

fn write_and_rename(
    target: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let folder = target.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    // Made as any file is, so that it gets the usual permissions and not a temporary file's.
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".rejoinder-").make_in(folder, create)?;
    write(file.as_file_mut())?;
    // Freeing a large file's pages takes a while, and happens when the last handle to it is closed.
    let replaced = File::open(target).ok().filter(|_| cfg!(unix));
    file.persist(target)?;
    std::thread::spawn(|| drop(replaced));
    Ok(())
}
