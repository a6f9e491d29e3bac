//! One test: what is typed, and whether the story got through it.

use std::fs;
use std::path::{Path, PathBuf};

use super::TestError;
use super::commands::{CommandFile, EXPECTATION, is_command_file, is_expectation};
use super::names::paths_for;
use crate::model::model;
use crate::play::{
    Display, Mishap, Pause, Session, Setting, StoryFolder, Trap, Turn, Watcher, first_problem,
};
use crate::project::Project;
use crate::syntax::Name;

const SEED: u32 = 1;

/// There is no status line, so that a transcript holds all that the story printed.
pub(crate) fn repeatable_setting(folder: &Path) -> Setting {
    Setting {
        folder: StoryFolder::at(folder),
        seed: SEED,
        display: Display::Transcript,
        resources: Default::default(),
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Script {
    pub transcript: PathBuf,
    typing: Typing,
    expects_problem: bool,
}

#[derive(Clone, PartialEq)]
enum Typing {
    /// One of the story's `Test … with`, which cannot press keys by itself.
    Own {
        name: Name,
        first_word: String,
        /// What a player would type to the same effect.
        commands: Vec<String>,
    },
    File {
        commands: Vec<String>,
    },
}

/// The story's own scripts, and then the files of commands in `kept`.
pub(crate) fn scripts(project: &Project, kept: &Path) -> Result<Vec<Script>, TestError> {
    let files = command_files(kept).into_iter().map(Script::in_file);
    own_scripts(project, kept).into_iter().map(Ok).chain(files).collect()
}

pub(crate) fn own_scripts(project: &Project, kept: &Path) -> Vec<Script> {
    let own = &model(project.db()).publication.tests;
    let names: Vec<&str> = own.iter().map(|test| test.name.as_str()).collect();
    let own = own.iter().zip(paths_for(&names, kept, ".transcript")).map(|(test, transcript)| {
        let written = test.commands.content(project.db()).trim_start();
        let first_word = written.chars().take_while(char::is_ascii_alphanumeric).collect();
        // Only the story can put the player in a room, or read a substitution.
        let commands =
            match test.room.is_none() && test.possessions.is_empty() && !written.contains('[') {
                true => written
                    .split('/')
                    .map(|it| Vec::from_iter(it.split_whitespace()).join(" "))
                    .collect(),
                false => vec![format!("test {}", test.name)],
            };
        let place = project.locate(test.site);
        Script {
            transcript,
            typing: Typing::Own { name: test.name.clone(), first_word, commands },
            expects_problem: place
                .is_some_and(|it| project.comments_beside(it).any(is_expectation)),
        }
    });
    own.collect()
}

pub(crate) fn command_files(kept: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(kept).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<PathBuf> = entries.filter(|path| is_command_file(path)).collect();
    files.sort();
    files
}

/// As it is kept in a file.
pub(crate) fn transcript_of(session: &Session<impl Watcher>) -> String {
    session.transcript().trim_end().to_owned() + "\n"
}

impl Script {
    pub(crate) fn in_file(path: PathBuf) -> Result<Script, TestError> {
        let transcript = path.with_added_extension("transcript");
        let CommandFile { commands, expects_problem } =
            CommandFile::read(&path).map_err(|source| TestError::Read { path, source })?;
        Ok(Script { transcript, typing: Typing::File { commands }, expects_problem })
    }

    /// What it is called, if it is one of the story's own.
    pub(crate) fn name(&self) -> Option<&Name> {
        if let Typing::Own { name, .. } = &self.typing { Some(name) } else { None }
    }

    pub(crate) fn commands(&self) -> &[String] {
        let (Typing::Own { commands, .. } | Typing::File { commands }) = &self.typing;
        commands
    }

    pub(crate) fn play<W: Watcher>(
        &self,
        story: &[u8],
        folder: &Path,
        watcher: W,
    ) -> Result<Session<W>, Trap> {
        let setting = repeatable_setting(folder);
        match &self.typing {
            Typing::File { commands } => {
                Session::watched(story, setting, commands.clone(), watcher)
            }
            Typing::Own { name, .. } => {
                let mut session = Session::watched(story, setting, Vec::new(), watcher)?;
                session.pass_pauses();
                if session.last_turn().outcome == Ok(Pause::Line) {
                    session.enter(&format!("test {name}"));
                    session.pass_pauses();
                }
                Ok(session)
            }
        }
    }

    /// Why the transcript of a session is not fit to be kept, if it is not. `way_to` gives the
    /// lines that tell what led to a run-time problem.
    pub(crate) fn fault(
        &self,
        session: &Session<impl Watcher>,
        way_to: impl Fn(Option<&Mishap>) -> String,
    ) -> Option<String> {
        let last = session.last_turn();
        if let Err(trap) = &last.outcome {
            return Some(
                format!("{}, {trap}\n{}", when(last), way_to(last.mishaps.last()))
                    .trim_end()
                    .into(),
            );
        }
        let problem = || session.turns().iter().find_map(|turn| Some((turn, problem_in(turn)?)));
        let unexpected = || {
            let (turn, problem) = problem().filter(|_| !self.expects_problem)?;
            let place = match self.typing {
                Typing::Own { .. } => "in the test's paragraph",
                Typing::File { .. } => "on a line among the commands",
            };
            Some(format!(
                "{}, {problem}\n{}If that is meant, write {EXPECTATION} {place}",
                when(turn),
                way_to(turn.mishaps.first())
            ))
        };
        self.hold_up(session).map(str::to_owned).or_else(unexpected)
    }

    /// What kept the story from carrying out the script.
    fn hold_up(&self, session: &Session<impl Watcher>) -> Option<&'static str> {
        match (&self.typing, session.last_turn().outcome.clone().ok()?) {
            (Typing::File { .. }, _) => session.is_held_at_pause().then_some(
                "the story never got past a pause; give the key that it wants on a line of its own",
            ),
            (_, Pause::Key | Pause::FileName) => Some(
                "the story never got past a pause; a file of commands can give what it waits for",
            ),
            (Typing::Own { first_word, .. }, _) => (!has_begun(session, first_word)).then_some(
                "the story never began the script; a file of commands can answer what it asks first",
            ),
        }
    }
}

/// Whether a script's first command has been shown, which Inform's library does after its number.
fn has_begun(session: &Session<impl Watcher>, first_word: &str) -> bool {
    let is_key = |turn: &&Turn| turn.command.as_ref().is_none_or(String::is_empty);
    let mut turns = session.turns().iter().skip_while(is_key).map(Turn::printed);
    let prompted = format!(">{first_word}");
    turns.any(|printed| printed.contains("[1] ") || printed.contains(&prompted))
}

fn when(turn: &Turn) -> String {
    turn.command
        .as_ref()
        .map_or("in the opening".to_owned(), |command| format!("after `{command}`"))
}

fn problem_in(turn: &Turn) -> Option<String> {
    first_problem(&turn.printed()).map(str::to_owned)
}
