//! The rules that an action or an activity goes through, in the order that they are tried.

use rustc_hash::FxHashSet;

use crate::bodies::tree::Pattern;
use crate::bodies::{behaviour_pattern, rule_body};
use crate::db::{Anchor, Db, Item, Rule, Story};
use crate::model::actions::{Listed, Scope};
use crate::model::model;
use crate::model::rules::constraints;
use crate::model::world::{ActionId, BehaviourId, RulebookId};
use crate::project::{Snapshot, Span};
use crate::schedule::sorted_rules;
use crate::syntax::{Words, words};

/// The most rules of one rulebook that are listed.
const RULE_LIMIT: usize = 50;

/// Some of one rulebook's rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stage {
    pub title: String,
    pub rules: Vec<ListedRule>,
    /// How many more come after those.
    pub unlisted: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ListedRule {
    /// Its name, or else its header, and whether a sentence sets it aside.
    pub label: String,
    pub span: Option<Span>,
}

/// The rulebooks that have any rules, with all of them.
pub(super) fn whole_rulebooks(snapshot: &Snapshot, rulebooks: &[RulebookId]) -> Vec<Stage> {
    let in_order = |id| sorted_rules(snapshot.db(), Story::get(snapshot.db()), id);
    rulebooks.iter().filter_map(|&id| stage(snapshot, id, in_order(id))).collect()
}

pub(super) fn stages_of_action(snapshot: &Snapshot, id: ActionId) -> Vec<Stage> {
    let stages = running_order(snapshot.db(), id).into_iter();
    stages.filter_map(|(rulebook, rules)| stage(snapshot, rulebook, &rules)).collect()
}

/// The action's own rulebooks, and what could apply to it in those that all actions share.
pub(crate) fn running_order(db: &dyn Db, id: ActionId) -> Vec<(RulebookId, Vec<Rule>)> {
    let (model, action) = (model(db), &model(db).actions[id]);
    let in_order = |rulebook| sorted_rules(db, Story::get(db), rulebook).iter().copied();
    let shared = |place: usize| {
        let name = model.english.in_world_rulebooks.get(place).filter(|_| !action.out_of_world)?;
        let rulebook = model.rulebook_named(&words(name))?;
        Some((rulebook, in_order(rulebook).filter(|&rule| may_apply(db, rule, id)).collect()))
    };
    let own = |place: usize| action.rulebooks.get(place).map(|&it| (it, in_order(it).collect()));
    let ([before, instead, after], [check, carry_out, report]) =
        ([0, 1, 2].map(shared), [0, 1, 2].map(own));
    [before, instead, check, carry_out, after, report].into_iter().flatten().collect()
}

fn stage(snapshot: &Snapshot, id: RulebookId, all: &[Rule]) -> Option<Stage> {
    let rules: Vec<_> = all.iter().take(RULE_LIMIT).map(|&it| listed(snapshot, it)).collect();
    let name = model(snapshot.db()).rulebooks[id].name.spelled().to_lowercase();
    let unlisted = all.len() - rules.len();
    (!rules.is_empty()).then(|| Stage { title: format!("{name} rules"), rules, unlisted })
}

fn listed(snapshot: &Snapshot, rule: Rule) -> ListedRule {
    let db = snapshot.db();
    let name = if rule.name(db).is_empty() { rule.preamble(db) } else { rule.name(db) };
    let remark = match constraints(db, rule) {
        [] => "",
        all if all.iter().any(|it| it.condition.is_none()) => " (set aside)",
        _ => " (sometimes set aside)",
    };
    let span = snapshot.locate(Anchor::Head(Item::Rule(rule)).whole());
    ListedRule { label: name.spelled() + remark, span }
}

/// Whether a rule's header lets it run for this action, given the right nouns and circumstances.
pub(crate) fn may_apply(db: &dyn Db, rule: Rule, action: ActionId) -> bool {
    let Some(guard) = &rule_body(db, rule).tree.0 else { return rule.preamble(db).is_empty() };
    let mut matcher = ActionMatcher { db, action, entered: FxHashSet::default() };
    guard.pattern.as_ref().is_none_or(|pattern| matcher.admits(pattern))
}

struct ActionMatcher<'a> {
    db: &'a dyn Db,
    action: ActionId,
    /// In a story with errors, kinds of action can go round in a circle.
    entered: FxHashSet<BehaviourId>,
}

impl ActionMatcher<'_> {
    fn admits(&mut self, pattern: &Pattern) -> bool {
        let is_named = pattern.actions.contains(&Listed::Action(self.action));
        match pattern.scope {
            Scope::Listed => pattern.actions.is_empty() || is_named || self.is_of_kind(pattern),
            // `doing something other than taking the oar` leaves other takings in.
            Scope::AllBut => !is_named || !pattern.clauses.is_empty(),
            Scope::OtherActions => !is_named,
        }
    }

    /// Whether a kind of action that the pattern lists takes in the action.
    fn is_of_kind(&mut self, pattern: &Pattern) -> bool {
        let db = self.db;
        pattern.actions.iter().any(|listed| match *listed {
            Listed::Behaviour(id) if self.entered.insert(id) => {
                let excerpts = model(db).behaviours[id].patterns.iter().cloned();
                let checked = excerpts.map(|it| behaviour_pattern(db, Story::get(db), it));
                checked.flatten().filter_map(|it| it.tree.as_ref()).any(|it| self.admits(it))
            }
            _ => false,
        })
    }
}
