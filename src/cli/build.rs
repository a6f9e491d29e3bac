//! The `build` and `play` commands.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use super::arguments::{BuildArguments, Format};
use super::report::report;
use super::{Failure, Outcome, output};
use crate::emit::Edition;
use crate::play::{self, Machine, Terminal};
use crate::project::{Diagnostic, Project};

/// The story's diagnostics, and its file unless one of them is an error.
pub(super) fn story_file(
    project: &Project,
    arguments: &BuildArguments,
) -> (Vec<Diagnostic>, Option<Vec<u8>>) {
    let ifid = project
        .location()
        .bundle
        .as_ref()
        .and_then(|bundle| fs::read_to_string(bundle.join("uuid.txt")).ok());
    let edition = Edition {
        serial: serial_number(),
        ifid: ifid.unwrap_or_default().trim().to_owned(),
        fixed_random: arguments.fixed_random,
        ..Edition::default()
    };
    project.build(&edition)
}

/// Today's date as YYMMDD, or the date in `SOURCE_DATE_EPOCH` for a build that can be repeated.
fn serial_number() -> String {
    let stated = env::var("SOURCE_DATE_EPOCH").ok().and_then(|seconds| seconds.parse().ok());
    let now =
        || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs().cast_signed());
    let moment = time::UtcDateTime::from_unix_timestamp(stated.unwrap_or_else(now));
    let (year, month, day) = moment.unwrap_or(time::UtcDateTime::UNIX_EPOCH).to_calendar_date();
    format!("{:02}{:02}{day:02}", year.rem_euclid(100), u8::from(month))
}

/// A story's own folder: the one that holds its `.inform` folder, or else its source.
pub(super) fn story_folder(project: &Project) -> PathBuf {
    folder_of(main_path(project))
}

fn main_path(project: &Project) -> &Path {
    project.location().bundle.as_ref().unwrap_or(&project.location().sources[0])
}

fn folder_of(path: &Path) -> PathBuf {
    path.with_file_name(".")
}

pub(super) fn build(
    project: &Project,
    arguments: &BuildArguments,
    format: Format,
    path: Option<PathBuf>,
) -> Result<Outcome, Failure> {
    let path = path.unwrap_or_else(|| main_path(project).with_extension("ulx"));
    output::check_destination(project, &path)?;
    let (diagnostics, story) = story_file(project, arguments);
    report(io::stderr().lock(), project, &diagnostics, format)?;
    story.map(|story| output::replace(project, &path, &story)).transpose()?;
    Ok(Outcome::of(&diagnostics))
}

pub(super) fn play(project: &Project, arguments: &BuildArguments) -> Result<Outcome, Failure> {
    let (diagnostics, story) = story_file(project, arguments);
    report(io::stderr().lock(), project, &diagnostics, Format::Text)?;
    story.map_or(Ok(Outcome::SourceErrors), |story| run(&story, &story_folder(project)))
}

/// Plays a story that has been built already.
pub(super) fn play_file(path: &Path) -> Result<Outcome, Failure> {
    let story = fs::read(path)
        .map_err(|error| Failure::Usage(format!("cannot read {}: {error}", path.display())))?;
    run(&story, &folder_of(path))
}

fn run(story: &[u8], folder: &Path) -> Result<Outcome, Failure> {
    let seed = RandomState::new().hash_one(()) as u32;
    let mut machine = Machine::new(story, folder, seed)?;
    play::play(&mut machine, Terminal::standard(), io::stdin().lock(), &mut io::stdout().lock())??;
    Ok(Outcome::Done)
}
