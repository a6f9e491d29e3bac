//! Turns a long run of tests of one value into a binary search.

use super::code::{Exit, Operand, Routine, Test};
use crate::backend::glulx::Opcode;

/// So many cases are tried in turn.
const LONGEST_RUN: usize = 3;
/// A shorter run is left in the order that it was written in, which tends to have the usual case first.
const SHORTEST_SEARCH: usize = 8;

/// A number, and the block for it.
type Case = (i32, usize);

/// Whether any was found.
pub(super) fn bisect(routine: &mut Routine) -> bool {
    let count = routine.blocks.len();
    let mut is_seen = vec![false; count];
    for first in 0..count {
        let Some((subject, _, _)) = case(routine.blocks[first].exit).filter(|_| !is_seen[first])
        else {
            continue;
        };
        let (mut cases, mut next) = (Vec::new(), first);
        while let Some((_, found, otherwise)) =
            case(routine.blocks[next].exit).filter(|it| it.0 == subject)
            && (next == first || routine.blocks[next].code.is_empty())
            && !std::mem::replace(&mut is_seen[next], true)
        {
            cases.push(found);
            next = otherwise;
        }
        if cases.len() >= SHORTEST_SEARCH {
            cases.sort_by_key(|&(number, _)| number);
            cases.dedup_by_key(|&mut (number, _)| number);
            routine.blocks[first].exit = Exit::Goto(search(routine, subject, &cases, next));
        }
    }
    routine.blocks.len() > count
}

/// What is tested, the case, and where any other value goes.
fn case(exit: Exit) -> Option<(Operand, Case, usize)> {
    let Exit::Branch(Test { opcode, inputs: [subject, Operand::Number(number)] }, [taken, other]) =
        exit
    else {
        return None;
    };
    match opcode {
        _ if subject == Operand::Stack => None,
        Opcode::Jeq => Some((subject, (number, taken), other)),
        Opcode::Jne => Some((subject, (number, other), taken)),
        _ => None,
    }
}

/// Adds the blocks that choose among these cases, and gives the first.
fn search(routine: &mut Routine, subject: Operand, cases: &[Case], otherwise: usize) -> usize {
    let test = |opcode, number| Test { opcode, inputs: [subject, Operand::Number(number)] };
    if cases.len() <= LONGEST_RUN {
        return cases.iter().rfold(otherwise, |next, &(number, block)| {
            routine.add_block(Vec::new(), Exit::Branch(test(Opcode::Jeq, number), [block, next]))
        });
    }
    let (low, high) = cases.split_at(cases.len() / 2);
    let halves = [high, low].map(|half| search(routine, subject, half, otherwise));
    routine.add_block(Vec::new(), Exit::Branch(test(Opcode::Jge, high[0].0), halves))
}
