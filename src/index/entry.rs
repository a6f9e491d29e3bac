//! What a page of the Index is made of.

use super::Topic;
use crate::db::{Module, Phrase, ResponseCue, Site};

/// Entries under one title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Section {
    pub title: String,
    pub entries: Vec<Entry>,
    /// Whether it starts closed, as what the author did not write does.
    pub is_folded: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    /// With one, it has an article, and other entries can link to it.
    pub topic: Option<Topic>,
    pub name: String,
    pub gist: Line,
    pub site: Option<Site>,
    pub children: Vec<Entry>,
}

/// Part of an article.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Block {
    Paragraph(Line),
    /// Names, each with its value.
    Facts(Vec<(String, Line)>),
    List(String, Vec<Line>),
    /// A list whose order matters.
    Steps(String, Vec<Line>),
    Table {
        headings: Vec<Line>,
        rows: Vec<Vec<Line>>,
    },
    /// A figure or a sound, by its number in a Blorb.
    Picture(u32),
    Sound(u32),
    /// What the manual says of a phrase, and how it is defined.
    Definition(Phrase),
    /// Who replaces a response, and the sentence that would.
    Wordings(ResponseCue),
    Documentation(Module),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Line(pub Vec<Run>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Run {
    Plain(String),
    /// Words that matter less than those around them.
    Aside(String),
    /// The content of a text.
    Text(String),
    /// A text that has been replaced.
    Former(String),
    Link(String, Topic),
    /// The source at a site, just as it is typed.
    Quote(Site),
    /// A link to a site.
    Source(Site),
}

/// A [`Line`] of anything that can be one.
macro_rules! line {
    ($($part:expr),* $(,)?) => {
        $crate::index::entry::Line([$($crate::index::entry::Line::from($part).0),*].concat())
    };
}
pub(super) use line as line_of;

impl From<Run> for Line {
    fn from(run: Run) -> Line {
        Line(vec![run])
    }
}

impl From<String> for Line {
    fn from(words: String) -> Line {
        Run::Plain(words).into()
    }
}

impl From<&str> for Line {
    fn from(words: &str) -> Line {
        words.to_owned().into()
    }
}

impl From<Site> for Line {
    fn from(site: Site) -> Line {
        Run::Source(site).into()
    }
}

impl<T: Into<Line>> From<Option<T>> for Line {
    fn from(part: Option<T>) -> Line {
        part.map(Into::into).unwrap_or_default()
    }
}

impl Line {
    pub(super) fn joined(parts: impl IntoIterator<Item = impl Into<Line>>, between: &str) -> Line {
        let parts: Vec<Vec<Run>> = parts.into_iter().map(|part| part.into().0).collect();
        Line(parts.join(&Run::Plain(between.into())))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Less what only the source can tell.
    pub(super) fn words(&self) -> String {
        let words = self.0.iter().map(|run| match run {
            Run::Plain(it)
            | Run::Aside(it)
            | Run::Text(it)
            | Run::Former(it)
            | Run::Link(it, _) => it,
            Run::Quote(_) | Run::Source(_) => "",
        });
        words.collect()
    }
}

impl Section {
    pub(super) fn new(title: &str, entries: impl IntoIterator<Item = Entry>) -> Section {
        Section { title: title.into(), entries: entries.into_iter().collect(), is_folded: false }
    }

    pub(super) fn folded(self) -> Section {
        Section { is_folded: true, ..self }
    }

    /// Every entry, each before those within it.
    pub(super) fn walk(&self) -> impl Iterator<Item = &Entry> {
        let mut waiting: Vec<&Entry> = self.entries.iter().rev().collect();
        std::iter::from_fn(move || {
            waiting.pop().inspect(|entry| waiting.extend(entry.children.iter().rev()))
        })
    }
}

impl Entry {
    pub(super) fn new(name: impl Into<String>, gist: impl Into<Line>, site: Option<Site>) -> Entry {
        Entry { name: name.into(), gist: gist.into(), site, ..Entry::default() }
    }

    pub(super) fn about(self, topic: Topic) -> Entry {
        Entry { topic: Some(topic), ..self }
    }
}

impl Block {
    pub(super) fn list(title: &str, items: impl IntoIterator<Item = Line>) -> Block {
        Block::List(title.into(), items.into_iter().collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        match self {
            Block::Paragraph(line) => line.is_empty(),
            Block::Facts(facts) => facts.is_empty(),
            Block::List(_, items) | Block::Steps(_, items) => items.is_empty(),
            _ => false,
        }
    }
}
