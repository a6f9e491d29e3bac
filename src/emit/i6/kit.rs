//! The query that compiles a kit.

use std::sync::Arc;

use smol_str::SmolStr;

use super::options::heeded_names;
use super::{Standalone, compile};
use crate::abi::{self, Abi, Intrinsic, SupportFile, architecture};
use crate::backend::glulx::Unit;
use crate::db::{Build, Db, Kit, KitFile, Story};
use crate::inter::{Package, Symbol};
use crate::syntax::i6::{Located, code_of_section};

/// The Inter of a kit, with a package for each section.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CompiledKit {
    pub packages: Vec<Arc<Package>>,
    pub mistakes: Vec<(KitFile, Located)>,
}

/// Compiles `kit`. Its conditions see its own definitions, and those of the story's use options.
pub(crate) fn compiled_kit(db: &dyn Db, kit: Kit) -> &CompiledKit {
    kit_heeding(db, kit, heeded_names(db, kit).to_vec())
}

/// Few options are heeded, so a kit can be compiled for none while the model is being built.
#[salsa::tracked]
pub(crate) fn kit_heeding(db: &dyn Db, kit: Kit, names: Vec<SmolStr>) -> CompiledKit {
    let _span = tracing::info_span!("kit", name = %kit.name(db)).entered();
    let mut definitions = architecture(db);
    names.iter().for_each(|name| definitions.define(name, None));
    let module = Symbol::module(kit.name(db));
    let mut compiled = CompiledKit::default();
    for &file in kit.sections(db) {
        let path = module.child(&file.path(db).file_stem().unwrap_or_default().to_string_lossy());
        let section =
            compile(&code_of_section(file.text(db)), path, &mut definitions, &mut Standalone);
        compiled.packages.push(Arc::new(section.package));
        compiled.mistakes.extend(section.mistakes.into_iter().map(|mistake| (file, mistake)));
    }
    compiled
}

/// The code of the linker's own run-time support.
pub(crate) fn veneer(abi: &Abi) -> Arc<Unit> {
    let package = compile_support(abi, abi::VENEER.source, Symbol::module("veneer"));
    Unit::new(&package, Build::Release).into()
}

/// The code of the intrinsics. They use only words and actions that their originals do, and so must
/// not add any to a story that has none of those.
pub(crate) fn intrinsics(abi: &Abi) -> Arc<Unit> {
    let package = compile_support(abi, Intrinsic::SOURCE, Symbol::module("intrinsics"));
    Unit { words: Vec::new(), actions: Vec::new(), ..Unit::new(&package, Build::Release) }.into()
}

/// One file of the compiler's own run-time support.
pub(crate) fn support_package(db: &dyn Db, file: SupportFile) -> Arc<Package> {
    compiled_support(db, Story::get(db), file)
}

#[salsa::tracked(returns(clone))]
fn compiled_support(db: &dyn Db, _story: Story, file: SupportFile) -> Arc<Package> {
    let (name, text) = abi::abi(db).support_file(file);
    Arc::new(compile_support(
        abi::abi(db),
        text,
        Symbol::module("generic").child("support").child(name),
    ))
}

/// Some of the compiler's own Inform 6, which is the same in every build.
fn compile_support(abi: &Abi, text: &str, path: Symbol) -> Package {
    let compiled = compile(text, path, &mut abi.own_architecture(), &mut Standalone);
    debug_assert_eq!(compiled.mistakes, []);
    compiled.package
}
