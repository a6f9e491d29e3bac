//! Goes through a condition as the story did: in order, no further than it needed to, and with the
//! same random draws.

use std::sync::Arc;

use super::facts::Inquest;
use crate::bodies::Asked;
use crate::bodies::tree::{
    Argument, Condition, Described, Expr, LocalId, Pattern, Proposition, Quantified, Quantifier,
};
use crate::emit::code::local_for;
use crate::model::english::{Sense, Tense};

/// Whether something held, if that can be told.
type Truth = Option<bool>;

impl<T> Inquest<'_, T> {
    pub(super) fn condition(&mut self, condition: &Condition) -> Truth {
        match condition {
            Condition::Not(inner) => self.condition(inner).map(|it| !it),
            Condition::And(both) => self.until(false, &**both, Self::condition),
            Condition::Or(both) => self.until(true, &**both, Self::condition),
            Condition::Holds(proposition) => self.proposition(proposition),
            Condition::Phrase(calls) => {
                let values = calls.choices[0].arguments.iter().filter_map(Argument::value);
                let terms: Vec<_> = values.collect();
                self.retest(condition.clone(), &terms, |this| {
                    terms.iter().for_each(|it| _ = this.term(it))
                })
            }
            Condition::Action(pattern) => self.action(pattern),
            Condition::Past { condition, tense: Tense::Present, .. } => {
                self.condition(condition).filter(|holds| !holds)
            }
            // The values that these are about have gone.
            Condition::Past { .. } | Condition::PastAction(_) | Condition::Option(_) => None,
        }
    }

    pub(super) fn proposition(&mut self, whole: &Proposition) -> Truth {
        let condition = || Condition::Holds(whole.clone());
        match whole {
            Proposition::Not(inner) => self.proposition(inner).map(|it| !it),
            Proposition::All(parts) => self.until(false, parts, Self::proposition),
            Proposition::Let(variable, value, inner) => {
                match self.term(value) {
                    Some(value) => _ = self.bound.insert(*variable, value),
                    None => self.is_adrift = true,
                }
                self.proposition(inner)
            }
            Proposition::Calling(local, value) => {
                self.is_adrift |= self.name(*local, value).is_none();
                Some(true)
            }
            Proposition::Quantified(all) => self.retest(condition(), &[], |this| this.example(all)),
            _ => {
                let terms: Vec<_> = whole.terms().iter().collect();
                let truth = self.retest(condition(), &terms, |this| _ = this.part(whole));
                truth.inspect(|&holds| self.note_state(whole, holds));
                self.is_adrift |= whole.chooses_row();
                truth
            }
        }
    }

    /// Tests each in turn, until one has the `decisive` outcome.
    fn until<Part>(
        &mut self,
        decisive: bool,
        parts: &[Part],
        test: impl Fn(&mut Self, &Part) -> Truth,
    ) -> Truth {
        let mut truth = Some(!decisive);
        for part in parts {
            match test(self, part) {
                Some(outcome) if outcome == decisive => return Some(decisive),
                Some(_) => {}
                // The story may have stopped here, so nothing more can be run.
                None => (truth, self.is_adrift) = (None, true),
            }
        }
        truth
    }

    /// Notes the values in one test, and then makes the test from where it began. They are left out
    /// if working them out drew other random numbers than it does, or if their order matters.
    fn retest(
        &mut self,
        test: Condition,
        terms: &[&Expr],
        note_values: impl FnOnce(&mut Self),
    ) -> Truth {
        let (start, was_adrift) = (self.prober.bookmark(), self.is_adrift);
        let (fact_count, earlier_draws) = (self.facts.len(), self.draws);
        note_values(self);
        let (draws, chance) = (self.draws - earlier_draws, self.prober.chance());
        self.prober.go_back(start);
        let is_doubtful = draws > 1 || terms.len() > 1 && self.differ_backwards(terms);
        let truth = (!was_adrift).then(|| self.work_out(&Asked::Condition(test))).flatten();
        if is_doubtful || draws == 1 && chance != self.prober.chance() {
            self.facts.truncate(fact_count);
        }
        self.is_adrift |= truth.is_none();
        truth.map(|word| word != 0)
    }

    /// Whether terms that have been noted have other values if the last is worked out first, as the story may do.
    fn differ_backwards(&mut self, terms: &[&Expr]) -> bool {
        let (start, fact_count, draws) = (self.prober.bookmark(), self.facts.len(), self.draws);
        terms.iter().rev().for_each(|it| _ = self.term(it));
        self.prober.go_back(start);
        self.draws = draws;
        self.facts.len() > fact_count
    }

    fn action(&mut self, pattern: &Arc<Pattern>) -> Truth {
        let deed = self.prober.deed();
        deed.into_iter().for_each(|deed| self.note("the action".into(), deed.description));
        // Only the story has counted how often it has happened.
        let is_testable = pattern.duration.is_none();
        let truth =
            is_testable.then(|| self.retest(Condition::Action(pattern.clone()), &[], |_| ()));
        let mut matchers = pattern.clauses.iter().filter_map(|(_, it)| it.given());
        self.is_adrift |= matchers.any(|it| it.gives_names());
        truth.flatten()
    }

    /// Gives a local the value that it is called for.
    fn name(&mut self, id: LocalId, value: &Expr) -> Option<()> {
        let kinds = &self.prober.inspector.model().kinds;
        let (_, word) = self.term(value).filter(|(kind, _)| !kinds.is_block(kind))?;
        let local = local_for(id, &self.body.locals[id]);
        self.locals.retain(|(other, _)| *other != local);
        self.locals.push((local, word));
        Some(())
    }

    /// Goes into the object that settles the matter, such as the room of which `every room is lit` is
    /// false. With none, it notes only what is the same for them all.
    fn example(&mut self, all: &Quantified) {
        if let Some(object) = self.find_example(all) {
            self.bound.insert(all.variable, (all.kind.clone(), object));
            _ = (self.proposition(&all.domain), self.proposition(&all.claim));
            return;
        }
        let was_adrift = std::mem::replace(&mut self.is_adrift, true);
        let parts = [&all.domain, &all.claim];
        parts.into_iter().for_each(|it| _ = self.proposition(it));
        let gives_names = |it: &Proposition| !it.callings().is_empty() || it.chooses_row();
        self.is_adrift = was_adrift || parts.into_iter().any(gives_names);
    }

    fn find_example(&mut self, all: &Quantified) -> Option<u32> {
        let sense = match all.quantifier {
            Quantifier::Some | Quantifier::None => Sense::Positive,
            Quantifier::Every | Quantifier::AllBut(false, 0) => Sense::Negative,
            _ => return None,
        };
        if self.is_adrift || !self.prober.inspector.model().kinds.is_object(&all.kind) {
            return None;
        }
        let test = Proposition::all([all.domain.clone(), all.claim.clone().with_sense(sense)]);
        let described = Described { test, ..Described::of_kind(all.variable, all.kind.clone()) };
        self.work_out(&Asked::Example(described.into())).filter(|&object| object != 0)
    }
}
