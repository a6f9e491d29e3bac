//! Places everything in memory, fills in the relocations, and writes the header.
//!
//! Functions and then strings are in ROM. Variables, arrays and objects are in RAM. Arrays that start
//! as zeroes come last, past the end of the file.

use super::dictionary::{self, Words};
use super::program::{Id, Program, Storage};
use super::values::{Evaluator, within};
use super::{Obstacle, reach};
use crate::glulx::{Body, Chunk, Relocation, Slot, encode_string};
use crate::inter::{Symbol, Value, Width};

const HEADER_SIZE: usize = 64;
/// After Inform's header comes the address of the function that prints a response, for `play` to watch.
pub(crate) const RESPONSE_HOOK_AT: u32 = 60;
const CHECKSUM_AT: usize = 32;
/// A signature, the layout of memory, and the versions of Inform 6 and its Glulx code that the layout is that of.
const INFORM_HEADER: [[u8; 4]; 4] = [*b"Info", [0, 1, 0, 0], *b"6.41", *b"0.38"];
/// Glulx 3.1.2, the first with real numbers.
const VERSION: u32 = 0x0003_0102;
/// The boundaries of ROM, RAM and the stack are multiples of this.
const PAGE: usize = 256;
/// The kits take a negative word to be no address, and a story this large would not load anyway.
const MEMORY_LIMIT: u32 = 1 << 30;
/// Added to the addressing mode of a four-byte constant, this makes it an address to read from.
const FROM_MEMORY: u8 = 4;

pub(super) fn write(
    program: &mut Program<'_>,
    used: &[bool],
    words: &Words,
    serial: &str,
) -> Vec<u8> {
    let ids: Vec<Id> = (0..used.len()).filter(|&id| used[id]).collect();
    let mut image = Image {
        program,
        values: Evaluator::new(program),
        bytes: Vec::new(),
        obstacles: Vec::new(),
    };
    let bounds = image.place(&ids);
    image.values.words = image.address_of(dictionary::table_symbol()).zip(Some(words));
    let readers = reach::property_readers().map(|reader| image.address_of(reader).unwrap_or(0));
    for &id in &ids {
        program.chunk(id).into_iter().for_each(|chunk| image.relocate(id, chunk, readers));
    }
    let header = image.header(bounds, serial);
    image.obstacles.extend(header.err().map(|obstacle| (0, obstacle)));
    let Image { bytes, obstacles, .. } = image;
    obstacles.into_iter().for_each(|(id, obstacle)| program.report(id, obstacle));
    bytes
}

struct Image<'a> {
    program: &'a Program<'a>,
    values: Evaluator<'a>,
    bytes: Vec<u8>,
    obstacles: Vec<(Id, Obstacle)>,
}

/// Where RAM starts, and where memory ends.
struct Bounds {
    ram: u32,
    end: u32,
}

impl Image<'_> {
    fn here(&self) -> u32 {
        u32::try_from(self.bytes.len()).unwrap_or(u32::MAX)
    }

    fn address_of(&self, symbol: Symbol) -> Option<u32> {
        self.values.known[self.program.resolve(symbol).ok()?]
    }

    fn place(&mut self, ids: &[Id]) -> Bounds {
        // The kits tell a rule from a rulebook by whether it is less than the number of rulebooks.
        let rulebooks =
            self.values.setting("NUMBER_RULEBOOKS_CREATED", "a count", 0..1 << 24).unwrap_or(0);
        self.bytes.resize(HEADER_SIZE.max(rulebooks as usize), 0);
        self.place_chunks(ids, |body| matches!(body, Body::Function(_)));
        self.place_strings(ids);
        self.end_page();
        let ram = self.here();
        self.place_chunks(ids, |body| {
            matches!(body, Body::Data(_) | Body::Copy(_) | Body::Variable(_))
        });
        let unbounded = self.place_bounded_zeroes(ids);
        self.end_page();
        let mut end = self.here();
        for (id, size) in unbounded {
            self.values.known[id] = Some(end);
            end = end.saturating_add(size).min(MEMORY_LIMIT);
        }
        Bounds { ram, end: end.next_multiple_of(PAGE as u32) }
    }

    fn end_page(&mut self) {
        self.bytes.resize(self.bytes.len().next_multiple_of(PAGE), 0);
    }

    fn place_chunks(&mut self, ids: &[Id], is_wanted: fn(&Body) -> bool) {
        for &id in ids {
            if is_wanted(self.program.body(id))
                && let Some(chunk) = self.program.chunk(id)
            {
                self.values.known[id] = Some(self.here());
                // Even an empty array has an address of its own.
                self.bytes.extend(if chunk.bytes.is_empty() { &[0; 4][..] } else { &chunk.bytes });
            }
        }
    }

    /// The kits compare constant texts by address, so equal ones are merged and all are in order.
    fn place_strings(&mut self, ids: &[Id]) {
        let mut texts: Vec<&str> = Vec::new();
        for &id in ids {
            self.program.body(id).each_value(&mut |value| {
                if let Value::Text(text) = value
                    && self.values.strings.insert(text, 0).is_none()
                {
                    texts.push(text);
                }
            });
        }
        texts.sort_unstable();
        for text in texts {
            self.values.strings.insert(text, self.here());
            encode_string(text, &mut self.bytes);
        }
    }

    /// Returns the other arrays of zeroes, with their sizes. They need no room in the file.
    fn place_bounded_zeroes(&mut self, ids: &[Id]) -> Vec<(Id, u32)> {
        let mut unbounded = Vec::new();
        for &id in ids {
            let Body::Zeroes { width, bounded, extent } = self.program.body(id) else { continue };
            let entry_size = if *width == Width::Word { 4 } else { 1 };
            let room = MEMORY_LIMIT.saturating_sub(self.here()) / entry_size;
            match self
                .values
                .value(extent)
                .and_then(|extent| within(extent, "the size of an array", 0..room))
            {
                Ok(extent) if *bounded => {
                    self.values.known[id] = Some(self.here());
                    self.bytes.extend(extent.to_be_bytes());
                    self.bytes.resize(self.bytes.len() + (extent * entry_size) as usize, 0);
                }
                Ok(extent) => unbounded.push((id, (extent * entry_size).max(1))),
                Err(obstacle) => {
                    self.obstacles.push((id, obstacle));
                    unbounded.push((id, 0));
                }
            }
        }
        unbounded
    }

    fn relocate(&mut self, id: Id, chunk: &Chunk, readers: [u32; 2]) {
        let start = self.values.known[id].unwrap_or(0);
        for relocation in &chunk.relocations {
            let at = (start + relocation.offset) as usize;
            match self.filling(relocation, start, readers) {
                Ok(byte) if relocation.slot == Slot::Byte => self.bytes[at] = byte as u8,
                Ok(word) => self.bytes[at..at + 4].copy_from_slice(&word.to_be_bytes()),
                Err(obstacle) => self.obstacles.push((id, obstacle)),
            }
        }
    }

    /// What goes in a relocation of the chunk at `start`. An operand's addressing mode is set here too.
    fn filling(
        &mut self,
        relocation: &Relocation,
        start: u32,
        [by_number, by_description]: [u32; 2],
    ) -> Result<u32, Obstacle> {
        let (Value::Symbol(name), false) = (&relocation.value, relocation.slot == Slot::Byte)
        else {
            let value = self.values.value(&relocation.value)?;
            return match relocation.slot {
                Slot::Byte => within(value, "a byte", 0..256),
                Slot::Interior => Ok(start + value),
                _ => Ok(value),
            };
        };
        let target = self.program.resolve(*name)?;
        let entry = &self.program.entries[target];
        let is_variable = matches!(*entry.body, Body::Variable(_));
        let wrong_sort = |wanted| Err(Obstacle::WrongSort { name: *name, wanted });
        match (relocation.slot, entry.storage) {
            (Slot::AttributeBit, Some(Storage::Attribute(bit))) => return Ok(bit),
            (Slot::AttributeBit, _) => return wrong_sort("an attribute"),
            (Slot::PropertyReader, Some(Storage::Numbered(_))) => return Ok(by_number),
            (Slot::PropertyReader, _) => return Ok(by_description),
            (Slot::PropertyKey { .. }, Some(Storage::Numbered(number))) => return Ok(number.into()),
            (Slot::Store, _) if !is_variable => return wrong_sort("a variable"),
            (Slot::Load { mode } | Slot::PropertyKey { mode }, _) if is_variable => {
                self.bytes[(start + mode / 2) as usize] += FROM_MEMORY << (mode % 2 * 4);
            }
            _ => {}
        }
        self.values.entry(target)
    }

    /// Glulx's header, and then Inform's, in which the kits find the release and serial numbers.
    fn header(&mut self, bounds: Bounds, serial: &str) -> Result<(), Obstacle> {
        if bounds.end >= MEMORY_LIMIT {
            return Err(Obstacle::TooMany {
                what: "bytes of memory",
                limit: MEMORY_LIMIT as usize,
            });
        }
        let stack =
            self.values.setting("MAX_STACK_SIZE", "the size of the stack", 1..MEMORY_LIMIT)?;
        let release = self.values.setting("Release", "a release number", 0..1 << 16)?;
        let serial =
            match self.program.resolve(Symbol::plug("Serial")).map(|id| self.program.body(id)) {
                Ok(Body::Alias(Value::Text(stated))) => stated,
                _ => serial,
            };
        let start = self.values.value(&reach::start().into())?;
        let mut header = Chunk { bytes: b"Glul".into(), relocations: Vec::new() };
        let stack = stack.next_multiple_of(PAGE as u32);
        [VERSION, bounds.ram, self.here(), bounds.end, stack, start, 0, 0]
            .into_iter()
            .for_each(|word| header.word(word));
        header.bytes.extend(INFORM_HEADER.concat());
        header.short(release as u16);
        header.bytes.extend(serial.bytes().chain(std::iter::repeat(b'0')).take(6));
        header.word(self.address_of(Symbol::plug("ResponseViaActivity")).unwrap_or(0));
        self.bytes[..HEADER_SIZE].copy_from_slice(&header.bytes);
        let words = self.bytes.as_chunks().0.iter().copied().map(u32::from_be_bytes);
        let checksum = words.fold(0, u32::wrapping_add);
        self.bytes[CHECKSUM_AT..CHECKSUM_AT + 4].copy_from_slice(&checksum.to_be_bytes());
        Ok(())
    }
}
