//! Reads the threads that are in the source and in the project's files.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Origin, Skein, Thread, key_of};
use crate::project::shown;
use crate::skein::Skein as SkeinFile;
use crate::testing::knots::{command, essence, pauses_of};
use crate::testing::script::{Script, command_files};
use crate::testing::{TestError, read};

/// Enough of a file to tell that it has changed.
pub(super) type Stamp = (PathBuf, u64, Option<SystemTime>);

impl Skein {
    fn present_stamps(&self) -> Vec<Stamp> {
        let entries =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|it| it.path());
        let stamp =
            |path: PathBuf| path.metadata().ok().map(|it| (path, it.len(), it.modified().ok()));
        entries.chain(self.file.clone()).filter_map(stamp).collect()
    }

    pub(super) fn have_files_changed(&self) -> bool {
        self.stamps != self.present_stamps()
    }

    pub(super) fn gather(&mut self) {
        self.stamps = self.present_stamps();
        let own = self.build.iter().flat_map(|build| build.scripts.clone()).map(Ok);
        let scripts = own.chain(command_files(&self.folder).into_iter().map(Script::in_file));
        let scripts = scripts
            .map(|it| it.and_then(of_script).map(|it| vec![it]).map_err(|it| it.to_string()));
        let file = self.file.as_deref().filter(|it| it.is_file()).map(of_skein);
        let (mut kept, mut complaints) = (Vec::<Thread>::new(), Vec::new());
        for threads in scripts.chain(file) {
            match threads {
                Ok(threads) => kept.extend(threads),
                Err(complaint) => complaints.push(complaint),
            }
        }
        for old in &self.kept {
            let new = kept.iter().find(|it| it.key == old.key && it.commands == old.commands);
            // What a script printed is no guide once it has other commands.
            if new.is_none() {
                self.seen.remove(&old.key);
            }
            if new.is_none_or(|new| new.script() != old.script()) {
                self.trials.remove(&old.key);
            }
        }
        (self.kept, self.complaints) = (kept, complaints);
    }
}

fn of_script(script: Script) -> Result<Thread, TestError> {
    let path = &script.transcript;
    let stem =
        || path.with_extension("").file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let (key, name) =
        (key_of(path), script.name().map_or_else(stem, |name| format!("Test {name}")));
    let transcript = path.exists().then(|| read(path)).transpose()?;
    Ok(Thread {
        key,
        name,
        commands: script.commands().to_vec(),
        origin: Origin::Script(script, transcript),
    })
}

/// A thread for each knot that has none below it.
fn of_skein(path: &Path) -> Result<Vec<Thread>, String> {
    let unreadable =
        |error: &dyn std::error::Error| format!("cannot read {}: {error}", shown(path));
    let skein = SkeinFile::read(&fs::read(path).map_err(|it| unreadable(&it))?)
        .map_err(|it| unreadable(&it))?;
    let ends = (1..skein.knots.len()).filter(|&it| skein.knots[it].children.is_empty());
    let threads = ends.zip(1..).map(|(end, number)| {
        let upward = std::iter::successors(Some(end), |&it| skein.knots[it].parent);
        let mut knots: Vec<_> = upward.map(|it| &skein.knots[it]).collect();
        let own = knots.iter().take_while(|knot| knot.children.len() < 2);
        let label = own.map(|knot| &knot.label).find(|label| !label.is_empty()).cloned();
        knots.reverse();
        let commands: Vec<String> = knots[1..].iter().map(|knot| command(knot)).collect();
        let blessed = knots
            .iter()
            .map(|knot| (!knot.blessed.trim().is_empty()).then(|| essence(&knot.blessed)));
        Thread {
            key: key_of((&commands, number)),
            name: label.unwrap_or_else(|| format!("Skein {number}")),
            commands,
            origin: Origin::Knots(pauses_of(&skein), blessed.collect()),
        }
    });
    Ok(threads.collect())
}
