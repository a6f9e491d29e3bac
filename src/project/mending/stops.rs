//! Repairs to the marks that end sentences and phrases.

use text_size::TextRange;

use super::passage::{Passage, Repair, Token};
use super::slip::Slip;

const BLOCK_OPENINGS: [&str; 7] = ["if", "unless", "otherwise", "else", "repeat", "while", "--"];
/// With a capital, one of these nearly always starts a sentence.
const SENTENCE_OPENINGS: [&str; 9] =
    ["The", "A", "An", "Some", "Understand", "There", "It", "Instead", "Include"];
/// No sentence ends with one of these.
const JOINING_WORDS: [&str; 15] = [
    "the", "a", "an", "of", "is", "are", "called", "and", "or", "to", "from", "with", "as", "when",
    "if",
];

fn depth(token: &Token<'_>) -> usize {
    let width = |space| if space == '\t' { 4 } else { 1 };
    token.indent.map_or(0, |indent| indent.chars().map(width).sum())
}

/// What holds for a whole paragraph, and so is found once for all its lines.
#[derive(Clone, Copy)]
struct Layout {
    has_begin_and_end: bool,
    first_colon: Option<usize>,
}

impl Passage<'_> {
    fn adding(&self, slip: Slip, after: &Token<'_>, mark: &str) -> Repair {
        self.repair(slip, after.range, format!("Add `{mark}`"), [(after.end(), mark)])
    }

    fn changing_stop(&self, stop: &Token<'_>, mark: &'static str) -> Repair {
        let written = stop.text.to_owned();
        let slip = match (stop.text, mark) {
            (";", ":") => Slip::SemicolonForColon,
            (",", ";") => Slip::BetweenPhrases { written },
            (_, ":") => Slip::WrongStop { written, wanted: "a colon" },
            (_, ";") => Slip::WrongStop { written, wanted: "a semicolon" },
            (_, ",") => Slip::WrongStop { written, wanted: "a comma" },
            _ => Slip::WrongStop { written, wanted: "a full stop" },
        };
        self.rewording(slip, stop.range, mark)
    }

    /// Whether the token at `index` is in the first sentence of a rule, or of what may be one.
    fn is_in_header(&self, index: usize) -> bool {
        let start = self.sentence_at(index).start;
        let follows = |words, length| start >= length && self.has_at(start - length, words);
        start == 0
            || follows("definition :", 2)
            || (follows(".", 1) && depth(&self.tokens[start]) == 0)
    }

    /// Whether its blocks are marked so, and thus cannot be opened by colons.
    fn has_begin_and_end(&self) -> bool {
        let mut pairs = self.tokens.array_windows().enumerate();
        pairs.any(|(at, [word, next])| {
            let is_end = word.is("end") && next.is_any(&["if", "unless", "repeat", "while"]);
            is_end
                || word.is("begin")
                    && (next.is_stop() || next.indent.is_some())
                    && (word.indent.is_some() || self.line_opener(at).is_any(&BLOCK_OPENINGS))
        })
    }

    /// The mark that the layout calls for at the end of a line, and then any other that might do.
    fn marks_ending_line(&self, index: usize, layout: Layout) -> &'static [&'static str] {
        let (opener, next) = (self.line_opener(index), &self.tokens[index + 1]);
        let opens_block = self.is_in_header(index)
            || (opener.is_any(&BLOCK_OPENINGS) && !layout.has_begin_and_end);
        let is_in_body = layout.first_colon.is_some_and(|colon| colon < index);
        match depth(next) {
            deeper if deeper > depth(opener) && opens_block => &[":", ";"],
            0 if next.is_capitalised() && !next.opens_phrase() => &["."],
            _ if is_in_body && opens_block => &[";", ":"],
            _ if is_in_body => &[";"],
            _ if next.opens_phrase() => &[":"],
            _ => &[],
        }
    }

    /// A line that ends with no mark, or with another than its layout calls for.
    pub(super) fn at_ends_of_lines(&self) -> Vec<Repair> {
        let layout = Layout {
            has_begin_and_end: self.has_begin_and_end(),
            first_colon: self.tokens.iter().position(|it| it.is(":")),
        };
        let ends = self.pairs().filter(|(.., next)| next.indent.is_some() && !self.is_table());
        let repairs = ends.flat_map(|(index, last, next)| {
            let marks = self.marks_ending_line(index, layout);
            let is_amiss = match last.text {
                ";" | "." => marks.first().is_some_and(|mark| *mark != last.text),
                ":" if layout.has_begin_and_end => !self.is_in_header(index),
                ":" => {
                    (1..=depth(self.line_opener(index))).contains(&depth(next))
                        && !self.line_opener(index).is_any(&BLOCK_OPENINGS)
                }
                "," => next.opens_phrase(),
                _ => {
                    last.could_end()
                        && (!last.is_any(&JOINING_WORDS) || self.line_opener(index).is("end"))
                        && !next.is_any(&["and", "or", "begin"])
                }
            };
            marks.iter().filter(move |mark| is_amiss && **mark != last.text).map(move |&mark| {
                let repair = match mark {
                    _ if !last.could_end() => self.changing_stop(last, mark),
                    ":" if last.is("then") && index > 0 => {
                        let slip = Slip::WrongStop { written: last.text.into(), wanted: "a colon" };
                        let edits = [(self.tokens[index - 1].end().cover(last.range), mark)];
                        self.repair(slip, last.range, "Change to `:`", edits)
                    }
                    ":" => self.adding(Slip::NoColon, last, mark),
                    ";" => self.adding(Slip::NoSemicolon, last, mark),
                    _ => self.adding(Slip::NoFullStop, last, mark),
                };
                Repair { is_evident: next.opens_phrase() && !last.is(":"), ..repair }
            })
        });
        repairs.take(6).collect()
    }

    /// One sentence that runs into the next. Any capital may start one, but some words are surer.
    pub(super) fn between_sentences(&self, is_sure: bool) -> Vec<Repair> {
        let sentence = self.sentence();
        let joins = self.pairs().filter(|&(index, last, next)| {
            next.is_capitalised()
                && SENTENCE_OPENINGS.contains(&next.text) == is_sure
                && (is_sure || (sentence.contains(&index) && sentence.end > index + 3))
                && last.could_end()
                && !last.is_any(&JOINING_WORDS)
                && !(last.is_text() && last.text.trim_end_matches('"').ends_with(['.', '!', '?']))
                && !self.is_table()
        });
        let repair = |(_, last, _)| self.adding(Slip::NoFullStop, last, ".");
        joins.map(repair).map(|it| Repair { is_evident: is_sure, ..it }).take(3).collect()
    }

    /// One phrase that runs into the next on its line, or is joined to it as in English.
    pub(super) fn within_lines(&self) -> Vec<Repair> {
        let (sentence, mut repairs) = (self.sentence(), Vec::new());
        let near =
            |index: &usize| (sentence.start.saturating_sub(1)..=sentence.end).contains(index);
        for (index, last, next) in self.pairs().filter(|(index, ..)| near(index)) {
            let is_header = self.is_in_header(index);
            match last.text {
                _ if next.indent.is_some() => {}
                ";" if is_header && !next.is_capitalised() => {
                    repairs.push(self.changing_stop(last, ":"))
                }
                ";" if next.is_capitalised() => repairs.push(self.changing_stop(last, ".")),
                _ if !next.opens_phrase() => {}
                "." | "," if is_header => repairs.push(self.changing_stop(last, ":")),
                "." | "," => repairs.push(self.changing_stop(last, ";")),
                ":" if !is_header => repairs.push(self.changing_stop(last, ",")),
                "and" | "then" => {}
                _ if !last.could_end() || last.opens_phrase() => {}
                _ if is_header => repairs.push(self.adding(Slip::NoColon, last, ":")),
                _ => {
                    if self.tokens[self.sentence_at(index).start].is_any(&["if", "unless"]) {
                        repairs.push(self.adding(Slip::NoComma, last, ","));
                    }
                    repairs.push(self.adding(Slip::NoSemicolon, last, ";"));
                }
            }
        }
        repairs.truncate(4);
        repairs.extend(self.between_all_phrases());
        repairs
    }

    /// `Instead of waving, say "Hi" and now …`: a colon for the first join of a rule, and semicolons for
    /// the rest.
    fn between_all_phrases(&self) -> Option<Repair> {
        let sentence = self.sentence();
        let is_join = |token: &&Token<'_>| token.is_any(&[",", "and", "then"]);
        let joins =
            sentence.clone().filter(|&at| self.tokens[at].opens_phrase()).filter_map(|at| {
                let count =
                    self.tokens[sentence.start..at].iter().rev().take_while(is_join).count();
                let phrase =
                    self.tokens[sentence.start..at - count].last().filter(|_| count > 0)?;
                let gap = TextRange::new(phrase.range.end(), self.tokens[at - 1].range.end());
                Some((self.cover(at - count..at), gap))
            });
        let joins: Vec<_> = joins.collect();
        let opens_with_if = self.tokens.get(sentence.start)?.is_any(&["if", "unless"]);
        let colons = usize::from(self.is_in_header(sentence.start) && !opens_with_if);
        let (shown, _) = *joins.get(colons).filter(|_| !opens_with_if)?;
        let mark = |(count, (_, gap)): (usize, &(_, TextRange))| {
            (*gap, if count < colons { ":" } else { ";" })
        };
        let slip = Slip::BetweenPhrases { written: self.text[shown].to_owned() };
        Some(self.repair(slip, shown, "Use semicolons", joins.iter().enumerate().map(mark)))
    }
}
