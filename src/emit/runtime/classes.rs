//! The classes that kinds of object are, and what their instances have in common.

use rustc_hash::FxHashSet;

use super::kinds::object_kinds;
use super::properties::{initial, stored};
use super::space;
use crate::abi::{abi, plug};
use crate::db::{Db, Story, Text};
use crate::emit::access::{kind_class, of_class_package, of_kind};
use crate::emit::constants::Enclosure;
use crate::emit::counting_texts::counting_text;
use crate::emit::grammar;
use crate::emit::inclusions::added_properties;
use crate::inter::{self, Class, Constant, Package, PropertyValues, Symbol};
use crate::model::kinds::KindId;
use crate::model::model;
use crate::model::world::{Model, PropertyId, Subject};

/// A class's own name for what its instances start with as a property that holds a block.
fn inherited_block(db: &dyn Db, kind: KindId, property: PropertyId) -> Symbol {
    of_class_package(db, kind, &format!("{}_value", model(db).properties[property].label))
}

/// Each kind of object with its number, after all that it is a kind of.
pub(super) fn in_order(model: &Model) -> impl Iterator<Item = (usize, KindId)> {
    let mut numbered: Vec<(usize, KindId)> = object_kinds(model).enumerate().collect();
    numbered.sort_by_cached_key(|(_, kind)| model.kinds.ancestry(*kind).count());
    numbered.into_iter()
}

pub(super) fn package(db: &dyn Db, kind: KindId, number: usize) -> Package {
    let (model, subject, symbol) = (model(db), Subject::Kind(kind), kind_class(db, kind));
    let abi = abi(db);
    let property = |name| inter::Property::new(of_class_package(db, kind, name), false);
    let [first, next] = abi.exports.instance_chain(number);
    let is_named = abi.template.is_some();
    let mut package = Package::new(symbol.parent().unwrap_or(symbol), "_kind")
        .with(inter::Property { export: is_named.then_some(next), ..property("next_property") })
        .with(property("number_property").exported(abi.exports.instance_number(number)));
    let first = Constant::new(of_class_package(db, kind, "first"), of_kind(db, kind, "first"))
        .exported(first);
    package.extend(is_named.then_some(first));
    let mut enclosure = Enclosure::new(db, package);
    let mut properties = space::class_properties(&mut enclosure, model, kind);
    for property in model.said_of(subject) {
        let value = initial(&mut enclosure, subject, property);
        if model.kinds.is_block(&model.properties[property].kind()) {
            enclosure.package.push(Constant::new(inherited_block(db, kind, property), value));
        } else {
            properties.push((stored(model, property), value));
        }
    }
    properties.extend(grammar::parse_name(db, subject).map(|it| (abi.parse_name, it.into())));
    properties.extend([(abi.kind_number, number.into()), (abi.route_vector, 0.into())]);
    properties.extend(added_properties(db, subject).iter().cloned());
    let usual = || abi.exports.class(number, &model.kinds[kind].name);
    let export = Some(model.kind_details(kind).translation.as_ref().map_or_else(usual, plug));
    let parent = model.kinds[kind].parent.filter(|_| kind != KindId::OBJECT);
    let superclass = parent.map(|parent| kind_class(db, parent));
    enclosure.package.with(Class { symbol, export, superclass, properties: keep_last(properties) })
}

/// What the instances of one kind have in common.
#[derive(PartialEq, Eq)]
pub(super) struct Lineage {
    pub class: Symbol,
    /// Their kind, and each above it.
    pub tiers: Vec<Tier>,
    /// Each property that holds a block, and what an instance starts with a copy of.
    pub blocks: Vec<(PropertyId, Original)>,
}

/// The properties that give an object's place among those of one of its kinds.
#[derive(PartialEq, Eq)]
pub(super) struct Tier {
    pub kind: KindId,
    /// Its number in order of creation.
    pub number: Symbol,
    /// The next in the order of loops.
    pub next: Symbol,
}

#[derive(PartialEq, Eq)]
pub(super) enum Original {
    Block(Symbol),
    CountingText(Text),
}

impl Original {
    fn of(db: &dyn Db, kind: KindId, property: PropertyId) -> Self {
        let fact = model(db).fact(Subject::Kind(kind), property);
        match fact.and_then(|fact| counting_text(db, &fact.value)) {
            Some(text) => Original::CountingText(text),
            None => Original::Block(inherited_block(db, kind, property)),
        }
    }
}

#[salsa::tracked]
pub(super) fn lineage(db: &dyn Db, _story: Story, kind: KindId) -> Lineage {
    let (model, mut seen) = (model(db), FxHashSet::default());
    let own = |kind| model.arrangement.blocks(kind).iter().map(move |&property| (kind, property));
    let blocks = model.object_ancestry(kind).flat_map(own).filter(|(_, it)| seen.insert(*it));
    let blocks = blocks.map(|(kind, it)| (it, Original::of(db, kind, it))).collect();
    let tier = |kind| {
        let [number, next] =
            ["number_property", "next_property"].map(|name| of_class_package(db, kind, name));
        Tier { kind, number, next }
    };
    let tiers = model.object_ancestry(kind).map(tier).collect();
    Lineage { class: kind_class(db, kind), tiers, blocks }
}

pub(super) fn keep_last(mut properties: PropertyValues) -> PropertyValues {
    let mut seen = FxHashSet::default();
    properties.reverse();
    properties.retain(|(property, _)| seen.insert(*property));
    properties.reverse();
    properties
}
