//! Declaring relations, and making them hold.

use std::cmp::Ordering;

use crate::abi::English;
use crate::db::{Library, Site};
use crate::model::assertions::create::creation::{AN_OBJECT, Wanted};
use crate::model::assertions::mistake::{
    Attempt, Locate, Mistake, fail, incompatible, require, taken, unusable,
};
use crate::model::assertions::parse::term::Term;
use crate::model::assertions::steps::Stride;
use crate::model::assertions::{Builder, RelationProblem};
use crate::model::kinds::{Kind, KindId};
use crate::model::nouns::structure::split_calling;
use crate::model::world::{
    BuiltIn, Excerpt, Predicate, PropertyForm, PropertyId, Relation, RelationForm, RelationId,
    Root, Shape, Storage, Subject, Value, Vocabulary,
};
use crate::syntax::{Word, Words};

const MAX_NAME_WORDS: usize = 28;

/// The relations that every story has.
const BASIC: [(BuiltIn, &str); 10] = [
    (BuiltIn::Equality, "equality"),
    (BuiltIn::Universal, "universal"),
    (BuiltIn::Meaning, "meaning"),
    (BuiltIn::NeverHolding, "never-holding"),
    (BuiltIn::Provision, "provision"),
    (BuiltIn::AtLeast, "numerically-greater-than-or-equal-to"),
    (BuiltIn::GreaterThan, "numerically-greater-than"),
    (BuiltIn::AtMost, "numerically-less-than-or-equal-to"),
    (BuiltIn::LessThan, "numerically-less-than"),
    (BuiltIn::Possession, "possession"),
];

/// The relations of the physical world, with the kinds of their terms.
fn spatial(english: &English) -> [(BuiltIn, &'static str, [&'static str; 2]); 13] {
    let English { room, thing, supporter, person, region, .. } = *english;
    [
        (BuiltIn::Containment, "containment", ["value", "value"]),
        (BuiltIn::Support, "support", [supporter, thing]),
        (BuiltIn::Incorporation, "incorporation", [thing, thing]),
        (BuiltIn::Carrying, "carrying", [person, thing]),
        (BuiltIn::Holding, "holding", [person, thing]),
        (BuiltIn::Wearing, "wearing", [person, thing]),
        (BuiltIn::RoomContainment, "room-containment", [room, thing]),
        (BuiltIn::Visibility, "visibility", [thing, thing]),
        (BuiltIn::Touchability, "touchability", [thing, thing]),
        (BuiltIn::Concealment, "concealment", [thing, thing]),
        (BuiltIn::Enclosure, "enclosure", ["object", "object"]),
        (BuiltIn::Adjacency, "adjacency", [room, room]),
        (BuiltIn::RegionalContainment, "regional-containment", [region, "object"]),
    ]
}

/// A pair that a sentence has related, to be checked once the kinds of objects are known.
#[derive(Clone, Hash)]
pub(super) struct Relating {
    relation: RelationId,
    pair: [Value; 2],
    site: Site,
}

/// One side of `… relates … to …`.
#[derive(Clone, Copy)]
struct Side<'w> {
    kind: &'w [Word],
    /// Whether it is `one`, if the sentence says.
    unique: Option<bool>,
    calling: &'w [Word],
}

impl<'w> Side<'w> {
    fn of(words: &'w [Word]) -> Self {
        let (words, calling) = split_calling(words);
        match words.fit("one/various ...") {
            Some([kind]) => Side { kind, unique: Some(words[0].is("one")), calling },
            None => Side { kind: words, unique: None, calling },
        }
    }

    /// The shape that this asks for, if it is a right side that refers back to the left.
    fn symmetry(self) -> Option<Shape> {
        let forms = [
            ("another", Shape::SymmetricOneToOne),
            ("each other", Shape::SymmetricVarious),
            ("each other in groups", Shape::Equivalence),
        ];
        forms.into_iter().find(|(words, _)| self.kind.are(words)).map(|(_, shape)| shape)
    }
}

/// A side that does not say how many is `one` if it has a name or the other is `various`.
fn shape_of(left: Side, right: Side) -> Attempt<Shape> {
    let malformed = |why| fail(RelationProblem::Malformed { why });
    let is_one =
        |side: Side, other| side.unique.unwrap_or(!side.calling.is_empty() || other == Some(false));
    let left_one = is_one(left, right.unique);
    let shape = right.symmetry().unwrap_or(match (left_one, is_one(right, Some(left_one))) {
        (true, true) => Shape::OneToOne,
        (true, false) => Shape::OneToVarious,
        (false, true) => Shape::VariousToOne,
        (false, false) => Shape::VariousToVarious,
    });
    match (shape, left.calling, right.calling) {
        (Shape::SymmetricVarious | Shape::Equivalence, ..) if left.unique == Some(true) => {
            malformed("`one` cannot be related to `each other`")
        }
        (_, [_, ..], [_, ..]) => malformed("only one side can be given a name"),
        (Shape::OneToOne, _, [_, ..]) => malformed("in a one-to-one relation, name the left side"),
        (Shape::OneToOne | Shape::OneToVarious, _, [])
        | (Shape::VariousToOne, [], _)
        | (Shape::SymmetricOneToOne, ..)
        | (_, [], []) => Ok(shape),
        _ => malformed("a side that is `various` cannot be given a name"),
    }
}

impl Builder<'_> {
    pub(crate) fn declare_built_in_relations(&mut self, library: Library) {
        let spatial = spatial(self.model.english).into_iter().filter(|_| library != Library::Basic);
        for (built_in, name) in BASIC.into_iter().chain(spatial.map(|(it, name, _)| (it, name))) {
            let relation = self.new_relation(&[Word::plain(name)], RelationForm::BuiltIn(built_in));
            self.model.relations[relation].site = None;
            self.model.built_ins.insert(built_in, relation);
        }
    }

    /// Makes a relation, which is a value by its name.
    pub(crate) fn new_relation(&mut self, name: &[Word], form: RelationForm) -> RelationId {
        let relation = Relation { form, terms: [Kind::VALUE, Kind::VALUE] };
        let id = self.model.vocabulary.relations.declare(name, Some(self.site()), relation);
        self.name_with_suffix(name, "relation", Value::Relation(id));
        id
    }

    /// The first pass's part in `… relates … to …`: verbs can mean it from here on.
    pub(crate) fn name_relation(&mut self, name: &[Word]) -> Attempt {
        let name = name.without_article();
        if let Some(existing) = self.model.relation_named(name) {
            return fail(taken(name).against(self.model.relations[existing].site));
        }
        require(name.len() <= MAX_NAME_WORDS, || unusable(name, "it is too long"))?;
        let relation = self.new_relation(name, RelationForm::Undefined);
        self.model.relations[relation].site = self.site_of(name);
        self.mention(name, relation);
        Ok(())
    }

    pub(crate) fn declare_relation<'w>(&mut self, name: &'w [Word], object: &'w [Word]) -> Attempt {
        let relation =
            self.model.relation_named(name.without_article()).ok_or(Mistake::Repeated)?;
        let (left, right) = object.around("to").ok_or(Mistake::Repeated)?;
        let unrouted = right.before("with fast route-finding").filter(|it| !it.is_empty());
        let right = unrouted.unwrap_or(right);
        let (right, condition) = right.around("when").unwrap_or((right, &[]));
        let (left, right) = (Side::of(left), Side::of(right));
        let kind_of = |words| self.require_kind(words, self.model.kinds.parse_articled(words));
        let other = if right.symmetry().is_some() { left } else { right };
        let terms = [kind_of(left.kind)?, kind_of(other.kind)?];
        self.model.relations[relation].terms = terms.clone();
        self.model.relations[relation].form = if condition.is_empty() {
            let shape = shape_of(left, right)?;
            let fast_route_finding = unrouted.is_some();
            let is_single = matches!(shape, Shape::OneToOne | Shape::SymmetricOneToOne);
            require(!(fast_route_finding && is_single), || RelationProblem::Malformed {
                why: "fast route-finding is for relations between various things",
            })?;
            let calling = if left.calling.is_empty() { right.calling } else { left.calling };
            let storage = self.storage_for(relation, shape, &terms, calling)?;
            RelationForm::Stored { shape, storage, fast_route_finding }
        } else {
            require(
                left.unique.or(right.unique).or(right.symmetry().map(|_| true)).is_none(),
                || RelationProblem::Malformed { why: "one that has a `when` cannot say how many" },
            )?;
            let callings = [left.calling.into(), right.calling.into()];
            RelationForm::Conditional {
                callings,
                condition: Excerpt::new(self.now.anchor, condition),
            }
        };
        Ok(())
    }

    fn storage_for(
        &mut self,
        relation: RelationId,
        shape: Shape,
        terms: &[Kind; 2],
        calling: &[Word],
    ) -> Attempt<Storage> {
        let kinds = &self.model.kinds;
        require(terms.iter().all(|kind| *kind != Kind::OBJECT && kinds.is_definite(kind)), || {
            RelationProblem::Malformed {
                why: "it must be between kinds narrower than `object` or `value`",
            }
        })?;
        if !terms.iter().all(|kind| kinds.is_object(kind) || kinds.is_enumeration(kind)) {
            require(calling.is_empty(), || RelationProblem::Malformed {
                why: "a side can be given a name only if both are things or named values",
            })?;
            return Ok(Storage::Heap);
        }
        let (holder, held) = match shape {
            Shape::VariousToVarious | Shape::SymmetricVarious => return Ok(Storage::Bitmap),
            Shape::Equivalence => (&terms[0], Kind::NUMBER),
            Shape::VariousToOne => (&terms[0], kinds.weaken(&terms[1])),
            _ => (&terms[1], kinds.weaken(&terms[0])),
        };
        let hidden =
            [&*self.model.relations[relation].name, &["relation", "storage"].map(Word::plain)]
                .concat();
        let property = self.valued_property(if calling.is_empty() { &hidden } else { calling })?;
        self.mention(calling, property);
        self.store_in(property, relation, held)?;
        self.permit(Subject::Kind(holder.head()), property);
        Ok(Storage::Property(property))
    }

    fn store_in(&mut self, property: PropertyId, relation: RelationId, held: Kind) -> Attempt {
        let Vocabulary { kinds, properties, .. } = &mut self.model.vocabulary;
        let declared = &mut properties[property];
        let existing = declared.kind();
        require(existing == Kind::UNKNOWN || kinds.conforms(&existing, &held), || {
            incompatible(kinds, declared.name.spelled(), &existing, &held).against(declared.site)
        })?;
        declared.form = PropertyForm::Valued { kind: held, stores: Some(relation) };
        Ok(())
    }

    /// Whether the relation is that of a verb that means a property.
    pub(crate) fn is_setter(&self, relation: RelationId) -> bool {
        self.declarations.setters.contains_key(&relation)
    }

    /// What unknown names are, as the subject and the object of a predicate.
    pub(crate) fn wanted_by(&self, predicate: Predicate) -> (Wanted, Wanted) {
        let wanted = match self.declarations.setters.get(&predicate.relation) {
            Some(name) => {
                let held = self.value_property(name).map(|it| self.model.properties[it].kind());
                [AN_OBJECT, held.map_or(Wanted::Existing, |kind| self.wanted_for(&kind))]
            }
            None => self.model.relations[predicate.relation].terms.clone().map(|kind| {
                if self.model.kinds.is_protocol(&kind) { AN_OBJECT } else { Wanted::Value(kind) }
            }),
        };
        let [left, right] = wanted;
        predicate.terms(left, right).into()
    }

    /// Completes the relations that refer to kinds and properties, now that those all exist.
    pub(crate) fn finish_relations(&mut self) {
        self.once(Self::finish_spatial_relations);
        self.for_each(Stride::Long, |this| this.model.relations.order(), Self::finish_setter);
        self.for_each(Stride::Long, |this| this.model.properties.order(), Self::declare_sameness);
    }

    fn finish_spatial_relations(&mut self) {
        for (built_in, _, names) in spatial(self.model.english) {
            let kinds = &self.model.kinds;
            let kind = |name| kinds.named(&[Word::plain(name)]).unwrap_or(KindId::OBJECT).into();
            if let Some(relation) = self.model.built_in(built_in) {
                self.model.relations[relation].terms = names.map(kind);
            }
        }
    }

    fn finish_setter(&mut self, relation: RelationId) {
        let Some(name) = &self.declarations.setters.get(&relation).cloned() else { return };
        match (self.value_property(name), self.model.relations[relation].site) {
            (Some(property), site) => {
                site.inspect(|site| self.mentions.add(site.anchor, name, property));
                self.model.relations[relation].form = RelationForm::Setting(property);
                self.model.relations[relation].terms[1] = self.model.properties[property].kind();
            }
            (None, Some(site)) => {
                let problem = RelationProblem::NotAValueProperty { name: name.spelled() };
                self.report_at(site, problem.at(name));
            }
            (None, None) => {}
        }
    }

    /// `the same height as`.
    fn declare_sameness(&mut self, property: PropertyId) {
        let declared = &self.model.properties[property];
        if !declared.is_either_or() {
            let (words, site) = (format!("the same {} as", declared.name.name()), declared.site);
            let form = RelationForm::Comparison(property, Ordering::Equal);
            let relation = self.nameless_relation(&words, form);
            self.model.relations[relation].site = site;
            self.add_preposition(&words, relation, Root::Relation);
        }
    }

    /// A relation that is not a value, labelled by the words that express it.
    pub(super) fn nameless_relation(&mut self, label: &str, form: RelationForm) -> RelationId {
        let relation = Relation { form, terms: [Kind::VALUE, Kind::VALUE] };
        let (label, site) = (crate::db::Label::new(label), Some(self.site()));
        self.model.relations.declare_labelled(label, &[], site, relation)
    }

    /// Checks that related objects are of the right kinds, and that `one` is not related to two.
    pub(crate) fn check_relations(&mut self) {
        self.for_each(Stride::Long, |this| &this.declarations.relating, Self::check_pair);
    }

    fn check_pair(&mut self, Relating { relation, pair, site }: Relating) {
        let (model, declared) = (&self.model, &self.model.relations[relation]);
        let mut terms = pair.iter().zip(&declared.terms);
        let misfit = terms.find(|(value, kind)| model.convert(value, kind).is_none());
        if let Some((&Value::Instance(object), kind)) = misfit {
            let actual = model.kinds.a_name(&model.instances[object].kind.into());
            let (words, wanted) = (self.name_of(object), model.kinds.a_name(kind));
            return self.report_on(
                object,
                site,
                RelationProblem::WrongKind { words, actual, wanted },
            );
        }
        let faithful: &[usize] = match declared.form {
            RelationForm::Stored { shape: Shape::OneToOne, .. } => &[0, 1],
            RelationForm::Stored { shape: Shape::VariousToOne, .. } => &[0],
            RelationForm::Stored { shape: Shape::OneToVarious, .. } => &[1],
            _ => &[],
        };
        for &side in faithful {
            let (Value::Instance(own), other) = (&pair[side], &pair[1 - side]) else {
                continue;
            };
            let partners = &mut self.declarations.partners;
            let (partner, earlier) = partners
                .get_or_insert_with((relation, side, *own), || (other.clone(), site))
                .clone();
            if partner != *other && matches!(other, Value::Instance(_)) {
                let relation = self.model.relations[relation].name.spelled();
                let problem = RelationProblem::TwoPartners { name: self.name_of(*own), relation };
                self.report_on(*own, site, problem.against(earlier));
            }
        }
    }

    /// Makes a relation hold between two terms when play begins.
    pub(crate) fn make_true(
        &mut self,
        relation: RelationId,
        terms: &[Term; 2],
        one_way: bool,
    ) -> Attempt {
        let [left, right] = terms;
        match self.model.relations[relation].form {
            RelationForm::Setting(property) => {
                self.set_property(self.owner(left)?, property, right)
            }
            _ if self.now.mood.is_negative() => fail(RelationProblem::Negated),
            RelationForm::Mapping(direction) => self.connect_terms(right, direction, left, one_way),
            RelationForm::BuiltIn(built_in) => self.place_in(built_in, left, right),
            RelationForm::Stored { shape, storage, .. } => {
                self.store(relation, shape, storage, terms)
            }
            RelationForm::Undefined => fail(Mistake::Repeated),
            _ => fail(RelationProblem::Unassertable),
        }
    }

    fn store(
        &mut self,
        relation: RelationId,
        shape: Shape,
        storage: Storage,
        terms: &[Term; 2],
    ) -> Attempt {
        let [left_kind, right_kind] = self.model.relations[relation].terms.clone();
        let pair = [
            self.related_value(&terms[0], &left_kind)?,
            self.related_value(&terms[1], &right_kind)?,
        ];
        self.declarations.relating.push(Relating {
            relation,
            pair: pair.clone(),
            site: self.site(),
        });
        match (storage, &pair) {
            (Storage::Heap, _) => {}
            (Storage::Property(property), &[Value::Instance(left), Value::Instance(right)])
                if shape != Shape::Equivalence =>
            {
                let (holder, held) =
                    if shape == Shape::VariousToOne { (left, right) } else { (right, left) };
                if shape == Shape::SymmetricOneToOne {
                    self.state(Subject::Instance(held), property, Value::Instance(holder))?;
                }
                return self.state(Subject::Instance(holder), property, Value::Instance(held));
            }
            (_, [Value::Instance(_), Value::Instance(_)]) => {}
            _ => return fail(RelationProblem::WithNothing),
        }
        self.model.start.pairs.add(relation, pair);
        Ok(())
    }

    /// The value of one term, which being so related may show to be of a narrower kind.
    fn related_value(&mut self, term: &Term, kind: &Kind) -> Attempt<Value> {
        let value = self.value_of(term, Some(kind))?;
        let kinds = &self.model.kinds;
        let Some(converted) = self.model.convert(&value, &kinds.weaken(kind)) else {
            let (actual, wanted) = (kinds.a_name(&self.model.kind_of(&value)), kinds.a_name(kind));
            let problem = RelationProblem::WrongKind { words: term.spelled(), actual, wanted };
            return fail(problem.at(term.words));
        };
        let Value::Instance(instance) = converted else { return Ok(converted) };
        // What has no other kind will be a thing anyway, but may yet turn out to be a room.
        if Some(kind.head()) != self.model.notables.thing {
            self.set_kind(instance, kind.head())?;
        }
        Ok(Value::Instance(self.divert(instance)))
    }
}
