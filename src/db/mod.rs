//! The database and its inputs.
//!
//! A [`Story`] lists its [`Item`]s in reading order, and each item is an input of its own. The
//! reconciler in [`project`](crate::project) sets them from source text; a program may set them
//! directly instead. An input is made by `new`, which takes its fields in order, or by `builder`,
//! which takes those that have no default. Each field has a getter and a `set_…`. Setters do not
//! compare, so set only what has changed.

#[expect(missing_docs, reason = "salsa gives its constructors and setters none")]
mod arrays;
mod database;
#[expect(missing_docs, reason = "salsa gives its constructors and setters none")]
mod items;
pub(crate) mod journal;
pub(crate) mod shelf;
mod site;
#[expect(missing_docs, reason = "salsa gives its constructors and setters none")]
mod story;

pub use arrays::{ArrayContents, ArrayEntries};
pub use database::{Database, Db, Execution};
pub use items::{
    ArrayDeclaration, Assertion, Column, Equation, Heading, Home, Inclusion, Item, Phrase,
    Replacement, ResponseCue, Rule, Table, Text,
};
pub(crate) use site::{Anchor, Finding, Site};
pub use story::{Build, Kit, KitFile, Label, Library, Module, Origin, Release, Story};
