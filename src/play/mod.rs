//! Runs a story file.
