//! The `profile` command.

use std::cmp::Reverse;
use std::io;

use super::arguments::{BuildArguments, Format, ProfileArguments, ProjectArguments};
use super::build::main_path;
use super::debugging::Mapped;
use super::output::{Destination, Sort};
use super::report::{print, report, shown, unless_closed};
use super::{Failure, Outcome};
use crate::debug::{Cost, Profile, Profiler};
use crate::play::Session;
use crate::testing::commands::CommandFile;
use crate::testing::scratch_folder;
use crate::testing::script::repeatable_setting;

pub(super) fn profile(
    arguments: &ProjectArguments,
    wanted: ProfileArguments,
) -> Result<Outcome, Failure> {
    let ProfileArguments { commands: path, release, top, output } = wanted;
    let commands =
        CommandFile::read(&path).map_err(|source| Failure::Read { path, source })?.commands;
    let build = BuildArguments { release, fixed_random: true, no_optimise: true };
    let Mapped { project, diagnostics, built } =
        Mapped::open(&arguments.path, &arguments.library, &build)?;
    report(io::stderr().lock(), &project, &diagnostics, Format::Text)?;
    let Some((inspector, story)) = built else { return Ok(Outcome::SourceErrors) };
    let destination =
        Destination::or(output, main_path(&project).with_extension("folded"), Sort::Stacks);
    destination.check(&project)?;

    let (files, given) = (scratch_folder()?, commands.len());
    let session = Session::watched(
        &story,
        repeatable_setting(files.path()),
        commands,
        Profiler::new(&inspector),
    )?;
    let profile = session.watcher.finish(&session.history);
    destination.write(&project, profile.folded().as_bytes())?;

    let (mut text, played) = (tables(&profile, top), profile.turns.len() - 1);
    match &session.last_turn().outcome {
        Err(trap) => text += &format!("In the last turn, {trap}.\n"),
        Ok(_) if played < given => {
            text += &format!("The story ended after {played} of the {given} commands.\n")
        }
        Ok(_) => {}
    }
    text += &format!(
        "For a flame graph, open {} in a viewer such as speedscope.\n",
        shown(&destination.path)
    );
    unless_closed(print(io::stdout(), &text))?;
    Ok(Outcome::Done)
}

/// What a table is sorted by.
type Measure = fn(&Cost) -> u64;

fn tables(profile: &Profile, top: usize) -> String {
    let whole: u64 = profile.turns.iter().map(|(_, cost)| cost).sum();
    let share = |cost: u64| {
        format!("{:>13} {:>5.1}%", grouped(cost), cost as f64 * 100.0 / whole.max(1) as f64)
    };
    let mut text = format!("{:>20}  Turn\n", "Instructions");
    for (number, (command, cost)) in profile.turns.iter().enumerate() {
        let name = command.as_ref().map_or("the opening".into(), |it| format!("{number} >{it}"));
        text += &format!("{}  {name}\n", share(*cost));
    }
    text += &format!("{}  in all\n\n", share(whole));

    let is_library = |cost: &&Cost| cost.of.place.as_ref().is_none_or(|place| place.is_library);
    let (library, own): (Vec<_>, Vec<_>) = profile.owners.iter().partition(is_library);
    let lines = profile.lines.iter().filter(|it| !is_library(it)).collect();
    // The library's rules mostly follow other rules, so their totals say little.
    let (by_total, by_own): (Measure, Measure) = (|it| it.total, |it| it.own);
    let parts = [
        ("The story's rules and phrases", own, by_total),
        ("The story's lines", lines, by_total),
        ("The library's rules and phrases", library, by_own),
    ];
    for (title, mut costs, key) in parts.into_iter().filter(|(_, costs, _)| !costs.is_empty()) {
        costs.sort_by_key(|it| (Reverse(key(it)), &it.of.place));
        text += &format!("{:>20} {:>13} {:>9}  {title}\n", "Total", "Own", "Times");
        for Cost { of, own, total, times } in costs.into_iter().take(top) {
            text +=
                &format!("{} {:>13} {:>9}  {of}\n", share(*total), grouped(*own), grouped(*times));
        }
        text += "\n";
    }
    text
}

/// `1,234,567`.
fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
