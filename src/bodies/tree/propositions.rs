//! What a sentence says.

use std::cmp::Ordering;
use std::sync::Arc;

use smol_str::SmolStr;

use super::{Bound, Expr, LocalId, Node, Pattern};
use crate::db::{ResponseCue, Site};
use crate::model::english::Sense;
use crate::model::kinds::Kind;
use crate::model::nouns::Quantifier;
use crate::model::world::{AdjectiveId, RelationId};

/// What a sentence says, which can be tested and sometimes made so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Proposition {
    /// In the order they are tested. With none, it holds.
    All(Vec<Proposition>),
    Not(Box<Proposition>),
    Quantified(Box<Quantified>),
    /// Gives a variable one value.
    Let(Bound, Expr, Box<Proposition>),
    /// `(called …)`, which always holds.
    Calling(LocalId, Expr),
    OfKind(Expr, Kind),
    Adjective(Expr, AdjectiveId),
    Equal([Expr; 2]),
    /// The first is greater than the second, or less; or equal to it, if `or_equal`.
    Compare {
        terms: [Expr; 2],
        ordering: Ordering,
        or_equal: bool,
    },
    Related(RelationId, [Expr; 2]),
    /// `R relates X to Y`.
    Relates(Expr, [Expr; 2]),
    /// A verb, and the relation that it means.
    Means([Expr; 2]),
    /// An owner, and a property.
    Provides([Expr; 2]),
    /// `… is a … listed in …`, which chooses the row.
    Listed {
        value: Expr,
        column: Expr,
        table: Expr,
    },
    /// A stored action fits a pattern.
    Fits(Expr, Arc<Pattern>),
    Everywhere(Expr),
    Nowhere(Expr),
    /// Only for `now`: a response gets a text, which is read among the locals of its cue.
    Reword(Rewording),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rewording {
    pub cue: ResponseCue,
    pub content: SmolStr,
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Quantified {
    pub quantifier: Quantifier,
    pub variable: Bound,
    pub kind: Kind,
    /// Which values of the kind are spoken of.
    pub domain: Proposition,
    /// What is said of them.
    pub claim: Proposition,
}

impl Proposition {
    pub(crate) const TRUE: Proposition = Proposition::All(Vec::new());

    pub(crate) fn never() -> Proposition {
        Proposition::TRUE.with_sense(Sense::Negative)
    }

    /// A conjunction, with none directly inside it.
    pub(crate) fn all(parts: impl IntoIterator<Item = Proposition>) -> Proposition {
        let parts = parts.into_iter();
        let mut all = Vec::with_capacity(parts.size_hint().0);
        parts.for_each(|part| match part {
            Proposition::All(inner) => all.extend(inner),
            other => all.push(other),
        });
        <[_; 1]>::try_from(all).map_or_else(Proposition::All, |[only]| only)
    }

    pub(crate) fn with_sense(self, sense: Sense) -> Proposition {
        match (sense, self) {
            (Sense::Positive, same) => same,
            (Sense::Negative, Proposition::Not(denied)) => *denied,
            (Sense::Negative, other) => Proposition::Not(Box::new(other)),
        }
    }

    pub(crate) fn conjuncts(&self) -> &[Proposition] {
        if let Proposition::All(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// Calls `visit` with this and every proposition in it, outermost first.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Proposition)) {
        visit(self);
        match self {
            Proposition::All(parts) => parts.iter().for_each(|part| part.walk(visit)),
            Proposition::Not(inner) | Proposition::Let(_, _, inner) => inner.walk(visit),
            Proposition::Quantified(quantified) => {
                quantified.domain.walk(visit);
                quantified.claim.walk(visit);
            }
            _ => {}
        }
    }

    /// Puts what `change` gives, if anything, in place of each proposition in this, innermost first.
    pub(crate) fn rewrite(&mut self, change: &mut impl FnMut(&Proposition) -> Option<Proposition>) {
        match self {
            Proposition::All(parts) => parts.iter_mut().for_each(|part| part.rewrite(change)),
            Proposition::Not(inner) | Proposition::Let(_, _, inner) => inner.rewrite(change),
            Proposition::Quantified(quantified) => {
                quantified.domain.rewrite(change);
                quantified.claim.rewrite(change);
            }
            _ => {}
        }
        if let Some(changed) = change(self) {
            *self = changed;
        }
    }

    /// The values that this speaks of, but not those of the propositions in it.
    pub(crate) fn terms(&self) -> &[Expr] {
        use Proposition::*;
        match self {
            Let(_, term, _)
            | Calling(_, term)
            | OfKind(term, _)
            | Adjective(term, _)
            | Listed { value: term, .. }
            | Fits(term, _)
            | Everywhere(term)
            | Nowhere(term) => std::slice::from_ref(term),
            Equal(terms)
            | Compare { terms, .. }
            | Related(_, terms)
            | Relates(_, terms)
            | Means(terms)
            | Provides(terms) => terms,
            All(_) | Not(_) | Quantified(_) | Reword(_) => &[],
        }
    }

    /// Whether `test` holds of this or of any proposition in it.
    pub(crate) fn any(&self, test: impl Fn(&Proposition) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |part| found |= test(part));
        found
    }

    /// Whether it says that `variable` equals something, or is a term of a relation that `gives`
    /// the term in that place.
    pub(crate) fn pins_down(
        &self,
        variable: Bound,
        gives: impl Fn(RelationId, usize) -> bool,
    ) -> bool {
        let place = self.terms().iter().position(|term| term.node == Node::Bound(variable));
        match self {
            Proposition::Equal(_) => place.is_some(),
            Proposition::Related(relation, _) => place.is_some_and(|place| gives(*relation, place)),
            _ => false,
        }
    }

    pub(crate) fn chooses_row(&self) -> bool {
        self.any(|part| matches!(part, Proposition::Listed { .. }))
    }

    /// The locals that this gives values, with the kinds of those values.
    pub(crate) fn callings(&self) -> Vec<(LocalId, &Kind)> {
        let mut callings = Vec::new();
        self.walk(&mut |part| {
            if let Proposition::Calling(local, value) = part {
                callings.push((*local, &value.kind));
            }
        });
        callings
    }
}
