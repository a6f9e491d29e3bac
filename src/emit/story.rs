//! The story file: each package made into code by a query of its own, and all of them linked.

use std::sync::Arc;

use smol_str::SmolStr;

use super::arrays::{Purpose, array_package};
use super::i6::{awaited_names, compiled_kit, heeded_names, kit_heeding};
use super::inclusions::{option_package, replaced_names};
use super::quotations::{batch_quotations, line_numbers};
use super::responses::response_text;
use super::rules::rule_without_wordings;
use super::runtime::publication::counted_string;
use super::runtime::{Entity, EntityBatch, Section, entity_batches, section_packages};
use super::tables::column_identities;
use super::template::{run_package, runs, site_in_template};
use super::{Task, item_packages};
use crate::abi::abi;
use crate::backend::glulx::Unit;
use crate::backend::link::{Inputs, Intake, LinkError, Linker, Rank};
use crate::db::{Anchor, Db, Item, Kit, ResponseCue, Site, Story};
use crate::inter::code::call;
use crate::inter::{Constant, Function, Package, Symbol};
use crate::model::batches::{Batch, batches};
use crate::model::phrases::beginning;
use crate::model::responses::responses;

/// More than a story has, with all that its declarations give rise to.
const DEFINITIONS_PER_ITEM: usize = 7;

/// What distinguishes one build of a story from another of the same source.
#[derive(Clone, Debug, Default)]
pub struct Edition {
    /// Six digits, by custom the date as YYMMDD.
    pub serial: String,
    /// The identifier that catalogues know the story by.
    pub ifid: String,
    /// Whether every play is to make the same random choices.
    pub fixed_random: bool,
    /// Whether the whole story is to go through the optimiser, which no debugger can then follow.
    pub optimised: bool,
}

/// A reason that the story cannot be linked, and the item or kit file that it is in, if it is in one.
pub(crate) type Unlinkable = (Option<Site>, LinkError);

/// The Glulx file for a story that has no errors. `line_of` gives the line that a site is on.
pub(crate) fn story_file(
    db: &dyn Db,
    linker: &mut Linker,
    edition: &Edition,
    line_of: impl Fn(Site) -> u32,
) -> Result<Vec<u8>, Vec<Unlinkable>> {
    let _span = tracing::info_span!("link").entered();
    let story = Story::get(db);
    let edition_unit = Arc::new(Unit::new(&edition_package(db, edition), story.build(db)));
    let lines = Arc::new(line_numbers(db, line_of));
    let kits = story.kits(db).iter().flat_map(|&kit| kit_units(db, kit));
    let sections = Section::ALL.into_iter().flat_map(|section| {
        let entities = entity_batches(db, story, section).iter();
        entities.flat_map(|&it| entity_units(db, it)).chain([section_unit(db, story, section)])
    });
    let items = batches(db).iter().flat_map(|&batch| batch_units(db, batch));
    let template = |replacing: bool| {
        let runs = runs(db).iter().enumerate().filter(move |(_, it)| **it == replacing);
        runs.map(|(index, _)| run_unit(db, story, index))
    };
    let inputs = Inputs {
        abi: abi(db),
        build: story.build(db),
        veneer: veneer_unit(db),
        kits: kits.chain(template(false)).chain(sections).chain([&edition_unit, &lines]).collect(),
        story: template(true).chain([common_unit(db)]).chain(items).collect(),
        replaced: replaced_names(db).to_vec(),
        serial: &edition.serial,
        intrinsics: edition.optimised.then(|| intrinsics_unit(db)),
    };
    linker.link(&inputs).map_err(|errors| {
        errors.into_iter().map(|error| (site_of(db, error.within), error)).collect()
    })
}

/// Does ahead of time what [`story_file`] needs for one task, and gives the units that it will link.
pub(crate) fn prepare_code<'db>(db: &'db impl Db, task: Task<'db>) -> (&'db [Arc<Unit>], Rank) {
    let (story, one) = (Story::get(db), std::slice::from_ref);
    match task {
        Task::Declarations => (one(common_unit(db)), Rank::Story),
        Task::Section(section) => (one(section_unit(db, story, section)), Rank::Kit),
        Task::Entities(batch) => (entity_units(db, batch), Rank::Kit),
        Task::Kit(kit) => (kit_units(db, kit), Rank::Kit),
        Task::Template(index) => {
            let is_replacing = runs(db)[index];
            (one(run_unit(db, story, index)), if is_replacing { Rank::Story } else { Rank::Kit })
        }
        Task::Items(batch) => {
            batch_quotations(db, batch);
            (batch_units(db, batch), Rank::Story)
        }
    }
}

/// Where the units of a first link can go as they are made.
pub(crate) fn intake(db: &dyn Db, linker: &Linker) -> Option<Intake> {
    let story = Story::get(db);
    linker.intake(abi(db), story.build(db), story.items(db).len() * DEFINITIONS_PER_ITEM)
}

fn generated<'a>(db: &dyn Db, packages: impl IntoIterator<Item = &'a Arc<Package>>) -> Arc<Unit> {
    let mut all = Package::new(Symbol::main(), "_plain");
    all.extend(packages.into_iter().cloned());
    Arc::new(Unit::new(&all, Story::get(db).build(db)))
}

/// Does what can be done for a kit before there is a model.
pub(crate) fn prepare_kit(db: &dyn Db, kit: Kit) {
    _ = (units_heeding(db, kit, Vec::new()), awaited_names(db, kit), veneer_unit(db));
}

fn kit_units(db: &dyn Db, kit: Kit) -> &[Arc<Unit>] {
    units_heeding(db, kit, heeded_names(db, kit).to_vec())
}

#[salsa::tracked(returns(deref), no_eq)]
fn units_heeding(db: &dyn Db, kit: Kit, names: Vec<SmolStr>) -> Vec<Arc<Unit>> {
    kit_heeding(db, kit, names).packages.iter().map(|section| generated(db, [section])).collect()
}

#[salsa::tracked(no_eq)]
fn veneer_unit(db: &dyn Db) -> Arc<Unit> {
    super::i6::veneer(abi(db))
}

#[salsa::tracked(no_eq)]
fn intrinsics_unit(db: &dyn Db) -> Arc<Unit> {
    super::i6::intrinsics(abi(db))
}

#[salsa::tracked(no_eq)]
fn run_unit(db: &dyn Db, story: Story, index: usize) -> Arc<Unit> {
    generated(db, [&run_package(db, story, index)])
}

#[salsa::tracked(no_eq)]
fn section_unit(db: &dyn Db, story: Story, section: Section) -> Arc<Unit> {
    generated(db, section_packages(db, story, section))
}

#[salsa::tracked(returns(deref), no_eq)]
fn entity_units(db: &dyn Db, batch: EntityBatch<'_>) -> Vec<Arc<Unit>> {
    let unit = |entity: &Entity| entity_unit(db, Story::get(db), entity.clone());
    batch.entities(db).iter().filter_map(unit).collect()
}

#[salsa::tracked(returns(clone), no_eq)]
fn entity_unit(db: &dyn Db, _story: Story, entity: Entity) -> Option<Arc<Unit>> {
    Some(generated(db, [&entity.package(db)?]))
}

/// What the source gives rise to that belongs to no one item.
#[salsa::tracked]
fn common_unit(db: &dyn Db) -> Arc<Unit> {
    let arrays = Story::get(db).arrays(db).iter();
    let arrays: Vec<_> = arrays.filter_map(|&it| array_package(db, it, Purpose::Loose)).collect();
    generated(db, column_identities(db).iter().chain(&arrays).chain([&option_package(db)]))
}

/// Each item's unit, and after a rule's those of its responses' wordings.
#[salsa::tracked(returns(deref), no_eq)]
fn batch_units(db: &dyn Db, batch: Batch<'_>) -> Vec<Arc<Unit>> {
    let mut units = Vec::new();
    for item in batch.with_code(db) {
        units.push(item_unit(db, item));
        if let Item::Rule(rule) = item {
            units.extend(responses(db, rule).iter().map(|&cue| wording_unit(db, cue)));
        }
    }
    units
}

#[salsa::tracked(returns(clone), no_eq)]
fn item_unit(db: &dyn Db, item: Item) -> Arc<Unit> {
    match item {
        Item::Rule(rule) => generated(db, [&Arc::new(rule_without_wordings(db, rule))]),
        _ => generated(db, &item_packages(db, item)),
    }
}

#[salsa::tracked(returns(clone), no_eq)]
fn wording_unit(db: &dyn Db, cue: ResponseCue) -> Arc<Unit> {
    generated(db, [&response_text(db, cue)])
}

fn edition_package(db: &dyn Db, edition: &Edition) -> Package {
    let (abi, path) = (abi(db), Symbol::module("synoptic").child("edition"));
    let seed =
        Constant::new(path.child("seed"), if edition.fixed_random { abi.fixed_seed } else { 0 });
    let mut package = Package::new(path, "_submodule").with(seed.exported(abi.exports.seed));
    let ifid =
        counted_string(path.child("ifid"), &format!("UUID://{}//", edition.ifid.to_uppercase()));
    package.extend(ifid.map(|ifid| ifid.exported(abi.exports.ifid)));
    let begin = beginning(db).map(|phrase| call(super::names::phrase(db, phrase), []));
    package.with(Function::new(path.child("begin"), [], begin).exported(abi.exports.begin))
}

/// Where the definition of `symbol` comes from.
fn site_of(db: &dyn Db, symbol: Symbol) -> Option<Site> {
    let story = Story::get(db);
    let owners: Vec<Symbol> = std::iter::successors(Some(symbol), |inner| inner.parent()).collect();
    let holds = |package: &Arc<Package>| owners.contains(&package.path);
    let mut sections = story
        .kits(db)
        .iter()
        .flat_map(|&kit| kit.sections(db).iter().zip(&compiled_kit(db, kit).packages));
    let in_kit = sections.find(|(_, package)| holds(package)).map(|(&file, _)| {
        let offset = file.text(db).find(&format!("[ {}", symbol.name())).unwrap_or(0) as u32;
        Site::in_kit(file, offset..offset)
    });
    let in_source =
        || story.items(db).iter().find(|item| item_packages(db, **item).iter().any(holds));
    in_kit
        .or_else(|| site_in_template(db, &owners))
        .or_else(|| Some(Anchor::Head(*in_source()?).whole()))
}
