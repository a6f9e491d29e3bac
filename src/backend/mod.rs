//! From Inter to a story file. Nothing here knows Inform 7.
//!
//! Code is generated before linking, with relocations, so that it does not depend on where anything is.

pub(crate) mod glulx;
pub(crate) mod link;
pub(crate) mod optimise;
