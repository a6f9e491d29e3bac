//! The names of things in Inter: paths within the program, and plugs for what lies outside it.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::sync::LazyLock;

use super::Atom;

/// A path such as `/main/source_text/tables/prices`, or a plug such as `TEXT_TY_Say`.
///
/// A plug stands for whichever definition is exported under that name when the program is linked.
/// Symbols are interned, so they are copied, compared and hashed as one word. They order as text.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(Atom);

impl Symbol {
    /// The outermost package.
    pub fn main() -> Self {
        static MAIN: LazyLock<Symbol> = LazyLock::new(|| Symbol("/main".into()));
        *MAIN
    }

    /// The package `/main/NAME`.
    pub fn module(name: &str) -> Self {
        Self::main().child(name)
    }

    /// Whatever is exported as `name`. A name that Inter could not write is spelled by [`identifier`].
    pub fn plug(name: &str) -> Self {
        if is_identifier(name.trim_start_matches('#')) {
            Self(name.into())
        } else {
            Self(identifier(name).as_str().into())
        }
    }

    /// The member of this package called `name`, which is spelled by [`identifier`] unless it is one.
    pub fn child(self, name: &str) -> Self {
        Self(Atom::new(Some(self.0), &writable(name)))
    }

    /// The name for this package's metadata `^key`, where that is an array and so a constant.
    pub fn metadata(self, key: &'static str) -> Self {
        Self(Atom::new(Some(self.0), &["^", key].concat()))
    }

    /// The package that this is a member of. Plugs and `/main` have none.
    pub fn parent(self) -> Option<Self> {
        self.0.parent().map(Self)
    }

    /// The last step of a path, or the whole of a plug.
    pub fn name(self) -> &'static str {
        self.0.name().trim_start_matches('/')
    }

    /// Whether this is a plug rather than a path.
    pub fn is_plug(self) -> bool {
        self.parent().is_none() && self != Self::main()
    }

    /// The name of a plug. It spares spelling out a path, which none but textual Inter needs.
    pub(crate) fn as_plug(self) -> Option<&'static str> {
        self.is_plug().then(|| self.0.name())
    }

    /// The whole path, or the plug's name.
    pub fn as_str(self) -> &'static str {
        self.0.as_str()
    }

    /// How many packages enclose this one.
    pub(super) fn depth(self) -> usize {
        std::iter::successors(self.parent(), |inner| inner.parent()).count()
    }

    /// A small number that no other symbol has. It differs from run to run.
    pub(crate) fn index(self) -> usize {
        self.0.index()
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// Spells any words as an identifier, such as `needs_a_rag_rule`. Different words never give the same one.
pub fn identifier(words: &str) -> String {
    let mut name = String::with_capacity(words.len());
    if !words.starts_with(|first: char| first.is_ascii_alphabetic()) {
        name.push_str("_n");
    }
    let mut after_alphanumeric = false;
    for character in words.chars() {
        match character {
            _ if character.is_ascii_alphanumeric() => name.push(character),
            ' ' if after_alphanumeric => name.push('_'),
            _ => write!(name, "__{:x}_", u32::from(character)).expect("a string accepts writes"),
        }
        after_alphanumeric = character.is_ascii_alphanumeric();
    }
    name
}

/// `name` if textual Inter can hold it, and otherwise its spelling as an identifier.
pub(super) fn writable(name: &str) -> Cow<'_, str> {
    if is_identifier(name) { Cow::Borrowed(name) } else { Cow::Owned(identifier(name)) }
}

static IS_IN_IDENTIFIERS: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

/// Two leading underscores would be read as an annotation.
fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && !name.starts_with("__")
        // Nearly all are, so it is quicker to look at every byte than to branch on each.
        && name.bytes().fold(true, |all, byte| all & IS_IN_IDENTIFIERS[usize::from(byte)])
}
