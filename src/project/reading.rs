//! The story's items in reading order: where each is written, and which input it became.

use la_arena::ArenaMap;
use rustc_hash::FxHashMap;

use super::{FileId, Place};
use crate::db::Item;

#[derive(Clone, Default)]
pub(super) struct Reading {
    items: Vec<(Place, Item)>,
    orders: FxHashMap<Item, u32>,
    /// For each paragraph of each file, where its first item is in the order. A paragraph's items
    /// need not be together there, as an extension can come between them.
    paragraphs: ArenaMap<FileId, Vec<Option<u32>>>,
    /// The order of each item that is not as far after the first of its paragraph as it is within that.
    strays: FxHashMap<Place, u32>,
}

impl Reading {
    pub(super) fn list(&mut self, items: impl Iterator<Item = (Place, Item)>) {
        let former = std::mem::replace(&mut self.items, items.collect());
        // While a sentence is being typed it keeps its input, and nothing moves.
        if !former.iter().map(|(_, item)| item).eq(self.items.iter().map(|(_, item)| item)) {
            self.orders.clear();
            self.orders.extend(self.items.iter().map(|(_, item)| *item).zip(0..));
        }
        self.paragraphs.values_mut().for_each(Vec::clear);
        self.strays.clear();
        for (order, &(place, _)) in (0..).zip(&self.items) {
            let firsts = self.paragraphs.entry(place.file).or_default();
            let paragraph = place.paragraph as usize;
            firsts.resize(firsts.len().max(paragraph + 1), None);
            match firsts[paragraph] {
                _ if place.item == 0 => firsts[paragraph] = Some(order),
                Some(first) if first + place.item == order => {}
                _ => _ = self.strays.insert(place, order),
            }
        }
    }

    /// How many items come before this one. One that a heading leaves out is not in the order.
    pub(super) fn order_at(&self, place: Place) -> Option<usize> {
        let first = self.paragraphs.get(place.file)?.get(place.paragraph as usize)?;
        let is_it = |order: &u32| self.items.get(*order as usize).is_some_and(|it| it.0 == place);
        let order = first.map(|first| first + place.item).filter(is_it);
        Some(order.or_else(|| self.strays.get(&place).copied())? as usize)
    }

    pub(super) fn input_at(&self, place: Place) -> Option<Item> {
        Some(self.items[self.order_at(place)?].1)
    }

    pub(super) fn place_of(&self, item: Item) -> Option<Place> {
        Some(self.items[*self.orders.get(&item)? as usize].0)
    }
}
