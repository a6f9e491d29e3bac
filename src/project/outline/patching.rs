//! Keeps an outline up to date through an edit that has no heading or `Include` in it, as most have not.

use std::ops::Range;

use super::{Blame, Entry, Outline};
use crate::project::file::{Damage, Slot};
use crate::project::snapshot::SourceMap;
use crate::project::{FileId, Place};
use crate::syntax::Item;

/// Whether its items are all read, or all left out, together with the plain items next to it.
fn is_plain(slot: &Slot) -> bool {
    slot.paragraph.items.iter().all(|parsed| {
        !matches!(
            *parsed.item,
            Item::Heading(_) | Item::Include(_) | Item::BeginsHere(_) | Item::EndsHere(_)
        )
    })
}

fn has_items((_, slot): &(usize, &Slot)) -> bool {
    !slot.labels.is_empty()
}

impl Outline {
    /// `None` if it has to be drawn again. `map` has the new text, and the reading of the old.
    pub(in crate::project) fn patched(
        mut self,
        map: &SourceMap,
        file: FileId,
        damage: &Damage,
    ) -> Option<Outline> {
        let &Damage::Paragraphs { first, ref removed, added } = damage else { return None };
        let source = &map.sources[file];
        let is_blamed = |(blame, _): &(Blame, _)| match *blame {
            Blame::Item(place) => place.file == file,
            Blame::StartOf(blamed) => blamed == file && !self.is_source_text(file),
        };
        let is_simple = removed.iter().chain(&source.slots()[first..][..added]).all(is_plain);
        (is_simple && !self.problems.iter().any(is_blamed)).then_some(())?;
        let (replaced, heading) = self.replaced(map, file, first, removed, added)?;

        let moved =
            |place: Place| match (place.paragraph as usize).checked_sub(first + removed.len()) {
                Some(after) if place.file == file => {
                    Place { paragraph: (first + added + after) as u32, ..place }
                }
                _ => place,
            };
        for entry in &mut self.entries {
            *entry = Entry { place: moved(entry.place), heading: entry.heading.map(moved) };
        }
        self.includes = self.includes.drain().map(|(place, it)| (moved(place), it)).collect();
        self.unchanged = [replaced.start, self.entries.len() - replaced.end];
        self.entries
            .splice(replaced, damage.places(source, file).map(|place| Entry { place, heading }));
        Some(self)
    }

    fn is_source_text(&self, file: FileId) -> bool {
        self.files.iter().any(|read| read.file == file && read.opening.is_none())
    }

    /// The entries of the removed paragraphs, and their heading. If there are none, the items on
    /// either side tell where the new ones go.
    fn replaced(
        &self,
        map: &SourceMap,
        file: FileId,
        first: usize,
        removed: &[Slot],
        added: usize,
    ) -> Option<(Range<usize>, Option<Place>)> {
        let slots = map.sources[file].slots();
        let find = |(paragraph, slot): (usize, &Slot)| {
            let place = Place { file, paragraph: paragraph as u32, item: 0 };
            let order = map.reading.order_at(place).filter(|_| is_plain(slot))?;
            Some((order..order + slot.labels.len(), self.entries[order].heading))
        };
        let mut following = (first..).zip(removed.iter().chain(&slots[first + added..]));
        let count: usize = removed.iter().map(|slot| slot.labels.len()).sum();
        let from_next = following.find(has_items).and_then(find);
        let from_next = from_next.map(|(next, heading)| (next.start..next.start + count, heading));
        from_next.or_else(|| {
            let last = slots[..first].iter().enumerate().rfind(has_items).filter(|_| count == 0);
            last.and_then(find).map(|(last, heading)| (last.end..last.end, heading))
        })
    }
}
