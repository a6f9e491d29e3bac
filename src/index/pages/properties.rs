//! The properties of an instance or a kind, and what the player can call it.

use crate::index::entry::{Block, Line, Run, line_of};
use crate::index::prose::Writer;
use crate::model::grammar::{Owner, grammar};
use crate::model::world::{Certainty, Fact, PropertyForm, PropertyId, Subject};
use crate::syntax::Words;

fn is_shown(Writer { model, .. }: Writer<'_>, id: PropertyId) -> bool {
    let property = &model.properties[id];
    let is_hidden = model.english.hidden_properties.iter().any(|it| property.name.are(it));
    let is_storage = matches!(property.form, PropertyForm::Valued { stores: Some(_), .. });
    !property.name.is_empty() && !is_hidden && !is_storage
}

/// `lit`, `unlit` or `not scenery`.
fn state(Writer { model, .. }: Writer<'_>, fact: &Fact) -> String {
    let property = &model.properties[fact.property];
    match property.form {
        _ if fact.is_true() => property.name.spelled(),
        PropertyForm::EitherOr { opposite: Some(other) } => model.properties[other].name.spelled(),
        _ => format!("not {}", property.name.spelled()),
    }
}

/// What sentences say of the subject itself.
pub(super) fn values(writer: Writer<'_>, subject: Subject) -> Vec<(String, Line)> {
    let model = writer.model;
    let said = model.start.facts[subject].iter();
    let said = said.filter(|fact| fact.site.is_some() && is_shown(writer, fact.property));
    let (states, valued): (Vec<&Fact>, Vec<&Fact>) =
        said.partition(|fact| model.properties[fact.property].is_either_or());
    let is_usual =
        |fact: &Fact| matches!(subject, Subject::Kind(_)) && fact.certainty == Certainty::Likely;
    let mut lines = Vec::new();
    for (title, are_usual) in [("is", false), ("is usually", true)] {
        let names =
            states.iter().filter(|it| is_usual(it) == are_usual).map(|it| state(writer, it));
        lines.push((title.to_owned(), Line::joined(names, ", ")));
    }
    lines.retain(|(_, names)| !names.is_empty());
    lines.extend(valued.into_iter().map(|fact| {
        let usually = is_usual(fact).then(|| Run::Aside("usually ".into()));
        let value = line_of![usually, writer.value(&fact.value, fact.site), fact.site];
        (model.properties[fact.property].name.spelled(), value)
    }));
    lines
}

/// The properties that the subject can have, other than those that it inherits.
pub(super) fn allowed(writer: Writer<'_>, subject: Subject) -> Block {
    let properties = &writer.model.properties;
    let shown = writer.model.permitted[subject].iter().filter(|&&id| is_shown(writer, id));
    let lines = shown.map(|&id| {
        let (property, name) = (&properties[id], properties[id].name.spelled());
        let words = match &property.form {
            PropertyForm::Valued { kind, .. } => {
                line_of![name, Run::Aside(": ".into()), writer.kind(kind)]
            }
            PropertyForm::EitherOr { opposite: Some(other) }
            | PropertyForm::Opposite { of: other } => {
                line_of![name, Run::Aside(" or ".into()), properties[*other].name.spelled()]
            }
            PropertyForm::EitherOr { opposite: None } => {
                line_of![name, Run::Aside(" or not".into())]
            }
        };
        line_of![words, property.site]
    });
    Block::list("Properties", lines)
}

pub(super) fn names(writer: Writer<'_>, subject: Subject) -> Block {
    let lines = grammar(writer.db).lines(&Owner::Subject(subject));
    Block::list("Understood as", lines.iter().map(super::commands::written))
}
