//! Replaces files whole or not at all.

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

/// A file with no name, which goes when the process does. Its pages are in the system's cache
/// already: fresh ones can take ten times as long to write to.
pub(crate) struct Spare(#[cfg(target_os = "linux")] File);

#[cfg(target_os = "linux")]
impl Spare {
    /// One of the size of the file at `path`, to take its place.
    pub(crate) fn like(path: &Path) -> io::Result<Spare> {
        use rustix::fs::{Mode, OFlags, open};
        use std::os::unix::fs::FileExt;

        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder_of(path), flags, Mode::from_raw_mode(0o666))?);
        let bytes = path.metadata()?.len() as usize;
        reserve(&file, bytes);
        file.write_all_at(&vec![0; bytes], 0)?;
        Ok(Spare(file))
    }

    fn named(&self, path: &Path) -> io::Result<File> {
        use rustix::fs::{AtFlags, CWD, linkat};
        use std::os::fd::AsRawFd;

        let (file, own) = (self.0.try_clone()?, format!("/proc/self/fd/{}", self.0.as_raw_fd()));
        linkat(CWD, own, CWD, path, AtFlags::SYMLINK_FOLLOW)?;
        Ok(file)
    }
}

#[cfg(not(target_os = "linux"))]
impl Spare {
    pub(crate) fn like(_: &Path) -> io::Result<Spare> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn named(&self, _: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// Reserving a file's room at once nearly halves the time to write it. Not every file allows that.
#[cfg(target_os = "linux")]
pub(crate) fn reserve(file: &File, bytes: usize) {
    let _ = rustix::fs::fallocate(file, rustix::fs::FallocateFlags::KEEP_SIZE, 0, bytes as u64);
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn reserve(_: &File, _: usize) {}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_spare_leaves_nothing_of_itself() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("story.ulx");
        for contents in ["the first", "short", "longer than either"] {
            let spare = Spare::like(&path).ok();
            replace(&path, |file| file.write_all(contents.as_bytes()), spare).unwrap();
            let _unused = Spare::like(&path);
            assert_eq!(fs::read_to_string(&path).unwrap(), contents);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }
}
