//! Actions to try or to keep, and tests of what is being done or has been.

use super::{Emitter, kit};
use crate::bodies::tree::{Action, Condition, Expr, Guard, Node, Pattern};
use crate::db::Rule;
use crate::emit::names;
use crate::inter::code::*;
use crate::model::actions::Occurrence;
use crate::model::english::Tense;
use crate::model::kinds::Kind;
use crate::operands;

impl Emitter<'_, '_> {
    pub(super) fn try_action(&mut self, action: &Expr) -> Code {
        match &action.node {
            Node::Action(action) => kit("TryAction", self.particulars(action)),
            _ => kit("STORED_ACTION_TY_Try", [self.value(action)]),
        }
    }

    /// A silent action must leave the state of paragraphs as it found it, unless it prints.
    pub(super) fn try_action_silently(&mut self, action: &Expr) -> Code {
        if !matches!(action.node, Node::Action(_)) {
            return kit("STORED_ACTION_TY_Try", operands![self.value(action), true]);
        }
        let [silence, printed, paragraphing] = ["keep_silent", "say__p", "say__pc"].map(plug);
        block([
            push(silence.clone()),
            store(silence.clone(), true),
            push(printed.clone()),
            push(paragraphing.clone()),
            kit("ClearParagraphing", operands![true]),
            self.try_action(action),
            kit("DivideParagraphPoint", []),
            pull(paragraphing),
            pull(printed),
            kit("AdjustParagraphPoint", []),
            pull(silence),
        ])
    }

    pub(super) fn stored_action(&mut self, action: &Action) -> Code {
        let stored = kit("STORED_ACTION_TY_Current", [self.temporary(&Kind::STORED_ACTION)]);
        kit("TryAction", self.particulars(action).into_iter().chain([stored]))
    }

    /// The arguments of `TryAction`. Its flags tell it of a request, and of nouns that are texts.
    fn particulars(&mut self, Action { action, actor, is_request, nouns }: &Action) -> [Code; 5] {
        let is_text = |noun: &Option<Expr>| {
            i32::from(noun.as_ref().is_some_and(|noun| noun.kind == Kind::TEXT))
        };
        let flags = i32::from(*is_request) | is_text(&nouns[0]) << 4 | is_text(&nouns[1]) << 5;
        let actor = actor.as_ref().map_or(plug("player"), |actor| self.value(actor));
        let declared = self.model.actions[*action].nouns.clone();
        let [noun, second] = [0, 1].map(|index| match (&nouns[index], declared.get(index)) {
            (Some(noun), Some(wanted)) if noun.kind != Kind::TEXT => {
                self.value_as(noun, &wanted.kind)
            }
            (Some(noun), _) => self.value(noun),
            (None, _) => 0.into(),
        });
        operands![flags, actor, names::action(self.db, *action), noun, second]
    }

    /// Whether the current action fits.
    pub(super) fn action_fits(&mut self, _: &Pattern) -> Code {
        self.unsupported("action pattern")
    }

    pub(super) fn stored_action_fits(&mut self, _: &Expr, _: &Pattern) -> Code {
        self.unsupported("action pattern")
    }

    pub(super) fn past_action(&mut self, _: &Pattern) -> Code {
        self.unsupported("past action")
    }

    pub(super) fn past(&mut self, _: &Condition, _: Tense, _: Option<Occurrence>) -> Code {
        self.unsupported("past tense")
    }

    /// The code of a rule, which runs `body` if its guard lets it.
    pub(super) fn guarded(
        &mut self,
        _: Rule,
        guard: &Guard,
        body: impl FnOnce(&mut Self) -> Vec<Code>,
    ) -> Vec<Code> {
        let test =
            if *guard == Guard::default() { true.into() } else { self.unsupported("rule's guard") };
        vec![if_then(test, body(self)), return_value(false)]
    }
}
