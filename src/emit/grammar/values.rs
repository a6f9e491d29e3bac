//! The routines that parse a value of a kind: by the story's names for it, then in the usual way.

use super::lines::{Attempt, all, one_of};
use super::owner_path;
use crate::db::Db;
use crate::emit::constants::Enclosure;
use crate::emit::units;
use crate::inter::code::*;
use crate::inter::{Code, Local, Symbol};
use crate::model::grammar::{Outcome, Owner, grammar};
use crate::model::kinds::{Kind, KindId, Kinds};
use crate::model::world::Value;
use crate::model::{kinds, model};
use std::cmp::Reverse;

/// The functions by which the kit's routines for its own kinds try the story's names first.
const HOOKS: [(KindId, &str); 3] = [
    (KindId::NUMBER, "DECIMAL_TOKEN_INNER"),
    (KindId::TIME, "TIME_TOKEN_INNER"),
    (KindId::TRUTH_STATE, "TRUTH_STATE_TOKEN_INNER"),
];

fn hook(kind: KindId) -> Option<&'static str> {
    HOOKS.iter().find(|(hooked, _)| *hooked == kind).map(|(_, name)| *name)
}

pub(super) fn needs_function(kinds: &Kinds, id: KindId) -> bool {
    let kind = Kind::Base(id);
    hook(id).is_some()
        || (kinds.has(id)
            && id != KindId::INTERMEDIATE
            && kinds.is_understandable(&kind)
            && kinds.facts(&kind).parsing_routine.is_none())
}

/// The routine for an understandable kind. For named values, an argument limits it to that one.
pub(super) fn parsing_routine(db: &dyn Db, kind: KindId) -> Symbol {
    let own = || owner_path(db, &Owner::Values(kind)).child("parse");
    kinds(db).facts(&kind.into()).parsing_routine.as_deref().map_or_else(own, Symbol::plug)
}

pub(super) fn add_function(enclosure: &mut Enclosure, id: KindId) {
    let (db, kind) = (enclosure.db, Kind::Base(id));
    let (model, attempt, only) = (model(db), Attempt::new(), Local::new("only"));
    let mut readings: Vec<(Code, Value)> = Vec::new();
    for line in grammar(db).lines(&Owner::Values(id)) {
        if let Outcome::Value(value) = &line.outcome {
            readings.push((attempt.matches(enclosure, line), value.clone()));
        }
    }
    let mut named: Vec<_> =
        model.kind_details(id).values.iter().map(|&value| &model.instances[value]).collect();
    named.sort_by_key(|value| Reverse(value.name.len()));
    readings.extend(named.into_iter().filter(|value| !value.name.is_empty()).map(|value| {
        let words =
            value.name.iter().map(|word| one_of(std::slice::from_ref(word.folded()), false));
        (all(words), Value::Instance(value.id))
    }));

    let mut body = Vec::new();
    for (matches, value) in readings {
        let value = enclosure.value(&value, &kind);
        let test = and(or(eq(only, 0), eq(only, value.clone())), matches);
        body.extend(attempt.try_test(
            test,
            [store(plug("parsed_number"), value), return_value(plug("GPR_NUMBER"))],
        ));
    }
    let has_notation = model.literals.notations_of(id).next().is_some();
    body.push(return_value(if has_notation {
        call(units::parsing_routine(db, id), [])
    } else {
        plug("GPR_FAIL")
    }));
    let function = attempt.function(enclosure.package.path.child("parse"), &[only], body);
    enclosure.package.push(match hook(id) {
        Some(name) => function.exported_as(name),
        None => function,
    });
}
