//! Actions at run time: what each requires, the function that runs its rules, and how it is described.

use super::Synopsis;
use super::processes::{creator, process_package};
use crate::abi::{Abi, FrameOwner, Inform6, NounNeeds, abi, plug};
use crate::db::Db;
use crate::emit::access::{frame_id, printer};
use crate::emit::names;
use crate::inter::code::*;
use crate::inter::{Constant, Package};
use crate::model::kinds::Kind;
use crate::model::model;
use crate::model::world::{Access, Action, ActionId, Declared};
use crate::syntax::Words;

/// The linker numbers actions in this order, by which lists are sorted. Zero is the default action.
pub(super) fn in_order(db: &dyn Db) -> Vec<ActionId> {
    let (actions, waiting) = (&model(db).actions, abi(db).english.waiting);
    let mut ids = actions.order().slice(&()).to_vec();
    if let Some(waiting) = actions.iter().position(|action| action.name.are(waiting)) {
        ids[..=waiting].rotate_right(1);
    }
    ids
}

pub(super) fn package(db: &dyn Db, id: ActionId) -> Package {
    let (abi, action) = (abi(db), &model(db).actions[id]);
    let name = action.translation.clone().unwrap_or_else(|| abi.exports.action(&action.label));
    let id = Constant::new(names::action(db, id), Inform6::action_named(&name));
    let first_frame = abi.frame_id(FrameOwner::Action, 0) as i32;
    let frame = Constant::serial(frame_id(id.symbol), "action frame", first_frame);
    let package = process_package(db, "_action", id, frame, &action.variables);
    let run = abi.perform_action(action.rulebooks.iter().map(|id| names::rulebook(db, *id).into()));
    let perform = Function::new(package.path.child("perform"), [], [return_value(run)]);
    package.with(perform.exported(Inform6::action_function(&name)))
}

pub(super) fn synopsis(db: &dyn Db) -> Package {
    let (abi, actions, mut synopsis) = (abi(db), &model(db).actions, Synopsis::new(db, "actions"));
    let records = actions.iter().flat_map(|action| {
        let symbol = names::action(db, action.id);
        let kind = |index: usize| action.nouns.get(index).map_or(&Kind::OBJECT, |noun| &noun.kind);
        let kinds = [0, 1].map(|index| names::weak_kind_id(db, kind(index)));
        let frame = (creator(symbol, &action.variables), frame_id(symbol));
        abi.action_record(symbol, requirements(abi, action), kinds, frame)
    });
    let count = actions.iter().len();
    synopsis.table(abi.exports.actions, records);
    synopsis.array(abi.exports.action_codes, actions.iter().map(|it| names::action(db, it.id)));
    synopsis.array(abi.exports.actions_done, abi.action_bits(count));
    synopsis.constant(abi.exports.action_record_count, count);
    synopsis.constant(abi.exports.action_count, count);
    let locals @ [which, noun, second, detail] =
        ["action", "noun", "second", "detail"].map(Local::new);
    let cases = actions.iter().map(|action| {
        case(names::action(db, action.id), description(db, action, [noun, second], detail))
    });
    synopsis.function(abi.exports.describe_action, &locals, [switch(which, cases)]);
    synopsis.finish()
}

fn requirements(abi: &Abi, action: &Action) -> i32 {
    let nouns = action.nouns.iter().map(|noun| NounNeeds {
        touch: matches!(noun.access, Access::Touchable | Access::Carried),
        carrying: noun.access == Access::Carried,
    });
    abi.requirements(nouns, action.requires_light, action.out_of_world)
}

/// Prints an action's name, with its first noun in place of `it` and its next at the end.
fn description(
    db: &dyn Db,
    action: &Declared<Action>,
    objects: [Local; 2],
    detail: Local,
) -> Vec<Code> {
    let (abi, kinds) = (abi(db), &model(db).kinds);
    let mut nouns = action.nouns.iter().zip(objects).map(|(noun, object)| {
        let value = match &noun.kind {
            kind if kinds.is_object(kind) => object.into(),
            &Kind::TOPIC => abi.topic_understood(),
            _ => abi.parsed_value.into(),
        };
        let function = kinds.facts(&noun.kind).debug_printing_routine.as_ref().map(plug);
        call(function.unwrap_or_else(|| printer(db, &noun.kind)), [value])
    });
    let mut statements = Vec::new();
    for (index, word) in action.name.iter().enumerate() {
        statements.extend((index > 0).then(|| print(text(" "))));
        statements.push(match word.is("it").then(|| nouns.next()).flatten() {
            Some(noun) => if_else(eq(detail, abi.action_name_only), [print(text("it"))], [noun]),
            // Only the first word has its capital for being at the start of a sentence.
            None if index == 0 => print(text(word.folded())),
            None => print(text(word.spelling())),
        });
    }
    let last = |noun| if_then(ne(detail, abi.action_name_only), [print(text(" ")), noun]);
    statements.extend(nouns.next().map(last));
    statements
}
