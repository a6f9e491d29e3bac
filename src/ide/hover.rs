//! What there is to know about the thing under the cursor.

use super::describing::Describer;
use super::navigation::{declarations, target_at};
use super::occurrences::locals_of;
use super::responses::{Means, on_one_line, response as describe};
use super::running_order::Stage;
use super::{Cursor, Target};
use crate::db::{Column, Db, Phrase, Rule, Site, Table};
use crate::diagnostic::Listed;
use crate::model::kinds;
use crate::model::responses::{current_text, response, responses};
use crate::model::tables::{ColumnHeading, blank_row_count, column_kind, row_count, tables};
use crate::project::{FileId, ManualEntry, Snapshot, Span};
use crate::syntax::{Item, Letter, Word, Words};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hover {
    pub span: Span,
    /// Lines of Inform.
    pub source: Vec<String>,
    /// Sentences of plain text.
    pub notes: Vec<String>,
    pub manual: Option<ManualEntry>,
    /// The rules of an action, an activity or a rulebook, in the order that they are tried.
    pub stages: Vec<Stage>,
}

pub(crate) fn hover(snapshot: &Snapshot, cursor: Cursor) -> Option<Hover> {
    let (target, span) = target_at(snapshot, cursor)?;
    let (source, notes, manual, stages) = Default::default();
    let mut hover = Hover { span, source, notes, manual, stages };
    match target {
        Target::Rule(rule) => hover.rule(snapshot.db(), rule),
        Target::Response(rule, letter) => hover.response(snapshot, rule, letter)?,
        Target::Table(table) => hover.table(snapshot.db(), table)?,
        Target::Column(first) => hover.column(snapshot.db(), first),
        Target::Extension(file) => hover.extension(snapshot, file),
        Target::Phrase(phrase) => hover.phrase(snapshot, phrase),
        Target::Local(site) => hover.local(snapshot, site)?,
        _ => Describer { snapshot, hover: &mut hover }.describe(target)?,
    }
    let declared = declarations(snapshot, target).into_iter().next();
    hover.notes.extend(declared.map(|span| format!("Declared at {}.", place(snapshot, span))));
    Some(hover)
}

/// The likes of `story.ni:12`.
pub(crate) fn place(snapshot: &Snapshot, span: Span) -> String {
    let file = snapshot.file(span.file);
    let name = file.path.file_name().unwrap_or_default().display();
    format!("{name}:{}", file.position(span.range.start()).line + 1)
}

/// A phrase's header less its `(documented at MARK)`, and the mark.
pub(crate) fn undocumented(header: &[Word]) -> (Vec<Word>, Option<String>) {
    let mut header = header.to_vec();
    let at = header.windows(5).position(|it| it.are("( documented at _ )"));
    let mark = at.and_then(|at| Some(header.drain(at..at + 5).nth(3)?.spelling().to_string()));
    (header, mark)
}

/// All the columns with the name of `first`.
pub(super) fn namesakes(db: &dyn Db, first: Column) -> &[Column] {
    tables(db).columns_named(&ColumnHeading::of(first.heading(db)).name.name())
}

fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Hover {
    fn rule(&mut self, db: &dyn Db, rule: Rule) {
        let (name, preamble) = (rule.name(db).spelled(), rule.preamble(db).spelled());
        self.source.push(match rule.function(db) {
            Some(function) => format!("The {name} translates into Inter as \"{function}\""),
            None if preamble.is_empty() => format!("This is the {name}"),
            None if Target::Rule(rule).is_event(db) => preamble,
            None => format!("{preamble} (this is the {name})"),
        });
        let mut cues = responses(db, rule).to_vec();
        cues.sort_by_key(|cue| cue.letter(db));
        self.source.extend(cues.into_iter().map(|cue| {
            format!("\t\"{}\" ({})", on_one_line(current_text(db, cue).content(db)), cue.letter(db))
        }));
    }

    fn response(&mut self, snapshot: &Snapshot, rule: Rule, letter: Letter) -> Option<()> {
        let found = describe(snapshot, response(snapshot.db(), rule, letter)?);
        self.source.push(found.replacement_sentence());
        if found.current != found.original {
            self.notes.push(format!("Originally \"{}\"", on_one_line(&found.original)));
        }
        for (means, span) in found.replacers.iter().filter_map(|by| Some((by.means, by.span?))) {
            let when = if means == Means::Now { " during play" } else { "" };
            self.notes.push(format!("Replaced{when} at {}.", place(snapshot, span)));
        }
        Some(())
    }

    fn phrase(&mut self, snapshot: &Snapshot, phrase: Phrase) {
        let (header, mark) = undocumented(phrase.header(snapshot.db()));
        self.manual = mark.and_then(|mark| snapshot.manual_entry(&mark));
        self.source.push(header.spelled());
    }

    fn local(&mut self, snapshot: &Snapshot, site: Site) -> Option<()> {
        let (db, (item, _)) = (snapshot.db(), snapshot.part_of(site.anchor)?);
        let local = locals_of(db, item)?.values().find(|local| local.site == Some(site))?;
        self.source.push(format!("{} ({})", local.name.spelled(), kinds(db).a_name(&local.kind)));
        Some(())
    }

    fn table(&mut self, db: &dyn Db, first: Table) -> Option<()> {
        let table = tables(db).owner(first)?;
        self.source.push(first.title(db).words.spelled());
        self.source
            .extend(table.columns.iter().map(|column| format!("\t{}", heading(db, column.head))));
        let rows = table.pieces.iter().map(|&piece| row_count(db, piece)).sum();
        let (rows, blank) =
            (counted(rows, "row"), counted(blank_row_count(db, first), "blank row"));
        self.notes.push(match table.pieces.len() {
            1 => format!("{rows} and {blank}."),
            pieces => format!("{rows} and {blank}, in {pieces} pieces."),
        });
        Some(())
    }

    fn column(&mut self, db: &dyn Db, first: Column) {
        self.source.push(heading(db, first));
        let owners =
            namesakes(db, first).iter().filter_map(|column| tables(db).owner(column.table(db)));
        let mut titles: Vec<_> =
            owners.map(|table| table.table.title(db).words.spelled()).collect();
        titles.sort();
        titles.dedup();
        self.notes.push(format!("A column of {}.", Listed(titles)));
    }

    fn extension(&mut self, snapshot: &Snapshot, file: FileId) {
        let items = snapshot.file(file).slots().iter().flat_map(|slot| &slot.paragraph.items);
        for parsed in items.take(2) {
            match &*parsed.item {
                Item::BeginsHere(Some(opening)) => self.source.push(match &opening.version {
                    Some(version) => format!("Version {version} of {}", opening.extension),
                    None => opening.extension.to_string(),
                }),
                Item::Assertion(rubric) if rubric.words.len() == 1 => {
                    self.notes.extend(rubric.texts.iter().map(|text| on_one_line(text)));
                }
                _ => {}
            }
        }
    }
}

/// A column's name, with its kind if that is known.
fn heading(db: &dyn Db, column: Column) -> String {
    let name = ColumnHeading::of(column.heading(db)).name.spelled();
    match column_kind(db, column) {
        Some(kind) => format!("{name} ({})", kinds(db).a_name(kind)),
        None => name,
    }
}
