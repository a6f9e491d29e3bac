//! The table of every definition in a story, in which plugs are matched to what they name.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::hash_map::Entry as MapEntry;

use rustc_hash::FxHashMap;

use super::{Cause, Inputs, LinkError, Obstacle};
use crate::glulx::{Body, Chunk, Definition, Unit};
use crate::inter::{Symbol, Value};

/// No chain of definitions that only rename one another is followed further.
pub(super) const CHAIN_LIMIT: usize = 200;

/// The index of an entry.
pub(super) type Id = usize;

/// Where a definition is from. Of two with one name, the later in this order is the one kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Fallback,
    Kit,
    /// The veneer, and the linker's own tables.
    Linker,
    Story,
}

/// Where objects keep a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Storage {
    /// In this bit, counted from the start of the object.
    Attribute(u32),
    /// In the entry of the property table with this number.
    Numbered(u16),
}

pub(super) struct Entry<'a> {
    pub symbol: Symbol,
    pub rank: Rank,
    pub body: Cow<'a, Body>,
    pub storage: Option<Storage>,
}

pub(super) struct Program<'a> {
    pub entries: Vec<Entry<'a>>,
    pub units: Vec<&'a Unit>,
    /// Paths and plugs alike.
    ids: FxHashMap<Symbol, Id>,
    exports: Vec<Symbol>,
    /// Inform 6 ignores case, and the kits sometimes rely on that. This is made when a plug is first not found.
    folded_exports: OnceCell<FxHashMap<String, Symbol>>,
    /// The next number of each series.
    series: FxHashMap<&'static str, i32>,
    pub errors: Vec<LinkError>,
}

impl<'a> Program<'a> {
    pub fn new(veneer: &'a Unit, inputs: &Inputs<'a>) -> Self {
        let kits = inputs.kits.iter().map(|unit| (*unit, Rank::Kit));
        let story = inputs.story.iter().map(|unit| (*unit, Rank::Story));
        let units: Vec<(&Unit, Rank)> =
            std::iter::once((veneer, Rank::Linker)).chain(kits).chain(story).collect();
        let count: usize = units.iter().map(|(unit, _)| unit.definitions.len()).sum();
        let mut program = Self {
            entries: Vec::with_capacity(count + count / 8),
            units: units.iter().map(|(unit, _)| *unit).collect(),
            ids: FxHashMap::with_capacity_and_hasher(count + count / 4, Default::default()),
            exports: Vec::new(),
            folded_exports: OnceCell::new(),
            series: FxHashMap::default(),
            errors: Vec::new(),
        };
        for (unit, rank) in units {
            unit.definitions
                .iter()
                .for_each(|definition| program.add(definition, rank, &inputs.replaced));
            let faults = unit.faults.iter().cloned();
            program.errors.extend(
                faults.map(|(within, fault)| LinkError { within, cause: Cause::Code(fault) }),
            );
        }
        program
    }

    fn add(&mut self, definition: &'a Definition, rank: Rank, replaced: &[Symbol]) {
        let body = match definition.body {
            Body::Serial { series, first } => {
                let next = self.series.entry(series).or_insert(first);
                *next += 1;
                Cow::Owned(Body::Alias((*next - 1).into()))
            }
            _ => Cow::Borrowed(&definition.body),
        };
        let (id, symbol) = (self.entries.len(), definition.symbol);
        let rank = if definition.is_fallback { Rank::Fallback } else { rank };
        self.entries.push(Entry { symbol, rank, body, storage: None });
        if self.ids.insert(symbol, id).is_some() {
            self.report(id, Obstacle::Doubled { name: symbol, other: symbol });
        }
        let Some(name) = definition.export else { return };
        match self.ids.entry(name) {
            MapEntry::Vacant(vacant) => {
                vacant.insert(id);
                self.exports.push(name);
            }
            MapEntry::Occupied(occupied) => {
                let rival = *occupied.get();
                self.settle(name, rival, id, replaced.contains(&name));
            }
        }
    }

    /// Decides between two definitions exported as `name`. The one that loses becomes a name for the other.
    fn settle(&mut self, name: Symbol, earlier: Id, later: Id, is_replaced: bool) {
        let (first, second) = (&self.entries[earlier], &self.entries[later]);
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
                    && (is_replaced || self.entries[kept].rank == Rank::Linker)
            }
        };
        if !is_allowed {
            self.report(later, Obstacle::Doubled { name, other: self.entries[earlier].symbol });
        }
        if let Some(merged) = merged {
            self.set(kept, merged);
        }
        self.set(dropped, Body::Alias(self.entries[kept].symbol.into()));
        self.ids.insert(name, kept);
    }

    /// Adds one of the linker's own definitions, which takes the place of any other with its name.
    pub fn define(&mut self, name: Symbol, body: Body) -> Id {
        self.ids.insert(name, self.entries.len());
        self.entries.push(Entry {
            symbol: name,
            rank: Rank::Linker,
            body: Cow::Owned(body),
            storage: None,
        });
        self.entries.len() - 1
    }

    pub fn set(&mut self, id: Id, body: Body) {
        self.entries[id].body = Cow::Owned(body);
    }

    pub fn body(&self, id: Id) -> &Body {
        &self.entries[id].body
    }

    /// The definition of `symbol` itself.
    pub fn find(&self, symbol: Symbol) -> Option<Id> {
        self.ids.get(&symbol).or_else(|| self.ids.get(self.export_spelled_like(symbol)?)).copied()
    }

    #[cold]
    fn export_spelled_like(&self, plug: Symbol) -> Option<&Symbol> {
        let folded = |name: &Symbol| name.as_str().to_ascii_lowercase();
        let exports = self
            .folded_exports
            .get_or_init(|| self.exports.iter().rev().map(|name| (folded(name), *name)).collect());
        exports.get(&folded(&plug))
    }

    /// The definition that `symbol` comes to, past any that only rename another.
    pub fn resolve(&self, symbol: Symbol) -> Result<Id, Obstacle> {
        let mut name = symbol;
        for _ in 0..CHAIN_LIMIT {
            let id = self.find(name).ok_or(Obstacle::Missing { name })?;
            match self.body(id) {
                Body::Alias(Value::Symbol(next)) => name = *next,
                _ => return Ok(id),
            }
        }
        Err(Obstacle::Circular { name: symbol })
    }

    /// The bytes of the entry `id`, if they are known: for a copy, those of its original.
    pub fn chunk(&self, mut id: Id) -> Option<&Chunk> {
        for _ in 0..CHAIN_LIMIT {
            match self.body(id) {
                Body::Copy(Value::Symbol(original)) => id = self.resolve(*original).ok()?,
                body => return body.chunk(),
            }
        }
        None
    }

    pub fn report(&mut self, within: Id, obstacle: Obstacle) {
        self.errors
            .push(LinkError { within: self.entries[within].symbol, cause: Cause::Link(obstacle) });
    }

    /// The value of `outcome`, or `None` once its obstacle has been reported.
    pub fn checked<T>(&mut self, within: Id, outcome: Result<T, Obstacle>) -> Option<T> {
        outcome.map_err(|obstacle| self.report(within, obstacle)).ok()
    }
}
