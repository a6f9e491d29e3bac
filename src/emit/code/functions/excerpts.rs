//! The functions for words that stand outside any body: in an assertion, or in Inform 6 notation.

use super::Purpose;
use crate::bodies::tree::{Bound, Expr, Node};
use crate::bodies::{
    Asked, Checked, Embedded, behaviour_pattern, embedded, excerpt_condition, excerpt_matcher,
};
use crate::db::{Anchor, Rule, Story};
use crate::emit::code::{Emitter, all_of, answer};
use crate::emit::constants::Enclosure;
use crate::emit::{access, names};
use crate::inter::Symbol;
use crate::inter::code::*;
use crate::lower::Granted;
use crate::model::kinds::Kind;
use crate::model::world::Excerpt;
use crate::syntax::Wording;

/// Defines `symbol` as the test of a condition in an assertion. It sees the variables that `within` does.
pub(crate) fn add_condition_function(
    enclosure: &mut Enclosure<'_>,
    symbol: Symbol,
    condition: &Excerpt,
    parameters: Vec<(Wording, Kind)>,
    within: Option<Rule>,
) {
    let count = parameters.len();
    let Some(body) = excerpt_condition(enclosure.db, condition.clone(), parameters, within) else {
        return;
    };
    let mut emitter = Emitter::new(enclosure, body);
    emitter.function(symbol, emitter.locals.parameters(count), |this| {
        let test = body.tree.as_ref().map_or(false.into(), |condition| this.condition(condition));
        [this.condition_landmarks(), answer(test)].concat()
    });
}

/// The same, for a relation, which does not hold between objects of other kinds than its own.
pub(crate) fn add_relation_function(
    enclosure: &mut Enclosure<'_>,
    symbol: Symbol,
    condition: &Excerpt,
    terms: Vec<(Wording, Kind)>,
) {
    let Some(body) = excerpt_condition(enclosure.db, condition.clone(), terms.clone(), None) else {
        return;
    };
    let mut emitter = Emitter::new(enclosure, body);
    let parameters = emitter.locals.parameters(terms.len());
    emitter.function(symbol, parameters.clone(), |this| {
        let typed = parameters.iter().zip(&terms).filter(|(_, (_, kind))| *kind != Kind::OBJECT);
        let classes =
            typed.filter_map(|(&term, (_, kind))| Some((term, this.planner().class_of(kind)?)));
        let mut tests: Vec<Code> =
            classes.map(|(term, class)| this.is_of_class(term, class)).collect();
        tests.extend(body.tree.as_ref().map(|condition| this.condition(condition)));
        [this.condition_landmarks(), answer(all_of(tests))].concat()
    });
}

/// Defines `symbol` as the test of whether a value of this kind fits a description in an assertion.
pub(crate) fn add_matcher_function(
    enclosure: &mut Enclosure<'_>,
    symbol: Symbol,
    description: &Excerpt,
    kind: &Kind,
) {
    let Some(body) = excerpt_matcher(enclosure.db, description.clone(), kind.clone()) else {
        return;
    };
    let mut emitter = Emitter::new(enclosure, body);
    let it = emitter.locals.scratch("it");
    emitter.function(symbol, vec![it], |this| {
        let value = this.locals.held_in(it, kind);
        answer(body.tree.as_ref().map_or(false.into(), |matcher| this.matches(&value, matcher)))
    });
}

/// Defines `symbol` as the test of one of the patterns of a kind of action, whoever is acting.
pub(crate) fn add_behaviour_function(
    enclosure: &mut Enclosure<'_>,
    symbol: Symbol,
    pattern: &Excerpt,
) {
    let Some(body) = behaviour_pattern(enclosure.db, Story::get(enclosure.db), pattern.clone())
    else {
        return;
    };
    Emitter::new(enclosure, body).function(symbol, Vec::new(), |this| {
        let granted = Granted { actor: true, action: false };
        answer(body.tree.as_ref().map_or(false.into(), |it| this.deed_fits(it, granted)))
    });
}

/// The value of what a debugger asks. That speaks of the locals of `body`,
/// and `given` has what they hold.
pub(crate) fn asked_code<T>(
    enclosure: &mut Enclosure<'_>,
    body: &Checked<T>,
    asked: &Asked,
    given: &[(Local, u32)],
    bound: &[(Bound, u32)],
) -> Code {
    let mut emitter = Emitter::new(enclosure, body);
    let bound = bound.iter().map(|&(variable, word)| (emitter.locals.bind(variable), word));
    let given: Vec<_> = given.iter().copied().chain(bound).collect();
    let (function, kind) = (emitter.enclosure.fresh("asked"), asked.kind());
    emitter.purpose = Purpose::deciding(kind.clone());
    emitter.deciding(
        function,
        given.iter().map(|(local, _)| *local).collect(),
        |this| match asked {
            Asked::Value(value) => vec![return_value(this.value(value))],
            Asked::Condition(condition) => answer(this.condition(condition)),
            Asked::Example(described) => {
                vec![return_value(this.first_such("example", described, |_| true.into()))]
            }
        },
    );
    let room = emitter.kinds.is_block(&kind).then(|| emitter.enclosure.strong_kind_id(&kind));
    let room = room.map(|kind| emitter.abi.create_block(kind));
    call(function, room.into_iter().chain(given.iter().map(|(_, word)| word.cast_signed().into())))
}

/// What `(+ words +)` means in Inform 6 notation that is written at `anchor`.
pub(crate) fn inform7_code(enclosure: &mut Enclosure<'_>, anchor: Anchor, words: &str) -> Code {
    let db = enclosure.db;
    let Some(body @ Checked { tree: Some(meaning), .. }) = embedded(db, anchor, words.into())
    else {
        // The mistake in them has been reported, so no story is built.
        return 0.into();
    };
    let mut emitter = Emitter::new(enclosure, body);
    match meaning {
        Embedded::Class(kind) => names::class(db, *kind).into(),
        Embedded::Property(property) => {
            names::property(db, emitter.model.stored_as(*property).0).into()
        }
        Embedded::Adjective(adjective, kind) => {
            let (function, it) = (emitter.enclosure.fresh(words), emitter.locals.scratch("it"));
            let value = emitter.locals.held_in(it, kind);
            emitter.function(function, vec![it], |this| {
                vec![return_value(not(not(this.has_adjective(&value, *adjective))))]
            });
            function.into()
        }
        Embedded::Value(Expr { node: Node::Variable(variable), .. }) => {
            access::variable(db, *variable)
        }
        Embedded::Value(
            value @ Expr { node: Node::Constant(_) | Node::Text(_) | Node::Column(_), .. },
        ) => emitter.value(value),
        // The code around it has no frame for any blocks that it needs.
        Embedded::Value(value) => {
            let function = emitter.enclosure.fresh(words);
            emitter.function(function, Vec::new(), |this| vec![return_value(this.value(value))]);
            call(function, [])
        }
    }
}
