//! Removes what is worked out and never used, and has a value made where it was to be copied to.

use super::code::{Instruction, Operand, Routine};
use super::liveness::{Flow, Locals};

pub(super) fn sweep(routine: &mut Routine) {
    let flow = Flow::of_live(routine);
    for index in 0..routine.blocks.len() {
        let mut live = flow.after(routine, index);
        let block = &mut routine.blocks[index];
        live.add_all(block.exit.inputs());
        let mut end = block.code.len();
        while let Some(last) = end.checked_sub(1) {
            let (earlier, instruction) = block.code.split_at_mut(last);
            let instruction = &mut instruction[0];
            if !live.needs(instruction) || is_absorbed(instruction, earlier, live) {
                *instruction = Instruction::copy(Operand::Number(0), None);
            } else {
                instruction.output.take_if(|it| matches!(it, Operand::Local(_)) && !live.has(*it));
                live.step_back(instruction);
            }
            end = last;
        }
        block.code.retain(|it| Locals::ALL.needs(it));
    }
}

/// Has the instruction before a copy give its output straight to the copy's, if nothing else reads it.
fn is_absorbed(copy: &Instruction, earlier: &mut [Instruction], live: Locals) -> bool {
    let Some(between @ Operand::Local(_)) = copy.copied() else { return false };
    let maker = earlier.last_mut().filter(|it| it.output == Some(between) && !live.has(between));
    maker.map(|maker| maker.output = copy.output).is_some()
}
