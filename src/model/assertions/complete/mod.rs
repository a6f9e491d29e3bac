//! The last pass: inferring what was left unsaid, and checking the whole.

pub(super) mod checks;
pub(super) mod implications;
pub(super) mod naming;
mod space;
mod tree;

use self::implications::Implications;
use super::create::assemblies::Due;
use super::parse::antecedents::Occasion;
use crate::db::journal::{Log, Table, kept};
use crate::model::world::InstanceId;

#[derive(Default)]
pub(super) struct Completion {
    implications: Implications,
    /// The generalisations that wait until every object has its kind.
    deferred: Log<Due>,
    last_rooms: Table<Occasion, Option<InstanceId>>,
    /// For each object that has been passed in looking for rings, where that walk set out from.
    walks: Table<InstanceId, InstanceId>,
    carried: Table<InstanceId, bool>,
}

kept!(Completion { implications, deferred, last_rooms, walks, carried });
