//! The game in the Story view, which keeps its place from build to build.

use std::sync::Arc;

use super::bench::Refusal;
use super::desk::Build;
use crate::play::display::{Contents, MEMORY, Span};
use crate::play::{Gesture, Key, PAUSE_LIMIT, Pause, Session, Setting, StoryFolder, Turn};
use crate::testing::threads::{Pauses, is_key};

pub(super) struct Game {
    pub build: Arc<Build>,
    pub session: Session,
    /// It lasts through every replay.
    folder: StoryFolder,
    /// One for each of the session's turns.
    pub screens: Vec<Screenful>,
    /// Each turn as it was before the saves since the player last did anything.
    pub former: Vec<Former>,
    /// Commands that the story now ends too soon for. A later build may come to them.
    pub unreached: Vec<String>,
    /// Commands that the player has gone back before.
    pub ahead: Vec<String>,
    /// The last question that was typed, and its answer.
    pub answer: Option<(String, String)>,
    /// How many paragraphs the main window held after the last turn.
    paragraphs: usize,
}

/// What one turn added to the main window.
#[derive(Default)]
pub(super) struct Screenful {
    pub spans: Vec<Span>,
    /// If the window was cleared, how many of the turn's lines went with it.
    pub cleared: Option<usize>,
}

pub(super) struct Former {
    /// To any window.
    pub printed: String,
    pub main_text: String,
}

impl Screenful {
    pub(super) fn text(&self) -> String {
        self.spans.iter().map(Span::text).collect()
    }
}

impl Game {
    pub(super) fn new(build: Arc<Build>) -> Result<Game, Refusal> {
        let folder = build.setting.folder.afresh();
        Game::opening(build, folder)
    }

    fn opening(build: Arc<Build>, folder: StoryFolder) -> Result<Game, Refusal> {
        let setting = Setting { folder: folder.clone(), ..build.setting.clone() };
        let session = Session::new(&build.story, setting, Vec::new()).map_err(Refusal::because)?;
        let (screens, former, unreached, ahead, answer) = Default::default();
        let mut game = Game {
            build,
            session,
            folder,
            screens,
            former,
            unreached,
            ahead,
            answer,
            paragraphs: 0,
        };
        game.note_screen(false);
        Ok(game)
    }

    /// The game that `commands` give from the start. The author's files are left as they are.
    fn again(
        &self,
        build: Arc<Build>,
        commands: &[String],
        pauses: Pauses,
    ) -> Result<Game, Refusal> {
        let replayed = self.folder.rehearsing(|| {
            let mut game = Game::opening(build, self.folder.clone())?;
            game.replay(commands, pauses);
            Ok(game)
        });
        replayed.map_err(Refusal::because)?
    }

    pub(super) fn restart(&mut self) -> Result<(), Refusal> {
        Game::new(self.build.clone()).map(|game| *self = game)
    }

    pub(super) fn commands(&self) -> &[String] {
        self.session.commands()
    }

    /// What the story is waiting for. A story that has been stopped has ended.
    pub(super) fn pause(&self) -> Pause {
        self.session.last_turn().outcome.clone().unwrap_or(Pause::Ended)
    }

    /// Plays the same commands on a new build.
    pub(super) fn adopt(&mut self, build: Arc<Build>) -> Result<(), Refusal> {
        let has_same_resources = build.setting.resources == self.build.setting.resources;
        if has_same_resources && build.story == self.build.story {
            self.build = build;
            return Ok(());
        }
        let mut game =
            self.again(build, &[self.commands(), &self.unreached].concat(), Pauses::Answered)?;
        let turns = self.session.turns().iter().zip(&self.screens).skip(self.former.len());
        let former: Vec<_> = turns
            .map(|(turn, screen)| Former { printed: turn.printed(), main_text: screen.text() })
            .collect();
        game.former = std::mem::take(&mut self.former).into_iter().chain(former).collect();
        game.ahead = std::mem::take(&mut self.ahead);
        *self = game;
        Ok(())
    }

    /// Starts again, and plays the first `count` of `commands`. The rest lie ahead.
    pub(super) fn go_to(
        &mut self,
        commands: &[String],
        count: usize,
        pauses: Pauses,
    ) -> Result<(), Refusal> {
        let (played, ahead) = commands.split_at(count.min(commands.len()));
        let game = self.again(self.build.clone(), played, pauses)?;
        *self = Game { ahead: ahead.to_vec(), ..game };
        Ok(())
    }

    pub(super) fn enter(&mut self, command: &str) {
        if self.session.enter(command).is_none() {
            return;
        }
        self.note_screen(true);
        // Time passes by itself, and is no sign that the player has seen what changed.
        if Gesture::read(command).is_none_or(|it| !matches!(it, Gesture::Timer | Gesture::Typed(_)))
        {
            let is_next = self.ahead.first().is_some_and(|next| next == command);
            self.ahead.drain(..if is_next { 1 } else { self.ahead.len() });
            (self.former, self.answer) = (Vec::new(), None);
        }
    }

    fn replay(&mut self, commands: &[String], pauses: Pauses) {
        for command in commands {
            if pauses == Pauses::Passed && !is_key(command) {
                self.pass_pauses();
            }
            if !self.step(command) {
                self.unreached.push(command.clone());
            }
        }
    }

    fn pass_pauses(&mut self) {
        for key in passing_keys() {
            if self.pause() == Pause::Key {
                self.step(&key);
            }
        }
    }

    fn step(&mut self, command: &str) -> bool {
        let is_played = self.session.replay(command).is_some();
        if is_played {
            self.note_screen(true);
        }
        is_played
    }

    /// Glk does not say that a window was cleared, but it then holds less than has been put in it.
    fn note_screen(&mut self, has_command: bool) {
        let panes = self.session.machine().panes();
        let main = panes.iter().find(|pane| pane.is_main);
        let spans = main.map_or(Vec::new(), |pane| pane.fresh.to_vec());
        let held = match main.map(|pane| pane.contents) {
            Some(Contents::Scroll(scroll)) => scroll.finished.len(),
            _ => 0,
        };
        let added = spans.iter().map(|span| span.text().matches('\n').count()).sum::<usize>();
        let is_cleared = has_command && held < (self.paragraphs + added).min(MEMORY);
        self.screens
            .push(Screenful { spans, cleared: is_cleared.then(|| added.saturating_sub(held)) });
        self.paragraphs = held;
    }

    /// The turn as it was, if a save has changed it.
    pub(super) fn change_in(&self, index: usize, turn: &Turn) -> Option<&Former> {
        self.former.get(index).filter(|former| former.printed != turn.printed())
    }
}

/// What to press at a pause that a thread has no key for, until the story goes on.
pub(super) fn passing_keys() -> impl Iterator<Item = String> {
    let keys = ["space", "return"].into_iter().filter_map(Key::named);
    keys.map(|key| Gesture::Key(key).to_string()).cycle().take(PAUSE_LIMIT)
}
