//! Sentences such as `A locked door is usually closed`, which are applied once all else is known.

use crate::db::Site;
use crate::db::journal::{Lists, Table, kept};
use crate::model::assertions::mistake::{Attempt, fail, require};
use crate::model::assertions::parse::description::Description;
use crate::model::assertions::parse::sentence::Mood;
use crate::model::assertions::{Builder, PropertyProblem};
use crate::model::kinds::KindId;
use crate::model::nouns::Quality;
use crate::model::world::{Certainty, Fact, InstanceId, PropertyForm, PropertyId, Subject, Value};
use crate::syntax::Words;

/// So arranged that an instance need not try them all.
#[derive(Default)]
pub(crate) struct Implications {
    /// How many each kind has.
    counts: Table<KindId, usize>,
    /// By their kind, and a property that something must be known of for them to hold.
    by_clue: Lists<(KindId, Option<PropertyId>), Implication>,
}

kept!(Implications { counts, by_clue });

#[derive(Clone, Hash)]
struct Implication {
    /// Among those of its kind.
    place: usize,
    premises: Vec<Trait>,
    conclusion: Trait,
    site: Site,
}

/// An either/or property, and whether it is had.
type Trait = (PropertyId, bool);

impl Builder<'_> {
    pub(crate) fn imply<'w>(
        &mut self,
        premise: &Description<'w>,
        outcome: &Description<'w>,
    ) -> Attempt {
        require(self.now.mood != Mood::Always, || PropertyProblem::CertainImplication)?;
        require(premise.clause.is_none(), || PropertyProblem::ImplicationWithClause)?;
        let traits = |qualities: &[Quality]| -> Attempt<Vec<Trait>> {
            qualities.iter().map(|&quality| self.trait_of(quality)).collect()
        };
        let (premises, conclusions) = (traits(&premise.qualities)?, traits(&outcome.qualities)?);
        let named = premise.kind.as_ref().map(|kind| kind.head());
        let kind = named.or(self.model.notables.thing).unwrap_or(KindId::OBJECT);
        let clue = premises.iter().find(|(_, had)| *had).map(|&(property, _)| property);
        for (property, had) in conclusions {
            let conclusion = (property, had != self.now.mood.is_negative());
            let (premises, site) = (premises.clone(), self.site());
            let Implications { counts, by_clue } = &mut self.completion.implications;
            let count = counts.get_or_default(kind);
            by_clue.add((kind, clue), Implication { place: *count, premises, conclusion, site });
            *count += 1;
        }
        Ok(())
    }

    fn trait_of(&self, quality: Quality) -> Attempt<Trait> {
        let adjective = &self.model.adjectives[quality.adjective];
        match adjective.either_or() {
            Some(property) => Ok((property, quality.is_affirmed())),
            None => {
                fail(PropertyProblem::ImplicationOfValue { adjective: adjective.name.spelled() })
            }
        }
    }

    pub(crate) fn apply_implications(&mut self, instance: InstanceId) {
        let subject = Subject::Instance(instance);
        let kinds = self.model.kinds.ancestry(self.model.instances[instance].kind);
        let kinds: Vec<_> =
            kinds.filter(|kind| self.completion.implications.counts.contains_key(kind)).collect();
        // Each turn makes one more property certain, so this ends.
        while let Some(&Implication { conclusion, site, .. }) =
            kinds.iter().rev().find_map(|&kind| self.first_to_apply(subject, kind))
        {
            let (property, same) = self.model.recorded_as(conclusion.0);
            let (value, certainty) = (Value::truth(conclusion.1 == same), Certainty::Certain);
            let facts = &mut self.model.start.facts[subject];
            facts.retain(|fact| fact.property != property);
            facts.push(Fact { property, value, certainty, site: Some(site) });
        }
    }

    fn first_to_apply(&self, subject: Subject, kind: KindId) -> Option<&Implication> {
        let model = &self.model;
        let known = model.lineage(subject).flat_map(|owner| &model.start.facts[owner]);
        let clues = known.flat_map(|fact| match model.properties[fact.property].form {
            PropertyForm::EitherOr { opposite } => [Some(fact.property), opposite],
            _ => [None, None],
        });
        let clues = clues.filter(Option::is_some).chain([None]);
        let all = clues.flat_map(|clue| self.completion.implications.by_clue.get(&(kind, clue)));
        all.filter(|it| self.adds_something(subject, it)).min_by_key(|it| it.place)
    }

    fn adds_something(&self, subject: Subject, implication: &Implication) -> bool {
        let holds = |&(property, had): &Trait| self.surest(subject, property).0 == had;
        let (property, had) = implication.conclusion;
        implication.premises.iter().all(holds) && self.model.provides(subject, property) && {
            let (has, certainty) = self.surest(subject, property);
            has != had && certainty != Some(Certainty::Certain)
        }
    }

    /// Whether the subject is known to have a property, by the surest fact that bears on it and
    /// then the broadest.
    fn surest(&self, subject: Subject, property: PropertyId) -> (bool, Option<Certainty>) {
        let (property, same) = self.model.recorded_as(property);
        let facts =
            self.model.lineage(subject).filter_map(|it| self.model.start.fact(it, property));
        let fact = facts.max_by_key(|fact| fact.certainty);
        (fact.is_some_and(|fact| fact.is_true() == same), fact.map(|fact| fact.certainty))
    }
}
