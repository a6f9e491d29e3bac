//! The Index and the map of a story, as data and as HTML.
//!
//! A [`Page`] is a list of entries, and an entry with a [`Topic`] unfolds into an article. Each list
//! and each article is a query with no position in it, so an edit works out again only those that
//! it touched. [`html`] looks up the lines last of all.

mod entry;
pub(crate) mod html;
pub(crate) mod map;
mod page;
mod pages;
mod prose;
mod search;
#[cfg(test)]
mod tests;
mod topic;

pub(crate) use self::page::Page;
pub(crate) use self::topic::Topic;
