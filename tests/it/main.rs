//! Tests of the library as a whole, and of the real binary.

mod arrays;
mod cli;
mod debugging;
mod edits;
mod kit_names;
mod layers;
mod lsp;
mod playing;
mod sources;
mod support;
mod workbench;
