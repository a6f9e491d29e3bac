//! Encodes the instructions of one function, and resolves its branches.

use super::chunk::{Chunk, Slot, encode_string};
use super::opcode::Opcode;
use super::{Passing, Post};
use crate::inter::{Landmark, Symbol, Value};

/// A point in the code, which can be branched to before it is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mark(usize);

/// Where a branch goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Mark(Mark),
    Return(bool),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Operand {
    Constant(i32),
    /// The local with this index.
    Local(u32),
    Stack,
    /// A constant or a variable that only the linker knows.
    Linked(Value),
    AttributeBit(Symbol),
    PropertyReader(Symbol),
    PropertyKey(Symbol),
    ArraySize(Symbol),
    /// The address of something after the function's code, by its offset there.
    Appendix(usize),
    Branch(Target),
}

/// As a place to store, a zero throws the value away.
pub(super) const DISCARD: Operand = Operand::Constant(0);

/// The addressing modes whose operand is four bytes.
const CONSTANT_WORD: u8 = 3;
const MEMORY_WORD: u8 = 7;

/// More than most functions have, so that few have to grow.
const USUAL_BYTES: usize = 512;
const USUAL_RELOCATIONS: usize = 32;

/// How many bytes every branch of a function takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    Near = 2,
    Far = 4,
}

pub(super) struct Assembler {
    code: Chunk,
    /// Strings and tables that only this function uses. They need no merging, so they stay with it.
    pub appendix: Chunk,
    /// Which of the code's relocations are offsets in the appendix.
    appendix_uses: Vec<usize>,
    marks: Vec<Option<usize>>,
    /// Where each branch's offset ends, and where it goes.
    branches: Vec<(usize, Mark)>,
    reach: Reach,
    reachable: bool,
    posts: Vec<Post>,
    /// The landmarks that a branch to this target passes.
    pub on_the_way: Vec<(Target, Landmark)>,
}

impl Assembler {
    pub(crate) fn new(reach: Reach) -> Self {
        Self {
            code: Chunk::with_room(USUAL_BYTES, USUAL_RELOCATIONS),
            appendix: Chunk::default(),
            appendix_uses: Vec::new(),
            marks: Vec::new(),
            branches: Vec::new(),
            reach,
            reachable: true,
            posts: Vec::new(),
            on_the_way: Vec::new(),
        }
    }

    pub(crate) fn new_mark(&mut self) -> Mark {
        self.marks.push(None);
        Mark(self.marks.len() - 1)
    }

    pub(crate) fn place(&mut self, mark: Mark) {
        self.marks[mark.0] = Some(self.code.bytes.len());
        self.reachable = true;
        // Whatever branches here would seem to pass a landmark that has no code before this point.
        let here = self.code.size();
        while self.posts.pop_if(|post| post.offset == here).is_some() {}
    }

    /// Puts a landmark at the next instruction, unless nothing can reach it.
    pub(crate) fn post(&mut self, landmark: Landmark, passing: Passing) {
        let post = Post { offset: self.code.size(), landmark, passing };
        self.posts.extend(self.reachable.then_some(post));
    }

    /// The landmark that the code has last passed.
    pub(crate) fn last_post(&mut self) -> Option<&mut Post> {
        self.posts.iter_mut().rfind(|post| post.passing == Passing::Always)
    }

    pub(crate) fn is_next(&self, post: Post) -> bool {
        post.offset == self.code.size()
    }

    pub(crate) fn is_placed(&self, mark: Mark) -> bool {
        self.marks[mark.0].is_some()
    }

    /// Adds a string to the appendix, and gives its offset there.
    pub(crate) fn string(&mut self, text: &str) -> usize {
        let offset = self.appendix.bytes.len();
        encode_string(text, &mut self.appendix.bytes);
        offset
    }

    /// Appends an instruction, unless nothing can reach it.
    pub(crate) fn emit(&mut self, opcode: Opcode, operands: impl IntoIterator<Item = Operand>) {
        if !self.reachable {
            return;
        }
        self.reachable = opcode.falls_through();
        let start = self.code.size();
        let modes = opcode.write(&mut self.code.bytes) as u32;
        for ((half_byte, operand), role) in
            (modes * 2..).zip(operands).zip(opcode.operands().bytes())
        {
            if let Operand::Branch(target) = operand {
                self.post_on_the_way(start, target);
            }
            let mode = self.operand(operand, half_byte, role == b'S');
            self.code.bytes[half_byte as usize / 2] |= mode << (half_byte % 2 * 4);
        }
    }

    fn post_on_the_way(&mut self, offset: u32, target: Target) {
        let passed = self.on_the_way.iter().filter(|(own, _)| *own == target);
        let post = |&(_, landmark): &_| Post { offset, landmark, passing: Passing::IfTaken };
        self.posts.extend(passed.map(post));
    }

    /// Appends an operand's bytes, and gives its addressing mode.
    fn operand(&mut self, operand: Operand, mode: u32, is_stored: bool) -> u8 {
        let (slot, value) = match operand {
            Operand::Constant(number) => return self.number(constant_width(number), number),
            Operand::Stack => return 8,
            Operand::Local(index) => {
                let offset = (index * 4).cast_signed();
                return 8 + self
                    .number(if offset < 0x100 { 1 } else { constant_width(offset) }, offset);
            }
            Operand::Branch(Target::Return(truth)) => {
                return self.operand(Operand::Constant(truth.into()), mode, false);
            }
            Operand::Branch(Target::Mark(mark)) => {
                let mode = self.number(self.reach as usize, 0);
                self.branches.push((self.code.bytes.len(), mark));
                return mode;
            }
            Operand::Linked(value) if is_stored => (Slot::Store, value),
            Operand::Linked(value) => (Slot::Load { mode }, value),
            Operand::AttributeBit(property) => (Slot::AttributeBit, property.into()),
            Operand::PropertyReader(property) => (Slot::PropertyReader, property.into()),
            Operand::PropertyKey(property) => (Slot::PropertyKey { mode }, property.into()),
            Operand::ArraySize(array) => (Slot::ArraySize, array.into()),
            Operand::Appendix(offset) => {
                self.appendix_uses.push(self.code.relocations.len());
                (Slot::Interior, offset.into())
            }
        };
        self.code.relocate(slot, value);
        if slot == Slot::Store { MEMORY_WORD } else { CONSTANT_WORD }
    }

    fn number(&mut self, width: usize, number: i32) -> u8 {
        self.code.bytes.extend(&number.to_be_bytes()[4 - width..]);
        width.min(CONSTANT_WORD.into()) as u8
    }

    /// The function after its `header`, and its posts; or `None` if a branch is beyond this assembler's reach.
    pub(crate) fn finish(mut self, header: Vec<u8>) -> Option<(Chunk, Vec<Post>)> {
        for &(end, mark) in &self.branches {
            // An offset counts from the end of its instruction, plus two, as 0 and 1 mean to return.
            let distance = self.marks[mark.0].unwrap_or(end).cast_signed() - end.cast_signed() + 2;
            let (distance, width) = (i32::try_from(distance).ok()?, self.reach as usize);
            if constant_width(distance) > width {
                return None;
            }
            self.code.bytes[end - width..end].copy_from_slice(&distance.to_be_bytes()[4 - width..]);
        }
        let code_size = self.code.size();
        for &index in &self.appendix_uses {
            move_interior(&mut self.code.relocations[index].value, code_size);
        }
        let mut function = Chunk::with_room(
            header.len() + self.code.bytes.len() + self.appendix.bytes.len(),
            self.code.relocations.len() + self.appendix.relocations.len(),
        );
        function.bytes.extend(header);
        self.posts.iter_mut().for_each(|post| post.offset += function.size());
        append(&mut function, self.code);
        append(&mut function, self.appendix);
        Some((function, self.posts))
    }
}

/// How many bytes a constant operand takes.
pub(crate) fn constant_width(number: i32) -> usize {
    match number {
        0 => 0,
        -0x80..0x80 => 1,
        -0x8000..0x8000 => 2,
        _ => 4,
    }
}

fn append(chunk: &mut Chunk, part: Chunk) {
    let start = chunk.size();
    chunk.bytes.extend(part.bytes);
    chunk.relocations.extend(part.relocations.into_iter().map(|mut relocation| {
        relocation.offset += start;
        match &mut relocation.slot {
            Slot::Load { mode } | Slot::PropertyKey { mode } => *mode += start * 2,
            Slot::Interior => move_interior(&mut relocation.value, start),
            _ => {}
        }
        relocation
    }));
}

fn move_interior(offset: &mut Value, distance: u32) {
    if let Value::Number(offset) = offset {
        *offset = offset.wrapping_add_unsigned(distance);
    }
}
