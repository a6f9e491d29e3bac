//! The Glulx machine: its state, its stack and calls, and the fetching of operands.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::accelerated::Accelerator;
use super::code::Code;
use super::decoding::{Decoded, Operand};
use super::glk::{Glk, Run};
use super::memory::{Heap, Memory};
use super::save::Snapshot;
use super::{Display, Key, Mishap, News, Outcome, Pane, Resources, StoryFolder, Trap};
use crate::backend::glulx::Opcode;

/// The words of the header.
pub(super) mod header {
    pub(crate) const RAM_START: u32 = 8;
    pub(crate) const FILE_SIZE: u32 = 12;
    pub(crate) const MEMORY_SIZE: u32 = 16;
    pub(crate) const STACK_SIZE: u32 = 20;
    pub(crate) const START: u32 = 24;
    pub(crate) const STRING_TABLE: u32 = 28;
}

/// Why [`Machine::run`] has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// The story wants a line.
    Line,
    /// The story wants one key.
    Key,
    /// The story wants the name of a file, as when saving.
    FileName,
    /// The story wants nothing typed, but waits for a timer or the mouse.
    Event,
    /// The story is over.
    Ended,
}

/// What a story is played among.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub folder: StoryFolder,
    /// What its randomness comes from.
    pub seed: u32,
    pub display: Display,
    pub resources: Arc<Resources>,
}

/// Where a result goes. The numbers are those that a call stub records.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Destination {
    pub sort: u32,
    pub address: u32,
}

impl Destination {
    pub(crate) const DISCARD: u32 = 0;
    const MEMORY: u32 = 1;
    const LOCAL: u32 = 2;
    const STACK: u32 = 3;
}

/// An instruction with its operands read.
pub(super) struct Instruction {
    pub opcode: Opcode,
    /// The operands that are loaded, and then any branch offset.
    pub values: [u32; 7],
    pub destinations: [Destination; 2],
}

/// A story being played.
///
/// A clone writes no files. Given the same input, it finds in them what the original did, and so
/// plays just as that did.
#[derive(Clone)]
pub struct Machine {
    pub(super) file: Arc<[u8]>,
    pub(super) memory: Memory,
    /// Laid out as the specification has it, so that saved games suit other interpreters.
    pub(super) stack: Vec<u32>,
    pub(super) stack_limit: usize,
    pub(super) code: Code,
    /// The function that was last entered the slow way.
    pub(super) last_called: u32,
    pub(super) counter: u32,
    pub(super) frame: usize,
    pub(super) locals: usize,
    /// Where the current function's own values start.
    pub(super) floor: usize,
    pub(super) glk: Glk,
    pub(super) accelerator: Accelerator,
    /// The I/O system and its rock.
    pub(super) output: (u32, u32),
    pub(super) string_table: u32,
    pub(super) undo: VecDeque<Arc<Snapshot>>,
    /// The start and length of the memory that a restore leaves alone.
    pub(super) protected: (u32, u32),
    /// How many instructions have been begun.
    pub(super) clock: u64,
    /// What a function last returned.
    pub(super) returned: u32,
    /// The last news, and the clock at the time.
    pub(super) news: (u64, News),
    pub(super) mishaps: Vec<Mishap>,
    pub(super) seed: u32,
    pub(super) random: u32,
    /// What the story is waiting for, and where the result of the call that asked goes.
    pub(super) paused: Option<(Pause, Destination)>,
}

impl Machine {
    /// Loads a story with no status line. Its files are kept in `folder`, and its randomness comes
    /// from `seed`.
    pub fn new(story: &[u8], folder: &Path, seed: u32) -> Result<Self, Trap> {
        Self::set_in(
            story,
            Setting {
                folder: StoryFolder::at(folder),
                seed,
                display: Display::Transcript,
                resources: Arc::default(),
            },
        )
    }

    pub(crate) fn set_in(story: &[u8], setting: Setting) -> Result<Self, Trap> {
        let Setting { folder, seed, display, resources } = setting;
        let mut memory = Memory { bytes: story.to_vec(), ram_start: 0, heap: Heap::default() };
        if !story.starts_with(b"Glul") || memory.read(header::FILE_SIZE, 4) != Ok(memory.size()) {
            return Err(Trap::NotAStory);
        }
        memory.ram_start = memory.read(header::RAM_START, 4)?;
        if memory.ram_start > memory.size() {
            return Err(Trap::NotAStory);
        }
        let mut machine = Self {
            file: story.into(),
            clock: 0,
            returned: 0,
            news: (0, News::Leap),
            mishaps: Vec::new(),
            stack_limit: memory.read(header::STACK_SIZE, 4)?.min(super::memory::SIZE_LIMIT)
                as usize
                / 4,
            memory,
            stack: Vec::new(),
            code: Code::default(),
            last_called: 0,
            counter: 0,
            frame: 0,
            locals: 0,
            floor: 0,
            glk: Glk::new(folder, display, resources),
            accelerator: Accelerator::default(),
            output: (0, 0),
            string_table: 0,
            undo: VecDeque::new(),
            protected: (0, 0),
            seed,
            random: seed,
            paused: None,
        };
        machine.restart().map(|()| machine)
    }

    /// Runs until the story wants input or ends, or else gives up after `limit` instructions.
    pub fn run(&mut self, limit: u64) -> Result<Pause, Trap> {
        self.run_until(self.clock.saturating_add(limit))?.ok_or(Trap::Endless)
    }

    /// Runs until the story wants input or ends, or else until the clock shows `deadline`.
    pub(crate) fn run_until(&mut self, deadline: u64) -> Outcome<Option<Pause>> {
        self.run_decoded(&(), deadline).map(|_| self.pause())
    }

    #[inline(always)]
    pub(super) fn step(&mut self) -> Outcome {
        self.clock += 1;
        let instruction = self.decode()?;
        self.execute(&instruction)
    }

    /// What the story is waiting for, if anything.
    pub(crate) fn pause(&self) -> Option<Pause> {
        self.paused.map(|(pause, _)| pause)
    }

    /// Gives the story the line, key or file name that it is waiting for. An empty line is the Return key.
    pub fn enter(&mut self, text: &str) -> Result<(), Trap> {
        let Some((pause, destination)) = self.paused.filter(|(pause, _)| *pause != Pause::Ended)
        else {
            return Ok(());
        };
        let result = self.glk.answer(pause, text, &mut self.memory, &mut self.stack)?;
        self.paused.take_if(|_| result.is_some());
        result.map_or(Ok(()), |result| self.store(destination, 4, result))
    }

    /// A copy that can be played differently, and has copies of this one's files in `folder`.
    pub(crate) fn fork(&self, folder: &Path) -> std::io::Result<Machine> {
        let mut fork = self.clone();
        fork.glk.move_files(&self.glk, folder).map(|()| fork)
    }

    /// The windows, in the order that they were opened.
    pub(crate) fn panes(&self) -> Vec<Pane<'_>> {
        self.glk.panes()
    }

    pub(crate) fn resources(&self) -> &Resources {
        &self.glk.resources
    }

    /// How often the story wants to hear that time has passed.
    pub(crate) fn timer(&self) -> Option<Duration> {
        self.glk.timer()
    }

    /// What the story has of the line that it is waiting for.
    pub(crate) fn typed(&self) -> &str {
        self.glk.typed()
    }

    /// Whether the story has asked that this key end a line, as Return does.
    pub(crate) fn ends_line(&self, key: Key) -> bool {
        self.glk.ends_line(key)
    }

    /// What the story has printed since this was last called.
    pub fn take_output(&mut self) -> Vec<Run> {
        self.glk.take_output()
    }

    /// The rows of the status line, as they stand.
    pub(crate) fn status(&self) -> Vec<String> {
        self.glk.status()
    }

    pub(super) fn end(&mut self) {
        self.paused = Some((Pause::Ended, Destination::default()));
    }

    #[inline(always)]
    fn fetch(&mut self, width: u32) -> Outcome<u32> {
        let value = self.memory.read(self.counter, width)?;
        self.counter += width;
        Ok(value)
    }

    #[inline(always)]
    pub(super) fn decode(&mut self) -> Outcome<Instruction> {
        let Decoded { opcode, operands, end } = Decoded::at(&self.memory, self.counter)?;
        self.counter = end;
        let mut instruction =
            Instruction { opcode, values: [0; 7], destinations: Default::default() };
        let (mut loads, mut stores) = (0, 0);
        for (&Operand { mode, value }, role) in operands.iter().zip(opcode.operands().bytes()) {
            if role == b'S' {
                instruction.destinations[stores] =
                    Destination { sort: mode.into(), address: value };
                stores += 1;
                continue;
            }
            instruction.values[loads] = match mode.into() {
                Destination::MEMORY => self.memory.read(value, opcode.width())?,
                Destination::LOCAL => *self.local(value)?,
                Destination::STACK => self.pop()?,
                _ => value,
            };
            loads += 1;
        }
        Ok(instruction)
    }

    fn local(&mut self, offset: u32) -> Outcome<&mut u32> {
        let local = self.stack.get_mut(self.locals + offset as usize / 4);
        local.ok_or(Trap::NotA { wanted: "a local", value: offset })
    }

    pub(super) fn store(&mut self, destination: Destination, width: u32, value: u32) -> Outcome {
        match destination.sort {
            Destination::DISCARD => Ok(()),
            Destination::MEMORY => self.memory.write(destination.address, width, value),
            Destination::LOCAL => self.local(destination.address).map(|local| *local = value),
            Destination::STACK => self.push(value),
            _ => self.resume_printing(destination),
        }
    }

    pub(super) fn push(&mut self, value: u32) -> Outcome {
        self.stack.push(value);
        if self.stack.len() > self.stack_limit { Err(Trap::StackOverflow) } else { Ok(()) }
    }

    pub(super) fn pop(&mut self) -> Outcome<u32> {
        let has_values = self.stack.len() > self.floor;
        self.stack.pop().filter(|_| has_values).ok_or(Trap::StackUnderflow)
    }

    /// The top `count` values of the stack, the topmost last.
    pub(super) fn top(&mut self, count: u32) -> Outcome<&mut [u32]> {
        let start =
            self.stack.len().checked_sub(count as usize).filter(|start| *start >= self.floor);
        Ok(&mut self.stack[start.ok_or(Trap::StackUnderflow)?..])
    }

    /// Takes `count` arguments from the stack, on which the first is topmost.
    pub(super) fn pop_arguments(&mut self, count: u32) -> Outcome<Vec<u32>> {
        (0..count).map(|_| self.pop()).collect()
    }

    /// Records where to carry on, and what to do with a result.
    pub(super) fn push_stub(&mut self, destination: Destination) -> Outcome {
        self.stack.extend([destination.sort, destination.address, self.counter]);
        self.push(self.frame as u32 * 4)
    }

    /// Carries on from the stub on top of the stack, and gives where its result goes.
    pub(super) fn pop_stub(&mut self) -> Outcome<Destination> {
        let [sort, address, counter, frame] =
            *self.stack.last_chunk().ok_or(Trap::StackUnderflow)?;
        self.stack.truncate(self.stack.len() - 4);
        self.frame = frame as usize / 4;
        let sizes = self.stack.get(self.frame..).and_then(<[u32]>::first_chunk);
        let [length, locals] = *sizes.ok_or(Trap::StackUnderflow)?;
        self.counter = counter;
        (self.locals, self.floor) =
            (self.frame + locals as usize / 4, self.frame + length as usize / 4);
        Ok(Destination { sort, address })
    }

    pub(super) fn call(
        &mut self,
        function: u32,
        arguments: &[u32],
        destination: Destination,
    ) -> Outcome {
        self.push_stub(destination)?;
        self.enter_function(function, arguments)
    }

    pub(super) fn enter_function(&mut self, function: u32, arguments: &[u32]) -> Outcome {
        let not_a_function = Trap::NotA { wanted: "a function", value: function };
        (self.counter, self.last_called) = (function, function);
        let Ok(sort @ (0xC0 | 0xC1)) = self.fetch(1) else { return Err(not_a_function) };
        self.frame = self.stack.len();
        self.stack.extend([0, 0]);
        let mut count = 0;
        for index in 0.. {
            let group = self.fetch(2)?;
            match self.stack.last_mut() {
                Some(word) if index % 2 == 1 => *word |= group,
                _ => self.push(group << 16)?,
            }
            match group >> 8 {
                0 => break,
                4 => count += group as usize & 0xFF,
                _ => return Err(not_a_function),
            }
        }
        self.locals = self.stack.len();
        self.floor = self.locals + count;
        self.stack[self.frame] = (self.floor - self.frame) as u32 * 4;
        self.stack[self.frame + 1] = (self.locals - self.frame) as u32 * 4;
        if sort == 0xC1 {
            self.stack.extend(arguments);
        }
        self.stack.resize(self.floor, 0);
        if sort == 0xC0 {
            self.stack.extend(arguments.iter().rev().chain([&(arguments.len() as u32)]));
        }
        Ok(())
    }

    pub(super) fn leave_function(&mut self) {
        self.stack.truncate(self.frame);
    }

    /// Gives `value` to whatever made the stub on top of the stack. With no stub, the story is over.
    pub(super) fn resume(&mut self, value: u32) -> Outcome {
        self.returned = value;
        if self.stack.is_empty() {
            self.end();
            return Ok(());
        }
        let destination = self.pop_stub()?;
        self.store(destination, 4, value)
    }
}

impl Opcode {
    /// How many bytes of memory each operand is.
    pub(super) fn width(self) -> u32 {
        match self {
            Self::Copyb => 1,
            Self::Copys => 2,
            _ => 4,
        }
    }
}
