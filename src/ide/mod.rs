//! Answers about a project as plain data, for an editor or any other program.
//!
//! Each takes a [`Snapshot`](crate::project::Snapshot), and byte offsets within its files.

mod actions;
mod completion;
mod folding;
mod highlight;
mod hover;
mod navigation;
mod occurrences;
mod rename;
pub mod responses;
mod symbols;
#[cfg(test)]
mod tests;
mod tokens;

pub use actions::{Action, Effect, actions, inter_at};
pub use completion::{Completion, completions};
pub use folding::{Fold, FoldKind, folds};
pub use highlight::{Highlight, highlights};
pub use hover::{Hover, hover};
pub use navigation::{definitions, references};
pub use occurrences::Sort;
pub use rename::{RenameError, renamable, rename};
pub use symbols::{Symbol, outline, search_symbols};
use text_size::TextSize;

use crate::project::{FileId, Span};

/// A point between two characters of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub file: FileId,
    pub offset: TextSize,
}

/// Text to put in place of a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}
