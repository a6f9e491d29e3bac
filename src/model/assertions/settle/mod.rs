//! The third pass: making each claim true, once all that it can refer to exists.

pub(super) mod claims;
pub(super) mod facts;
pub(super) mod map;
pub(super) mod space;

use self::claims::Claim;
use self::space::Evidence;
use super::detached::Detached;
use super::{Clash, Context};
use crate::db::Site;
use crate::db::journal::{Held, Log, Table, kept};
use crate::model::world::{InstanceId, SideTable, Subject, TextValue, Vantage};

#[derive(Default)]
pub(super) struct Settlement {
    /// The claims that wait for the third pass.
    claims: Log<(Context, Detached<Claim<'static>>)>,
    pub evidence: SideTable<InstanceId, Evidence>,
    /// Each text that stands alone after a sentence, until it is known what it describes.
    appearances: Table<Subject, (TextValue, Site)>,
    directions: Held<usize>,
    clashes: Log<Clash>,
}

kept!(Settlement { claims, evidence, appearances, directions, clashes });

impl Settlement {
    pub(crate) fn note_making(&mut self, object: InstanceId, vantage: Vantage) {
        self.evidence[object].made = Some(vantage);
    }

    /// The last sentence to narrow an object's kind.
    pub(crate) fn kind_site(&self, object: InstanceId) -> Option<Site> {
        self.evidence[object].kind_site
    }

    pub(crate) fn clashes(&self) -> Vec<Clash> {
        self.clashes.iter().cloned().collect()
    }
}
