//! Every thread of commands that the project has, and how each stands with the latest build.

mod gathering;
mod keeping;
mod trying;

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use self::gathering::Stamp;
pub(super) use self::keeping::{Keeping, keep};
pub(super) use self::trying::bring_up_to_date;
use super::bench::Refusal;
use super::memory::Memory;
use crate::play::Resources;
use crate::testing::script::Script;
use crate::testing::threads::Pauses;

pub(super) struct Skein {
    /// `Name.tests`, and where `Skein.skein` would be.
    folder: PathBuf,
    file: Option<PathBuf>,
    memory: Memory,
    played: Vec<Played>,
    /// Those of the source and of the project's files.
    kept: Vec<Thread>,
    /// Why some file could not be read.
    pub complaints: Vec<String>,
    stamps: Vec<Stamp>,
    /// The commands of the game as it stands.
    pub current: Vec<String>,
    build: Option<Arc<TestBuild>>,
    /// A newer build, which nothing has been tried on yet.
    coming: Option<Arc<TestBuild>>,
    /// These are by the keys of threads.
    trials: FxHashMap<String, Trial>,
    /// What was printed when a thread was first tried or last accepted.
    seen: FxHashMap<String, Vec<String>>,
}

/// A story as `test` builds it, with its own scripts.
pub(super) struct TestBuild {
    pub story: Arc<[u8]>,
    pub resources: Arc<Resources>,
    pub scripts: Vec<Script>,
}

/// Commands that were typed in the Story view, as they are kept between runs.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Played {
    number: u32,
    commands: Vec<String>,
    seen: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Thread {
    /// What the page knows it by.
    pub key: String,
    pub name: String,
    pub commands: Vec<String>,
    pub origin: Origin,
}

#[derive(Clone, PartialEq)]
pub(super) enum Origin {
    Played,
    /// A `Test` sentence or a file of commands, with its transcript if it has one.
    Script(Script, Option<String>),
    /// From `Skein.skein`, with what is blessed for the opening and for each command.
    Knots(Pauses, Vec<Option<String>>),
}

/// What a thread printed on one build.
#[derive(Clone)]
struct Trial {
    story: Arc<[u8]>,
    commands: Vec<String>,
    /// The opening and each turn, or for a script its whole transcript.
    texts: Vec<String>,
    fault: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Untried,
    /// It prints what it did, but nothing has been blessed.
    Unchanged,
    Blessed,
    Changed,
    Failed,
}

/// A thread's trial, beside what it should have been.
pub(super) struct Verdict {
    pub standing: Standing,
    pub expected: String,
    pub actual: String,
    pub fault: Option<String>,
}

impl Verdict {
    pub(super) fn digest(&self) -> String {
        key_of(&self.actual)
    }
}

fn key_of(value: impl std::hash::Hash) -> String {
    format!("{:016x}", FxBuildHasher.hash_one(value))
}

impl Played {
    fn key(&self) -> String {
        format!("played-{}", self.number)
    }
}

impl Thread {
    pub(super) fn script(&self) -> Option<&Script> {
        if let Origin::Script(script, _) = &self.origin { Some(script) } else { None }
    }

    fn pauses(&self) -> Pauses {
        match &self.origin {
            Origin::Knots(pauses, _) => *pauses,
            Origin::Script(script, _) if script.name().is_some() => Pauses::Passed,
            _ => Pauses::Answered,
        }
    }

    /// What has been blessed of one of its trial's texts.
    fn blessed(&self, place: usize) -> Option<&String> {
        match &self.origin {
            Origin::Played => None,
            Origin::Script(_, transcript) => transcript.as_ref(),
            Origin::Knots(_, texts) => texts.get(place)?.as_ref(),
        }
    }
}

impl Skein {
    pub(super) fn new(home: &Path, bundle: Option<&Path>, memory: Memory) -> Skein {
        let played = memory.played();
        let seen = played.iter().map(|it| (it.key(), it.seen.clone())).collect();
        let (kept, complaints, stamps, current, build, coming, trials) = Default::default();
        let (folder, file) =
            (home.with_extension("tests"), bundle.map(|it| it.join(crate::skein::FILE_NAME)));
        Skein {
            folder,
            file,
            memory,
            played,
            kept,
            complaints,
            stamps,
            current,
            build,
            coming,
            trials,
            seen,
        }
    }

    pub(super) fn is_remembered(&self) -> bool {
        self.memory.is_kept()
    }

    pub(super) fn has_build(&self) -> bool {
        self.build.is_some()
    }

    /// Takes the build that the threads are to be tried on next.
    pub(super) fn take_build(&mut self, mut build: TestBuild) {
        // The same bytes need no new trials.
        if let Some(last) = self.build.as_ref().filter(|last| last.story == build.story) {
            build.story = last.story.clone();
        }
        if self.build.is_some() {
            self.coming = Some(build.into());
        } else {
            self.build = Some(build.into());
            self.gather();
        }
    }

    /// Notes the commands of the game, as a new thread unless they only carry on or repeat one.
    pub(super) fn record(&mut self, commands: &[String]) {
        self.current = commands.to_vec();
        let known = self
            .played
            .iter()
            .map(|it| &it.commands)
            .chain(self.kept.iter().map(|it| &it.commands));
        if commands.is_empty() || known.into_iter().any(|it| it.starts_with(commands)) {
            return;
        }
        match self.played.iter_mut().find(|it| commands.starts_with(&it.commands)) {
            Some(shorter) => shorter.commands = commands.to_vec(),
            None => {
                let number =
                    self.played.iter().map(|it| it.number).max().unwrap_or(0).saturating_add(1);
                self.played.push(Played { number, commands: commands.to_vec(), seen: Vec::new() });
            }
        }
        self.remember();
    }

    fn remember(&mut self) {
        for played in &mut self.played {
            played.seen = self.seen.get(&played.key()).cloned().unwrap_or_default();
        }
        self.memory.keep_played(&self.played);
    }

    pub(super) fn threads(&self) -> Vec<Thread> {
        let played = self.played.iter().map(|it| Thread {
            key: it.key(),
            name: format!("Thread {}", it.number),
            commands: it.commands.clone(),
            origin: Origin::Played,
        });
        self.kept.iter().cloned().chain(played).collect()
    }

    pub(super) fn thread(&self, key: &str) -> Result<Thread, Refusal> {
        self.threads().into_iter().find(|it| it.key == key).ok_or(Refusal::Missing("thread"))
    }

    pub(super) fn commands_of(&self, key: &str) -> Result<(Vec<String>, Pauses), Refusal> {
        self.thread(key).map(|thread| (thread.commands.clone(), thread.pauses()))
    }

    fn trial_of(&self, thread: &Thread, build: &TestBuild) -> Option<&Trial> {
        let is_fresh =
            |it: &&Trial| Arc::ptr_eq(&it.story, &build.story) && it.commands == thread.commands;
        self.trials.get(&thread.key).filter(is_fresh)
    }

    fn latest_trial(&self, thread: &Thread) -> Option<&Trial> {
        self.trial_of(thread, self.coming.as_ref().or(self.build.as_ref())?)
    }

    /// Each text of a trial, after what it should have been.
    fn pairs<'a>(
        &'a self,
        thread: &'a Thread,
        trial: &'a Trial,
    ) -> impl Iterator<Item = (&'a String, &'a String)> {
        let seen = self.seen.get(&thread.key).map_or(&[][..], Vec::as_slice);
        trial.texts.iter().enumerate().map(move |(place, text)| {
            (thread.blessed(place).or(seen.get(place)).unwrap_or(text), text)
        })
    }

    pub(super) fn standing(&self, thread: &Thread) -> Standing {
        match self.latest_trial(thread) {
            None => Standing::Untried,
            Some(Trial { fault: Some(_), .. }) => Standing::Failed,
            Some(_) if self.has_changed(thread) => Standing::Changed,
            Some(trial) if (0..trial.texts.len()).any(|place| thread.blessed(place).is_some()) => {
                Standing::Blessed
            }
            Some(_) => Standing::Unchanged,
        }
    }

    pub(super) fn verdict(&self, thread: &Thread) -> Verdict {
        let trial = self.latest_trial(thread);
        let (mut expected, mut actual) = (String::new(), String::new());
        for (place, (old, new)) in
            trial.into_iter().flat_map(|it| self.pairs(thread, it)).enumerate()
        {
            let command = place
                .checked_sub(1)
                .map(|it| format!("\n>{}\n", thread.commands[it]))
                .unwrap_or_default();
            expected.extend([&command, old].map(String::as_str));
            actual.extend([&command, new].map(String::as_str));
        }
        Verdict {
            standing: self.standing(thread),
            expected,
            actual,
            fault: trial.and_then(|it| it.fault.clone()),
        }
    }

    /// One that fails has changed only if it prints something else.
    pub(super) fn has_changed(&self, thread: &Thread) -> bool {
        self.latest_trial(thread)
            .is_some_and(|trial| self.pairs(thread, trial).any(|(old, new)| old != new))
    }

    pub(super) fn changed_count(&self) -> usize {
        self.threads().iter().filter(|it| self.has_changed(it)).count()
    }
}
