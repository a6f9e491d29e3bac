//! The fingerprints of the routines that the intrinsics were written against.
//!
//! They are of generated code, so a change to the code generator changes them. A test then fails
//! and prints the new table, if it is given Inform's library.

use crate::inter::Symbol;

/// A line for each routine: its name, and then its fingerprint in each release where it is known.
const KNOWN: &str = include_str!("known.txt");

/// The veneer is the compiler's own.
pub(super) fn is_known(routine: Symbol, fingerprint: u64) -> bool {
    if routine.as_str().starts_with("Veneer__") {
        return true;
    }
    tracing::trace!(%routine, fingerprint = format_args!("{fingerprint:016x}"));
    let mut lines = KNOWN.lines().filter_map(|line| line.split_once(' '));
    let known = lines.find(|(name, _)| *name == routine.as_str()).map_or("", |(_, known)| known);
    known.split(' ').any(|it| u64::from_str_radix(it, 16) == Ok(fingerprint))
}
