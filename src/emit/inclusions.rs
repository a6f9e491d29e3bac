//! The packages for `Include (- … -)`, and for the Inform 6 that use options stand for.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::i6::{Standalone, architecture, compile, compiled_kit};
use super::paths::home_path;
use crate::db::{Db, Finding, Inclusion, Item, Label, Site, Story};
use crate::inter::{Package, Symbol};
use crate::model::model;
use crate::syntax::Words;
use crate::syntax::i6::Mistake;

#[derive(PartialEq, Eq)]
struct CompiledInclusions {
    options: Arc<Package>,
    packages: FxHashMap<Inclusion, Arc<Package>>,
    findings: Vec<Finding<Mistake>>,
}

/// The code of each use option that is active, and where the option is declared.
#[salsa::tracked(returns(deref))]
fn option_expansions(db: &dyn Db) -> Vec<(Label, Option<Site>, String)> {
    let active = model(db).use_options.iter().filter(|option| option.is_in_force());
    let expanded = active.map(|option| {
        let code = option.expansion.replace("{N}", &option.minimum.unwrap_or(0).to_string());
        (option.label.clone(), option.site, code)
    });
    expanded.collect()
}

fn inclusions(db: &dyn Db) -> impl Iterator<Item = Inclusion> {
    Story::get(db).items(db).iter().filter_map(|item| match item {
        Item::Inclusion(inclusion) => Some(*inclusion),
        _ => None,
    })
}

/// They are compiled together, since the conditions of each see the definitions of those before it.
#[salsa::tracked]
fn compiled_inclusions(db: &dyn Db) -> CompiledInclusions {
    let mut definitions = architecture(Story::get(db).build(db));
    let mut options = Package::new(Symbol::module("synoptic").child("use_options"), "_submodule");
    let (mut packages, mut findings) = (FxHashMap::default(), Vec::new());
    for (label, site, code) in option_expansions(db) {
        let compiled =
            compile(code, options.path.child(label.as_str()), &mut definitions, &mut Standalone);
        options.push(compiled.package);
        findings.extend(
            compiled
                .mistakes
                .into_iter()
                .filter_map(|(_, mistake)| Some(Finding::new((*site)?, mistake))),
        );
    }
    // The others hold parts of an object's definition, or grammar for the compiler, and no directives.
    for inclusion in inclusions(db).filter(|it| it.placement(db).after("when/in").is_none()) {
        let path = home_path(db, inclusion.home(db), "inclusions");
        let compiled = compile(inclusion.code(db), path, &mut definitions, &mut Standalone);
        packages.insert(inclusion, Arc::new(compiled.package));
        findings.extend(compiled.mistakes.into_iter().map(|(offset, mistake)| {
            Finding::new(Site::in_inclusion(inclusion, offset as u32..offset as u32), mistake)
        }));
    }
    CompiledInclusions { options: Arc::new(options), packages, findings }
}

/// The package of an inclusion of directives.
#[salsa::tracked(returns(clone))]
pub fn inclusion_package(db: &dyn Db, inclusion: Inclusion) -> Option<Arc<Package>> {
    compiled_inclusions(db).packages.get(&inclusion).cloned()
}

/// What the active use options define.
#[salsa::tracked(returns(clone))]
pub fn option_package(db: &dyn Db) -> Arc<Package> {
    compiled_inclusions(db).options.clone()
}

/// The names that inclusions say they are `replacing`.
#[salsa::tracked(returns(deref))]
pub fn replaced_names(db: &dyn Db) -> Vec<Symbol> {
    let name = |inclusion: Inclusion| {
        Some(Symbol::plug(inclusion.placement(db).after("replacing")?.first()?.text()?))
    };
    inclusions(db).filter_map(name).collect()
}

/// What is wrong with the story's own Inform 6.
pub fn inclusion_findings(db: &dyn Db) -> &[Finding<Mistake>] {
    &compiled_inclusions(db).findings
}

/// What is wrong with the kits' Inform 6.
pub fn kit_findings(db: &dyn Db) -> Vec<Finding<Mistake>> {
    let mistakes = Story::get(db).kits(db).iter().flat_map(|&kit| &compiled_kit(db, kit).mistakes);
    let finding = |(file, (offset, mistake)): &(_, (usize, Mistake))| {
        Finding::new(Site::in_kit(*file, *offset as u32..*offset as u32), mistake.clone())
    };
    mistakes.map(finding).collect()
}
