//! Naming and blessing threads, which writes the files that `test` reads. No file is replaced but the
//! transcript of a thread that is being blessed.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::trying::try_script;
use super::{Origin, Skein, Standing, TestBuild, Thread};
use crate::play::{Gesture, Pause, Session};
use crate::project::shown;
use crate::serve::bench::{Refusal, lock};
use crate::serve::game::passing_keys;
use crate::testing::commands::{ENDING, text_of};
use crate::testing::script::{Script, repeatable_setting};
use crate::testing::threads::is_key;
use crate::testing::{TestError, bless, scratch_folder};

/// In characters.
const NAME_LIMIT: usize = 60;

pub(in crate::serve) enum Keeping {
    /// A thread that is in no file yet needs a name.
    Bless {
        digest: String,
        name: Option<String>,
    },
    Name(String),
    /// Takes what it prints now as what to compare with, and writes none of the project's files.
    Accept,
    Forget,
}

fn unable(reason: &str) -> Refusal {
    Refusal::Unable(reason.into())
}

/// Gives what to tell the author.
pub(in crate::serve) fn keep(
    shared: &Mutex<Skein>,
    key: &str,
    keeping: Keeping,
) -> Result<String, Refusal> {
    let mut skein = lock(shared);
    let thread = skein.thread(key)?;
    let message = match keeping {
        Keeping::Accept => skein.accept(&thread),
        Keeping::Forget if thread.origin == Origin::Played => Ok(skein.forget(&thread)),
        Keeping::Forget => {
            Err(unable("That thread is in one of the project's files. Delete it there."))
        }
        Keeping::Name(name) => {
            skein.name(&thread, &name).map(|path| format!("Kept as {}.", shown(&path)))
        }
        Keeping::Bless { digest, name } => skein.bless(&thread, &digest, name.as_deref()),
    };
    skein.gather();
    message
}

impl Skein {
    fn accept(&mut self, thread: &Thread) -> Result<String, Refusal> {
        let trial = self
            .latest_trial(thread)
            .ok_or_else(|| unable("That thread is still being played."))?;
        self.seen.insert(thread.key.clone(), trial.texts.clone());
        self.remember();
        Ok(format!("{} is now compared with what it prints today.", thread.name))
    }

    fn forget(&mut self, thread: &Thread) -> String {
        self.played.retain(|it| it.key() != thread.key);
        self.seen.remove(&thread.key);
        self.trials.remove(&thread.key);
        self.remember();
        format!("{} is forgotten.", thread.name)
    }

    fn bless(
        &mut self,
        thread: &Thread,
        digest: &str,
        name: Option<&str>,
    ) -> Result<String, Refusal> {
        let verdict = self.verdict(thread);
        match verdict.standing {
            Standing::Failed => return Err(unable("A thread that fails cannot be blessed.")),
            Standing::Untried => {
                return Err(unable(
                    "That thread is still being played. Read it, and then bless it.",
                ));
            }
            _ if verdict.digest() != digest => {
                return Err(unable("That thread has changed again. Read it, and then bless it."));
            }
            _ => {}
        }
        let (path, transcript) = match &thread.origin {
            Origin::Script(script, _) => (script.transcript.clone(), verdict.actual),
            _ => {
                let script = Script::in_file(self.name(thread, name.unwrap_or_default())?)
                    .map_err(Refusal::because)?;
                let build = self.build.as_ref().ok_or_else(Refusal::no_game)?;
                match try_script(&script, build).map_err(Refusal::because)? {
                    (texts, None) => (script.transcript, texts.concat()),
                    (_, Some(fault)) => {
                        return Err(Refusal::Unable(format!(
                            "Its commands are kept, but it fails as a test: {fault}."
                        )));
                    }
                }
            }
        };
        bless(&path, &transcript).map_err(Refusal::because)?;
        Ok(format!("Blessed, in {}.", shown(&path)))
    }

    /// Gives the file of commands that it is now in.
    fn name(&mut self, thread: &Thread, name: &str) -> Result<PathBuf, Refusal> {
        let path = self.folder.join(file_name(name)?);
        let transcript = path.with_added_extension("transcript");
        if let Some(taken) =
            [&path, &transcript].into_iter().find(|it| it.symlink_metadata().is_ok())
        {
            return Err(Refusal::Unable(format!(
                "{} is there already. Choose another name.",
                shown(taken)
            )));
        }
        let written = match &thread.origin {
            Origin::Script(script, _) if script.name().is_some() => {
                return Err(unable("That thread is named in the source."));
            }
            Origin::Script(script, blessed) => {
                fs::rename(script.transcript.with_extension(""), &path).and_then(|()| {
                    blessed.as_ref().map_or(Ok(()), |_| fs::rename(&script.transcript, &transcript))
                })
            }
            _ => {
                let build = self.build.as_ref().ok_or_else(Refusal::no_game)?;
                create(&path, &text_of(&for_file(&thread.commands, build)?))
            }
        };
        written
            .map_err(|source| Refusal::because(TestError::Write { path: path.clone(), source }))?;
        self.forget(thread);
        Ok(path)
    }
}

fn file_name(name: &str) -> Result<String, Refusal> {
    let name = name.trim();
    let is_allowed = |it: char| it.is_alphanumeric() || " -_'".contains(it);
    match (1..=NAME_LIMIT).contains(&name.chars().count()) && name.chars().all(is_allowed) {
        true => Ok(format!("{name}{ENDING}")),
        false => Err(Refusal::Unable(format!(
            "Give it a name of up to {NAME_LIMIT} letters, digits, spaces and hyphens."
        ))),
    }
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::File::create_new(path)?.write_all(text.as_bytes())
}

/// A file of commands is played with no screen, where a story may pause at other places.
fn for_file(commands: &[String], build: &TestBuild) -> Result<Vec<String>, Refusal> {
    if commands
        .iter()
        .any(|it| matches!(Gesture::read(it), Some(Gesture::Link(_) | Gesture::Click(..))))
    {
        return Err(unable(
            "A file of commands is played with no screen, so it cannot click. Write this thread as a RegTest file.",
        ));
    }
    let files = scratch_folder().map_err(Refusal::because)?;
    let mut session = Session::new(&build.story, repeatable_setting(files.path()), Vec::new())
        .map_err(Refusal::because)?;
    let is_paused = |session: &Session| session.last_turn().outcome == Ok(Pause::Key);
    let mut lines = Vec::new();
    for command in commands.iter().filter(|it| is_key(it) || Gesture::read(it).is_none()) {
        let wants_line = !is_key(command) && command.chars().count() > 1;
        for key in passing_keys().filter(|_| wants_line) {
            if is_paused(&session) {
                session.replay(&key);
                lines.push(key);
            }
        }
        if is_paused(&session) || !is_key(command) {
            session.replay(command);
            lines.push(command.clone());
        }
    }
    Ok(lines)
}
