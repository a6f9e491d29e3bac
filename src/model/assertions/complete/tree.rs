//! Making a tree of the objects, and finding the player in it.

use crate::db::journal::consult;
use crate::db::{Anchor, Db, Item, Site, Story};
use crate::model::assertions::mistake::Locate;
use crate::model::assertions::{Builder, SpaceProblem};
use crate::model::world::{Certainty, Excerpt, Fact, InstanceId, Place, Player, Subject, Value};
use crate::syntax::Words;

fn is_own(db: &dyn Db, item: Item) -> bool {
    item.home(db).module.extension(db).is_none()
}

/// Whether it is in the source text, and not in an extension.
fn is_own_site(db: &dyn Db, site: Site) -> bool {
    consult(db, move |db| site.anchor.item(db).is_some_and(|item| is_own(db, item)))
}

fn first_own_item(db: &dyn Db) -> Option<Item> {
    consult(db, |db| Story::get(db).items(db).iter().copied().find(|&item| is_own(db, item)))
}

impl Builder<'_> {
    /// Cuts any ring of things that hold one another, and that hold `start`.
    pub(crate) fn cut_any_ring(&mut self, start: InstanceId) {
        let mut next = Some(start);
        while let Some(object) = next {
            match self.completion.walks.get(&object) {
                None => _ = self.completion.walks.insert(object, start),
                Some(&walk) if walk == start => return self.cut_ring(object),
                Some(_) => return,
            }
            next = self.model.start.places[object].holder();
        }
    }

    /// Reports a ring at both the sentence that puts something in `object` and the one that
    /// puts `object` in the ring.
    fn cut_ring(&mut self, object: InstanceId) {
        let holder = |it: InstanceId| self.model.start.places[it].holder();
        let mut ring = std::iter::successors(Some(object), |&it| holder(it));
        let held = ring.find(|&it| holder(it) == Some(object)).unwrap_or(object);
        let [site, related] = [held, object].map(|it| self.settlement.evidence[it].placed);
        let problem = SpaceProblem::InsideItself { name: self.name_of(object) };
        self.report_on(object, site, problem.against(related));
        self.model.start.places[object] = Place::Nowhere;
    }

    /// What people hold is not fixed in place.
    pub(crate) fn make_portable(&mut self, object: InstanceId) {
        if self.is_carried(object)
            && let Some(fixed) = self.model.property(self.model.english.fixed_in_place)
        {
            let (property, same) = self.model.recorded_as(fixed);
            let (site, subject) =
                (self.settlement.evidence[object].placed, Subject::Instance(object));
            let (value, certainty) = (Value::truth(!same), Certainty::Certain);
            let outcome = self.record(subject, Fact { property, value, certainty, site });
            self.report_outcome(subject, site, outcome);
        }
    }

    /// Whether there is a person above it in the tree.
    fn is_carried(&mut self, mut object: InstanceId) -> bool {
        let mut passed = Vec::new();
        let is_carried = loop {
            let Some(parent) = self.model.start.places[object].parent() else { break false };
            if self.model.is_a(parent, self.model.notables.person) {
                break true;
            }
            if let Some(&known) = self.completion.carried.get(&parent) {
                break known;
            }
            passed.push(parent);
            object = parent;
        };
        passed.into_iter().for_each(|it| _ = self.completion.carried.insert(it, is_carried));
        is_carried
    }

    /// The player begins where the source says, or else in its first room.
    pub(crate) fn find_start(&mut self) {
        let (db, model) = (self.db, &self.model);
        let (Some(yourself), Some(room_kind)) = (model.notables.yourself, model.notables.room)
        else {
            return;
        };
        let player = self.divert(yourself);
        let rooms = || model.instances_of(room_kind);
        let first =
            rooms().find(|room| room.site.is_some_and(|it| is_own_site(db, it))).or(rooms().next());
        let wraps = |it: &&Excerpt| it.words.after("existing story file").is_some();
        let wrapped = model.publication.releases.iter().find(wraps);
        if let Some(wrapped) = wrapped {
            if let Some(room) = first {
                self.report_at(
                    wrapped.anchor.whole(),
                    SpaceProblem::RoomInWrapper.against(room.site),
                );
            }
            return;
        }
        let place = model.start.places[player].clone();
        let Some(holder) = place.holder().or(first.map(|room| room.id)) else {
            if self.mistakes.count() == 0
                && let Some(item) = first_own_item(db)
            {
                self.report_at(Anchor::Head(item).whole(), SpaceProblem::NoRooms);
            }
            return;
        };
        let holders = std::iter::successors(Some(holder), |&it| model.start.places[it].holder());
        let room = holders.last().unwrap_or(holder);
        if model.is_a(room, room_kind) && place.parent() == place.holder() {
            *self.model.start.player = Some(Player { object: player, holder, room });
        } else if self.mistakes.count() == 0 {
            let placed = self.settlement.evidence[player].placed;
            self.report_on(player, placed, SpaceProblem::PlayerOutOfPlay);
        }
    }
}
