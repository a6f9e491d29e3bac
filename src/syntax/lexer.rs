//! Characters to words, one paragraph at a time.

use smol_str::SmolStr;
use text_size::{TextRange, TextSize};

use super::chars::{self, UNDECODABLE};
use super::{FileKind, SyntaxProblem, Word, WordAt, WordKind, Wording, text};

/// The longest word, in characters. This and the next are Inform's own limits.
const WORD_LIMIT: usize = 128;
const TEXT_LIMIT: usize = 8190;
/// How deep round brackets and braces may nest, which bounds the recursion of all that reads them.
const NESTING_LIMIT: usize = 40;

/// More than most paragraphs have.
const USUAL_TOKENS: usize = 64;

/// The white space before a word, which tables and indented bodies give meaning to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    Space,
    Tab,
    Line { tabs: u32 },
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub word: Word,
    pub gap: Gap,
    pub range: TextRange,
}

impl Token {
    pub(crate) fn starts_line(&self) -> bool {
        matches!(self.gap, Gap::Line { .. })
    }
}

/// The source that `tokens` were read from.
pub(super) fn range_of(tokens: &[Token]) -> TextRange {
    tokens.iter().map(|token| token.range).reduce(TextRange::cover).unwrap_or_default()
}

/// The words of `tokens`, numbered from the first.
pub(super) fn wording(tokens: &[Token]) -> Wording {
    (0..).zip(tokens).map(|(index, t)| t.word.clone().placed(WordAt { index, inner: 0 })).collect()
}

/// The words of a name or other scrap of source, such as `the brass lamp`.
pub fn words(source: &str) -> Wording {
    wording(&Lexer::new(source, Mode::Scrap).run().tokens)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Stops at the end of the first paragraph.
    Paragraph(FileKind),
    /// Reads everything, and knows no `(- … -)`.
    Scrap,
}

#[derive(Default)]
pub(super) struct Lexed {
    pub tokens: Vec<Token>,
    pub comments: Vec<TextRange>,
    pub problems: Vec<(TextRange, SyntaxProblem)>,
    /// Where an extension's documentation starts. It runs to the end of the file.
    pub documentation: Option<TextSize>,
    /// The tokens cannot be trusted to be what the author meant.
    pub garbled: bool,
    /// How much was read, with the blank lines that follow the paragraph.
    pub length: usize,
}

pub(super) struct Lexer<'a> {
    source: &'a str,
    mode: Mode,
    offset: usize,
    previous: char,
    gap: Gap,
    nesting: usize,
    lexed: Lexed,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(source: &'a str, mode: Mode) -> Self {
        let gap = Gap::Line { tabs: 0 };
        Lexer { source, mode, offset: 0, previous: ' ', gap, nesting: 0, lexed: Lexed::default() }
    }

    pub(crate) fn run(mut self) -> Lexed {
        self.lexed.tokens.reserve(USUAL_TOKENS.min(self.source.len()));
        while let Some(character) = self.skip_white_space() {
            let start = self.offset;
            match character {
                '[' => self.comment(start),
                '"' => self.text(start),
                '(' if self.mode != Mode::Scrap && self.second() == Some('-') => {
                    self.inform6(start)
                }
                _ if !chars::is_native(character) || character == '\0' => self.foreign(start),
                _ if character.is_ascii_control() => {
                    self.foreign(start);
                    self.report(
                        self.range_from(start),
                        SyntaxProblem::ControlCharacter { code: character as u8 },
                    );
                }
                _ => self.word(start),
            }
            self.gap = Gap::Space;
            if self.mode == Mode::Paragraph(FileKind::Extension) {
                self.stop_at_documentation();
            }
        }
        self.lexed.length = self.offset;
        self.lexed
    }

    fn peek(&self) -> Option<char> {
        chars::first(&self.source[self.offset..]).map(|(character, _)| character)
    }

    fn second(&self) -> Option<char> {
        chars::read(&self.source[self.offset..]).nth(1).map(|(_, character)| character)
    }

    fn bump(&mut self) -> Option<char> {
        let (character, length) = chars::first(&self.source[self.offset..])?;
        self.offset += length;
        self.previous = character;
        Some(character)
    }

    /// Takes the ASCII characters that need no looking at, all at once.
    fn take_run(&mut self, is_plain: impl Fn(u8) -> bool) -> &'a str {
        let rest = &self.source[self.offset..];
        let run = &rest[..rest.bytes().position(|byte| !is_plain(byte)).unwrap_or(rest.len())];
        self.offset += run.len();
        self.previous = run.bytes().last().map_or(self.previous, char::from);
        run
    }

    /// Gives the next character of the paragraph. At its end, stops where the next one's first
    /// line starts.
    fn skip_white_space(&mut self) -> Option<char> {
        let mut line_start = self.offset;
        let mut line_breaks = 0;
        loop {
            self.gap = match (self.peek()?, self.gap) {
                (' ', gap) => gap,
                ('\t', Gap::Line { tabs }) => Gap::Line { tabs: tabs + 1 },
                ('\t', _) => Gap::Tab,
                ('\n', _) => Gap::Line { tabs: 0 },
                _ if line_breaks > 1 && self.mode != Mode::Scrap => {
                    self.offset = line_start;
                    return None;
                }
                (character, _) => return Some(character),
            };
            if self.bump() == Some('\n') {
                line_breaks += 1;
                line_start = self.offset;
            }
        }
    }

    fn range_from(&self, start: usize) -> TextRange {
        TextRange::new(TextSize::new(start as u32), TextSize::new(self.offset as u32))
    }

    fn push(&mut self, start: usize, kind: WordKind, spelling: SmolStr) {
        let (word, range) = (Word::new(kind, spelling), self.range_from(start));
        self.lexed.tokens.push(Token { word, gap: self.gap, range });
    }

    /// Keeps one problem of a kind for each paragraph, since a second adds nothing.
    fn report(&mut self, range: TextRange, problem: SyntaxProblem) {
        if self.lexed.problems.iter().all(|(_, earlier)| *earlier != problem) {
            self.lexed.problems.push((range, problem));
        }
    }

    /// Reports the opening mark of something that runs to the end of the file.
    fn unclosed(&mut self, start: usize, problem: SyntaxProblem) {
        let mark = chars::first(&self.source[start..]).map_or(0, |(_, length)| length);
        let range = TextRange::at(TextSize::new(start as u32), TextSize::new(mark as u32));
        self.report(range, problem);
    }

    /// Takes the next character of a text or of Inform 6 code, where every one matters.
    fn bump_decoded(&mut self) -> Option<char> {
        let start = self.offset;
        let character = self.bump()?;
        if matches!(character, UNDECODABLE | '\0') {
            self.report(self.range_from(start), SyntaxProblem::NotUtf8);
        }
        Some(character)
    }

    fn foreign(&mut self, start: usize) {
        // Text never holds a zero byte, but UTF-16 and binary files do.
        self.lexed.garbled |= self.peek() == Some('\0');
        self.bump_decoded();
        self.lexed.comments.push(self.range_from(start));
    }

    fn comment(&mut self, start: usize) {
        let mut depth = 0usize;
        let rest = &self.source.as_bytes()[start..];
        let close = memchr::memchr2_iter(b'[', b']', rest).find(|&at| {
            depth = if rest[at] == b'[' { depth + 1 } else { depth - 1 };
            depth == 0
        });
        if close.is_none() {
            self.unclosed(start, SyntaxProblem::UnclosedComment);
        }
        self.offset += close.map_or(rest.len(), |at| at + 1);
        self.previous = ']';
        self.lexed.comments.push(self.range_from(start));
    }

    fn text(&mut self, start: usize) {
        self.bump();
        let mut content = text::Content::default();
        loop {
            content.push_plain(self.take_run(|byte| matches!(byte, b' '..=b'~') && byte != b'"'));
            match self.bump_decoded() {
                Some('"') => break,
                Some(control @ ('\x01'..='\x08' | '\x0b'..='\x1f')) => {
                    let problem = SyntaxProblem::ControlInText { code: control as u8 };
                    self.report(self.range_from(self.offset - 1), problem);
                    content.push('?');
                }
                Some(character) => content.push(character),
                None => {
                    self.lexed.garbled = true;
                    return self.unclosed(start, SyntaxProblem::UnclosedText);
                }
            }
        }
        let content = content.finish();
        if content.len() > TEXT_LIMIT && content.chars().count() > TEXT_LIMIT {
            self.unclosed(start, SyntaxProblem::TextTooLong { limit: TEXT_LIMIT });
        }
        self.push(start, WordKind::Text, content);
    }

    fn inform6(&mut self, start: usize) {
        self.bump();
        self.bump();
        let mut code = String::new();
        loop {
            let after_dash = self.previous == '-';
            match self.bump_decoded() {
                Some(')') if after_dash => break,
                Some(character) => code.push(character),
                None => {
                    self.lexed.garbled = true;
                    return self.unclosed(start, SyntaxProblem::UnclosedInform6);
                }
            }
        }
        code.pop();
        self.push(start, WordKind::Inform6, code.into());
    }

    fn word(&mut self, start: usize) {
        while let Some(character) = self.peek() {
            if !self.take_run(|byte| byte.is_ascii_alphanumeric()).is_empty() {
                continue;
            }
            let stands_alone = self.stands_alone(character);
            let ends_word = matches!(character, ' ' | '\t' | '\n' | '\0');
            if self.offset > start && (stands_alone || ends_word || !chars::is_native(character)) {
                break;
            }
            self.bump();
            if stands_alone {
                self.track_nesting(start, character);
                break;
            }
        }
        let spelling: SmolStr = match &self.source[start..self.offset] {
            written if written.is_ascii() => written.into(),
            written => chars::read(written).map(|(_, character)| character).collect(),
        };
        if spelling.len() > WORD_LIMIT && spelling.chars().count() > WORD_LIMIT {
            self.lexed.garbled = true;
            self.unclosed(start, SyntaxProblem::WordTooLong { limit: WORD_LIMIT });
        }
        self.push(start, WordKind::Plain, spelling);
    }

    /// Whether the next character is punctuation that makes a word by itself. It does not inside
    /// `3.14`, `10:30`, `1,-2` or `example.txt`, nor before a slash.
    fn stands_alone(&self, character: char) -> bool {
        if !matches!(character, '.' | ',' | ':' | ';' | '?' | '!' | '(' | ')' | '{' | '}') {
            return matches!(character, '[' | ']');
        }
        let next = self.second().unwrap_or(' ');
        let (digit_before, digit_after) =
            (self.previous.is_ascii_digit(), next.is_ascii_digit() || next == '-');
        let dotted = character == '.'
            && (digit_before || self.previous.is_ascii_lowercase())
            && (digit_after || next.is_ascii_lowercase());
        !(next == '/' || (digit_before && digit_after) || dotted)
    }

    fn track_nesting(&mut self, start: usize, mark: char) {
        self.nesting = match mark {
            '(' | '{' => self.nesting + 1,
            ')' | '}' => self.nesting.saturating_sub(1),
            _ => self.nesting,
        };
        if self.nesting > NESTING_LIMIT {
            self.lexed.garbled = true;
            self.unclosed(start, SyntaxProblem::NestedTooDeeply { limit: NESTING_LIMIT });
        }
    }

    fn stop_at_documentation(&mut self) {
        let [.., open, title, close] = self.lexed.tokens.as_slice() else { return };
        if close.word.is("----") && title.word.is("documentation") && open.word.is("----") {
            self.lexed.documentation = Some(open.range.start());
            self.lexed.tokens.truncate(self.lexed.tokens.len() - 3);
            self.offset = self.source.len();
        }
    }
}
