//! Glulx's header, and then Inform's, in which the kits find the release and serial numbers.

use std::ops::Range;
use std::sync::Arc;

use super::Obstacle;
use super::image::{MEMORY_LIMIT, Memory, PAGE};
use super::names::Names;
use super::pieces::{Id, ORIGIN, Operand, Piece};
use super::program::Program;
use crate::abi::{Abi, INFORM6, VENEER};
use crate::backend::glulx::Chunk;
use crate::db::Build;
use crate::inter::Symbol;

pub(super) const HEADER_SIZE: u32 = 60;
const CHECKSUM_AT: usize = 32;
/// A signature, the layout of memory, and the versions of Inform 6 and its Glulx code that the layout is that of.
const INFORM_HEADER: [[u8; 4]; 4] = [*b"Info", [0, 1, 0, 0], *b"6.41", *b"0.38"];
/// Glulx 3.1.2, the first with real numbers.
const VERSION: u32 = 0x0003_0102;

/// What the story's constants say of its file.
pub(super) struct Header {
    /// Nothing is placed below this.
    pub lowest_address: u32,
    /// The function at which the story starts.
    pub start: Id,
    /// A release has its strings compressed.
    pub build: Build,
    stack_size: u32,
    release: u16,
    stated_serial: Option<Arc<str>>,
}

/// Where any table for decoding strings is, where RAM starts, and where memory ends.
pub(super) struct Bounds {
    pub string_table: u32,
    pub ram: u32,
    pub end: u32,
}

/// The constant exported as `Serial`.
pub(super) fn stated_serial(program: &Program<'_>) -> Option<Arc<str>> {
    let id = program.resolve(INFORM6.serial).ok()?;
    let Piece::Alias(Operand::Named(string)) = program.names.pieces[id] else { return None };
    program.names.strings.text_of(string).cloned()
}

impl Header {
    /// The names that it is made from.
    pub(super) fn names(abi: &Abi) -> [Symbol; 4] {
        [abi.exports.rulebook_count, INFORM6.stack_size, INFORM6.release, VENEER.start]
    }

    pub(crate) fn new(
        names: &Names,
        abi: &Abi,
        build: Build,
        stated_serial: Option<Arc<str>>,
    ) -> Result<Self, Obstacle> {
        let meaning = |name: Symbol| {
            names.meaning(Operand::Named(names.known(name).ok_or(Obstacle::Missing { name })?))
        };
        let setting = |name, what, range: Range<u32>| meaning(name)?.within(what, range);
        // The kits tell a rule from a rulebook by whether it is less than the number of rulebooks.
        let rulebooks = setting(abi.exports.rulebook_count, "a count", 0..1 << 24).unwrap_or(0);
        let stack_size = setting(INFORM6.stack_size, "the size of the stack", 1..MEMORY_LIMIT)?;
        let release = setting(INFORM6.release, "a release number", 0..1 << 16)? as u16;
        let function = |name: Symbol| {
            let base = Some(meaning(name)?.base).filter(|&base| base != ORIGIN);
            base.ok_or(Obstacle::WrongSort { name, wanted: "a function" })
        };
        Ok(Self {
            lowest_address: HEADER_SIZE.max(rulebooks),
            start: function(VENEER.start)?,
            stack_size: stack_size.next_multiple_of(PAGE),
            build,
            release,
            stated_serial,
        })
    }

    /// A frame may be larger for the bodies that have been put in it, so the stack is too.
    pub(super) fn of_optimised(&self, start: Id) -> Header {
        let stack_size = (2 * self.stack_size).min(MEMORY_LIMIT);
        Header { start, stack_size, stated_serial: self.stated_serial.clone(), ..*self }
    }

    /// Finishes a file.
    pub(crate) fn write(&self, file: &mut [u8], bounds: Bounds, memory: &Memory, serial: &str) {
        let mut header = Chunk { bytes: b"Glul".into(), relocations: Vec::new() };
        let (size, start) = (file.len() as u32, memory.address(self.start));
        [VERSION, bounds.ram, size, bounds.end, self.stack_size, start, bounds.string_table, 0]
            .into_iter()
            .for_each(|word| header.word(word));
        header.bytes.extend(INFORM_HEADER.concat());
        header.short(self.release);
        let serial = self.stated_serial.as_deref().unwrap_or(serial);
        header.bytes.extend(serial.bytes().chain(std::iter::repeat(b'0')).take(6));
        file[..HEADER_SIZE as usize].copy_from_slice(&header.bytes);
        let words = file.as_chunks().0.iter().copied().map(u32::from_be_bytes);
        let checksum = words.fold(0, u32::wrapping_add);
        file[CHECKSUM_AT..CHECKSUM_AT + 4].copy_from_slice(&checksum.to_be_bytes());
    }
}
