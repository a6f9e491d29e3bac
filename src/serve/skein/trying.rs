//! Plays the threads, each as `test` would.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::{Origin, Skein, TestBuild, Thread, Trial};
use crate::serve::bench::{Bench, lock};
use crate::testing::knots::essence;
use crate::testing::script::{Script, transcript_of};
use crate::testing::threads::{Subject, Threads};
use crate::testing::{TestError, scratch_folder};

/// The most batches that a new build waits for, which are played on the old one to be compared.
const UNSEEN_LIMIT: usize = 8;

/// Half of the cores, so that the author's next save does not have to wait.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    ThreadPoolBuilder::new().num_threads(cores.div_ceil(2)).build().ok()
});

/// Unless `is_wanted`, nothing is done if no file has changed.
pub(in crate::serve) fn bring_up_to_date(bench: &Bench, is_wanted: bool) {
    if !is_wanted && !lock(&bench.skein).have_files_changed() {
        return;
    }
    let unseen = lock(&bench.skein).unseen();
    unseen.into_iter().take(UNSEEN_LIMIT).for_each(|batch| batch.try_out(bench));
    loop {
        let mut skein = lock(&bench.skein);
        let is_gathered = skein.catch_up();
        let batch = skein.next_batch();
        drop(skein);
        if is_gathered {
            bench.announce_skein();
        }
        let Some(batch) = batch else { return };
        batch.try_out(bench);
        // A new build has other work that comes first, and has asked for that.
        if lock(&bench.skein).coming.is_some() {
            return;
        }
    }
}

/// Threads that are played together: one script, or any that pass their pauses in the same way.
struct Batch {
    threads: Vec<Thread>,
    build: Arc<TestBuild>,
    files: PathBuf,
}

impl Skein {
    /// Takes in a new build and changed files, and tells whether there were any.
    fn catch_up(&mut self) -> bool {
        let is_behind = self.coming.is_some() || self.have_files_changed();
        if is_behind {
            self.build = self.coming.take().or(self.build.take());
            self.gather();
        }
        is_behind
    }

    /// What the author has just played comes first, and then what is blessed.
    fn batches(&self, is_wanted: impl Fn(&Thread, &TestBuild) -> bool) -> Vec<Batch> {
        let Some(build) = &self.build else { return Vec::new() };
        let mut threads = self.threads();
        threads.retain(|thread| is_wanted(thread, build));
        threads.sort_by_key(|it| (it.origin != Origin::Played, it.blessed(0).is_none()));
        let mut batches = Vec::<Batch>::new();
        for thread in threads {
            let is_tree = |it: &Thread| it.script().is_none();
            let fits = |first: &Thread| {
                is_tree(&thread) && is_tree(first) && first.pauses() == thread.pauses()
            };
            match batches.iter_mut().find(|batch| fits(&batch.threads[0])) {
                Some(batch) => batch.threads.push(thread),
                None => batches.push(Batch {
                    threads: vec![thread],
                    build: build.clone(),
                    files: self.folder.join("Files"),
                }),
            }
        }
        batches
    }

    /// What has nothing yet to be compared with, if the build is about to be replaced.
    fn unseen(&self) -> Vec<Batch> {
        self.batches(|thread, _| {
            let texts = if thread.script().is_some() { 1 } else { thread.commands.len() + 1 };
            let is_seen = self.seen.get(&thread.key).is_some_and(|seen| seen.len() >= texts);
            self.coming.is_some() && !is_seen && thread.blessed(texts - 1).is_none()
        })
    }

    fn next_batch(&self) -> Option<Batch> {
        self.batches(|thread, build| self.trial_of(thread, build).is_none()).into_iter().next()
    }
}

impl Batch {
    fn try_out(self, bench: &Bench) {
        let Batch { threads, build, files } = self;
        let outcomes = match &threads[0].origin {
            Origin::Script(script, _) => try_script(script, &build).map(|it| vec![it]),
            _ => try_tree(&threads, &build, &files),
        };
        let outcomes = outcomes
            .unwrap_or_else(|error| vec![(Vec::new(), Some(error.to_string())); threads.len()]);
        let mut skein = lock(&bench.skein);
        for (thread, outcome) in threads.iter().zip(outcomes) {
            // It may have been forgotten meanwhile, and its key given to another.
            if skein.thread(&thread.key).is_ok_and(|it| it.commands.starts_with(&thread.commands)) {
                skein.note(thread, &build, outcome);
            }
        }
        if threads.iter().any(|it| it.origin == Origin::Played) {
            skein.remember();
        }
        drop(skein);
        bench.announce_skein();
    }
}

/// What was printed, and why it is not fit to be kept.
pub(super) type Outcome = (Vec<String>, Option<String>);

impl Skein {
    fn note(&mut self, thread: &Thread, build: &TestBuild, (texts, fault): Outcome) {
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
    threads: &[Thread],
    build: &TestBuild,
    files: &Path,
) -> Result<Vec<Outcome>, TestError> {
    let mut tree = Threads::new(threads[0].pauses());
    let mut steps_of = |thread: &Thread| {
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
