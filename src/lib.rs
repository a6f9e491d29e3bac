//! An incremental compiler and language server for Inform 7.
pub mod inter;
