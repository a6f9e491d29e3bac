//! The scenes, and the order that they come in.

use super::{properties, rules};
use crate::db::{Db, Rule, Story};
use crate::index::Topic;
use crate::index::entry::{Block, Entry, Line, Run, Section, line_of};
use crate::index::prose::Writer;
use crate::model::rules::rules as all_rules;
use crate::model::world::{InstanceId, Scene, SceneEnd, Subject};
use crate::syntax::Words;

/// One scene of the chart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::index) struct SceneBar {
    pub id: InstanceId,
    pub name: String,
    /// How many scenes have to end before it can begin.
    pub stage: usize,
    /// The bars whose beginning (`false`) or end (`true`) begins it.
    pub follows: Vec<(usize, bool)>,
    pub begins_with_play: bool,
    pub has_condition: bool,
    pub can_end: bool,
}

pub(super) fn sections(writer: Writer<'_>) -> Vec<Section> {
    let entries = writer.model.scenes.iter().map(|scene| {
        let (id, causes) = (scene.instance, causes(writer, scene, 0));
        let gist = if causes.is_empty() {
            "never begins".into()
        } else {
            line_of!["begins ", Line::joined(causes, ", or ")]
        };
        Entry::new(writer.name(id), gist, writer.model.instances[id].site).about(Topic::Scene(id))
    });
    vec![Section::new("Scenes", entries)]
}

fn scene_of(writer: Writer<'_>, id: InstanceId) -> Option<&Scene> {
    writer.model.scenes.iter().find(|scene| scene.instance == id)
}

/// `begins`, `ends` or `ends badly`.
fn event(scene: &Scene, end: usize) -> String {
    let name = scene.ends.get(end).map(|it| it.name.spelled()).unwrap_or_default();
    format!("{} {name}", if end == 0 { "begins" } else { "ends" }).trim_end().to_owned()
}

/// What brings about one of a scene's ends.
fn causes(writer: Writer<'_>, scene: &Scene, end: usize) -> Vec<Line> {
    let Some(SceneEnd { condition, anchors, .. }) = scene.ends.get(end) else { return Vec::new() };
    let with_play = (end == 0 && scene.begins_with_play).then(|| "when play begins".into());
    let condition = condition.iter().map(|it| line_of!["when ", Run::Quote(it.site())]);
    let anchors = anchors.iter().filter_map(|&(other, end)| {
        Some(line_of!["when ", writer.instance(other), " ", event(scene_of(writer, other)?, end)])
    });
    with_play.into_iter().chain(anchors).chain(condition).collect()
}

pub(super) fn article(writer: Writer<'_>, id: InstanceId) -> Vec<Block> {
    let Some(scene) = scene_of(writer, id) else { return Vec::new() };
    let mut facts = Vec::new();
    for (place, end) in scene.ends.iter().enumerate() {
        let causes = Line::joined(causes(writer, scene, place), ", or ");
        let site = end.condition.as_ref().map(|it| it.site());
        facts.extend((!causes.is_empty()).then(|| (event(scene, place), line_of![causes, site])));
    }
    facts.extend(properties::values(writer, Subject::Instance(id)));
    let rules = scene.ends.iter().map(|end| rules::whole(writer, end.rulebook));
    let is_during = |rule: &&Rule| {
        let scene = rule.preamble(writer.db).around("during").map(|(_, scene)| scene);
        scene.and_then(|name| writer.model.value_named(name)) == Some(id)
    };
    let during = all_rules(writer.db).iter().filter(is_during).map(|&it| rules::step(writer, it));
    [Block::Facts(facts)]
        .into_iter()
        .chain(rules)
        .chain([Block::list("During it", during)])
        .collect()
}

/// Each scene comes below the first that leads to it.
#[salsa::tracked(returns(deref))]
pub(in crate::index) fn scene_chart(db: &dyn Db, _story: Story) -> Vec<SceneBar> {
    let writer = Writer::new(db);
    let scenes: &[Scene] = &writer.model.scenes;
    let order = staged(scenes);
    let bar = |&(place, stage): &(usize, usize)| {
        let scene = &scenes[place];
        let row = |id| order.iter().position(|&(other, _)| scenes[other].instance == id);
        SceneBar {
            id: scene.instance,
            name: writer.name(scene.instance),
            stage,
            follows: leaders(scene)
                .iter()
                .filter_map(|&(id, end)| Some((row(id)?, end > 0)))
                .collect(),
            begins_with_play: scene.begins_with_play,
            has_condition: scene.ends.first().is_some_and(|it| it.condition.is_some()),
            can_end: scene
                .ends
                .iter()
                .skip(1)
                .any(|it| it.condition.is_some() || !it.anchors.is_empty()),
        }
    };
    order.iter().map(bar).collect()
}

fn leaders(scene: &Scene) -> &[(InstanceId, usize)] {
    scene.ends.first().map_or(&[], |beginning| &beginning.anchors)
}

/// The place and the stage of each scene, in the order of the chart.
fn staged(scenes: &[Scene]) -> Vec<(usize, usize)> {
    let mut waiting: Vec<(usize, usize)> = (0..scenes.len()).map(|place| (place, 0)).collect();
    // Scenes that only lead to one another are reached last.
    waiting
        .sort_by_key(|&(it, _)| (!scenes[it].begins_with_play, !leaders(&scenes[it]).is_empty()));
    waiting.reverse();
    let (mut order, mut is_placed) = (Vec::new(), vec![false; scenes.len()]);
    while let Some((place, stage)) = waiting.pop() {
        if std::mem::replace(&mut is_placed[place], true) {
            continue;
        }
        order.push((place, stage));
        waiting.extend(scenes.iter().enumerate().rev().filter_map(|(next, scene)| {
            let (_, end) = leaders(scene).iter().find(|(id, _)| *id == scenes[place].instance)?;
            (!scene.begins_with_play).then_some((next, stage + usize::from(*end > 0)))
        }));
    }
    order
}
