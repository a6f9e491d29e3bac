//! Queries from the inputs and the model to Inter packages.

pub(crate) mod access;
pub(crate) mod arithmetic;
mod arrays;
pub(crate) mod code;
pub(crate) mod constants;
mod counting_texts;
pub(crate) mod grammar;
pub(crate) mod i6;
pub(crate) mod inclusions;
pub(crate) mod landmarks;
pub(crate) mod names;
pub(crate) mod notations;
pub(crate) mod paths;
pub(crate) mod probes;
mod program;
mod quotations;
pub(crate) mod replaced_sections;
pub(crate) mod responses;
pub(crate) mod rulebooks;
pub(crate) mod rules;
pub(crate) mod runtime;
mod story;
pub(crate) mod tables;
pub(crate) mod template;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod timeline;

pub(crate) use program::{Task, inter_listing, item_packages, prepare_inter};
pub use program::{all_packages, textual_inter};
pub use story::Edition;
pub(crate) use story::{intake, prepare_code, prepare_kit, story_file};
