//! Tests of the model, on stories that use a miniature library.

mod edits;
mod meanings;
mod mistakes;
mod outline;
mod replays;
mod start;

use crate::model;
use crate::project::fixture::Fixture;

/// A story whose library has rooms, things, doors, four directions and a player.
pub(crate) fn miniature(story: &str) -> Fixture {
    Fixture::new(&format!("{story}\n{}", include_str!("miniature.txt")))
}

/// What the story declares, and then its mistakes.
pub(super) fn report(fixture: &Fixture) -> String {
    outline::of(fixture.db(), model::model(fixture.db())) + &fixture.show(&fixture.diagnostics())
}
