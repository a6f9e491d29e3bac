//! Where things are, and the evidence that this gives of their kinds.

use crate::db::Site;
use crate::model::assertions::mistake::{Attempt, Locate, fail, require};
use crate::model::assertions::parse::antecedents::Occasion;
use crate::model::assertions::parse::term::Term;
use crate::model::assertions::{Builder, RelationProblem, SpaceProblem};
use crate::model::kinds::KindId;
use crate::model::world::{BuiltIn, Certainty, Hold, InstanceId, Place, Subject, Value, Vantage};

/// A place that is given without naming it.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Whereabouts {
    /// In the last room to have been discussed, by this point in the history of the topic.
    Here(Option<Occasion>),
    Nowhere,
    Everywhere,
}

/// The sentences that bear on an object's kind and place.
#[derive(Clone, Copy, Default, Hash)]
pub(in crate::model::assertions) struct Evidence {
    pub made: Option<Vantage>,
    pub kind_site: Option<Site>,
    /// It is on the map: certainly a room if a way leads from it, likely if one only leads to it.
    pub room: Option<(Certainty, Site)>,
    not_room: Option<Site>,
    pub contains: Option<Site>,
    pub placed: Option<Site>,
    /// Where a backdrop was last given another place.
    pub spread: Option<Site>,
    pub here: Option<Option<Occasion>>,
}

impl Builder<'_> {
    fn evidence(&mut self, object: InstanceId) -> &mut Evidence {
        &mut self.settlement.evidence[object]
    }

    pub(crate) fn name_of(&self, instance: InstanceId) -> String {
        self.model.describe(Subject::Instance(instance))
    }

    /// Takes note that an object's kind has narrowed from what it `was`.
    pub(crate) fn notice_kind(&mut self, object: InstanceId, was: KindId) -> Attempt {
        self.evidence(object).kind_site = Some(self.site());
        let (model, notables) = (&self.model, &self.model.notables);
        let became = |kind| model.is_a(object, kind) && !model.is_within(was, kind);
        match (became(notables.room), became(notables.direction)) {
            (true, _) => self.infer_room(object, Certainty::Certain),
            (_, true) => self.declare_direction(object),
            _ => Ok(()),
        }
    }

    pub(super) fn infer_room(&mut self, object: InstanceId, certainty: Certainty) -> Attempt {
        let (site, is_door) = (self.site(), self.model.is_a(object, self.model.notables.door));
        let evidence = self.evidence(object);
        match evidence.not_room {
            Some(placed) if certainty == Certainty::Certain && !is_door => {
                fail(SpaceProblem::RoomPlaced { name: self.name_of(object) }.against(placed))
            }
            None if evidence.room.is_none_or(|(known, _)| known < certainty) => {
                evidence.room = Some((certainty, site));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn infer_not_room(&mut self, object: InstanceId) -> Attempt {
        let (site, is_door) = (self.site(), self.model.is_a(object, self.model.notables.door));
        if let Some((Certainty::Certain, room)) = self.evidence(object).room.filter(|_| !is_door) {
            return fail(SpaceProblem::RoomPlaced { name: self.name_of(object) }.against(room));
        }
        let evidence = self.evidence(object);
        evidence.room = None;
        evidence.not_room.get_or_insert(site);
        Ok(())
    }

    /// A region must be declared before anything is said to be in it.
    pub(crate) fn check_new_region(&self, object: InstanceId, kind: KindId) -> Attempt {
        let site = self.model.instances[object].site;
        let is_late = Some(kind) == self.model.notables.region
            && !self.model.is_a(object, kind)
            && site.is_some_and(|site| site.anchor != self.now.anchor);
        require(!is_late, || SpaceProblem::LateRegion { name: self.name_of(object) }.against(site))
    }

    pub(crate) fn object_in(&self, term: &Term) -> Attempt<InstanceId> {
        let object = self.instance_of(term).filter(|&it| self.model.is_a(it, KindId::OBJECT));
        object.ok_or_else(|| SpaceProblem::NotAnObject { words: term.spelled() }.at(term.words))
    }

    /// Makes one of the relations of the physical world hold.
    pub(crate) fn place_in<'w>(
        &mut self,
        how: BuiltIn,
        holder: &Term<'w>,
        held: &Term<'w>,
    ) -> Attempt {
        let notables = &self.model.notables;
        let (hold, kind) = match how {
            BuiltIn::Containment | BuiltIn::Possession => (Hold::Loose, None),
            BuiltIn::RegionalContainment => (Hold::Loose, notables.region),
            BuiltIn::RoomContainment => (Hold::Loose, notables.room),
            BuiltIn::Support => (Hold::Loose, notables.supporter),
            BuiltIn::Carrying | BuiltIn::Holding => (Hold::Loose, notables.person),
            BuiltIn::Wearing => (Hold::Worn, notables.person),
            BuiltIn::Incorporation => (Hold::Part, None),
            _ => return fail(RelationProblem::Unassertable),
        };
        let (holder, held) =
            (self.divert(self.object_in(holder)?), self.divert(self.object_in(held)?));
        require(holder != held, || SpaceProblem::InsideItself { name: self.name_of(held) })?;
        kind.map_or(Ok(()), |kind| self.set_kind(holder, kind))?;
        let (model, notables) = (&self.model, &self.model.notables);
        let is_within = matches!(
            how,
            BuiltIn::Containment | BuiltIn::Incorporation | BuiltIn::RegionalContainment
        );
        if is_within && model.is_a(held, notables.backdrop) {
            return self.spread(held, holder);
        }
        if model.is_a(holder, notables.region) || model.is_a(held, notables.region) {
            require(is_within && model.is_a(holder, notables.region), || {
                SpaceProblem::RegionPlaced
            })?;
            return self.place_in_region(held, holder);
        }
        require(hold != Hold::Part || !model.is_a(holder, notables.room), || {
            SpaceProblem::PartOfRoom
        })?;
        if how == BuiltIn::Containment {
            let site = self.site();
            self.evidence(holder).contains.get_or_insert(site);
        }
        self.infer_not_room(held)?;
        self.set_place(held, Place::Held { holder, hold })?;
        match self.model.property(self.model.english.wearable).filter(|_| hold == Hold::Worn) {
            Some(wearable) => self.state(Subject::Instance(held), wearable, Value::truth(true)),
            None => Ok(()),
        }
    }

    fn set_place(&mut self, object: InstanceId, place: Place) -> Attempt {
        let site = self.site();
        let evidence = &mut self.settlement.evidence[object];
        let known = &mut self.model.start.places[object];
        let agrees = evidence.here.is_none()
            && match (&*known, &place) {
                (Place::Held { holder, hold }, Place::Held { holder: other, hold: otherwise }) => {
                    holder == other && (*hold == Hold::Part) == (*otherwise == Hold::Part)
                }
                _ => *known == place,
            };
        match evidence.placed {
            Some(earlier) if !agrees => {
                return fail(
                    SpaceProblem::TwoPlaces { name: self.name_of(object) }.against(earlier),
                );
            }
            Some(_) if matches!(known, Place::Held { hold: Hold::Worn, .. }) => {}
            _ => *known = place,
        }
        evidence.placed.get_or_insert(site);
        Ok(())
    }

    pub(in crate::model::assertions) fn spread(
        &mut self,
        backdrop: InstanceId,
        place: InstanceId,
    ) -> Attempt {
        let mut places = match &self.model.start.places[backdrop] {
            Place::Everywhere => return Ok(()),
            Place::Spread(places) => places.clone(),
            // It was put there before it was known to be a backdrop.
            Place::Held { holder, hold: Hold::Loose } => vec![*holder],
            _ => Vec::new(),
        };
        places.extend((!places.contains(&place)).then_some(place));
        self.model.start.places[backdrop] = Place::Spread(places);
        self.evidence(backdrop).spread = Some(self.site());
        self.infer_not_room(backdrop)
    }

    pub(in crate::model::assertions) fn is_spread(&self, object: InstanceId) -> bool {
        matches!(self.model.start.places[object], Place::Spread(_) | Place::Everywhere)
    }

    fn place_in_region(&mut self, object: InstanceId, region: InstanceId) -> Attempt {
        let notables = &self.model.notables;
        match (notables.room, notables.map_region) {
            (Some(room), Some(property)) if !self.model.is_a(object, notables.region) => {
                self.set_kind(object, room)?;
                self.state(Subject::Instance(object), property, Value::Instance(region))
            }
            _ => self.set_place(object, Place::Held { holder: region, hold: Hold::Loose }),
        }
    }

    pub(super) fn put(&mut self, object: InstanceId, whereabouts: Whereabouts) -> Attempt {
        let object = self.divert(object);
        if let Whereabouts::Everywhere = whereabouts {
            let is_backdrop = self.model.is_a(object, self.model.notables.backdrop);
            require(is_backdrop, || SpaceProblem::NotABackdrop { name: self.name_of(object) })?;
            self.model.start.places[object] = Place::Everywhere;
            return Ok(());
        }
        self.infer_not_room(object)?;
        let Whereabouts::Here(occasion) = whereabouts else {
            return if self.is_spread(object) {
                Ok(())
            } else {
                self.set_place(object, Place::Nowhere)
            };
        };
        let site = self.site();
        if let Some(earlier) = self.evidence(object).placed.replace(site) {
            return fail(SpaceProblem::TwoPlaces { name: self.name_of(object) }.against(earlier));
        }
        self.evidence(object).here = Some(occasion);
        Ok(())
    }
}
