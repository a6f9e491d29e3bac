//! The story as a whole: its modules, its kits, and how it is to be built.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use super::{ArrayContents, Db, Item};
use crate::syntax::Opening;

/// The root input. A database has one, which [`Story::get`] finds.
#[salsa::input(singleton, debug)]
pub struct Story {
    /// In reading order: each extension where it is included, less what its headings leave out.
    #[default]
    #[returns(deref)]
    pub items: Vec<Item>,
    /// Arrays that a program has built, beside those that the items give.
    #[default]
    #[returns(deref)]
    pub arrays: Vec<ArrayContents>,
    /// In order of first inclusion, with the source text last.
    #[default]
    #[returns(deref)]
    pub modules: Vec<Module>,
    /// In order of priority, the most basic first.
    #[default]
    #[returns(deref)]
    pub kits: Vec<Kit>,
    /// The files of a library whose Inform 6 is one program, which inclusions are spliced into.
    #[default]
    #[returns(deref)]
    pub template: Vec<KitFile>,
    #[default]
    #[returns(copy)]
    pub library: Library,
    #[default]
    #[returns(copy)]
    pub build: Build,
    /// Whether code has landmarks for a debugger. The story file is the same either way.
    #[default]
    #[returns(copy)]
    pub is_marked: bool,
    /// Most queries read it, so give it high durability.
    #[default]
    #[returns(copy)]
    pub release: Release,
}

/// The release of Inform whose library a story is written for. Only `abi` tells them apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Release {
    /// Inform 10.1.
    #[default]
    V10_1,
    /// Inform 9.3, which is better known by its build number, 6M62.
    V9_3,
}

/// Which library a story stands on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Library {
    /// None was found, or some extension was not: a name that is unknown may yet be right.
    #[default]
    Absent,
    /// Basic Inform alone.
    Basic,
    /// Basic Inform and the Standard Rules.
    Standard,
}

/// What a story file is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Build {
    /// With the debugging commands, and what is not for release.
    #[default]
    Debug,
    /// For players.
    Release,
}

/// The source text, or one extension.
#[salsa::input(debug)]
pub struct Module {
    pub label: Label,
    /// `None` for the source text.
    pub extension: Option<Opening>,
    #[returns(copy)]
    pub origin: Origin,
}

/// Where a file was found. The order is that of the search for an extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Origin {
    /// The project's own source and materials.
    Project,
    /// The user's folder of extensions.
    External,
    /// Inform's library.
    Internal,
}

impl Module {
    /// Makes the module of a story's own source text.
    pub fn source_text(db: &dyn Db) -> Module {
        Module::new(db, Label::new("source text"), None, Origin::Project)
    }
}

/// A library of Inform 6 code that a story is linked with.
#[salsa::input(debug)]
pub struct Kit {
    pub name: SmolStr,
    /// The files that declare its kinds, in the order they are to be read.
    #[returns(deref)]
    pub kind_files: Vec<KitFile>,
    /// Its `.i6t` files, in the order they are to be read.
    #[returns(deref)]
    pub sections: Vec<KitFile>,
}

/// One file of a kit, or of a template.
#[salsa::input(debug)]
pub struct KitFile {
    pub path: std::path::PathBuf,
    #[returns(deref)]
    pub text: Arc<str>,
}

/// What an input is called in Inter: lower-case letters, digits and underscores, made from its own
/// words. No two inputs of one sort in one module may share one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(SmolStr);

impl Label {
    /// Longer words are cut, and end with a hash of the whole so that they stay apart.
    const LIMIT: usize = 56;

    /// The label that these words ask for.
    pub fn new(words: &str) -> Label {
        let mut label = String::with_capacity(words.len());
        for character in words.bytes().map(char::from).filter(|&character| character != '\'') {
            if character.is_ascii_alphanumeric() {
                label.push(character.to_ascii_lowercase());
            } else if !label.is_empty() && !label.ends_with('_') {
                label.push('_');
            }
        }
        let label = label.trim_end_matches('_');
        let start = if label.starts_with(char::is_alphabetic) { "" } else { "n" };
        Label(match label.get(..Label::LIMIT).filter(|kept| kept.len() < label.len()) {
            Some(kept) => {
                // Unlike the hashers of hash maps, this is the same on every machine.
                let hash = const_fnv1a_hash::fnv1a_hash_str_32(label) >> 8;
                format_smolstr!("{start}{}_{hash:06x}", kept.trim_end_matches('_'))
            }
            None if start.is_empty() => label.into(),
            None => format_smolstr!("{start}{label}"),
        })
    }

    /// The label of the `ordinal`th input, counting from zero, to ask for this one. Words never
    /// give a doubled underscore, so the result is no other's label.
    pub(crate) fn numbered(&self, ordinal: u32) -> Label {
        match ordinal {
            0 => self.clone(),
            _ => Label(format_smolstr!("{self}__{}", ordinal + 1)),
        }
    }

    /// The label of a part of this input, such as its second text.
    pub(crate) fn member(&self, role: &str) -> Label {
        Label(format_smolstr!("{self}_{role}"))
    }

    /// A number to stand for what has this label. Two labels may, rarely, give the same.
    pub(crate) fn id(&self) -> u32 {
        rustc_hash::FxBuildHasher.hash_one(self) as u32
    }

    /// As it is written in Inter.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
