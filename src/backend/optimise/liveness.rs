//! Sets of locals, and what is worked out backwards through a routine: above all, which are live.

use super::code::{Effect, Instruction, Operand, Routine};

/// An operand that is not a local is in no set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Locals(u128);

impl Locals {
    pub(super) const ALL: Locals = Locals(u128::MAX);

    fn of(operand: Operand) -> u128 {
        if let Operand::Local(index) = operand { 1 << index } else { 0 }
    }

    pub(super) fn has(self, operand: Operand) -> bool {
        self.0 & Self::of(operand) != 0
    }

    /// Whether it has the local that takes this argument.
    pub(super) fn has_parameter(self, index: usize) -> bool {
        index < u128::BITS as usize && self.has(Operand::Local(index as u8))
    }

    pub(super) fn add(&mut self, operand: Operand) {
        self.0 |= Self::of(operand);
    }

    pub(super) fn add_all(&mut self, operands: &[Operand]) {
        operands.iter().for_each(|&operand| self.add(operand));
    }

    pub(super) fn remove(&mut self, operand: Operand) {
        self.0 &= !Self::of(operand);
    }

    pub(super) fn union(self, other: Locals) -> Locals {
        Locals(self.0 | other.0)
    }

    pub(super) fn indices(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let first = (self.0 != 0).then(|| self.0.trailing_zeros() as u8)?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }

    /// Goes from what is live after an instruction to what is live before it.
    pub(super) fn step_back(&mut self, instruction: &Instruction) {
        instruction.output.into_iter().for_each(|output| self.remove(output));
        self.add_all(&instruction.inputs);
    }

    /// Whether an instruction does anything that matters, if these are live after it.
    pub(super) fn needs(self, instruction: &Instruction) -> bool {
        let is_used = |output| !matches!(output, Operand::Local(_)) || self.has(output);
        instruction.output.is_some_and(is_used)
            || instruction.effect() != Effect::None
            || instruction.pops()
    }
}

/// A set for the start of each block.
pub(super) struct Flow(Vec<Locals>);

impl Flow {
    /// The least sets that `through` allows, which goes from the end of a block to its start.
    pub(super) fn backwards(
        routine: &Routine,
        mut through: impl FnMut(usize, Locals) -> Locals,
    ) -> Flow {
        let mut flow = Flow(vec![Locals::default(); routine.blocks.len()]);
        let mut is_stale = vec![true; routine.blocks.len()];
        let mut used = vec![Locals::default(); routine.blocks.len()];
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for index in (0..routine.blocks.len()).rev() {
                let after = flow.after(routine, index);
                if std::mem::take(&mut is_stale[index]) || after != used[index] {
                    (flow.0[index], used[index]) = (through(index, after), after);
                    is_settled = false;
                }
            }
        }
        flow
    }

    /// The locals whose values may yet matter.
    pub(super) fn of_live(routine: &Routine) -> Flow {
        Flow::backwards(routine, |index, mut live| {
            live.add_all(routine.blocks[index].exit.inputs());
            for instruction in routine.blocks[index].code.iter().rev() {
                if live.needs(instruction) {
                    live.step_back(instruction);
                }
            }
            live
        })
    }

    pub(super) fn before(&self, block: usize) -> Locals {
        self.0[block]
    }

    pub(super) fn after(&self, routine: &Routine, block: usize) -> Locals {
        let targets = routine.blocks[block].exit.targets().iter();
        targets.fold(Locals::default(), |all, &target| all.union(self.0[target]))
    }
}
