//! How the instances stand to one another, worked out once so that each can be emitted by itself.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{
    Declared, Hold, InstanceId, Model, Place, PropertyId, Relation, RelationForm, Shape, Storage,
    Subject, TextValue, Value,
};
use crate::db::shelf::{Map, Restless, Whole, compared};
use crate::model::kinds::KindId;

#[derive(Clone, Debug, Default)]
pub(crate) struct Arrangement {
    /// Each is followed by its children, and siblings come in order of creation. Lists and loops at
    /// run time go in this order.
    pub objects: Whole<Vec<InstanceId>>,
    pub named_values: Whole<Vec<InstanceId>>,
    /// The objects that are allowed some property in their own right, in order of creation.
    pub endowed: Whole<Vec<InstanceId>>,
    /// Those that are of no narrower kind than `object`.
    pub kindless: Whole<Vec<InstanceId>>,
    links: Map<InstanceId, Links>,
    members: Map<KindId, Vec<InstanceId>, Restless>,
    first_made: Map<KindId, InstanceId>,
    first_in_loop: Map<KindId, InstanceId, Restless>,
    public_kinds: Map<KindId, ()>,
    blocks: Map<KindId, Vec<PropertyId>>,
}

compared!(Arrangement {
    objects,
    named_values,
    endowed,
    kindless,
    links,
    members,
    first_made,
    first_in_loop,
    public_kinds,
    blocks
});

/// What one instance has to know of others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Links {
    /// For each kind of object that it is of, narrowest first, what a loop takes after it.
    pub next_in_loop: SmallVec<[Option<InstanceId>; 4]>,
    pub first_part: Option<InstanceId>,
    pub next_part: Option<InstanceId>,
    pub groups: Vec<Group>,
    /// The properties for which it is given a text that an earlier object has been given too.
    pub shared_texts: Vec<PropertyId>,
}

/// An instance's group, in an equivalence relation that a property holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub property: PropertyId,
    /// What the relation is among.
    pub kind: KindId,
    /// The member after which the group is numbered.
    pub leader: InstanceId,
}

type AllLinks = FxHashMap<InstanceId, Links>;

/// What is worked out just once for each kind, since a kind has many instances.
#[derive(Default)]
struct Ancestries(FxHashMap<KindId, Vec<KindId>>);

impl Ancestries {
    fn of<I: Iterator<Item = KindId>>(
        &mut self,
        kind: KindId,
        ancestry: impl Fn(KindId) -> I,
    ) -> &[KindId] {
        self.0.entry(kind).or_insert_with(|| ancestry(kind).collect())
    }
}

/// The objects, each followed by its children.
fn object_tree(model: &Model, objects: &[InstanceId]) -> Vec<InstanceId> {
    let mut children: FxHashMap<_, SmallVec<[_; 4]>> = FxHashMap::default();
    for &object in objects {
        children.entry(model.start.places[object].parent()).or_default().push(object);
    }
    let below = |parent| children.get(&parent).into_iter().flatten().rev();
    let (mut tree, mut pending) = (Vec::new(), Vec::from_iter(below(None)));
    while let Some(&object) = pending.pop() {
        tree.push(object);
        pending.extend(below(Some(object)));
    }
    tree
}

fn link_parts(model: &Model, links: &mut AllLinks) {
    for &part in model.instances.order().iter().rev() {
        if let Place::Held { holder, hold: Hold::Part } = model.start.places[part] {
            let next = links.entry(holder).or_default().first_part.replace(part);
            links.entry(part).or_default().next_part = next;
        }
    }
}

impl Arrangement {
    pub(in crate::model) fn of(model: &Model) -> Arrangement {
        let (mut arrangement, mut links) = (Arrangement::default(), AllLinks::default());
        links.extend(model.instances.order().iter().map(|&id| (id, Links::default())));
        arrangement.list_members(model);
        *arrangement.objects = object_tree(model, arrangement.members(KindId::OBJECT));
        arrangement.list_blocks(model);
        arrangement.link_loops(model, &mut links);
        link_parts(model, &mut links);
        arrangement.find_shared_texts(model, &mut links);
        model.relations.iter().for_each(|it| _ = arrangement.form_groups(model, it, &mut links));
        Arrangement { links: links.into(), ..arrangement }
    }

    pub(crate) fn links(&self, instance: InstanceId) -> &Links {
        self.links.get(&instance).expect("every instance is arranged")
    }

    /// The instances of a kind and of its subkinds, in order of creation.
    pub(crate) fn members(&self, kind: KindId) -> &[InstanceId] {
        self.members.get(&kind).map_or(&[], Vec::as_slice)
    }

    /// The first instance of a kind to be made, which is the kind's default value.
    pub(crate) fn first_made(&self, kind: KindId) -> Option<InstanceId> {
        self.first_made.get(&kind).copied()
    }

    pub(crate) fn first_in_loop(&self, kind: KindId) -> Option<InstanceId> {
        self.first_in_loop.get(&kind).copied()
    }

    /// Whether some object of this kind is publicly named.
    pub(crate) fn is_public(&self, kind: KindId) -> bool {
        self.public_kinds.contains_key(&kind)
    }

    /// The properties that hold blocks, of those that are said of the kind itself. Most new properties
    /// leave them as they were, and so reach no instance.
    pub(crate) fn blocks(&self, kind: KindId) -> &[PropertyId] {
        self.blocks.get(&kind).map_or(&[], Vec::as_slice)
    }

    fn list_blocks(&mut self, model: &Model) {
        for kind in model.kinds.ids() {
            let mut blocks = model.said_of(Subject::Kind(kind));
            blocks.retain(|&id| model.kinds.is_block(&model.properties[id].kind()));
            self.blocks.extend((!blocks.is_empty()).then_some((kind, blocks)));
        }
    }

    fn list_members(&mut self, model: &Model) {
        let (mut ancestries, mut members) =
            (Ancestries::default(), FxHashMap::<_, Vec<_>>::default());
        for instance in model.instances.iter() {
            let id = instance.id;
            let kinds = ancestries.of(instance.kind, |kind| model.kinds.ancestry(kind));
            kinds.iter().for_each(|&kind| members.entry(kind).or_default().push(id));
            if !self.is_public(instance.kind) && model.is_publicly_named(id) {
                self.public_kinds.extend(kinds.iter().map(|&kind| (kind, ())));
            }
            match instance.ordinal {
                0 if model.permitted[Subject::Instance(id)].is_empty() => {}
                0 => self.endowed.push(id),
                _ => self.named_values.push(id),
            }
            self.kindless.extend((instance.kind == KindId::OBJECT).then_some(id));
        }
        self.first_made = members.iter().map(|(&kind, members)| (kind, members[0])).collect();
        self.members = members.into();
    }

    fn link_loops(&mut self, model: &Model, links: &mut AllLinks) {
        let (passed_by, mut ancestries) = (model.former_self(), Ancestries::default());
        let firsts: &mut FxHashMap<_, _> = &mut self.first_in_loop;
        for &object in self.objects.iter().rev() {
            let kinds = ancestries.of(model.instances[object].kind, |it| model.object_ancestry(it));
            let next = kinds.iter().map(|&kind| match Some(object) == passed_by {
                true => firsts.get(&kind).copied(),
                false => firsts.insert(kind, object),
            });
            links.entry(object).or_default().next_in_loop = next.collect();
        }
    }

    fn find_shared_texts(&self, model: &Model, links: &mut AllLinks) {
        let mut given = FxHashSet::default();
        for &object in self.objects.iter() {
            for fact in &model.start.facts[Subject::Instance(object)] {
                if matches!(fact.value, Value::Text(TextValue::Written(it)) if !given.insert(it)) {
                    links.entry(object).or_default().shared_texts.push(fact.property);
                }
            }
        }
    }

    fn form_groups(
        &self,
        model: &Model,
        relation: &Declared<Relation>,
        links: &mut AllLinks,
    ) -> Option<()> {
        let RelationForm::Stored { shape, storage, .. } = relation.form else { return None };
        let (Shape::Equivalence, Storage::Property(property)) = (shape, storage) else {
            return None;
        };
        let kind = relation.terms[0].head();
        let values = self.members(kind).iter().copied();
        let mut leaders: FxHashMap<_, _> = values.clone().map(|it| (it, it)).collect();
        let mut groups: FxHashMap<_, _> = values.map(|it| (it, vec![it])).collect();
        for pair in &model.start.pairs[relation.id] {
            let leader = |value: &Value| leaders.get(&value.as_instance()?).copied();
            let [Some(left), Some(right)] = pair.each_ref().map(leader) else { continue };
            let is_larger = groups[&left].len() >= groups[&right].len();
            let (kept, emptied) = if is_larger { (left, right) } else { (right, left) };
            let moved = groups.remove(&emptied)?;
            leaders.extend(moved.iter().map(|&value| (value, kept)));
            groups.entry(kept).or_default().extend(moved);
        }
        for (value, leader) in leaders {
            links.entry(value).or_default().groups.push(Group { property, kind, leader });
        }
        Some(())
    }
}

impl Model {
    /// The properties that are first allowed to `subject`, or given a value for it.
    pub(crate) fn said_of(&self, subject: Subject) -> Vec<PropertyId> {
        let permitted = &self.permitted[subject];
        let given = self.start.facts[subject].iter().map(|fact| fact.property);
        permitted.iter().copied().chain(given.filter(|it| !permitted.contains(it))).collect()
    }

    /// A kind of object, and each that it is a kind of, as far as `object`.
    pub(crate) fn object_ancestry(&self, kind: KindId) -> impl Iterator<Item = KindId> {
        let above = |&kind: &KindId| self.kinds[kind].parent.filter(|_| kind != KindId::OBJECT);
        std::iter::successors(Some(kind), above)
    }

    /// The library says that things, rooms, regions and directions are. Any other object is not.
    pub(crate) fn is_publicly_named(&self, object: InstanceId) -> bool {
        let subject = Subject::Instance(object);
        self.property(self.english.privately_named).is_none_or(|private| {
            self.fact(subject, private).is_some() && !self.has(subject, private)
        })
    }
}
