//! Declaring properties: `A thing has a number called weight`, `A door can be open or closed`.

use crate::model::assertions::create::creation::AN_OBJECT;
use crate::model::assertions::mistake::{
    Attempt, Locate, fail, incompatible, require, taken, unusable,
};
use crate::model::assertions::parse::term::{Form, MAX_PROPERTY_WORDS, Term};
use crate::model::assertions::settle::claims::Claim;
use crate::model::assertions::{Builder, DeclarationProblem, PropertyProblem, SentenceProblem};
use crate::model::kinds::{Kind, KindId};
use crate::model::nouns::is_personal_pronoun;
use crate::model::nouns::structure::{NounPhrase, alternatives, listed};
use crate::model::world::{
    AdjectiveMeaning, Certainty, Fact, Meaning, Property, PropertyForm, PropertyId, Subject, Value,
    VariableScope, Vocabulary,
};
use crate::syntax::{self, Word, Words};

impl Builder<'_> {
    /// Makes the names in `… has a … called …` known from the start, so that any sentence can say
    /// `the weight of the box`.
    pub(crate) fn name_properties(&mut self, owner: &[Word], object: &[Word]) -> Attempt {
        let is_shared = owner.len() > 1 && owner.before("action/activity/rulebook").is_some();
        let Some((kind, names)) = object.around("called").filter(|_| !is_shared) else {
            return Ok(());
        };
        require(kind.without_article().name() != names.without_article().name(), || {
            PropertyProblem::CalledAfterKind { kind: kind.spelled() }
        })?;
        // `SHOWME` lists properties as they were made, and Inform makes the last of these first.
        listed(names).into_iter().rev().try_for_each(|name| self.valued_property(name).map(drop))
    }

    /// `… has …`.
    pub(crate) fn assert_possession<'w>(
        &mut self,
        owner: &NounPhrase<'w>,
        object: &'w [Word],
    ) -> Attempt {
        let mut owner = self.read_side(owner)?;
        let outcome =
            self.create(&mut owner, &AN_OBJECT).and_then(|()| self.possess(&owner, object));
        self.conclude(outcome, &owner, None)
    }

    fn possess<'w>(&mut self, owner: &Term<'w>, object: &'w [Word]) -> Attempt {
        let called = object.around("called");
        let (scope, noun) = match owner.form {
            Form::List(ref owners) => {
                return owners.iter().try_for_each(|it| self.possess(it, object));
            }
            Form::Value(Value::Rulebook(rulebook)) if called.is_none() => {
                return self.claim(Claim::Outcomes(rulebook, object));
            }
            Form::Value(Value::Rulebook(rulebook)) => {
                (VariableScope::Rulebook(rulebook), "rulebook")
            }
            Form::Value(Value::Activity(activity)) => {
                (VariableScope::Activity(activity), "activity")
            }
            Form::Value(Value::Action(action)) => (VariableScope::Action(action), "action"),
            _ => return self.possess_properties(owner, object),
        };
        require(owner.words.before(noun).is_some(), || {
            DeclarationProblem::InformalOwner { words: owner.spelled(), noun }.at(owner.words)
        })?;
        let (kind, name) = called.ok_or(DeclarationProblem::NamelessVariable)?;
        self.claim(Claim::Share(scope, [kind, name]))
    }

    fn possess_properties<'w>(&mut self, owner: &Term<'w>, object: &'w [Word]) -> Attempt {
        if let Some((kind, names)) = object.around("called") {
            let subject = self.new_owner(owner)?;
            return listed(names).into_iter().try_for_each(|name| {
                let property = self.valued_property(name)?;
                self.mention(name, property);
                self.permit_owner(owner, subject, property);
                self.set_property_kind(property, kind)
            });
        }
        let items = listed(object);
        self.check_possessions(&items);
        for words in items {
            let Some(kind) = self.model.kinds.parse(words.without_article()) else {
                self.give_settings(owner, words)?;
                continue;
            };
            require(!matches!(kind, Kind::NUMBER | Kind::TEXT), || {
                PropertyProblem::Nameless { kind: words.spelled() }.at(words)
            })?;
            let (subject, property) = (self.new_owner(owner)?, self.valued_property(words)?);
            self.permit_owner(owner, subject, property);
            self.set_property_kind(property, words)?;
        }
        Ok(())
    }

    /// What a term stands for, which is to be allowed a property.
    fn new_owner(&mut self, owner: &Term) -> Attempt<Subject> {
        let subject = self.owner(owner)?;
        let kind = self.model.kind_of_subject(subject);
        let kinds = &mut self.model.kinds;
        let can_own = kinds.is_within(kind, KindId::OBJECT)
            || (!kinds.is_protocol(&kind.into()) && kinds.make_enumeration(kind));
        require(can_own, || PropertyProblem::CannotOwn { words: owner.spelled() }.at(owner.words))?;
        Ok(subject)
    }

    fn permit_owner(&mut self, owner: &Term, subject: Subject, property: PropertyId) {
        self.permit(subject, property);
        if let Form::Variable(_) = owner.form {
            self.declarations.player_properties.push(property);
        }
    }

    /// Whoever `The player is …` names has what the player is said to have.
    pub(crate) fn permit_chosen_player(&mut self) {
        let Some(player) = self.chosen_player() else { return };
        for property in Vec::from_iter(self.declarations.player_properties.iter().copied()) {
            self.permit(Subject::Instance(player), property);
        }
    }

    fn set_property_kind(&mut self, property: PropertyId, words: &[Word]) -> Attempt {
        let kind = self.require_kind(words, self.model.kinds.parse(words.without_article()))?;
        let Vocabulary { kinds, properties, english, .. } = &mut self.model.vocabulary;
        let declared = &mut properties[property];
        let is_notional = english.notional_properties.contains(&declared.name.name().as_str());
        require(kinds.is_definite(&kind) || is_notional, || {
            DeclarationProblem::CannotHold { kind: kinds.a_name(&kind) }.at(words)
        })?;
        let (name, site) = (declared.name.spelled(), declared.site);
        match &mut declared.form {
            PropertyForm::Valued { kind: known, .. } if *known == Kind::UNKNOWN => *known = kind,
            PropertyForm::Valued { kind: known, .. } if *known != kind => {
                return fail(incompatible(kinds, name, known, &kind).against(site));
            }
            _ => {}
        }
        Ok(())
    }

    /// Allows a subject a property.
    pub(crate) fn permit(&mut self, owner: Subject, property: PropertyId) {
        let (property, _) = self.model.recorded_as(property);
        let name = self.model.properties[property].name.name();
        let is_notional = self.model.english.notional_properties.contains(&name.as_str());
        if !is_notional && self.model.permissions.insert((owner, property), ()).is_none() {
            self.model.permitted.add(owner, property);
            self.model.properties[property].owners.push(owner);
        }
    }

    /// The property with this name that holds a value, which is made if there is none.
    pub(crate) fn valued_property(&mut self, words: &[Word]) -> Attempt<PropertyId> {
        let name = words.without_article();
        if let Some(property) = self.model.property_named(name) {
            let declared = &self.model.properties[property];
            require(!declared.is_either_or(), || taken(name).against(declared.site))?;
            return Ok(property);
        }
        let namesake = self.model.kinds.parse(name);
        require(namesake.is_some() || !self.is_noun(name), || taken(name))?;
        let kind = namesake.clone().unwrap_or(Kind::UNKNOWN);
        let property = self.new_property(name, PropertyForm::Valued { kind, stores: None })?;
        // Objects are never adjectives, even if a property is called after their kind.
        if let Some(kind) = namesake.filter(|it| !self.model.kinds.is_object(it))
            && let Some(kind) = kind.as_base()
        {
            self.model.kind_details[kind].namesake = Some(property);
            for value in self.model.kind_details(kind).values.clone() {
                self.use_as_adjective(value, property);
            }
        }
        Ok(property)
    }

    fn new_property(&mut self, name: &[Word], form: PropertyForm) -> Attempt<PropertyId> {
        check_property_name(name)?;
        let property = Property { form, owners: Vec::new(), translation: None };
        let id = self.model.vocabulary.properties.declare(name, self.site_of(name), property);
        let name = name.name();
        self.model.note_property(&name, id);
        self.model.names.add(name, Meaning::Property(id));
        Ok(id)
    }

    /// `… can be …`, or `… is either … or …`.
    pub(crate) fn declare_alternatives<'w>(
        &mut self,
        subject: &'w [Word],
        object: &'w [Word],
    ) -> Attempt {
        require(!is_personal_pronoun(subject), || PropertyProblem::PronounAsOwner.at(subject))?;
        let (list, name) = match object.fit("... ( ... )") {
            Some([list, name]) => (list, condition_name(name)),
            None => (object, &[][..]),
        };
        let either = list.after("either");
        let options: Vec<_> =
            alternatives(either.unwrap_or(list)).into_iter().map(Words::without_article).collect();
        require(either.is_none() || options.len() == 2, || PropertyProblem::EitherNeedsTwo)?;
        require(name.is_empty() || options.len() > 2, || PropertyProblem::NamedEitherOr.at(name))?;
        let owner = self.resolve_plain(subject)?;
        self.mention_term(&owner);
        if matches!(owner.form, Form::Unknown) {
            return fail(SentenceProblem::UnknownValue { words: owner.spelled() }.at(subject));
        }
        require(!matches!(owner.form, Form::Variable(_)), || {
            PropertyProblem::VariableAsOwner { name: owner.spelled() }.at(subject)
        })?;
        let owner = self.new_owner(&owner)?;
        let property = match options[..] {
            [] => return fail(PropertyProblem::EitherNeedsTwo),
            [only] => self.either_or(only)?,
            [first, second] => self.either_or_pair(first, second)?,
            _ => self.condition(owner, name, &options)?,
        };
        self.mention(name, property);
        for option in &options {
            self.model.adjective_named(option).into_iter().for_each(|it| self.mention(option, it));
        }
        self.permit_alternatives(owner, property, &options)
    }

    fn permit_alternatives(
        &mut self,
        owner: Subject,
        property: PropertyId,
        options: &[&[Word]],
    ) -> Attempt {
        let (recorded, is_upright) = self.model.recorded_as(property);
        let is_new = !self.model.provides(owner, property);
        self.permit(owner, property);
        if !is_upright && is_new {
            // What `can be` so is not so unless the source says, whichever of a pair is recorded.
            self.record(owner, Fact::supplied(recorded, Value::truth(true), Certainty::Likely))?;
            self.warn_of_reversed_pair(options[0]);
        }
        Ok(())
    }

    /// The either/or property with this name, which is made if there is none.
    fn either_or(&mut self, name: &[Word]) -> Attempt<PropertyId> {
        if let Some(property) = self.model.property_named(name) {
            let declared = &self.model.properties[property];
            require(declared.is_either_or(), || taken(name).against(declared.site))?;
            return Ok(property);
        }
        self.check_adjective(name)?;
        let property = self.new_property(name, PropertyForm::EitherOr { opposite: None })?;
        self.add_meaning(name, AdjectiveMeaning::EitherOr(property));
        Ok(property)
    }

    /// An adjective may have other meanings as an adjective, but not as a kind or a constant.
    fn check_adjective(&self, name: &[Word]) -> Attempt {
        require(!self.is_noun(name) || self.model.adjective_named(name).is_some(), || taken(name))
    }

    /// Whether the name is that of a kind or a constant.
    pub(super) fn is_noun(&self, name: &[Word]) -> bool {
        self.model.kinds.parse(name).is_some()
            || matches!(self.reader().named(name, None), Ok(Some(_)))
    }

    fn either_or_pair<'w>(
        &mut self,
        name: &'w [Word],
        opposite: &'w [Word],
    ) -> Attempt<PropertyId> {
        let known = self.model.property_named(opposite);
        let negated = opposite.after("not").and_then(|name| self.model.property_named(name));
        let first = self.either_or(name)?;
        let is_single =
            self.model.properties[first].form == PropertyForm::EitherOr { opposite: None };
        let is_pair = known.is_some_and(|second| {
            second != first && self.model.recorded_as(second).0 == self.model.recorded_as(first).0
        });
        if is_pair {
            return Ok(first);
        }
        require(is_single && known.is_none() && negated.is_none_or(|it| it == first), || {
            let problem =
                PropertyProblem::BrokenPair { name: name.spelled(), opposite: opposite.spelled() };
            problem.against(self.model.properties[known.unwrap_or(first)].site)
        })?;
        let second = self.either_or(opposite)?;
        require(second != first, || taken(opposite))?;
        self.model.properties[first].form = PropertyForm::EitherOr { opposite: Some(second) };
        self.model.properties[second].form = PropertyForm::Opposite { of: first };
        Ok(first)
    }

    /// A property with three or more alternatives, which are the values of a kind made for it.
    fn condition(
        &mut self,
        owner: Subject,
        name: &[Word],
        options: &[&[Word]],
    ) -> Attempt<PropertyId> {
        if name.is_empty()
            && let Some(property) = self.existing_condition(options)?
        {
            return Ok(property);
        }
        for option in options {
            let property = self.model.property_named(option);
            let either_or =
                property.map(|it| &self.model.properties[it]).filter(|it| it.is_either_or());
            require(either_or.is_none(), || {
                taken(option).against(either_or.and_then(|it| it.site))
            })?;
            self.check_adjective(option)?;
        }
        let name = if name.is_empty() { self.name_for_condition(owner) } else { name.to_vec() };
        let kind = self.new_kind(&name, KindId::VALUE);
        self.model.kinds.make_enumeration(kind);
        self.declarations.conditions.insert(kind, ());
        let property = self.valued_property(&name)?;
        options.iter().try_for_each(|option| self.new_instance(option, kind).map(drop))?;
        Ok(property)
    }

    /// The property whose values these alternatives already are, if they are any one's.
    fn existing_condition(&self, options: &[&[Word]]) -> Attempt<Option<PropertyId>> {
        let property_of = |option: &&[Word]| {
            let value = self.model.adjective_values(self.model.adjective_named(option)?).next()?;
            self.model.kind_details(self.model.instances[value].kind).namesake
        };
        let Some(property) = options.iter().find_map(property_of) else { return Ok(None) };
        match options.iter().find(|option| property_of(option) != Some(property)) {
            None => Ok(Some(property)),
            Some(stranger) => fail(
                PropertyProblem::MixedAlternatives {
                    stranger: stranger.spelled(),
                    property: self.model.properties[property].name.spelled(),
                }
                .at(stranger),
            ),
        }
    }

    /// `cask condition`, then `cask condition 2`, and so on.
    fn name_for_condition(&self, owner: Subject) -> Vec<Word> {
        let owner = self.model.name_of(owner).unwrap_or_else(|| "nameless".into());
        let mut name = syntax::words(&format!("{owner} condition"));
        let mut count = 1;
        while self.model.kinds.named(&name).is_some() {
            count += 1;
            name = syntax::words(&format!("{owner} condition {count}"));
        }
        name.to_vec()
    }
}

fn check_property_name(name: &[Word]) -> Attempt {
    let why = match name {
        [only] if only.is_article() => "it is only an article",
        [only] if only.is("presence") => "`in the presence of` would be misread",
        _ if name.around("called").is_some() => "one sentence can have only one `called`",
        _ if name.len() > MAX_PROPERTY_WORDS => "it is too long",
        _ if name.iter().any(|word| word.is_any(&["(", "{", ",", ""])) => {
            "it has punctuation or a quoted text in it"
        }
        _ => return Ok(()),
    };
    fail(unusable(name, why))
}

/// The name in `(this is its strength property)`.
fn condition_name(words: &[Word]) -> &[Word] {
    let words = words.after("this is").unwrap_or(words);
    let words = words.after("its/his/her/their").unwrap_or(words.without_article());
    words.before("property").filter(|name| !name.is_empty()).unwrap_or(words)
}
