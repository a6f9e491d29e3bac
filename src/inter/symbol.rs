//! The names of things in Inter: paths within the program, and plugs for what lies outside it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use ustr::Ustr;

/// A path such as `/main/source_text/tables/prices`, or a plug such as `TEXT_TY_Say`.
///
/// A plug stands for whichever definition is exported under that name when the program is linked.
/// Symbols are interned, so they are copied, compared and hashed as one word. They order as text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol(Ustr);

impl Symbol {
    /// The outermost package.
    pub fn main() -> Self {
        Self("/main".into())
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
        thread_local!(static PATH: RefCell<String> = const { RefCell::new(String::new()) });
        PATH.with_borrow_mut(|path| {
            path.clear();
            path.extend([self.as_str(), "/", &writable(name)]);
            Self(path.as_str().into())
        })
    }

    /// The name for this package's metadata `^key`, where that is an array and so a constant.
    pub fn metadata(self, key: &'static str) -> Self {
        Self([self.as_str(), "/^", key].concat().as_str().into())
    }

    /// The package that this is a member of. Plugs and `/main` have none.
    pub fn parent(self) -> Option<Self> {
        self.parent_path().map(|path| Self(path.into()))
    }

    pub(super) fn parent_path(self) -> Option<&'static str> {
        self.as_str().rsplit_once('/').map(|(path, _)| path).filter(|path| !path.is_empty())
    }

    /// The last step of a path, or the whole of a plug.
    pub fn name(self) -> &'static str {
        let text = self.as_str();
        text.rsplit_once('/').map_or(text, |(_, name)| name)
    }

    /// Whether this is a plug rather than a path.
    pub fn is_plug(self) -> bool {
        !self.as_str().starts_with('/')
    }

    /// The whole path, or the plug's name.
    pub fn as_str(self) -> &'static str {
        self.0.as_str()
    }

    /// How many packages enclose this one.
    pub(super) fn depth(self) -> usize {
        self.as_str().matches('/').count().saturating_sub(1)
    }
}

impl Hash for Symbol {
    /// Hashes the address, which spares the linker a cache miss for each relocation.
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.0.as_char_ptr().addr());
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

/// Two leading underscores would be read as an annotation.
fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && !name.starts_with("__")
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
