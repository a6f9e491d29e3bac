//! What a story's declarations are at run time, and the story-wide tables that the kits read.
//!
//! Most of it is data. The few functions that read that data are in `abi`, so a story has one
//! relation handler and one conjugator rather than one for each relation and verb.

mod actions;
mod catalogues;
mod classes;
mod entities;
mod instances;
mod kinds;
mod processes;
mod properties;
pub(super) mod publication;
mod relations;
mod showme;
mod space;
#[cfg(test)]
mod tests;
mod variables;
mod verbs;

use std::sync::Arc;

pub(crate) use entities::{Entity, EntityBatch, entity_batches};

use super::constants::Enclosure;
use super::i6::support_package;
use super::{grammar, notations, rulebooks, timeline};
use crate::abi::SupportFile;
use crate::db::{Db, Story};
use crate::inter::{Array, Code, Constant, Function, Local, Package, Symbol, Value};

/// Declares [`Section`], and the list of them all.
macro_rules! sections {
    ($($(#[$doc:meta])* $section:ident,)*) => {
        /// A part of the run-time model: some [entities](Entity), and then what is made of them all.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Section { $($(#[$doc])* $section,)* }

        impl Section {
            /// Properties come before their owners, and classes before their instances, as textual Inter requires.
            pub(crate) const ALL: [Self; [$(Section::$section),*].len()] = [$(Self::$section),*];
        }
    };
}

sections! {
    Properties, Classes, Support, Kinds, Units, Instances,
    /// Each object's place among those of each of its kinds.
    Numbers,
    Variables, Relations, Verbs, Processes,
    Actions, Grammar, Showme, Rules, Tables, Publication,
    /// The copies of generic phrases.
    Copies,
    /// The tests of relations that hold when a condition does.
    Conditions,
    Rulebooks,
    /// Scenes, timed events and what is remembered of the past.
    Timeline,
    /// Kinds of action, and what the rulebooks call beside their rules.
    RuleSupport,
    /// The functions that all checked arrays share.
    Arrays,
}

type Packages = Vec<Arc<Package>>;

/// The packages of one section, but for those of its entities.
#[salsa::tracked(returns(deref))]
pub(crate) fn section_packages(db: &dyn Db, story: Story, section: Section) -> Packages {
    let _span = tracing::info_span!("emit", ?section).entered();
    let packages = match section {
        Section::Support => return vec![support_package(db, SupportFile::Tables)],
        Section::Arrays => {
            let is_needed = crate::model::kinds(db).has_arrays();
            return Vec::from_iter(is_needed.then(|| support_package(db, SupportFile::Arrays)));
        }
        Section::Units => return notations::unit_packages(db).to_vec(),
        Section::Grammar => return grammar::support_packages(db),
        Section::Rulebooks => vec![rulebooks::index(db, story)],
        Section::Timeline => return timeline::packages(db),
        Section::RuleSupport => return rulebooks::support_packages(db),
        Section::Classes | Section::Copies => Vec::new(),
        Section::Conditions => relations::condition_packages(db),
        Section::Properties => properties::packages(db),
        Section::Kinds => vec![kinds::synopsis(db)],
        Section::Instances => vec![space::synopsis(db)],
        Section::Numbers => vec![kinds::counts(db)],
        Section::Variables => variables::packages(db),
        Section::Relations => vec![relations::synopsis(db)],
        Section::Verbs => vec![verbs::synopsis(db)],
        Section::Processes => processes::packages(db),
        Section::Actions => vec![actions::synopsis(db)],
        Section::Showme => vec![showme::package(db)],
        Section::Rules => vec![catalogues::rules(db)],
        Section::Tables => vec![catalogues::tables(db)],
        Section::Publication => publication::packages(db),
    };
    packages.into_iter().map(Arc::new).collect()
}

/// A package of what is made from the whole story, in which every definition is exported under its own name.
struct Synopsis<'db> {
    enclosure: Enclosure<'db>,
}

impl<'db> Synopsis<'db> {
    fn new(db: &'db dyn Db, name: &str) -> Self {
        let package = Package::new(Symbol::module("synoptic").child(name), "_submodule");
        Self { enclosure: Enclosure::new(db, package) }
    }

    fn symbol(&self, name: Symbol) -> Symbol {
        self.enclosure.package.path.child(name.as_str())
    }

    fn export(&mut self, name: Symbol, make: impl FnOnce(Symbol) -> Constant) {
        self.enclosure.package.push(make(self.symbol(name)).exported(name));
    }

    fn constant(&mut self, name: Symbol, value: impl Into<Value>) {
        self.export(name, |symbol| Constant::new(symbol, value));
    }

    fn array(&mut self, name: Symbol, entries: impl IntoIterator<Item: Into<Value>>) {
        self.export(name, |symbol| Array::words(symbol, None).values(entries).finish());
    }

    /// An array that a zero ends.
    fn list(&mut self, name: Symbol, entries: impl IntoIterator<Item: Into<Value>>) {
        self.export(name, |symbol| Array::words(symbol, None).values(entries).number(0).finish());
    }

    /// An array whose word 0 is the number of entries.
    fn table(&mut self, name: Symbol, entries: impl IntoIterator<Item: Into<Value>>) {
        self.export(name, |symbol| Array::bounded(symbol, None).values(entries).finish());
    }

    fn function(&mut self, name: Symbol, locals: &[Local], body: impl IntoIterator<Item = Code>) {
        let function = Function::new(self.symbol(name), locals.iter().copied(), body);
        self.enclosure.package.push(function.exported(name));
    }

    fn finish(self) -> Package {
        self.enclosure.package
    }
}

/// The value of a symbol, or zero for none.
fn or_zero(symbol: Option<Symbol>) -> Value {
    symbol.map_or(0.into(), Value::from)
}
