//! One thread: how it differs, what it prints, and what can be done with it.

use maud::{Markup, html};
use similar::{DiffOp, DiffTag, TextDiff};

use super::differences::{PATIENCE, changed_words, former_lines, with_insertions};
use crate::project::shown;
use crate::serve::bench::Refusal;
use crate::serve::skein::{Origin, Skein, Standing, Thread, Verdict};

/// The most stretches of difference that are shown.
const HUNK_LIMIT: usize = 100;

pub(in crate::serve) fn thread(skein: &Skein, key: &str) -> Result<Markup, Refusal> {
    let thread = skein.thread(key)?;
    let verdict = skein.verdict(&thread);
    Ok(html! {
        div data-key="outcome" {
            @if verdict.standing == Standing::Untried { p.aside { "It has yet to be played on this build." } }
            @if let Some(fault) = &verdict.fault { p.trouble { "It fails: " (fault) } }
            (difference(&verdict))
        }
        details data-key="transcript" { summary { "What it prints" } pre.printout tabindex="0" { (verdict.actual) } }
        (controls(&thread, &verdict))
    })
}

fn difference(Verdict { expected, actual, .. }: &Verdict) -> Markup {
    let [old, new] = [expected, actual].map(|text| text.lines().collect::<Vec<_>>());
    let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&old, &new);
    let hunks: Vec<&DiffOp> = diff.ops().iter().filter(|op| op.tag() != DiffTag::Equal).collect();
    html! {
        @for op in hunks.iter().take(HUNK_LIMIT) {
            @let (before, after) = (old[op.old_range()].join("\n"), new[op.new_range()].join("\n"));
            @let [gone, come] = changed_words(&before, &after);
            div.hunk {
                h3 { (new[..op.new_range().start].iter().rfind(|line| line.starts_with('>')).unwrap_or(&"In the opening")) }
                @for line in former_lines(&before, &gone) { p.was { span.label { "was " } (line) } }
                @if gone.is_empty() && !before.trim().is_empty() { p.was { span.label { "was " } (before) } }
                @if !after.trim().is_empty() { p.is { span.label { "now " } (with_insertions(&after, 0, &come)) } }
                @if gone.is_empty() && come.is_empty() { p.aside { "Only the spacing differs." } }
            }
        }
        @if hunks.len() > HUNK_LIMIT { p.aside { "It differs in " (hunks.len() - HUNK_LIMIT) " more places." } }
    }
}

fn controls(thread: &Thread, verdict: &Verdict) -> Markup {
    let script = thread.script();
    let is_blessable = match verdict.standing {
        Standing::Changed | Standing::Unchanged => true,
        Standing::Blessed => script.is_none(),
        Standing::Untried | Standing::Failed => false,
    };
    let is_played = thread.origin == Origin::Played;
    html! {
        form.controls data-key="controls" data-thread=(thread.key) data-digest=(verdict.digest()) {
            button type="button" data-action="follow" data-thread=(thread.key) data-count=(thread.commands.len()) { "Play" }
            @if script.is_none_or(|it| it.name().is_none()) {
                input name="name" data-key="name" required aria-label="Name" placeholder="Name this thread" autocomplete="off";
                button value="name" { @if script.is_some() { "Rename" } @else { "Name" } }
            }
            button.primary value="bless" data-key="bless" formnovalidate[script.is_some()] disabled[!is_blessable] { "Bless" }
            @if is_played && verdict.standing == Standing::Changed {
                button type="button" data-action="accept" data-thread=(thread.key) title="Compare it with this from now on, and write no file" { "Accept" }
            }
            @if is_played { button.quiet type="button" data-key="forget" data-action="forget" data-thread=(thread.key) data-confirm="Forget it for good?" { "Forget" } }
        }
        p.aside {
            @match &thread.origin {
                Origin::Script(script, _) => { "Blessing keeps what it prints in " (shown(&script.transcript)) "." }
                Origin::Played => { "A name keeps its commands with the project's tests. Blessing keeps what it prints too, for " code { "rejoinder test" } "." }
                Origin::Knots(..) => { "Only Inform's application writes the Skein. Naming or blessing this keeps a copy with the project's tests." }
            }
        }
    }
}
