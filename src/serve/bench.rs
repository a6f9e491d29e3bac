//! All that the workbench holds, and the news of what has changed in it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crossbeam_channel::Sender;
use maud::Markup;
use serde::Serialize;
use tokio::sync::watch;

use super::desk::{Build, Desk};
use super::game::Game;
use super::skein::Skein;
use super::{Editor, views};
use crate::debug::{Inspector, Lens};

/// Locks are taken in the order of the fields.
pub(super) struct Bench {
    /// With the build that it is turned to.
    pub lens: Mutex<(Option<Arc<Build>>, Lens)>,
    pub desk: Mutex<Desk>,
    pub game: Mutex<Option<Game>>,
    pub skein: Mutex<Skein>,
    /// The errors and warnings of the last build, which can be read during the next.
    pub problems: Mutex<Markup>,
    pub news: watch::Sender<News>,
    /// To the worker that replays the game.
    pub builds: Sender<Arc<Build>>,
    /// Wakes the worker that plays the skein.
    pub nudges: Sender<()>,
    pub editor: Editor,
}

/// Each count goes up when the views that follow it may have changed.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct News {
    pub source: u64,
    pub play: u64,
    pub skein: u64,
    pub title: String,
    pub errors: usize,
    pub is_building: bool,
    pub is_replaying: bool,
    pub changed_threads: usize,
}

/// Why a request cannot be met, in words for the author.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("There is no such {0} now.")]
    Missing(&'static str),
    #[error("{0}")]
    Unable(String),
}

impl Refusal {
    pub(super) fn no_game() -> Refusal {
        Refusal::Unable("The story has not been built yet.".into())
    }

    pub(super) fn because(error: impl std::fmt::Display) -> Refusal {
        Refusal::Unable(format!("That could not be done: {error}."))
    }
}

/// A fault in one request must not stop the next.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Likewise for a worker. The fault itself has been printed.
pub(super) fn surviving<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

impl Bench {
    pub(super) fn announce(&self, change: impl FnOnce(&mut News)) {
        self.news.send_modify(change);
    }

    /// Builds the story again, if `change` says that it has changed the project.
    pub(super) fn revise(&self, change: impl FnOnce(&mut Desk) -> bool) {
        let mut desk = lock(&self.desk);
        let revised = surviving(|| {
            let mut has_changed = change(&mut desk) | desk.follow();
            while has_changed {
                self.build(&mut desk);
                // A build can find that the story names a file in yet another folder.
                has_changed = desk.follow();
            }
        });
        if revised.is_none() {
            *lock(&self.problems) = views::problems::fault();
            self.announce(|news| {
                (news.source, news.errors, news.is_building) = (news.source + 1, 1, false)
            });
        }
    }

    fn build(&self, desk: &mut Desk) {
        self.announce(|news| news.is_building = true);
        let (diagnostics, build) = desk.build();
        if let Some(build) = &build {
            self.announce(|news| news.is_replaying = true);
            _ = self.builds.send(build.clone());
        }
        let html = desk.html();
        *lock(&self.problems) = views::problems::problems(&html, desk, &diagnostics);
        let (title, errors) = (html.title(), diagnostics.iter().filter(|it| it.is_error()).count());
        self.announce(|news| {
            *news =
                News { source: news.source + 1, title, errors, is_building: false, ..news.clone() }
        });
        if let Some(tests) = build.and_then(|build| desk.build_for_tests(&build)) {
            lock(&self.skein).take_build(tests);
            self.announce_skein();
            self.nudge();
        }
    }

    pub(super) fn nudge(&self) {
        _ = self.nudges.try_send(());
    }

    /// Asks about the game. It can be played on while the lens is being turned to its build.
    pub(super) fn inspect<T>(
        &self,
        ask: impl FnOnce(&Inspector, &mut Game) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (focused, lens) = &mut *lock(&self.lens);
        loop {
            let mut guard = lock(&self.game);
            let game = guard.as_mut().ok_or_else(Refusal::no_game)?;
            if focused.as_ref().is_some_and(|it| Arc::ptr_eq(it, &game.build)) {
                let changed = || {
                    Refusal::Unable("The library has changed since this story was built. Save the source to build it again.".into())
                };
                return ask(lens.inspector().ok_or_else(changed)?, game);
            }
            let build = game.build.clone();
            drop(guard);
            *focused = None;
            lens.focus(&build.recipe, &build.edition, &build.story);
            *focused = Some(build);
        }
    }

    /// Changes the game, and adds what has been played to the skein.
    pub(super) fn play(
        &self,
        change: impl FnOnce(&mut Game) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut guard = lock(&self.game);
        let game = guard.as_mut().ok_or_else(Refusal::no_game)?;
        change(game)?;
        self.announce(|news| news.play += 1);
        lock(&self.skein).record(game.commands());
        self.announce_skein();
        Ok(())
    }

    pub(super) fn announce_skein(&self) {
        let changed = lock(&self.skein).changed_count();
        self.announce(|news| (news.skein, news.changed_threads) = (news.skein + 1, changed));
    }
}
