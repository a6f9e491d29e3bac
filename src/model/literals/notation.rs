//! A notation for a unit, such as `$9.99` or `5 ft 11 in`, and the reading of values written in it.

use std::hash::{Hash, Hasher};

use super::{LiteralProblem, numbers};
use crate::model::kinds::KindId;
use crate::syntax::{Name, Word, Words};
use smol_str::SmolStr;

const MAX_PARTS: usize = 10;
const MAX_TOKENS: usize = 100;

/// One way to write the values of a unit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Notation {
    pub kind: KindId,
    /// The tokens of each of its words.
    pub words: Vec<Vec<NotationPiece>>,
    pub parts: Vec<Part>,
    pub scaling: Scaling,
    /// Whether a value may be negative.
    pub is_signed: bool,
    pub agreement: Agreement,
    /// The names that ask for it in a `say`, such as `in metres`.
    pub names: Vec<Name>,
    /// It came first in its sentence, and so is the one printed by default.
    pub is_primary: bool,
    /// It was given as `equivalent to` another, and is printed only on request.
    pub is_equivalent: bool,
}

/// A piece of a notation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NotationPiece {
    /// A whole word with no digits in it.
    Word(SmolStr),
    /// A character that shares a word with a number.
    Symbol(char),
    /// The number with this index among the notation's parts.
    Part(usize),
}

/// One of the numbers in a notation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    /// One more than its greatest value. The first part is not held to this.
    pub range: i32,
    /// What one of it adds to the whole.
    pub multiplier: i32,
    pub name: Option<Name>,
    pub omission: Omission,
    pub leading_zeros: bool,
}

/// Whether a value may stop short of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Omission {
    Never,
    /// It may stop just before the number.
    Optional,
    /// It may also leave out the words or symbols that lead up to the number.
    WithPreamble,
}

/// Which amounts a notation is printed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Agreement {
    Any,
    Singular,
    Plural,
}

/// How the amount written becomes the value stored: `amount * multiplier + offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scaling {
    /// If not, the multiplier and offset are whole numbers that fit in a word.
    pub is_real: bool,
    pub multiplier: f64,
    pub offset: f64,
}

// Neither number is ever NaN: `specify` refuses all but finite ones.
impl Eq for Scaling {}

impl Hash for Scaling {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.is_real, self.multiplier.to_bits(), self.offset.to_bits()).hash(state);
    }
}

/// What a value starts with, in lower case: `None` for a digit or a sign.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Initial(Option<char>);

impl Initial {
    pub(super) fn of(text: &str) -> Initial {
        let first = text.chars().flat_map(char::to_lowercase).next();
        Initial(first.filter(|it| !matches!(it, '0'..='9' | '-')))
    }
}

pub(super) fn has_digit(word: &Word) -> bool {
    word.folded().bytes().any(|byte| byte.is_ascii_digit())
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Splits off a number with, if `decimal`, a point and more digits.
fn split_number(text: &str, decimal: bool) -> (&str, &str) {
    let (whole, rest) = split_digits(text);
    match rest.strip_prefix('.').map(split_digits) {
        Some((fraction, rest)) if decimal && !whole.is_empty() && !fraction.is_empty() => {
            text.split_at(text.len() - rest.len())
        }
        _ => (whole, rest),
    }
}

/// Splits off a decimal number and any exponent, as in `1.5x10^-3`.
fn split_real(text: &str) -> (&str, &str) {
    let (_, mut rest) = split_number(text, true);
    if let Some(power) = rest.strip_prefix(['x', '*']).and_then(|rest| rest.strip_prefix("10^")) {
        rest = split_digits(power.strip_prefix(['+', '-']).unwrap_or(power)).1;
    }
    text.split_at(text.len() - rest.len())
}

/// A number as it stood in a literal.
struct Written<'a> {
    is_negative: bool,
    digits: &'a str,
}

impl Notation {
    /// The unscaled notation that an example shows. `1.0kg` asks for real arithmetic.
    pub(super) fn from_example(kind: KindId, example: &[Word]) -> Result<Self, LiteralProblem> {
        let mut notation = Notation {
            kind,
            words: Vec::new(),
            parts: Vec::new(),
            scaling: Scaling { is_real: false, multiplier: 1.0, offset: 0.0 },
            is_signed: false,
            agreement: Agreement::Any,
            names: Vec::new(),
            is_primary: false,
            is_equivalent: false,
        };
        let too_large = || LiteralProblem::TooLarge { literal: example.spelled() };
        for word in example {
            let tokens = match has_digit(word) {
                true => notation.add_parts(word.spelling()).ok_or_else(too_large)?,
                false => vec![NotationPiece::Word(word.spelling().clone())],
            };
            notation.words.push(tokens);
        }
        if notation.parts.is_empty() {
            return Err(LiteralProblem::WithoutNumber { notation: example.spelled() });
        }
        if notation.parts.len() > MAX_PARTS || notation.words.iter().flatten().count() > MAX_TOKENS
        {
            return Err(LiteralProblem::TooComplicated { notation: example.spelled() });
        }
        for index in (1..notation.parts.len()).rev() {
            let Part { range, multiplier, .. } = notation.parts[index];
            notation.parts[index - 1].multiplier =
                multiplier.checked_mul(range).ok_or_else(too_large)?;
        }
        Ok(notation)
    }

    /// Takes apart a word of the example that has digits. `None` if a number is too large.
    fn add_parts(&mut self, mut text: &str) -> Option<Vec<NotationPiece>> {
        let mut tokens = Vec::new();
        while let Some(symbol) = text.chars().next() {
            let is_first = self.parts.is_empty();
            let unsigned = text.strip_prefix('-').filter(|_| is_first).unwrap_or(text);
            let (digits, rest) = split_digits(unsigned);
            if digits.is_empty() {
                tokens.push(NotationPiece::Symbol(symbol));
                text = &text[symbol.len_utf8()..];
                continue;
            }
            let after_point = rest.strip_prefix(".0").filter(|_| is_first);
            self.is_signed |= symbol == '-';
            self.scaling.is_real |= after_point.is_some();
            tokens.push(NotationPiece::Part(self.parts.len()));
            self.parts.push(Part {
                range: digits.parse::<i32>().ok()?.checked_add(1)?,
                multiplier: 1,
                name: None,
                omission: Omission::Never,
                leading_zeros: true,
            });
            text = after_point.unwrap_or(rest);
        }
        Some(tokens)
    }

    /// That of every value that is written in it.
    pub(super) fn initial(&self) -> Initial {
        match self.words.iter().flatten().next() {
            Some(NotationPiece::Word(word)) => Initial::of(word),
            Some(NotationPiece::Symbol(symbol)) => Initial::of(symbol.encode_utf8(&mut [0; 4])),
            Some(NotationPiece::Part(_)) | None => Initial(None),
        }
    }

    /// The value to store for these words, if they are in this notation.
    pub(super) fn read(&self, words: &[Word]) -> Option<Result<f64, LiteralProblem>> {
        let numbers = self.numbers_in(words)?;
        if !self.scaling.is_real {
            return Some(self.pack(&numbers, words.spelled()).map(f64::from));
        }
        let Written { is_negative, digits } = numbers.first()?;
        let amount = numbers::real_in_digits(digits)?.value;
        let amount = if *is_negative { -amount } else { amount };
        Some(Ok(amount * self.scaling.multiplier + self.scaling.offset))
    }

    /// Matches words against the tokens, and gives what stood for each part.
    fn numbers_in<'a>(&self, words: &'a [Word]) -> Option<Vec<Written<'a>>> {
        if words.len() > self.words.len() {
            return None;
        }
        let mut numbers = Vec::new();
        for (index, tokens) in self.words.iter().enumerate() {
            let mut text = words.get(index).map_or("", |word| word.folded());
            for token in tokens {
                if text.is_empty() {
                    let is_end = index + 1 >= words.len() && self.may_stop(numbers.len(), token);
                    return is_end.then_some(numbers);
                }
                text = self.match_token(token, text, &mut numbers)?;
            }
            if !text.is_empty() {
                return None;
            }
        }
        Some(numbers)
    }

    fn may_stop(&self, next_part: usize, next_token: &NotationPiece) -> bool {
        match self.parts.get(next_part).map(|part| part.omission) {
            Some(Omission::WithPreamble) => true,
            Some(Omission::Optional) => matches!(next_token, NotationPiece::Part(_)),
            _ => false,
        }
    }

    /// What is left of a lower-case word after the token.
    fn match_token<'a>(
        &self,
        token: &NotationPiece,
        text: &'a str,
        numbers: &mut Vec<Written<'a>>,
    ) -> Option<&'a str> {
        match token {
            NotationPiece::Word(word) => {
                word.chars().flat_map(char::to_lowercase).eq(text.chars()).then_some("")
            }
            NotationPiece::Symbol(symbol) => {
                symbol.to_lowercase().try_fold(text, |text, symbol| text.strip_prefix(symbol))
            }
            NotationPiece::Part(_) => {
                let unsigned = text.strip_prefix('-').unwrap_or(text);
                let (digits, rest) = match self.scaling.is_real {
                    true => split_real(unsigned),
                    false => split_number(unsigned, self.scaling.multiplier > 1.0),
                };
                numbers.push(Written { is_negative: unsigned.len() < text.len(), digits });
                (!digits.is_empty()).then_some(rest)
            }
        }
    }

    /// Combines the parts of a whole-number value, and scales it.
    fn pack(&self, numbers: &[Written], literal: String) -> Result<i32, LiteralProblem> {
        let is_negative = numbers.first().is_some_and(|number| number.is_negative);
        if numbers.iter().skip(1).any(|number| number.is_negative) {
            return Err(LiteralProblem::InnerPartNegative { literal });
        }
        if is_negative && !self.is_signed {
            return Err(LiteralProblem::NeverNegative { literal });
        }
        let mut total = 0i128;
        for (index, (number, part)) in numbers.iter().zip(&self.parts).enumerate() {
            let (whole, fraction) = number.digits.split_once('.').unwrap_or((number.digits, ""));
            let step = 10i128.checked_pow(fraction.len() as u32);
            let multiplier = self.scaling.multiplier as i128;
            let Some(step) = step.filter(|step| multiplier % step == 0) else {
                return Err(LiteralProblem::TooPrecise { literal });
            };
            let Ok(amount) = format!("{whole}{fraction}").parse::<u32>().map(i128::from) else {
                return Err(LiteralProblem::TooLarge { literal });
            };
            if index > 0 && amount / step >= part.range.into() {
                return Err(LiteralProblem::PartTooLarge { literal, most: part.range - 1 });
            }
            total += amount * i128::from(part.multiplier) * (multiplier / step);
        }
        let value = if is_negative { -total } else { total } + self.scaling.offset as i128;
        i32::try_from(value).map_err(|_| LiteralProblem::TooLarge { literal })
    }
}
