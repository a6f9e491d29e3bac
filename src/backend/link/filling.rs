//! What goes in each place that a piece leaves for a name, and so which other pieces it needs.

use super::Obstacle;
use super::image::MEMORY_LIMIT;
use super::meanings::{Aliases, CHAIN_LIMIT, Meaning, Sort, Storage};
use super::names::Names;
use super::pieces::{Area, Filling, Fixup, Id, ORIGIN, Operand, Piece, Usage};
use crate::inter::Width;

/// Added to the addressing mode of a four-byte constant, this makes it an address to read from.
const FROM_MEMORY: u8 = 4;

/// A story in which every name has been given its meaning.
#[derive(Clone, Copy)]
pub(super) struct Filler<'a> {
    pub names: &'a Names,
    pub aliases: &'a Aliases,
    /// The functions for reading a property: by its number, and by the array that describes it.
    pub readers: [Id; 2],
}

impl Filler<'_> {
    #[inline]
    pub(super) fn filling(&self, fixup: Fixup) -> Result<Meaning, Obstacle> {
        match (fixup.usage, self.names.meanings[fixup.target]) {
            (Usage::Word | Usage::Load(_), meaning @ Meaning { sort: Sort::Constant, .. })
            | (Usage::Load(_) | Usage::Store, meaning @ Meaning { sort: Sort::Variable, .. }) => {
                Ok(meaning)
            }
            _ => self.rarer_filling(fixup),
        }
    }

    fn rarer_filling(&self, Fixup { target, usage, .. }: Fixup) -> Result<Meaning, Obstacle> {
        let meaning = self.names.meaning(Operand::Named(target))?;
        let wrong_sort = |wanted| match self.names.symbol(target) {
            Some(name) => Err(Obstacle::WrongSort { name, wanted }),
            None => Ok(meaning),
        };
        match (usage, meaning.sort) {
            (_, Sort::Faulty) | (Usage::Store, Sort::Variable) => Ok(meaning),
            (Usage::Store, _) => wrong_sort("a variable"),
            (Usage::Byte, _) => meaning.within("a byte", 0..256).map(Meaning::number),
            (Usage::AttributeBit, Sort::Property(Storage::Attribute(key)))
            | (Usage::PropertyKey(_), Sort::Property(Storage::Numbered(key))) => {
                Ok(Meaning::number(key.into()))
            }
            (Usage::AttributeBit, _) => wrong_sort("an attribute"),
            (Usage::ArraySize, _) => Ok(Meaning::number(self.array_size(meaning).unwrap_or(0))),
            (Usage::PropertyReader, sort) => {
                let is_described = !matches!(sort, Sort::Property(Storage::Numbered(_)));
                self.names.meaning(Operand::Named(self.readers[usize::from(is_described)]))
            }
            _ => Ok(meaning),
        }
    }

    /// How many bytes there are in the array that a constant is the start of.
    fn array_size(&self, Meaning { base, offset, sort }: Meaning) -> Option<u32> {
        match *self.original(base).ok().filter(|_| offset == 0 && sort == Sort::Constant)? {
            Piece::Filled(Area::Data, ref it) => Some(self.names.store.bytes(it).len() as u32),
            Piece::Zeroes { width, bounded, extent } => {
                Some(self.extent(width, extent).ok()?.1 + if bounded { 4 } else { 0 })
            }
            _ => None,
        }
    }

    /// Visits what each name in a piece comes to, or what is wrong with it.
    #[inline]
    pub(super) fn visit_needs(&self, id: Id, mut visit: impl FnMut(Result<Id, Obstacle>)) {
        let base = |meaning: Meaning| meaning.base;
        match self.names.pieces[id] {
            Piece::Filled(_, ref filling) => {
                let fixups = self.names.store.fixups(filling).iter();
                fixups.for_each(|&fixup| visit(self.filling(fixup).map(base)));
            }
            Piece::Copy(name) => visit(self.copied(name)),
            Piece::Zeroes { width, extent, .. } => match self.names.meaning(extent) {
                Ok(Meaning { base, sort: Sort::Faulty, .. }) => visit(Ok(base)),
                _ => visit(self.extent(width, extent).map(|_| ORIGIN)),
            },
            Piece::Late(value) => visit(self.names.meaning(value).map(base)),
            Piece::Alias(_) if self.names.meanings[id].sort == Sort::Faulty => {
                self.aliases.flaws.get(&id).into_iter().for_each(|it| visit(Err(it.clone())));
            }
            _ => {}
        }
    }

    fn copied(&self, name: Id) -> Result<Id, Obstacle> {
        match (self.names.meaning(Operand::Named(name))?, self.names.symbol(name)) {
            (meaning, Some(name)) if meaning.is_number() || meaning.offset > 0 => {
                Err(Obstacle::WrongSort { name, wanted: "an array" })
            }
            (meaning, _) => Ok(meaning.base),
        }
    }

    /// The piece `id` or, for a copy, its original.
    pub(super) fn original(&self, mut id: Id) -> Result<&Piece, Obstacle> {
        for _ in 0..CHAIN_LIMIT {
            match &self.names.pieces[id] {
                Piece::Copy(original) => id = self.copied(*original)?,
                piece => return Ok(piece),
            }
        }
        Err(Obstacle::CircularCopy)
    }

    /// How many entries an array of zeroes has, and how many bytes those take.
    pub(super) fn extent(&self, width: Width, extent: Operand) -> Result<(u32, u32), Obstacle> {
        let size = if width == Width::Word { 4 } else { 1 };
        let extent = self.names.meaning(extent)?;
        let count = extent.within("the size of an array", 0..MEMORY_LIMIT / size)?;
        Ok((count, count * size))
    }

    /// Writes a piece in which nothing is wrong at the start of `place`.
    #[inline]
    pub(super) fn write(&self, filling: &Filling, place: &mut [u8], address: impl Fn(Id) -> u32) {
        let bytes = self.names.store.bytes(filling);
        place[..bytes.len()].copy_from_slice(bytes);
        for &fixup in self.names.store.fixups(filling) {
            let (Ok(meaning), at) = (self.filling(fixup), fixup.offset as usize) else { continue };
            match (fixup.usage, meaning.sort) {
                (Usage::Byte, _) => {
                    place[at] = meaning.offset as u8;
                    continue;
                }
                (Usage::Load(before) | Usage::PropertyKey(before), Sort::Variable) => {
                    let mode = at * 2 - usize::from(before);
                    place[mode / 2] += FROM_MEMORY << (mode % 2 * 4);
                }
                _ => {}
            }
            add_to_word(&mut place[at..], address(meaning.base).wrapping_add(meaning.offset));
        }
    }
}

pub(super) fn add_to_word(bytes: &mut [u8], amount: u32) {
    if let Some(word) = bytes.first_chunk_mut() {
        *word = u32::from_be_bytes(*word).wrapping_add(amount).to_be_bytes();
    }
}
