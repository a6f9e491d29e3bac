//! Renames something everywhere, or refuses and says why.

mod clashes;
mod keeping;
mod unseen;

use super::hover::place;
use super::navigation::{all_occurrences, occurrence_at};
use super::{Cursor, Edit, Target};
use crate::db::{Anchor, Db, Item, Origin, Site};
use crate::model::english::plural;
use crate::model::responses::named_rules;
use crate::model::tables::{ColumnHeading, table_definition, tables};
use crate::model::{knows_all_names, model};
use crate::project::{Snapshot, Span};
use crate::syntax::{Name, Word, WordKind, Words, words};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Renaming {
    pub edits: Vec<Edit>,
    /// For an object, an edit that keeps its printed name and the words that the player types for it.
    pub keeping: Option<Edit>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenameError {
    #[error("there is nothing here that can be renamed")]
    NothingHere,
    #[error("a name must be plain words, without quotes, brackets, commas or stops")]
    NotAName,
    #[error("`{0}` already names something else")]
    Clash(Name),
    #[error("this is named at {0}, which is not one of the project's own files")]
    Shared(String),
    #[error(
        "this may be named at {0}, where its use cannot be made out; mend or change that first"
    )]
    Unseen(String),
    #[error("some of the story's extensions were not found, and may use this name")]
    Incomplete,
    #[error("`{0}` would not be read as one name")]
    Misread(String),
    #[error("the error at {0} may hide a use of this name; mend that first")]
    Broken(String),
    #[error("this is the name both of a column and of the property that the column gives")]
    Defining,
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
) -> Result<Renaming, RenameError> {
    let (target, _) = subject(snapshot, cursor)?;
    let (uses, name) = (uses(snapshot, target)?, vet(snapshot, target, new_name)?);
    let edit = |span| Edit { span, text: inflected(snapshot, target, span, &name) };
    let edits = uses.into_iter().map(edit).collect();
    let keeping = if let Target::Instance(object) = target {
        keeping::keep_wording(snapshot, object, &name)
    } else {
        None
    };
    Ok(Renaming { edits, keeping })
}

/// A kind is plural where it was.
fn inflected(snapshot: &Snapshot, target: Target, span: Span, name: &str) -> String {
    let Target::Kind(kind) = target else { return name.into() };
    let is_singular =
        Name::from(&*model(snapshot.db()).kinds[kind].name) == words(snapshot.text_of(span)).name();
    if is_singular { name.into() } else { plural(name) }
}

fn subject(snapshot: &Snapshot, cursor: Cursor) -> Result<(Target, Span), RenameError> {
    let (found, _) = occurrence_at(snapshot, cursor).ok_or(RenameError::NothingHere)?;
    let name = found.name.and_then(|words| snapshot.locate(Site { words, ..found.site }));
    let db = snapshot.db();
    let is_renamable = match found.target {
        Target::Rule(rule) => rule.name(db).before("rule").is_some(),
        Target::Table(_) => true,
        // An inline definition names its tokens in bracings.
        Target::Local(Site { anchor: Anchor::Head(Item::Phrase(phrase)), .. }) => {
            !crate::bodies::is_inline(db, phrase)
        }
        Target::Column(_) | Target::Local(_) => knows_all_names(db),
        Target::Instance(_) | Target::Kind(_) | Target::Property(_) | Target::Variable(_) => {
            found.target.declaration(db).is_some_and(|(_, site)| site.is_some())
        }
        _ => false,
    };
    Ok((found.target, name.filter(|_| is_renamable).ok_or(RenameError::NothingHere)?))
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
    if !matches!(target, Target::Rule(_) | Target::Table(_)) {
        return clashes::check(snapshot, target, all.without_the())
            .map(|()| all.without_the().spelled());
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
    uses.sort_by_key(|span| {
        (snapshot.files().position(|file| file == span.file), span.range.start())
    });
    uses.dedup();
    // `it` can stand for a parameter.
    uses.retain(|&span| {
        !matches!(target, Target::Local(_))
            || !words(snapshot.text_of(span)).are("it/he/she/they/him/her/them")
    });
    if let Some(&shared) =
        uses.iter().find(|span| snapshot.origin(span.file) != Some(Origin::Project))
    {
        return Err(RenameError::Shared(place(snapshot, shared)));
    }
    if snapshot.lacks_extensions() {
        return Err(RenameError::Incomplete);
    }
    if !matches!(target, Target::Rule(_) | Target::Table(_))
        && let Some(error) = snapshot.diagnostics().iter().find(|diagnostic| diagnostic.is_error())
    {
        return Err(RenameError::Broken(place(snapshot, error.span)));
    }
    let names = spellings(db, target);
    if matches!(target, Target::Column(_) | Target::Property(_) | Target::Kind(_))
        && names.iter().any(|name| is_defining_column(db, name))
    {
        return Err(RenameError::Defining);
    }
    match unseen::unseen_use(snapshot, &names) {
        Some(span) => Err(RenameError::Unseen(place(snapshot, span))),
        None => Ok(uses),
    }
}

/// The ways in which a use could be written.
fn spellings(db: &dyn Db, target: Target) -> Vec<Name> {
    match target {
        Target::Table(table) => table
            .title(db)
            .name
            .iter()
            .map(|name| Name::from(&*format!("table of {}", name.name())))
            .collect(),
        Target::Rule(rule) => vec![rule.name(db).name()],
        Target::Column(column) => vec![ColumnHeading::of(column.heading(db)).name.name()],
        Target::Kind(kind) => [&model(db).kinds[kind].name, &model(db).kinds[kind].plural]
            .map(|name| Name::from(&**name))
            .into(),
        Target::Instance(object) if model(db).instances[object].ordinal == 0 => {
            let telling = model(db).instances[object]
                .name
                .iter()
                .filter(|word| !word.is_article() && !word.is("of"));
            telling.map(|word| Name::from(&**word.folded())).collect()
        }
        _ => target.declaration(db).map(|(name, _)| words(&name).name()).into_iter().collect(),
    }
}

fn is_defining_column(db: &dyn Db, name: &Name) -> bool {
    let owners = tables(db)
        .columns_named(name)
        .iter()
        .filter_map(|column| tables(db).owner(column.table(db)));
    owners.into_iter().any(|owner| table_definition(db, owner.table).is_some())
}
