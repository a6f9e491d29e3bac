//! A story as the linker keeps it from one link to the next.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::dictionary::Dictionary;
use super::filling::Filler;
use super::header::{self, Header};
use super::image::Memory;
use super::meanings::Aliases;
use super::members::{Members, Rank, is_plain};
use super::names::Names;
use super::optimising::{Handover, fingerprints, piece_of};
use super::pieces::{Id, Piece, place};
use super::program::Program;
use super::reach::Reach;
use super::{Cause, Inputs, LinkError, Obstacle, grammar, image, objects, properties, rolls};
use crate::abi::{Abi, INFORM6, Intrinsic, VENEER};
use crate::backend::glulx::Unit;
use crate::backend::optimise::{self, optimise};
use crate::db::Build;
use crate::inter::Symbol;

/// What has been replaced is not freed until it has made the story so many times larger.
const GROWTH_LIMIT: usize = 2;

pub(super) struct Story {
    abi: &'static Abi,
    build: Build,
    pub names: Names,
    pub members: Members,
    layout: Layout,
    /// The number of names after the first link, and the bulk of the pieces when last all were in use.
    sizes: Option<(usize, usize)>,
}

/// All that is made from the whole story.
#[derive(Default)]
struct Layout {
    replaced: Vec<Symbol>,
    /// Each piece that was set, and what it was before.
    displaced: Vec<(Id, Piece)>,
    is_displaced: FixedBitSet,
    /// The linker's own definitions.
    tables: Vec<Id>,
    /// What is kept even if nothing names it.
    roots: Vec<Id>,
    aliases: Aliases,
    header: Option<Header>,
    errors: Vec<LinkError>,
    /// That of the last file, while it still holds.
    reach: Option<Reach>,
}

impl Story {
    pub(super) fn for_units_like(inputs: &Inputs<'_>) -> Story {
        let count = inputs.ranked().map(|(unit, _)| unit.definitions.len()).sum();
        Story::with_room(inputs.abi, inputs.build, count)
    }

    pub(super) fn with_room(abi: &'static Abi, build: Build, definitions: usize) -> Story {
        let (names, (members, layout)) = (Names::for_definitions(definitions), Default::default());
        Story { abi, build, names, members, layout, sizes: None }
    }

    pub(super) fn can_serve(&self, inputs: &Inputs<'_>) -> bool {
        let is_lean = |(names, _)| self.names.pieces.len() <= names * GROWTH_LIMIT;
        std::ptr::eq(inputs.abi, self.abi)
            && inputs.build == self.build
            && !self.has_doubles()
            && self.sizes.is_none_or(is_lean)
    }

    /// Which of two definitions of a symbol is in force depends on the order that they came in.
    pub(super) fn has_doubles(&self) -> bool {
        !self.members.doubled.is_empty()
    }

    fn is_bloated(&self) -> bool {
        self.sizes.is_some_and(|(_, bulk)| self.names.store.bulk() > bulk * GROWTH_LIMIT)
    }

    /// Takes in the units that have changed, if that leaves the layout as it is.
    pub(super) fn patch(&mut self, inputs: &Inputs<'_>) -> bool {
        let _span = tracing::info_span!("patch").entered();
        let members = &self.members.all;
        let is_alike = self.layout.errors.is_empty()
            && inputs.replaced == self.layout.replaced
            && inputs.ranked().map(|(_, rank)| rank).eq(members.iter().map(|it| it.rank));
        if !is_alike || self.is_bloated() {
            return false;
        }
        let units = inputs.ranked().map(|(unit, _)| unit).enumerate();
        let changed: Vec<_> =
            units.filter(|(at, it)| !Arc::ptr_eq(&members[*at].unit, it)).collect();
        let holds = changed.iter().all(|&(index, unit)| self.keeps_layout(index, unit));
        if holds {
            self.replace(&changed);
            self.names.strings.sort();
        }
        holds
    }

    fn replace(&mut self, units: &[(usize, &Arc<Unit>)]) {
        let definitions =
            units.iter().flat_map(|&(index, _)| self.members.all[index].definitions());
        let ids: Vec<_> = definitions.filter(|(_, it)| is_plain(&it.body)).map(|it| it.0).collect();
        let reach = self.layout.reach.take().zip(self.filler());
        let former = reach.map(|(reach, filler)| (reach.needs_of(&ids, filler), reach));
        self.members.replace(&mut self.names, units);
        self.layout.reach =
            former.and_then(|(needs, reach)| reach.amended(&ids, needs, self.filler()?));
    }

    /// A function or an array is known to the tables only by its id, so its contents can change. It
    /// can come or go too, unless some other name was worked out from it.
    fn keeps_layout(&self, index: usize, unit: &Unit) -> bool {
        let (member, Layout { is_displaced, aliases, .. }) =
            (&self.members.all[index], &self.layout);
        let is_unheeded = |symbol: Symbol| {
            let is_consulted = |id| aliases.consulted.contains_idx(id);
            !symbol.is_plug() && !self.names.known(symbol).is_some_and(is_consulted)
        };
        member.has_outline_of(unit)
            && !member
                .definitions()
                .any(|(id, it)| is_plain(&it.body) && is_displaced.contains(place(id)))
            && member.comings_and_goings(unit).into_iter().all(is_unheeded)
    }

    /// Takes in the units that have come and gone, and makes the story-wide tables again.
    pub(super) fn lay_out(&mut self, inputs: &Inputs<'_>) {
        for (id, piece) in self.layout.displaced.drain(..).rev() {
            self.names.pieces[id] = piece;
        }
        self.names.store.end_layout();
        let is_swept = self.is_bloated();
        if is_swept {
            self.names.store.sweep(self.names.pieces.values_mut());
        }
        tracing::info_span!("admit").in_scope(|| self.members.update(&mut self.names, inputs));
        self.layout = self.make_tables(&inputs.replaced);
        let (names, bulk) = (self.names.pieces.len(), self.names.store.bulk());
        let sizes = self.sizes.get_or_insert((names, bulk));
        sizes.1 = if is_swept { bulk } else { sizes.1 };
    }

    fn make_tables(&mut self, replaced: &[Symbol]) -> Layout {
        let _span = tracing::info_span!("layout").entered();
        let (abi, mut errors) = (self.abi, self.faults());
        let mut program = Program::new(&mut self.names, &self.members, replaced);
        let mut dictionary = Dictionary::new(&mut program);
        rolls::lay_out(&mut program, &abi.exports);
        let attribute_bytes = properties::lay_out(&mut program, abi);
        objects::lay_out(&mut program, attribute_bytes);
        grammar::lay_out(&mut program, &mut dictionary);
        let mut roots = vec![dictionary.lay_out(&mut program)];
        roots.extend(program.resolve(INFORM6.class));
        // These are asked for later, and may be exported in other capitals.
        Header::names(abi).into_iter().chain(readers()).for_each(|it| _ = program.names.id(it));
        program.overlook_capitals();
        let serial = header::stated_serial(&program);
        let Program { storage, tables, displaced, errors: more, .. } = program;
        errors.extend(more);

        let definitions = self.members.all.iter().flat_map(|member| &member.ids).copied();
        let in_order = definitions.chain(displaced.iter().map(|(id, _)| *id));
        let aliases = self.names.work_out_all(storage.into_iter(), in_order);
        self.names.strings.sort();
        let header = Header::new(&self.names, abi, self.build, serial);
        let header = header.map_err(|obstacle| errors.push(of_whole_story(obstacle))).ok();
        roots.extend(header.as_ref().map(|header| header.start));
        let (is_displaced, replaced) =
            (displaced.iter().map(|(id, _)| place(*id)).collect(), replaced.to_vec());
        Layout {
            replaced,
            displaced,
            is_displaced,
            tables,
            roots,
            aliases,
            header,
            errors,
            reach: None,
        }
    }

    /// What was found wrong with the units by themselves.
    fn faults(&self) -> Vec<LinkError> {
        let members = self.members.all.iter().filter(|_| self.members.faulty > 0);
        let faults = members.flat_map(|member| member.unit.faults.iter().cloned());
        let faults = faults.map(|(within, fault)| LinkError { within, cause: Cause::Code(fault) });
        let doubled = |&name: &Symbol| LinkError {
            within: name,
            cause: Cause::Link(Obstacle::Doubled { name, other: name }),
        };
        faults.chain(self.members.doubled.iter().map(doubled)).collect()
    }

    pub(super) fn filler(&self) -> Option<Filler<'_>> {
        let [by_number, by_description] = readers().map(|reader| self.names.known(reader));
        let readers = [by_number?, by_description?];
        Some(Filler { names: &self.names, aliases: &self.layout.aliases, readers })
    }

    /// The file of what the story uses.
    pub(super) fn file(&mut self, inputs: &Inputs<'_>) -> Result<Vec<u8>, Vec<LinkError>> {
        match inputs.intrinsics {
            Some(_) => self.with_used(|story, filler, used, header| {
                let (handover, program) = story.hand_over(filler, used, header)?;
                handover.file(optimise(program), header, inputs.serial)
            }),
            None => self.image(inputs.serial).map(|(file, _)| file),
        }
    }

    #[cfg(test)]
    pub(super) fn program(&mut self) -> optimise::Program {
        self.with_used(|story, filler, used, header| Ok(story.hand_over(filler, used, header)?.1))
            .unwrap()
    }

    /// What the story uses, with the intrinsics that can stand in for any of that.
    fn hand_over<'a>(
        &self,
        filler: Filler<'a>,
        used: Vec<Id>,
        header: &Header,
    ) -> Result<(Handover<'a>, optimise::Program), Obstacle> {
        let prints = fingerprints(
            &self.names,
            &self.members,
            Intrinsic::all().flat_map(Intrinsic::routines),
        );
        let is_used = |plug| {
            piece_of(&self.names, plug)
                .zip(self.layout.reach.as_ref())
                .is_some_and(|(id, it)| it.contains(id))
        };
        let mut intrinsics: Vec<_> = Intrinsic::all().filter(|it| is_used(it.original())).collect();
        intrinsics.retain(|it| it.is_recognised(|routine| prints.get(&routine).copied()));
        let own = intrinsics.iter().filter_map(|it| piece_of(&self.names, it.symbol()));
        let (roots, mut flaws): (Vec<_>, _) =
            (self.layout.roots.iter().copied().chain(own).collect(), Vec::new());
        let mut reach = Reach::from(&roots, filler, &mut flaws);
        // Only a library with known routines among unknown names can lack what an intrinsic needs.
        if !flaws.is_empty() {
            (intrinsics, reach) = (Vec::new(), Reach::from(&self.layout.roots, filler, &mut flaws));
        }
        let handover = Handover::new(filler, self.in_order(filler, &reach, &mut Vec::new()));
        let plain = image::write(filler, used.into_iter(), header, "")?;
        let program = handover.program(self.abi, &self.members, header, intrinsics, &plain)?;
        Ok((handover, program))
    }

    /// The file, and where each piece is in it.
    pub(super) fn image(&mut self, serial: &str) -> Result<(Vec<u8>, Memory), Vec<LinkError>> {
        self.with_used(|_, filler, used, header| {
            image::write(filler, used.into_iter(), header, serial)
        })
    }

    /// What `write` makes of the pieces that are used, unless something is wrong with one.
    fn with_used<T>(
        &mut self,
        write: impl FnOnce(&Story, Filler<'_>, Vec<Id>, &Header) -> Result<T, Obstacle>,
    ) -> Result<T, Vec<LinkError>> {
        let _span = tracing::info_span!("image").entered();
        let (reach, mut errors) = (self.layout.reach.take(), self.layout.errors.clone());
        let Some(filler) = self.filler().filter(|_| self.layout.header.is_some()) else {
            return Err(errors);
        };
        let reach = reach.unwrap_or_else(|| self.reach(filler, &mut errors));
        let used = self.in_order(filler, &reach, &mut errors);
        self.layout.reach = errors.is_empty().then_some(reach);
        match (&self.layout.header, self.filler()) {
            (Some(header), Some(filler)) if errors.is_empty() => {
                write(self, filler, used, header).map_err(|it| vec![of_whole_story(it)])
            }
            _ => Err(errors),
        }
    }

    fn reach(&self, filler: Filler<'_>, errors: &mut Vec<LinkError>) -> Reach {
        let mut flaws = Vec::new();
        let reach = Reach::from(&self.layout.roots, filler, &mut flaws);
        let mut found: Vec<_> = flaws.into_iter().map(|(id, it)| self.error(id, it)).collect();
        found.sort_by_key(|error| error.within);
        errors.extend(found);
        reach
    }

    /// The pieces that are used, in the order of the units and with the strings last. A kit may name
    /// what is missing in code that is never used, but a story may not.
    fn in_order(&self, filler: Filler<'_>, reach: &Reach, errors: &mut Vec<LinkError>) -> Vec<Id> {
        let mut used = Vec::with_capacity(self.names.pieces.len());
        for member in &self.members.all {
            for (index, &id) in member.ids.iter().enumerate() {
                if reach.contains(id) {
                    used.push(id);
                } else if member.rank == Rank::Story {
                    filler.visit_needs(id, |needed| {
                        if let Err(missing @ Obstacle::Missing { .. }) = needed
                            && !member.unit.definitions[index].is_fallback
                        {
                            errors.push(self.error(id, missing));
                        }
                    });
                }
            }
        }
        let strings = self.names.strings.in_order().iter().map(|(_, id)| id);
        used.extend(self.layout.tables.iter().chain(strings).filter(|it| reach.contains(**it)));
        used
    }

    fn error(&self, within: Id, obstacle: Obstacle) -> LinkError {
        let within = self.names.symbol(within).unwrap_or(VENEER.start);
        LinkError { within, cause: Cause::Link(obstacle) }
    }
}

/// The functions for reading a property: by its number, and by the array that describes it.
fn readers() -> [Symbol; 2] {
    [VENEER.read_numbered, VENEER.read]
}

fn of_whole_story(obstacle: Obstacle) -> LinkError {
    LinkError { within: VENEER.start, cause: Cause::Link(obstacle) }
}
