//! Which pieces the story cannot do without.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::Obstacle;
use super::filling::Filler;
use super::pieces::{Id, ORIGIN, Piece, place};

/// How many bits of a set are tested at once.
const BLOCK: usize = fixedbitset::Block::BITS as usize;

/// What is wrong with a name, and the piece that has the name.
pub(super) type Flaw = (Id, Obstacle);

/// A piece, and one that it names.
type Use = [Id; 2];

/// In place of a finder that is not known, and may be any piece that names this one.
const ANYONE: Id = ORIGIN;

#[derive(Default)]
pub(super) struct Reach {
    reached: FixedBitSet,
    /// How many times each piece is named by those that are reached. A root has one more.
    uses: Vec<u32>,
    /// The piece by way of which each was reached. Counts alone would keep a circle that nothing else names.
    finders: Vec<Id>,
    /// Those that are reached, and have yet to be looked into.
    pending: FixedBitSet,
}

impl Reach {
    pub(super) fn from(roots: &[Id], filler: Filler<'_>, flaws: &mut Vec<Flaw>) -> Reach {
        let mut reach = Reach::default();
        reach.make_room(filler);
        roots.iter().for_each(|&root| reach.add_use([ANYONE, root]));
        reach.spread(filler, flaws);
        reach
    }

    pub(super) fn contains(&self, id: Id) -> bool {
        self.reached.contains(place(id))
    }

    /// Each use that is made by one of these pieces, if it is reached.
    pub(super) fn needs_of(&self, ids: &[Id], filler: Filler<'_>) -> Vec<Use> {
        let mut needs = Vec::new();
        for &id in ids.iter().filter(|&&id| self.contains(id)) {
            filler.visit_needs(id, |needed| needs.extend(needed.map(|needed| [id, needed])));
        }
        needs
    }

    /// The reach once these pieces, which had the `former` needs, have other contents or have gone.
    /// `None` if something is wrong.
    pub(super) fn amended(
        mut self,
        ids: &[Id],
        former: Vec<Use>,
        filler: Filler<'_>,
    ) -> Option<Reach> {
        self.make_room(filler);
        let present: FxHashSet<_> = self.needs_of(ids, filler).into_iter().collect();
        let mut flaws = Vec::new();
        self.pending.extend(ids.iter().copied().map(place).filter(|&it| self.reached.contains(it)));
        self.spread(filler, &mut flaws);
        let mut doubted = Vec::new();
        for lost in former {
            self.uses[place(lost[1])] -= 1;
            if !present.contains(&lost) {
                self.doubt(lost, &mut doubted);
            }
        }
        self.withdraw(&mut doubted, filler);
        for id in doubted.into_iter().filter(|&id| self.uses[place(id)] > 0) {
            self.finders[place(id)] = ANYONE;
            self.reached.insert(place(id));
            self.pending.insert(place(id));
        }
        self.spread(filler, &mut flaws);
        let is_missed =
            |&id: &Id| self.contains(id) && matches!(filler.names.pieces[id], Piece::Undefined);
        (flaws.is_empty() && !ids.iter().any(is_missed)).then_some(self)
    }

    /// Takes a piece to be out of reach, if this use may be how it was found.
    fn doubt(&mut self, [user, id]: Use, doubted: &mut Vec<Id>) {
        if self.contains(id) && [user, ANYONE].contains(&self.finders[place(id)]) {
            self.reached.remove(place(id));
            doubted.push(id);
        }
    }

    /// Takes back the uses that doubted pieces make, and doubts those that they found.
    fn withdraw(&mut self, doubted: &mut Vec<Id>, filler: Filler<'_>) {
        let mut next = 0;
        while let Some(&user) = doubted.get(next) {
            next += 1;
            filler.visit_needs(user, |needed| {
                let Ok(needed) = needed else { return };
                self.uses[place(needed)] -= 1;
                self.doubt([user, needed], doubted);
            });
        }
    }

    fn make_room(&mut self, filler: Filler<'_>) {
        let count = filler.names.pieces.len();
        self.reached.grow(count);
        self.pending.grow(count);
        self.uses.resize(count, 0);
        self.finders.resize(count, ANYONE);
    }

    #[inline]
    fn add_use(&mut self, [user, id]: Use) {
        self.uses[place(id)] += 1;
        if !self.reached.put(place(id)) {
            self.finders[place(id)] = user;
            self.pending.insert(place(id));
        }
    }

    /// Pieces are visited in sweeps, in the order of their ids, which is nearly their order in memory.
    fn spread(&mut self, filler: Filler<'_>, flaws: &mut Vec<Flaw>) {
        while let Some(first) = self.pending.minimum() {
            for block in first / BLOCK..self.pending.as_slice().len() {
                while let bits @ 1.. = self.pending.as_slice()[block] {
                    let next = block * BLOCK + bits.trailing_zeros() as usize;
                    let id = Id::from_raw((next as u32).into());
                    self.pending.remove(next);
                    filler.visit_needs(id, |needed| match needed {
                        Ok(needed) => self.add_use([id, needed]),
                        Err(obstacle) => flaws.push((id, obstacle)),
                    });
                }
            }
        }
    }
}
