//! Places for rooms that are joined by the points of the compass.
//!
//! Each axis is worked out apart. A passage to the north puts two rooms in one column, and one above
//! the other; one that contradicts those before it is left to be drawn bent. Rooms start where a walk
//! would put them, and move only as far as they are pushed, so a small edit makes a small change.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::Cell;

/// How many times, for each room, rooms that are in one another's way are parted.
const PARTINGS: usize = 4;

/// `to` lies one `step` or more from `from`.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub from: usize,
    pub to: usize,
    pub step: Cell,
}

/// Rooms in lines, which are the columns or the rows, and the order that those must keep.
struct Axis {
    /// A line goes by one of its rooms.
    line_of: Vec<usize>,
    after: Vec<Vec<usize>>,
    positions: Vec<i32>,
}

impl Axis {
    fn new(rooms: usize) -> Axis {
        Axis {
            line_of: (0..rooms).collect(),
            after: vec![Vec::new(); rooms],
            positions: vec![0; rooms],
        }
    }

    fn position(&self, room: usize) -> i32 {
        self.positions[self.line_of[room]]
    }

    /// Whether the first room must come before the second.
    fn precedes(&self, first: usize, second: usize) -> bool {
        let (mut is_seen, mut waiting) = (vec![false; self.after.len()], vec![self.line_of[first]]);
        while let Some(line) = waiting.pop() {
            let later = self.after[line].iter().map(|&room| self.line_of[room]);
            waiting.extend(later.filter(|&it| !std::mem::replace(&mut is_seen[it], true)));
        }
        is_seen[self.line_of[second]]
    }

    /// Whether `to` can be level with `from`, or on the side of it that `step` says.
    fn allows(&self, from: usize, to: usize, step: i32) -> bool {
        match step.cmp(&0) {
            Ordering::Equal => !self.precedes(from, to) && !self.precedes(to, from),
            Ordering::Greater => self.line_of[from] != self.line_of[to] && !self.precedes(to, from),
            Ordering::Less => self.allows(to, from, 1),
        }
    }

    fn require(&mut self, from: usize, to: usize, step: i32) {
        let (kept, other) = (self.line_of[from], self.line_of[to]);
        match step.cmp(&0) {
            Ordering::Greater => self.after[kept].push(to),
            Ordering::Less => self.after[other].push(from),
            Ordering::Equal if kept == other => {}
            Ordering::Equal => {
                self.line_of.iter_mut().filter(|it| **it == other).for_each(|it| *it = kept);
                let moved = std::mem::take(&mut self.after[other]);
                self.after[kept].extend(moved);
            }
        }
    }

    /// Whether joining two lines would put two rooms in one cell, as they share a line of `across`.
    fn would_crowd(&self, across: &Axis, from: usize, to: usize) -> bool {
        let lines = [from, to].map(|room| self.line_of[room]);
        let crossing = |line| {
            (0..self.line_of.len())
                .filter(move |&it| self.line_of[it] == line)
                .map(|it| across.line_of[it])
        };
        let taken: Vec<usize> = crossing(lines[0]).collect();
        lines[0] != lines[1] && crossing(lines[1]).any(|it| taken.contains(&it))
    }

    /// Moves each line on until it is past those that it must follow.
    fn push(&mut self) {
        let mut waiting: Vec<usize> = (0..self.after.len()).collect();
        waiting.sort_by_key(|&line| std::cmp::Reverse(self.positions[line]));
        while let Some(line) = waiting.pop() {
            for later in self.after[line].iter().map(|&room| self.line_of[room]) {
                if self.positions[later] <= self.positions[line] {
                    self.positions[later] = self.positions[line] + 1;
                    waiting.push(later);
                }
            }
        }
    }

    /// Draws lines up behind those that have been pushed away, where that shortens the passages.
    fn tighten(&mut self, axis: usize, links: &[Link]) {
        let mut pulls = vec![None::<i32>; self.after.len()];
        for link in links.iter().filter(|link| link.step[axis] != 0) {
            *pulls[self.line_of[link.from]].get_or_insert(0) += link.step[axis];
            *pulls[self.line_of[link.to]].get_or_insert(0) -= link.step[axis];
        }
        let mut lines: Vec<usize> = (0..pulls.len()).filter(|&it| pulls[it] >= Some(0)).collect();
        lines.sort_by_key(|&line| std::cmp::Reverse(self.positions[line]));
        for line in lines {
            let nearest = self.after[line].iter().map(|&room| self.position(room)).min();
            self.positions[line] = nearest.map_or(self.positions[line], |it| it - 1);
        }
    }
}

struct Sheet {
    axes: [Axis; 2],
    /// Those that can all be true at once.
    links: Vec<Link>,
    neighbours: Vec<Vec<(usize, Cell)>>,
}

/// A cell for each of so many rooms, which `links` join into one piece. Earlier links matter more.
pub(super) fn arrange(rooms: usize, links: &[Link]) -> Vec<Cell> {
    let axes = [Axis::new(rooms), Axis::new(rooms)];
    let mut sheet = Sheet { axes, links: Vec::new(), neighbours: vec![Vec::new(); rooms] };
    links.iter().for_each(|&link| sheet.admit(link));
    sheet.walk();
    for _ in 0..rooms * PARTINGS {
        sheet.settle();
        if !sheet.clashes().into_iter().any(|(one, other)| sheet.part(one, other)) {
            break;
        }
    }
    sheet.settle();
    let mut taken = rustc_hash::FxHashSet::default();
    let cells = (0..rooms).map(|room| nearest(sheet.cell(room), |cell| taken.insert(cell)));
    cells.collect()
}

/// The cell closest to `centre` that `claim` accepts.
pub(super) fn nearest(centre: Cell, mut claim: impl FnMut(Cell) -> bool) -> Cell {
    let rings = (0_i32..).flat_map(|reach| {
        let square =
            (-reach..=reach).rev().flat_map(move |y| (-reach..=reach).rev().map(move |x| [x, y]));
        square.filter(move |[x, y]| x.abs().max(y.abs()) == reach)
    });
    rings.map(|[x, y]| [centre[0] + x, centre[1] + y]).find(|&cell| claim(cell)).unwrap_or(centre)
}

/// The cells that a straight passage crosses between its ends, if it is along a line or a diagonal.
pub(super) fn crossed(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let [x, y] = [0, 1].map(|axis| to[axis] - from[axis]);
    let length = if x == 0 || y == 0 || x.abs() == y.abs() { x.abs().max(y.abs()) } else { 0 };
    (1..length).map(move |step| [from[0] + step * x.signum(), from[1] + step * y.signum()])
}

impl Sheet {
    fn cell(&self, room: usize) -> Cell {
        self.axes.each_ref().map(|axis| axis.position(room))
    }

    fn admit(&mut self, link @ Link { from, to, step }: Link) {
        let is_possible = |axis: usize| {
            let (own, across) = (&self.axes[axis], &self.axes[1 - axis]);
            own.allows(from, to, step[axis])
                && (step[axis] != 0 || !own.would_crowd(across, from, to))
        };
        // Two passages that leave a room the same way would be drawn as one.
        let is_taken = |room: usize, step| self.neighbours[room].iter().any(|it| it.1 == step);
        let back = step.map(|it| -it);
        if is_possible(0) && is_possible(1) && !is_taken(from, step) && !is_taken(to, back) {
            self.axes.iter_mut().zip(step).for_each(|(axis, step)| axis.require(from, to, step));
            self.links.push(link);
        }
        self.neighbours[from].push((to, step));
        self.neighbours[to].push((from, back));
    }

    /// Puts each line where a walk from the first room first comes to it.
    fn walk(&mut self) {
        let mut is_reached = vec![false; self.neighbours.len()];
        let mut is_placed = [is_reached.clone(), is_reached.clone()];
        let mut waiting = std::collections::VecDeque::from([(0, [0, 0])]);
        while let Some((room, cell)) = waiting.pop_front() {
            if std::mem::replace(&mut is_reached[room], true) {
                continue;
            }
            for ((axis, is_placed), position) in self.axes.iter_mut().zip(&mut is_placed).zip(cell)
            {
                if !std::mem::replace(&mut is_placed[axis.line_of[room]], true) {
                    axis.positions[axis.line_of[room]] = position;
                }
            }
            let [x, y] = self.cell(room);
            waiting.extend(
                self.neighbours[room]
                    .iter()
                    .map(|&(next, step)| (next, [x + step[0], y + step[1]])),
            );
        }
    }

    fn settle(&mut self) {
        for (index, axis) in self.axes.iter_mut().enumerate() {
            axis.push();
            axis.tighten(index, &self.links);
        }
    }

    /// Rooms that share a cell, and each room that a passage runs through with where that starts.
    fn clashes(&self) -> Vec<(usize, usize)> {
        let (mut occupants, mut clashes) = (FxHashMap::default(), Vec::new());
        for room in 0..self.neighbours.len() {
            let first = *occupants.entry(self.cell(room)).or_insert(room);
            clashes.extend((first != room).then_some((first, room)));
        }
        for link in &self.links {
            let cells = crossed(self.cell(link.from), self.cell(link.to));
            clashes.extend(cells.filter_map(|cell| Some((link.from, *occupants.get(&cell)?))));
        }
        clashes
    }

    /// Has two rooms that are level keep apart, each on the side that its neighbours are on.
    fn part(&mut self, one: usize, other: usize) -> bool {
        let leaning = |room: usize, axis: usize| {
            self.neighbours[room].iter().map(|it| it.1[axis]).sum::<i32>()
        };
        let mut ways = [0, 1].map(|axis| (axis, leaning(other, axis) - leaning(one, axis)));
        ways.sort_by_key(|(_, leaning)| -leaning.abs());
        let way = ways
            .into_iter()
            .map(|(axis, leaning)| (axis, if leaning < 0 { -1 } else { 1 }))
            .find(|&(axis, step)| {
                let axis = &self.axes[axis];
                axis.position(one) == axis.position(other) && axis.allows(one, other, step)
            });
        way.inspect(|&(axis, step)| self.axes[axis].require(one, other, step)).is_some()
    }
}
