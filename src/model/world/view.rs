//! The model as a phrase is read with it, whether it is finished or not.

use std::ops::Deref;

use super::{InstanceId, Model, PropertyId, Subject, Value, Vantage, VariableId, VariableScope};
use crate::db::Db;
use crate::model::kinds::KindId;
use crate::model::view;
use crate::syntax::Word;

/// What is needed to read a phrase. It dereferences to the [`Model`].
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    model: &'a Model,
    /// Given if the model is the story's finished one.
    db: Option<&'a dyn Db>,
}

impl Deref for View<'_> {
    type Target = Model;

    fn deref(&self) -> &Model {
        self.model
    }
}

impl<'a> View<'a> {
    pub(in crate::model) fn of_story(db: &'a dyn Db) -> Self {
        View { model: crate::model::model(db), db: Some(db) }
    }

    /// The same as dereferencing, for a result that is to outlive the view.
    pub(crate) fn model(self) -> &'a Model {
        self.model
    }

    /// The object that some or all of the words of its name mean: see [`Model::object_named`].
    pub(crate) fn object_named(&self, words: &[Word], vantage: Vantage) -> Option<InstanceId> {
        match self.db {
            Some(db) => view::object_named(db, self.model, words, vantage),
            None => self.model.object_named(words, vantage),
        }
    }

    /// An object, or failing that a named value.
    pub(crate) fn instance_named(&self, words: &[Word], vantage: Vantage) -> Option<InstanceId> {
        self.object_named(words, vantage).or_else(|| self.value_named(words))
    }

    /// The value of a named constant. `None` for a variable.
    pub(crate) fn constant_value(&self, variable: VariableId) -> Option<&'a Value> {
        let is_constant = self.variables[variable].scope == VariableScope::Constant;
        is_constant.then(|| self.model.start.value(variable))?
    }
}

impl Model {
    pub(crate) fn view(&self) -> View<'_> {
        View { model: self, db: None }
    }

    pub(crate) fn instance_kind(&self, instance: InstanceId) -> KindId {
        self.instances[instance].kind
    }

    /// The kind itself, or the kind of the instance.
    pub(crate) fn kind_of_subject(&self, subject: Subject) -> KindId {
        match subject {
            Subject::Instance(instance) => self.instance_kind(instance),
            Subject::Kind(kind) => kind,
        }
    }

    /// Whether an instance is of a kind, which the story need not have.
    pub(crate) fn is_a(&self, instance: InstanceId, kind: impl Into<Option<KindId>>) -> bool {
        kind.into().is_some_and(|kind| self.kinds.is_within(self.instance_kind(instance), kind))
    }

    /// Whether the subject is allowed the property, in its own right or by inheritance.
    pub(crate) fn provides(&self, subject: Subject, property: PropertyId) -> bool {
        // The property has its owners in it, so the query comes to depend on that alone, and not
        // on every other property of `thing`.
        let property = self.properties[self.recorded_as(property).0].id;
        self.lineage(subject)
            .any(|owner| self.permissions.unwatched().contains_key(&(owner, property)))
    }
}
