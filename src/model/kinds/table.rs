//! The table of a story's kinds: their names, their hierarchy and what is known of each.

use super::builtin::{BUILTINS, CASTS};
use super::dimensions::Dimension;
use super::{Kind, KindId, KindProblem, RuntimeFacts};
use crate::abi::Abi;
use crate::db::journal::{Held, Log, Order, Table, kept};
use crate::db::shelf::{ByKey, ByName, Changes, Compared, Heat, Map, Watch, Whole, differences};
use crate::db::{Label, Release};
use crate::model::english;
use crate::syntax::{Name, Word, Words};
use smol_str::SmolStr;
use std::ops::Index;
use std::sync::Arc;

/// What sort of thing a [`KindId`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum KindGroup {
    /// A kind that values can have: `number`, `door`.
    Base,
    /// A kind of kind: `arithmetic value`.
    Protocol,
    /// A way to make kinds from kinds: `list of K`.
    Constructor,
    /// Only a part of other kinds: `nothing`.
    Punctuation,
}

/// What is known of one base kind, protocol or constructor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct KindInfo {
    /// No other kind has the same.
    pub label: Label,
    /// As first written. Empty if source text cannot name this kind.
    pub name: SmolStr,
    pub plural: SmolStr,
    /// The constant by which kits know it, such as `NUMBER_TY`. A story's own kinds have none.
    pub identifier: Option<SmolStr>,
    pub group: KindGroup,
    /// The kind or protocol that it directly conforms to.
    pub parent: Option<KindId>,
    /// For a unit held as a whole number, what one of its first notation is stored as.
    pub scale: i32,
    pub(super) facts: Arc<RuntimeFacts>,
    /// Set once a unit is known to be a product of others.
    pub(super) derivation: Option<Dimension>,
}

impl KindInfo {
    pub(super) fn new(words: &str, group: KindGroup, parent: Option<KindId>) -> Self {
        Self {
            label: Label::new(words),
            name: SmolStr::default(),
            plural: SmolStr::default(),
            identifier: None,
            group,
            parent,
            scale: 1,
            facts: Arc::default(),
            derivation: None,
        }
    }

    fn is_from_kit(&self) -> bool {
        self.identifier.is_some()
    }
}

/// Every kind of a story, in order of creation.
#[derive(Clone, Debug)]
pub(crate) struct Kinds {
    infos: Table<KindId, KindInfo>,
    order: Order<KindId>,
    /// Singulars and plurals of base kinds and protocols.
    names: Map<Name, KindId, ByName>,
    pub(super) casts: Vec<(KindId, KindId)>,
    pub(super) forms: Vec<super::forms::Form>,
    /// The left side, right side and result of each `times … specifies`.
    pub(super) products: Whole<Vec<[KindId; 3]>, ByKey>,
    /// The constructor of checked arrays, in a story that has them.
    pub(super) array: Held<Option<KindId>>,
    /// For the story's own kinds. Those of the kits are read all the time, and hardly ever change.
    watch: Watch,
}

// Only the kits' files give casts and forms.
kept!(Kinds { infos, order, names, products, array; unkept: casts, forms, watch });

impl Compared for Kinds {
    fn compare(&self, old: &Self, changes: &mut Changes) {
        let Kinds { infos, order, names, casts, forms, products, array, watch } = self;
        names.compare(&old.names, changes);
        products.compare(&old.products, changes);
        if !changes.turn_to(watch) {
            return;
        }
        changes.of_everything_if((casts, forms, array) != (&old.casts, &old.forms, &old.array));
        for (id, then, now) in differences(&old.infos, infos) {
            changes.entry(id, Heat::Cold);
            changes.of_everything_if(now.into_iter().chain(then).any(KindInfo::is_from_kit));
            changes.all();
        }
        if **order != *old.order {
            changes.all();
        }
    }
}

impl Index<KindId> for Kinds {
    type Output = KindInfo;

    fn index(&self, id: KindId) -> &KindInfo {
        let info = self.infos.get(&id).expect("an id is of the table that gave it out");
        if !info.is_from_kit() {
            self.watch.entry(id, Heat::Cold);
        }
        info
    }
}

impl Default for Kinds {
    fn default() -> Self {
        Self::new(Abi::of(Release::default()))
    }
}

impl Kinds {
    /// The kinds of the language itself. [`Kinds::from_files`] adds what the kits say.
    pub(crate) fn new(abi: &Abi) -> Self {
        let (infos, order, names, forms, products, array, watch) = Default::default();
        let casts = CASTS.to_vec();
        let mut kinds = Self { infos, order, names, casts, forms, products, array, watch };
        for builtin in BUILTINS {
            let (id, identifier) =
                (KindId(kinds.infos.len() as u32), (builtin.identifier)(&abi.kinds).as_str());
            kinds.push(
                id,
                KindInfo {
                    identifier: Some(identifier.into()),
                    ..KindInfo::new(identifier, builtin.group, builtin.parent)
                },
            );
            if !builtin.name.is_empty() {
                kinds.set_name(id, builtin.name);
                kinds.set_plural(id, &english::plural(builtin.name));
            }
        }
        for id in [KindId::NUMBER, KindId::REAL_NUMBER] {
            kinds.info_mut(id).derivation = Some(Dimension::default());
        }
        kinds.add_name(KindId::TEXT, "indexed text".into());
        kinds.add_name(KindId::TEXT, "indexed texts".into());
        kinds
    }

    fn push(&mut self, id: KindId, info: KindInfo) {
        self.order.push(id);
        self.infos.insert(id, info);
    }

    /// Punctuation and accents are lost from a label, so a kind may have to take a later one.
    pub(super) fn insert(&mut self, info: KindInfo) -> KindId {
        let labels = (0..).map(|ordinal| info.label.numbered(ordinal));
        let mut candidates = labels.map(|label| (KindId(label.id()), label));
        let (id, label) = candidates.find(|(id, _)| !self.infos.contains_key(id)).unwrap();
        self.push(id, KindInfo { label, ..info });
        id
    }

    /// Less for a kind that was made earlier.
    pub(crate) fn seniority(&self, id: KindId) -> impl Ord + use<> {
        self.watch.all();
        self.order.position(id)
    }

    pub(super) fn info_mut(&mut self, id: KindId) -> &mut KindInfo {
        self.infos.edit(id)
    }

    /// Creates a kind of `parent`, which is [`KindId::VALUE`] for a new kind of value.
    pub(crate) fn add(&mut self, name: &str, plural: &str, parent: KindId) -> KindId {
        let info = match parent {
            KindId::VALUE => KindInfo {
                facts: Arc::new(RuntimeFacts::of_new_value()),
                ..KindInfo::new(name, KindGroup::Base, Some(KindId::STORED_VALUE))
            },
            _ => KindInfo {
                facts: self[parent].facts.clone(),
                ..KindInfo::new(name, KindGroup::Base, Some(parent))
            },
        };
        let id = self.insert(info);
        self.set_name(id, name);
        self.set_plural(id, plural);
        id
    }

    pub(super) fn set_name(&mut self, id: KindId, name: &str) {
        self.info_mut(id).name = name.into();
        if self[id].group != KindGroup::Constructor {
            self.names.insert(name.into(), id);
            self.add_hyphenated_name(id, name);
        }
    }

    /// The language's own kinds once had names of one word, such as `table-name`.
    fn add_hyphenated_name(&mut self, id: KindId, name: &str) {
        if self[id].identifier.is_some() {
            self.add_name(id, name.replace(' ', "-").as_str().into());
        }
    }

    /// Gives a kind the plural to be printed. Any earlier plural is still understood.
    pub(crate) fn set_plural(&mut self, id: KindId, plural: &str) {
        self.info_mut(id).plural = plural.into();
        if self[id].group != KindGroup::Constructor {
            self.add_name(id, plural.into());
            self.add_hyphenated_name(id, plural);
        }
    }

    /// Lets a kind be known by another name, unless a kind has that name already.
    pub(crate) fn add_name(&mut self, id: KindId, name: Name) {
        self.names.get_or_insert_with(name, || id);
    }

    /// Makes `id` a kind of `parent`. Saying less than is known already changes nothing.
    pub(crate) fn set_parent(&mut self, id: KindId, parent: KindId) -> Result<(), KindProblem> {
        let name = |id: KindId| self.name(&id.into());
        if self.is_within(parent, id) {
            return Err(KindProblem::Circular { kind: name(id), parent: name(parent) });
        }
        if self.is_within(id, parent) {
            return Ok(());
        }
        let existing = self[id].parent.unwrap_or(KindId::VALUE);
        if !self.is_within(existing, KindId::OBJECT) || !self.is_within(parent, existing) {
            let existing =
                name(if self[existing].name.is_empty() { KindId::VALUE } else { existing });
            return Err(KindProblem::AlreadyPlaced {
                kind: name(id),
                parent: name(parent),
                existing,
            });
        }
        self.info_mut(id).parent = Some(parent);
        Ok(())
    }

    /// Whether a story's kind of value has neither named values nor a notation yet.
    pub(crate) fn is_undecided(&self, id: KindId) -> bool {
        self[id].identifier.is_none() && self[id].parent == Some(KindId::STORED_VALUE)
    }

    /// Gives a kind named values. False if its values are of some other sort.
    pub(crate) fn make_enumeration(&mut self, id: KindId) -> bool {
        self.decide(id, KindId::ENUMERATED_VALUE, "1")
    }

    /// Gives a kind numerical values. False if its values are of some other sort.
    pub(crate) fn make_unit(&mut self, id: KindId) -> bool {
        self.decide(id, KindId::ARITHMETIC_VALUE, "0")
    }

    fn decide(&mut self, id: KindId, protocol: KindId, default: &str) -> bool {
        if self.is_undecided(id) {
            let info = self.info_mut(id);
            info.parent = Some(protocol);
            Arc::make_mut(&mut info.facts).default_value = Some(default.into());
        }
        self.is_within(id, protocol)
    }

    /// Has a unit held as a real number.
    pub(crate) fn make_real(&mut self, id: KindId) {
        let comparison = self[KindId::REAL_NUMBER].facts.comparison_routine.clone();
        let info = self.info_mut(id);
        info.parent = Some(KindId::REAL_ARITHMETIC_VALUE);
        Arc::make_mut(&mut info.facts).comparison_routine = comparison;
    }

    pub(crate) fn set_scale(&mut self, id: KindId, scale: i32) {
        self.info_mut(id).scale = scale;
    }

    /// Every id, in order of creation.
    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = KindId> + ExactSizeIterator {
        self.order().iter().copied()
    }

    pub(crate) fn order(&self) -> &Log<KindId> {
        self.watch.all();
        &self.order
    }

    /// The base kind or protocol with this singular or plural name.
    pub(crate) fn named(&self, words: &[Word]) -> Option<KindId> {
        self.names.get(&words.name()).copied()
    }

    /// Whether this story has the kind. `time`, for one, needs a kit that Basic Inform lacks.
    pub(crate) fn has(&self, id: KindId) -> bool {
        !self[id].name.is_empty()
    }

    /// The kind that kits know by this constant.
    pub(crate) fn identified(&self, identifier: &str) -> Option<KindId> {
        let from_kits =
            self.order.iter().map_while(|&id| Some((id, self[id].identifier.as_ref()?)));
        from_kits.into_iter().find(|(_, known)| *known == identifier).map(|(id, _)| id)
    }

    /// The kind itself, its parent, and so on up through the protocols to `value`.
    pub(crate) fn ancestry(&self, id: KindId) -> impl Iterator<Item = KindId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// Whether `id` is `ancestor` or descends from it.
    pub(crate) fn is_within(&self, id: KindId, ancestor: KindId) -> bool {
        self.ancestry(id).any(|id| id == ancestor)
    }

    /// How values of this kind are stored, compared and printed.
    pub(crate) fn facts(&self, kind: &Kind) -> &RuntimeFacts {
        &self[kind.head()].facts
    }

    /// Whether this is `object` or a kind of it.
    pub(crate) fn is_object(&self, kind: &Kind) -> bool {
        self.is_within(kind.head(), KindId::OBJECT)
    }

    /// Whether a value is a pointer to a block that must be copied and freed, as a text is.
    pub(crate) fn is_block(&self, kind: &Kind) -> bool {
        self.has_protocol(kind, KindId::POINTER_VALUE)
    }

    pub(crate) fn is_enumeration(&self, kind: &Kind) -> bool {
        self.has_protocol(kind, KindId::ENUMERATED_VALUE)
    }

    /// Whether this is a number, a time or a unit.
    pub(crate) fn is_arithmetic(&self, kind: &Kind) -> bool {
        self.has_protocol(kind, KindId::ARITHMETIC_VALUE)
    }

    /// Whether values are held in floating point.
    pub(crate) fn is_real(&self, kind: &Kind) -> bool {
        match kind {
            Kind::Intermediate(unit) => unit.is_real,
            _ => self.has_protocol(kind, KindId::REAL_ARITHMETIC_VALUE),
        }
    }

    /// Whether the player can type a value. Each such kind has a variable, `the K understood`.
    pub(crate) fn is_understandable(&self, kind: &Kind) -> bool {
        self.has_protocol(kind, KindId::UNDERSTANDABLE_VALUE)
    }

    /// Whether this is a kind of kind, such as `value` or `arithmetic value`.
    pub(crate) fn is_protocol(&self, kind: &Kind) -> bool {
        self[kind.head()].group == KindGroup::Protocol
    }

    fn has_protocol(&self, kind: &Kind, protocol: KindId) -> bool {
        !self.is_protocol(kind) && self.is_within(kind.head(), protocol)
    }

    /// Whether a value can have exactly this kind: `list of numbers`, but not `list of values`.
    pub(crate) fn is_definite(&self, kind: &Kind) -> bool {
        let is_open = matches!(kind, Kind::Variable(_)) || self.is_protocol(kind);
        !is_open && kind.terms().iter().all(|term| self.is_definite(term))
    }

    /// The kind with every kind of object in it widened to `object`.
    pub(crate) fn weaken(&self, kind: &Kind) -> Kind {
        if self.is_object(kind) { Kind::OBJECT } else { kind.map_terms(|term| self.weaken(term)) }
    }
}
