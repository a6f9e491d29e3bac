//! Gives each depth of the stack a local, so that the other passes can follow every value.

use super::code::{Instruction, Operand, Routine};

/// Does nothing unless the stack has one depth at each point, however that is reached.
pub(super) fn unstack(routine: &mut Routine) {
    if routine.takes_stack || routine.instructions().any(Instruction::works_on_stack) {
        return;
    }
    let Some((depths, deepest)) = depths(routine) else { return };
    let Some(first) = routine.more_locals(deepest) else { return };
    for (block, mut depth) in routine.blocks.iter_mut().zip(depths) {
        for instruction in &mut block.code {
            pop(&mut instruction.inputs, first, &mut depth);
            if instruction.output == Some(Operand::Stack) {
                instruction.output = Some(Operand::Local(first + depth));
                depth += 1;
            }
        }
        pop(block.exit.inputs_mut(), first, &mut depth);
    }
}

fn pop(inputs: &mut [Operand], first: u8, depth: &mut u8) {
    for input in inputs.iter_mut().filter(|it| **it == Operand::Stack) {
        *depth -= 1;
        *input = Operand::Local(first + *depth);
    }
}

/// The depth at the start of each block, and the greatest anywhere.
fn depths(routine: &Routine) -> Option<(Vec<u8>, u8)> {
    let pops = |inputs: &[Operand]| inputs.iter().filter(|it| **it == Operand::Stack).count() as u8;
    let (mut depths, mut deepest) = (vec![None; routine.blocks.len()], 0);
    depths[0] = Some(0_u8);
    for (index, block) in routine.blocks.iter().enumerate() {
        let mut depth = depths[index]?;
        for instruction in &block.code {
            let pushes = u8::from(instruction.output == Some(Operand::Stack));
            depth = depth.checked_sub(pops(&instruction.inputs))?.checked_add(pushes)?;
            deepest = deepest.max(depth);
        }
        depth = depth.checked_sub(pops(block.exit.inputs()))?;
        for &target in block.exit.targets() {
            (*depths[target].get_or_insert(depth) == depth).then_some(())?;
        }
    }
    Some((depths.into_iter().flatten().collect(), deepest))
}
