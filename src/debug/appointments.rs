//! When a rule that happens at a time is to happen.

use super::Inspector;
use super::naming::Cited;
use super::prober::{Prober, number};
use crate::bodies::notes_of;
use crate::db::{Anchor, Item, Rule, Story};
use crate::emit::names;
use crate::inter::code::lookup;
use crate::model::rules::{Trigger, trigger};
use crate::play::{History, Machine};
use crate::syntax::Words;

/// A timed rule's place in the queue, as a turn left it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Appointment {
    /// Once so many more turns have ended.
    InTurns(u32),
    /// At a time of day. The turn began at another, or else no time passed.
    At { due: String, began: String },
    /// It had a fixed time, and has run.
    Kept,
    /// It has no time. These rules and phrases can give it one.
    Unset(Vec<Cited>),
}

impl Inspector {
    pub(super) fn appointment(&self, history: &mut History, rule: Rule) -> Option<Appointment> {
        let last = history.turns().len().checked_sub(1)?;
        let after = history.at(history.turns()[last].end);
        Some(match self.queued_time(&after, rule).map(u32::cast_signed) {
            Some(turns @ ..0) => Appointment::InTurns(turns.unsigned_abs()),
            Some(time) => {
                let (model, before) = (self.model(), history.before(last));
                let mut variables = model.variables.iter();
                let clock = variables.find(|it| it.name.are(model.english.time_of_day))?;
                let due = Prober::new(self, &after).show(&clock.kind, time.cast_unsigned()).text;
                let began = Prober::new(self, &before).variable(clock)?.value.text;
                Appointment::At { due, began }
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
