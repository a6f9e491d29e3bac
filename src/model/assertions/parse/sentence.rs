//! Finding the verb of a sentence, and with it the sentence's form.
//!
//! Names can be made of any words, so several may look like the verb: `The carry cot is open`.
//! Each verb has a rank, and the verb is the leftmost of the best rank that makes a sentence.

use crate::abi::Withdrawn;
use crate::model::assertions::SentenceProblem;
use crate::model::assertions::mistake::{Attempt, Locate, fail, require};
use crate::model::english::{Sense, Tense};
use crate::model::nouns::is_relative_pronoun;
use crate::model::nouns::structure::{NounPhrase, Parser, Shape};
use crate::model::world::{BuiltIn, Model, Predicate, Usage, UsageMeaning, is_unexpected_capital};
use crate::syntax::{Word, Words};

#[derive(Debug, PartialEq, Hash)]
pub(crate) enum Sentence<'w> {
    /// The story's title, and perhaps its author.
    Title(&'w [Word]),
    /// A quoted text and nothing else.
    Text(&'w [Word]),
    /// `… is …`, or any verb that means a relation. It is existential if it began `There is`.
    Predication {
        subject: NounPhrase<'w>,
        object: NounPhrase<'w>,
        existential: bool,
    },
    /// `There is …`, with nothing to say where.
    Existence(NounPhrase<'w>),
    /// `… has …`.
    Possession {
        owner: NounPhrase<'w>,
        object: &'w [Word],
    },
    Special(Special<'w>),
}

/// A sentence whose words are not noun phrases. Its parts leave out the words that mark its form.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct Special<'w> {
    pub form: SpecialForm,
    pub subject: &'w [Word],
    pub object: &'w [Word],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SpecialForm {
    Verb,
    Plural,
    Relates,
    CanBe,
    Action,
    Activity,
    DefinedBy,
    Figure,
    Sound,
    File,
    Specifies,
    UseOption,
    Use,
    IntoUnicode,
    IntoInter,
    IntoLanguage,
    SceneEnd {
        begins: bool,
    },
    Listed,
    NotListed,
    SubstitutesFor,
    DoesNothing,
    Understand,
    Test,
    Release,
    Episode,
    Array,
    IndexMap,
    /// A request that a story file owes nothing to, such as one about Inform's debugging log.
    Aside,
}

/// How sure a sentence is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mood {
    Plain,
    Always,
    Usually,
    Seldom,
    Never,
    Initially,
}

impl Mood {
    pub(crate) fn of(word: &Word) -> Option<Mood> {
        Some(match word.folded().as_str() {
            "always" | "certainly" => Mood::Always,
            "usually" | "normally" => Mood::Usually,
            "seldom" | "rarely" => Mood::Seldom,
            "never" => Mood::Never,
            "initially" => Mood::Initially,
            _ => return None,
        })
    }

    pub(crate) fn is_negative(self) -> bool {
        matches!(self, Mood::Seldom | Mood::Never)
    }
}

#[derive(Clone, Copy)]
enum Verb {
    Regular(UsageMeaning),
    /// One of the language's own verbs, which takes the word at `start` to tell.
    Special,
}

/// A place where the verb may be.
struct Candidate<'w> {
    /// Whether it follows `which`, `who` or `that`, and so more likely belongs to a clause.
    subordinate: bool,
    rank: u8,
    verb: Verb,
    /// The sentence from the verb's first word.
    from_verb: &'w [Word],
    subject: &'w [Word],
    object: &'w [Word],
    moods: [Option<Mood>; 2],
}

/// Reads one sentence, using the verbs that the model has so far.
pub(crate) fn read<'w>(model: &Model, words: &'w [Word]) -> Attempt<(Sentence<'w>, Mood)> {
    match words {
        [only] if only.is_quoted() => return Ok((Sentence::Text(words), Mood::Plain)),
        [only] if only.is("*") => return Ok((special(SpecialForm::Aside, &[], &[]), Mood::Plain)),
        // The library's links to its manual.
        [first, .., at, _, _, title]
            if first.is("document")
                && at.is("at")
                && title.is_quoted()
                && model.english.allows(Withdrawn::CompilerDirections) =>
        {
            return Ok((special(SpecialForm::Aside, &[], &[]), Mood::Plain));
        }
        _ => {}
    }
    let mut candidates = candidates(model, words);
    let names_have_verbs = model.english.allows(Withdrawn::VerbInRuleName);
    let is_sure = |it: &Candidate| it.declares_verb() || (names_have_verbs && it.places_rule());
    candidates.sort_by_key(|it| (!is_sure(it), it.subordinate, it.rank));
    let found = candidates.iter().find_map(|it| Some((it.sentence(model)?, it)));
    let Some((sentence, candidate)) = found else { return fail(without_verb(model, words)) };
    if let (Sentence::Predication { .. } | Sentence::Possession { .. }, [text, _, ..]) =
        (&sentence, candidate.subject)
    {
        require(!text.is_quoted(), || SentenceProblem::TextRunsOn.at(candidate.subject))?;
    }
    match candidate.moods {
        [Some(_), Some(_)] => fail(SentenceProblem::TwoCertainties),
        [before, after] => Ok((sentence, before.or(after).unwrap_or(Mood::Plain))),
    }
}

/// The rank of a word that can begin one of the language's own verbs.
fn special_rank(word: &Word, is_first: bool) -> Option<u8> {
    Some(match (word.folded().as_str(), is_first) {
        ("understand" | "understands" | "test", true) => 1,
        ("use" | "release" | "index" | "include" | "omit", true) => 4,
        (_, true) => return None,
        ("relates" | "relate" | "translates" | "translate" | "substitutes" | "substitute", _) => 1,
        ("does" | "do" | "begins" | "begin" | "ends" | "end", _) => 1,
        ("can", _) => 2,
        ("means" | "mean" | "implies" | "imply", _) => 3,
        ("specifies" | "specify", _) => 4,
        _ => return None,
    })
}

fn rank(model: &Model, meaning: UsageMeaning) -> u8 {
    match meaning {
        UsageMeaning::Copula => 2,
        UsageMeaning::Relation(predicate) => match model.built_in_meant(predicate) {
            Some(BuiltIn::Possession) => 1,
            Some(BuiltIn::Equality) => 2,
            _ => 4,
        },
    }
}

/// From left to right.
fn candidates<'w>(model: &Model, words: &'w [Word]) -> Vec<Candidate<'w>> {
    let mut candidates = Vec::new();
    // `have` is not the verb in `does not have`.
    let mut negated_until = 0;
    for start in words.unbracketed() {
        if start < negated_until {
            continue;
        }
        let (subject, from_verb) = words.split_at(start);
        let mut add = |verb, rank, object: &'w [Word]| {
            candidates.push(Candidate::new(verb, rank, subject, from_verb, object));
        };
        if let Some(rank) = special_rank(&from_verb[0], start == 0)
            && !is_unexpected_capital(&from_verb[0])
        {
            let length = if from_verb.after("can be").is_some() { 2 } else { 1 };
            add(Verb::Special, rank, &from_verb[length..]);
        }
        let usages = model.verb_forms.usages.opening(from_verb);
        for (usage, object) in usages.filter(|(it, _)| start > 0 && it.tense == Tense::Present) {
            match (usage.sense, usage.meaning) {
                (Sense::Positive, meaning) => {
                    add(Verb::Regular(meaning), rank(model, meaning), object);
                }
                (Sense::Negative, UsageMeaning::Copula) => {}
                (Sense::Negative, _) => negated_until = words.len() - object.len(),
            }
        }
    }
    candidates.retain(|candidate| !candidate.object.is_empty());
    candidates
}

fn special<'w>(form: SpecialForm, subject: &'w [Word], object: &'w [Word]) -> Sentence<'w> {
    Sentence::Special(Special { form, subject, object })
}

impl<'w> Candidate<'w> {
    fn new(
        verb: Verb,
        rank: u8,
        subject: &'w [Word],
        from_verb: &'w [Word],
        object: &'w [Word],
    ) -> Self {
        let before = subject.last().filter(|_| subject.len() > 1).and_then(Mood::of);
        let after = object.first().filter(|_| object.len() > 1 && !subject.is_empty());
        let after = after.and_then(Mood::of);
        let subject = &subject[..subject.len() - usize::from(before.is_some())];
        let object = &object[usize::from(after.is_some())..];
        let subordinate = matches!(subject, [_, .., last] if is_relative_pronoun(last));
        let subject = without_documentation(subject);
        Candidate { subordinate, rank, verb, from_verb, subject, object, moods: [before, after] }
    }

    /// Whether the subject is itself a verb, which is not to be taken for that of the sentence.
    fn declares_verb(&self) -> bool {
        let is_meaning = self.from_verb[0].is_any(&["means", "implies"]);
        (is_meaning && self.subject.without_the().after("verb _").is_some())
            || (self.subject.after("to _").is_some() && self.object.after("a verb").is_some())
    }

    fn places_rule(&self) -> bool {
        let object = self.object.after("not").unwrap_or(self.object);
        names_rules(self.subject) && object.after("listed").is_some()
    }

    /// The sentence, if it has a form with its verb here.
    fn sentence(&self, model: &Model) -> Option<Sentence<'w>> {
        let (subject, object) = (self.subject, self.object);
        let copular = Parser::copular(model);
        Some(match self.verb {
            Verb::Special if subject.is_empty() => imperative(self.from_verb)?,
            Verb::Special => self.special_sentence(model)?,
            Verb::Regular(UsageMeaning::Copula) if subject.are("there") => {
                existential(model, object)
            }
            Verb::Regular(UsageMeaning::Copula)
                if model.kinds.has_arrays() && object.after("a/an array of").is_some() =>
            {
                special(SpecialForm::Array, subject, object)
            }
            Verb::Regular(UsageMeaning::Copula) => {
                special_copula(subject, object).unwrap_or_else(|| Sentence::Predication {
                    subject: copular.subject(subject),
                    object: copular.object(object),
                    existential: false,
                })
            }
            Verb::Regular(UsageMeaning::Relation(predicate)) => {
                let verb = &self.from_verb[..self.from_verb.len() - object.len()];
                related(model, subject, (predicate, verb), object, false)
            }
        })
    }

    fn special_sentence(&self, model: &Model) -> Option<Sentence<'w>> {
        let (mut subject, object) = (self.subject, self.object);
        let (form, object) = match self.from_verb[0].folded().as_str() {
            "relates" | "relate" => (SpecialForm::Relates, object.around("to").and(Some(object))?),
            "substitutes" | "substitute" if names_rules(subject) => {
                (SpecialForm::SubstitutesFor, object.after("for")?)
            }
            "does" | "do" if names_rules(subject) => {
                let rest = object.after("nothing")?;
                let fits = rest.is_empty() || rest.after("if/when/unless _").is_some();
                (SpecialForm::DoesNothing, fits.then_some(rest)?)
            }
            "begins" | "begin" => {
                (SpecialForm::SceneEnd { begins: true }, object.after("when _").and(Some(object))?)
            }
            "ends" | "end" => {
                let fits = object.after("when _").is_some() || object.around("when").is_some();
                (SpecialForm::SceneEnd { begins: false }, fits.then_some(object)?)
            }
            "can" if model.english.allows(Withdrawn::CertaintyInAdjective) => {
                (SpecialForm::CanBe, self.from_verb.after("can be")?)
            }
            "can" => (SpecialForm::CanBe, self.from_verb.after("can be").and(Some(object))?),
            "specifies" | "specify" => (SpecialForm::Specifies, object),
            "translates" | "translate" => match (subject.after("use"), object.after("as")) {
                (Some(option @ [_, ..]), Some(expansion)) => {
                    subject = option;
                    (SpecialForm::UseOption, expansion)
                }
                _ => translation(object)?,
            },
            "means" | "mean" | "implies" | "imply" => {
                subject = subject.without_the();
                subject.after("verb/operator _").filter(|_| !subject.are("verb to"))?;
                (SpecialForm::Verb, object)
            }
            _ => return None,
        };
        Some(special(form, subject, object))
    }
}

/// The library marks some names with where its manual explains them.
fn without_documentation(name: &[Word]) -> &[Word] {
    let marked = name.before("( documented at _ )").or(name.before("-- documented at _ --"));
    marked.filter(|name| !name.is_empty()).unwrap_or(name)
}

fn translation(object: &[Word]) -> Option<(SpecialForm, &[Word])> {
    let [target, translation] = object.fit("into ... as ...")?;
    Some(match target {
        _ if target.are("unicode") => (SpecialForm::IntoUnicode, translation),
        _ if target.are("inter/i6") || target.are("inform 6") => {
            (SpecialForm::IntoInter, translation)
        }
        _ => (SpecialForm::IntoLanguage, object),
    })
}

fn imperative(words: &[Word]) -> Option<Sentence<'_>> {
    let whole = |form, opening| words.after(opening).map(|object| special(form, &[], object));
    let halves = |form, pattern| words.fit(pattern).map(|[one, other]| special(form, one, other));
    match words[0].folded().as_str() {
        "understand" | "understands" => halves(SpecialForm::Understand, "_ ... as ..."),
        "test" => halves(SpecialForm::Test, "test ... with ..."),
        "use" => whole(SpecialForm::Use, "use"),
        "release" => whole(SpecialForm::Release, "release along with"),
        "index" => whole(SpecialForm::IndexMap, "index map with"),
        _ => words.before("in/from the debugging log").and(whole(SpecialForm::Aside, "_")),
    }
}

/// The forms of `… is …` that declare something other than a thing or a value.
fn special_copula<'w>(subject: &'w [Word], object: &'w [Word]) -> Option<Sentence<'w>> {
    let bare = object.without_article();
    let is_variable =
        || bare.before("that/which vary/varies").or(bare.before("variable")).is_some();
    let (form, subject, object) = match bare[0].folded().as_str() {
        _ if subject.without_article().after("plural of _").is_some() => {
            (SpecialForm::Plural, &subject.without_article()[2..], object)
        }
        "verb" if bare.len() == 1 => (SpecialForm::Verb, subject, &bare[1..]),
        "verb" => (SpecialForm::Verb, subject, bare.after("verb meaning/implying")?),
        "adjective" if bare.len() == 1 || bare[1].is_any(&["meaning", "implying"]) => {
            (SpecialForm::Aside, subject, object)
        }
        "activity" if !is_variable() && (bare.len() == 1 || bare[1].is("on")) => {
            (SpecialForm::Activity, subject, bare)
        }
        "action" if !is_variable() && !object[0].is("the") && !opens_kind(&bare[1..]) => {
            (SpecialForm::Action, subject, &bare[1..])
        }
        "either" if bare.len() > 1 => (SpecialForm::CanBe, subject, &bare[1..]),
        "defined" => (SpecialForm::DefinedBy, subject, object.after("defined by")?),
        "listed" if names_rules(subject) => (SpecialForm::Listed, subject, object.after("listed")?),
        "not" if names_rules(subject) => {
            (SpecialForm::NotListed, subject, object.after("not listed")?)
        }
        "file" if subject[0].is("figure") => (SpecialForm::Figure, subject, &bare[1..]),
        "file" if subject[0].is("sound") => (SpecialForm::Sound, subject, &bare[1..]),
        "called" if is_file(subject) => (SpecialForm::File, subject, &bare[1..]),
        "episode" if subject.are("the/this story") || subject.are("story") => {
            (SpecialForm::Episode, subject, &bare[1..])
        }
        _ => return None,
    };
    Some(special(form, subject, object))
}

/// Whether the words after `action` make it part of a kind or a value: `an action based rule`.
fn opens_kind(words: &[Word]) -> bool {
    words.first().is_some_and(|word| word.is_any(&["based", "name", "of"]))
}

/// `is listed` and `does nothing` are ordinary words unless they are said of rules.
fn names_rules(subject: &[Word]) -> bool {
    subject.before("rule/rules/rulebook").is_some()
}

fn is_file(subject: &[Word]) -> bool {
    let subject = subject.without_the();
    subject.after("text/binary").unwrap_or(subject).after("file _").is_some()
}

fn related<'w>(
    model: &Model,
    subject: &'w [Word],
    (predicate, verb): (Predicate, &'w [Word]),
    object: &'w [Word],
    existential: bool,
) -> Sentence<'w> {
    let parser = Parser::plain(model);
    let subject = parser.subject(subject);
    let object = match model.built_in_meant(predicate) {
        Some(BuiltIn::Possession) if !predicate.reversed => {
            return Sentence::Possession { owner: subject, object };
        }
        Some(BuiltIn::Equality) => parser.object(object),
        _ => parser.related(predicate, verb, object, object),
    };
    Sentence::Predication { subject, object, existential }
}

/// `There is a man who is in the Hall`, `There is a man in the Hall` or `There is a man`.
fn existential<'w>(model: &Model, words: &'w [Word]) -> Sentence<'w> {
    let parser = Parser::copular(model);
    let described = words.around("called").map_or(words.len(), |(before, _)| before.len());
    let places = || words.unbracketed().skip(1).take_while(|&index| index < described);
    let clause = places().filter(|&index| is_relative_pronoun(&words[index])).find_map(|index| {
        let (usage, object) = present_usage(model, &words[index + 1..])?;
        Some((&words[..index], usage.meaning, object))
    });
    let (subject, object) = match clause {
        Some((subject, UsageMeaning::Relation(predicate), object)) => {
            let verb = &words[subject.len()..words.len() - object.len()];
            return related(model, subject, (predicate, verb), object, true);
        }
        Some((subject, UsageMeaning::Copula, object)) => (subject, object),
        None => {
            // The longest preposition, then that of the oldest relation, and then the first.
            let prepositions = places().filter_map(|index| {
                let (predicate, rest) = parser.preposition(&words[index..])?;
                Some((rest.len() + index, model.relations.seniority(predicate.relation), index))
            });
            match prepositions.min() {
                Some((.., index)) => words.split_at(index),
                None => return Sentence::Existence(parser.object(words)),
            }
        }
    };
    let is_definite =
        |place| parser.preposition(place).is_some_and(|(_, it)| it.after("a/an").is_none());
    let (subject, object) = match object.around("called") {
        Some((place, name))
            if model.english.allows(Withdrawn::LateCalling) && is_definite(place) =>
        {
            let shape = Shape::Called(parser.subject(subject).into(), name);
            (NounPhrase { words: subject, shape }, parser.object(place))
        }
        _ => (parser.subject(subject), parser.object(object)),
    };
    Sentence::Predication { subject, object, existential: true }
}

/// The verb that `words` start with, if an assertion can use it, and the words that follow.
fn present_usage<'m, 'w>(model: &'m Model, words: &'w [Word]) -> Option<(&'m Usage, &'w [Word])> {
    model.verb_forms.usages.opening(words).find(|(usage, rest)| {
        usage.tense == Tense::Present && usage.sense == Sense::Positive && !rest.is_empty()
    })
}

/// The likeliest reason why a sentence has no verb.
fn without_verb(model: &Model, words: &[Word]) -> SentenceProblem {
    let mut usages = words.unbracketed().skip(1).filter_map(|index| {
        let usage = model.verb_forms.usages.opening(&words[index..]).next()?.0;
        (!is_relative_pronoun(&words[index - 1])).then_some(usage)
    });
    match usages.find(|usage| usage.tense != Tense::Present || usage.sense == Sense::Negative) {
        Some(usage) if usage.tense != Tense::Present => SentenceProblem::NotPresentTense,
        Some(_) => SentenceProblem::NegatedVerb,
        None if words.after("before/after/instead/check/carry/report/every/when").is_some() => {
            SentenceProblem::RuleWithoutColon
        }
        None if words.after("if/say/now/otherwise/let").is_some() => {
            SentenceProblem::PhraseOutsideRule
        }
        None => SentenceProblem::NoVerb,
    }
}
