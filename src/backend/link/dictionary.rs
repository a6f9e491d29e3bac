//! The command parser's dictionary.
//!
//! It is a count and then the entries, sorted. An entry is the byte `$60`, the word cut or padded to
//! `DICT_WORD_SIZE` bytes, and three half-words: flags, the verb's number counted down from `$FFFF`, and zero.

use rustc_hash::FxHashMap;

use super::Obstacle;
use super::pieces::{Id, ORIGIN, Piece};
use super::program::Program;
use crate::abi::{INFORM6, memory::word};
use crate::backend::glulx::{Body, Chunk};

/// What grammar adds to the words that are used outside it.
pub(super) struct Dictionary {
    word_size: usize,
    flags: FxHashMap<Id, u16>,
    /// By the word as it is cut short.
    verbs: FxHashMap<Id, u16>,
}

impl Dictionary {
    pub(super) fn new(program: &mut Program<'_>) -> Self {
        let word_size = program.checked(ORIGIN, word_size(program)).unwrap_or(4);
        Self { word_size, flags: FxHashMap::default(), verbs: FxHashMap::default() }
    }

    pub(super) fn add(&mut self, program: &mut Program<'_>, word: &str, flags: u16) {
        *self.flags.entry(program.names.word(word)).or_default() |= flags;
    }

    /// Makes `word` a name of the verb with this number, unless it is another's already.
    pub(super) fn add_verb(
        &mut self,
        program: &mut Program<'_>,
        word: &str,
        verb: u16,
        flags: u16,
    ) -> bool {
        let word: String = word.chars().take(self.word_size).collect();
        let id = program.names.word(&word);
        let is_free = !self.verbs.contains_key(&id);
        if is_free {
            self.verbs.insert(id, verb);
            self.add(program, &word, flags);
        }
        is_free
    }

    /// Defines the table, which it gives, each word, and the offsets in an entry that the kits use.
    pub(super) fn lay_out(self, program: &mut Program<'_>) -> Id {
        program.names.words.sort();
        let (mut table, mut count, mut offsets) = (Chunk::of_words([&0.into()]), 0u32, Vec::new());
        let words = program.names.words.in_order();
        for alike in words.chunk_by(|(one, _), (other, _)| self.cut(one) == self.cut(other)) {
            let flags = alike.iter().map(|(spelling, id)| self.flags_of(program, spelling, *id));
            let flags @ 1.. = flags.fold(0, |all, flags| all | flags) else { continue };
            offsets.extend(alike.iter().map(|(_, id)| (*id, table.size())));
            let padded = self.cut(&alike[0].0).iter().chain(std::iter::repeat(&0));
            table.bytes.push(word::TYPE);
            table.bytes.extend(padded.take(self.word_size));
            let verb = self.verbs.get(&alike[0].1).map_or(0, |verb| !verb);
            [flags, verb, 0].into_iter().for_each(|it| table.short(it));
            count += 1;
        }
        table.bytes[..4].copy_from_slice(&count.to_be_bytes());
        let table = program.define(INFORM6.dictionary_table, Body::Data(table));
        for (word, offset) in offsets {
            program.set_piece(word, Piece::Within(table, offset));
        }
        for (field, name) in (0..).zip([INFORM6.word_flags, INFORM6.word_verb, INFORM6.word_spare])
        {
            let low_byte = word::low_byte(self.word_size, field);
            program.define(name, Body::Alias(low_byte.into()));
        }
        table
    }

    fn cut<'s>(&self, spelling: &'s [u8]) -> &'s [u8] {
        &spelling[..spelling.len().min(self.word_size)]
    }

    /// Zero for a word that the story no longer has.
    fn flags_of(&self, program: &Program<'_>, spelling: &[u8], id: Id) -> u16 {
        let uses = program.members.words.get(&id).copied().unwrap_or_default();
        // Inform 6 stops reading a word where it cuts it short, and so misses a mark after it.
        let is_plural = uses.plural > 0 && spelling.len() <= self.word_size;
        let flag = |flag, is_set| if is_set { flag } else { 0 };
        let in_grammar = self.flags.get(&id).copied().unwrap_or_default();
        in_grammar | flag(word::NOUN, uses.all > 0) | flag(word::PLURAL, is_plural)
    }
}

fn word_size(program: &Program<'_>) -> Result<usize, Obstacle> {
    let name = INFORM6.dictionary_word_size;
    match program.number(name)? {
        Some(size @ 4..128) => Ok(size as usize),
        Some(value) => Err(Obstacle::OutOfRange { what: "the length of a dictionary word", value }),
        None => Err(Obstacle::WrongSort { name, wanted: "a plain number" }),
    }
}
