//! Finds the loops of a tidy routine.

use super::code::Routine;

pub(super) struct Loop {
    pub top: usize,
    pub blocks: Vec<usize>,
    /// Whether it can be entered other than at its top.
    pub has_side_door: bool,
}

pub(super) fn loops(routine: &Routine) -> Vec<Loop> {
    let edges = || {
        let blocks = routine.blocks.iter().enumerate();
        blocks.flat_map(|(from, block)| block.exit.targets().iter().map(move |&to| (to, from)))
    };
    if edges().all(|(to, from)| to > from) {
        return Vec::new();
    }
    let mut edges: Vec<_> = edges().collect();
    edges.sort_unstable();
    let sources = |block: usize| {
        let first = edges.partition_point(|&(to, _)| to < block);
        edges[first..].iter().take_while(move |(to, _)| *to == block).map(|&(_, from)| from)
    };
    let mut tops: Vec<_> = edges.iter().filter(|(to, from)| to <= from).map(|it| it.0).collect();
    tops.dedup();
    let mut last_seen_from = vec![usize::MAX; routine.blocks.len()];
    let gather = |top: usize| {
        let mut found = Loop { top, blocks: vec![top], has_side_door: false };
        let mut pending: Vec<_> = sources(top).filter(|&from| from > top).collect();
        while let Some(block) = pending.pop() {
            found.has_side_door |= block < top;
            if block > top && std::mem::replace(&mut last_seen_from[block], top) != top {
                found.blocks.push(block);
                pending.extend(sources(block));
            }
        }
        found
    };
    tops.into_iter().map(gather).collect()
}

/// For each block, whether it is in any loop.
pub(super) fn repeated(routine: &Routine) -> Vec<bool> {
    let mut is_repeated = vec![false; routine.blocks.len()];
    loops(routine).iter().flat_map(|it| &it.blocks).for_each(|&block| is_repeated[block] = true);
    is_repeated
}
