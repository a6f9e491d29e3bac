//! Joins generated units into a Glulx story file.
//!
//! Linking is done afresh for every build, in time proportional to the story: plugs are matched to
//! definitions, numbers are given out, the tables that need the whole story are made (objects,
//! dictionary, grammar, actions), what nothing uses is dropped, and the rest is placed and patched.

pub mod blorb;
mod dictionary;
mod grammar;
pub(crate) mod iff;
mod image;
mod objects;
mod program;
mod reach;
mod rolls;
#[cfg(test)]
pub(crate) mod tests;
mod values;

use crate::diagnostic::{Message, Problem, problems};
use crate::glulx::{Fault, Unit};
use crate::inter::Symbol;
pub(crate) use image::RESPONSE_HOOK_AT;
use program::Program;

/// What a story file is made from.
#[derive(Clone, Debug, Default)]
pub struct Inputs<'a> {
    pub kits: Vec<&'a Unit>,
    /// Objects, and the members of each series, are numbered in this order.
    pub story: Vec<&'a Unit>,
    /// The names whose definitions in the story take the place of those in kits.
    pub replaced: Vec<Symbol>,
    /// Six characters, by custom the date. A constant exported as `Serial` is used instead.
    pub serial: &'a str,
}

problems! {
    /// Why a story cannot be linked.
    pub enum Obstacle {
        Missing { name: Symbol } => "undefined-name",
            "nothing is defined with the Inter name `{name}`",
            "check its spelling and capitals, or define it in an inclusion";
        Doubled { name: Symbol, other: Symbol } => "doubled-name",
            "the Inter name `{name}` is also defined by `{other}`",
            "rename this, or end its inclusion with `replacing \"{name}\"` to take the place of a kit's";
        WrongSort { name: Symbol, wanted: &'static str } => "wrong-sort-of-name",
            "`{name}` is used as {wanted}, but is not one",
            "check that the name is the one meant";
        Circular { name: Symbol } => "circular-definition",
            "`{name}` is defined in terms of itself",
            "give one of the definitions a value that does not depend on the others";
        OutOfRange { what: &'static str, value: i32 } => "value-out-of-range",
            "{value} cannot be {what}",
            "use a number in range";
        NotKnownInTime => "size-not-constant",
            "this size depends on where something is in memory",
            "work it out from numbers alone";
        BadGrammar => "malformed-grammar",
            "this grammar has a line that is not tokens and then an action",
            "write each line as `* tokens -> Action`";
        TooMany { what: &'static str, limit: usize } => "story-too-large",
            "the story has more than {limit} {what}",
            "make it smaller; this is a limit of the story file's format";
    }
}

/// What stops a link, and the definition that it was found in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LinkError {
    pub within: Symbol,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Code(Fault),
    Link(Obstacle),
}

impl Problem for LinkError {
    fn message(&self) -> Message {
        match &self.cause {
            Cause::Code(fault) => fault.message(),
            Cause::Link(obstacle) => obstacle.message(),
        }
    }
}

/// The run-time support that Inter's primitives need, in Inform 6.
pub const VENEER: &str = include_str!("veneer.i6");

/// The story file, which starts at the function exported as `Main`. `veneer` is the code of [`VENEER`].
pub fn link(veneer: &Unit, inputs: &Inputs<'_>) -> Result<Vec<u8>, Vec<LinkError>> {
    let mut program = Program::new(veneer, inputs);
    let mut dictionary = dictionary::Dictionary::new(&mut program);
    rolls::lay_out(&mut program);
    objects::lay_out(&mut program);
    grammar::lay_out(&mut program, &mut dictionary);
    let words = dictionary.lay_out(&mut program);
    let used = reach::used(&mut program);
    if program.errors.is_empty() {
        let story = image::write(&mut program, &used, &words, inputs.serial);
        if program.errors.is_empty() {
            return Ok(story);
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    Err(program.errors.into_iter().filter(|error| seen.insert(error.clone())).collect())
}
