//! Checked arrays as source text has them, after `Use multidimensional arrays`.

use super::model;
use super::world::{Value, VariableId};
use crate::db::{Db, Story};
use crate::diagnostic::problems;
use crate::inter::checked::{Shape, ShapeError};
use crate::syntax::{Word, Words};

/// An array that an assertion declares. Its name and kind are those of its variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GlobalArray {
    pub variable: VariableId,
    pub shape: Shape,
    /// Its first entries, in row-major order.
    pub contents: Vec<Value>,
}

/// Whatever asks this depends on no other array.
#[salsa::tracked]
pub fn global_array(db: &dyn Db, _story: Story, variable: VariableId) -> Option<GlobalArray> {
    model(db).arrays.iter().find(|array| array.variable == variable).cloned()
}

/// `an array of numbers from 1 to 8 by -2 to 2`, taken apart.
pub struct Declarator<'w> {
    pub entry: &'w [Word],
    /// The lower and the upper bound of each dimension.
    pub bounds: Vec<[&'w [Word]; 2]>,
}

impl<'w> Declarator<'w> {
    /// `None` if the words are not about an array at all.
    pub fn of(words: &'w [Word]) -> Option<Result<Self, ArrayProblem>> {
        let parts = words.after("a/an array of")?.fit("... from ...");
        let declarator = parts.and_then(|[entry, ranges]| {
            let bounds = by_dimension(ranges).into_iter().map(|range| range.fit("... to ..."));
            Some(Declarator { entry, bounds: bounds.collect::<Option<_>>()? })
        });
        Some(declarator.ok_or(ArrayProblem::Malformed))
    }
}

/// The parts of `3 by N multiplied by 2`, of which there are two.
pub fn by_dimension(words: &[Word]) -> Vec<&[Word]> {
    let divides = |&at: &usize| {
        at > 0 && words[at].is("by") && !words[at - 1].is_any(&["multiplied", "divided"])
    };
    let mut start = 0;
    let ends = words.unbracketed().filter(divides).chain([words.len()]);
    ends.map(|end| &words[std::mem::replace(&mut start, end + 1)..end]).collect()
}

problems! {
    pub enum ArrayProblem {
        Malformed => "malformed-array",
            "this does not give the array's kind and bounds",
            "write `an array of numbers from 1 to 8`, and add `by 0 to 2` for each further dimension";
        BadEntryKind { words: String } => "array-of-unknown-kind",
            "an array cannot hold `{words}`",
            "name one definite kind, such as `numbers` or `lists of texts`";
        Backwards { dimension: usize } => "array-bounds-backwards",
            "the upper bound of dimension {dimension} is below its lower bound",
            "give the lower bound first: every dimension has at least one index";
        TooLarge { name: String } => "array-too-large",
            "array {name} is too large",
            "narrow its bounds";
        TooManyContents { given: usize, size: usize } => "array-overfilled",
            "this gives {given} entries to an array that has {size}",
            "list no more than fit; any that are left out start as usual";
        IndexCount { name: String, rank: usize, given: usize } => "wrong-number-of-indices",
            "{name} is {rank}-dimensional, but is indexed here as if it were {given}-dimensional",
            "give one index for each dimension, as in `entry 1 by 2 of …`";
        OutOfBounds { name: String, index: i32, lower: i32, upper: i32 } => "index-out-of-bounds",
            "{name} has no index {index} in this dimension, which runs from {lower} to {upper}",
            "change the index, or the array's bounds";
        NoSuchDimension { name: String, rank: usize } => "no-such-dimension",
            "this is not one of the dimensions of {name}, which is {rank}-dimensional",
            "dimensions count from 1, as in `upper bound 1 of …`";
        Unsayable { kind: String } => "array-not-sayable",
            "this array holds {kind}, which cannot be said",
            "say something about each entry in a loop";
        Renamed => "array-renamed",
            "an array cannot be given a second name",
            "make a new array, or pass this one to a phrase";
    }
}

impl ArrayProblem {
    pub fn of_shape(error: ShapeError, name: &[Word]) -> Self {
        match error {
            ShapeError::Backwards(dimension) => Self::Backwards { dimension: dimension + 1 },
            ShapeError::TooLarge => Self::TooLarge { name: name.spelled() },
        }
    }
}
