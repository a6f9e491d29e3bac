//! What declarations mean.

pub mod actions;
pub mod english;
pub mod equations;
pub mod grammar;
pub mod kinds;
pub mod literals;
pub mod outline;
pub mod phrases;
pub mod responses;
pub mod rules;
pub mod tables;
pub mod world;
