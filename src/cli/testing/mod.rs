//! The `test` command, which plays scripts and compares them with the transcripts kept beside a project.

mod checks;
mod covering;
mod regtest;
mod skein;

use std::path::{Path, PathBuf};
use std::{fs, io};

use text_size::TextRange;

pub(super) use self::covering::Covering;
use super::arguments::{
    BuildArguments, Format, LibraryArguments, ProjectArguments, RegTestArguments,
};
use super::build::{Builder, main_path};
use super::debugging::way_to;
use super::report::{print, report, shown, unless_closed};
use super::{Failure, Outcome};
use crate::debug::{Built, Inspector, Tally};
use crate::play::{Session, Watcher};
use crate::project::{Diagnostic, Lifespan, Location, Project, Span};
use crate::syntax::examples::examples;
use crate::testing::script::{Script, scripts, transcript_of};
use crate::testing::threads::Subject;
use crate::testing::{SERIAL, bless, names, read, scratch_folder};

/// What to do with each story that is built.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// Only report its errors.
    Check(Format),
    Compare,
    Bless,
}

/// What is said of a test: that it has passed, or why it has not.
struct Verdict {
    name: String,
    result: Result<String, String>,
}

/// How every story is built to be tested.
const BUILD: BuildArguments =
    BuildArguments { fixed_random: true, release: false, no_optimise: true };

pub(super) fn test(
    arguments: &ProjectArguments,
    regtests: &RegTestArguments,
    mode: Mode,
    mut covering: Option<Covering>,
) -> Result<Outcome, Failure> {
    let location = Location::of(&arguments.path)?;
    let outcome = if location.is_extension() {
        if regtests.is_selective() {
            return Err(Failure::Usage(
                "--regtest and --only are for a story, not an extension".into(),
            ));
        }
        test_examples(&location, &arguments.library, mode, covering.as_mut())?
    } else {
        let mut project =
            Project::at(location, BUILD.options(&arguments.library), &[], Lifespan::OneBuild)?;
        project.mend();
        let kept = main_path(&project).with_extension("tests");
        test_story(project, &kept, regtests, mode, covering.as_mut())?
    };
    unless_closed(print(io::stdout(), &covering.map(|it| it.summary()).unwrap_or_default()))?;
    Ok(outcome)
}

/// Each example is made a project of its own, which includes this copy of the extension.
pub(super) fn test_examples(
    extension: &Location,
    library: &LibraryArguments,
    mode: Mode,
    mut covering: Option<&mut Covering>,
) -> Result<Outcome, Failure> {
    let (path, location) = (&extension.sources[0], extension.of_example());
    let text = read(path)?;
    let examples = examples(&text);
    if examples.is_empty() && !matches!(mode, Mode::Check(_)) {
        return Err(Failure::Usage("the extension's documentation has no examples to test".into()));
    }
    let mut outcome = Outcome::Done;
    let titles: Vec<&str> = examples.iter().map(|example| &*example.title).collect();
    let folders = names::paths_for(&titles, &path.with_extension("tests"), "");
    for (example, kept) in examples.into_iter().zip(folders) {
        let texts = [(location.sources[0].clone(), example.source), (path.clone(), text.clone())];
        let project =
            Project::at(location.clone(), BUILD.options(library), &texts, Lifespan::OneBuild)?;
        if test_story(project, &kept, &Default::default(), mode, covering.as_deref_mut())?
            != Outcome::Done
        {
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

fn build(project: &Project) -> (Vec<Diagnostic>, Option<Built>) {
    let builder = Builder { serial: SERIAL.into(), ..Builder::new(&BUILD) };
    let (mut diagnostics, story) = builder.story_file(project);
    // The extension's own warnings are for `check` to give, once.
    if project.location().example_of.is_some() {
        diagnostics.retain(|it| it.is_error() || it.span.file == project.main_file());
    }
    for Diagnostic { span, related, .. } in &mut diagnostics {
        for span in related.iter_mut().chain([span]) {
            *span = in_extension(project, *span).unwrap_or(*span);
        }
    }
    (diagnostics, story.map(|story| Built::new(project, builder.edition(project), story)))
}

fn test_story(
    mut project: Project,
    kept: &Path,
    regtests: &RegTestArguments,
    mode: Mode,
    covering: Option<&mut Covering>,
) -> Result<Outcome, Failure> {
    if covering.is_some() {
        project.mark();
    }
    let (diagnostics, built) = build(&project);
    if let Mode::Check(format) = mode {
        report(io::stdout().lock(), &project, &diagnostics, format)?;
        return Ok(Outcome::of(&diagnostics));
    }
    report(io::stderr().lock(), &project, &diagnostics, Format::Text)?;
    let Some(built) = built else { return Ok(Outcome::SourceErrors) };
    let inspector =
        covering.as_ref().and_then(|_| Inspector::new(project.snapshot(), &built.story));
    let Some((covering, inspector)) = covering.zip(inspector) else {
        return run_scripts(&project, &built, kept, regtests, mode, &mut ());
    };
    let mut tally = Tally::new(&inspector);
    let outcome = run_scripts(&project, &built, kept, regtests, mode, &mut tally)?;
    covering.add(&project, &tally).map(|()| outcome)
}

fn run_scripts(
    project: &Project,
    built: &Built,
    kept: &Path,
    regtests: &RegTestArguments,
    mode: Mode,
    watcher: &mut impl Watcher,
) -> Result<Outcome, Failure> {
    let (mut count, mut outcome) = (0, Outcome::Done);
    let mut announce = |Verdict { name, result }| {
        count += 1;
        outcome = if result.is_ok() { outcome } else { Outcome::SourceErrors };
        let verdict = result.unwrap_or_else(|failure| format!("FAILED: {failure}"));
        unless_closed(print(io::stdout(), &format!("{name}: {verdict}\n")))
    };
    let subject = Subject {
        story: &built.story,
        resources: project.resources().into(),
        files: kept.join("Files"),
    };
    if !regtests.is_selective() {
        for script in scripts(project, kept)? {
            // Each script has a folder of its own, so no file is left from an earlier run.
            let files = scratch_folder()?;
            let session = script.play(&built.story, files.path(), &mut *watcher)?;
            let result = judge(&script, built, &session, mode)?.map(str::to_owned);
            announce(Verdict { name: shown(&script.transcript), result })?;
        }
        // Only Inform's application blesses a Skein.
        let wants_skein = !regtests.no_skein && mode != Mode::Bless;
        let bundle = (project.location().bundle.as_ref())
            .filter(|_| wants_skein && project.location().example_of.is_none());
        if let Some(path) =
            bundle.map(|it| it.join(crate::skein::FILE_NAME)).filter(|it| it.is_file())
        {
            skein::test(&path, project, &subject, watcher)?.map(&mut announce).transpose()?;
        }
    }
    for path in regtest_files(regtests, kept) {
        regtest::test(&path, &regtests.only, &subject, watcher)?
            .into_iter()
            .try_for_each(&mut announce)?;
    }
    if count == 0 && regtests.is_selective() {
        return Err(Failure::Usage("there is no such RegTest test".into()));
    } else if count == 0 {
        let advice = "No tests: write `Test me with \"…\"`, or put NAME.commands in";
        unless_closed(print(io::stdout(), &format!("{advice} {}\n", shown(kept))))?;
    }
    Ok(outcome)
}

/// Those that are named, or else those in `kept`.
fn regtest_files(regtests: &RegTestArguments, kept: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(kept).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_regtest = |path: &PathBuf| path.is_file() && path.to_string_lossy().ends_with("regtest");
    let mut files: Vec<PathBuf> = entries.filter(is_regtest).collect();
    files.sort();
    if regtests.regtest.is_empty() { files } else { regtests.regtest.clone() }
}

fn difference(expected: &str, actual: &str) -> String {
    let diff = similar::TextDiff::from_lines(expected, actual);
    diff.unified_diff().context_radius(2).to_string().trim_end().to_owned()
}

/// What is to be said of one script: that it passed, or why it did not.
fn judge(
    script: &Script,
    built: &Built,
    session: &Session<impl Watcher>,
    mode: Mode,
) -> Result<Result<&'static str, String>, Failure> {
    if let Some(fault) = script.fault(session, |mishap| way_to(built, mishap)) {
        return Ok(Err(fault));
    }
    let (path, transcript) = (&script.transcript, transcript_of(session));
    Ok(match path.exists().then(|| read(path)).transpose()? {
        Some(expected) if expected == transcript => Ok("ok"),
        _ if mode == Mode::Bless => {
            bless(path, &transcript)?;
            Ok("blessed")
        }
        None => Err("there is no transcript yet; run with --bless to keep this one".into()),
        Some(expected) => {
            let diff = difference(&expected, &transcript);
            Err(format!("the transcript differs; run with --bless to accept it\n{diff}"))
        }
    })
}
