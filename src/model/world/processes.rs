//! Rulebooks, activities, actions and scenes, as they are declared. Their rules are placed later.

use smol_str::SmolStr;

use super::{Excerpt, Id, InstanceId, VariableId};
use crate::db::Assertion;
use crate::model::kinds::Kind;
use crate::syntax::Wording;

pub(crate) type RulebookId = Id<Rulebook>;
pub(crate) type OutcomeId = Id<Outcome>;
pub(crate) type ActivityId = Id<Activity>;
pub(crate) type ActionId = Id<Action>;
pub(crate) type BehaviourId = Id<Behaviour>;

/// Its name has no `rules` or `rulebook` at the end. The kits number rulebooks by position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rulebook {
    /// [`Kind::ACTION_NAME`] if its rules are about the current action.
    pub basis: Kind,
    /// [`Kind::VOID`] if it produces no value.
    pub product: Kind,
    pub role: RulebookRole,
    /// What a rule that applies, and does not say otherwise, ends in.
    pub default: Verdict,
    /// The named outcome that goes with `default`, if there is one.
    pub default_outcome: Option<OutcomeId>,
    pub outcomes: Vec<(OutcomeId, Verdict)>,
    pub variables: Vec<VariableId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RulebookRole {
    /// Declared in its own right.
    Free,
    /// The before, for or after rules of an activity.
    Activity(ActivityId),
    /// The check, carry out or report rules of an action.
    Action(ActionId),
    /// The rules for one of a scene's [`ends`](Scene::ends).
    SceneEnd(InstanceId, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Verdict {
    NoOutcome,
    Success,
    Failure,
}

/// A name for the way that a rule ends. What it means depends on the rulebook.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Outcome;

/// Its name has no `of something` at the end. The kits number activities by position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Activity {
    pub basis: Kind,
    /// Before, for and after.
    pub rulebooks: Vec<RulebookId>,
    pub variables: Vec<VariableId>,
    /// Whether its rules look at the action being parsed, not the one being carried out.
    pub future_action: bool,
}

/// Its name has `it` where the first of two nouns goes: `putting it on`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Action {
    /// The name with its first word as a past participle: `put it on`.
    pub past: Wording,
    pub nouns: Vec<ActionNoun>,
    /// Whether it applies to `nothing or one` noun.
    pub noun_optional: bool,
    pub out_of_world: bool,
    pub requires_light: bool,
    /// Whether the last word of its name can be left out.
    pub abbreviable: bool,
    /// Check, carry out and report.
    pub rulebooks: Vec<RulebookId>,
    pub variables: Vec<VariableId>,
    /// The name that `translates into Inter as` gives it.
    pub translation: Option<SmolStr>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ActionNoun {
    /// [`Kind::OBJECT`] for a thing.
    pub kind: Kind,
    pub access: Access,
}

/// What the actor must be able to do with a noun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Access {
    /// For a value, or for `one object`.
    Unrestricted,
    Visible,
    Touchable,
    Carried,
}

/// A kind of action: `Kissing is unmaidenly behaviour`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Behaviour {
    pub patterns: Vec<Excerpt>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scene {
    pub instance: InstanceId,
    pub begins_with_play: bool,
    /// Its beginning, its plain end, and then those that have names.
    pub ends: Vec<SceneEnd>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SceneEnd {
    /// `badly`, in `ends badly`. Empty for the first two.
    pub name: Wording,
    pub rulebook: RulebookId,
    pub condition: Option<Excerpt>,
    /// The ends of scenes that bring this one about, in the order said.
    pub anchors: Vec<(InstanceId, usize)>,
}

/// A sentence that says where a rule goes, or when it applies.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Placement {
    pub assertion: Assertion,
    /// One rule, or a list of them.
    pub rules: Wording,
    pub request: PlacementRequest,
}

/// Each holds what follows its verb.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PlacementRequest {
    /// `is listed …`
    Listed(Wording),
    /// `is not listed …`
    NotListed(Wording),
    /// `substitutes for …`, with any `if`, `when` or `unless`.
    SubstitutesFor(Wording),
    /// `does nothing …`: no words, or `if`, `when` or `unless` and a condition.
    DoesNothing(Wording),
}

/// `Understand … as …`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Understanding {
    /// What the player types: all that comes before `as`.
    pub typed: Wording,
    pub meaning: Wording,
}
