//! When a rule that happens at a time is to happen.

use super::Inspector;
use super::naming::Cited;
use super::prober::{Prober, number};
use crate::bodies::notes_of;
use crate::db::{Anchor, Item, Rule, Story};
use crate::emit::{access, names};
use crate::inter::code::lookup;
use crate::model::rules::{Trigger, trigger};
use crate::play::{History, Machine};
use crate::syntax::Words;

/// A timed rule's place in the queue, as a turn left it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Appointment {
    /// Once so many more turns have ended.
    InTurns(u32),
    /// At a time of day. The clock is given as the turn left it.
    At { due: String, now: String, standing: Standing },
    /// It had a fixed time, and has run.
    Kept,
    /// It has no time. These rules and phrases can give it one.
    Unset(Vec<Cited>),
}

/// Where the clock is, beside the time that a rule is set for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Early,
    /// The rule runs when the timed rules are next looked at.
    Due,
    Missed,
}

/// For so many minutes from its time, a rule can still run.
pub(super) const GRACE: u32 = 30;
const DAY: u32 = 24 * 60;
/// The clock has no date, so a time that it passed longer ago than this is taken to lie ahead.
const LATELY: u32 = DAY / 4;

impl Standing {
    fn of(due: u32, now: u32) -> Standing {
        match (now % DAY + DAY - due % DAY) % DAY {
            ..GRACE => Standing::Due,
            GRACE..LATELY => Standing::Missed,
            _ => Standing::Early,
        }
    }
}

impl Appointment {
    /// Whether all that it waits for is that turns should end.
    pub(super) fn needs_only_turns(&self) -> bool {
        matches!(self, Appointment::InTurns(_) | Appointment::At { standing: Standing::Due, .. })
    }
}

impl Inspector {
    pub(super) fn appointment(&self, history: &mut History, rule: Rule) -> Option<Appointment> {
        let after = history.at(history.turns().last()?.end);
        Some(match self.queued_time(&after, rule).map(u32::cast_signed) {
            Some(turns @ ..0) => Appointment::InTurns(turns.unsigned_abs()),
            Some(time) => {
                let (model, mut prober) = (self.model(), Prober::new(self, &after));
                let mut variables = model.variables.iter();
                let clock = variables.find(|it| it.name.are(model.english.time_of_day))?;
                let (due, now) =
                    (time.cast_unsigned(), prober.word(access::variable(self.db(), clock.id))?);
                let standing = Standing::of(due, now);
                let [due, now] = [due, now].map(|time| prober.show(&clock.kind, time).text);
                Appointment::At { due, now, standing }
            }
            None if trigger(self.db(), rule) == Some(&Trigger::Event) => {
                Appointment::Unset(self.setters(rule))
            }
            None => Appointment::Kept,
        })
    }

    /// A time of day, or the negative of a count of turns.
    fn queued_time(&self, machine: &Machine, rule: Rule) -> Option<u32> {
        let mut prober = Prober::new(self, machine);
        let (rules, times) = (prober.abi.exports.timed_events, prober.abi.exports.event_times);
        let (queue, own) =
            (prober.word(rules.into())?, prober.word(names::rule(self.db(), rule).into())?);
        let place =
            (1..=machine.word(queue)?).find(|it| machine.word(queue + 4 * it) == Some(own))?;
        prober.word(lookup(times, number(place)))
    }

    fn setters(&self, event: Rule) -> Vec<Cited> {
        let db = self.db();
        let sets = |&&item: &&Item| notes_of(db, item).is_some_and(|it| it.events.contains(&event));
        let cite = |&item: &Item| match item {
            Item::Rule(rule) => self.cite_rule(rule),
            _ => self.quote(Anchor::Head(item).whole()),
        };
        Story::get(db).items(db).iter().filter(sets).map(cite).collect()
    }
}
