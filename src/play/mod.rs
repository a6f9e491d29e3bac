//! Runs a story file.
//!
//! The interpreter is Rejoinder's own. The `glulxe` and `glk` crates, which bind the standard one,
//! need libclang to build, keep their state in globals and end the process when a story stops. Here a
//! [`Machine`] is a value: several can run at once, and each returns whenever it wants input.
//!
//! It runs what the linker writes: locals are whole words.

mod accelerated;
mod arithmetic;
mod code;
mod decoding;
mod disk;
pub(crate) mod display;
mod execute;
mod folder;
mod glk;
mod history;
mod input;
mod inspecting;
mod machine;
mod memory;
mod real;
mod rehearsal;
mod resources;
mod routines;
mod save;
mod search;
mod session;
mod stream;
mod strings;
mod terminal;
#[cfg(test)]
mod tests;
mod watching;

pub(crate) use display::{Display, Pane, Size};
pub(crate) use folder::StoryFolder;
pub use glk::{Run, Style};
pub(crate) use history::History;
pub(crate) use input::{Gesture, Key};
pub(crate) use inspecting::Frame;
pub(crate) use machine::Setting;
pub use machine::{Machine, Pause};
pub(crate) use resources::{Data, Resources};
pub(crate) use session::{PATIENCE, PAUSE_LIMIT, Session, Turn};
pub use terminal::transcript;
pub(crate) use terminal::{Screen, Terminal, play, split_prompt};
pub(crate) use watching::{Halt, Mishap, News, Watcher, Wires, first_problem};

/// Why a story cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant has its message")]
pub enum Trap {
    #[error("this is not a Glulx story file")]
    NotAStory,
    #[error("the story read from address {0:#x}, which is outside its memory")]
    BadRead(u32),
    #[error("the story wrote to address {0:#x}, which cannot be changed")]
    BadWrite(u32),
    #[error(
        "the story ran out of stack, most likely in a phrase or rule that uses itself without end"
    )]
    StackOverflow,
    #[error("the story took more from its stack than it had put there")]
    StackUnderflow,
    #[error("the story divided by zero")]
    DivisionByZero,
    #[error("the story used {value:#x} as {wanted}, which it is not")]
    NotA { wanted: &'static str, value: u32 },
    #[error("the story was stopped, as it ran for too long without asking for a command")]
    Endless,
}

type Outcome<T = ()> = Result<T, Trap>;
