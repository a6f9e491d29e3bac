//! How specific a noun phrase is. This one measure orders rules, and lines of grammar.

use std::cmp::Ordering;

use crate::db::Db;
use crate::model::kinds::{Kind, Kinds};
use crate::model::world::{InstanceId, Model, Subject};
use crate::model::{kinds, model};

/// Regions are followed outwards no further, in case they go round in a circle.
const DEEPEST_REGION: usize = 1000;

/// As much of a noun as decides how specific it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rank {
    /// Many values may fit.
    Description {
        kind: Option<Kind>,
        adjectives: u32,
        /// The length of its proposition, if it has more than a kind and adjectives; else zero.
        complexity: u32,
    },
    /// A constant that is not an object, or a variable, or a phrase.
    Value,
    TableEntry,
    /// One object, which is not a room or a region. `qualifiers` counts adjectives and clauses. With
    /// any, the object's `kind` decides between equals.
    Thing {
        qualifiers: u32,
        kind: Option<Kind>,
    },
    Room {
        qualifiers: u32,
        kind: Option<Kind>,
    },
    /// The region, then each that it is within.
    Region(Vec<InstanceId>),
}

/// How a description was put, which decides how specific it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct DescribedWith {
    /// Whether a kind or an object was named, and not only adjectives.
    pub has_noun: bool,
    pub instance: Option<InstanceId>,
    pub adjectives: u32,
    /// Whether it has a clause such as `in the box`.
    pub has_clause: bool,
}

impl Rank {
    /// What `not` adds to the length of a proposition: a bracket on each side of what it denies.
    pub(crate) const DENIAL: u32 = 2;

    /// The rank of a description of values of this kind. `length` counts the terms and brackets of
    /// what it says in predicate calculus, its kind apart.
    pub(crate) fn of_description(
        db: &dyn Db,
        kind: &Kind,
        wording: &DescribedWith,
        length: u32,
    ) -> Rank {
        let &DescribedWith { has_noun, instance, adjectives, has_clause } = wording;
        let complexity = if has_clause { length + u32::from(has_noun) } else { 0 };
        match instance.filter(|_| kinds(db).is_object(kind)) {
            Some(object) => Rank::of_object(model(db), object, adjectives + complexity),
            None => {
                Rank::Description { kind: has_noun.then(|| kind.clone()), adjectives, complexity }
            }
        }
    }

    /// The rank of a noun that names one object.
    pub(crate) fn of_object(model: &Model, object: InstanceId, qualifiers: u32) -> Rank {
        let kind = (qualifiers > 0).then(|| model.instance_kind(object).into());
        if model.is_a(object, model.notables.room) {
            return Rank::Room { qualifiers, kind };
        }
        if !model.is_a(object, model.notables.region) {
            return Rank::Thing { qualifiers, kind };
        }
        let outer = |&region: &InstanceId| {
            let mapped = || {
                model
                    .fact(Subject::Instance(region), model.notables.map_region?)?
                    .value
                    .as_instance()
            };
            model.start.places[region].holder().or_else(mapped)
        };
        Rank::Region(std::iter::successors(Some(object), outer).take(DEEPEST_REGION).collect())
    }

    /// `Greater` if this is the more specific. Ranks that cannot be compared are `Equal`.
    pub(crate) fn compare(&self, other: &Rank, kinds: &Kinds) -> Ordering {
        use Rank::*;
        let is_within = |one: &Option<Kind>, other: &Option<Kind>| {
            one.as_ref().zip(other.as_ref()).is_some_and(|(one, other)| kinds.conforms(one, other))
        };
        let by_kind = |own, other| is_within(own, other).cmp(&is_within(other, own));
        match (self, other) {
            (Region(inner), Region(outer)) => {
                let is_in = |one: &[InstanceId], other: &[InstanceId]| {
                    one.len() > other.len() && one.ends_with(other)
                };
                is_in(inner, outer).cmp(&is_in(outer, inner))
            }
            (Room { .. }, Region(_)) => Ordering::Greater,
            (Region(_), Room { .. }) => Ordering::Less,
            (
                Thing { qualifiers: own, kind: own_kind }
                | Room { qualifiers: own, kind: own_kind },
                Thing { qualifiers, kind } | Room { qualifiers, kind },
            ) => own.cmp(qualifiers).then_with(|| by_kind(own_kind, kind)),
            (
                Description { kind: own_kind, adjectives: own_adjectives, complexity: own },
                Description { kind, adjectives, complexity },
            ) => (own, own_adjectives)
                .cmp(&(complexity, adjectives))
                .then_with(|| by_kind(own_kind, kind)),
            _ => self.tier().cmp(&other.tier()),
        }
    }

    fn tier(&self) -> u8 {
        match self {
            Rank::Description { .. } => 0,
            Rank::Value => 1,
            Rank::TableEntry => 2,
            Rank::Thing { .. } | Rank::Room { .. } | Rank::Region(_) => 3,
        }
    }

    /// Anything that is said is more specific than nothing.
    pub(crate) fn compare_optional(
        one: Option<&Rank>,
        other: Option<&Rank>,
        kinds: &Kinds,
    ) -> Ordering {
        match (one, other) {
            (Some(one), Some(other)) => one.compare(other, kinds),
            _ => one.is_some().cmp(&other.is_some()),
        }
    }
}
