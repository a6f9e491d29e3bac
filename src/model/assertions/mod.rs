//! Builds the world model from a story's sentences.
//!
//! What a sentence means depends on those before it, so the story is read in order, four times:
//!
//! 1. **Names** ([`parse`], [`declare`]). Find each sentence's verb and noun phrases. Declare the verbs, and the names that
//!    can be used before they are explained: relations and defined adjectives.
//! 2. **Creation** ([`create`], [`declare`]). Make the kinds, instances, variables and properties that each sentence names,
//!    and put what it says about them aside as claims.
//! 3. **Settlement** ([`settle`]). Settle the claims, now that everything they can refer to exists.
//! 4. **Completion** ([`complete`]). Infer what was left unsaid, and check the whole.
//!
//! A sentence with a mistake is reported and dropped, and so is any later mistake that involves
//! something it made. Each pass goes in [`steps`], of which an edit has few done again.

mod complete;
mod create;
mod declare;
mod detached;
mod mistake;
mod naming;
mod parse;
mod passes;
mod portability;
mod problem;
mod settle;
mod source;
mod steps;
mod suggestions;
#[cfg(test)]
pub(crate) mod tests;
mod unmeant;

pub(super) use declare::options::script_findings;
pub(crate) use problem::{
    DeclarationProblem, DeclarationWarning, ModelProblem, PropertyProblem, RelationProblem,
    SentenceProblem, SpaceProblem,
};
pub(crate) use settle::facts::Clash;
pub(super) use steps::build;
pub(crate) use steps::prepare_for_edits;

use std::sync::Arc;

use self::complete::Completion;
use self::create::Creation;
use self::create::assemblies::{Assembling, Due};
use self::declare::Declarations;
use self::mistake::Mistakes;
use self::naming::Naming;
use self::parse::antecedents::Antecedents;
use self::parse::sentence::Mood;
use self::settle::Settlement;
use super::mentions::{Mention, Named, Recorder};
use super::world::{Model, TextValue, Vantage, Vocabulary};
use crate::abi::abi;
use crate::db::journal::{Digest, Log, Run, consult, digest, kept};
use crate::db::{Anchor, Db, Finding, Item, Module, Site};
use crate::syntax::{Word, Wording};

/// The model, what was found wrong on the way to it, and where each name was met.
#[derive(Clone, Debug, Default)]
pub(super) struct Built {
    pub model: Arc<Model>,
    pub findings: Vec<Finding<ModelProblem>>,
    pub clashes: Vec<Clash>,
    mentions: Vec<Arc<[Mention]>>,
    /// How many entries of logs were worked on, in steps that could not be replayed.
    pub work_done: usize,
}

impl Built {
    pub(super) fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().flat_map(|run| &**run)
    }
}

/// The sentence being read, or the cell of a table that stands for one.
#[derive(Clone, Copy, Hash)]
struct Context {
    anchor: Anchor,
    vantage: Vantage,
    mood: Mood,
    assembling: Option<Assembling>,
}

impl Context {
    fn of(item: Item, vantage: Vantage) -> Context {
        Context { anchor: Anchor::Head(item), vantage, mood: Mood::Plain, assembling: None }
    }
}

/// The model so far, and what is needed only to finish it. Each part keeps its own fields.
#[derive(Default)]
struct Progress {
    model: Model,
    naming: Naming,
    antecedents: Antecedents,
    creation: Creation,
    declarations: Declarations,
    settlement: Settlement,
    completion: Completion,
    mistakes: Mistakes,
    filed_mentions: Log<Arc<[Mention]>>,
}

impl Progress {
    /// What there is before the first sentence.
    fn new(db: &dyn Db) -> Progress {
        let (kinds, findings) = source::kinds_of_kits(db).clone();
        let vocabulary = Vocabulary { kinds, english: &abi(db).english, ..Vocabulary::default() };
        let model = Model { vocabulary, ..Model::default() };
        Progress { model, mistakes: Mistakes::starting_with(findings), ..Progress::default() }
    }

    fn without_sentences(&self) -> Built {
        let (model, findings) = (self.model.clone().into(), self.mistakes.findings([]));
        Built { model, findings, ..Built::default() }
    }
}

/// One building of the model: the [`Progress`], and what lasts no longer than a step or a pass.
struct Builder<'db> {
    db: &'db dyn Db,
    model: &'db mut Model,
    naming: &'db mut Naming,
    antecedents: &'db mut Antecedents,
    creation: &'db mut Creation,
    declarations: &'db mut Declarations,
    settlement: &'db mut Settlement,
    completion: &'db mut Completion,
    mistakes: &'db mut Mistakes,
    filed_mentions: &'db mut Log<Arc<[Mention]>>,
    /// `None` if the story will not be edited.
    run: Option<Run<'db>>,
    /// Stands for the pass, in the keys of its steps.
    pass: Digest,
    work_done: usize,
    /// What [`Builder::now`] is for work that has no sentence of its own.
    opening: Context,
    now: Context,
    /// The words that most claims are now being made from.
    sentence: Wording,
    /// Whether claims are settled as they are made.
    is_prompt: bool,
    /// The generalisations that the sentence being read has called for, in order.
    due: Vec<Due>,
    mentions: Recorder,
}

kept!(Builder<'_> {
    model, naming, antecedents, creation, declarations, settlement, completion, mistakes,
    filed_mentions;
    unkept: db, run, pass, work_done, opening, now, sentence, is_prompt, due, mentions
});

impl<'db> Builder<'db> {
    /// `None` if the story declares nothing.
    fn new(db: &'db dyn Db, progress: &'db mut Progress) -> Option<Self> {
        let first = source::declarations(db).next()?;
        let opening = Context::of(first.item, first.vantage);
        Some(Builder {
            db,
            model: &mut progress.model,
            naming: &mut progress.naming,
            antecedents: &mut progress.antecedents,
            creation: &mut progress.creation,
            declarations: &mut progress.declarations,
            settlement: &mut progress.settlement,
            completion: &mut progress.completion,
            mistakes: &mut progress.mistakes,
            filed_mentions: &mut progress.filed_mentions,
            run: None,
            pass: digest(opening),
            work_done: 0,
            opening,
            now: opening,
            sentence: Wording::default(),
            is_prompt: false,
            due: Vec::new(),
            mentions: Recorder::default(),
        })
    }
}

impl Builder<'_> {
    /// The whole of the sentence being read.
    fn site(&self) -> Site {
        self.now.anchor.whole()
    }

    /// Some words of the sentence being read.
    fn site_of(&self, words: &[Word]) -> Option<Site> {
        Some(self.now.anchor.at(words))
    }

    /// Records what some words of the sentence being read have been taken to name.
    fn mention(&self, words: &[Word], named: impl Into<Named>) {
        self.mentions.add(self.now.anchor, words, named);
    }

    fn file_mentions(&mut self) {
        self.mentions.drain().into_iter().for_each(|run| self.filed_mentions.push(run));
    }

    /// Whether a file is the source text, and not an extension.
    fn is_source_text(&self, module: Module) -> bool {
        consult(self.db, move |db| module.extension(db).is_none())
    }

    /// The text that `words` are, if they are one quoted text.
    fn text_of(&self, words: &[Word]) -> Option<TextValue> {
        let [word] = words else { return None };
        TextValue::of(self.db, self.now.anchor, word)
    }
}
