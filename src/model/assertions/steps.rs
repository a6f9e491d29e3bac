//! Takes the passes in steps, so that after an edit the [journal](crate::db::journal) can replay most.
//!
//! A step may carry nothing to another but through the stores of [`Progress`], and may read the
//! database only by consulting it. A debug build holds each model to one that is built afresh.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::create::creation::MAX_INSTANCES;
use super::source::kinds_of_kits;
use super::{Builder, Built, Progress};
use crate::db::journal::{Digest, Journal, Kept, Log, digest};
use crate::db::{Db, Story};
use crate::model::world::{InstanceId, Subject};
use crate::parallel::discard;

/// About how many entries of a log one step takes. More cost less to replay, and more to do again.
#[derive(Clone, Copy)]
pub(super) enum Stride {
    /// For work in which one edit can reach entries all over the story.
    Short = 8,
    Middling = 16,
    Long = 32,
}

/// What is kept from one building of the model to the next.
struct Notebook {
    progress: Progress,
    journal: Option<Journal>,
}

#[derive(Default)]
enum Notes {
    /// Taking them would make the first answers later, so it waits for a lull or for an edit.
    #[default]
    Unwanted,
    Wanted,
    Taken(Box<Notebook>),
}

/// They are begun anew if anything changes that every step takes for granted.
#[salsa::tracked(no_eq)]
fn notes(db: &dyn Db) -> Mutex<Notes> {
    _ = (kinds_of_kits(db), Story::get(db).library(db));
    Mutex::default()
}

/// `None` if the story will not be edited.
fn lock_notes(db: &dyn Db) -> Option<MutexGuard<'_, Notes>> {
    // A build that is cancelled leaves every record whole.
    db.shelf().is_in_use().then(|| notes(db).lock().unwrap_or_else(PoisonError::into_inner))
}

/// Gets ready for the next edit to a declaration, unless that has been done.
pub(crate) fn prepare_for_edits(db: &dyn Db) {
    if let Some(mut notes) = lock_notes(db).filter(|it| matches!(**it, Notes::Wanted)) {
        notes.build(db);
    }
}

/// Builds the model of the story.
pub(in crate::model) fn build(db: &dyn Db) -> Built {
    // A step that is replayed does not ask whether there is room for what it makes.
    let is_within_limit = |built: &Built| built.model.instances.order().len() < MAX_INSTANCES;
    match lock_notes(db).and_then(|mut notes| notes.build(db)).filter(is_within_limit) {
        Some(built) => {
            debug_assert_eq!(built.digests(), build_afresh(db).digests(), "a step is stale");
            built
        }
        None => build_afresh(db),
    }
}

fn build_afresh(db: &dyn Db) -> Built {
    let mut progress = Progress::new(db);
    let built = Builder::new(db, &mut progress).map(|mut builder| builder.build());
    let built = built.unwrap_or_else(|| progress.without_sentences());
    discard(progress);
    built
}

impl Notes {
    /// `None` the first time, and for a story that declares nothing.
    fn build(&mut self, db: &dyn Db) -> Option<Built> {
        let Notebook { progress, journal } = self.notebook(db)?;
        let mut builder = Builder::new(db, progress)?;
        builder.run = Some(journal.get_or_insert_with(|| Journal::of(&mut builder)).run());
        let built = builder.build();
        builder.run?.finish();
        Some(built)
    }

    fn notebook(&mut self, db: &dyn Db) -> Option<&mut Notebook> {
        match self {
            Notes::Unwanted => *self = Notes::Wanted,
            Notes::Taken(it) if !it.journal.as_ref().is_some_and(Journal::is_bloated) => {}
            _ => {
                let begun = Notebook { progress: Progress::new(db), journal: None };
                discard(std::mem::replace(self, Notes::Taken(begun.into())));
            }
        }
        if let Notes::Taken(notebook) = self { Some(notebook) } else { None }
    }
}

impl Built {
    /// One for each part.
    fn digests(&self) -> Vec<Digest> {
        let mut model = (*self.model).clone();
        let mentions: Vec<_> = self.mentions().collect();
        let others = [digest(&self.findings), digest(&self.clashes), digest(mentions)];
        model.stores().iter().map(|store| store.contents()).chain(others).collect()
    }
}

impl Builder<'_> {
    /// Does `work` for each entry that a log has now.
    pub(super) fn for_each<T: Clone>(
        &mut self,
        stride: Stride,
        log: impl Fn(&Self) -> &Log<T>,
        work: impl Fn(&mut Self, T),
    ) {
        let entries: Vec<_> = log(self).versions().into_iter().map(|it| (it.digest, it)).collect();
        self.in_steps(stride, &entries, |this, &version| work(this, log(this).at(version).clone()));
    }

    pub(super) fn for_each_instance(&mut self, work: impl Fn(&mut Self, InstanceId)) {
        self.for_each(Stride::Long, |this| this.model.instances.order(), work);
    }

    /// Every kind, then every instance.
    pub(super) fn for_each_subject(&mut self, work: impl Fn(&mut Self, Subject)) {
        let of_kind = |this: &mut Self, kind| work(this, Subject::Kind(kind));
        self.for_each(Stride::Long, |this| this.model.kinds.order(), of_kind);
        self.for_each_instance(|this, instance| work(this, Subject::Instance(instance)));
    }

    /// Does `work` for each of some values that no step has made.
    pub(super) fn for_each_given<T: Hash>(
        &mut self,
        given: impl IntoIterator<Item = T>,
        work: impl Fn(&mut Self, &T),
    ) {
        let entries: Vec<_> = given.into_iter().map(|it| (digest(&it), it)).collect();
        self.in_steps(Stride::Long, &entries, work);
    }

    /// Does some work as one step.
    pub(super) fn once(&mut self, work: impl Fn(&mut Self)) {
        self.for_each_given([()], |this, ()| work(this));
    }

    /// Where a step ends depends only on its last entry, so one that comes or goes changes no other step.
    pub(super) fn in_steps<T>(
        &mut self,
        stride: Stride,
        entries: &[(Digest, T)],
        work: impl Fn(&mut Self, &T),
    ) {
        self.pass = digest(self.pass);
        for entries in entries.split_inclusive(|(digest, _)| digest % stride as Digest == 0) {
            self.db.unwind_if_revision_cancelled();
            let pass = self.pass;
            let key = || entries.iter().fold(pass, |key, (entry, _)| digest((key, entry)));
            let mut run = self.run.take().map(|run| (key(), run));
            if !run.as_mut().is_some_and(|(key, run)| run.replay(self.db, *key)) {
                self.work_done += entries.len();
                for (_, entry) in entries {
                    self.now = self.opening;
                    work(self, entry);
                }
                if let Some((key, run)) = &mut run {
                    self.file_mentions();
                    run.record(*key, self);
                }
            }
            self.run = run.map(|(_, run)| run);
        }
    }
}
