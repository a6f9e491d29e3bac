//! Every object, under whatever holds it when play begins.

use rustc_hash::FxHashMap;

use super::properties;
use crate::ide::preposition;
use crate::index::Topic;
use crate::index::entry::{Block, Entry, Line, Run, Section, line_of};
use crate::index::map::{region_of, through};
use crate::index::prose::Writer;
use crate::model::kinds::KindId;
use crate::model::world::{Hold, InstanceId, Place, Subject};

type Holdings = FxHashMap<Option<InstanceId>, Vec<InstanceId>>;

pub(super) fn sections(writer: Writer<'_>) -> Vec<Section> {
    let (model, notables) = (writer.model, &writer.model.notables);
    let mut holdings = Holdings::default();
    for &id in model.arrangement.members(KindId::OBJECT) {
        holdings.entry(holder(writer, id)).or_default().push(id);
    }
    let mut sections = [
        Section::new("Regions and rooms", []),
        Section::new("Doors", []),
        Section::new("Backdrops", []),
        Section::new("Off-stage", []),
        Section::new("Directions", []).folded(),
        Section::new("Other objects", []).folded(),
    ];
    let sorts = [notables.door, notables.backdrop, notables.thing, notables.direction];
    for &id in holdings.get(&None).into_iter().flatten() {
        let place = match sorts.iter().position(|&kind| model.is_a(id, kind)) {
            Some(sort) => 1 + sort,
            None if model.is_a(id, notables.room) || model.is_a(id, notables.region) => 0,
            None => sections.len() - 1,
        };
        sections[place].entries.push(entry(writer, &holdings, id));
    }
    sections.into()
}

/// A room counts as held by its region.
fn holder(Writer { model, .. }: Writer<'_>, id: InstanceId) -> Option<InstanceId> {
    let of_player = model.start.player.filter(|it| it.object == id).map(|it| it.holder);
    model.start.places[id].holder().or(of_player).or_else(|| region_of(model, id))
}

fn entry(writer: Writer<'_>, holdings: &Holdings, id: InstanceId) -> Entry {
    let (model, instance) = (writer.model, &writer.model.instances[id]);
    let remark = match model.start.places[id] {
        Place::Held { hold: Hold::Part, .. } => Some("a part"),
        Place::Held { hold: Hold::Worn, .. } => Some("worn"),
        Place::Everywhere => Some("everywhere"),
        _ => model.start.player.filter(|it| it.room == id).map(|_| "where play begins"),
    };
    let gist = [Some(model.kinds[instance.kind].name.as_str()), remark];
    let gist = Line::joined(gist.into_iter().flatten(), ", ");
    let held = holdings.get(&Some(id)).into_iter().flatten();
    Entry {
        children: held.map(|&it| entry(writer, holdings, it)).collect(),
        ..Entry::new(writer.name(id), gist, instance.site).about(Topic::Object(id))
    }
}

pub(super) fn article(writer: Writer<'_>, id: InstanceId) -> Vec<Block> {
    let (model, subject) = (writer.model, Subject::Instance(id));
    let kinds = model.object_ancestry(model.instances[id].kind).map(|it| writer.kind(&it.into()));
    let mut facts = vec![("kind".to_owned(), Line::joined(kinds, " › "))];
    facts.extend(whereabouts(writer, id).map(|place| ("starts".into(), place)));
    facts.extend(properties::values(writer, subject));
    vec![
        Block::Facts(facts),
        Block::list(
            if model.is_a(id, model.notables.door) { "Sides" } else { "Ways out" },
            exits(writer, id),
        ),
        properties::allowed(writer, subject),
        properties::names(writer, subject),
    ]
}

fn whereabouts(writer: Writer<'_>, id: InstanceId) -> Option<Line> {
    let model = writer.model;
    let hold = match &model.start.places[id] {
        Place::Everywhere => return Some("everywhere".into()),
        Place::Spread(rooms) => {
            return Some(line_of![
                "in ",
                Line::joined(rooms.iter().map(|&it| writer.instance(it)), ", ")
            ]);
        }
        Place::Held { hold, .. } => *hold,
        Place::Nowhere => Hold::Loose,
    };
    let holder = holder(writer, id)?;
    Some(line_of![preposition(model, holder, hold), " ", writer.instance(holder)])
}

fn exits(writer: Writer<'_>, id: InstanceId) -> impl Iterator<Item = Line> {
    let model = writer.model;
    model.start.exits[id].iter().filter_map(move |exit| {
        let to = exit.to?;
        let way = match model.is_a(to, model.notables.door) {
            true => {
                let beyond =
                    through(model, to, id).map(|room| line_of![" to ", writer.instance(room)]);
                line_of![" through ", writer.instance(to), beyond]
            }
            false => line_of![" to ", writer.instance(to)],
        };
        Some(line_of![Run::Plain(writer.name(exit.direction)), way, exit.site])
    })
}
