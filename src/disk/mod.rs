//! Replaces files whole or not at all.

mod spare;

pub(crate) use spare::Spare;

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::Path;

/// Puts what `write` gives in place of the file at `path`, with that file's permissions. A link, a
/// read-only file and anything that is not a file are left as they are. The `spare` is written over, if
/// it can be put there.
pub(crate) fn replace(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
    spare: Option<Spare>,
) -> io::Result<()> {
    let existing = fs::symlink_metadata(path).ok();
    if let Some(refusal) = existing.as_ref().and_then(refusal) {
        return Err(io::Error::other(refusal));
    }
    // Made as any file is, so that it gets the usual permissions and not a temporary file's.
    let create = |path: &Path| {
        spare.as_ref().and_then(|it| it.named(path).ok()).map_or_else(|| File::create_new(path), Ok)
    };
    let mut file =
        tempfile::Builder::new().prefix(".rejoinder-").make_in(folder_of(path), create)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    write(file.as_file_mut())?;
    let length = file.stream_position()?;
    file.as_file().set_len(length)?;
    file.persist(path)?;
    Ok(())
}

/// [`replace`], for contents that are at hand.
pub(crate) fn replace_with(path: &Path, contents: &[u8]) -> io::Result<()> {
    replace(path, |file| io::Write::write_all(file, contents), None)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

fn refusal(existing: &fs::Metadata) -> Option<&'static str> {
    if existing.is_symlink() {
        Some("it is a link")
    } else if !existing.is_file() {
        Some("it is not a file")
    } else {
        existing.permissions().readonly().then_some("it is read-only")
    }
}

/// Reserving a file's room at once nearly halves the time to write it. Not every file allows that.
#[cfg(target_os = "linux")]
pub(crate) fn reserve(file: &File, bytes: usize) {
    let _ = rustix::fs::fallocate(file, rustix::fs::FallocateFlags::KEEP_SIZE, 0, bytes as u64);
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn reserve(_: &File, _: usize) {}
