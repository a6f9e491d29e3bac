//! The Skein view: the tree, with each thread where it ends.

use maud::{Markup, html};

use super::notice;
use super::transcript::command;
use super::tree::{Knot, Tree};
use crate::debug::counted;
use crate::serve::bench::{Bench, lock};
use crate::serve::skein::{Origin, Skein, Standing, Thread};

/// Of a long run of commands, so many are shown at each end until it is unfolded.
const RUN_ENDS: usize = 4;
/// The most changed threads that have a link at the top.
const LINK_LIMIT: usize = 12;

struct View<'a> {
    skein: &'a Skein,
    threads: &'a [Thread],
    standings: Vec<Standing>,
    tree: Tree<'a>,
}

pub(in crate::serve) fn skein(bench: &Bench) -> Markup {
    let skein = lock(&bench.skein);
    let threads = skein.threads();
    let standings: Vec<Standing> = threads.iter().map(|it| skein.standing(it)).collect();
    // What is typed is not played again until somebody looks, or the story changes.
    if standings.contains(&Standing::Untried) {
        bench.nudge();
    }
    let view = View {
        skein: &skein,
        threads: &threads,
        standings,
        tree: Tree::of(&threads, &skein.current),
    };
    html! {
        @for complaint in &skein.complaints { p.banner { "Some threads are left out: " (complaint) "." } }
        @if threads.is_empty() {
            (notice("Nothing has been played yet", html! {
                "Each command that you type in the " a href="#story" { "Story" } " is added here, as is each " code { "Test me with \"…\"" } " in the source."
            }))
        } @else {
            (view.summary())
            (view.branch(0))
        }
    }
}

fn label(standing: Standing) -> Markup {
    let (class, words) = match standing {
        Standing::Untried => ("untried", "playing…"),
        Standing::Unchanged => ("unchanged", "not blessed"),
        Standing::Blessed => ("blessed", "blessed"),
        Standing::Changed => ("changed", "changed"),
        Standing::Failed => ("failed", "fails"),
    };
    html! { span class={ "pill " (class) } { (words) } }
}

impl View<'_> {
    fn summary(&self) -> Markup {
        let changed: Vec<&Thread> =
            self.threads.iter().filter(|it| self.skein.has_changed(it)).collect();
        let count = |standing| self.standings.iter().filter(|it| **it == standing).count();
        html! {
            h2 { "Skein" }
            p.introduction role="status" {
                (counted(self.threads.len(), "thread")) ", " (count(Standing::Blessed)) " as blessed"
                @if count(Standing::Failed) > 0 { ", " (count(Standing::Failed)) " failing" } ". "
                @if !self.skein.has_build() { "They are played once the story can be built. " }
                @else if count(Standing::Untried) > 0 { "Playing " (count(Standing::Untried)) "… " }
                @else if changed.is_empty() { "None has changed. " }
                "Click a command to play up to it."
            }
            @if !changed.is_empty() {
                p.troubled {
                    "Changed: "
                    @for thread in changed.iter().take(LINK_LIMIT) { button type="button" data-show={ "thread-" (thread.key) } { (thread.name) } " " }
                    @if changed.len() > LINK_LIMIT { "and " (changed.len() - LINK_LIMIT) " more" }
                }
            }
            @if !self.skein.is_remembered() {
                p.aside { "Unnamed threads will not be remembered, as another workbench has this project open or the data folder cannot be written." }
            }
        }
    }

    /// The branch with the most threads goes on at the same depth, so that the tree stays narrow.
    fn branch(&self, first: usize) -> Markup {
        let runs = std::iter::successors(Some(self.tree.run(first)), |run| {
            Some(self.tree.run(*run.last()?.children.last()?))
        });
        html! {
            ol.branch {
                @for run in runs {
                    @let last = run[run.len() - 1];
                    li.current[run[0].is_current] data-key={ (run[0].depth) " " (run[0].command) } {
                        div.run { (self.run(&run)) }
                        @for &thread in &last.ends { (self.thread(thread)) }
                        @for &child in last.children.iter().rev().skip(1).rev() { (self.branch(child)) }
                    }
                }
            }
        }
    }

    fn run(&self, run: &[&Knot<'_>]) -> Markup {
        let knots = |knots: &[&Knot<'_>]| html! { @for knot in knots { (self.knot(knot)) } };
        let Some(hidden) = run.len().checked_sub(2 * RUN_ENDS).filter(|it| *it > RUN_ENDS) else {
            return knots(run);
        };
        html! {
            (knots(&run[..RUN_ENDS]))
            details.more { summary { (hidden) " more" } (knots(&run[RUN_ENDS..RUN_ENDS + hidden])) }
            (knots(&run[RUN_ENDS + hidden..]))
        }
    }

    fn knot(&self, knot: &Knot<'_>) -> Markup {
        let is_present = knot.is_current && knot.depth == self.skein.current.len();
        html! {
            button.knot.current[knot.is_current] type="button" data-action="follow" data-thread=(self.threads[knot.thread].key) data-count=(knot.depth)
                aria-current=[is_present.then_some("step")] title={ "Play to turn " (knot.depth) } {
                @if knot.depth == 0 { em { "opening" } } @else { (command(knot.command)) }
            }
        }
    }

    fn thread(&self, place: usize) -> Markup {
        let thread = &self.threads[place];
        let origin = match &thread.origin {
            Origin::Played => "played",
            Origin::Script(script, _) if script.name().is_some() => "in the source",
            Origin::Script(..) => "file of commands",
            Origin::Knots(..) => crate::skein::FILE_NAME,
        };
        html! {
            details.thread id={ "thread-" (thread.key) } {
                summary { span.name { (thread.name) } " " span.aside { (origin) ", " (counted(thread.commands.len(), "command")) } " " (label(self.standings[place])) }
                div.article data-load={ "skein/" (thread.key) } data-follows="skein" {}
            }
        }
    }
}
