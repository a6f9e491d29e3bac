//! The actions, with their commands and their rules.

use super::{commands, rules, values};
use crate::db::Rule;
use crate::ide::{may_apply, running_order};
use crate::index::Topic;
use crate::index::entry::{Block, Entry, Line, Section};
use crate::index::prose::Writer;
use crate::model::kinds::Kind;
use crate::model::world::{Access, Action, ActionId, ActionNoun, RulebookId};
use crate::syntax::{Words, words};

pub(super) fn sections(writer: Writer<'_>) -> Vec<Section> {
    let model = writer.model;
    let actions = model.actions.iter().map(|it| {
        Entry::new(it.name.spelled().to_lowercase(), gist(writer, it), it.site)
            .about(Topic::Action(it.id))
    });
    let behaviours = model.behaviours.iter().map(|it| {
        let patterns = Line::joined(it.patterns.iter().map(|it| it.words.spelled()), "; ");
        Entry::new(it.name.spelled(), patterns, it.site)
    });
    let mut sections = writer.by_file(actions);
    sections.push(Section::new("Kinds of action", behaviours));
    sections
}

fn gist(writer: Writer<'_>, action: &Action) -> Line {
    let noun = |ActionNoun { kind, access }: &ActionNoun| match access {
        _ if *kind != Kind::OBJECT => writer.model.kinds.a_name(kind),
        Access::Unrestricted => "an object".into(),
        Access::Visible => "a visible thing".into(),
        Access::Touchable => "a thing".into(),
        Access::Carried => "a carried thing".into(),
    };
    let nouns = Some(Vec::from_iter(action.nouns.iter().map(noun)).join(" and "));
    let nouns = nouns.filter(|it| !it.is_empty());
    let remarks = [
        nouns.map(|it| if action.noun_optional { format!("nothing, or {it}") } else { it }),
        action.out_of_world.then(|| "out of world".into()),
        action.requires_light.then(|| "needs light".into()),
    ];
    Line::joined(remarks.into_iter().flatten(), ", ")
}

/// Those that give the action's variables their values, before any other rule runs.
fn setting_rules(
    writer @ Writer { db, model }: Writer<'_>,
    id: ActionId,
) -> Option<(RulebookId, Vec<Rule>)> {
    let rulebook = model.rulebook_named(&words(model.english.setting_action_variables))?;
    let all = rules::in_order(writer, rulebook).iter().copied();
    Some((rulebook, all.filter(|&rule| may_apply(db, rule, id)).collect()))
}

pub(super) fn article(writer: Writer<'_>, id: ActionId) -> Vec<Block> {
    let commands = commands::leading_to(writer, id);
    let remark = commands.is_empty().then_some("No command leads to it.");
    let mut blocks = vec![
        Block::Paragraph(remark.into()),
        Block::list("Commands", commands),
        values::shared(writer, &writer.model.actions[id].variables),
    ];
    let stages = setting_rules(writer, id).into_iter().chain(running_order(writer.db, id));
    blocks.extend(stages.map(|(rulebook, listed)| rules::steps(writer, rulebook, &listed)));
    blocks
}
