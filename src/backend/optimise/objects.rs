//! Lays objects out again, so that code can find a property without a search.
//!
//! Each keeps Inform 6's layout, with a table that points at its values. But the objects come
//! together, each followed by the same few *slots*, and the tables go to ROM.

use rustc_hash::FxHashMap;

use super::code::Operand::{Address, Number};
use super::code::{Operand, ZERO};
use super::program::{Item, Items, Name, Sort};
use super::{Program, shapes};
use crate::abi::memory::object::*;
use crate::abi::{INFORM6, Inquiry, VENEER, WORD_SIZE};

pub(super) type Answers = FxHashMap<(Inquiry, Operand), Operand>;

pub(super) struct Object {
    pub name: Name,
    /// The words before its table.
    head: Vec<Operand>,
    /// In order of number.
    pub properties: Vec<(u16, Vec<Operand>)>,
}

/// A word that every object has for a property, and the inquiry that finds it.
type Slot = (Inquiry, u16);

pub(super) fn rearrange(program: &mut Program) -> Answers {
    let tables = program
        .descriptions
        .iter()
        .copied()
        .chain(program.plugs.item(program.abi.exports.property_descriptions));
    tables.for_each(|name| program.items[name].sort = Sort::Table);
    let Some(objects) = read_all(program) else { return Answers::default() };
    let slots = choose_slots(&objects, program);
    let (head, all) = (objects[0].head.len(), write_all(&objects, &slots, program));
    let stride = (head + slots.len()) * WORD_SIZE;
    let mut answers = shapes::tabulate(&objects, stride, program);
    let places: FxHashMap<Name, i32> =
        objects.iter().map(|it| it.name).zip((0..).step_by(stride)).collect();
    let moved = |value| match value {
        Address(name, at) if let Some(place) = places.get(&name) => Address(all, place + at),
        _ => value,
    };
    program.items.0.iter_mut().for_each(|item| redirect(item, moved));
    program.plugs.0.values_mut().for_each(|value| *value = moved(*value));
    answers.extend(
        slots
            .iter()
            .zip(head as i32..)
            .map(|(&(inquiry, number), word)| ((inquiry, Number(number.into())), Number(word))),
    );
    let mut former = Item::new(Sort::Table, Vec::new());
    former.push(Number(stride as i32));
    objects
        .iter()
        .for_each(|it| former.push(Number(program.former_addresses[it.name].cast_signed())));
    answers.insert((Inquiry::FormerAddresses, ZERO), Address(program.items.add(former), 0));
    let header = Item::new(Sort::Table, program.former_header.clone());
    answers.insert((Inquiry::FormerHeader, ZERO), Address(program.items.add(header), 0));
    answers.insert((Inquiry::FirstObject, ZERO), Address(all, 0));
    answers.insert((Inquiry::ObjectSpan, ZERO), Number((objects.len() * stride) as i32));
    answers
        .into_iter()
        .map(|((inquiry, subject), answer)| ((inquiry, moved(subject)), answer))
        .collect()
}

fn read_all(program: &Program) -> Option<Vec<Object>> {
    let attribute_bytes = program.plugs.value(INFORM6.attribute_bytes)?.number()? as usize;
    let head = (1 + attribute_bytes) / WORD_SIZE + FIELDS;
    let objects = program.items.iter().filter(|(_, item)| item.sort == Sort::Object);
    let objects: Option<Vec<_>> =
        objects.map(|(name, item)| Object::read(name, item, head)).collect();
    objects.filter(|objects| !objects.is_empty())
}

impl Object {
    fn read(name: Name, item: &Item, head: usize) -> Option<Object> {
        let words = |start: usize, count: usize| -> Option<Vec<_>> {
            (0..count).map(|index| item.read(start + index * WORD_SIZE, WORD_SIZE)).collect()
        };
        let number = |at, width| Some(item.read(at, width)?.number()? as usize);
        let property = |index: usize| {
            let entry = (head + 1) * WORD_SIZE + index * TABLE_ENTRY_SIZE;
            let Address(_, start) = item.read(entry + 4, WORD_SIZE)? else { return None };
            Some((number(entry, 2)? as u16, words(start as usize, number(entry + 2, 2)?)?))
        };
        let properties =
            (0..number(head * WORD_SIZE, WORD_SIZE)?).map(property).collect::<Option<_>>()?;
        Some(Object { name, head: words(0, head)?, properties })
    }

    fn field(&self, field: u32) -> usize {
        self.head.len() - FIELDS + field as usize
    }

    pub(super) fn parent(&self) -> Operand {
        self.head[self.field(PARENT_FIELD)]
    }

    pub(super) fn property(&self, number: u16) -> Option<&[Operand]> {
        let place = self.properties.binary_search_by_key(&number, |(own, _)| *own).ok()?;
        Some(&self.properties[place].1)
    }
}

/// A value has a slot if that takes little more room, or if the kits read it all the time.
fn choose_slots(objects: &[Object], program: &Program) -> Vec<Slot> {
    let mut owners = std::collections::BTreeMap::<u16, Option<usize>>::new();
    for (number, words) in objects.iter().flat_map(|it| &it.properties) {
        let count = owners.entry(*number).or_insert(Some(0));
        *count = count.filter(|_| words.len() == 1 && *number != CLASSES_PROPERTY).map(|it| it + 1);
    }
    let common = owners.iter().filter(|(_, count)| count.is_some_and(|it| 2 * it > objects.len()));
    let wanted = program.abi.slotted_properties().filter_map(|(inquiry, plug)| {
        Some((inquiry, shapes::number_of(program.plugs.value(plug)?, program)?))
    });
    let mut slots: Vec<Slot> = common.map(|(&number, _)| (Inquiry::ValueSlot, number)).collect();
    for slot @ (inquiry, number) in wanted {
        let can_have = inquiry != Inquiry::ValueSlot || owners.get(&number) != Some(&None);
        slots.extend((can_have && !slots.contains(&slot)).then_some(slot));
    }
    slots
}

/// Adds the items that hold all the objects, their tables and their other values, and gives the first.
fn write_all(objects: &[Object], slots: &[Slot], program: &mut Program) -> Name {
    let defaults = program.plugs.item(VENEER.defaults);
    let default = |items: &Items, number: u16| {
        items[defaults?].read(usize::from(number) * WORD_SIZE, WORD_SIZE)
    };
    let items = &mut program.items;
    let [all, tables, classes, values] = [Sort::Object, Sort::Table, Sort::Table, Sort::Array]
        .map(|sort| items.add(Item::new(sort, Vec::new())));
    let end = |items: &Items, name| Address(name, items[name].bytes.len() as i32);
    for object in objects {
        let mut record = object.head.clone();
        record[object.field(TABLE_FIELD)] = end(items, tables);
        record.extend(slots.iter().map(|&(inquiry, number)| {
            default(items, number).filter(|_| inquiry == Inquiry::ValueSlot).unwrap_or(ZERO)
        }));
        items[tables].push(Number(object.properties.len() as i32));
        for (number, words) in &object.properties {
            let slot = |inquiry| {
                Some(object.head.len() + slots.iter().position(|it| *it == (inquiry, *number))?)
            };
            let address = match slot(Inquiry::ValueSlot) {
                Some(word) => {
                    record[word] = words[0];
                    Address(all, (items[all].bytes.len() + word * WORD_SIZE) as i32)
                }
                None => {
                    // Nothing can name the property that lists an object's classes.
                    let home = if *number == CLASSES_PROPERTY { classes } else { values };
                    let address = end(items, home);
                    words.iter().for_each(|&word| items[home].push(word));
                    address
                }
            };
            slot(Inquiry::AddressSlot).into_iter().for_each(|word| record[word] = address);
            slot(Inquiry::CountSlot)
                .into_iter()
                .for_each(|word| record[word] = Number(words.len() as i32));
            items[tables]
                .bytes
                .extend([*number, words.len() as u16].into_iter().flat_map(u16::to_be_bytes));
            items[tables].push(address);
            items[tables].bytes.extend([0, 0]);
        }
        record.into_iter().for_each(|word| items[all].push(word));
        items[object.name] = Item::new(Sort::Table, Vec::new());
    }
    all
}

fn redirect(Item { bytes, references, .. }: &mut Item, moved: impl Fn(Operand) -> Operand) {
    for (at, name) in references {
        let Some(word) = bytes[*at as usize..].first_chunk_mut() else { continue };
        if let Address(new, offset) = moved(Address(*name, i32::from_be_bytes(*word))) {
            (*name, *word) = (new, offset.to_be_bytes());
        }
    }
}
