//! How Inform 6 lays out objects, the dictionary and grammar. The linker writes them so, and the
//! kits and an interpreter's accelerated functions read them.

/// An object is a type byte, its attribute bits, and six words: the next object, its name, its
/// property table, its parent, its sibling and its child. The table is a count and then entries
/// sorted by number: a half-word each for the number and the length, the words' address, and flags.
pub(crate) mod object {
    pub(crate) const TYPE: u8 = 0x70;
    /// The bits before this are those of the type byte.
    pub(crate) const FIRST_ATTRIBUTE_BIT: u16 = 8;
    pub(crate) const FIELDS: usize = 6;
    pub(crate) const TABLE_FIELD: u32 = 2;
    pub(crate) const PARENT_FIELD: u32 = 3;
    pub(crate) const TABLE_ENTRY_SIZE: usize = 10;
    /// The number of `name`, where code can tell.
    pub(crate) const NAME_PROPERTY: u16 = 1;
    /// The property that lists an object's classes.
    pub(crate) const CLASSES_PROPERTY: u16 = 2;
    pub(crate) const FIRST_PROPERTY: u16 = 3;
}

/// A property's *description* is an array: its sort, its number or bit, whether it is either/or, its
/// name, its owners, and -1.
pub(crate) mod description {
    pub(crate) const NUMBERED: i32 = 1;
    pub(crate) const ATTRIBUTE: i32 = 2;
    pub(crate) const KEY_AT: usize = 1;
    pub(crate) const NAME_AT: usize = 3;
    pub(crate) const OWNERS_AT: usize = 4;
}

/// The first byte of an entry of the dictionary, and the flags that say how its word is used.
pub(crate) mod word {
    /// An entry is [`TYPE`], so many letters, and three half-words: flags, the verb, and a spare.
    pub(crate) const fn entry_size(letters: usize) -> usize {
        low_byte(letters, 2) + 1
    }

    /// Where in an entry the low byte of one of its half-words is, counting them from zero.
    pub(crate) const fn low_byte(letters: usize, field: usize) -> usize {
        letters + 2 * (field + 1)
    }

    pub(crate) const TYPE: u8 = 0x60;
    pub(crate) const VERB: u16 = 0x41;
    pub(crate) const META: u16 = 0x02;
    pub(crate) const PLURAL: u16 = 0x04;
    pub(crate) const PREPOSITION: u16 = 0x08;
    pub(crate) const NOUN: u16 = 0x80;
}

/// The first byte of a token, in grammar version 2.
pub(crate) mod token {
    pub(crate) const ELEMENTARY: u8 = 0x01;
    pub(crate) const WORD: u8 = 0x42;
    pub(crate) const NOUN_FILTER: u8 = 0x83;
    pub(crate) const ATTRIBUTE: u8 = 0x04;
    pub(crate) const SCOPE_FILTER: u8 = 0x85;
    pub(crate) const FUNCTION: u8 = 0x86;
    pub(crate) const END_OF_LINE: u8 = 0x0F;
    /// Added to a word that is an alternative to the one before, and to the one after.
    pub(crate) const AFTER_SLASH: u8 = 0x10;
    pub(crate) const BEFORE_SLASH: u8 = 0x20;
}
