//! Units at run time: an array for each notation, and the functions that print and parse a unit.

use super::i6::support_package;
use super::names::kind_path;
use crate::abi::{Abi, SupportFile, abi};
use crate::db::{Db, Library, Story};
use crate::inter::code::*;
use crate::inter::{Array, Code, Constant, Function, Local, Package, Symbol, Value};
use crate::model::kinds::KindId;
use crate::model::literals::{Agreement, Literals, Notation, NotationPiece, Omission, Scaling};
use crate::model::view::vocabulary;

use std::sync::Arc;

fn notations_path(db: &dyn Db, unit: KindId) -> Symbol {
    let kind = kind_path(db, unit);
    kind.parent().unwrap_or(kind).child(&format!("{}__notations", kind.name()))
}

/// Prints a value of a unit. A second argument picks one of [`Literals::notation_names`].
pub(crate) fn printing_routine(db: &dyn Db, unit: KindId) -> Symbol {
    notations_path(db, unit).child("print")
}

/// Parses a value in any of a unit's notations, as a parsing routine does.
pub(super) fn parsing_routine(db: &dyn Db, unit: KindId) -> Symbol {
    notations_path(db, unit).child("parse")
}

/// A package for each unit that has a notation, and the routines that they share.
#[salsa::tracked(returns(deref))]
pub(crate) fn unit_packages(db: &dyn Db) -> Vec<Arc<Package>> {
    let literals = &vocabulary(db).literals;
    let can_parse = Story::get(db).library(db) == Library::Standard;
    let mut units: Vec<_> = literals.notations().iter().map(|notation| notation.kind).collect();
    units.sort_by_key(|&unit| crate::model::kinds(db).seniority(unit));
    units.dedup();
    if units.is_empty() {
        return Vec::new();
    }
    let files = std::iter::once(SupportFile::UnitPrinting)
        .chain(can_parse.then_some(SupportFile::UnitParsing));
    files
        .map(|file| support_package(db, file))
        .chain(units.into_iter().map(|unit| Arc::new(unit_package(db, literals, unit, can_parse))))
        .collect()
}

/// A notation, and the symbol of its array.
type Form<'a> = (&'a Notation, Symbol);

fn unit_package(db: &dyn Db, literals: &Literals, unit: KindId, can_parse: bool) -> Package {
    let (abi, path) = (abi(db), notations_path(db, unit));
    let symbols = (1..).map(|number| path.child(&format!("notation_{number}")));
    let mut forms: Vec<Form> = literals.notations_of(unit).zip(symbols).collect();
    let mut package = Package::new(path, "_plain");
    package.extend(forms.iter().map(|&(notation, symbol)| notation_array(abi, notation, symbol)));

    // The largest unit that a value fills is the one to print it in.
    let benchmark = forms[0].1;
    forms.sort_by(|(one, _), (other, _)| {
        let size = |it: &Notation| (it.scaling.multiplier, it.scaling.offset);
        let form = |it: &Notation| {
            (it.is_primary, it.agreement == Agreement::Plural, it.agreement == Agreement::Singular)
        };
        size(other)
            .partial_cmp(&size(one))
            .unwrap_or(std::cmp::Ordering::Equal)
            .then(form(other).cmp(&form(one)))
    });
    let [value, name] = ["value", "name"].map(Local::new);
    let choose = |is_eligible: &dyn Fn(&Notation) -> bool| {
        let eligible: Vec<_> = forms.iter().copied().filter(|(it, _)| is_eligible(it)).collect();
        print_in_best(abi, &eligible, benchmark, value)
    };
    let named = (1..).zip(literals.notation_names(unit));
    let named = named
        .map(|(number, wanted)| if_then(eq(name, number), choose(&|it| it.names.contains(wanted))));
    let body = named.chain(choose(&|it| !it.is_equivalent));
    package.push(Function::new(printing_routine(db, unit), [value, name], body));

    if can_parse {
        let attempt = |&(_, array): &Form| {
            let is_parsed = eq(abi.support.parse_notation(array), abi.matched_value);
            if_then(is_parsed, [return_value(abi.matched_value)])
        };
        let body = forms.iter().map(attempt).chain([return_value(abi.no_match)]);
        package.push(Function::new(parsing_routine(db, unit), [], body));
    }
    package
}

fn stored(scaling: Scaling, amount: f64) -> Value {
    if scaling.is_real { Value::real(amount as f32) } else { Value::Number(amount as i32) }
}

/// Code that prints `value` in the first of `forms` that suits its size, and returns.
fn print_in_best(abi: &Abi, forms: &[Form], benchmark: Symbol, value: Local) -> Vec<Code> {
    let print_as = |array: Symbol| return_value(abi.support.print_notation(array, value));
    let zero =
        forms.iter().find(|(it, array)| *array == benchmark && it.agreement != Agreement::Singular);
    let mut code: Vec<_> =
        zero.map(|&(_, array)| if_then(eq(value, 0), [print_as(array)])).into_iter().collect();
    for &(Notation { scaling, agreement, .. }, array) in forms {
        let one = stored(*scaling, scaling.multiplier + scaling.offset);
        let (size, threshold) = match scaling.is_real {
            true => (abi.compare_reals(abi.real_absolute(value), one), 0.into()),
            false => (abi.absolute(value), one),
        };
        let suits = match agreement {
            Agreement::Any => ge(size, threshold),
            Agreement::Singular => eq(size, threshold),
            Agreement::Plural => gt(size, threshold),
        };
        code.push(if_then(suits, [print_as(array)]));
    }
    // A fraction of the smallest unit is plural: "0.5 metres".
    let smallest = forms.iter().rfind(|(it, _)| it.is_primary).or(forms.last());
    let plural =
        smallest.filter(|(it, _)| it.agreement == Agreement::Singular).and_then(|(singular, _)| {
            forms.iter().rfind(|(it, _)| {
                it.agreement == Agreement::Plural && it.scaling == singular.scaling
            })
        });
    code.extend(plural.or(smallest).map(|&(_, array)| print_as(array)));
    code
}

/// How many decimal places a value is printed to; zero if its expansion always ends by then.
fn decimal_places(multiplier: i64) -> i32 {
    let places = (multiplier - 1).max(1).ilog10() + 1;
    if 10i64.pow(places) % multiplier == 0 { 0 } else { places.cast_signed() }
}

/// The header and steps that `printing.i6` describes.
fn notation_array(Abi { support, .. }: &Abi, notation: &Notation, symbol: Symbol) -> Constant {
    let Notation { scaling, parts, .. } = notation;
    let flags = i32::from(scaling.is_real)
        | i32::from(notation.is_signed || scaling.is_real) << 1
        | i32::from(parts.len() == 1) << 2;
    let places = if scaling.is_real { 0 } else { decimal_places(scaling.multiplier as i64) };
    let mut entries = vec![
        flags.into(),
        stored(*scaling, scaling.multiplier),
        stored(*scaling, scaling.offset),
        places.into(),
    ];

    let character = |character: char| [support.step_character.into(), character.into(), 0.into()];
    let part_step = |step: Symbol, index: usize| {
        [
            Value::from(step),
            parts[index].multiplier.into(),
            if index == 0 { 0 } else { parts[index].range }.into(),
        ]
    };
    let may_stop =
        |index: usize, omission| parts.get(index).is_some_and(|part| part.omission == omission);
    for (word, tokens) in notation.words.iter().enumerate() {
        if word > 0 {
            entries.extend([support.step_space.into(), 0.into(), 0.into()]);
        }
        for (place, token) in tokens.iter().enumerate() {
            match *token {
                NotationPiece::Word(ref word) => entries.extend(word.chars().flat_map(character)),
                NotationPiece::Symbol(symbol) => entries.extend(character(symbol)),
                NotationPiece::Part(index) => {
                    if may_stop(index, Omission::Optional) {
                        entries.extend(part_step(support.step_may_stop, index));
                    }
                    let is_padded = index > 0 && place > 0 && parts[index].leading_zeros;
                    entries.extend(part_step(
                        if is_padded { support.step_padded_part } else { support.step_part },
                        index,
                    ));
                    if may_stop(index + 1, Omission::WithPreamble) {
                        entries.extend(part_step(support.step_may_stop, index + 1));
                    }
                }
            }
        }
    }
    Array::words(symbol, None).values(entries).number(0).finish()
}
