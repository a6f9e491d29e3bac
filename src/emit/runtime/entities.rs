//! The things that declarations give rise to, each of which is emitted by itself.
//!
//! No entity's Inter but a class's has its place among the others in it: the linker gives out the numbers. So a new
//! one changes none but its neighbours.

use std::sync::Arc;

use smol_str::SmolStr;

use super::{Section, actions, classes, instances, kinds, relations, verbs};
use crate::bodies::{Specialisation, copies};
use crate::db::{Db, Phrase, Story};
use crate::emit::{code, grammar, rulebooks};
use crate::inter::Package;
use crate::model::batches::runs;
use crate::model::grammar::Owner;
use crate::model::kinds::KindId;
use crate::model::model;
use crate::model::world::{ActionId, InstanceId, RelationId, RulebookId, VerbId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Entity {
    /// A kind of object, and its place among them, by which the kits know it.
    Class(KindId, usize),
    Kind(KindId),
    Instance(InstanceId),
    Numbers(InstanceId),
    Relation(RelationId),
    Verb(VerbId),
    Action(ActionId),
    /// The lines that name an object or a value, or that define a token.
    Grammar(Owner),
    /// The lines that begin with this word, or with a synonym of it.
    Command(SmolStr),
    Copy(Phrase, Specialisation),
    /// The function that follows a rulebook.
    Follower(RulebookId),
}

impl Entity {
    pub(crate) fn package(&self, db: &dyn Db) -> Option<Arc<Package>> {
        Some(Arc::new(match *self {
            Entity::Class(id, number) => classes::package(db, id, number),
            Entity::Kind(id) => kinds::package(db, id),
            Entity::Instance(id) => instances::package(db, id),
            Entity::Numbers(id) => instances::numbers(db, id),
            Entity::Relation(id) => relations::package(db, id),
            Entity::Verb(id) => verbs::package(db, id),
            Entity::Action(id) => actions::package(db, id),
            Entity::Grammar(ref owner) => grammar::owner_package(db, owner)?,
            Entity::Command(ref word) => grammar::command_package(db, word)?,
            Entity::Copy(phrase, ref kinds) => {
                return Some(code::copy_package(db, phrase, kinds.clone()));
            }
            Entity::Follower(id) => rulebooks::follower(db, id)?,
        }))
    }
}

impl Section {
    /// In the order that the linker is to number them.
    fn entities(self, db: &dyn Db) -> Vec<Entity> {
        let model = model(db);
        let arrangement = &model.arrangement;
        match self {
            Section::Classes => {
                classes::in_order(model).map(|(number, id)| Entity::Class(id, number)).collect()
            }
            Section::Kinds => model.kinds.ids().map(Entity::Kind).collect(),
            Section::Instances => {
                let instances = arrangement.named_values.iter().chain(arrangement.objects.iter());
                instances.copied().map(Entity::Instance).collect()
            }
            Section::Numbers => {
                arrangement.members(KindId::OBJECT).iter().copied().map(Entity::Numbers).collect()
            }
            Section::Relations => {
                model.relations.iter().map(|it| Entity::Relation(it.id)).collect()
            }
            Section::Verbs => model.verbs.iter().map(|verb| Entity::Verb(verb.id)).collect(),
            Section::Actions => actions::in_order(db).into_iter().map(Entity::Action).collect(),
            Section::Grammar => grammar::entities(db),
            Section::Copies => copies(db)
                .iter()
                .map(|(phrase, kinds)| Entity::Copy(*phrase, kinds.clone()))
                .collect(),
            Section::Rulebooks => {
                model.rulebooks.iter().map(|it| Entity::Follower(it.id)).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// A run of a section's entities.
#[salsa::interned(debug)]
pub(crate) struct EntityBatch<'db> {
    #[returns(deref)]
    pub entities: Vec<Entity>,
}

#[salsa::tracked(returns(deref))]
pub(crate) fn entity_batches<'db>(
    db: &'db dyn Db,
    _story: Story,
    section: Section,
) -> Vec<EntityBatch<'db>> {
    runs(&section.entities(db)).map(|run| EntityBatch::new(db, run.to_vec())).collect()
}
