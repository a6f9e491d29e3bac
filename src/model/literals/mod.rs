//! Values that are spelled out: numbers, truth states, characters, times, and the notations that
//! a story specifies for its own units. Texts and lists hold other words, and are read elsewhere.

mod notation;
mod numbers;
mod problem;
mod specifies;
#[cfg(test)]
mod tests;
mod times;

pub(crate) use notation::{Agreement, Notation, NotationPiece, Omission, Part, Scaling};
pub(crate) use numbers::{cardinal, ordinal};
pub(crate) use problem::LiteralProblem;
pub(crate) use specifies::{specified_kind, undivided_notations};
pub(crate) use times::clock_time;

use self::notation::Initial;
use super::kinds::{Kind, KindId, Kinds};
use crate::db::journal::{Held, kept};
use crate::db::shelf::{ByKey, Changes, Compared, Heat, Map, Watch, Whole};
use crate::syntax::{Name, Word, Words};
use rustc_hash::FxHashSet;

/// A constant that fits in one word.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Literal {
    pub kind: Kind,
    /// As it is stored at run time. For a real kind, the bits of an `f32`.
    pub value: i32,
}

impl Literal {
    /// The same number, as a real number.
    pub(crate) fn real(number: f64) -> Literal {
        Literal { kind: Kind::REAL_NUMBER, value: real_bits(number) }
    }
}

fn real_bits(number: f64) -> i32 {
    (number as f32).to_bits().cast_signed()
}

/// The ways of writing a value that a story has added to those of the language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Literals {
    /// In order of specification, which is the order they are tried in.
    notations: Held<Vec<Notation>>,
    characters: Map<Name, i32>,
    /// Set by `Use engineering notation`, which allows `1.5E3`.
    pub engineering_notation: Whole<bool, ByKey>,
    watch: Watch,
}

kept!(Literals { notations, characters, engineering_notation; unkept: watch });

/// The notations that a reader depends on.
#[derive(Hash)]
enum Asked {
    All,
    OfKind(KindId),
    WithInitial(Initial),
}

impl Compared for Literals {
    fn compare(&self, old: &Self, changes: &mut Changes) {
        let Literals { notations, characters, engineering_notation, watch } = self;
        characters.compare(&old.characters, changes);
        engineering_notation.compare(&old.engineering_notation, changes);
        if changes.turn_to(watch) {
            let alike = notations.iter().zip(&*old.notations).take_while(|(a, b)| a == b).count();
            for it in notations[alike..].iter().chain(&old.notations[alike..]) {
                for asked in [Asked::All, Asked::OfKind(it.kind), Asked::WithInitial(it.initial())]
                {
                    changes.entry(asked, Heat::Cold);
                }
            }
        }
    }
}

impl Literals {
    /// The value that these words spell, if they are a literal. An error means that they have the
    /// shape of one, but no value can be made of them.
    pub(crate) fn read(
        &self,
        kinds: &Kinds,
        words: &[Word],
    ) -> Result<Option<Literal>, LiteralProblem> {
        let literal = |kind, value| Ok(Some(Literal { kind, value }));
        if let Some(number) = numbers::whole(words) {
            return literal(Kind::NUMBER, number?);
        }
        if let Some(number) = numbers::real(words) {
            if number.uses_e && !*self.engineering_notation {
                return Err(LiteralProblem::Engineering { literal: words.spelled() });
            }
            return Ok(Some(Literal::real(number.value)));
        }
        if words.are("true/false") {
            return literal(Kind::TRUTH_STATE, words.are("true").into());
        }
        if let Some(code) = words.after("unicode").and_then(|name| self.character(name)) {
            return literal(Kind::UNICODE_CHARACTER, checked_character(code)?);
        }
        if let Some(minutes) = times::time(words).filter(|_| kinds.has(KindId::TIME)) {
            return literal(Kind::TIME, minutes);
        }
        let Some((notation, value)) = self.read_unit(words) else { return Ok(None) };
        let value = if notation.scaling.is_real { real_bits(value?) } else { value? as i32 };
        literal(notation.kind.into(), value)
    }

    /// The first notation that fits, and the value at full precision.
    fn read_unit(&self, words: &[Word]) -> Option<(&Notation, Result<f64, LiteralProblem>)> {
        if !words.iter().any(notation::has_digit) {
            return None;
        }
        let initial = Initial::of(words[0].folded());
        let alike = self.asked(Asked::WithInitial(initial)).iter();
        let mut alike = alike.filter(|notation| notation.initial() == initial);
        alike.find_map(|notation| Some((notation, notation.read(words)?)))
    }

    fn asked(&self, asked: Asked) -> &[Notation] {
        self.watch.entry(asked, Heat::Cold);
        &self.notations
    }

    fn character(&self, name: &[Word]) -> Option<i32> {
        match name {
            [word] if cardinal(word).is_some() => cardinal(word),
            _ => self.characters.get(&name.name()).copied(),
        }
    }

    /// Carries out `… translates into Unicode as …`.
    pub(crate) fn name_character(
        &mut self,
        name: &[Word],
        code: &[Word],
    ) -> Result<(), LiteralProblem> {
        let number = numbers::whole(code).and_then(Result::ok);
        let code = number.ok_or_else(|| LiteralProblem::CodeNotANumber { code: code.spelled() })?;
        let code = checked_character(code)?;
        if *self.characters.get_or_insert_with(name.name(), || code) != code {
            return Err(LiteralProblem::CharacterRenamed { name: name.spelled() });
        }
        Ok(())
    }

    /// Every notation, in order of specification.
    pub(crate) fn notations(&self) -> &[Notation] {
        self.asked(Asked::All)
    }

    /// The notations for one kind. The first is the one that others are scaled against.
    pub(crate) fn notations_of(&self, kind: KindId) -> impl Iterator<Item = &Notation> {
        self.asked(Asked::OfKind(kind)).iter().filter(move |notation| notation.kind == kind)
    }

    /// The names by which a `say` can ask for a kind's notations. A kind's printing routine takes
    /// a name's place here, counting from one, as its second argument.
    pub(crate) fn notation_names(&self, kind: KindId) -> Vec<&Name> {
        let mut seen = FxHashSet::default();
        let names = self.notations_of(kind).flat_map(|notation| &notation.names);
        names.filter(|name| seen.insert(*name)).collect()
    }
}

/// Texts are held in 16-bit characters.
fn checked_character(code: i32) -> Result<i32, LiteralProblem> {
    u16::try_from(code).map(i32::from).map_err(|_| LiteralProblem::CharacterOutOfRange { code })
}
