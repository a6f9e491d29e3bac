//! Matches the items that were read to the inputs that they were before.

use std::hash::BuildHasher;
use std::mem::{Discriminant, discriminant, replace, take};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use salsa::{Durability, Setter};

use super::file::{Damage, Slot};
use super::inputs::{Spares, Writer};
use super::outline::{Entry, Outline, ReadFile};
use super::snapshot::SourceMap;
use super::sources::Sources;
use super::{FileId, Place};
use crate::db::shelf::Heat;
use crate::db::{self, Database, Home, Label, Module, Origin, Story};
use crate::syntax::Item;

#[derive(Default)]
pub(super) struct Reconciler {
    /// In reading order.
    live: Vec<Live>,
    /// What they were last read from.
    outline: Option<Outline>,
    modules: FxHashMap<Label, Module>,
    spares: Spares,
    /// The inputs that edits have made or changed.
    edited: FxHashSet<db::Item>,
}

/// What an item asks to be called. Items of different sorts may share a label.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    sort: Discriminant<Item>,
    home: Home,
}

struct Live {
    input: db::Item,
    /// What the input was last set from.
    read: Arc<Item>,
    module: Module,
    /// Of the key that it asked for, before that was numbered.
    fingerprint: u64,
    heading: Option<db::Item>,
}

impl Reconciler {
    /// Brings the inputs of the damaged paragraphs up to date, if the story's outline is as it was.
    pub(crate) fn repair(
        &mut self,
        db: &mut Database,
        map: &mut SourceMap,
        file: FileId,
        damage: &Damage,
    ) -> bool {
        let Damage::Paragraphs { first, removed, added } = damage else { return false };
        let slots = &map.sources[file].slots()[*first..][..*added];
        if removed.len() != slots.len()
            || !removed.iter().zip(slots).all(|(old, new)| same_outline(old, new))
        {
            return false;
        }
        let heat = Heat::after(slots.iter().map(|slot| slot.labels.len()).sum());
        let (spares, edited) = (&mut self.spares, &mut self.edited);
        let mut writer = Writer { db, spares, owners: &mut map.owners, edited, heat, above: None };
        for (paragraph, slot) in (*first as u32..).zip(slots) {
            for (item, parsed) in (0..).zip(&slot.paragraph.items) {
                let Some(order) = map.reading.order_at(Place { file, paragraph, item }) else {
                    continue;
                };
                let live = &mut self.live[order];
                let home = live.input.home(writer.db).clone();
                writer.write(Some(live.input), &home, &parsed.item);
                live.read = parsed.item.clone();
            }
        }
        true
    }

    pub(crate) fn restructure(&mut self, db: &mut Database, map: &mut SourceMap, outline: Outline) {
        let modules = self.modules(db, &outline.files);
        let is_first = self.live.is_empty();
        let Difference { mut kept, gone, wanted, changed } =
            Difference::between(take(&mut self.live), &outline, &map.sources, &modules);
        let heat = if is_first { Heat::Cold } else { Heat::after(changed) };
        let key_of = |live: &Live| Key {
            sort: discriminant(&*live.read),
            home: live.input.home(db).clone(),
        };
        let mut before: FxHashMap<_, _> = gone.into_iter().map(|it| (key_of(&it), it)).collect();
        let matched: Vec<_> = wanted.iter().map(|it| before.remove(&it.key)).collect();

        // What is gone is freed first, so that a reworded sentence can have its old input.
        let (spares, edited) = (&mut self.spares, &mut self.edited);
        let mut writer = Writer { db, spares, owners: &mut map.owners, edited, heat, above: None };
        before.into_values().for_each(|gone| writer.free(gone.input));
        let mut headings = FxHashMap::default();
        for (Wanted { order, key, fingerprint }, live) in wanted.into_iter().zip(matched) {
            let Entry { place, heading } = outline.entries[order];
            let read = place.parsed(&map.sources).item.clone();
            writer.above = heading.and_then(|place| headings.get(&place).copied());
            let input = match live {
                Some(live) if Arc::ptr_eq(&live.read, &read) => live.input,
                _ => writer.write(live.map(|live| live.input), &key.home, &read),
            };
            if let db::Item::Heading(heading) = input {
                headings.insert(place, heading);
            }
            let heading = input.heading(writer.db).map(db::Item::Heading);
            kept[order] = Some(Live { input, read, module: key.home.module, fingerprint, heading });
        }
        self.live = kept.into_iter().flatten().collect();
        let places = outline.entries.iter().map(|entry| entry.place);
        map.reading.list(places.zip(self.live.iter().map(|live| live.input)));
        // Material that is in place of a heading can come before its own heading.
        for (entry, live) in outline.entries.iter().zip(&mut self.live) {
            let heading = entry.heading.and_then(|place| map.reading.input_at(place));
            if replace(&mut live.heading, heading) != heading {
                writer.set_heading(live.input, heading);
            }
        }
        set_story(db, self.live.iter().map(|live| live.input).collect(), &outline, &modules);
        map.lacks_extensions = outline.lacks_extensions;
        (map.files, map.includes, map.problems) =
            (outline.files.clone(), outline.includes.clone(), outline.problems.clone());
        self.outline = Some(outline);
    }

    /// The same, if the last outline can be patched for the damage and need not be drawn again.
    pub(crate) fn splice(
        &mut self,
        db: &mut Database,
        map: &mut SourceMap,
        file: FileId,
        damage: &Damage,
    ) -> bool {
        let patched = self.outline.take().and_then(|it| it.patched(map, file, damage));
        patched.map(|outline| self.restructure(db, map, outline)).is_some()
    }

    /// The module of each file. All the files of the source text share one.
    fn modules(&mut self, db: &mut Database, files: &[ReadFile]) -> FxHashMap<FileId, Module> {
        let mut ordinals = Ordinals::default();
        let module_of = |read: &ReadFile| {
            let label = match (&read.opening, read.origin) {
                (Some(opening), _) => {
                    let label = Label::new(&opening.extension.to_string());
                    label.numbered(ordinals.next(label.clone()))
                }
                (None, Origin::Project) => Label::new("source text"),
                (None, _) => Label::new("options"),
            };
            let module = *self.modules.entry(label.clone()).or_insert_with(|| {
                Module::builder(label, read.opening.clone(), read.origin)
                    .durability(Durability::HIGH)
                    .new(db)
            });
            let spelled = |opening: &Option<crate::syntax::Opening>| {
                opening.as_ref().map(|o| o.extension.to_string())
            };
            if *module.extension(db) != read.opening
                || spelled(module.extension(db)) != spelled(&read.opening)
            {
                module.set_extension(db).to(read.opening.clone());
            }
            if module.origin(db) != read.origin {
                module.set_origin(db).to(read.origin);
            }
            (read.file, module)
        };
        files.iter().map(module_of).collect()
    }
}

/// Whether two readings of a paragraph give the same items under the same labels.
fn same_outline(old: &Slot, new: &Slot) -> bool {
    let mut pairs = old.paragraph.items.iter().zip(&new.paragraph.items);
    old.labels == new.labels
        && pairs.all(|(old, new)| match &*old.item {
            Item::Heading(_) => old.item == new.item,
            // Their equality passes over letter case, which messages and metadata show.
            Item::Include(_) | Item::BeginsHere(_) | Item::EndsHere(_) => false,
            _ => discriminant(&*old.item) == discriminant(&*new.item),
        })
}

/// Numbers those that ask for the same label, in the order that they ask.
struct Ordinals<K>(FxHashMap<K, u32>);

impl<K> Default for Ordinals<K> {
    fn default() -> Self {
        Ordinals(FxHashMap::default())
    }
}

impl<K: std::hash::Hash + Eq> Ordinals<K> {
    fn next(&mut self, asked: K) -> u32 {
        let count = self.0.entry(asked).or_default();
        replace(count, *count + 1)
    }
}

/// How the items that have been read differ from those that were before.
struct Difference {
    /// For each item in reading order, what it was, if it need not be looked at.
    kept: Vec<Option<Live>>,
    /// All the others that there were.
    gone: Vec<Live>,
    /// All the others that there are.
    wanted: Vec<Wanted>,
    /// How many of those are from paragraphs that have been read again.
    changed: usize,
}

struct Wanted {
    order: usize,
    key: Key,
    fingerprint: u64,
}

impl Difference {
    /// Only the items that have been read again are looked at, and those that ask for the same
    /// labels, since the ordinals of those may have changed.
    fn between(
        before: Vec<Live>,
        outline: &Outline,
        sources: &Sources,
        modules: &FxHashMap<FileId, Module>,
    ) -> Difference {
        let asked = |order: usize| {
            let place = outline.entries[order].place;
            let slot = &sources[place.file].slots()[place.paragraph as usize];
            let label = slot.labels[place.item as usize].clone();
            let home = Home { module: modules[&place.file], label };
            Key { sort: discriminant(&*place.parsed(sources).item), home }
        };
        let is_same = |(live, entry): &(&Live, &Entry)| {
            Arc::ptr_eq(&live.read, &entry.place.parsed(sources).item)
                && live.module == modules[&entry.place.file]
        };
        let ([start, end], shortest) = (outline.unchanged, before.len().min(outline.entries.len()));
        let start =
            start + before.iter().zip(&outline.entries).skip(start).take_while(is_same).count();
        let ends = before[start..].iter().rev().zip(outline.entries[start..].iter().rev());
        let end = (end + ends.skip(end).take_while(is_same).count()).min(shortest - start);
        let middle = start..outline.entries.len() - end;

        let mut kept: Vec<_> = before.into_iter().map(Some).collect();
        let blanks = middle.clone().map(|_| None);
        let mut gone: Vec<_> = kept.splice(start..kept.len() - end, blanks).flatten().collect();
        let mut unsettled: FxHashSet<_> = gone.iter().map(|live| live.fingerprint).collect();
        if start + end > 0 {
            unsettled.extend(middle.clone().map(|order| FxBuildHasher.hash_one(asked(order))));
        }
        let is_unsettled = |live: &mut Live| unsettled.contains(&live.fingerprint);
        gone.extend(kept.iter_mut().filter_map(|live| live.take_if(is_unsettled)));

        let mut ordinals = Ordinals::default();
        let wanted = (0..kept.len()).filter(|&order| kept[order].is_none()).map(|order| {
            let mut key = asked(order);
            let fingerprint = FxBuildHasher.hash_one(&key);
            key.home.label = key.home.label.numbered(ordinals.next(key.clone()));
            Wanted { order, key, fingerprint }
        });
        let wanted = wanted.collect();
        Difference { kept, gone, wanted, changed: middle.len() }
    }
}

fn set_story(
    db: &mut Database,
    items: Vec<db::Item>,
    outline: &Outline,
    of_file: &FxHashMap<FileId, Module>,
) {
    let story = Story::get(db);
    let mut modules: Vec<Module> = outline.files.iter().map(|read| of_file[&read.file]).collect();
    modules.sort_by_key(|module| module.extension(db).is_none());
    modules.dedup();
    if story.items(db) != items {
        story.set_items(db).to(items);
    }
    if story.modules(db) != modules {
        story.set_modules(db).to(modules);
    }
    if story.library(db) != outline.library {
        story.set_library(db).to(outline.library);
    }
}
