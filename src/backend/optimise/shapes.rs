//! Sorts objects by *shape*: their classes, the properties that they have, and those that they may have.
//!
//! None of that changes in play. So a table in ROM gives the shape that starts at each address among
//! the objects, and a test of an object's kind or properties is a bit in a set of shapes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Program;
use super::code::Operand::{Address, Number};
use super::code::{Operand, ZERO};
use super::objects::{Answers, Object};
use super::program::{Item, Sort};
use crate::abi::memory::description::{KEY_AT, NUMBERED, OWNERS_AT};
use crate::abi::memory::object::CLASSES_PROPERTY;
use crate::abi::{INFORM6, Inquiry, VENEER, WORD_SIZE};

/// What is not an instance has shape zero, which is in no set.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Shape {
    classes: Vec<Operand>,
    properties: Vec<u16>,
    /// Itself if a description names it, and its kinds: all that can be allowed a property.
    grantees: Vec<Operand>,
}

struct Description {
    address: Operand,
    /// Unless it is an attribute.
    number: Option<u16>,
    owners: FxHashSet<Operand>,
}

pub(super) fn tabulate(objects: &[Object], stride: usize, program: &mut Program) -> Answers {
    let descriptions = descriptions(program);
    let owners: FxHashSet<_> = descriptions.iter().flat_map(|it| &it.owners).copied().collect();
    let (mut shapes, mut known) = (Vec::new(), FxHashMap::default());
    let mut number = |shape: Shape| {
        *known.entry(shape.clone()).or_insert_with(|| {
            shapes.push(shape);
            shapes.len()
        })
    };
    let numbers: Vec<_> =
        objects.iter().map(|it| shape(it, &owners, program).map_or(0, &mut number)).collect();
    let mut answers = Answers::default();
    if shapes.len() > usize::from(u16::MAX) {
        return answers;
    }
    let width = if shapes.len() > usize::from(u8::MAX) { 2 } else { 1 };
    let mut table = vec![0; objects.len() * stride * width];
    for (entry, number) in table.chunks_mut(stride * width).zip(numbers) {
        entry[..width].copy_from_slice(&(number as u16).to_be_bytes()[2 - width..]);
    }
    answers.insert(
        (Inquiry::Shapes, ZERO),
        Address(program.items.add(Item::new(Sort::Table, table)), 0),
    );
    answers.insert((Inquiry::ShapeWidth, ZERO), Number(width as i32));
    let mut tables = FxHashMap::default();
    for (question, set) in sets(&shapes, objects, &descriptions, program) {
        let add = |set: &Vec<u8>| program.items.add(Item::new(Sort::Table, set.clone()));
        answers.insert(question, Address(*tables.entry(set).or_insert_with_key(add), 0));
    }
    answers
}

fn sets(
    shapes: &[Shape],
    objects: &[Object],
    descriptions: &[Description],
    program: &Program,
) -> Vec<((Inquiry, Operand), Vec<u8>)> {
    let set = |has: &dyn Fn(&Shape) -> bool| {
        let mut bits = vec![0; shapes.len() / 8 + 1];
        (1..)
            .zip(shapes)
            .filter(|(_, it)| has(it))
            .for_each(|(bit, _)| bits[bit / 8] |= 1 << (bit % 8));
        bits
    };
    let [class, object] = [INFORM6.class, INFORM6.object].map(|it| program.plugs.value(it));
    let classes =
        objects.iter().filter(|it| Some(it.parent()) == class).map(|it| Address(it.name, 0));
    let mut sets: Vec<_> = classes
        .map(|class| ((Inquiry::Members, class), set(&|it| it.classes.contains(&class))))
        .collect();
    sets.extend(object.map(|object| ((Inquiry::Members, object), set(&|_| true))));
    for Description { address, number, owners } in descriptions {
        let provides =
            |shape: &Shape| number.is_none_or(|it| shape.properties.binary_search(&it).is_ok());
        let is_allowed = |shape: &Shape| shape.grantees.iter().any(|it| owners.contains(it));
        sets.push(((Inquiry::Providers, *address), set(&provides)));
        sets.push(((Inquiry::Owners, *address), set(&|it| provides(it) && is_allowed(it))));
    }
    sets
}

fn shape(object: &Object, owners: &FxHashSet<Operand>, program: &Program) -> Option<Shape> {
    let (itself, value) = (Address(object.name, 0), |plug| program.plugs.value(plug));
    let is_class = value(INFORM6.class) == Some(object.parent())
        || [INFORM6.class, INFORM6.object, INFORM6.routine, INFORM6.string]
            .into_iter()
            .any(|it| value(it) == Some(itself));
    let everything = program.abi.class_of_everything().and_then(value);
    let grantees = [itself]
        .into_iter()
        .filter(|it| owners.contains(it))
        .chain(kinds(object, program))
        .chain(everything);
    (!is_class).then(|| Shape {
        classes: object.property(CLASSES_PROPERTY).unwrap_or_default().to_vec(),
        properties: object.properties.iter().map(|(number, _)| *number).collect(),
        grantees: grantees.collect(),
    })
}

/// The kinds that the kits take an object to be of. The hierarchy has two words for each: its class,
/// and the number of the kind above it.
fn kinds(object: &Object, program: &Program) -> Vec<Operand> {
    let Program { abi, items, plugs, .. } = program;
    let Some(hierarchy) = plugs.item(abi.exports.kind_hierarchy).map(|it| &items[it]) else {
        return Vec::new();
    };
    let word =
        |kind: i32, word: usize| hierarchy.read((2 * kind as usize + word) * WORD_SIZE, WORD_SIZE);
    let positive = |value: Operand| value.number().filter(|&it| it > 0);
    let own = plugs
        .value(abi.kind_number)
        .and_then(|it| positive(*object.property(number_of(it, program)?)?.first()?));
    let numbers = std::iter::successors(own, |&kind| positive(word(kind, 1)?));
    numbers.take(hierarchy.bytes.len()).map_while(|kind| word(kind, 0)).collect()
}

/// The number of a property that is no attribute, from the value by which code passes it.
pub(super) fn number_of(property: Operand, program: &Program) -> Option<u16> {
    match property {
        Number(number) => number.try_into().ok(),
        _ => description(property, program)?.number,
    }
}

fn descriptions(program: &Program) -> Vec<Description> {
    let listed = program.plugs.item(VENEER.descriptions).map(|name| &program.items[name]);
    let listed = listed.into_iter().flat_map(|list| {
        list.references.iter().filter_map(|&(at, _)| list.read(at as usize, WORD_SIZE))
    });
    let addresses = program.descriptions.iter().map(|&name| Address(name, 0)).chain(listed);
    addresses.filter_map(|address| description(address, program)).collect()
}

fn description(address: Operand, program: &Program) -> Option<Description> {
    let Address(name, start) = address else { return None };
    let word =
        |index: usize| program.items[name].read(start as usize + index * WORD_SIZE, WORD_SIZE);
    let number =
        word(KEY_AT)?.number().filter(|_| word(0) == Some(Number(NUMBERED))).map(|it| it as u16);
    let owners =
        (OWNERS_AT..).map_while(word).take_while(|it| it.number().is_none_or(|it| it >= 0));
    Some(Description { address, number, owners: owners.collect() })
}
