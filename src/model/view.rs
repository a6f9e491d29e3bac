//! The finished model, as bodies, headers and cells read it.

use super::kinds::Kind;
use super::model;
use super::responses::named_rules;
use super::tables::tables;
use super::world::{
    AdjectiveMeaning, Definition, Domain, InstanceId, Model, Value, Vantage, View, Vocabulary,
};
use crate::db::journal::consult;
use crate::db::{Db, Phrase, Story};
use crate::syntax::{Name, Word, WordKind, Words};

pub(crate) fn view(db: &dyn Db) -> View<'_> {
    View::of_story(db)
}

pub(crate) fn vocabulary(db: &dyn Db) -> &Vocabulary {
    &model(db).vocabulary
}

/// The object that some or all of the words of its name mean.
pub(super) fn object_named(
    db: &dyn Db,
    model: &Model,
    words: &[Word],
    vantage: Vantage,
) -> Option<InstanceId> {
    let words = words.without_article();
    // Most runs of words are no name, and few words make many runs.
    let may_be_name = words.iter().all(|word| word.kind == WordKind::Plain)
        && model.object_names.has_words(words, vantage);
    may_be_name.then(|| object_called(db, Story::get(db), words.name(), vantage))?
}

/// A new object that has one of these words seldom changes what they mean, and then no body is
/// checked again.
#[salsa::tracked(returns(copy))]
fn object_called(db: &dyn Db, _story: Story, name: Name, vantage: Vantage) -> Option<InstanceId> {
    let words: Vec<_> = name.as_str().split(' ').map(Word::plain).collect();
    model(db).object_named(&words, vantage)
}

/// The rule or table with this name, which has no article.
pub(super) fn titled(db: &dyn Db, model: View<'_>, name: &[Word]) -> Option<Value> {
    let (first, last, name) = (name.first()?, name.last()?, name.name());
    let table = first.is("table").then(|| name.clone()).and_then(|name| {
        consult(db, move |db| tables(db).titled(&name).map(|it| Value::Table(it.table)))
    });
    let rule = || match last.is_any(&["rule", "rules"]) {
        true => consult(db, move |db| named_rules(db).get(&name)),
        false => model.names.events.get(&name).copied(),
    };
    table.or_else(|| rule().map(Value::Rule))
}

/// What a `Definition:` says of the adjective that it names first, and the kind of `it`.
pub(crate) fn definition_of(db: &dyn Db, phrase: Phrase) -> Option<(&Definition, Kind)> {
    let view = view(db);
    let (_, names) = phrase.header(db).around("is/are")?;
    let names = ["rather than", "if", "unless"]
        .into_iter()
        .fold(names, |names, end| names.around(end).map_or(names, |(name, _)| name));
    let meanings =
        &view.model().adjectives[view.adjective_named(names.without_article())?].meanings;
    let definition = meanings.iter().find_map(|meaning| match meaning {
        AdjectiveMeaning::Defined(definition) if definition.phrase == phrase => Some(definition),
        _ => None,
    })?;
    Some(match view.domain(definition)? {
        Domain::Kind(kind) => (definition, kind),
        Domain::Instance(instance) => (definition, view.instance_kind(instance).into()),
    })
}
