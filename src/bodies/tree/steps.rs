//! What a body does, and when a rule applies.

use std::sync::Arc;

use super::{Calls, Change, Condition, Expr, LocalId, Matcher, Pattern, SayTerm};
use crate::bodies::Spot;
use crate::model::actions::Circumstances;
use crate::model::world::OutcomeId;
use crate::syntax::Wording;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// The next step starts a statement. Only a story that is marked for a debugger has these.
    Reach(Arc<Spot>),
    Do(Arc<Calls>),
    Say(Vec<SayTerm>),
    /// With the words after `now`.
    Now(Box<Change>, Wording),
    /// Ends the rule with one of its rulebook's named outcomes.
    Outcome(OutcomeId),
    /// What `instead` adds.
    Stop,
    /// The last block is for when no condition holds.
    If(Vec<Branch<Condition>>, Vec<Step>),
    Switch(Box<Expr>, Vec<Branch<Expr>>, Vec<Step>),
    Loop(Arc<Calls>, Vec<Step>),
    /// With the lower and then the upper bound of each dimension.
    MakeArray(LocalId, Vec<Expr>),
    /// Puts a copy in place of the array that a parameter was passed.
    CopyArray(LocalId),
}

/// An arm of an `if`, or a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Branch<T> {
    pub spot: Option<Arc<Spot>>,
    pub test: T,
    pub steps: Vec<Step>,
}

/// When a rule applies, according to its header.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Guard {
    /// In a rulebook based on actions.
    pub pattern: Option<Pattern>,
    /// In a rulebook based on a value.
    pub parameter: Option<Matcher>,
    pub circumstances: Option<Circumstances<Matcher, Condition>>,
    pub scene: Option<Matcher>,
}

impl Step {
    /// The phrases that it uses directly, and not in a block of its own.
    pub(crate) fn phrases(&self) -> impl Iterator<Item = &Calls> {
        let (own, said) = match self {
            Step::Do(calls) | Step::Loop(calls, _) => (Some(&**calls), &[][..]),
            Step::Say(terms) => (None, &terms[..]),
            _ => (None, &[][..]),
        };
        own.into_iter().chain(said.iter().filter_map(SayTerm::phrase))
    }
}
