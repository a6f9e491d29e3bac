//! Tests of the library as a whole, and of the real binary.

mod arrays;
mod cli;
mod layers;
mod lsp;
mod playing;
mod support;
