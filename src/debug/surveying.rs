//! The world as it stands in a game, for showing beside what the source says of it.

use super::prober::{Prober, number};
use super::{Inspector, Named, Parts};
use crate::db::Table;
use crate::inter::code::lookup;
use crate::model::world::{InstanceId, VariableId};
use crate::play::Machine;

impl Prober<'_> {
    /// Scenes go by their places in the model.
    pub(super) fn is_happening(&mut self, scene: u32) -> Option<bool> {
        Some(self.word(lookup(self.abi.scene_status, number(scene)))? == 1)
    }
}

impl Inspector {
    /// The room that the player is in, even in the dark.
    pub(crate) fn room_of_player(&self, machine: &Machine) -> Option<InstanceId> {
        let (prober, model) = (Prober::new(self, machine), self.model());
        let holder = |&object: &u32| {
            prober.kept_by_kit(object, prober.abi.part_parent).or_else(|| machine.parent(object))
        };
        let around = std::iter::successors(prober.global(prober.abi.player), holder);
        let objects =
            around.take(self.atlas.objects.len()).map_while(|it| self.atlas.objects.get(&it));
        objects.copied().find(|&id| model.is_a(id, model.notables.room))
    }

    /// Where each thing is that is not where it was at `start`. Doors and backdrops only seem to move.
    pub(crate) fn moved(&self, start: &Machine, now: &Machine) -> Vec<(InstanceId, String)> {
        let (model, [mut start, mut now]) =
            (self.model(), [start, now].map(|it| Prober::new(self, it)));
        let is_fixed =
            |id| model.is_a(id, model.notables.door) || model.is_a(id, model.notables.backdrop);
        let moved =
            model.arrangement.objects.iter().filter(|&&id| !is_fixed(id)).filter_map(|&id| {
                let address = self.address_of(id)?;
                let place = now.whereabouts(address)?;
                (start.whereabouts(address).as_ref() != Some(&place)).then_some((id, place))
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
