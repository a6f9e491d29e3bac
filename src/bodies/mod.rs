//! Reads one rule, phrase or text into a typed tree. Nothing here changes the model.

mod checker;
mod conditions;
mod excerpts;
mod expressions;
mod inline;
mod notes;
mod problem;
mod queries;
pub(crate) mod response_references;
mod spots;
mod statements;
#[cfg(test)]
mod tests;
pub(crate) mod tree;
mod warning;

pub(crate) use excerpts::visit_excerpts;
pub(crate) use expressions::families::member_checks;
pub(crate) use inline::embedding::{Embedded, embedded};
pub(crate) use inline::flaws::adjective_schema;
pub(crate) use inline::{Inline, inline, is_inline};
pub(crate) use notes::{
    ValueTexts, any_copy, copies, copies_of, copy_notes, event_findings, flawed_items, is_value,
    notes_of, story_notes,
};
pub(crate) use problem::BodyProblem;
pub(crate) use queries::*;
pub(crate) use spots::{Asked, Asking, Spot, Survey, read_at};

use la_arena::Arena;

use self::tree::{Bound, Call, Local, LocalId, Rewording};
use crate::db::{Db, Finding, Phrase, Rule, Site};
use crate::diagnostic::{Message, Severity};
use crate::model::kinds::{Kind, KindBindings};
use crate::model::mentions::Named;
use crate::syntax::Letter;

/// What was read, with its locals and what was noticed on the way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Checked<T> {
    pub tree: T,
    pub locals: Arena<Local>,
    pub notes: Notes,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub findings: Vec<Finding<Message>>,
    /// Each name in the reading that was taken, in the order of their words, and what it means.
    pub uses: Vec<(Site, Used)>,
    /// The generic phrases that are used, and for which kinds.
    pub copies: Vec<(Phrase, Specialisation)>,
    /// The places whose line numbers a run-time problem may give.
    pub quoted_lines: Vec<Site>,
    pub cue_frames: Vec<(Letter, CueFrame)>,
    pub rewordings: Vec<Rewording>,
    /// The events that are given a time.
    pub events: Vec<Rule>,
    /// The variables whose values cannot be tried in turn, each with the sentence to quote for that.
    pub endless: Vec<(Bound, String)>,
    /// Present in a story that is marked for a debugger.
    pub survey: Option<Box<Survey>>,
}

impl Notes {
    pub(crate) fn uses_local(&self, local: LocalId) -> bool {
        self.uses.iter().any(|(_, used)| *used == Used::Local(local))
    }

    /// Whether anything is an error, and so has been left out of the tree.
    pub(crate) fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.problem.severity == Severity::Error)
    }
}

/// What a name in a body stands for. It is noted at its own words, with no article.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Used {
    Local(LocalId),
    /// Its site takes in its arguments.
    Phrase(Phrase),
    /// A list or a response takes in the names within it, which are noted too.
    Declared(Named),
}

impl From<Named> for Used {
    fn from(named: Named) -> Used {
        Used::Declared(named)
    }
}

/// What a response's text can refer to: the locals where its cue is. They are parked in this order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CueFrame {
    pub locals: Vec<Local>,
    /// What each is in the rule.
    pub ids: Vec<LocalId>,
    /// Whether a table's row may have been chosen, in which case that is parked after them.
    pub has_row: bool,
}

impl CueFrame {
    pub(crate) fn parked_words(&self) -> usize {
        self.locals.len() + if self.has_row { 2 } else { 0 }
    }
}

/// The kinds for which one copy of a generic phrase is compiled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Specialisation {
    pub parameters: Vec<Kind>,
    pub bindings: KindBindings,
}

impl Specialisation {
    /// `None` if the phrase is inline, or is compiled just once.
    pub(crate) fn of(db: &dyn Db, call: &Call) -> Option<Specialisation> {
        let (kinds, signature) = (crate::model::kinds(db), &call.definition.signature);
        if !signature.is_generic(kinds) || inline(db, &call.definition).is_some() {
            return None;
        }
        let parameters = signature.tokens.iter().zip(&call.arguments).map(|(token, argument)| {
            let declared = token.kind.substitute(&call.bindings);
            argument
                .value()
                .filter(|_| !kinds.is_definite(&declared))
                .map_or(declared, |value| value.kind.clone())
        });
        Some(Specialisation { parameters: parameters.collect(), bindings: call.bindings.clone() })
    }
}
