//! Which object a name means, when it may be abbreviated and several may answer to it.

use std::cmp::Ordering;
use std::sync::Arc;

use smol_str::SmolStr;

use super::{InstanceId, Model, Vantage};
use crate::db::journal::{Held, Lists, Table, kept};
use crate::db::shelf::{Changes, Compared, Heat, Watch, differences};
use crate::db::{Heading, Module};
use crate::model::literals::cardinal;
use crate::syntax::{Word, Words};

/// A file, and then each heading down to one. A file or a heading is a *division*.
type Path = Arc<[Vantage]>;

/// An object, as a candidate for a name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Candidate {
    object: InstanceId,
    words: u32,
    /// Where it was made.
    path: Path,
}

impl Candidate {
    fn division(&self) -> Vantage {
        self.path[self.path.len() - 1]
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::model) struct ObjectNames {
    /// For each word but an article, the objects whose names have it, in order of creation.
    objects: Lists<SmolStr, Candidate>,
    paths: Table<Vantage, Path>,
    /// The files are numbered first, and then the headings in reading order.
    numbers: Table<Vantage, usize>,
    /// Set by `Use unabbreviated object names`.
    pub unabbreviated: Held<bool>,
    /// The files of the standard extensions.
    standard_files: Table<Module, ()>,
    /// The words in the names of their objects.
    standard_words: Table<SmolStr, ()>,
    watch: Watch,
}

kept!(ObjectNames {
    objects, paths, numbers, unabbreviated, standard_files, standard_words; unkept: watch
});

/// What a query depends on if it has had to choose between objects by where they are.
const OUTLINE: u8 = 0;
/// With a word, what one depends on that asks only whether any object has it. The word's own stamp
/// would reach the library too.
const IN_SOME_NAME: u8 = 1;

fn telling_words(name: &[Word]) -> impl Iterator<Item = &SmolStr> {
    name.iter().filter(|word| !word.is_article()).map(Word::folded)
}

impl ObjectNames {
    pub(crate) fn add_object(&mut self, name: &[Word], object: InstanceId, at: Vantage) {
        let candidate = Candidate { object, words: name.len() as u32, path: self.path(at) };
        let mut words: Vec<_> = telling_words(name).collect();
        words.sort_unstable();
        words.dedup();
        for word in words {
            if self.is_standard(at) {
                self.standard_words.insert(word.clone(), ());
            }
            self.objects.add(word.clone(), candidate.clone());
        }
    }

    pub(crate) fn add_file(&mut self, module: Module, is_standard: bool) {
        let file = Vantage { module, heading: None };
        self.paths.insert(file, [file].into());
        if is_standard {
            self.standard_files.insert(module, ());
        }
    }

    /// Notes a heading, whose place is `parent`.
    pub(crate) fn add_heading(&mut self, heading: Heading, parent: Vantage) {
        let own = Vantage { heading: Some(heading), ..parent };
        self.paths.insert(own, self.path(parent).iter().copied().chain([own]).collect());
    }

    pub(crate) fn number_division(&mut self, division: Vantage, number: usize) {
        self.numbers.insert(division, number);
    }

    /// What is in place of another file's heading can come before the headings that it is under.
    fn path(&self, division: Vantage) -> Path {
        self.paths.get(&division).cloned().unwrap_or_else(|| [division].into())
    }

    /// The standard extensions mean the same in every story, and so none of a story's objects.
    fn is_standard(&self, vantage: Vantage) -> bool {
        self.standard_files.contains_key(&vantage.module)
    }

    /// Whether each word is an article, or is in the name of some object that could be meant here.
    pub(crate) fn has_words(&self, words: &[Word], vantage: Vantage) -> bool {
        let mut words = telling_words(words);
        match self.is_standard(vantage) {
            true => words.all(|word| self.standard_words.contains_key(word)),
            false => words.all(|word| {
                self.watch.entry((IN_SOME_NAME, word), Heat::Cold);
                self.objects.plain().contains_key(word)
            }),
        }
    }

    /// The one of these words that fewest objects have. Any would lead to the same object.
    fn rarest<'w>(&self, words: &'w [Word]) -> Option<&'w SmolStr> {
        let mut rarest = None;
        for word in telling_words(words) {
            self.watch.entry(word, Heat::Cold);
            let count = self.objects.glimpse_length(word);
            if count == 0 {
                return Some(word);
            }
            rarest = rarest.filter(|&(least, _)| least <= count).or(Some((count, word)));
        }
        rarest.map(|(_, word)| word)
    }

    fn is_earlier(&self, one: &Candidate, other: &Candidate) -> bool {
        let numbers = |it: &Candidate| [it.path[0], it.division()].map(|it| self.numbers.get(&it));
        one.division() != other.division() && numbers(one) < numbers(other)
    }

    /// Whether the divisions that `old` has too are in the same order.
    fn keeps_order(&self, old: &Self) -> bool {
        let both = |(division, number)| Some((number, old.numbers.get(division)?));
        self.numbers == old.numbers || {
            let mut numbers: Vec<_> = self.numbers.iter().filter_map(both).collect();
            numbers.sort_unstable();
            numbers.is_sorted_by_key(|(_, former)| former)
        }
    }
}

impl Compared for ObjectNames {
    fn compare(&self, old: &Self, changes: &mut Changes) {
        if !changes.turn_to(&self.watch) {
            return;
        }
        if !self.keeps_order(old) {
            changes.entry(OUTLINE, Heat::Cold);
        }
        for (division, ..) in differences(&old.paths, &self.paths) {
            changes.entry(division, Heat::Cold);
        }
        changes.of_everything_if(
            (&self.unabbreviated, &self.standard_words, &self.standard_files)
                != (&old.unabbreviated, &old.standard_words, &old.standard_files),
        );
        for (word, former, present) in differences(old.objects.plain(), self.objects.plain()) {
            changes.entry(word, Heat::Cold);
            if present.is_some() != former.is_some() {
                changes.entry((IN_SOME_NAME, word), Heat::Cold);
            }
        }
    }
}

impl Model {
    /// The object that some or all of the words of its name mean.
    ///
    /// The best leaves fewest words out. Among equals, it is the one under the nearest heading
    /// that is above both it and the reader, and then the earliest.
    pub(crate) fn object_named<'a>(
        &'a self,
        words: &[Word],
        vantage: Vantage,
    ) -> Option<InstanceId> {
        let (names, words) = (&self.object_names, words.without_article());
        if matches!(words, [word] if cardinal(word).is_some()) {
            return None;
        }
        let candidates = names.objects.get(names.rarest(words)?);
        let mut reader = &[][..];
        if candidates.len() > 1 {
            names.watch.entry(OUTLINE, Heat::Cold);
            names.watch.entry(vantage, Heat::Cold);
            reader = names.paths.get(&vantage).map_or(reader, |path| path);
        }
        let is_eligible = |candidate: &&Candidate| {
            candidate.words as usize >= words.len()
                && (!names.is_standard(vantage) || names.is_standard(candidate.division()))
        };
        let (mut best, mut rivals) = (None, Vec::new());
        for candidate in candidates.filter(is_eligible) {
            let shared = candidate.path.iter().zip(reader).take_while(|(own, other)| own == other);
            let rank = (candidate.words, reader.len() - shared.count());
            match best.map_or(Ordering::Less, |(best, _)| rank.cmp(&best)) {
                Ordering::Less if self.is_called(candidate.object, words) => {
                    best = Some((rank, candidate));
                    rivals.clear();
                }
                Ordering::Equal => rivals.push(candidate),
                _ => {}
            }
        }
        let earlier = |best, rival: &'a Candidate| {
            let wins = names.is_earlier(rival, best) && self.is_called(rival.object, words);
            if wins { rival } else { best }
        };
        Some(rivals.into_iter().fold(best?.1, earlier).object)
    }

    fn is_called(&self, object: InstanceId, words: &[Word]) -> bool {
        let name = &self.instances[object].name;
        if *self.object_names.unabbreviated {
            return name.iter().map(Word::folded).eq(words.iter().map(Word::folded));
        }
        words.iter().all(|word| name.iter().any(|own| own.folded() == word.folded()))
    }
}
