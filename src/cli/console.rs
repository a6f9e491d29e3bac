//! Play for an author: commands go to the story, those that start with a colon to Rejoinder, and a new
//! build takes the place of the old one without losing the player's place.

use std::fs;
use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use crossbeam_channel::{Receiver, Sender};

use super::build::{folder_of, fresh_seed, main_path};
use super::responses::place;
use super::{Failure, Outcome};
use crate::emit::runtime::numbered_responses;
use crate::ide::responses::response;
use crate::play::{Pause, Session, Terminal};
use crate::project::Project;

const HELP: &str = "[:responses says which responses the last turn printed. :save FILE and :load FILE keep the \
                    commands so far. :restart forgets them. :quit leaves.]";

/// A story file, and for each of its responses in order, where it is and how to replace it.
pub(super) struct Built {
    story: Vec<u8>,
    responses: Vec<String>,
}

impl Built {
    pub fn new(project: &Project, story: Vec<u8>) -> Self {
        let describe = |cue| {
            let it = response(project, cue);
            format!(
                "{} response ({}), {}\n    {}",
                it.rule,
                it.letter,
                place(project, it.span),
                it.replacement_sentence()
            )
        };
        Self { story, responses: numbered_responses(project.db()).map(describe).collect() }
    }
}

pub(super) enum Event {
    Built(Built),
    Typed(String),
    EndOfInput,
}

pub(super) struct Console {
    terminal: Terminal,
    folder: PathBuf,
    seed: u32,
    game: Option<(Built, Session)>,
    /// Whether a story that has ended can still be rebuilt.
    is_watching: bool,
}

/// Sends each line of standard input, from a thread of its own.
pub(super) fn read_commands(events: Sender<Event>) {
    std::thread::spawn(move || {
        let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
        let typed = lines.map(|line| {
            Event::Typed(String::from_utf8_lossy(&line).trim_end_matches('\r').to_owned())
        });
        typed.chain([Event::EndOfInput]).try_for_each(|event| events.send(event)).ok()
    });
}

impl Console {
    pub fn new(project: &Project, is_watching: bool) -> Self {
        let folder = folder_of(main_path(project));
        Self { terminal: Terminal::standard(), folder, seed: fresh_seed(), game: None, is_watching }
    }

    /// Plays until the input ends or the player leaves.
    pub fn run(mut self, events: &Receiver<Event>) -> Result<Outcome, Failure> {
        for event in events {
            let shown = match event {
                Event::Built(built) => self.adopt(built)?,
                Event::Typed(line) if line.trim() != ":quit" => self.obey(&line)?,
                Event::Typed(_) | Event::EndOfInput => break,
            };
            let mut out = io::stdout().lock();
            out.write_all(shown.as_bytes()).and_then(|()| out.flush())?;
            match self
                .game
                .as_ref()
                .filter(|_| !self.is_watching)
                .map(|(_, session)| session.last_turn().outcome.clone())
            {
                Some(Ok(Pause::Ended)) => return Ok(Outcome::Done),
                Some(Err(trap)) => return Err(trap.into()),
                _ => {}
            }
        }
        writeln!(io::stdout())?;
        Ok(Outcome::Done)
    }

    /// Replays the commands so far on a new build, and shows each turn that has changed.
    fn adopt(&mut self, built: Built) -> Result<String, Failure> {
        let Some((_, old)) = &self.game else { return self.start(built, Vec::new()) };
        let new = old.replayed(&built.story)?;
        let is_changed = |index: &usize| {
            old.turns().get(*index).is_none_or(|it| it.text() != new.turns()[*index].text())
        };
        let changed: Vec<usize> = (0..new.turns().len()).filter(is_changed).collect();
        let mut shown = format!(
            "\n[Commands replayed: {}. Turns that changed: {}.]\n",
            new.commands().len(),
            changed.len()
        );
        for index in changed {
            let before = old.turns().get(index).map(|turn| turn.text()).unwrap_or_default();
            let command = new.turns()[index]
                .command
                .as_ref()
                .map_or("the opening".into(), |it| format!("turn {index}, >{it}"));
            shown +=
                &format!("[In {command}]\n{}", changed_lines(&before, &new.turns()[index].text()));
        }
        shown += &prompt(&new);
        self.game = Some((built, new));
        Ok(shown)
    }

    fn start(&mut self, built: Built, commands: Vec<String>) -> Result<String, Failure> {
        let session = Session::new(&built.story, self.folder.clone(), self.seed, commands)?;
        let turns = session.turns().iter().map(|turn| {
            turn.command.as_ref().map(|command| format!("{command}\n")).unwrap_or_default()
                + &self.terminal.render(&turn.output)
        });
        let shown = turns.collect();
        self.game = Some((built, session));
        Ok(shown)
    }

    fn obey(&mut self, line: &str) -> Result<String, Failure> {
        let echo = if self.terminal.echo { format!("{line}\n") } else { String::new() };
        let Some((built, mut session)) = self.game.take() else {
            return Ok("[The story has not been built yet.]\n".into());
        };
        let (word, file) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let with_prompt =
            |remark: String, session: &Session| format!("{remark}\n{}", prompt(session));
        let shown = match word {
            ":restart" => return Ok(echo + &self.start(built, Vec::new())?),
            ":load" => match fs::read_to_string(file) {
                Ok(commands) => {
                    return Ok(
                        echo + &self.start(built, commands.lines().map(str::to_owned).collect())?
                    );
                }
                Err(error) => with_prompt(format!("[Cannot read {file}: {error}]"), &session),
            },
            ":save" => with_prompt(save(file, session.commands()), &session),
            ":responses" => with_prompt(responses_printed(&built, &session), &session),
            _ if word.starts_with(':') => with_prompt(HELP.into(), &session),
            _ => match session.enter(line) {
                Some(turn) => self.terminal.render(&turn.output),
                None => "[The story has ended. Change it, or type :restart.]\n".into(),
            },
        };
        self.game = Some((built, session));
        Ok(echo + &shown)
    }
}

/// Only a file of commands can be written over, so that a slip cannot replace the source.
fn save(file: &str, commands: &[String]) -> String {
    if !file.ends_with(".commands") {
        return "[The file's name must end in .commands]".into();
    }
    match fs::write(
        file,
        commands.iter().flat_map(|command| [command.as_str(), "\n"]).collect::<String>(),
    ) {
        Ok(()) => format!("[Saved to {file}]"),
        Err(error) => format!("[Cannot write {file}: {error}]"),
    }
}

fn responses_printed(built: &Built, session: &Session) -> String {
    let mut numbers = session.last_turn().responses.clone();
    let mut seen = rustc_hash::FxHashSet::default();
    numbers.retain(|number| seen.insert(*number));
    let known: Vec<&str> = numbers
        .iter()
        .filter_map(|number| Some(built.responses.get(number.checked_sub(1)? as usize)?.as_str()))
        .collect();
    if known.is_empty() { "[The last turn printed no responses.]".into() } else { known.join("\n") }
}

/// The last line that the story printed, to be shown again after Rejoinder has spoken.
fn prompt(session: &Session) -> String {
    format!("\n{}", session.last_turn().text().rsplit('\n').next().unwrap_or_default())
}

fn changed_lines(before: &str, after: &str) -> String {
    let diff = similar::TextDiff::from_lines(before, after);
    let changes =
        diff.iter_all_changes().filter(|change| change.tag() != similar::ChangeTag::Equal);
    changes.map(|change| format!("{} {}\n", change.tag(), change.value().trim_end())).collect()
}
