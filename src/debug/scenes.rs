//! Why a scene did not begin or end in a turn.

use super::Inspector;
use super::facts::Facts;
use super::naming::Cited;
use super::prober::Prober;
use super::trace::Trace;
use crate::bodies::excerpt_condition;
use crate::model::world::{InstanceId, Scene, SceneEnd};
use crate::play::History;
use crate::syntax::{Words, words};

/// Places among a scene's ends.
const BEGINNING: usize = 0;
const PLAIN_ENDING: usize = 1;

/// A beginning or an ending that did not happen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Standstill {
    pub scene: String,
    /// `begin`, `end` or `end badly`.
    pub change: String,
    pub was_happening: bool,
    /// Its condition, if that was tested and so was false.
    pub test: Option<(Cited, Facts)>,
    /// The changes that would have brought it about, as in `Storm begins`.
    pub anchors: Vec<String>,
}

/// What became of a scene in a turn.
pub(super) enum Fortunes {
    Changed(Vec<String>),
    /// For its beginning, or if it is happening for each of its endings.
    Stood(Vec<Standstill>),
}

/// `begin`, `end` or `end badly`, with a suffix on the verb.
fn change(scene: &Scene, end: usize, suffix: &str) -> String {
    let verb = if end == BEGINNING { "begin" } else { "end" };
    format!("{verb}{suffix} {}", scene.ends[end].name.spelled()).trim_end().to_owned()
}

impl Inspector {
    fn scene(&self, id: InstanceId) -> Option<(u32, &Scene)> {
        (0..).zip(self.model().scenes.iter()).find(|(_, it)| it.instance == id)
    }

    pub(super) fn standstill(
        &self,
        history: &mut History,
        trace: &Trace,
        id: InstanceId,
        end: usize,
    ) -> Option<Standstill> {
        let ((place, scene), last) = (self.scene(id)?, history.turns().last()?.end);
        let was_happening = Prober::new(self, &history.at(last)).is_happening(place)?;
        let anchor = |&(other, end): &(InstanceId, usize)| {
            Some(format!(
                "{} {}",
                self.instance_name(other),
                change(self.scene(other)?.1, end, "s")
            ))
        };
        Some(Standstill {
            scene: self.instance_name(id),
            change: change(scene, end, ""),
            was_happening,
            test: self.test_of(history, trace, &scene.ends[end]),
            anchors: scene.ends[end].anchors.iter().filter_map(anchor).collect(),
        })
    }

    fn test_of(
        &self,
        history: &mut History,
        trace: &Trace,
        end: &SceneEnd,
    ) -> Option<(Cited, Facts)> {
        let condition = end.condition.as_ref()?;
        let &(landmark, moment) = trace.statements.get(&condition.site())?;
        let body = excerpt_condition(self.db(), condition.clone(), Vec::new(), None).as_ref()?;
        let facts =
            self.inquest(&history.at(moment), landmark, body).into_facts_of(body.tree.as_ref()?);
        let words = format!("`{}`", self.source(condition.site()));
        Some((Cited { words, place: self.place(condition.site()) }, facts))
    }

    /// The scene that has this name, or one of whose conditions is on this line.
    pub(super) fn scene_called(&self, text: &str) -> Option<&Scene> {
        let name = words(text);
        let is_on_line = |end: &SceneEnd| {
            let span = end.condition.as_ref().and_then(|it| self.project.locate(it.site()));
            span.and_then(|span| self.line_within(span, text)).is_some()
        };
        self.model().scenes.iter().find(|scene| {
            self.model().instances[scene.instance].name.are(&name.spelled().to_lowercase())
                || scene.ends.iter().any(is_on_line)
        })
    }

    pub(super) fn fortunes(&self, history: &mut History, trace: &Trace, scene: &Scene) -> Fortunes {
        let place = self.scene(scene.instance).map(|(place, _)| place);
        let own = trace.scene_changes.iter().filter(|(it, _)| Some(*it) == place);
        let ends: Vec<_> = own.map(|&(_, end)| end).collect();
        // A named ending follows straight on the plain one, and says more.
        let ends = ends.chunk_by(|_, &next| next > PLAIN_ENDING).filter_map(<[_]>::last);
        let changes: Vec<_> = ends.map(|&end| change(scene, end, "")).collect();
        if !changes.is_empty() {
            return Fortunes::Changed(changes);
        }
        let all = (0..scene.ends.len())
            .filter_map(|end| Some((end, self.standstill(history, trace, scene.instance, end)?)));
        Fortunes::Stood(
            all.filter(|(end, it)| it.was_happening != (*end == BEGINNING))
                .map(|(_, it)| it)
                .collect(),
        )
    }
}
