//! How far a rule or phrase that ran came towards one of its lines, and what turned it aside.

use super::Inspector;
use super::facts::{Facts, Inquest};
use super::naming::Cited;
use super::trace::Trace;
use crate::bodies::tree::{Branch, Condition, Expr, Step};
use crate::bodies::{AdjectiveTree, Checked, adjective_body, any_copy, copies_of, rule_body};
use crate::db::{Anchor, Item, Site};
use crate::emit::landmarks::Role;
use crate::play::History;
use crate::syntax::PhraseForm;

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
        turnings: Vec<(Way, (Cited, Facts))>,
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
    Loop,
}

impl Test<'_> {
    fn retry<T>(self, inquest: &mut Inquest<'_, T>) {
        match self {
            Test::Condition(condition) => _ = inquest.condition(condition),
            Test::Value(value) => _ = inquest.term(value),
            Test::Loop => {}
        }
    }
}

/// An `if` or a loop on the way to a statement.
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
            (Test::Loop, _) => return None,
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
            let blocks = cases.iter().map(|case| &case.steps[..]).chain([&otherwise[..]]);
            route_through(spot.site, Test::Value(subject), blocks, goal)
        }
        (Step::Reach(spot), Some(Step::Loop(_, steps))) => {
            route_through(spot.site, Test::Loop, [&steps[..]], goal)
        }
        (Step::Reach(spot), _) => (spot.site == goal).then(Vec::new),
        (Step::If(arms, otherwise), _) => route_through_arms(arms, otherwise, goal),
        _ => None,
    })
}

fn route_through<'a>(
    site: Site,
    test: Test<'a>,
    blocks: impl IntoIterator<Item = &'a [Step]>,
    goal: Site,
) -> Option<Vec<Fork<'a>>> {
    let within = |(at, steps)| Some((Some(at), route(steps, goal)?));
    let own = (site == goal).then(Default::default);
    let (block, rest) = own.or_else(|| blocks.into_iter().enumerate().find_map(within))?;
    Some([vec![Fork { site, test, block }], rest].concat())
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

struct Statement<'a> {
    line: u32,
    site: Site,
    route: Vec<Fork<'a>>,
}

/// The last of some statements that the story came to. A loop's head is passed again after its body, and then does not count.
fn latest<'a, 'b>(statements: &'b [Statement<'a>], trace: &Trace) -> Option<&'b Statement<'a>> {
    let passed = statements.iter().filter_map(|it| Some((it, trace.statements.get(&it.site)?.1)));
    let is_loop_around = |fork: &&Fork<'_>| matches!(fork.test, Test::Loop) && fork.block.is_some();
    let forks = passed.clone().flat_map(|(statement, _)| &statement.route);
    let entered: Vec<_> = forks.filter(is_loop_around).map(|fork| fork.site).collect();
    let counted = passed.filter(|(statement, _)| !entered.contains(&statement.site));
    counted.max_by_key(|&(_, moment)| moment).map(|(statement, _)| statement)
}

/// A rule or phrase, with the steps of its body.
struct Definition<'a, T> {
    item: Item,
    /// `None` if it has several copies, whose values are of different kinds.
    body: Option<&'a Checked<T>>,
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
        let db = self.db();
        self.place(Anchor::Head(item).whole()).filter(|at| at.line < line)?;
        match item {
            Item::Rule(rule) => {
                let body = rule_body(db, rule);
                let (body, steps) = (Some(body), &body.tree.1);
                self.progress(history, trace, Definition { item, body, steps }, line)
            }
            Item::Phrase(phrase) if phrase.form(db) == PhraseForm::To => {
                let (body, count) = (any_copy(db, phrase), copies_of(db, phrase).count());
                let (body, steps) = ((count < 2).then_some(body), &body.tree);
                self.progress(history, trace, Definition { item, body, steps }, line)
            }
            Item::Phrase(phrase) => {
                let body = adjective_body(db, phrase);
                let Some(AdjectiveTree::Steps(steps)) = &body.tree else { return None };
                self.progress(history, trace, Definition { item, body: Some(body), steps }, line)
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
        let routed = |(line, site)| Some(Statement { line, site, route: route(steps, site)? });
        let statements: Vec<_> = self.statements_of(item).into_iter().filter_map(routed).collect();
        // `otherwise:` has no code of its own.
        let line = statements.iter().find(|it| it.line >= line)?.line;
        let is_missed =
            |it: &Statement<'_>| it.line == line && !trace.statements.contains_key(&it.site);
        let Some(missed) = statements.iter().position(is_missed) else {
            return Some(Progress::Reached(line));
        };
        let (last, wanted) = (latest(&statements[..missed], trace)?, &statements[missed]);
        let mut account = |fork: &Fork<'_>| {
            let passing = *trace.statements.get(&fork.site)?;
            // In a loop, a later test may have gone another way.
            (passing.1 <= trace.statements[&last.site].1).then(|| {
                let retest = |inquest: &mut Inquest<'_, T>| fork.test.retry(inquest);
                let facts = body.map(|body| self.inquire(history, passing, body, retest).1);
                (self.quote_fork(fork), facts.unwrap_or_default())
            })
        };
        let own = last.route.last().filter(|it| it.site == last.site).and_then(&mut account);
        let turning = |fork: &Fork<'_>| Some((fork.way()?, account(fork)?));
        let turnings = parting(&last.route, &wanted.route).iter().filter_map(turning).collect();
        let after = own.unwrap_or_else(|| (self.quote(last.site), Vec::new()));
        Some(Progress::Unreached { line, is_begun: last.line == line, after, turnings })
    }

    /// The site of an `if` with cases is only the value that it goes by.
    fn quote_fork(&self, fork: &Fork<'_>) -> Cited {
        let quoted = self.quote(fork.site);
        match fork.test {
            Test::Value(_) => Cited { words: format!("if {} is", quoted.words), ..quoted },
            _ => quoted,
        }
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
