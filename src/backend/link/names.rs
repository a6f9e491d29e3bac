//! Gives every symbol, string, word and sum an id, and turns definitions into pieces that have only ids.
//!
//! All the hashing of a unit's names is done here, once, however many links the unit is part of.

use std::sync::Arc;

use la_arena::{Arena, ArenaMap};
use rustc_hash::FxHashMap;

use super::meanings::{Meaning, Meanings};
use super::pieces::{Area, Draft, Fixup, Id, ORIGIN, Operand, Piece, Store, Term, Usage};
use super::sorted::Sorted;
use crate::backend::glulx::{Body, Chunk, Slot, encode_string};
use crate::inter::{Arithmetic, Symbol, Value};

pub(super) struct Names {
    pub pieces: Arena<Piece>,
    pub meanings: Meanings,
    pub store: Store,
    /// The kits compare strings by address, so equal ones are merged and all are in order.
    pub strings: Sorted<Arc<str>>,
    /// By their spellings in the dictionary, before those are cut short.
    pub words: Sorted<Arc<[u8]>>,
    pub plugs: Vec<Id>,
    /// By the symbol's index. [`ORIGIN`], which has no symbol, stands for none.
    ids: Vec<Id>,
    symbols: ArenaMap<Id, Symbol>,
    sums: FxHashMap<Value, Id>,
    /// It is kept only for its room.
    draft: Draft,
}

impl Names {
    /// With room for the names of so many definitions.
    pub(super) fn for_definitions(count: usize) -> Names {
        let count = count + count / 4;
        let mut names = Names {
            pieces: Arena::with_capacity(count),
            meanings: Meanings::with_capacity(count),
            store: Store::for_definitions(count),
            strings: Sorted::default(),
            words: Sorted::default(),
            plugs: Vec::new(),
            ids: Vec::new(),
            symbols: ArenaMap::with_capacity(count),
            sums: FxHashMap::default(),
            draft: Draft::default(),
        };
        names.add(Piece::Alias(Operand::Number(0)));
        names
    }

    pub(super) fn add(&mut self, piece: Piece) -> Id {
        let id = self.pieces.alloc(Piece::Undefined);
        self.define(id, piece);
        id
    }

    pub(super) fn define(&mut self, id: Id, piece: Piece) {
        self.meanings.insert(id, Meaning::at_first(id, &piece));
        self.pieces[id] = piece;
    }

    pub(super) fn id(&mut self, symbol: Symbol) -> Id {
        self.known(symbol).unwrap_or_else(|| {
            let id = self.add(Piece::Undefined);
            self.ids.resize(self.ids.len().max(symbol.index() + 1), ORIGIN);
            self.ids[symbol.index()] = id;
            self.symbols.insert(id, symbol);
            self.plugs.extend(symbol.is_plug().then_some(id));
            id
        })
    }

    /// The id of a symbol that has ever been mentioned.
    pub(super) fn known(&self, symbol: Symbol) -> Option<Id> {
        self.ids.get(symbol.index()).copied().filter(|&id| id != ORIGIN)
    }

    pub(super) fn symbol(&self, id: Id) -> Option<Symbol> {
        self.symbols.get(id).copied()
    }

    pub(super) fn word(&mut self, text: &str) -> Id {
        // The parser reads commands as Latin-1, so nothing else can be typed.
        let byte = |character| u8::try_from(character).unwrap_or(b'?').to_ascii_lowercase();
        let spelling: Vec<u8> = text.chars().map(byte).collect();
        self.words.find(&spelling[..]).unwrap_or_else(|| {
            let id = self.add(Piece::Undefined);
            self.words.add(spelling.into(), id);
            id
        })
    }

    fn string(&mut self, text: &Arc<str>) -> Id {
        self.strings.find(&**text).unwrap_or_else(|| {
            let mut bytes = Vec::with_capacity(text.len() + 2);
            encode_string(text, &mut bytes);
            let filling = self.store.fill(Term::Lasting, &bytes, &[]);
            let id = self.add(Piece::Filled(Area::Strings, filling));
            self.strings.add(text.clone(), id);
            id
        })
    }

    pub(super) fn operand(&mut self, value: &Value) -> Operand {
        match *value {
            Value::Number(number) => Operand::Number(number.cast_unsigned()),
            Value::Real(bits) => Operand::Number(bits),
            _ => Operand::Named(self.target(value)),
        }
    }

    fn target(&mut self, value: &Value) -> Id {
        match value {
            Value::Symbol(symbol) => self.id(*symbol),
            Value::Text(text) => self.string(text),
            Value::Word { text, .. } => self.word(text),
            _ if let Some(&id) = self.sums.get(value) => id,
            Value::Computed(arithmetic, operands) => self.sum(value, *arithmetic, operands),
            _ => self.sum(value, Arithmetic::Sum, std::slice::from_ref(value)),
        }
    }

    fn sum(&mut self, whole: &Value, arithmetic: Arithmetic, operands: &[Value]) -> Id {
        let zero = Operand::Number(0);
        let first = operands.first().map_or(zero, |first| self.operand(first));
        let mut id = self.add(Piece::Computed(Arithmetic::Sum, [first, zero]));
        for operand in operands.iter().skip(1) {
            let right = self.operand(operand);
            id = self.add(Piece::Computed(arithmetic, [Operand::Named(id), right]));
        }
        self.sums.insert(whole.clone(), id);
        id
    }

    /// What the definition with this id is.
    pub(super) fn piece(&mut self, id: Id, body: &Body, term: Term) -> Piece {
        match body {
            Body::Function(chunk) => self.filled(id, Area::Code, chunk, term),
            Body::Data(chunk) => self.filled(id, Area::Data, chunk, term),
            Body::Variable(chunk) => self.filled(id, Area::Variable, chunk, term),
            Body::Copy(original) => Piece::Copy(self.id(*original)),
            &Body::Zeroes { width, bounded, ref extent } => {
                Piece::Zeroes { width, bounded, extent: self.operand(extent) }
            }
            Body::Alias(value) => Piece::Alias(self.operand(value)),
            Body::Late(value) => Piece::Late(self.operand(value)),
            _ => Piece::Awaiting(0),
        }
    }

    fn filled(&mut self, id: Id, area: Area, chunk: &Chunk, term: Term) -> Piece {
        let mut draft = std::mem::take(&mut self.draft);
        draft.clear();
        draft.bytes.extend(&chunk.bytes);
        for relocation in &chunk.relocations {
            let (offset, usage) = (relocation.offset, Usage::of(relocation));
            let target = match (relocation.slot, &relocation.value) {
                (Slot::Interior, Value::Number(within)) => {
                    draft.bytes[offset as usize..][..4].copy_from_slice(&within.to_be_bytes());
                    id
                }
                (_, value) => self.target(value),
            };
            draft.fixups.push(Fixup { offset, target, usage });
        }
        let filling = self.store.fill(term, &draft.bytes, &draft.fixups);
        self.draft = draft;
        Piece::Filled(area, filling)
    }
}
