//! What is noticed in a body. What a reading notices is its *trail*, and is forgotten if it is.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::bodies::tree::{Bound, LocalId, Rewording};
use crate::bodies::{CueFrame, Notes, Specialisation, Survey, Used};
use crate::db::{Finding, Phrase, Rule, Site};
use crate::diagnostic::Message;
use crate::syntax::{Letter, Wording, Words};

pub(crate) struct Notebook {
    notes: Notes,
    /// Kept apart from the errors, since a warning does not make its reading fail.
    warnings: Vec<Finding<Message>>,
    /// The most copies that the code will have of any part of what has just been read.
    repeats: u32,
    /// The statement being read, for a run-time problem to quote.
    statement: Wording,
}

/// How much had been noticed at some point.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    uses: usize,
    errors: usize,
    warnings: usize,
    repeats: u32,
}

/// The trail of a reading that is kept for later.
pub(crate) struct Trail {
    uses: Vec<(Site, Used)>,
    warnings: Vec<Finding<Message>>,
    repeats: u32,
}

/// The names in one of several readings, of which not all may be taken.
#[derive(Clone)]
pub(crate) struct Uses(Rc<[(Site, Used)]>);

impl Notebook {
    pub(super) fn new(survey: Option<Box<Survey>>) -> Notebook {
        let (notes, (warnings, statement)) =
            (Notes { survey, ..Notes::default() }, Default::default());
        Notebook { notes, warnings, repeats: 1, statement }
    }

    pub(crate) fn mark(&self) -> Mark {
        let (uses, errors) = (self.notes.uses.len(), self.notes.findings.len());
        Mark { uses, errors, warnings: self.warnings.len(), repeats: self.repeats }
    }

    /// Forgets the trail since `mark`, and gives the first error in it.
    pub(super) fn rewind(&mut self, mark: Mark) -> Option<Finding<Message>> {
        self.notes.uses.truncate(mark.uses);
        self.warnings.truncate(mark.warnings);
        self.repeats = mark.repeats;
        self.notes.findings.drain(mark.errors..).next()
    }

    /// Starts on a part whose copies are counted from one.
    pub(crate) fn start_part(&mut self) -> Mark {
        let mark = self.mark();
        self.repeats = 1;
        mark
    }

    /// Ends a part whose code is written out so many times, and gives the most copies of anything.
    pub(crate) fn end_part(&mut self, start: Mark, copies: u32) -> u32 {
        self.repeats = start.repeats.max(self.repeats.saturating_mul(copies));
        self.repeats
    }

    /// Ends a part by taking its trail away.
    pub(super) fn set_aside(&mut self, start: Mark) -> Trail {
        let mut uses = self.notes.uses.split_off(start.uses);
        let mut warnings = self.warnings.split_off(start.warnings);
        // An argument is read for each definition that is tried, and leaves its trail each time.
        sort_uses(&mut uses);
        sort_findings(&mut warnings);
        Trail { uses, warnings, repeats: std::mem::replace(&mut self.repeats, start.repeats) }
    }

    pub(crate) fn follow(&mut self, trail: &Trail) {
        self.notes.uses.extend_from_slice(&trail.uses);
        self.warnings.extend_from_slice(&trail.warnings);
        self.repeats = self.repeats.max(trail.repeats);
    }

    /// Takes away the names that have been used since `mark`.
    pub(crate) fn withhold(&mut self, mark: Mark) -> Uses {
        let mut uses = self.notes.uses.split_off(mark.uses);
        sort_uses(&mut uses);
        Uses(uses.into())
    }

    pub(crate) fn restore(&mut self, Uses(uses): &Uses) {
        self.notes.uses.extend_from_slice(uses);
    }

    /// Forgets what has been made of these words since `mark`, as they are to be read again.
    pub(crate) fn forget_within(&mut self, mark: Mark, outer: Site) {
        let uses = self.notes.uses.split_off(mark.uses);
        self.notes.uses.extend(uses.into_iter().filter(|(site, _)| !starts_within(*site, outer)));
    }

    pub(crate) fn has_errors_since(&self, mark: Mark) -> bool {
        self.notes.findings.len() > mark.errors
    }

    pub(crate) fn has_used_local_since(&self, mark: Mark) -> bool {
        self.notes.uses[mark.uses..].iter().any(|(_, named)| matches!(named, Used::Local(_)))
    }

    /// The locals that are named among these words.
    pub(crate) fn locals_within(&self, outer: Site) -> impl Iterator<Item = LocalId> {
        self.notes.uses.iter().filter_map(move |(site, named)| match named {
            Used::Local(local) if starts_within(*site, outer) => Some(*local),
            _ => None,
        })
    }

    pub(super) fn add_use(&mut self, site: Site, named: Used) {
        self.notes.uses.push((site, named));
    }

    pub(crate) fn add_error(&mut self, error: Finding<Message>) {
        self.notes.findings.push(error);
    }

    pub(crate) fn add_warning(&mut self, warning: Finding<Message>) {
        self.warnings.push(warning);
    }

    pub(crate) fn add_copy(&mut self, phrase: Phrase, kinds: Specialisation) {
        self.notes.copies.push((phrase, kinds));
    }

    pub(crate) fn add_quoted_line(&mut self, site: Site) {
        self.notes.quoted_lines.push(site);
    }

    /// Takes in what the code for some embedded words needs.
    pub(crate) fn add_needs_of(&mut self, embedded: &Notes) {
        self.notes.copies.extend_from_slice(&embedded.copies);
        self.notes.quoted_lines.extend(&embedded.quoted_lines);
    }

    /// A cue keeps the frame that it had when it was first read.
    pub(crate) fn add_cue(&mut self, letter: Letter, frame: impl FnOnce() -> CueFrame) {
        if self.notes.cue_frames.iter().all(|(known, _)| *known != letter) {
            self.notes.cue_frames.push((letter, frame()));
        }
    }

    pub(crate) fn add_rewording(&mut self, rewording: Rewording) {
        self.notes.rewordings.push(rewording);
    }

    pub(crate) fn add_event(&mut self, event: Rule) {
        self.notes.events.push(event);
    }

    pub(crate) fn add_endless(&mut self, variable: Bound) {
        self.notes.endless.push((variable, self.statement.spelled()));
    }

    pub(crate) fn is_surveying(&self) -> bool {
        self.notes.survey.is_some()
    }

    pub(crate) fn survey(&mut self) -> Option<&mut Survey> {
        self.notes.survey.as_deref_mut()
    }

    pub(crate) fn start_statement(&mut self, words: Wording) {
        self.statement = words;
    }

    pub(crate) fn is_in_statement(&self) -> bool {
        !self.statement.is_empty()
    }

    pub(super) fn finish(self) -> Notes {
        let Notebook { mut notes, mut warnings, .. } = self;
        // A text among the arguments of a phrase is read again for each definition that is tried.
        notes.findings.dedup();
        sort_findings(&mut warnings);
        notes.findings.append(&mut warnings);
        sort_uses(&mut notes.uses);
        notes.uses.shrink_to_fit();
        notes.copies.dedup();
        notes.rewordings.dedup();
        notes
    }
}

fn starts_within(site: Site, outer: Site) -> bool {
    site.anchor == outer.anchor
        && (outer.words.first..=outer.words.last).contains(&site.words.first)
}

/// Puts uses in the order of their words, each once.
fn sort_uses(uses: &mut Vec<(Site, Used)>) {
    uses.sort_by_key(|(site, _)| (site.words.first, site.words.last));
    if uses.array_windows().any(|[(one, _), (next, _)]| one.words == next.words) {
        let mut seen = FxHashSet::default();
        uses.retain(|used| seen.insert(used.clone()));
    }
}

/// The same, for findings.
fn sort_findings(findings: &mut Vec<Finding<Message>>) {
    findings.sort_by_key(|it| (it.site.words.first, it.site.words.last, it.problem.code));
    findings.dedup();
}
