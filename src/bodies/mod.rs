//! What rules, phrases and texts say, one at a time.

pub mod mentions;
