//! Drops what is no longer used, and makes the rest into bytes again.

use std::cmp::Reverse;

use super::code::{Operand, Routine};
use super::encoding::{VariablePlaces, encode};
use super::program::{ByName, Item, Items, Name, Sort};
use super::{Routines, dead, each, flow, frames, indexing, restacking, switches};
use crate::abi::WORD_SIZE;

pub(crate) struct Optimised {
    pub items: Items,
    /// Those that are used, in the order that they are to be placed. The variables must start RAM.
    pub order: Vec<Name>,
}

pub(super) fn finish(mut routines: Routines, mut items: Items, roots: &[Name]) -> Optimised {
    items.0.resize(routines.0.len(), Item::new(Sort::Function, Vec::new()));
    let uses = count_uses(&routines, &items, roots);
    let mut order: Vec<_> =
        uses.iter().filter(|(_, uses)| **uses > 0).map(|(name, _)| name).collect();
    let is_variable = |name| items[name].sort == Sort::Variable;
    // Those that are named most have the shortest operands.
    order.sort_by_key(|&name| Reverse(if is_variable(name) { uses[name] } else { 0 }));
    let variables = order.iter().copied().take_while(|&name| is_variable(name));
    let places: VariablePlaces = variables.zip((0..=u16::MAX).step_by(WORD_SIZE)).collect();
    let all = routines.0.iter_mut().zip(&mut items.0).zip(&uses.0).filter(|(_, uses)| **uses > 0);
    each(all, |((routine, item), _)| {
        if let Some(mut routine) = routine.take() {
            make_ready(&mut routine);
            *item = encode(&routine, &places);
        }
    });
    Optimised { items, order }
}

/// The passes after which no other can be run.
pub(super) fn make_ready(routine: &mut Routine) {
    if switches::bisect(routine) {
        flow::tidy(routine);
    }
    indexing::fold_offsets(routine);
    restacking::push_arguments(routine);
    dead::sweep(routine);
    restacking::restack(routine);
    frames::pack(routine);
    flow::lay_out(routine);
}

fn count_uses(routines: &Routines, items: &Items, roots: &[Name]) -> ByName<u32> {
    let (mut uses, mut pending) = (items.map(|_| 0), roots.to_vec());
    while let Some(name) = pending.pop() {
        uses[name] += 1;
        match &routines[name] {
            _ if uses[name] > 1 => {}
            Some(routine) => pending.extend(routine.operands().filter_map(Operand::name)),
            None => pending.extend(items[name].references.iter().map(|&(_, named)| named)),
        }
    }
    uses
}
