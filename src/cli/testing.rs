//! The `test` command, which plays scripts and compares them with the transcripts kept beside a project.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use text_size::TextRange;

use super::arguments::{BuildArguments, Format, LibraryArguments, ProjectArguments};
use super::build::{Builder, ends_in, main_path};
use super::console::commands_in;
use super::report::{report, shown};
use super::{Failure, Outcome, output};
use crate::db::Label;
use crate::model::model;
use crate::play::{Session, Trap};
use crate::project::{Diagnostic, Location, Project, Span};
use crate::syntax::Name;
use crate::syntax::examples::examples;

/// Every run has the same serial number and seed, so that its transcript can be the same.
const SERIAL: &str = "000000";
const SEED: u32 = 1;

/// What to do with each story that is built.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// Only report its errors.
    Check(Format),
    Compare,
    Bless,
}

/// How every story is built to be tested.
const BUILD: BuildArguments = BuildArguments { fixed_random: true, release: false };

pub(super) fn test(arguments: &ProjectArguments, mode: Mode) -> Result<Outcome, Failure> {
    let location = Location::of(&arguments.path)?;
    if location.is_extension() {
        return test_examples(&location, &arguments.library, mode);
    }
    let project = Project::at(location, BUILD.options(&arguments.library), &[])?;
    test_story(&project, &main_path(&project).with_extension("tests"), mode)
}

fn read(path: &Path) -> Result<String, Failure> {
    let bytes = fs::read(path).map_err(|source| Failure::Read { path: path.into(), source })?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

fn scratch_folder() -> Result<tempfile::TempDir, Failure> {
    tempfile::tempdir().map_err(|source| Failure::Write { path: std::env::temp_dir(), source })
}

/// Each example is made a project of its own, which includes this copy of the extension.
pub(super) fn test_examples(
    extension: &Location,
    library: &LibraryArguments,
    mode: Mode,
) -> Result<Outcome, Failure> {
    let (path, location) = (&extension.sources[0], extension.of_example());
    let text = read(path)?;
    let examples = examples(&text);
    if examples.is_empty() && !matches!(mode, Mode::Check(_)) {
        return Err(Failure::Usage("the extension's documentation has no examples to test".into()));
    }
    let mut outcome = Outcome::Done;
    for example in examples {
        let texts = [(location.sources[0].clone(), example.source), (path.clone(), text.clone())];
        let project = Project::at(location.clone(), BUILD.options(library), &texts)?;
        let kept = path.with_extension("tests").join(Label::new(&example.title).as_str());
        if test_story(&project, &kept, mode)? != Outcome::Done {
            outcome = Outcome::SourceErrors;
        }
    }
    Ok(outcome)
}

/// Moves a span in an example to the extension, each of whose lines ends as the example's does.
fn in_extension(project: &Project, span: Span) -> Option<Span> {
    let extension =
        project.location().example_of.as_ref().filter(|_| span.file == project.main_file())?;
    let (example, file) = (project.file(span.file), project.find_file(extension)?);
    let moved = |offset| {
        let (line, _) = example.line_at(offset);
        let to_end = example.line_range(line)?.end().checked_sub(offset).unwrap_or_default();
        project.file(file).line_range(line)?.end().checked_sub(to_end)
    };
    Some(Span { file, range: TextRange::new(moved(span.range.start())?, moved(span.range.end())?) })
}

fn build(project: &Project) -> (Vec<Diagnostic>, Option<Vec<u8>>) {
    let mut builder = Builder::new(project, &BUILD);
    builder.edition.serial = SERIAL.into();
    let (mut diagnostics, story) = builder.story_file(project);
    for Diagnostic { span, related, .. } in &mut diagnostics {
        for span in related.iter_mut().chain([span]) {
            *span = in_extension(project, *span).unwrap_or(*span);
        }
    }
    (diagnostics, story)
}

/// What is typed in one test.
enum Script {
    /// One of the story's `Test … with`, which cannot press keys by itself.
    Own {
        name: Name,
    },
    File {
        commands: Vec<String>,
    },
}

impl Script {
    fn play(self, story: &[u8], folder: &Path) -> Result<Session, Trap> {
        match self {
            Script::File { commands } => Session::new(story, folder.into(), SEED, commands),
            Script::Own { name } => {
                let mut session = Session::new(story, folder.into(), SEED, Vec::new())?;
                session.pass_pauses();
                session.enter(&format!("test {name}"));
                session.pass_pauses();
                Ok(session)
            }
        }
    }
}

/// The story's own scripts, and then the files of commands in `kept`, each with its name.
fn scripts(project: &Project, kept: &Path) -> Result<Vec<(String, Script)>, Failure> {
    let own = model(project.db()).publication.tests.iter();
    let mut scripts: Vec<_> = own
        .map(|test| {
            (Label::new(test.name.as_str()).to_string(), Script::Own { name: test.name.clone() })
        })
        .collect();
    let entries = fs::read_dir(kept).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<PathBuf> = entries.filter(|path| ends_in(path, &["commands"])).collect();
    files.sort();
    for file in files {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let commands = commands_in(&file).map_err(|source| Failure::Read { path: file, source })?;
        scripts.push((name, Script::File { commands }));
    }
    Ok(scripts)
}

fn test_story(project: &Project, kept: &Path, mode: Mode) -> Result<Outcome, Failure> {
    let (diagnostics, story) = build(project);
    if let Mode::Check(format) = mode {
        report(io::stdout().lock(), project, &diagnostics, format)?;
        return Ok(Outcome::of(&diagnostics));
    }
    report(io::stderr().lock(), project, &diagnostics, Format::Text)?;
    let Some(story) = story else { return Ok(Outcome::SourceErrors) };
    let scripts = scripts(project, kept)?;
    if scripts.is_empty() {
        writeln!(
            io::stdout(),
            "No tests: write `Test me with \"…\"`, or put NAME.commands in {}",
            shown(kept)
        )?;
    }
    let mut outcome = Outcome::Done;
    for (name, script) in scripts {
        // Each script has a folder of its own, so no file is left from an earlier run.
        let files = scratch_folder()?;
        let session = script.play(&story, files.path())?;
        let path = kept.join(format!("{name}.transcript"));
        let verdict = judge(project, &session, &path, mode)?;
        outcome = if verdict.is_ok() { outcome } else { Outcome::SourceErrors };
        writeln!(
            io::stdout(),
            "{}: {}",
            shown(&path),
            verdict.map_or_else(|failure| format!("FAILED: {failure}"), str::to_owned)
        )?;
    }
    Ok(outcome)
}

/// What is to be said of one script: that it passed, or why it did not.
fn judge(
    project: &Project,
    session: &Session,
    path: &Path,
    mode: Mode,
) -> Result<Result<&'static str, String>, Failure> {
    let (last, transcript) =
        (session.last_turn(), session.transcript().trim_end().to_owned() + "\n");
    if let Err(trap) = &last.outcome {
        let when = last
            .command
            .as_ref()
            .map_or("in the opening".to_owned(), |command| format!("after `{command}`"));
        return Ok(Err(format!("{when}, {trap}")));
    }
    Ok(match path.exists().then(|| read(path)).transpose()? {
        Some(expected) if expected == transcript => Ok("ok"),
        _ if mode == Mode::Bless => {
            path.parent()
                .map(fs::create_dir_all)
                .transpose()
                .map_err(|source| Failure::Write { path: path.into(), source })?;
            output::replace(project, path, transcript.as_bytes())?;
            Ok("blessed")
        }
        None => Err("there is no transcript yet; run with --bless to keep this one".into()),
        Some(expected) => {
            let diff = similar::TextDiff::from_lines(&expected, &transcript)
                .unified_diff()
                .context_radius(2)
                .to_string();
            Err(format!(
                "the transcript differs; run with --bless to accept it\n{}",
                diff.trim_end()
            ))
        }
    })
}
