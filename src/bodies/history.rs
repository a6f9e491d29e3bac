//! What can be asked about the actions of the past, of which only a little is recorded.

use super::BodyProblem;
use super::reader::Reader;
use super::tree::Pattern;
use crate::model::actions::{Clause, Scope, Unit};
use crate::syntax::Word;

impl Reader<'_> {
    /// All that is kept is whether each action has ever succeeded, and on which objects.
    pub(super) fn check_past_action(&mut self, pattern: &Pattern, words: &[Word]) -> Option<()> {
        let is_recorded = match pattern.single_action() {
            Some(action) => {
                let nouns = &self.model.actions[action].nouns;
                nouns.len() <= 1 && nouns.iter().all(|noun| self.kinds.is_object(&noun.kind))
            }
            None => pattern.scope == Scope::Listed && pattern.actions.is_empty(),
        };
        let has_only_noun = pattern.clauses.iter().all(|(clause, _)| *clause == Clause::Noun)
            && pattern.condition.is_none();
        if !is_recorded || !has_only_noun {
            return self.refuse(words, BodyProblem::PastActionUnrecorded);
        }
        match pattern.duration {
            Some(count) if count.unit == Unit::Times && count.least.max(count.most) > Some(1) => {
                self.refuse(words, BodyProblem::PastActionCounted)
            }
            _ => Some(()),
        }
    }
}
