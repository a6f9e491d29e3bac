//! Straightens the flow of control: no jump to a jump, and no block that cannot be reached.

use super::code::{Block, Exit, Operand, Routine};

/// No chain of empty blocks is followed further, as it may be a circle.
const CHAIN_LIMIT: usize = 16;
/// The most instructions of a loop's test that are repeated at its end, to save a jump in each round.
const REPEATED_LIMIT: usize = 3;

/// Leaves the blocks in reverse postorder, so that only the end of a loop goes to an earlier one.
pub(super) fn tidy(routine: &mut Routine) {
    for index in (0..routine.blocks.len()).rev() {
        routine.blocks[index].exit = shortened(&routine.blocks, routine.blocks[index].exit);
    }
    let order = reverse_postorder(&routine.blocks);
    merge(&mut routine.blocks, &order);
    let order = reverse_postorder(&routine.blocks);
    arrange(routine, &order);
}

/// Tidies a routine if it has an empty block that could be passed over, and tells whether it had.
pub(super) fn tidy_if_slack(routine: &mut Routine) -> bool {
    let is_slack = routine.blocks.iter().any(|it| shortened(&routine.blocks, it.exit) != it.exit);
    if is_slack {
        tidy(routine);
    }
    is_slack
}

/// Keeps these blocks, in this order.
pub(super) fn arrange(routine: &mut Routine, order: &[usize]) {
    let mut places = vec![0; routine.blocks.len()];
    order.iter().enumerate().for_each(|(place, &index)| places[index] = place);
    let moved = order.iter().map(|&index| {
        let Block { code, exit } = &mut routine.blocks[index];
        exit.targets_mut().iter_mut().for_each(|target| *target = places[*target]);
        Block { code: std::mem::take(code), exit: *exit }
    });
    routine.blocks = moved.collect();
}

fn shortened(blocks: &[Block], mut exit: Exit) -> Exit {
    for target in exit.targets_mut() {
        for _ in 0..CHAIN_LIMIT {
            match &blocks[*target] {
                Block { code, exit: Exit::Goto(next) } if code.is_empty() => *target = *next,
                _ => break,
            }
        }
    }
    match exit {
        Exit::Branch(test, [one, other])
            if one == other && !test.inputs.contains(&Operand::Stack) =>
        {
            Exit::Goto(one)
        }
        Exit::Goto(target) if blocks[target].code.is_empty() => blocks[target].exit,
        _ => exit,
    }
}

/// Joins each block to the one before it, if nothing else goes there.
fn merge(blocks: &mut [Block], order: &[usize]) {
    let mut entrances = vec![0; blocks.len()];
    entrances[0] = 1;
    order.iter().flat_map(|&index| blocks[index].exit.targets()).for_each(|&it| entrances[it] += 1);
    for &index in order {
        while let Exit::Goto(next) = blocks[index].exit
            && entrances[next] == 1
            && entrances[index] > 0
        {
            entrances[next] = 0;
            let code = std::mem::take(&mut blocks[next].code);
            blocks[index].code.extend(code);
            blocks[index].exit = blocks[next].exit;
        }
    }
}

/// Where it can, the block that a branch falls into comes straight after it.
fn reverse_postorder(blocks: &[Block]) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::with_capacity(blocks.len()), vec![false; blocks.len()]);
    let mut path = vec![0];
    is_seen[0] = true;
    while let Some(&index) = path.last() {
        match blocks[index].exit.targets().iter().find(|&&target| !is_seen[target]) {
            Some(&target) => {
                is_seen[target] = true;
                path.push(target);
            }
            None => order.extend(path.pop()),
        }
    }
    order.reverse();
    order
}

/// Puts the blocks in the order that takes fewest jumps. They are then no longer tidy.
pub(super) fn lay_out(routine: &mut Routine) {
    for index in 0..routine.blocks.len() {
        if let Exit::Goto(top) = routine.blocks[index].exit
            && top < index
            && let Block { code, exit: exit @ Exit::Branch(..) } = routine.blocks[top].clone()
            && code.len() <= REPEATED_LIMIT
        {
            routine.blocks[index].code.extend(code);
            routine.blocks[index].exit = exit;
        }
    }
    let mut order: Vec<usize> = (0..routine.blocks.len()).collect();
    order.sort_by_key(|&index| index > 0 && routine.blocks[index].is_cold());
    arrange(routine, &order);
}
