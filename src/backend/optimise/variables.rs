//! Finds the variables that keep their first values, such as those that turn tracing on.
//!
//! All are supposed to, until a store is found that could give one another value even so. That sees
//! through variables that only save and restore one another.

use rustc_hash::FxHashSet;

use super::code::{Operand, Routine};
use super::knowledge::Knowledge;
use super::program::Name;
use super::{Routines, simplify};

pub(super) fn find_constants(routines: &Routines, knowledge: &mut Knowledge) {
    for (&name, value) in &mut knowledge.variables {
        *value = knowledge.items[name].read(0, 4);
    }
    let all = || routines.0.iter().flatten();
    let plainly_changed =
        all().flat_map(|routine| stores(routine, knowledge)).filter(|(name, value)| {
            value.is_none_or(|it| it.is_constant() && knowledge.variables[name] != Some(it))
        });
    let mut changed: FxHashSet<Name> = plainly_changed.map(|(name, _)| name).collect();
    let mut is_first_round = true;
    while is_first_round || !changed.is_empty() {
        knowledge.variables.extend(changed.iter().map(|&name| (name, None)));
        let is_affected = |routine: &&Routine| {
            stores(routine, knowledge).next().is_some()
                && (is_first_round
                    || routine.operands().filter_map(Operand::name).any(|it| changed.contains(&it)))
        };
        changed = all().filter(is_affected).flat_map(|it| still_changed(it, knowledge)).collect();
        is_first_round = false;
    }
}

/// Each store in a variable that is supposed constant, with the value if it is a copy.
fn stores(
    routine: &Routine,
    knowledge: &Knowledge,
) -> impl Iterator<Item = (Name, Option<Operand>)> {
    routine.instructions().filter_map(|instruction| {
        let place = instruction.output.filter(|&place| knowledge.constant_in(place).is_some())?;
        Some((place.name().filter(|&it| knowledge.is_private(it))?, instruction.copied()))
    })
}

/// Simplifying removes each store of what a place holds already.
fn still_changed(routine: &Routine, knowledge: &Knowledge) -> Vec<Name> {
    let mut routine = routine.clone();
    simplify(&mut routine, knowledge);
    stores(&routine, knowledge).map(|(name, _)| name).collect()
}
