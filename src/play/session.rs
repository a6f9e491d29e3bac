//! A game that remembers its commands, so that it can be played again on a changed story.

use super::{History, Machine, Mishap, Pause, Run, Setting, Style, Trap, Watcher};

/// No command may take more instructions than this, so that a story that loops is stopped within seconds.
pub(crate) const PATIENCE: u64 = 300_000_000;

/// The most keys that are pressed in a row for a script or a thread that has none of its own.
pub(crate) const PAUSE_LIMIT: usize = 100;

/// A command and its outcome. The first turn is the story's opening, and has no command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub command: Option<String>,
    /// It ends with the prompt for the next command.
    pub output: Vec<Run>,
    /// The rows of the status line, once the turn is over.
    pub status: Vec<String>,
    /// Its run-time problems, and last any failure that stopped the story.
    pub mishaps: Vec<Mishap>,
    pub outcome: Result<Pause, Trap>,
}

impl Turn {
    /// What the story printed, without styles.
    pub(crate) fn printed(&self) -> String {
        self.output.iter().map(|run| run.text.as_str()).collect()
    }

    /// The command and what it printed.
    pub(crate) fn text(&self) -> String {
        self.command.iter().map(|command| format!("{command}\n")).chain([self.printed()]).collect()
    }
}

/// One play of a story, from its opening on.
pub(crate) struct Session<W = ()> {
    machine: Machine,
    /// Every command given. Those after the story has ended have no turn, but are kept for when it is changed.
    commands: Vec<String>,
    turns: Vec<Turn>,
    pub history: History,
    pub watcher: W,
}

impl Session {
    /// Plays a story's opening, and then `commands`.
    pub(crate) fn new(story: &[u8], setting: Setting, commands: Vec<String>) -> Result<Self, Trap> {
        Self::watched(story, setting, commands, ())
    }
}

impl<W: Watcher> Session<W> {
    /// Does as [`Session::new`] does, in sight of a watcher.
    pub(crate) fn watched(
        story: &[u8],
        setting: Setting,
        commands: Vec<String>,
        watcher: W,
    ) -> Result<Self, Trap> {
        let machine = Machine::set_in(story, setting)?;
        let (history, turns) = (History::new(&machine), Vec::new());
        let mut session = Self { machine, commands: Vec::new(), turns, history, watcher };
        session.take_turn(None);
        for command in &commands {
            if session.is_waiting() {
                session.take_turn(Some(command));
            }
        }
        Ok(Self { commands, ..session })
    }

    fn is_waiting(&self) -> bool {
        matches!(self.last_turn().outcome, Ok(pause) if pause != Pause::Ended)
    }

    /// Plays one more command, unless the story has ended.
    pub(crate) fn enter(&mut self, command: &str) -> Option<&Turn> {
        if self.is_waiting() {
            self.history.keep(&self.machine);
        }
        self.replay(command)
    }

    /// The same, but keeps no copy of the story to make questions about the turn quick.
    pub(crate) fn replay(&mut self, command: &str) -> Option<&Turn> {
        if !self.is_waiting() {
            return None;
        }
        self.commands.push(command.to_owned());
        self.take_turn(Some(command));
        self.turns.last()
    }

    /// Presses keys for as long as the story waits for one, unless it never stops doing so. It
    /// changes between Return and Space whenever one gets nowhere, and records either as an empty line.
    pub(crate) fn pass_pauses(&mut self) {
        let mut keys = ["", " "];
        for _ in 0..PAUSE_LIMIT {
            if self.last_turn().outcome != Ok(Pause::Key) {
                return;
            }
            if self.has_ignored_key() || self.has_repeated_itself() {
                keys.reverse();
            }
            self.enter(keys[0]);
            self.turns.last_mut().into_iter().for_each(|turn| turn.command = Some(String::new()));
        }
    }

    /// Whether the last key changed nothing that can be seen, and the story waits for another.
    fn has_ignored_key(&self) -> bool {
        self.turns.last_chunk().is_some_and(|[before, last]| {
            before.outcome == Ok(Pause::Key)
                && last.outcome == before.outcome
                && last.output.is_empty()
        })
    }

    /// Whether the story waits for a key, and has ignored the last or met every one with the same prompt.
    pub(crate) fn is_held_at_pause(&self) -> bool {
        let waiting = self.turns.iter().rev().take_while(|turn| turn.outcome == Ok(Pause::Key));
        let printed: Vec<String> = waiting.map(Turn::printed).collect();
        let only_asks_again = printed.split_last().is_some_and(|(asking, answers)| {
            let asking = asking.trim_end();
            !answers.is_empty() && answers.iter().all(|answer| asking.ends_with(answer.trim()))
        });
        self.has_ignored_key() || only_asks_again
    }

    fn has_repeated_itself(&self) -> bool {
        self.turns.last_chunk().is_some_and(|[before, last]| before.output == last.output)
    }

    fn take_turn(&mut self, command: Option<&str>) {
        let entered = command.map_or(Ok(()), |command| self.machine.enter(command));
        let deadline = self.machine.clock() + PATIENCE;
        let outcome = entered
            .and_then(|()| self.machine.run_watched(&mut self.watcher, deadline))
            .and_then(|pause| pause.ok_or(Trap::Endless));
        let mut mishaps = self.machine.take_mishaps();
        mishaps.extend(outcome.is_err().then(|| self.machine.mishap()));
        let mut output = self.machine.take_output();
        let remark = match &outcome {
            Ok(Pause::FileName) => Some("File name: ".to_owned()),
            Ok(_) => None,
            Err(trap) => Some(format!("\n[{trap}]\n")),
        };
        output.extend(remark.map(|text| Run { style: Style::Plain, text }));
        let (command, status) = (command.map(str::to_owned), self.machine.status());
        let turn = Turn { command, output, status, mishaps, outcome };
        self.history.begin_turn(turn.command.as_deref());
        self.history.extend_turn(&self.machine, &turn.printed());
        self.turns.push(turn);
    }

    pub(crate) fn machine(&self) -> &Machine {
        &self.machine
    }

    pub(crate) fn commands(&self) -> &[String] {
        &self.commands
    }

    pub(crate) fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub(crate) fn last_turn(&self) -> &Turn {
        self.turns.last().expect("a session starts with the story's opening")
    }

    /// Everything so far, without styles.
    pub(crate) fn transcript(&self) -> String {
        self.turns.iter().map(Turn::text).collect()
    }
}
