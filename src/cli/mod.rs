//! The command line.

mod arguments;
mod build;
mod output;
mod report;
mod responses;
mod watch;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use self::arguments::{
    Arguments, BuildArguments, Command, Format, LibraryArguments, ProjectArguments,
};
use self::report::report;
use crate::db::Build;
use crate::project::{Diagnostic, OpenError, Options, Project};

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
    #[error("cannot write {}: {source}", .path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("{} is a source file, and will not be overwritten", .0.display())]
    OutputIsSource(PathBuf),
    #[error("cannot watch the project: {0}")]
    Watch(#[from] notify::Error),
    #[error(transparent)]
    Play(#[from] crate::play::Trap),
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
    let command = Arguments::parse().command;
    let Ok(result) = crate::spawn(|| dispatch(command)).join() else { return ExitCode::from(2) };
    match result {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::SourceErrors) => ExitCode::from(1),
        // Whoever was reading, such as `head`, has seen enough.
        Err(Failure::Print(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            let _ = writeln!(io::stderr(), "error: {failure}");
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Command) -> Result<Outcome, Failure> {
    match command {
        Command::Check { project, format } => check(open(&project)?, format),
        Command::Emit { project, format, output } => {
            emit(open(&project)?, format, output.as_deref())
        }
        Command::Responses { project, query } => responses::list(open(&project)?, &query),
        Command::Lsp { library, .. } => serve(&library),
        Command::Build { project, build, format, output } => {
            build::build(open_for(&project, &build)?, &build, format, output)
        }
        Command::Play { project, .. } if project.path.extension().is_some_and(|it| it == "ulx") => {
            build::play_file(&project.path)
        }
        Command::Play { project, build } => build::play(open_for(&project, &build)?, &build),
        Command::Watch { project, format, build, output } => {
            watch::watch(open_for(&project, &build)?, &build, format, output.as_deref())
        }
    }
}

fn open(arguments: &ProjectArguments) -> Result<&'static mut Project, Failure> {
    open_for(arguments, &BuildArguments::default())
}

/// The project lasts as long as the process, since freeing it would only delay the exit.
fn open_for(
    arguments: &ProjectArguments,
    build: &BuildArguments,
) -> Result<&'static mut Project, Failure> {
    let build = if build.release { Build::Release } else { Build::Debug };
    let options = Options { build, ..arguments.library.options() };
    Ok(Box::leak(Box::new(Project::open(&arguments.path, options)?)))
}

fn check(project: &Project, format: Format) -> Result<Outcome, Failure> {
    let diagnostics = project.diagnostics();
    report(io::stdout().lock(), project, &diagnostics, format)?;
    Ok(Outcome::of(&diagnostics))
}

fn emit(project: &Project, format: Format, path: Option<&Path>) -> Result<Outcome, Failure> {
    path.map(|path| output::check_destination(project, path)).transpose()?;
    let diagnostics = project.diagnostics();
    report(io::stderr().lock(), project, &diagnostics, format)?;
    let outcome = Outcome::of(&diagnostics);
    if outcome == Outcome::Done {
        let inter = project.inter();
        match path {
            Some(path) => output::replace_by(project, path, |file| inter.write_to(file))?,
            None => inter.write_to(&mut io::stdout().lock())?,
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
