//! Answers about a project as plain data, for an editor or any other program.
//!
//! Each takes a [`Snapshot`](crate::project::Snapshot), and byte offsets within its files.

mod actions;
mod completion;
mod declared;
mod describing;
mod folding;
mod forms;
mod highlight;
mod hover;
mod navigation;
mod occurrences;
mod rename;
pub(crate) mod responses;
mod running_order;
mod signatures;
mod symbols;
mod target;
#[cfg(test)]
mod tests;
mod tokens;
mod typing;

use self::target::Target;
pub(crate) use actions::{Action, Effect, actions, inter_at};
pub(crate) use completion::{Completion, completions};
pub(crate) use describing::preposition;
pub(crate) use folding::{FoldKind, folds};
pub(crate) use highlight::{Highlight, highlights};
pub(crate) use hover::{Hover, hover, place, undocumented};
pub(crate) use navigation::{definitions, references};
pub(crate) use rename::{Renaming, renamable, rename};
pub(crate) use running_order::{ListedRule, Stage, may_apply, running_order};
pub(crate) use signatures::{SignatureHelp, signature_help};
pub(crate) use symbols::{Symbol, outline, search_symbols};
pub(crate) use target::Sort;
use text_size::TextSize;
pub(crate) use typing::is_outside_bodies;

pub(crate) use crate::project::Edit;
use crate::project::FileId;

/// A point between two characters of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub file: FileId,
    pub offset: TextSize,
}
