//! `… are defined by the Table of …`: each row is read as sentences about its first cell.

use rustc_hash::FxHashMap;

use crate::db::journal::{Digest, depend_on, digest};
use crate::db::{Anchor, Column, Db, Item, Table};
use crate::model::assertions::mistake::{Attempt, Locate, fail, require};
use crate::model::assertions::parse::term::{Form, Term};
use crate::model::assertions::settle::claims::Claim;
use crate::model::assertions::{
    Builder, Context, DeclarationProblem, DeclarationWarning, SentenceProblem,
};
use crate::model::kinds::{Kind, KindId};
use crate::model::literals::Literal;
use crate::model::nouns::structure::Parser;
use crate::model::tables::{ColumnHeading, JoinedColumn, JoinedTable, joined_table};
use crate::model::world::{PropertyForm, PropertyId, Subject, TableDefinition, Value, Vantage};
use crate::syntax::{Word, Words};

/// Of all that the model reads of a table that defines things.
#[salsa::tracked(returns(copy))]
fn definition_digest(db: &dyn Db, table: Table) -> Digest {
    let joined = joined_table(db, table);
    let columns = joined.into_iter().flat_map(|table| &table.columns).map(|column| {
        let amendment = |part: &Column| {
            let names = part.table(db).columns(db).first().map(|it| (it, it.cells(db)));
            (names, part.cells(db))
        };
        let amendments: Vec<_> = column.amendments.iter().map(amendment).collect();
        (column.head.heading(db), column.written_cells(db).collect::<Vec<_>>(), amendments)
    });
    digest((joined, Vantage::of(db, Item::Table(table)), columns.collect::<Vec<_>>()))
}

impl<'db> Builder<'db> {
    /// A table, all of whose headings and cells the step may go on to read.
    fn defining_table(&self, table: Table) -> Option<&'db JoinedTable> {
        depend_on(self.db, move |db| definition_digest(db, table));
        joined_table(self.db, table)
    }

    /// Whether a table has given a kind of value all its values.
    pub(super) fn is_defined_by_table(&self, kind: KindId) -> bool {
        self.model.table_definitions.iter().any(|definition| definition.kind == kind)
    }

    pub(crate) fn define_by_table<'w>(
        &mut self,
        subject: &'w [Word],
        title: &'w [Word],
    ) -> Attempt {
        let table = match self.reader().named(title, None) {
            Ok(Some(Value::Table(table))) => self.defining_table(table),
            _ => None,
        };
        let table =
            table.ok_or_else(|| DeclarationProblem::NotATable { words: title.spelled() })?;
        let head = Anchor::Head(Item::Table(table.table)).whole();
        let what = self.resolve(&Parser::copular(self.model).subject(subject))?;
        self.mention_term(&what);
        let kind = self.kind_to_define(&what).map_err(|mistake| mistake.against(head))?;
        if !table.amendments.is_empty() && kind == KindId::OBJECT {
            self.report(DeclarationProblem::DefiningTableAmended.against(head));
        }
        let Some((names, columns)) = table.columns.split_first() else { return Ok(()) };

        let sentence = self.now;
        let rows = names.written_cells(self.db).map(|cell| {
            let (anchor, name) = cell?;
            self.attempt(Context { anchor, ..sentence }, |this| this.define_row(name, &what))
        });
        let rows = rows.collect();
        let properties = columns.iter().map(|column| {
            let anchor = Anchor::ColumnHeading(column.head);
            self.attempt(Context { anchor, ..sentence }, |this| this.column_property(column, kind))
        });
        let properties = properties.collect::<Option<_>>().unwrap_or_default();
        self.now = sentence;
        let is_qualified = !matches!(what.form, Form::KindOf(_))
            && self.model.kinds.parse(subject.without_article()).is_none();
        if is_qualified && !columns.is_empty() {
            self.warn(subject, DeclarationWarning::TableLosesProperties);
        }
        let definition =
            TableDefinition { table: table.table, is_qualified, kind, rows, properties };
        self.model.table_definitions.push(definition.clone());
        self.claim(Claim::Tabulate(definition.into()))
    }

    /// `object`, or a kind of value that has no values yet.
    fn kind_to_define(&self, what: &Term) -> Attempt<KindId> {
        let kinds = &self.model.kinds;
        let kind = match &what.head().form {
            Form::KindOf(parent) => Some(self.parent_kind(parent)?),
            Form::Described(description) if description.count.is_none() => {
                description.kind.as_ref().map(Kind::head)
            }
            _ => None,
        };
        match kind {
            Some(kind) if kinds.is_within(kind, KindId::OBJECT) => Ok(KindId::OBJECT),
            Some(KindId::VALUE) if matches!(what.form, Form::KindOf(_)) => Ok(KindId::VALUE),
            Some(kind)
                if kinds.is_undecided(kind)
                    || (kinds.is_enumeration(&kind.into()) && self.may_grow(kind)) =>
            {
                Ok(kind)
            }
            _ => fail(DeclarationProblem::NotDefinable { words: what.spelled() }.at(what.words)),
        }
    }

    /// Whether an enumeration has no values but those that the library gives it.
    fn may_grow(&self, kind: KindId) -> bool {
        kind == KindId::SCENE || self.model.kind_details(kind).values.is_empty()
    }

    fn define_row<'w>(&mut self, name: &'w [Word], what: &Term<'w>) -> Attempt<Subject> {
        require(!name.is_empty(), || DeclarationProblem::BlankName)?;
        let mut made = self.resolve_plain(name)?;
        if !matches!(made.form, Form::Unknown) {
            let site = self.subject_of(&made).and_then(|subject| self.model.site_of(subject));
            return fail(SentenceProblem::NameTaken { name: name.spelled() }.against(site));
        }
        let mut what = what.clone();
        self.create_sides(&mut made, &mut what)?;
        self.predicate(&mut made, &mut what)?;
        self.owner(&made)
    }

    fn column_property(&mut self, column: &JoinedColumn, kind: KindId) -> Attempt<PropertyId> {
        let name = ColumnHeading::of(column.head.heading(self.db)).name;
        require(!name.are(self.model.english.location), || {
            let why = "it would be taken for the room that the player is in";
            SentenceProblem::UnusableName { name: name.spelled(), why }
        })?;
        let property = self.valued_property(name)?;
        self.permit(Subject::Kind(kind), property);
        Ok(property)
    }

    /// Each property that a table gives, with the column that gives it.
    fn property_columns(&self, of: &TableDefinition) -> Vec<(PropertyId, &'db JoinedColumn)> {
        let columns = self.defining_table(of.table).into_iter().flat_map(|table| &table.columns);
        of.properties.iter().copied().zip(columns.skip(1)).collect()
    }

    /// Gives a property that only a table declares the kind of that column.
    pub(crate) fn infer_column_kinds(&mut self, definition: TableDefinition) {
        for (property, column) in self.property_columns(&definition) {
            if self.model.properties[property].kind() == Kind::UNKNOWN
                && let Some(kind) = self.column_kind(column)
            {
                self.model.properties[property].form = PropertyForm::Valued { kind, stores: None };
            }
        }
    }

    fn column_kind(&mut self, column: &JoinedColumn) -> Option<Kind> {
        let heading = ColumnHeading::of(column.head.heading(self.db));
        let table = Item::Table(column.table);
        self.now = Context::of(table, Vantage::of(self.db, table));
        let kinds = &self.model.kinds;
        let cells = || column.written_cells(self.db).flatten();
        let declared =
            kinds.parse_articled(heading.kind).or(heading.is_topic().then_some(Kind::TOPIC));
        declared.or_else(|| cells().find_map(|(_, words)| kinds.parse_articled(words))).or_else(
            || {
                let values = cells().filter_map(|(anchor, words)| {
                    crate::model::world::ConstantReader { anchor, ..self.reader() }
                        .constant(words, None)
                        .ok()?
                });
                let each = values.map(|value| kinds.weaken(&self.model.kind_of(&value)));
                each.reduce(|known, kind| kinds.join(&known, &kind))
                    .filter(|kind| kinds.is_definite(kind))
            },
        )
    }

    /// The cells that amendments put in a column, by the value that their rows define.
    fn amended_cells(&self, column: &JoinedColumn) -> FxHashMap<Subject, (Anchor, &'db [Word])> {
        let mut amended = FxHashMap::default();
        for &column in &column.amendments {
            let Some(names) = column.table(self.db).columns(self.db).first() else { continue };
            for ((row, name), cell) in (0..).zip(names.cells(self.db)).zip(column.cells(self.db)) {
                if let Some(value) = self.model.value_named(name) {
                    self.mentions.add(Anchor::Cell { column: *names, row }, name, value);
                    amended
                        .insert(Subject::Instance(value), (Anchor::Cell { column, row }, &**cell));
                }
            }
        }
        amended
    }

    /// A table that defines values is itself where their properties are kept, so a plain number
    /// in it passes for whatever unit or named value is stored as that number.
    fn stored_as(&mut self, owner: Subject, cell: &Value, kind: &Kind) -> Option<Value> {
        let (model, kinds) = (&*self.model, &self.model.kinds);
        let &Value::Literal(Literal { kind: Kind::NUMBER, value: number }) = cell else {
            return None;
        };
        let value = match kind.as_base()? {
            _ if kinds.is_object(&model.kind_of_subject(owner).into()) => return None,
            _ if model.convert(cell, kind).is_some() => return None,
            _ if kinds.is_arithmetic(kind) => {
                Value::Literal(Literal { kind: kind.clone(), value: number })
            }
            base => {
                let index = usize::try_from(number).ok()?.checked_sub(1)?;
                Value::Instance(*model.kind_details(base).values.get(index)?)
            }
        };
        let warning = DeclarationWarning::NumberForValue { number, wanted: kinds.a_name(kind) };
        self.warn_at(self.site(), warning);
        Some(value)
    }

    /// Makes each cell the value of its column's property. A cell that is no value at all is
    /// reported with the cells of every other table.
    pub(crate) fn assign_cells(&mut self, definition: &TableDefinition) {
        let (sentence, rows) = (self.now, &definition.rows);
        for (property, column) in self.property_columns(definition) {
            let (kind, amended) =
                (self.model.properties[property].kind(), self.amended_cells(column));
            for (&subject, cell) in rows.iter().zip(column.written_cells(self.db)) {
                let Some(subject) = subject else { continue };
                let Some((anchor, words)) = amended.get(&subject).copied().or(cell) else {
                    continue;
                };
                let is_blank = words.is_empty() || self.model.kinds.parse_articled(words).is_some();
                self.attempt(Context { anchor, ..sentence }, |this| {
                    match this.read_value(words, Some(&kind)) {
                        Ok(value) if !is_blank => {
                            let value = this.stored_as(subject, &value, &kind).unwrap_or(value);
                            this.state(subject, property, value)
                        }
                        _ => Ok(()),
                    }
                });
            }
        }
    }
}
