//! The commands that the player can type, and the tokens that they use.

use crate::index::Topic;
use crate::index::entry::{Entry, Line, Run, Section, line_of};
use crate::index::prose::Writer;
use crate::model::grammar::{self, Command, Outcome, Owner, grammar};
use crate::model::world::ActionId;
use crate::syntax::Words;

fn commands(writer: Writer<'_>) -> impl Iterator<Item = &Command> {
    let grammar = grammar(writer.db);
    grammar.command_words.iter().filter_map(|word| grammar.command(word))
}

pub(super) fn sections(writer: Writer<'_>) -> Vec<Section> {
    let grammar = grammar(writer.db);
    let with_lines = |name: String, gist: Line, lines: &[grammar::Line]| Entry {
        children: lines
            .iter()
            .map(|it| Entry::new("", meaning(writer, it), Some(it.site)))
            .collect(),
        ..Entry::new(name, gist, lines.first().map(|it| it.site))
    };
    let mut entries: Vec<Entry> = commands(writer)
        .map(|Command { words, lines }| match words.split_first() {
            Some((word, others)) => with_lines(word.to_string(), synonyms(others), lines),
            None => with_lines("(no verb)".into(), Line::default(), lines),
        })
        .collect();
    entries.sort_by(|one, other| one.name.cmp(&other.name));
    let tokens = grammar.owners.iter().filter_map(|owner| {
        let Owner::Token(name) = owner else { return None };
        Some(with_lines(format!("[{name}]"), Line::default(), grammar.lines(owner)))
    });
    vec![Section::new("Commands", entries), Section::new("Tokens", tokens)]
}

fn synonyms(words: &[impl AsRef<str>]) -> Line {
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    (!words.is_empty()).then(|| Run::Aside(format!("also {}", words.join(", ")))).into()
}

fn quoted(line: &grammar::Line) -> Line {
    let condition = line.condition.as_ref();
    line_of![
        Run::Quote(line.site),
        condition.map(|it| Run::Aside(format!(" when {}", it.words.spelled())))
    ]
}

/// A line as it is written, with its source.
pub(super) fn written(line: &grammar::Line) -> Line {
    line_of![quoted(line), line.site]
}

fn meaning(writer: Writer<'_>, line: &grammar::Line) -> Line {
    let outcome = match &line.outcome {
        Outcome::Action { action, is_reversed } => {
            let name = writer.model.actions[*action].name.spelled().to_lowercase();
            line_of![
                Run::Link(name, Topic::Action(*action)),
                is_reversed.then_some(", with nouns reversed")
            ]
        }
        Outcome::Mistake(_) => "a mistake".into(),
        Outcome::Value(value) => writer.value(value, None),
        Outcome::Names { .. } | Outcome::Matched => return quoted(line),
    };
    line_of![quoted(line), " → ", outcome]
}

pub(super) fn leading_to(writer: Writer<'_>, id: ActionId) -> Vec<Line> {
    let lines =
        commands(writer).flat_map(|command| command.lines.iter().map(move |it| (command, it)));
    let lines = lines.filter_map(|(command, line)| match line.outcome {
        Outcome::Action { action, is_reversed } if action == id => {
            let reversed = is_reversed.then(|| Run::Aside(" with nouns reversed".into()));
            let others = synonyms(command.words.get(1..).unwrap_or_default());
            Some(line_of![quoted(line), reversed, " ", others, line.site])
        }
        _ => None,
    });
    lines.collect()
}
