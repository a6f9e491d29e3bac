//! Puts the body of a routine in the place of a call of it.

use super::code::{Block, Exit, Instruction, Operand, Routine, ZERO};
use super::liveness::{Flow, Locals};

/// A routine that is ready to be put in others.
pub(super) struct Body {
    pub routine: Routine,
    pub size: usize,
    /// The locals whose first values matter.
    read: Locals,
    written: Locals,
}

impl Body {
    pub(super) fn new(routine: Routine) -> Body {
        let mut written = Locals::default();
        routine.instructions().for_each(|it| written.add_all(it.output.as_slice()));
        // What is on the stack belongs to a frame, and is dropped with it.
        let size = if routine.uses_stack() { usize::MAX } else { routine.size() };
        Body { read: Flow::of_live(&routine).before(0), written, size, routine }
    }

    /// Ends `block` by doing what `call` would, and gives the new block that comes after. This
    /// body's locals are the caller's from `first` on, which serve for every call in turn.
    pub(super) fn splice(
        &self,
        caller: &mut Routine,
        block: usize,
        call: &Instruction,
        first: u8,
    ) -> usize {
        let locals = self.bind(&call.inputs[1..], first, &mut caller.blocks[block].code);
        let (start, after) = (caller.blocks.len(), caller.blocks.len() + self.routine.blocks.len());
        let exit = std::mem::replace(&mut caller.blocks[block].exit, Exit::Goto(start));
        for block in &self.routine.blocks {
            let mut block: Block = block.clone();
            block.exit.targets_mut().iter_mut().for_each(|target| *target += start);
            for operand in block.operands_mut() {
                if let Operand::Local(index) = *operand {
                    *operand = locals[usize::from(index)];
                }
            }
            if let Exit::Return(value) = block.exit {
                block.code.extend(call.output.map(|output| Instruction::copy(value, Some(output))));
                block.exit = Exit::Goto(after);
            }
            caller.blocks.push(block);
        }
        caller.add_block(Vec::new(), exit)
    }

    /// What stands for each local. One that is never changed can be its argument itself.
    fn bind(&self, arguments: &[Operand], first: u8, code: &mut Vec<Instruction>) -> Vec<Operand> {
        let mut locals: Vec<_> =
            (0..self.routine.locals).map(|it| Operand::Local(first + it)).collect();
        for index in 0..locals.len().max(arguments.len()) {
            let argument = arguments.get(index).map_or(ZERO, |&it| it);
            let is_steady = argument.is_constant() || matches!(argument, Operand::Local(_));
            if !self.read.has_parameter(index) {
                code.extend(
                    (argument == Operand::Stack).then(|| Instruction::copy(argument, None)),
                );
            } else if is_steady && !self.written.has_parameter(index) {
                locals[index] = argument;
            } else {
                code.push(Instruction::copy(argument, Some(locals[index])));
            }
        }
        locals
    }
}
