//! Writes a routine as bytes, with each operand and branch as short as it can be.

use rustc_hash::FxHashMap;

use super::code::{Exit, Instruction, Operand, Routine, Test, ZERO};
use super::program::{Item, Name, Sort};
use crate::backend::glulx::{LOCAL_ARGUMENTS, Opcode, STACK_ARGUMENTS, constant_width};

/// How far each variable is from the start of RAM.
pub(super) type VariablePlaces = FxHashMap<Name, u16>;

/// The addressing modes of an operand of one byte. The next two are for two bytes and for four.
const CONSTANT: u8 = 1;
const MEMORY: u8 = 5;
const LOCAL: u8 = 9;
const RAM: u8 = 13;
const STACK: u8 = 8;

/// A branch, whose offset has yet to be put between the bytes that have been written.
struct Gap {
    at: usize,
    /// Where its addressing mode is, in half-bytes.
    mode: usize,
    block: usize,
    width: usize,
}

struct Encoder<'a> {
    routine: &'a Routine,
    variables: &'a VariablePlaces,
    item: Item,
    gaps: Vec<Gap>,
}

pub(super) fn encode(routine: &Routine, variables: &VariablePlaces) -> Item {
    let mut header = vec![if routine.takes_stack { STACK_ARGUMENTS } else { LOCAL_ARGUMENTS }];
    header.extend(if routine.locals > 0 { vec![4, routine.locals, 0, 0] } else { vec![0, 0] });
    let mut encoder =
        Encoder { routine, variables, item: Item::new(Sort::Function, header), gaps: Vec::new() };
    // A block that only returns 0 or 1 is not needed, as a branch can do that.
    let written: Vec<_> =
        (0..routine.blocks.len()).filter(|&it| it == 0 || encoder.truth(it).is_none()).collect();
    let mut starts = vec![(0, 0); routine.blocks.len()];
    for (place, &index) in written.iter().enumerate() {
        starts[index] = (encoder.item.bytes.len(), encoder.gaps.len());
        routine.blocks[index].code.iter().for_each(|it| encoder.instruction(it));
        encoder.exit(routine.blocks[index].exit, written.get(place + 1).copied());
    }
    encoder.close_gaps(&starts)
}

impl Encoder<'_> {
    fn truth(&self, block: usize) -> Option<Operand> {
        let block = &self.routine.blocks[block];
        let Exit::Return(truth @ Operand::Number(0 | 1)) = block.exit else { return None };
        block.code.is_empty().then_some(truth)
    }

    fn instruction(&mut self, Instruction { opcode, inputs, output, .. }: &Instruction) {
        let calls = [Opcode::Callf, Opcode::Callfi, Opcode::Callfii, Opcode::Callfiii];
        let opcode = if *opcode == Opcode::Callf { calls[inputs.len() - 1] } else { *opcode };
        let outputs = std::iter::repeat(output.unwrap_or(ZERO));
        self.write(opcode, inputs.iter().copied().chain(outputs).take(opcode.operands().len()));
    }

    fn exit(&mut self, exit: Exit, next: Option<usize>) {
        match exit {
            Exit::Return(value) => _ = self.write(Opcode::Return, [value]),
            Exit::Goto(target) if Some(target) == next => {}
            Exit::Goto(target) if let Some(truth) = self.truth(target) => {
                self.exit(Exit::Return(truth), next)
            }
            Exit::Goto(target) => self.branch(Opcode::Jump, &[], target),
            Exit::Branch(test, [taken, otherwise]) if Some(taken) == next => {
                self.test(test.denied(), otherwise);
            }
            Exit::Branch(test, [taken, otherwise]) => {
                self.test(test, taken);
                self.exit(Exit::Goto(otherwise), next);
            }
        }
    }

    fn test(&mut self, test: Test, target: usize) {
        match (test.opcode, test.inputs) {
            (Opcode::Jeq, [value, ZERO] | [ZERO, value]) => {
                self.branch(Opcode::Jz, &[value], target)
            }
            (Opcode::Jne, [value, ZERO] | [ZERO, value]) => {
                self.branch(Opcode::Jnz, &[value], target)
            }
            (opcode, inputs) => self.branch(opcode, &inputs, target),
        }
    }

    fn branch(&mut self, opcode: Opcode, inputs: &[Operand], block: usize) {
        let truth = self.truth(block);
        let mode = self.write(opcode, inputs.iter().copied().chain(truth)) * 2 + inputs.len();
        let at = self.item.bytes.len();
        self.gaps.extend(truth.is_none().then_some(Gap { at, mode, block, width: 1 }));
    }

    /// Gives where the addressing modes are.
    fn write(&mut self, opcode: Opcode, operands: impl IntoIterator<Item = Operand>) -> usize {
        let modes = opcode.write(&mut self.item.bytes);
        for (half_byte, operand) in (modes * 2..).zip(operands) {
            let mode = self.operand(operand);
            self.item.bytes[half_byte / 2] |= mode << (half_byte % 2 * 4);
        }
        modes
    }

    fn operand(&mut self, operand: Operand) -> u8 {
        let unsigned = |number: u16| (number.into(), if number < 0x100 { 1 } else { 2 });
        let (mode, (number, width)) = match operand {
            ZERO => return 0,
            Operand::Stack => return STACK,
            Operand::Number(number) => (CONSTANT, (number, constant_width(number))),
            Operand::Local(index) => (LOCAL, unsigned(u16::from(index) * 4)),
            Operand::Memory(name, 0) if let Some(&place) = self.variables.get(&name) => {
                (RAM, unsigned(place))
            }
            Operand::Address(..) | Operand::Memory(..) => {
                self.item.push(operand);
                return widened(if operand.is_constant() { CONSTANT } else { MEMORY }, 4);
            }
        };
        self.item.bytes.extend(&number.to_be_bytes()[4 - width..]);
        widened(mode, width)
    }

    /// `starts` has how many bytes and gaps come before each block. Widening one branch may put
    /// another out of its reach, so they are measured until none has to be.
    fn close_gaps(mut self, starts: &[(usize, usize)]) -> Item {
        let mut offsets = self.offsets(starts);
        while self.gaps.iter().zip(&offsets).any(|(gap, &it)| constant_width(it) > gap.width) {
            for (gap, &offset) in self.gaps.iter_mut().zip(&offsets) {
                gap.width = gap.width.max(constant_width(offset));
            }
            offsets = self.offsets(starts);
        }
        let Item { mut bytes, mut references, .. } = self.item;
        self.gaps.iter().for_each(|gap| {
            bytes[gap.mode / 2] |= widened(CONSTANT, gap.width) << (gap.mode % 2 * 4)
        });
        let (mut whole, mut done) = (Vec::with_capacity(bytes.len() + 2 * offsets.len()), 0);
        let mut moving = references.iter_mut().peekable();
        for (gap, offset) in self.gaps.iter().map(Some).zip(offsets).chain([(None, 0)]) {
            let (end, width) = gap.map_or((bytes.len(), 0), |gap| (gap.at, gap.width));
            while let Some((at, _)) = moving.next_if(|(at, _)| (*at as usize) < end) {
                *at += (whole.len() - done) as u32;
            }
            whole.extend(bytes[done..end].iter().chain(&offset.to_be_bytes()[4 - width..]));
            done = end;
        }
        Item { sort: Sort::Function, bytes: whole, references }
    }

    /// An offset counts from the end of its instruction, plus two, as 0 and 1 mean to return.
    fn offsets(&self, starts: &[(usize, usize)]) -> Vec<i32> {
        let mut room = vec![0];
        self.gaps.iter().for_each(|gap| room.push(room[room.len() - 1] + gap.width));
        let offset = |(index, gap): (usize, &Gap)| {
            let (bytes, gaps) = starts[gap.block];
            (bytes + room[gaps]) as i32 - (gap.at + room[index + 1]) as i32 + 2
        };
        self.gaps.iter().enumerate().map(offset).collect()
    }
}

fn widened(mode: u8, width: usize) -> u8 {
    mode + width.ilog2() as u8
}
