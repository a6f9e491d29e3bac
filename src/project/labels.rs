//! The label that an item's own words ask for. It is the key by which a new reading of the item is
//! matched to its input, and its name in Inter.

use crate::db::Label;
use crate::model::arrays::ArraySentence;
use crate::syntax::{Assertion, Connection, Item, Paragraph, Word, Words};

pub(super) fn labels(paragraph: &Paragraph) -> Vec<Label> {
    let mut labels: Vec<Label> = Vec::with_capacity(paragraph.items.len());
    for parsed in &paragraph.items {
        labels.push(label(&parsed.item, labels.last()));
    }
    labels
}

fn label(item: &Item, previous: Option<&Label>) -> Label {
    let of = |words: &[Word]| Label::new(words.name().as_str());
    match item {
        Item::Heading(heading) => of(&heading.title),
        // A text by itself describes what the sentence before it made.
        Item::Assertion(assertion) if assertion.words.iter().all(Word::is_quoted) => {
            Label::new(&format!("{} text", previous.map_or("opening", Label::as_str)))
        }
        Item::Assertion(Assertion { words, .. }) => {
            of(ArraySentence::of(words).map_or(words, |array| array.opening))
        }
        Item::Replacement(new) => Label::new(&format!("{} {}", new.rule.name(), new.letter)),
        Item::Rule(rule) if rule.name.is_empty() => of(&rule.preamble),
        Item::Rule(rule) => of(&rule.name),
        Item::Phrase(phrase) => of(&phrase.header),
        Item::Table(table) if table.title.connection == Connection::New => of(&table.title.words),
        Item::Table(table) => {
            Label::new(&format!("{} {:?}", table.title.words.name(), table.title.connection))
        }
        Item::Equation(equation) => of(&equation.title),
        Item::Inclusion(inclusion) => Label::new(
            inclusion
                .code
                .lines()
                .find(|line| line.contains(char::is_alphabetic))
                .unwrap_or("empty"),
        ),
        Item::Include(_) | Item::BeginsHere(_) | Item::EndsHere(_) => Label::new("extension"),
    }
}
