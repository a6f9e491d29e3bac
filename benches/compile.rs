//! Cold and per-edit times, for Inter and for a story file, at two sizes ten times apart.
//!
//! Set `INFORM_INTERNAL` to measure with Inform's library, and not the built-in one.

mod support;

use std::hint::black_box;
use std::time::Instant;

use rejoinder::emit::Edition;
use rejoinder::project::{Options, Project};

/// As the binary has.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: usize = 9;

/// Each edit's name, the words that it follows, and what it adds, with `#` for the round.
const EDITS: [(&str, &str, &str); 5] = [
    ("response", "Cask 1 will not", " #"),
    ("cell", "salt for berth 1", " #"),
    ("body", "let the load be the weight of the noun", " plus #"),
    ("comment", "called weight.", " [#]"),
    ("new thing", "Section 1 - Berth1", "\n\nThe oar# is in Berth0."),
];

type Job = fn(&Project);

fn emit(project: &Project) {
    assert_eq!(project.diagnostics().iter().find(|diagnostic| diagnostic.is_error()), None);
    black_box(project.inter());
}

fn build(project: &Project) {
    black_box(project.build(&Edition::default()).1.expect("the story should build"));
}

fn median(mut work: impl FnMut(usize)) -> f64 {
    let time = |round| {
        let start = Instant::now();
        work(round);
        start.elapsed()
    };
    support::percentile(&mut (1..=ROUNDS).map(time).collect::<Vec<_>>(), 50)
}

fn measure(rooms: usize, job: Job) -> Vec<f64> {
    let (folder, story) = (tempfile::tempdir().unwrap(), support::story(rooms));
    let path = folder.path().join("story.ni");
    std::fs::write(&path, &story).unwrap();
    let options = Options { internal: Some(support::library()), ..Options::default() };
    let open = || {
        let project = Project::open(&path, options.clone()).unwrap();
        job(&project);
        project
    };
    let mut opened = Vec::new();
    let cold = median(|_| opened.push(open()));
    let mut project = opened.swap_remove(0);
    drop(opened);
    let edits = EDITS.map(|(_, place, addition)| {
        median(|round| {
            let addition = addition.replace('#', &round.to_string());
            project.set_text(&path, &story.replacen(place, &format!("{place}{addition}"), 1));
            job(&project);
        })
    });
    [cold].into_iter().chain(edits).collect()
}

fn main() {
    let names: String = EDITS.iter().map(|(name, ..)| format!("{name:>11}")).collect();
    println!("{:<18}{:>11}{names}", "median, in ms", "cold");
    for (name, job) in [("emit", emit as Job), ("build", build)] {
        for rooms in [100, 1000] {
            let times: String =
                measure(rooms, job).iter().map(|ms| format!("{ms:>11.1}")).collect();
            println!("{name:<6}{rooms:>5} rooms {times}");
        }
    }
}
