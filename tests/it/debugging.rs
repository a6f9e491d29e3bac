//! The debugger: questions in `play`, the places of problems, `profile`, `test --coverage` and `dap`.

mod adapter;
mod client;
mod conditions;
mod measuring;
mod misreadings;
mod problems;
mod questions;
mod reasons;
mod replays;

use crate::support::Sandbox;

const LIGHTHOUSE: &str = include_str!("../../testdata/Lighthouse.ni");

/// The example of `docs/debugging.md`, with more paragraphs after it.
fn lighthouse(more: &str) -> Sandbox {
    Sandbox::with(&[("story.ni", &format!("{LIGHTHOUSE}\n{more}\n"))])
}

fn played(sandbox: &Sandbox, flags: &[&str], typed: &str) -> String {
    let (transcript, _) =
        sandbox.play(&[&["play", "story.ni"], flags].concat(), &typed.replace(" / ", "\n"));
    without_library_lines(&transcript[transcript.find('>').unwrap()..].replace("\n\n", "\n"))
}

fn asked(more: &str, typed: &str) -> String {
    played(&lighthouse(more), &[], typed)
}

/// The `--internal` of each of Inform's libraries that is on this machine.
fn informs() -> Vec<String> {
    let Ok(current) = std::env::var("INFORM_INTERNAL") else { return Vec::new() };
    let earlier = std::path::Path::new(&current).join("../../retrospective/6M62/Internal");
    let earlier = earlier.canonicalize().ok().map(|it| it.display().to_string());
    [current].into_iter().chain(earlier).collect()
}

/// So that an edit to the library changes no snapshot.
fn without_library_lines(text: &str) -> String {
    let mut pieces = text.split(".i7x:");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |all, piece| {
        all + ".i7x" + piece.trim_start_matches(|it: char| it.is_ascii_digit())
    })
}
