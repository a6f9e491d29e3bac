//! Queries from the inputs and the model to Inter packages.

pub mod access;
pub mod arithmetic;
pub mod code;
pub mod constants;
pub mod grammar;
pub mod i6;
pub mod inclusions;
pub mod names;
pub mod paths;
mod program;
pub mod responses;
pub mod rules;
pub mod runtime;
pub mod schedule;
mod story;
pub mod tables;
pub mod text;
pub mod units;

pub use program::{array_package, item_packages, textual_inter};
pub use story::{Edition, Unlinkable, quoted_sites, story_file};
