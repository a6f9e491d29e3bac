//! The `rejoinder` command.

/// A build makes millions of small values, on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    rejoinder::cli::run()
}
