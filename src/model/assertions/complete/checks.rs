//! What can be checked only when every object's kind is known.

use crate::model::assertions::mistake::{Attempt, Locate, fail, require};
use crate::model::assertions::{Builder, PropertyProblem};
use crate::model::kinds::Kind;
use crate::model::world::{Certainty, Fact, PropertyId, Subject, Value, VariableId, VariableScope};
use crate::syntax::Words;

impl Builder<'_> {
    /// What a kind `always` is, nothing of that kind can be otherwise.
    pub(crate) fn check_inherited_facts(&mut self, subject: Subject) {
        let mut index = 0;
        while let Some(fact) = self.model.start.facts[subject].get(index) {
            let rule = (self.model.lineage(subject).skip(1))
                .filter_map(|kind| self.model.start.fact(kind, fact.property))
                .find(|it| it.certainty == Certainty::Certain && it.value != fact.value);
            match rule.cloned() {
                None => index += 1,
                Some(rule) => {
                    let fact = self.model.start.facts[subject].remove(index);
                    if fact.certainty == Certainty::Certain {
                        let outcome = self.contradict(subject, &rule, &fact);
                        self.report_outcome(subject, fact.site, outcome);
                    }
                }
            }
        }
    }

    /// Checks that the subject is allowed its properties, and makes each value one of its
    /// property's kind. A fact that fails is dropped.
    pub(crate) fn check_facts(&mut self, subject: Subject) {
        let mut facts = std::mem::take(&mut self.model.start.facts[subject]);
        facts.retain_mut(|fact| {
            let outcome = self.check_fact(subject, fact);
            let is_sound = outcome.is_ok();
            self.report_outcome(subject, fact.site, outcome);
            is_sound
        });
        self.model.start.facts[subject] = facts;
    }

    fn check_fact(&self, subject: Subject, fact: &mut Fact) -> Attempt {
        let (model, property) = (&self.model, &self.model.properties[fact.property]);
        require(fact.site.is_none() || model.provides(subject, fact.property), || {
            let problem = PropertyProblem::NotPermitted {
                owner: model.describe(subject),
                kind: model.kinds.a_name(&model.kind_of_subject(subject).into()),
                property: property.name.spelled(),
            };
            problem.against(model.site_of(subject))
        })?;
        let what = || format!("the {} of {}", property.name.spelled(), model.describe(subject));
        fact.value = self.converted(&fact.value, &property.kind(), what)?;
        Ok(())
    }

    pub(super) fn converted(
        &self,
        value: &Value,
        kind: &Kind,
        what: impl FnOnce() -> String,
    ) -> Attempt<Value> {
        let kinds = &self.model.kinds;
        let is_excused =
            || *kind == Kind::UNKNOWN || value.as_instance().is_some_and(|it| self.is_in_doubt(it));
        match self.model.convert(value, kind) {
            Some(value) => Ok(value),
            None if is_excused() => fail(crate::model::assertions::mistake::Mistake::Repeated),
            None => fail(PropertyProblem::WrongKind {
                what: what(),
                actual: kinds.a_name(&self.model.kind_of(value)),
                wanted: kinds.a_name(kind),
            }),
        }
    }

    pub(crate) fn check_variable(&mut self, id: VariableId) {
        let Some(mut initial) = self.model.start.values[id].take() else { return };
        let variable = &self.model.variables[id];
        let name = || variable.name.spelled();
        let is_settable = variable.translation.is_none()
            || variable.scope == VariableScope::Constant
            || self.model.english.set_for_kits.contains(&variable.name.name().as_str());
        let checked = require(is_settable, || PropertyProblem::SetInKit { name: name() })
            .and_then(|()| self.converted(&initial.value, &variable.kind, name));
        match checked {
            Ok(value) => {
                initial.value = value;
                self.model.start.values[id] = Some(initial);
            }
            Err(mistake) => self.report_at(initial.site, mistake),
        }
    }

    /// An either/or property that has a name in Inter is a flag that only objects have room for.
    fn check_property_owners(&mut self, id: PropertyId) {
        let (model, property) = (&self.model, &self.model.properties[id]);
        let is_value = |it: &&Subject| !model.kinds.is_object(&model.kind_of_subject(**it).into());
        if property.is_either_or()
            && property.translation.is_some()
            && let Some(&owner) = property.owners.iter().find(is_value)
            && let Some(site) = model.site_of(owner)
        {
            let problem = PropertyProblem::ForObjectsOnly { property: property.name.spelled() };
            self.report_at(site, problem.against(property.site));
        }
    }

    /// Whatever has a property must have some value in it.
    pub(crate) fn check_property(&mut self, id: PropertyId) {
        self.check_property_owners(id);
        let (model, property) = (&self.model, &self.model.properties[id]);
        let is_had =
            || model.instances.iter().any(|it| model.provides(Subject::Instance(it.id), id));
        if let Some(kind) = property.kind().as_base()
            && model.kinds.is_undecided(kind)
            && let Some(site) = property.site
            && self.mistakes.count() == 0
            && is_had()
        {
            let (property, kind) = (property.name.spelled(), model.kinds.name(&kind.into()));
            self.report_at(site, PropertyProblem::NothingToHold { property, kind });
        }
    }
}
