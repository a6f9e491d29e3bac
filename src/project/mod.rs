//! Finds and reads the files of a project, and turns edits into setter calls.

pub mod kits;
