//! The names that an item declares or uses, and what each stands for.
//!
//! Three sources are merged, the surer first: what checking a body resolved, what the shape of the
//! source gives away, and what the model's names match in the words that are left.

mod checked;
mod scanning;
mod structure;

pub(super) use checked::locals_of;

use super::Target;
use crate::db::{Anchor, Db, Item, Site};
use crate::model::knows_all_names;
use crate::syntax::{WordAt, WordSpan};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Occurrence {
    pub target: Target,
    pub site: Site,
    /// The words of the site that a rename replaces, unless it names the target some other way.
    pub name: Option<WordSpan>,
    /// Only rules, responses, tables, phrases and locals are marked so. The model knows the rest.
    pub declares: bool,
}

impl Occurrence {
    fn naming(target: Target, site: Site) -> Occurrence {
        Occurrence { target, site, name: Some(site.words), declares: false }
    }

    /// Whether other names can be inside it, as arguments are inside the use of a phrase.
    pub fn is_composite(&self) -> bool {
        matches!(self.target, Target::Phrase(_) | Target::Response(..))
    }
}

#[salsa::tracked(returns(deref))]
pub(super) fn occurrences(db: &dyn Db, item: Item) -> Vec<Occurrence> {
    let mut found = structure::find(db, item);
    if !knows_all_names(db) {
        return found;
    }
    let checked = checked::find(db, item);
    // A guess at a column from the words around it gives way to what was understood.
    found.retain(|guess| {
        guess.declares || !matches!(guess.target, Target::Column(_)) || !checked.settles(guess.site)
    });
    let mut named = Spans::of(&found);
    found.extend(checked.found.iter().filter(|sure| sure.is_composite() || named.claim(sure.site)));
    let cited: Vec<Site> = found
        .iter()
        .filter(|found| matches!(found.target, Target::Response(..)) && !found.declares)
        .map(|found| found.site)
        .collect();
    let matched = scanning::find(db, item)
        .into_iter()
        .filter(|guess| !cited.iter().any(|&response| encloses(response, guess.site)));
    found.extend(matched.filter(|guess| {
        (guess.target.is_left_unnoted() || !checked.settles(guess.site)) && named.claim(guess.site)
    }));
    found
}

/// The words that are known to be names, in order.
struct Spans(FxHashMap<Anchor, BTreeMap<WordAt, WordAt>>);

impl Spans {
    fn of(found: &[Occurrence]) -> Spans {
        let mut spans = Spans(Default::default());
        found
            .iter()
            .filter(|found| !found.is_composite())
            .for_each(|found| _ = spans.claim(found.site));
        spans
    }

    /// Adds a site, unless it overlaps one that is there.
    fn claim(&mut self, Site { anchor, words }: Site) -> bool {
        let spans = self.0.entry(anchor).or_default();
        let is_free =
            spans.range(..=words.last).next_back().is_none_or(|(_, last)| *last < words.first);
        if is_free {
            spans.insert(words.first, words.last);
        }
        is_free
    }
}

fn encloses(outer: Site, inner: Site) -> bool {
    outer.anchor == inner.anchor
        && outer.words.first <= inner.words.first
        && inner.words.last <= outer.words.last
}
