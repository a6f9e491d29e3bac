//! Decides which of the kits' routines have their calls made to the compiler's own instead.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::code::{Operand, Routine};
use super::escapes::Escapes;
use super::program::Name;
use super::{Plugs, Routines};
use crate::abi::{Intrinsic, Manner};
use crate::backend::glulx::{Chunk, Opcode};
use crate::inter::Symbol;

/// By the routine that it stands in for.
pub(super) type Substitutes = FxHashMap<Name, Substitute>;

pub(super) struct Substitute {
    pub name: Name,
    intrinsic: &'static Intrinsic,
}

impl Substitute {
    /// A further argument would be the first value of one of the original's other locals.
    pub(super) fn serves(&self, arguments: &[Operand]) -> bool {
        arguments.len() <= self.intrinsic.arity
            && self.key().is_none_or(|key| arguments.get(key).is_some_and(|it| it.is_constant()))
    }

    /// The argument that has to be a constant for it to be any quicker.
    pub(super) fn key(&self) -> Option<usize> {
        self.intrinsic.key
    }
}

/// A hash of a function's instructions and of the names in them. Comments, spacing and the names
/// of locals make no difference.
pub(crate) fn fingerprint(function: &Chunk) -> u64 {
    let mut names = String::new();
    for relocation in &function.relocations {
        write!(names, "{} {:?};", relocation.offset, relocation.value)
            .expect("a string accepts writes");
    }
    const_fnv1a_hash::fnv1a_hash_64(&[&function.bytes, names.as_bytes()].concat(), None)
}

/// Also marks the calls by which each falls back on the original.
pub(super) fn admit(
    recognised: &[&'static Intrinsic],
    plugs: &Plugs,
    escapes: &Escapes,
    routines: &mut Routines,
) -> Substitutes {
    let mut substitutes = Substitutes::default();
    for &intrinsic in recognised {
        let (Some(original), Some(name)) =
            (plugs.item(intrinsic.original()), plugs.item(intrinsic.symbol()))
        else {
            continue;
        };
        let owners: Vec<_> =
            intrinsic.routines().filter_map(|it| plugs.item(it)).chain([name]).collect();
        if !intrinsic.owned().all(|it| is_kept_by(&owners, it, plugs, escapes, routines)) {
            continue;
        }
        match intrinsic.manner {
            Manner::Allocating if resizes_memory(routines) => continue,
            Manner::Outright => {
                routines[original] = routines[name].clone();
                continue;
            }
            Manner::Allocating | Manner::Optional => {}
        }
        let code =
            routines[name].iter_mut().flat_map(|it| &mut it.blocks).flat_map(|it| &mut it.code);
        code.for_each(|it| it.is_fallback = it.callee() == Some(original));
        substitutes.insert(original, Substitute { name, intrinsic });
    }
    substitutes
}

fn resizes_memory(routines: &Routines) -> bool {
    let mut code = routines.0.iter().flatten().flat_map(Routine::instructions);
    code.any(|it| it.opcode == Opcode::Setmemsize)
}

/// Whether nothing else can write to an array, or so much as read a variable.
fn is_kept_by(
    owners: &[Name],
    plug: Symbol,
    plugs: &Plugs,
    escapes: &Escapes,
    routines: &Routines,
) -> bool {
    let Some(value) = plugs.value(plug) else { return false };
    let mut others =
        routines.iter().filter(|(name, _)| !owners.contains(name)).flat_map(|(_, it)| it);
    escapes.iter().all(|(name, within)| Some(*name) != value.name() || owners.contains(within))
        && (value.is_constant()
            || !others.any(|it| it.operands().any(|it| it.name() == value.name())))
}
