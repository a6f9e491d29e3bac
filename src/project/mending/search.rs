//! Tries repairs for each problem in turn, and judges what comes of them.

use std::ops::ControlFlow::{self, Break, Continue};

use text_size::{TextRange, TextSize};

use super::guessing::{Guesser, Lore, OF_INDENTATION, Round};
use super::passage::Repair;
use super::trial::{Outcome, moved};
use super::{Mend, is_symptom};
use crate::db::Story;
use crate::project::{Diagnostic, Project, Span};

/// How many repairs are tried in all. Each can build the model, so a story of many items gets fewer.
const TRIALS: std::ops::RangeInclusive<usize> = 16..=100;
const ITEMS_TRIED: usize = 400_000;
/// After so many trials in a row have shown nothing, the problems left are unlikely to be slips. It is
/// so when a declaration has gone that much depended on, and the author is waiting to be told.
const PATIENCE: usize = 20;
/// But these show a definition that has come apart, which may be the declaration that has gone.
const COME_APART: [&str; 4] = [
    "semicolon-outside-rule",
    "phrase-outside-rule",
    "rule-without-colon",
    "paragraph-ends-in-colon",
];
/// How many more slips are looked for behind one, on its line.
const DEPTH: usize = 2;

const LEFT_OPEN: [&str; 3] = ["unclosed-text", "unclosed-comment", "unclosed-inform6"];

/// Why a search ended early.
enum Halt {
    OutOfTrials,
    Interrupted,
}

/// What a trial has shown of a repair.
#[derive(PartialEq)]
enum Verdict {
    Wrong,
    /// Other problems take the place of the one that it is for, and it may only have uncovered them.
    Plausible,
    Right,
}

pub(super) struct Search<'a> {
    trials_left: usize,
    is_interrupted: &'a dyn Fn() -> bool,
}

impl<'a> Search<'a> {
    pub(super) fn of(project: &Project, is_interrupted: &'a dyn Fn() -> bool) -> Search<'a> {
        let items = Story::get(project.db()).items(project.db()).len().max(1);
        let trials_left = (ITEMS_TRIED / items).clamp(*TRIALS.start(), *TRIALS.end());
        Search { trials_left, is_interrupted }
    }

    /// In reading order, since a slip makes its problems mostly in what follows it. There are none if
    /// it is interrupted.
    pub(super) fn run(mut self, project: &mut Project, all: &[Diagnostic]) -> Option<Vec<Mend>> {
        let lore = Lore::of(project);
        let (guesser, mut mends) = (Guesser::of(&lore, project, all), Vec::<Mend>::new());
        let mut left_at_last_mend = self.trials_left;
        for problem in all.iter().filter(|it| is_symptom(it)) {
            let is_weary = left_at_last_mend - self.trials_left >= PATIENCE;
            if is_weary && !COME_APART.contains(&problem.message.code) {
                continue;
            }
            if !project.is_own(problem.span.file) || mends.iter().any(|it| it.explains(problem)) {
                continue;
            }
            match self.mend_for(project, &guesser, Case { problem, all, depth: 0 }) {
                Continue(Some(mend)) => {
                    mends.push(mend);
                    left_at_last_mend = self.trials_left;
                }
                Continue(None) => {}
                Break(Halt::OutOfTrials) => break,
                Break(Halt::Interrupted) => return None,
            }
        }
        Some(mends)
    }

    fn mend_for(
        &mut self,
        project: &mut Project,
        guesser: &Guesser<'_>,
        case: Case<'_>,
    ) -> ControlFlow<Halt, Option<Mend>> {
        let mut second_best = None;
        for round in Round::ALL.into_iter().filter(|it| case.depth == 0 || !it.is_long_shot()) {
            for repair in guesser.repairs(project, case.problem, round) {
                if round == Round::Advice {
                    return Continue(second_best.or(Some(Mend::new(repair, &[case.problem]))));
                }
                self.count_trial()?;
                let case =
                    Case { depth: if round.is_long_shot() { DEPTH } else { case.depth }, ..case };
                let edits = &repair.fix.edits;
                let (verdict, gone) = project.supposing(edits, |project| {
                    if project.still_has(case.problem, edits) {
                        return Continue((Verdict::Wrong, Vec::new()));
                    }
                    let outcome = project.outcome(edits, case.all);
                    Continue((self.judge(project, guesser, &repair, case, &outcome)?, outcome.gone))
                })?;
                match verdict {
                    Verdict::Right => return Continue(Some(Mend::new(repair, &gone))),
                    Verdict::Plausible if second_best.is_none() => {
                        second_best = Some(Mend::new(repair, &gone))
                    }
                    _ => {}
                }
            }
        }
        Continue(second_best)
    }

    /// A mistake in a header or in layout hides those in the body. One on the very line is a sign of
    /// a wrong guess, unless that can be mended in its turn.
    fn judge(
        &mut self,
        project: &mut Project,
        guesser: &Guesser<'_>,
        repair: &Repair,
        case: Case<'_>,
        outcome: &Outcome<'_>,
    ) -> ControlFlow<Halt, Verdict> {
        let start = moved(&repair.fix.edits, case.problem.span);
        let (file, source) = (case.problem.span.file, project.file(case.problem.span.file));
        let is_in_paragraph = |it: &Diagnostic| {
            it.span.file == file && source.slot_at(it.span.range.start()) == source.slot_at(start)
        };
        let line_of = |span: Span, offset| (span.file, project.file(span.file).line_at(offset).0);
        let lines =
            [case.problem.span, repair.span].map(|it| line_of(it, moved(&repair.fix.edits, it)));
        let behind =
            outcome.new.iter().find(|it| lines.contains(&line_of(it.span, it.span.range.start())));
        let is_contained = repair.is_evident || outcome.new.iter().all(is_in_paragraph);
        // What is left open takes in the rest of the file, and with it any problem there.
        let swallows = outcome.new.iter().any(|it| LEFT_OPEN.contains(&it.message.code));
        // A body that cannot be laid out is not read, so its problems only seem to have gone.
        let is_of_layout = |it: &Diagnostic| {
            OF_INDENTATION.contains(&it.message.code) || it.message.code == "mixed-block-styles"
        };
        let spoils_layout = !repair.is_evident
            && !is_of_layout(case.problem)
            && outcome.new.iter().any(is_of_layout);
        Continue(match behind {
            _ if swallows || spoils_layout => Verdict::Wrong,
            _ if !outcome.gone.contains(&case.problem) || !is_contained => Verdict::Wrong,
            None if outcome.new.is_empty() => Verdict::Right,
            None => Verdict::Plausible,
            Some(problem) if case.depth < DEPTH => {
                let next = Case { problem, all: &outcome.all, depth: case.depth + 1 };
                let edited = repair.fix.edits.iter().enumerate().map(|(index, edit)| {
                    TextRange::at(
                        moved(&repair.fix.edits[..index], edit.span),
                        TextSize::of(&edit.text),
                    )
                });
                match self.mend_for(project, &guesser.behind(project, next.all), next)? {
                    // A second repair in the same place shows that the first was none.
                    Some(mend) if !edited.into_iter().any(|it| mend.changes(it)) => {
                        Verdict::Plausible
                    }
                    _ => Verdict::Wrong,
                }
            }
            Some(_) => Verdict::Wrong,
        })
    }

    fn count_trial(&mut self) -> ControlFlow<Halt> {
        if (self.is_interrupted)() {
            return Break(Halt::Interrupted);
        }
        let Some(left) = self.trials_left.checked_sub(1) else { return Break(Halt::OutOfTrials) };
        self.trials_left = left;
        Continue(())
    }
}

/// A problem that is to be mended, among all that the story has.
#[derive(Clone, Copy)]
struct Case<'a> {
    problem: &'a Diagnostic,
    all: &'a [Diagnostic],
    /// How many repairs have been supposed to come to it.
    depth: usize,
}
