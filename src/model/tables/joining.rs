//! Joining each table with the paragraphs that continue, amend or replace it.

use super::{ColumnHeading, TableProblem};
use crate::db::shelf::{ByName, Map, Restless, Shelved, Whole, compared, shelved};
use crate::db::{Anchor, Column, Db, Finding, Item, Label, Library, Story, Table};
use crate::diagnostic::Listed;
use crate::syntax::{BlankRows, Connection, Name, TableTitle, Word, Words};
use rustc_hash::FxHashMap;
use std::sync::Arc;

const MAX_NAME_WORDS: usize = 24;

/// A whole table. It is known by its first paragraph.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct JoinedTable {
    pub table: Table,
    /// The paragraphs that give its rows and blank rows, in order.
    pub pieces: Vec<Table>,
    pub amendments: Vec<Table>,
    pub columns: Vec<JoinedColumn>,
}

/// A column of a whole table. It is known by its head.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct JoinedColumn {
    /// The first paragraph of its table.
    pub table: Table,
    /// The column in the first paragraph to have it.
    pub head: Column,
    pub name: Name,
    /// Each piece of the table, and its part of this column if it has one.
    pub parts: Vec<(Table, Option<Column>)>,
    /// Its part of each amendment.
    pub amendments: Vec<Column>,
}

impl JoinedColumn {
    /// Each cell and its place, before any amendment. Those a continuation leaves out are `None`.
    pub(crate) fn written_cells<'db>(
        &self,
        db: &'db dyn Db,
    ) -> impl Iterator<Item = Option<(Anchor, &'db [Word])>> {
        self.parts.iter().flat_map(move |&(piece, part)| {
            (0..row_count(db, piece)).map(move |row| {
                let column = part?;
                Some((Anchor::Cell { column, row }, &**column.cells(db).get(row as usize)?))
            })
        })
    }
}

/// What all the columns of one name share: they have one kind, and one number at run time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ColumnIdentity {
    /// The first column with the name.
    pub first: Column,
    pub label: Label,
}

/// All the tables of a story.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tables {
    /// The first paragraph of each, by which the other fields know it, in reading order.
    order: Whole<Vec<Table>>,
    joined: Map<Table, JoinedTable>,
    /// Which table each paragraph belongs to.
    owners: Map<Table, Table>,
    /// Each table under the words that can refer to it: `table 2`, `table of fares`.
    titles: Map<Name, Vec<Table>, ByName>,
    /// For each column name, every column that has it, in reading order.
    uses: Map<Name, Vec<Column>, Restless>,
    /// The first column with each name, in reading order.
    identities: Whole<Vec<ColumnIdentity>>,
    by_column_name: Map<Name, ColumnIdentity, ByName>,
    /// The paragraphs whose rows a later one has replaced.
    pub(super) replaced: Map<Table, ()>,
    pub(super) findings: Whole<Vec<Finding<TableProblem>>>,
}

compared!(Tables {
    order,
    joined,
    owners,
    titles,
    uses,
    identities,
    by_column_name,
    replaced,
    findings
});

/// A paragraph's columns with their names, less any that have unusable headings.
type NamedColumns = Vec<(Name, Column)>;

impl Tables {
    /// In order of their first paragraphs.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &JoinedTable> {
        let joined = &*self.joined;
        self.order.iter().map(|first| &joined[first])
    }

    /// The table that `Table 2` or `Table of Fares` refers to: the last, if they fit several.
    pub(crate) fn titled(&self, title: &Name) -> Option<&JoinedTable> {
        self.joined.get(self.titles.get(title)?.last()?)
    }

    /// The table that a paragraph begins, continues, amends or replaces.
    pub(crate) fn owner(&self, paragraph: Table) -> Option<&JoinedTable> {
        self.joined.get(self.owners.get(&paragraph)?)
    }

    /// One for each column name, in reading order.
    pub(crate) fn identities(&self) -> &[ColumnIdentity] {
        &self.identities
    }

    pub(crate) fn identity(&self, name: &Name) -> Option<&ColumnIdentity> {
        self.by_column_name.get(name)
    }

    /// Every column with this name, in reading order.
    pub(crate) fn columns_named(&self, name: &Name) -> &[Column] {
        self.uses.get(name).map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, db: &dyn Db, paragraph: Table) -> Result<(), Finding<TableProblem>> {
        let title = paragraph.title(db);
        let head = |table| Anchor::Head(Item::Table(table)).whole();
        let finding = |problem| Finding::new(head(paragraph), problem);
        if [&title.name, &title.number].into_iter().flatten().any(|it| it.len() > MAX_NAME_WORDS) {
            return Err(finding(TableProblem::NameTooLong { limit: MAX_NAME_WORDS }));
        }
        let columns = self.name_columns(db, paragraph);
        let first = match (self.original(db, title), title.connection) {
            (None, Connection::New) => self.begin(title, paragraph, &columns),
            // The original may be in an extension that was not found.
            (None, _) if Story::get(db).library(db) == Library::Absent => return Ok(()),
            (None, _) => {
                return Err(finding(TableProblem::NothingToJoin { title: title.words.spelled() }));
            }
            (Some(first), connection) => {
                let original = self.joined.get_mut(&first).expect("a title is of a joined table");
                let outcome = match connection {
                    Connection::New => {
                        Err(TableProblem::Duplicate { title: title.words.spelled() })
                    }
                    Connection::Continued => original.continue_with(db, paragraph, &columns),
                    Connection::Amended => original.amend_with(paragraph, &columns),
                    Connection::Replaced => original
                        .replace_with(paragraph, &columns)
                        .map(|old| self.replaced.extend(old.into_iter().map(|it| (it, ())))),
                };
                outcome.map_err(|problem| finding(problem).against(head(original.table)))?;
                first
            }
        };
        self.owners.insert(paragraph, first);
        for (name, column) in columns {
            let uses = self.uses.entry(name.clone()).or_default();
            uses.push(column);
            if uses.len() == 1 {
                let label = Label::new(name.as_str());
                self.identities.push(ColumnIdentity { first: column, label });
            }
        }
        Ok(())
    }

    /// Tells apart names that differ only in what a label leaves out.
    fn number_labels(&mut self, db: &dyn Db) {
        let mut namesakes = FxHashMap::default();
        for identity in self.identities.iter_mut() {
            let earlier = namesakes.entry(identity.label.clone()).or_default();
            identity.label = identity.label.numbered(*earlier);
            *earlier += 1;
            self.by_column_name.insert(column_name(db, identity.first), identity.clone());
        }
    }

    fn name_columns(&mut self, db: &dyn Db, paragraph: Table) -> NamedColumns {
        let mut named = NamedColumns::new();
        for &column in paragraph.columns(db) {
            let heading = ColumnHeading::of(column.heading(db));
            let name = heading.name.name();
            let repeated = named.iter().any(|(earlier, _)| *earlier == name);
            let repeated =
                repeated.then(|| TableProblem::ColumnRepeated { name: heading.name.spelled() });
            match heading.problem().or(repeated) {
                Some(problem) => {
                    self.findings
                        .push(Finding::new(Anchor::ColumnHeading(column).whole(), problem));
                }
                None => named.push((name, column)),
            }
        }
        named
    }

    /// The latest table to have the name and the number of this title, whichever it gives.
    fn original(&self, db: &dyn Db, title: &TableTitle) -> Option<Table> {
        let number = |title: &TableTitle| title.number.as_deref().map(Words::name);
        let candidates = self.titles.get(&references(title).next()?)?;
        candidates
            .iter()
            .rev()
            .copied()
            .find(|first| title.number.is_none() || number(title) == number(first.title(db)))
    }

    fn begin(&mut self, title: &TableTitle, paragraph: Table, columns: &NamedColumns) -> Table {
        let mut table = JoinedTable {
            table: paragraph,
            pieces: Vec::new(),
            amendments: Vec::new(),
            columns: Vec::new(),
        };
        table.add_columns(columns);
        table.add_piece(paragraph, columns);
        self.joined.insert(paragraph, table);
        self.order.push(paragraph);
        for reference in references(title) {
            self.titles.entry(reference).or_default().push(paragraph);
        }
        paragraph
    }
}

pub(super) fn column_name(db: &dyn Db, column: Column) -> Name {
    ColumnHeading::of(column.heading(db)).name.name()
}

/// The words that refer to a table with this title: by its name, then by its number.
fn references(title: &TableTitle) -> impl Iterator<Item = Name> {
    let by_name = title.name.iter().map(|name| format!("table of {}", name.name()));
    let by_number = title.number.iter().map(|number| format!("table {}", number.name()));
    by_name.chain(by_number).map(|reference| reference.as_str().into())
}

fn find(columns: &NamedColumns, name: &Name) -> Option<Column> {
    columns.iter().find(|(known, _)| known == name).map(|(_, column)| *column)
}

impl JoinedTable {
    pub(crate) fn column(&self, name: &Name) -> Option<&JoinedColumn> {
        self.columns.iter().find(|column| column.name == *name)
    }

    fn names(&self) -> impl Iterator<Item = &Name> {
        self.columns.iter().map(|column| &column.name)
    }

    fn add_columns(&mut self, columns: &NamedColumns) {
        for (name, head) in columns {
            if self.column(name).is_none() {
                let (parts, amendments) = Default::default();
                let (table, head, name) = (self.table, *head, name.clone());
                self.columns.push(JoinedColumn { table, head, name, parts, amendments });
            }
        }
    }

    fn add_piece(&mut self, piece: Table, columns: &NamedColumns) {
        self.pieces.push(piece);
        for column in &mut self.columns {
            column.parts.push((piece, find(columns, &column.name)));
        }
    }

    fn continue_with(
        &mut self,
        db: &dyn Db,
        piece: Table,
        columns: &NamedColumns,
    ) -> Result<(), TableProblem> {
        let names = columns.iter().map(|(name, _)| name);
        let added: Vec<_> = names.filter(|name| self.column(name).is_none()).cloned().collect();
        if !added.is_empty() {
            return Err(TableProblem::ContinuationAddsColumns { columns: Listed(added) });
        }
        let is_for_each =
            |piece: &Table| matches!(piece.blank_rows(db), Some(BlankRows::ForEach(_)));
        if is_for_each(&piece) && self.pieces.iter().any(is_for_each) {
            return Err(TableProblem::BlankRowsForEachTwice);
        }
        self.add_piece(piece, columns);
        Ok(())
    }

    /// Gives the paragraphs that no longer count.
    fn replace_with(
        &mut self,
        piece: Table,
        columns: &NamedColumns,
    ) -> Result<Vec<Table>, TableProblem> {
        let lost: Vec<_> =
            self.names().filter(|name| find(columns, name).is_none()).cloned().collect();
        if !lost.is_empty() {
            return Err(TableProblem::ReplacementLacksColumns { columns: Listed(lost) });
        }
        let replaced = self.pieces.drain(..).chain(self.amendments.drain(..)).collect();
        for column in &mut self.columns {
            column.parts.clear();
            column.amendments.clear();
        }
        self.add_columns(columns);
        self.add_piece(piece, columns);
        Ok(replaced)
    }

    fn amend_with(&mut self, amendment: Table, columns: &NamedColumns) -> Result<(), TableProblem> {
        if !self.names().eq(columns.iter().map(|(name, _)| name)) {
            return Err(TableProblem::AmendmentMisfit {
                columns: Listed(self.names().cloned().collect()),
            });
        }
        self.amendments.push(amendment);
        for (column, (_, part)) in self.columns.iter_mut().zip(columns) {
            column.amendments.push(*part);
        }
        Ok(())
    }
}

/// The table paragraphs alone, so that adding any other item does not join the tables again.
#[salsa::tracked(returns(deref))]
fn table_paragraphs(db: &dyn Db) -> Vec<Table> {
    let table = |item: &Item| if let Item::Table(table) = item { Some(*table) } else { None };
    Story::get(db).items(db).iter().filter_map(table).collect()
}

/// Every table, joined.
pub(crate) fn tables(db: &dyn Db) -> &Tables {
    shelved(db)
}

impl Shelved for Tables {
    fn query(db: &dyn Db) -> &Arc<Self> {
        joined_tables(db)
    }
}

/// This reads titles, headings and footers, but no cell.
#[salsa::tracked]
fn joined_tables(db: &dyn Db) -> Arc<Tables> {
    let mut tables = Tables::default();
    for &paragraph in table_paragraphs(db) {
        if let Err(finding) = tables.add(db, paragraph) {
            tables.findings.push(finding);
        }
    }
    tables.number_labels(db);
    tables.into()
}

/// The table that this paragraph begins, if it begins one.
pub(crate) fn joined_table(db: &dyn Db, paragraph: Table) -> Option<&JoinedTable> {
    tables(db).joined.get(&paragraph)
}

/// The column that this is the head of, if it is the head of one.
pub(crate) fn joined_column(db: &dyn Db, head: Column) -> Option<&JoinedColumn> {
    tables(db).owner(head.table(db))?.columns.iter().find(|column| column.head == head)
}

/// What this column shares with the others of its name, unless it has a mistake.
pub(crate) fn column_identity(db: &dyn Db, column: Column) -> Option<&ColumnIdentity> {
    tables(db).identity(&column_name(db, column))
}

/// How many rows are written in one paragraph.
#[salsa::tracked(returns(copy))]
pub(crate) fn row_count(db: &dyn Db, paragraph: Table) -> u32 {
    paragraph.columns(db).first().map_or(0, |column| column.cells(db).len() as u32)
}
