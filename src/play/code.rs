//! The story's code, decoded once and kept as operations that are quick to run.
//!
//! Only ROM is decoded, so nothing that is kept can go out of date. An operation either does all that
//! its instruction does, or does nothing and leaves that to [`Machine::step`]. So a story plays the
//! same, and fails at the same tick of the clock, whichever way each instruction is run.

use std::collections::BTreeSet;

use super::decoding::{Decoded, Operand, Prologue, mode};
use super::routines::{self, Routine};
use super::{Machine, Outcome};
use crate::backend::glulx::Opcode;

/// The index of an operation.
pub(super) type Next = u32;
/// The first operation stands for every place that has not been decoded. To go there is to leave
/// the machine's counter to say where to carry on.
pub(super) const ELSEWHERE: Next = 0;
/// What a routine gives when it has done nothing.
pub(super) const DECLINED: Next = Next::MAX;

#[derive(Clone, Copy)]
pub(super) struct Op {
    pub routine: Routine,
    pub values: [u32; 5],
    pub modes: [u8; 5],
    /// How many bytes its instruction takes.
    pub length: u8,
    pub address: u32,
    /// Where a branch goes.
    pub target: Next,
}

impl Op {
    fn new(address: u32, end: u32, operands: &[Operand]) -> Op {
        let operand = |index: usize| operands.get(index).copied().unwrap_or_default();
        let (values, modes) = (
            std::array::from_fn(|it| operand(it).value),
            std::array::from_fn(|it| operand(it).mode),
        );
        Op {
            routine: routines::decline,
            values,
            modes,
            length: (end - address) as u8,
            address,
            target: ELSEWHERE,
        }
    }

    pub(super) fn end(&self) -> u32 {
        self.address + u32::from(self.length)
    }
}

/// What a call needs to know of a function.
#[derive(Clone, Copy)]
pub(super) struct Callee {
    pub address: u32,
    pub prologue: Prologue,
    pub first: Next,
    pub is_accelerated: bool,
}

#[derive(Default)]
pub(super) struct Code {
    ops: Vec<Op>,
    callees: Vec<Callee>,
    /// For each address of ROM, its operation, or else its callee.
    entries: Vec<u32>,
}

impl Clone for Code {
    /// Most copies of a story are never run, and so would be slower to make with this than without.
    fn clone(&self) -> Code {
        Code::default()
    }
}

/// The bit of an entry that marks it as a callee's.
const IS_CALLEE: u32 = 1 << 31;

impl Code {
    #[inline(always)]
    pub(super) fn op_at(&self, address: u32) -> Next {
        self.entries
            .get(address as usize)
            .copied()
            .filter(|it| it & IS_CALLEE == 0)
            .unwrap_or(ELSEWHERE)
    }

    #[inline(always)]
    pub(super) fn callee(&self, address: u32) -> Option<&Callee> {
        self.callees.get((self.entries.get(address as usize)? ^ IS_CALLEE) as usize)
    }

    /// Decodes all that can be branched to from `start`, unless that has been done.
    fn reach(&mut self, machine: &Machine, start: u32) -> Next {
        if self.ops.is_empty() {
            (self.ops, self.entries) =
                (vec![Op::new(0, 0, &[])], vec![0; machine.memory.ram_start as usize]);
        }
        if self.entries.get(start as usize) == Some(&ELSEWHERE) {
            let (first, mut waiting) = (self.ops.len(), BTreeSet::from([start]));
            while let Some(address) = waiting.pop_first() {
                self.decode_run(machine, address, &mut waiting);
            }
            for index in first..self.ops.len() {
                self.ops[index].target = self.op_at(self.ops[index].target);
            }
        }
        self.op_at(start)
    }

    /// Decodes as far as an instruction that never goes on to the next. Targets are left as addresses.
    fn decode_run(&mut self, machine: &Machine, mut address: u32, waiting: &mut BTreeSet<u32>) {
        if self.entries.get(address as usize) != Some(&ELSEWHERE) {
            return;
        }
        loop {
            let decoded = Decoded::at(&machine.memory, address).ok();
            let Some(Decoded { opcode, operands, end }) =
                decoded.filter(|it| it.end as usize <= self.entries.len())
            else {
                return self.ops.push(Op::new(address, address, &[]));
            };
            let operands = &operands[..opcode.operands().len()];
            let mut op = Op::new(address, end, &routines::arranged(opcode, operands));
            op.routine = routines::choose(opcode, &op);
            if let (true, Some(&Operand { mode: mode::CONSTANT, value: offset @ 2.. })) =
                (opcode.operands().ends_with('B'), operands.last())
            {
                op.target = end.wrapping_add(offset - 2);
                waiting.insert(op.target);
            }
            self.entries[address as usize] = self.ops.len() as u32;
            self.ops.push(op);
            if !opcode.falls_through()
                || matches!(opcode, Opcode::Throw | Opcode::Jumpabs | Opcode::Restart)
            {
                return;
            }
            address = end;
        }
    }

    /// Readies the function that an operation has just declined to call, for the next time.
    fn learn_callee(&mut self, machine: &Machine, address: u32) {
        let is_new = self.entries.get(address as usize) == Some(&ELSEWHERE);
        let prologue = Prologue::at(&machine.memory, address).filter(|_| is_new);
        if let Some(prologue) = prologue
            && let first @ 1.. = self.reach(machine, prologue.start)
        {
            self.entries[address as usize] = IS_CALLEE | self.callees.len() as u32;
            self.callees.push(Callee {
                address,
                prologue,
                first,
                is_accelerated: machine.accelerator.covers(address),
            });
        }
    }
}

/// What ends a run before the story pauses or its time is up.
pub(super) trait Halting {
    /// Whether to halt before the instruction at `address`. It is asked after every instruction.
    fn is_tripped(&self, machine: &Machine, address: u32) -> bool;

    /// It is asked after each [`Machine::step`], since no operation prints or has any news.
    fn is_roused(&self, machine: &Machine) -> bool;
}

impl Halting for () {
    fn is_tripped(&self, _: &Machine, _: u32) -> bool {
        false
    }

    fn is_roused(&self, _: &Machine) -> bool {
        false
    }
}

impl Machine {
    /// Runs until the story wants input or ends, the clock shows `deadline`, or `halting` says so.
    /// Gives whether it was the last.
    pub(super) fn run_decoded(&mut self, halting: &impl Halting, deadline: u64) -> Outcome<bool> {
        let mut code = std::mem::take(&mut self.code);
        let outcome = self.run_in(&mut code, halting, deadline);
        self.code = code;
        outcome
    }

    fn run_in(&mut self, code: &mut Code, halting: &impl Halting, deadline: u64) -> Outcome<bool> {
        while self.paused.is_none() && self.clock < deadline {
            if std::mem::take(&mut self.accelerator.has_changed) {
                code.callees
                    .iter_mut()
                    .for_each(|it| it.is_accelerated = self.accelerator.covers(it.address));
            }
            let first = code.reach(self, self.counter);
            if first == ELSEWHERE || self.run_ops(code, first, halting, deadline) == DECLINED {
                self.step()?;
                code.learn_callee(self, self.last_called);
                if halting.is_roused(self) {
                    return Ok(true);
                }
            }
            if halting.is_tripped(self, self.counter) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Runs operations until one declines, or else gives [`ELSEWHERE`] with the counter set.
    #[inline(never)]
    fn run_ops(&mut self, code: &Code, first: Next, halting: &impl Halting, deadline: u64) -> Next {
        let (ops, mut index, mut left) = (&code.ops[..], first, deadline - self.clock);
        let mut op = &ops[index as usize];
        let ending = loop {
            index = (op.routine)(self, code, op, index + 1);
            if index == DECLINED {
                self.counter = op.address;
                break DECLINED;
            }
            left -= 1;
            if index == ELSEWHERE {
                break ELSEWHERE;
            }
            op = &ops[index as usize];
            if left == 0 || halting.is_tripped(self, op.address) {
                self.counter = op.address;
                break ELSEWHERE;
            }
        };
        self.clock = deadline - left;
        ending
    }
}
