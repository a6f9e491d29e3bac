//! What the model reads of the story, gathered so that an edit reaches little of it.

use crate::abi::abi;
use crate::db::journal::{Digest, digest};
use crate::db::{Assertion, Db, Equation, Finding, Heading, Item, Phrase, Site, Story};
use crate::model::batches::{Batch, runs};
use crate::model::kinds::Kinds;
use crate::model::world::Vantage;
use crate::syntax::{Name, PhraseForm, Wording, Words};

/// An item that the model reads. A rule, a table or an ordinary phrase is none, and so can come and
/// go without the model being built again.
#[derive(Clone, PartialEq, Hash)]
pub(super) struct Declaration {
    pub item: Item,
    pub vantage: Vantage,
    pub says: Says,
}

#[derive(Clone, PartialEq, Hash)]
pub(super) enum Says {
    Heading(Heading),
    Sentence(Assertion, Wording),
    /// The opening of what has the form of an array's declaration. If it is one, the model must not
    /// look at the bounds or contents, or it would be built again when they changed.
    Array(Assertion, Wording),
    /// The header of a `Definition:`.
    Definition(Phrase, Wording),
    NamedPhrase(Phrase, Name),
    /// Its title.
    Equation(Equation, Wording),
}

/// Every declaration, in reading order.
pub(super) fn declarations(db: &dyn Db) -> impl Iterator<Item = &Declaration> {
    declaring_batches(db).iter().flat_map(|&batch| batch_declarations(db, batch))
}

/// The digest of each of those.
pub(super) fn digests(db: &dyn Db) -> impl Iterator<Item = Digest> {
    declaring_batches(db).iter().flat_map(|&batch| batch_digests(db, batch)).copied()
}

#[salsa::tracked(returns(deref))]
fn declaring_batches<'db>(db: &'db dyn Db) -> Vec<Batch<'db>> {
    let declares = |item: &Item| match *item {
        Item::Heading(_) | Item::Assertion(_) | Item::Equation(_) => true,
        Item::Phrase(phrase) => {
            phrase.form(db) == PhraseForm::Adjective || phrase_name(db, phrase).is_some()
        }
        Item::Replacement(_) | Item::Rule(_) | Item::Table(_) | Item::Inclusion(_) => false,
    };
    let items: Vec<_> = Story::get(db).items(db).iter().copied().filter(declares).collect();
    runs(&items).map(|run| Batch::new(db, run.to_vec())).collect()
}

#[salsa::tracked(returns(deref))]
fn batch_declarations<'db>(db: &'db dyn Db, batch: Batch<'db>) -> Vec<Declaration> {
    let declaration =
        |&item| Some(Declaration { item, vantage: Vantage::of(db, item), says: says(db, item)? });
    batch.items(db).iter().filter_map(declaration).collect()
}

#[salsa::tracked(returns(deref))]
fn batch_digests<'db>(db: &'db dyn Db, batch: Batch<'db>) -> Vec<Digest> {
    batch_declarations(db, batch).iter().map(digest).collect()
}

fn says(db: &dyn Db, item: Item) -> Option<Says> {
    Some(match item {
        Item::Heading(heading) => Says::Heading(heading),
        Item::Assertion(assertion) => match assertion.array(db) {
            Some(array) => Says::Array(assertion, array.opening(db).clone()),
            None => Says::Sentence(assertion, assertion.words(db).clone()),
        },
        Item::Phrase(phrase) if phrase.form(db) == PhraseForm::Adjective => {
            Says::Definition(phrase, phrase.header(db).clone())
        }
        Item::Phrase(phrase) => Says::NamedPhrase(phrase, phrase_name(db, phrase).clone()?),
        Item::Equation(equation) => Says::Equation(equation, equation.title(db).clone()),
        _ => return None,
    })
}

/// The name by which a `To` phrase is a value. It is a query of its own so that the rest of the
/// header can change without the model being built again.
#[salsa::tracked]
fn phrase_name(db: &dyn Db, phrase: Phrase) -> Option<Name> {
    let header = phrase.header(db);
    let named = header.unbracketed().find_map(|index| header[index..].after("( this is"))?;
    let name = &named[..named.iter().position(|word| word.is(")"))?];
    Some(name.around("inverse to").map_or(name, |(name, _)| name).without_article().name())
}

/// The kinds of the language and of the kits.
#[salsa::tracked(no_eq)]
pub(super) fn kinds_of_kits(db: &dyn Db) -> (Kinds, Vec<Finding<super::ModelProblem>>) {
    let files: Vec<_> = Story::get(db).kits(db).iter().flat_map(|kit| kit.kind_files(db)).collect();
    let (kinds, errors) = Kinds::from_files(abi(db), files.iter().map(|file| file.text(db)));
    let findings = errors.into_iter().map(|error| {
        let file = *files[error.file];
        let lines = file.text(db).split_inclusive('\n').take(error.line);
        let start = lines.map(str::len).sum::<usize>() as u32;
        Finding::new(Site::in_kit(file, start..start), error.problem.into())
    });
    (kinds, findings.collect())
}
