//! Copies of a routine for particular constants: a property, a kind, a rulebook or an activity.

use super::Routines;
use super::code::{Exit, Instruction, Operand, Routine, ZERO};
use super::intrinsics::Substitutes;
use super::knowledge::Knowledge;
use super::liveness::{Flow, Locals};
use super::program::{ByName, Name};
use super::splicing::Body;
use crate::backend::glulx::Opcode;

/// Calls are followed no deeper.
const DEPTH_LIMIT: usize = 12;

/// Each argument of a call, if it is a constant that the copy is made for.
pub(super) type Pattern = Vec<Option<Operand>>;

/// Finds the *keys* of routines: the parameters for which a constant would save real work, as they
/// are looked up in a table, called, or inquired about.
pub(super) struct Keys<'a> {
    pub routines: &'a Routines,
    pub knowledge: &'a Knowledge,
    pub substitutes: &'a Substitutes,
    pub found: ByName<Option<Locals>>,
}

impl Keys<'_> {
    /// What to make a copy for, if any key is constant. Truth values and kinds come along, as they
    /// are few and mostly decide a branch.
    pub(super) fn pattern(&mut self, callee: Name, arguments: &[Operand]) -> Option<Pattern> {
        arguments.iter().any(|it| it.is_constant()).then_some(())?;
        let keys = self.of(callee, 0);
        let is_key = |index: usize| keys.has_parameter(index) && arguments[index].is_constant();
        let last = (0..arguments.len()).rfind(|&index| is_key(index))?;
        let is_fixed = |index: usize| {
            is_key(index)
                || arguments[index].number().is_some_and(|it| index < last || matches!(it, 0 | 1))
        };
        Some(
            (0..arguments.len()).map(|index| is_fixed(index).then_some(arguments[index])).collect(),
        )
    }

    pub(super) fn is_key(&mut self, name: Name, parameter: usize) -> bool {
        self.of(name, 0).has_parameter(parameter)
    }

    fn of(&mut self, name: Name, depth: usize) -> Locals {
        let Some(Some(routine)) = self.routines.get(name).filter(|_| depth < DEPTH_LIMIT) else {
            return Locals::default();
        };
        if let Some(keys) = self.found[name] {
            return keys;
        }
        self.found[name] = Some(Locals::default());
        let flow = Flow::backwards(routine, |index, mut keys| {
            routine.blocks[index]
                .code
                .iter()
                .rev()
                .for_each(|it| self.step_back(it, &mut keys, depth));
            keys
        });
        *self.found[name].insert(flow.before(0))
    }

    fn step_back(&mut self, instruction: &Instruction, keys: &mut Locals, depth: usize) {
        let gives_key = instruction.output.is_some_and(|output| keys.has(output));
        instruction.output.into_iter().for_each(|output| keys.remove(output));
        match (instruction.opcode, &instruction.inputs[..]) {
            (Opcode::Aload | Opcode::Aloadb, &[Operand::Address(table, _), index])
                if self.knowledge.is_table(table) =>
            {
                keys.add(index);
            }
            (Opcode::Copy | Opcode::Aload, inputs) if gives_key => keys.add_all(inputs),
            (Opcode::Callf, [_, arguments @ ..]) if let Some(callee) = instruction.callee() => {
                let inner = match self.knowledge.inquiries.contains_key(&callee) {
                    true => Locals::ALL,
                    false => self.of(callee, depth + 1),
                };
                let key = self.substitutes.get(&callee).and_then(|it| it.key());
                let passed = arguments.iter().enumerate();
                passed
                    .filter(|(at, _)| inner.has_parameter(*at) || key == Some(*at))
                    .for_each(|(_, it)| keys.add(*it));
            }
            _ => {}
        }
    }
}

/// A routine that takes only the arguments that `pattern` leaves open. It is not yet tidy.
pub(super) fn specialise(routine: &Routine, pattern: &Pattern) -> Option<Routine> {
    let mut open = 0..;
    let mut inputs = vec![ZERO];
    inputs.extend(pattern.iter().filter_map(|it| it.or_else(|| open.next().map(Operand::Local))));
    let result = Operand::Local(open.start);
    let mut copy = Routine { takes_stack: false, locals: open.start + 1, blocks: Vec::new() };
    let (first, start) =
        (copy.more_locals(routine.locals)?, copy.add_block(Vec::new(), Exit::Return(result)));
    let call = Instruction::new(Opcode::Callf, &inputs, Some(result));
    Body::new(routine.clone()).splice(&mut copy, start, &call, first);
    Some(copy)
}
