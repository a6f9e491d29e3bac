//! Uses of phrases.

use std::ops::Index;
use std::sync::Arc;

use super::{Bound, Change, Condition, Expr, LocalId, Matcher, NameToken, ValueToken};
use crate::db::Site;
use crate::model::equations::Term;
use crate::model::kinds::{Kind, KindBindings};
use crate::model::phrases::{Annotations, Definition};
use crate::syntax::Wording;

/// The definitions that one use of a phrase may mean. The first whose checks pass is used.
#[derive(Clone, Debug, Eq)]
pub(crate) struct Calls {
    /// Never empty. All but the last have checks.
    pub choices: Vec<Call>,
    pub site: Site,
}

/// The choices mostly share their arguments. To compare those once for each would take time that
/// multiplies with each phrase within another.
impl PartialEq for Calls {
    fn eq(&self, other: &Calls) -> bool {
        let is_shared = |calls: &Calls, place: usize| {
            place > 0 && calls.choices[place].arguments == calls.choices[0].arguments
        };
        let is_same = |(place, (own, theirs)): (usize, (&Call, &Call))| {
            let Call { definition, arguments, checks, member, fittings, options, bindings, result } =
                own;
            (definition, checks, member, fittings)
                == (&theirs.definition, &theirs.checks, &theirs.member, &theirs.fittings)
                && (options, bindings, result)
                    == (&theirs.options, &theirs.bindings, &theirs.result)
                && ((is_shared(self, place) && is_shared(other, place))
                    || *arguments == theirs.arguments)
        };
        (self.site, self.choices.len()) == (other.site, other.choices.len())
            && self.choices.iter().zip(&other.choices).enumerate().all(is_same)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    pub definition: Arc<Definition>,
    pub arguments: Vec<Argument>,
    /// What is known only at run time of whether the arguments fit, by their places.
    pub checks: Vec<(usize, Matcher)>,
    /// For a family of definitions, what holds the function of the member that the arguments fit.
    pub member: Option<Bound>,
    pub fittings: Vec<Fitting>,
    pub options: i32,
    pub bindings: KindBindings,
    pub result: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    /// With the words that it was read from.
    Value(Expr, Wording),
    Kind(Kind),
    /// The local is made only once the phrase has been chosen.
    NewLocal(Wording, Option<LocalId>),
    Condition(Box<Condition>),
    Statement(Arc<Calls>),
    /// A `now`, with the words after it.
    Change(Box<Change>, Wording),
    /// What a `let … be given by` solves.
    Equation(Wording),
    /// What that becomes once the phrase has been chosen.
    Solution(Arc<Solution>),
}

/// How a value is made to fit a description, where an inline definition asks for that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fitting {
    pub description: ValueToken,
    /// What stands for the value.
    pub variable: Bound,
    pub change: Change,
}

/// An equation, rearranged to give one local.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solution {
    pub local: LocalId,
    pub term: Term,
    /// For each symbol but the unknown, its value and the kind that the equation takes that as.
    pub values: Vec<Option<(Expr, Kind)>>,
}

impl Calls {
    /// Those of the first choice, which stand for all.
    pub(crate) fn annotations(&self) -> &Annotations {
        &self.choices[0].definition.signature.annotations
    }

    /// The only choice, if it is known before play to apply.
    pub(crate) fn sure(&self) -> Option<&Call> {
        self.choices.first().filter(|only| self.choices.len() == 1 && only.is_sure())
    }
}

impl Index<ValueToken> for Call {
    type Output = Expr;

    fn index(&self, token: ValueToken) -> &Expr {
        self.given(token).0
    }
}

impl Call {
    /// A call that is sure to apply, and that has no options and no kind variables.
    pub(crate) fn plain(definition: Arc<Definition>, arguments: Vec<Argument>) -> Call {
        let (checks, fittings, bindings) = Default::default();
        let result = definition.signature.result.clone();
        Call { definition, arguments, checks, member: None, fittings, options: 0, bindings, result }
    }

    /// The value for one of the definition's own tokens, and the words that it was read from.
    pub(crate) fn given(&self, ValueToken(place): ValueToken) -> (&Expr, &Wording) {
        match &self.arguments[place] {
            Argument::Value(value, words) => (value, words),
            _ => unreachable!("a token that takes a value is given one"),
        }
    }

    /// The local for one of the definition's own tokens, in a call that has been chosen.
    pub(crate) fn new_local(&self, NameToken(place): NameToken) -> LocalId {
        match self.arguments[place] {
            Argument::NewLocal(_, Some(local)) => local,
            _ => unreachable!("a call is not chosen until its locals are made"),
        }
    }

    /// Whether the arguments are known to fit before play.
    pub(crate) fn is_sure(&self) -> bool {
        self.checks.is_empty() && self.member.is_none()
    }
}

impl Argument {
    /// Whether it is waiting for a statement to make its local or solve its equation.
    pub(crate) fn is_unsettled(&self) -> bool {
        matches!(self, Argument::NewLocal(_, None) | Argument::Equation(_))
    }

    /// The kind that it names, or the kind of its value.
    pub(crate) fn kind(&self) -> Option<&Kind> {
        match self {
            Argument::Kind(kind) | Argument::Value(Expr { kind, .. }, _) => Some(kind),
            _ => None,
        }
    }

    pub(crate) fn value(&self) -> Option<&Expr> {
        if let Argument::Value(value, _) = self { Some(value) } else { None }
    }
}
