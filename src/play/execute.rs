//! Carries out instructions.

use super::accelerated::Accelerator;
use super::glk::Reply;
use super::machine::{Destination, Instruction, Machine, header};
use super::real::Double;
use super::{Outcome, Trap, arithmetic, real, search};
use crate::backend::glulx::Opcode;
use crate::backend::glulx::Opcode::*;

impl Machine {
    #[inline(always)]
    pub(super) fn execute(&mut self, instruction: &Instruction) -> Outcome {
        let Instruction { opcode, values, destinations: [destination, second] } = *instruction;
        let branch_if = |machine: &mut Machine, is_taken| match is_taken {
            true => machine.branch(values[opcode.operands().len() - 1]),
            false => Ok(()),
        };
        if let Some(double) = real::double(opcode, values) {
            return match double {
                Double::Word(word) => self.store(destination, 4, word),
                Double::Words(words) => self.store_both([destination, second], words),
                Double::IsTaken(is_taken) => branch_if(self, is_taken),
            };
        }
        if let Some(is_taken) = is_single_taken(opcode, values) {
            return branch_if(self, is_taken);
        }
        if let Some(result) = self.result(opcode, values)? {
            return self.store(destination, opcode.width(), result);
        }
        let [a, b, c, ..] = values;
        match opcode {
            Callf | Callfi | Callfii | Callfiii => {
                self.invoke(a, &values[1..opcode.operands().len() - 1], destination)?
            }
            Call => self
                .pop_arguments(b)
                .and_then(|arguments| self.invoke(a, &arguments, destination))?,
            Return => self.return_value(a)?,
            Tailcall => {
                let arguments = self.pop_arguments(b)?;
                self.leave_function();
                self.enter_function(a, &arguments)?;
            }
            Catch => {
                self.push_stub(destination)?;
                self.store(destination, 4, self.stack.len() as u32 * 4)?;
                self.branch(a)?;
            }
            Throw => {
                self.stack.truncate(b as usize / 4);
                self.resume(a)?;
            }
            Glk => self.glk_call(a, b, destination)?,
            Getiosys => self.store_both([destination, second], self.output)?,
            Fmod => self.store_both([destination, second], real::modulo(a, b))?,
            Save | Saveundo | Restore | Restoreundo => {
                self.save_or_restore(opcode, a, destination)?
            }
            _ => self.effect(opcode, a, b, c)?,
        }
        Ok(())
    }

    /// The result of an instruction that has one, and goes on to the next.
    #[inline(always)]
    fn result(&mut self, opcode: Opcode, values: [u32; 7]) -> Outcome<Option<u32>> {
        let [a, b, ..] = values;
        if let Some(result) = arithmetic::operate(opcode, &self.memory, a, b) {
            return result.map(Some);
        }
        Ok(Some(match opcode {
            Copys => a & 0xFFFF,
            Copyb => a & 0xFF,
            Sexs => a as i16 as u32,
            Sexb => a as i8 as u32,
            Stkcount => self.stack.len().saturating_sub(self.floor) as u32,
            Stkpeek => self.top(a.saturating_add(1))?[0],
            Gestalt => self.gestalt(a, b),
            Getmemsize => self.memory.size(),
            Setmemsize => {
                let is_free =
                    self.memory.heap.start == 0 && a >= self.memory.read(header::MEMORY_SIZE, 4)?;
                (!(is_free && self.memory.resize(a))).into()
            }
            Malloc => self.memory.allocate(a).unwrap_or(0),
            Random => self.random_within(a.cast_signed()),
            Verify => 0,
            Getstringtbl => self.string_table,
            Hasundo => self.undo.is_empty().into(),
            Linearsearch => search::linear(&self.memory, values)?,
            Binarysearch => search::binary(&self.memory, values)?,
            Linkedsearch => search::linked(&self.memory, values)?,
            _ => return Ok(real::result(opcode, a, b)),
        }))
    }

    /// An instruction that has no result, and does not call or branch.
    fn effect(&mut self, opcode: Opcode, a: u32, b: u32, c: u32) -> Outcome {
        match opcode {
            _ if let Some(outcome) = arithmetic::assign(opcode, &mut self.memory, a, b, c) => {
                outcome?
            }
            Stkswap => self.top(2)?.reverse(),
            Stkroll => self.top(a)?.rotate_right(
                b.cast_signed().checked_rem_euclid(a.cast_signed()).unwrap_or(0) as usize,
            ),
            Stkcopy => self.top(a)?.to_vec().into_iter().try_for_each(|value| self.push(value))?,
            Streamchar => self.print_character(a & 0xFF)?,
            Streamunichar => self.print_character(a)?,
            Streamnum => self.print_number(a)?,
            Streamstr => self.print_string(a)?,
            Setiosys => self.output = if a <= 2 { (a, b) } else { (0, 0) },
            Mzero => self.memory.slice_mut(b, a)?.fill(0),
            Mcopy => self.memory.copy(a, b, c)?,
            Mfree => self.memory.free(a)?,
            Setrandom if a == 0 => self.random = self.random.wrapping_add(self.seed),
            Setrandom => self.random = a,
            Jumpabs => self.counter = a,
            Protect => self.protected = (a, b),
            Discardundo => drop(self.undo.pop_back()),
            Restart => self.restart()?,
            Quit => self.end(),
            Accelfunc => self.accelerator.set_function(a, b),
            Accelparam => self.accelerator.set_parameter(a, b),
            Setstringtbl => self.string_table = a,
            Nop => {}
            _ => return Err(Trap::NotA { wanted: "an instruction to run", value: opcode as u32 }),
        }
        Ok(())
    }

    fn invoke(&mut self, function: u32, arguments: &[u32], destination: Destination) -> Outcome {
        self.last_called = function;
        match self.accelerator.call(&self.memory, function, arguments) {
            Some(result) => self.store(destination, 4, result),
            None => self.call(function, arguments, destination),
        }
    }

    fn store_both(&mut self, [first, second]: [Destination; 2], results: (u32, u32)) -> Outcome {
        self.store(first, 4, results.0)?;
        self.store(second, 4, results.1)
    }

    fn return_value(&mut self, value: u32) -> Outcome {
        self.leave_function();
        self.resume(value)
    }

    fn branch(&mut self, offset: u32) -> Outcome {
        if offset < 2 {
            return self.return_value(offset);
        }
        self.counter = self.counter.wrapping_add(offset - 2);
        Ok(())
    }

    fn glk_call(&mut self, selector: u32, count: u32, destination: Destination) -> Outcome {
        let arguments = self.pop_arguments(count)?;
        match self.glk.call(selector, &arguments, &mut self.memory, &mut self.stack)? {
            Reply::Value(value) => self.store(destination, 4, value)?,
            Reply::Wait(pause) => self.paused = Some((pause, destination)),
        }
        Ok(())
    }

    fn gestalt(&self, selector: u32, argument: u32) -> u32 {
        match selector {
            0 => 0x0003_0103,
            4 => (argument <= 2).into(),
            8 => self.memory.heap.start,
            10 => Accelerator::has(argument).into(),
            // Resizing, undo, Unicode, copying, the heap, acceleration, real numbers, more undo and doubles.
            2 | 3 | 5 | 6 | 7 | 9 | 11 | 12 | 13 => 1,
            _ => 0,
        }
    }

    /// SplitMix32.
    fn random_within(&mut self, range: i32) -> u32 {
        self.random = self.random.wrapping_add(0x9E37_79B9);
        let mixed = (self.random ^ self.random >> 16).wrapping_mul(0x85EB_CA6B);
        let mixed = (mixed ^ mixed >> 13).wrapping_mul(0xC2B2_AE35);
        let number = mixed ^ mixed >> 16;
        let magnitude = number.checked_rem(range.unsigned_abs()).unwrap_or(number);
        if range < 0 { magnitude.wrapping_neg() } else { magnitude }
    }
}

/// Whether a branch is taken, if `opcode` is one.
pub(super) fn is_taken(opcode: Opcode, values: [u32; 7]) -> Option<bool> {
    match real::double(opcode, values) {
        Some(Double::IsTaken(is_taken)) => Some(is_taken),
        _ => is_single_taken(opcode, values),
    }
}

/// The same, for the branches that test single words.
#[inline(always)]
fn is_single_taken(opcode: Opcode, [a, b, c, ..]: [u32; 7]) -> Option<bool> {
    arithmetic::compare(opcode, a, b).or_else(|| real::is_taken(opcode, a, b, c))
}
