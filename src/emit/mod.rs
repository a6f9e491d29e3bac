//! Queries from the inputs and the model to Inter packages.

pub mod i6;
