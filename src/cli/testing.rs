//! The `test` command, which plays scripts and compares them with the transcripts kept beside a project.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::arguments::{BuildArguments, Format, ProjectArguments};
use super::build::{Builder, ends_in, main_path};
use super::report::{report, shown};
use super::{Failure, Outcome, output};
use crate::db::Label;
use crate::model::model;
use crate::play::Session;
use crate::project::Project;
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

pub(super) fn test(arguments: &ProjectArguments, mode: Mode) -> Result<Outcome, Failure> {
    if ends_in(&arguments.path, &["i7x"]) {
        return test_examples(arguments, mode);
    }
    let (project, builder) = open(&arguments.path, arguments)?;
    test_story(&project, &builder, &main_path(&project).with_extension("tests"), mode)
}

fn open(path: &Path, arguments: &ProjectArguments) -> Result<(Project, Builder), Failure> {
    let (project, mut builder) = Builder::open(
        path,
        &arguments.library,
        &BuildArguments { fixed_random: true, release: false },
    )?;
    builder.edition.serial = SERIAL.into();
    Ok((project, builder))
}

fn read(path: &Path) -> Result<String, Failure> {
    let bytes = fs::read(path).map_err(|source| Failure::Read { path: path.into(), source })?;
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
}

fn create(path: &Path, text: &str) -> Result<(), Failure> {
    let written =
        path.parent().map(fs::create_dir_all).transpose().and_then(|_| fs::write(path, text));
    written.map_err(|source| Failure::Write { path: path.into(), source })
}

fn scratch_folder() -> Result<tempfile::TempDir, Failure> {
    tempfile::tempdir().map_err(|source| Failure::Write { path: std::env::temp_dir(), source })
}

/// Each example is made a project of its own, which has this copy of the extension among its materials.
pub(super) fn test_examples(arguments: &ProjectArguments, mode: Mode) -> Result<Outcome, Failure> {
    let extension = read(&arguments.path)?;
    let examples = examples(&extension);
    if examples.is_empty() && !matches!(mode, Mode::Check(_)) {
        return Err(Failure::Usage("the extension's documentation has no examples to test".into()));
    }
    let opening =
        extension.lines().find_map(|line| line.split_once(" begin")?.0.rsplit_once(" by "));
    let author =
        Path::new(opening.map_or("", |(_, author)| author.trim())).file_name().unwrap_or_default();
    let mut outcome = Outcome::Done;
    for example in examples {
        let (scratch, label) = (scratch_folder()?, Label::new(&example.title));
        let bundle = scratch.path().join(format!("{label}.inform"));
        let installed = bundle.with_extension("materials").join("Extensions").join(author);
        create(&installed.join(arguments.path.file_name().unwrap_or_default()), &extension)?;
        create(&bundle.join("Source/story.ni"), &example.source)?;
        let (project, builder) = open(&bundle, arguments)?;
        let kept = arguments.path.with_extension("tests").join(label.as_str());
        if test_story(&project, &builder, &kept, mode)? != Outcome::Done {
            writeln!(
                io::stderr(),
                "That is in the example {:?}. Its lines are numbered as in {}.",
                example.title,
                shown(&arguments.path)
            )?;
            outcome = Outcome::SourceErrors;
        }
    }
    Ok(outcome)
}

/// The story's own `Test … with` scripts, and then the files of commands in `kept`.
fn scripts(project: &Project, kept: &Path) -> Result<Vec<(String, Vec<String>)>, Failure> {
    let own = model(project.db()).publication.tests.iter();
    let mut scripts: Vec<_> = own
        .map(|test| {
            (Label::new(test.name.as_str()).to_string(), vec![format!("test {}", test.name)])
        })
        .collect();
    let entries = fs::read_dir(kept).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<PathBuf> = entries.filter(|path| ends_in(path, &["commands"])).collect();
    files.sort();
    for file in files {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        scripts.push((name, read(&file)?.lines().map(str::to_owned).collect()));
    }
    Ok(scripts)
}

fn test_story(
    project: &Project,
    builder: &Builder,
    kept: &Path,
    mode: Mode,
) -> Result<Outcome, Failure> {
    let (diagnostics, story) = builder.story_file(project);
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
    for (name, commands) in scripts {
        // Each script has a folder of its own, so no file is left from an earlier run.
        let files = scratch_folder()?;
        let session = Session::new(&story, files.path().into(), SEED, commands)?;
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
