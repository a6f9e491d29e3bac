//! Declaring verbs and what they mean.

use crate::abi::Withdrawn;
use crate::model::assertions::mistake::{Attempt, Locate, fail, require};
use crate::model::assertions::{Builder, DeclarationWarning, RelationProblem};
use crate::model::english::{Conjugation, Person, PrincipalParts, Sense, Tense, Voice, odd_form};
use crate::model::world::{
    BuiltIn, Predicate, Preposition, RelationForm, RelationId, Root, Usage, UsageMeaning, Value,
    Verb, VerbId, Vocabulary,
};
use crate::syntax::{self, Name, Word, Words};

const MAX_PREPOSITION_WORDS: usize = 30;
/// The tenses that conditions can use.
const TENSES: [Tense; 4] = [Tense::Present, Tense::Past, Tense::Perfect, Tense::PastPerfect];

/// `to belong to (he belongs to, they belong to)`, taken apart.
struct Infinitive<'w> {
    verb: &'w [Word],
    preposition: &'w [Word],
    /// What is in the brackets, or no words.
    parts: &'w [Word],
}

impl<'w> Infinitive<'w> {
    fn of(words: &'w [Word]) -> Self {
        let [words, parts] = words.fit("... ( ... )").unwrap_or([words, &[]]);
        let words = words.fit("to ...").map_or(words, |[words]| words);
        let length = if words.after("be able to").is_some() { words.len() } else { 1 };
        let (verb, preposition) = words.split_at(length);
        Infinitive { verb, preposition, parts }
    }

    /// The principal parts, with those that the brackets give in place of the regular ones.
    fn principal_parts(&self) -> Attempt<PrincipalParts> {
        let malformed = || RelationProblem::VerbMalformed.at(self.parts);
        require(!self.verb.are("be"), malformed)?;
        let mut parts = PrincipalParts::of(self.verb.name().as_str());
        let (mut has_singular, mut has_plural, mut has_participle) = (false, false, false);
        for clause in self.parts.divided_at(",") {
            let [form] = clause.fit("he/she/it/they/we/i/you ...").ok_or_else(malformed)?;
            let participle = form.fit("is/are ...").map(|[participle]| participle);
            let form = participle.unwrap_or(form);
            let length = form.len().checked_sub(self.preposition.len()).ok_or_else(malformed)?;
            require(form[length..].name() == self.preposition.name(), malformed)?;
            let form = form[..length].name().to_string();
            let is_present = form.split(' ').any(|word| word.ends_with("ing"));
            let (part, seen) = match (participle, clause[0].is_any(&["they", "we"])) {
                _ if form.is_empty() => continue,
                (Some(_), _) if is_present || has_participle => {
                    (&mut parts.present_participle, &mut false)
                }
                (Some(_), _) => (&mut parts.past_participle, &mut has_participle),
                (None, true) => (&mut parts.plural, &mut has_plural),
                (None, false) if has_singular => (&mut parts.past, &mut false),
                (None, false) => (&mut parts.singular, &mut has_singular),
            };
            require(!std::mem::replace(seen, true), malformed)?;
            *part = form;
        }
        Ok(parts)
    }
}

/// Some words, and then a preposition if there is one.
fn followed_by(words: &str, preposition: &[Word]) -> String {
    match preposition {
        [] => words.into(),
        _ => format!("{words} {}", preposition.name()),
    }
}

/// The third person forms of one voice, tense and sense, without repeats.
fn third_person(
    conjugation: &Conjugation,
    voice: Voice,
    tense: Tense,
    sense: Sense,
) -> Vec<String> {
    let persons = [Person::ThirdSingular, Person::ThirdPlural];
    let forms = persons.into_iter().filter_map(|it| conjugation.form(voice, tense, sense, it));
    let mut forms: Vec<_> = forms.map(|form| form.text).collect();
    forms.dedup();
    forms
}

const OPERATORS: [(&str, BuiltIn); 4] = [
    ("<", BuiltIn::LessThan),
    ("<=", BuiltIn::AtMost),
    (">", BuiltIn::GreaterThan),
    (">=", BuiltIn::AtLeast),
];

impl Builder<'_> {
    /// Declares `to be` and `to have`, without which no library could declare anything.
    pub(crate) fn declare_built_in_verbs(&mut self) {
        for (infinitive, built_in) in [("be", BuiltIn::Equality), ("have", BuiltIn::Possession)] {
            let verb = self.verb(&syntax::words(infinitive), &[], Conjugation::of(infinitive));
            self.model.verbs[verb].site = None;
            if let Some(relation) = self.model.built_in(built_in) {
                self.give_meaning(verb, Predicate { relation, reversed: false });
            }
        }
        if self.model.english.allows(Withdrawn::BuiltInVerbs) {
            self.declare_undeclared_verbs();
        }
    }

    fn declare_undeclared_verbs(&mut self) {
        let verb = self.verb(&syntax::words("do"), &[], Conjugation::of("do"));
        self.model.verbs[verb].site = None;
        for (operator, comparison) in OPERATORS {
            if let Some(relation) = self.model.built_in(comparison) {
                self.add_operator(operator, Predicate { relation, reversed: false });
            }
        }
    }

    fn add_operator(&mut self, operator: &str, predicate: Predicate) {
        let (tense, sense) = (Tense::Present, Sense::Positive);
        let usage = Usage { tense, sense, meaning: UsageMeaning::Relation(predicate), verb: None };
        self.model.verb_forms.usages.add(operator, false, usage);
    }

    /// Lets `to be`, or a noun, be followed by these words.
    pub(crate) fn add_preposition(&mut self, words: &str, relation: RelationId, root: Root) {
        let predicate = Predicate { relation, reversed: false };
        self.model.verb_forms.prepositions.add(words, false, Preposition { predicate, root });
    }

    /// `The verb to … means …`, `To … is a verb` or `The operator … means …`.
    pub(crate) fn declare_verb<'w>(&mut self, subject: &'w [Word], meaning: &'w [Word]) -> Attempt {
        if let Some([operator]) = subject.fit("operator ...") {
            let Some(predicate) = self.verb_meaning(meaning)? else { return Ok(()) };
            self.add_operator(operator.name().as_str(), predicate);
            return Ok(());
        }
        let words = subject.fit("verb ...").map_or(subject, |[words]| words);
        // A verb of another language can only be printed, in a story told in that language.
        if words.fit::<1>("in _ ...").is_some() {
            return Ok(());
        }
        let words = words.fit("... in the imperative").map_or(words, |[words]| words);
        let infinitive = Infinitive::of(words.around("+").map_or(words, |(words, _)| words));
        require(infinitive.preposition.len() <= MAX_PREPOSITION_WORDS, || {
            RelationProblem::PrepositionTooLong { limit: MAX_PREPOSITION_WORDS }
        })?;
        let conjugation = match (infinitive.parts, self.model.verb_named(infinitive.verb)) {
            ([], Some(known)) => self.model.verbs[known].conjugation.clone(),
            ([], None) => Conjugation::of(infinitive.verb.name().as_str()),
            _ => Conjugation::from_parts(infinitive.principal_parts()?),
        };
        if let Some(odd) = odd_form(conjugation.parts()).filter(|_| infinitive.parts.is_empty()) {
            self.warn(infinitive.verb, DeclarationWarning::OddInflection { odd });
        }
        let meaning = self.verb_meaning(meaning);
        self.verb(infinitive.verb, &[], conjugation.clone());
        let verb = self.verb(infinitive.verb, infinitive.preposition, conjugation);
        let name = words.around("(/+").map_or(words, |(name, _)| name);
        for form in std::iter::once(name).chain(infinitive.parts.divided_at(",")) {
            self.mention(form, Value::Verb(verb));
        }
        // After a mistake the verb is still a verb, or each sentence that used it would be another.
        let (predicate, outcome) = match meaning {
            Ok(None) => return Ok(()),
            Ok(Some(predicate)) => (predicate, Ok(())),
            Err(mistake) => {
                let relation = self.nameless_relation("unknown", RelationForm::Undefined);
                (Predicate { relation, reversed: false }, Err(mistake))
            }
        };
        let declared = &self.model.verbs[verb];
        match declared.meaning {
            None => self.give_meaning(verb, predicate),
            Some(known) if known == predicate && declared.site.is_none() => {}
            Some(_) => {
                let problem = RelationProblem::VerbRedefined { verb: declared.name.spelled() };
                return fail(problem.against(declared.site));
            }
        }
        outcome
    }

    /// `None` for no meaning, or for one of the language's own, which it has in any case.
    fn verb_meaning(&mut self, words: &[Word]) -> Attempt<Option<Predicate>> {
        let words = words.without_the();
        if words.is_empty() || words.fit::<1>("built-in ... meaning").is_some() {
            return Ok(None);
        }
        let forwards = |relation| Predicate { relation, reversed: false };
        let predicate = if let Some([name]) = words.fit("... relation") {
            let reversed = name.after("reversed").and_then(|name| self.model.relation_named(name));
            let reversed = reversed.map(|relation| forwards(relation).reverse());
            let meant = reversed.or_else(|| self.model.relation_named(name).map(forwards));
            let is_backwards = self.model.english.allows(Withdrawn::BackwardMapping)
                && name.after("reversed").unwrap_or(name).after("mapping").is_some();
            let meant = meant.map(|it| if is_backwards { it.reverse() } else { it });
            meant.inspect(|meant| self.mention(name, meant.relation))
        } else if let Some([name]) = words.fit("... property") {
            let label = format!("setting {}", name.name());
            let relation = self.nameless_relation(&label, RelationForm::Undefined);
            self.declarations.setters.insert(relation, name.into());
            Some(forwards(relation))
        } else {
            let verb = words.after("to").and_then(|infinitive| self.model.verb_named(infinitive));
            let meant = verb.and_then(|verb| self.model.verbs[verb].meaning).or_else(|| {
                let mut found = self.model.verb_forms.prepositions.opening(words.after("to be")?);
                found.find(|(_, rest)| rest.is_empty()).map(|(it, _)| it.predicate)
            });
            meant.inspect(|&meant| self.mention_predicate(words, meant))
        };
        let problem = || RelationProblem::UnknownMeaning { words: words.spelled() }.at(words);
        predicate.map(Some).ok_or_else(problem)
    }

    /// The verb with this preposition, which is made if there is none.
    fn verb(&mut self, verb: &[Word], preposition: &[Word], conjugation: Conjugation) -> VerbId {
        let name = [verb, preposition].concat();
        let known = self.model.verb_named(&name);
        if let Some(id) = known.filter(|&id| self.model.verbs[id].conjugation == conjugation) {
            return id;
        }
        let declared = Verb {
            conjugation: conjugation.clone(),
            preposition: preposition.into(),
            meaning: None,
        };
        let site = self.site_of(&name);
        let id = known.unwrap_or_else(|| self.model.verbs.declare(&name, site, declared));
        self.model.verbs[id].conjugation = conjugation.clone();
        self.model.verb_forms.infinitives.insert(name.name(), id);
        for sense in Sense::ALL.into_iter().filter(|_| preposition.is_empty()) {
            if let Some(form) =
                conjugation.form(Voice::Active, Tense::Present, sense, Person::FirstPlural)
            {
                let adaptive = &mut self.model.verb_forms.adaptive;
                adaptive.get_or_insert_with(Name::from(form.text.as_str()), || (id, sense));
            }
        }
        id
    }

    /// Gives a verb its meaning, and lets sentences use each of its forms.
    fn give_meaning(&mut self, verb: VerbId, predicate: Predicate) {
        self.model.verbs[verb].meaning = Some(predicate);
        let Vocabulary { verbs, verb_forms: forms, english, .. } = &mut self.model.vocabulary;
        let declared = &verbs[verb];
        let Verb { conjugation, preposition, .. } = &**declared;
        let capitalised = declared.name.iter().any(Word::is_capitalised);
        let meaning = |predicate| Preposition { predicate, root: Root::Verb(verb) };
        let is_copula = conjugation.parts().infinitive == "be";
        if is_copula && !preposition.is_empty() {
            return forms.prepositions.add(
                preposition.name().as_str(),
                capitalised,
                meaning(predicate),
            );
        }
        let mut voices = vec![match is_copula {
            true => (Voice::Active, UsageMeaning::Copula),
            false => (Voice::Active, UsageMeaning::Relation(predicate)),
        }];
        match conjugation.passive_preposition() {
            Some(passive) => {
                let participle = followed_by(&conjugation.parts().present_participle, preposition);
                forms.prepositions.add(&participle, capitalised, meaning(predicate));
                if preposition.is_empty() || english.allows(Withdrawn::PhrasalPassive) {
                    let (participle, by) = passive.rsplit_once(' ').unwrap_or_default();
                    let passive = format!("{} {by}", followed_by(participle, preposition));
                    forms.prepositions.add(&passive, capitalised, meaning(predicate.reverse()));
                }
            }
            // `can be seen by`, whose verb is not `to be`.
            None if !is_copula => {
                voices.push((Voice::Passive, UsageMeaning::Relation(predicate.reverse())))
            }
            None => {}
        }
        // A story that Inform builds has had to use the form that Inform makes.
        if let Some(odd) = odd_form(conjugation.parts()).filter(|odd| odd.ends_with('s')) {
            let (tense, sense) = (Tense::Present, Sense::Positive);
            let usage = Usage { tense, sense, meaning: voices[0].1, verb: Some(verb) };
            forms.usages.add(&followed_by(&odd, preposition), capitalised, usage);
        }
        for (voice, meaning) in voices {
            for (tense, sense) in
                TENSES.into_iter().flat_map(|it| Sense::ALL.map(|sense| (it, sense)))
            {
                for form in third_person(conjugation, voice, tense, sense) {
                    let usage = Usage { tense, sense, meaning, verb: Some(verb) };
                    forms.usages.add(&followed_by(&form, preposition), capitalised, usage);
                }
            }
        }
    }
}
