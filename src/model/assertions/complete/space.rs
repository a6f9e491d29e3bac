//! What the places of objects show about their kinds, and what `here` meant.

use crate::db::Site;
use crate::model::assertions::mistake::{Locate, Mistake};
use crate::model::assertions::parse::antecedents::Occasion;
use crate::model::assertions::settle::space::Evidence;
use crate::model::assertions::steps::Stride;
use crate::model::assertions::{Builder, Context, DeclarationWarning, SpaceProblem};
use crate::model::kinds::KindId;
use crate::model::world::{Certainty, Hold, InstanceId, Place, Subject};

impl Builder<'_> {
    /// Gives each object the kind that its place on the map and its contents call for, and makes
    /// a thing of any that still has none. Only then is anything made for each of a kind.
    pub(crate) fn infer_kinds(&mut self) {
        self.for_each_instance(Self::complete_kind);
        self.for_each(
            Stride::Long,
            |this| &this.completion.deferred,
            |this, due| {
                this.due.push(due);
                this.assemble();
            },
        );
    }

    fn complete_kind(&mut self, object: InstanceId) {
        let made = self.model.instances[object].site.zip(self.settlement.evidence[object].made);
        let Some((Site { anchor, .. }, vantage)) = made else { return };
        self.now = Context { anchor, vantage, ..self.now };
        if let Err((site, mistake)) = self.infer_kind(object) {
            self.report_on(object, site, mistake);
        }
        if self.model.instances[object].kind == KindId::OBJECT
            && let Some(thing) = self.model.notables.thing
        {
            _ = self.set_kind(object, thing);
        }
        self.due.drain(..).for_each(|due| self.completion.deferred.push(due));
    }

    fn infer_kind(&mut self, object: InstanceId) -> Result<(), (Site, Mistake)> {
        let evidence = &self.settlement.evidence[object];
        let (notables, existing) = (&self.model.notables, self.model.instances[object].kind);
        let (kind, certainty, site) = match (evidence.room, evidence.contains) {
            (Some(_), _) if self.model.is_a(object, notables.door) => return Ok(()),
            (Some((certainty, site)), _) => (notables.room, certainty, site),
            (None, Some(site)) => (notables.container, Certainty::Certain, site),
            (None, None) => return Ok(()),
        };
        let is_telling = certainty == Certainty::Certain || existing == KindId::OBJECT;
        let Some(kind) = kind.filter(|_| is_telling) else { return Ok(()) };
        let (kinds, earlier) = (&self.model.kinds, evidence.kind_site);
        if Some(kind) == notables.container
            && !kinds.is_within(kind, existing)
            && !kinds.is_within(existing, kind)
        {
            let (name, kind) = (self.name_of(object), kinds.a_name(&existing.into()));
            return Err((site, SpaceProblem::CannotContain { name, kind }.against(earlier)));
        }
        self.set_kind(object, kind).map_err(|mistake| (site, mistake))
    }

    pub(crate) fn check_backdrop(&mut self, backdrop: InstanceId) {
        let (model, region) = (&self.model, self.model.notables.region);
        if let Place::Spread(places) = &model.start.places[backdrop]
            && places.len() > 1
            && places.iter().any(|&place| model.is_a(place, region))
            && let Some(site) = self.settlement.evidence[backdrop].spread
        {
            let name = self.name_of(backdrop);
            self.warn_at(site, DeclarationWarning::BackdropInRegions { name });
        }
    }

    /// Finds what `here` meant, and checks that the object can be where it is.
    pub(crate) fn place_object(&mut self, object: InstanceId) {
        let Evidence { here, placed, .. } = self.settlement.evidence[object];
        match here.map(|occasion| self.last_room(occasion)) {
            Some(Some(room)) if self.is_spread(object) => self.spread_here(object, room, placed),
            Some(Some(holder)) => {
                self.model.start.places[object] = Place::Held { holder, hold: Hold::Loose };
            }
            Some(None) if self.mistakes.count() == 0 => {
                self.report_on(object, placed, SpaceProblem::NoHere)
            }
            _ => {}
        }
        let (notables, is_a) = (&self.model.notables, |kind| self.model.is_a(object, kind));
        let Place::Held { hold, .. } = self.model.start.places[object] else { return };
        let name = || self.name_of(object);
        if hold == Hold::Part && is_a(notables.door) {
            self.report_on(object, placed, SpaceProblem::DoorAsPart { name: name() });
        } else if !is_a(notables.thing) && !is_a(notables.region) {
            self.report_on(object, placed, SpaceProblem::NotAThing { name: name() });
        }
    }

    /// The last room to have been discussed, by some point in the history of the topic.
    fn last_room(&mut self, mut next: Option<Occasion>) -> Option<InstanceId> {
        let mut passed = Vec::new();
        let room = loop {
            let Some(occasion @ Occasion(subject, ..)) = next else { break None };
            if self.model.is_a(subject, self.model.notables.room) {
                break Some(subject);
            }
            if let Some(&room) = self.completion.last_rooms.get(&occasion) {
                break room;
            }
            passed.push(occasion);
            next = self.antecedents.before(occasion);
        };
        passed.into_iter().for_each(|it| _ = self.completion.last_rooms.insert(it, room));
        room
    }

    /// Adds the room that `here` meant to the other places of a backdrop.
    fn spread_here(&mut self, backdrop: InstanceId, room: InstanceId, site: Option<Site>) {
        let before = self.model.start.places[backdrop].clone();
        let outcome = self.spread(backdrop, room);
        self.report_outcome(Subject::Instance(backdrop), site, outcome);
        if let Some(site) = site.filter(|_| self.model.start.places[backdrop] != before) {
            let name = self.name_of(backdrop);
            self.warn_at(site, DeclarationWarning::BackdropHere { name });
        }
    }
}
