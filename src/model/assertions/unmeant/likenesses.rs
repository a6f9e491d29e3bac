//! Objects whose names are too alike to have been meant so.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::abi::INFORM6;
use crate::db::journal::{Digest, digest};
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
    const BASE: u64 = 131;
    let extend = |hash: u64, byte: u8| hash.wrapping_mul(BASE).wrapping_add(byte.into());
    let (whole, mut before) = (word.bytes().fold(0, extend), 0);
    // Leaving a letter out changes only what the start of the word adds to the hash.
    let less = word.bytes().enumerate().map(move |(gap, byte)| {
        let with = extend(before, byte);
        let change = std::mem::replace(&mut before, with).wrapping_sub(with);
        whole.wrapping_add(change.wrapping_mul(BASE.wrapping_pow((word.len() - 1 - gap) as u32)))
    });
    less.skip(1).chain([whole])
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
    /// Of those that are not said to be anywhere.
    fn near_misses(&self, objects: &[&Object]) -> Vec<NearMiss> {
        let (mut earlier, mut found) = (FxHashMap::<u64, &Word>::default(), Vec::new());
        earlier.reserve(4 * objects.len());
        for object in objects {
            let is_loose = || self.model.start.places[object.id].parent().is_none();
            for (place, word) in object.name.iter().enumerate() {
                let text = word.folded().as_str();
                if text.len() < SHORTEST || !text.bytes().all(|it| it.is_ascii_lowercase()) {
                    continue;
                }
                let alike = skeletons(text).filter_map(|skeleton| earlier.insert(skeleton, word));
                let is_near = |it: &&Word| it.folded() != text && is_slip(text, it.folded());
                let meant = alike.filter(|it| is_near(it) && is_loose()).last();
                found.extend(meant.and_then(|meant| self.near_miss(object, place, meant)));
            }
        }
        found
    }

    /// With `meant` at `place` its name would be that of another.
    fn near_miss(&self, object: &Object, place: usize, meant: &Word) -> Option<NearMiss> {
        let (sentence, mut name) = (object.site?.anchor, object.name.to_vec());
        name[place] = meant.clone();
        let vantage = Vantage::at(self.db, sentence)?;
        let other = self.model.object_named(&name, vantage).filter(|&it| it != object.id)?;
        Some(NearMiss { object: object.id, sentence, other })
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
            let end = word.folded().char_indices().nth(letters as usize);
            digest(end.map_or(word.folded().as_str(), |(end, _)| &word.folded()[..end]))
        };
        let is_cut =
            |object: &&&Object| object.name.iter().any(|it| it.folded().len() >= letters as usize);
        let mut alike = FxHashMap::<Digest, &Object>::default();
        let mut clashes = Vec::new();
        for &object in objects.iter().filter(is_cut) {
            let key = object.name.iter().fold(0, |key, word| digest((key, typed(word))));
            let other = alike.entry(key).or_insert(object);
            // Few have another to be mistaken for, so only those are looked into.
            if other.id == object.id || !self.is_typed(other) {
                *other = object;
            } else if self.is_mistaken_for(object, other) {
                let (name, other) = (object.name.spelled(), other.name.spelled());
                let warning = DeclarationWarning::AlikeToParser { name, other, letters, setting };
                clashes.extend(object.site.zip(Some(warning)));
            }
        }
        clashes
    }

    fn is_typed(&self, object: &Object) -> bool {
        self.model.is_a(object.id, self.model.notables.thing)
            && self.model.is_publicly_named(object.id)
    }

    fn is_mistaken_for(&self, object: &Object, other: &Object) -> bool {
        other.name.name() != object.name.name()
            && self.is_typed(object)
            && !self.has_name_for_show(object)
    }

    /// One that is printed by another name is known to the player by that.
    fn has_name_for_show(&self, object: &Object) -> bool {
        let facts = &self.model.start.facts[Subject::Instance(object.id)];
        facts
            .iter()
            .any(|it| it.site.is_some() && Some(it.property) == self.model.notables.printed_name)
    }
}
