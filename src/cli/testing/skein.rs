//! Plays the Skein's threads against the text that the author has blessed.

use std::path::Path;

use super::{Verdict, difference};
use crate::cli::Failure;
use crate::cli::report::shown;
use crate::play::Watcher;
use crate::project::Project;
use crate::skein::{Knot, Skein};
use crate::testing::knots::{command, essence, pauses_of};
use crate::testing::threads::{Reply, Subject, Threads};

/// How many commands are shown to tell which knot is meant.
const TRAIL: usize = 4;
/// By this comment an author has the Skein left out of every run.
const SKIP: &str = "[skip: skein]";

fn is_skipped(project: &Project) -> bool {
    let bare = |comment: &str| comment.replace(char::is_whitespace, "").to_lowercase();
    project.main_comments().any(|comment| bare(comment) == bare(SKIP))
}

/// `None` if the Skein has no commands and nothing blessed, as in a new project.
pub(super) fn test(
    path: &Path,
    project: &Project,
    subject: &Subject<'_>,
    watcher: &mut impl Watcher,
) -> Result<Option<Verdict>, Failure> {
    if is_skipped(project) {
        return Ok(Some(Verdict { name: shown(path), result: Ok(format!("left out, by {SKIP}")) }));
    }
    let file = std::fs::read(path).map_err(|source| Failure::Read { path: path.into(), source })?;
    let verdict = |result: Result<String, String>| {
        let result = result.map_err(|failure| {
            format!(
                "{failure}\nIf the Skein is out of date, bless it in Inform, pass --no-skein, \
                 or write {SKIP} in the source."
            )
        });
        Ok(Some(Verdict { name: shown(path), result }))
    };
    let skein = match Skein::read(&file) {
        Ok(skein) => skein,
        Err(malformed) => return verdict(Err(malformed.to_string())),
    };
    let is_blessed = |knot: &Knot| !knot.blessed.trim().is_empty();
    let blessed = skein.knots.iter().filter(|knot| is_blessed(knot)).count();
    match (blessed, skein.knots.len()) {
        (0, ..2) => return Ok(None),
        (0, knots) => return verdict(Ok(format!("none of its {knots} knots is blessed"))),
        _ => {}
    }
    let (mut threads, mut steps) = (Threads::new(pauses_of(&skein)), Vec::<usize>::new());
    let is_needed = skein.leading_to(is_blessed);
    for (knot, &is_needed) in skein.knots.iter().zip(&is_needed) {
        let parent = knot.parent.filter(|_| is_needed);
        steps.push(parent.map_or(Threads::OPENING, |it| threads.after(steps[it], &command(knot))));
    }
    let replies = threads.play(subject, watcher)?;
    let needed = (0..steps.len()).filter(|&index| is_needed[index]);
    let faults = needed.filter_map(|index| {
        let fault = fault(&skein.knots[index], replies[steps[index]].as_ref()?)?;
        Some(format!("{}: {fault}", place(&skein, index)))
    });
    let faults: Vec<String> = faults.collect();
    verdict(match faults.len() {
        0 => Ok(format!("ok, with {blessed} of its {} knots blessed", steps.len())),
        count => Err(format!("at {count} of its knots\n{}", faults.join("\n"))),
    })
}

fn fault(knot: &Knot, reply: &Reply) -> Option<String> {
    let [blessed, played] = [&knot.blessed, &reply.main_text].map(|text| essence(text));
    let differs = !knot.blessed.trim().is_empty() && blessed != played;
    let differences = || format!("it is not as blessed\n{}", difference(&blessed, &played));
    reply.fault.clone().or_else(|| differs.then(differences))
}

fn place(skein: &Skein, index: usize) -> String {
    let upward = std::iter::successors(Some(index), |&it| skein.knots[it].parent);
    let mut commands: Vec<&str> = upward.map(|it| skein.knots[it].command.as_str()).collect();
    commands.pop();
    let turn = commands.len();
    commands.truncate(TRAIL);
    commands.reverse();
    let label = Some(&skein.knots[index].label).filter(|it| !it.is_empty());
    let label = label.map(|label| format!(" ({label})")).unwrap_or_default();
    match turn {
        0 => "the opening".to_owned(),
        1..=TRAIL => format!("turn {turn}, {}{label}", commands.join(" / ")),
        _ => format!("turn {turn}, … {}{label}", commands.join(" / ")),
    }
}
