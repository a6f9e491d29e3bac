//! Repairs for misspelt words. The story and its extensions are their own dictionary, so a name of any
//! sort is covered, and a word that is written once is suspect beside one that is written often.

use rustc_hash::FxHashMap;
use smol_str::{SmolStr, StrExt};
use text_size::TextRange;

use super::is_symptom;
use super::passage::{Passage, Repair, Token, cased_like};
use super::slip::Slip;
use crate::project::{Diagnostic, Fix, Snapshot, Span};
use crate::syntax::{is_quote, substitution_ranges};

/// How many words around a problem are looked at.
const SUSPECTS: usize = 40;
/// Nothing longer is a word that someone has tried to spell.
const LONGEST_WORD: usize = 100;

#[derive(Clone, Copy, Default)]
struct Usage {
    count: u32,
    /// Whether it is written anywhere that no problem marks, and so means something.
    is_sound: bool,
    /// The last place where it is written in the project's own files.
    place: Option<Span>,
}

/// Each word of the source that is not prose, in lower case.
pub(super) struct Dictionary(FxHashMap<SmolStr, Usage>);

/// The token itself, or for a text the words of its substitutions.
fn words_in(text: &str, token: TextRange) -> Vec<TextRange> {
    match text[token].starts_with(is_quote) {
        true => substitution_ranges(&text[token]).map(|it| it + token.start()).collect(),
        false => vec![token],
    }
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
    pub(super) fn of(snapshot: &Snapshot, problems: &[Diagnostic]) -> Dictionary {
        let mut usages = FxHashMap::<SmolStr, Usage>::default();
        for file in snapshot.files() {
            let (source, is_own) = (snapshot.file(file), snapshot.is_own(file));
            let marks = problems.iter().filter(|it| it.span.file == file && is_symptom(it));
            let mut marks = marks.map(|it| it.span.range).peekable();
            let slots = source.slots().iter();
            let tokens =
                slots.flat_map(|slot| slot.paragraph.tokens.iter().map(|it| it + slot.start));
            let words = tokens.flat_map(|token| words_in(source.text(), token));
            for range in words.filter(|&range| is_spelt(&source.text()[range])) {
                let word = source.text()[range].to_lowercase_smolstr();
                let usage = usages.entry(word).or_insert(Usage::default());
                while marks.next_if(|mark| mark.end() <= range.start()).is_some() {}
                usage.is_sound |= marks.peek().is_none_or(|mark| !mark.contains_range(range));
                usage.count += 1;
                usage.place = is_own.then_some(Span { file, range }).or(usage.place);
            }
        }
        Dictionary(usages)
    }

    pub(super) fn count(&self, word: &str) -> u32 {
        self.0.get(&word.to_lowercase_smolstr()).map_or(0, |usage| usage.count)
    }

    /// How many of a word's runs of three letters no other word has, but for its near neighbours.
    fn oddness(&self, word: &str) -> usize {
        let others: Vec<_> =
            self.0.keys().filter(|it| *it != word && remoteness(word, it).is_none()).collect();
        let is_seen =
            |run: &&[u8]| others.iter().any(|it| it.as_bytes().windows(3).any(|it| it == *run));
        word.as_bytes().windows(3).filter(|run| !is_seen(run)).count()
    }

    fn neighbours(&self, word: &str) -> impl Iterator<Item = (&SmolStr, Usage, u32)> {
        self.0
            .iter()
            .filter_map(move |(other, usage)| Some((other, *usage, remoteness(word, other)?)))
    }

    /// What the word at `span` may be a slip for, and any word elsewhere that may be a slip for it.
    fn guesses(&self, span: Span, word: &str, is_marked: bool) -> Vec<Guess> {
        let (count, mut guesses) = (self.count(word), Vec::new());
        let is_sound = self.0.get(word).is_some_and(|usage| usage.is_sound);
        let doubt = count.min(4).saturating_sub(1) + u32::from(!is_marked);
        for (other, usage, remoteness) in self.neighbours(word) {
            let is_commoner = usage.count > count;
            let is_suspect = match is_marked {
                true => !is_sound || (remoteness == 0 && is_commoner),
                false => count == 1 && is_commoner,
            };
            if is_suspect {
                let remoteness = remoteness + doubt + u32::from(!is_commoner);
                guesses.push(Guess { remoteness, span, meant: other.clone(), count: usage.count });
            }
            if let Some(span) = usage.place.filter(|_| usage.count == 1 && count > 1)
                && (is_sound || self.oddness(other) > self.oddness(word))
            {
                let remoteness = remoteness * 2 + 1 + u32::from(!is_marked);
                guesses.push(Guess { remoteness, span, meant: word.into(), count });
            }
        }
        let halves = word.char_indices().map(|(at, _)| word.split_at(at));
        for (left, right) in halves.filter(|_| count == 1) {
            let right = right.strip_prefix('-').unwrap_or(right);
            if let count @ 1.. = self.count(left).min(self.count(right)) {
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
    pub(super) fn respelt(
        &self,
        snapshot: &Snapshot,
        dictionary: &Dictionary,
    ) -> Vec<(Repair, bool)> {
        let tokens = self.nearest_first().map(|at| &self.tokens[at]);
        let words = tokens.flat_map(|Token { range, .. }| words_in(self.text, *range));
        let words = words.filter(|&range| is_spelt(&self.text[range])).take(SUSPECTS);
        let guesses = words.flat_map(|range| {
            let is_marked = self.problem.span.range.contains_range(range);
            dictionary.guesses(self.span(range), &self.text[range].to_lowercase(), is_marked)
        });
        let mut guesses: Vec<_> = guesses.collect();
        guesses.sort_by_cached_key(|it| (it.remoteness, u32::MAX - it.count, it.meant.clone()));
        let mut seen = rustc_hash::FxHashSet::default();
        guesses.retain(|it| seen.insert((it.span, it.meant.clone())));
        let repair = |Guess { remoteness, span, meant, .. }| {
            let written = snapshot.text_of(span).to_owned();
            let meant = cased_like(&written, &meant);
            let (fix, otherwise) =
                (Fix::changing(span, &meant), self.problem.message.headline.clone());
            let slip = Slip::Misspelling { written, meant, otherwise };
            (Repair { slip: Some(slip), span, fix, is_evident: remoteness == 0 }, remoteness <= 1)
        };
        guesses.into_iter().take(6).map(repair).collect()
    }
}
