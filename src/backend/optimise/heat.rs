//! Guesses which routines a turn spends its time in, and so where speed is worth room.

use super::Routines;
use super::intrinsics::Substitutes;
use super::loops::repeated;
use super::program::{ByName, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Heat {
    Cold,
    /// In a loop, or called from one.
    Warm,
    /// Known to run many times in every turn.
    Hot,
    /// In a loop in what is hot.
    Hottest,
}

impl Heat {
    pub(super) fn in_loop(self) -> Heat {
        if self < Heat::Hot { Heat::Warm } else { Heat::Hottest }
    }
}

pub(super) fn estimate(
    routines: &Routines,
    hot: impl Iterator<Item = Name>,
    substitutes: &Substitutes,
) -> ByName<Heat> {
    let mut heat = routines.map(|_| Heat::Cold);
    for routine in routines.0.iter().flatten() {
        let blocks =
            routine.blocks.iter().zip(repeated(routine)).filter(|(_, is_repeated)| *is_repeated);
        let callees = blocks.flat_map(|(block, _)| &block.code).filter_map(|it| it.callee());
        callees.for_each(|callee| heat[callee] = Heat::Warm);
    }
    hot.chain(substitutes.values().map(|it| it.name)).for_each(|name| heat[name] = Heat::Hot);
    heat
}
