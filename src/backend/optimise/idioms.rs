//! Has one instruction do what a loop does that copies or clears the entries of an array.

use super::code::Operand::{Local, Number};
use super::code::{Block, Exit, Instruction, Operand, Routine, Test, ZERO};
use super::liveness::Flow;
use crate::backend::glulx::Opcode::{self, *};

/// `do to->index = from->index; while (++index < limit);`
struct Sweep {
    from: Option<Operand>,
    to: Operand,
    index: Operand,
    limit: Operand,
    width: i32,
    after: usize,
}

/// Whether any was found. Each loop stays, for arrays that overlap.
pub(super) fn use_block_moves(routine: &mut Routine) -> bool {
    let blocks = routine.blocks.iter().enumerate().skip(1);
    let found: Vec<_> = blocks.filter_map(|(top, block)| Some((top, sweep(block, top)?))).collect();
    let Some(first) = found.first().and_then(|_| routine.more_locals(3)) else { return false };
    let flow = Flow::of_live(routine);
    for (top, sweep) in found {
        let entry = routine.blocks[top].code[0].output.filter(|_| sweep.from.is_some());
        if !entry.is_some_and(|entry| flow.before(sweep.after).has(entry)) {
            replace(routine, top, &sweep, [first, first + 1, first + 2].map(Local));
        }
    }
    true
}

fn sweep(block: &Block, top: usize) -> Option<Sweep> {
    let (Test { opcode: Jlt, inputs: [index @ Local(_), limit] }, after) = (match block.exit {
        Exit::Branch(test, [again, after]) if again == top => (test, after),
        Exit::Branch(test, [after, again]) if again == top => (test.denied(), after),
        _ => return None,
    }) else {
        return None;
    };
    let [load @ .., store, step] = &block.code[..] else { return None };
    let (loading, width) = [(Astoreb, (Aloadb, 1)), (Astore, (Aload, 4))]
        .into_iter()
        .find(|it| it.0 == store.opcode)?
        .1;
    let (to, value) = (store.inputs[0], store.inputs[2]);
    let from = match load {
        [] if value == ZERO => None,
        [load]
            if load.opcode == loading && load.inputs[1] == index && load.output == Some(value) =>
        {
            Some(load.inputs[0])
                .filter(|_| matches!(value, Local(_)) && value != index)
                .map(Some)?
        }
        _ => return None,
    };
    let is_steady =
        |it: Operand| it.is_constant() || matches!(it, Local(_)) && it != index && it != value;
    let is_sound = *step == Instruction::new(Add, &[index, Number(1)], Some(index))
        && store.inputs[1] == index
        && after != top
        && from.into_iter().chain([to, limit]).all(is_steady);
    is_sound.then_some(Sweep { from, to, index, limit, width, after })
}

fn replace(routine: &mut Routine, top: usize, sweep: &Sweep, [size, source, target]: [Operand; 3]) {
    let make = |opcode: Opcode, left, right, output| {
        Instruction::new(opcode, &[left, right], Some(output))
    };
    let mut old = routine.blocks[top].clone();
    let slowly = routine.blocks.len();
    old.exit.targets_mut().iter_mut().filter(|it| **it == top).for_each(|it| *it = slowly);
    routine.blocks.push(old);

    let mut code = vec![
        make(Mul, sweep.index, Number(sweep.width), source),
        make(Add, source, sweep.to, target),
    ];
    code.extend(sweep.from.map(|from| make(Add, source, from, source)));
    code.push(match sweep.from {
        Some(_) => Instruction::new(Mcopy, &[size, source, target], None),
        None => Instruction::new(Mzero, &[size, target], None),
    });
    code.push(Instruction::copy(sweep.limit, Some(sweep.index)));
    let quickly = routine.add_block(code, Exit::Goto(sweep.after));

    let mut code =
        vec![make(Sub, sweep.limit, sweep.index, size), make(Mul, size, Number(sweep.width), size)];
    code.extend(sweep.from.map(|from| make(Sub, sweep.to, from, target)));
    let overlaps = Exit::Branch(Test { opcode: Jltu, inputs: [target, size] }, [slowly, quickly]);
    let measure = routine.add_block(code, sweep.from.map_or(Exit::Goto(quickly), |_| overlaps));
    let is_past = Test { opcode: Jge, inputs: [sweep.index, sweep.limit] };
    routine.blocks[top] =
        Block { code: Vec::new(), exit: Exit::Branch(is_past, [slowly, measure]) };
}
