//! Repairs for misspelt words. The story and its extensions are their own dictionary, so a name of any
//! sort is covered, and a word that is written once is suspect beside one that is written often.

use either::Either::{Left, Right};
use rustc_hash::FxHashMap;
use smol_str::{SmolStr, StrExt};
use text_size::TextRange;

use super::is_symptom;
use super::passage::{Passage, Repair, Token, cased_like};
use super::slip::Slip;
use crate::project::{Diagnostic, FileId, Fix, Slot, Snapshot, Span};
use crate::syntax::{is_quote, substitution_ranges};

/// How many words around a problem are looked at.
const SUSPECTS: usize = 40;
/// Nothing longer is a word that someone has tried to spell.
const LONGEST_WORD: usize = 100;

struct Usage {
    count: u32,
    /// Where and how it is first written. A position would not hold from one trial to the next.
    first: (FileId, SmolStr),
    letters: Letters,
}

/// A bit for each letter that a word has, by which most words are known to be far apart.
#[derive(Clone, Copy)]
struct Letters(u32);

impl Letters {
    fn of(word: &str) -> Letters {
        Letters(word.chars().fold(0, |bits, letter| bits | 1 << (u32::from(letter) % 32)))
    }

    /// A slip of one letter takes at most one away, and adds at most one.
    fn may_be_near(self, other: Letters) -> bool {
        (self.0 & !other.0).count_ones() <= 2 && (other.0 & !self.0).count_ones() <= 2
    }
}

/// Each word of the source that is not prose, in lower case.
pub(super) struct Dictionary(FxHashMap<SmolStr, Usage>);

/// A dictionary, beside the problems that the story has at one step of a search.
pub(super) struct Speller<'a> {
    pub snapshot: &'a Snapshot,
    pub dictionary: &'a Dictionary,
    /// How often each word is written where a problem marks it.
    pub marked: &'a FxHashMap<SmolStr, u32>,
}

/// The token itself, or for a text the words of its substitutions.
fn words_in(text: &str, token: TextRange) -> impl Iterator<Item = TextRange> {
    let words = match text[token].starts_with(is_quote) {
        true => Left(substitution_ranges(&text[token]).map(move |it| it + token.start())),
        false => Right(std::iter::once(token)),
    };
    words.filter(|&range| is_spelt(&text[range]))
}

fn words_of_slots<'a>(text: &'a str, slots: &'a [Slot]) -> impl Iterator<Item = TextRange> {
    let tokens =
        slots.iter().flat_map(|it| it.paragraph.tokens.iter().map(|token| token + it.start));
    tokens.flat_map(|token| words_in(text, token))
}

/// See [`Speller::marked`]. The problems are in order.
pub(super) fn marked_words(
    snapshot: &Snapshot,
    problems: &[Diagnostic],
) -> FxHashMap<SmolStr, u32> {
    let mut counts = FxHashMap::default();
    let spans: Vec<_> = problems.iter().filter(|it| is_symptom(it)).map(|it| it.span).collect();
    let slot_of = |span: &Span| (span.file, snapshot.file(span.file).slot_at(span.range.start()));
    for marks in spans.chunk_by(|a, b| slot_of(a) == slot_of(b)) {
        let (file, Some(slot)) = slot_of(&marks[0]) else { continue };
        let (source, mut marks) = (snapshot.file(file), marks.iter().map(|it| it.range).peekable());
        for range in words_of_slots(source.text(), &source.slots()[slot..=slot]) {
            while marks.next_if(|mark| mark.end() <= range.start()).is_some() {}
            if marks.peek().is_some_and(|mark| mark.contains_range(range)) {
                *counts.entry(source.text()[range].to_lowercase_smolstr()).or_default() += 1;
            }
        }
    }
    counts
}

fn is_spelt(word: &str) -> bool {
    (3..=LONGEST_WORD).contains(&word.len()) && word.starts_with(char::is_alphabetic)
}

/// How unlikely a slip it is to write the one for the other, if it is one at all.
fn remoteness<'a>(written: &'a str, meant: &'a str) -> Option<u32> {
    let reach = if written.len() < 8 { 1 } else { 2 };
    let letters = |word: &'a str| word.trim_end_matches(|it: char| it.is_ascii_digit());
    let is_near =
        written.len().abs_diff(meant.len()) <= reach && letters(written) != letters(meant);
    let distance =
        is_near.then(|| strsim::osa_distance(written, meant)).filter(|it| *it <= reach)?;
    let sum = |word: &str| word.bytes().map(u32::from).sum::<u32>();
    Some(match distance {
        1 if sum(written) == sum(meant) => 0,
        1 if written.len() < 4 || written.starts_with(meant) || meant.starts_with(written) => 2,
        1 => 1 + u32::from(written.chars().next() != meant.chars().next()),
        _ => 4,
    })
}

struct Guess {
    remoteness: u32,
    span: Span,
    meant: SmolStr,
    /// How often `meant` is written.
    count: u32,
}

impl Dictionary {
    pub(super) fn of(snapshot: &Snapshot) -> Dictionary {
        let mut usages = FxHashMap::<SmolStr, Usage>::default();
        for file in snapshot.files() {
            let source = snapshot.file(file);
            for range in words_of_slots(source.text(), source.slots()) {
                let written = &source.text()[range];
                let unused = |word: &SmolStr| Usage {
                    count: 0,
                    first: (file, written.into()),
                    letters: Letters::of(word),
                };
                usages.entry(written.to_lowercase_smolstr()).or_insert_with_key(unused).count += 1;
            }
        }
        Dictionary(usages)
    }

    pub(super) fn count(&self, word: &str) -> u32 {
        self.0.get(&word.to_lowercase_smolstr()).map_or(0, |usage| usage.count)
    }

    /// How many of a word's runs of three letters no other word has, but for its near neighbours.
    fn oddness(&self, word: &str) -> usize {
        let is_far = |other: &str| other != word && remoteness(word, other).is_none();
        let has = |other: &str, run: &[u8]| other.as_bytes().windows(3).any(|it| it == run);
        let is_seen = |run: &&[u8]| self.0.keys().any(|other| has(other, run) && is_far(other));
        word.as_bytes().windows(3).filter(|run| !is_seen(run)).count()
    }

    fn neighbours(&self, word: &str) -> impl Iterator<Item = (&SmolStr, &Usage, u32)> {
        let letters = Letters::of(word);
        let near = self.0.iter().filter(move |(_, usage)| usage.letters.may_be_near(letters));
        near.filter_map(move |(other, usage)| Some((other, usage, remoteness(word, other)?)))
    }
}

impl Speller<'_> {
    /// Where a word is first written, if that is in the project's own files.
    fn own_place(&self, Usage { first: (file, written), .. }: &Usage) -> Option<Span> {
        let source = self.snapshot.is_own(*file).then(|| self.snapshot.file(*file))?;
        let starts = source.text().match_indices(written.as_str());
        let slots = starts.filter_map(|(start, _)| source.slot_at((start as u32).into()));
        let mut last = None;
        let mut words = (slots.filter(|&slot| last.replace(slot) != Some(slot)))
            .flat_map(|slot| words_of_slots(source.text(), &source.slots()[slot..=slot]));
        let range = words.find(|&range| source.text()[range] == **written)?;
        Some(Span { file: *file, range })
    }

    /// What the word at `span` may be a slip for, and any word elsewhere that may be a slip for it.
    fn guesses(&self, span: Span, word: &str, is_marked: bool) -> Vec<Guess> {
        let (dictionary, mut guesses) = (self.dictionary, Vec::new());
        let count = dictionary.count(word);
        // What is written anywhere that no problem marks means something.
        let is_sound = count > self.marked.get(word).copied().unwrap_or(0);
        let doubt = count.min(4).saturating_sub(1) + u32::from(!is_marked);
        for (other, usage, remoteness) in dictionary.neighbours(word) {
            let is_commoner = usage.count > count;
            let is_suspect = match is_marked {
                true => !is_sound || (remoteness == 0 && is_commoner),
                false => count == 1 && is_commoner,
            };
            if is_suspect {
                let remoteness = remoteness + doubt + u32::from(!is_commoner);
                guesses.push(Guess { remoteness, span, meant: other.clone(), count: usage.count });
            }
            if usage.count == 1
                && count > 1
                && let Some(span) = self.own_place(usage)
                && (is_sound || dictionary.oddness(other) > dictionary.oddness(word))
            {
                let remoteness = remoteness * 2 + 1 + u32::from(!is_marked);
                guesses.push(Guess { remoteness, span, meant: word.into(), count });
            }
        }
        let halves = word.char_indices().map(|(at, _)| word.split_at(at));
        for (left, right) in halves.filter(|_| count == 1) {
            let right = right.strip_prefix('-').unwrap_or(right);
            if let count @ 1.. = dictionary.count(left).min(dictionary.count(right)) {
                guesses.push(Guess {
                    remoteness: 2,
                    span,
                    meant: format!("{left} {right}").into(),
                    count,
                });
            }
        }
        guesses
    }
}

impl Passage<'_> {
    /// The likeliest first, each with whether it is likely.
    pub(super) fn respelt(&self, speller: &Speller<'_>) -> Vec<(Repair, bool)> {
        let tokens = self.nearest_first().map(|at| &self.tokens[at]);
        let words = tokens.flat_map(|Token { range, .. }| words_in(self.text, *range));
        let words = words.take(SUSPECTS);
        let guesses = words.flat_map(|range| {
            let is_marked = self.problem.span.range.contains_range(range);
            speller.guesses(self.span(range), &self.text[range].to_lowercase(), is_marked)
        });
        let mut guesses: Vec<_> = guesses.collect();
        guesses.sort_by_cached_key(|it| (it.remoteness, u32::MAX - it.count, it.meant.clone()));
        let mut seen = rustc_hash::FxHashSet::default();
        guesses.retain(|it| seen.insert((it.span, it.meant.clone())));
        let repair = |Guess { remoteness, span, meant, .. }| {
            let written = speller.snapshot.text_of(span).to_owned();
            let meant = cased_like(&written, &meant);
            let (fix, otherwise) =
                (Fix::changing(span, &meant), self.problem.message.headline.clone());
            let slip = Slip::Misspelling { written, meant, otherwise };
            (Repair { slip: Some(slip), span, fix, is_evident: remoteness == 0 }, remoteness <= 1)
        };
        guesses.into_iter().take(6).map(repair).collect()
    }
}
