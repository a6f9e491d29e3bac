//! An incremental compiler and language server for Inform 7.

pub mod bodies;
pub mod cli;
pub mod db;
pub mod diagnostic;
pub mod emit;
pub mod glulx;
pub mod ide;
pub mod inter;
pub mod link;
pub mod lsp;
pub mod model;
pub mod play;
pub mod project;
pub mod syntax;

/// The stack that the deepest source within the limits on nesting needs, with room to spare.
const STACK_SIZE: usize = 64 << 20;

/// Starts a thread that is fit to run queries on.
fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> std::thread::JoinHandle<T> {
    let builder = std::thread::Builder::new().stack_size(STACK_SIZE);
    builder.spawn(work).expect("the system refused to start a thread")
}
