//! Queries from the inputs and the model to Inter packages.

pub mod constants;
pub mod i6;
pub mod names;
pub mod paths;
pub mod tables;
pub mod text;
