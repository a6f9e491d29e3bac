//! An incremental compiler and language server for Inform 7.
//!
//! A [`project::Project`] reads a story from its files and keeps the inputs in [`db`] up to date. A
//! program can also set those inputs itself, with no source text. Either way, whatever is emitted
//! is a memoized query, and a change runs only the queries that it touches.
//!
//! ```
//! use rejoinder::db::{ArrayContents, ArrayEntries, Column, Database, Home, Item, Module};
//! use rejoinder::db::{ResponseCue, Rule, Story, Table, Text};
//! use rejoinder::emit::textual_inter;
//! use rejoinder::inter::{Array, Symbol};
//! use rejoinder::salsa::Setter;
//! use rejoinder::syntax::{Letter, TableTitle, words};
//!
//! let mut db = Database::default();
//! let module = Module::source_text(&db);
//!
//! // A rule that is defined in Inter, with one response.
//! let rule = Rule::builder(Home::new(module, "gull rule"), words("gull rule"))
//!     .function(Some("GULL_R".into()))
//!     .new(&db);
//! let text = Text::new(&db, Home::new(module, "gull rule A"), "Caw.".into());
//! let cue = ResponseCue::new(&db, rule, Letter::new('A').unwrap(), text);
//! rule.set_cues(&mut db).to(vec![cue]);
//!
//! // An array that is built here.
//! let name = Symbol::module("source_text").child("tides").child("heights");
//! let tides = ArrayContents::new(&db, Array::words(name, None).values([4, 7]).finish());
//!
//! // A table. Its column is an array too, whose entries are written as the source writes them.
//! let cells = |cells: [&str; 2]| ArrayEntries::Written(cells.map(words).into());
//! let fees = ArrayContents::with_entries(&db, cells(["10", "25"]));
//! let title = TableTitle::of(&words("Table of Fares")).unwrap();
//! let table = Table::new(&db, Home::new(module, "table of fares"), title);
//! let column = Column::new(&db, table, 0, words("fee"), fees);
//! table.set_columns(&mut db).to(vec![column]);
//!
//! Story::builder().items(vec![Item::Rule(rule), Item::Table(table)]).arrays(vec![tides]).new(&db);
//! assert!(textual_inter(&db).contains("Caw."));
//!
//! // Rewording the response leaves its launcher, its rule's handler and the array alone.
//! text.set_content(&mut db).to("Squawk!".into());
//! let (inter, executed) = db.recording(|| textual_inter(&db));
//! let ran = |query: &str| executed.iter().any(|execution| execution.query == query);
//! assert!(inter.contains("Squawk!") && ran("response_text"));
//! assert!(!ran("response_launcher") && !ran("response_handler") && !ran("array_package"));
//!
//! // Changing the array leaves the response alone.
//! tides.set_constant(&mut db).to(Array::words(name, None).values([4, 7, 2]).finish());
//! let (_, executed) = db.recording(|| textual_inter(&db));
//! let queries: Vec<&str> = executed.iter().map(|execution| execution.query.as_str()).collect();
//! assert_eq!(queries, ["array_package", "printed_array"]);
//!
//! // Changing a cell runs the same query, for that column alone.
//! fees.set_entries(&mut db).to(cells(["10", "30"]));
//! let (inter, executed) = db.recording(|| textual_inter(&db));
//! assert!(inter.contains("10, 30"));
//! assert_eq!(executed.iter().filter(|execution| execution.query == "array_package").count(), 1);
//! ```

mod abi;
mod backend;
mod bodies;
pub mod cli;
mod dap;
pub mod db;
mod debug;
pub mod diagnostic;
mod disk;
pub mod emit;
#[doc(hidden)]
pub mod explanation;
mod ide;
mod iff;
mod index;
pub mod inter;
mod lower;
mod lsp;
mod model;
mod parallel;
pub mod play;
pub mod project;
mod release;
mod schedule;
mod serve;
mod skein;
pub mod syntax;
mod template;
mod testing;

/// Its `Setter` is needed to change an input.
pub use salsa;

/// The stack that the deepest source within the limits on nesting needs, with room to spare.
const STACK_SIZE: usize = 64 << 20;

/// Starts a thread that is fit to run queries on.
fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> std::thread::JoinHandle<T> {
    let builder = std::thread::Builder::new().stack_size(STACK_SIZE);
    builder.spawn(work).expect("the system refused to start a thread")
}

/// For a property test that tries the same cases in every run.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
