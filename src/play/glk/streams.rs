//! Streams of characters: to a window, and to or from memory and files.

use super::files::{OpenFile, READ, WRITE};
use super::{Buffer, Glk, Object, narrowed};
use crate::play::memory::Memory;
use crate::play::{Outcome, Trap};

#[derive(Clone)]
pub(super) enum Medium {
    Window(u32),
    Memory(OpenArray),
    File(OpenFile),
}

/// A copy of an array, which goes back into memory when its stream is closed. Inform's library opens
/// one array within a stream to the same one, and counts on finding the outer text there afterwards.
#[derive(Clone)]
pub(super) struct OpenArray {
    place: Buffer,
    bytes: Vec<u8>,
    is_written_back: bool,
}

impl OpenArray {
    fn cell(&mut self, index: u32) -> Option<&mut [u8]> {
        self.bytes.chunks_exact_mut(self.place.width as usize).nth(index as usize)
    }
}

#[derive(Clone)]
pub(super) struct Stream {
    pub medium: Medium,
    /// In characters.
    position: u32,
    /// How much of an array has anything in it.
    filled: u32,
    read: u32,
    written: u32,
}

impl Stream {
    pub(crate) fn new(medium: Medium) -> Self {
        Self { medium, position: 0, filled: 0, read: 0, written: 0 }
    }

    /// An array that is only for writing starts out empty. With no array, a stream only counts.
    pub(super) fn in_memory(place: Buffer, mode: u32, memory: &Memory) -> Outcome<Self> {
        // Inform 6 gives the greatest length for an array whose size it was not told.
        let room = memory.size().saturating_sub(place.address) / place.width;
        let length = if place.address == 0 { 0 } else { place.length.min(room) };
        let bytes = memory.slice(place.address, length * place.width)?.to_vec();
        let array = OpenArray { place, bytes, is_written_back: mode != READ };
        let filled = if mode == WRITE { 0 } else { length };
        Ok(Self { filled, ..Self::new(Medium::Memory(array)) })
    }

    pub(crate) fn position(&self) -> u32 {
        self.position
    }

    /// How many characters have been read from it, and written to it.
    pub(crate) fn counts(&self) -> [u32; 2] {
        [self.read, self.written]
    }

    fn length(&self) -> u32 {
        match &self.medium {
            Medium::Window(_) => 0,
            Medium::Memory(_) => self.filled,
            Medium::File(file) => file.characters.len() as u32,
        }
    }

    /// Moves by `distance` from the start (`origin` 0), the current position (1) or the end (2).
    pub(crate) fn seek(&mut self, distance: i32, origin: u32) {
        let from = [0, self.position].get(origin as usize).copied().unwrap_or(self.length());
        self.position = from.saturating_add_signed(distance).min(self.length());
    }

    pub(crate) fn get(&mut self) -> Option<u32> {
        let character = match &mut self.medium {
            Medium::Memory(array) => {
                array.cell(self.position)?.iter().fold(0, |word, &byte| word << 8 | u32::from(byte))
            }
            Medium::File(file) => *file.characters.get(self.position as usize)?,
            Medium::Window(_) => return None,
        };
        self.position += 1;
        self.read = self.read.wrapping_add(1);
        Some(character)
    }

    /// What does not fit in memory is counted all the same, which is how a story measures a text.
    fn put(&mut self, character: u32) {
        self.written = self.written.wrapping_add(1);
        match &mut self.medium {
            Medium::Memory(array) => {
                let bytes = narrowed(character, array.place.width).to_be_bytes();
                let Some(cell) = array.cell(self.position) else { return };
                cell.copy_from_slice(&bytes[4 - cell.len()..]);
                self.filled = self.filled.max(self.position + 1);
            }
            Medium::File(file) => file.set(self.position as usize, character),
            Medium::Window(_) => return,
        }
        self.position += 1;
    }

    /// Puts what it has made of an array into memory.
    pub(super) fn write_back(&self, memory: &mut Memory) -> Outcome {
        if let Medium::Memory(OpenArray { place, bytes, is_written_back: true }) = &self.medium {
            memory.slice_mut(place.address, bytes.len() as u32)?.copy_from_slice(bytes);
        }
        Ok(())
    }
}

impl Glk {
    pub(super) fn stream(&mut self, id: u32) -> Outcome<&mut Stream> {
        match self.objects.get_mut(&id) {
            Some((Object::Stream(stream), _)) => Ok(stream),
            _ => Err(Trap::NotA { wanted: "a stream", value: id }),
        }
    }

    /// Writes to the current stream.
    pub(in crate::play) fn print(&mut self, character: u32) -> Outcome {
        self.put(self.current_stream, character)
    }

    /// Writes to the stream `id`, unless that is zero.
    pub(super) fn put(&mut self, id: u32, character: u32) -> Outcome {
        if id == 0 {
            return Ok(());
        }
        let stream = self.stream(id)?;
        stream.put(character);
        if let Medium::Window(window) = stream.medium {
            let echo = self.show(window, character)?;
            self.put(echo, character)?;
        }
        Ok(())
    }

    /// Closes a stream, and gives how many characters were read from it and written to it.
    pub(super) fn close(&mut self, id: u32) -> Outcome<[u32; 2]> {
        let counts = self.stream(id)?.counts();
        self.objects.remove(&id);
        if self.current_stream == id {
            self.current_stream = 0;
        }
        self.windows_mut().filter(|window| window.echo == id).for_each(|window| window.echo = 0);
        Ok(counts)
    }

    /// Writes a saved game, which has failed unless it reaches the disk.
    pub(in crate::play) fn write_all(&mut self, id: u32, bytes: &[u8]) -> Outcome {
        let stream = self.stream(id)?;
        bytes.iter().for_each(|&byte| stream.put(byte.into()));
        let is_written = match &mut stream.medium {
            Medium::File(file) => file.flush().is_ok(),
            _ => return Ok(()),
        };
        let failure = Trap::NotA { wanted: "a writable file", value: id };
        self.disk.attempt(|_| is_written).then_some(()).ok_or(failure)
    }

    pub(in crate::play) fn read_all(&mut self, id: u32) -> Outcome<Vec<u8>> {
        let stream = self.stream(id)?;
        Ok(std::iter::from_fn(|| stream.get()).map(|byte| byte as u8).collect())
    }
}
