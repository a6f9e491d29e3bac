//! Why a scene did or did not begin or end in a turn.

use super::Inspector;
use super::facts::Facts;
use super::naming::Cited;
use super::prober::Prober;
use super::reasons::Reason;
use super::surveying::SceneStatus;
use super::trace::Trace;
use crate::abi::Abi;
use crate::db::{Item, Story};
use crate::inter::Landmark;
use crate::model::world::{InstanceId, Scene, SceneEnd};
use crate::play::{History, Machine};
use crate::syntax::{Word, Words, words};

/// Places among a scene's ends.
const BEGINNING: usize = 0;
const PLAIN_ENDING: usize = 1;

/// A beginning or an ending, as a trace has it.
#[derive(Clone, Copy)]
pub(super) struct SceneChange {
    scene: InstanceId,
    end: usize,
    cause: Cause,
}

#[derive(Clone, Copy)]
enum Cause {
    Play,
    /// Its condition held, where and when it was tested.
    Test(Option<(Landmark, u64)>),
    Scene(InstanceId, usize),
}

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
    /// The scene has ended, and was not recurring when it did.
    Over,
    /// An earlier state of the game took the place of the one that the turn began in.
    PutBack {
        is_happening: bool,
    },
    /// It came to this ending instead.
    EndedOtherwise(String),
    /// The scene was ready, and nothing brought it about. Perhaps no sentence says what would.
    Awaited {
        test: Option<Test>,
        anchors: Vec<Anchor>,
        /// Why the turn did not come to the scenes, or to the end of them.
        cause: Option<Box<Reason>>,
    },
}

/// A change that would bring another about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    /// The start of play.
    Play { has_happened: bool },
    /// As in `Storm begins`.
    Scene { change: String, has_happened: bool },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    False(Cited, Facts),
    Unmade(Cited),
}

/// What is asked of a scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Concern {
    /// Whichever it would do next.
    Next,
    Beginning,
    Ending,
}

/// What became of a scene in a turn.
pub(super) struct Fortunes {
    pub changes: Vec<Juncture<Option<Occasion>>>,
    /// For its beginning, or if it is happening for each of its endings.
    pub standstills: Vec<Juncture<Hindrance>>,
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
    /// The story as the turn left it.
    after: Machine,
}

impl Inspector {
    /// With its place among the model's scenes.
    fn scene(&self, id: InstanceId) -> Option<(u32, &Scene)> {
        (0..).zip(self.model().scenes.iter()).find(|(_, it)| it.instance == id)
    }

    /// What the arguments of [`Hook::ChangesScene`](crate::abi::Hook) mean, in a trace that has come so far.
    pub(super) fn scene_change(&self, trace: &Trace, arguments: [u32; 4]) -> Option<SceneChange> {
        let [place, end, cause, cause_end] = arguments;
        let scene_at = |place: u32| self.model().scenes.get(place as usize);
        let (scene, end) = (scene_at(place)?, end as usize);
        let cause = match cause {
            Abi::BY_PLAY => Cause::Play,
            Abi::BY_TEST => Cause::Test(last_test(trace, scene.ends.get(end)?)),
            other => Cause::Scene(scene_at(other)?.instance, cause_end as usize),
        };
        Some(SceneChange { scene: scene.instance, end, cause })
    }

    pub(super) fn scene_in<'a>(
        &'a self,
        history: &'a mut History,
        trace: &'a Trace,
        id: InstanceId,
    ) -> Option<SceneInTurn<'a>> {
        let (scene, after) = (self.scene(id)?.1, history.at(history.turns().last()?.end));
        Some(SceneInTurn { inspector: self, history, trace, scene, after })
    }

    /// The scene that has this name, or those that begin or end by a sentence on this line.
    pub(super) fn scenes_called(&self, text: &str) -> Vec<(InstanceId, Concern)> {
        if let Some(scene) = self.scene_named(&words(text)) {
            return vec![(scene, Concern::Next)];
        }
        let items = Story::get(self.db()).items(self.db()).iter();
        let mut scenes: Vec<_> = items.filter_map(|&item| self.scene_on_line(item, text)).collect();
        scenes.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            kept.1 = if is_same { Concern::Next } else { kept.1 };
            is_same
        });
        scenes
    }

    fn scene_named(&self, name: &[Word]) -> Option<InstanceId> {
        let (model, name) = (self.model(), name.without_article().name());
        let mut scenes = model.scenes.iter().map(|scene| scene.instance);
        scenes.find(|&id| model.instances[id].name.without_article().name() == name)
    }

    fn scene_on_line(&self, item: Item, line: &str) -> Option<(InstanceId, Concern)> {
        let Item::Assertion(assertion) = item else { return None };
        let words = assertion.words(self.db());
        let mut verbs =
            (0..words.len()).filter(|&at| words[at].is("begins") || words[at].is("ends"));
        let (scene, verb) =
            verbs.find_map(|at| Some((self.scene_named(&words[..at])?, &words[at])))?;
        self.line_in(item, line)?;
        Some((scene, if verb.is("ends") { Concern::Ending } else { Concern::Beginning }))
    }
}

fn last_test(trace: &Trace, end: &SceneEnd) -> Option<(Landmark, u64)> {
    trace.statements.get(&end.condition.as_ref()?.site()).copied()
}

impl SceneInTurn<'_> {
    pub(super) fn fortunes(mut self, concern: Concern) -> Fortunes {
        let (changes, is_happening) = (self.changes(), self.is_happening());
        let awaited: &[_] = match concern {
            Concern::Beginning if !self.has_come_to(BEGINNING) => &[BEGINNING],
            Concern::Ending if is_happening && !self.has_come_to(PLAIN_ENDING) => &[PLAIN_ENDING],
            _ if !changes.is_empty() => &[],
            Concern::Ending => &[PLAIN_ENDING, BEGINNING],
            _ if is_happening => &[PLAIN_ENDING],
            _ => &[BEGINNING],
        };
        let standstills = awaited.iter().flat_map(|&end| self.standstills(end)).collect();
        let explained = changes.into_iter().map(|it| {
            let occasion = self.occasion(it);
            self.juncture(it.end, Form::Past, occasion)
        });
        Fortunes { changes: explained.collect(), standstills }
    }

    /// Any named ending is also the plain one.
    pub(super) fn has_come_to(&self, end: usize) -> bool {
        self.changes().iter().any(|it| it.end == end || end == PLAIN_ENDING && it.end > end)
    }

    /// Why the scene did not come to one of its ends.
    pub(super) fn standstills(&mut self, end: usize) -> Vec<Juncture<Hindrance>> {
        let (all, mut ends) = (&self.scene.ends, vec![end]);
        if end == PLAIN_ENDING && all.len() > end + 1 && self.is_happening() && !self.is_put_back()
        {
            ends.retain(|&end| has_occasion(&all[end]));
            ends.extend(end + 1..all.len());
        }
        let explained = ends.into_iter().map(|end| {
            let hindrance = self.hindrance(end);
            self.juncture(end, Form::Bare, hindrance)
        });
        explained.collect()
    }

    fn hindrance(&mut self, end: usize) -> Hindrance {
        let ending = self.changes().into_iter().rfind(|it| it.end != BEGINNING);
        match (self.status(), end, ending) {
            _ if self.is_put_back() => Hindrance::PutBack { is_happening: self.is_happening() },
            (SceneStatus::Happening, BEGINNING, _) => Hindrance::AlreadyHappening,
            (SceneStatus::Over, BEGINNING, _) => Hindrance::Over,
            (SceneStatus::Waiting, BEGINNING, _) | (SceneStatus::Happening, ..) => {
                self.awaited(end)
            }
            (_, _, Some(it)) => Hindrance::EndedOtherwise(change(self.scene, it.end, Form::Past)),
            (_, _, None) => Hindrance::NotHappening,
        }
    }

    fn juncture<T>(&self, end: usize, form: Form, why: T) -> Juncture<T> {
        let scene = self.inspector.instance_name(self.scene.instance);
        Juncture { scene, change: change(self.scene, end, form), why }
    }

    fn prober(&self) -> Prober<'_> {
        Prober::new(self.inspector, &self.after)
    }

    fn status(&self) -> SceneStatus {
        let place = self.inspector.scene(self.scene.instance).map(|(place, _)| place);
        place.and_then(|it| self.prober().scene_status(it)).unwrap_or(SceneStatus::Waiting)
    }

    fn is_happening(&self) -> bool {
        self.status() == SceneStatus::Happening
    }

    /// A restart goes on to test the scenes, where undoing and restoring do not.
    fn is_put_back(&self) -> bool {
        self.trace.has_leapt && self.trace.scene_changes.is_empty()
    }

    fn changes(&self) -> Vec<SceneChange> {
        let all = self.trace.scene_changes.iter().copied();
        all.filter(|it| it.scene == self.scene.instance).collect()
    }

    fn awaited(&mut self, end: usize) -> Hindrance {
        let own = &self.scene.ends[end];
        // A test that came before the scene's last change was one that held.
        let has_held = |test| {
            let mut changes = self.trace.scene_changes.iter();
            changes.any(|it| matches!(it.cause, Cause::Test(Some(held)) if held == test))
        };
        let failed = last_test(self.trace, own).filter(|&test| !has_held(test));
        let test = self.condition(end).map(|condition| match failed {
            Some(test) => Test::False(condition, self.facts(end, test).unwrap_or_default()),
            None => Test::Unmade(condition),
        });
        let is_cut_short = self.trace.is_story_over || self.trace.waiting.is_some();
        let cause = (is_cut_short || matches!(test, Some(Test::Unmade(_))))
            .then(|| self.inspector.timeless(self.trace).map(Box::new));
        Hindrance::Awaited { test, anchors: self.anchors(end), cause: cause.flatten() }
    }

    fn anchors(&self, end: usize) -> Vec<Anchor> {
        let has_reached = |scene, end| {
            let place = self.inspector.scene(scene).map(|(place, _)| place);
            place.and_then(|it| self.prober().has_reached(it, end)) == Some(true)
        };
        let play = (end == BEGINNING && self.scene.begins_with_play)
            .then(|| Anchor::Play { has_happened: has_reached(self.scene.instance, BEGINNING) });
        let scenes = self.scene.ends[end].anchors.iter().filter_map(|&(other, end)| {
            // While a rule waits, what follows from a change may be still to come.
            let has_happened = self.trace.waiting.is_none() && has_reached(other, end);
            Some(Anchor::Scene { change: self.change_of(other, end, Form::Present)?, has_happened })
        });
        play.into_iter().chain(scenes).collect()
    }

    fn occasion(&mut self, SceneChange { end, cause, .. }: SceneChange) -> Option<Occasion> {
        Some(match cause {
            Cause::Play => Occasion::Anchor("play began".into()),
            Cause::Scene(other, end) => Occasion::Anchor(self.change_of(other, end, Form::Past)?),
            // The test was in an earlier turn if a rule has waited for the player since.
            Cause::Test(test) => {
                let facts = test.and_then(|test| self.facts(end, test));
                Occasion::Condition(self.condition(end)?, facts.unwrap_or_default())
            }
        })
    }

    fn change_of(&self, other: InstanceId, end: usize, form: Form) -> Option<String> {
        let change = change(self.inspector.scene(other)?.1, end, form);
        Some(format!("{} {change}", self.inspector.instance_name(other)))
    }

    fn condition(&self, end: usize) -> Option<Cited> {
        let site = self.scene.ends[end].condition.as_ref()?.site();
        let words = format!("`{}`", self.inspector.source(site));
        Some(Cited { words, place: self.inspector.place(site) })
    }

    /// What an end's condition was about, at one test of it.
    fn facts(&mut self, end: usize, test: (Landmark, u64)) -> Option<Facts> {
        let condition = self.scene.ends[end].condition.as_ref()?;
        Some(self.inspector.retest_excerpt(self.history, condition, test)?.1)
    }
}
