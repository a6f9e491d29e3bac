//! Works out the word that a value stands for.

use rustc_hash::FxHashMap;

use super::Obstacle;
use super::dictionary::Words;
use super::program::{CHAIN_LIMIT, Id, Program};
use crate::glulx::Body;
use crate::inter::{Symbol, Value};

/// Evaluates values, with as much of the story's layout as is known so far.
pub(super) struct Evaluator<'a> {
    program: &'a Program<'a>,
    /// The address of each entry that has been placed, and the value of each constant worked out.
    pub known: Vec<Option<u32>>,
    pub strings: FxHashMap<&'a str, u32>,
    pub words: Option<(u32, &'a Words)>,
}

impl<'a> Evaluator<'a> {
    pub fn new(program: &'a Program<'a>) -> Self {
        Self {
            program,
            known: vec![None; program.entries.len()],
            strings: FxHashMap::default(),
            words: None,
        }
    }

    pub fn value(&mut self, value: &Value) -> Result<u32, Obstacle> {
        self.value_within(value, 0)
    }

    /// The address or value of the entry `id`.
    pub fn entry(&mut self, id: Id) -> Result<u32, Obstacle> {
        self.entry_within(id, 0)
    }

    /// The value exported as `name`, which must be within `range` to serve as `what`.
    pub fn setting(
        &mut self,
        name: &str,
        what: &'static str,
        range: std::ops::Range<u32>,
    ) -> Result<u32, Obstacle> {
        within(self.value(&Symbol::plug(name).into())?, what, range)
    }

    fn value_within(&mut self, value: &Value, depth: usize) -> Result<u32, Obstacle> {
        match value {
            Value::Number(number) => Ok(number.cast_unsigned()),
            Value::Real(bits) => Ok(*bits),
            Value::Text(text) => self.strings.get(&**text).copied().ok_or(Obstacle::NotKnownInTime),
            Value::Word { text, .. } => {
                let address =
                    self.words.and_then(|(start, words)| Some(start + words.offset(text)?));
                address.ok_or(Obstacle::NotKnownInTime)
            }
            Value::Symbol(symbol) => self.entry_within(self.program.resolve(*symbol)?, depth),
            Value::Computed(arithmetic, operands) => {
                let mut result = None;
                for operand in operands.iter() {
                    let operand = self.value_within(operand, depth + 1)?.cast_signed();
                    let next = result.map_or(Some(operand), |left| arithmetic.apply(left, operand));
                    result =
                        Some(next.ok_or(Obstacle::OutOfRange { what: "a divisor", value: 0 })?);
                }
                Ok(result.unwrap_or(0).cast_unsigned())
            }
        }
    }

    fn entry_within(&mut self, id: Id, depth: usize) -> Result<u32, Obstacle> {
        if let Some(known) = self.known[id] {
            return Ok(known);
        }
        let entry = &self.program.entries[id];
        let Body::Alias(value) = &*entry.body else { return Err(Obstacle::NotKnownInTime) };
        if depth > CHAIN_LIMIT {
            return Err(Obstacle::Circular { name: entry.symbol });
        }
        let value = self.value_within(value, depth + 1)?;
        self.known[id] = Some(value);
        Ok(value)
    }
}

/// `value`, if it is within `range` and so can serve as `what`.
pub(super) fn within(
    value: u32,
    what: &'static str,
    range: std::ops::Range<u32>,
) -> Result<u32, Obstacle> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(Obstacle::OutOfRange { what, value: value.cast_signed() })
    }
}
