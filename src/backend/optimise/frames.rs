//! Has locals that are never live together share a place, since a call clears its whole frame.

use super::code::{Block, Operand, Routine};
use super::liveness::{Flow, Locals};

/// A local whose first value matters keeps its place, as that is where its argument is put.
pub(super) fn pack(routine: &mut Routine) {
    let flow = Flow::of_live(routine);
    let (rivals, partners) = relations(routine, &flow);
    let mut places = vec![None; routine.locals.into()];
    flow.before(0).indices().for_each(|local| places[usize::from(local)] = Some(local));
    for operand in routine.blocks.iter_mut().flat_map(Block::operands_mut) {
        let Operand::Local(local) = operand else { continue };
        let own = usize::from(*local);
        let place = places[own].unwrap_or_else(|| {
            let mut taken = Locals::default();
            placed(rivals[own], &places).for_each(|place| taken.add(Operand::Local(place)));
            let mut choices = placed(partners[own], &places).chain(0..);
            choices.find(|&it| !taken.has(Operand::Local(it))).expect("there is a place for each")
        });
        (places[own], *local) = (Some(place), place);
    }
    routine.locals = places.into_iter().flatten().max().map_or(0, |last| last + 1);
    for block in &mut routine.blocks {
        block.code.retain(|it| it.copied().is_none() || it.copied() != it.output);
    }
}

fn placed(locals: Locals, places: &[Option<u8>]) -> impl Iterator<Item = u8> {
    locals.indices().filter_map(|local| places[usize::from(local)])
}

/// For each local, those that cannot share its place, and those that it is copied to or from.
fn relations(routine: &Routine, flow: &Flow) -> (Vec<Locals>, Vec<Locals>) {
    let mut rivals = vec![Locals::default(); routine.locals.into()];
    let mut partners = rivals.clone();
    let relate = |relation: &mut [Locals], one: u8, other: u8| {
        relation[usize::from(one)].add(Operand::Local(other));
        relation[usize::from(other)].add(Operand::Local(one));
    };
    for (index, block) in routine.blocks.iter().enumerate() {
        let mut live = flow.after(routine, index);
        live.add_all(block.exit.inputs());
        for instruction in block.code.iter().rev() {
            if let Some(Operand::Local(output)) = instruction.output {
                let mut others = live;
                if let Some(source @ Operand::Local(partner)) = instruction.copied() {
                    others.remove(source);
                    relate(&mut partners, output, partner);
                }
                others.indices().for_each(|other| relate(&mut rivals, output, other));
            }
            live.step_back(instruction);
        }
    }
    (rivals, partners)
}
