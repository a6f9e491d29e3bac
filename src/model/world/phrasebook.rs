//! Runs of fixed words, such as the forms of verbs, to be found at the start of other words.

use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::db::journal::{Table, kept};
use crate::db::shelf::{Changes, Compared, Watch, differences};
use crate::syntax::{Word, WordKind, Words};

/// Most forms of a verb begin with a word such as `is` or `has`, which nearly every body has. So a
/// reader is watched for this many words after the first as well, and a new entry reaches only those
/// that had its own.
const WATCHED_WORDS: usize = 4;

/// Runs of fixed words, found a word at a time.
#[derive(Clone, Debug)]
pub(crate) struct Phrasebook<T> {
    /// The meanings of each run. Whatever only starts a run is here too, with none.
    runs: Table<SmolStr, Vec<Entry<T>>>,
    watch: Watch,
}

kept!(Phrasebook<T> { runs; unkept: watch });

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Entry<T> {
    /// Whether the words were declared with a capital, and so may be used with one.
    capitalised: bool,
    meaning: T,
}

impl<T> Default for Phrasebook<T> {
    fn default() -> Self {
        Self { runs: Table::default(), watch: Watch::default() }
    }
}

impl<T: Clone> Phrasebook<T> {
    /// Adds lower-case words, one space apart.
    pub(in crate::model) fn add(&mut self, words: &str, capitalised: bool, meaning: T) {
        for (end, _) in words.match_indices(' ') {
            if !self.runs.contains_key(&words[..end]) {
                self.runs.insert(words[..end].into(), Vec::new());
            }
        }
        self.runs.get_or_default(words.into()).push(Entry { capitalised, meaning });
    }

    /// Each entry that `words` start with, longest first, with the words that follow it. A capital
    /// letter makes a word part of a name, except at the start of a sentence.
    pub(crate) fn opening<'a, 'w>(
        &'a self,
        words: &'w [Word],
    ) -> impl Iterator<Item = (&'a T, &'w [Word])> {
        let run = |length: usize| match &words[..length] {
            [.., last] if last.kind != WordKind::Plain => None,
            [word] => self.runs.get(word.folded().as_str()),
            run => self.runs.get(run.name().as_str()),
        };
        let runs: SmallVec<[_; 4]> = (1..=words.len()).map_while(run).collect();
        let watched = words.iter().take(if runs.is_empty() { 1 } else { 1 + WATCHED_WORDS });
        watched.for_each(|word| self.watch.word(word.folded()));
        runs.into_iter().enumerate().rev().flat_map(move |(last, entries)| {
            let fits = |entry: &&Entry<T>| entry.capitalised || !is_unexpected_capital(&words[0]);
            entries.iter().filter(fits).map(move |entry| (&entry.meaning, &words[last + 1..]))
        })
    }
}

impl<T: PartialEq> Compared for Phrasebook<T> {
    fn compare(&self, old: &Self, changes: &mut Changes) {
        if !changes.turn_to(&self.watch) {
            return;
        }
        for (run, former, present) in differences(&old.runs, &self.runs) {
            let has_meanings = former.into_iter().chain(present).any(|it| !it.is_empty());
            match run.as_str() {
                first if !first.contains(' ') => changes.word(first),
                run if has_meanings => changes.words(run.split(' ').take(1 + WATCHED_WORDS)),
                _ => {}
            }
        }
    }
}

/// Whether a word has a capital that is not explained by its starting the sentence.
pub(crate) fn is_unexpected_capital(word: &Word) -> bool {
    word.is_capitalised() && word.at != Default::default()
}
