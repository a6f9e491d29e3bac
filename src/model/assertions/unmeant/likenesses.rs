//! Objects whose names are too alike to have been meant so.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::abi::INFORM6;
use crate::db::{Anchor, Db, Finding, Origin, Site};
use crate::model::assertions::{Built, DeclarationWarning, ModelProblem};
use crate::model::kinds::KindId;
use crate::model::mentions::Named;
use crate::model::world::{Declared, Instance, InstanceId, Model, Subject, Value, Vantage};
use crate::syntax::{Word, Words};

/// Shorter words than this are too often one letter from another.
const SHORTEST: usize = 5;
/// How many letters of a word the dictionary keeps, unless the story says.
const DICTIONARY_LETTERS: u32 = 9;

type Object = Declared<Instance>;

/// An object whose name is one slip from that of another.
struct NearMiss {
    object: InstanceId,
    /// The sentence that made it.
    sentence: Anchor,
    other: InstanceId,
}

/// Two words that are one slip apart share one of these: the word, or it less a letter.
fn skeletons(word: &str) -> impl Iterator<Item = u64> {
    let less = move |gap| {
        let kept = word.bytes().enumerate().filter(|(at, _)| *at != gap);
        kept.fold(0, |hash: u64, (_, byte)| hash.wrapping_mul(131).wrapping_add(byte.into()))
    };
    (1..=word.len()).map(less)
}

/// Not `coin` and `coins`, `room1` and `room2`, or `chair` and `chain`.
fn is_slip(written: &str, meant: &str) -> bool {
    let is_vowel = |letter: u8| b"aeiouy".contains(&letter);
    let differing: Vec<_> = written.bytes().zip(meant.bytes()).filter(|(a, b)| a != b).collect();
    strsim::osa_distance(written, meant) == 1
        && match differing[..] {
            [] => [written, meant].iter().all(|word| !word.ends_with(['s', 'r', 'd', 'y'])),
            [(a, b)] if written.len() == meant.len() => is_vowel(a) && is_vowel(b),
            _ => true,
        }
}

pub(in crate::model::assertions) fn warnings(
    db: &dyn Db,
    built: &Built,
) -> Vec<Finding<ModelProblem>> {
    let survey = Survey { db, built, model: &built.model };
    let named = built.model.instances_of(KindId::OBJECT).filter(|it| !it.name.is_empty());
    let objects: Vec<_> = named.collect();
    let found =
        [survey.unexplained(survey.near_misses(&objects)), survey.alike_to_parser(&objects)];
    let is_own = |site: &Site| {
        Vantage::module_at(db, site.anchor).is_some_and(|it| it.origin(db) == Origin::Project)
    };
    let own = found.into_iter().flatten().filter(|(site, _)| is_own(site));
    own.map(|(site, warning)| Finding::new(site, warning.into())).collect()
}

struct Survey<'a> {
    db: &'a dyn Db,
    built: &'a Built,
    model: &'a Model,
}

impl Survey<'_> {
    fn near_misses(&self, objects: &[&Object]) -> Vec<NearMiss> {
        let (mut earlier, mut found) = (FxHashMap::<u64, &Word>::default(), Vec::new());
        for object in objects {
            for (place, word) in object.name.iter().enumerate() {
                let text = word.folded().as_str();
                if text.len() < SHORTEST || !text.bytes().all(|it| it.is_ascii_lowercase()) {
                    continue;
                }
                let alike = skeletons(text).filter_map(|skeleton| earlier.insert(skeleton, word));
                let meant =
                    alike.filter(|it| it.folded() != text && is_slip(text, it.folded())).last();
                found.extend(meant.and_then(|meant| self.near_miss(object, place, meant)));
            }
        }
        found
    }

    /// With `meant` at `place` its name would be that of another, and it is not said to be anywhere.
    fn near_miss(&self, object: &Object, place: usize, meant: &Word) -> Option<NearMiss> {
        let (sentence, mut name) = (object.site?.anchor, object.name.to_vec());
        name[place] = meant.clone();
        let vantage = Vantage::at(self.db, sentence)?;
        let other = self.model.object_named(&name, vantage).filter(|&it| it != object.id)?;
        let is_placed = self.model.start.places[object.id].parent().is_some();
        (!is_placed).then_some(NearMiss { object: object.id, sentence, other })
    }

    /// Those that only one sentence has, if the one that made them does not say what they are.
    fn unexplained(&self, misses: Vec<NearMiss>) -> Vec<(Site, DeclarationWarning)> {
        let mut places: FxHashMap<_, _> = misses.iter().map(|it| (it.object, Vec::new())).collect();
        let mut kindless: FxHashSet<_> = misses.iter().map(|it| it.sentence).collect();
        self.built.mentions().take_while(|_| !misses.is_empty()).for_each(|(site, named)| {
            match named {
                Named::Kind(_) => _ = kindless.remove(&site.anchor),
                Named::Constant(Value::Instance(object)) => {
                    places.entry(*object).and_modify(|sites| sites.push(*site));
                }
                _ => {}
            }
        });
        let warning = |NearMiss { object, other, .. }| {
            let (first, rest) = places[&object].split_first()?;
            let [name, other] = [object, other].map(|it| self.model.instances[it].name.spelled());
            let is_alone = rest.iter().all(|site| site.anchor == first.anchor);
            is_alone.then_some((*first, DeclarationWarning::NearMiss { name, other }))
        };
        misses
            .into_iter()
            .filter(|it| kindless.contains(&it.sentence))
            .filter_map(warning)
            .collect()
    }

    fn alike_to_parser(&self, objects: &[&Object]) -> Vec<(Site, DeclarationWarning)> {
        let setting = INFORM6.dictionary_word_size.as_str();
        let mut settings = self.model.publication.memory_settings.iter();
        let stated = settings.find(|(name, _)| name == setting);
        let letters = stated.map_or(DICTIONARY_LETTERS, |(_, letters)| *letters);
        let typed = |word: &Word| {
            FxBuildHasher.hash_one(word.folded().chars().take(letters as usize).collect::<String>())
        };
        let is_cut =
            |object: &&&Object| object.name.iter().any(|it| it.folded().len() >= letters as usize);
        let is_typed = |object: &&&Object| {
            self.model.is_a(object.id, self.model.notables.thing)
                && self.model.is_publicly_named(object.id)
        };
        let mut earlier = FxHashMap::<Vec<u64>, &Object>::default();
        let clashes = objects.iter().filter(is_cut).filter(is_typed).filter_map(|&object| {
            let other = *earlier.entry(object.name.iter().map(typed).collect()).or_insert(object);
            let is_another = other.name.name() != object.name.name();
            let (name, other) = (object.name.spelled(), other.name.spelled());
            let warning = DeclarationWarning::AlikeToParser { name, other, letters, setting };
            object.site.filter(|_| is_another && !self.has_name_for_show(object)).zip(Some(warning))
        });
        clashes.collect()
    }

    /// One that is printed by another name is known to the player by that.
    fn has_name_for_show(&self, object: &Object) -> bool {
        let facts = &self.model.start.facts[Subject::Instance(object.id)];
        facts
            .iter()
            .any(|it| it.site.is_some() && Some(it.property) == self.model.notables.printed_name)
    }
}
