//! Giving values to properties and variables, and weighing one such fact against another.

use smol_str::SmolStr;

use super::claims::Claim;
use crate::db::{Db, Finding, Site};
use crate::model::assertions::mistake::{Attempt, Locate, fail, require};
use crate::model::assertions::parse::sentence::Mood;
use crate::model::assertions::parse::term::{Form, MAX_PROPERTY_WORDS, Term};
use crate::model::assertions::{
    Builder, ModelProblem, PropertyProblem, RelationProblem, SentenceProblem,
};
use crate::model::kinds::Kind;
use crate::model::nouns::Quality;
use crate::model::nouns::structure::listed;
use crate::model::world::{
    AdjectiveMeaning, Certainty, Fact, InitialValue, InstanceId, PropertyForm, PropertyId, Subject,
    Test, Value, VariableId,
};
use crate::syntax::{Word, Words};

/// Two texts or two lists given as one value, which is a contradiction unless they are alike. They
/// are compared apart from the model, so that it need not be built again when either is edited.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Clash {
    values: [Value; 2],
    finding: Finding<ModelProblem>,
}

impl Clash {
    /// The contradiction, if there is one.
    pub(in crate::model) fn finding(&self, db: &dyn Db) -> Option<&Finding<ModelProblem>> {
        let are_alike = match &self.values {
            [Value::Text(first), Value::Text(second)] => first.content(db) == second.content(db),
            [Value::List(first), Value::List(second)] => first.entries(db) == second.entries(db),
            _ => false,
        };
        (!are_alike).then_some(&self.finding)
    }
}

impl Builder<'_> {
    /// Once the source has said who the player is, what it says of `yourself` is said of them.
    pub(crate) fn divert(&self, instance: InstanceId) -> InstanceId {
        let is_yourself = Some(instance) == self.model.notables.yourself;
        is_yourself.then(|| self.chosen_player()).flatten().unwrap_or(instance)
    }

    /// Whoever `The player is …` names.
    pub(crate) fn chosen_player(&self) -> Option<InstanceId> {
        self.model.start.value(self.model.notables.player?)?.as_instance()
    }

    fn diverted(&self, subject: Subject) -> Subject {
        match subject {
            Subject::Instance(instance) => Subject::Instance(self.divert(instance)),
            kind => kind,
        }
    }

    pub(crate) fn translation_mut(&mut self, subject: Subject) -> &mut Option<SmolStr> {
        match subject {
            Subject::Instance(instance) => &mut self.model.instances[instance].translation,
            Subject::Kind(kind) => &mut self.model.kind_details[kind].translation,
        }
    }

    /// How sure the sentence is, where saying nothing means `unmarked`.
    fn certainty(&self, unmarked: Certainty) -> Certainty {
        match self.now.mood {
            Mood::Plain => unmarked,
            Mood::Always | Mood::Never => Certainty::Certain,
            Mood::Usually | Mood::Seldom | Mood::Initially => Certainty::Likely,
        }
    }

    /// Records what the sentence says is the value of a property.
    pub(crate) fn state(
        &mut self,
        subject: Subject,
        property: PropertyId,
        value: Value,
    ) -> Attempt {
        let is_negative = self.now.mood.is_negative();
        let (recorded, same) = self.model.recorded_as(property);
        let value = if self.model.properties[property].is_either_or() {
            Value::truth(((value == Value::truth(true)) == same) != is_negative)
        } else {
            require(!is_negative, || PropertyProblem::NegativeValue)?;
            value
        };
        let certainty = self.certainty(match subject {
            Subject::Instance(_) => Certainty::Certain,
            Subject::Kind(_) => Certainty::Likely,
        });
        if Some(property) == self.model.notables.other_side
            && let Some(room) = value.as_instance()
        {
            self.infer_room(room, Certainty::Certain)?;
        }
        let fact = Fact { property: recorded, value, certainty, site: Some(self.site()) };
        // The sentence that makes `yourself` is true of it, whoever the player turns out to be.
        let meant = self.diverted(subject);
        let site = self.model.site_of(subject);
        if meant != subject && site.is_some_and(|site| site.anchor == self.now.anchor) {
            self.record(subject, fact.clone())?;
        }
        self.record(meant, fact)
    }

    /// Adds a fact, unless a surer one is known. Of two that are only likely, a kind takes the
    /// later, so that a story can overrule its library, and an instance keeps the earlier.
    pub(crate) fn record(&mut self, subject: Subject, fact: Fact) -> Attempt {
        let facts = &mut self.model.start.facts[subject];
        let Some(known) = facts.iter_mut().find(|known| known.property == fact.property) else {
            facts.push(fact);
            return Ok(());
        };
        match (known.certainty, fact.certainty, subject) {
            (Certainty::Likely, Certainty::Certain, _)
            | (Certainty::Likely, Certainty::Likely, Subject::Kind(_)) => *known = fact,
            (Certainty::Certain, Certainty::Certain, _) if known.value != fact.value => {
                let known = known.clone();
                return self.contradict(subject, &known, &fact);
            }
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn contradict(&mut self, subject: Subject, known: &Fact, fact: &Fact) -> Attempt {
        let (owner, declared) =
            (self.model.describe(subject), &self.model.properties[fact.property]);
        if let PropertyForm::Valued { stores: Some(relation), .. } = declared.form {
            let relation = self.model.relations[relation].name.spelled();
            return fail(
                RelationProblem::TwoPartners { name: owner, relation }.against(known.site),
            );
        }
        let property = declared.name.spelled();
        let problem = match declared.is_either_or() {
            true => PropertyProblem::BothAndNeither { owner, property },
            false => PropertyProblem::TwoValues { what: format!("the {property} of {owner}") },
        };
        self.clash([&known.value, &fact.value], [known.site, fact.site], problem)
    }

    /// Fails with a contradiction between an earlier value and a later, unless both are texts or lists.
    fn clash(
        &mut self,
        values: [&Value; 2],
        [earlier, later]: [Option<Site>; 2],
        problem: PropertyProblem,
    ) -> Attempt {
        if !matches!(values, [Value::Text(_), Value::Text(_)] | [Value::List(_), Value::List(_)]) {
            return fail(problem.against(earlier));
        }
        let site = later.unwrap_or(self.site());
        let finding = Finding { related: earlier, ..Finding::new(site, problem.into()) };
        self.settlement.clashes.push(Clash { values: values.map(Value::clone), finding });
        Ok(())
    }

    /// Records a guess of the compiler's, which anything that the source says overrules.
    pub(crate) fn suppose(
        &mut self,
        instance: InstanceId,
        property: Option<PropertyId>,
        value: Value,
    ) {
        let Some(property) = property else { return };
        let (start, subject) = (&mut self.model.start, Subject::Instance(instance));
        if start.fact(subject, property).is_none() {
            start.facts[subject].push(Fact::supplied(property, value, Certainty::Likely));
        }
    }

    /// Makes an adjective true of a subject, or false.
    pub(crate) fn qualify(&mut self, subject: Subject, quality: Quality) -> Attempt {
        let model = &self.model;
        let adjective = &model.adjectives[quality.adjective];
        let kind = model.kind_of_subject(subject).into();
        let is_own = |meaning: &&AdjectiveMeaning| match meaning {
            AdjectiveMeaning::EitherOr(it) | AdjectiveMeaning::Holds(it, _) => {
                model.provides(subject, *it)
            }
            AdjectiveMeaning::Defined(_) => false,
        };
        let mut meant = adjective.meanings.iter().filter(|it| model.view().is_meant_for(it, &kind));
        let is_settable = |meaning: &&AdjectiveMeaning| match meaning {
            AdjectiveMeaning::Defined(definition) => {
                matches!(definition.test, Test::Measure { .. })
            }
            _ => true,
        };
        let own = adjective.meanings.iter().find(is_own);
        let meaning = own.or_else(|| meant.clone().find(is_settable)).or_else(|| meant.next());
        let (property, value) = match meaning {
            Some(AdjectiveMeaning::EitherOr(property)) => {
                (*property, Value::truth(quality.is_affirmed()))
            }
            Some(AdjectiveMeaning::Holds(property, value)) if quality.is_affirmed() => {
                (*property, Value::Instance(*value))
            }
            Some(AdjectiveMeaning::Defined(definition))
                if quality.is_affirmed() != definition.negated
                    && let Test::Measure { property, threshold, .. } = &definition.test =>
            {
                (*property, Value::Literal(threshold.clone()))
            }
            Some(_) => {
                let not = if quality.is_affirmed() { "" } else { "not " };
                let adjective = format!("{not}{}", adjective.name.spelled());
                return fail(PropertyProblem::Unassertable { adjective });
            }
            None => {
                let (adjective, owner) = (adjective.name.spelled(), model.describe(subject));
                return fail(PropertyProblem::Inapplicable { adjective, owner });
            }
        };
        self.state(subject, property, value)
    }

    /// `The colour of the ball is red`.
    pub(crate) fn assign<'w>(
        &mut self,
        property: PropertyId,
        owner: &Term<'w>,
        value: &Term<'w>,
    ) -> Attempt {
        // A specification is a note for Inform's index, which kinds and actions can have.
        if self.model.properties[property].name.are(self.model.english.specification) {
            let is_general =
                matches!(owner.form, Form::Described(_) | Form::Value(Value::Action(_)));
            let is_text = matches!(value.form, Form::Value(Value::Text(_)));
            return require(is_general && is_text, || PropertyProblem::BadSpecification);
        }
        let subject = self.owner(owner)?;
        self.check_owner_of_value(owner);
        self.claim(Claim::Assign(subject, property, value.clone()))
    }

    /// What a term stands for, which is to have properties.
    pub(crate) fn owner(&self, term: &Term) -> Attempt<Subject> {
        let constant = || self.instance_of(term).map(Subject::Instance);
        (self.subject_of(term).or_else(constant))
            .ok_or_else(|| PropertyProblem::CannotOwn { words: term.spelled() }.at(term.words))
    }

    /// Gives what a term stands for the properties listed after `with` or `has`.
    pub(crate) fn give_settings<'w>(&mut self, owner: &Term<'w>, settings: &'w [Word]) -> Attempt {
        match &owner.form {
            Form::List(owners) => owners.iter().try_for_each(|it| self.give_settings(it, settings)),
            Form::Value(Value::Rulebook(rulebook)) => {
                self.claim(Claim::Outcomes(*rulebook, settings))
            }
            _ => {
                let subject = self.owner(owner)?;
                self.check_owner_of_value(owner);
                let mut settings = listed(settings).into_iter();
                settings.try_for_each(|words| self.claim(Claim::Setting(subject, words)))
            }
        }
    }

    pub(super) fn apply_setting(&mut self, subject: Subject, words: &[Word]) -> Attempt {
        let bare = words.without_article();
        let mut lengths = (1..=bare.len().min(MAX_PROPERTY_WORDS)).rev();
        let found =
            lengths.find_map(|at| Some((self.model.property_named(&bare[..at])?, &bare[at..])));
        let Some((property, value)) = found else {
            return fail(PropertyProblem::UnknownSetting { words: words.spelled() }.at(words));
        };
        self.mention(&bare[..bare.len() - value.len()], property);
        let declared = &self.model.properties[property];
        let name = || declared.name.spelled();
        require(!declared.is_either_or(), || {
            PropertyProblem::EitherOrAsSetting { property: name() }.at(words)
        })?;
        require(!value.is_empty(), || PropertyProblem::NoValue { property: name() }.at(words))?;
        self.set_property(subject, property, &Term { words: value, form: Form::Unknown })
    }

    pub(crate) fn set_property(
        &mut self,
        subject: Subject,
        property: PropertyId,
        value: &Term,
    ) -> Attempt {
        let (words, kind) = (value.words, self.model.properties[property].kind());
        let value = self.value_of(value, Some(&kind))?;
        self.check_nothing(words, &value, &kind);
        self.state(subject, property, value)
    }

    pub(crate) fn initialise(&mut self, variable: VariableId, value: &Term) -> Attempt {
        self.check_first_value(value);
        let (words, kind) = (value.words, self.model.variables[variable].kind.clone());
        let value = self.value_of(value, Some(&kind))?;
        self.check_nothing(words, &value, &kind);
        self.set_initial_value(variable, value)
    }

    pub(crate) fn set_initial_value(&mut self, variable: VariableId, value: Value) -> Attempt {
        require(!self.now.mood.is_negative(), || PropertyProblem::NegativeValue)?;
        let (certainty, site) = (self.certainty(Certainty::Certain), self.site());
        match self.model.start.values[variable].clone() {
            Some(known) if known.certainty >= certainty => {
                if certainty == Certainty::Likely || known.value == value {
                    return Ok(());
                }
                let problem = PropertyProblem::TwoValues {
                    what: self.model.variables[variable].name.spelled(),
                };
                self.clash([&known.value, &value], [Some(known.site), Some(site)], problem)
            }
            _ => {
                self.model.start.values[variable] = Some(InitialValue { value, certainty, site });
                Ok(())
            }
        }
    }

    /// The constant that a term stands for, where one of the `expected` kind is wanted.
    pub(crate) fn value_of(&self, term: &Term, expected: Option<&Kind>) -> Attempt<Value> {
        match &term.form {
            Form::Value(Value::Property(_)) => self.read_value(term.words, expected),
            Form::Value(value) if expected != Some(&Kind::TOPIC) => Ok(value.clone()),
            Form::Nowhere => Ok(Value::Nothing),
            _ => self.read_value(term.words, expected),
        }
    }

    pub(crate) fn read_value(&self, words: &[Word], expected: Option<&Kind>) -> Attempt<Value> {
        let variable = self.model.variable_named(words);
        if variable.is_some()
            && variable == self.model.notables.player
            && let Some(yourself) = self.model.notables.yourself
        {
            return Ok(Value::Instance(self.divert(yourself)));
        }

        let spelled = || words.spelled();
        match self.reader().constant(words, expected).map_err(|problem| problem.at(words))? {
            Some(value) => {
                self.mention(words, value.clone());
                Ok(value)
            }
            None if variable.is_some() => {
                fail(SentenceProblem::NotConstant { words: spelled() }.at(words))
            }
            None if self.description(words.without_article()).is_some() => {
                fail(SentenceProblem::DescriptionAsValue { words: spelled() }.at(words))
            }
            None => fail(SentenceProblem::UnknownValue { words: spelled() }.at(words)),
        }
    }

    pub(super) fn note_appearance(&mut self, subject: Subject, words: &[Word]) -> Attempt {
        let (subject, Some(text)) = (self.diverted(subject), self.text_of(words)) else {
            return Ok(());
        };
        if let Some((_, earlier)) = self.settlement.appearances.get(&subject) {
            let owner = self.model.describe(subject);
            return fail(PropertyProblem::TwoAppearances { owner }.against(*earlier));
        }
        self.settlement.appearances.insert(subject, (text, self.site()));
        Ok(())
    }

    /// Decides what a lone text is: how a thing looks in its room, or else a description.
    pub(crate) fn place_appearance(&mut self, subject: Subject) {
        let Some((text, site)) = self.settlement.appearances.get(&subject).cloned() else { return };
        let [initial, scenery] =
            [self.model.english.initial_appearance, self.model.english.scenery]
                .map(|it| self.model.property(it));
        let (model, kind) = (&self.model, self.model.kind_of_subject(subject));
        let is_thing = model.is_within(kind, model.notables.thing);
        let is_scenery = matches!(subject, Subject::Instance(_))
            && scenery.is_some_and(|scenery| model.has(subject, scenery));
        let property = if is_thing && !is_scenery { initial } else { model.notables.description };
        let owner = || model.describe(subject);
        let outcome = match property.filter(|&property| model.provides(subject, property)) {
            None => fail(PropertyProblem::TextMeansNothing { owner: owner() }),
            Some(property) => match model.start.fact(subject, property) {
                Some(known) if is_thing && is_scenery => fail(
                    PropertyProblem::SceneryDescribedTwice { owner: owner() }.against(known.site),
                ),
                _ => {
                    let (value, certainty) = (Value::Text(text), Certainty::Certain);
                    self.record(subject, Fact { property, value, certainty, site: Some(site) })
                }
            },
        };
        self.report_outcome(subject, Some(site), outcome);
    }

    /// Reports what completing the model found wrong with a subject, if anything.
    pub(crate) fn report_outcome(
        &mut self,
        subject: Subject,
        site: Option<Site>,
        outcome: Attempt,
    ) {
        match (outcome, subject, site) {
            (Err(mistake), Subject::Instance(instance), _) => {
                self.report_on(instance, site, mistake)
            }
            (Err(mistake), Subject::Kind(_), Some(site)) => self.report_at(site, mistake),
            _ => {}
        }
    }
}
