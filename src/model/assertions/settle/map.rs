//! Directions, the connections between rooms, and doors.

use super::claims::Claim;
use crate::model::assertions::mistake::{Attempt, Locate, fail, require, unusable};
use crate::model::assertions::parse::term::{Form, Term};
use crate::model::assertions::{Builder, DeclarationWarning, SentenceProblem, SpaceProblem};
use crate::model::nouns::structure::{NounPhrase, Shape};
use crate::model::world::{
    Certainty, Exit, Hold, InstanceId, Place, Predicate, RelationForm, RelationId, Root, Subject,
    Value,
};
use crate::syntax::{Word, Words};

/// The map has a cell for each direction of each room.
const MAX_DIRECTIONS: usize = 100;
const MAX_DIRECTION_WORDS: usize = 28;

/// The name of a direction's relation.
fn mapping(direction: &[Word]) -> Vec<Word> {
    [&[Word::plain("mapping")], direction].concat()
}

impl Builder<'_> {
    /// Makes `north of` a preposition as soon as `North is a direction` has been seen.
    pub(crate) fn notice_direction(
        &mut self,
        subject: &NounPhrase,
        object: &NounPhrase,
    ) -> Attempt {
        let name = subject.words.without_article();
        if !matches!((&subject.shape, &object.shape), (Shape::Plain, Shape::Plain))
            || !object.words.without_article().are(self.model.english.direction)
            || self.model.relation_named(&mapping(name)).is_some()
        {
            return Ok(());
        }
        require(name.len() <= MAX_DIRECTION_WORDS, || unusable(name, "it is too long"))?;
        *self.settlement.directions += 1;
        require(*self.settlement.directions <= MAX_DIRECTIONS, || {
            SpaceProblem::TooManyDirections { limit: MAX_DIRECTIONS }
        })?;
        let relation = self.new_relation(&mapping(name), RelationForm::Undefined);
        // `inside of` would be too like containment.
        let is_bare = self.model.english.directions_without_of.iter().any(|it| name.are(it));
        let of = if is_bare { "" } else { " of" };
        let name = name.name();
        for words in [format!("mapped {name}{of}"), format!("{name} of"), format!("{name} from")] {
            self.add_preposition(&words, relation, Root::Relation);
        }
        Ok(())
    }

    /// Joins a new direction to the relation that was made for it.
    pub(super) fn declare_direction(&mut self, direction: InstanceId) -> Attempt {
        let name = self.model.instances[direction].name.without_article();
        let relation =
            self.model.relation_named(&mapping(name)).ok_or(SpaceProblem::ImproperDirection)?;
        self.model.relations[relation].form = RelationForm::Mapping(direction);
        self.give_definite_article(direction);
        Ok(())
    }

    pub(crate) fn direction_of(&self, relation: RelationId) -> Option<InstanceId> {
        match self.model.relations[relation].form {
            RelationForm::Mapping(direction) => Some(direction),
            _ => None,
        }
    }

    pub(crate) fn direction_named(&self, name: &[Word]) -> Option<InstanceId> {
        self.direction_of(self.model.relation_named(&mapping(name))?)
    }

    /// Whether this is a direction, or the kind `direction`.
    pub(crate) fn is_direction(&self, subject: Subject) -> bool {
        Some(self.model.kind_of_subject(subject)) == self.model.notables.direction
    }

    /// `East is the Hall`, of the room being discussed.
    pub(crate) fn connect_from_topic(&mut self, direction: InstanceId, to: &Term) -> Attempt {
        let Subject::Instance(from) = self.antecedents.subject(SpaceProblem::NoOrigin)? else {
            return fail(SpaceProblem::NoOrigin);
        };
        self.claim(Claim::Connect { from, direction, to: self.object_in(to)? })
    }

    /// `East of the Hall is north of the Yard`: each leads to the other, and neither straight back.
    pub(crate) fn connect_askew<'w>(
        &mut self,
        (forth, from): (Predicate, &mut Term<'w>),
        (back, to): (Predicate, &mut Term<'w>),
    ) -> Attempt {
        let is_mapped = [forth, back].iter().all(|it| self.direction_of(it.relation).is_some());
        require(is_mapped, || SentenceProblem::TwoPrepositions)?;
        self.instantiate(from, None)?;
        self.instantiate(to, None)?;
        for (predicate, origin, end) in [(forth, &*from, &*to), (back, to, from)] {
            let relation = predicate.relation;
            let terms = Box::new(predicate.terms(end.clone(), origin.clone()));
            self.claim(Claim::Relate { relation, terms, one_way: true })?;
        }
        Ok(())
    }

    pub(crate) fn connect_terms<'w>(
        &mut self,
        from: &Term<'w>,
        direction: InstanceId,
        to: &Term<'w>,
        one_way: bool,
    ) -> Attempt {
        let to = match to.form {
            Form::Nowhere | Form::Value(Value::Nothing) => None,
            _ => Some(self.object_in(to)?),
        };
        self.connect(self.object_in(from)?, direction, to, one_way)
    }

    pub(super) fn connect(
        &mut self,
        from: InstanceId,
        direction: InstanceId,
        to: Option<InstanceId>,
        one_way: bool,
    ) -> Attempt {
        let site = self.site();
        self.add_exit(from, Exit { direction, to, certainty: Certainty::Certain, site })?;
        let (Some(to), Some(direction)) = (to, self.model.opposite(direction).filter(|_| !one_way))
        else {
            return Ok(());
        };
        self.add_exit(to, Exit { direction, to: Some(from), certainty: Certainty::Likely, site })
    }

    fn add_exit(&mut self, from: InstanceId, exit: Exit) -> Attempt {
        self.infer_room(from, exit.certainty)?;
        exit.to.map_or(Ok(()), |to| self.infer_room(to, Certainty::Likely))?;
        let exits = &mut self.model.start.exits[from];
        match exits.iter().position(|known| known.direction == exit.direction) {
            None => {}
            Some(index) if exits[index].certainty < exit.certainty => _ = exits.remove(index),
            Some(index) if exit.certainty == Certainty::Likely || exits[index].to == exit.to => {
                return Ok(());
            }
            Some(index) => {
                let earlier = exits[index].site;
                let direction = self.model.instances[exit.direction].name.spelled();
                return fail(
                    SpaceProblem::TwoExits { from: self.name_of(from), direction }.against(earlier),
                );
            }
        }
        exits.push(exit);
        Ok(())
    }

    /// Checks that the map joins only rooms and doors, and puts a door of one side in its room.
    pub(crate) fn complete_map(&mut self, object: InstanceId) {
        let (room, door) = (self.model.notables.room, self.model.notables.door);
        if self.model.is_a(object, door) {
            match self.door_room(object) {
                Ok(Some(holder)) => {
                    self.model.start.places[object] = Place::Held { holder, hold: Hold::Loose };
                    self.warn_if_blind(object);
                }
                Ok(None) => {}
                Err(mistake) => {
                    let excess = self.model.start.exits[object].get(2).map(|exit| exit.site);
                    self.report_on(object, excess, mistake);
                }
            }
        } else if self.model.is_a(object, room) {
            for Exit { to, site, .. } in self.model.start.exits[object].clone() {
                if let Some(to) = to
                    && let Err(mistake) = self.check_destination(object, to)
                {
                    self.report_on(to, site, mistake);
                }
            }
        }
    }

    /// A door that is scenery or locked may be only for show.
    fn warn_if_blind(&mut self, door: InstanceId) {
        let (model, subject) = (&self.model, Subject::Instance(door));
        let has = |name| model.property(name).is_some_and(|it| model.has(subject, it));
        let leads_on = model.notables.other_side.and_then(|it| model.fact(subject, it)).is_some();
        if !leads_on
            && !self.is_in_doubt(door)
            && !has(model.english.scenery)
            && !has(model.english.locked)
        {
            let site = model.start.exits[door][0].site;
            self.warn_at(site, DeclarationWarning::DoorToNowhere { name: self.name_of(door) });
        }
    }

    fn check_destination(&self, room: InstanceId, to: InstanceId) -> Attempt {
        let (model, name) = (&self.model, || self.name_of(to));
        let made = model.instances[to].site;
        if !model.is_a(to, model.notables.door) {
            let is_room = model.is_a(to, model.notables.room);
            return require(is_room, || SpaceProblem::NotOnMap { name: name() }.against(made));
        }
        let leads_back = model.start.exits[to].iter().any(|exit| exit.to == Some(room));
        require(leads_back, || {
            SpaceProblem::NoWayBack { door: name(), room: self.name_of(room) }.against(made)
        })
    }

    /// The room that a door is in, if it has only one side.
    fn door_room(&self, door: InstanceId) -> Attempt<Option<InstanceId>> {
        let (model, name) = (&self.model, self.name_of(door));
        let exits = &model.start.exits[door];
        if let Some(exit) =
            exits.iter().find(|exit| !exit.to.is_some_and(|to| model.is_a(to, model.notables.room)))
        {
            return fail(SpaceProblem::DoorToNonRoom { name }.against(exit.site));
        }
        let holder = model.start.places[door].holder();
        let other_side =
            model.notables.other_side.and_then(|it| model.fact(Subject::Instance(door), it));
        match (&exits[..], other_side) {
            ([], _) => fail(SpaceProblem::DoorUnconnected { name }),
            ([_, second, _, ..], _) => {
                fail(SpaceProblem::DoorOverconnected { name }.against(second.site))
            }
            ([_, _], Some(fact)) => {
                fail(SpaceProblem::DoorOverconnected { name }.against(fact.site))
            }
            _ if holder.is_some() && exits.iter().all(|exit| exit.to != holder) => fail(
                SpaceProblem::DoorElsewhere { name }.against(self.settlement.evidence[door].placed),
            ),
            ([only], _) => Ok(only.to),
            _ => Ok(None),
        }
    }
}
