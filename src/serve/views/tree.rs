//! The threads as one tree, in which they share the commands that they start with.

use crate::serve::skein::Thread;

/// The first knot is the opening.
pub(super) struct Tree<'a>(pub Vec<Knot<'a>>);

#[derive(Default)]
pub(super) struct Knot<'a> {
    pub command: &'a str,
    /// How many commands lead to it, its own included.
    pub depth: usize,
    /// A thread that goes through it.
    pub thread: usize,
    pub is_current: bool,
    /// The threads that end here.
    pub ends: Vec<usize>,
    /// The one with the most threads is last.
    pub children: Vec<usize>,
    weight: usize,
}

impl<'a> Tree<'a> {
    /// `current` is what has been typed in the game.
    pub(super) fn of(threads: &'a [Thread], current: &[String]) -> Tree<'a> {
        let mut knots = vec![Knot { is_current: true, ..Knot::default() }];
        for (thread, Thread { commands, .. }) in threads.iter().enumerate() {
            let mut at = 0;
            for (place, command) in commands.iter().enumerate() {
                let known =
                    knots[at].children.iter().copied().find(|&it| knots[it].command == command);
                at = known.unwrap_or_else(|| {
                    let (new, is_current) =
                        (knots.len(), knots[at].is_current && current.get(place) == Some(command));
                    knots[at].children.push(new);
                    knots.push(Knot {
                        command,
                        depth: place + 1,
                        thread,
                        is_current,
                        ..Knot::default()
                    });
                    new
                });
                knots[at].weight += 1;
            }
            knots[at].ends.push(thread);
        }
        let weights: Vec<usize> = knots.iter().map(|knot| knot.weight).collect();
        knots.iter_mut().for_each(|knot| knot.children.sort_by_key(|&child| weights[child]));
        Tree(knots)
    }

    /// The knots from `first` to where threads next part or end.
    pub(super) fn run(&self, first: usize) -> Vec<&Knot<'a>> {
        let only_next = |knot: &&Knot<'a>| match knot.children[..] {
            [next] if knot.ends.is_empty() => Some(&self.0[next]),
            _ => None,
        };
        std::iter::successors(Some(&self.0[first]), only_next).collect()
    }
}
