//! How far a rule that ran came towards one of its lines, and what turned it aside.

use super::Inspector;
use super::facts::Facts;
use super::naming::{Cited, heading};
use super::trace::Trace;
use crate::bodies::rule_body;
use crate::bodies::tree::{Branch, Condition, Expr, Step};
use crate::db::{Anchor, Item, Rule, Site};
use crate::emit::landmarks::Role;
use crate::play::History;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Reached(u32),
    Unreached {
        line: u32,
        /// The nearest statement above that it did come to, and if that is an `if`, what it was about.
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

/// The forks that lead to a statement, outermost first, if it is among these steps.
fn route(steps: &[Step], goal: Site) -> Option<Vec<Fork<'_>>> {
    let mut statement = None;
    steps.iter().find_map(|step| match step {
        Step::Reach(spot) => {
            statement = Some(spot.site);
            (spot.site == goal).then(Vec::new)
        }
        Step::If(arms, otherwise) => route_through_arms(arms, otherwise, goal),
        Step::Switch(subject, cases, otherwise) => {
            let within = |case| route_in_case(case, goal);
            let mut routes = cases.iter().map(within).chain([route(otherwise, goal)]).enumerate();
            let (block, rest) = routes.find_map(|(block, rest)| Some((block, rest?)))?;
            let fork = Fork { site: statement?, test: Test::Value(subject), block: Some(block) };
            Some([vec![fork], rest].concat())
        }
        Step::Loop(_, steps) => route(steps, goal),
        _ => None,
    })
}

fn route_in_case(case: &Branch<Expr>, goal: Site) -> Option<Vec<Fork<'_>>> {
    let is_goal = case.spot.as_ref().is_some_and(|it| it.site == goal);
    is_goal.then(Vec::new).or_else(|| route(&case.steps, goal))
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

impl Inspector {
    /// For one of the lines below a rule's heading.
    pub(super) fn progress_to(
        &self,
        history: &mut History,
        trace: &Trace,
        rule: Rule,
        line: u32,
    ) -> Option<Progress> {
        self.place(heading(rule)).filter(|at| at.line < line)?;
        let statements = self.statements_of(rule);
        // `otherwise:` has no code of its own.
        let &(line, goal) = statements.iter().find(|(own, _)| *own >= line)?;
        let mut above = statements.iter().rev().filter(|(own, _)| *own <= line);
        let &(nearest_line, nearest) = above.find(|(_, it)| trace.statements.contains_key(it))?;
        if nearest_line == line {
            return Some(Progress::Reached(line));
        }
        let body = rule_body(self.db(), rule);
        let [taken, wanted] = [nearest, goal].map(|it| route(&body.tree.1, it).unwrap_or_default());
        let mut facts = |fork: &Fork<'_>| {
            let &(landmark, moment) = trace.statements.get(&fork.site)?;
            // In a loop, a later test may have gone another way.
            let machine = (moment <= trace.statements[&nearest].1).then(|| history.at(moment))?;
            let mut inquest = self.inquest(&machine, landmark, body);
            match fork.test {
                Test::Condition(condition) => _ = inquest.condition(condition),
                Test::Value(value) => _ = inquest.term(value),
            }
            Some(inquest.facts)
        };
        let own = taken.last().filter(|it| it.site == nearest).and_then(&mut facts);
        let turning = |fork: &Fork<'_>| Some((fork.way()?, self.quote(fork.site), facts(fork)?));
        let turnings = parting(&taken, &wanted).iter().filter_map(turning).collect();
        let after = (self.quote(nearest), own.unwrap_or_default());
        Some(Progress::Unreached { line, after, turnings })
    }

    /// In order, each with its line.
    fn statements_of(&self, rule: Rule) -> Vec<(u32, Site)> {
        let marks = self.atlas.in_code().map(|landmark| &self.atlas[landmark]);
        let sites = marks.filter(|it| it.role == Role::Statement).map(|it| it.spot.site);
        let mut all: Vec<_> = (sites.filter(|it| it.anchor == Anchor::Body(Item::Rule(rule))))
            .filter_map(|site| Some((self.place(site)?, site)))
            .collect();
        all.sort_by_key(|(at, _)| (at.line, at.column));
        all.into_iter().map(|(at, site)| (at.line, site)).collect()
    }
}
