//! Finds what a story can use, and which of the names that it uses are not defined.

use super::program::{Id, Program, Rank};
use super::{Obstacle, dictionary};
use crate::glulx::veneer;
use crate::inter::Symbol;

/// The function at which a story starts.
pub(super) fn start() -> Symbol {
    veneer("Start")
}

/// The functions for reading a property: by its number, and by the array that describes it.
pub(super) fn property_readers() -> [Symbol; 2] {
    [veneer("ReadNumbered"), veneer("Read")]
}

/// Whether each entry can be reached. A kit may name what is missing in code that is never used; a story may not.
pub(super) fn used(program: &mut Program<'_>) -> Vec<bool> {
    let mut used = vec![false; program.entries.len()];
    let mut missing: Vec<(Id, Symbol)> = Vec::new();
    let roots = [start(), dictionary::table_symbol(), Symbol::plug("Class")]
        .into_iter()
        .chain(property_readers());
    let mut pending: Vec<Id> = roots.filter_map(|root| program.find(root)).collect();
    pending.iter().for_each(|&root| used[root] = true);
    let mut each_use = |id: Id, visit: &mut dyn FnMut(Id)| {
        program.body(id).each_value(&mut |value| {
            value.each_symbol(&mut |symbol| match program.find(symbol) {
                Some(found) => visit(found),
                None => missing.push((id, symbol)),
            });
        });
    };
    while let Some(id) = pending.pop() {
        each_use(id, &mut |found| {
            pending.extend((!std::mem::replace(&mut used[found], true)).then_some(found))
        });
    }
    let unused_in_story =
        (0..used.len()).filter(|&id| !used[id] && program.entries[id].rank == Rank::Story);
    unused_in_story.for_each(|id| each_use(id, &mut |_| {}));
    missing.sort_by_key(|(id, _)| *id);
    missing.into_iter().for_each(|(id, name)| program.report(id, Obstacle::Missing { name }));
    used
}
