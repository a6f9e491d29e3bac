//! A description as data, before any caller has made its own use of it.

use std::cmp::Ordering;

use super::{Determiner, Met, Predication, Quantifier};
use crate::model::english::Sense;
use crate::model::kinds::Kind;
use crate::model::world::{AdjectiveId, InstanceId, PropertyId, View};
use crate::syntax::Word;

/// `two open doors (called the gates) which are in the Hall`.
#[derive(Clone, Default)]
pub(crate) struct Description<'w> {
    pub determiner: Option<Determiner<'w>>,
    pub adjectives: Vec<Quality>,
    pub noun: Option<Noun>,
    /// The name in `(called …)`, with any article, or no words.
    pub calling: &'w [Word],
    pub clause: Option<Predication<'w>>,
    /// The articles that have no place here, and were overlooked.
    pub stray_articles: Vec<&'w Word>,
    pub(super) names: Vec<Met>,
}

/// An adjective, or `not` and an adjective.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct Quality {
    pub adjective: AdjectiveId,
    pub sense: Sense,
}

#[derive(Clone)]
pub(crate) enum Noun {
    Kind(Kind),
    /// A word such as `something` or `everywhere`, and the kind that it stands for.
    Pronoun(Kind),
    Object(InstanceId),
}

/// `the tallest …`: the one whose value of a property is furthest in one direction.
pub(crate) struct Superlative<'w> {
    pub name: Met,
    pub property: PropertyId,
    pub direction: Ordering,
    /// What it is chosen from.
    pub among: &'w [Word],
}

impl Quality {
    pub(crate) fn is_affirmed(self) -> bool {
        self.sense == Sense::Positive
    }

    /// Whether each has a meaning for values of this kind.
    pub(crate) fn all_apply(qualities: &[Quality], model: View, kind: &Kind) -> bool {
        qualities.iter().all(|quality| model.applies_to(quality.adjective, kind))
    }
}

impl Description<'_> {
    /// Each name that was resolved, at its own words: the adjectives, the noun, and the verb or
    /// preposition of the clause. What follows that verb is the caller's to read.
    pub(crate) fn names(&self) -> &[Met] {
        &self.names
    }

    pub(crate) fn quantifier(&self) -> Option<Quantifier> {
        self.determiner.map(|determiner| determiner.quantifier)
    }

    /// The kind that the noun names or stands for.
    pub(crate) fn kind(&self) -> Option<&Kind> {
        match self.noun.as_ref()? {
            Noun::Kind(kind) | Noun::Pronoun(kind) => Some(kind),
            Noun::Object(_) => None,
        }
    }

    pub(crate) fn object(&self) -> Option<InstanceId> {
        if let Some(Noun::Object(object)) = self.noun { Some(object) } else { None }
    }

    pub(crate) fn has_pronoun(&self) -> bool {
        matches!(self.noun, Some(Noun::Pronoun(_)))
    }

    /// Whether it says more than its noun does.
    pub(crate) fn is_qualified(&self) -> bool {
        !self.adjectives.is_empty() || self.clause.is_some() || !self.calling.is_empty()
    }
}
