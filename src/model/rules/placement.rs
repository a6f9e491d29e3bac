//! Filing rules in rulebooks: first by their headers, then by the sentences that move them.

use super::circles::{Link, closing};
use super::{Position, RuleProblem, Trigger, rules, trigger};
use crate::db::shelf::{Map, Restless, Shelved, Whole, compared, shelved};
use crate::db::{Anchor, Db, Finding, Item, Rule, Site};
use crate::diagnostic::nearest;
use crate::model::kinds::{Compatibility, Kind};
use crate::model::mentions::{Mention, Recorder};
use crate::model::responses::named_rules;
use crate::model::view::vocabulary;
use crate::model::world::{
    Excerpt, Model, Placement, PlacementRequest, RulebookId, RulebookRole, Value,
};
use crate::model::{kinds, model};
use crate::syntax::{Word, Words};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// One change to one rulebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Add(Rule, Position),
    /// Each holds the rule to list, and then the rule that is there already.
    Before(Rule, Rule),
    After(Rule, Rule),
    InsteadOf(Rule, Rule),
    Remove(Rule),
}

/// `… does nothing if …`, or `… substitutes for … when …`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constraint {
    /// What runs in the rule's place, if anything does.
    pub substitute: Option<Rule>,
    /// When the rule is set aside. With none, it always is.
    pub condition: Option<Excerpt>,
    /// The condition follows `unless`.
    pub is_denied: bool,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Filing {
    steps: Map<RulebookId, Vec<Step>, Restless>,
    places: Map<Rule, Places>,
    /// The rules that have constraints, in the order of their first.
    constrained: Whole<Vec<Rule>>,
    pub(super) findings: Whole<Vec<Finding<RuleProblem>>>,
    mentions: Whole<Vec<Mention>>,
}

compared!(Filing { steps, places, constrained, findings, mentions });

/// What has been done with one rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Places {
    /// Every rulebook that it has been in, and whether it still is.
    books: Vec<(RulebookId, bool)>,
    /// The rules that it is listed instead of.
    ousted: Vec<Rule>,
    constraints: Vec<Constraint>,
}

type Filed<T = ()> = Result<T, Box<Finding<RuleProblem>>>;

struct Filer<'db> {
    db: &'db dyn Db,
    model: &'db Model,
    filing: Filing,
    /// From each rule that is always set aside to its substitute.
    substitutions: Vec<Link<Rule>>,
    mentions: Recorder,
}

pub(super) fn filing(db: &dyn Db) -> &Filing {
    shelved(db)
}

impl Shelved for Filing {
    fn query(db: &dyn Db) -> &Arc<Self> {
        filed_rules(db)
    }
}

#[salsa::tracked]
fn filed_rules(db: &dyn Db) -> Arc<Filing> {
    let mut filer = Filer {
        db,
        model: model(db),
        filing: Filing::default(),
        substitutions: Vec::new(),
        mentions: Recorder::default(),
    };
    for &rule in rules(db) {
        if let Some(Trigger::Listed(listing)) = trigger(db, rule) {
            filer.record(listing.rulebook, Step::Add(rule, listing.position));
        }
    }
    for placement in filer.model.placements.iter() {
        if let Err(finding) = filer.obey(placement) {
            filer.filing.findings.push(*finding);
        }
    }
    let circle = closing(&filer.substitutions).map(|link| {
        let rule = link.to.name(db).spelled();
        Finding::new(link.site, RuleProblem::CircularSubstitutes { rule })
    });
    filer.filing.findings.extend(circle);
    Arc::new(Filing { mentions: filer.mentions.finish().into(), ..filer.filing })
}

/// The rulebooks that the sentences which place rules name.
pub(in crate::model) fn placement_mentions(db: &dyn Db) -> &[Mention] {
    &filing(db).mentions
}

/// Where each rule is in reading order.
#[salsa::tracked]
fn reading_order(db: &dyn Db) -> FxHashMap<Rule, usize> {
    rules(db).iter().copied().zip(0..).collect()
}

fn mistake(site: Site, problem: RuleProblem) -> Box<Finding<RuleProblem>> {
    Box::new(Finding::new(site, problem))
}

fn kind_of_rules_in(model: &Model, rulebook: RulebookId) -> Kind {
    Kind::rule(model.rulebooks[rulebook].basis.clone(), model.rulebooks[rulebook].product.clone())
}

/// The rules of a list such as `the A rule, the B rule and the C rule`. A name may have an `and`.
fn listed_names(mut words: &[Word]) -> Vec<&[Word]> {
    let mut names = Vec::new();
    while let Some((name, rest)) = words.around("rule ,/and") {
        names.push(&words[..=name.len()]);
        words = rest.after("and").unwrap_or(rest);
    }
    names.push(words);
    names
}

impl Filer<'_> {
    fn record(&mut self, rulebook: RulebookId, step: Step) {
        self.filing.steps.entry(rulebook).or_default().push(step);
        let (entering, leaving) = match step {
            Step::Add(rule, _) | Step::Before(rule, _) | Step::After(rule, _) => (Some(rule), None),
            Step::InsteadOf(rule, old) => (Some(rule), Some(old)),
            Step::Remove(rule) => (None, Some(rule)),
        };
        for (rule, is_in) in [(leaving, false), (entering, true)] {
            let Some(rule) = rule else { continue };
            let Places { books, ousted, .. } = self.filing.places.entry(rule).or_default();
            ousted.extend(leaving.filter(|_| is_in));
            match books.iter_mut().find(|(book, _)| *book == rulebook) {
                Some(entry) => entry.1 = is_in,
                None if is_in => books.push((rulebook, true)),
                None => {}
            }
        }
    }

    fn books(&self, rule: Rule) -> &[(RulebookId, bool)] {
        self.filing.places.get(&rule).map_or(&[], |places| &places.books)
    }

    fn obey(&mut self, placement: &Placement) -> Filed {
        let anchor = Anchor::Head(Item::Assertion(placement.assertion));
        let names = match self.rule(anchor, &placement.rules) {
            Ok(_) => vec![&*placement.rules],
            Err(_) => listed_names(&placement.rules),
        };
        for &name in &names {
            let rule = self.rule(anchor, name)?;
            match &placement.request {
                PlacementRequest::Listed(words) => self.list(anchor, rule, words)?,
                PlacementRequest::NotListed(words) => self.unlist(anchor, rule, words)?,
                PlacementRequest::DoesNothing(words) => self.constrain(anchor, rule, None, words),
                PlacementRequest::SubstitutesFor(words) => {
                    let end = words
                        .around("rule if/when/unless")
                        .map_or(words.len(), |(name, _)| name.len() + 1);
                    let old = self.rule(anchor, &words[..end])?;
                    self.substitute(anchor, rule, old, &words[end..])?;
                }
            }
        }
        if names.len() > 1 {
            let (what, instead) = ("one sentence places one rule", "write a sentence for each");
            self.warn(anchor.at(&placement.rules), RuleProblem::BeyondInform { what, instead });
        }
        Ok(())
    }

    fn warn(&mut self, site: Site, problem: RuleProblem) {
        self.filing.findings.push(Finding::new(site, problem));
    }

    /// `words` are any `if` or `unless` and its condition.
    fn substitute(&mut self, anchor: Anchor, rule: Rule, old: Rule, words: &[Word]) -> Filed {
        if let Some(&(rulebook, _)) = self.books(old).last() {
            self.check_kind(anchor, rule, rulebook)?;
        }
        let (db, order) = (self.db, reading_order(self.db));
        let earlier = self.filing.places.get(&old).map_or(&[][..], |places| &places.constraints);
        if words.is_empty() && earlier.iter().all(|it| it.condition.is_some()) {
            self.substitutions.push(Link { from: old, to: rule, site: anchor.whole() });
        }
        // Inform calls only a function that it has compiled already, and it does a kit's rule last.
        let is_late = old.function(db).is_none() && order.get(&rule) > order.get(&old);
        if is_late || rule.function(db).is_some() {
            let [rule, old] = [rule, old].map(|rule| rule.name(db).spelled());
            self.warn(anchor.whole(), RuleProblem::LateSubstitute { rule, old });
        }
        self.constrain(anchor, old, Some(rule), words);
        Ok(())
    }

    fn rule(&self, anchor: Anchor, words: &[Word]) -> Filed<Rule> {
        let (words, known) = (words.without_the(), named_rules(self.db));
        let named = |words: &[Word]| known.get(&words.name());
        named(words).or_else(|| named(words.without_article())).ok_or_else(|| {
            let meant = nearest(
                words.name().as_str(),
                known.iter().map(|(name, rule)| (name.as_str(), rule)),
            );
            let finding =
                Finding::new(anchor.at(words), RuleProblem::UnknownRule { name: words.spelled() });
            Box::new(Finding {
                suggestion: meant.map(|rule| rule.name(self.db).spelled()),
                ..finding
            })
        })
    }

    fn rulebook(&self, anchor: Anchor, words: &[Word]) -> Filed<RulebookId> {
        let unknown = || {
            mistake(
                anchor.at(words),
                RuleProblem::UnknownRulebook { name: words.without_the().spelled() },
            )
        };
        let rulebook = self.model.rulebook_named(words).ok_or_else(unknown)?;
        self.mentions.add(anchor, words, Value::Rulebook(rulebook));
        Ok(rulebook)
    }

    fn list(&mut self, anchor: Anchor, rule: Rule, words: &[Word]) -> Filed {
        let positions =
            [("in", Position::Sorted), ("first in", Position::First), ("last in", Position::Last)];
        let positioned = positions
            .into_iter()
            .find_map(|(opening, position)| Some((words.after(opening)?, position)));
        let (rulebook, step) = match positioned {
            Some((name, position)) => (self.rulebook(anchor, name)?, Step::Add(rule, position)),
            None => self.beside(anchor, rule, words)?,
        };
        self.check_kind(anchor, rule, rulebook)?;
        self.record(rulebook, step);
        Ok(())
    }

    /// `before the X rule in the Y rulebook`, and likewise `after` and `instead of`.
    fn beside(&self, anchor: Anchor, rule: Rule, words: &[Word]) -> Filed<(RulebookId, Step)> {
        type Side = fn(Rule, Rule) -> Step;
        let sides: [(_, Side); 3] =
            [("before", Step::Before), ("after", Step::After), ("instead of", Step::InsteadOf)];
        let read = sides.into_iter().find_map(|(opening, side)| {
            let rest = words.after(opening)?;
            let end = rest.around("rule in").map(|(name, _)| name.len() + 1);
            let end = end.or_else(|| Some(rest.around("in")?.0.len()))?;
            Some((side, &rest[..end], &rest[end + 1..]))
        });
        let (side, neighbour_name, name) =
            read.ok_or_else(|| mistake(anchor.at(words), RuleProblem::BadPlacement))?;
        let (neighbour, rulebook) =
            (self.rule(anchor, neighbour_name)?, self.rulebook(anchor, name)?);
        let step = side(rule, neighbour);
        if neighbour == rule && !matches!(step, Step::InsteadOf(..)) {
            return Err(mistake(anchor.at(neighbour_name), RuleProblem::BesideItself));
        }
        if !self.books(neighbour).contains(&(rulebook, true)) {
            let (rule, rulebook) =
                (neighbour.name(self.db).spelled(), self.model.rulebooks[rulebook].name.spelled());
            return Err(mistake(
                anchor.at(neighbour_name),
                RuleProblem::NeighbourAbsent { rule, rulebook },
            ));
        }
        Ok((rulebook, step))
    }

    fn unlist(&mut self, anchor: Anchor, rule: Rule, words: &[Word]) -> Filed {
        let rulebooks = match words.after("in") {
            Some(name) if name.are("any rulebook") => {
                self.books(rule).iter().map(|(book, _)| *book).collect()
            }
            Some(name) => vec![self.rulebook(anchor, name)?],
            None => return Err(mistake(anchor.at(words), RuleProblem::DeniedPosition)),
        };
        rulebooks.into_iter().for_each(|rulebook| self.record(rulebook, Step::Remove(rule)));
        Ok(())
    }

    /// A rule that is in one rulebook can serve in another only if their kinds agree.
    fn check_kind(&self, anchor: Anchor, rule: Rule, rulebook: RulebookId) -> Filed {
        let Some(&(earlier, _)) = self.books(rule).last() else { return Ok(()) };
        let kinds = &self.model.kinds;
        let [kind, wanted] = [earlier, rulebook].map(|book| kind_of_rules_in(self.model, book));
        let takes_nothing = kind.terms()[0].is_nothing() && kind.terms()[1] == wanted.terms()[1];
        if takes_nothing || kinds.compatibility(&kind, &wanted) == Compatibility::Always {
            return Ok(());
        }
        let (rule, kind, wanted) =
            (rule.name(self.db).spelled(), kinds.a_name(&kind), kinds.a_name(&wanted));
        Err(mistake(anchor.whole(), RuleProblem::WrongKind { rule, kind, wanted }))
    }

    fn constrain(&mut self, anchor: Anchor, rule: Rule, substitute: Option<Rule>, words: &[Word]) {
        let condition = words.get(1..).map(|condition| Excerpt::new(anchor, condition));
        let constraint =
            Constraint { substitute, condition, is_denied: words.after("unless").is_some() };
        let constraints = &mut self.filing.places.entry(rule).or_default().constraints;
        self.filing.constrained.extend(constraints.is_empty().then_some(rule));
        constraints.push(constraint);
    }
}

/// How a rulebook is filled, from empty.
pub(crate) fn steps(db: &dyn Db, rulebook: RulebookId) -> &[Step] {
    filing(db).steps.get(&rulebook).map_or(&[], Vec::as_slice)
}

/// The rulebooks whose variables and outcomes a rule can use: all that it is ever put in.
pub(crate) fn rulebooks_of(db: &dyn Db, rule: Rule) -> impl Iterator<Item = RulebookId> {
    let books = filing(db).places.get(&rule).into_iter().flat_map(|places| &places.books);
    books.map(|(rulebook, _)| *rulebook)
}

/// What sets a rule aside, in the order said.
pub(crate) fn constraints(db: &dyn Db, rule: Rule) -> &[Constraint] {
    filing(db).places.get(&rule).map_or(&[], |places| &places.constraints)
}

/// The rules that something sets aside.
pub(crate) fn constrained_rules(db: &dyn Db) -> &[Rule] {
    &filing(db).constrained
}

/// The kind of a rule as a value, which is that of the last rulebook it is put in.
pub(crate) fn rule_kind(db: &dyn Db, rule: Rule) -> Kind {
    match rulebooks_of(db, rule).last() {
        Some(rulebook) => kind_of_rules_in(model(db), rulebook),
        None => Kind::rule(kinds(db).default_basis(), Kind::VOID),
    }
}

/// Whose actions a rule is for, which depends on where it is put as well as on its header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ActorTest {
    /// Those of whoever its action pattern says, if it has one.
    AsWritten,
    /// The same, but with no pattern it is for the player alone.
    PlayerByDefault,
    Anyone,
}

pub(crate) fn actor_test(db: &dyn Db, rule: Rule) -> ActorTest {
    let is_for_anyone = |rule: Rule| {
        rule.function(db).is_some() || rule.preamble(db).windows(2).any(|it| it.are("an actor"))
    };
    let mut ousted = filing(db).places.get(&rule).into_iter().flat_map(|places| &places.ousted);
    let inherits = ousted.any(|&old| is_for_anyone(old)) && !is_for_anyone(rule);
    let mut test = ActorTest::AsWritten;
    for id in rulebooks_of(db, rule) {
        let rulebook = &vocabulary(db).rulebooks[id];
        if inherits || rulebook.name.are(vocabulary(db).english.setting_action_variables) {
            return ActorTest::Anyone;
        }
        if matches!(rulebook.role, RulebookRole::Action(_)) {
            test = ActorTest::PlayerByDefault;
        }
    }
    test
}
