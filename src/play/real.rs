//! The instructions for real numbers, of one word or of two.

use num_traits::Float;

use crate::backend::glulx::Opcode;
use crate::backend::glulx::Opcode::*;

/// What an instruction of double precision comes to.
pub(super) enum Double {
    Word(u32),
    /// The low word and then the high, as they are stored.
    Words((u32, u32)),
    IsTaken(bool),
}

/// The result of `opcode`, if it is single-precision arithmetic with one result.
pub(super) fn result(opcode: Opcode, first: u32, second: u32) -> Option<u32> {
    let (x, y) = (f32::from_bits(first), f32::from_bits(second));
    match opcode {
        Ftonumz => Some(to_integer(x.trunc())),
        Ftonumn => Some(to_integer(x.round())),
        Numtof => Some((first.cast_signed() as f32).to_bits()),
        _ if opcode.is_double() => None,
        _ => operate(opcode, x, y).map(f32::to_bits),
    }
}

/// The remainder and the whole quotient.
pub(super) fn modulo(first: u32, second: u32) -> (u32, u32) {
    let (x, y) = (f32::from_bits(first), f32::from_bits(second));
    ((x % y).to_bits(), quotient(x, y).to_bits())
}

/// Whether a branch is taken, if `opcode` is one that tests single-precision numbers.
pub(super) fn is_taken(opcode: Opcode, first: u32, second: u32, third: u32) -> Option<bool> {
    compare(opcode, [first, second, third].map(f32::from_bits))
}

/// `None` unless `opcode` is of double precision. Each number is loaded with its high word first.
pub(super) fn double(opcode: Opcode, values: [u32; 7]) -> Option<Double> {
    if !opcode.is_double() {
        return None;
    }
    let joined =
        |at: usize| f64::from_bits(u64::from(values[at]) << 32 | u64::from(values[at + 1]));
    let numbers @ [x, y, _] = [0, 2, 4].map(joined);
    let real = match opcode {
        Dtonumz => return Some(Double::Word(to_integer(x.trunc()))),
        Dtonumn => return Some(Double::Word(to_integer(x.round()))),
        Dtof => return Some(Double::Word((x as f32).to_bits())),
        Numtod => values[0].cast_signed().into(),
        Ftod => f32::from_bits(values[0]).into(),
        Dmodr => x % y,
        Dmodq => quotient(x, y),
        _ => match operate(opcode, x, y) {
            Some(real) => real,
            None => return compare(opcode, numbers).map(Double::IsTaken),
        },
    };
    Some(Double::Words((real.to_bits() as u32, (real.to_bits() >> 32) as u32)))
}

fn operate<R: Float>(opcode: Opcode, x: R, y: R) -> Option<R> {
    Some(match opcode {
        Ceil | Dceil => x.ceil(),
        Floor | Dfloor => x.floor(),
        Fadd | Dadd => x + y,
        Fsub | Dsub => x - y,
        Fmul | Dmul => x * y,
        Fdiv | Ddiv => x / y,
        Sqrt | Dsqrt => x.sqrt(),
        Exp | Dexp => x.exp(),
        Log | Dlog => x.ln(),
        // Some systems make an exception of a signalling NaN.
        Pow | Dpow if x == R::one() || y.is_zero() => R::one(),
        Pow | Dpow => x.powf(y),
        Sin | Dsin => x.sin(),
        Cos | Dcos => x.cos(),
        Tan | Dtan => x.tan(),
        Asin | Dasin => x.asin(),
        Acos | Dacos => x.acos(),
        Atan | Datan => x.atan(),
        Atan2 | Datan2 => x.atan2(y),
        _ => return None,
    })
}

/// What is too large, or is not a number, becomes the extreme integer of its sign.
fn to_integer<R: Float>(whole: R) -> u32 {
    let extreme = if whole.is_sign_negative() { i32::MIN } else { i32::MAX };
    whole.to_i32().unwrap_or(extreme).cast_unsigned()
}

/// It keeps its sign even when it is zero.
fn quotient<R: Float>(x: R, y: R) -> R {
    let size = ((x - x % y) / y).abs();
    if x.is_sign_negative() == y.is_sign_negative() { size } else { -size }
}

fn compare<R: Float>(opcode: Opcode, [x, y, tolerance]: [R; 3]) -> Option<bool> {
    let is_near = || match x.is_infinite() && y.is_infinite() {
        true => x == y && !tolerance.is_nan(),
        false => (x - y).abs() <= tolerance.abs(),
    };
    Some(match opcode {
        Jfeq | Jdeq => is_near(),
        Jfne | Jdne => !is_near(),
        Jflt | Jdlt => x < y,
        Jfle | Jdle => x <= y,
        Jfgt | Jdgt => x > y,
        Jfge | Jdge => x >= y,
        Jisnan | Jdisnan => x.is_nan(),
        Jisinf | Jdisinf => x.is_infinite(),
        _ => return None,
    })
}
