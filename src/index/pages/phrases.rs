//! The phrases and the defined adjectives.

use crate::db::{Item, Phrase};
use crate::ide::undocumented;
use crate::index::Topic;
use crate::index::entry::{Entry, Line, Run, Section};
use crate::index::prose::{Writer, head};
use crate::model::phrases::phrases;
use crate::syntax::{PhraseForm, Words};

/// Each is under the heading that it has in its file.
pub(super) fn sections(writer: Writer<'_>) -> Vec<Section> {
    let db = writer.db;
    let runs = phrases(db).chunk_by(|one, next| one.heading(db) == next.heading(db));
    writer.by_file(runs.flat_map(|run| {
        let entries: Vec<Entry> = run.iter().map(|&phrase| entry(writer, phrase)).collect();
        let Some(heading) = run[0].heading(db) else { return entries };
        let title = Run::Aside(heading.title(db).spelled());
        vec![Entry {
            children: entries,
            ..Entry::new("", title, Some(head(Item::Heading(heading))))
        }]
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
