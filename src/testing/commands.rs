//! Files of commands, which a player saves and loads and which `test` plays.

use std::path::Path;
use std::{fs, io};

use crate::disk;
use crate::syntax::is_line_break;

pub(crate) const ENDING: &str = ".commands";

/// By this an author says that a test is meant to meet a run-time problem.
pub(crate) const EXPECTATION: &str = "[expect: run-time problem]";

pub(crate) fn is_expectation(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case(EXPECTATION)
}

pub(super) fn is_command_file(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(&ENDING[1..]))
}

/// What a file of these commands holds.
pub(crate) fn text_of(commands: &[String]) -> String {
    commands.iter().flat_map(|command| [command.as_str(), "\n"]).collect()
}

pub(crate) struct CommandFile {
    pub commands: Vec<String>,
    pub expects_problem: bool,
}

impl CommandFile {
    /// The file is in UTF-8, with a command a line.
    pub(crate) fn read(path: &Path) -> io::Result<CommandFile> {
        let text = fs::read_to_string(path)?.replace("\r\n", "\n");
        if text.contains('\0') {
            return Err(io::Error::other("it is not saved as UTF-8"));
        }
        let lines = text.trim_start_matches('\u{feff}').split_terminator(is_line_break);
        let (expectations, commands): (Vec<_>, _) =
            lines.map(str::to_owned).partition(|line| is_expectation(line));
        Ok(CommandFile { commands, expects_problem: !expectations.is_empty() })
    }
}

/// Whether `file` holds anything that `commands` do not start with.
pub(crate) fn would_lose(file: &str, commands: &[String]) -> bool {
    let is_covered =
        |kept: CommandFile| !kept.expects_problem && commands.starts_with(&kept.commands);
    let path = Path::new(file);
    file.ends_with(ENDING) && path.is_file() && !CommandFile::read(path).is_ok_and(is_covered)
}

/// Only a file of commands can be written over, so that a slip cannot replace the source.
pub(crate) fn save(file: &str, commands: &[String]) -> String {
    if !file.ends_with(ENDING) {
        return format!("[The file's name must end in {ENDING}]");
    }
    match disk::replace_with(Path::new(file), text_of(commands).as_bytes()) {
        Ok(()) => format!("[Saved to {file}]"),
        Err(error) => format!("[Cannot write {file}: {error}]"),
    }
}
