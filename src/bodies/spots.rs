//! What a debugger needs of a body, which is noted only in a story that
//! [is marked](crate::db::Story::is_marked), and the reading of what it is asked there.

use std::sync::Arc;

use super::checker::{Checker, Frame};
use super::tree::{Condition, Described, Expr, LocalId};
use super::{BodyProblem, Checked, CueFrame};
use crate::db::{Db, Rule, Site};
use crate::model::kinds::Kind;
use crate::syntax::Word;

/// A statement, a text or a heading, with what can be named there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    pub site: Site,
    pub scope: CueFrame,
    /// The local that `it` stands for.
    pub it: Option<LocalId>,
    /// The rule whose shared variables can be used.
    pub within: Option<Rule>,
}

impl Spot {
    /// One where nothing has been given a name.
    pub(crate) fn at(site: Site, within: Option<Rule>) -> Arc<Spot> {
        Arc::new(Spot { site, scope: CueFrame::default(), it: None, within })
    }
}

/// What is noted of the conditions that stand outside a body's statements.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Survey {
    /// The condition that is the whole of a definition, or part of an assertion.
    pub whole: Option<Arc<Spot>>,
    /// Each that has been read in a heading, with its words. Not all are in the reading that was taken.
    pub conditions: Vec<(Condition, Site)>,
}

impl Survey {
    /// The place of a condition among [`Self::conditions`].
    pub(crate) fn place_of(&self, condition: &Condition) -> Option<usize> {
        self.conditions.iter().rposition(|(own, _)| own == condition)
    }
}

/// What a debugger is asked to work out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Asked {
    Value(Expr),
    Condition(Condition),
    /// The first object that fits, or nothing.
    Example(Arc<Described>),
}

impl Asked {
    pub(crate) fn kind(&self) -> Kind {
        match self {
            Asked::Value(value) => value.kind.clone(),
            Asked::Condition(_) => Kind::TRUTH_STATE,
            Asked::Example(described) => described.kind.clone(),
        }
    }
}

/// What some words may be taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Asking {
    Whether,
    Anything,
}

/// Reads words as if they were written at `spot`. Its first locals are those of the spot's scope.
pub(crate) fn read_at(
    db: &dyn Db,
    spot: &Spot,
    words: &[Word],
    asking: Asking,
) -> Option<Checked<Option<Asked>>> {
    let frame = Frame { within: spot.within, ..Frame::default() };
    let mut checker = Checker::at_anchor(db, spot.site.anchor, frame)?;
    let lent = checker.borrow_locals(&spot.scope);
    if let Some(it) = spot.scope.ids.iter().position(|&id| Some(id) == spot.it) {
        checker.locals.set_it(lent[it]);
    }
    checker.notes.start_statement(words.into());
    let unread = |words| match asking {
        Asking::Whether => BodyProblem::UnknownCondition { words },
        Asking::Anything => BodyProblem::UnknownValue { words },
    };
    let asked = checker.sentence(words, unread, |this| this.asked(words, asking));
    Some(checker.finish(asked))
}

impl Checker<'_> {
    fn asked(&mut self, words: &[Word], asking: Asking) -> Option<Asked> {
        let is_value = asking == Asking::Anything;
        let value = is_value.then(|| self.attempt(|this| this.value(words, &Kind::VALUE)));
        value.flatten().map(Asked::Value).or_else(|| self.condition(words).map(Asked::Condition))
    }

    /// Makes parameters of the locals of another body.
    pub(super) fn borrow_locals(&mut self, frame: &CueFrame) -> Vec<LocalId> {
        if frame.has_row {
            self.locals.choose_row();
        }
        frame.locals.iter().map(|it| self.parameter(&it.name, it.kind.clone(), None)).collect()
    }

    /// The spot of words that are about to be read.
    pub(super) fn spot(&self, words: &[Word]) -> Option<Arc<Spot>> {
        self.notes.is_surveying().then(|| {
            let (scope, it) = (self.locals.cue_frame(), self.locals.it());
            Arc::new(Spot { site: self.site(words), scope, it, within: self.frame().within })
        })
    }
}
