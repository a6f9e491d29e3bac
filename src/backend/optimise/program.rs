//! A whole story with every name looked up, and no address yet given out.

use std::ops::{Index, IndexMut};

use super::code::Operand;

/// An item, by its place in the program. Unlike the linker's ids, these depend only on the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Name(pub u32);

/// A function, an array, a string or an object.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub sort: Sort,
    pub bytes: Vec<u8>,
    /// In order, each word to which the address of an item is to be added.
    pub references: Vec<(u32, Name)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Function,
    String,
    /// Data that nothing writes to. In ROM it costs nothing when the story is saved for undo.
    Table,
    Array,
    /// An array of so many bytes that start as zeroes.
    Zeroes(u32),
    /// A word that operands read and write.
    Variable,
    Object,
}

/// Something for each item.
#[derive(Clone, Debug)]
pub(crate) struct ByName<T>(pub Vec<T>);

pub(crate) type Items = ByName<Item>;

impl<T> ByName<T> {
    pub(crate) fn add(&mut self, value: T) -> Name {
        self.0.push(value);
        Name(self.0.len() as u32 - 1)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Name, &T)> {
        (0..).map(Name).zip(&self.0)
    }

    pub(super) fn get(&self, name: Name) -> Option<&T> {
        self.0.get(name.0 as usize)
    }

    pub(super) fn map<U>(&self, change: impl FnMut(&T) -> U) -> ByName<U> {
        ByName(self.0.iter().map(change).collect())
    }
}

impl<T> Index<Name> for ByName<T> {
    type Output = T;

    fn index(&self, name: Name) -> &T {
        &self.0[name.0 as usize]
    }
}

impl<T> IndexMut<Name> for ByName<T> {
    fn index_mut(&mut self, name: Name) -> &mut T {
        &mut self.0[name.0 as usize]
    }
}

impl Item {
    pub(crate) fn new(sort: Sort, bytes: Vec<u8>) -> Item {
        Item { sort, bytes, references: Vec::new() }
    }

    /// The constant that so many bytes hold at the start of play, unless they are part of an address.
    pub(super) fn read(&self, offset: usize, width: usize) -> Option<Operand> {
        let bytes = self.bytes.get(offset..offset.checked_add(width)?)?;
        let number = bytes.iter().fold(0, |number, &byte| number << 8 | i32::from(byte));
        let next = self.references.partition_point(|&(at, _)| at as usize + 4 <= offset);
        match self.references.get(next) {
            Some(&(at, name)) if (at as usize, width) == (offset, 4) => {
                Some(Operand::Address(name, number))
            }
            Some(&(at, _)) if (at as usize) < offset + width => None,
            _ => Some(Operand::Number(number)),
        }
    }

    /// Appends a constant as a word.
    pub(super) fn push(&mut self, constant: Operand) {
        let number = match constant {
            Operand::Address(name, offset) | Operand::Memory(name, offset) => {
                self.references.push((self.bytes.len() as u32, name));
                offset
            }
            _ => constant.number().unwrap_or(0),
        };
        self.bytes.extend(number.to_be_bytes());
    }
}
