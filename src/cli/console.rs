//! Play for an author: commands go to the story, those that start with a colon to Rejoinder, and a new
//! build takes the place of the old one without losing the player's place.

use std::io::{self, BufRead};
use std::path::Path;

use crossbeam_channel::{Receiver, Sender};

use super::build::{main_path, setting_for};
use super::changes::changes;
use super::debugging::places_of_problems;
use super::report::{is_coloured, is_heard, print, unless_closed};
use super::screen::{self, FullScreen, Wish};
use super::{Failure, Outcome};
use crate::debug::{Built, QUESTIONS, Question};
use crate::play::{Display, Pause, Resources, Screen, Session, Setting, Terminal, split_prompt};
use crate::project::Project;
use crate::testing::commands::{CommandFile, save, would_lose};

const HELP: &str =
    ":save FILE and :load FILE keep the commands so far. :restart forgets them. :quit leaves.";

const UNBUILDABLE: &str =
    "[The library has changed since this story was built. Build it again to ask about it.]";

pub(super) enum Event {
    /// The source has been read, and built unless `report` has an error.
    Checked {
        report: String,
        built: Option<Box<Built>>,
        resources: Resources,
    },
    /// The player has done something at a whole screen.
    Terminal(crossterm::event::Event),
    Typed(String),
    EndOfInput,
}

impl From<Wish> for Event {
    fn from(wish: Wish) -> Event {
        match wish {
            Wish::Enter(line) => Event::Typed(line),
            Wish::Leave => Event::EndOfInput,
        }
    }
}

impl Event {
    /// A build gives way to any that waits directly behind it, and so is spared a replay. Another sort of
    /// event that is met there is put in `next`.
    fn or_later_build(mut self, events: &Receiver<Event>, next: &mut Option<Event>) -> Event {
        while let Event::Checked { report: warnings, built: Some(_), .. } = &self {
            match events.try_recv().ok() {
                Some(Event::Checked { report, built: built @ Some(_), resources }) => {
                    self = Event::Checked { report: warnings.clone() + &report, built, resources };
                }
                other => {
                    *next = other;
                    break;
                }
            }
        }
        self
    }
}

pub(super) struct Console {
    screen: Screen,
    /// With this the story shows itself, and only remarks are passed on as text.
    full_screen: Option<FullScreen>,
    setting: Setting,
    game: Option<(Built, Session)>,
    /// Whether a story that has ended can still be rebuilt.
    is_watching: bool,
    /// Where the run-time problems happened in what is about to be shown.
    problems: String,
}

/// Sends each line of standard input, or each key at a terminal, from a thread of its own.
pub(super) fn read_commands(events: Sender<Event>) {
    std::thread::spawn(move || {
        if screen::size().is_some() {
            let done = screen::events().map(Event::Terminal);
            return done.chain([Event::EndOfInput]).try_for_each(|event| events.send(event)).ok();
        }
        let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
        let typed = lines.map(|line| {
            Event::Typed(String::from_utf8_lossy(&line).trim_end_matches('\r').to_owned())
        });
        typed.chain([Event::EndOfInput]).try_for_each(|event| events.send(event)).ok()
    });
}

impl Console {
    pub(crate) fn new(project: &Project, is_watching: bool) -> io::Result<Self> {
        let (terminal, size) = (Terminal::standard(), screen::size());
        let mut setting = setting_for(main_path(project), terminal);
        setting.display = size.map_or(setting.display, Display::Full);
        Ok(Self {
            screen: Screen::new(terminal),
            full_screen: size.map(FullScreen::open).transpose()?,
            setting,
            game: None,
            is_watching,
            problems: String::new(),
        })
    }

    /// Plays until the input ends or the player leaves.
    pub(crate) fn run(self, events: &Receiver<Event>) -> Result<Outcome, Failure> {
        if self.full_screen.is_some() {
            self.run_on_screen(events)
        } else {
            self.run_by_lines(events)
        }
    }

    /// What is to be shown after an event, or `None` if the player has left.
    fn take_in(&mut self, event: Event) -> Result<Option<String>, Failure> {
        Ok(match event {
            Event::Checked { report, built, resources } => {
                Some(self.adopt(report, built.map(|built| *built), resources)?)
            }
            Event::Typed(line) if line.trim() != ":quit" => Some(self.obey(&line)?),
            _ => None,
        })
    }

    /// Whether the story is over for good. If it has failed, so has the command.
    fn is_over(&self) -> Result<bool, Failure> {
        let game = self.game.as_ref().filter(|_| !self.is_watching);
        let outcome = game.map(|(_, session)| session.last_turn().outcome.clone()).transpose()?;
        Ok(outcome == Some(Pause::Ended))
    }

    fn run_on_screen(mut self, events: &Receiver<Event>) -> Result<Outcome, Failure> {
        let mut next = None;
        while let (false, Some(screen)) = (self.is_over()?, &mut self.full_screen) {
            let machine = self.game.as_ref().map(|(_, session)| session.machine());
            let typed = |wishes: Vec<Wish>| wishes.into_iter().map(Event::from).collect();
            let event =
                next.take().map_or_else(|| screen.wait(machine, events), |it| Ok(Ok(it)))?;
            let happenings: Vec<Event> = match event {
                Ok(Event::Terminal(event)) => typed(screen.handle(&event, machine)),
                Ok(event) => vec![event.or_later_build(events, &mut next)],
                Err(wishes) => typed(wishes),
            };
            for event in happenings {
                let is_new_build = matches!(event, Event::Checked { .. });
                let Some(remarks) = self.take_in(event)? else { return Ok(Outcome::Done) };
                self.show_on_screen(&remarks, is_new_build);
            }
        }
        if let (Some(screen), Some((_, session))) = (&mut self.full_screen, &self.game) {
            let of_terminal = |event| if let Event::Terminal(it) = event { Some(it) } else { None };
            screen.linger(session.machine(), events, of_terminal)?;
        }
        Ok(Outcome::Done)
    }

    fn show_on_screen(&mut self, remarks: &str, is_new_build: bool) {
        let Some(screen) = &mut self.full_screen else { return };
        if is_new_build {
            screen.dismiss_remarks();
        }
        screen.remark(remarks);
        screen.remark(&std::mem::take(&mut self.problems));
        if let Some((_, session)) = &self.game {
            session.last_turn().outcome.iter().for_each(|_| screen.follow(session.machine()));
            if let Err(trap) = &session.last_turn().outcome {
                screen.remark(&format!("[{trap}]"));
            }
        }
    }

    fn run_by_lines(mut self, events: &Receiver<Event>) -> Result<Outcome, Failure> {
        let mut next = None;
        while let Some(event) = next.take().or_else(|| events.recv().ok()) {
            let event = event.or_later_build(events, &mut next);
            let Some(shown) = self.take_in(event)? else { break };
            let is_heard = is_heard(self.show(&shown))?;
            if self.is_over()? {
                return Ok(Outcome::Done);
            } else if !is_heard {
                break;
            }
        }
        unless_closed(print(io::stdout(), "\n"))?;
        Ok(Outcome::Done)
    }

    /// The places of problems go above the prompt, but to standard error, as they are no part of the story.
    fn show(&mut self, text: &str) -> io::Result<()> {
        let (lines, prompt) = split_prompt(text);
        let printed = print(io::stdout(), lines);
        _ = print(io::stderr(), &std::mem::take(&mut self.problems));
        printed.and_then(|()| print(io::stdout(), prompt))
    }

    /// Replays the commands so far on a new build, unless that is as the last was, and shows each turn that has changed.
    fn adopt(
        &mut self,
        report: String,
        built: Option<Built>,
        resources: Resources,
    ) -> Result<String, Failure> {
        let has_same_resources = *self.setting.resources == resources;
        if built.is_some() {
            self.setting.resources = resources.into();
        }
        let Some((former, old)) = self.game.take() else {
            return Ok(match built {
                Some(built) => report + &self.start(built, Vec::new())?,
                None => report + "[Waiting for a save that can be built.]\n",
            });
        };
        let (remark, game) = match built {
            None => ("[The game goes on with the last build.]".to_owned(), (former, old)),
            Some(built) => {
                let is_same = has_same_resources && former.story == built.story;
                let replay =
                    || Session::new(&built.story, self.setting.clone(), old.commands().to_vec());
                let new = (!is_same).then(replay).transpose()?;
                let note = |turn: &_| places_of_problems(&built, turn);
                let is_coloured = is_coloured(&io::stdout());
                let changes = changes(&old, new.as_ref().unwrap_or(&old), is_coloured, note);
                (changes, (built, new.unwrap_or(old)))
            }
        };
        let shown = format!("\n{report}{}", self.remark(remark.trim_end(), &game.1));
        self.game = Some(game);
        Ok(shown)
    }

    /// Something that Rejoinder says, and then the story's last line again, which is its prompt.
    fn remark(&self, remark: &str, session: &Session) -> String {
        if self.full_screen.is_some() {
            return remark.to_owned();
        }
        let printed = session.last_turn().printed();
        let prompt = printed.rsplit('\n').next().unwrap_or_default();
        self.screen.terminal.wrap(&format!("{remark}\n\n{prompt}"))
    }

    fn start(&mut self, built: Built, commands: Vec<String>) -> Result<String, Failure> {
        if let (Display::Full(size), Some(now)) = (&mut self.setting.display, screen::size()) {
            *size = now;
        }
        let session = Session::new(&built.story, self.setting.clone(), commands)?;
        let turns = session.turns().iter().map(|turn| {
            turn.command.as_ref().map(|command| format!("{command}\n")).unwrap_or_default()
                + &self.screen.render(&turn.output, &turn.status)
        });
        let shown = turns.filter(|_| self.full_screen.is_none()).collect();
        self.problems.extend(session.turns().iter().map(|turn| places_of_problems(&built, turn)));
        self.game = Some((built, session));
        Ok(shown)
    }

    fn obey(&mut self, line: &str) -> Result<String, Failure> {
        let echo = if self.screen.terminal.echo { format!("{line}\n") } else { String::new() };
        let Some((built, mut session)) = self.game.take() else {
            return Ok("[The story has not been built yet.]\n".into());
        };
        let (word, file) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let shown = match word {
            ":restart" => return Ok(echo + &self.start(built, Vec::new())?),
            ":load" => match CommandFile::read(Path::new(file)) {
                Ok(read) => return Ok(echo + &self.start(built, read.commands)?),
                Err(error) => self.remark(&format!("[Cannot read {file}: {error}]"), &session),
            },
            ":save" if would_lose(file, session.commands()) => self.remark(
                &format!("[{file} holds other commands. To replace them, type :save! {file}]"),
                &session,
            ),
            ":save" | ":save!" => self.remark(&save(file, session.commands()), &session),
            _ if let Some(question) = Question::of(line) => {
                let answer = built.inspector().map(|it| it.answer(question, &mut session.history));
                self.remark(answer.as_deref().unwrap_or(UNBUILDABLE), &session)
            }
            _ if word.starts_with(':') => self.remark(&format!("[{QUESTIONS} {HELP}]"), &session),
            _ => match session.enter(line) {
                Some(turn) => {
                    self.problems = places_of_problems(&built, turn);
                    let text = self.screen.render(&turn.output, &turn.status);
                    if self.full_screen.is_none() { text } else { String::new() }
                }
                None => "[The story has ended. Change it, or type :restart.]\n".into(),
            },
        };
        self.game = Some((built, session));
        Ok(echo + &shown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::fixture::Fixture;

    #[test]
    fn a_build_gives_way_to_a_later_one_unless_a_command_or_an_error_is_between() {
        let fixture = Fixture::built_in("The Quay is a room.");
        let (sender, events) = crossbeam_channel::unbounded();
        for name in ["a", "b", ">", "c", "!", "d", "e"] {
            let built = (name != "!").then(|| Built::new(&fixture, Default::default(), Vec::new()));
            let (report, built) = (name.to_owned(), built.map(Box::new));
            let checked = Event::Checked { report, built, resources: Resources::default() };
            sender.send(if name == ">" { Event::Typed(name.into()) } else { checked }).unwrap();
        }
        let (mut next, mut taken) = (None, Vec::new());
        while let Some(event) = next.take().or_else(|| events.try_recv().ok()) {
            match event.or_later_build(&events, &mut next) {
                Event::Checked { report: name, .. } | Event::Typed(name) => taken.push(name),
                _ => unreachable!(),
            }
        }
        assert_eq!(taken, ["ab", ">", "c", "!", "de"]);
    }
}
