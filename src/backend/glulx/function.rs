//! Generates one function: its frame, its locals and its labels.

use rustc_hash::FxHashMap;

use super::assembler::{Assembler, Mark, Operand, Reach};
use super::{Chunk, Opcode, Post};
use crate::db::Build;
use crate::diagnostic::problems;
use crate::inter::{Code, Function, Label, Local};

problems! {
    /// Why a function cannot be made into Glulx code.
    pub(crate) enum Fault {
        UnknownLabel { name: &'static str } => "unknown-label",
            "this code jumps to `{name}`, but has no such label",
            "add `.{name};` where the jump should arrive";
        DoubledLabel { name: &'static str } => "doubled-label",
            "this code has two labels called `{name}`",
            "rename one of them";
        UnknownOpcode { name: &'static str } => "unknown-opcode",
            "Glulx has no instruction `@{name}`",
            "put code for the Z-machine between `#Ifdef TARGET_ZCODE;` and `#Endif;`";
        WrongOperands { name: &'static str } => "wrong-operands",
            "`{name}` cannot take the operands that it has here",
            "check their number and order against the Glulx or Inter specification";
        OutsideLoop { name: &'static str } => "outside-loop",
            "`{name}` is used here with no loop around it",
            "move it into a loop, or return instead";
        UndeclaredLocal { name: &'static str } => "undeclared-local",
            "this code uses the local `{name}`, which its function does not have",
            "declare it with the function's other locals";
    }
}

/// The types of function: one takes its arguments on the stack, the other in its locals.
pub(crate) const STACK_ARGUMENTS: u8 = 0xC0;
pub(crate) const LOCAL_ARGUMENTS: u8 = 0xC1;

/// The code for a function, where its landmarks are, and anything wrong with it.
type Generated = (Chunk, Vec<Post>, Vec<Fault>);

pub(super) fn generate(function: &Function, build: Build) -> Generated {
    let attempt = |reach| Generator::new(function, build, reach).finish(function);
    attempt(Reach::Near).or_else(|| attempt(Reach::Far)).unwrap_or_default()
}

/// Where `break` and `continue` go. A switch takes only `break`.
pub(super) struct Exits {
    pub after: Mark,
    pub next_round: Option<Mark>,
}

pub(super) struct Generator {
    pub assembler: Assembler,
    pub build: Build,
    pub exits: Vec<Exits>,
    pub faults: Vec<Fault>,
    locals: FxHashMap<Local, u32>,
    frame_size: u32,
    /// Locals that hold values while one statement is evaluated. The first `in_use` are taken.
    temporaries: Vec<Local>,
    in_use: usize,
    labels: FxHashMap<Label, Mark>,
}

impl Generator {
    fn new(function: &Function, build: Build, reach: Reach) -> Self {
        Self {
            assembler: Assembler::new(reach),
            build,
            exits: Vec::new(),
            faults: Vec::new(),
            locals: function.locals.iter().copied().zip(0..).collect(),
            frame_size: u32::try_from(function.locals.len()).unwrap_or(u32::MAX),
            temporaries: Vec::new(),
            in_use: 0,
            labels: FxHashMap::default(),
        }
    }

    fn finish(mut self, function: &Function) -> Option<Generated> {
        let counts_arguments =
            function.locals.first().is_some_and(|it| it.name() == "_vararg_count");
        if counts_arguments {
            self.assembler.emit(Opcode::Copy, [Operand::Stack, Operand::Local(0)]);
        }
        self.statements(&function.body);
        self.assembler.emit(Opcode::Return, [Operand::Constant(1)]);

        let unplaced = self.labels.iter().filter(|(_, mark)| !self.assembler.is_placed(**mark));
        let first_unplaced = unplaced.map(|(label, _)| label.name()).min();
        self.faults.extend(first_unplaced.map(|name| Fault::UnknownLabel { name }));

        let mut header = vec![if counts_arguments { STACK_ARGUMENTS } else { LOCAL_ARGUMENTS }];
        for first in (0..self.frame_size).step_by(255) {
            header.extend([4, (self.frame_size - first).min(255) as u8]);
        }
        header.extend([0, 0]);
        let (code, posts) = self.assembler.finish(header)?;
        Some((code, posts, self.faults))
    }

    pub(crate) fn local(&mut self, local: Local) -> Operand {
        let index = self.locals.get(&local).copied();
        self.faults.extend(index.is_none().then(|| Fault::UndeclaredLocal { name: local.name() }));
        Operand::Local(index.unwrap_or(0))
    }

    pub(crate) fn mark_for(&mut self, label: Label) -> Mark {
        *self.labels.entry(label).or_insert_with(|| self.assembler.new_mark())
    }

    /// Runs `generate`, and then frees the temporaries that it took.
    pub(crate) fn with_temporaries(&mut self, generate: impl FnOnce(&mut Self)) {
        let in_use = self.in_use;
        generate(self);
        self.in_use = in_use;
    }

    pub(crate) fn temporary(&mut self) -> Local {
        if self.in_use == self.temporaries.len() {
            let local = Local::new(&format!("#{}", self.in_use));
            self.locals.insert(local, self.frame_size);
            self.frame_size += 1;
            self.temporaries.push(local);
        }
        self.in_use += 1;
        self.temporaries[self.in_use - 1]
    }

    /// Evaluates `code` into a temporary.
    pub(crate) fn saved(&mut self, code: &Code) -> Code {
        let temporary = self.temporary();
        let destination = self.local(temporary);
        self.evaluate(code, destination);
        temporary.into()
    }

    /// Code that has the value of `code`, and that can be evaluated again with no effects.
    pub(crate) fn pinned(&mut self, code: &Code) -> Code {
        match code {
            Code::Value(_) | Code::Local(_) => code.clone(),
            _ => self.saved(code),
        }
    }
}
