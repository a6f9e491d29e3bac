//! Repairs to quotation marks and brackets.

use std::ops::Range;

use text_size::{TextRange, TextSize};

use super::passage::{Passage, Repair, Token, point};
use super::slip::Slip;
use crate::syntax::{is_line_break, is_quote};

/// What comes just before a text, in the sentences that most often have one.
const BEFORE_TEXT: [&str; 8] =
    ["say ", "Understand ", " about ", " or ", " is ", " be ", ". ", "\t"];
/// How many places are tried for one missing bracket.
const PLACES: usize = 6;

/// The offset of the end of each word of `text`, which is at `start`.
fn word_ends(text: &str, start: usize) -> Vec<usize> {
    let is_in_word = |it: char| it.is_alphanumeric() || matches!(it, '\'' | '-');
    let ends = text.char_indices().map(|(at, it)| (at + it.len_utf8(), it));
    let ends = ends.filter(|&(end, it)| is_in_word(it) && !text[end..].starts_with(is_in_word));
    ends.map(|(end, _)| start + end).collect()
}

fn marks_in(line: &str) -> Vec<Range<usize>> {
    line.match_indices(is_quote).map(|(at, mark)| at..at + mark.len()).collect()
}

/// Whether a quotation mark stands as one that opens a text does.
fn is_opening(line: &str, mark: &Range<usize>) -> bool {
    !line[..mark.start].ends_with(|it: char| !it.is_whitespace())
}

/// Where the mark that a line lacks may go, the likeliest first.
fn places_for_mark(line: &str) -> Vec<usize> {
    let (marks, mut places) = (marks_in(line), Vec::new());
    let Some(last) = marks.last() else { return places };
    let in_rest = |words: &str| Some(last.end + line[last.end..].find(words)?);
    if is_opening(line, last) {
        places.extend(["; now ", "; say ", "; try ", " instead;"].into_iter().filter_map(in_rest));
        places.push(line.strip_suffix(';').unwrap_or(line).len());
    }
    for (index, mark) in marks.iter().enumerate() {
        let from = marks[..index].last().map_or(0, |earlier| earlier.end);
        let gap = &line[from..mark.start];
        match (index % 2 == 0, is_opening(line, mark)) {
            (true, false) => {
                let after = |opening: &&str| Some(from + gap.find(opening)? + opening.len());
                places.extend(BEFORE_TEXT.iter().filter_map(after).chain([from]));
            }
            (false, true) => {
                let joins = [" or ", " and ", " as ", "; ", " "];
                places.extend(joins.iter().find_map(|join| Some(from + gap.rfind(join)?)));
            }
            _ => {}
        }
    }
    // What follows the text in these sentences is not prose.
    let ends = in_rest(" as ").filter(|_| line.starts_with("Understand"));
    let header = line.contains(" about ").then(|| in_rest(":")).flatten();
    ends.into_iter().chain(header).chain(places).collect()
}

impl<'a> Passage<'a> {
    fn adding_at(&self, slip: Slip, offset: usize, mark: char) -> Repair {
        let before = self.text[..offset].chars().next_back().filter(|it| !is_line_break(*it));
        let shown = point(offset - before.map_or(0, char::len_utf8)).cover(point(offset));
        self.repair(slip, shown, format!("Add `{mark}`"), [(point(offset), mark)])
    }

    /// The lines of the paragraph, each with its offset, as far as the problem's last.
    fn lines_to_problem(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let (mut start, end) = (usize::from(self.range.start()), self.problem.span.range.end());
        let lines = self.text[self.range].split_inclusive(is_line_break).map(move |line| {
            start += line.len();
            (start - line.len(), line.trim_end())
        });
        lines.take_while(move |(start, _)| *start <= end.into())
    }

    /// A missing mark turns all that follows inside out, so it is on the first line with an odd number.
    pub(super) fn with_quotation_mark(&self) -> Vec<Repair> {
        let odd = self.lines_to_problem().filter(|(_, line)| marks_in(line).len() % 2 == 1);
        let places = odd.take(3).flat_map(|(start, line)| {
            places_for_mark(line).into_iter().take(PLACES).map(move |place| start + place)
        });
        places.map(|at| self.adding_at(Slip::NoQuotationMark, at, '"')).collect()
    }

    /// `"He says "Hello" and waves."`
    pub(super) fn with_inner_quotation(&self) -> Option<Repair> {
        self.lines_to_problem().find_map(|(start, line)| {
            let marks = marks_in(line);
            let inner = marks.get(1..marks.len().checked_sub(1)?)?.as_chunks::<2>().0.iter();
            let is_speech = |[open, close]: &&[Range<usize>; 2]| {
                is_opening(line, open)
                    && !is_opening(line, close)
                    && line[open.end..].starts_with(char::is_alphanumeric)
            };
            let range =
                |mark: &Range<usize>| point(start + mark.start).cover(point(start + mark.end));
            let edits: Vec<_> =
                inner.filter(is_speech).flatten().map(|mark| (range(mark), "'")).collect();
            Some(self.repair(
                Slip::QuotationInText,
                edits.first()?.0,
                "Use `'` within the text",
                edits,
            ))
        })
    }

    /// `"It reads: [smudged ink] at dawn."`. One word is more likely a name that is not declared.
    pub(super) fn with_printed_brackets(&self) -> Option<Repair> {
        let marked = self.problem.span.range;
        let (mut start, mut end) = (usize::from(marked.start()), usize::from(marked.end()));
        if self.problem.message.code == "stop-in-substitution" {
            start += self.text[marked].find('[')? + 1;
            end = start + self.text[start..end].find(']')?;
        }
        let (words, is_whole) = (
            &self.text[start..end],
            self.text[..start].ends_with('[') && self.text[end..].starts_with(']'),
        );
        let is_code = words.ends_with(" entry")
            || words.contains(" of ")
            || ["if ", "the "].iter().any(|it| words.starts_with(it));
        (is_whole && words.contains(' ') && !is_code).then(|| {
            let edits = [(point(start), "bracket]"), (point(end), "[close bracket")];
            let (slip, shown) =
                (Slip::BracketsInText { words: words.into() }, point(start).cover(point(end)));
            self.repair(slip, shown, "Print the brackets", edits)
        })
    }

    /// A line that starts as a comment does in other languages.
    pub(super) fn with_comment_brackets(&self) -> Option<Repair> {
        self.lines_to_problem().find_map(|(start, line)| {
            let (indent, line) = line.split_at(line.len() - line.trim_start().len());
            let remark = line.strip_prefix("//").or(line.strip_prefix('#'))?.trim_start();
            let range = point(start + indent.len()).cover(point(start + indent.len() + line.len()));
            Some(self.repair(
                Slip::ForeignComment,
                range,
                "Put it in brackets",
                [(range, format!("[{remark}]"))],
            ))
        })
    }

    fn quoting(&self, slip: Slip, tokens: Range<usize>) -> Option<Repair> {
        let words = self.tokens.get(tokens.clone()).filter(|words| !words.is_empty())?;
        let is_value = |it: &Token<'_>| it.is("nothing") || it.text.parse::<f64>().is_ok();
        let is_prose = !words.iter().any(Token::is_text) && !is_value(&words[0]);
        let range = is_prose.then(|| self.cover(tokens))?;
        let written = &self.text[range];
        let bare = written.strip_prefix(['\'', '‘']).and_then(|it| it.strip_suffix(['\'', '’']));
        let edits = [(range, format!("\"{}\"", bare.unwrap_or(written)))];
        Some(self.repair(slip, range, "Put it in quotation marks", edits))
    }

    /// `asking Bob about the weather`.
    pub(super) fn with_quoted_topic(&self) -> Option<Repair> {
        let sentence = self.sentence();
        let about = sentence.clone().find(|&at| self.tokens[at].is_any(&["about", "that"]))?;
        let start = about + 1 + usize::from(self.has_at(about + 1, "the"));
        let ends = [",", "(", "when", "while", "during", "for the", "in the presence", "instead"];
        let end = (start..sentence.end).find(|&at| ends.iter().any(|it| self.has_at(at, it)));
        let mut repair = self.quoting(Slip::UnquotedTopic, start..end.unwrap_or(sentence.end))?;
        let topic = &mut repair.fix.edits[0].span.range;
        *topic = topic.cover(self.tokens[about + 1].range);
        repair.fix.edits[0].text = repair.fix.edits[0].text.replace(" or ", "\" or \"");
        Some(repair)
    }

    /// Words for the player that are in single quotation marks, or in none.
    pub(super) fn with_quoted_text(&self, is_sure: bool) -> Vec<Repair> {
        let Range { start, end } = self.sentence();
        let opens = |at: usize| self.tokens[at].text.starts_with(['\'', '‘']);
        let closes = |at: &usize| {
            let goes_on = self
                .tokens
                .get(at + 1)
                .is_some_and(|next| !next.is_stop() && !next.is_any(&["as", "or", "instead"]));
            self.tokens[*at].text.ends_with(['\'', '’']) && !goes_on
        };
        let line_end = (end..self.tokens.len()).find(|&at| self.tokens[at].indent.is_some());
        if is_sure {
            let first =
                (start..end).find(|&at| opens(at) && self.tokens[at].text.chars().count() > 1);
            let last = |first| (first..line_end.unwrap_or(self.tokens.len())).find(closes);
            let quoted =
                first.and_then(|first| self.quoting(Slip::Unquoted, first..last(first)? + 1));
            return Vec::from_iter(quoted);
        }
        let after = |word| (start..end).find(|&at| self.tokens[at].is(word)).map(|at| at + 1);
        let is_prose = |&at: &usize| self.tokens.get(at).is_some_and(Token::is_capitalised);
        let with_stop = end + usize::from(self.has_at(end, "."));
        let is_wording =
            ["description", "appearance", "name"].into_iter().any(|it| after(it).is_some());
        let runs = [
            after("understand").zip(after("as")).map(|(first, last)| first..last - 1),
            after("say").filter(is_prose).map(|first| first..with_stop),
            after("is").filter(|_| is_wording).map(|first| first..with_stop),
        ];
        runs.into_iter().filter_map(|run| self.quoting(Slip::Unquoted, run?)).collect()
    }

    /// A round bracket or a brace that has no partner in its sentence.
    pub(super) fn with_bracket(&self) -> Vec<Repair> {
        let sentence = self.sentence();
        let mut repairs = Vec::new();
        for (open, close) in [('(', ')'), ('{', '}')] {
            let each =
                |mark| sentence.clone().filter(move |&at| self.tokens[at].text.chars().eq([mark]));
            let surplus = each(open).count() as isize - each(close).count() as isize;
            if let (1, Some(first)) = (surplus, each(open).next()) {
                let ends = (first + 1..sentence.end).filter(|&at| self.tokens[at].could_end());
                let ends = ends.clone().next_back().into_iter().chain(ends.skip(1).take(PLACES));
                let closing = |at: usize| {
                    self.adding_at(
                        Slip::NoBracket { bracket: close },
                        self.tokens[at].range.end().into(),
                        close,
                    )
                };
                repairs.extend(ends.map(closing));
            } else if let (-1, Some(last)) = (surplus, each(close).next_back()) {
                let is_usual =
                    |&at: &usize| self.has_at(at, "called") || self.has_at(at, "this is");
                let starts = (sentence.start..last).rev();
                let starts = starts.clone().filter(is_usual).chain(starts.take(PLACES));
                let opening = |at: usize| {
                    self.adding_at(
                        Slip::NoBracket { bracket: open },
                        self.tokens[at].range.start().into(),
                        open,
                    )
                };
                repairs.extend(starts.map(opening));
            }
        }
        repairs
    }

    /// A square bracket that has no partner, in a text or around a comment.
    pub(super) fn with_square_bracket(&self) -> Vec<Repair> {
        let marked = self.problem.span.range;
        let closing = |at| self.adding_at(Slip::NoBracket { bracket: ']' }, at, ']');
        let opening = |at| self.adding_at(Slip::NoBracket { bracket: '[' }, at, '[');
        let (start, written) = (usize::from(marked.start()), &self.text[marked]);
        if written == "[" {
            let line = self.text[start..].split(is_line_break).next().unwrap_or_default();
            return vec![closing(start + line.trim_end().len())];
        }
        let brackets = written.match_indices(['[', ']']).filter(|_| written.starts_with(is_quote));
        let edges = [(0, "]")].into_iter().chain(brackets).chain([(written.len(), "[")]);
        let edges: Vec<_> = edges.collect();
        let Some(&[(from, bracket), (to, _)]) = edges.array_windows().find(|[a, b]| a.1 == b.1)
        else {
            return Vec::new();
        };
        let between = TextRange::new(TextSize::new(from as u32), TextSize::new(to as u32));
        let ends = word_ends(&written[between], start + from);
        if bracket == "[" {
            return ends.into_iter().take(2 * PLACES).rev().map(closing).collect();
        }
        let word_start = |end: usize| {
            self.text[..end].trim_end_matches(|it: char| it.is_alphanumeric() || it == '-').len()
        };
        ends[ends.len().saturating_sub(PLACES)..]
            .iter()
            .map(|&end| opening(word_start(end)))
            .collect()
    }
}
