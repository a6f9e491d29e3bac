//! Plays a tree of commands. What its threads have in common is played once, and where they part
//! each takes a copy of the story, and of its files, to a core of its own.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use tempfile::TempDir;

use super::script::repeatable_setting;
use super::{TestError, scratch_folder};
use crate::play::display::{Contents, Drawing, Matter, Span};
use crate::play::{
    Display, Gesture, Machine, PATIENCE, PAUSE_LIMIT, Pause, Resources, Setting, Size, StoryFolder,
    Trap, Watcher,
};

pub(crate) const SCREEN: Size = Size { width: 80, height: 40 };

/// The story that is being tested.
pub(crate) struct Subject<'a> {
    pub story: &'a [u8],
    pub resources: Arc<Resources>,
    /// The folder whose files a thread starts with copies of.
    pub files: PathBuf,
}

#[derive(Default)]
struct Step {
    command: String,
    next: Vec<usize>,
}

/// The first step is the story's opening.
pub(crate) struct Threads {
    steps: Vec<Step>,
    pauses: Pauses,
}

/// What is done when the story waits for a key.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pauses {
    /// The next command gives one.
    Answered,
    /// Space and Return are pressed, unless a next command is a key.
    Passed,
}

/// What the story did at one step.
#[derive(Default)]
pub(crate) struct Reply {
    /// To any window of running text.
    pub printed: String,
    pub main_text: String,
    pub spans: Vec<Span>,
    pub status: Vec<String>,
    pub status_spans: Vec<Span>,
    pub drawings: Vec<Drawing>,
    /// Why the thread can go no further.
    pub fault: Option<String>,
}

/// A story in the middle of a thread. It has to be dropped before its folder is.
struct Game {
    machine: Machine,
    _folder: TempDir,
}

/// Where a thread parts from the others, and its first step.
type Branch = (Arc<Game>, usize);

struct Run<'a> {
    threads: &'a Threads,
    replies: Vec<OnceLock<Reply>>,
}

impl Threads {
    pub(crate) const OPENING: usize = 0;

    pub(crate) fn new(pauses: Pauses) -> Threads {
        Threads { steps: vec![Step::default()], pauses }
    }

    /// The step at which `command` follows `step`.
    pub(crate) fn after(&mut self, step: usize, command: &str) -> usize {
        let known = self.steps[step].next.iter().find(|&&it| self.steps[it].command == command);
        known.copied().unwrap_or_else(|| {
            let new = self.steps.len();
            self.steps.push(Step { command: command.to_owned(), next: Vec::new() });
            self.steps[step].next.push(new);
            new
        })
    }

    /// The reply at each step, but for those after a fault. A watcher keeps all on one core.
    pub(crate) fn play(
        &self,
        subject: &Subject<'_>,
        watcher: &mut impl Watcher,
    ) -> Result<Vec<Option<Reply>>, TestError> {
        let folder = scratch_folder()?;
        if subject.files.is_dir() {
            let copied = StoryFolder::at(&subject.files).copied_to(folder.path());
            copied.map_err(|source| TestError::Read { path: subject.files.clone(), source })?;
        }
        let setting = Setting {
            display: Display::Full(SCREEN),
            resources: subject.resources.clone(),
            ..repeatable_setting(folder.path())
        };
        let game = Game { machine: Machine::set_in(subject.story, setting)?, _folder: folder };
        let run =
            Run { threads: self, replies: self.steps.iter().map(|_| OnceLock::new()).collect() };
        let mut branches = run.follow(game, Self::OPENING, watcher);
        while watcher.wires().is_some()
            && let Some(branch) = branches.pop()
        {
            branches.extend(run.take(branch, watcher));
        }
        rayon_core::scope(|scope| run.spread(branches, scope));
        Ok(run.replies.into_iter().map(OnceLock::into_inner).collect())
    }
}

impl Run<'_> {
    fn spread<'s>(&'s self, branches: Vec<Branch>, scope: &rayon_core::Scope<'s>) {
        for branch in branches {
            scope.spawn(|scope| self.spread(self.take(branch, &mut ()), scope));
        }
    }

    fn take(&self, (trunk, step): Branch, watcher: &mut impl Watcher) -> Vec<Branch> {
        let game = Arc::try_unwrap(trunk).or_else(|trunk| {
            let folder = tempfile::tempdir()?;
            trunk.machine.fork(folder.path()).map(|machine| Game { machine, _folder: folder })
        });
        game.map(|game| self.follow(game, step, watcher)).unwrap_or_else(|error| {
            let fault = Some(format!("the story's files cannot be copied: {error}"));
            _ = self.replies[step].set(Reply { fault, ..Reply::default() });
            Vec::new()
        })
    }

    /// Plays from `step` for as long as there is one way on, and gives the ways from there.
    fn follow(&self, mut game: Game, mut step: usize, watcher: &mut impl Watcher) -> Vec<Branch> {
        loop {
            let mut reply = Reply::default();
            reply.fault = self.perform(&mut game.machine, step, &mut reply, watcher).err();
            let next = if reply.fault.is_some() { &[][..] } else { &self.threads.steps[step].next };
            _ = self.replies[step].set(reply);
            let &[only] = next else {
                let trunk = Arc::new(game);
                return next.iter().map(|&step| (trunk.clone(), step)).collect();
            };
            step = only;
        }
    }

    fn perform(
        &self,
        machine: &mut Machine,
        step: usize,
        reply: &mut Reply,
        watcher: &mut impl Watcher,
    ) -> Result<(), String> {
        let Threads { steps, pauses } = self.threads;
        if machine.pause() == Some(Pause::Ended) {
            return Err("the story has ended".into());
        }
        let command = &steps[step].command;
        reply.note_turn(machine, command, watcher)?;
        let is_answered = *pauses == Pauses::Answered
            || steps[step].next.iter().any(|&it| is_key(&steps[it].command));
        for key in [" ", ""].into_iter().cycle().take(if is_answered { 0 } else { PAUSE_LIMIT }) {
            if machine.pause() == Some(Pause::Key) {
                reply.note_turn(machine, key, watcher)?;
            }
        }
        Ok(())
    }
}

pub(crate) fn is_key(command: &str) -> bool {
    matches!(Gesture::read(command), Some(Gesture::Key(_)))
}

impl Reply {
    fn note_turn(
        &mut self,
        machine: &mut Machine,
        command: &str,
        watcher: &mut impl Watcher,
    ) -> Result<(), String> {
        let entered = machine.enter(command);
        if entered.is_ok() && machine.pause().is_some() {
            return Err(format!("the story is not waiting for `{command}`"));
        }
        let outcome =
            entered.and_then(|()| machine.run_watched(watcher, machine.clock() + PATIENCE));
        self.printed.extend(machine.take_output().into_iter().map(|run| run.text));
        (self.status, self.status_spans, self.drawings) =
            (machine.status(), Vec::new(), Vec::new());
        for pane in machine.panes() {
            self.spans.extend_from_slice(pane.fresh);
            self.main_text.extend(pane.fresh.iter().filter(|_| pane.is_main).map(Span::text));
            match pane.contents {
                Contents::Canvas(canvas) => self.drawings.extend(&canvas.drawings),
                Contents::Grid(grid) => {
                    let runs = grid.rows.iter().flat_map(|row| row.chunk_by(|a, b| a.1 == b.1));
                    self.status_spans.extend(runs.map(|run| Span {
                        look: run[0].1,
                        matter: Matter::Text(run.iter().map(|it| it.0).collect()),
                    }));
                }
                _ => {}
            }
        }
        let outcome = outcome.and_then(|pause| pause.ok_or(Trap::Endless));
        outcome.map(drop).map_err(|trap| trap.to_string())
    }
}
