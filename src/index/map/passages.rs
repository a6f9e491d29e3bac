//! Draws the passages: lines for those on the page, and badges for stairs and the like.

use maud::{Markup, html};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Cell;
use super::drawing::clipped;
use super::plan::{Bearing, Passage, Plan, Way};
use crate::index::Topic;
use crate::index::prose::Writer;

pub(super) type Point = [f64; 2];

pub(super) const CELL: Point = [160.0, 104.0];
pub(super) const ROOM: Point = [116.0, 54.0];

/// How far a bent passage keeps to its direction before it turns.
const SWING: f64 = 46.0;
/// A passage that is off the compass is always drawn if it spans no more cells than this.
const NEAR: i32 = 2;
const BADGE: Point = [24.0, 15.0];

pub(super) fn centre(cell: Cell) -> Point {
    [0, 1].map(|axis| (f64::from(cell[axis]) + 0.5) * CELL[axis])
}

/// Where a passage meets a room, and the way that it leaves.
#[derive(Clone, Copy)]
struct Port {
    at: Point,
    heading: Point,
}

impl Port {
    fn of(cell: Cell, step: Cell) -> Port {
        // The corners are rounded.
        let inset = if step.contains(&0) { 0.0 } else { 2.5 };
        let at = [0, 1]
            .map(|axis| centre(cell)[axis] + f64::from(step[axis]) * (ROOM[axis] / 2.0 - inset));
        Port { at, heading: step.map(f64::from) }
    }

    fn ahead(self, distance: f64) -> Point {
        [0, 1].map(|axis| self.at[axis] + self.heading[axis] * distance)
    }
}

/// The lines, and the badges that go over the rooms. `address` gives the link to a room.
pub(super) fn draw(
    writer: Writer<'_>,
    plan: &Plan,
    cells: &[Cell],
    address: impl Fn(usize) -> String,
) -> (Markup, Markup) {
    let mut counts = FxHashMap::<usize, u32>::default();
    let ways = plan
        .passages
        .iter()
        .flat_map(|it| [(it.from, Some(it.out), it.to), (it.to, it.back, it.from)]);
    let ways = ways.filter_map(|(room, way, to)| Some((room, way?, to)));
    let badges = ways.filter(|(_, way, _)| !matches!(way.bearing, Bearing::Compass(_))).map(|(room, way, to)| {
        let place = *counts.entry(room).and_modify(|it| *it += 1).or_default();
        let title = format!("{} to {}", writer.name(way.direction), writer.name(plan.rooms[to]));
        html! { a.badge href=(address(to)) tabindex="-1" { title { (title) } (badge(writer, cells[room], way, place)) } }
    });
    let badges = html! { @for badge in badges { (badge) } };
    let taken = FxHashSet::from_iter(cells.iter().copied());
    (html! { @for it in &plan.passages { (line(writer, plan, cells, &taken, it)) } }, badges)
}

/// They go along the lower edge of a room from the right, past where a passage south leaves.
fn badge(writer: Writer<'_>, cell: Cell, way: Way, place: u32) -> Markup {
    let name = writer.name(way.direction).to_lowercase();
    let label = match way.bearing {
        Bearing::Vertical(1..) => "▲".into(),
        Bearing::Vertical(_) => "▼".into(),
        _ => clipped(name.strip_suffix("side").unwrap_or(&name), 3),
    };
    let [x, y] = centre(cell);
    let x = x + [40.0, -40.0, 16.0, -16.0][place as usize % 4];
    let y = y + ROOM[1] / 2.0 + 1.0 + f64::from(place / 4) * BADGE[1];
    html! {
        rect x=(x - BADGE[0] / 2.0) y=(y - BADGE[1] / 2.0) width=(BADGE[0]) height=(BADGE[1]) rx="7" {}
        text x=(x) y=(y) { (label) }
    }
}

fn line(
    writer: Writer<'_>,
    plan: &Plan,
    cells: &[Cell],
    taken: &FxHashSet<Cell>,
    passage: &Passage,
) -> Markup {
    let (from, to) = (cells[passage.from], cells[passage.to]);
    let toward = [0, 1].map(|axis| (to[axis] - from[axis]).signum());
    let step = |way: Option<Way>| {
        way.and_then(|it| if let Bearing::Compass(step) = it.bearing { Some(step) } else { None })
    };
    let (out, back) = (step(Some(passage.out)), step(passage.back));
    if from == to && out.is_none() {
        return html! {};
    }
    let steps = [out.unwrap_or(toward), back.unwrap_or(toward.map(|it| -it))];
    let is_straight = steps == [toward, toward.map(|it| -it)];
    let (start, end) = (Port::of(from, steps[0]), Port::of(to, steps[1]));
    let points = match () {
        () if from == to => looped(start),
        () if is_straight => [start.at, start.at, end.at, end.at],
        () => [start.at, start.ahead(SWING), end.ahead(SWING), end.at],
    };
    let clear = around_rooms(points, taken, [from, to]);
    let (is_straight, points) = (is_straight && clear == points, clear);
    let is_level = matches!(passage.bearing(), Bearing::Compass(_));
    let is_far = !is_level && (0..2).any(|axis| (to[axis] - from[axis]).abs() > NEAR);
    let [from_key, to_key] =
        [passage.from, passage.to].map(|it| Topic::Object(plan.rooms[it]).key(writer.db));
    let [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = points;
    html! {
        g.passage.bent[!is_straight].stairs[!is_level].far[is_far].one-way[passage.back.is_none()] data-ends={ (from_key) " " (to_key) } {
            path d=(format!("M{x0} {y0}C{x1} {y1} {x2} {y2} {x3} {y3}")) {}
            @if passage.back.is_none() { (arrowhead(points[if is_straight { 0 } else { 2 }], points[3])) }
            @if let Some(door) = passage.door {
                @let [x, y] = along(points, 0.5);
                rect.door x=(x - 5.0) y=(y - 7.0) width="10" height="14" rx="2" { title { (writer.name(door)) } }
            }
        }
    }
}

/// The point at `part` of the way along a cubic curve.
fn along(points: [Point; 4], part: f64) -> Point {
    let rest = 1.0 - part;
    let weights = [rest.powi(3), 3.0 * rest * rest * part, 3.0 * rest * part * part, part.powi(3)];
    [0, 1].map(|axis| points.iter().zip(weights).map(|(it, weight)| it[axis] * weight).sum())
}

/// The curve, bowed as little as keeps it most clear of the rooms that it does not join. Behind one,
/// it would look like two ways out of it.
fn around_rooms(points: [Point; 4], taken: &FxHashSet<Cell>, ends: [Cell; 2]) -> [Point; 4] {
    const SAMPLES: u32 = 48;
    let is_in_room = |point: Point| {
        let cell = [0, 1].map(|axis| (point[axis] / CELL[axis]).floor() as i32);
        let is_within =
            |axis: usize| (point[axis] - centre(cell)[axis]).abs() < ROOM[axis] / 2.0 + 4.0;
        !ends.contains(&cell) && taken.contains(&cell) && is_within(0) && is_within(1)
    };
    let hidden = |curve: &[Point; 4]| {
        (1..SAMPLES)
            .filter(|&it| is_in_room(along(*curve, f64::from(it) / f64::from(SAMPLES))))
            .count()
    };
    if hidden(&points) == 0 {
        return points;
    }
    let [across, down] = [0, 1].map(|axis| points[3][axis] - points[0][axis]);
    let aside = [-down, across].map(|it| it / across.hypot(down).max(1.0));
    let bowed = |distance: f64| {
        let moved = |it: Point| [0, 1].map(|axis| (it[axis] + aside[axis] * distance).round());
        [points[0], moved(points[1]), moved(points[2]), points[3]]
    };
    let distances = (1..=8).flat_map(|step| [1.0, -1.0].map(|side| side * f64::from(step) * 30.0));
    [points].into_iter().chain(distances.map(bowed)).min_by_key(hidden).unwrap_or(points)
}

/// A way that leads back to the room that it leaves.
fn looped(port: Port) -> [Point; 4] {
    let ([x, y], [along_x, along_y]) = (port.ahead(28.0), port.heading.map(|it| it * 18.0));
    [port.at, [x - along_y, y + along_x], [x + along_y, y - along_x], port.at]
}

fn arrowhead(from: Point, [x, y]: Point) -> Markup {
    let angle = (y - from[1]).atan2(x - from[0]).to_degrees().round();
    html! { path.arrow d="M0 0l-10 -4.5v9z" transform=(format!("translate({x} {y}) rotate({angle})")) {} }
}
