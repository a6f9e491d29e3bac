//! Makes story files, and carries out `play`.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;
use std::{env, fs, io};

use time::UtcDateTime;

use super::arguments::{BuildArguments, Format, LibraryArguments};
use super::console::{Console, Event, read_commands};
use super::report::{report, unless_closed};
use super::{Failure, Outcome, screen};
use crate::db::{Build, Story};
use crate::debug::Built;
use crate::diagnostic::Severity;
use crate::emit::Edition;
use crate::play::{self, Display, Machine, Setting, StoryFolder, Terminal};
use crate::project::{Diagnostic, Packaging, Project};
use crate::release::blorb;

/// Makes story files from one project.
pub(super) struct Builder {
    pub serial: String,
    pub fixed_random: bool,
    pub optimises: bool,
    pub packaging: Packaging,
}

impl Builder {
    pub(crate) fn open(
        path: &Path,
        library: &LibraryArguments,
        arguments: &BuildArguments,
    ) -> Result<(Project, Self), Failure> {
        let mut project = Project::open_once(path, arguments.options(library))?;
        project.mend();
        Ok((project, Self::new(arguments)))
    }

    pub(crate) fn new(arguments: &BuildArguments) -> Self {
        Self {
            serial: serial_number(),
            fixed_random: arguments.fixed_random,
            optimises: !arguments.no_optimise,
            packaging: Packaging::Bare,
        }
    }

    pub(super) fn edition(&self, project: &Project) -> Edition {
        Edition {
            serial: self.serial.clone(),
            ifid: project.ifid().to_owned(),
            fixed_random: self.fixed_random
                || (project.settings().fixed_random && !is_release(project)),
            optimised: self.optimises && is_release(project),
        }
    }

    /// The story's diagnostics, and its file unless one of them is an error. This is for building
    /// again and again, so the note that the built-in library stands in comes only with an error.
    pub(crate) fn story_file(&self, project: &Project) -> (Vec<Diagnostic>, Option<Vec<u8>>) {
        let (mut diagnostics, story) = match self.packaging {
            Packaging::Bare => project.build(&self.edition(project)),
            Packaging::Blorb => project.package(&self.edition(project), Packaging::Blorb),
        };
        diagnostics.retain(|it| story.is_none() || it.message.severity != Severity::Note);
        (diagnostics, story)
    }
}

pub(super) fn is_release(project: &Project) -> bool {
    Story::get(project.db()).build(project.db()) == Build::Release
}

/// The present, or the time in `SOURCE_DATE_EPOCH` for a build that can be repeated.
pub(super) fn now() -> UtcDateTime {
    let stated = env::var("SOURCE_DATE_EPOCH").ok().and_then(|seconds| seconds.parse().ok());
    let now =
        || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs().cast_signed());
    UtcDateTime::from_unix_timestamp(stated.unwrap_or_else(now)).unwrap_or(UtcDateTime::UNIX_EPOCH)
}

/// The date as YYMMDD.
pub(super) fn serial_number() -> String {
    let (year, month, day) = now().to_calendar_date();
    format!("{:02}{:02}{day:02}", year.rem_euclid(100), u8::from(month))
}

/// The project's `.inform` folder, or else its source.
pub(super) fn main_path(project: &Project) -> &Path {
    project.location().bundle.as_ref().unwrap_or(&project.location().sources[0])
}

/// For playing the project or story file at `path`, with a seed that is different every time.
pub(super) fn setting_for(path: &Path, terminal: Terminal) -> Setting {
    Setting {
        folder: StoryFolder::of(path),
        seed: RandomState::new().hash_one(()) as u32,
        display: Display::StatusLine(terminal.usable_width() as u32),
        resources: Arc::default(),
    }
}

pub(super) fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|ending| endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted)))
}

pub(super) fn play((project, builder): (Project, Builder)) -> Result<Outcome, Failure> {
    let (diagnostics, story) = project.build(&builder.edition(&project));
    report(io::stderr().lock(), &project, &diagnostics, Format::Text)?;
    let Some(story) = story else { return Ok(Outcome::SourceErrors) };
    let (sender, events) = crossbeam_channel::bounded(1);
    let built = Some(Built::new(&project, builder.edition(&project), story).into());
    sender
        .send(Event::Checked { report: String::new(), built, resources: project.resources() })
        .expect("the channel is open and has room");
    let console = Console::new(&project, false)?;
    read_commands(sender);
    console.run(&events)
}

/// Plays a story file or Blorb that has been built already.
pub(super) fn play_file(path: &Path) -> Result<Outcome, Failure> {
    let file = fs::read(path).map_err(|source| Failure::Read { path: path.into(), source })?;
    let story = blorb::story_in(&file).unwrap_or(&file);
    let terminal = Terminal::standard();
    let setting =
        Setting { resources: blorb::resources_in(&file).into(), ..setting_for(path, terminal) };
    if let Some(size) = screen::size() {
        return screen::play(
            Machine::set_in(story, Setting { display: Display::Full(size), ..setting })?,
            size,
        );
    }
    let mut machine = Machine::set_in(story, setting)?;
    match play::play(&mut machine, terminal, io::stdin().lock(), &mut io::stdout().lock()) {
        Ok(played) => played?,
        Err(error) => unless_closed(Err(error))?,
    }
    Ok(Outcome::Done)
}
