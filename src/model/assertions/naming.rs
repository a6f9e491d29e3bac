//! The first pass: finding each sentence's verb, and declaring what can be used before it is explained.

use super::detached::Detached;
use super::mistake::{Attempt, Locate};
use super::parse::sentence::{self, Sentence, Special, SpecialForm};
use super::source::{self, Declaration, Says};
use super::steps::Stride;
use super::{Builder, Context, SentenceProblem};
use crate::db::journal::{Held, Log, Table, kept};
use crate::db::{Anchor, Assertion, Equation, Heading, Item, Module, Origin, Phrase, Story};
use crate::model::configuration::is_standard;
use crate::model::responses::named_rules;
use crate::model::world::{Meaning, Placement, PlacementRequest, Understanding, Value, Vantage};
use crate::syntax::{Name, Word, Wording, Words};

/// What the first pass leaves for the second.
#[derive(Clone, Hash)]
pub(super) enum Passage {
    Sentence(Context, Detached<Sentence<'static>>),
    /// A sentence that could not be read, and may have changed the subject.
    Unread,
    /// A heading within the one before.
    Subheading,
    /// The end of a heading's contents, or the start or end of an extension.
    Break,
}

#[derive(Default)]
pub(super) struct Naming {
    pub passages: Log<Passage>,
    /// The file of the last sentence.
    reading: Held<Option<Module>>,
    last_headings: Table<Module, Heading>,
    /// The files in which something more than a rubric has been said, and whether that was under a
    /// heading. What is in place of another heading is read before its own file's opening.
    begun: Table<(Module, bool), ()>,
}

kept!(Naming { passages, reading, last_headings, begun });

impl Builder<'_> {
    pub(super) fn name_constant(&mut self, name: Name, value: Value) {
        self.model.names.add(name, Meaning::Constant(value));
    }

    /// Gives a value the name `words` with one more word after it, such as `action`.
    pub(super) fn name_with_suffix(&mut self, words: &[Word], suffix: &str, value: Value) {
        self.name_constant(Name::joined(words, suffix), value);
    }

    pub(super) fn name_all(&mut self) {
        let db = self.db;
        let all: Vec<_> = match self.run {
            Some(_) => source::digests(db).zip(source::declarations(db)).collect(),
            None => source::declarations(db).map(|it| (0, it)).collect(),
        };
        self.add_divisions(all.iter().map(|(_, it)| *it));
        self.for_each_given(named_rules(db).timed(), |this, (name, rule)| {
            this.model.names.events.insert(name.clone(), *rule);
        });
        self.in_steps(Stride::Middling, &all, |this, declaration| {
            this.name_declaration(declaration)
        });
    }

    /// The standard extensions are set apart only as Inform has them. What is in place of one of their
    /// sections may declare what the rest of them name.
    fn add_divisions<'d>(&mut self, all: impl Iterator<Item = &'d Declaration> + Clone) {
        let db = self.db;
        let mut modules = Story::get(db).modules(db).to_vec();
        modules.sort_by_cached_key(|&it| (!is_standard(db, it), it.extension(db).is_some()));
        let standard = &modules[..modules.partition_point(|&it| is_standard(db, it))];
        let is_in_standard = |it: &&Declaration| standard.contains(&it.vantage.module);
        let mut rest = all.clone().skip_while(|it| !is_in_standard(it)).skip_while(is_in_standard);
        let is_untouched = standard.iter().all(|it| it.origin(db) == Origin::Internal)
            && !rest.any(|it| is_in_standard(&it));
        let files = modules.iter().map(|&it| (it, is_untouched && standard.contains(&it)));
        self.for_each_given(files, |this, &(module, is_standard)| {
            this.model.object_names.add_file(module, is_standard)
        });
        let headings = all.filter_map(|it| match it.says {
            Says::Heading(heading) => Some(Vantage { heading: Some(heading), ..it.vantage }),
            _ => None,
        });
        let files = modules.iter().map(|&module| Vantage { module, heading: None });
        self.for_each_given(files.chain(headings).enumerate(), |this, &(number, division)| {
            this.model.object_names.number_division(division, number)
        });
    }

    fn name_declaration(&mut self, &Declaration { item, vantage, ref says }: &Declaration) {
        self.now = Context::of(item, vantage);
        match *says {
            Says::Heading(heading) => {
                self.model.object_names.add_heading(heading, vantage);
                let last = self.naming.last_headings.insert(vantage.module, heading);
                let is_within = last == vantage.heading;
                self.naming.passages.push(if is_within {
                    Passage::Subheading
                } else {
                    Passage::Break
                });
            }
            Says::Sentence(assertion, ref words) => self.name_assertion(assertion, words),
            Says::Array(assertion, ref opening) => {
                self.name_assertion(assertion, &self.words_to_read(assertion, opening))
            }
            Says::Definition(phrase, ref header) => {
                self.attempt(self.now, |this| this.define_adjective(phrase, header));
            }
            Says::NamedPhrase(phrase, ref name) => self.name_phrase(phrase, name),
            Says::Equation(equation, ref title) => self.name_equation(equation, title),
        }
    }

    fn name_phrase(&mut self, phrase: Phrase, name: &Name) {
        if let [Meaning::Constant(Value::Phrase(first)), ..] = *self.model.names.meanings(name) {
            let problem = SentenceProblem::NameTaken { name: name.to_string() };
            return self.report(problem.against(Anchor::Head(Item::Phrase(first)).whole()));
        }
        self.name_constant(name.clone(), Value::Phrase(phrase));
    }

    /// `Equation 2 - Ohm's Law` is both `Equation 2` and `Ohm's Law`.
    fn name_equation(&mut self, equation: Equation, title: &[Word]) {
        let (numbered, name) = title.around("-").unwrap_or((title, &[]));
        if numbered.len() > 1 {
            self.name_constant(numbered.name(), Value::Equation(equation));
        }
        if !name.is_empty() {
            self.name_constant(name.without_article().name(), Value::Equation(equation));
        }
    }

    fn name_assertion(&mut self, assertion: Assertion, words: &Wording) {
        let (Vantage { module, heading }, naming) = (self.now.vantage, &mut *self.naming);
        if *naming.reading != Some(module) {
            *naming.reading = Some(module);
            naming.passages.push(Passage::Break);
        }
        let place = (module, heading.is_some());
        let is_first = ![(module, false), place].iter().any(|it| naming.begun.contains_key(it));
        if is_first && self.read_rubric(assertion, words) {
            return;
        }
        if !self.naming.begun.contains_key(&place) {
            self.naming.begun.insert(place, ());
        }
        let is_title =
            is_first && words.first().is_some_and(Word::is_quoted) && self.is_source_text(module);
        let passage = match is_title {
            true => Some(Passage::Sentence(self.now, Detached::of(&Sentence::Title(words), words))),
            false => self.name_sentence(assertion, words),
        };
        passage.into_iter().for_each(|passage| self.naming.passages.push(passage));
    }

    /// Keeps one of the two texts that an extension may open with.
    fn read_rubric(&mut self, assertion: Assertion, words: &[Word]) -> bool {
        let (module, rubrics) = (self.now.vantage.module, &self.model.publication.rubrics);
        if let [word] = words
            && !self.is_source_text(module)
            && let Some(text) = assertion.text(self.db, word)
            && rubrics.iter().rev().take_while(|(own, _)| *own == module).count() < 2
        {
            self.model.publication.rubrics.push((module, text));
            return true;
        }
        false
    }

    /// `None` if there is nothing more to be done about the sentence.
    fn name_sentence(&mut self, assertion: Assertion, words: &Wording) -> Option<Passage> {
        let Some((sentence, mood)) =
            self.attempt(self.now, |this| sentence::read(this.model, words))
        else {
            return Some(Passage::Unread);
        };
        if let Some(start) = self.second_start(words) {
            self.warn_of_run_together(&words[start..]);
        }
        if let Sentence::Predication { .. } = sentence {
            self.warn_if_phrase(words);
        }
        let context = Context { mood, ..self.now };
        self.attempt(context, |this| this.name_from(assertion, &sentence))?;
        // Most sentences of a large story are these.
        let is_done =
            matches!(sentence, Sentence::Special(it) if it.form == SpecialForm::Understand);
        (!is_done).then(|| Passage::Sentence(context, Detached::of(&sentence, words)))
    }

    fn name_from(&mut self, assertion: Assertion, sentence: &Sentence) -> Attempt {
        match sentence {
            Sentence::Possession { owner, object } => self.name_properties(owner.words, object),
            Sentence::Predication { subject, object, .. } => self.notice_direction(subject, object),
            Sentence::Special(special) => self.name_from_special(assertion, *special),
            _ => Ok(()),
        }
    }

    fn name_from_special(&mut self, assertion: Assertion, special: Special) -> Attempt {
        let Special { form, subject, object } = special;
        let request = match form {
            SpecialForm::Verb => return self.declare_verb(subject, object),
            SpecialForm::Plural => return self.declare_plural(subject, object),
            SpecialForm::Relates => return self.name_relation(subject),
            SpecialForm::Use => {
                self.use_arrays_if_asked(object);
                return Ok(());
            }
            SpecialForm::Understand => {
                let (typed, meaning) = (subject.into(), object.into());
                self.model.understandings.insert(assertion, Understanding { typed, meaning });
                self.model.understood.push(assertion);
                return Ok(());
            }
            SpecialForm::Listed => PlacementRequest::Listed,
            SpecialForm::NotListed => PlacementRequest::NotListed,
            SpecialForm::SubstitutesFor => PlacementRequest::SubstitutesFor,
            SpecialForm::DoesNothing => PlacementRequest::DoesNothing,
            _ => return Ok(()),
        };
        let (rules, request) = (subject.into(), request(object.into()));
        self.model.placements.push(Placement { assertion, rules, request });
        Ok(())
    }
}
