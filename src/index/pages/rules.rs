//! Rulebooks, activities and timed events.

use super::values;
use crate::db::{Item, Rule, Story};
use crate::debug::counted;
use crate::index::Topic;
use crate::index::entry::{Block, Entry, Line, Run, Section, line_of};
use crate::index::prose::{Writer, head};
use crate::model::kinds::Kind;
use crate::model::rules::{constraints, rulebooks_of, rules};
use crate::model::world::{ActivityId, RulebookId, RulebookRole, Verdict};
use crate::schedule::sorted_rules;
use crate::syntax::Words;

pub(super) fn in_order(Writer { db, .. }: Writer<'_>, id: RulebookId) -> &[Rule] {
    sorted_rules(db, Story::get(db), id)
}

pub(super) fn sections(writer: Writer<'_>) -> Vec<Section> {
    let (db, model) = (writer.db, writer.model);
    let gist = |rulebooks: &[RulebookId]| {
        let all = rulebooks.iter().flat_map(|&id| in_order(writer, id));
        let own = all.clone().filter(|&&it| !writer.is_library(Some(head(Item::Rule(it))))).count();
        match all.count() {
            0 => "empty".to_owned(),
            count if own == 0 || own == count => counted(count, "rule"),
            count => format!("{}, {own} of them the story's", counted(count, "rule")),
        }
    };
    let free = model.rulebooks.iter().filter(|it| it.role == RulebookRole::Free);
    let rulebooks = free.map(|it| {
        Entry::new(it.name.spelled().to_lowercase(), gist(&[it.id]), it.site)
            .about(Topic::Rulebook(it.id))
    });
    let activities = (model.activities.iter()).map(|it| {
        Entry::new(it.name.spelled().to_lowercase(), gist(&it.rulebooks), it.site)
            .about(Topic::Activity(it.id))
    });
    let unlisted = rules(db).iter().filter(|&&rule| rulebooks_of(db, rule).next().is_none());
    let (events, others): (Vec<Rule>, Vec<Rule>) =
        unlisted.partition(|rule| rule.preamble(db).after("at").is_some());
    let plain = |rule: Rule| {
        Entry::new(writer.rule_name(rule), Line::default(), Some(head(Item::Rule(rule))))
    };
    vec![
        Section::new("Rulebooks", rulebooks),
        Section::new("Activities", activities),
        Section::new("Timed events", events.into_iter().map(plain)),
        Section::new("Rules in no rulebook", others.into_iter().map(plain)).folded(),
    ]
}

pub(super) fn of_rulebook(writer: Writer<'_>, id: RulebookId) -> Vec<Block> {
    let (model, rulebook) = (writer.model, &writer.model.rulebooks[id]);
    let verdict = |verdict| match verdict {
        Verdict::NoOutcome => "no outcome",
        Verdict::Success => "success",
        Verdict::Failure => "failure",
    };
    let outcomes = rulebook.outcomes.iter().map(|&(outcome, result)| {
        line_of![
            model.outcomes[outcome].name.spelled(),
            Run::Aside(format!(" ({})", verdict(result)))
        ]
    });
    let basis = if rulebook.basis == Kind::ACTION_NAME {
        "the action".into()
    } else {
        writer.kind(&rulebook.basis)
    };
    let mut facts = vec![
        ("based on".to_owned(), basis),
        (
            "produces".to_owned(),
            (!rulebook.product.is_nothing()).then(|| writer.kind(&rulebook.product)).into(),
        ),
        ("by default".to_owned(), verdict(rulebook.default).into()),
        ("outcomes".to_owned(), Line::joined(outcomes, ", ")),
    ];
    facts.retain(|(_, line)| !line.words().is_empty());
    vec![Block::Facts(facts), values::shared(writer, &rulebook.variables), whole(writer, id)]
}

pub(super) fn of_activity(writer: Writer<'_>, id: ActivityId) -> Vec<Block> {
    let activity = &writer.model.activities[id];
    let basis =
        if activity.basis.is_nothing() { "nothing".into() } else { writer.kind(&activity.basis) };
    let opening = [
        Block::Facts(vec![("applies to".into(), basis)]),
        values::shared(writer, &activity.variables),
    ];
    opening.into_iter().chain(activity.rulebooks.iter().map(|&it| whole(writer, it))).collect()
}

pub(super) fn whole(writer: Writer<'_>, id: RulebookId) -> Block {
    steps(writer, id, in_order(writer, id))
}

/// Some of a rulebook's rules.
pub(super) fn steps(writer: Writer<'_>, id: RulebookId, listed: &[Rule]) -> Block {
    let title = writer.model.rulebooks[id].name.spelled().to_lowercase();
    Block::Steps(title, listed.iter().map(|&rule| step(writer, rule)).collect())
}

pub(super) fn step(writer: Writer<'_>, rule: Rule) -> Line {
    let db = writer.db;
    let has_both = !rule.name(db).is_empty() && !rule.preamble(db).is_empty();
    let preamble = has_both.then(|| Run::Aside(format!(" {}", rule.preamble(db).spelled())));
    let remarks = constraints(db, rule).iter().map(|constraint| {
        let fate = constraint.substitute.map_or("does nothing".into(), |it| {
            format!("gives way to the {}", writer.rule_name(it))
        });
        let sense = if constraint.is_denied { "unless" } else { "when" };
        let condition =
            constraint.condition.as_ref().map(|it| format!(" {sense} {}", it.words.spelled()));
        Run::Aside(format!(" — {fate}{}", condition.unwrap_or_default()))
    });
    line_of![writer.rule_name(rule), preamble, Line(remarks.collect()), head(Item::Rule(rule))]
}
