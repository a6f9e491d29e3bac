//! What each name is: bytes with the places in them that stand for other names, or another name.
//!
//! They are held in flat tables, so that going through a whole story after an edit reads little memory.

use std::ops::Range;

use la_arena::{Idx, RawIdx};

use crate::backend::glulx::{Relocation, Slot};
use crate::inter::{Arithmetic, Width};

/// A symbol, a string, a dictionary word or a sum. It keeps its id from one link to the next.
pub(super) type Id = Idx<Piece>;

/// Its address is zero, so a plain number is an offset from it. It is also blamed for what is wrong
/// with the story as a whole.
pub(super) const ORIGIN: Id = Id::from_raw(RawIdx::from_u32(0));

/// An id's place in a set of bits.
pub(super) fn place(id: Id) -> usize {
    id.into_raw().into_u32() as usize
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operand {
    Number(u32),
    Named(Id),
}

#[derive(Clone, Debug, Default)]
pub(super) enum Piece {
    #[default]
    Undefined,
    Filled(Area, Filling),
    /// What another piece has, at an address of its own.
    Copy(Id),
    /// So many entries of zero, after a word that counts them if it is `bounded`.
    Zeroes {
        width: Width,
        bounded: bool,
        extent: Operand,
    },
    Alias(Operand),
    /// An alias that is filled in last, so that it can change with no other name's meaning changing.
    Late(Operand),
    /// It has no symbol, and what is wrong with it is blamed on whatever has it.
    Computed(Arithmetic, [Operand; 2]),
    /// So many bytes into another piece.
    Within(Id, u32),
    /// It is to be part of a table. While those are made, this is its place among the program's entries.
    Awaiting(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Area {
    Code,
    Strings,
    /// Data that is never written to.
    Tables,
    Data,
    /// A word of data that operands read and write.
    Variable,
}

/// Where a piece's bytes and fixups are.
#[derive(Clone, Debug)]
pub(super) struct Filling {
    term: Term,
    bytes: Range<u32>,
    fixups: Range<u32>,
}

/// What `target` means is to be added to what is at `offset` in a piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fixup {
    pub offset: u32,
    pub target: Id,
    pub usage: Usage,
}

/// A [`Slot`] in little room. An addressing mode is so many half-bytes before its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Usage {
    Word,
    Byte,
    Load(u8),
    Store,
    AttributeBit,
    ArraySize,
    PropertyReader,
    PropertyKey(u8),
}

impl Usage {
    pub(super) fn of(&Relocation { offset, slot, .. }: &Relocation) -> Usage {
        let before = |mode| (offset * 2 - mode) as u8;
        match slot {
            Slot::Word | Slot::Interior => Usage::Word,
            Slot::Byte => Usage::Byte,
            Slot::Load { mode } => Usage::Load(before(mode)),
            Slot::Store => Usage::Store,
            Slot::AttributeBit => Usage::AttributeBit,
            Slot::ArraySize => Usage::ArraySize,
            Slot::PropertyReader => Usage::PropertyReader,
            Slot::PropertyKey { mode } => Usage::PropertyKey(before(mode)),
        }
    }
}

/// How long some contents are wanted for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Term {
    /// Those of a piece that is replaced stay until they are swept away.
    Lasting,
    /// Until the story-wide tables are made again.
    OneLayout,
}

/// The contents of pieces, by their terms.
pub(super) struct Store([Heap; 2]);

#[derive(Default)]
struct Heap {
    bytes: Vec<u8>,
    fixups: Vec<Fixup>,
}

/// More than a definition has on average. Room that is never written to takes no memory, where growing
/// would copy the whole.
const USUAL_BYTES: usize = 256;
const USUAL_FIXUPS: usize = 16;

impl Heap {
    fn with_room(bytes: usize, fixups: usize) -> Heap {
        Heap { bytes: Vec::with_capacity(bytes), fixups: Vec::with_capacity(fixups) }
    }
}

impl Store {
    pub(super) fn for_definitions(count: usize) -> Store {
        Store([Heap::with_room(count * USUAL_BYTES, count * USUAL_FIXUPS), Heap::default()])
    }

    pub(super) fn fill(&mut self, term: Term, bytes: &[u8], fixups: &[Fixup]) -> Filling {
        fn append<T: Copy>(table: &mut Vec<T>, more: &[T]) -> Range<u32> {
            let start = table.len() as u32;
            table.extend_from_slice(more);
            start..table.len() as u32
        }
        let heap = &mut self.0[term as usize];
        let (bytes, fixups) = (append(&mut heap.bytes, bytes), append(&mut heap.fixups, fixups));
        Filling { term, bytes, fixups }
    }

    pub(super) fn bytes(&self, Filling { term, bytes, .. }: &Filling) -> &[u8] {
        &self.0[*term as usize].bytes[bytes.start as usize..bytes.end as usize]
    }

    pub(super) fn fixups(&self, Filling { term, fixups, .. }: &Filling) -> &[Fixup] {
        &self.0[*term as usize].fixups[fixups.start as usize..fixups.end as usize]
    }

    /// How much that lasts is kept, whether or not any piece still has it.
    pub(super) fn bulk(&self) -> usize {
        let heap = &self.0[Term::Lasting as usize];
        heap.bytes.len() + heap.fixups.len() * size_of::<Fixup>()
    }

    /// The room is kept for the next.
    pub(super) fn end_layout(&mut self) {
        let heap = &mut self.0[Term::OneLayout as usize];
        heap.bytes.clear();
        heap.fixups.clear();
    }

    /// Keeps only what these pieces have.
    pub(super) fn sweep<'a>(&mut self, pieces: impl Iterator<Item = &'a mut Piece>) {
        let Heap { bytes, fixups } = &self.0[Term::Lasting as usize];
        let fresh = Store([Heap::with_room(bytes.len(), fixups.len()), Heap::default()]);
        let old = std::mem::replace(self, fresh);
        for piece in pieces {
            if let Piece::Filled(_, filling) = piece {
                *filling = self.fill(filling.term, old.bytes(filling), old.fixups(filling));
            }
        }
    }
}

/// The contents of a piece while they are put together.
#[derive(Default)]
pub(super) struct Draft {
    pub bytes: Vec<u8>,
    pub fixups: Vec<Fixup>,
}

impl Draft {
    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.fixups.clear();
    }

    pub(super) fn short(&mut self, short: u16) {
        self.bytes.extend(short.to_be_bytes());
    }

    pub(super) fn word(&mut self, operand: Operand) {
        match operand {
            Operand::Number(number) => self.bytes.extend(number.to_be_bytes()),
            Operand::Named(target) => self.address(target, 0),
        }
    }

    /// Appends the address of the byte so far into `target`.
    pub(super) fn address(&mut self, target: Id, within: usize) {
        self.fixups.push(Fixup { offset: self.bytes.len() as u32, target, usage: Usage::Word });
        self.bytes.extend((within as u32).to_be_bytes());
    }
}
