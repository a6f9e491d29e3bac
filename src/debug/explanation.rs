//! The gist of a turn: how its command was understood, which rules mattered, and what changed.

use rustc_hash::FxHashMap;

use super::changes::Change;
use super::misreading::Misreading;
use super::naming::{Cited, heading};
use super::trace::{StepId, Trace, What};
use super::understanding::{BarredLine, CommandLines, Deed, Synonym};
use super::{Inspector, Place};
use crate::db::Rule;
use crate::model::grammar::Outcome;
use crate::model::kinds::Kind;
use crate::model::world::{RulebookId, RulebookRole};
use crate::play::History;
use crate::syntax::Words;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Explanation {
    /// In the order that they began, each with how many actions it is within.
    pub events: Vec<(usize, Event)>,
    /// If the command led to no action.
    pub misreading: Option<Misreading>,
    pub barred_lines: Vec<BarredLine>,
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Understood {
        action: String,
        line: Option<Cited>,
        synonyms: Vec<Synonym>,
    },
    /// It has no outcome if the turn was over before it was.
    Action {
        description: String,
        succeeded: Option<bool>,
    },
    /// The action before was refused by the library, since its nouns would not do.
    Unfit,
    Rule {
        rule: Cited,
        times: usize,
        ending: Option<Ending>,
    },
}

/// How a rule kept later ones from running.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    /// The action, or some rules.
    pub what: String,
    /// The last statement that it came to.
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Of the library's rules, only those that carry out, report or end an action.
    Brief,
    Full,
}

/// One of the rulebooks that an action goes through, in the order that it does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Before,
    Instead,
    Check,
    CarryOut,
    After,
    Report,
}

impl Inspector {
    pub(super) fn stage(&self, id: RulebookId) -> Option<Stage> {
        let model = self.model();
        let (place, stages) = match model.rulebooks[id].role {
            RulebookRole::Action(action) => (
                model.actions[action].rulebooks.iter().position(|own| *own == id),
                [Stage::Check, Stage::CarryOut, Stage::Report],
            ),
            _ => (
                model
                    .english
                    .in_world_rulebooks
                    .iter()
                    .position(|it| model.rulebooks[id].name.are(it)),
                [Stage::Before, Stage::Instead, Stage::After],
            ),
        };
        stages.get(place?).copied()
    }

    pub(super) fn is_of_activity(&self, id: RulebookId) -> bool {
        matches!(self.model().rulebooks[id].role, RulebookRole::Activity(_))
    }

    /// The rule that ended an action before it had been through all its rulebooks.
    pub(super) fn ender(&self, trace: &Trace, action: StepId) -> Option<StepId> {
        let own = || trace.within(action).filter(|&step| trace.action_around(step) == Some(action));
        let can_end = |stage| !matches!(stage, Stage::CarryOut | Stage::Report);
        let staged = own()
            .filter(|&it| trace.rulebook(it).and_then(|id| self.stage(id)).is_some_and(can_end));
        if let Some(rule) = staged.filter_map(|rulebook| trace.last_word(rulebook)).next() {
            return Some(trace.stand_in(rule));
        }
        // Rules such as those about reach are followed by a rule that then passes on their verdict.
        let deeper = |&outer: &StepId| {
            let is_followed = |&it: &StepId| {
                trace.steps[it].parent == Some(outer)
                    && trace.rulebook(it).is_some_and(|id| !self.is_of_activity(id))
            };
            trace.last_word(trace.within(outer).rfind(is_followed)?)
        };
        let has_failed = trace.steps[action].result == Some(false);
        std::iter::successors(deeper(&action), deeper).last().filter(|_| has_failed)
    }

    pub(super) fn explain(
        &self,
        history: &mut History,
        turn: usize,
        detail: Detail,
    ) -> Explanation {
        let (trace, after) = self.trace(history, turn);
        let command = history.turns()[turn].command.clone();
        let changes = match command {
            Some(_) => self.changes(&history.before(turn), &after),
            None => Vec::new(),
        };
        let (events, enders, listed) = Default::default();
        let (command, lines) = (command.unwrap_or_default(), self.command_lines());
        let mut summary = Summary {
            inspector: self,
            trace: &trace,
            detail,
            command,
            lines,
            events,
            enders,
            listed,
        };
        (0..trace.steps.len()).for_each(|step| summary.add(step));
        let Summary { lines, command, .. } = &summary;
        let misreading =
            trace.fruitless.as_ref().map(|it| self.misreading(it, lines, command, &after));
        let barred_lines = self.barred_lines(history, &trace, lines, command);
        Explanation { events: summary.finish(), misreading, barred_lines, changes }
    }
}

struct Summary<'a> {
    inspector: &'a Inspector,
    trace: &'a Trace,
    detail: Detail,
    command: String,
    lines: CommandLines<'a>,
    /// Each with whether it is left out should it happen more than once.
    events: Vec<(usize, Event, bool)>,
    enders: Vec<StepId>,
    /// The place among the events of each rule that has run, within each action or outside any.
    listed: FxHashMap<(Option<StepId>, Rule), usize>,
}

impl Summary<'_> {
    fn add(&mut self, step: StepId) {
        match &self.trace.steps[step].what {
            What::Action(deed, lines) => self.add_action(step, deed, lines.as_deref()),
            What::Rule(attempt) if attempt.refusal.is_none() => self.add_rule(step, attempt.rule),
            _ => {}
        }
    }

    fn depth(&self, step: StepId) -> usize {
        self.trace.around(step).filter(|&it| self.trace.deed(it).is_some()).count()
    }

    fn add_action(&mut self, step: StepId, deed: &Deed, lines: Option<&[u32]>) {
        let (inspector, depth) = (self.inspector, self.depth(step));
        let line = lines.and_then(|lines| self.lines.get(lines.last()?));
        let line = line.filter(|(_, action)| *action == deed.number).map(|(line, _)| *line);
        let is_mistake = line.is_some_and(|line| matches!(line.outcome, Outcome::Mistake(_)));
        let description = if is_mistake { "a mistake".into() } else { deed.description.clone() };
        if lines.is_some() {
            let objects = deed.nouns.iter().filter(|(kind, _)| *kind == Kind::OBJECT);
            let objects = objects.filter_map(|(_, address)| inspector.atlas.objects.get(address));
            let synonyms = objects.flat_map(|&id| inspector.synonyms(&self.command, id)).collect();
            let (action, line) = (description.clone(), line.map(|it| inspector.quote(it.site)));
            self.events.push((depth, Event::Understood { action, line, synonyms }, false));
        }
        if deed.action.is_some() {
            let succeeded = self.trace.steps[step].result;
            self.events.push((depth, Event::Action { description, succeeded }, false));
        }
        if inspector.is_unfit(self.trace, step) {
            self.events.push((depth + 1, Event::Unfit, false));
        }
        self.enders.extend(inspector.ender(self.trace, step));
    }

    fn add_rule(&mut self, step: StepId, rule: Rule) {
        let (inspector, trace) = (self.inspector, self.trace);
        let (rulebook, has_printed) = (trace.rulebook_around(step), trace.steps[step].has_printed);
        let stage = rulebook.and_then(|id| inspector.stage(id));
        let ending = self.ending(step, stage);
        let does_the_work =
            stage == Some(Stage::CarryOut) && !self.action_prints_in_carrying_out(step);
        let matters = !inspector.is_library(heading(rule))
            || ending.is_some()
            || does_the_work
            || (stage.is_some() && has_printed);
        if !matters && self.detail == Detail::Brief {
            return;
        }
        // Names are printed and scope is decided many times in a turn.
        let is_routine = self.detail == Detail::Brief
            && !has_printed
            && ending.is_none()
            && rulebook.is_some_and(|id| inspector.is_of_activity(id));
        let key = (trace.action_around(step), rule);
        match self.listed.get(&key).map(|&place| &mut self.events[place]) {
            Some((_, Event::Rule { times, ending: earlier, .. }, was_routine)) => {
                *times += 1;
                *was_routine &= is_routine;
                *earlier = earlier.take().or(ending);
            }
            _ => {
                self.listed.insert(key, self.events.len());
                let event = Event::Rule { rule: inspector.cite_rule(rule), times: 1, ending };
                self.events.push((self.depth(step), event, is_routine));
            }
        }
    }

    /// Looking and examining have many rules to carry them out, of which few have anything to say.
    fn action_prints_in_carrying_out(&self, rule: StepId) -> bool {
        self.trace.steps[rule].parent.is_some_and(|rulebook| self.trace.steps[rulebook].has_printed)
    }

    /// The library's own rulebooks are ended as a matter of course.
    fn ending(&self, step: StepId, stage: Option<Stage>) -> Option<Ending> {
        let (inspector, attempt) = (self.inspector, self.trace.attempt(step)?);
        let is_notable = stage.is_some() || !inspector.is_library(heading(attempt.rule));
        let what = match self.trace.rulebook_around(step) {
            _ if self.enders.contains(&step) => "the action".to_owned(),
            Some(id) if is_notable && self.trace.steps[step].result == Some(true) => {
                inspector.rulebook_name(id)
            }
            _ => return None,
        };
        Some(Ending { what, place: attempt.last.and_then(|site| inspector.place(site)) })
    }

    fn finish(self) -> Vec<(usize, Event)> {
        let is_noise = |event: &Event| matches!(event, Event::Rule { times: 2.., .. });
        let kept = self
            .events
            .into_iter()
            .filter(|(_, event, is_routine)| !(*is_routine && is_noise(event)));
        kept.map(|(depth, event, _)| (depth, event)).collect()
    }
}
