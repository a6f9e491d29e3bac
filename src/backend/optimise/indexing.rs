//! Has a constant that is added to an index be added to the address of its array instead.

use super::code::Operand::{Address, Local, Number};
use super::code::{Instruction, Operand, Routine};
use crate::backend::glulx::Opcode::*;

/// The addition stays until it is found to be dead.
pub(super) fn fold_offsets(routine: &mut Routine) {
    for block in &mut routine.blocks {
        for index in 1..block.code.len() {
            let Some((sum, term, offset)) = as_sum(&block.code[index - 1]) else { continue };
            let access = &mut block.code[index];
            let width = match access.opcode {
                Aloadb | Astoreb => 1,
                Aload | Astore => 4,
                _ => continue,
            };
            if let [Address(_, at), place, ..] = &mut access.inputs[..]
                && *place == sum
            {
                (*at, *place) = (at.wrapping_add(offset.wrapping_mul(width)), term);
            }
        }
    }
}

/// The local that an instruction sets, and the operand and number that it is then the sum of.
fn as_sum(instruction: &Instruction) -> Option<(Operand, Operand, i32)> {
    let (term, offset) = match (instruction.opcode, &instruction.inputs[..]) {
        (Add, &[term, Number(offset)] | &[Number(offset), term]) => (term, offset),
        (Sub, &[term, Number(offset)]) => (term, offset.wrapping_neg()),
        _ => return None,
    };
    let sum = instruction.output.filter(|&sum| matches!(sum, Local(_)) && sum != term)?;
    (term != Operand::Stack).then_some((sum, term, offset))
}
