//! Words, runs of words, and names made from them.

use std::borrow::Borrow;
use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use smol_str::{SmolStr, StrExt};

use super::Letter;

/// An owned run of words. Its methods are those of `Words`.
pub type Wording = Arc<[Word]>;

/// One word or punctuation mark, or a whole quoted text or `(- … -)`.
///
/// Equality takes in spelling and place; `Word::is` and `Name` compare as Inform does.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Word {
    spelling: SmolStr,
    folded: SmolStr,
    /// What sort of word it is.
    pub kind: WordKind,
    /// Where it is.
    pub at: WordAt,
}

/// What a word is, apart from its spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WordKind {
    /// A word, a number or a mark of punctuation.
    Plain,
    /// A quoted text, whose content is the word's spelling.
    Text,
    /// A quoted text of an assertion: the index of its content among the assertion's texts.
    /// Holding the content apart lets it change without the assertion changing.
    TextSlot(u32),
    /// All that is between the braces of a list in an assertion: its index among the assertion's lists.
    ListSlot(u32),
    /// A text with a response letter after it. Its content is held by the rule's cue.
    Cue(Letter),
    /// `(- … -)`, whose content is the word's spelling.
    Inform6,
}

/// Which word of a sentence, body or cell this is. Comments and spacing do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WordAt {
    /// Counting from zero.
    pub index: u32,
    /// Zero for the word itself. Otherwise, counting from one: a word of the substitutions of a
    /// text, or a byte of the content of a `(- … -)`.
    pub inner: u32,
}

/// A run of words, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WordSpan {
    pub first: WordAt,
    pub last: WordAt,
}

impl WordSpan {
    /// Every word of a sentence, body or cell.
    pub(crate) const ALL: WordSpan = WordSpan {
        first: WordAt { index: 0, inner: 0 },
        last: WordAt { index: u32::MAX, inner: 0 },
    };
}

impl Word {
    /// A word that stands nowhere in the source, such as a plural that the compiler forms.
    pub fn plain(spelling: &str) -> Word {
        Word::new(WordKind::Plain, spelling.into())
    }

    pub(super) fn new(kind: WordKind, spelling: SmolStr) -> Word {
        let folded = match kind {
            WordKind::Plain
                if spelling.bytes().any(|it| it.is_ascii_uppercase() || !it.is_ascii()) =>
            {
                spelling.to_lowercase_smolstr()
            }
            WordKind::Plain => spelling.clone(),
            _ => SmolStr::default(),
        };
        Word { spelling, folded, kind, at: WordAt::default() }
    }

    /// As the author wrote it.
    pub fn spelling(&self) -> &SmolStr {
        &self.spelling
    }

    /// In lower case. Empty for all but plain words, so that no text passes for a keyword.
    pub(crate) fn folded(&self) -> &SmolStr {
        &self.folded
    }

    /// Whether this is the given lower-case word.
    pub(crate) fn is(&self, word: &str) -> bool {
        self.folded == word
    }

    pub(crate) fn is_any(&self, words: &[&str]) -> bool {
        let folded = self.folded.as_bytes();
        words
            .iter()
            .any(|word| word.as_bytes().first() == folded.first() && word.as_bytes() == folded)
    }

    pub(crate) fn is_article(&self) -> bool {
        matches!(self.folded.as_str(), "the" | "a" | "an" | "some")
    }

    pub(crate) fn is_capitalised(&self) -> bool {
        self.kind == WordKind::Plain && self.spelling.starts_with(char::is_uppercase)
    }

    /// Whether this is a quoted text, wherever its content is held.
    pub(crate) fn is_quoted(&self) -> bool {
        matches!(self.kind, WordKind::Text | WordKind::TextSlot(_) | WordKind::Cue(_))
    }

    /// The content of a quoted text that holds its own.
    pub(crate) fn text(&self) -> Option<&SmolStr> {
        (self.kind == WordKind::Text).then_some(&self.spelling)
    }

    /// The same word, standing elsewhere.
    pub(crate) fn placed(self, at: WordAt) -> Word {
        Word { at, ..self }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            WordKind::Plain => f.write_str(&self.spelling),
            WordKind::Text => write!(f, "\"{}\"", self.spelling),
            WordKind::TextSlot(_) => f.write_str("\"…\""),
            WordKind::ListSlot(_) => f.write_str("…"),
            WordKind::Cue(letter) => write!(f, "\"…\" ({letter})"),
            WordKind::Inform6 => write!(f, "(-{}-)", self.spelling),
        }
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Words as Inform compares them: in lower case, one space apart.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Name(SmolStr);

impl Name {
    pub(crate) fn of(words: &[Word]) -> Name {
        match words {
            [word] if word.kind == WordKind::Plain => Name(word.folded.clone()),
            _ => Name::joined(words, ""),
        }
    }

    /// The name that is `words`, and then the lower-case words of `ending` if there are any.
    pub(crate) fn joined(words: &[Word], ending: &str) -> Name {
        thread_local!(static NAME: RefCell<String> = const { RefCell::new(String::new()) });
        NAME.with_borrow_mut(|name| {
            name.clear();
            for word in words {
                match word.kind {
                    WordKind::Plain => name.push_str(&word.folded),
                    _ => name.push_str(&word.to_string()),
                }
                name.push(' ');
            }
            name.push_str(ending);
            Name(SmolStr::new(
                &name[..name.len() - usize::from(ending.is_empty() && !words.is_empty())],
            ))
        })
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Name {
    fn from(source: &str) -> Name {
        Name::of(&super::words(source))
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.0)
    }
}
