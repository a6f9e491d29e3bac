//! What matches each token: one of the parser's own, or a function made for it.

use super::lines::all;
use super::{owner_path, values};
use crate::abi::{Abi, INFORM6, plug, property_of};
use crate::db::Db;
use crate::emit::constants::Enclosure;
use crate::emit::{access, names};
use crate::inter::code::*;
use crate::inter::{Code, Local, Symbol};
use crate::model::grammar::{GrammarToken, Owner, ParserToken, Reach};
use crate::model::kinds::{Kind, KindId};
use crate::model::world::{
    BuiltIn, Excerpt, InstanceId, Predicate, RelationForm, Shape, Storage, Value,
};
use crate::model::{kinds, model};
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

pub(super) fn matcher(enclosure: &mut Enclosure, token: &GrammarToken) -> Matcher {
    match token {
        GrammarToken::Parser(token) => Matcher::Parser(match token {
            ParserToken::Something => 0,
            ParserToken::SomethingHeld => 1,
            ParserToken::Things => 2,
            ParserToken::ThingsHeld => 3,
            ParserToken::OtherThings => 4,
            ParserToken::ThingsInside => 5,
            ParserToken::Someone => 6,
            ParserToken::Text => 9,
        }),
        GrammarToken::Named(name) => Matcher::Routine(named_routine(enclosure, name)),
        GrammarToken::Related(predicate) => Matcher::Relative(relative(enclosure, *predicate)),
        GrammarToken::Described { kind, filter, .. } if !kinds(enclosure.db).is_object(kind) => {
            let routine = values::parsing_routine(enclosure, kind.head());
            let filtered = |filter| filtered_value(enclosure, routine, filter, kind);
            Matcher::Routine(filter.as_ref().map_or(routine, filtered))
        }
        GrammarToken::Described { kind, instance, filter, reach, .. } => {
            let abi = enclosure.abi;
            let mut will_do =
                |object: Code| will_do(enclosure, object, kind, *instance, filter.as_ref());
            if *reach == Reach::InScope {
                let body = [return_value(will_do(abi.noun.into()))];
                return Matcher::NounFilter(enclosure.function("filter", &[], body));
            }
            let object = Local::new("object");
            let body =
                scope_filter(abi, object, will_do(object.into()), *reach == Reach::SeveralAnywhere);
            Matcher::ScopeFilter(enclosure.function("scope", &[object], body))
        }
    }
}

fn named_routine(enclosure: &Enclosure, name: &Name) -> Symbol {
    let translated =
        model(enclosure.db).publication.grammar_tokens.iter().find(|(own, _)| own.name() == *name);
    let own = || owner_path(enclosure.db, &Owner::Token(name.clone())).child("parse");
    translated.map_or_else(own, |(_, routine)| plug(routine))
}

fn will_do(
    enclosure: &mut Enclosure,
    object: Code,
    kind: &Kind,
    instance: Option<InstanceId>,
    filter: Option<&Excerpt>,
) -> Code {
    let is_of_kind = of_class(object.clone(), names::class(enclosure.db, kind.head()));
    match (filter, instance) {
        (Some(filter), _) => and(is_of_kind, enclosure.fits(object, filter, kind)),
        (None, Some(instance)) => eq(object, enclosure.value(&Value::Instance(instance), kind)),
        (None, None) => is_of_kind,
    }
}

fn filtered_value(
    enclosure: &mut Enclosure,
    routine: Symbol,
    filter: &Excerpt,
    kind: &Kind,
) -> Symbol {
    let abi = enclosure.abi;
    let is_parsed = eq(call(routine, []), abi.matched_value);
    let fits = and(is_parsed, enclosure.fits(abi.parsed_value.into(), filter, kind));
    let body = [if_then(fits, [return_value(abi.matched_value)]), return_value(abi.no_match)];
    enclosure.function("filter", &[], body)
}

/// The parser calls this in three stages: may there be several, what is there, and what went wrong.
fn scope_filter(abi: &Abi, object: Local, will_do: Code, allows_several: bool) -> [Code; 1] {
    let place = [
        store(abi.no_scope_loops, true),
        abi.place_in_scope(object, true),
        store(abi.no_scope_loops, false),
    ];
    let stages = [
        case(1, [return_value(allows_several)]),
        case(2, [class_loop(object, INFORM6.object, [if_then(will_do, place)])]),
        case(3, [store(abi.next_best_error, abi.not_in_context), return_value(-1)]),
    ];
    [switch(abi.scope_stage, stages)]
}

/// A function that says whether the next words name something that `self` is related to.
fn relative(enclosure: &mut Enclosure, predicate: Predicate) -> Symbol {
    let locals @ [other, start, own_number] = ["other", "start", "own_number"].map(Local::new);
    let abi = enclosure.abi;
    let search = Relatives { abi, predicate, other, start, own_number };
    let body = [
        abi.skip_articles(),
        store(start, abi.word_number),
        search.through_tree(enclosure.db).unwrap_or_else(|| search.through_all(enclosure)),
        return_value(false),
    ];
    enclosure.function("relative", &locals, body)
}

/// A search of what `self` is related to, which returns true at the first that the words name.
#[derive(Clone, Copy)]
struct Relatives {
    abi: &'static Abi,
    predicate: Predicate,
    other: Local,
    /// The word at which its name would begin.
    start: Local,
    /// The place of `self` among its kind, if the relation is kept as bits.
    own_number: Local,
}

impl Relatives {
    fn attempt(&self, test: Option<Code>) -> Code {
        let is_named = self.abi.support.take_other(self.other, self.start);
        if_then(all(test.into_iter().chain([is_named])), [return_value(true)])
    }

    /// `None` unless the relation is one that the object tree or the list of parts holds.
    fn through_tree(&self, db: &dyn Db) -> Option<Code> {
        let RelationForm::BuiltIn(relation) = model(db).relations[self.predicate.relation].form
        else {
            return None;
        };
        let held: Code =
            if self.predicate.reversed { INFORM6.itself.into() } else { self.other.into() };
        let is_worn = property_of(held, self.abi.is_worn);
        Some(match relation {
            BuiltIn::Containment => self.holding(self.abi.is_container, None),
            BuiltIn::Support => self.holding(self.abi.is_supporter, None),
            BuiltIn::Possession => self.holding(self.abi.is_person, None),
            BuiltIn::Wearing => self.holding(self.abi.is_person, Some(is_worn)),
            BuiltIn::Carrying => self.holding(self.abi.is_person, Some(not(is_worn))),
            BuiltIn::Incorporation => self.parts(),
            _ => return None,
        })
    }

    /// `holder` is the attribute of what holds things in this way.
    fn holding(&self, holder: Symbol, test: Option<Code>) -> Code {
        let (other, attempt) = (self.other, self.attempt(test));
        if self.predicate.reversed {
            return block([store(other, parent(INFORM6.itself)), attempt]);
        }
        let (first, next) = (store(other, child(INFORM6.itself)), store(other, sibling(other)));
        if_then(property_of(INFORM6.itself, holder), [for_loop(first, other, next, [attempt])])
    }

    fn parts(&self) -> Code {
        let follow = |link| store(self.other, property_of(INFORM6.itself, link));
        if self.predicate.reversed {
            return block([follow(self.abi.part_parent), self.attempt(None)]);
        }
        let next = store(self.other, property_of(self.other, self.abi.part_sibling));
        for_loop(follow(self.abi.part_child), self.other, next, [self.attempt(None)])
    }

    /// Asks the relation about every object of the right kind.
    fn through_all(&self, enclosure: &mut Enclosure) -> Code {
        let (db, Self { predicate, other, .. }) = (enclosure.db, *self);
        let relation = &model(db).relations[predicate.relation];
        let [left_kind, right_kind] = &relation.terms;
        let [own_kind, kind] = predicate
            .terms(left_kind, right_kind)
            .map(|kind| if kinds(db).is_object(kind) { kind.head() } else { KindId::OBJECT });
        let [left, right] = predicate.terms(Code::from(INFORM6.itself), other.into());
        let (first, is_related) = match relation.form {
            RelationForm::Stored {
                shape: Shape::VariousToVarious,
                storage: Storage::Bitmap,
                ..
            } if own_kind != KindId::OBJECT && kind != KindId::OBJECT => {
                self.in_bitmap(db, [own_kind, kind])
            }
            RelationForm::Stored { .. } => {
                (None, access::related(db, relation.id, [left, right], [left_kind, right_kind]))
            }
            _ => {
                let record = enclosure.value(&Value::Relation(predicate.relation), &Kind::VALUE);
                (None, self.abi.relation_task(record, self.abi.task_test, left, right))
            }
        };
        let search = class_loop(other, names::class(db, kind), [self.attempt(Some(is_related))]);
        let is_own = of_class(INFORM6.itself, names::class(db, own_kind));
        if_then(is_own, first.into_iter().chain([search]))
    }

    /// What comes before the loop, and the test within it. The parser asks this of every pair of
    /// things, so the kit's general test, which checks and looks up both, would take most of a turn.
    fn in_bitmap(&self, db: &dyn Db, kinds: [KindId; 2]) -> (Option<Code>, Code) {
        let [own, other] = kinds.map(|kind| access::of_class_package(db, kind, "number_property"));
        let [row, column] =
            self.predicate.terms(self.own_number.into(), property_of(self.other, other));
        let bitmap = access::of_relation(db, self.predicate.relation, "bitmap");
        let first = store(self.own_number, property_of(INFORM6.itself, own));
        (Some(first), self.abi.support.has_bit(bitmap, row, column))
    }
}
