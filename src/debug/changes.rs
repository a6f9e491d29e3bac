//! What differs in the world between two moments of play.

use super::Inspector;
use super::prober::Prober;
use crate::abi::Abi;
use crate::backend::link::Storage;
use crate::db::Anchor;
use crate::emit::tables::column_data;
use crate::emit::{access, names};
use crate::model::kinds::{Kind, KindId};
use crate::model::tables::{JoinedColumn, column_kind, tables};
use crate::model::world::{Declared, InstanceId, Property, PropertyForm, RelationForm, Shape};
use crate::play::Machine;
use crate::syntax::Words;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    /// A thing, a property of one, a variable, a scene or a cell.
    pub subject: String,
    pub before: String,
    pub after: String,
}

struct Comparison<'a> {
    inspector: &'a Inspector,
    /// Before, and after.
    moments: [Prober<'a>; 2],
    changes: Vec<Change>,
}

impl Inspector {
    pub(super) fn changes(&self, before: &Machine, after: &Machine) -> Vec<Change> {
        let moments = [before, after].map(|machine| Prober::new(self, machine));
        let mut comparison = Comparison { inspector: self, moments, changes: Vec::new() };
        comparison.objects();
        comparison.variables();
        comparison.scenes();
        let columns = tables(self.db()).iter().flat_map(|table| &table.columns);
        for column in columns.filter(|it| !self.is_library(Anchor::ColumnHeading(it.head).whole()))
        {
            comparison.column(column);
        }
        comparison.changes
    }

    /// A relation is kept at one of its ends, and the property has what is at the other.
    fn held_by(&self, property: &Declared<Property>, owner: &str) -> String {
        let name = self.property_name(property.id);
        let PropertyForm::Valued { stores: Some(relation), .. } = property.form else {
            return format!("the {name} of {owner}");
        };
        match self.model().relations[relation].form {
            RelationForm::Stored { shape: Shape::OneToOne | Shape::OneToVarious, .. } => {
                format!("what relates to {owner} by the {name}")
            }
            _ => format!("what {owner} relates to by the {name}"),
        }
    }
}

impl<'a> Comparison<'a> {
    fn note(
        &mut self,
        subject: impl FnOnce() -> String,
        show: impl FnMut(&mut Prober<'a>) -> Option<String>,
    ) {
        if let [Some(before), Some(after)] = self.moments.each_mut().map(show)
            && before != after
        {
            self.changes.push(Change { subject: subject(), before, after });
        }
    }

    /// Whether a value may have changed. A block can be changed where it is.
    fn may_differ(&self, kind: &Kind, read: impl Fn(&Prober<'a>) -> Option<u32>) -> bool {
        let [before, after] = &self.moments;
        let Some(word) = read(before).filter(|&word| Some(word) == read(after)) else {
            return read(after).is_some();
        };
        let payload = |it: &Prober<'_>| it.machine.word(word.wrapping_add(Abi::TEXT_PAYLOAD));
        let first_payload = self.inspector.atlas.first_word(word.wrapping_add(Abi::TEXT_PAYLOAD));
        let is_as_written =
            || *kind == Kind::TEXT && [payload(before), payload(after)] == [first_payload; 2];
        self.inspector.model().kinds.is_block(kind) && !is_as_written()
    }

    fn objects(&mut self) {
        let (inspector, model) = (self.inspector, self.inspector.model());
        let stored = inspector.visible_properties().filter_map(|property| {
            let symbol = names::property(inspector.db(), model.stored_as(property.id).0);
            Some((property, inspector.map.borrow().storage(symbol)?))
        });
        let stored: Vec<_> = stored.collect();
        for id in model.instances_of(KindId::OBJECT).map(|it| it.id) {
            let Some(address) = inspector.address_of(id) else { continue };
            // These follow the player from room to room, and are no more moved by that than the sky is.
            if !model.is_a(id, model.notables.door) && !model.is_a(id, model.notables.backdrop) {
                self.note(|| inspector.instance_name(id), |it| it.whereabouts(address));
            }
            stored
                .iter()
                .for_each(|&(property, storage)| self.property(id, address, property, storage));
        }
    }

    fn property(
        &mut self,
        id: InstanceId,
        address: u32,
        property: &Declared<Property>,
        storage: Storage,
    ) {
        let (inspector, kind) = (self.inspector, property.kind());
        let read = |it: &Prober<'_>| it.stored(address, storage);
        if !self.may_differ(&kind, read) {
            return;
        }
        let owner = inspector.instance_name(id);
        if property.is_either_or() {
            let is_same = inspector.model().stored_as(property.id).1;
            self.note(
                || owner,
                |it| Some(inspector.state_name(property.id, (read(it)? != 0) == is_same)),
            );
        } else {
            let subject = || inspector.held_by(property, &owner);
            self.note(subject, |it| Some(it.show(&kind, read(it)?).text));
        }
    }

    fn variables(&mut self) {
        let inspector = self.inspector;
        for variable in inspector.own_variables() {
            self.note(
                || format!("the {}", variable.name.spelled()),
                |it| {
                    let word = it.word(access::variable(inspector.db(), variable.id))?;
                    Some(it.show(&variable.kind, word).text)
                },
            );
        }
    }

    fn scenes(&mut self) {
        let inspector = self.inspector;
        for (place, scene) in (0..).zip(inspector.model().scenes.iter()) {
            self.note(
                || inspector.instance_name(scene.instance),
                |it| {
                    let is_happening = it.is_happening(place)?;
                    Some(if is_happening { "happening" } else { "not happening" }.into())
                },
            );
        }
    }

    fn column(&mut self, column: &JoinedColumn) -> Option<()> {
        let (inspector, db) = (self.inspector, self.inspector.db());
        let extent = inspector.map.borrow().extent(column_data(db, column)?)?;
        let kind = column_kind(db, column.head)?;
        for (row, address) in (1..).zip((extent.start + Abi::FIRST_CELL..extent.end).step_by(4)) {
            if self.may_differ(kind, |it| it.machine.word(address)) {
                let (name, table) = (inspector.column_name(column.head), column.table.title(db));
                self.note(
                    || format!("the {name} in row {row} of the {}", table.words.spelled()),
                    |it| Some(it.cell(column.table, column.head, row)?.value.text),
                );
            }
        }
        Some(())
    }
}
