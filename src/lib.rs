//! An incremental compiler and language server for Inform 7.

pub mod bodies;
pub mod cli;
pub mod db;
pub mod diagnostic;
pub mod emit;
pub mod glulx;
pub mod ide;
pub mod inter;
pub mod link;
pub mod model;
pub mod play;
pub mod project;
pub mod syntax;
