//! Rearranging an equation, by undoing in turn each operation that stands over the unknown.

use super::parsing::Expression;
use crate::db::Db;
use crate::model::kinds::{Kind, Operation};
use crate::model::literals::Literal;
use crate::model::phrases::maths_function;

impl Expression {
    fn count(&self, symbol: usize) -> usize {
        match self {
            Self::Symbol(own) => usize::from(*own == symbol),
            Self::Constant(_) => 0,
            Self::Unary(_, operand) | Self::Root(_, operand) | Self::Apply(_, operand) => {
                operand.count(symbol)
            }
            Self::Binary(_, operands) | Self::Power(operands) => {
                operands.iter().map(|it| it.count(symbol)).sum()
            }
        }
    }
}

/// What the unknown equals, if it appears once and all that is done to it can be undone.
pub(super) fn isolate(
    db: &dyn Db,
    unknown: usize,
    left: Expression,
    right: Expression,
) -> Option<Expression> {
    let (mut side, mut other) = match (left.count(unknown), right.count(unknown)) {
        (1, 0) => (left, right),
        (0, 1) => (right, left),
        _ => return None,
    };
    loop {
        (side, other) = match side {
            Expression::Symbol(_) => return Some(other),
            Expression::Unary(operation, operand) => {
                (*operand, Expression::Unary(operation, other.into()))
            }
            Expression::Binary(operation, operands) => undo(operation, *operands, other, unknown),
            Expression::Power(operands) => match *operands {
                [base, Expression::Constant(Literal { kind: Kind::NUMBER, value })]
                    if value > 0 =>
                {
                    (base, Expression::Root(value, other.into()))
                }
                [base, exponent] if exponent.count(unknown) == 0 => {
                    let reciprocal = Expression::binary(
                        Operation::Divide,
                        Expression::Constant(Literal::real(1.0)),
                        exponent,
                    );
                    (base, Expression::Power(Box::new([other, reciprocal])))
                }
                _ => return None,
            },
            Expression::Apply(name, operand) => {
                let inverse =
                    maths_function(db, &name)?.signature.maths_name.as_ref()?.inverse.clone()?;
                maths_function(db, &inverse)?;
                (*operand, Expression::Apply(inverse, other.into()))
            }
            Expression::Constant(_) | Expression::Root(..) => return None,
        };
    }
}

/// From `left ∘ right = other` to the operand that has the unknown, and what that equals.
fn undo(
    operation: Operation,
    [left, right]: [Expression; 2],
    other: Expression,
    unknown: usize,
) -> (Expression, Expression) {
    let inverse = match operation {
        Operation::Add => Operation::Subtract,
        Operation::Subtract => Operation::Add,
        Operation::Multiply => Operation::Divide,
        _ => Operation::Multiply,
    };
    if left.count(unknown) > 0 {
        (left, Expression::binary(inverse, other, right))
    } else if matches!(operation, Operation::Add | Operation::Multiply) {
        (right, Expression::binary(inverse, other, left))
    } else {
        (right, Expression::binary(operation, left, other))
    }
}
