//! The author's editor: sending it to a line, and hearing of its unsaved text.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::{Deserialize, Serialize};

use super::ServeError;
use super::bench::Bench;

/// Large enough that the edits which came during a build are seen together.
const BUFFER: usize = 8 << 20;

pub(crate) enum Editor {
    /// The page shows the source itself.
    Absent,
    /// A program and its arguments, with `{file}`, `{line}` and `{column}` in them.
    Command(Vec<String>),
    /// It started the server, and has its standard input and output.
    Attached,
}

/// What an attached editor is told.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum Event<'a> {
    Listening {
        address: &'a str,
    },
    /// The line and the column, in characters, count from one.
    Reveal {
        path: &'a str,
        line: u32,
        column: u32,
    },
    /// A page within an editor cannot save a file by itself.
    Save {
        name: &'a str,
        text: &'a str,
    },
    Refused {
        reason: &'a str,
    },
}

/// What an attached editor says of a file. With no text, it is as it is saved.
#[derive(Deserialize)]
struct Unsaved {
    path: PathBuf,
    text: Option<String>,
}

impl Event<'_> {
    pub(super) fn send(&self) -> io::Result<()> {
        writeln!(io::stdout().lock(), "{}", serde_json::to_string(self)?)
    }
}

impl Editor {
    /// No shell reads it, so a file's name is one argument whatever is in it.
    pub(crate) fn command(line: &str) -> Result<Editor, ServeError> {
        let words =
            shlex::split(line).filter(|words| words.iter().skip(1).any(|it| it.contains("{file}")));
        words.map(Editor::Command).ok_or(ServeError::EditorCommand)
    }

    /// Tells whether the editor has been sent there. The built-in library is in no file.
    pub(super) fn reveal(&self, path: &Path, line: u32, column: u32) -> io::Result<bool> {
        let file = path.to_string_lossy();
        match self {
            _ if !path.is_file() => return Ok(false),
            Editor::Absent => return Ok(false),
            Editor::Attached => Event::Reveal { path: &file, line, column }.send()?,
            Editor::Command(words) => {
                let fill = |word: &String| {
                    word.replace("{line}", &line.to_string())
                        .replace("{column}", &column.to_string())
                        .replace("{file}", &file)
                };
                let mut child = Command::new(&words[0])
                    .args(words[1..].iter().map(fill))
                    .stdin(Stdio::null())
                    .spawn()?;
                std::thread::spawn(move || child.wait());
            }
        }
        Ok(true)
    }
}

/// Follows an attached editor until it closes the input.
pub(super) fn attend(bench: &Bench, address: &str) {
    _ = Event::Listening { address }.send();
    let (mut input, mut line, mut edits) =
        (BufReader::with_capacity(BUFFER, io::stdin()), Vec::new(), Vec::new());
    while input.read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
        match serde_json::from_slice::<Unsaved>(&std::mem::take(&mut line)) {
            Ok(edit) => edits.push(edit),
            Err(error) => _ = Event::Refused { reason: &error.to_string() }.send(),
        }
        if input.buffer().is_empty() && !edits.is_empty() {
            bench.revise(|desk| {
                edits
                    .drain(..)
                    .for_each(|Unsaved { path, text }| desk.hold(&path, text.as_deref()));
                true
            });
        }
    }
}
