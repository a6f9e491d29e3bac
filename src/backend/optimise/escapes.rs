//! Finds the arrays that nothing can write to, and the variables whose addresses are never taken.
//!
//! An address *escapes* if it may be written through, stored, returned, or passed to what is unknown.

use rustc_hash::FxHashSet;

use super::Routines;
use super::code::{Effect, Exit, Instruction, Operand, Routine};
use super::knowledge::Knowledge;
use super::liveness::{Flow, Locals};
use super::program::{ByName, Name, Sort};
use crate::backend::glulx::Opcode;

/// Calls are followed no deeper, so that the compiler's own stack is enough.
const DEPTH_LIMIT: usize = 64;

/// Each item whose address escapes or that is written to, and the item in which that happens.
pub(super) type Escapes = FxHashSet<(Name, Name)>;

/// Makes tables of the arrays that are only read, and notes the private variables.
pub(super) fn confine(routines: &Routines, knowledge: &mut Knowledge) -> Escapes {
    let mut search =
        Search { routines, parameters: routines.map(|_| None), escapes: Escapes::default() };
    let mut is_exposed = routines.map(|_| false);
    for (name, item) in knowledge.items.iter() {
        search.escaping_parameters(name, 0);
        let addresses = routines[name].iter().flat_map(Routine::operands);
        let addresses = addresses.filter(|it| it.is_constant()).filter_map(Operand::name);
        addresses.for_each(|it| is_exposed[it] = true);
        for &(_, named) in item.references.iter().filter(|_| routines[name].is_none()) {
            is_exposed[named] = true;
            search.escapes.insert((named, name));
        }
    }
    let mut has_escaped = routines.map(|_| false);
    search.escapes.iter().for_each(|&(name, _)| has_escaped[name] = true);
    for (name, item) in (0..).map(Name).zip(&mut knowledge.items.0) {
        match item.sort {
            Sort::Array if !has_escaped[name] => item.sort = Sort::Table,
            Sort::Variable if !is_exposed[name] => _ = knowledge.variables.insert(name, None),
            _ => {}
        }
    }
    search.escapes
}

struct Search<'a> {
    routines: &'a Routines,
    parameters: ByName<Option<Locals>>,
    escapes: Escapes,
}

impl Search<'_> {
    /// While a routine is being looked into, all that is passed to it is taken to escape.
    fn escaping_parameters(&mut self, name: Name, depth: usize) -> Locals {
        let Some(routine) = self.routines[name].as_ref().filter(|_| depth < DEPTH_LIMIT) else {
            return Locals::ALL;
        };
        if let Some(known) = self.parameters[name] {
            return known;
        }
        self.parameters[name] = Some(Locals::ALL);
        let flow = Flow::backwards(routine, |index, mut escaping| {
            let block = &routine.blocks[index];
            if let Exit::Return(value) = block.exit {
                self.escape(value, name, &mut escaping);
            }
            block.code.iter().rev().for_each(|it| self.step_back(it, name, &mut escaping, depth));
            escaping
        });
        let parameters = if routine.takes_stack { Locals::ALL } else { flow.before(0) };
        *self.parameters[name].insert(parameters)
    }

    fn step_back(
        &mut self,
        instruction: &Instruction,
        within: Name,
        escaping: &mut Locals,
        depth: usize,
    ) {
        let output_escapes = instruction.output.is_some_and(|output| {
            let escapes = !matches!(output, Operand::Local(_)) || escaping.has(output);
            escaping.remove(output);
            self.escapes.extend(output.name().map(|written| (written, within)));
            escapes
        });
        let parameters = instruction.callee().map(|it| self.escaping_parameters(it, depth + 1));
        for (index, &input) in instruction.inputs.iter().enumerate() {
            let escapes = match (instruction.opcode, parameters) {
                (Opcode::Aload | Opcode::Aloads | Opcode::Aloadb | Opcode::Aloadbit, _) => false,
                (Opcode::Streamchar | Opcode::Streamunichar | Opcode::Streamnum, _) => false,
                (Opcode::Mcopy, _) => index == 2,
                (_, Some(parameters)) => index > 0 && parameters.has_parameter(index - 1),
                _ => output_escapes || instruction.effect() != Effect::None,
            };
            if escapes {
                self.escape(input, within, escaping);
            }
        }
    }

    fn escape(&mut self, value: Operand, within: Name, escaping: &mut Locals) {
        match value {
            Operand::Address(name, _) => _ = self.escapes.insert((name, within)),
            _ => escaping.add(value),
        }
    }
}
