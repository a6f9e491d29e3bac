//! Answers about a project as plain data, for an editor or any other program.

pub mod responses;
