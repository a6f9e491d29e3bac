//! Which queries each sort of edit runs, and that a larger story runs no more.

#[path = "../../benches/support/stories.rs"]
mod stories;

use std::collections::BTreeMap;

use expect_test::expect_file;
use rejoinder::emit::Edition;
use rejoinder::project::{Options, Project};

use self::stories::{EDITS, Edit, change, story, with_practice};
use crate::support::{LIBRARY, Sandbox, png};

const MAIN: &str = "story.ni";
const TIDES: &str = "story.materials/Extensions/Rejoinder/Tides.i7x";

/// Kinds for figures, which the built-in library lacks.
const FULLER: &str = include_str!("../cases/fuller.txt");
const EXTENSIONS: &str = r#"
//- story.materials/Extensions/Rejoinder/Tides.i7x
Tides by Rejoinder begins here.

The trial-tide is a number that varies.

After dropping the trial-oar: say "It floats."

Tides ends here.
//- story.materials/Extensions/Rejoinder/Buoys.i7x
Buoys by Rejoinder begins here.

A trial-buoy is a kind of thing.

Buoys ends here.
"#;
const FITTINGS: &str =
    "Include Tides by Rejoinder.\n\nFigure of Chart is the file \"chart.png\".\n";

/// Those that need more files than the main one, each with the file that it is made in.
const WIDER_EDITS: [(&str, Edit); 4] = [
    (MAIN, change("new figure", "[More to come.]", "$\n\nFigure of Map is the file \"map.png\".")),
    (MAIN, change("new extension", "[More to come.]", "$\n\nInclude Buoys by Rejoinder.")),
    (TIDES, change("wording in an extension", "It floats", "$ away")),
    (TIDES, change("declaration in an extension", "that varies.", "$ A thing can be awash.")),
];

fn build(project: &Project) -> Vec<u8> {
    let (diagnostics, file) = project.build(&Edition::default());
    file.unwrap_or_else(|| panic!("{diagnostics:?}"))
}

fn lay_out(rooms: usize) -> Sandbox {
    let sandbox = Sandbox::with(&[(MAIN, &(with_practice(&story(rooms)) + FITTINGS))]);
    let files = [FULLER, EXTENSIONS].into_iter().flat_map(|it| it.split("//- ").skip(1));
    files.filter_map(|it| it.split_once('\n')).for_each(|(name, text)| sandbox.write(name, text));
    for name in ["chart", "map"] {
        sandbox.write(&format!("story.materials/Figures/{name}.png"), png(2, 2));
    }
    sandbox
}

fn open(sandbox: &Sandbox) -> Project {
    let options = Options { internal: Some(LIBRARY.into()), ..Options::default() };
    Project::open(&sandbox.path(MAIN), options).unwrap()
}

/// A paragraph for each edit, which is undone before the next. `check` is given each edited story and its file.
fn queries(rooms: usize, check: impl Fn(&Sandbox, &Edit, Vec<u8>)) -> String {
    let sandbox = lay_out(rooms);
    let mut project = open(&sandbox);
    project.tidy();
    let original = build(&project);
    let mut save = |name: &str, text: &str| {
        sandbox.write(name, text);
        project.recording(|project| {
            project.refresh([sandbox.path(name)]);
            build(project)
        })
    };
    let wider = WIDER_EDITS.iter().map(|(name, edit)| (*name, edit));
    let paragraphs = EDITS.iter().map(|edit| (MAIN, edit)).chain(wider).map(|(name, edit)| {
        let text = sandbox.read(name);
        let (file, executions) = save(name, &edit.made_in(&text, 1));
        check(&sandbox, edit, file);
        assert!(save(name, &text).0 == original, "undoing {}", edit.name);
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
    let ran = queries(10, |sandbox, edit, file| {
        assert!(file == build(&open(sandbox)), "{}", edit.name);
    });
    expect_file!["edits.txt"].assert_eq(&ran);
}

#[test]
fn a_story_ten_times_the_size_runs_the_same_queries() {
    expect_file!["edits.txt"].assert_eq(&queries(100, |_, _, _| {}));
}
