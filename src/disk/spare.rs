//! A file that is made ahead of time, for [`replace`](super::replace) to write over.

use std::fs::File;
use std::io;
use std::path::Path;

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
        let file = File::from(open(super::folder_of(path), flags, Mode::from_raw_mode(0o666))?);
        let bytes = path.metadata()?.len() as usize;
        super::reserve(&file, bytes);
        file.write_all_at(&vec![0; bytes], 0)?;
        Ok(Spare(file))
    }

    pub(super) fn named(&self, path: &Path) -> io::Result<File> {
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

    pub(super) fn named(&self, _: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::Write;

    use super::Spare;
    use crate::disk::replace;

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
