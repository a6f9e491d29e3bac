//! Makes a repair in the project, and sees what comes of it.

use rustc_hash::FxHashMap;
use text_size::{TextRange, TextSize};

use super::is_symptom;
use crate::project::{Diagnostic, Edit, Project, Snapshot, Span};

/// How the diagnostics differ once a repair is made.
pub(super) struct Outcome<'a> {
    pub gone: Vec<&'a Diagnostic>,
    /// The problems that there were not before. The repair may have caused them, or uncovered them.
    pub new: Vec<Diagnostic>,
    pub all: Vec<Diagnostic>,
}

impl Project {
    /// Does `work` with the edits made, and then takes them back.
    pub(super) fn supposing<T>(
        &mut self,
        edits: &[Edit],
        work: impl FnOnce(&mut Project) -> T,
    ) -> T {
        let undoing = self.changing(|project| project.make(edits));
        let result = work(self);
        // The next trial would only make the shelf stale again.
        self.without_restocking(|project| project.make(&undoing));
        result
    }

    /// Gives the edits that undo these.
    fn make(&mut self, edits: &[Edit]) -> Vec<Edit> {
        let undoing = edits.iter().enumerate().map(|(index, edit)| {
            let start = moved(&edits[..index], edit.span);
            let range = TextRange::at(start, TextSize::of(&edit.text));
            Edit { span: Span { range, ..edit.span }, text: self.text_of(edit.span).to_owned() }
        });
        let undoing = undoing.collect();
        for Edit { span, text } in edits.iter().rev() {
            let damage = self.sources_mut().edit_in_passing(span.file, span.range, text);
            self.repair(span.file, damage);
        }
        undoing
    }
}

/// Where `span` starts once the edits are made.
pub(super) fn moved(edits: &[Edit], span: Span) -> TextSize {
    let start = span.range.start();
    let earlier =
        edits.iter().filter(|it| it.span.file == span.file && it.span.range.start() <= start);
    earlier.fold(start, |offset, Edit { span: Span { range, .. }, text }| {
        let (added, removed) = (TextSize::of(text), range.end().min(start) - range.start());
        offset - removed + if range.end() <= start { added } else { 0.into() }
    })
}

impl Snapshot {
    /// Whether a problem is plainly where it was. Most repairs fail so, and this checks only the
    /// declarations and one item, where [`Snapshot::outcome`] checks all that the edits touch.
    pub(super) fn still_has(&self, problem: &Diagnostic, edits: &[Edit]) -> bool {
        let place = (problem.span.file, moved(edits, problem.span));
        let item = problem.item.filter(|&item| self.place_of(item).is_some());
        self.report_within(item).has(|it| {
            (it.span.file, it.span.range.start()) == place && it.message == problem.message
        })
    }

    /// A diagnostic is the same one if it has its code and its line, and says the same or is still
    /// at the same place.
    pub(super) fn outcome<'a>(&self, edits: &[Edit], before: &'a [Diagnostic]) -> Outcome<'a> {
        let key = |it: &Diagnostic, offset| {
            (it.span.file, self.file(it.span.file).line_at(offset).0, it.message.code)
        };
        let (all, mut after) = (self.unmended(), FxHashMap::<_, Vec<&Diagnostic>>::default());
        all.iter().for_each(|it| after.entry(key(it, it.span.range.start())).or_default().push(it));
        let gone = before.iter().filter(|old| {
            let start = moved(edits, old.span);
            let alike = after.entry(key(old, start)).or_default();
            let is_same =
                |new: &&Diagnostic| new.message == old.message || new.span.range.start() == start;
            alike.iter().position(is_same).map(|index| alike.remove(index)).is_none()
        });
        let gone = gone.collect();
        let mut new: Vec<_> =
            after.into_values().flatten().filter(|it| is_symptom(it)).cloned().collect();
        new.sort_by_key(|it| (it.span.file, it.span.range.start(), it.message.code));
        Outcome { gone, new, all }
    }
}
