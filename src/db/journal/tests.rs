//! A small program whose steps read and write every sort of store.

use proptest::prelude::*;

use super::{Held, Journal, Kept, Lists, Table, digest, kept};
use crate::db::Database;

#[derive(Clone, Debug, Default, PartialEq)]
struct State {
    values: Table<u8, u32>,
    lists: Lists<u8, u32>,
    total: Held<u32>,
}

kept!(State { values, lists, total });

#[derive(Clone, Copy, Debug, Hash)]
enum Step {
    Set(u8, u32),
    /// Adds one value to another.
    Add(u8, u8),
    /// Adds a value to a list.
    File(u8, u8),
    /// Adds to a list, and then adds all that is in it to the total.
    Count(u8),
}

impl Step {
    fn take(self, state: &mut State) {
        let value = |key| state.values.get(&key).copied().unwrap_or(1);
        match self {
            Step::Set(key, number) => _ = state.values.insert(key, number),
            Step::Add(from, to) => {
                let more = value(from) % 1000;
                *state.values.get_or_default(to) += more;
            }
            Step::File(key, list) => state.lists.add(list, value(key)),
            Step::Count(list) => {
                state.lists.add(list, 2);
                *state.total += state.lists.get(&list).zip(1..).map(|(it, n)| it * n).sum::<u32>();
            }
        }
    }
}

fn afresh(steps: &[Step]) -> State {
    let mut state = State::default();
    steps.iter().for_each(|step| step.take(&mut state));
    state
}

struct Work {
    state: State,
    journal: Journal,
}

impl Work {
    fn new() -> Work {
        let mut state = State::default();
        Work { journal: Journal::of(&mut state), state }
    }

    /// The state after the steps, and the places of those that were not replayed.
    fn run(&mut self, steps: &[Step]) -> (State, Vec<usize>) {
        let (db, mut run, mut taken) = (Database::default(), self.journal.run(), Vec::new());
        for (place, step) in steps.iter().enumerate() {
            if !run.replay(&db, digest(step)) {
                step.take(&mut self.state);
                run.record(digest(step), &mut self.state);
                taken.push(place);
            }
        }
        self.state.stores().into_iter().for_each(|store| store.publish());
        run.finish();
        (self.state.clone(), taken)
    }

    /// Stops in the middle of the first step that cannot be replayed.
    fn abandon(&mut self, steps: &[Step]) {
        let (db, mut run) = (Database::default(), self.journal.run());
        if let Some(step) = steps.iter().find(|step| !run.replay(&db, digest(step))) {
            step.take(&mut self.state);
        }
    }
}

#[test]
fn only_the_steps_that_read_something_new_are_taken() {
    use Step::*;
    let mut work = Work::new();
    let rest = [Set(1, 5), Add(0, 2), Add(1, 3), File(2, 0), File(3, 0), Count(0), Count(1)];
    let mut taken = |first| work.run(&[&[first], &rest[..]].concat()).1;
    assert_eq!(taken(Set(0, 7)), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(taken(Set(0, 7)), [0; 0]);
    assert_eq!(taken(Set(0, 8)), [0, 2, 4, 6, 7]);
    // The step that reads it writes what it did before.
    assert_eq!(taken(Set(0, 1008)), [0, 2]);
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        (0..4u8, 0..3u32).prop_map(|(key, number)| Step::Set(key, number)),
        (0..4u8, 0..4u8).prop_map(|(from, to)| Step::Add(from, to)),
        (0..4u8, 0..2u8).prop_map(|(key, list)| Step::File(key, list)),
        (0..2u8).prop_map(Step::Count),
    ]
}

proptest! {
    #![proptest_config(crate::seeded_cases(64))]

    #[test]
    fn a_run_gives_what_the_steps_give_afresh(
        mut steps in prop::collection::vec(step(), 12),
        edits in prop::collection::vec((0..12usize, 0..12usize, step(), any::<bool>()), 12),
    ) {
        let mut work = Work::new();
        for (from, to, step, is_abandoned) in edits {
            steps.remove(from);
            steps.insert(to, step);
            match is_abandoned {
                true => work.abandon(&steps),
                false => prop_assert_eq!(work.run(&steps).0, afresh(&steps)),
            }
        }
    }
}
