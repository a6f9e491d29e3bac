//! Why a scene did or did not begin or end in a turn.

use super::Inspector;
use super::facts::Facts;
use super::naming::Cited;
use super::prober::Prober;
use super::reasons::Reason;
use super::surveying::SceneStatus;
use super::trace::Trace;
use crate::bodies::excerpt_condition;
use crate::model::world::{InstanceId, Scene, SceneEnd};
use crate::play::History;
use crate::syntax::{Words, words};

/// Places among a scene's ends.
const BEGINNING: usize = 0;
const PLAIN_ENDING: usize = 1;

/// A beginning or an ending, and what it hung on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Juncture<T> {
    pub scene: String,
    /// `begin` or `end badly`, or in the past tense if it happened.
    pub change: String,
    pub why: T,
}

/// What brought a beginning or an ending about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// This condition was true.
    Condition(Cited, Facts),
    /// Play began or another scene changed, as in `Storm ended`.
    Anchor(String),
}

/// Why one did not happen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hindrance {
    AlreadyHappening,
    NotHappening,
    /// The scene has ended, and does not recur.
    Over,
    /// It came to this ending instead.
    EndedOtherwise(String),
    /// The scene was ready, and nothing brought it about. Perhaps no sentence says what would.
    Awaited {
        test: Option<Test>,
        /// The changes that would have, as in `Storm begins`.
        anchors: Vec<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    False(Cited, Facts),
    /// The turn did not come to the scenes, and this may be why.
    Unmade(Cited, Option<Box<Reason>>),
}

/// What became of a scene in a turn.
pub(super) enum Fortunes {
    Changed(Vec<Juncture<Option<Occasion>>>),
    /// For its beginning, or if it is happening for each of its endings.
    Stood(Vec<Juncture<Hindrance>>),
}

#[derive(Clone, Copy)]
enum Form {
    Bare,
    Present,
    Past,
}

/// `begin`, `ends` or `ended badly`.
fn change(scene: &Scene, end: usize, form: Form) -> String {
    let verb =
        if end == BEGINNING { ["begin", "begins", "began"] } else { ["end", "ends", "ended"] };
    format!("{} {}", verb[form as usize], scene.ends[end].name.spelled()).trim_end().to_owned()
}

fn has_occasion(end: &SceneEnd) -> bool {
    end.condition.is_some() || !end.anchors.is_empty()
}

/// One scene in one turn.
pub(super) struct SceneInTurn<'a> {
    inspector: &'a Inspector,
    history: &'a mut History,
    trace: &'a Trace,
    scene: &'a Scene,
    /// Among the model's scenes.
    place: u32,
}

impl Inspector {
    fn scene(&self, id: InstanceId) -> Option<(u32, &Scene)> {
        (0..).zip(self.model().scenes.iter()).find(|(_, it)| it.instance == id)
    }

    pub(super) fn scene_in<'a>(
        &'a self,
        history: &'a mut History,
        trace: &'a Trace,
        id: InstanceId,
    ) -> Option<SceneInTurn<'a>> {
        let (place, scene) = self.scene(id)?;
        Some(SceneInTurn { inspector: self, history, trace, scene, place })
    }

    /// The scene that has this name, or one of whose conditions is on this line.
    pub(super) fn scene_called(&self, text: &str) -> Option<InstanceId> {
        let name = words(text).without_article().spelled().to_lowercase();
        let is_on_line = |end: &SceneEnd| {
            let span = end.condition.as_ref().and_then(|it| self.project.locate(it.site()));
            span.and_then(|span| self.line_within(span, text)).is_some()
        };
        let is_meant = |scene: &&Scene| {
            self.model().instances[scene.instance].name.without_article().are(&name)
                || scene.ends.iter().any(is_on_line)
        };
        self.model().scenes.iter().find(is_meant).map(|scene| scene.instance)
    }
}

impl SceneInTurn<'_> {
    pub(super) fn fortunes(mut self) -> Option<Fortunes> {
        let reached = self.ends_reached();
        if !reached.is_empty() {
            // Only a condition's last test is known, and that may be of a later round.
            let is_last = |at: usize| !reached[at + 1..].contains(&reached[at]);
            let changes = reached.iter().enumerate().map(|(at, &end)| {
                let occasion = self.occasion(end).filter(|_| is_last(at));
                self.juncture(end, Form::Past, occasion)
            });
            return Some(Fortunes::Changed(changes.collect()));
        }
        let ends = &self.scene.ends;
        let mut awaited: Vec<_> = match self.status()? {
            SceneStatus::Happening => (PLAIN_ENDING..ends.len()).collect(),
            _ => vec![BEGINNING],
        };
        if awaited.len() > 1 {
            awaited.retain(|&end| end != PLAIN_ENDING || has_occasion(&ends[end]));
        }
        Some(Fortunes::Stood(awaited.into_iter().filter_map(|it| self.standstill(it)).collect()))
    }

    /// Why the scene did not come to one of its ends. Any named ending is also the plain one.
    pub(super) fn standstills(mut self, end: usize) -> Vec<Juncture<Hindrance>> {
        let is_ready = self.status() == Some(SceneStatus::Happening);
        if end == PLAIN_ENDING && is_ready && self.ends_reached().is_empty() {
            let Some(Fortunes::Stood(all)) = self.fortunes() else { return Vec::new() };
            return all;
        }
        Vec::from_iter(self.standstill(end))
    }

    fn standstill(&mut self, end: usize) -> Option<Juncture<Hindrance>> {
        let ending = self.ends_reached().into_iter().rfind(|&it| it != BEGINNING);
        let hindrance = match (self.status()?, end, ending) {
            (SceneStatus::Happening, BEGINNING, _) => Hindrance::AlreadyHappening,
            (SceneStatus::Over, BEGINNING, _) => Hindrance::Over,
            (SceneStatus::Waiting, BEGINNING, _) | (SceneStatus::Happening, ..) => {
                self.awaited(end)
            }
            (_, _, Some(other)) => Hindrance::EndedOtherwise(change(self.scene, other, Form::Past)),
            (_, _, None) => Hindrance::NotHappening,
        };
        Some(self.juncture(end, Form::Bare, hindrance))
    }

    fn juncture<T>(&self, end: usize, form: Form, why: T) -> Juncture<T> {
        let scene = self.inspector.instance_name(self.scene.instance);
        Juncture { scene, change: change(self.scene, end, form), why }
    }

    /// As the turn left it.
    fn status(&mut self) -> Option<SceneStatus> {
        let last = self.history.turns().last()?.end;
        Prober::new(self.inspector, &self.history.at(last)).scene_status(self.place)
    }

    fn ends_reached(&self) -> Vec<usize> {
        let own = self.trace.scene_changes.iter().filter(|(it, _)| *it == self.place);
        let ends: Vec<_> = own.map(|&(_, end)| end).collect();
        // A named ending follows straight on the plain one, and says more.
        ends.chunk_by(|_, &next| next > PLAIN_ENDING).filter_map(<[_]>::last).copied().collect()
    }

    fn awaited(&mut self, end: usize) -> Hindrance {
        let own = &self.scene.ends[end];
        let test = match self.last_test(end) {
            Some((condition, facts)) => Some(Test::False(condition, facts)),
            None => self.condition(end).map(|condition| {
                Test::Unmade(condition, self.inspector.timeless(self.trace).map(Box::new))
            }),
        };
        let play = (end == BEGINNING && self.scene.begins_with_play).then(|| "play begins".into());
        let anchors = own.anchors.iter().filter_map(|&it| self.anchor(it, Form::Present));
        Hindrance::Awaited { test, anchors: play.into_iter().chain(anchors).collect() }
    }

    fn occasion(&mut self, end: usize) -> Option<Occasion> {
        let changes = &self.trace.scene_changes;
        let earlier = &changes[..changes.iter().rposition(|&it| it == (self.place, end))?];
        let has_happened = |&&(other, end): &&(InstanceId, usize)| {
            self.inspector.scene(other).is_some_and(|(place, _)| earlier.contains(&(place, end)))
        };
        if let Some(&anchor) = self.scene.ends[end].anchors.iter().find(has_happened) {
            return self.anchor(anchor, Form::Past).map(Occasion::Anchor);
        }
        if end == BEGINNING && self.scene.begins_with_play && self.history.turns().len() == 1 {
            return Some(Occasion::Anchor("play began".into()));
        }
        // A scene that has gone on to another end since may have been tested again.
        let is_latest = self.ends_reached().last() == Some(&end);
        let (condition, facts) = self.last_test(end)?;
        Some(Occasion::Condition(condition, if is_latest { facts } else { Vec::new() }))
    }

    fn anchor(&self, (other, end): (InstanceId, usize), form: Form) -> Option<String> {
        let change = change(self.inspector.scene(other)?.1, end, form);
        Some(format!("{} {change}", self.inspector.instance_name(other)))
    }

    fn condition(&self, end: usize) -> Option<Cited> {
        let site = self.scene.ends[end].condition.as_ref()?.site();
        let words = format!("`{}`", self.inspector.source(site));
        Some(Cited { words, place: self.inspector.place(site) })
    }

    /// An end's condition, and what it was about when it was last tested in the turn.
    fn last_test(&mut self, end: usize) -> Option<(Cited, Facts)> {
        let (inspector, condition) = (self.inspector, self.scene.ends[end].condition.as_ref()?);
        let &(landmark, moment) = self.trace.statements.get(&condition.site())?;
        let body =
            excerpt_condition(inspector.db(), condition.clone(), Vec::new(), None).as_ref()?;
        let machine = self.history.at(moment);
        let facts = inspector.inquest(&machine, landmark, body).into_facts_of(body.tree.as_ref()?);
        Some((self.condition(end)?, facts))
    }
}
