//! The tables and the equations.

use crate::db::{Anchor, Item, Story, Table};
use crate::debug::counted;
use crate::index::Topic;
use crate::index::entry::{Block, Entry, Line, Run, Section, line_of};
use crate::index::prose::{Writer, head};
use crate::model::tables::{
    Cell, ColumnHeading, JoinedColumn, blank_row_count, column_cells, column_kind, joined_table,
    row_count, tables,
};
use crate::model::world::Value;
use crate::syntax::Words;

pub(super) fn sections(writer: Writer<'_>) -> Vec<Section> {
    let db = writer.db;
    let entries = tables(db).iter().map(|joined| {
        let rows: u32 = joined.pieces.iter().map(|&piece| row_count(db, piece)).sum();
        let blank = Some(blank_row_count(db, joined.table)).filter(|it| *it > 0);
        let size = [counted(joined.columns.len(), "column"), counted(rows as usize, "row")];
        let size = size.into_iter().chain(blank.map(|it| counted(it as usize, "blank row")));
        let (name, site) =
            (joined.table.title(db).words.spelled(), head(Item::Table(joined.table)));
        Entry::new(name, Line::joined(size, ", "), Some(site)).about(Topic::Table(joined.table))
    });
    let equations = Story::get(db).items(db).iter().filter_map(|&item| {
        let Item::Equation(equation) = item else { return None };
        Some(Entry::new(
            equation.title(db).spelled(),
            Run::Quote(Anchor::Body(item).whole()),
            Some(head(item)),
        ))
    });
    let mut sections = writer.by_file(entries);
    sections.push(Section::new("Equations", equations));
    sections
}

pub(super) fn article(writer: Writer<'_>, table: Table) -> Vec<Block> {
    let db = writer.db;
    let Some(joined) = joined_table(db, table) else { return Vec::new() };
    let headings = joined.columns.iter().map(|column| {
        let kind = column_kind(db, column.head)
            .map(|it| Run::Aside(format!(" {}", writer.model.kinds.name(it))));
        line_of![ColumnHeading::of(column.head.heading(db)).name.spelled(), kind]
    });
    let columns: Vec<Vec<Line>> = joined.columns.iter().map(|it| cells(writer, it)).collect();
    let rows = (0..columns.first().map_or(0, Vec::len)).map(|row| {
        columns.iter().map(|cells| cells.get(row).cloned().unwrap_or_default()).collect()
    });
    let others = |title, paragraphs: &[Table]| {
        Block::list(title, paragraphs.iter().map(|&it| head(Item::Table(it)).into()))
    };
    vec![
        Block::Table { headings: headings.collect(), rows: rows.collect() },
        others("Continued at", joined.pieces.get(1..).unwrap_or_default()),
        others("Amended at", &joined.amendments),
    ]
}

fn cells(writer: Writer<'_>, column: &JoinedColumn) -> Vec<Line> {
    // An amended cell is not where it was first written.
    let written =
        column.written_cells(writer.db).map(|it| it.filter(|_| column.amendments.is_empty()));
    let cells =
        column_cells(writer.db, column).into_iter().zip(written.chain(std::iter::repeat(None)));
    let lines = cells.map(|(cell, written)| {
        let site = written.map(|(anchor, _)| anchor.whole());
        match &*cell {
            Cell::Blank | Cell::Kind(_) => Run::Aside("--".into()).into(),
            Cell::Value(Value::Nothing) if site.is_some() => site.map(Run::Quote).into(),
            Cell::Value(value) => writer.value(value, site),
            Cell::Unresolved(_) | Cell::Mistaken(_) => site.map(Run::Quote).into(),
        }
    });
    lines.collect()
}
