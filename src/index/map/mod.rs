//! The map: which rooms lead where, a place for each, and a drawing of them.
//!
//! The layout is a query over the [`plan`] alone, which has no names or texts in it.
//! So it runs again only when a room or a passage comes, goes or changes.

mod drawing;
mod layout;
mod passages;
mod plan;
mod sheet;
#[cfg(test)]
mod tests;

pub(super) use self::drawing::clipped;
pub(crate) use self::drawing::{STYLE, drawing, room_names, svg_file};
pub(super) use self::plan::{region_of, through};

/// A square of the grid that rooms are laid out on. East and south are positive.
type Cell = [i32; 2];
