//! What the source is talking about: the meaning of `it`, `here` and a text that stands alone.

use std::cell::Cell;

use super::term::{Form, Term};
use crate::db::journal::{Held, Table, kept};
use crate::model::assertions::mistake::{Attempt, Mistake, require};
use crate::model::assertions::{Builder, DeclarationWarning, SentenceProblem};
use crate::model::world::{InstanceId, Subject};
use crate::syntax::Word;

/// One of the times that an instance has become the subject, and how many came before.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Occasion(pub InstanceId, pub u32);

#[derive(Clone, Copy, Default, Hash)]
struct Topic {
    /// What a lone text describes, and where a bare direction leads from.
    subject: Option<Subject>,
    /// What a pronoun means. After `On the desk is a pen` it is the pen, but the subject is the desk.
    object: Option<Subject>,
    /// Whether the last sentence was about a list, which a pronoun cannot stand for.
    is_list: bool,
    /// Whether a sentence that may have changed the subject could not be read.
    is_lost: bool,
    /// Whether a heading has come since the subject was last changed.
    is_stale: bool,
}

#[derive(Default)]
pub(crate) struct Antecedents {
    topic: Held<Topic>,
    /// What the sentence being read has taken from a stale topic.
    assumed: Cell<Option<Subject>>,
    /// The history of which instances have been the subject when a sentence was read.
    latest: Held<Option<Occasion>>,
    earlier: Table<Occasion, Option<Occasion>>,
    times: Table<InstanceId, u32>,
}

kept!(Antecedents { topic, latest, earlier, times; unkept: assumed });

impl Antecedents {
    pub(crate) fn begin_sentence(&mut self) {
        self.assumed.take();
    }

    pub(crate) fn clear(&mut self) {
        self.assumed.take();
        *self.topic = Topic::default();
    }

    pub(crate) fn lose(&mut self) {
        self.clear();
        self.topic.is_lost = true;
    }

    /// Inform's manual has any heading end the topic, but Inform ends it only when one closes.
    pub(crate) fn pass_heading(&mut self) {
        self.topic.is_stale = true;
    }

    /// The subject, for want of which there is this problem.
    pub(crate) fn subject(&self, problem: impl Into<Mistake>) -> Attempt<Subject> {
        self.assume(self.topic.subject, problem)
    }

    fn assume(&self, subject: Option<Subject>, problem: impl Into<Mistake>) -> Attempt<Subject> {
        self.assumed.set(subject.filter(|_| self.topic.is_stale));
        subject.ok_or_else(|| if self.topic.is_lost { Mistake::Repeated } else { problem.into() })
    }

    pub(crate) fn referent(&self, pronoun: &Word) -> Attempt<Subject> {
        let is_ambiguous = self.topic.is_list && pronoun.is_any(&["they", "them"]);
        require(!is_ambiguous, || SentenceProblem::PronounForList)?;
        let problem = SentenceProblem::PronounWithoutSubject { pronoun: pronoun.to_string() };
        self.assume(self.topic.object, problem)
    }

    /// Adds the subject to the history, and gives the end of that.
    pub(crate) fn record(&mut self) -> Option<Occasion> {
        if let Some(Subject::Instance(instance)) = self.topic.subject
            && self.latest.is_none_or(|Occasion(latest, _)| latest != instance)
        {
            let times = self.times.get_or_default(instance);
            let occasion = Occasion(instance, std::mem::replace(times, *times + 1));
            self.earlier.insert(occasion, self.latest.replace(occasion));
        }
        *self.latest
    }

    pub(crate) fn before(&self, occasion: Occasion) -> Option<Occasion> {
        *self.earlier.get(&occasion)?
    }
}

impl Builder<'_> {
    pub(crate) fn warn_of_stale_subject(&mut self) {
        if let Some(subject) = self.antecedents.assumed.take() {
            self.antecedents.topic.is_stale = false;
            let subject = self.model.describe(subject);
            self.warn_at(self.site(), DeclarationWarning::SubjectAcrossHeading { subject });
        }
    }

    /// Moves the topic on after a sentence with these two sides.
    pub(crate) fn discuss<'w>(&mut self, left: &Term<'w>, right: Option<&Term<'w>>) {
        let is_about_thing =
            |term: &Term<'w>| matches!(self.discussed(term), Some(Subject::Instance(_)));
        // `East is the Hall` is not about east.
        let subject = self.discussed(left).filter(|&subject| match subject {
            _ if !self.is_direction(subject) => true,
            Subject::Instance(_) => !right.is_some_and(is_about_thing),
            Subject::Kind(_) => false,
        });
        let object = right.and_then(|right| self.particular(right));
        self.antecedents.record();
        let topic = &mut *self.antecedents.topic;
        topic.is_list = matches!(left.form, Form::List(_));
        topic.is_stale &= subject.is_none();
        topic.subject = subject.or(topic.subject);
        topic.object = object.or(subject).or(topic.object);
    }

    fn discussed(&self, term: &Term) -> Option<Subject> {
        match &term.form {
            Form::Related(_, inner) | Form::With(inner, _) => self.particular(inner),
            Form::Described(description) => description.kind.as_ref()?.as_base().map(Subject::Kind),
            _ => self.subject_of(term),
        }
    }

    /// What a term stands for, if it is a name and not a description.
    fn particular(&self, term: &Term) -> Option<Subject> {
        self.subject_of(term).filter(|_| matches!(term.form, Form::Value(_) | Form::Variable(_)))
    }
}
