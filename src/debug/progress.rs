//! How far a rule or phrase that ran came towards one of its lines, and what turned it aside.

use super::Inspector;
use super::facts::Facts;
use super::naming::Cited;
use super::trace::Trace;
use crate::bodies::tree::{Branch, Condition, Expr, Step};
use crate::bodies::{Checked, phrase_body, rule_body};
use crate::db::{Anchor, Item, Site};
use crate::emit::landmarks::Role;
use crate::play::History;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Reached(u32),
    Unreached {
        line: u32,
        /// Whether it came to the first of several statements on the line.
        is_begun: bool,
        /// The statement before that it came to last, and if that is an `if`, what it was about.
        after: (Cited, Facts),
        /// What led to that statement and not to the line.
        turnings: Vec<(Way, Cited, Facts)>,
    },
}

/// What the story did at an `if`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Entered,
    PassedOver,
    /// It chose among cases.
    Chose,
}

#[derive(Clone, Copy)]
enum Test<'a> {
    Condition(&'a Condition),
    Value(&'a Expr),
}

/// An `if` on the way to a statement.
#[derive(Clone, Copy)]
struct Fork<'a> {
    site: Site,
    test: Test<'a>,
    /// The block that has the statement, counted from this one. There is none if the statement is the `if` itself.
    block: Option<usize>,
}

impl Fork<'_> {
    fn way(&self) -> Option<Way> {
        Some(match (self.test, self.block?) {
            (Test::Value(_), _) => Way::Chose,
            (Test::Condition(_), 0) => Way::Entered,
            (Test::Condition(_), _) => Way::PassedOver,
        })
    }
}

/// The forks that lead to a statement, outermost first, if it is among these steps. The test of a case
/// is no statement: it is passed on the way to a later one.
fn route(steps: &[Step], goal: Site) -> Option<Vec<Fork<'_>>> {
    steps.iter().enumerate().find_map(|(at, step)| match (step, steps.get(at + 1)) {
        (Step::Reach(spot), Some(Step::Switch(subject, cases, otherwise))) => {
            let blocks = cases.iter().map(|case| &case.steps).chain([otherwise]);
            let mut routes = blocks.enumerate().map(|(at, it)| Some((Some(at), route(it, goal)?)));
            let own = (spot.site == goal).then(Default::default);
            let (block, rest) = own.or_else(|| routes.find_map(|it| it))?;
            Some([vec![Fork { site: spot.site, test: Test::Value(subject), block }], rest].concat())
        }
        (Step::Reach(spot), _) => (spot.site == goal).then(Vec::new),
        (Step::If(arms, otherwise), _) => route_through_arms(arms, otherwise, goal),
        (Step::Loop(_, steps), _) => route(steps, goal),
        _ => None,
    })
}

/// An `otherwise if` is taken as an `if` within an `otherwise`.
fn route_through_arms<'a>(
    arms: &'a [Branch<Condition>],
    otherwise: &'a [Step],
    goal: Site,
) -> Option<Vec<Fork<'a>>> {
    let Some((arm, later)) = arms.split_first() else { return route(otherwise, goal) };
    let site = arm.spot.as_ref()?.site;
    let (block, rest) = match route(&arm.steps, goal) {
        _ if site == goal => (None, Vec::new()),
        Some(rest) => (Some(0), rest),
        None => (Some(1), route_through_arms(later, otherwise, goal)?),
    };
    Some([vec![Fork { site, test: Test::Condition(&arm.test), block }], rest].concat())
}

/// The part of the route that was taken which kept the story from the one that was wanted.
fn parting<'a, 'b>(taken: &'b [Fork<'a>], wanted: &[Fork<'_>]) -> &'b [Fork<'a>] {
    let is_shared = |(a, b): &(&Fork<'_>, &Fork<'_>)| (a.site, a.block) == (b.site, b.block);
    let shared = taken.iter().zip(wanted).take_while(is_shared).count();
    match (taken.get(shared), wanted.get(shared)) {
        (Some(a), Some(b)) if a.site == b.site => &taken[shared..=shared],
        _ => &taken[shared..],
    }
}

/// A rule or phrase, with the steps of its body.
struct Definition<'a, T> {
    item: Item,
    body: &'a Checked<T>,
    steps: &'a [Step],
}

impl Inspector {
    /// For one of the lines below the heading of a rule or phrase.
    pub(super) fn progress_to(
        &self,
        history: &mut History,
        trace: &Trace,
        item: Item,
        line: u32,
    ) -> Option<Progress> {
        self.place(Anchor::Head(item).whole()).filter(|at| at.line < line)?;
        match item {
            Item::Rule(rule) => {
                let body = rule_body(self.db(), rule);
                self.progress(history, trace, Definition { item, body, steps: &body.tree.1 }, line)
            }
            Item::Phrase(phrase) => {
                let body = phrase_body(self.db(), phrase, None);
                self.progress(history, trace, Definition { item, body, steps: &body.tree }, line)
            }
            _ => None,
        }
    }

    fn progress<T>(
        &self,
        history: &mut History,
        trace: &Trace,
        Definition { item, body, steps }: Definition<'_, T>,
        line: u32,
    ) -> Option<Progress> {
        let mut statements = self.statements_of(item);
        statements.retain(|&(_, site)| route(steps, site).is_some());
        // `otherwise:` has no code of its own.
        let &(line, _) = statements.iter().find(|(own, _)| *own >= line)?;
        statements.retain(|(own, _)| *own <= line);
        let moment = |site: Site| trace.statements.get(&site).map(|&(_, moment)| moment);
        let missed = statements.iter().find(|&&(own, it)| own == line && moment(it).is_none());
        let Some(&(_, goal)) = missed else { return Some(Progress::Reached(line)) };
        let above = statements.iter().take_while(|(_, it)| *it != goal);
        let &(last_line, last) = above.max_by_key(|(_, it)| moment(*it))?;
        let (last_moment, taken) = (moment(last)?, route(steps, last)?);
        let mut facts = |fork: &Fork<'_>| {
            let &(landmark, moment) = trace.statements.get(&fork.site)?;
            // In a loop, a later test may have gone another way.
            let machine = (moment <= last_moment).then(|| history.at(moment))?;
            let mut inquest = self.inquest(&machine, landmark, body);
            match fork.test {
                Test::Condition(condition) => _ = inquest.condition(condition),
                Test::Value(value) => _ = inquest.term(value),
            }
            Some(inquest.facts)
        };
        let own = taken.last().filter(|it| it.site == last).and_then(&mut facts);
        let turning = |fork: &Fork<'_>| Some((fork.way()?, self.quote(fork.site), facts(fork)?));
        let turnings = parting(&taken, &route(steps, goal)?).iter().filter_map(turning).collect();
        let after = (self.quote(last), own.unwrap_or_default());
        Some(Progress::Unreached { line, is_begun: last_line == line, after, turnings })
    }

    /// In order, each with its line.
    pub(super) fn statements_of(&self, item: Item) -> Vec<(u32, Site)> {
        let marks = self.atlas.in_code().map(|landmark| &self.atlas[landmark]);
        let sites = marks.filter(|it| it.role == Role::Statement).map(|it| it.spot.site);
        let mut all: Vec<_> = (sites.filter(|it| it.anchor == Anchor::Body(item)))
            .filter_map(|site| Some((self.place(site)?, site)))
            .collect();
        all.sort_by_key(|(at, _)| (at.line, at.column));
        all.into_iter().map(|(at, site)| (at.line, site)).collect()
    }
}
