//! Running a story so that it halts wherever a watcher wants to look. A watcher only reads.

use fixedbitset::FixedBitSet;

use super::code::Halting;
use super::execute::is_taken;
use super::strings::Cursor;
use super::{Machine, Outcome, Pause};
use crate::abi::PROBLEM_OPENINGS;

/// A story that meets problems in a loop would otherwise fill memory with them.
const MISHAP_LIMIT: usize = 100;

/// Where a watched story halts. It also does so after it has printed, or has any [`News`].
#[derive(Clone, Default)]
pub(crate) struct Wires {
    /// The instructions to halt before.
    pub addresses: FixedBitSet,
    /// It halts once the function with this [`Machine::depth`] has returned.
    pub floor: usize,
}

/// Wires, with how much had been printed when a run began.
struct Laid<'a> {
    wires: &'a Wires,
    shown: usize,
}

impl Halting for Laid<'_> {
    #[inline(always)]
    fn is_tripped(&self, machine: &Machine, address: u32) -> bool {
        self.wires.addresses.contains(address as usize) | (machine.frame < self.wires.floor)
    }

    fn is_roused(&self, machine: &Machine) -> bool {
        machine.glk.shown != self.shown || machine.news().is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Paused(Pause),
    Tripped,
    Deadline,
}

/// What the last instruction did that a watcher could not otherwise tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum News {
    /// It printed the string at this address, though perhaps not to the screen.
    String(u32),
    /// The same, for a string that begins the report of a run-time problem.
    Problem(u32),
    /// It undid a turn, restored a game or restarted, and so replaced the stack.
    Leap,
}

/// A run-time problem, or the failure that stopped a story.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mishap {
    /// An address within the instruction that each function had come to, the innermost first.
    pub stack: Vec<u32>,
    /// How many bytes the turn had printed by then.
    pub shown: usize,
}

impl Mishap {
    /// The line that reports it, among all that its turn printed.
    pub(crate) fn report_in<'t>(&self, printed: &'t str) -> Option<&'t str> {
        first_problem(printed.get(self.shown..)?)
    }
}

/// The first line of some printed text that reports a run-time problem.
pub(crate) fn first_problem(printed: &str) -> Option<&str> {
    let start = PROBLEM_OPENINGS.iter().filter_map(|opening| printed.find(opening)).min()?;
    printed[start..].lines().next()
}

pub(crate) trait Watcher {
    /// `None` for a story that need never halt.
    fn wires(&self) -> Option<&Wires>;

    /// Looks at the story as a turn starts and ends, and whenever it halts between.
    fn notice(&mut self, machine: &mut Machine);
}

/// Nobody is watching.
impl Watcher for () {
    fn wires(&self) -> Option<&Wires> {
        None
    }

    fn notice(&mut self, _: &mut Machine) {}
}

impl<W: Watcher> Watcher for &mut W {
    fn wires(&self) -> Option<&Wires> {
        W::wires(self)
    }

    fn notice(&mut self, machine: &mut Machine) {
        W::notice(self, machine);
    }
}

impl Machine {
    /// Runs at least one instruction, unless the story is waiting or the clock shows `deadline`.
    pub(crate) fn advance(&mut self, wires: &Wires, deadline: u64) -> Outcome<Halt> {
        let is_tripped = self.run_decoded(&Laid { wires, shown: self.glk.shown }, deadline)?;
        let unpaused = if is_tripped { Halt::Tripped } else { Halt::Deadline };
        Ok(self.pause().map_or(unpaused, Halt::Paused))
    }

    /// Does what [`Self::run_until`] does, in sight of a watcher.
    pub(crate) fn run_watched(
        &mut self,
        watcher: &mut impl Watcher,
        deadline: u64,
    ) -> Outcome<Option<Pause>> {
        watcher.notice(self);
        while let Some(wires) = watcher.wires() {
            let halt = self.advance(wires, deadline);
            if halt != Ok(Halt::Tripped) {
                watcher.notice(self);
                return halt.map(|_| self.pause());
            }
            watcher.notice(self);
        }
        self.run_until(deadline)
    }

    /// The state of its random numbers.
    pub(crate) fn chance(&self) -> u32 {
        self.random
    }

    pub(crate) fn clock(&self) -> u64 {
        self.clock
    }

    /// The address of the next instruction, unless the story is waiting.
    pub(crate) fn next_instruction(&self) -> Option<u32> {
        self.paused.is_none().then_some(self.counter)
    }

    /// A number that is greater for a function than for those that called it.
    pub(crate) fn depth(&self) -> usize {
        self.frame
    }

    pub(crate) fn returned(&self) -> u32 {
        self.returned
    }

    /// How many bytes have been printed since they were last taken.
    pub(crate) fn shown(&self) -> usize {
        self.glk.shown
    }

    pub(crate) fn news(&self) -> Option<News> {
        (self.news.0 == self.clock).then_some(self.news.1)
    }

    /// Whether the next instruction is a branch that will be taken.
    pub(crate) fn will_branch(&mut self) -> bool {
        // Reading its operands takes at most seven values from the stack.
        let (counter, kept) = (self.counter, self.stack.len().saturating_sub(7));
        let top = self.stack[kept..].to_vec();
        let instruction = self.decode();
        self.counter = counter;
        self.stack.truncate(kept);
        self.stack.extend(top);
        instruction.is_ok_and(|it| is_taken(it.opcode, it.values) == Some(true))
    }

    pub(super) fn announce(&mut self, news: News) {
        self.news = (self.clock, news);
    }

    pub(super) fn announce_string(&mut self, string: u32, start: Cursor) {
        let text = || {
            start.characters(&self.memory, self.string_table).skip_while(char::is_ascii_whitespace)
        };
        let is_problem = matches!(text().next(), Some('*' | '['))
            && PROBLEM_OPENINGS.iter().any(|it| text().take(it.len()).eq(it.chars()));
        if is_problem && self.mishaps.len() < MISHAP_LIMIT {
            self.mishaps.push(self.mishap());
        }
        self.announce(if is_problem { News::Problem(string) } else { News::String(string) });
    }

    /// Where the story is, as the place of something that the last instruction did.
    pub(crate) fn mishap(&self) -> Mishap {
        let stack = self.frames().map(|frame| frame.counter.saturating_sub(1)).collect();
        Mishap { stack, shown: self.glk.shown }
    }

    /// The run-time problems since this was last called.
    pub(crate) fn take_mishaps(&mut self) -> Vec<Mishap> {
        std::mem::take(&mut self.mishaps)
    }
}
