//! What matches each token: one of the parser's own, or a function made for it.

use super::lines::all;
use super::{owner_path, values};
use crate::emit::constants::Enclosure;
use crate::emit::names;
use crate::inter::code::*;
use crate::inter::{Code, Function, Local, Symbol};
use crate::model::grammar::{Owner, ParserToken, Reach, Token};
use crate::model::kinds::Kind;
use crate::model::world::{BuiltIn, Excerpt, InstanceId, Predicate, RelationForm, Value};
use crate::model::{kinds, model};
use crate::operands;
use crate::syntax::{Name, Words};

pub(super) enum Matcher {
    /// By the number that the parser gives it.
    Parser(u8),
    /// Says whether `noun`, which is in scope, will do.
    NounFilter(Symbol),
    /// Puts in scope all that will do.
    ScopeFilter(Symbol),
    /// A general parsing routine.
    Routine(Symbol),
    /// Says whether the next words name something related to `self`.
    Relative(Symbol),
}

pub(super) fn matcher(enclosure: &mut Enclosure, token: &Token) -> Matcher {
    match token {
        Token::Parser(token) => Matcher::Parser(match token {
            ParserToken::Something => 0,
            ParserToken::SomethingHeld => 1,
            ParserToken::Things => 2,
            ParserToken::ThingsHeld => 3,
            ParserToken::OtherThings => 4,
            ParserToken::ThingsInside => 5,
            ParserToken::Someone => 6,
            ParserToken::Text => 9,
        }),
        Token::Named(name) => Matcher::Routine(named_routine(enclosure, name)),
        Token::Related(predicate) => Matcher::Relative(relative(enclosure, *predicate)),
        Token::Described { kind, filter, .. } if !kinds(enclosure.db).is_object(kind) => {
            let routine = values::parsing_routine(enclosure.db, kind.head());
            Matcher::Routine(
                filter
                    .as_ref()
                    .map_or(routine, |filter| filtered_value(enclosure, routine, filter, kind)),
            )
        }
        Token::Described { kind, instance, filter, reach, .. } => {
            let mut will_do =
                |object: Code| will_do(enclosure, object, kind, *instance, filter.as_ref());
            if *reach == Reach::InScope {
                let body = [return_value(will_do(plug("noun")))];
                return Matcher::NounFilter(add(enclosure, "filter", &[], body));
            }
            let object = Local::new("object");
            let body =
                scope_filter(object, will_do(object.into()), *reach == Reach::SeveralAnywhere);
            Matcher::ScopeFilter(add(enclosure, "scope", &[object], body))
        }
    }
}

fn add(
    enclosure: &mut Enclosure,
    name: &str,
    locals: &[Local],
    body: impl IntoIterator<Item = Code>,
) -> Symbol {
    let symbol = enclosure.fresh(name);
    enclosure.package.push(Function::new(symbol, locals.iter().copied(), body));
    symbol
}

fn named_routine(enclosure: &Enclosure, name: &Name) -> Symbol {
    let translated =
        model(enclosure.db).publication.grammar_tokens.iter().find(|(own, _)| own.name() == *name);
    let own = || owner_path(enclosure.db, &Owner::Token(name.clone())).child("parse");
    translated.map_or_else(own, |(_, routine)| Symbol::plug(routine))
}

fn will_do(
    enclosure: &mut Enclosure,
    object: Code,
    kind: &Kind,
    instance: Option<InstanceId>,
    filter: Option<&Excerpt>,
) -> Code {
    match (filter, instance) {
        (Some(filter), _) => and(
            of_class(object.clone(), names::class(enclosure.db, kind.head())),
            enclosure.fits(object, filter, kind),
        ),
        (None, Some(instance)) => eq(object, enclosure.value(&Value::Instance(instance), kind)),
        (None, None) => of_class(object, names::class(enclosure.db, kind.head())),
    }
}

fn filtered_value(
    enclosure: &mut Enclosure,
    routine: Symbol,
    filter: &Excerpt,
    kind: &Kind,
) -> Symbol {
    let fits = and(
        eq(call(routine, []), plug("GPR_NUMBER")),
        enclosure.fits(plug("parsed_number"), filter, kind),
    );
    add(
        enclosure,
        "filter",
        &[],
        [if_then(fits, [return_value(plug("GPR_NUMBER"))]), return_value(plug("GPR_FAIL"))],
    )
}

/// The parser calls this in three stages: may there be several, what is there, and what went wrong.
fn scope_filter(object: Local, will_do: Code, allows_several: bool) -> [Code; 1] {
    let place = [
        store(plug("suppress_scope_loops"), true),
        call(plug("PlaceInScope"), operands![object, true]),
        store(plug("suppress_scope_loops"), false),
    ];
    let stages = [
        case(1, [return_value(allows_several)]),
        case(2, [class_loop(object, plug("Object"), [if_then(will_do, place)])]),
        case(3, [store(plug("nextbest_etype"), plug("NOTINCONTEXT_PE")), return_value(-1)]),
    ];
    [switch(plug("scope_stage"), stages)]
}

/// The spatial relations are followed through the object tree; any other is asked of each object.
fn relative(enclosure: &mut Enclosure, Predicate { relation, reversed }: Predicate) -> Symbol {
    let (db, other, this) = (enclosure.db, Local::new("other"), || plug("self"));
    let start = Local::new("start");
    let property = |object: Code, name: &str| property_value(plug("OBJECT_TY"), object, plug(name));
    let is_worn = property(if reversed { this() } else { other.into() }, "worn");
    let attempt = |tests: Vec<Code>| {
        let is_named = call(plug("Name__TakeOther"), operands![other, start]);
        if_then(all(tests.into_iter().chain([is_named])), [return_value(true)])
    };
    let held = |holder: &str, test: Option<Code>| match reversed {
        true => block([store(other, parent(this())), attempt(test.into_iter().collect())]),
        false => {
            let children = for_loop(
                store(other, child(this())),
                other,
                store(other, sibling(other)),
                [attempt(test.into_iter().collect())],
            );
            if_then(property(this(), holder), [children])
        }
    };
    let search = match model(db).relations[relation].form {
        RelationForm::BuiltIn(BuiltIn::Containment) => held("container", None),
        RelationForm::BuiltIn(BuiltIn::Support) => held("supporter", None),
        RelationForm::BuiltIn(BuiltIn::Possession) => held("animate", None),
        RelationForm::BuiltIn(BuiltIn::Wearing) => held("animate", Some(is_worn)),
        RelationForm::BuiltIn(BuiltIn::Carrying) => held("animate", Some(not(is_worn))),
        RelationForm::BuiltIn(BuiltIn::Incorporation) if reversed => {
            block([store(other, property(this(), "component_parent")), attempt(Vec::new())])
        }
        RelationForm::BuiltIn(BuiltIn::Incorporation) => {
            let next = store(other, property(other.into(), "component_sibling"));
            for_loop(
                store(other, property(this(), "component_child")),
                other,
                next,
                [attempt(Vec::new())],
            )
        }
        _ => {
            let predicate = Predicate { relation, reversed };
            let [left, right] = predicate.terms(this(), other.into());
            let [left_kind, right_kind] = &model(db).relations[relation].terms;
            let [own_kind, kind] = predicate.terms(left_kind, right_kind);
            let class = |kind: &Kind| {
                names::class(
                    db,
                    if kinds(db).is_object(kind) { kind } else { &Kind::OBJECT }.head(),
                )
            };
            let record = enclosure.value(&Value::Relation(relation), &Kind::VALUE);
            let is_related =
                call(plug("RelationTest"), operands![record, plug("RELS_TEST"), left, right]);
            if_then(
                of_class(this(), class(own_kind)),
                [class_loop(other, class(kind), [attempt(vec![is_related])])],
            )
        }
    };
    add(
        enclosure,
        "relative",
        &[other, start],
        [
            call(plug("ArticleDescriptors"), []),
            store(start, plug("wn")),
            search,
            return_value(false),
        ],
    )
}
