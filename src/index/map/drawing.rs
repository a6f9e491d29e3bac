//! The map as SVG.

use maud::{Markup, PreEscaped, html};
use rustc_hash::FxHashMap;

use super::layout::{Layout, Level, layout};
use super::passages::{self, CELL, Point, ROOM, centre};
use super::plan::{Plan, plan, region_of};
use crate::db::{Db, Story};
use crate::debug::counted;
use crate::index::Topic;
use crate::index::html::Html;
use crate::index::prose::Writer;
use crate::model::world::InstanceId;

pub(crate) const STYLE: &str = include_str!("../../../web/src/map.css");

const MARGIN: f64 = 44.0;
/// In characters and in lines.
const NAME_WIDTH: usize = 15;
const NAME_LINES: usize = 3;
const LINE_HEIGHT: f64 = 14.5;
/// Each region's hue is this many degrees on from the last, which keeps any few of them far apart.
const HUE_STEP: usize = 137;

struct Map<'a> {
    html: &'a Html<'a>,
    writer: Writer<'a>,
    plan: &'a Plan,
    layout: &'a Layout,
}

/// At most `limit` characters.
pub(in crate::index) fn clipped(words: &str, limit: usize) -> String {
    match words.chars().count() > limit {
        true => words.chars().take(limit - 1).chain(['…']).collect(),
        false => words.to_owned(),
    }
}

/// For use within a page, which has to bring the [`STYLE`].
pub(crate) fn drawing(html: &Html<'_>, db: &dyn Db) -> Markup {
    Map::of(html, db).svg(html! {})
}

pub(crate) fn svg_file(html: &Html<'_>, db: &dyn Db) -> String {
    let style = html! { style { (PreEscaped(STYLE)) } rect.paper x=(-MARGIN) y=(-MARGIN) width="100%" height="100%" {} };
    // XML has no way to write these, and a name may have them.
    Map::of(html, db).svg(style).into_string().replace(|it| matches!(it, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}'), " ")
}

pub(crate) fn room_names(db: &dyn Db) -> Vec<String> {
    plan(db, Story::get(db)).rooms.iter().map(|&room| Writer::new(db).name(room)).collect()
}

impl<'a> Map<'a> {
    fn of(html: &'a Html<'a>, db: &'a dyn Db) -> Map<'a> {
        let story = Story::get(db);
        Map { html, writer: Writer::new(db), plan: plan(db, story), layout: layout(db, story) }
    }

    fn svg(&self, opening: Markup) -> Markup {
        let [width, height] =
            [0, 1].map(|axis| f64::from(self.layout.size[axis]) * CELL[axis] + 2.0 * MARGIN);
        let regions = self.regions();
        let (lines, badges) =
            passages::draw(self.writer, self.plan, &self.layout.cells, |room| self.address(room));
        html! {
            svg.map xmlns="http://www.w3.org/2000/svg" viewBox={ (-MARGIN) " " (-MARGIN) " " (width) " " (height) }
                width=(width) height=(height) role="group" aria-label={ "Map of " (counted(self.plan.rooms.len(), "room")) } {
                (opening)
                g.levels { @if self.layout.levels.len() > 1 { @for level in &self.layout.levels { (self.level(level)) } } }
                g.regions { @for (hue, _, rooms) in &regions { (self.ground(*hue, rooms)) } }
                g.passages aria-hidden="true" { (lines) }
                g.rooms { @for room in 0..self.plan.rooms.len() { (self.room(room)) } }
                g.badges { (badges) }
                g.captions aria-hidden="true" { @for (hue, region, rooms) in &regions { (self.captions(*hue, *region, rooms)) } }
            }
        }
    }

    fn address(&self, room: usize) -> String {
        self.html.address(Topic::Object(self.plan.rooms[room]))
    }

    /// Each that has rooms directly in it, with its hue and those rooms.
    fn regions(&self) -> Vec<(usize, InstanceId, Vec<usize>)> {
        let (model, mut rooms) = (self.writer.model, FxHashMap::<_, Vec<usize>>::default());
        for (place, &room) in self.plan.rooms.iter().enumerate() {
            rooms.entry(region_of(model, room)).or_default().push(place);
        }
        let all = model.notables.region.map_or(&[][..], |kind| model.arrangement.members(kind));
        let hued = all.iter().enumerate().map(|(place, &id)| ((150 + place * HUE_STEP) % 360, id));
        hued.filter_map(|(hue, id)| Some((hue, id, rooms.remove(&Some(id))?))).collect()
    }

    fn level(&self, Level { height, rows, width }: &Level) -> Markup {
        let name = match height {
            0 => "Starting level".to_owned(),
            1.. => format!("{} up", counted(height.unsigned_abs() as usize, "level")),
            _ => format!("{} down", counted(height.unsigned_abs() as usize, "level")),
        };
        let (top, depth) = (f64::from(rows.start) * CELL[1], rows.len() as f64 * CELL[1]);
        html! {
            g.level data-name=(name) {
                rect x="-16" y=(top - 12.0) width=(f64::from(*width) * CELL[0] + 32.0) height=(depth + 24.0) rx="14" {}
                text x="-8" y=(top - 22.0) { (name) }
            }
        }
    }

    /// The cells of a region's rooms, which run together where they touch.
    fn ground(&self, hue: usize, rooms: &[usize]) -> Markup {
        html! {
            g.region style={ "--hue:" (hue) } {
                @for [x, y] in rooms.iter().map(|&room| centre(self.layout.cells[room])) {
                    rect x=(x - CELL[0] / 2.0 - 1.0) y=(y - CELL[1] / 2.0 - 1.0) width=(CELL[0] + 2.0) height=(CELL[1] + 2.0) rx="6" {}
                }
            }
        }
    }

    /// A region's name, over its first room on each level.
    fn captions(&self, hue: usize, region: InstanceId, rooms: &[usize]) -> Markup {
        let cells = || rooms.iter().map(|&room| self.layout.cells[room]);
        let firsts = self.layout.levels.iter().filter_map(|level| {
            cells().filter(|[_, y]| level.rows.contains(y)).min_by_key(|&[x, y]| (y, x))
        });
        html! {
            @for [x, y] in firsts.map(centre) {
                text.caption style={ "--hue:" (hue) } x=(x - CELL[0] / 2.0 + 8.0) y=(y - CELL[1] / 2.0 + 6.0) dominant-baseline="hanging" { (self.writer.name(region)) }
            }
        }
    }

    fn room(&self, room: usize) -> Markup {
        let (id, [x, y]): (_, Point) = (self.plan.rooms[room], centre(self.layout.cells[room]));
        let name = self.writer.name(id);
        let lines = wrapped(&name);
        let first = y - (lines.len() as f64 - 1.0) * LINE_HEIGHT / 2.0;
        let region =
            region_of(self.writer.model, id).map(|it| format!(", in {}", self.writer.name(it)));
        html! {
            a.room.start[room == self.plan.start] href=(self.address(room)) data-key=(Topic::Object(id).key(self.writer.db)) data-name=(name) {
                title { (name) (region.unwrap_or_default()) }
                rect x=(x - ROOM[0] / 2.0) y=(y - ROOM[1] / 2.0) width=(ROOM[0]) height=(ROOM[1]) rx="8" {}
                @for (row, line) in lines.iter().enumerate() { text x=(x) y=(first + row as f64 * LINE_HEIGHT) { (line) } }
            }
        }
    }
}

fn wrapped(name: &str) -> Vec<String> {
    let is_in_capitals = !name.contains(char::is_lowercase);
    let width = if is_in_capitals { NAME_WIDTH * 3 / 4 } else { NAME_WIDTH };
    let mut lines: Vec<String> = textwrap::wrap(name, width).into_iter().map(Into::into).collect();
    if lines.len() > NAME_LINES {
        let rest = lines.split_off(NAME_LINES - 1).join(" ");
        lines.push(clipped(&rest, width));
    }
    lines
}
