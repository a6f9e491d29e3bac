//! Each pass on a routine called `F`, before and after; and whole programs with and without them all.

mod generated;
mod listing;
mod routines;
mod stories;

use std::sync::{Arc, LazyLock};

use expect_test::Expect;

use super::*;
use crate::backend::glulx::Unit;
use crate::backend::link::{Inputs, Linker};
use crate::db::Build;
use crate::emit::i6::{self, Standalone};
use crate::play::{Machine, transcript};
use listing::Lister;

/// What `link` makes of a program in Inform 6 that starts at `Test`.
fn linked<T>(
    source: &str,
    is_optimised: bool,
    link: impl FnOnce(&mut Linker, &Inputs<'_>) -> T,
) -> T {
    static OWN: LazyLock<[Arc<Unit>; 2]> =
        LazyLock::new(|| [i6::veneer, i6::intrinsics].map(|it| it(Abi::of(Default::default()))));
    let (abi, build) = (Abi::of(Default::default()), Build::Release);
    let source = format!("{source} [ Main; Veneer__EnablePrinting(); Test(); ];");
    let compiled = i6::compile(
        &source,
        Symbol::module("story"),
        &mut abi.architecture(build),
        &mut Standalone,
    );
    assert_eq!(compiled.mistakes, [], "{source}");
    let (unit, intrinsics) =
        (Arc::new(Unit::new(&compiled.package, build)), is_optimised.then(|| &OWN[1]));
    let (kits, story, replaced) = (vec![&unit], Vec::new(), Vec::new());
    link(
        &mut Linker::default(),
        &Inputs { abi, build, veneer: &OWN[0], kits, story, replaced, serial: "", intrinsics },
    )
}

fn file(source: &str, is_optimised: bool) -> Vec<u8> {
    linked(source, is_optimised, |linker, inputs| linker.link(inputs).unwrap())
}

/// What a program prints, which must be the same with the passes as without.
fn played(source: &str) -> String {
    let [plain, optimised] = [false, true].map(|is_optimised| {
        transcript(&mut Machine::new(&file(source, is_optimised), "".as_ref(), 1).unwrap(), "")
    });
    assert_eq!(optimised, plain, "{source}");
    plain
}

/// A program that has `F`, which may be called with anything.
fn program(source: &str) -> (Program, Name) {
    let source = format!("{source} Array Kept --> [ F; ]; [ Test; print Kept; ];");
    let program = linked(&source, true, |linker, inputs| linker.program(inputs));
    let name = program.plugs.item(Symbol::plug("F")).unwrap();
    (program, name)
}

/// `F` once `prepare` has been run on it, and once `pass` has too.
fn check_after(
    source: &str,
    prepare: fn(&mut Routine, &Knowledge),
    pass: fn(&mut Routine, &Knowledge),
    expected: Expect,
) {
    let (Program { items, plugs, lowest_address, .. }, name) = program(source);
    let (lister, mut routine) = (Lister::new(&plugs), lifting::lift(name, &items[name]).unwrap());
    let knowledge = Knowledge::new(items, lowest_address);
    prepare(&mut routine, &knowledge);
    let before = lister.list(&routine);
    pass(&mut routine, &knowledge);
    expected.assert_eq(&format!("{before}--\n{}", lister.list(&routine)));
}

fn check_pass(source: &str, pass: fn(&mut Routine, &Knowledge), expected: Expect) {
    let prepare = |routine: &mut Routine, _: &Knowledge| {
        flow::tidy(routine);
        unstacking::unstack(routine);
    };
    check_after(source, prepare, pass, expected);
}

/// `F` before and after the passes over the whole story.
fn check_story(source: &str, expected: Expect) {
    let (program, name) = program(source);
    let lister = Lister::new(&program.plugs);
    let before = lister.list(&prepared((name, &program.items[name])).unwrap());
    let after = lister.list(improve(program).0[name].as_ref().unwrap());
    expected.assert_eq(&format!("{before}--\n{after}"));
}
