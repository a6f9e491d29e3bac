//! Why one rule did or did not run in a turn.

use rustc_hash::FxHashSet;

use super::Inspector;
use super::appointments::Appointment;
use super::explanation::Stage;
use super::naming::Cited;
use super::prober::Prober;
use super::progress::Progress;
use super::scenes::{Hindrance, Juncture};
use super::shortfall::Shortfall;
use super::trace::{StepId, Trace, What};
use super::understanding::Deed;
use crate::bodies::tree::{Condition, Pattern};
use crate::bodies::{Asked, rule_body};
use crate::db::{Rule, Story};
use crate::emit::landmarks::Demand;
use crate::ide::may_apply;
use crate::model::actions::{Clause, Scope};
use crate::model::responses::named_rules;
use crate::model::rules::{Trigger, rulebooks_of, trigger};
use crate::model::world::{RulebookId, RulebookRole};
use crate::play::{History, Machine};
use crate::schedule::{required_action, sorted_rules};
use crate::syntax::{Words, words};

/// The most times that one rule's failure is gone into.
const FAILURE_LIMIT: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// It ran, for this action if for any.
    Ran {
        action: Option<String>,
        times: usize,
    },
    /// It was tried, and its heading did not hold.
    Unmet {
        action: Option<String>,
        shortfall: Shortfall,
    },
    /// Another rule came first, and ended an action or some rules.
    Forestalled {
        by: Cited,
        ended: String,
    },
    /// The library ended this action by itself, as for want of light.
    Refused(String),
    /// It is about none of the turn's actions, which were these.
    OtherActions(Vec<String>),
    OutOfWorld(String),
    Silent(String),
    /// These rules were not followed, or not as far as this one.
    NotFollowed(String),
    /// It happens at a time, which is this.
    Timed(Appointment),
    /// The turn undid another, restored a game or restarted.
    PutBack,
    StoryOver,
    /// The turn is not over, since this rule waits for the player.
    Waiting(Cited),
    /// This rule, which runs all the timed ones, did not run itself.
    Untimed(Cited),
    /// It is for a scene's beginning or ending, which did not happen.
    Scene(Juncture<Hindrance>),
    /// It is in no rulebook, and no phrase followed it.
    Unlisted,
    /// It was not tried, and its heading counts times or turns, in these words.
    Counted(String),
    /// It ran, and came so far towards the line that was asked about.
    Progress(Progress),
}

impl Inspector {
    pub(super) fn reasons(&self, history: &mut History, trace: &Trace, rule: Rule) -> Vec<Reason> {
        let (mut reasons, mut failures) = (Vec::new(), Vec::new());
        for step in 0..trace.steps.len() {
            let Some(attempt) = trace.attempt(step).filter(|it| it.rule == rule) else { continue };
            let deed = trace.action_around(step).and_then(|it| trace.deed(it));
            let action = deed.map(|deed| deed.description.clone());
            let earlier = reasons
                .iter_mut()
                .find(|it| matches!(it, Reason::Ran { action: own, .. } if *own == action));
            match (attempt.refusal, earlier) {
                (None, Some(Reason::Ran { times, .. })) => *times += 1,
                (None, _) => reasons.push(Reason::Ran { action, times: 1 }),
                (Some(refusal), _) if refusal.demand == Demand::Action => {}
                (Some(refusal), _) => failures.push((refusal, action)),
            }
        }
        // The later a landmark is in the heading, the nearer the rule came to running.
        let mut seen = FxHashSet::default();
        failures.retain(|(refusal, action)| seen.insert((refusal.demand, action.clone())));
        failures
            .sort_by_cached_key(|(it, _)| std::cmp::Reverse(self.atlas.address_of(it.landmark)));
        for (refusal, action) in failures.into_iter().take(FAILURE_LIMIT) {
            let shortfall = self.shortfall(&history.at(refusal.moment), rule, refusal);
            reasons.push(Reason::Unmet { action, shortfall });
        }
        let untried = self.why_untried(history, trace, rule).into_iter();
        let is_tried = !reasons.is_empty();
        reasons.extend(untried.filter(|it| !is_tried || matches!(it, Reason::Forestalled { .. })));
        reasons.dedup();
        if !is_tried && reasons.iter().any(|it| matches!(it, Reason::Forestalled { .. })) {
            reasons.extend(self.count_in_heading(rule));
        }
        reasons
    }

    /// Such a rule may not have run even if it had come first.
    fn count_in_heading(&self, rule: Rule) -> Option<Reason> {
        let Some(Trigger::Listed(listing)) = trigger(self.db(), rule) else { return None };
        let pattern = rule_body(self.db(), rule).tree.0.as_ref()?.pattern.as_ref()?;
        pattern.duration.is_some().then(|| Reason::Counted(listing.subject.spelled()))
    }

    fn why_untried(&self, history: &mut History, trace: &Trace, rule: Rule) -> Vec<Reason> {
        let db = self.db();
        let is_listed = |&id: &RulebookId| sorted_rules(db, Story::get(db), id).contains(&rule);
        let mut rulebooks: Vec<_> = rulebooks_of(db, rule).filter(is_listed).collect();
        rulebooks.dedup();
        match trigger(db, rule) {
            Some(Trigger::Time(_) | Trigger::Event) if rulebooks.is_empty() => {
                let Some(appointment) = self.appointment(history, rule) else { return Vec::new() };
                let cause = appointment.needs_only_turns().then(|| self.why_untimed(trace));
                [Reason::Timed(appointment)].into_iter().chain(cause.flatten()).collect()
            }
            _ if rulebooks.is_empty() => vec![Reason::Unlisted],
            _ => rulebooks
                .into_iter()
                .flat_map(|id| self.why_untried_in(history, trace, rule, id))
                .collect(),
        }
    }

    fn why_untried_in(
        &self,
        history: &mut History,
        trace: &Trace,
        rule: Rule,
        rulebook: RulebookId,
    ) -> Vec<Reason> {
        let (db, steps) = (self.db(), 0..trace.steps.len());
        let actions = || steps.clone().filter_map(|step| Some((step, trace.deed(step)?)));
        let other_actions =
            || Reason::OtherActions(actions().map(|(_, it)| it.description.clone()).collect());
        let Some(stage) = self.stage(rulebook) else {
            let mut followings =
                steps.clone().filter(|&it| trace.rulebook(it) == Some(rulebook)).peekable();
            if followings.peek().is_none() {
                return self.why_not_followed(history, trace, rulebook);
            }
            return vec![match followings.find_map(|step| self.forestaller(trace, step, rule)) {
                Some(reason) => reason,
                None if required_action(db, rule).is_some() => other_actions(),
                None => Reason::NotFollowed(self.rulebook_name(rulebook)),
            }];
        };
        let is_for = |action| match self.model().rulebooks[rulebook].role {
            RulebookRole::Action(own) => own == action,
            _ => may_apply(db, rule, action),
        };
        let fitting = actions().filter(|(_, deed)| deed.action.is_some_and(is_for));
        let is_about = |&step: &StepId| self.is_about(rule, &history.at(trace.steps[step].moment));
        let fitting: Vec<_> = fitting.map(|(step, _)| step).filter(is_about).collect();
        if fitting.is_empty() {
            return vec![other_actions()];
        }
        let reasons = fitting
            .into_iter()
            .filter_map(|it| self.why_passed_by(trace, it, rule, (rulebook, stage)));
        reasons.take(FAILURE_LIMIT).collect()
    }

    /// Whether the action that is beginning has the actor and the nouns that a rule asks for.
    fn is_about(&self, rule: Rule, machine: &Machine) -> bool {
        let body = rule_body(self.db(), rule);
        let Some(pattern) = body.tree.0.as_ref().and_then(|it| it.pattern.as_ref()) else {
            return true;
        };
        let mut bare = Pattern { condition: None, duration: None, ..Pattern::clone(pattern) };
        let (count, is_denial) = (bare.clauses.len(), bare.scope == Scope::AllBut);
        bare.clauses.retain(|(clause, _)| match clause {
            Clause::Noun | Clause::Second => true,
            Clause::In | Clause::InThePresenceOf => is_denial,
            _ => false,
        });
        // With fewer clauses, what is denied would take in more.
        let is_testable = !is_denial || bare.clauses.len() == count;
        let asked = Asked::Condition(Condition::Action(bare.into()));
        !is_testable || Prober::new(self, machine).work_out(body, &asked, &[], &[]) != Ok(0)
    }

    fn why_not_followed(
        &self,
        history: &mut History,
        trace: &Trace,
        rulebook: RulebookId,
    ) -> Vec<Reason> {
        let every_turn = self.model().rulebook_named(&words(self.model().english.every_turn_rules));
        let cause = match self.model().rulebooks[rulebook].role {
            RulebookRole::SceneEnd(scene, end) => match self.scene_in(history, trace, scene) {
                Some(mut scene) if !scene.has_come_to(end) => {
                    return scene.standstills(end).into_iter().map(Reason::Scene).collect();
                }
                _ => self.waiting(trace),
            },
            _ if Some(rulebook) == every_turn => self.timeless(trace),
            _ => None,
        };
        [Reason::NotFollowed(self.rulebook_name(rulebook))].into_iter().chain(cause).collect()
    }

    /// Why a turn did not look at the timed rules, if it did not.
    fn why_untimed(&self, trace: &Trace) -> Option<Reason> {
        let timer = named_rules(self.db()).get(&self.model().english.timed_events_rule.into());
        let mut attempts = (0..trace.steps.len()).filter_map(|step| trace.attempt(step));
        if attempts.any(|it| Some(it.rule) == timer && it.refusal.is_none()) {
            return self.waiting(trace);
        }
        let is_opening = trace.steps.iter().all(|it| !matches!(it.what, What::Action(_, Some(_))));
        let skipped = timer.filter(|_| !is_opening).map(|it| Reason::Untimed(self.cite_rule(it)));
        self.timeless(trace).or(skipped)
    }

    pub(super) fn waiting(&self, trace: &Trace) -> Option<Reason> {
        trace.waiting.map(|rule| Reason::Waiting(self.cite_rule(rule)))
    }

    /// Why a turn did not go on to the rulebooks that end one, if there is a reason that it would not.
    pub(super) fn timeless(&self, trace: &Trace) -> Option<Reason> {
        let outermost = (0..trace.steps.len()).filter(|&step| trace.action_around(step).is_none());
        let deeds: Vec<_> = outermost.filter_map(|step| trace.deed(step)).collect();
        let is_out_of_world =
            |deed: &&Deed| deed.action.is_some_and(|it| self.model().actions[it].out_of_world);
        match deeds.first() {
            _ if trace.has_leapt => Some(Reason::PutBack),
            _ if trace.is_story_over => Some(Reason::StoryOver),
            _ if trace.waiting.is_some() => self.waiting(trace),
            None => Some(Reason::OtherActions(Vec::new())),
            Some(first) => (deeds.iter().all(is_out_of_world))
                .then(|| Reason::OutOfWorld(first.description.clone())),
        }
    }

    /// Why an action that a rule is about did not come to it, if it did not.
    fn why_passed_by(
        &self,
        trace: &Trace,
        action: StepId,
        rule: Rule,
        (rulebook, stage): (RulebookId, Stage),
    ) -> Option<Reason> {
        let own = || trace.within(action).filter(|&step| trace.action_around(step) == Some(action));
        if own().any(|step| trace.attempt(step).is_some_and(|it| it.rule == rule)) {
            return None;
        }
        let (deed, ender) = (trace.deed(action)?, self.ender(trace, action));
        let (description, is_out_of_world) =
            (deed.description.clone(), self.model().actions[deed.action?].out_of_world);
        let following = own().find(|&step| trace.rulebook(step) == Some(rulebook));
        Some(match (following.and_then(|step| self.forestaller(trace, step, rule)), ender) {
            _ if is_out_of_world
                && matches!(stage, Stage::Before | Stage::Instead | Stage::After) =>
            {
                Reason::OutOfWorld(description)
            }
            (Some(Reason::Forestalled { by, .. }), Some(_)) => {
                Reason::Forestalled { by, ended: description }
            }
            (Some(reason), _) => reason,
            (None, Some(ender)) => Reason::Forestalled {
                by: self.cite_rule(trace.attempt(ender)?.rule),
                ended: description,
            },
            _ if trace.steps[action].result == Some(false) => Reason::Refused(description),
            _ if deed.is_silent && stage == Stage::Report => Reason::Silent(description),
            _ => Reason::NotFollowed(self.rulebook_name(rulebook)),
        })
    }

    /// The rule that ended one following of a rulebook before it came to `rule`.
    fn forestaller(&self, trace: &Trace, following: StepId, rule: Rule) -> Option<Reason> {
        let (db, rulebook) = (self.db(), trace.rulebook(following)?);
        let last = trace.attempt(trace.last_word(following)?)?.rule;
        let first = sorted_rules(db, Story::get(db), rulebook)
            .iter()
            .find(|it| [last, rule].contains(it))?;
        let ended = self.rulebook_name(rulebook);
        (*first != rule).then(|| Reason::Forestalled { by: self.cite_rule(last), ended })
    }
}
