//! Where objects begin, and the map.

use super::{Certainty, InstanceId, Model, PropertyId, VariableId, Vocabulary};
use crate::db::Site;
use crate::model::kinds::KindId;
use crate::syntax::Name;

/// Where an object is when play begins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    /// In nothing: so are rooms, doors between two rooms, and things out of play.
    #[default]
    Nowhere,
    /// A room's region is not its holder, but its `map region` property.
    Held {
        holder: InstanceId,
        hold: Hold,
    },
    /// The rooms and regions of a backdrop, in order of their creation.
    Spread(Vec<InstanceId>),
    Everywhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Hold {
    /// Contained, supported or carried, according to the holder's kind.
    Loose,
    Worn,
    /// A part is not its holder's child in the object tree.
    Part,
}

impl Place {
    pub(crate) fn holder(&self) -> Option<InstanceId> {
        match self {
            Place::Held { holder, .. } => Some(*holder),
            _ => None,
        }
    }

    /// The parent in the object tree.
    pub(crate) fn parent(&self) -> Option<InstanceId> {
        self.holder().filter(|_| !matches!(self, Place::Held { hold: Hold::Part, .. }))
    }
}

/// A map connection.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Exit {
    pub direction: InstanceId,
    /// `None` where the source says that it leads nowhere.
    pub to: Option<InstanceId>,
    /// Only likely, if it is the way back along a connection that the source makes.
    pub certainty: Certainty,
    pub site: Site,
}

/// The kinds, properties and instances of the library that the compiler gives a meaning to. Each
/// is known by its name, and is `None` in a story that lacks it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Notables {
    pub room: Option<KindId>,
    pub thing: Option<KindId>,
    pub direction: Option<KindId>,
    pub door: Option<KindId>,
    pub container: Option<KindId>,
    pub supporter: Option<KindId>,
    pub backdrop: Option<KindId>,
    pub person: Option<KindId>,
    pub region: Option<KindId>,
    pub yourself: Option<InstanceId>,
    /// The variable that in an assertion stands for whoever the player is at first.
    pub player: Option<VariableId>,
    pub proper_named: Option<PropertyId>,
    pub plural_named: Option<PropertyId>,
    pub indefinite_article: Option<PropertyId>,
    pub printed_name: Option<PropertyId>,
    pub description: Option<PropertyId>,
    pub opposite: Option<PropertyId>,
    pub map_region: Option<PropertyId>,
    /// What lies through a door that has one side.
    pub other_side: Option<PropertyId>,
}

/// Fills the one of `notables` that has this name, if any has.
fn notice<Id, const N: usize>(name: &Name, id: Id, notables: [(&str, &mut Option<Id>); N]) {
    if let Some((_, notable)) = notables.into_iter().find(|(known, _)| *known == name.as_str()) {
        *notable = Some(id);
    }
}

impl Vocabulary {
    pub(in crate::model) fn note_kind(&mut self, name: &Name, kind: KindId) {
        let (english, notables) = (self.english, &mut *self.notables);
        let kinds = [
            (english.room, &mut notables.room),
            (english.thing, &mut notables.thing),
            (english.direction, &mut notables.direction),
            (english.door, &mut notables.door),
            (english.container, &mut notables.container),
            (english.supporter, &mut notables.supporter),
            (english.backdrop, &mut notables.backdrop),
            (english.person, &mut notables.person),
            (english.region, &mut notables.region),
        ];
        notice(name, kind, kinds);
    }

    pub(in crate::model) fn note_property(&mut self, name: &Name, property: PropertyId) {
        let (english, notables) = (self.english, &mut *self.notables);
        let properties = [
            (english.proper_named, &mut notables.proper_named),
            (english.plural_named, &mut notables.plural_named),
            (english.indefinite_article, &mut notables.indefinite_article),
            (english.printed_name, &mut notables.printed_name),
            (english.description, &mut notables.description),
            (english.opposite, &mut notables.opposite),
            (english.map_region, &mut notables.map_region),
            (english.other_side, &mut notables.other_side),
        ];
        notice(name, property, properties);
    }
}

impl Model {
    /// Puts the places of each backdrop in order.
    pub(super) fn sort_spreads(&mut self) {
        for &backdrop in self.instances.order().iter() {
            if let Place::Spread(places) = &self.start.places[backdrop] {
                let mut places = places.clone();
                places.sort_by_key(|&place| self.instances.seniority(place));
                self.start.places[backdrop] = Place::Spread(places);
            }
        }
    }

    /// `yourself`, in a story that makes someone else the player. Loops over a kind pass it by.
    pub(crate) fn former_self(&self) -> Option<InstanceId> {
        self.notables
            .yourself
            .filter(|&yourself| self.start.player.is_some_and(|it| it.object != yourself))
    }

    /// The direction that leads back.
    pub(crate) fn opposite(&self, direction: InstanceId) -> Option<InstanceId> {
        self.fact(super::Subject::Instance(direction), self.notables.opposite?)?.value.as_instance()
    }
}
