//! What is kept of a project from one run to the next: its address, and what has been played. It is
//! in the user's data folder, since neither belongs among the project's files.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::skein::Played;
use crate::db::Label;
use crate::disk;
use crate::project::data_folder;

const ADDRESS: &str = "address.json";
const PLAYED: &str = "played.json";

#[derive(Serialize, Deserialize)]
pub(super) struct Address {
    pub port: u16,
    /// Every request's path starts with it.
    pub token: String,
}

impl Address {
    pub(super) fn fresh(port: u16) -> Address {
        Address { port, token: uuid::Uuid::new_v4().simple().to_string() }
    }
}

pub(super) struct Memory {
    folder: Option<PathBuf>,
    /// Of two servers for one project, only the one that holds this writes.
    lock: Option<File>,
}

impl Memory {
    pub(super) fn of(home: &Path) -> Memory {
        let name = Label::new(&home.file_stem().unwrap_or_default().to_string_lossy());
        let hash = const_fnv1a_hash::fnv1a_hash_str_64(&home.to_string_lossy());
        let folder =
            data_folder().map(|it| it.join("workbench").join(format!("{name}-{hash:016x}")));
        Memory { lock: folder.as_ref().and_then(|it| claim(it).ok()), folder }
    }

    /// Whether what is played will be there next time.
    pub(super) fn is_kept(&self) -> bool {
        self.lock.is_some()
    }

    pub(super) fn address(&self) -> Option<Address> {
        let is_sound = |it: &Address| {
            it.port != 0
                && it.token.len() == 32
                && it.token.bytes().all(|it| it.is_ascii_hexdigit())
        };
        self.read(ADDRESS).filter(|it| self.is_kept() && is_sound(it))
    }

    pub(super) fn keep_address(&self, address: &Address) {
        self.write(ADDRESS, address);
    }

    pub(super) fn played(&self) -> Vec<Played> {
        self.read(PLAYED).unwrap_or_default()
    }

    pub(super) fn keep_played(&self, played: &[Played]) {
        self.write(PLAYED, &played);
    }

    /// A file that cannot be understood is set aside, so that it is not written over.
    fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let path = self.folder.as_ref()?.join(name);
        let read = serde_json::from_slice(&fs::read(&path).ok()?).ok();
        if read.is_none() && self.is_kept() {
            _ = fs::rename(&path, path.with_added_extension("unread"));
        }
        read
    }

    /// The workbench is of use with no memory, so a failure here is no reason to stop.
    fn write(&self, name: &str, value: &impl Serialize) {
        if let (Some(folder), Some(_), Ok(json)) =
            (&self.folder, &self.lock, serde_json::to_vec(value))
        {
            _ = disk::replace_with(&folder.join(name), &json);
        }
    }
}

/// Only the user can look into the folder, as the token is there.
fn claim(folder: &Path) -> io::Result<File> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let lock = File::create(folder.join("lock"))?;
    lock.try_lock()?;
    Ok(lock)
}
