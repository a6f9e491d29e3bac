//! Plays the threads, each as `test` would.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::{Origin, Skein, TestBuild, Thread, Trial};
use crate::serve::bench::{Bench, lock};
use crate::testing::knots::essence;
use crate::testing::script::{Script, transcript_of};
use crate::testing::threads::{Pauses, Subject, Threads};
use crate::testing::{TestError, scratch_folder};

/// Half of the cores, so that the author's next save does not have to wait.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    ThreadPoolBuilder::new().num_threads(cores.div_ceil(2)).build().ok()
});

/// Unless `is_wanted`, nothing is done if no file has changed.
pub(in crate::serve) fn bring_up_to_date(bench: &Bench, is_wanted: bool) {
    let mut skein = lock(&bench.skein);
    let have_files_changed = skein.have_files_changed();
    if !is_wanted && !have_files_changed {
        return;
    }
    let is_new_build = skein.coming.is_some();
    if is_new_build {
        // What was played since the last trial has to be seen on the old build to be compared.
        drop(skein);
        try_threads(bench, |skein, it| {
            it.origin == Origin::Played
                && skein.seen.get(&it.key).is_none_or(|seen| seen.len() <= it.commands.len())
        });
        skein = lock(&bench.skein);
        skein.build = skein.coming.take();
    }
    if is_new_build || have_files_changed {
        skein.gather();
        drop(skein);
        bench.announce_skein();
    } else {
        drop(skein);
    }
    try_threads(bench, |_, _| true);
}

/// Those that have not been tried on the skein's build. A newer build cuts it short.
fn try_threads(bench: &Bench, is_wanted: impl Fn(&Skein, &Thread) -> bool) {
    let skein = lock(&bench.skein);
    let Some(build) = skein.build.clone() else { return };
    let (files, was_overtaken) = (skein.folder.join("Files"), skein.coming.is_some());
    let mut threads = skein.threads();
    threads.retain(|it| skein.trial_of(it, &build).is_none() && is_wanted(&skein, it));
    drop(skein);
    let (scripts, trees): (Vec<_>, Vec<_>) =
        threads.iter().partition(|it| matches!(it.origin, Origin::Script(..)));
    let (passed, answered): (Vec<_>, Vec<_>) =
        trees.into_iter().partition(|it| it.pauses() == Pauses::Passed);
    let batches =
        [answered].into_iter().chain(scripts.into_iter().map(|it| vec![it])).chain([passed]);
    for batch in batches.filter(|batch| !batch.is_empty()) {
        if !was_overtaken && lock(&bench.skein).coming.is_some() {
            return;
        }
        let outcomes = match &batch[0].origin {
            Origin::Script(script, _) => try_script(script, &build).map(|it| vec![it]),
            _ => try_tree(&batch, &build, &files),
        };
        let outcomes = outcomes
            .unwrap_or_else(|error| vec![(Vec::new(), Some(error.to_string())); batch.len()]);
        let mut skein = lock(&bench.skein);
        batch
            .iter()
            .zip(outcomes)
            .for_each(|(thread, outcome)| skein.note(thread, &build, outcome));
        skein.remember();
        drop(skein);
        bench.announce_skein();
    }
}

/// What was printed, and why it is not fit to be kept.
pub(super) type Outcome = (Vec<String>, Option<String>);

impl Skein {
    pub(super) fn note(&mut self, thread: &Thread, build: &TestBuild, (texts, fault): Outcome) {
        let seen = self.seen.entry(thread.key.clone()).or_default();
        seen.extend(texts.iter().skip(seen.len()).cloned());
        let (story, commands) = (Arc::clone(&build.story), thread.commands.clone());
        self.trials.insert(thread.key.clone(), Trial { story, commands, texts, fault });
    }
}

pub(super) fn try_script(script: &Script, build: &TestBuild) -> Result<Outcome, TestError> {
    let files = scratch_folder()?;
    let session = script.play(&build.story, files.path(), ())?;
    Ok((vec![transcript_of(&session)], script.fault(&session, |_| String::new())))
}

/// What the threads have in common is played once.
fn try_tree(
    threads: &[&Thread],
    build: &TestBuild,
    files: &Path,
) -> Result<Vec<Outcome>, TestError> {
    let mut tree = Threads::new(threads[0].pauses());
    let mut steps_of = |thread: &&Thread| {
        let later = thread.commands.iter().scan(Threads::OPENING, |step, command| {
            *step = tree.after(*step, command);
            Some(*step)
        });
        Vec::from_iter([Threads::OPENING].into_iter().chain(later))
    };
    let paths: Vec<Vec<usize>> = threads.iter().map(&mut steps_of).collect();
    let subject =
        Subject { story: &build.story, resources: build.resources.clone(), files: files.into() };
    let play = || tree.play(&subject, &mut ());
    let replies = POOL.as_ref().map_or_else(play, |pool| pool.install(play))?;
    let outcomes = paths.iter().map(|steps| {
        let replies = steps.iter().map_while(|&step| replies[step].as_ref());
        let fault = replies
            .clone()
            .enumerate()
            .find_map(|(turn, it)| Some(format!("at turn {turn}, {}", it.fault.as_ref()?)));
        (replies.map(|reply| essence(&reply.main_text)).collect(), fault)
    });
    Ok(outcomes.collect())
}
