//! Hands a story to the optimiser, and writes the file of what comes back.

use la_arena::ArenaMap;
use rustc_hash::FxHashMap;

use super::filling::Filler;
use super::header::{HEADER_SIZE, Header};
use super::image::Memory;
use super::meanings::{Aliases, Meaning, Sort as Meant};
use super::members::{Form, Members};
use super::names::Names;
use super::pieces::{self, Area, Filling, Fixup, Id, ORIGIN, Piece, Term, Usage};
use super::{Obstacle, image};
use crate::abi::{Abi, Intrinsic};
use crate::backend::glulx::Body;
use crate::backend::optimise::{
    ByName, Item, Name, Operand, Optimised, Plugs, Program, Sort, fingerprint,
};
use crate::inter::{Symbol, Width};

/// The id of the piece that a plug stands for.
pub(super) fn piece_of(names: &Names, plug: Symbol) -> Option<Id> {
    Some(names.meaning(pieces::Operand::Named(names.known(plug)?)).ok()?.base)
}

/// The fingerprint of what each of these plugs stands for, if anything. It is zero unless that is a function.
pub(super) fn fingerprints(
    names: &Names,
    members: &Members,
    plugs: impl Iterator<Item = Symbol>,
) -> FxHashMap<Symbol, u64> {
    let pieces: Vec<_> = plugs.filter_map(|plug| Some((plug, piece_of(names, plug)?))).collect();
    let mut prints: FxHashMap<Id, u64> = pieces.iter().map(|&(_, id)| (id, 0)).collect();
    for (id, definition) in members.all.iter().flat_map(|member| member.definitions()) {
        if let (Body::Function(chunk), Some(print)) = (&definition.body, prints.get_mut(&id)) {
            *print = fingerprint(chunk);
        }
    }
    pieces.into_iter().map(|(plug, id)| (plug, prints[&id])).collect()
}

/// The pieces that a story uses, each with the name that the optimiser is to know it by.
pub(super) struct Handover<'a> {
    filler: Filler<'a>,
    pieces: Vec<Id>,
    names: ArenaMap<Id, Name>,
}

impl<'a> Handover<'a> {
    pub(super) fn new(filler: Filler<'a>, mut pieces: Vec<Id>) -> Self {
        pieces.retain(|&id| {
            matches!(filler.original(id), Ok(Piece::Filled(..) | Piece::Zeroes { .. }))
        });
        Handover { filler, names: pieces.iter().copied().zip((0..).map(Name)).collect(), pieces }
    }

    pub(super) fn program(
        &self,
        abi: &'static Abi,
        members: &Members,
        header: &Header,
        intrinsics: Vec<&'static Intrinsic>,
        (plain_file, plain): &(Vec<u8>, Memory),
    ) -> Result<Program, Obstacle> {
        let names = self.filler.names;
        let mut items =
            ByName(self.pieces.iter().map(|&id| self.item(id)).collect::<Result<Vec<_>, _>>()?);
        let objects = members
            .all
            .iter()
            .flat_map(|it| &it.notables)
            .filter(|it| matches!(it.form, Form::Object(_)));
        objects
            .filter_map(|it| self.names.get(it.id))
            .for_each(|&name| items[name].sort = Sort::Object);
        let value = |id| {
            Some((
                names.symbol(id)?,
                self.operand(names.meaning(pieces::Operand::Named(id)).ok()?)?,
            ))
        };
        let is_property = |id: &&Id| matches!(names.meanings[**id].sort, Meant::Property(_));
        // Catalogues look for the IFID in the file, whether or not the story prints it.
        let roots = [header.start].into_iter().chain(piece_of(names, abi.exports.ifid));
        Ok(Program {
            abi,
            items,
            roots: roots.filter_map(|id| self.names.get(id).copied()).collect(),
            plugs: Plugs(names.plugs.iter().copied().filter_map(value).collect()),
            descriptions: self
                .pieces
                .iter()
                .filter(is_property)
                .map(|&id| self.names[id])
                .collect(),
            intrinsics,
            lowest_address: header.lowest_address.cast_signed(),
            former_addresses: ByName(self.pieces.iter().map(|&id| plain.address(id)).collect()),
            former_header: plain_file[..HEADER_SIZE as usize].to_vec(),
        })
    }

    fn operand(&self, Meaning { base, offset, sort }: Meaning) -> Option<Operand> {
        if let Piece::Late(value) = self.filler.names.pieces[base] {
            let late = self.filler.names.meaning(value).ok()?;
            return self.operand(Meaning { offset: late.offset.wrapping_add(offset), ..late });
        }
        Some(match sort {
            _ if base == ORIGIN => Operand::Number(offset.cast_signed()),
            Meant::Variable => Operand::Memory(*self.names.get(base)?, offset.cast_signed()),
            _ => Operand::Address(*self.names.get(base)?, offset.cast_signed()),
        })
    }

    fn item(&self, id: Id) -> Result<Item, Obstacle> {
        Ok(match *self.filler.original(id)? {
            Piece::Filled(area, ref filling) => self.filled(area, filling),
            Piece::Zeroes { width, bounded, extent } => match self.filler.extent(width, extent)? {
                (count, size) if bounded => Item::new(
                    Sort::Array,
                    [count.to_be_bytes().to_vec(), vec![0; size as usize]].concat(),
                ),
                (_, size) => Item::new(Sort::Zeroes(size), Vec::new()),
            },
            _ => Item::new(Sort::Zeroes(0), Vec::new()),
        })
    }

    fn filled(&self, area: Area, filling: &Filling) -> Item {
        let sort =
            SORTS.iter().find(|(own, _)| *own == area).map_or(Sort::Array, |(_, sort)| *sort);
        let store = &self.filler.names.store;
        let mut item = Item::new(sort, vec![0; store.bytes(filling).len()]);
        let start = |base| self.operand(Meaning { base, offset: 0, sort: Meant::Constant });
        self.filler.write(filling, &mut item.bytes, |base| match start(base) {
            Some(Operand::Number(offset) | Operand::Address(_, offset)) => offset.cast_unsigned(),
            _ => 0,
        });
        item.references.extend(store.fixups(filling).iter().filter_map(|&fixup| {
            match start(self.filler.filling(fixup).ok()?.base)? {
                Operand::Address(name, _) | Operand::Memory(name, _) => Some((fixup.offset, name)),
                _ => None,
            }
        }));
        item.references.sort_unstable();
        item
    }

    /// The file of the story that the optimiser has made of this one.
    pub(super) fn file(
        &self,
        Optimised { items, order }: Optimised,
        header: &Header,
        serial: &str,
    ) -> Result<Vec<u8>, Obstacle> {
        let mut names = Names::for_definitions(order.len());
        let ids = ByName(items.0.iter().map(|_| names.add(Piece::Undefined)).collect());
        for &name in &order {
            let piece = piece(&items[name], &ids, &mut names);
            names.define(ids[name], piece);
        }
        let filler = Filler { names: &names, aliases: &Aliases::default(), readers: [ORIGIN; 2] };
        let header = header.of_optimised(ids[self.names[header.start]]);
        Ok(image::write(filler, order.iter().map(|&name| ids[name]), &header, serial)?.0)
    }
}

const SORTS: [(Area, Sort); 4] = [
    (Area::Code, Sort::Function),
    (Area::Strings, Sort::String),
    (Area::Tables, Sort::Table),
    (Area::Variable, Sort::Variable),
];

fn piece(item: &Item, ids: &ByName<Id>, names: &mut Names) -> Piece {
    if let Sort::Zeroes(size) = item.sort {
        return Piece::Zeroes {
            width: Width::Byte,
            bounded: false,
            extent: pieces::Operand::Number(size),
        };
    }
    let area =
        SORTS.iter().find(|(_, sort)| *sort == item.sort).map_or(Area::Data, |(area, _)| *area);
    let fixup =
        |&(offset, name): &(u32, Name)| Fixup { offset, target: ids[name], usage: Usage::Word };
    let fixups: Vec<_> = item.references.iter().map(fixup).collect();
    Piece::Filled(area, names.store.fill(Term::Lasting, &item.bytes, &fixups))
}
