//! What declarations mean.
//!
//! The meaning of an assertion depends on those before it, so the world [`model`] is one query. It
//! is kept from running by reading little: no body, no cell of an ordinary table, and no text that
//! is only a value. When it does run, it acts again only on the sentences that an edit has affected.

pub(crate) mod actions;
pub(crate) mod arrays;
pub(crate) mod assertions;
pub(crate) mod batches;
pub(crate) mod configuration;
pub(crate) mod english;
pub(crate) mod equations;
pub(crate) mod grammar;
pub(crate) mod kinds;
pub(crate) mod literals;
pub(crate) mod mentions;
pub(crate) mod nouns;
pub(crate) mod outline;
pub(crate) mod phrases;
pub(crate) mod responses;
pub(crate) mod rules;
pub(crate) mod tables;
pub(crate) mod view;
pub(crate) mod world;

use std::sync::Arc;

use self::assertions::{Built, DeclarationProblem, ModelProblem};
use self::kinds::Kinds;
use self::world::{ConstantReader, Model, Value, ValueProblem, Vantage};
use crate::db::shelf::{Shelved, shelved};
use crate::db::{Anchor, Db, Finding, Item, Library, Story};
use crate::syntax::{Word, Words};

#[salsa::tracked(no_eq)]
fn world_model(db: &dyn Db) -> Built {
    let span = tracing::info_span!("model", work_done = tracing::field::Empty).entered();
    let built = assertions::build(db);
    span.record("work_done", built.work_done);
    built
}

impl Shelved for Model {
    fn query(db: &dyn Db) -> &Arc<Model> {
        &world_model(db).model
    }
}

/// Everything that the story declares. A query depends only on the entries that it reads.
pub(crate) fn model(db: &dyn Db) -> &Model {
    shelved(db)
}

pub(crate) fn kinds(db: &dyn Db) -> &Kinds {
    &model(db).kinds
}

/// Whether a name that is unknown is therefore wrong, as it need not be if a library is missing.
pub(crate) fn knows_all_names(db: &dyn Db) -> bool {
    Story::get(db).library(db) != Library::Absent
}

/// The constant that some words of `anchor` are, if they are one.
pub(crate) fn constant(
    db: &dyn Db,
    anchor: Anchor,
    words: &[Word],
    vantage: Vantage,
) -> Result<Option<Value>, ValueProblem> {
    ConstantReader { db, model: view::view(db), anchor, vantage }.constant(words, None)
}

/// The mistakes in the story's declarations. Without a library, none can be told from a sentence
/// that the library would have explained.
#[salsa::tracked(returns(deref))]
pub(crate) fn findings(db: &dyn Db) -> Vec<Finding<ModelProblem>> {
    if !knows_all_names(db) {
        return Vec::new();
    }
    let Built { model, findings, clashes, .. } = world_model(db);
    let clashes = clashes.iter().filter_map(|clash| clash.finding(db));
    let others = assertions::script_findings(db, model).into_iter().chain(redefined_rules(db));
    findings.iter().chain(clashes).cloned().chain(others).collect()
}

fn redefined_rules(db: &dyn Db) -> impl Iterator<Item = Finding<ModelProblem>> {
    responses::named_rules(db).redefined().iter().map(|&[first, again]| {
        let (name, head) = (again.name(db), |rule| Anchor::Head(Item::Rule(rule)));
        let problem = DeclarationProblem::RuleRedefined { name: name.spelled() };
        Finding::new(head(again).at(name), problem.into()).against(head(first).whole())
    })
}
