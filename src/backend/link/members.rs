//! The units of a story, each with its definitions made into pieces, as they come and go.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Inputs;
use super::names::Names;
use super::objects::Object;
use super::pieces::{Id, Operand, Piece, Term};
use crate::backend::glulx::{Body, Definition, Unit};
use crate::inter::{Atom, Symbol};

/// Where a definition is from. Of two with one name, the later in this order is the one kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Rank {
    Fallback,
    Kit,
    /// The veneer, and the linker's own tables.
    Linker,
    Story,
}

impl Rank {
    /// That of a definition in a unit of this rank.
    pub(super) fn of(self, definition: &Definition) -> Rank {
        if definition.is_fallback { Rank::Fallback } else { self }
    }
}

pub(super) struct Member {
    pub unit: Arc<Unit>,
    pub rank: Rank,
    /// The id of each definition.
    pub ids: Box<[Id]>,
    pub notables: Box<[Notable]>,
}

/// A definition that is exported, or that the story-wide tables are made from.
pub(super) struct Notable {
    pub id: Id,
    /// Its place in the unit.
    pub index: u32,
    pub export: Option<Id>,
    pub form: Form,
}

/// Those bodies that a story has thousands of, with their names looked up.
pub(super) enum Form {
    Serial { series: Atom, first: i32 },
    Object(Box<Object>),
    Inline(Box<[Operand]>),
    Other,
}

/// How many times a word is used outside grammar, and how many of those are as a plural.
#[derive(Clone, Copy, Default)]
pub(super) struct WordUses {
    pub all: i32,
    pub plural: i32,
}

#[derive(Default)]
pub(super) struct Members {
    pub all: Vec<Member>,
    pub words: FxHashMap<Id, WordUses>,
    /// How many times each plug such as `##Take` is used.
    pub actions: FxHashMap<Symbol, i32>,
    /// Inform 6 ignores case, and the kits sometimes rely on that. These are all the names that have
    /// ever been exported, in lower case.
    pub exports: FxHashMap<String, Vec<Id>>,
    /// The symbols that have been defined while they were defined already.
    pub doubled: Vec<Symbol>,
    /// How many units have faults.
    pub faulty: usize,
}

/// Which of a unit's definitions to deal with.
type Wanted = fn(&Body) -> bool;

/// Whether nothing but its address matters to the rest of the story.
pub(super) fn is_plain(body: &Body) -> bool {
    matches!(
        body,
        Body::Function(_) | Body::Data(_) | Body::Zeroes { .. } | Body::Copy(_) | Body::Late(_)
    )
}

impl Members {
    /// Makes these the units of `inputs`. Only those that are new or gone are looked into.
    pub(super) fn update(&mut self, names: &mut Names, inputs: &Inputs<'_>) {
        let identity = |unit: &Arc<Unit>, rank| (Arc::as_ptr(unit), rank);
        let mut former: Vec<_> = self.all.drain(..).map(Some).collect();
        let places = former.iter().flatten().zip(0..);
        let places: FxHashMap<_, usize> =
            places.map(|(member, place)| (identity(&member.unit, member.rank), place)).collect();
        let kept =
            inputs.ranked().map(|(unit, rank)| former[*places.get(&identity(unit, rank))?].take());
        let kept: Vec<_> = kept.collect();
        for gone in former.into_iter().flatten() {
            self.count_uses(names, &gone.unit, -1);
            gone.undefine(names, |_| true);
        }
        for (member, (unit, rank)) in kept.into_iter().zip(inputs.ranked()) {
            match member {
                Some(member) => self.all.push(member),
                None => self.add(names, unit, rank),
            }
        }
    }

    pub(super) fn add(&mut self, names: &mut Names, unit: &Arc<Unit>, rank: Rank) {
        self.count_uses(names, unit, 1);
        let member = self.admit(names, unit, rank, |_| true);
        self.all.push(member);
    }

    /// Puts units in the places of others that differ from them only in their plain definitions.
    pub(super) fn replace(&mut self, names: &mut Names, units: &[(usize, &Arc<Unit>)]) {
        units.iter().for_each(|&(place, _)| self.all[place].undefine(names, is_plain));
        for &(place, unit) in units {
            self.all[place] = self.admit(names, unit, self.all[place].rank, is_plain);
        }
    }

    fn count_uses(&mut self, names: &mut Names, unit: &Unit, change: i32) {
        for (word, is_plural) in &unit.words {
            let uses = self.words.entry(names.word(word)).or_default();
            uses.all += change;
            uses.plural += change * i32::from(*is_plural);
        }
        unit.actions.iter().for_each(|&action| *self.actions.entry(action).or_default() += change);
        if !unit.faults.is_empty() {
            self.faulty = self.faulty.saturating_add_signed(change as isize);
        }
    }

    fn admit(&mut self, names: &mut Names, unit: &Arc<Unit>, rank: Rank, wanted: Wanted) -> Member {
        let (mut ids, mut notables) = (Vec::with_capacity(unit.definitions.len()), Vec::new());
        for (index, definition) in (0..).zip(&unit.definitions) {
            let id = names.id(definition.symbol);
            if wanted(&definition.body) {
                let is_doubled = !matches!(names.pieces[id], Piece::Undefined);
                self.doubled.extend(is_doubled.then_some(definition.symbol));
                let piece = names.piece(id, &definition.body, Term::Lasting);
                names.define(id, piece);
            }
            let export = definition.export.map(|name| self.export(names, name));
            if export.is_some() || definition.body.awaits_layout() {
                let form = Form::of(names, definition, rank.of(definition));
                notables.push(Notable { id, index, export, form });
            }
            ids.push(id);
        }
        Member { unit: unit.clone(), rank, ids: ids.into(), notables: notables.into() }
    }

    fn export(&mut self, names: &mut Names, name: Symbol) -> Id {
        let id = names.id(name);
        let alike = self.exports.entry(name.as_str().to_ascii_lowercase()).or_default();
        alike.extend((!alike.contains(&id)).then_some(id));
        id
    }
}

impl Member {
    pub(super) fn definitions(&self) -> impl Iterator<Item = (Id, &Definition)> {
        self.ids.iter().copied().zip(&self.unit.definitions)
    }

    fn undefine(&self, names: &mut Names, wanted: Wanted) {
        for (id, _) in self.definitions().filter(|(_, definition)| wanted(&definition.body)) {
            names.define(id, Piece::Undefined);
        }
    }

    /// The symbols that only one of this and `unit` defines.
    pub(super) fn comings_and_goings(&self, unit: &Unit) -> Vec<Symbol> {
        let [old, new] = [&*self.unit, unit].map(|it| it.definitions.iter().map(|it| it.symbol));
        if old.clone().eq(new.clone()) {
            return Vec::new();
        }
        let [old, new] = [old, new].map(FxHashSet::from_iter);
        old.symmetric_difference(&new).copied().collect()
    }

    /// Whether `unit` has the same *outline*: all that the story-wide tables are made from.
    pub(super) fn has_outline_of(&self, unit: &Unit) -> bool {
        fn outline(unit: &Unit) -> impl Iterator<Item = impl PartialEq> {
            let definitions = unit.definitions.iter();
            let shown = definitions.filter(|it| it.export.is_some() || !is_plain(&it.body));
            shown.map(|Definition { symbol, export, is_fallback, body }| {
                (symbol, export, is_fallback, Some(body).filter(|body| !is_plain(body)))
            })
        }
        let old = &*self.unit;
        (&old.words, &old.actions, &old.faults) == (&unit.words, &unit.actions, &unit.faults)
            && outline(old).eq(outline(unit))
    }
}

impl Form {
    fn of(names: &mut Names, definition: &Definition, rank: Rank) -> Form {
        match &definition.body {
            &Body::Serial { series, first } => Form::Serial { series: series.into(), first },
            Body::Inline(values) => {
                Form::Inline(values.iter().map(|it| names.operand(it)).collect())
            }
            _ => Object::of(names, definition, rank)
                .map_or(Form::Other, |it| Form::Object(it.into())),
        }
    }
}
