//! The world as it stands in a game, for showing beside what the source says of it.

use super::prober::{Prober, number};
use super::{Inspector, Named, Parts};
use crate::db::Table;
use crate::inter::code::lookup;
use crate::model::world::{Hold, InstanceId, Place, VariableId};
use crate::play::Machine;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SceneStatus {
    /// It has yet to begin, or it recurs and has ended.
    Waiting,
    Happening,
    Over,
}

impl Prober<'_> {
    fn holder(&self, object: u32) -> Option<u32> {
        self.kept_by_kit(object, self.abi.part_parent).or_else(|| self.machine.parent(object))
    }

    /// Scenes go by their places in the model.
    pub(super) fn scene_status(&mut self, scene: u32) -> Option<SceneStatus> {
        let status = self.word(lookup(self.abi.scene_status, number(scene)))?;
        [SceneStatus::Waiting, SceneStatus::Happening, SceneStatus::Over]
            .get(status as usize)
            .copied()
    }

    /// Whether a scene has ever come to one of its ends.
    pub(super) fn has_reached(&mut self, scene: u32, end: usize) -> Option<bool> {
        Some(self.word(lookup(self.abi.scene_endings, number(scene)))? >> end & 1 == 1)
    }

    pub(super) fn is_happening(&mut self, scene: u32) -> Option<bool> {
        Some(self.scene_status(scene)? == SceneStatus::Happening)
    }
}

impl Inspector {
    /// The room that the player is in, even in the dark.
    pub(crate) fn room_of_player(&self, machine: &Machine) -> Option<InstanceId> {
        let (prober, model) = (Prober::new(self, machine), self.model());
        let around =
            std::iter::successors(prober.global(prober.abi.player), |&it| prober.holder(it));
        let objects =
            around.take(self.atlas.objects.len()).map_while(|it| self.atlas.objects.get(&it));
        objects.copied().find(|&id| model.is_a(id, model.notables.room))
    }

    /// Where each thing is that is not where the source puts it. Doors and backdrops only seem to move.
    pub(crate) fn moved(&self, machine: &Machine) -> Vec<(InstanceId, String)> {
        let (model, mut prober) = (self.model(), Prober::new(self, machine));
        let is_fixed =
            |id| model.is_a(id, model.notables.door) || model.is_a(id, model.notables.backdrop);
        let moved =
            model.arrangement.objects.iter().filter(|&&id| !is_fixed(id)).filter_map(|&id| {
                let (address, start) = (self.address_of(id)?, &model.start.places[id]);
                let of_player = model.start.player.filter(|it| it.object == id).map(|it| it.holder);
                let holder =
                    prober.holder(address).and_then(|it| self.atlas.objects.get(&it)).copied();
                let is_worn = prober.kept_by_kit(address, prober.abi.is_worn).is_some();
                let is_as_it_was = holder == start.holder().or(of_player)
                    && is_worn == matches!(start, Place::Held { hold: Hold::Worn, .. });
                Some((id, prober.whereabouts(address).filter(|_| !is_as_it_was)?))
            });
        moved.collect()
    }

    /// The values of the story's own variables.
    pub(crate) fn variables_in(&self, machine: &Machine) -> Vec<(VariableId, String)> {
        let mut prober = Prober::new(self, machine);
        self.own_variables()
            .filter_map(|it| Some((it.id, prober.variable(it)?.value.text)))
            .collect()
    }

    pub(crate) fn scenes_in(&self, machine: &Machine) -> Vec<InstanceId> {
        let (mut prober, scenes) =
            (Prober::new(self, machine), (0..).zip(self.model().scenes.iter()));
        scenes
            .filter(|&(place, _)| prober.is_happening(place) == Some(true))
            .map(|(_, it)| it.instance)
            .collect()
    }

    /// An object's state, its properties and what it holds.
    pub(crate) fn object_in(&self, machine: &Machine, id: InstanceId) -> Vec<Named> {
        Prober::new(self, machine).parts(&Parts::Object(id))
    }

    /// The cells of the first rows of a table, and how many rows it has.
    pub(crate) fn table_in(
        &self,
        machine: &Machine,
        table: Table,
        limit: u32,
    ) -> (Vec<Vec<Named>>, u32) {
        let mut prober = Prober::new(self, machine);
        let count = prober.row_count(table);
        ((1..=count.min(limit)).map(|row| prober.parts(&Parts::Row(table, row))).collect(), count)
    }
}
