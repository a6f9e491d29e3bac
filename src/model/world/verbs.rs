//! Verbs, and the indexes that find their forms in a sentence.

use super::kept_and_compared;
use super::{AdjectiveId, Id, Phrasebook, Predicate, Vocabulary};
use crate::db::shelf::{ByName, Map};
use crate::model::english::{Conjugation, Sense, Tense};
use crate::syntax::{Name, Word, Wording, Words};

pub(crate) type VerbId = Id<Verb>;

/// A verb with its preposition, if any: `carry`, `belong to`, `be in`. Its name is its infinitive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Verb {
    /// Of the verb without its preposition.
    pub conjugation: Conjugation,
    pub preposition: Wording,
    /// `None` for a verb that is only ever printed.
    pub meaning: Option<Predicate>,
}

/// A verb in the third person, as a sentence or a condition uses it: `does not carry`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Usage {
    pub tense: Tense,
    pub sense: Sense,
    pub meaning: UsageMeaning,
    /// `None` for an operator.
    pub verb: Option<VerbId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Preposition {
    pub predicate: Predicate,
    pub root: Root,
}

/// What the words of a preposition are made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Root {
    /// `in`, `carried by`.
    Verb(VerbId),
    /// `taller than`.
    Adjective(AdjectiveId),
    /// The direction or the property that its relation is about: `north of`, `the same height as`.
    Relation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UsageMeaning {
    /// A form of `to be`, which means equality unless a preposition follows.
    Copula,
    Relation(Predicate),
}

/// The forms of every verb.
#[derive(Clone, Debug, Default)]
pub(crate) struct VerbForms {
    /// Every tense of the verbs that have a meaning, and the operators such as `>=`.
    pub usages: Phrasebook<Usage>,
    /// What can follow `to be`, or a noun: `in`, `carried by`, `taller than`, `north of`.
    pub prepositions: Phrasebook<Preposition>,
    /// By the form that goes with `we`, as adaptive text writes it.
    pub(in crate::model) adaptive: Map<Name, (VerbId, Sense), ByName>,
    pub(in crate::model) infinitives: Map<Name, VerbId, ByName>,
}

kept_and_compared!(VerbForms { usages, prepositions, adaptive, infinitives });

impl Vocabulary {
    /// The verb that a substitution such as `[are not]` or `[carry]` prints.
    pub(crate) fn adaptive_verb(&self, words: &[Word]) -> Option<(VerbId, Sense)> {
        self.verb_forms.adaptive.get(&words.name()).copied()
    }

    /// The verb with this infinitive, which is written without `to`.
    pub(crate) fn verb_named(&self, infinitive: &[Word]) -> Option<VerbId> {
        self.verb_forms.infinitives.get(&infinitive.name()).copied()
    }
}
