//! The packages for `Include (- … -)`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::i6::{Standalone, architecture, compile};
use super::paths::home_path;
use crate::db::{Db, Finding, Inclusion, Item, Site, Story};
use crate::inter::Package;
use crate::syntax::Words;
use crate::syntax::i6::Mistake;

#[derive(Debug, Default, PartialEq, Eq)]
struct CompiledInclusions {
    packages: FxHashMap<Inclusion, Arc<Package>>,
    findings: Vec<Finding<Mistake>>,
}

/// They are compiled together, since the conditions of each see the definitions of those before it.
#[salsa::tracked]
fn compiled_inclusions(db: &dyn Db) -> CompiledInclusions {
    let story = Story::get(db);
    let mut definitions = architecture(story.build(db));
    let mut all = CompiledInclusions::default();
    for item in story.items(db) {
        let &Item::Inclusion(inclusion) = item else { continue };
        // These hold parts of an object's definition, or grammar for the compiler, and no directives.
        if inclusion.placement(db).after("when/in").is_some() {
            continue;
        }
        let path = home_path(db, inclusion.home(db), "inclusions");
        let compiled = compile(inclusion.code(db), path, &mut definitions, &mut Standalone);
        all.packages.insert(inclusion, Arc::new(compiled.package));
        all.findings.extend(compiled.mistakes.into_iter().map(|(offset, mistake)| {
            Finding::new(Site::in_inclusion(inclusion, offset as u32..offset as u32), mistake)
        }));
    }
    all
}

#[salsa::tracked(returns(clone))]
pub fn inclusion_package(db: &dyn Db, inclusion: Inclusion) -> Option<Arc<Package>> {
    compiled_inclusions(db).packages.get(&inclusion).cloned()
}

pub fn inclusion_findings(db: &dyn Db) -> &[Finding<Mistake>] {
    &compiled_inclusions(db).findings
}
