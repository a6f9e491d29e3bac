//! Declaring adjectives, and the comparatives of those that measure a property.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use crate::db::{Item, Phrase};
use crate::model::assertions::mistake::{Attempt, Locate, fail, require, unusable};
use crate::model::assertions::{Builder, Context, DeclarationProblem};
use crate::model::english;
use crate::model::kinds::{Compatibility, Kind};
use crate::model::nouns::structure::split_calling;
use crate::model::world::{
    Adjective, AdjectiveId, AdjectiveMeaning, Definition, Domain, InstanceId, Meaning, PropertyId,
    RelationForm, Root, Test,
};
use crate::syntax::{Word, Words};

impl Builder<'_> {
    pub(super) fn add_meaning(&mut self, name: &[Word], meaning: AdjectiveMeaning) -> AdjectiveId {
        let adjective = self.model.adjective_named(name).unwrap_or_else(|| {
            let id = self.model.vocabulary.adjectives.declare(
                name,
                self.site_of(name),
                Adjective::default(),
            );
            self.model.names.add(name.name(), Meaning::Adjective(id));
            id
        });
        self.model.adjectives[adjective].meanings.push(meaning);
        adjective
    }

    /// Lets `red` mean having the colour red.
    pub(crate) fn use_as_adjective(&mut self, value: InstanceId, property: PropertyId) {
        let name = self.model.instances[value].name.clone();
        self.add_meaning(&name, AdjectiveMeaning::Holds(property, value));
    }

    /// Whether every meaning of the adjective is the value of some property.
    pub(crate) fn is_property_adjective(&self, adjective: AdjectiveId) -> bool {
        let meanings = &self.model.adjectives[adjective].meanings;
        !meanings.iter().any(|meaning| matches!(meaning, AdjectiveMeaning::Defined(_)))
    }

    /// `Definition: a box is heavy rather than light if …`.
    pub(crate) fn define_adjective(&mut self, phrase: Phrase, header: &[Word]) -> Attempt {
        let (domain, rest) = header.around("is/are").ok_or(DeclarationProblem::BadDefinition)?;
        let (domain, calling) = split_calling(domain);
        let (names, test, negated) = match (rest.around("if"), rest.around("unless")) {
            (Some((names, condition)), _) => (names, test_of(condition), false),
            (_, Some((names, condition))) => (names, test_of(condition), true),
            _ => (rest, Test::Body, false),
        };
        let (name, antonym) = names.around("rather than").unwrap_or((names, &[]));
        let (vantage, domain, calling) = (self.now.vantage, domain.into(), calling.into());
        let definition =
            Definition { phrase, vantage, domain, calling, test, negated, antonym_of: None };
        self.name_definition(name, definition.clone())?;
        let antonym_of = self.model.adjective_named(name.without_article());
        self.name_definition(antonym, Definition { negated: !negated, antonym_of, ..definition })
    }

    /// Gives a definition to the adjective that `name` is, unless that is no words.
    fn name_definition(&mut self, name: &[Word], definition: Definition) -> Attempt {
        let name = name.without_article();
        let why = match name {
            [] => return Ok(()),
            [only] if only.is_article() => "it is only an article",
            _ if name.iter().any(|it| it.is_any(&["(", ")", "{", ",", ""])) => {
                "it has punctuation in it"
            }
            _ => {
                let adjective = self.add_meaning(name, AdjectiveMeaning::Defined(definition));
                self.mention(name, adjective);
                return Ok(());
            }
        };
        fail(unusable(name, why))
    }

    /// Reads what each of its definitions applies to and what it measures, now that those exist.
    pub(crate) fn finish_adjective(&mut self, adjective: AdjectiveId) {
        let mut definers = FxHashMap::default();
        for index in 0..self.model.adjectives[adjective].meanings.len() {
            let meaning = &self.model.adjectives[adjective].meanings[index];
            let AdjectiveMeaning::Defined(definition) = meaning.clone() else { continue };
            let context = Context::of(Item::Phrase(definition.phrase), definition.vantage);
            let test = self.attempt(context, |this| {
                let domain = this.check_domain(&definition)?;
                let test = this.measure(adjective, &definition)?;
                // A story can redefine what an extension has defined.
                let is_in_story = this.is_source_text(definition.vantage.module);
                if let Some(earlier) = definers.insert((domain, is_in_story), this.site()) {
                    let adjective = this.model.adjectives[adjective].name.spelled();
                    let domain = definition.domain.spelled();
                    return fail(
                        DeclarationProblem::DefinedTwice { adjective, domain }.against(earlier),
                    );
                }
                Ok(test)
            });
            // The condition of a faulty definition is dropped, so that it is not blamed as well.
            if let Some(test) = test.unwrap_or(Some(Test::Body)) {
                let measured = AdjectiveMeaning::Defined(Definition { test, ..definition });
                self.model.adjectives[adjective].meanings[index] = measured;
            }
        }
    }

    fn check_domain(&self, definition: &Definition) -> Attempt<Domain> {
        let words = &definition.domain;
        let domain = self.model.view().domain(definition);
        let is_vague = |kind: &Kind| *kind == Kind::TOPIC || self.model.kinds.is_protocol(kind);
        let domain = domain.filter(|it| !matches!(it, Domain::Kind(kind) if is_vague(kind)));
        match &domain {
            Some(Domain::Kind(kind)) => self.mention(words, kind),
            Some(Domain::Instance(instance)) => self.mention(words, *instance),
            None => {}
        }
        domain.ok_or_else(|| DeclarationProblem::BadDomain { words: words.spelled() }.at(words))
    }

    /// The test as a measurement, if it reads `its height is 2m or more` or the like.
    fn measure(
        &mut self,
        adjective: AdjectiveId,
        definition: &Definition,
    ) -> Attempt<Option<Test>> {
        let Test::Condition(condition) = &definition.test else { return Ok(None) };
        let Some([measured, range]) = condition.fit("its/his/her/their ... is/are ...") else {
            return Ok(None);
        };
        let (threshold, beyond) = match (range.before("or more"), range.before("or less")) {
            (Some(threshold), _) => (threshold, Ordering::Greater),
            (_, Some(threshold)) => (threshold, Ordering::Less),
            _ => (range, Ordering::Equal),
        };
        let name = self.model.adjectives[adjective].name.clone();
        let is_antonym = definition.antonym_of.is_some();
        let (model, kinds) = (&self.model, &self.model.kinds);
        let threshold = model.literals.read(kinds, threshold).ok().flatten();
        let why = match (self.value_property(measured), threshold) {
            _ if is_antonym && beyond == Ordering::Equal => return Ok(None),
            _ if name.len() > 1 && !is_antonym => "it must be one word",
            _ if !definition.calling.is_empty() => "it cannot use `(called …)`",
            _ if definition.negated && !is_antonym => "it cannot use `unless`",
            (None, _) => "it must name a property that holds a value",
            (_, None) => "its limit must be written out, as a number or an amount is",
            (Some(property), Some(threshold)) => {
                let held = model.properties[property].kind();
                if kinds.compatibility(&threshold.kind, &held) == Compatibility::Always {
                    self.mention(measured, property);
                    if beyond != Ordering::Equal && !is_antonym {
                        self.grade(adjective, name[0].folded(), property, beyond);
                    }
                    return Ok(Some(Test::Measure { property, threshold, beyond }));
                }
                "its limit must be of the kind that the property holds"
            }
        };
        // An exact test that is no measurement is an ordinary condition.
        require(beyond == Ordering::Equal, || DeclarationProblem::BadMeasure { why })?;
        Ok(None)
    }

    /// Makes `taller than` and `tallest` from `tall`.
    fn grade(&mut self, id: AdjectiveId, adjective: &str, property: PropertyId, order: Ordering) {
        let name = [Word::plain(&english::quiddity(adjective))];
        let relation = self.new_relation(&name, RelationForm::Comparison(property, order));
        let than = format!("{} than", english::comparative(adjective));
        self.add_preposition(&than, relation, Root::Adjective(id));
        let superlative = english::superlative(adjective);
        self.model
            .names
            .add(superlative.as_str().into(), Meaning::Superlative(id, property, order));
    }
}

fn test_of(condition: &[Word]) -> Test {
    let inter = condition.after("i6/inter routine/function/condition").and_then(|rest| {
        let (text, rest) = rest.split_first()?;
        let settable = rest.after("makes it so (").is_some();
        (settable || rest.after("says so (").is_some()).then_some((text.text()?.clone(), settable))
    });
    match inter {
        Some((schema, _)) if condition[1].is("condition") => Test::Schema(schema),
        Some((name, settable)) => Test::Function { name, settable },
        None => Test::Condition(condition.into()),
    }
}
