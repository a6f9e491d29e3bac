//! Lowers Inform 6 notation to Inter: kits and inclusions to packages, and schemas to code.
//!
//! Every definition is exported under its Inform 6 name, and every name that is not a local becomes a
//! plug. So no piece depends on another, and the linker can replace any one definition.

mod data;
mod directive;
mod expression;
mod kit;
mod options;
mod schema;
mod statement;
#[cfg(test)]
mod tests;

pub(crate) use kit::{compiled_kit, intrinsics, kit_heeding, support_package, veneer};
pub(crate) use options::{awaited_names, heeded_names, is_manual_about_pronouns, option_findings};
pub(crate) use schema::{Starred, Statements, expand_value};

use crate::inter::{Code, Local, Package, Primitive, PropertyValues, Symbol};
use crate::syntax::i6::{self, Definitions, Directive, Divergence, Located, Mistake};

/// Supplies what Inform 6 notation leaves to Inform 7.
pub(crate) trait Host {
    /// The code for `(+ words +)`, which is at this offset.
    fn inform7(&mut self, words: &str, _offset: usize) -> Code {
        Symbol::plug(&format!("value of {words}")).into()
    }

    /// The block of Inform 7 that a phrase such as a loop governs.
    fn block(&mut self) -> Vec<Code> {
        Vec::new()
    }

    /// What a name means, unless it is a local of an Inform 6 routine.
    fn name(&mut self, name: &str) -> Code {
        Symbol::plug(name).into()
    }

    /// Whether the story has a routine in place of this function, which is part of the language.
    fn replaces(&self, _function: Primitive) -> bool {
        false
    }

    /// The variable that `array-->index` is, if that is where Inform keeps one.
    fn variable_in(&self, _array: &str, _index: usize) -> Option<Code> {
        None
    }

    /// The landmark for the statement at this offset, if a debugger wants one.
    fn landmark(&self, _offset: usize) -> Option<Code> {
        None
    }

    /// Whether an index outside an array is to be reported in play.
    fn checks_bounds(&self) -> bool {
        false
    }
}

/// The host for code that has no bracings. Any `(+ words +)` is a plug named after its words.
pub(crate) struct Standalone;

impl Host for Standalone {}

/// The Inter for a kit section or an inclusion, and what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Compiled {
    pub package: Package,
    /// In order of offset.
    pub mistakes: Vec<Located>,
    pub divergences: Vec<(usize, Divergence)>,
}

/// Compiles the directives in `text` to a package at `path`, and adds their names to `definitions`.
pub(crate) fn compile(
    text: &str,
    path: Symbol,
    definitions: &mut Definitions,
    host: &mut dyn Host,
) -> Compiled {
    let source = i6::parse_directives(text, definitions);
    let Compiled { package, mut mistakes, .. } = lower(&source.directives, path, definitions, host);
    mistakes.extend(source.mistakes);
    mistakes.sort_by_key(|(offset, _)| *offset);
    Compiled { package, mistakes, divergences: source.divergences }
}

/// The package at `path` for directives that have been read already.
pub(crate) fn lower(
    directives: &[Directive],
    path: Symbol,
    definitions: &Definitions,
    host: &mut dyn Host,
) -> Compiled {
    let mut lowering = Lowering::new(host);
    let package = lowering.package(path, directives, definitions);
    lowering.finish(package, Vec::new())
}

/// Compiles the `has` and `with` parts of an object's definition, to the properties that they give
/// and a package at `path` for whatever those need.
pub(crate) fn compile_segments(
    text: &str,
    path: Symbol,
    definitions: &Definitions,
    host: &mut dyn Host,
) -> (Compiled, PropertyValues) {
    let (segments, mistakes) = i6::parse_segments(text, definitions);
    let (mut lowering, mut output) =
        (Lowering::new(host), directive::Output::new(path, definitions));
    let properties = lowering.segments("value", &segments, &mut output);
    (lowering.finish(output.finish(), mistakes), properties)
}

/// The state of lowering one text.
struct Lowering<'a> {
    host: &'a mut dyn Host,
    /// The code for each bracing, until it is used.
    bracings: Vec<Code>,
    locals: rustc_hash::FxHashMap<smol_str::SmolStr, Local>,
    mistakes: Vec<Located>,
}

impl<'a> Lowering<'a> {
    fn new(host: &'a mut dyn Host) -> Self {
        Self { host, bracings: Vec::new(), locals: Default::default(), mistakes: Vec::new() }
    }

    fn finish(mut self, package: Package, mut mistakes: Vec<Located>) -> Compiled {
        mistakes.append(&mut self.mistakes);
        mistakes.sort_by_key(|(offset, _)| *offset);
        Compiled { package, mistakes, divergences: Vec::new() }
    }

    /// Records a mistake, and gives a value to carry on with.
    fn report<T: From<i32>>(&mut self, offset: usize, mistake: Mistake) -> T {
        self.mistakes.push((offset, mistake));
        0.into()
    }
}
