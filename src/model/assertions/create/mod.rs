//! The second pass: making what a sentence names, and putting aside what it says of them.

pub(super) mod assemblies;
pub(super) mod creation;
pub(super) mod plurals;
pub(super) mod predication;
pub(super) mod tabular;

use self::assemblies::Assemblies;
use self::plurals::Plurals;
use crate::db::journal::kept;

#[derive(Default)]
pub(super) struct Creation {
    assemblies: Assemblies,
    plurals: Plurals,
}

kept!(Creation { assemblies, plurals });
