//! A story's tests: its scripts, its files of commands and trees of commands, and how each is played
//! so that it prints the same every time.

pub(crate) mod commands;
pub(crate) mod knots;
pub(crate) mod names;
pub(crate) mod script;
pub(crate) mod threads;

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::disk;
use crate::play::Trap;

/// Every run has the same serial number, so that its transcript can be the same.
pub(crate) const SERIAL: &str = "000000";

/// Why a test could not be played at all.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TestError {
    #[error("cannot read {}: {source}", .path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}: {source}", .path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Play(#[from] Trap),
}

pub(crate) fn read(path: &Path) -> Result<String, TestError> {
    let bytes = fs::read(path).map_err(|source| TestError::Read { path: path.into(), source })?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// Keeps a transcript in place of any that is at `path`.
pub(crate) fn bless(path: &Path, transcript: &str) -> Result<(), TestError> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| disk::replace_with(path, transcript.as_bytes()))
        .map_err(|source| TestError::Write { path: path.into(), source })
}

pub(crate) fn scratch_folder() -> Result<tempfile::TempDir, TestError> {
    tempfile::tempdir().map_err(|source| TestError::Write { path: std::env::temp_dir(), source })
}
