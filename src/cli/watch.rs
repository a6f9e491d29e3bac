//! The `watch` command.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use serde_json::json;

use super::arguments::{BuildArguments, Format};
use super::report::report;
use super::{Failure, Outcome, output};
use crate::project::{Diagnostic, Project};

/// One save makes several events. It is taken to be over after this long without another.
const QUIET_AFTER_SAVE: Duration = Duration::from_millis(2);
/// The same, where the last event shows a file half written or taken away.
const QUIET_DURING_SAVE: Duration = Duration::from_millis(40);
/// However busy the folders are, a pass starts after this long.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

pub(super) fn watch(
    project: &mut Project,
    build: &BuildArguments,
    format: Format,
    path: Option<&Path>,
) -> Result<Outcome, Failure> {
    if let Some(path) = path {
        output::check_destination(project, path)?;
        if path.extension().is_none_or(|ending| ending != "intert" && ending != "ulx") {
            return Err(Failure::Usage(
                "the output file's name must end in .intert or .ulx".into(),
            ));
        }
    }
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
        pass(project, build, format, path, started)?;
        loop {
            let mut changed = folders.next_changes()?;
            started = Instant::now();
            changed.extend(folders.follow(project)?);
            if project.refresh(changed) {
                break;
            }
        }
    }
}

fn pass(
    project: &Project,
    build: &BuildArguments,
    format: Format,
    path: Option<&Path>,
    started: Instant,
) -> Result<(), Failure> {
    let (diagnostics, executions) = project.db().recording(|| update(project, build, path));
    let diagnostics = diagnostics?;
    report(io::stdout().lock(), project, &diagnostics, format)?;
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let ms = (started.elapsed().as_secs_f64() * 10_000.0).round() / 10.0;
    let mut recomputed = BTreeMap::<&str, u32>::new();
    executions.iter().for_each(|execution| *recomputed.entry(&execution.query).or_default() += 1);
    let summary = match format {
        Format::Json => {
            json!({"event": "built", "ms": ms, "errors": errors, "recomputed": recomputed})
                .to_string()
        }
        Format::Text => {
            let plural = if errors == 1 { "" } else { "s" };
            format!("{errors} error{plural}, in {ms} ms; queries run: {}", executions.len())
        }
    };
    let mut out = io::stdout().lock();
    writeln!(out, "{summary}")?;
    Ok(out.flush()?)
}

/// Checks the project, and writes the output file unless there is an error.
fn update(
    project: &Project,
    build: &BuildArguments,
    path: Option<&Path>,
) -> Result<Vec<Diagnostic>, Failure> {
    if let Some(path) = path.filter(|path| path.extension().is_some_and(|ending| ending == "ulx")) {
        let (diagnostics, story) = super::build::story_file(project, build);
        story.map(|story| output::replace(project, path, &story)).transpose()?;
        return Ok(diagnostics);
    }
    let diagnostics = project.diagnostics();
    if let Some(path) = path.filter(|_| Outcome::of(&diagnostics) == Outcome::Done) {
        output::replace_by(project, path, |file| project.inter().write_to(file))?;
    }
    Ok(diagnostics)
}

/// Watches folders and not files, since an editor may save by putting a new file in an old one's place.
struct Folders {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    watched: BTreeMap<PathBuf, RecursiveMode>,
}

impl Folders {
    fn new() -> notify::Result<Folders> {
        let (sender, events) = channel();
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
    fn next_changes(&mut self) -> notify::Result<BTreeSet<PathBuf>> {
        let mut changed = BTreeSet::new();
        let mut quiet = Duration::MAX;
        let mut deadline = None;
        while deadline.is_none_or(|deadline| Instant::now() < deadline) {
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
        Ok(changed)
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
