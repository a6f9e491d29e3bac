//! Scenes, and what makes them begin and end.

use crate::model::assertions::mistake::{Attempt, Locate, fail, require};
use crate::model::assertions::parse::sentence::{Special, SpecialForm};
use crate::model::assertions::{Builder, DeclarationProblem};
use crate::model::kinds::{Kind, KindId};
use crate::model::world::{Excerpt, InstanceId, RulebookRole, Scene, SceneEnd, Value};
use crate::syntax::{Word, Words};

/// A scene's ends are the bits of one word.
const MAX_ENDS: usize = 31;

/// The name of the end and the condition, in `badly when …` or `when …`.
fn divide(object: &[Word]) -> (&[Word], &[Word]) {
    let unnamed = object.after("when").map(|condition| (&[][..], condition));
    unnamed.or(object.around("when")).unwrap_or((&[], object))
}

impl Builder<'_> {
    pub(crate) fn declare_scene(&mut self, instance: InstanceId) {
        let scene = Scene { instance, begins_with_play: false, ends: Vec::new() };
        self.declarations.scenes.insert(instance, scene);
        self.add_end(instance, "begins", &[]);
        self.add_end(instance, "ends", &[]);
    }

    fn scene(&self, scene: InstanceId) -> &Scene {
        self.declarations.scenes.get(&scene).expect("a scene is declared as it is made")
    }

    /// In order of creation.
    pub(crate) fn scenes(&self) -> Vec<Scene> {
        let scenes = self.model.kind_details(KindId::SCENE).values.iter();
        scenes.map(|&scene| self.scene(scene).clone()).collect()
    }

    fn scene_mut(&mut self, scene: InstanceId) -> &mut Scene {
        self.declarations.scenes.edit(scene)
    }

    fn scene_named(&self, words: &[Word]) -> Option<InstanceId> {
        let scene = self.model.value_named(words).filter(|&it| self.model.is_a(it, KindId::SCENE));
        scene.inspect(|&scene| self.mention(words, scene))
    }

    /// Adds an end with its rulebook, `when the Storm ends badly`.
    fn add_end(&mut self, scene: InstanceId, verb: &str, name: &[Word]) {
        let event =
            [self.model.instances[scene].name.without_article(), &[Word::plain(verb)], name]
                .concat();
        let role = RulebookRole::SceneEnd(scene, self.scene(scene).ends.len());
        let [when, the] = ["when", "the"].map(|word| [Word::plain(word)]);
        let rulebook = self.new_rulebook(&[&when, &event[..]].concat(), Kind::ACTION_NAME, role);
        self.name_constant([&when, &the, &event[..]].concat().name(), Value::Rulebook(rulebook));
        let end = SceneEnd { name: name.into(), rulebook, condition: None, anchors: Vec::new() };
        self.scene_mut(scene).ends.push(end);
    }

    /// The place among a scene's ends of the one with this name, or of its plain end.
    fn end_named(&self, scene: InstanceId, name: &[Word]) -> Option<usize> {
        let ends = self.scene(scene).ends.iter().skip(1);
        ends.map(|end| end.name.name()).position(|own| own == name.name()).map(|index| index + 1)
    }

    /// The scene and the end that `… begins when …` or `… ends … when …` is about.
    pub(crate) fn declare_scene_end(&mut self, sentence: Special) -> Attempt<(InstanceId, usize)> {
        let words = sentence.subject;
        let scene = self.scene_named(words);
        let scene = scene
            .ok_or_else(|| DeclarationProblem::NotAScene { words: words.spelled() }.at(words))?;
        let (name, _) = divide(sentence.object);
        if sentence.form == (SpecialForm::SceneEnd { begins: true }) {
            return Ok((scene, 0));
        }
        if let Some(end) = self.end_named(scene, name) {
            return Ok((scene, end));
        }
        let end = self.scene(scene).ends.len();
        require(end < MAX_ENDS, || DeclarationProblem::TooManyEnds { limit: MAX_ENDS - 1 })?;
        self.add_end(scene, "ends", name);
        Ok((scene, end))
    }

    /// Records what brings an end about: a condition, the start of play, or another scene.
    pub(crate) fn anchor_scene_end(&mut self, sentence: Special) -> Attempt {
        let (scene, end) = self.declare_scene_end(sentence)?;
        let (_, cue) = divide(sentence.object);
        let unusable = |why| DeclarationProblem::BadSceneCondition { why }.at(cue);
        require(
            !cue.array_windows().any(|[open, next]| open.is("(") && next.is("called")),
            || unusable("`(called …)` would give a name that nothing could use"),
        )?;
        require(!cue.are("play ends"), || unusable("nothing happens after play ends"))?;
        let other = self.other_end(cue)?;
        let is_entire_game = self.model.instances[scene].name.are(self.model.english.entire_game);
        require(!is_entire_game || (other.is_none() && !cue.are("play begins")), || {
            unusable("the Entire Game is not tied to other scenes")
        })?;
        let excerpt = Excerpt::new(self.now.anchor, cue);
        let scene = self.scene_mut(scene);
        match (other, &scene.ends[end].condition) {
            _ if cue.are("play begins") => scene.begins_with_play = true,
            (Some(other), _) => scene.ends[end].anchors.push(other),
            (None, Some(earlier)) => {
                return fail(DeclarationProblem::TwoSceneConditions.against(earlier.site()));
            }
            (None, None) => scene.ends[end].condition = Some(excerpt),
        }
        Ok(())
    }

    /// Reads `the Storm begins`, `the Storm ends` or `the Storm ends badly`.
    fn other_end(&self, cue: &[Word]) -> Attempt<Option<(InstanceId, usize)>> {
        if let Some(scene) = cue.before("begins").and_then(|name| self.scene_named(name)) {
            return Ok(Some((scene, 0)));
        }
        let mut verbs = (1..cue.len()).filter(|&index| cue[index].is("ends"));
        let found =
            verbs.find_map(|index| Some((self.scene_named(&cue[..index])?, &cue[index + 1..])));
        let Some((scene, name)) = found else { return Ok(None) };
        match self.end_named(scene, name) {
            Some(end) => Ok(Some((scene, end))),
            None => fail(DeclarationProblem::UnknownEnd { name: name.spelled() }.at(name)),
        }
    }
}
