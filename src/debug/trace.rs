//! Goes through a turn again, and records every action, rulebook and rule in it.

use rustc_hash::FxHashMap;

use super::Inspector;
use super::misreading::Response;
use super::naming::heading;
use super::prober::Prober;
use super::scenes::SceneChange;
use super::understanding::Deed;
use crate::abi::{Hook, abi};
use crate::db::{Anchor, Item, Rule, Site};
use crate::emit::landmarks::{Demand, Role};
use crate::emit::names;
use crate::emit::rulebooks::follower_function;
use crate::inter::Landmark;
use crate::model::rules::rules;
use crate::model::world::RulebookId;
use crate::play::{History, Machine, News, Watcher, Wires};
use crate::syntax::words;

/// Once a turn has so many steps the rest are not recorded, as one that loops would fill memory.
const STEP_LIMIT: usize = 2_000_000;

/// A place among the steps of a trace.
pub(super) type StepId = usize;

pub(super) struct Step {
    /// The story's clock as it began.
    pub moment: u64,
    /// What it is part of.
    pub parent: Option<StepId>,
    pub what: What,
    /// Whether it returned true. It is `None` if it had not returned when the turn was over.
    pub result: Option<bool>,
    /// Whether it, or anything within it, printed.
    pub has_printed: bool,
}

pub(super) enum What {
    /// With the lines of grammar that were tried, if it is the first since a command was read.
    Action(Box<Deed>, Option<Vec<u32>>),
    Rulebook(RulebookId),
    Rule(Attempt),
}

#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub rule: Rule,
    pub refusal: Option<Refusal>,
    /// The last of its statements that it came to.
    pub last: Option<Site>,
}

/// The part of a rule's heading that failed, and the moment before it was tested.
#[derive(Clone, Copy)]
pub(super) struct Refusal {
    pub demand: Demand,
    pub landmark: Landmark,
    pub moment: u64,
}

/// One turn.
#[derive(Default)]
pub(super) struct Trace {
    /// In the order that they began.
    pub steps: Vec<Step>,
    pub fruitless: Option<Fruitless>,
    /// The statements and conditions that it came to, each with the last moment that it did.
    pub statements: FxHashMap<Site, (Landmark, u64)>,
    pub scene_changes: Vec<SceneChange>,
    /// Whether it undid a turn, restored a game or restarted.
    pub has_leapt: bool,
    /// As the turn left it.
    pub is_story_over: bool,
    /// The rule in which it stopped to wait for the player, unless that was for a command.
    pub waiting: Option<Rule>,
}

/// What the parser did with a command that has led to no action.
#[derive(Default)]
pub(super) struct Fruitless {
    /// The addresses of the lines of grammar that it tried.
    pub lines: Vec<u32>,
    pub response: Option<Response>,
    /// What it had before it then.
    pub command: Option<String>,
}

#[derive(Clone, Copy)]
enum Entrance {
    Hook(Hook),
    Rulebook(RulebookId),
    Rule(Rule),
}

struct Tracer<'a> {
    inspector: &'a Inspector,
    wires: Wires,
    /// By the address of their first instructions, with the addresses at which they end.
    entrances: FxHashMap<u32, (Entrance, u32)>,
    /// The steps that are under way, each with its depth.
    open: Vec<(usize, StepId)>,
    has_begun: bool,
    shown: usize,
    trace: Trace,
}

impl Inspector {
    /// The trace of a turn, and the story as that left it.
    pub(super) fn trace(&self, history: &mut History, turn: usize) -> (Trace, Machine) {
        let record = &history.turns()[turn];
        let (end, fruitless) = (record.end, record.command.as_ref().map(|_| Fruitless::default()));
        let entrances = self.entrances();
        let mut addresses = self.atlas.addresses(|_| true);
        addresses.extend(entrances.keys().map(|&address| address as usize));
        let (wires, open) = (Wires { addresses, floor: 0 }, Vec::new());
        let trace = Trace { fruitless, ..Trace::default() };
        let mut tracer =
            Tracer { inspector: self, wires, entrances, open, has_begun: false, shown: 0, trace };
        let machine = history.replay(turn, end, &mut tracer);
        let mut trace = Trace { waiting: tracer.waiting(), ..tracer.trace };
        let ending = Prober::new(self, &machine).global(abi(self.db()).story_has_ended);
        trace.is_story_over = ending.is_some_and(|it| it != 0);
        for step in 0..trace.steps.len() {
            if self.is_unfit(&trace, step) {
                trace.steps[step].result = Some(false);
            }
        }
        (trace, machine)
    }

    /// Whether a step is an action that was turned away before its rules, as for want of a noun. Inform's
    /// library then returns as it does from a success.
    pub(super) fn is_unfit(&self, trace: &Trace, step: StepId) -> bool {
        let is_processing = |&it: &StepId| {
            trace.steps[it].parent == Some(step)
                && trace.rulebook(it).is_none_or(|id| !self.is_of_activity(id))
        };
        trace.deed(step).is_some_and(|deed| deed.action.is_some())
            && trace.steps[step].result.is_some()
            && self.model().rulebook_named(&words(self.model().english.action_processing)).is_some()
            && !trace.within(step).any(|it| is_processing(&it))
    }

    fn entrances(&self) -> FxHashMap<u32, (Entrance, u32)> {
        let (db, map) = (self.db(), self.map.borrow());
        let hooks = abi(db).hooks().into_iter().filter_map(|(hook, names)| {
            Some((
                names.into_iter().find(|&name| map.extent(name).is_some())?,
                Entrance::Hook(hook),
            ))
        });
        let rulebooks = self.model().rulebooks.iter();
        let rulebooks = rulebooks.map(|it| (follower_function(it), Entrance::Rulebook(it.id)));
        let rules = rules(db).iter().map(|&rule| (names::rule(db, rule), Entrance::Rule(rule)));
        let placed = hooks.chain(rulebooks).chain(rules).filter_map(|(function, entrance)| {
            let extent = map.extent(function)?;
            Some((self.atlas.first_instruction(extent.start)?, (entrance, extent.end)))
        });
        placed.collect()
    }
}

impl Watcher for Tracer<'_> {
    fn wires(&self) -> Option<&Wires> {
        (self.trace.steps.len() < STEP_LIMIT).then_some(&self.wires)
    }

    fn notice(&mut self, machine: &mut Machine) {
        if std::mem::replace(&mut self.shown, machine.shown()) < machine.shown() {
            self.open.iter().for_each(|&(_, step)| self.trace.steps[step].has_printed = true);
        }
        if machine.news() == Some(News::Leap) {
            self.trace.has_leapt |= self.has_begun;
            self.trace.fruitless.iter_mut().for_each(|it| it.response = Some(Response::Undid));
            // An action that replaces the whole game has done what it was for.
            for (_, step) in self.open.drain(..) {
                let step = &mut self.trace.steps[step];
                step.result = matches!(step.what, What::Action(..)).then_some(true);
            }
        }
        while let Some((_, step)) = self.open.pop_if(|(depth, _)| *depth > machine.depth()) {
            self.trace.steps[step].result = Some(machine.returned() != 0);
        }
        if !self.has_begun {
            self.take_up(machine);
            self.has_begun = true;
        }
        let entrance = machine.next_instruction().and_then(|it| self.entrances.get(&it));
        // A function can start with a loop.
        let is_new = self.open.last().is_none_or(|&(depth, _)| depth < machine.depth());
        if let Some(&(entrance, _)) = entrance.filter(|_| is_new) {
            self.enter(entrance, machine, machine.depth());
        }
        let moment = machine.clock();
        self.inspector.atlas.passing(machine).for_each(|landmark| _ = self.pass(landmark, moment));
        self.wires.floor = self.open.last().map_or(0, |&(depth, _)| depth);
    }
}

impl Tracer<'_> {
    /// A turn can begin within an action, as when a rule has asked the player a question.
    fn take_up(&mut self, machine: &Machine) {
        let frames: Vec<_> = machine.frames().skip(1).collect();
        let started = frames.iter().rev().filter_map(|frame| {
            let mut entrances = self.entrances.iter();
            let (_, &(entrance, _)) =
                entrances.find(|&(&start, &(_, end))| (start..end).contains(&frame.counter))?;
            Some((entrance, frame.depth))
        });
        let started: Vec<_> = started.collect();
        for (entrance, depth) in started {
            self.enter(entrance, machine, depth);
        }
        if self.is_busy() {
            self.trace.fruitless = None;
        }
    }

    /// Whether an action or one of the story's rules is under way, and so is the cause of any new action.
    fn is_busy(&self) -> bool {
        self.open.iter().any(|&(_, step)| match &self.trace.steps[step].what {
            What::Action(..) => true,
            What::Rule(attempt) => !self.inspector.is_library(heading(attempt.rule)),
            What::Rulebook(_) => false,
        })
    }

    fn waiting(&self) -> Option<Rule> {
        let innermost = self.open.iter().rev().find_map(|&(_, step)| self.trace.attempt(step))?;
        (self.is_busy() && self.wires().is_some()).then_some(innermost.rule)
    }

    fn enter(&mut self, entrance: Entrance, machine: &Machine, depth: usize) {
        let what = match entrance {
            Entrance::Rule(rule) => What::Rule(Attempt { rule, refusal: None, last: None }),
            Entrance::Rulebook(rulebook) => What::Rulebook(rulebook),
            Entrance::Hook(Hook::RunsAction) => {
                let Some(deed) = Prober::new(self.inspector, machine).deed() else { return };
                let is_typed = self.has_begun && !self.is_busy();
                What::Action(
                    deed.into(),
                    self.trace.fruitless.take_if(|_| is_typed).map(|it| it.lines),
                )
            }
            Entrance::Hook(Hook::TriesLine) => {
                let fruitless = self.trace.fruitless.get_or_insert_default();
                return fruitless.lines.extend(machine.local_at(depth, 0));
            }
            Entrance::Hook(Hook::ChangesScene) => {
                let arguments = [0, 1, 2, 3].map(|it| machine.local_at(depth, it).unwrap_or(0));
                let change = self.inspector.scene_change(&self.trace, arguments);
                return self.trace.scene_changes.extend(change);
            }
            Entrance::Hook(Hook::BeginsActivity) => {
                let activity = machine.local_at(depth, 0);
                if let Some(response) =
                    activity.and_then(|it| self.inspector.response_in(it, machine))
                {
                    let fruitless = self.trace.fruitless.get_or_insert_default();
                    fruitless.command = self.inspector.command_in_hand(machine);
                    fruitless.response = Some(response);
                }
                return;
            }
        };
        let parent = self.open.last().map(|&(_, step)| step);
        self.open.push((depth, self.trace.steps.len()));
        self.trace.steps.push(Step {
            moment: machine.clock(),
            parent,
            what,
            result: None,
            has_printed: false,
        });
    }

    fn pass(&mut self, landmark: Landmark, moment: u64) -> Option<()> {
        let marked = &self.inspector.atlas[landmark];
        if marked.role == Role::Statement {
            self.trace.statements.insert(marked.spot.site, (landmark, moment));
        }
        let What::Rule(attempt) = &mut self.trace.steps[self.open.last()?.1].what else {
            return None;
        };
        let (Anchor::Head(item) | Anchor::Body(item)) = marked.spot.site.anchor else {
            return None;
        };
        match marked.role {
            _ if item != Item::Rule(attempt.rule) => {}
            Role::Tests(demand) => attempt.refusal = Some(Refusal { demand, landmark, moment }),
            Role::Applies => attempt.refusal = None,
            Role::Statement => attempt.last = Some(marked.spot.site),
            _ => {}
        }
        Some(())
    }
}

impl Trace {
    /// The addresses of the lines of grammar that were tried for the turn's last command, and did not match.
    pub(super) fn lines_passed_over(&self) -> &[u32] {
        let fruitless = self.fruitless.as_ref().map(|it| &it.lines[..]).filter(|it| !it.is_empty());
        let fruitful = self.steps.iter().rev().find_map(|step| match &step.what {
            What::Action(_, Some(lines)) => Some(lines.split_last()?.1),
            _ => None,
        });
        fruitless.or(fruitful).unwrap_or_default()
    }

    /// What a step is part of, the nearest first.
    pub(super) fn around(&self, step: StepId) -> impl Iterator<Item = StepId> {
        std::iter::successors(self.steps[step].parent, |&step| self.steps[step].parent)
    }

    pub(super) fn deed(&self, step: StepId) -> Option<&Deed> {
        if let What::Action(deed, _) = &self.steps[step].what { Some(deed) } else { None }
    }

    pub(super) fn attempt(&self, step: StepId) -> Option<Attempt> {
        if let What::Rule(attempt) = self.steps[step].what { Some(attempt) } else { None }
    }

    pub(super) fn rulebook(&self, step: StepId) -> Option<RulebookId> {
        if let What::Rulebook(id) = self.steps[step].what { Some(id) } else { None }
    }

    /// The rulebook that called a rule.
    pub(super) fn rulebook_around(&self, step: StepId) -> Option<RulebookId> {
        self.rulebook(self.steps[step].parent?)
    }

    /// The innermost action that a step is part of.
    pub(super) fn action_around(&self, step: StepId) -> Option<StepId> {
        self.around(step).find(|&step| self.deed(step).is_some())
    }

    /// The steps that are part of one, at any depth. They come straight after it.
    pub(super) fn within(&self, step: StepId) -> std::ops::Range<StepId> {
        let is_within = |later: &&Step| later.parent.is_some_and(|parent| parent >= step);
        step + 1..step + 1 + self.steps[step + 1..].iter().take_while(is_within).count()
    }

    /// The rule that was followed in place of one that was set aside, or else that one.
    pub(super) fn stand_in(&self, rule: StepId) -> StepId {
        let substitute = |&rule: &StepId| {
            let Demand::InForce(_) = self.attempt(rule)?.refusal?.demand else { return None };
            let is_followed = |&it: &StepId| self.steps[it].parent == Some(rule);
            self.within(rule).rfind(is_followed).filter(|&it| self.attempt(it).is_some())
        };
        std::iter::successors(Some(rule), substitute).last().unwrap_or(rule)
    }

    /// The rule with which a rulebook came to an end, if one ended it.
    pub(super) fn last_word(&self, rulebook: StepId) -> Option<StepId> {
        let last =
            self.within(rulebook).rfind(|&step| self.steps[step].parent == Some(rulebook))?;
        self.attempt(last).filter(|_| self.steps[last].result == Some(true)).map(|_| last)
    }
}
