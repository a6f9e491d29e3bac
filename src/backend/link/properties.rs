//! Gives each property a place in objects, and a value by which code can pass it about.

use std::sync::Arc;

use super::Obstacle;
use super::meanings::Storage;
use super::pieces::{Id, ORIGIN};
use super::program::{Entry, Program};
use crate::abi::memory::description::{ATTRIBUTE, NAME_AT, NUMBERED};
use crate::abi::memory::object::*;
use crate::abi::{Abi, INFORM6, Inform6, PropertyValue, VENEER, WORD_SIZE};
use crate::backend::glulx::{Body, Chunk};
use crate::inter::{Arithmetic, Property, Value, Width};

struct Placed {
    id: Id,
    property: Arc<Property>,
    storage: Storage,
}

/// Returns how many bytes of an object the attributes need.
pub(super) fn lay_out(program: &mut Program<'_>, abi: &Abi) -> usize {
    let (placed, next_bit, next_number) = place(program, abi.property_value);
    if next_number.max(next_bit) == u16::MAX {
        let limit = (u16::MAX - FIRST_PROPERTY - 1).into();
        program.report(ORIGIN, Obstacle::TooMany { what: "properties", limit });
    }
    for Placed { id, property, storage } in &placed {
        let body = match abi.property_value {
            PropertyValue::Description => {
                Body::Data(Chunk::of_words(&description(property, *storage)))
            }
            PropertyValue::Number => Body::Alias(number(*storage).into()),
        };
        program.set(*id, body);
        program.storage.insert(*id, *storage);
    }
    // With the type byte, the attributes fill whole words.
    let attribute_bytes = usize::from(next_bit).div_ceil(32).max(2) * WORD_SIZE - 1;
    program.define(INFORM6.attribute_bytes, Body::Alias(attribute_bytes.into()));
    program.define(VENEER.property_limit, Body::Alias(i32::from(next_number).into()));
    if abi.property_value == PropertyValue::Number {
        let first = number(Storage::Attribute(next_bit));
        program.define(abi.exports.first_valued_property, Body::Alias(first.into()));
        define_descriptions(program, abi, &placed, next_number.into());
        define_defaults(program, &placed, next_number.into());
    }
    attribute_bytes
}

/// Gives every either/or property a bit and every other a number, and tells the first of each that
/// is free. Where properties are passed by number, no attribute has the number of another property.
fn place(program: &Program<'_>, passed_as: PropertyValue) -> (Vec<Placed>, u16, u16) {
    let declared = |entry: &Entry<'_>| match &*entry.body {
        Body::Property(property) => Some((entry.id, property.clone())),
        _ => None,
    };
    let all: Vec<_> = program.awaiting().filter_map(declared).collect();
    let (mut next_bit, mut next_number, mut name) = (FIRST_ATTRIBUTE_BIT, FIRST_PROPERTY, None);
    if passed_as == PropertyValue::Number {
        let attributes = all.iter().filter(|(_, property)| property.either_or).count();
        next_bit += FIRST_PROPERTY;
        next_number = next_number.saturating_add(attributes.try_into().unwrap_or(u16::MAX));
        name = program.resolve(INFORM6.name).ok();
    }
    let placed = all.into_iter().map(|(id, property)| {
        let storage = match property.either_or {
            true => Storage::Attribute(next_bit),
            false if Some(id) == name => Storage::Numbered(NAME_PROPERTY),
            false => Storage::Numbered(next_number),
        };
        next_bit = next_bit.saturating_add(property.either_or.into());
        next_number = next_number.saturating_add((!property.either_or).into());
        Placed { id, property, storage }
    });
    (placed.collect(), next_bit, next_number)
}

fn number(storage: Storage) -> usize {
    match storage {
        Storage::Attribute(bit) => (bit - FIRST_ATTRIBUTE_BIT).into(),
        Storage::Numbered(number) => number.into(),
    }
}

fn description(property: &Property, storage: Storage) -> Vec<Value> {
    let (sort, key) = match storage {
        Storage::Numbered(number) => (NUMBERED, number.into()),
        Storage::Attribute(bit) => (ATTRIBUTE, i32::from(bit)),
    };
    let name =
        property.name.clone().map_or_else(|| Value::text(property.symbol.name()), Value::Text);
    let owners = property.owners.iter().map(|&owner| owner.into());
    let head = [sort.into(), key.into(), property.either_or.into(), name];
    head.into_iter().chain(owners).chain([(-1).into()]).collect()
}

/// All the descriptions as one array. The veneer finds each by its address, and the library by the
/// place of its name. The first is of a property that nothing has.
fn define_descriptions(program: &mut Program<'_>, abi: &Abi, placed: &[Placed], limit: usize) {
    let all = abi.exports.property_descriptions;
    let mut words = description(&Property::new(INFORM6.nothing, false), Storage::Numbered(0));
    let (mut addresses, mut places) = (vec![Value::from(all); limit], vec![Value::from(-1); limit]);
    for Placed { property, storage, .. } in placed.iter().filter(|it| number(it.storage) < limit) {
        let offset = [all.into(), (words.len() * WORD_SIZE).into()];
        addresses[number(*storage)] = Value::Computed(Arithmetic::Sum, offset.into());
        places[number(*storage)] = (words.len() + NAME_AT).into();
        words.extend(description(property, *storage));
    }
    program.define(all, Body::Data(Chunk::of_words(&words)));
    program.define(VENEER.descriptions, Body::Data(Chunk::of_words(&addresses)));
    program.define(abi.exports.valued_offsets, Body::Data(Chunk::of_words(&places)));
    program.define(abi.exports.attribute_offsets, Body::Alias(abi.exports.valued_offsets.into()));
}

fn define_defaults(program: &mut Program<'_>, placed: &[Placed], limit: usize) {
    let mut defaults = vec![None; limit];
    for Placed { property, storage, .. } in placed.iter().filter(|it| number(it.storage) < limit) {
        let default = property.export.map(|name| Inform6::default_of(name.as_str()));
        defaults[number(*storage)] = default.filter(|&name| program.is_defined(name));
    }
    let mut table = Chunk::default();
    for default in defaults {
        table.value(Width::Word, &default.map_or(0.into(), Value::from));
    }
    program.define(VENEER.defaults, Body::Data(table));
}
