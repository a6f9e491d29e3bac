//! Bytes for a story file, with the places in them that the linker fills.

use crate::inter::{Value, Width};

/// The bytes of one function or array.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Chunk {
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
}

/// A place in a chunk, and the value that belongs there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Relocation {
    pub offset: u32,
    pub slot: Slot,
    pub value: Value,
}

/// How a relocation is filled. All but `Byte` are four bytes wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    /// Data. A variable gives its address.
    Word,
    Byte,
    /// The value is a number, to be added to the chunk's own address.
    Interior,
    /// An operand that is read. It is assembled as a constant; for a variable, the linker changes
    /// its addressing mode, which is this many half-bytes into the chunk.
    Load {
        mode: u32,
    },
    /// An operand that is written to, which must be a variable.
    Store,
    /// Which bit of an object holds an either/or property.
    AttributeBit,
    /// How many bytes an array has. It is zero for anything else.
    ArraySize,
    /// The quickest function that reads this property of an object.
    PropertyReader,
    /// What that function takes to identify the property. Otherwise as `Load`.
    PropertyKey {
        mode: u32,
    },
}

impl Chunk {
    pub(super) fn with_room(bytes: usize, relocations: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), relocations: Vec::with_capacity(relocations) }
    }

    /// An array of words.
    pub(crate) fn of_words<'a>(values: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut chunk = Self::default();
        values.into_iter().for_each(|value| chunk.value(Width::Word, value));
        chunk
    }

    /// How long it is so far. The linker refuses a story long before this could overflow.
    pub(crate) fn size(&self) -> u32 {
        u32::try_from(self.bytes.len()).unwrap_or(u32::MAX)
    }

    /// Appends a word.
    pub(crate) fn word(&mut self, word: u32) {
        self.bytes.extend(word.to_be_bytes());
    }

    /// Appends half a word.
    pub(crate) fn short(&mut self, short: u16) {
        self.bytes.extend(short.to_be_bytes());
    }

    /// Appends room for the linker to fill.
    pub(crate) fn relocate(&mut self, slot: Slot, value: Value) {
        self.relocations.push(Relocation { offset: self.size(), slot, value });
        self.bytes.extend(if slot == Slot::Byte { &[0][..] } else { &[0; 4] });
    }

    /// Appends the address of the byte at `offset` in this chunk.
    pub(crate) fn interior(&mut self, offset: usize) {
        self.relocate(Slot::Interior, offset.into());
    }

    /// Appends a value as a word or a byte.
    pub(crate) fn value(&mut self, width: Width, value: &Value) {
        match (width, value) {
            (Width::Word, Value::Number(number)) => self.word(number.cast_unsigned()),
            (Width::Word, Value::Real(bits)) => self.word(*bits),
            (Width::Word, _) => self.relocate(Slot::Word, value.clone()),
            (Width::Byte, Value::Number(byte @ 0..=255)) => self.bytes.push(*byte as u8),
            (Width::Byte, _) => self.relocate(Slot::Byte, value.clone()),
        }
    }
}

/// How the two sorts of string that are not compressed start.
const LATIN_1: u8 = 0xE0;
const UNICODE: [u8; 4] = [0xE2, 0, 0, 0];

/// The text of what [`encode_string`] wrote.
pub(crate) fn decode_string(bytes: &[u8]) -> String {
    match bytes {
        [LATIN_1, characters @ .., 0] => characters.iter().copied().map(char::from).collect(),
        _ => {
            let codes = bytes.as_chunks().0.iter().skip(1).copied().map(u32::from_be_bytes);
            codes.take_while(|code| *code != 0).filter_map(char::from_u32).collect()
        }
    }
}

/// Appends a string that Glulx can print with no decoding table.
pub(crate) fn encode_string(text: &str, bytes: &mut Vec<u8>) {
    // Glk prints no control character but a newline, and a zero would end the string.
    let characters =
        text.chars().filter(|&character| character != '\0').map(|character| match character {
            '\t' => u32::from(' '),
            _ => u32::from(character),
        });
    if text.is_ascii() || characters.clone().all(|code| code < 0x100) {
        bytes.push(LATIN_1);
        bytes.extend(characters.map(|code| code as u8).chain([0]));
    } else {
        bytes.extend(UNICODE);
        bytes.extend(characters.chain([0]).flat_map(u32::to_be_bytes));
    }
}
