//! The phrases and the defined adjectives.

use crate::db::{Item, Phrase, Story};
use crate::ide::undocumented;
use crate::index::Topic;
use crate::index::entry::{Entry, Line, Section};
use crate::index::prose::{Writer, head};
use crate::syntax::{PhraseForm, Words};

pub(super) fn sections(writer: Writer<'_>) -> Vec<Section> {
    let items = Story::get(writer.db).items(writer.db).iter();
    writer.by_file(items.filter_map(|item| match *item {
        Item::Phrase(phrase) => Some(entry(writer, phrase)),
        _ => None,
    }))
}

fn entry(Writer { db, .. }: Writer<'_>, phrase: Phrase) -> Entry {
    let (header, _) = undocumented(phrase.header(db));
    let name = match phrase.form(db) {
        PhraseForm::To => header.spelled(),
        PhraseForm::Adjective => {
            let claim = header.around("if/unless").map_or(&*header, |(claim, _)| claim);
            format!("Definition: {}", claim.spelled())
        }
    };
    Entry::new(name, Line::default(), Some(head(Item::Phrase(phrase)))).about(Topic::Phrase(phrase))
}
