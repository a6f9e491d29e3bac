//! What a debugger needs to know of a library, to follow a story that stands on it.

use super::Abi;
use super::memory::token;
use crate::inter::Symbol;

/// How a line starts that tells of a mistake with a list. The first of a turn is followed by a report.
pub(crate) const LIST_PREFACES: [&str; 5] = [
    "*** Couldn't read from entry",
    "*** Couldn't write to list entry",
    "*** Couldn't add at entry",
    "*** Couldn't remove entries",
    "*** Couldn't remove: the value",
];

/// How a line starts in which a library or the veneer reports a mistake in the story.
pub(crate) const PROBLEM_OPENINGS: [&str; 13] = [
    "*** Run-time problem",
    "[** Programming error",
    "*** Fatal programming error",
    "*** Error on file",
    "*** Error on unknown file",
    "*** Value handling failed",
    "*** Regular expression error",
    "*** Lookup failed",
    LIST_PREFACES[0],
    LIST_PREFACES[1],
    LIST_PREFACES[2],
    LIST_PREFACES[3],
    LIST_PREFACES[4],
];

/// A function of the library's that marks a stage of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    /// Starts on the line of grammar whose address is its first argument.
    TriesLine,
    /// Takes the current action through all its rules, and returns whether it succeeded.
    RunsAction,
    /// Starts the activity that is its first argument.
    BeginsActivity,
    /// Brings the scene that is its first argument to the end that is its second. The next two are
    /// the scene and the end that led to that, or else the third is one of the causes in [`Abi`].
    ChangesScene,
}

impl Abi {
    /// Each hook as Inform's libraries have it, and then as the built-in one does.
    pub(crate) fn hooks(&self) -> [(Hook, [Symbol; 2]); 4] {
        [
            (Hook::TriesLine, ["UnpackGrammarLine", "FitsLine"]),
            (Hook::RunsAction, ["ActionPrimitive", "Perform"]),
            (Hook::BeginsActivity, ["BeginActivity"; 2]),
            (Hook::ChangesScene, ["Scenes__Reach"; 2]),
        ]
        .map(|(hook, names)| (hook, names.map(Symbol::plug)))
    }

    /// A scene changed because its condition held, or because play began.
    pub(crate) const BY_TEST: u32 = (-1i32).cast_unsigned();
    pub(crate) const BY_PLAY: u32 = (-2i32).cast_unsigned();

    /// The offset in a constant text of the string or function that prints it.
    pub(crate) const TEXT_PAYLOAD: u32 = 4;

    /// The offset in a table's column of its first cell.
    pub(crate) const FIRST_CELL: u32 = 12;

    /// The offset of each line in the grammar of one command, and the number of its action.
    pub(crate) fn grammar_lines(grammar: &[u8]) -> Vec<(u32, u32)> {
        let mut at = 1;
        let lines = (0..grammar.first().copied().unwrap_or(0)).map_while(|_| {
            let (start, action) = (at, *grammar.get(at..)?.first_chunk()?);
            let mut tokens = grammar.get(at + 3..)?.iter().step_by(5);
            at += 4 + 5 * tokens.position(|&sort| sort == token::END_OF_LINE)?;
            Some((start as u32, u16::from_be_bytes(action).into()))
        });
        lines.collect()
    }
}
