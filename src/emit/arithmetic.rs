//! Code for arithmetic on numbers, real numbers, times and units, and for solved equations.

use crate::db::Db;
use crate::inter::code::{call, divide, minus, negate, plug, plus, times};
use crate::inter::{Code, Value};
use crate::model::equations::{Node, Term};
use crate::model::kinds;
use crate::model::kinds::{Kind, Kinds, Operation};

/// An operation on one operand or two, each with its kind. The result has the kind that
/// [`Kinds::arithmetic`] gives.
pub fn operate(
    db: &dyn Db,
    operation: Operation,
    left: (Code, &Kind),
    right: Option<(Code, &Kind)>,
) -> Code {
    let kinds = kinds(db);
    let result = kinds
        .arithmetic(operation, left.1, right.as_ref().map(|right| right.1))
        .unwrap_or_else(|| left.1.clone());
    let is_real =
        kinds.is_real(left.1) || right.as_ref().is_some_and(|right| kinds.is_real(right.1));
    if !is_real && operation != Operation::RealSquareRoot {
        return whole_arithmetic(kinds, operation, left, right, &result);
    }
    let real = |(code, kind)| if kinds.is_real(kind) { code } else { to_real(kinds, code, kind) };
    let code = real_arithmetic(operation, [left].into_iter().chain(right).map(real));
    if kinds.is_real(&result) {
        code
    } else {
        within_a_day(to_whole(kinds, code, &result), &result)
    }
}

/// A value of one kind as one of another, where that changes only how a number is held.
pub fn cast(db: &dyn Db, code: Code, from: &Kind, to: &Kind) -> Code {
    if (from, to) == (&Kind::NUMBER, &Kind::REAL_NUMBER) {
        to_real(kinds(db), code, from)
    } else {
        code
    }
}

/// The real number that a whole number, or a unit held as one, stands for.
fn to_real(kinds: &Kinds, code: Code, kind: &Kind) -> Code {
    let stored = match code {
        Code::Value(Value::Number(number)) => Value::real(number as f32).into(),
        _ => call(plug("NUMBER_TY_to_REAL_NUMBER_TY"), [code]),
    };
    match kinds.scale(kind) {
        1 => stored,
        scale => real_arithmetic(Operation::Divide, [stored, Value::real(scale as f32).into()]),
    }
}

/// The nearest value of a kind that is held as a whole number.
fn to_whole(kinds: &Kinds, code: Code, kind: &Kind) -> Code {
    let scaled = match kinds.scale(kind) {
        1 => code,
        scale => real_arithmetic(Operation::Multiply, [code, Value::real(scale as f32).into()]),
    };
    call(plug("REAL_NUMBER_TY_to_NUMBER_TY"), [scaled])
}

fn real_arithmetic(operation: Operation, operands: impl IntoIterator<Item = Code>) -> Code {
    let function = match operation {
        Operation::Add => "REAL_NUMBER_TY_Plus",
        Operation::Subtract => "REAL_NUMBER_TY_Minus",
        Operation::Multiply => "REAL_NUMBER_TY_Times",
        Operation::Divide => "REAL_NUMBER_TY_Divide",
        Operation::Remainder => "REAL_NUMBER_TY_Remainder",
        Operation::Approximate => "REAL_NUMBER_TY_Approximate",
        Operation::Negate => "REAL_NUMBER_TY_Negate",
        Operation::SquareRoot | Operation::RealSquareRoot => "REAL_NUMBER_TY_Root",
        Operation::CubeRoot => "REAL_NUMBER_TY_Cube_Root",
    };
    call(plug(function), operands)
}

/// Each operand is stored times its scale, so products, quotients and roots need correcting.
fn whole_arithmetic(
    kinds: &Kinds,
    operation: Operation,
    left: (Code, &Kind),
    right: Option<(Code, &Kind)>,
    result: &Kind,
) -> Code {
    let scale = |kind| i128::from(kinds.scale(kind));
    let (left, left_scale, wanted) = (left.0, scale(left.1), scale(result));
    let Some((right, right_scale)) = right.map(|(code, kind)| (code, scale(kind))) else {
        return match operation {
            Operation::Negate => negate(left),
            Operation::CubeRoot => {
                call(plug("CubeRoot"), [rescale(left, left_scale, wanted.pow(3))])
            }
            _ => call(plug("SquareRoot"), [rescale(left, left_scale, wanted.pow(2))]),
        };
    };
    let code = match operation {
        Operation::Add => plus(left, right),
        Operation::Subtract => minus(left, right),
        Operation::Multiply => rescale(times(left, right), left_scale * right_scale, wanted),
        Operation::Divide => {
            call(plug("IntegerDivide"), [rescale(left, left_scale, wanted * right_scale), right])
        }
        Operation::Remainder => call(plug("IntegerRemainder"), [left, right]),
        _ => call(plug("RoundOffValue"), [left, right]),
    };
    within_a_day(code, result)
}

fn rescale(code: Code, from: i128, to: i128) -> Code {
    let factor = |ratio: i128| i32::try_from(ratio).unwrap_or(i32::MAX);
    match from.cmp(&to) {
        std::cmp::Ordering::Less => times(code, factor(to / from)),
        std::cmp::Ordering::Equal => code,
        std::cmp::Ordering::Greater => divide(code, factor(from / to)),
    }
}

/// Times go round the clock.
fn within_a_day(code: Code, kind: &Kind) -> Code {
    if *kind == Kind::TIME { call(plug("NUMBER_TY_to_TIME_TY"), [code]) } else { code }
}

/// The code for a solved equation, given the code for the symbol with each index.
pub fn calculate(db: &dyn Db, term: &Term, symbol: &mut dyn FnMut(usize) -> Code) -> Code {
    let kinds = kinds(db);
    let mut code = |operand: &Term| calculate(db, operand, symbol);
    match &term.node {
        Node::Symbol(index) => symbol(*index),
        Node::Constant(value) => (*value).into(),
        Node::Operation(operation, operands) if term.is_real => {
            real_arithmetic(*operation, operands.iter().map(code))
        }
        Node::Operation(operation, operands) => {
            let left = (code(&operands[0]), &operands[0].kind);
            let right = operands.get(1).map(|right| (code(right), &right.kind));
            whole_arithmetic(kinds, *operation, left, right, &term.kind)
        }
        Node::Power(operands) => call(plug("REAL_NUMBER_TY_Pow"), operands.iter().map(code)),
        Node::Apply(phrase, operand) => call(super::names::phrase(db, *phrase), [code(operand)]),
        Node::ToReal(operand) => to_real(kinds, code(operand), &operand.kind),
        Node::ToWhole(operand) => to_whole(kinds, code(operand), &term.kind),
    }
}
