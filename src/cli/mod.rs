//! The command line.

mod arguments;
mod build;
mod changes;
mod console;
mod debugging;
mod explain;
mod new;
mod output;
mod profile;
mod releasing;
mod report;
mod responses;
mod screen;
mod setup;
mod testing;
mod timings;
mod watch;
mod workbench;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Arguments, Command, Format, LibraryArguments, ProjectArguments};
use self::output::{Destination, STORY_ENDINGS, Sort};
use self::report::{report, unless_closed};
use crate::model::knows_all_names;
use crate::project::{Diagnostic, OpenError, Project};
use build::{Builder, ends_in};
use testing::{Covering, Mode};

/// How a command that could be carried out ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Done,
    SourceErrors,
}

/// Why a command could not be carried out.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("cannot print: {0}")]
    Print(#[from] io::Error),
    #[error("cannot read {}: {source}", .path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}: {source}", .path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("{} will not be overwritten, as {why}", .path.display())]
    Spared { path: PathBuf, why: String },
    #[error("cannot watch the project: {0}")]
    Watch(#[from] notify::Error),
    #[error(transparent)]
    Play(#[from] crate::play::Trap),
    #[error(transparent)]
    Setup(#[from] setup::SetupError),
    #[error(transparent)]
    Test(#[from] crate::testing::TestError),
    #[error(transparent)]
    Serve(#[from] crate::serve::ServeError),
    #[error("{0}")]
    Usage(String),
}

impl Outcome {
    fn of(diagnostics: &[Diagnostic]) -> Outcome {
        if diagnostics.iter().any(Diagnostic::is_error) {
            Outcome::SourceErrors
        } else {
            Outcome::Done
        }
    }
}

/// Carries out the command that the process was started with.
pub fn run() -> ExitCode {
    let Arguments { command, timings } = Arguments::parse();
    if timings {
        timings::print_from_now();
    }
    let result = crate::spawn(|| dispatch(command)).join();
    screen::give_back();
    let Ok(result) = result else { return ExitCode::from(2) };
    match result {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::SourceErrors) => ExitCode::from(1),
        Err(failure) => {
            let _ = writeln!(io::stderr(), "error: {failure}");
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Command) -> Result<Outcome, Failure> {
    match command {
        Command::New { name, author } => new::new(&name, author.as_deref()),
        Command::Setup { from } => setup::setup(from.as_deref()),
        Command::Check { project, format } => check(&project, format),
        Command::Emit { project, format, output } => emit(open_anyhow(&project)?, format, output),
        Command::Explain { code } => explain::explain(code.as_deref()),
        Command::Responses { project, query } => responses::list(open_anyhow(&project)?, &query),
        Command::Lsp { library, .. } => serve(&library),
        Command::Build { project, mut build, format, output, zip } => {
            build.release |= zip;
            let opened = Builder::open(&project.path, &project.library, &build)?;
            releasing::build(opened, format, output, zip)
        }
        Command::Play { project, .. } if ends_in(&project.path, &STORY_ENDINGS) => {
            build::play_file(&project.path)
        }
        Command::Play { project, build } => {
            build::play(Builder::open(&project.path, &project.library, &build)?)
        }
        Command::Serve { project, serve } => workbench::serve(&project, serve),
        Command::Index { project, output } => workbench::index(open(&project)?, output),
        Command::Dap { library } => debugging::serve(&library),
        Command::Profile { project, profile } => profile::profile(&project, profile),
        Command::Test { project, regtests, bless, coverage, output } => {
            let mode = if bless { Mode::Bless } else { Mode::Compare };
            testing::test(&project, &regtests, mode, coverage.then(|| Covering::new(output)))
        }
        Command::Watch { project, format, build, play, output } => {
            watch::watch(&project, &build, format, output, play)
        }
    }
}

/// The project lasts as long as the process, since freeing it would only delay the exit.
fn open(arguments: &ProjectArguments) -> Result<&'static mut Project, Failure> {
    Ok(Box::leak(Box::new(Project::open_once(&arguments.path, arguments.library.options())?)))
}

/// For a command that does what it can with no library, if the built-in one will not serve.
fn open_anyhow(arguments: &ProjectArguments) -> Result<&'static mut Project, Failure> {
    let project = open(arguments)?;
    project.choose_library_that_serves();
    Ok(project)
}

/// A story is told what a build would tell it.
fn check(arguments: &ProjectArguments, format: Format) -> Result<Outcome, Failure> {
    let project = open(arguments)?;
    let is_extension = project.location().is_extension();
    if is_extension {
        project.choose_library();
    }
    project.mend();
    let diagnostics = project.check();
    report(io::stdout().lock(), project, &diagnostics, format)?;
    let has_examples =
        is_extension && knows_all_names(project.db()) && !project.has_built_in_library();
    match Outcome::of(&diagnostics) {
        Outcome::Done if has_examples => testing::test_examples(
            project.location(),
            &arguments.library,
            Mode::Check(format),
            None,
        ),
        outcome => Ok(outcome),
    }
}

fn emit(project: &mut Project, format: Format, path: Option<PathBuf>) -> Result<Outcome, Failure> {
    project.mend();
    let destination = path.map(|path| Destination::named(path, Sort::Inter));
    destination.as_ref().map(|it| it.check(project)).transpose()?;
    let diagnostics = project.diagnostics();
    report(io::stderr().lock(), project, &diagnostics, format)?;
    let outcome = Outcome::of(&diagnostics);
    if outcome == Outcome::Done {
        match destination {
            Some(destination) => destination.write_inter(project)?,
            None => unless_closed(project.inter().write_to(&mut io::stdout().lock()))?,
        }
    }
    Ok(outcome)
}

fn serve(library: &LibraryArguments) -> Result<Outcome, Failure> {
    let input = io::BufReader::new(io::stdin());
    Ok(match crate::lsp::serve(input, io::stdout().lock(), library.options())? {
        crate::lsp::Ending::Orderly => Outcome::Done,
        // The protocol asks for status 1 here.
        crate::lsp::Ending::Abrupt => Outcome::SourceErrors,
    })
}
