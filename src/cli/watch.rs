//! The `watch` command.

use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use crossbeam_channel::{Receiver, Sender};
use rustc_hash::FxHashSet;
use serde_json::json;

use super::arguments::{BuildArguments, Format, ProjectArguments};
use super::build::{Builder, ends_in};
use super::console::{self, Console, read_commands};
use super::output::{BLORB_ENDINGS, Destination, STORY_ENDINGS, Sort};
use super::report::{is_heard, print, rendered_for};
use super::{Failure, Outcome};
use crate::db::Execution;
use crate::debug::Built;
use crate::diagnostic::problems;
use crate::project::{Diagnostic, Packaging, Project, Span, Watcher};
use crate::release::blorb;

problems! {
    enum WatchProblem {
        Unwritten { failure: String } => "unwritten-output", "{failure}",
            "mend that, and the file is written at the next change";
    }
}

/// What each pass does after checking the project.
struct Job {
    format: Format,
    destination: Option<Destination>,
    /// For a pass that makes a story file.
    builder: Option<Builder>,
    /// Where each new story file is sent to be played.
    console: Option<Sender<console::Event>>,
    /// The code, headline and marked words of each warning that the player has been shown.
    warned: FxHashSet<(&'static str, String, String)>,
}

impl Job {
    /// A warning that came back with every save would bury the game.
    fn drop_repeated_warnings(&mut self, project: &Project, diagnostics: &mut Vec<Diagnostic>) {
        let key = |Diagnostic { message, span, .. }: &Diagnostic| {
            (message.code, message.headline.clone(), project.text_of(*span).to_owned())
        };
        diagnostics.retain(|it| it.is_error() || !self.warned.contains(&key(it)));
        self.warned.extend(diagnostics.iter().filter(|it| !it.is_error()).map(key));
    }
}

pub(super) fn watch(
    arguments: &ProjectArguments,
    build: &BuildArguments,
    format: Format,
    path: Option<PathBuf>,
    play: bool,
) -> Result<Outcome, Failure> {
    let is_named = |endings| path.as_ref().is_some_and(|path| ends_in(path, endings));
    let wants_story = play || is_named(&STORY_ENDINGS);
    if path.is_some() && !is_named(if wants_story { &STORY_ENDINGS } else { &["intert"] }) {
        return Err(Failure::Usage(
            "the output file's name must end in .ulx or .gblorb, or without --play in .intert"
                .into(),
        ));
    }
    let packaging = if is_named(&BLORB_ENDINGS) { Packaging::Blorb } else { Packaging::Bare };
    let mut project = Project::open(&arguments.path, build.options(&arguments.library))?;
    let builder = wants_story.then(|| Builder { packaging, ..Builder::new(build) });
    let sort = if wants_story { Sort::Story } else { Sort::Inter };
    let destination = path.map(|path| Destination::named(path, sort));
    destination.as_ref().map(|it| it.check(&project)).transpose()?;
    let mut job = Job { format, destination, builder, console: None, warned: FxHashSet::default() };
    let (sender, events) = crossbeam_channel::unbounded();
    let (finished, stop) = crossbeam_channel::bounded::<()>(0);
    let player = play.then(|| {
        job.console = Some(sender.clone());
        let (console, finished) = (Console::new(&project, true)?, finished.clone());
        io::Result::Ok(crate::spawn(move || (console.run(&events), drop(finished)).0))
    });
    let player = player.transpose()?;
    // Commands are read only once there has been a chance to build something for them to go to.
    let mut keyboard = play.then_some(sender);
    let _stays_open = (!play).then_some(finished);
    let ending = follow_saves(&mut project, &stop, |project, started| {
        if !wants_story {
            project.choose_library();
        }
        project.mend();
        let flow = pass(project, &mut job, started)?;
        keyboard.take().into_iter().for_each(read_commands);
        job.destination.iter().for_each(Destination::prepare);
        Ok(flow)
    })?;
    player.and_then(|player| player.join().ok()).unwrap_or(Ok(ending))
}

/// Makes a pass now and after each save, until `stop` is closed or a pass is the last.
fn follow_saves(
    project: &mut Project,
    stop: &Receiver<()>,
    mut pass: impl FnMut(&mut Project, Instant) -> Result<ControlFlow<Outcome>, Failure>,
) -> Result<Outcome, Failure> {
    let (mut watcher, saves) = Watcher::new()?;
    let mut started = Instant::now();
    project.db().start_recording();
    project.follow(&mut watcher)?;
    loop {
        if let ControlFlow::Break(outcome) = pass(project, started)? {
            return Ok(outcome);
        }
        project.tidy();
        project.db().start_recording();
        // A pass can find that the story names a file in yet another folder.
        let mut has_changed = project.follow(&mut watcher)?;
        while !has_changed {
            let Some(save) = saves.next(stop, |path| project.has_source(path)) else {
                return Ok(Outcome::Done);
            };
            started = Instant::now();
            watcher.take_in(&save);
            has_changed = project.refresh(&save.paths) || project.follow(&mut watcher)?;
        }
    }
}

/// A pass that nobody reads is the last.
fn pass(
    project: &Project,
    job: &mut Job,
    started: Instant,
) -> Result<ControlFlow<Outcome>, Failure> {
    let (mut diagnostics, story) = update(project, job);
    let executions = project.db().finish_recording();
    let format = job.format;
    let is_for_player = job.console.is_some() && format == Format::Text;
    if is_for_player {
        job.drop_repeated_warnings(project, &mut diagnostics);
    }
    let mut report = rendered_for(&io::stdout(), project, &diagnostics, format);
    if !is_for_player {
        report += &summary(&diagnostics, &executions, started, format);
    }
    match &job.console {
        Some(console) => {
            let edition = job.builder.as_ref().map(|builder| builder.edition(project));
            let story = story.map(|file| blorb::story_in(&file).map(Vec::from).unwrap_or(file));
            let built = edition.zip(story).map(|(it, story)| Built::new(project, it, story).into());
            // The player may just have left, and then there is nobody to tell.
            console
                .send(console::Event::Checked { report, built, resources: project.resources() })
                .ok();
        }
        None if is_heard(print(io::stdout(), &report))? => {}
        None => return Ok(ControlFlow::Break(Outcome::of(&diagnostics))),
    }
    Ok(ControlFlow::Continue(()))
}

/// The line that ends a pass.
fn summary(
    diagnostics: &[Diagnostic],
    executions: &[Execution],
    started: Instant,
    format: Format,
) -> String {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let ms = (started.elapsed().as_secs_f64() * 10_000.0).round() / 10.0;
    let mut recomputed = BTreeMap::<&str, u32>::new();
    executions.iter().for_each(|execution| *recomputed.entry(&execution.query).or_default() += 1);
    match format {
        Format::Json => {
            let event =
                json!({"event": "built", "ms": ms, "errors": errors, "recomputed": recomputed});
            format!("{event}\n")
        }
        Format::Text => {
            let plural = if errors == 1 { "" } else { "s" };
            format!("{errors} error{plural}, in {ms} ms; queries run: {}\n", executions.len())
        }
    }
}

/// Checks the project, and writes the output file unless there is an error. Gives any story file made.
fn update(project: &Project, job: &Job) -> (Vec<Diagnostic>, Option<Vec<u8>>) {
    let (mut diagnostics, story) = match (&job.builder, &job.destination) {
        (Some(builder), _) => builder.story_file(project),
        (None, Some(_)) => (project.diagnostics(), None),
        (None, None) => (project.check(), None),
    };
    let destination =
        job.destination.as_ref().filter(|_| Outcome::of(&diagnostics) == Outcome::Done);
    let written = destination.map(|destination| match &story {
        Some(story) => destination.write(project, story),
        None => destination.write_inter(project),
    });
    if let Some(Err(failure)) = written {
        let start = Span { file: project.main_file(), range: Default::default() };
        let problem = WatchProblem::Unwritten { failure: failure.to_string() };
        diagnostics.push(Diagnostic::new(start, &problem));
    }
    (diagnostics, story)
}
