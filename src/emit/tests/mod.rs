//! Tests of what is emitted, on stories that use the built-in library.

mod code;
mod edits;
mod parsing;
mod time;

use crate::project::fixture::Fixture;

/// A story that can also speak of scenes, times and topics.
fn with_more_kinds(story: &str) -> Fixture {
    Fixture::built_in(&format!("{story}\n{}", include_str!("more_kinds.txt")))
}
