//! The rooms, and the passages between them.

use rustc_hash::FxHashMap;

use super::Cell;
use crate::db::{Db, Item, Story};
use crate::model::model;
use crate::model::world::{InstanceId, Model, Subject};
use crate::syntax::Words;

/// Which way a direction points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bearing {
    /// One step on the page.
    Compass(Cell),
    /// So many levels up.
    Vertical(i32),
    /// Inside, outside, or one of the story's own.
    Other,
}

impl Bearing {
    fn named(name: &str) -> Bearing {
        let along = |less, more| i32::from(name.contains(more)) - i32::from(name.contains(less));
        match name {
            "up" => Bearing::Vertical(1),
            "down" => Bearing::Vertical(-1),
            "north" | "northeast" | "east" | "southeast" | "south" | "southwest" | "west"
            | "northwest" => Bearing::Compass([along("west", "east"), along("north", "south")]),
            _ => Bearing::Other,
        }
    }

    fn reversed(self) -> Bearing {
        match self {
            Bearing::Compass(step) => Bearing::Compass(step.map(|it| -it)),
            Bearing::Vertical(rise) => Bearing::Vertical(-rise),
            Bearing::Other => Bearing::Other,
        }
    }
}

/// One way out of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Way {
    pub direction: InstanceId,
    pub bearing: Bearing,
}

/// A way from one room to another, with any way back. Rooms go by their places in the [`Plan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Passage {
    pub from: usize,
    pub to: usize,
    pub out: Way,
    pub back: Option<Way>,
    pub door: Option<InstanceId>,
}

impl Passage {
    /// Whether the way back is the opposite of the way out.
    pub(super) fn is_reciprocal(&self) -> bool {
        self.back.is_some_and(|back| back.bearing == self.out.bearing.reversed())
    }

    /// Where `to` is from `from`. Either end may be the one that says, and a passage that leaves to the
    /// north and arrives from the west leads northeast.
    pub(super) fn bearing(&self) -> Bearing {
        match (self.out.bearing, self.back.map(|it| it.bearing.reversed())) {
            (Bearing::Other, Some(bearing)) | (_, Some(bearing @ Bearing::Vertical(_))) => bearing,
            (Bearing::Compass(out), Some(Bearing::Compass(on))) if out != on.map(|it| -it) => {
                Bearing::Compass([0, 1].map(|axis| (out[axis] + on[axis]).signum()))
            }
            (bearing, _) => bearing,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Plan {
    /// In order of creation.
    pub rooms: Vec<InstanceId>,
    pub passages: Vec<Passage>,
    /// The room that play begins in.
    pub start: usize,
}

pub(in crate::index) fn region_of(model: &Model, room: InstanceId) -> Option<InstanceId> {
    model.fact(Subject::Instance(room), model.notables.map_region?)?.value.as_instance()
}

/// The room on the other side of a door.
pub(in crate::index) fn through(
    model: &Model,
    door: InstanceId,
    from: InstanceId,
) -> Option<InstanceId> {
    let stated =
        || model.fact(Subject::Instance(door), model.notables.other_side?)?.value.as_instance();
    let mut sides = model.start.exits[door].iter().filter_map(|exit| exit.to);
    sides.find(|&side| side != from).or_else(stated)
}

/// What `Index map with starboard mapped as east` says, by the names in lower case.
#[salsa::tracked]
fn hints(db: &dyn Db, story: Story) -> FxHashMap<String, String> {
    let sentences = story.items(db).iter().filter_map(|item| match item {
        Item::Assertion(sentence) => sentence.words(db).after("index map with"),
        _ => None,
    });
    let hints = sentences.flat_map(|words| words.divided_at(",/and"));
    let pairs = hints.filter_map(|hint| hint.fit("... mapped as ..."));
    pairs.map(|pair| pair.map(|it| it.without_article().spelled().to_lowercase()).into()).collect()
}

#[salsa::tracked]
pub(super) fn plan(db: &dyn Db, story: Story) -> Plan {
    let model = model(db);
    let rooms = model.notables.room.map_or(&[][..], |kind| model.arrangement.members(kind));
    let places: FxHashMap<InstanceId, usize> = rooms.iter().copied().zip(0..).collect();
    let mut ways = Vec::new();
    for (from, &room) in rooms.iter().enumerate() {
        ways.extend(model.start.exits[room].iter().filter_map(|exit| {
            let door = exit.to.filter(|&it| model.is_a(it, model.notables.door));
            let to = *places.get(&door.map_or(exit.to, |door| through(model, door, room))?)?;
            let name = model.instances[exit.direction].name.spelled().to_lowercase();
            let bearing = Bearing::named(hints(db, story).get(&name).unwrap_or(&name));
            Some(Passage {
                from,
                to,
                out: Way { direction: exit.direction, bearing },
                back: None,
                door,
            })
        }));
    }
    let start = model.start.player.and_then(|player| places.get(&player.room).copied());
    Plan { rooms: rooms.to_vec(), passages: paired(ways), start: start.unwrap_or(0) }
}

/// Joins each way to one that leads back: its opposite if there is one, or else any that is left.
fn paired(ways: Vec<Passage>) -> Vec<Passage> {
    let mut between = FxHashMap::<_, Vec<usize>>::default();
    ways.iter()
        .zip(0..)
        .for_each(|(way, place)| between.entry((way.from, way.to)).or_default().push(place));
    let mut ways: Vec<Option<Passage>> = ways.into_iter().map(Some).collect();
    for wants_opposite in [true, false] {
        for place in 0..ways.len() {
            let Some(way) = ways[place].filter(|it| it.back.is_none() && it.from != it.to) else {
                continue;
            };
            let fits = |back: Passage| {
                let is_opposite = back.out.bearing == way.out.bearing.reversed();
                back.back.is_none() && back.door == way.door && (is_opposite || !wants_opposite)
            };
            let mut returning = between.get(&(way.to, way.from)).into_iter().flatten();
            if let Some(&other) = returning.find(|&&other| ways[other].is_some_and(fits)) {
                ways[place] = Some(Passage { back: ways[other].take().map(|it| it.out), ..way });
            }
        }
    }
    ways.into_iter().flatten().collect()
}
