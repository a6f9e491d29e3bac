//! The `dap` command, and what the other commands need of the debugger.

use std::io;
use std::path::Path;

use super::arguments::{BuildArguments, LibraryArguments};
use super::build::{Builder, main_path, setting_for};
use super::report::plainly;
use super::{Failure, Outcome};
use crate::abi::LIST_PREFACES;
use crate::dap::{self, Launch, Launched};
use crate::debug::{Built, Inspector, backtrace, callers};
use crate::play::{Machine, Mishap, Terminal, Turn};
use crate::project::{Diagnostic, Project};

/// The most places that are given for one turn.
const PLACE_LIMIT: usize = 5;

/// A project that has been built for a debugger.
pub(super) struct Mapped {
    pub project: Project,
    pub diagnostics: Vec<Diagnostic>,
    /// Unless one of the diagnostics is an error.
    pub built: Option<(Inspector, Vec<u8>)>,
}

impl Mapped {
    pub(super) fn open(
        path: &Path,
        library: &LibraryArguments,
        build: &BuildArguments,
    ) -> Result<Mapped, Failure> {
        let (mut project, builder) = Builder::open(path, library, build)?;
        project.mark();
        let (diagnostics, story) = builder.story_file(&project);
        let built =
            story.and_then(|story| Some((Inspector::new(project.snapshot(), &story)?, story)));
        Ok(Mapped { project, diagnostics, built })
    }
}

pub(super) fn serve(library: &LibraryArguments) -> Result<Outcome, Failure> {
    let build = |launch: &Launch| {
        build_for(launch, library).unwrap_or_else(|it| (format!("error: {it}\n"), None))
    };
    dap::serve(io::BufReader::new(io::stdin()), io::stdout().lock(), build)?;
    Ok(Outcome::Done)
}

fn build_for(launch: &Launch, library: &LibraryArguments) -> Result<Launched, Failure> {
    let build =
        BuildArguments { release: false, fixed_random: launch.fixed_random, no_optimise: true };
    let Mapped { project, diagnostics, built } = Mapped::open(&launch.program, library, &build)?;
    let said = plainly(&project, &diagnostics);
    let Some((inspector, story)) = built else { return Ok((said, None)) };
    let machine = Machine::set_in(&story, setting_for(main_path(&project), Terminal::SCRIPTED))?;
    Ok((said, Some((inspector, machine))))
}

/// The rules and phrases that led to a run-time problem, a line for each.
pub(super) fn way_to(built: &Built, mishap: Option<&Mishap>) -> String {
    let calls = mishap.and_then(|mishap| Some(built.inspector()?.calls_before(mishap)));
    callers(&calls.unwrap_or_default())
}

/// Where each of a turn's run-time problems happened, and what led there.
pub(super) fn places_of_problems(built: &Built, turn: &Turn) -> String {
    let (printed, mut places, mut last) = (turn.printed(), Vec::new(), None);
    for (mishap, report) in reports(turn, &printed) {
        let Some(inspector) = built.inspector() else { break };
        let calls = inspector.calls_before(mishap);
        let place = backtrace(&report, &calls);
        let is_preface = LIST_PREFACES.iter().any(|it| report.starts_with(it));
        let is_sequel = !is_preface && last.as_ref() == Some(&calls) && turn.outcome.is_ok();
        last = is_preface.then_some(calls);
        places.extend((!is_sequel && !places.contains(&place)).then_some(place));
    }
    places.truncate(PLACE_LIMIT);
    places.concat()
}

/// A failure that stopped the story comes last, and is reported by the interpreter.
fn reports<'t>(turn: &'t Turn, printed: &str) -> Vec<(&'t Mishap, String)> {
    let report =
        |it: &'t Mishap| (it, it.report_in(printed).unwrap_or("a run-time problem").to_owned());
    let mut reports: Vec<_> = turn.mishaps.iter().map(report).collect();
    if let (Err(trap), Some((_, report))) = (&turn.outcome, reports.last_mut()) {
        *report = trap.to_string();
    }
    reports
}
