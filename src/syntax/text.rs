//! The inside of a quoted text: its line breaks and its substitutions.

use std::fmt::Write;

use smol_str::SmolStr;
use text_size::{TextRange, TextSize};

use super::lexer::{Lexer, Mode, Token};
use super::{SyntaxProblem, WordAt, WordKind, Wording, chars};

/// Gathers the content of a text, dropping the white space around each line break.
#[derive(Default)]
pub(super) struct Content(String);

impl Content {
    pub(crate) fn push(&mut self, character: char) {
        match character {
            ' ' | '\t' if self.0.ends_with('\n') => {}
            '\n' => {
                self.0.truncate(self.0.trim_end_matches([' ', '\t']).len());
                self.0.push('\n');
            }
            _ if chars::is_native(character) => self.0.push(character),
            _ => _ = write!(self.0, "[unicode {}]", u32::from(character)),
        }
    }

    /// The same for a run of printable ASCII.
    pub(crate) fn push_plain(&mut self, run: &str) {
        self.0.push_str(if self.0.ends_with('\n') { run.trim_ascii_start() } else { run });
    }

    pub(crate) fn finish(self) -> SmolStr {
        self.0.into()
    }
}

/// A stretch of a text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Piece<'a> {
    /// As written: a lone line break stands for a space, and two or more for themselves.
    Literal(&'a str),
    /// The words between square brackets.
    Substitution(Wording),
}

/// Divides the content of a text, which is word `index` of its sentence. Brackets that do not
/// pair are literal; [`text_problem`] reports them.
pub(crate) fn pieces(content: &str, index: u32) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let (mut done, mut inner) = (0, 0);
    for (open, close) in substitutions(content) {
        if open > done {
            pieces.push(Piece::Literal(&content[done..open]));
        }
        let words = substitution_tokens(&content[open + 1..close]).into_iter().map(|token| {
            inner += 1;
            token.word.placed(WordAt { index, inner })
        });
        pieces.push(Piece::Substitution(words.collect()));
        done = close + 1;
    }
    if done < content.len() {
        pieces.push(Piece::Literal(&content[done..]));
    }
    pieces
}

/// The offsets of each pair of square brackets.
fn substitutions(content: &str) -> impl Iterator<Item = (usize, usize)> {
    let mut open = None;
    memchr::memchr2_iter(b'[', b']', content.as_bytes()).filter_map(move |at| {
        if content.as_bytes()[at] == b'[' {
            open = Some(at);
            return None;
        }
        Some((open.take()?, at))
    })
}

fn substitution_tokens(inside: &str) -> Vec<Token> {
    let lexed = Lexer::new(inside, Mode::Scrap).run();
    if lexed.garbled { Vec::new() } else { lexed.tokens }
}

/// What is wrong with the square brackets of a text that is to be printed.
pub(crate) fn text_problem(content: &str) -> Option<SyntaxProblem> {
    let mut open = false;
    for at in memchr::memchr2_iter(b'[', b']', content.as_bytes()) {
        match (open, content.as_bytes()[at]) {
            (true, b'[') => return Some(SyntaxProblem::NestedSubstitution),
            (false, b']') => return Some(SyntaxProblem::UnopenedSubstitution),
            _ => open = !open,
        }
    }
    if open {
        return Some(SyntaxProblem::UnclosedSubstitution);
    }
    substitutions(content).find_map(|(open, close)| {
        let mut lexed = Lexer::new(&content[open + 1..close], Mode::Scrap).run();
        if let Some((_, problem)) = lexed.problems.pop() {
            Some(problem)
        } else if lexed.tokens.is_empty() {
            Some(SyntaxProblem::EmptySubstitution)
        } else {
            let stops = lexed.tokens.iter().any(|token| token.word.is_any(&[".", ":", ";"]));
            stops.then_some(SyntaxProblem::StopInSubstitution)
        }
    })
}

/// Where [`WordAt::inner`] points within `written`, the source of a text or a `(- … -)`.
pub(crate) fn inner_range(written: &str, inner: u32) -> Option<TextRange> {
    let skipped = inner.checked_sub(1)? as usize;
    if !written.starts_with('(') {
        return substitution_ranges(written).nth(skipped);
    }
    let mut read = 0;
    let (offset, _) = chars::read(written).skip(2).find(|(_, character)| {
        read += character.len_utf8();
        read > skipped
    })?;
    Some(character_at(written, offset))
}

fn character_at(source: &str, offset: usize) -> TextRange {
    let length = source[offset..].chars().next().map(TextSize::of).unwrap_or_default();
    TextRange::at(TextSize::new(offset as u32), length)
}

/// The range of each word that [`pieces`] gives for the text written as `written`.
pub(crate) fn substitution_ranges(written: &str) -> impl Iterator<Item = TextRange> {
    let mut done = 0;
    substitutions(written).chain([(written.len(), written.len())]).flat_map(move |(open, close)| {
        // A foreign character is read as the two words of `[unicode N]`.
        let foreign = chars::read(&written[done..open]).filter(|(_, c)| !chars::is_native(*c));
        let mut ranges: Vec<_> =
            foreign.flat_map(|(at, _)| [character_at(written, done + at); 2]).collect();
        let tokens = substitution_tokens(written.get(open + 1..close).unwrap_or_default());
        debug_assert!(tokens.iter().all(|token| token.word.kind != WordKind::Inform6));
        ranges.extend(tokens.iter().map(|token| token.range + TextSize::new(open as u32 + 1)));
        done = close;
        ranges
    })
}

/// What a stretch of text with no substitution prints. A single quote is a double one, unless it
/// is between letters or starts `'s`.
pub(crate) fn printed(literal: &str) -> String {
    let mut printed = String::with_capacity(literal.len());
    for (at, character) in literal.char_indices() {
        let (before, after) = (&literal[..at], &literal[at + character.len_utf8()..]);
        let inside_word =
            || before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic);
        let possessive = || at == 0 && (after == "s" || after.starts_with("s "));
        printed.push(match character {
            '\n' if before.ends_with('\n') || after.starts_with('\n') => '\n',
            '\n' | '\t' => ' ',
            '\'' if !inside_word() && !possessive() => '"',
            other => other,
        });
    }
    printed
}
