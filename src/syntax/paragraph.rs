//! A paragraph, the unit of reading, and the way back from its words to the source.

use std::ops::Range;
use std::sync::Arc;

use text_size::{TextRange, TextSize};

use super::lexer::{Gap, Lexer, Mode, Token, range_of};
use super::sentence::Sentence;
use super::{Item, SyntaxProblem, WordAt, WordSpan, inner_range, sentence, text_problem};

/// An extension has `begins here` and `ends here` sentences, and may have documentation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FileKind {
    Story,
    Extension,
}

/// Lines up to and including the next blank ones. Ranges count from the paragraph's start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Paragraph {
    pub length: TextSize,
    pub items: Vec<Parsed>,
    /// Every word and punctuation mark.
    pub tokens: Vec<TextRange>,
    pub comments: Vec<TextRange>,
    /// Where an extension's documentation starts, if it does here. It takes the rest of the file.
    pub documentation: Option<TextSize>,
    /// Problems that stand even under a heading that leaves the paragraph out.
    pub problems: Vec<(TextRange, SyntaxProblem)>,
}

/// An item, with all that depends on its position kept beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Parsed {
    pub item: Arc<Item>,
    pub layout: Layout,
    pub problems: Vec<(TextRange, SyntaxProblem)>,
}

/// A stretch of an item whose words are numbered from zero, so that an edit to one part leaves the
/// others equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Part {
    /// A whole sentence, or the first line of a rule, phrase, table or equation.
    Head,
    Body,
    Column(u32),
    Cell {
        row: u32,
        column: u32,
    },
    /// A table's `with … blank rows`.
    Footer,
    /// One of an assertion's texts, a replacement's text, or one of a rule's cues with its letter.
    Text(u32),
}

/// Which of the paragraph's tokens make up each part of an item.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    pub range: TextRange,
    /// Sorted by part.
    pub parts: Vec<(Part, Range<u32>)>,
}

/// Reads `source`, which starts at a paragraph, one paragraph at a time.
pub(crate) fn paragraphs(mut source: &str, kind: FileKind) -> impl Iterator<Item = Paragraph> {
    std::iter::from_fn(move || {
        let paragraph = (!source.is_empty()).then(|| Paragraph::read(source, kind))?;
        source = &source[paragraph.length.into()..];
        Some(paragraph)
    })
}

impl Paragraph {
    fn read(source: &str, kind: FileKind) -> Paragraph {
        let lexed = Lexer::new(source, Mode::Paragraph(kind)).run();
        let mut reader = ParagraphReader {
            source,
            kind,
            tokens: &lexed.tokens,
            items: Vec::with_capacity(1),
            problems: Vec::new(),
        };
        if !lexed.garbled {
            sentence::read_all(&mut reader);
        }
        let ParagraphReader { mut items, problems, .. } = reader;
        items.shrink_to_fit();
        Paragraph {
            length: TextSize::new(lexed.length as u32),
            items,
            tokens: lexed.tokens.iter().map(|token| token.range).collect(),
            comments: lexed.comments,
            documentation: lexed.documentation,
            problems: [lexed.problems, problems].concat(),
        }
    }

    /// Where `words` of one part of an item stand. `source` is the paragraph's own text.
    pub(crate) fn locate(
        &self,
        source: &str,
        layout: &Layout,
        part: Part,
        words: WordSpan,
    ) -> TextRange {
        let Ok(found) = layout.parts.binary_search_by_key(&part, |(part, _)| *part) else {
            return layout.range;
        };
        let tokens = &layout.parts[found].1;
        let tokens = &self.tokens[tokens.start as usize..tokens.end as usize];
        let range = |at: WordAt| {
            let token = *tokens.get(at.index as usize).or(tokens.last())?;
            Some(inner_range(&source[token], at.inner).map_or(token, |inner| inner + token.start()))
        };
        range(words.first).zip(range(words.last)).map_or(layout.range, |(a, b)| a.cover(b))
    }
}

/// Gathers the items of one paragraph.
pub(super) struct ParagraphReader<'a> {
    pub source: &'a str,
    pub kind: FileKind,
    pub tokens: &'a [Token],
    pub items: Vec<Parsed>,
    pub problems: Vec<(TextRange, SyntaxProblem)>,
}

/// The parts and problems of the item being read.
#[derive(Clone)]
pub(super) struct Draft<'a> {
    tokens: &'a [Token],
    parts: Vec<(Part, Range<u32>)>,
    problems: Vec<(TextRange, SyntaxProblem)>,
}

impl<'a> ParagraphReader<'a> {
    /// Starts an item whose [`Part::Head`] is `head`.
    pub(crate) fn draft(&self, head: &[Token]) -> Draft<'a> {
        let mut draft = Draft { tokens: self.tokens, parts: Vec::new(), problems: Vec::new() };
        draft.mark(Part::Head, head);
        draft
    }

    pub(crate) fn finish(&mut self, mut draft: Draft<'_>, item: Item) {
        draft.parts.sort_unstable_by_key(|(part, _)| *part);
        let ends = draft.parts.iter().flat_map(|(_, tokens)| [tokens.start, tokens.end - 1]);
        let range = ends.map(|end| self.tokens[end as usize].range).reduce(TextRange::cover);
        draft.check_articles();
        draft.parts.shrink_to_fit();
        let layout = Layout { range: range.unwrap_or_default(), parts: draft.parts };
        self.items.push(Parsed { item: Arc::new(item), layout, problems: draft.problems });
    }

    /// Drops an item that cannot be made sense of, but not what is wrong with it.
    pub(crate) fn abandon(&mut self, draft: Draft<'_>) {
        self.problems.extend(draft.problems);
    }
}

impl<'a> Draft<'a> {
    /// The tokens from the first of `sentences` to the last, with the stops between them.
    pub(crate) fn spanning(&self, sentences: &[Sentence<'_>]) -> &'a [Token] {
        let offset = |token: Option<&Token>| self.tokens.element_offset(token?);
        let first = sentences.first().and_then(|sentence| offset(sentence.tokens.first()));
        let last = sentences.last().and_then(|sentence| offset(sentence.tokens.last()));
        first.zip(last).map_or(&[], |(first, last)| &self.tokens[first..=last])
    }

    pub(crate) fn mark(&mut self, part: Part, tokens: &[Token]) {
        if let Some(start) = tokens.first().and_then(|first| self.tokens.element_offset(first)) {
            self.parts.push((part, start as u32..(start + tokens.len()) as u32));
        }
    }

    pub(crate) fn report(&mut self, tokens: &[Token], problem: SyntaxProblem) {
        self.problems.push((range_of(tokens), problem));
    }

    /// Looks for articles in a row. One with a capital may begin a name: `the A train`.
    fn check_articles(&mut self) {
        let is_doubled = |[first, second, next]: &&[Token; 3]| {
            first.word.is_article()
                && second.word.is_article()
                && !second.word.is_capitalised()
                && second.gap != Gap::Tab
                && next.word.folded().starts_with(char::is_alphanumeric)
        };
        let parts = self.parts.iter().filter(|(part, _)| !matches!(part, Part::Text(_)));
        let parts = parts.map(|(_, range)| &self.tokens[range.start as usize..range.end as usize]);
        let doubled = parts.flat_map(<[Token]>::array_windows).filter(is_doubled);
        let problems =
            doubled.map(|tokens| (range_of(&tokens[..2]), SyntaxProblem::DoubledArticle));
        self.problems.extend(problems);
    }

    /// Checks the square brackets of each quoted text among `tokens`.
    pub(crate) fn check_texts(&mut self, tokens: &[Token]) {
        for token in tokens {
            let text = token.word.text().filter(|text| text.contains('['));
            if let Some(problem) = text.and_then(|text| text_problem(text)) {
                self.problems.push((token.range, problem));
            }
        }
    }
}
