//! What a sentence says by joining its two sides with `is`, or with a verb that means a relation.

use super::creation::AN_OBJECT;
use crate::model::assertions::mistake::{Attempt, Locate, fail, incompatible, require, taken};
use crate::model::assertions::parse::description::Description;
use crate::model::assertions::parse::sentence::Mood;
use crate::model::assertions::parse::term::{Form, Term};
use crate::model::assertions::settle::claims::Claim;
use crate::model::assertions::settle::space::Whereabouts;
use crate::model::assertions::{
    Builder, DeclarationProblem, PropertyProblem, SentenceProblem, SpaceProblem,
};
use crate::model::kinds::{Kind, KindId};
use crate::model::nouns::structure::NounPhrase;
use crate::model::world::{InstanceId, Predicate, Subject, Value, VariableId};
use crate::syntax::{Word, Words};

impl Builder<'_> {
    /// `… is …`.
    pub(crate) fn assert_predication<'w>(
        &mut self,
        subject: &NounPhrase<'w>,
        object: &NounPhrase<'w>,
        existential: bool,
    ) -> Attempt {
        if self.declare_behaviour(subject, object)? {
            return Ok(());
        }
        let (mut left, mut right) = (self.read_side(subject)?, self.read_side(object)?);
        self.warn_if_unportable(&left, &right);
        self.warn_of_short_room_names(&left, &right);
        let outcome = self.create_sides(&mut left, &mut right).and_then(|()| {
            if existential {
                self.instantiate_all(&mut left)?;
            }
            self.predicate(&mut left, &mut right)
        });
        self.conclude(outcome, &left, Some(&right))
    }

    /// `There is …`.
    pub(crate) fn assert_existence(&mut self, things: &NounPhrase) -> Attempt {
        let mut things = self.read_side(things)?;
        let outcome = self.create(&mut things, &AN_OBJECT).and_then(|()| {
            self.instantiate_all(&mut things)?;
            match &things.form {
                Form::With(head, settings) => self.give_settings(head, settings),
                _ => Ok(()),
            }
        });
        self.conclude(outcome, &things, Some(&things))
    }

    /// Ends a sentence: moves the topic on, and keeps a failure from being reported twice.
    pub(crate) fn conclude<'w>(
        &mut self,
        outcome: Attempt,
        left: &Term<'w>,
        right: Option<&Term<'w>>,
    ) -> Attempt {
        let is_unmade = |term: &Term<'w>| matches!(term.form, Form::Unknown | Form::Called(..));
        match left.form {
            _ if outcome.is_err() && left.any(&mut |term| is_unmade(term)) => {
                self.antecedents.lose()
            }
            Form::Value(Value::Rulebook(_) | Value::Activity(_)) if right.is_some() => {
                self.antecedents.clear();
            }
            _ => self.discuss(left, right),
        }
        outcome.map_err(|mistake| {
            self.excuse(mistake, Term::instances_in(&[left, right.unwrap_or(left)]))
        })
    }

    /// Acts on `left is right`. Either may be replaced by the nameless things that it calls for.
    pub(super) fn predicate<'w>(&mut self, left: &mut Term<'w>, right: &mut Term<'w>) -> Attempt {
        if let Form::List(items) = &mut right.form {
            return items.iter_mut().try_for_each(|item| self.predicate(left, item));
        }
        if let Form::List(items) = &mut left.form
            && !matches!(right.form, Form::With(..))
        {
            return items.iter_mut().try_for_each(|item| self.predicate(item, right));
        }
        if self.generalise(left, right)? {
            return Ok(());
        }
        match (&mut left.form, &mut right.form) {
            (Form::With(..), Form::With(..)) => fail(unequatable(left, right)),
            (_, Form::With(head, settings)) => {
                self.predicate(left, head)?;
                // In `East is a room with …`, the properties are the room's.
                let leads_there = matches!(left.form, Form::Related(..))
                    || (self.direction_in(left).is_some() && head.instance().is_some());
                self.give_settings(if leads_there { head } else { left }, settings)
            }
            (Form::With(head, settings), _) => {
                self.predicate(head, right)?;
                self.give_settings(head, settings)
            }
            (Form::Related(forth, from), Form::Related(back, to)) => {
                self.connect_askew((*forth, from), (*back, to))
            }
            (Form::PropertyOf(property, owner), _) => self.assign(*property, owner, right),
            (Form::Here, _) => self.predicate_of_relative(right, left, true),
            (_, Form::Related(..) | Form::Here) => self.predicate_of_relative(left, right, false),
            (Form::Related(..), _) => self.predicate_of_relative(right, left, true),
            (Form::Value(Value::Property(_)), Form::Nowhere) => self.predicate(
                left,
                &mut Term { words: right.words, form: Form::Value(Value::Nothing) },
            ),
            (_, Form::Nowhere) => self.locate(left, Whereabouts::Nowhere),
            (_, Form::Every(_)) if right.words.are("everywhere") => {
                self.locate(left, Whereabouts::Everywhere)
            }
            (_, Form::KindOf(parent)) => self.predicate_subkind(left, parent),
            (Form::Every(_), _) | (_, Form::Every(_)) => fail(SentenceProblem::MisplacedEvery),
            (_, Form::PropertyOf(..)) => fail(PropertyProblem::PropertyOnRight.at(right.words)),
            (Form::Variable(variable), _) => self.predicate_of_variable(*variable, left, right),
            (Form::Value(Value::Property(property)), _) => {
                let (property, subject) = (*property, self.discussed_subject()?);
                self.claim(Claim::Assign(subject, property, right.clone()))
            }
            (Form::Described(_), _) => self.predicate_of_description(left, right),
            (Form::Value(_), _) => self.predicate_of_value(left, right),
            _ => fail(unequatable(left, right)),
        }
    }

    fn discussed_subject(&self) -> Attempt<Subject> {
        self.antecedents.subject(SentenceProblem::NoSubject)
    }

    /// `subject is in the Hall`, or if it is `inverted`, `In the Hall is subject`.
    fn predicate_of_relative<'w>(
        &mut self,
        subject: &mut Term<'w>,
        relative: &mut Term<'w>,
        inverted: bool,
    ) -> Attempt {
        let predicate = match relative.form {
            Form::Related(predicate, _) => Some(predicate),
            _ => None,
        };
        if let Form::Described(description) = &subject.form
            && let Some(kind) = &description.kind
        {
            if inverted || description.count.is_some() {
                let is_region = kind.as_base() == self.model.notables.region;
                require(!is_region, || SpaceProblem::RegionPlaced.at(subject.words))?;
                self.instantiate(subject, predicate.filter(|_| inverted))?;
                return self.predicate(subject, relative);
            }
            require(predicate.is_some_and(|it| self.is_setter(it.relation)), || {
                SentenceProblem::KindRelated { words: subject.spelled() }.at(subject.words)
            })?;
        }
        self.check_certainty(subject)?;
        match &mut relative.form {
            Form::Related(predicate, object) => self.relate(subject, *predicate, object),
            _ => {
                let occasion = self.antecedents.record();
                self.locate(subject, Whereabouts::Here(occasion))
            }
        }
    }

    fn relate<'w>(
        &mut self,
        subject: &Term<'w>,
        predicate: Predicate,
        object: &mut Term<'w>,
    ) -> Attempt {
        match &mut object.form {
            Form::List(items) => {
                items.iter_mut().try_for_each(|it| self.relate(subject, predicate, it))
            }
            Form::With(head, settings) => {
                self.relate(subject, predicate, head)?;
                self.give_settings(head, settings)
            }
            Form::Every(_) => fail(SentenceProblem::MisplacedEvery.at(object.words)),
            Form::Described(Description { kind: Some(_), .. })
                if !self.is_setter(predicate.relation) =>
            {
                self.instantiate(object, Some(predicate))?;
                self.relate(subject, predicate, object)
            }
            _ => {
                let terms = Box::new(predicate.terms(subject.clone(), object.clone()));
                self.claim(Claim::Relate { relation: predicate.relation, terms, one_way: false })
            }
        }
    }

    fn locate(&mut self, subject: &Term, whereabouts: Whereabouts) -> Attempt {
        self.claim(Claim::Locate(self.object_in(subject)?, whereabouts))
    }

    /// `usually` and the like are for kinds, and for values that something later may override.
    fn check_certainty(&self, subject: &Term) -> Attempt {
        let is_particular = matches!(subject.form, Form::Value(_));
        require(self.now.mood == Mood::Plain || !is_particular, || {
            SentenceProblem::VagueAboutParticular { words: subject.spelled() }
        })
    }

    /// `A cart is a kind of vehicle`.
    fn predicate_subkind<'w>(&mut self, left: &Term<'w>, parent: &Term<'w>) -> Attempt {
        require(self.now.mood == Mood::Plain, || DeclarationProblem::UncertainKind)?;
        let parent_kind = self.parent_kind(parent)?;
        let named = self.model.kinds.named(left.words.without_article());
        let kind = match self.subject_of(left) {
            Some(Subject::Kind(kind)) => kind,
            other => named.ok_or_else(|| {
                let site = other.and_then(|subject| self.model.site_of(subject));
                taken(left.words).against(site)
            })?,
        };
        if parent_kind != KindId::VALUE {
            self.set_parent(kind, parent_kind)?;
        }
        match &parent.form {
            Form::Described(description) => {
                self.describe(Subject::Kind(kind), left.words, description)
            }
            _ => Ok(()),
        }
    }

    fn predicate_of_variable<'w>(
        &mut self,
        variable: VariableId,
        left: &Term<'w>,
        right: &mut Term<'w>,
    ) -> Attempt {
        let existing = self.model.variables[variable].kind.clone();
        let (kinds, site) = (&self.model.kinds, self.model.variables[variable].site);
        let redeclared = |kind| incompatible(kinds, left.spelled(), &existing, kind).against(site);
        match (&right.form, self.subject_of(left)) {
            (Form::Varying(kind), _) => {
                require(kinds.conforms(kind, &existing), || redeclared(kind))?;
                self.model.variables[variable].kind = kind.clone();
                Ok(())
            }
            (Form::Described(_), Some(Subject::Instance(player))) => {
                self.predicate(&mut Term::of_instance(left.words, player), right)
            }
            (Form::Described(description), _) => match description.bare_kind() {
                Some(kind) => require(*kind == existing, || redeclared(kind)),
                None => self.claim(Claim::Initialise(variable, right.clone())),
            },
            // Constants, and who the player is, can bear on the sentences that follow.
            (Form::Value(_) | Form::Variable(_), _) if self.value_of(right, None).is_ok() => {
                self.initialise(variable, right)
            }
            _ => self.claim(Claim::Initialise(variable, right.clone())),
        }
    }

    /// The left side is a kind, or some adjectives, or both.
    fn predicate_of_description<'w>(
        &mut self,
        left: &mut Term<'w>,
        right: &mut Term<'w>,
    ) -> Attempt {
        let Form::Described(description) = &left.form else { return Ok(()) };
        if let Some(value) = self.as_noun(description) {
            return self.predicate(&mut Term::of_instance(left.words, value), right);
        }
        let kind = description.bare_kind().and_then(Kind::as_base);
        let value = self.instance_of(right);
        let value_kind = value.map(|value| self.model.instances[value].kind);
        let is_new = value
            .and_then(|it| self.model.instances[it].site)
            .is_some_and(|site| site.anchor == self.now.anchor);
        let property = self.value_property(left.words).filter(|_| kind.is_some() && !is_new);
        match (&right.form, property) {
            // `The colour is red`, of whatever is being discussed.
            (Form::Value(_), Some(property)) => {
                self.claim(Claim::Assign(self.discussed_subject()?, property, right.clone()))
            }
            // `The colours are red and blue`.
            _ if kind.is_some() && value_kind == kind && kind != Some(KindId::OBJECT) => {
                match value.filter(|&value| self.model.is_a(value, KindId::OBJECT)) {
                    Some(_) => fail(unequatable(left, right)),
                    None => Ok(()),
                }
            }
            (Form::Described(outcome), _) if outcome.is_only_adjectives() => match kind {
                Some(kind) => self.describe(Subject::Kind(kind), left.words, outcome),
                None => self.imply(description, outcome),
            },
            (Form::Varying(_), _) => fail(taken(left.words)),
            _ => fail(unequatable(left, right)),
        }
    }

    /// The left side is one thing or value.
    fn predicate_of_value<'w>(&mut self, left: &Term<'w>, right: &mut Term<'w>) -> Attempt {
        self.check_certainty(left)?;
        let direction = self.direction_in(left);
        if let Form::Described(description) = &right.form {
            let kind = description.kind.as_ref().and_then(Kind::as_base);
            // `East is a dead end` makes a room, and is not about the direction.
            if direction.is_none() || kind.is_none_or(|it| self.is_direction(Subject::Kind(it))) {
                return self.predicate_of_instance(left, description, right.words);
            }
            self.instantiate(right, None)?;
        }
        match (direction, self.direction_in(right)) {
            (_, Some(direction)) => return self.connect_from_topic(direction, left),
            (Some(direction), _) => return self.connect_from_topic(direction, right),
            _ => {}
        }
        match (left.instance(), &right.form) {
            // `The route is grade 5`, where things have a property called after the value's kind.
            (Some(instance), Form::Value(value))
                if !self.model.kinds.is_object(&self.model.kind_of(value)) =>
            {
                self.claim(Claim::Equate(instance, value.clone(), [left.words, right.words]))
            }
            (_, Form::Value(_)) if self.is_misspelt_kind(right) => {
                let name = right.words.without_article();
                fail(SentenceProblem::NotAKind { words: name.spelled() }.at(name))
            }
            (Some(instance), Form::Varying(_)) => {
                fail(taken(left.words).against(self.model.instances[instance].site))
            }
            _ => fail(unequatable(left, right)),
        }
    }

    /// `The crate is a closed box in the Hall`.
    fn predicate_of_instance<'w>(
        &mut self,
        left: &Term<'w>,
        description: &Description<'w>,
        words: &[Word],
    ) -> Attempt {
        require(description.count.is_none_or(|count| count < 2), || {
            SentenceProblem::SeveralEquated.at(words)
        })?;
        let Form::Value(value) = &left.form else { return Ok(()) };
        let existing = self.model.kind_of(value);
        let kinds = &self.model.kinds;
        match (value.as_instance(), &description.kind) {
            (Some(instance), kind) => {
                if let Some(kind) = kind {
                    self.check_new_region(instance, kind.head())?;
                    self.set_kind(instance, kind.head())?;
                }
                self.describe(Subject::Instance(instance), left.words, description)
            }
            (None, Some(kind)) if kind.head() == existing.head() && *kind != Kind::NUMBER => Ok(()),
            (None, Some(kind)) => fail(incompatible(kinds, left.spelled(), &existing, kind)),
            (None, None) => {
                fail(PropertyProblem::CannotOwn { words: left.spelled() }.at(left.words))
            }
        }
    }

    /// Makes a description's adjectives and clause true of a subject, which `words` name.
    pub(super) fn describe<'w>(
        &mut self,
        subject: Subject,
        words: &'w [Word],
        description: &Description<'w>,
    ) -> Attempt {
        for &quality in &description.qualities {
            // What is said in describing something is known at once, and can shape what is made.
            if description.kind.is_some() && self.is_property_adjective(quality.adjective) {
                self.qualify(subject, quality)?;
            }
            self.claim(Claim::Qualify(subject, quality))?;
        }
        let Some(clause) = &description.clause else { return Ok(()) };
        let (mut subject, mut clause) =
            (Term { words, form: self.form_of(subject) }, clause.clone());
        if let Form::Related(_, other) = &mut clause.form
            && let Form::Described(placed @ Description { object: Some(object), .. }) = &other.form
        {
            self.describe(Subject::Instance(*object), other.words, placed)?;
            other.form = self.form_of(Subject::Instance(*object));
        }
        match &clause.form {
            Form::Related(predicate, object) if self.direction_of(predicate.relation).is_some() => {
                let terms = Box::new(predicate.terms(subject, (**object).clone()));
                let claim = Claim::Relate { relation: predicate.relation, terms, one_way: true };
                self.at_once(|this| this.claim(claim))
            }
            Form::Related(predicate, _) if !self.is_setter(predicate.relation) => {
                self.at_once(|this| this.predicate(&mut subject, &mut clause))
            }
            _ => self.predicate(&mut subject, &mut clause),
        }
    }

    /// Makes the nameless things that `There is` calls for.
    fn instantiate_all(&mut self, term: &mut Term) -> Attempt {
        match &mut term.form {
            Form::List(items) => items.iter_mut().try_for_each(|item| self.instantiate_all(item)),
            Form::With(head, _) => self.instantiate_all(head),
            Form::Described(Description { kind: Some(kind), .. }) => {
                self.check_nameless(term.words, &kind.clone());
                self.instantiate(term, None)
            }
            _ => Ok(()),
        }
    }

    /// The direction that a term is, if it is one.
    pub(super) fn direction_in(&self, term: &Term) -> Option<InstanceId> {
        term.instance().filter(|&instance| self.is_direction(Subject::Instance(instance)))
    }
}

fn unequatable(left: &Term, right: &Term) -> SentenceProblem {
    match right.words {
        [first, _, ..] if first.is("not") => SentenceProblem::NegatedVerb,
        [first, _, ..] if Mood::of(first).is_some() => SentenceProblem::TwoCertainties,
        _ => SentenceProblem::Unequatable { left: left.spelled(), right: right.spelled() },
    }
}
