//! Reads a function's bytes as blocks.
//!
//! A function is left as bytes if it has anything that the passes do not allow for: `@catch`, a jump
//! that is worked out in play, a test of real numbers, a copy of less than a word, or data after its code.

use super::code::{Block, Exit, Inputs, Instruction, LOCAL_LIMIT, Operand, Routine, Test, ZERO};
use super::program::{Item, Name, Sort};
use crate::backend::glulx::{LOCAL_ARGUMENTS, Opcode, STACK_ARGUMENTS};

pub(super) fn lift(name: Name, item: &Item) -> Option<Routine> {
    let is_inward = |&(at, named): &(u32, Name)| {
        named == name && item.read(at as usize, 4).and_then(Operand::start).is_none()
    };
    if item.sort != Sort::Function || item.references.iter().any(is_inward) {
        return None;
    }
    let mut reader = Reader { item, at: 0 };
    let takes_stack = match reader.byte()? {
        STACK_ARGUMENTS => true,
        LOCAL_ARGUMENTS => false,
        _ => return None,
    };
    let locals = match item.bytes[1..] {
        [0, 0, ..] => 0,
        [4, count @ ..=LOCAL_LIMIT, 0, 0, ..] => count,
        _ => return None,
    };
    reader.at = if locals == 0 { 3 } else { 5 };
    let mut decoded = Vec::new();
    while reader.at < item.bytes.len() {
        decoded.push(reader.instruction()?);
    }
    Some(Routine { takes_stack, locals, blocks: blocks(decoded)? })
}

struct Reader<'a> {
    item: &'a Item,
    at: usize,
}

struct Decoded {
    start: usize,
    opcode: Opcode,
    inputs: Inputs,
    outputs: Inputs,
    target: Option<Target>,
}

#[derive(Clone, Copy)]
enum Target {
    Offset(usize),
    Return(usize),
}

impl Reader<'_> {
    fn byte(&mut self) -> Option<u8> {
        self.at += 1;
        self.item.bytes.get(self.at - 1).copied()
    }

    fn constant(&mut self, width: usize) -> Option<Operand> {
        self.at += width;
        self.item.read(self.at - width, width)
    }

    fn instruction(&mut self) -> Option<Decoded> {
        let start = self.at;
        let opcode = Opcode::numbered(match u32::from(self.byte()?) {
            short @ ..0x80 => short,
            high => (high & 0x7F) << 8 | u32::from(self.byte()?),
        })?;
        // A lifted instruction has one result, and these have two.
        if opcode.is_double() {
            return None;
        }
        let (roles, modes) = (opcode.operands(), self.at);
        self.at += roles.len().div_ceil(2);
        let (inputs, outputs) = Default::default();
        let mut decoded = Decoded { start, opcode, inputs, outputs, target: None };
        for (index, role) in roles.bytes().enumerate() {
            let mode = self.item.bytes.get(modes + index / 2)? >> (index % 2 * 4) & 0xF;
            let operand = self.operand(mode)?;
            match role {
                b'L' => decoded.inputs.push(operand),
                b'S' if operand.is_constant() && mode != 0 => return None,
                b'S' => decoded.outputs.push(operand),
                _ => decoded.target = Some(self.target(operand.number()?)?),
            }
        }
        Some(decoded)
    }

    /// An offset counts from the end of its instruction, plus two, as 0 and 1 mean to return.
    fn target(&self, offset: i32) -> Option<Target> {
        match offset {
            0 | 1 => Some(Target::Return(offset as usize)),
            _ => self.at.checked_add_signed(offset as isize - 2).map(Target::Offset),
        }
    }

    fn operand(&mut self, mode: u8) -> Option<Operand> {
        Some(match mode {
            0 => ZERO,
            1 => Operand::Number(self.byte()?.cast_signed().into()),
            2 => Operand::Number((self.constant(2)?.number()? as i16).into()),
            3 => self.constant(4)?,
            7 => match self.constant(4)? {
                Operand::Address(name, offset) => Operand::Memory(name, offset),
                _ => return None,
            },
            8 => Operand::Stack,
            9 | 10 => Operand::Local((self.constant(usize::from(mode) - 8)?.number()? / 4) as u8),
            _ => return None,
        })
    }
}

/// The last two blocks return 0 and 1.
fn blocks(decoded: Vec<Decoded>) -> Option<Vec<Block>> {
    let starts = block_starts(&decoded)?;
    let block_of = |target| match target {
        Target::Offset(offset) => starts.binary_search(&offset).ok(),
        Target::Return(truth) => Some(starts.len() + truth),
    };
    let mut blocks: Vec<Block> = Vec::with_capacity(starts.len() + 2);
    for instruction in decoded {
        if starts.get(blocks.len()) == Some(&instruction.start) {
            blocks.push(Block { code: Vec::new(), exit: Exit::Goto(blocks.len() + 1) });
        }
        let target = instruction.target.map(block_of);
        let targets = [target.unwrap_or(Some(0))?, blocks.len()];
        instruction.add_to(blocks.last_mut()?, targets)?;
    }
    let returns = |truth| Block { code: Vec::new(), exit: Exit::Return(Operand::Number(truth)) };
    (blocks.len() == starts.len()).then(|| blocks.into_iter().chain([0, 1].map(returns)).collect())
}

fn block_starts(decoded: &[Decoded]) -> Option<Vec<usize>> {
    let mut starts = vec![decoded.first()?.start];
    for (index, instruction) in decoded.iter().enumerate() {
        if let Some(Target::Offset(offset)) = instruction.target {
            starts.push(offset);
        }
        if instruction.target.is_some() || !instruction.opcode.falls_through() {
            starts.extend(decoded.get(index + 1).map(|next| next.start));
        }
    }
    starts.sort_unstable();
    starts.dedup();
    Some(starts)
}

impl Decoded {
    fn add_to(self, block: &mut Block, targets: [usize; 2]) -> Option<()> {
        use Opcode::*;
        let Decoded { opcode, inputs, outputs, .. } = self;
        let branch = |opcode, inputs| Exit::Branch(Test { opcode, inputs }, targets);
        let kept = |output: Operand| Some(output).filter(|it| !it.is_constant());
        match (opcode, &inputs[..], &outputs[..]) {
            (Jump, ..) => block.exit = Exit::Goto(targets[0]),
            (Return, &[value], _) => block.exit = Exit::Return(value),
            (Jz, &[value], _) => block.exit = branch(Jeq, [value, ZERO]),
            (Jnz, &[value], _) => block.exit = branch(Jne, [value, ZERO]),
            (Jeq | Jne | Jlt | Jge | Jgt | Jle | Jltu | Jgeu | Jgtu | Jleu, &[left, right], _) => {
                block.exit = branch(opcode, [left, right]);
            }
            (Jumpabs | Tailcall | Copys | Copyb, ..) => return None,
            _ if self.target.is_some() => return None,
            // Both go by way of the stack, so that no instruction has two outputs.
            (_, _, &[first, second]) => {
                (first != Operand::Stack && second != Operand::Stack && first != second)
                    .then_some(())?;
                block.code.push(Instruction::new(opcode, &inputs, Some(Operand::Stack)));
                block
                    .code
                    .extend([second, first].map(|it| Instruction::copy(Operand::Stack, kept(it))));
            }
            _ => {
                let output = outputs.first().copied().and_then(kept);
                block.code.push(call_or_other(opcode, inputs, output));
                if opcode == Quit {
                    block.exit = Exit::Return(ZERO);
                }
            }
        }
        Some(())
    }
}

fn call_or_other(opcode: Opcode, mut inputs: Inputs, output: Option<Operand>) -> Instruction {
    let opcode = match (opcode, &inputs[..]) {
        (Opcode::Callfi | Opcode::Callfii | Opcode::Callfiii, _) => Opcode::Callf,
        (Opcode::Call, &[_, Operand::Number(count @ 0..=32)]) => {
            inputs.truncate(1);
            inputs.extend(std::iter::repeat_n(Operand::Stack, count as usize));
            Opcode::Callf
        }
        _ => opcode,
    };
    Instruction { opcode, inputs, output, is_fallback: false }
}
