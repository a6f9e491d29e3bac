//! Instances, kinds and variables, and the properties that they can have.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::{ActionId, ActivityId, Declared, Id, Model, RelationId, RulebookId, Vocabulary};
use crate::db::Site;
use crate::inter::Symbol;
use crate::model::kinds::{Kind, KindId};
use crate::syntax::Words;

pub(crate) type InstanceId = Id<Instance>;
pub(crate) type PropertyId = Id<Property>;
pub(crate) type VariableId = Id<Variable>;

/// Something that can have properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Instance(InstanceId),
    Kind(KindId),
}

/// An object, or a named value of an enumerated kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Instance {
    pub kind: KindId,
    /// A named value's place among those of its kind, counting from one. Zero for an object.
    pub ordinal: u32,
    /// The name that `translates into Inter as` gives it.
    pub translation: Option<SmolStr>,
}

/// What the model knows of a kind, beyond the table of kinds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct KindDetails {
    /// `None` for a kind that the language or a kit provides.
    pub site: Option<Site>,
    /// The name that `translates into Inter as` gives it.
    pub translation: Option<SmolStr>,
    /// The named values of an enumerated kind, in order.
    pub values: Vec<InstanceId>,
    /// The property that has this kind's name, which lets its values be used as adjectives.
    pub namesake: Option<PropertyId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Property {
    pub form: PropertyForm,
    /// Who is allowed it, in the order that was said.
    pub owners: Vec<Subject>,
    /// The name that `translates into Inter as` gives it.
    pub translation: Option<SmolStr>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PropertyForm {
    /// Had or not had, and the first of its pair if it has an opposite.
    EitherOr { opposite: Option<PropertyId> },
    /// The second of a pair. What is known of it is recorded under the first.
    Opposite { of: PropertyId },
    /// Holds a value: of [`Kind::UNKNOWN`], only in a story with errors.
    Valued { kind: Kind, stores: Option<RelationId> },
}

impl Property {
    pub(crate) fn is_either_or(&self) -> bool {
        !matches!(self.form, PropertyForm::Valued { .. })
    }

    /// The kind of what it holds.
    pub(crate) fn kind(&self) -> Kind {
        match &self.form {
            PropertyForm::Valued { kind, .. } => kind.clone(),
            _ => Kind::TRUTH_STATE,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variable {
    pub kind: Kind,
    pub scope: VariableScope,
    /// The name that `translates into Inter as` gives it.
    pub translation: Option<SmolStr>,
    /// The word by which an action's patterns test it: `from`, in `going from the Hall`.
    pub matched_as: Option<SmolStr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum VariableScope {
    Global,
    /// A checked array, whose entries vary though it does not.
    Array,
    /// Named with `always`, or one of the bibliographic variables.
    Constant,
    /// `the K understood`: the value that the player typed, whatever its kind.
    Understood,
    Rulebook(RulebookId),
    Activity(ActivityId),
    Action(ActionId),
}

impl VariableScope {
    /// Whether only the rules of some rulebook, activity or action can see the variable.
    pub(crate) fn is_shared(self) -> bool {
        matches!(self, Self::Rulebook(_) | Self::Activity(_) | Self::Action(_))
    }
}

impl Vocabulary {
    /// What is known of a kind beyond its name and parent.
    pub(crate) fn kind_details(&self, kind: KindId) -> &KindDetails {
        &self.kind_details[kind]
    }

    /// Whether a kind is within another, which the story need not have.
    pub(crate) fn is_within(&self, kind: KindId, other: impl Into<Option<KindId>>) -> bool {
        other.into().is_some_and(|other| self.kinds.is_within(kind, other))
    }

    /// The property under which facts about this one are recorded, and whether it means the same
    /// (`true`) or the opposite.
    pub(crate) fn recorded_as(&self, property: PropertyId) -> (PropertyId, bool) {
        match self.properties[property].form {
            PropertyForm::Opposite { of } => (of, false),
            _ => (property, true),
        }
    }

    /// Likewise, the one of a pair that exists at run time: the one that the kits know, if either.
    pub(crate) fn stored_as(&self, property: PropertyId) -> (PropertyId, bool) {
        let (first, same) = self.recorded_as(property);
        match self.properties[first].form {
            PropertyForm::EitherOr { opposite: Some(second) }
                if self.properties[second].translation.is_some() =>
            {
                (second, !same)
            }
            _ => (first, same),
        }
    }
}

impl Model {
    /// Every kind, then every instance, each in order of creation.
    pub(crate) fn subjects(&self) -> Vec<Subject> {
        let instances = self.instances.iter().map(|instance| Subject::Instance(instance.id));
        self.kinds.ids().map(Subject::Kind).chain(instances).collect()
    }

    /// Where it was first named. `None` for a kind that the language or a kit provides.
    pub(crate) fn site_of(&self, subject: Subject) -> Option<Site> {
        match subject {
            Subject::Instance(instance) => self.instances[instance].site,
            Subject::Kind(kind) => self.kind_details(kind).site,
        }
    }

    /// As it was first written. `None` if it is nameless.
    pub(crate) fn name_of(&self, subject: Subject) -> Option<String> {
        let name = match subject {
            Subject::Instance(instance) => self.instances[instance].name.spelled(),
            Subject::Kind(kind) => self.kinds[kind].name.to_string(),
        };
        (!name.is_empty()).then_some(name)
    }

    /// As a message would mention it: `` `brass lamp` ``, `a nameless coin` or `a door`.
    pub(crate) fn describe(&self, subject: Subject) -> String {
        let kind = self.kind_of_subject(subject).into();
        match (subject, self.name_of(subject)) {
            (Subject::Kind(_), _) => self.kinds.a_name(&kind),
            (_, Some(name)) => format!("`{name}`"),
            (_, None) => format!("a nameless {}", self.kinds.name(&kind)),
        }
    }

    /// The subject, then each kind that it inherits from, narrowest first.
    pub(crate) fn lineage(&self, subject: Subject) -> impl Iterator<Item = Subject> {
        let instance = matches!(subject, Subject::Instance(_)).then_some(subject);
        let kinds = self.kinds.ancestry(self.kind_of_subject(subject));
        instance.into_iter().chain(kinds.map(Subject::Kind))
    }

    /// The instances of a kind and of its subkinds, in order of creation.
    pub(crate) fn instances_of(&self, kind: KindId) -> impl Iterator<Item = &Declared<Instance>> {
        let mut known = FxHashMap::default();
        self.instances.iter().filter(move |instance| {
            *known.entry(instance.kind).or_insert_with(|| self.kinds.is_within(instance.kind, kind))
        })
    }
}

impl Variable {
    /// Whether it is the source's name for one of these variables of the kits.
    pub(crate) fn is_any(&self, variables: &[Symbol]) -> bool {
        variables.iter().any(|variable| self.translation.as_deref() == Some(variable.as_str()))
    }
}
