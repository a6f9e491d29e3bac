//! What an instruction or a test comes to, where its operands are constants.

use super::code::Operand::{Address, Memory, Number, Stack};
use super::code::{Instruction, Operand, Test, ZERO};
use super::knowledge::Knowledge;
use crate::backend::glulx::Opcode::{self, *};

/// A copy that does what the instruction does.
pub(super) fn fold(instruction: &Instruction, knowledge: &Knowledge) -> Option<Instruction> {
    let value = match (instruction.opcode, &instruction.inputs[..]) {
        (Astore, &[array, index, value]) => {
            return Some(Instruction::copy(value, Some(word(array, index, knowledge)?)));
        }
        (Aload, &[array, index]) => word(array, index, knowledge)?,
        (Aloadb, &[Address(name, at), Number(index)]) => {
            knowledge.read(name, at.checked_add(index)?, 1)?
        }
        (Aloads, &[Address(name, at), Number(index)]) => {
            knowledge.read(name, at.checked_add(index.checked_mul(2)?)?, 2)?
        }
        (Aloadbit, &[Address(name, at), Number(bit)]) => {
            Number(knowledge.read(name, at.checked_add(bit >> 3)?, 1)?.number()? >> (bit & 7) & 1)
        }
        (Callf, [_, arguments @ ..]) => knowledge.answer(instruction.callee()?, arguments)?,
        (Neg, &[Number(number)]) => Number(number.wrapping_neg()),
        (Bitnot, &[Number(number)]) => Number(!number),
        (opcode, &[left, right]) => arithmetic(opcode, left, right)?,
        _ => return None,
    };
    Some(Instruction::copy(value, instruction.output))
}

/// An entry outside its array may be in any other, so it is left to be found in play.
fn word(array: Operand, index: Operand, knowledge: &Knowledge) -> Option<Operand> {
    let Address(name, at) = array else { return None };
    let offset = at.checked_add(index.number()?.checked_mul(4)?)?;
    knowledge.has_word(name, offset).then_some(Memory(name, offset))
}

fn arithmetic(opcode: Opcode, left: Operand, right: Operand) -> Option<Operand> {
    Some(match (opcode, left, right) {
        (_, Number(left), Number(right)) => Number(of_numbers(opcode, left, right)?),
        (Add, Address(name, at), Number(more)) | (Add, Number(more), Address(name, at)) => {
            Address(name, at.wrapping_add(more))
        }
        (Sub, Address(name, at), Number(less)) => Address(name, at.wrapping_sub(less)),
        (Sub, Address(one, at), Address(other, from)) if one == other => {
            Number(at.wrapping_sub(from))
        }
        (Add | Sub | Bitor | Bitxor, kept, ZERO)
        | (Add | Bitor | Bitxor, ZERO, kept)
        | (Mul | Div, kept, Number(1))
        | (Mul, Number(1), kept) => kept,
        (Mul | Bitand, other, ZERO) | (Mul | Bitand, ZERO, other) if other != Stack => ZERO,
        _ => return None,
    })
}

fn of_numbers(opcode: Opcode, left: i32, right: i32) -> Option<i32> {
    let places = right.cast_unsigned();
    match opcode {
        Add => Some(left.wrapping_add(right)),
        Sub => Some(left.wrapping_sub(right)),
        Mul => Some(left.wrapping_mul(right)),
        Div => left.checked_div(right),
        Mod => left.checked_rem(right),
        Bitand => Some(left & right),
        Bitor => Some(left | right),
        Bitxor => Some(left ^ right),
        Shiftl => left.checked_shl(places),
        Sshiftr => left.checked_shr(places),
        Ushiftr => left.cast_unsigned().checked_shr(places).map(u32::cast_signed),
        _ => None,
    }
}

/// Whether a test holds, if its operands alone tell.
pub(super) fn decide(Test { opcode, inputs }: Test, knowledge: &Knowledge) -> Option<bool> {
    let is_inside = |name, at| at == 0 || knowledge.has_word(name, at);
    // Any address compares alike with a number that no address can be.
    let beside = |name, at, number| {
        (is_inside(name, at) && number < knowledge.lowest_address)
            .then_some(knowledge.lowest_address)
    };
    let [left, right] = match inputs {
        [Number(left), Number(right)] => [left, right],
        [Address(name, at), Number(number)] => [beside(name, at, number)?, number],
        [Number(number), Address(name, at)] => [number, beside(name, at, number)?],
        [Address(one, left), Address(other, right)]
            if is_inside(one, left) && is_inside(other, right) =>
        {
            match opcode {
                _ if one == other => [left, right],
                Jeq | Jne => [0, 1],
                _ => return None,
            }
        }
        [left, right] if left == right && left != Stack => [0, 0],
        _ => return None,
    };
    let (signed, unsigned) = (left.cmp(&right), left.cast_unsigned().cmp(&right.cast_unsigned()));
    Some(match opcode {
        Jeq => signed.is_eq(),
        Jne => signed.is_ne(),
        Jlt => signed.is_lt(),
        Jge => signed.is_ge(),
        Jgt => signed.is_gt(),
        Jle => signed.is_le(),
        Jltu => unsigned.is_lt(),
        Jgeu => unsigned.is_ge(),
        Jgtu => unsigned.is_gt(),
        Jleu => unsigned.is_le(),
        _ => return None,
    })
}
