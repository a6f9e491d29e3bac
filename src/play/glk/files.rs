//! A story's files. Whatever name it asks for, the file is a plain one directly in the story's folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::streams::{Medium, Stream};
use super::{Glk, Object, narrowed};
use crate::disk;
use crate::play::disk::Disk;
use crate::play::folder::TEXT_ENDING;
use crate::play::{Outcome, Trap};

/// The parts of a file's usage.
const SORT: u32 = 0x0F;
const IS_TEXT: u32 = 0x100;

/// The ways to open a file. The other is to read and write.
pub(super) const WRITE: u32 = 1;
pub(super) const READ: u32 = 2;
const APPEND: u32 = 5;

#[derive(Clone)]
pub(super) struct FileName {
    pub name: String,
    usage: u32,
}

impl FileName {
    pub(crate) fn used_for(&self, usage: u32) -> Self {
        Self { usage, ..self.clone() }
    }
}

#[derive(Clone, Copy)]
enum Encoding {
    Latin1,
    Utf8,
    Words,
}

impl Encoding {
    fn of(width: u32, is_text: bool) -> Encoding {
        match width {
            1 => Encoding::Latin1,
            _ if is_text => Encoding::Utf8,
            _ => Encoding::Words,
        }
    }

    fn decode(self, bytes: &[u8]) -> Vec<u32> {
        match self {
            Encoding::Latin1 => bytes.iter().copied().map(u32::from).collect(),
            Encoding::Utf8 => String::from_utf8_lossy(bytes).chars().map(u32::from).collect(),
            Encoding::Words => {
                bytes.as_chunks().0.iter().copied().map(u32::from_be_bytes).collect()
            }
        }
    }
}

/// A file's characters. Changes are written when it is closed, and whenever the story waits.
pub(super) struct OpenFile {
    pub characters: Vec<u32>,
    /// Where changes go. One that is only read has none.
    path: Option<PathBuf>,
    encoding: Encoding,
    is_changed: bool,
}

impl Clone for OpenFile {
    /// Only the original is ever written.
    fn clone(&self) -> Self {
        Self { characters: self.characters.clone(), path: None, ..*self }
    }
}

impl OpenFile {
    fn open(disk: &mut Disk, name: &FileName, mode: u32, width: u32) -> Option<Self> {
        let encoding = Encoding::of(width, name.usage & IS_TEXT != 0);
        let (mut path, read) = (None, |source| fs::read(source).ok().map(Arc::from));
        let bytes = match mode {
            READ => disk.look(|folder| read(folder.find(&name.name)?)),
            _ => disk.change(|folder| {
                let (target, source) = folder.claim(&name.name).ok()?;
                path = Some(target);
                source.filter(|_| mode != WRITE).map_or(Some(Arc::default()), read)
            }),
        }?;
        let characters = encoding.decode(&bytes);
        let mut file = Self { characters, path, encoding, is_changed: true };
        (mode == READ || disk.attempt(|_| file.flush().is_ok())).then_some(file)
    }

    pub(crate) fn set(&mut self, position: usize, character: u32) {
        self.is_changed = true;
        match self.characters.get_mut(position) {
            Some(old) => *old = character,
            None => self.characters.push(character),
        }
    }

    /// The file is replaced whole, so it is never half written.
    pub(crate) fn flush(&mut self) -> io::Result<()> {
        let Some(path) = self.path.as_ref().filter(|_| std::mem::take(&mut self.is_changed)) else {
            return Ok(());
        };
        let characters = self.characters.iter().copied();
        let bytes: Vec<u8> = match self.encoding {
            Encoding::Latin1 => characters.map(|character| narrowed(character, 1) as u8).collect(),
            Encoding::Utf8 => {
                characters.filter_map(char::from_u32).collect::<String>().into_bytes()
            }
            Encoding::Words => characters.flat_map(u32::to_be_bytes).collect(),
        };
        disk::replace_with(path, &bytes)
    }
}

impl Drop for OpenFile {
    /// Glk has no way to tell a story that closing a file has failed.
    fn drop(&mut self) {
        let _ = self.flush();
    }
}

impl Glk {
    /// As the specification advises, a name is cut at its first full stop and loses what a path could use.
    pub(super) fn name_file(&mut self, usage: u32, name: &str, rock: u32) -> u32 {
        let stem = name.chars().take_while(|character| *character != '.');
        let stem: String = stem
            .filter(|character| !character.is_control() && !"/\\<>:|?*\"".contains(*character))
            .collect();
        let ending = ["glkdata", "glksave"].get((usage & SORT) as usize).unwrap_or(&TEXT_ENDING);
        let name = format!("{}.{ending}", if stem.is_empty() { "null" } else { &stem });
        self.add(Object::FileName(FileName { name, usage }), rock)
    }

    pub(super) fn file_name(&self, id: u32) -> Outcome<&FileName> {
        match self.objects.get(&id) {
            Some((Object::FileName(name), _)) => Ok(name),
            _ => Err(Trap::NotA { wanted: "a file reference", value: id }),
        }
    }

    /// The new stream, or zero if the file cannot be opened.
    pub(super) fn open_file(
        &mut self,
        name: u32,
        mode: u32,
        width: u32,
        rock: u32,
    ) -> Outcome<u32> {
        self.flush_files();
        let name = self.file_name(name)?.clone();
        let Some(file) = OpenFile::open(&mut self.disk, &name, mode, width) else {
            return Ok(0);
        };
        let mut stream = Stream::new(Medium::File(file));
        if mode == APPEND {
            stream.seek(0, 2);
        }
        Ok(self.add(Object::Stream(stream), rock))
    }

    /// A stream that reads some data of the Blorb, or zero if it has none with this number.
    pub(super) fn open_data(&mut self, number: u32, width: u32, rock: u32) -> u32 {
        let Some(data) = self.resources.data.get(&number) else { return 0 };
        let encoding = Encoding::of(width, data.is_text);
        let characters = encoding.decode(&data.bytes);
        let file = OpenFile { characters, path: None, encoding, is_changed: false };
        self.add(Object::Stream(Stream::new(Medium::File(file))), rock)
    }

    /// Has this copy of `original` carry on with files of its own, in `folder`.
    pub(in crate::play) fn move_files(&mut self, original: &Glk, folder: &Path) -> io::Result<()> {
        self.disk = original.disk.fork(folder)?;
        for objects in self.objects.values_mut().zip(original.objects.values()) {
            if let (Object::Stream(own), Object::Stream(other)) = (&mut objects.0.0, &objects.1.0)
                && let (Medium::File(own), Medium::File(other)) = (&mut own.medium, &other.medium)
            {
                own.path = other.path.as_ref().and_then(|it| Some(folder.join(it.file_name()?)));
            }
        }
        Ok(())
    }

    pub(super) fn flush_files(&mut self) {
        for (object, _) in self.objects.values_mut() {
            if let Object::Stream(Stream { medium: Medium::File(file), .. }) = object {
                let _ = file.flush();
            }
        }
    }
}
