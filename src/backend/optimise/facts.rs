//! What is known to hold at a point in a routine.

use smallvec::SmallVec;

use super::code::{Effect, Instruction, Operand, Test};
use super::knowledge::Knowledge;
use super::liveness::Locals;
use crate::backend::glulx::Opcode;

/// The oldest are forgotten, so that the work for each instruction is bounded.
const LIMIT: usize = 20;

/// Tests that hold. In a `Copy`, the first input is a place and the second is what it holds.
#[derive(Clone, Default)]
pub(super) struct Facts(SmallVec<[Test; LIMIT]>);

/// What some code may change.
#[derive(Clone, Copy)]
pub(super) struct Changes {
    locals: Locals,
    effect: Effect,
}

impl Changes {
    pub(super) fn of<'a>(code: impl Iterator<Item = &'a Instruction>) -> Changes {
        let mut changes = Changes { locals: Locals::default(), effect: Effect::None };
        for instruction in code {
            changes.effect = changes.effect.max(instruction.effect());
            match instruction.output {
                Some(Operand::Memory(..)) => changes.effect = Effect::Any,
                output => changes.locals.add_all(output.as_slice()),
            }
        }
        changes
    }
}

impl Facts {
    /// The simplest operand that has the same value.
    pub(super) fn simplest(&self, operand: Operand, knowledge: &Knowledge) -> Operand {
        if operand.is_constant() {
            return operand;
        }
        let fact = self.0.iter().find(|it| it.opcode == Opcode::Copy && it.inputs[0] == operand);
        fact.map(|it| it.inputs[1]).or_else(|| knowledge.constant_in(operand)).unwrap_or(operand)
    }

    /// Whether a test of the simplest operands holds, if it has been made already.
    pub(super) fn outcome(&self, test: Test) -> Option<bool> {
        let mut alike =
            self.0.iter().filter(|it| it.inputs == test.inputs && it.opcode != Opcode::Copy);
        alike.find_map(|&it| (it == test || it == test.denied()).then_some(it == test))
    }

    pub(super) fn learn(&mut self, test: Test) {
        match test.inputs {
            [Operand::Stack, _] | [_, Operand::Stack] => {}
            [place, value] if test.opcode == Opcode::Jeq && value.is_constant() => {
                self.note_copy(place, value);
            }
            _ => self.note(test),
        }
    }

    fn note_copy(&mut self, place: Operand, value: Operand) {
        if place != value && ![place, value].contains(&Operand::Stack) {
            self.note(Test { opcode: Opcode::Copy, inputs: [place, value] });
        }
    }

    fn note(&mut self, fact: Test) {
        if self.0.len() == LIMIT {
            self.0.remove(self.0.iter().position(|it| it.opcode != Opcode::Copy).unwrap_or(0));
        }
        self.0.push(fact);
    }

    /// Goes from what holds before an instruction to what holds after it.
    pub(super) fn step(&mut self, instruction: &Instruction, knowledge: &Knowledge) {
        self.suffer(Changes { locals: Locals::default(), effect: instruction.effect() }, knowledge);
        let Some(output) = instruction.output else { return };
        let overlaps = |operand| match (operand, output) {
            (Operand::Memory(one, _), Operand::Memory(other, _)) => one == other,
            _ => operand == output,
        };
        self.forget(overlaps);
        if let Some(value) = instruction.copied().filter(|&value| !overlaps(value)) {
            self.note_copy(output, value);
        }
    }

    pub(super) fn suffer(&mut self, Changes { locals, effect }: Changes, knowledge: &Knowledge) {
        if (locals, effect) == (Locals::default(), Effect::None) {
            return;
        }
        self.forget(|operand| match (operand, effect) {
            (Operand::Memory(..), Effect::Any) => true,
            (Operand::Memory(name, _), Effect::Store) => !knowledge.is_private(name),
            _ => locals.has(operand),
        });
    }

    fn forget(&mut self, has_changed: impl Fn(Operand) -> bool) {
        self.0.retain(|fact| !fact.inputs.into_iter().any(&has_changed));
    }

    /// Keeps only what holds by another way here too.
    pub(super) fn meet(&mut self, other: &Facts) {
        self.0.retain(|fact| other.0.contains(fact));
    }
}
