//! The `build` and `play` commands.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use super::arguments::{BuildArguments, Format, LibraryArguments};
use super::console::{Built, Console, Event, read_commands};
use super::report::report;
use super::{Failure, Outcome, output, release};
use crate::db::{Build, Story};
use crate::diagnostic::Severity;
use crate::emit::Edition;
use crate::link::blorb;
use crate::play::{self, Machine, Terminal};
use crate::project::{Diagnostic, Project};

/// Makes story files from one project.
pub(super) struct Builder {
    pub edition: Edition,
}

impl Builder {
    pub fn open(
        path: &Path,
        library: &LibraryArguments,
        arguments: &BuildArguments,
    ) -> Result<(Project, Self), Failure> {
        let project = Project::open(path, arguments.options(library))?;
        let builder = Self::new(&project, arguments);
        Ok((project, builder))
    }

    pub fn new(project: &Project, arguments: &BuildArguments) -> Self {
        let ifid = project
            .location()
            .bundle
            .as_ref()
            .and_then(|it| fs::read_to_string(it.join("uuid.txt")).ok());
        let ifid = ifid.unwrap_or_default().trim().to_uppercase();
        let edition =
            Edition { serial: serial_number(), ifid, fixed_random: arguments.fixed_random };
        Self { edition }
    }

    /// The story's diagnostics, and its file unless one of them is an error.
    pub fn story_file(&self, project: &Project) -> (Vec<Diagnostic>, Option<Vec<u8>>) {
        let (mut diagnostics, story) = project.build(&self.edition);
        // That the built-in library stands in matters only if it falls short, and then an error says so.
        diagnostics.retain(|it| it.message.severity != Severity::Note);
        (diagnostics, story)
    }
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

/// The project's `.inform` folder, or else its source.
pub(super) fn main_path(project: &Project) -> &Path {
    project.location().bundle.as_ref().unwrap_or(&project.location().sources[0])
}

/// The folder that holds `path`, which is where a story keeps its files.
pub(super) fn folder_of(path: &Path) -> PathBuf {
    path.with_file_name(".")
}

/// A seed that is different every time.
pub(super) fn fresh_seed() -> u32 {
    RandomState::new().hash_one(()) as u32
}

pub(super) fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|ending| endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted)))
}

/// A release is a Blorb, unless the file asked for ends in `.ulx`.
pub(super) fn build(
    (project, builder): (Project, Builder),
    format: Format,
    path: Option<PathBuf>,
) -> Result<Outcome, Failure> {
    let project = Box::leak(Box::new(project));
    let is_release = Story::get(project.db()).build(project.db()) == Build::Release;
    let path = path.unwrap_or_else(|| {
        main_path(project).with_extension(if is_release { "gblorb" } else { "ulx" })
    });
    if ends_in(&path, &["z5", "z8", "zblorb"]) {
        return Err(Failure::Usage(
            "only Glulx is built, not the Z-machine: name a .ulx or .gblorb file".into(),
        ));
    }
    output::check_destination(project, &path)?;
    let (mut diagnostics, mut story) = builder.story_file(project);
    diagnostics.extend(release::machine_notice(project));
    if ends_in(&path, &["gblorb", "blorb"]) || (is_release && !ends_in(&path, &["ulx"])) {
        story = story
            .and_then(|story| release::package(project, &builder.edition, story, &mut diagnostics));
    }
    report(io::stderr().lock(), project, &diagnostics, format)?;
    story.map(|story| output::replace(project, &path, &story)).transpose()?;
    Ok(Outcome::of(&diagnostics))
}

pub(super) fn play((project, builder): (Project, Builder)) -> Result<Outcome, Failure> {
    let (diagnostics, story) = builder.story_file(&project);
    report(io::stderr().lock(), &project, &diagnostics, Format::Text)?;
    let Some(story) = story else { return Ok(Outcome::SourceErrors) };
    let (sender, events) = crossbeam_channel::bounded(1);
    sender
        .send(Event::Checked { report: String::new(), built: Some(Built::new(&project, story)) })
        .expect("the channel is open and has room");
    read_commands(sender);
    Console::new(&project, false).run(&events)
}

/// Plays a story file or Blorb that has been built already.
pub(super) fn play_file(path: &Path) -> Result<Outcome, Failure> {
    let file = fs::read(path).map_err(|source| Failure::Read { path: path.into(), source })?;
    let story = blorb::story_in(&file).unwrap_or(&file);
    let mut machine = Machine::new(story, &folder_of(path), fresh_seed())?;
    play::play(&mut machine, Terminal::standard(), io::stdin().lock(), &mut io::stdout().lock())??;
    Ok(Outcome::Done)
}
