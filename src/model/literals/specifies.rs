//! Sentences with the verb `specifies`, which give units their notations and their products.

use super::{Agreement, LiteralProblem, Literals, Notation, Omission, Part, Scaling, numbers};
use crate::model::kinds::{Kind, KindId, Kinds};
use crate::syntax::{Word, Words};

/// How a sentence sizes its notations.
#[derive(Clone, Copy)]
enum Scale {
    Up(f64),
    Down(f64),
    At(f64),
    /// One of the new unit is stored as this.
    Equivalent(f64),
}

/// What follows the kind in `… specifies a length scaled up by 1000`.
struct Tail<'a> {
    scale: Scale,
    offset: f64,
    parts: Option<&'a [Word]>,
}

const TAIL_OPENINGS: &[&str] = &["with parts", "scaled up/down/at", "offset by", "equivalent to"];

/// The items of a list divided by commas and `and`.
fn listed(words: &[Word]) -> impl Iterator<Item = &[Word]> {
    words.divided_at(",/and").into_iter().filter(|item| !item.is_empty())
}

/// Splits off a final note in brackets.
fn split_note(words: &[Word]) -> (&[Word], &[Word]) {
    let opening = words.unbracketed().last().filter(|&index| index > 0).unwrap_or(words.len());
    match words[opening..].inside("(") {
        Some(note) => (&words[..opening], note),
        None => (words, &[]),
    }
}

/// Divides `1 pt (in pints) 1 pint (singular)`, which lacks an `or`, as Inform does: into the first
/// notation, what is passed over, and the last notes.
fn split_notation(words: &[Word]) -> [&[Word]; 3] {
    let (example, notes) = split_note(words);
    let first_note = example.unbracketed().skip(1).find(|&index| example[index].is("("));
    match first_note.filter(|_| !notes.is_empty()) {
        Some(index) => [&example[..index], &example[index..], notes],
        None => [example, &[], notes],
    }
}

/// The notations before `specifies` that are passed over for want of an `or`.
pub(crate) fn undivided_notations(subject: &[Word]) -> impl Iterator<Item = &[Word]> {
    let passed = subject.divided_at("or").into_iter().map(|words| split_notation(words)[1]);
    passed.filter_map(|words| Some(&words[words.unbracketed().nth(1)?..]))
}

/// Divides what follows `specifies` into the name of a kind and all that is said after it.
pub(crate) fn specified_kind(object: &[Word]) -> (&[Word], &[Word]) {
    let opens_tail =
        |&index: &usize| TAIL_OPENINGS.iter().any(|it| object[index..].after(it).is_some());
    object.split_at((1..object.len()).find(opens_tail).unwrap_or(object.len()))
}

impl Literals {
    /// Carries out `subject specifies object`.
    pub(crate) fn specify(
        &mut self,
        kinds: &mut Kinds,
        subject: &[Word],
        object: &[Word],
    ) -> Result<(), LiteralProblem> {
        let (name, tail) = specified_kind(object);
        let kind = kinds.parse_articled(name);
        let kind = kind.ok_or_else(|| LiteralProblem::NotAKind { words: name.spelled() })?;

        if let Some((left, right)) = subject.around("times") {
            match (kinds.parse_articled(left), kinds.parse_articled(right)) {
                (Some(left), Some(right)) => {
                    return Ok(kinds.specify_product(&left, &right, &kind)?);
                }
                (Some(_), None) => {
                    return Err(LiteralProblem::FactorNotAKind { words: right.spelled() });
                }
                (None, Some(_)) => {
                    return Err(LiteralProblem::FactorNotAKind { words: left.spelled() });
                }
                (None, None) => {}
            }
        }

        let id = kind.head();
        if kinds[id].identifier.is_some() {
            return Err(LiteralProblem::BuiltInKind { kind: kinds.name(&kind) });
        }
        if !kinds.make_unit(id) {
            return Err(LiteralProblem::NotNumerical { kind: kinds.name(&kind) });
        }
        let tail = self.read_tail(kinds, &kind, tail)?;
        self.add_notations(kinds, id, subject, &tail)
    }

    fn add_notations(
        &mut self,
        kinds: &mut Kinds,
        id: KindId,
        subject: &[Word],
        tail: &Tail<'_>,
    ) -> Result<(), LiteralProblem> {
        let mut scaling = None;
        for alternative in subject.divided_at("or") {
            let alternative = alternative.before(",").unwrap_or(alternative);
            let mut notation = self.read_notation(kinds, id, alternative, tail)?;
            notation.is_primary = scaling.is_none();
            notation.scaling = match scaling {
                Some(scaling) => scaling,
                None => *scaling.insert(self.make_room_for(kinds, &notation, tail)?),
            };
            self.notations.push(notation);
        }
        self.allow_signs_if_scaled(id);
        Ok(())
    }

    fn read_tail<'a>(
        &self,
        kinds: &Kinds,
        kind: &Kind,
        words: &'a [Word],
    ) -> Result<Tail<'a>, LiteralProblem> {
        let mut tail =
            Tail { scale: Scale::Up(1.0), offset: 0.0, parts: words.after("with parts") };
        if words.is_empty() || tail.parts.is_some() {
            return Ok(tail);
        }
        let amount = |words: &[Word]| match self.read_unit(words) {
            Some((notation, value)) if notation.kind == kind.head() => value,
            _ => Err(LiteralProblem::WrongKindOfAmount {
                amount: words.spelled(),
                kind: kinds.a_name(kind),
            }),
        };
        if let Some(equivalent) = words.after("equivalent to") {
            tail.scale = Scale::Equivalent(amount(equivalent)?);
            return Ok(tail);
        }
        let unscaled = words.after("offset by").map(|offset| (&[][..], offset));
        let (scale, offset) =
            unscaled.or_else(|| words.around("offset by")).unwrap_or((words, &[]));
        if !offset.is_empty() {
            tail.offset = amount(offset)?;
        }
        if !scale.is_empty() {
            tail.scale = read_scale(kinds, kind, scale)?;
        }
        Ok(tail)
    }

    /// One of a sentence's alternatives, not yet scaled: `1 metre (singular, in metres)`.
    fn read_notation(
        &self,
        kinds: &Kinds,
        id: KindId,
        words: &[Word],
        tail: &Tail,
    ) -> Result<Notation, LiteralProblem> {
        let [example, _, notes] = split_notation(words);
        let rival = match self.read_unit(example) {
            Some((notation, _)) => Some(notation.kind.into()),
            None => self.read(kinds, example).ok().flatten().map(|literal| literal.kind),
        };
        if let Some(rival) = rival {
            return Err(LiteralProblem::Taken {
                notation: example.spelled(),
                kind: kinds.a_name(&rival),
            });
        }
        let mut notation = Notation::from_example(id, example)?;
        notation.scaling.is_real |= kinds.is_real(&id.into());
        if notation.scaling.is_real && notation.parts.len() > 1 {
            return Err(LiteralProblem::RealWithParts { notation: example.spelled() });
        }
        notation.is_equivalent = matches!(tail.scale, Scale::Equivalent(_));
        for note in listed(notes) {
            match note {
                _ if note.are("singular") => notation.agreement = Agreement::Singular,
                _ if note.are("plural") => notation.agreement = Agreement::Plural,
                [first, _, ..] if first.is("in") => notation.names.push(note.name()),
                _ => return Err(LiteralProblem::UnknownNote { note: note.spelled() }),
            }
        }
        if let Some(names) = tail.parts {
            name_parts(&mut notation.parts, names)?;
        }
        Ok(notation)
    }

    /// The scaling for a new notation. Earlier ones are rescaled if it needs a finer grain.
    fn make_room_for(
        &mut self,
        kinds: &mut Kinds,
        notation: &Notation,
        tail: &Tail,
    ) -> Result<Scaling, LiteralProblem> {
        let (id, is_real) = (notation.kind, notation.scaling.is_real);
        let (Scale::Up(amount)
        | Scale::Down(amount)
        | Scale::At(amount)
        | Scale::Equivalent(amount)) = tail.scale;
        if amount <= 0.0 {
            return Err(LiteralProblem::ScaleNotPositive);
        }
        let benchmark = self.notations_of(id).next().map(|first| first.scaling.multiplier);
        let mut refinement = 1.0;
        let multiplier = match (tail.scale, benchmark) {
            (Scale::At(_), None) if !is_real => amount,
            (_, None) if amount == 1.0 => 1.0,
            (_, None) => return Err(LiteralProblem::NothingToScale),
            (Scale::At(_), Some(_)) if amount != 1.0 => return Err(LiteralProblem::ScaledAtTwice),
            (Scale::Equivalent(_), _) => amount,
            (Scale::Up(_) | Scale::At(_), Some(benchmark)) => benchmark * amount,
            (Scale::Down(_), Some(benchmark)) if is_real => benchmark / amount,
            (Scale::Down(_), Some(benchmark)) => {
                let common = f64::from(Kinds::common_scale(benchmark as i32, amount as i32));
                refinement = common / benchmark;
                common / amount
            }
        };
        let limit = if is_real { f32::MAX.into() } else { f64::from(i32::MAX) };
        let refined = self.notations_of(id).map(|earlier| earlier.scaling.multiplier * refinement);
        if !refined.chain([multiplier, tail.offset.abs()]).all(|size| size < limit) {
            return Err(LiteralProblem::TooLarge { literal: amount.to_string() });
        }
        for earlier in self.notations.iter_mut().filter(|earlier| earlier.kind == id) {
            earlier.scaling.multiplier *= refinement;
            earlier.scaling.offset *= refinement;
            earlier.scaling.is_real = is_real;
        }
        if is_real {
            kinds.make_real(id);
        } else {
            kinds.set_scale(id, benchmark.map_or(multiplier, |size| size * refinement) as i32);
        }
        Ok(Scaling { is_real, multiplier, offset: tail.offset * refinement })
    }

    /// A unit with several sizes is a measurement, and measurements can be negative.
    fn allow_signs_if_scaled(&mut self, id: KindId) {
        if self.notations_of(id).any(|notation| notation.scaling.multiplier != 1.0) {
            let notations = self.notations.iter_mut().filter(|notation| notation.kind == id);
            notations.for_each(|notation| notation.is_signed = true);
        }
    }
}

/// `scaled up by 1000`, `scaled down by 2.5` or `scaled at 100`.
fn read_scale(kinds: &Kinds, kind: &Kind, words: &[Word]) -> Result<Scale, LiteralProblem> {
    let (scale, amount): (fn(f64) -> Scale, _) = match words.after("scaled up/down by") {
        Some(amount) if words[1].is("up") => (Scale::Up, amount),
        Some(amount) => (Scale::Down, amount),
        None => (Scale::At, words.after("scaled at").unwrap_or(words)),
    };
    if let Some(whole) = numbers::whole(amount) {
        return Ok(scale(whole?.into()));
    }
    match numbers::real(amount) {
        Some(real) if kinds.is_real(kind) => Ok(scale(real.value)),
        Some(_) => Err(LiteralProblem::NeedsReal { kind: kinds.name(kind) }),
        None => Err(LiteralProblem::WrongKindOfAmount {
            amount: amount.spelled(),
            kind: "a number".into(),
        }),
    }
}

/// `dollars and cents (optional, preamble optional)`.
fn name_parts(parts: &mut [Part], words: &[Word]) -> Result<(), LiteralProblem> {
    let names: Vec<_> = listed(words).map(split_note).collect();
    if names.len() != parts.len() {
        return Err(LiteralProblem::PartsMiscounted { parts: parts.len(), names: names.len() });
    }
    for (index, (name, options)) in names.into_iter().enumerate() {
        if parts.iter().any(|part| part.name == Some(name.name())) {
            return Err(LiteralProblem::PartNameRepeated { name: name.spelled() });
        }
        let part = &mut parts[index];
        part.name = Some(name.name());
        for option in listed(options) {
            match option.name().as_str() {
                "optional" if part.omission == Omission::WithPreamble => {}
                "optional" => part.omission = Omission::Optional,
                "preamble optional" => part.omission = Omission::WithPreamble,
                "without leading zeros" => part.leading_zeros = false,
                _ => return Err(LiteralProblem::UnknownPartOption { option: option.spelled() }),
            }
        }
    }
    let mut optional = (0..parts.len()).filter(|&index| parts[index].omission != Omission::Never);
    match (optional.next(), optional.next()) {
        (Some(0), _) => Err(LiteralProblem::FirstPartOptional),
        (_, Some(_)) => Err(LiteralProblem::SeveralPartsOptional),
        _ => Ok(()),
    }
}
