//! Which queries each sort of edit runs, and that a larger story runs no more.

#[path = "../../benches/support/stories.rs"]
mod stories;

use std::collections::BTreeMap;

use expect_test::expect_file;
use rejoinder::emit::Edition;
use rejoinder::project::{Options, Project};

use self::stories::{EDITS, story, with_practice};
use crate::support::{LIBRARY, Sandbox};

fn build(project: &Project) -> Vec<u8> {
    let (diagnostics, file) = project.build(&Edition::default());
    file.unwrap_or_else(|| panic!("{diagnostics:?}"))
}

fn open(sandbox: &Sandbox) -> Project {
    let options = Options { internal: Some(LIBRARY.into()), ..Options::default() };
    Project::open(&sandbox.path("story.ni"), options).unwrap()
}

/// A paragraph for each edit, which is undone before the next. `check` is given each text and its file.
fn queries(rooms: usize, check: impl Fn(&str, Vec<u8>)) -> String {
    let text = with_practice(&story(rooms));
    let sandbox = Sandbox::with(&[("story.ni", &text)]);
    let mut project = open(&sandbox);
    project.tidy();
    let mut save = |text: &str| {
        project.recording(|project| {
            project.set_text(&sandbox.path("story.ni"), text);
            build(project)
        })
    };
    let (original, _) = save(&text);
    let paragraphs = EDITS.iter().map(|edit| {
        let edited = edit.made_in(&text, 1);
        let (file, executions) = save(&edited);
        check(&edited, file);
        assert!(save(&text).0 == original, "undoing {}", edit.name);
        let mut counts = BTreeMap::<&str, u32>::new();
        executions.iter().for_each(|it| *counts.entry(&it.query).or_default() += 1);
        // Where a batch ends is a matter of chance, so an edit falls in one batch or in two.
        let is_of_batch = |query: &str| query.starts_with("batch_") || query == "listed_rules";
        let by_batch = counts.extract_if(.., |query, _| is_of_batch(query));
        by_batch.for_each(|(query, count)| assert!(count <= 2, "{query}×{count}: {}", edit.name));
        let named = counts.iter().map(|(query, &count)| match count {
            1 => query.to_string(),
            _ => format!("{query}×{count}"),
        });
        let list = textwrap::fill(&named.collect::<Vec<_>>().join(" "), 100);
        format!("# {}: {}\n{list}\n", edit.name, counts.values().sum::<u32>())
    });
    paragraphs.collect::<Vec<_>>().join("\n")
}

#[test]
fn each_edit_gives_the_file_of_a_fresh_build() {
    let ran = queries(10, |text, file| {
        assert!(file == build(&open(&Sandbox::with(&[("story.ni", text)]))), "{text}");
    });
    expect_file!["edits.txt"].assert_eq(&ran);
}

#[test]
fn a_story_ten_times_the_size_runs_the_same_queries() {
    expect_file!["edits.txt"].assert_eq(&queries(100, |_, _| {}));
}
