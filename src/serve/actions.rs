//! What the page can ask to have done.

use serde::{Deserialize, Serialize};

use super::bench::{Bench, Refusal, lock};
use super::editor::{Editor, Event};
use super::game::Game;
use super::skein::Keeping;
use crate::debug::{QUESTIONS, Question};
use crate::index::map;
use crate::play::Gesture;
use crate::testing::threads::Pauses;

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub(super) enum Action {
    /// A command, a [`Gesture`] or a question.
    Type {
        line: String,
    },
    /// A timer, if the game has not gone past `turn`. So two pages do not make time run twice as fast.
    Tick {
        turn: usize,
        typed: String,
    },
    /// To just after a turn, which can be one of those ahead.
    Go {
        turn: usize,
    },
    Restart,
    DismissChanges,
    /// The first commands of a thread of the skein.
    Follow {
        thread: String,
        count: usize,
    },
    /// `digest` tells what the author was shown, which is all that can be blessed.
    Bless {
        thread: String,
        digest: String,
        name: Option<String>,
    },
    Name {
        thread: String,
        name: String,
    },
    Accept {
        thread: String,
    },
    Forget {
        thread: String,
    },
    Reveal {
        file: String,
        line: u32,
        column: u32,
    },
    SaveMap,
}

#[derive(Default, Serialize)]
pub(super) struct Reply {
    /// What to tell the author.
    message: Option<String>,
    /// Whether the editor could not do it, and so the page has to.
    is_for_page: bool,
}

impl Bench {
    pub(super) fn act(&self, action: Action) -> Result<Reply, Refusal> {
        let done = |()| Reply::default();
        match action {
            Action::Type { line } => self
                .type_line(
                    &line.replace(
                        |it: char| it.is_control() || crate::syntax::is_line_break(it),
                        " ",
                    ),
                )
                .map(done),
            Action::Tick { turn, typed } => self.tick(turn, typed).map(done),
            Action::Go { turn } => self.go(turn).map(done),
            Action::Restart => self.play(Game::restart).map(done),
            Action::DismissChanges => self.amend(|game| game.former.clear()).map(done),
            Action::Follow { thread, count } => {
                let (commands, pauses) = lock(&self.skein).commands_of(&thread)?;
                self.play(|game| game.go_to(&commands, count, pauses)).map(done)
            }
            Action::Bless { thread, digest, name } => {
                self.keep(&thread, Keeping::Bless { digest, name })
            }
            Action::Name { thread, name } => self.keep(&thread, Keeping::Name(name)),
            Action::Accept { thread } => self.keep(&thread, Keeping::Accept),
            Action::Forget { thread } => self.keep(&thread, Keeping::Forget),
            Action::Reveal { file, line, column } => self.reveal(&file, line, column),
            Action::SaveMap => self.save_map(),
        }
    }

    /// [`Bench::play`], for a change that cannot fail.
    fn amend(&self, change: impl FnOnce(&mut Game)) -> Result<(), Refusal> {
        self.play(|game| {
            change(game);
            Ok(())
        })
    }

    fn type_line(&self, line: &str) -> Result<(), Refusal> {
        if !line.trim_start().starts_with(':') {
            return self.amend(|game| game.enter(line));
        }
        let answer = match Question::of(line) {
            Some(question) => {
                self.inspect(|it, game| Ok(it.answer(question, &mut game.session.history)))?
            }
            None => QUESTIONS.to_owned(),
        };
        self.amend(|game| game.answer = Some((line.to_owned(), answer)))
    }

    fn tick(&self, turn: usize, typed: String) -> Result<(), Refusal> {
        let mut guard = lock(&self.game);
        let game = guard.as_mut().filter(|game| {
            game.commands().len() == turn && game.session.machine().timer().is_some()
        });
        if let Some(game) = game {
            if typed != game.session.machine().typed() && !typed.contains(char::is_control) {
                game.enter(&Gesture::Typed(typed).to_string());
            }
            game.enter(&Gesture::Timer.to_string());
            self.announce(|news| news.play += 1);
        }
        Ok(())
    }

    fn go(&self, turn: usize) -> Result<(), Refusal> {
        self.play(|game| {
            let commands = [game.commands(), &game.unreached, &game.ahead].concat();
            game.go_to(&commands, turn, Pauses::Answered)
        })
    }

    fn keep(&self, thread: &str, keeping: Keeping) -> Result<Reply, Refusal> {
        let message = super::skein::keep(&self.skein, thread, keeping);
        self.announce_skein();
        self.nudge();
        Ok(Reply { message: Some(message?), ..Reply::default() })
    }

    fn reveal(&self, file: &str, line: u32, column: u32) -> Result<Reply, Refusal> {
        let desk = lock(&self.desk);
        let file = desk.html().file_called(file).ok_or(Refusal::Missing("file"))?;
        let revealed = self.editor.reveal(&desk.file(file).path, line, column);
        let message = revealed
            .as_ref()
            .err()
            .map(|error| format!("The editor could not be started: {error}."));
        Ok(Reply { message, is_for_page: !revealed.unwrap_or(false) })
    }

    fn save_map(&self) -> Result<Reply, Refusal> {
        let is_attached = matches!(self.editor, Editor::Attached);
        if is_attached {
            let desk = lock(&self.desk);
            Event::Save { name: "map.svg", text: &map::svg_file(&desk.html(), desk.db()) }
                .send()
                .map_err(Refusal::because)?;
        }
        Ok(Reply { message: None, is_for_page: !is_attached })
    }
}
