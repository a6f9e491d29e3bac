//! Kinds: the types of Inform, how they are written, how they relate, and their dimensions.
//!
//! A [`Kind`] is a small value that means something beside the table of [`Kinds`].

mod arrays;
mod builtin;
mod dimensions;
mod files;
mod kind;
mod lattice;
mod naming;
mod problem;
mod reading;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod variables;

pub use dimensions::{Intermediate, Operation};
pub use files::{KindFileError, RuntimeFacts};
pub use kind::{Kind, KindId};
pub use lattice::Compatibility;
pub use problem::KindProblem;
pub use reading::Letters;
pub use table::{KindGroup, KindInfo, Kinds};
pub use variables::{KindBindings, KindVariable};
