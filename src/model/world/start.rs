//! The state of the world when play begins.
//!
//! None of it changes what any words mean, but for the value of a named constant.

use super::kept_and_compared;
use super::{
    Certainty, Exit, Fact, Facts, InstanceId, Model, Place, PropertyId, RelationId, SideTable,
    Subject, Value, VariableId,
};
use crate::db::Site;
use crate::db::shelf::{Listing, Whole};

#[derive(Clone, Debug, Default)]
pub(crate) struct Start {
    pub values: SideTable<VariableId, Option<InitialValue>>,
    pub facts: Facts,
    /// What is related, in the order said, unless a property holds it. A symmetric pair is listed
    /// one way round.
    pub pairs: Listing<RelationId, [Value; 2]>,
    pub places: SideTable<InstanceId, Place>,
    /// The ways out of each room or door, in the order they were made.
    pub exits: SideTable<InstanceId, Vec<Exit>>,
    /// `None` if the story has no player, or no room.
    pub player: Whole<Option<Player>>,
}

kept_and_compared!(Start { values, facts, pairs, places, exits, player });

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct InitialValue {
    pub value: Value,
    pub certainty: Certainty,
    pub site: Site,
}

/// Who the player is, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Player {
    pub object: InstanceId,
    /// What holds the player: the room, or something in it.
    pub holder: InstanceId,
    pub room: InstanceId,
}

impl Start {
    /// What a variable or a named constant is said to be.
    pub(crate) fn value(&self, variable: VariableId) -> Option<&Value> {
        self.values[variable].as_ref().map(|initial| &initial.value)
    }

    /// What is said of the subject itself about the first property of a pair.
    pub(crate) fn fact(&self, subject: Subject, property: PropertyId) -> Option<&Fact> {
        self.facts.get(subject, property)
    }
}

impl Model {
    /// Every value that a property, a variable or a relation is said to start with, in no
    /// particular order.
    pub(crate) fn initial_values(&self) -> impl Iterator<Item = &Value> {
        let facts = self.start.facts.all().map(|fact| &fact.value);
        let variables = self.variables.iter().filter_map(|variable| self.start.value(variable.id));
        let pairs = self.relations.iter().flat_map(|it| self.start.pairs[it.id].as_flattened());
        facts.chain(variables).chain(pairs)
    }

    /// The narrowest fact that gives the subject a value of the property, or of its pair.
    pub(crate) fn fact(&self, subject: Subject, property: PropertyId) -> Option<&Fact> {
        let (property, _) = self.recorded_as(property);
        self.lineage(subject).find_map(|owner| self.start.fact(owner, property))
    }

    /// Whether the subject begins with an either/or property.
    pub(crate) fn has(&self, subject: Subject, property: PropertyId) -> bool {
        let is_set = self.fact(subject, property).is_some_and(Fact::is_true);
        is_set == self.recorded_as(property).1
    }
}
