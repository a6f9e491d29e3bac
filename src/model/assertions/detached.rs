//! Readings that are kept from one pass to another, and so cannot borrow their words.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::parse::description::Description;
use super::parse::sentence::{Sentence, Special};
use super::parse::term::{Form, Term};
use super::settle::claims::Claim;
use crate::model::nouns::structure::{NounPhrase, Shape};
use crate::syntax::{Word, Wording};

/// Something that has runs of a sentence's words in it.
pub(super) trait Worded {
    type With<'v>: Worded;

    /// The same, with what `swap` gives in place of each run. They always come in one order.
    fn swapping<'v>(&self, swap: &mut impl FnMut(&[Word]) -> &'v [Word]) -> Self::With<'v>;
}

/// A reading with no words in it, and the words that it had.
pub(super) struct Detached<T>(Arc<Parts<T>>);

struct Parts<T> {
    outline: T,
    words: Wording,
    /// Where in `words` each run is.
    runs: SmallVec<[Range<u32>; 4]>,
}

impl<T> Clone for Detached<T> {
    fn clone(&self) -> Self {
        Detached(self.0.clone())
    }
}

impl<T: Hash> Hash for Detached<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.outline.hash(state);
        self.runs().for_each(|run| run.hash(state));
    }
}

/// Where `part` is, if it was taken from `whole`.
fn run_within(whole: &[Word], part: &[Word]) -> Option<Range<usize>> {
    let start = part.first().map_or(Some(0), |first| whole.element_offset(first))?;
    Some(start..start + part.len())
}

impl<T> Detached<T> {
    /// Any words that were not taken from `sentence` are copied.
    pub(super) fn of(reading: &impl Worded<With<'static> = T>, sentence: &Wording) -> Self {
        let (mut runs, mut others) = (SmallVec::new(), Vec::new());
        let outline = reading.swapping(&mut |part| {
            let run = run_within(sentence, part).unwrap_or_else(|| {
                others.extend_from_slice(part);
                let end = sentence.len() + others.len();
                end - part.len()..end
            });
            runs.push(run.start as u32..run.end as u32);
            &[]
        });
        let words = match others.is_empty() {
            true => sentence.clone(),
            false => sentence.iter().cloned().chain(others).collect(),
        };
        Detached(Arc::new(Parts { outline, words, runs }))
    }

    /// What the runs of the [attached](Detached::attached) reading are taken from.
    pub(super) fn words(&self) -> &Wording {
        &self.0.words
    }

    fn runs(&self) -> impl Iterator<Item = &[Word]> {
        self.0.runs.iter().map(|run| &self.0.words[run.start as usize..run.end as usize])
    }

    pub(super) fn attached(&self) -> T::With<'_>
    where
        T: Worded,
    {
        let mut runs = self.runs();
        self.0.outline.swapping(&mut |_| runs.next().expect("each run was noted"))
    }
}

impl Worded for Claim<'_> {
    type With<'v> = Claim<'v>;

    fn swapping<'v>(&self, swap: &mut impl FnMut(&[Word]) -> &'v [Word]) -> Claim<'v> {
        match *self {
            Claim::Qualify(subject, quality) => Claim::Qualify(subject, quality),
            Claim::Assign(subject, property, ref value) => {
                Claim::Assign(subject, property, value.swapping(swap))
            }
            Claim::Setting(subject, words) => Claim::Setting(subject, swap(words)),
            Claim::Equate(instance, ref value, sides) => {
                Claim::Equate(instance, value.clone(), sides.map(swap))
            }
            Claim::Appearance(subject, words) => Claim::Appearance(subject, swap(words)),
            Claim::Initialise(variable, ref value) => {
                Claim::Initialise(variable, value.swapping(swap))
            }
            Claim::Relate { relation, ref terms, one_way } => {
                Claim::Relate { relation, terms: terms.swapping(swap).into(), one_way }
            }
            Claim::Connect { from, direction, to } => Claim::Connect { from, direction, to },
            Claim::Locate(object, whereabouts) => Claim::Locate(object, whereabouts),
            Claim::Outcomes(rulebook, words) => Claim::Outcomes(rulebook, swap(words)),
            Claim::Share(scope, parts) => Claim::Share(scope, parts.map(swap)),
            Claim::Tabulate(ref definition) => Claim::Tabulate(definition.clone()),
            Claim::Title(words) => Claim::Title(swap(words)),
            Claim::Special(special) => Claim::Special(special.swapping(swap)),
        }
    }
}

impl Worded for [Term<'_>; 2] {
    type With<'v> = [Term<'v>; 2];

    fn swapping<'v>(&self, swap: &mut impl FnMut(&[Word]) -> &'v [Word]) -> [Term<'v>; 2] {
        self.each_ref().map(|term| term.swapping(swap))
    }
}

impl Worded for Special<'_> {
    type With<'v> = Special<'v>;

    fn swapping<'v>(&self, swap: &mut impl FnMut(&[Word]) -> &'v [Word]) -> Special<'v> {
        Special { form: self.form, subject: swap(self.subject), object: swap(self.object) }
    }
}

impl Worded for Sentence<'_> {
    type With<'v> = Sentence<'v>;

    fn swapping<'v>(&self, swap: &mut impl FnMut(&[Word]) -> &'v [Word]) -> Sentence<'v> {
        match self {
            Sentence::Title(words) => Sentence::Title(swap(words)),
            Sentence::Text(words) => Sentence::Text(swap(words)),
            Sentence::Predication { subject, object, existential } => Sentence::Predication {
                subject: subject.swapping(swap),
                object: object.swapping(swap),
                existential: *existential,
            },
            Sentence::Existence(things) => Sentence::Existence(things.swapping(swap)),
            Sentence::Possession { owner, object } => {
                Sentence::Possession { owner: owner.swapping(swap), object: swap(object) }
            }
            Sentence::Special(special) => Sentence::Special(special.swapping(swap)),
        }
    }
}

impl Worded for NounPhrase<'_> {
    type With<'v> = NounPhrase<'v>;

    fn swapping<'v>(&self, swap: &mut impl FnMut(&[Word]) -> &'v [Word]) -> NounPhrase<'v> {
        let shape = match &self.shape {
            Shape::Plain => Shape::Plain,
            Shape::List(items) => Shape::List(items.iter().map(|it| it.swapping(swap)).collect()),
            Shape::With(head, settings) => Shape::With(head.swapping(swap).into(), swap(settings)),
            Shape::Called(head, name) => Shape::Called(head.swapping(swap).into(), swap(name)),
            Shape::Related(predicate, verb, object) => {
                Shape::Related(*predicate, swap(verb), object.swapping(swap).into())
            }
            Shape::OnPlayer(how) => Shape::OnPlayer(*how),
            Shape::KindOf(parent) => {
                Shape::KindOf(parent.as_ref().map(|parent| parent.swapping(swap).into()))
            }
        };
        NounPhrase { words: swap(self.words), shape }
    }
}

impl Worded for Term<'_> {
    type With<'v> = Term<'v>;

    fn swapping<'v>(&self, swap: &mut impl FnMut(&[Word]) -> &'v [Word]) -> Term<'v> {
        Term { words: swap(self.words), form: self.form.swapping(swap) }
    }
}

impl Worded for Form<'_> {
    type With<'v> = Form<'v>;

    fn swapping<'v>(&self, swap: &mut impl FnMut(&[Word]) -> &'v [Word]) -> Form<'v> {
        match self {
            Form::Value(value) => Form::Value(value.clone()),
            Form::Variable(variable) => Form::Variable(*variable),
            Form::Unknown => Form::Unknown,
            Form::Called(what, name) => Form::Called(what.swapping(swap).into(), swap(name)),
            Form::Described(description) => Form::Described(Description {
                kind: description.kind.clone(),
                object: description.object,
                qualities: description.qualities.clone(),
                count: description.count,
                calling: swap(description.calling),
                clause: description.clause.as_ref().map(|clause| clause.swapping(swap).into()),
                names: description.names.clone(),
            }),
            Form::Every(kind) => Form::Every(*kind),
            Form::Varying(kind) => Form::Varying(kind.clone()),
            Form::KindOf(parent) => Form::KindOf(parent.swapping(swap).into()),
            Form::List(items) => Form::List(items.iter().map(|it| it.swapping(swap)).collect()),
            Form::With(head, settings) => Form::With(head.swapping(swap).into(), swap(settings)),
            Form::Related(predicate, to) => Form::Related(*predicate, to.swapping(swap).into()),
            Form::PropertyOf(property, owner) => {
                Form::PropertyOf(*property, owner.swapping(swap).into())
            }
            Form::Here => Form::Here,
            Form::Nowhere => Form::Nowhere,
        }
    }
}
