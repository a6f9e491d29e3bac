//! The world model as data: everything that a story declares, and ways to look it up.
//!
//! Nothing here reads a sentence. The [`assertions`](super::assertions) build a [`Model`], and
//! every later query only reads it.

mod arrangement;
mod constants;
mod facts;
mod lists;
mod names;
mod objects;
mod phrasebook;
mod processes;
mod publication;
mod registry;
mod relations;
mod side_table;
mod space;
mod start;
mod subjects;
mod value;
mod verbs;
mod view;

pub(crate) use arrangement::{Arrangement, Group};
pub(crate) use constants::{ConstantReader, ValueProblem};
pub(crate) use facts::{Certainty, Fact, Facts};
pub(crate) use lists::{List, WrittenList};
pub(crate) use names::{Meaning, Names, Vantage};
pub(crate) use phrasebook::{Phrasebook, is_unexpected_capital};
pub(crate) use processes::{
    Access, Action, ActionId, ActionNoun, Activity, ActivityId, Behaviour, BehaviourId, Outcome,
    OutcomeId, Placement, PlacementRequest, Rulebook, RulebookId, RulebookRole, Scene, SceneEnd,
    Understanding, Verdict,
};
pub(crate) use publication::{
    FileOwner, Publication, Resource, ResourceForm, TestScript, UseOption, UseOptionId,
};
pub(crate) use registry::{Declared, Id, Registry};
pub(crate) use relations::{
    Adjective, AdjectiveId, AdjectiveMeaning, BuiltIn, Definition, Domain, Forcing, Predicate,
    Relation, RelationForm, RelationId, Shape, Storage, Test,
};
pub(crate) use side_table::SideTable;
pub(crate) use space::{Exit, Hold, Notables, Place};
pub(crate) use start::{InitialValue, Player, Start};
pub(crate) use subjects::{
    Instance, InstanceId, KindDetails, Property, PropertyForm, PropertyId, Subject, Variable,
    VariableId, VariableScope,
};
pub(crate) use value::{Excerpt, TextValue, Value};
pub(crate) use verbs::{Preposition, Root, Usage, UsageMeaning, Verb, VerbForms, VerbId};
pub(crate) use view::View;

use std::ops::{Deref, DerefMut};

use super::arrays::GlobalArray;
use super::kinds::{KindId, Kinds};
use super::literals::Literals;
use crate::abi::English;
use crate::db::journal::{self, Held, kept};
use crate::db::shelf::{ByKey, Listing, Map, Sequence, Whole, compared};
use crate::db::{Assertion, Table};

/// For a part of the model whose every field is both a store of the journal and a table of the shelf.
macro_rules! kept_and_compared {
    ($type:ty { $($field:ident),* }) => {
        $crate::db::shelf::compared!($type { $($field),* });
        $crate::db::journal::kept!($type { $($field),* });
    };
}
use kept_and_compared;

/// Everything that a story's declarations say. Each list is in order of creation.
///
/// It dereferences to its [`Vocabulary`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub vocabulary: Vocabulary,
    pub instances: Registry<Instance>,
    pub(super) object_names: objects::ObjectNames,
    pub arrangement: Arrangement,
    /// The properties that each subject is allowed in its own right, an either/or pair counting as
    /// its first.
    pub permitted: Listing<Subject, PropertyId>,
    /// The same, as a set.
    pub(super) permissions: Map<(Subject, PropertyId), ()>,
    /// For an object that is named after its owner, that owner and the kind that it was made as.
    pub namesakes: Map<InstanceId, (InstanceId, KindId)>,
    pub arrays: Map<VariableId, GlobalArray>,
    pub placements: Sequence<Placement>,
    pub understandings: Map<Assertion, Understanding>,
    /// The keys of `understandings`.
    pub understood: Sequence<Assertion>,
    pub table_definitions: Sequence<TableDefinition>,
    /// The first of `table_definitions` to use each table.
    pub(super) defining_tables: Map<Table, TableDefinition>,
    pub publication: Publication,
    pub start: Start,
}

compared!(Model {
    vocabulary,
    instances,
    object_names,
    arrangement,
    permitted,
    permissions,
    namesakes,
    arrays,
    placements,
    understandings,
    understood,
    table_definitions,
    defining_tables,
    publication,
    start
});
kept!(Model {
    vocabulary, instances, object_names, permitted, permissions, namesakes, arrays, placements,
    understandings, understood, table_definitions, publication, start;
    unkept: arrangement, defining_tables
});

/// What words mean, but for the names of objects, rules and tables.
#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabulary {
    pub kinds: Kinds,
    pub(super) kind_details: SideTable<KindId, KindDetails>,
    pub literals: Literals,
    pub properties: Registry<Property>,
    pub variables: Registry<Variable>,
    pub relations: Registry<Relation>,
    pub(super) built_ins: journal::Table<BuiltIn, RelationId>,
    pub adjectives: Registry<Adjective>,
    pub verbs: Registry<Verb>,
    pub verb_forms: VerbForms,
    pub rulebooks: Registry<Rulebook>,
    pub outcomes: Registry<Outcome>,
    pub activities: Registry<Activity>,
    pub actions: Registry<Action>,
    pub behaviours: Registry<Behaviour>,
    pub use_options: Registry<UseOption>,
    /// A scene's place here is its instance's ordinal, less one.
    pub scenes: Whole<Vec<Scene>>,
    /// What the library calls the things that the compiler gives a meaning to.
    pub english: &'static English,
    pub notables: Held<Notables>,
    pub names: Names,
    /// Whether any property holds real numbers.
    pub has_real_properties: Whole<bool, ByKey>,
}

compared!(Vocabulary {
    kinds, kind_details, properties, variables, relations, adjectives, verbs, verb_forms, rulebooks,
    outcomes, activities, actions, behaviours, use_options, scenes, names, has_real_properties,
    literals;
    fixed: built_ins, english, notables
});
kept!(Vocabulary {
    kinds, kind_details, literals, properties, variables, relations, built_ins, adjectives, verbs,
    verb_forms, rulebooks, outcomes, activities, actions, behaviours, use_options, notables, names;
    unkept: scenes, english, has_real_properties
});

impl Model {
    /// Makes what spares a reader from looking through a whole list.
    pub(in crate::model) fn add_indexes(&mut self) {
        self.sort_spreads();
        self.arrangement = Arrangement::of(self);
        let definitions = self.table_definitions.iter().rev();
        self.defining_tables = definitions.map(|it| (it.table, it.clone())).collect();
        let has_reals = self.properties.iter().any(|it| self.kinds.is_real(&it.kind()));
        *self.has_real_properties = has_reals;
    }
}

impl Deref for Model {
    type Target = Vocabulary;

    fn deref(&self) -> &Vocabulary {
        &self.vocabulary
    }
}

impl DerefMut for Model {
    fn deref_mut(&mut self) -> &mut Vocabulary {
        &mut self.vocabulary
    }
}

/// What `… are defined by the Table of …` made. The cells are among its subjects' facts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TableDefinition {
    /// The table's first paragraph.
    pub table: Table,
    /// [`KindId::OBJECT`] for things and kinds of thing.
    pub kind: KindId,
    /// Whether more than a kind is said of them, as in `crates in the Quay`.
    pub is_qualified: bool,
    /// What each row defines. `None` where it has a mistake.
    pub rows: Vec<Option<Subject>>,
    /// The property that each column after the first gives.
    pub properties: Vec<PropertyId>,
}
