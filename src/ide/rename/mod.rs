//! Renames something everywhere, or refuses and says why.

use rustc_hash::FxHashMap;
use text_size::TextRange;

use super::hover::place;
use super::navigation::{all_occurrences, occurrence_at};
use super::occurrences::Target;
use super::tokens::{Form, inner_words, tokens};
use super::{Cursor, Edit};
use crate::db::{Origin, Site};
use crate::model::responses::named_rules;
use crate::model::tables::tables;
use crate::project::{FileId, Slot, Snapshot, SourceFile, Span};
use crate::syntax::{Name, SyntaxProblem, Word, WordKind, Words, words};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenameError {
    #[error("there is nothing here that can be renamed")]
    NothingHere,
    #[error("a name must be plain words, without quotes, brackets, commas or stops")]
    NotAName,
    #[error("there is a `{0}` already")]
    Clash(Name),
    #[error("this is named at {0}, which is not one of the project's own files")]
    Shared(String),
    #[error(
        "this may be named at {0}, where its use cannot be made out; mend or change that first"
    )]
    Unseen(String),
    #[error("some of the story's extensions were not found, and may use this name")]
    Incomplete,
}

/// The words under the cursor that [`rename`] would replace.
pub fn renamable(snapshot: &Snapshot, cursor: Cursor) -> Result<Span, RenameError> {
    let (target, name) = subject(snapshot, cursor)?;
    uses(snapshot, target)?;
    Ok(name)
}

/// `new_name` may have or lack the `rule` or `Table of` that goes with it.
pub fn rename(
    snapshot: &Snapshot,
    cursor: Cursor,
    new_name: &str,
) -> Result<Vec<Edit>, RenameError> {
    let (target, _) = subject(snapshot, cursor)?;
    let text = vet(snapshot, target, new_name)?;
    Ok(uses(snapshot, target)?.into_iter().map(|span| Edit { span, text: text.clone() }).collect())
}

fn subject(snapshot: &Snapshot, cursor: Cursor) -> Result<(Target, Span), RenameError> {
    let (found, _) = occurrence_at(snapshot, cursor).ok_or(RenameError::NothingHere)?;
    let name = found.name.and_then(|words| snapshot.locate(Site { words, ..found.site }));
    let name = name.filter(|_| matches!(found.target, Target::Rule(_) | Target::Table(_)));
    Ok((found.target, name.ok_or(RenameError::NothingHere)?))
}

/// The text to write for each use.
fn vet(snapshot: &Snapshot, target: Target, given: &str) -> Result<String, RenameError> {
    let db = snapshot.db();
    let all = words(given);
    let is_plain = |word: &Word| {
        word.kind == WordKind::Plain && !word.folded().contains(|c| ".,:;?!(){}[]\"".contains(c))
    };
    if all.is_empty()
        || !all.iter().all(is_plain)
        || all.spelled().split(' ').ne(given.split_whitespace())
    {
        return Err(RenameError::NotAName);
    }
    let given = all.without_the();
    let (text, name, holder) = if let Target::Table(_) = target {
        let text =
            given.after("table of").filter(|name| !name.is_empty()).unwrap_or(&all).spelled();
        let name = Name::from(&*format!("table of {text}"));
        (text, name.clone(), tables(db).titled(&name).map(|table| Target::Table(table.table)))
    } else {
        let text = given.before("rule").filter(|name| !name.is_empty()).unwrap_or(given).spelled()
            + " rule";
        let name = Name::from(&*text);
        (text, name.clone(), named_rules(db).get(&name).map(Target::Rule))
    };
    match holder {
        Some(other) if other != target => Err(RenameError::Clash(name)),
        _ => Ok(text),
    }
}

/// Where the target's name is written, if that is all in the project's files and all in sight.
fn uses(snapshot: &Snapshot, target: Target) -> Result<Vec<Span>, RenameError> {
    let db = snapshot.db();
    let named = all_occurrences(snapshot).filter(|found| found.target == target);
    let mut uses: Vec<Span> = named
        .filter_map(|found| snapshot.locate(Site { words: found.name?, ..found.site }))
        .collect();
    uses.dedup();
    if let Some(&shared) =
        uses.iter().find(|span| snapshot.origin(span.file) != Some(Origin::Project))
    {
        return Err(RenameError::Shared(place(snapshot, shared)));
    }
    if snapshot.lacks_extensions() {
        return Err(RenameError::Incomplete);
    }
    let name = match target {
        Target::Table(table) => table
            .title(db)
            .name
            .as_ref()
            .map(|name| Name::from(&*format!("table of {}", name.name()))),
        Target::Rule(rule) => Some(rule.name(db).name()),
        _ => None,
    };
    match name.and_then(|name| unseen_use(snapshot, &name)) {
        Some(span) => Err(RenameError::Unseen(place(snapshot, span))),
        None => Ok(uses),
    }
}

/// A place where `name` may be written but that is no occurrence of anything: under a heading that
/// leaves it out, in Inform 6 code, or in a paragraph that cannot be read.
fn unseen_use(snapshot: &Snapshot, name: &Name) -> Option<Span> {
    let mut seen = FxHashMap::<FileId, Vec<TextRange>>::default();
    for span in all_occurrences(snapshot)
        .filter(|found| !matches!(found.target, Target::Response(..)))
        .filter_map(|found| snapshot.locate(found.site))
    {
        seen.entry(span.file).or_default().push(span.range);
    }
    snapshot.files().find_map(|id| {
        let (file, seen) = (snapshot.file(id), seen.remove(&id).unwrap_or_default());
        let mut written = file.slots().iter().flat_map(|slot| appearances(file, slot, name));
        let range = written.find(|&range| !seen.iter().any(|known| known.contains_range(range)))?;
        Some(Span { file: id, range })
    })
}

fn appearances(file: &SourceFile, slot: &Slot, name: &Name) -> Vec<TextRange> {
    let wanted: Vec<&str> = name.as_str().split(' ').collect();
    let holds_name = |range: TextRange| {
        let lower = file.text()[range].to_lowercase();
        lower.split_whitespace().collect::<Vec<_>>().join(" ").contains(name.as_str())
    };
    let mut found = Vec::new();
    let mut plain = Vec::new();
    for (range, form) in tokens(file, slot) {
        match form {
            Form::Word => plain.push(range),
            Form::Text => plain.extend([range].into_iter().chain(inner_words(file, range))),
            Form::Inform6 => found
                .extend((file.text()[range].contains("(+") && holds_name(range)).then_some(range)),
        }
    }
    let is = |range: &TextRange, word: &&str| {
        let written = &file.text()[*range];
        written.eq_ignore_ascii_case(word)
            || (!written.is_ascii() && Name::from(written).as_str() == *word)
    };
    let runs = plain
        .windows(wanted.len())
        .filter(|run| run.iter().zip(&wanted).all(|(range, word)| is(range, word)));
    found.extend(runs.map(|run| run[0].cover(run[run.len() - 1])));
    // What follows an unclosed mark has no tokens to search.
    let unclosed = slot.paragraph.problems.iter().filter(|(_, problem)| {
        matches!(
            problem,
            SyntaxProblem::UnclosedText
                | SyntaxProblem::UnclosedComment
                | SyntaxProblem::UnclosedInform6
        )
    });
    found.extend(unclosed.map(|(range, _)| *range + slot.start));
    found
}
