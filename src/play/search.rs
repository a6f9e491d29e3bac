//! The instructions that search arrays and lists of structures for a key.

use std::cmp::Ordering;

use super::memory::Memory;
use super::{Outcome, Trap};

const KEY_IS_ADDRESS: u32 = 1;
const ZERO_KEY_ENDS: u32 = 2;
const RETURN_INDEX: u32 = 4;

struct Search<'a> {
    memory: &'a Memory,
    key: &'a [u8],
    key_offset: u32,
    options: u32,
}

impl<'a> Search<'a> {
    fn new(
        memory: &'a Memory,
        key: &'a [u8; 4],
        size: u32,
        key_offset: u32,
        options: u32,
    ) -> Outcome<Self> {
        let key = match size {
            _ if options & KEY_IS_ADDRESS != 0 => memory.slice(u32::from_be_bytes(*key), size)?,
            1 | 2 | 4 => &key[4 - size as usize..],
            _ => return Err(Trap::NotA { wanted: "the size of a key", value: size }),
        };
        Ok(Self { memory, key, key_offset, options })
    }

    fn key_of(&self, structure: u32) -> Outcome<&[u8]> {
        self.memory.slice(structure.wrapping_add(self.key_offset), self.key.len() as u32)
    }

    fn ends_at(&self, key: &[u8]) -> bool {
        self.options & ZERO_KEY_ENDS != 0 && key.iter().all(|byte| *byte == 0)
    }

    /// The result for the structure with this index and address, or for none.
    fn result(&self, found: Option<(u32, u32)>) -> u32 {
        let (index, address) = found.unwrap_or((u32::MAX, 0));
        if self.options & RETURN_INDEX != 0 { index } else { address }
    }
}

pub(super) fn linear(memory: &Memory, operands: [u32; 7]) -> Outcome<u32> {
    let [key, key_size, start, size, count, key_offset, options] = operands;
    let key = key.to_be_bytes();
    let search = Search::new(memory, &key, key_size, key_offset, options)?;
    for index in 0..count.min(memory.size()) {
        let address = start.wrapping_add(index.wrapping_mul(size));
        match search.key_of(address)? {
            key if key == search.key => return Ok(search.result(Some((index, address)))),
            key if search.ends_at(key) => break,
            _ => {}
        }
    }
    Ok(search.result(None))
}

pub(super) fn binary(memory: &Memory, operands: [u32; 7]) -> Outcome<u32> {
    let [key, key_size, start, size, count, key_offset, options] = operands;
    let key = key.to_be_bytes();
    let search = Search::new(memory, &key, key_size, key_offset, options)?;
    let (mut low, mut high) = (0, count);
    while low < high {
        let index = low.midpoint(high);
        let address = start.wrapping_add(index.wrapping_mul(size));
        match search.key_of(address)?.iter().cmp(search.key) {
            Ordering::Equal => return Ok(search.result(Some((index, address)))),
            Ordering::Less => low = index + 1,
            Ordering::Greater => high = index,
        }
    }
    Ok(search.result(None))
}

/// A list with more links than memory has bytes is a circle, and has no match.
pub(super) fn linked(memory: &Memory, operands: [u32; 7]) -> Outcome<u32> {
    let [key, key_size, mut address, key_offset, next_offset, options, _] = operands;
    let key = key.to_be_bytes();
    let search = Search::new(memory, &key, key_size, key_offset, options)?;
    for _ in 0..memory.size() {
        match search.key_of(address)? {
            key if address == 0 || key == search.key => return Ok(address),
            key if search.ends_at(key) => break,
            _ => address = memory.read(address.wrapping_add(next_offset), 4)?,
        }
    }
    Ok(0)
}
