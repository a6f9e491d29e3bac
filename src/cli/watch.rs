//! The `watch` command.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Select, Sender};
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use serde_json::json;

use super::arguments::{BuildArguments, Format, ProjectArguments};
use super::build::{Builder, ends_in};
use super::console::{self, Built, Console, read_commands};
use super::report::rendered_for;
use super::{Failure, Outcome, output};
use crate::db::Execution;
use crate::project::{Diagnostic, Project};

/// One save makes several events. It is taken to be over after this long without another.
const QUIET_AFTER_SAVE: Duration = Duration::from_millis(2);
/// The same, where the last event shows a file half written or taken away.
const QUIET_DURING_SAVE: Duration = Duration::from_millis(40);
/// However busy the folders are, a pass starts after this long.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// What each pass does after checking the project.
struct Job {
    format: Format,
    path: Option<PathBuf>,
    /// For a pass that makes a story file.
    builder: Option<Builder>,
    /// Where each new story file is sent to be played.
    console: Option<Sender<console::Event>>,
}

pub(super) fn watch(
    arguments: &ProjectArguments,
    build: &BuildArguments,
    format: Format,
    path: Option<PathBuf>,
    play: bool,
) -> Result<Outcome, Failure> {
    let wants_story = play || path.as_ref().is_some_and(|path| ends_in(path, &["ulx"]));
    if path
        .as_ref()
        .is_some_and(|path| !ends_in(path, &[if wants_story { "ulx" } else { "intert" }]))
    {
        return Err(Failure::Usage(
            "the output file's name must end in .intert or .ulx, and with --play in .ulx".into(),
        ));
    }
    let mut project = Project::open(&arguments.path, build.options(&arguments.library))?;
    let builder = wants_story.then(|| Builder::new(&project, build));
    path.as_ref().map(|path| output::check_destination(&project, path)).transpose()?;
    let mut job = Job { format, path, builder, console: None };
    let (sender, events) = crossbeam_channel::unbounded();
    let (finished, stop) = crossbeam_channel::bounded::<()>(0);
    let player = play.then(|| {
        job.console = Some(sender.clone());
        let (console, finished) = (Console::new(&project, true), finished.clone());
        std::thread::spawn(move || (console.run(&events), drop(finished)).0)
    });
    // Commands are read only once there has been a chance to build something for them to go to.
    let mut keyboard = play.then_some(sender);
    let _stays_open = (!play).then_some(finished);
    follow_saves(&mut project, &stop, |project, started| {
        if !wants_story {
            project.choose_library();
        }
        pass(project, &job, started)?;
        keyboard.take().into_iter().for_each(read_commands);
        Ok(())
    })?;
    player.and_then(|player| player.join().ok()).unwrap_or(Ok(Outcome::Done))
}

/// Makes a pass now and after each save, until `stop` is closed.
fn follow_saves(
    project: &mut Project,
    stop: &Receiver<()>,
    mut pass: impl FnMut(&mut Project, Instant) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut folders = Folders::new()?;
    let mut started = Instant::now();
    loop {
        // What was saved in a folder before it was watched has made no event.
        loop {
            let added = folders.follow(project)?;
            if !project.refresh(added) {
                break;
            }
        }
        pass(project, started)?;
        loop {
            let Some(mut changed) = folders.next_changes(stop)? else { return Ok(()) };
            started = Instant::now();
            changed.extend(folders.follow(project)?);
            if project.refresh(changed) {
                break;
            }
        }
    }
}

fn pass(project: &Project, job: &Job, started: Instant) -> Result<(), Failure> {
    let (updated, executions) = project.db().recording(|| update(project, job));
    let ((diagnostics, story), format) = (updated?, job.format);
    let mut report = rendered_for(&io::stdout(), project, &diagnostics, format);
    if job.console.is_none() || format == Format::Json {
        report += &summary(&diagnostics, &executions, started, format);
    }
    match &job.console {
        Some(console) => {
            let built = story.map(|story| Built::new(project, story));
            // The player may just have left, and then there is nobody to tell.
            console.send(console::Event::Checked { report, built }).ok();
        }
        None => {
            let mut out = io::stdout().lock();
            out.write_all(report.as_bytes()).and_then(|()| out.flush())?;
        }
    }
    Ok(())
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
fn update(project: &Project, job: &Job) -> Result<(Vec<Diagnostic>, Option<Vec<u8>>), Failure> {
    if let Some(builder) = &job.builder {
        let (diagnostics, story) = builder.story_file(project);
        if let Some((path, story)) = job.path.as_ref().zip(story.as_ref()) {
            output::replace(project, path, story)?;
        }
        return Ok((diagnostics, story));
    }
    let diagnostics = project.diagnostics();
    if let Some(path) = job.path.as_ref().filter(|_| Outcome::of(&diagnostics) == Outcome::Done) {
        output::replace_with_inter(project, path)?;
    }
    Ok((diagnostics, None))
}

/// Watches folders and not files, since an editor may save by putting a new file in an old one's place.
struct Folders {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    watched: BTreeMap<PathBuf, RecursiveMode>,
}

impl Folders {
    fn new() -> notify::Result<Folders> {
        let (sender, events) = crossbeam_channel::unbounded();
        Ok(Folders {
            watcher: notify::recommended_watcher(sender)?,
            events,
            watched: BTreeMap::new(),
        })
    }

    /// Watches every folder whose contents matter to the project, and tells which are new.
    fn follow(&mut self, project: &Project) -> notify::Result<Vec<PathBuf>> {
        let mut added = Vec::new();
        for (folder, mode) in wanted(project) {
            let covered = self.watched.iter().any(|(watched, &how)| match how {
                RecursiveMode::Recursive => folder.starts_with(watched),
                RecursiveMode::NonRecursive => folder == *watched && mode == how,
            });
            if covered {
                continue;
            }
            match self.watcher.watch(&folder, mode) {
                Err(_) if !folder.is_dir() => continue,
                result => result?,
            }
            self.watched.insert(folder.clone(), mode);
            added.push(folder);
        }
        Ok(added)
    }

    /// Waits for a save, and gives the paths that it touched.
    fn next_changes(&mut self, stop: &Receiver<()>) -> notify::Result<Option<BTreeSet<PathBuf>>> {
        let mut changed = BTreeSet::new();
        let mut quiet = Duration::MAX;
        let mut deadline = None;
        while deadline.is_none_or(|deadline| Instant::now() < deadline) {
            if deadline.is_none() && self.is_stopped_first(stop) {
                return Ok(None);
            }
            let event = match self.events.recv_timeout(quiet) {
                Ok(event) => event?,
                Err(_) if deadline.is_some() => break,
                Err(error) => return Err(notify::Error::generic(&error.to_string())),
            };
            let Some(wait) = quiet_after(&event) else { continue };
            if event.need_rescan() {
                changed.extend(self.watched.keys().cloned());
            }
            if matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))) {
                self.watched
                    .retain(|folder, _| !event.paths.iter().any(|gone| folder.starts_with(gone)));
            }
            changed.extend(event.paths);
            quiet = wait;
            deadline.get_or_insert(Instant::now() + LONGEST_WAIT);
        }
        Ok(Some(changed))
    }

    /// Waits for an event, or for `stop` to be closed.
    fn is_stopped_first(&self, stop: &Receiver<()>) -> bool {
        let mut waiting = Select::new();
        let stopped = waiting.recv(stop);
        waiting.recv(&self.events);
        waiting.ready() == stopped
    }
}

/// How long to wait for more after an event; `None` if it changed nothing.
fn quiet_after(event: &Event) -> Option<Duration> {
    match event.kind {
        EventKind::Access(AccessKind::Close(AccessMode::Write)) => Some(QUIET_AFTER_SAVE),
        EventKind::Access(_) => None,
        EventKind::Modify(ModifyKind::Name(_))
            if event.paths.last().is_some_and(|to| to.exists()) =>
        {
            Some(QUIET_AFTER_SAVE)
        }
        _ => Some(QUIET_DURING_SAVE),
    }
}

/// Each nest's extensions and kits, and the folders of all that has been read. For one that does not
/// exist, the nearest above it that does.
fn wanted(project: &Project) -> Vec<(PathBuf, RecursiveMode)> {
    let trees = project
        .nests()
        .iter()
        .flat_map(|nest| ["Extensions", "Inter"].map(|part| nest.path.join(part)));
    let trees: Vec<PathBuf> = trees.collect();
    let files = project.files().map(|file| project.file(file).path.as_path());
    let above = files.chain(trees.iter().map(PathBuf::as_path));
    let above: BTreeSet<_> =
        above.filter_map(|path| path.ancestors().skip(1).find(|up| up.is_dir())).collect();
    let whole = trees
        .iter()
        .filter(|tree| tree.is_dir())
        .map(|tree| (tree.clone(), RecursiveMode::Recursive));
    whole
        .chain(above.into_iter().map(|folder| (folder.to_owned(), RecursiveMode::NonRecursive)))
        .collect()
}
