//! The sentences that have a form of their own, one file to each sort of declaration.

pub(super) mod actions;
pub(super) mod adjectives;
pub(super) mod arrays;
pub(super) mod index_map;
pub(super) mod options;
pub(super) mod properties;
pub(super) mod relations;
pub(super) mod resources;
pub(super) mod rulebooks;
pub(super) mod scenes;
pub(super) mod translations;
pub(super) mod verbs;

use self::relations::Relating;
use crate::db::Site;
use crate::db::journal::{Log, Table, kept};
use crate::model::kinds::KindId;
use crate::model::world::{InstanceId, PropertyId, RelationId, RulebookId, Scene, Value};
use crate::syntax::{Name, Wording};

#[derive(Default)]
pub(super) struct Declarations {
    relating: Log<Relating>,
    /// What an instance on one side of a relation was first related to, and where.
    partners: Table<(RelationId, usize, InstanceId), (Value, Site)>,
    /// The relations of verbs that mean a property, with the name of that property.
    setters: Table<RelationId, Wording>,
    /// The kinds whose values are the alternatives of `can be`.
    conditions: Table<KindId, ()>,
    /// Where each rulebook was given its default outcome.
    defaults: Table<RulebookId, Site>,
    scenes: Table<InstanceId, Scene>,
    tests: Table<Name, Site>,
    /// What `The player has …` allows, before it is known who that is.
    player_properties: Log<PropertyId>,
}

kept!(Declarations {
    relating,
    partners,
    setters,
    conditions,
    defaults,
    scenes,
    tests,
    player_properties
});

impl Declarations {
    /// Whether the values of a kind are adjectives only.
    pub(crate) fn is_condition(&self, kind: KindId) -> bool {
        self.conditions.contains_key(&kind)
    }
}
