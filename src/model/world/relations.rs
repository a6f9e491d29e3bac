//! Relations, and the adjectives that test one value.

use std::cmp::Ordering;

use smol_str::SmolStr;

use super::{Excerpt, Id, InstanceId, PropertyId, Subject, Vantage, View, Vocabulary};
use crate::db::Phrase;
use crate::model::kinds::Kind;
use crate::model::literals::Literal;
use crate::syntax::{Wording, Words};

pub(crate) type RelationId = Id<Relation>;
pub(crate) type AdjectiveId = Id<Adjective>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Relation {
    pub form: RelationForm,
    /// [`Kind::VALUE`] where the relation sets no limit of its own.
    pub terms: [Kind; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RelationForm {
    BuiltIn(BuiltIn),
    /// The left term lies in this direction from the right.
    Mapping(InstanceId),
    /// Made true or false by the story.
    Stored {
        shape: Shape,
        storage: Storage,
        fast_route_finding: bool,
    },
    /// Holds when a condition does. Each term may have a name to go by in it.
    Conditional {
        callings: [Wording; 2],
        condition: Excerpt,
    },
    /// The left term has the right as its value of this property.
    Setting(PropertyId),
    /// The left term's value of the property compares so with the right's.
    Comparison(PropertyId, Ordering),
    /// Its declaration has a mistake.
    Undefined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BuiltIn {
    Equality,
    Universal,
    Meaning,
    NeverHolding,
    Provision,
    AtLeast,
    GreaterThan,
    AtMost,
    LessThan,
    Possession,
    Containment,
    Support,
    Incorporation,
    Carrying,
    Holding,
    Wearing,
    RoomContainment,
    Visibility,
    Touchability,
    Concealment,
    Enclosure,
    Adjacency,
    RegionalContainment,
}

/// How a relation is made to hold between two values. Where there is a flag, it can be made not to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Forcing {
    /// The right term is moved to the left, by a [placement](BuiltIn::is_placement).
    Move(BuiltIn),
    /// The map is changed in this direction.
    Map(InstanceId, bool),
    Store(Storage, bool),
    /// The left term's property is given the right term.
    Set(PropertyId),
    /// The left term's property is given the value of the right's.
    Match(PropertyId),
}

impl RelationForm {
    /// The way to make it hold, or not hold, if there is just one.
    pub(crate) fn forcing(&self, holds: bool) -> Option<Forcing> {
        Some(match *self {
            RelationForm::Mapping(direction) => Forcing::Map(direction, holds),
            RelationForm::Stored { storage, .. } => Forcing::Store(storage, holds),
            _ if !holds => return None,
            RelationForm::BuiltIn(relation) if relation.is_placement() => Forcing::Move(relation),
            RelationForm::Setting(property) => Forcing::Set(property),
            RelationForm::Comparison(property, Ordering::Equal) => Forcing::Match(property),
            _ => return None,
        })
    }

    /// Whether term number `term` can be worked out from the other, as a thing's container can.
    pub(crate) fn determines(&self, term: usize) -> bool {
        match *self {
            RelationForm::BuiltIn(relation) => term == 0 && relation.is_placement(),
            RelationForm::Stored { shape, storage: Storage::Property(_), .. } => {
                shape != Shape::Equivalence && term == usize::from(shape == Shape::VariousToOne)
            }
            _ => false,
        }
    }
}

impl BuiltIn {
    /// Whether it says where the right term is, which can be in only one such place.
    pub(crate) fn is_placement(self) -> bool {
        use BuiltIn::*;
        matches!(
            self,
            Containment
                | Support
                | Incorporation
                | Carrying
                | Holding
                | Wearing
                | Possession
                | RoomContainment
        )
    }

    /// Whether it is between objects in the world, and not between values of any kind.
    pub(crate) fn is_physical(self) -> bool {
        use BuiltIn::*;
        !matches!(
            self,
            Equality
                | Universal
                | Meaning
                | NeverHolding
                | Provision
                | AtLeast
                | GreaterThan
                | AtMost
                | LessThan
        )
    }
}

impl Relation {
    /// Its kind as a value.
    pub(crate) fn kind(&self) -> Kind {
        let is_physical = matches!(self.form, RelationForm::BuiltIn(it) if it.is_physical());
        let [left, right] = self
            .terms
            .clone()
            .map(|kind| if is_physical && kind == Kind::VALUE { Kind::OBJECT } else { kind });
        Kind::relation(left, right)
    }
}

/// How many of one term go with how many of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    OneToOne,
    OneToVarious,
    VariousToOne,
    VariousToVarious,
    /// `one … to another`.
    SymmetricOneToOne,
    /// `to each other`.
    SymmetricVarious,
    /// `to each other in groups`.
    Equivalence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Storage {
    /// A property of the right term, or of the left if the shape is various to one. That of an
    /// equivalence holds a number for each group, which the emitter works out from the pairs.
    Property(PropertyId),
    /// A bit for each pair.
    Bitmap,
    /// A table on the heap, since a term has too many values for anything else.
    Heap,
}

/// A relation, one way round or the other: what a verb or a preposition means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Predicate {
    pub relation: RelationId,
    /// Whether the subject of the verb is the relation's right term.
    pub reversed: bool,
}

impl Predicate {
    pub(crate) fn reverse(self) -> Predicate {
        Predicate { reversed: !self.reversed, ..self }
    }

    /// A verb's subject and object, as the relation's left and right terms.
    pub(crate) fn terms<T>(self, subject: T, object: T) -> [T; 2] {
        if self.reversed { [object, subject] } else { [subject, object] }
    }
}

/// A word, or a few, with a meaning for each sort of value that it applies to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Adjective {
    /// In the order they were given.
    pub meanings: Vec<AdjectiveMeaning>,
}

impl Adjective {
    /// The either/or property that it is the name of.
    pub(crate) fn either_or(&self) -> Option<PropertyId> {
        self.meanings.iter().find_map(|meaning| match meaning {
            AdjectiveMeaning::EitherOr(property) => Some(*property),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AdjectiveMeaning {
    /// Applies to the owners of the property.
    EitherOr(PropertyId),
    /// Applies to the owners of the property, and says that it holds this value: `red`.
    Holds(PropertyId, InstanceId),
    Defined(Definition),
}

/// What a `Definition:` says.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Definition {
    pub phrase: Phrase,
    pub vantage: Vantage,
    /// The words that [`View::domain`] reads.
    pub domain: Wording,
    /// A name for `it` in the test. Empty if there is none.
    pub calling: Wording,
    pub test: Test,
    /// Whether the adjective holds when the test fails, by `unless` or `rather than`.
    pub negated: bool,
    /// For an adjective that follows `rather than`, the one before.
    pub antonym_of: Option<AdjectiveId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    /// Words of the phrase's header.
    Condition(Wording),
    /// The phrase's body decides.
    Body,
    /// `its weight is 5kg or more`: the property equals the threshold, or compares so with it.
    Measure { property: PropertyId, threshold: Literal, beyond: Ordering },
    /// An Inter function. One that `makes it so` takes a second argument, and can set it too.
    Function { name: SmolStr, settable: bool },
    /// Inform 6 notation, in which `*1` is the value.
    Schema(SmolStr),
}

/// What a defined adjective applies to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Domain {
    Kind(Kind),
    Instance(InstanceId),
}

impl Vocabulary {
    /// `None` for a relation of the physical world, in a story that has none.
    pub(crate) fn built_in(&self, relation: BuiltIn) -> Option<RelationId> {
        self.built_ins.get(&relation).copied()
    }

    /// The relation of the language's own that a verb or a preposition means.
    pub(crate) fn built_in_meant(&self, predicate: Predicate) -> Option<BuiltIn> {
        match self.relations[predicate.relation].form {
            RelationForm::BuiltIn(relation) => Some(relation),
            _ => None,
        }
    }

    /// The named values that an adjective is also the name of.
    pub(crate) fn adjective_values(
        &self,
        adjective: AdjectiveId,
    ) -> impl Iterator<Item = InstanceId> + Clone {
        self.adjectives[adjective].meanings.iter().filter_map(|meaning| match meaning {
            AdjectiveMeaning::Holds(_, value) => Some(*value),
            _ => None,
        })
    }
}

impl View<'_> {
    /// `None` if the definition's words name no kind or instance.
    pub(crate) fn domain(&self, definition: &Definition) -> Option<Domain> {
        let words = definition.domain.without_article();
        let kind = self.kinds.parse(words).or_else(|| self.pronoun_kind(words).map(Kind::Base));
        let instance = || self.instance_named(words, definition.vantage).map(Domain::Instance);
        kind.map(Domain::Kind).or_else(instance)
    }

    /// Whether some meaning of the adjective is for values of this kind. One kind of object is
    /// taken to be as good as another, since only a test at run time can tell them apart.
    pub(crate) fn applies_to(&self, adjective: AdjectiveId, kind: &Kind) -> bool {
        self.adjectives[adjective].meanings.iter().any(|meaning| self.is_meant_for(meaning, kind))
    }

    /// The same, for one meaning.
    pub(crate) fn is_meant_for(&self, meaning: &AdjectiveMeaning, kind: &Kind) -> bool {
        let covers = |domain: &Kind| match self.kinds.is_object(domain) {
            true => self.kinds.is_object(kind),
            false => self.kinds.conforms(kind, domain),
        };
        let covers_subject = |subject: Subject| covers(&self.kind_of_subject(subject).into());
        match meaning {
            AdjectiveMeaning::EitherOr(property) | AdjectiveMeaning::Holds(property, _) => {
                let owners = &self.properties[self.recorded_as(*property).0].owners;
                owners.iter().copied().any(covers_subject)
            }
            AdjectiveMeaning::Defined(definition) => match self.domain(definition) {
                Some(Domain::Kind(domain)) => covers(&domain),
                Some(Domain::Instance(instance)) => covers_subject(Subject::Instance(instance)),
                None => false,
            },
        }
    }
}
