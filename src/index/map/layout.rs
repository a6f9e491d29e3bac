//! A cell for every room. Rooms that the compass joins make a sheet, stairs put sheets on levels, and
//! the levels go down the page from the highest.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashSet;

use super::Cell;
use super::plan::{Bearing, Plan, plan};
use super::sheet::{Link, arrange, crossed, nearest};
use crate::db::{Db, Story};

/// Sheets go side by side until they are at least this many cells wide.
const SHELF: i32 = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Layout {
    /// In the order of the plan's rooms.
    pub cells: Vec<Cell>,
    pub levels: Vec<Level>,
    pub size: Cell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Level {
    /// Above the room that play begins in.
    pub height: i32,
    pub rows: std::ops::Range<i32>,
    pub width: i32,
}

/// Rooms with their cells, counted from the top left.
type Sheet = Vec<(usize, Cell)>;

#[salsa::tracked]
pub(super) fn layout(db: &dyn Db, story: Story) -> Layout {
    lay_out(plan(db, story))
}

pub(super) fn lay_out(plan: &Plan) -> Layout {
    let (heights, pieces) = survey(plan);
    let mut sheets: Vec<Sheet> = pieces.iter().map(|rooms| sheet(plan, rooms)).collect();
    annex(plan, &heights, &mut sheets);
    let mut levels = BTreeMap::<i32, Vec<Sheet>>::new();
    for sheet in sheets.into_iter().filter(|sheet| !sheet.is_empty()) {
        levels.entry(heights[sheet[0].0]).or_default().push(sheet);
    }
    let widest = levels.values().flatten().map(|sheet| extent(sheet)[0]).max().unwrap_or(0);
    // It grows by leaps, so that one more room seldom moves the sheets to other shelves.
    let width = widest.max(SHELF * (1 + (plan.rooms.len() as i32).isqrt() / 5));
    let mut layout = Layout { cells: vec![[0, 0]; plan.rooms.len()], ..Layout::default() };
    levels.into_iter().rev().for_each(|(height, sheets)| layout.shelve(height, &sheets, width));
    layout
}

/// The height of each room, and the rooms of each sheet. Both go outward from where play begins.
fn survey(plan: &Plan) -> (Vec<i32>, Vec<Vec<usize>>) {
    let mut ways = vec![Vec::new(); plan.rooms.len()];
    for passage in &plan.passages {
        ways[passage.from].push((passage.to, passage.bearing(), 1));
        ways[passage.to].push((passage.from, passage.bearing(), -1));
    }
    let (mut heights, mut pieces) = (vec![None; plan.rooms.len()], Vec::new());
    for first in
        [plan.start].into_iter().chain(0..plan.rooms.len()).filter(|it| *it < plan.rooms.len())
    {
        let mut entrances = VecDeque::from([(first, 0)]);
        while let Some((entrance, height)) = entrances.pop_front() {
            let (mut piece, mut waiting) = (Vec::new(), vec![entrance]);
            while let Some(room) = waiting.pop() {
                if heights[room].is_some() {
                    continue;
                }
                heights[room] = Some(height);
                piece.push(room);
                for &(next, bearing, sense) in &ways[room] {
                    match bearing {
                        Bearing::Compass(_) => waiting.push(next),
                        Bearing::Vertical(rise) => {
                            entrances.push_back((next, height + rise * sense))
                        }
                        Bearing::Other => entrances.push_back((next, height)),
                    }
                }
            }
            piece.sort_unstable();
            pieces.extend((!piece.is_empty()).then_some(piece));
        }
    }
    (heights.into_iter().flatten().collect(), pieces)
}

/// `rooms` are in order.
fn sheet(plan: &Plan, rooms: &[usize]) -> Sheet {
    let place = |room| rooms.binary_search(&room).ok();
    let mut passages: Vec<_> =
        plan.passages.iter().filter(|it| it.from != it.to && place(it.from).is_some()).collect();
    // A newer room gives way to the older ones, wherever the sentence that joins it is.
    passages.sort_by_key(|it| (!it.is_reciprocal(), it.from.max(it.to)));
    let links = passages.into_iter().filter_map(|passage| {
        let Bearing::Compass(step) = passage.bearing() else { return None };
        Some(Link { from: place(passage.from)?, to: place(passage.to)?, step })
    });
    rooms.iter().copied().zip(arrange(rooms.len(), &links.collect::<Vec<_>>())).collect()
}

/// Moves each lone room that is inside another, or the like, to a free cell beside that. Of two lone
/// rooms, the one that is nearer the start stays.
fn annex(plan: &Plan, heights: &[i32], sheets: &mut [Sheet]) {
    for lone in 0..sheets.len() {
        let [(room, _)] = sheets[lone][..] else { continue };
        let passages = plan
            .passages
            .iter()
            .filter(|it| it.bearing() == Bearing::Other && [it.from, it.to].contains(&room));
        let hosts = passages
            .map(|it| it.from + it.to - room)
            .filter(|&it| it != room && heights[it] == heights[room]);
        let cell_in = |sheet: &Sheet, room| sheet.iter().find(|it| it.0 == room).map(|it| it.1);
        let mut homes = hosts.filter_map(|host| {
            (0..sheets.len()).find_map(|it| Some((it, cell_in(&sheets[it], host)?)))
        });
        let Some((home, beside)) = homes.find(|&(it, _)| it < lone || sheets[it].len() > 1) else {
            continue;
        };
        let ends = plan
            .passages
            .iter()
            .filter_map(|it| cell_in(&sheets[home], it.from).zip(cell_in(&sheets[home], it.to)));
        let taken: FxHashSet<Cell> = ends
            .flat_map(|(from, to)| crossed(from, to))
            .chain(sheets[home].iter().map(|it| it.1))
            .collect();
        sheets[lone].clear();
        sheets[home].push((room, nearest(beside, |cell| !taken.contains(&cell))));
    }
}

fn corner(sheet: &Sheet) -> Cell {
    [0, 1].map(|axis| sheet.iter().map(|(_, cell)| cell[axis]).min().unwrap_or(0))
}

fn extent(sheet: &Sheet) -> Cell {
    let corner = corner(sheet);
    [0, 1]
        .map(|axis| sheet.iter().map(|(_, cell)| cell[axis] - corner[axis] + 1).max().unwrap_or(0))
}

impl Layout {
    /// Adds a level below the others, with its sheets in rows.
    fn shelve(&mut self, height: i32, sheets: &[Sheet], width: i32) {
        let first_row = self.size[1] + i32::from(!self.levels.is_empty());
        let [mut left, mut top, mut reach] = [0, first_row, 0];
        for sheet in sheets {
            let (corner, extent) = (corner(sheet), extent(sheet));
            if left > 0 && left + extent[0] > width {
                [left, top] = [0, self.size[1]];
            }
            for &(room, [x, y]) in sheet {
                self.cells[room] = [left + x - corner[0], top + y - corner[1]];
            }
            reach = reach.max(left + extent[0]);
            self.size = [self.size[0].max(reach), self.size[1].max(top + extent[1])];
            left += extent[0] + i32::from(sheet.len() > 1);
        }
        self.levels.push(Level { height, rows: first_row..self.size[1], width: reach });
    }
}
