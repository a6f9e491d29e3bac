//! Code as the passes see it: blocks of Glulx's instructions, with no addresses or widths.

use smallvec::SmallVec;

use super::program::Name;
use crate::backend::glulx::Opcode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    Number(i32),
    /// The address that is so many bytes into an item.
    Address(Name, i32),
    /// The word at such an address.
    Memory(Name, i32),
    Local(u8),
    Stack,
}

pub(super) const ZERO: Operand = Operand::Number(0);

pub(super) type Inputs = SmallVec<[Operand; 3]>;

/// Every call whose arguments are known is a `Callf`, with as many inputs as it needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Instruction {
    pub opcode: Opcode,
    pub inputs: Inputs,
    pub output: Option<Operand>,
    /// Whether it is the call that an intrinsic makes of the routine that it stands in for.
    pub is_fallback: bool,
}

/// What an instruction can do besides giving its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    None,
    /// It writes to memory at an address that it is given.
    Store,
    /// It may run other code. Even printing can, through a filter.
    Any,
}

/// A comparison. One with zero is a `Jeq` or a `Jne`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Test {
    pub opcode: Opcode,
    pub inputs: [Operand; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    Goto(usize),
    /// To the first block if the test holds, and otherwise to the second.
    Branch(Test, [usize; 2]),
    Return(Operand),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Block {
    pub code: Vec<Instruction>,
    pub exit: Exit,
}

/// A function. Its arguments are the first values of its locals, unless it takes them on the stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Routine {
    pub takes_stack: bool,
    pub locals: u8,
    /// It starts at the first. Between passes they are [tidy](super::flow::tidy).
    pub blocks: Vec<Block>,
}

/// No routine is given more locals, so that any set of them is one number.
pub(super) const LOCAL_LIMIT: u8 = 128;

impl Operand {
    pub(super) fn is_constant(self) -> bool {
        matches!(self, Self::Number(_) | Self::Address(..))
    }

    pub(crate) fn number(self) -> Option<i32> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// The item that this is the start of.
    pub(crate) fn start(self) -> Option<Name> {
        if let Self::Address(name, 0) = self { Some(name) } else { None }
    }

    pub(super) fn name(self) -> Option<Name> {
        if let Self::Address(name, _) | Self::Memory(name, _) = self { Some(name) } else { None }
    }
}

impl Instruction {
    pub(super) fn new(opcode: Opcode, inputs: &[Operand], output: Option<Operand>) -> Self {
        Self { opcode, inputs: inputs.into(), output, is_fallback: false }
    }

    pub(super) fn copy(value: Operand, output: Option<Operand>) -> Self {
        Self::new(Opcode::Copy, &[value], output)
    }

    /// The value, if all that this does is to copy one.
    pub(super) fn copied(&self) -> Option<Operand> {
        (self.opcode == Opcode::Copy).then(|| self.inputs[0])
    }

    /// The function, if this is a call of a known one.
    pub(super) fn callee(&self) -> Option<Name> {
        self.inputs.first().filter(|_| self.opcode == Opcode::Callf)?.start()
    }

    pub(super) fn effect(&self) -> Effect {
        use Opcode::*;
        match self.opcode {
            Copy | Add | Sub | Mul | Neg | Bitand | Bitor | Bitxor | Bitnot | Shiftl | Sshiftr
            | Ushiftr | Sexs | Sexb | Aload | Aloads | Aloadb | Aloadbit | Linearsearch
            | Binarysearch | Linkedsearch | Getmemsize => Effect::None,
            Div | Mod if self.inputs[1].number().is_some_and(|it| it > 0) => Effect::None,
            // A division by zero stops the story, so it has to stay.
            Div | Mod | Astore | Astores | Astoreb | Astorebit | Mzero | Mcopy => Effect::Store,
            _ => Effect::Any,
        }
    }

    /// Whether it reads the stack in any way.
    pub(super) fn pops(&self) -> bool {
        self.inputs.contains(&Operand::Stack) || self.works_on_stack()
    }

    /// Whether it uses more of the stack than its operands show.
    pub(super) fn works_on_stack(&self) -> bool {
        use Opcode::*;
        matches!(
            self.opcode,
            Call | Glk | Stkcount | Stkpeek | Stkswap | Stkroll | Stkcopy | Getiosys | Fmod
        )
    }

    pub(super) fn uses_stack(&self) -> bool {
        self.pops() || self.output == Some(Operand::Stack)
    }
}

impl Test {
    /// The test that holds just when this fails.
    pub(super) fn denied(self) -> Test {
        use Opcode::*;
        let pairs = [(Jeq, Jne), (Jlt, Jge), (Jgt, Jle), (Jltu, Jgeu), (Jgtu, Jleu)];
        let mut both_ways = pairs.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]);
        let opposite = both_ways.find(|(own, _)| *own == self.opcode);
        Test { opcode: opposite.expect("only comparisons of integers are lifted").1, ..self }
    }
}

impl Exit {
    pub(super) fn targets(&self) -> &[usize] {
        match self {
            Self::Goto(target) => std::slice::from_ref(target),
            Self::Branch(_, targets) => targets,
            Self::Return(_) => &[],
        }
    }

    pub(super) fn targets_mut(&mut self) -> &mut [usize] {
        match self {
            Self::Goto(target) => std::slice::from_mut(target),
            Self::Branch(_, targets) => targets,
            Self::Return(_) => &mut [],
        }
    }

    pub(super) fn inputs(&self) -> &[Operand] {
        match self {
            Self::Goto(_) => &[],
            Self::Branch(test, _) => &test.inputs,
            Self::Return(value) => std::slice::from_ref(value),
        }
    }

    pub(super) fn inputs_mut(&mut self) -> &mut [Operand] {
        match self {
            Self::Goto(_) => &mut [],
            Self::Branch(test, _) => &mut test.inputs,
            Self::Return(value) => std::slice::from_mut(value),
        }
    }
}

impl Block {
    /// Whether it is where an intrinsic gives up, which is seldom.
    pub(super) fn is_cold(&self) -> bool {
        self.code.iter().any(|it| it.is_fallback)
    }

    pub(super) fn operands_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        let code = self.code.iter_mut().flat_map(|it| it.inputs.iter_mut().chain(&mut it.output));
        code.chain(self.exit.inputs_mut())
    }
}

impl Routine {
    pub(super) fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.code)
    }

    pub(super) fn operands(&self) -> impl Iterator<Item = Operand> {
        let code = self.instructions().flat_map(|it| it.inputs.iter().chain(&it.output));
        code.chain(self.blocks.iter().flat_map(|block| block.exit.inputs())).copied()
    }

    /// About how many instructions it has.
    pub(super) fn size(&self) -> usize {
        self.blocks.iter().map(|block| block.code.len() + 1).sum()
    }

    pub(super) fn uses_stack(&self) -> bool {
        self.takes_stack
            || self.instructions().any(Instruction::uses_stack)
            || self.blocks.iter().any(|block| block.exit.inputs().contains(&Operand::Stack))
    }

    /// So many more locals, of which this gives the first.
    pub(super) fn more_locals(&mut self, count: u8) -> Option<u8> {
        let total = self.locals.checked_add(count).filter(|&total| total <= LOCAL_LIMIT)?;
        Some(std::mem::replace(&mut self.locals, total))
    }

    pub(super) fn add_block(&mut self, code: Vec<Instruction>, exit: Exit) -> usize {
        self.blocks.push(Block { code, exit });
        self.blocks.len() - 1
    }
}
