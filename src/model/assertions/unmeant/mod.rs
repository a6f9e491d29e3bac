//! Declarations that are legal, and plainly not what was meant.

pub(super) mod likenesses;
mod sentences;
