//! What there is to look at in a halted story: temporary values, variables, things and tables.

use super::prober::{Prober, number};
use super::stack::Frame;
use super::wording::counted;
use super::{Inspector, Named, Parts, Value};
use crate::abi::abi;
use crate::backend::link::Storage;
use crate::bodies::{Used, rule_body};
use crate::db::{Anchor, Column, Table};
use crate::emit::code::local_for;
use crate::emit::{access, names};
use crate::inter::{Code, Local, Symbol};
use crate::model::kinds::{Kind, KindId};
use crate::model::mentions::Named as Mentioned;
use crate::model::tables::{
    ColumnHeading, blank_row_count, column_kind, joined_table, row_count, tables,
};
use crate::model::world::{
    Declared, InstanceId, Property, PropertyForm, PropertyId, Subject, Variable, VariableScope,
};
use crate::syntax::Words;

/// One of the lists that a debugger offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// A call's parameters, the names that it has given, and the shared variables that it uses.
    Temporary,
    /// Who is doing what, and where.
    Action,
    Variables,
    Things,
    Tables,
}

fn remark(name: &str, text: String) -> Named {
    Named { name: name.into(), value: Value { text, kind: String::new(), parts: None } }
}

impl Inspector {
    /// The global variables that the story declares, and the score if it keeps one.
    pub(super) fn own_variables(&self) -> impl Iterator<Item = &Declared<Variable>> {
        let score = [abi(self.db()).score];
        self.model().variables.iter().filter(move |it| {
            matches!(it.scope, VariableScope::Global | VariableScope::Array)
                && (!self.is_library(it.site) || it.is_any(&score))
        })
    }

    /// The properties that an author can speak of, a pair counting as its first.
    pub(super) fn visible_properties(&self) -> impl Iterator<Item = &Declared<Property>> {
        let english = self.model().english;
        let hidden = [english.hidden_properties, english.bookkeeping_properties].concat();
        self.model().properties.iter().filter(move |it| match it.form {
            PropertyForm::Opposite { .. } => false,
            PropertyForm::Valued { stores: Some(relation), .. } => {
                !self.is_library(self.model().relations[relation].site)
            }
            _ => it.site.is_some() && !hidden.iter().any(|name| it.name.are(name)),
        })
    }

    pub(super) fn property_name(&self, id: PropertyId) -> String {
        let property = &self.model().properties[id];
        match property.form {
            PropertyForm::Valued { stores: Some(relation), .. } => {
                format!("{} relation", self.model().relations[relation].name.spelled())
            }
            _ => property.name.spelled(),
        }
    }

    /// `lit` or `unlit`, for either of the pair.
    pub(super) fn state_name(&self, id: PropertyId, is_had: bool) -> String {
        let properties = &self.model().properties;
        match (is_had, &properties[id].form) {
            (true, _) => properties[id].name.spelled(),
            (
                _,
                &PropertyForm::EitherOr { opposite: Some(other) }
                | &PropertyForm::Opposite { of: other },
            ) => properties[other].name.spelled(),
            _ => format!("not {}", properties[id].name.spelled()),
        }
    }

    pub(super) fn address_of(&self, object: InstanceId) -> Option<u32> {
        self.map.borrow().value(names::instance(self.db(), object))
    }

    pub(super) fn column_name(&self, column: Column) -> String {
        ColumnHeading::of(column.heading(self.db())).name.spelled()
    }
}

impl Prober<'_> {
    /// The word in one of the kits' variables.
    pub(super) fn global(&self, variable: Symbol) -> Option<u32> {
        self.machine.word(self.inspector.map.borrow().variable(variable)?)
    }

    /// What an object holds for a property, as the linker knows it.
    pub(super) fn stored(&self, object: u32, storage: Storage) -> Option<u32> {
        match storage {
            Storage::Attribute(bit) => Some(self.machine.has_bit(object, bit).into()),
            Storage::Numbered(number) => self.machine.property(object, number),
        }
    }

    pub(super) fn kept_by_kit(&self, object: u32, property: Symbol) -> Option<u32> {
        self.stored(object, self.inspector.map.borrow().storage(property)?).filter(|it| *it != 0)
    }

    /// What an object or a named value has for a property. For an either/or one, whether it has it.
    pub(super) fn property(&mut self, kind: &Kind, owner: u32, id: PropertyId) -> Option<u32> {
        let db = self.inspector.db();
        self.word(match self.inspector.model().properties[id].is_either_or() {
            true => access::has_property(db, number(owner), kind, id),
            false => access::read_property(db, number(owner), kind, id),
        })
    }

    /// `in the Quay`, `carried by Ada` or `off-stage`, for a thing.
    pub(super) fn whereabouts(&mut self, object: u32) -> Option<String> {
        let (inspector, abi) = (self.inspector, self.abi);
        let (model, notables) = (inspector.model(), &inspector.model().notables);
        let is_a = |object, kind| {
            inspector.atlas.objects.get(&object).is_some_and(|&it| model.is_a(it, kind))
        };
        let parent = self.machine.parent(object).filter(|_| is_a(object, notables.thing))?;
        let (relation, holder) = match (self.kept_by_kit(object, abi.part_parent), parent) {
            (Some(whole), _) => ("part of", whole),
            (None, 0) => return Some("off-stage".into()),
            _ if is_a(parent, notables.supporter) => ("on", parent),
            _ if !is_a(parent, notables.person) => ("in", parent),
            _ if self.kept_by_kit(object, abi.is_worn).is_some() => ("worn by", parent),
            _ => ("carried by", parent),
        };
        Some(format!("{relation} {}", self.show(&Kind::OBJECT, holder).text))
    }

    fn named(&mut self, name: String, kind: &Kind, code: Code) -> Option<Named> {
        let word = self.word(code)?;
        Some(Named { name, value: self.show(kind, word) })
    }

    pub(super) fn variable(&mut self, variable: &Declared<Variable>) -> Option<Named> {
        let code = access::variable(self.inspector.db(), variable.id);
        self.named(variable.name.spelled(), &variable.kind, code)
    }

    pub(super) fn scope(&mut self, scope: Scope, frame: Option<&Frame>) -> Vec<Named> {
        let (inspector, abi) = (self.inspector, self.abi);
        match scope {
            Scope::Temporary => frame.map_or(Vec::new(), |frame| self.temporary_values(frame)),
            Scope::Action => {
                let action = self.deed().map(|deed| remark("action", deed.description));
                let shown = [abi.noun, abi.second, abi.actor, abi.location];
                let variables = inspector.model().variables.iter().filter(|it| it.is_any(&shown));
                action.into_iter().chain(variables.filter_map(|it| self.variable(it))).collect()
            }
            Scope::Variables => {
                inspector.own_variables().filter_map(|it| self.variable(it)).collect()
            }
            Scope::Things => {
                let model = inspector.model();
                let objects = model.instances_of(KindId::OBJECT).map(|it| it.id);
                let objects = objects.filter(|&id| !model.is_a(id, model.notables.direction));
                objects.filter_map(|id| self.thing(id)).collect()
            }
            Scope::Tables => {
                let db = inspector.db();
                let all = tables(db).iter().map(|it| it.table);
                let own = all.filter(|&it| !inspector.is_library(Anchor::Footer(it).whole()));
                own.map(|table| self.table(table)).collect()
            }
        }
    }

    fn temporary_values(&mut self, frame @ Frame { spot, .. }: &Frame) -> Vec<Named> {
        let mut values = Vec::new();
        for (&id, local) in spot.scope.ids.iter().zip(&spot.scope.locals) {
            let name = if local.name.is_empty() { "it".into() } else { local.name.spelled() };
            let word = frame.held(local_for(id, local));
            values.extend(word.map(|word| Named { name, value: self.show(&local.kind, word) }));
        }
        if let [Some(table @ 1..), Some(row @ 1..)] =
            self.abi.chosen_row.map(|it| frame.held(Local::new(it)))
            && let Value { text, parts: Some(Parts::Table(table)), .. } =
                self.show(&Kind::TABLE, table)
        {
            let (text, parts) = (format!("row {row} of the {text}"), Some(Parts::Row(table, row)));
            values.push(Named {
                name: "chosen row".into(),
                value: Value { text, kind: String::new(), parts },
            });
        }
        let (db, model) = (self.inspector.db(), self.inspector.model());
        let uses = spot.within.map_or(&[][..], |rule| &rule_body(db, rule).notes.uses);
        let is_used =
            |id| uses.iter().any(|(_, it)| *it == Used::Declared(Mentioned::Variable(id)));
        let shared = model.variables.iter().filter(|it| it.scope.is_shared() && is_used(it.id));
        values.extend(shared.filter_map(|it| self.variable(it)));
        values
    }

    /// An object, with where it is for its value.
    fn thing(&mut self, id: InstanceId) -> Option<Named> {
        let address = self.inspector.address_of(id)?;
        let shown = self.show(&Kind::OBJECT, address);
        let text = self.whereabouts(address).unwrap_or_else(|| shown.kind.clone());
        Some(Named { name: shown.text.clone(), value: Value { text, ..shown } })
    }

    pub(super) fn row_count(&self, table: Table) -> u32 {
        let db = self.inspector.db();
        let pieces = joined_table(db, table).map_or(&[][..], |it| &it.pieces);
        let written: u32 = pieces.iter().map(|&it| row_count(db, it)).sum();
        written + blank_row_count(db, table)
    }

    fn table(&mut self, table: Table) -> Named {
        let text = counted(self.row_count(table) as usize, "row");
        let name = table.title(self.inspector.db()).words.spelled();
        Named { name, value: Value { text, kind: String::new(), parts: Some(Parts::Table(table)) } }
    }

    /// A blank is shown as it is written.
    pub(super) fn cell(&mut self, table: Table, column: Column, row: u32) -> Option<Named> {
        let (db, name) = (self.inspector.db(), self.inspector.column_name(column));
        let (table, id) = (names::table(db, table), names::table_column(db, column)?);
        if self.word(self.abi.cell_in_row_exists(table, id, number(row)))? == 0 {
            return Some(remark(&name, "--".into()));
        }
        self.named(name, column_kind(db, column)?, self.abi.cell_in_row(table, id, number(row), []))
    }

    pub(super) fn parts(&mut self, parts: &Parts) -> Vec<Named> {
        match *parts {
            Parts::Listed(ref entries) => entries.clone(),
            Parts::Object(id) => self.object_parts(id).unwrap_or_default(),
            Parts::Row(table, row) => {
                let columns =
                    joined_table(self.inspector.db(), table).into_iter().flat_map(|it| &it.columns);
                columns.filter_map(|column| self.cell(table, column.head, row)).collect()
            }
            Parts::Table(table) => (1..=self.row_count(table))
                .map(|row| {
                    let cells = self.parts(&Parts::Row(table, row));
                    let text =
                        cells.iter().map(|it| &*it.value.text).collect::<Vec<_>>().join(" | ");
                    let value =
                        Value { text, kind: String::new(), parts: Some(Parts::Listed(cells)) };
                    Named { name: format!("row {row}"), value }
                })
                .collect(),
        }
    }

    fn object_parts(&mut self, id: InstanceId) -> Option<Vec<Named>> {
        let (inspector, model) = (self.inspector, self.inspector.model());
        let address = inspector.address_of(id)?;
        let mut states = vec![model.kinds.a_name(&model.instances[id].kind.into())];
        states.extend(self.whereabouts(address));
        let mut parts = Vec::new();
        for property in
            inspector.visible_properties().filter(|it| model.provides(Subject::Instance(id), it.id))
        {
            let Some(word) = self.property(&Kind::OBJECT, address, property.id) else { continue };
            match property.form {
                PropertyForm::EitherOr { opposite: None } if word == 0 => {}
                PropertyForm::EitherOr { .. } => {
                    states.push(inspector.state_name(property.id, word != 0))
                }
                _ => {
                    let value = self.show(&property.kind(), word);
                    parts.push(Named { name: inspector.property_name(property.id), value });
                }
            }
        }
        parts.insert(0, remark("is", states.join(", ")));
        let machine = self.machine;
        let is_held = |it: &InstanceId| {
            inspector.address_of(*it).and_then(|it| machine.parent(it)) == Some(address)
        };
        let held = model.instances_of(KindId::OBJECT).map(|it| it.id).filter(is_held);
        parts.extend(held.filter_map(|it| self.thing(it)));
        Some(parts)
    }
}
