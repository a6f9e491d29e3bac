//! Joins generated units into a Glulx story file.
//!
//! There are four stages, and a link after an edit does as little of each as it can:
//!
//! 1. [`members`]: each unit that is new has its names looked up, and becomes [`pieces`].
//! 2. [`program`]: plugs are matched to definitions, numbers are given out, and the tables that need
//!    the whole story are made (objects, dictionary, grammar, actions). It is skipped if only the
//!    contents of functions and arrays have changed.
//! 3. [`reach`]: what the story uses is found, and the rest is dropped.
//! 4. [`image`]: what is left is placed and written.
//!
//! A debugger can then ask for a [`map`] of the file.

mod compression;
mod dictionary;
mod extensions;
mod filling;
mod grammar;
mod header;
mod image;
mod map;
mod meanings;
mod members;
mod names;
mod objects;
mod optimising;
mod pieces;
mod program;
mod properties;
mod reach;
mod rolls;
mod sorted;
mod story;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::Arc;

use super::glulx::{Fault, Unit};
use crate::abi::Abi;
use crate::db::Build;
use crate::diagnostic::{Message, Problem, problems};
use crate::inter::Symbol;
pub(crate) use map::StoryMap;
pub(crate) use meanings::Storage;
pub(crate) use members::Rank;
use story::Story;

/// What a story file is made from.
#[derive(Clone)]
pub(crate) struct Inputs<'a> {
    pub abi: &'static Abi,
    pub build: Build,
    /// The code of [`VENEER`](crate::abi::VENEER).
    pub veneer: &'a Arc<Unit>,
    pub kits: Vec<&'a Arc<Unit>>,
    /// Objects, and the members of each series, are numbered in this order.
    pub story: Vec<&'a Arc<Unit>>,
    /// The names whose definitions in the story take the place of those in kits.
    pub replaced: Vec<Symbol>,
    /// Six characters, by custom the date. A constant exported as `Serial` is used instead.
    pub serial: &'a str,
    /// The code of the [intrinsics](crate::abi::Intrinsic), if the story is to be optimised.
    pub intrinsics: Option<&'a Arc<Unit>>,
}

impl<'a> Inputs<'a> {
    fn ranked(&self) -> impl Iterator<Item = (&'a Arc<Unit>, Rank)> {
        let kits = self.kits.iter().copied().chain(self.intrinsics).map(|unit| (unit, Rank::Kit));
        let story = self.story.iter().map(|&unit| (unit, Rank::Story));
        std::iter::once((self.veneer, Rank::Linker)).chain(kits).chain(story)
    }
}

problems! {
    /// Why a story cannot be linked.
    pub(crate) enum Obstacle {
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
        CircularCopy => "circular-copy",
            "an array is a copy of itself",
            "give one of the arrays contents of its own";
        OutOfRange { what: &'static str, value: i32 } => "value-out-of-range",
            "{value} cannot be {what}",
            "use a number in range";
        NotKnownInTime => "size-not-constant",
            "this value depends on where something is in memory",
            "work it out from numbers alone";
        BadGrammar => "malformed-grammar",
            "this grammar has a line that is not tokens and then an action",
            "write each line as `* tokens -> Action`";
        NoVerbToExtend => "no-verb-to-extend",
            "there is no command with this word to add to",
            "check its spelling, or define it with `Verb`";
        TooMany { what: &'static str, limit: usize } => "story-too-large",
            "the story has more than {limit} {what}",
            "make it smaller; this is a limit of the story file's format";
    }
}

/// What stops a link, and the definition that it was found in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LinkError {
    pub within: Symbol,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cause {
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

type Linked = Result<Vec<u8>, Vec<LinkError>>;

/// Takes in the units of a first link while others are still being generated, in any order.
pub(crate) struct Intake(Story);

impl Intake {
    pub(crate) fn add(&mut self, units: &[Arc<Unit>], rank: Rank) {
        units.iter().for_each(|unit| self.0.members.add(&mut self.0.names, unit, rank));
    }
}

/// Makes story files, and keeps from each what can serve for the next.
#[derive(Default)]
pub(crate) struct Linker {
    last: Option<Story>,
    patches: usize,
}

impl Linker {
    /// The story file, which starts at the function exported as `Main`. It does not depend on what
    /// was linked before, but is made sooner if most of the units are the same `Arc`s as last time.
    pub(crate) fn link(&mut self, inputs: &Inputs<'_>) -> Linked {
        let kept = self.last.take().filter(|story| story.can_serve(inputs));
        let (story, file) = kept
            .map(|story| self.link_with(story, inputs))
            .filter(|(story, _)| !story.has_doubles())
            .unwrap_or_else(|| self.link_with(Story::for_units_like(inputs), inputs));
        self.last = Some(story);
        file.map_err(|errors| {
            let mut seen = rustc_hash::FxHashSet::default();
            errors.into_iter().filter(|error| seen.insert(error.clone())).collect()
        })
    }

    /// For a story of about so many definitions, unless something is kept from an earlier link.
    pub(crate) fn intake(&self, abi: &'static Abi, build: Build, size: usize) -> Option<Intake> {
        self.last.is_none().then(|| Intake(Story::with_room(abi, build, size)))
    }

    /// Has the next link start from these units.
    pub(crate) fn start_from(&mut self, Intake(story): Intake) {
        self.last = Some(story);
    }

    /// The map of the file that was last made. What is kept for the next link goes with it.
    pub(crate) fn take_map(&mut self) -> Option<StoryMap> {
        StoryMap::of(self.last.take()?)
    }

    fn link_with(&mut self, mut story: Story, inputs: &Inputs<'_>) -> (Story, Linked) {
        // What a patch leaves undefined may yet be an action, or another name in other capitals.
        if story.patch(inputs)
            && let Ok(file) = story.file(inputs)
        {
            self.patches += 1;
            return (story, Ok(file));
        }
        story.lay_out(inputs);
        let file = story.file(inputs);
        (story, file)
    }

    /// What the optimiser would be given.
    #[cfg(test)]
    pub(crate) fn program(&mut self, inputs: &Inputs<'_>) -> super::optimise::Program {
        let mut story = Story::for_units_like(inputs);
        story.lay_out(inputs);
        story.program()
    }

    /// How many files have been made without laying out the story-wide tables again.
    #[cfg(test)]
    pub(crate) fn patches(&self) -> usize {
        self.patches
    }
}
