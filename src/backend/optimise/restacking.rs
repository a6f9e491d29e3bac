//! Passes a value on the stack if it is used once, soon after it is made. That takes no operand byte
//! and no room in the frame, and an interpreter that compiles code keeps it in a register.

use super::code::{Block, Instruction, Operand, Routine};
use super::liveness::{Flow, Locals};
use crate::backend::glulx::Opcode;

/// The most arguments that a call can have as operands.
pub(super) const OPERAND_ARGUMENTS: usize = 3;

/// Has the longer calls push their arguments.
pub(super) fn push_arguments(routine: &mut Routine) {
    let is_long =
        |it: &Instruction| it.opcode == Opcode::Callf && it.inputs.len() > 1 + OPERAND_ARGUMENTS;
    for block in routine.blocks.iter_mut().filter(|block| block.code.iter().any(is_long)) {
        for mut instruction in std::mem::take(&mut block.code) {
            if is_long(&instruction) {
                let arguments = instruction.inputs.drain(1..).rev();
                let count = Operand::Number(arguments.len() as i32);
                // Either all are on the stack already, or none is.
                let pushed = arguments.filter(|it| *it != Operand::Stack);
                block.code.extend(pushed.map(|it| Instruction::copy(it, Some(Operand::Stack))));
                instruction.inputs.push(count);
                instruction.opcode = Opcode::Call;
            }
            block.code.push(instruction);
        }
    }
}

pub(super) fn restack(routine: &mut Routine) {
    let flow = Flow::of_live(routine);
    for index in 0..routine.blocks.len() {
        let live = flow.after(routine, index);
        restack_block(&mut routine.blocks[index], live);
    }
}

fn restack_block(block: &mut Block, live_at_end: Locals) {
    let mut live = live_at_end;
    live.add_all(block.exit.inputs());
    let mut outliving = vec![Locals::default(); block.code.len()];
    for (instruction, outliving) in block.code.iter().zip(&mut outliving).rev() {
        *outliving = live;
        instruction.output.into_iter().for_each(|output| outliving.remove(output));
        live.step_back(instruction);
    }
    let mut waiting = Vec::new();
    for (index, outliving) in outliving.into_iter().enumerate() {
        let (earlier, rest) = block.code.split_at_mut(index);
        let instruction = &mut rest[0];
        let (pops, is_barrier) = (instruction.pops(), instruction.uses_stack());
        if !pops {
            take(&mut instruction.inputs, outliving, &mut waiting, earlier);
        }
        waiting.retain(|&maker| !is_barrier && earlier[maker].output != instruction.output);
        waiting.extend(matches!(instruction.output, Some(Operand::Local(_))).then_some(index));
    }
    if !block.exit.inputs().contains(&Operand::Stack) {
        take(block.exit.inputs_mut(), live_at_end, &mut waiting, &mut block.code);
    }
}

/// `waiting` has the instructions whose outputs could still be on the stack, the topmost last.
fn take(
    inputs: &mut [Operand],
    outliving: Locals,
    waiting: &mut Vec<usize>,
    code: &mut [Instruction],
) {
    for index in 0..inputs.len() {
        let input = inputs[index];
        let Some(depth) = waiting.iter().rposition(|&maker| code[maker].output == Some(input))
        else {
            continue;
        };
        if outliving.has(input) || inputs[index + 1..].contains(&input) {
            waiting.remove(depth);
        } else {
            (inputs[index], code[waiting[depth]].output) = (Operand::Stack, Some(Operand::Stack));
            waiting.truncate(depth);
        }
    }
}
