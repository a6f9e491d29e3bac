//! Tables: their paragraphs joined, their cells read, and the kind of each column.
//!
//! The shape of the tables is worked out without reading a cell, so an edit to a cell reaches only
//! the queries for its own column.

mod heading;
mod joining;
mod problem;

pub use heading::ColumnHeading;
pub use joining::{
    JoinedColumn, JoinedTable, Tables, joined_column, joined_table, row_count, tables,
};
pub use problem::TableProblem;
