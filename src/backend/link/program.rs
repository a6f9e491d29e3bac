//! The story while its tables are made: plugs are matched to definitions, and numbers are given out.
//!
//! Each piece that is set here is noted with what it was, so that it can all be undone for the next link.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::meanings::{CHAIN_LIMIT, Storage};
use super::members::{Form, Members, Notable, Rank};
use super::names::Names;
use super::pieces::{Id, Operand, Piece, Term};
use super::{Cause, LinkError, Obstacle};
use crate::abi::VENEER;
use crate::backend::glulx::Body;
use crate::inter::{Atom, Symbol, Value};

/// A definition that is exported, or that awaits layout.
pub(super) struct Entry<'a> {
    pub id: Id,
    pub rank: Rank,
    pub body: Cow<'a, Body>,
    pub form: &'a Form,
}

pub(super) struct Program<'a> {
    pub names: &'a mut Names,
    pub members: &'a Members,
    /// In the order of the units.
    pub entries: Vec<Entry<'a>>,
    /// For each name that is exported, the entry that has it.
    exported: FxHashMap<Id, usize>,
    pub storage: FxHashMap<Id, Storage>,
    /// The linker's own definitions.
    pub tables: Vec<Id>,
    pub displaced: Vec<(Id, Piece)>,
    pub errors: Vec<LinkError>,
}

impl<'a> Program<'a> {
    pub(super) fn new(names: &'a mut Names, members: &'a Members, replaced: &[Symbol]) -> Self {
        let (entries, exported, storage, tables, displaced, errors) = Default::default();
        let mut program =
            Self { names, members, entries, exported, storage, tables, displaced, errors };
        let mut series = FxHashMap::default();
        for member in &members.all {
            for notable @ Notable { id, form, .. } in &member.notables {
                let number = program.number_serial(notable, &mut series);
                if number.is_some() && notable.export.is_none() {
                    continue;
                }
                let definition = &member.unit.definitions[notable.index as usize];
                let body = number.map(|number| Cow::Owned(Body::Alias(number.into())));
                let body = body.unwrap_or(Cow::Borrowed(&definition.body));
                let entry = Entry { id: *id, rank: member.rank.of(definition), body, form };
                program.add(entry, notable.export, replaced);
            }
        }
        program
    }

    fn number_serial(&mut self, notable: &Notable, all: &mut FxHashMap<Atom, i32>) -> Option<i32> {
        let Form::Serial { series, first } = notable.form else { return None };
        let next = all.entry(series).or_insert(first);
        let number = std::mem::replace(next, *next + 1);
        self.names.pieces[notable.id] = Piece::Alias(Operand::Number(number.cast_unsigned()));
        Some(number)
    }

    fn add(&mut self, entry: Entry<'a>, export: Option<Id>, replaced: &[Symbol]) {
        let (place, id) = (self.entries.len(), entry.id);
        if let Piece::Awaiting(own) = &mut self.names.pieces[id] {
            *own = place as u32;
        }
        self.entries.push(entry);
        let Some(export) = export else { return };
        let kept = match self.exported.get(&export) {
            Some(&earlier) => self.settle(export, [earlier, place], replaced),
            None => place,
        };
        self.exported.insert(export, kept);
        self.set_piece(export, Piece::Alias(Operand::Named(self.entries[kept].id)));
    }

    /// Decides between two entries exported under one name, and gives the one that is kept. The other
    /// becomes a name for it.
    fn settle(&mut self, export: Id, [earlier, later]: [usize; 2], replaced: &[Symbol]) -> usize {
        let (name, first, second) =
            (self.symbol(export), &self.entries[earlier], &self.entries[later]);
        let (kept, dropped) =
            if second.rank > first.rank { (later, earlier) } else { (earlier, later) };
        let mut merged = None;
        let is_allowed = match (&*self.entries[kept].body, &*self.entries[dropped].body) {
            _ if self.entries[dropped].rank == Rank::Fallback => true,
            (Body::Property(kept), Body::Property(dropped)) => {
                let mut property = (**kept).clone();
                property.owners.extend(&dropped.owners);
                property.name = dropped.name.clone().or(property.name);
                merged = Some(Body::Property(property.into()));
                true
            }
            (Body::Alias(Value::Number(kept)), Body::Alias(Value::Number(dropped)))
                if kept == dropped =>
            {
                true
            }
            _ => {
                first.rank != second.rank
                    && (replaced.contains(&name) || self.entries[kept].rank == Rank::Linker)
            }
        };
        if !is_allowed {
            self.report(second.id, Obstacle::Doubled { name, other: self.symbol(first.id) });
        }
        if let Some(merged) = merged {
            self.entries[kept].body = Cow::Owned(merged);
        }
        let winner = Operand::Named(self.entries[kept].id);
        self.set_piece(self.entries[dropped].id, Piece::Alias(winner));
        kept
    }

    /// Has each plug that nothing defines stand for one that differs from it only in its capitals.
    pub(super) fn overlook_capitals(&mut self) {
        for index in 0..self.names.plugs.len() {
            let plug = self.names.plugs[index];
            if matches!(self.names.pieces[plug], Piece::Undefined)
                && let Some(entry) = self.exporter(self.symbol(plug))
            {
                self.set_piece(plug, Piece::Alias(Operand::Named(self.entries[entry].id)));
            }
        }
    }

    /// The place among the entries of what is exported under a name, or else of the first that is
    /// exported under it in other capitals.
    pub(super) fn exporter(&self, name: Symbol) -> Option<usize> {
        let exact = self.names.known(name).and_then(|id| self.exported.get(&id));
        let alike = || self.members.exports.get(&name.as_str().to_ascii_lowercase());
        exact.or_else(|| alike()?.iter().filter_map(|id| self.exported.get(id)).min()).copied()
    }

    /// Adds one of the linker's own definitions, which takes the place of any other with its name.
    pub(super) fn define(&mut self, name: Symbol, body: Body) -> Id {
        let id = self.names.id(name);
        self.tables.push(id);
        self.set(id, body);
        id
    }

    pub(super) fn set(&mut self, id: Id, body: Body) {
        let piece = self.names.piece(id, &body, Term::OneLayout);
        self.set_piece(id, piece);
    }

    pub(super) fn set_piece(&mut self, id: Id, piece: Piece) {
        self.displaced.push((id, std::mem::replace(&mut self.names.pieces[id], piece)));
    }

    /// The entries that still await layout, in order.
    pub(super) fn awaiting(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.entries.iter().filter(|entry| self.awaited(entry.id).is_some())
    }

    /// The entry with this id, if it still awaits layout.
    pub(super) fn awaited(&self, id: Id) -> Option<&Entry<'a>> {
        let Piece::Awaiting(place) = self.names.pieces[id] else { return None };
        Some(&self.entries[place as usize])
    }

    /// The symbol of a definition.
    pub(super) fn symbol(&self, id: Id) -> Symbol {
        self.names.symbol(id).unwrap_or(VENEER.start)
    }

    /// The definition that `symbol` comes to, past any that only rename another.
    pub(super) fn resolve(&self, symbol: Symbol) -> Result<Id, Obstacle> {
        let exported = || Some(self.entries[self.exporter(symbol)?].id);
        let id = self.names.known(symbol).or_else(exported);
        self.follow(id.ok_or(Obstacle::Missing { name: symbol })?)
    }

    /// The same, from an id.
    pub(super) fn follow(&self, start: Id) -> Result<Id, Obstacle> {
        let mut id = start;
        for _ in 0..CHAIN_LIMIT {
            id = match self.names.pieces[id] {
                Piece::Alias(Operand::Named(next)) if self.names.symbol(next).is_some() => next,
                Piece::Undefined => {
                    let entry = self.names.symbol(id).and_then(|name| self.exporter(name));
                    self.entries[entry.ok_or_else(|| self.names.missing(id))?].id
                }
                _ => return Ok(id),
            };
        }
        Err(self.names.circular(start))
    }

    pub(super) fn is_defined(&self, symbol: Symbol) -> bool {
        let is_defined = |id: Id| !matches!(self.names.pieces[id], Piece::Undefined);
        self.names.known(symbol).is_some_and(is_defined) || self.exporter(symbol).is_some()
    }

    /// The number that `symbol` is plainly defined as, if it is.
    pub(super) fn number(&self, symbol: Symbol) -> Result<Option<i32>, Obstacle> {
        match self.names.pieces[self.resolve(symbol)?] {
            Piece::Alias(Operand::Number(number)) => Ok(Some(number.cast_signed())),
            _ => Ok(None),
        }
    }

    pub(super) fn report(&mut self, within: Id, obstacle: Obstacle) {
        self.errors.push(LinkError { within: self.symbol(within), cause: Cause::Link(obstacle) });
    }

    /// The value of `outcome`, or `None` once its obstacle has been reported.
    pub(super) fn checked<T>(&mut self, within: Id, outcome: Result<T, Obstacle>) -> Option<T> {
        outcome.map_err(|obstacle| self.report(within, obstacle)).ok()
    }
}
