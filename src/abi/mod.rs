//! What compiled code and Inform's library must agree on: names, calls and layouts.
//!
//! They differ between releases of Inform, and this is the only module that spells one or asks
//! which [`Release`] a story is for. The rest of the compiler goes through an [`Abi`], where
//! `abi.actor` is a name and `abi.copy_block(to, from)` is a call. What the Inform 6 language itself
//! names is the same in every release, and is in [`INFORM6`], [`VENEER`] and [`memory`].

mod blocks;
mod built_in;
mod conventions;
mod english;
mod exports;
mod inform6;
mod intrinsics;
pub(crate) mod kind_files;
mod kinds;
mod kits;
mod library;
pub(crate) mod memory;
mod support;
mod table;
mod template;
mod watching;
mod withdrawn;

use std::sync::LazyLock;

use smol_str::SmolStr;

pub(crate) use blocks::{ColumnTraits, RelationBitmap, RelationRecord};
pub(crate) use built_in::{BUILT_IN_FILES, beyond_built_in};
pub(crate) use conventions::{EntryAccess, Pairing, Question, Trace};
pub(crate) use english::English;
pub(crate) use exports::{Configuration, Exports, FrameOwner, NounNeeds};
pub(crate) use inform6::{INFORM6, Inform6, PropertyValue, VENEER, Veneer, WORD_SIZE, property_of};
pub(crate) use intrinsics::{Inquiry, Intrinsic, Manner};
pub(crate) use kinds::KindIdentifiers;
pub(crate) use kits::Abi;
pub(crate) use library::{BASIC_KIT, KitNames, PUBLISHED};
pub(crate) use support::{Support, SupportFile};
pub(crate) use template::{Filling, Template};
pub(crate) use watching::{Hook, LIST_PREFACES, PROBLEM_OPENINGS};
pub(crate) use withdrawn::Withdrawn;

use crate::db::{Db, Release, Story};
use crate::inter::Symbol;
use crate::syntax::i6::Definitions;

/// The agreement with the release of Inform that the story is for.
pub(crate) fn abi(db: &dyn Db) -> &'static Abi {
    Abi::of(Story::get(db).release(db))
}

/// The names that are defined before any of the story's Inform 6 is read.
pub(crate) fn architecture(db: &dyn Db) -> Definitions {
    abi(db).architecture(Story::get(db).build(db))
}

/// The plug for a name that source text or a kind file gives. It takes no `&str`, and so no literal.
pub(crate) fn plug(name: &SmolStr) -> Symbol {
    Symbol::plug(name)
}

impl Abi {
    /// The agreement with one release of Inform.
    pub(crate) fn of(release: Release) -> &'static Abi {
        static V10_1: LazyLock<Abi> = LazyLock::new(Abi::new);
        static V9_3: LazyLock<Abi> = LazyLock::new(Abi::of_template);
        match release {
            Release::V9_3 => &V9_3,
            Release::V10_1 => &V10_1,
        }
    }
}
