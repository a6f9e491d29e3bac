//! Restarting, undoing, and saved games in the Quetzal format that all Glulx interpreters share.

use std::sync::Arc;

use super::machine::{Destination, Machine, header};
use super::memory::{Heap, Memory, range};
use super::{News, Outcome, Trap};
use crate::backend::glulx::Opcode;
use crate::iff::{find_chunk, write_chunk};

const UNDO_LIMIT: usize = 16;
/// A saved game is known to be a story's by this much of the start of its file.
const IDENTITY_SIZE: usize = 128;

/// A moment of play. Its stack ends with a call stub that says where to carry on.
#[derive(Clone)]
pub(super) struct Snapshot {
    /// ROM is left out, as it is most of a large story and never changes.
    ram: Vec<u8>,
    heap: Heap,
    stack: Vec<u32>,
}

impl Snapshot {
    fn of(memory: &Memory, stack: Vec<u32>) -> Snapshot {
        let ram = memory.bytes.get(memory.ram_start as usize..).unwrap_or_default().to_vec();
        Snapshot { ram, heap: memory.heap.clone(), stack }
    }
}

impl Machine {
    pub(super) fn restart(&mut self) -> Outcome {
        let memory = self.fresh_memory(self.memory.read(header::MEMORY_SIZE, 4)?);
        self.adopt(Snapshot::of(&memory.ok_or(Trap::NotAStory)?, Vec::new()));
        (self.output, self.string_table) = ((0, 0), self.memory.read(header::STRING_TABLE, 4)?);
        self.enter_function(self.memory.read(header::START, 4)?, &[])
    }

    fn fresh_memory(&self, size: u32) -> Option<Memory> {
        let mut memory = Memory {
            bytes: self.file.to_vec(),
            ram_start: self.memory.ram_start,
            heap: Heap::default(),
        };
        (size >= memory.size() && memory.resize(size)).then_some(memory)
    }

    fn adopt(&mut self, Snapshot { mut ram, heap, stack }: Snapshot) {
        let mut old = self.memory.bytes.split_off(self.memory.ram_start as usize);
        old.resize(ram.len(), 0);
        let protected = range(self.protected.0, self.protected.1);
        let [start, end] = [protected.start, protected.end]
            .map(|it| it.saturating_sub(self.memory.bytes.len()).min(ram.len()));
        ram[start..end].copy_from_slice(&old[start..end]);
        self.memory.bytes.append(&mut ram);
        (self.memory.heap, self.stack) = (heap, stack);
        self.announce(News::Leap);
    }

    /// Each of these gives 0 for success and 1 for failure; and a save gives -1 when it is restored.
    pub(super) fn save_or_restore(
        &mut self,
        opcode: Opcode,
        stream: u32,
        destination: Destination,
    ) -> Outcome {
        self.push_stub(destination)?;
        let restored = match opcode {
            Opcode::Save => {
                let is_written = self.glk.write_all(stream, &self.saved_game()).is_ok();
                return self.resume((!is_written).into());
            }
            Opcode::Saveundo => {
                self.undo.drain(..self.undo.len().saturating_sub(UNDO_LIMIT - 1));
                let snapshot = Snapshot::of(&self.memory, self.stack.clone());
                self.undo.push_back(snapshot.into());
                return self.resume(0);
            }
            Opcode::Restore => {
                self.glk.read_all(stream).ok().and_then(|file| self.read_game(&file))
            }
            _ => self.undo.pop_back().map(Arc::unwrap_or_clone),
        };
        let result = restored.map(|snapshot| self.adopt(snapshot)).map_or(1, |()| u32::MAX);
        self.resume(result)
    }

    fn saved_game(&self) -> Vec<u8> {
        let Heap { start, blocks } = &self.memory.heap;
        let heap = [*start, blocks.len() as u32]
            .into_iter()
            .chain(blocks.iter().flat_map(|(at, length)| [*at, *length]));
        let mut form = b"IFZS".to_vec();
        write_chunk(&mut form, b"IFhd", &self.file[..IDENTITY_SIZE.min(self.file.len())]);
        write_chunk(&mut form, b"CMem", &self.compressed_memory());
        if *start != 0 {
            write_chunk(&mut form, b"MAll", &heap.flat_map(u32::to_be_bytes).collect::<Vec<u8>>());
        }
        write_chunk(
            &mut form,
            b"Stks",
            &self.stack.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<u8>>(),
        );
        let mut file = Vec::new();
        write_chunk(&mut file, b"FORM", &form);
        file
    }

    /// The size of memory, and then how RAM differs from the story file, with runs of zeroes counted.
    fn compressed_memory(&self) -> Vec<u8> {
        let original = self.file.iter().chain(std::iter::repeat(&0));
        let changes = self.memory.bytes.iter().zip(original).skip(self.memory.ram_start as usize);
        let changes: Vec<u8> = changes.map(|(now, then)| now ^ then).collect();
        let mut compressed = self.memory.size().to_be_bytes().to_vec();
        for run in changes.chunk_by(|left, right| left | right == 0).flat_map(|run| run.chunks(256))
        {
            compressed.push(run[0]);
            compressed.extend((run[0] == 0).then(|| (run.len() - 1) as u8));
        }
        compressed
    }

    fn read_game(&self, file: &[u8]) -> Option<Snapshot> {
        let form = find_chunk(file, b"FORM")?.strip_prefix(b"IFZS")?;
        find_chunk(form, b"IFhd")
            .filter(|identity| self.file.get(..IDENTITY_SIZE) == Some(identity))?;
        let (size, compressed) = find_chunk(form, b"CMem")?.split_first_chunk()?;
        let mut memory = self.fresh_memory(u32::from_be_bytes(*size))?;
        let (mut address, mut changes) = (memory.ram_start as usize, compressed.iter());
        while let Some(&change) = changes.next() {
            *memory.bytes.get_mut(address)? ^= change;
            address += 1 + if change == 0 { usize::from(*changes.next()?) } else { 0 };
        }
        if let [start, _, blocks @ ..] = &words(find_chunk(form, b"MAll").unwrap_or_default())[..] {
            memory.heap = Heap {
                start: *start,
                blocks: blocks.as_chunks().0.iter().map(|&[at, length]| (at, length)).collect(),
            };
        }
        Some(Snapshot::of(&memory, words(find_chunk(form, b"Stks")?)))
    }
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_be_bytes).collect()
}
