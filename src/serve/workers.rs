//! The threads that keep the bench up to date: one builds after each save, one replays the game, and
//! one does what can wait.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossbeam_channel::Receiver;

use super::bench::{Bench, News, lock, surviving};
use super::desk::{Build, Desk};
use super::game::Game;
use super::memory::Memory;
use super::skein::{self, Skein};
use super::{Plans, ServeError, views};
use crate::project::{Project, Saves, Watcher};

/// What can wait does so until there has been no build for this long, and leaves the cores to those.
const LULL: Duration = Duration::from_millis(250);
/// How often the tests' files are looked at, which other programs may write.
const GLANCE: Duration = Duration::from_secs(1);

pub(super) fn start(
    project: Project,
    plans: Plans,
    memory: Memory,
) -> Result<Arc<Bench>, ServeError> {
    let Plans { home, serial, seed, editor, .. } = plans;
    let (watcher, saves) = Watcher::new()?;
    let (builds, built) = crossbeam_channel::unbounded();
    let (nudges, nudged) = crossbeam_channel::bounded(1);
    let bench = Arc::new(Bench {
        lens: Mutex::default(),
        skein: Skein::new(&home, project.location().bundle.as_deref(), memory).into(),
        desk: Desk { project, watcher, home, serial, seed, deafness: None }.into(),
        game: Mutex::default(),
        problems: Mutex::default(),
        news: tokio::sync::watch::Sender::new(News { is_building: true, ..News::default() }),
        builds,
        nudges,
        editor,
    });
    let [builder, player, idler] = [(); 3].map(|()| bench.clone());
    crate::spawn(move || follow_saves(&builder, &saves));
    crate::spawn(move || replay(&player, &built));
    crate::spawn(move || catch_up(&idler, &nudged));
    Ok(bench)
}

fn follow_saves(bench: &Bench, saves: &Saves) {
    bench.revise(|_| true);
    while let Some(save) =
        saves.next(&crossbeam_channel::never(), |path| lock(&bench.desk).has_source(path))
    {
        bench.revise(|desk| desk.take_in(&save));
    }
}

/// A build that another has overtaken is never played.
fn replay(bench: &Bench, built: &Receiver<Arc<Build>>) {
    while let Ok(first) = built.recv() {
        let build = built.try_iter().last().unwrap_or(first);
        let adopted = surviving(|| match &mut *lock(&bench.game) {
            Some(game) => game.adopt(build),
            none => Game::new(build).map(|game| *none = Some(game)),
        });
        if !matches!(adopted, Some(Ok(()))) {
            *lock(&bench.problems) = views::problems::fault();
            bench.announce(|news| news.source += 1);
        }
        bench.announce(|news| (news.play, news.is_replaying) = (news.play + 1, !built.is_empty()));
        bench.nudge();
    }
}

fn catch_up(bench: &Bench, nudged: &Receiver<()>) {
    loop {
        let is_nudged = nudged.recv_timeout(GLANCE).is_ok();
        while is_nudged && nudged.recv_timeout(LULL).is_ok() {}
        if is_nudged {
            prepare(bench);
        }
        surviving(|| skein::bring_up_to_date(bench, is_nudged));
    }
}

/// So that neither the next declaration nor the first click on a word need wait.
fn prepare(bench: &Bench) {
    // A save cuts this short, where it would have to wait for the desk.
    let snapshot = lock(&bench.desk).snapshot();
    surviving(move || snapshot.prepare_for_edits());
    surviving(|| bench.inspect(|_, _| Ok(())));
}
