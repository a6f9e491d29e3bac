//! The functions of `To` phrases, of the copies of generic ones, and of `Definition:`s.

use std::sync::Arc;

use super::Purpose;
use crate::abi::abi;
use crate::bodies::tree::{Argument, Call, Calls, Step};
use crate::bodies::{AdjectiveTree, Checked, Specialisation, Spot, adjective_body, phrase_body};
use crate::db::{Anchor, Db, Item, Label, Phrase};
use crate::emit::code::Emitter;
use crate::emit::constants::Enclosure;
use crate::emit::landmarks::Role;
use crate::emit::names;
use crate::emit::paths::home_path;
use crate::inter::code::*;
use crate::inter::{Package, Symbol};
use crate::model::kinds::{Kind, KindBindings};
use crate::model::phrases::{Definition, Origin, Signature, Usage, signature};
use crate::syntax::{PhraseForm, Wording, Words};

/// The function of a phrase, or of one copy of a generic phrase.
pub(crate) fn phrase_function(
    db: &dyn Db,
    phrase: Phrase,
    copy: Option<&Specialisation>,
) -> Symbol {
    copy.map_or_else(|| names::phrase(db, phrase), |copy| copy_path(db, phrase, copy).child("call"))
}

fn copy_path(db: &dyn Db, phrase: Phrase, copy: &Specialisation) -> Symbol {
    let kinds = crate::model::kinds(db);
    let all = copy.parameters.iter().chain(copy.bindings.iter().map(|(_, kind)| kind));
    let name = all.map(|kind| kinds.name(kind)).collect::<Vec<_>>().join(", ");
    // A label is short and drops punctuation, so the hash tells apart what it would not.
    let hash = const_fnv1a_hash::fnv1a_hash_str_32(&name);
    let label =
        format!("{}__{}_{hash:x}", phrase.home(db).label.as_str(), Label::new(&name).as_str());
    Symbol::module(phrase.home(db).module.label(db).as_str()).child("copies").child(&label)
}

#[salsa::tracked(returns(clone))]
pub(crate) fn copy_package(db: &dyn Db, phrase: Phrase, copy: Specialisation) -> Arc<Package> {
    let mut enclosure = Enclosure::new(db, Package::new(copy_path(db, phrase, &copy), "_plain"));
    add_phrase_function(&mut enclosure, phrase, Some(copy));
    Arc::new(enclosure.package)
}

#[salsa::tracked]
fn first_copy_path(db: &dyn Db, phrase: Phrase) -> Option<Symbol> {
    Some(copy_path(db, phrase, crate::bodies::copies_of(db, phrase).next()?))
}

/// A phrase as a value.
pub(crate) fn closure(db: &dyn Db, phrase: Phrase) -> Symbol {
    home_path(db, phrase.home(db), "phrases").child("closure")
}

/// Whatever a `To` phrase or a `Definition:` needs at run time, but for any copies of it.
pub(crate) fn add_phrase(enclosure: &mut Enclosure<'_>, phrase: Phrase) {
    let db = enclosure.db;
    if phrase.form(db) != PhraseForm::To {
        return add_adjective_function(enclosure, phrase);
    }
    let Some(header) =
        signature(db, phrase).filter(|header| !header.is_generic(crate::model::kinds(db)))
    else {
        return;
    };
    super::families::add_chooser(enclosure, phrase);
    match crate::bodies::is_inline(db, phrase) {
        false => add_phrase_function(enclosure, phrase, None),
        true if header.name.is_some() => add_inline_function(enclosure, phrase, header),
        true => {}
    }
    if let Some(name) = &header.name {
        let kind = enclosure.strong_kind_id(&header.kind());
        let (symbol, function) = (closure(db, phrase), names::phrase(db, phrase));
        enclosure.package.push(abi(db).closure(symbol, kind, function, name.name().as_str()));
    }
}

fn add_phrase_function(
    enclosure: &mut Enclosure<'_>,
    phrase: Phrase,
    copy: Option<Specialisation>,
) {
    let db = enclosure.db;
    let Some(header) = signature(db, phrase) else { return };
    let symbol = phrase_function(db, phrase, copy.as_ref());
    let result = header
        .result
        .substitute(copy.as_ref().map_or(&KindBindings::default(), |copy| &copy.bindings));
    let first_copy = copy.as_ref().and_then(|_| *first_copy_path(db, phrase));
    let body = phrase_body(db, phrase, copy);
    let mut emitter = Emitter::new(enclosure, body);
    emitter.purpose = Purpose { first_copy, ..Purpose::deciding(result) };
    let mut parameters = emitter.locals.parameters(header.tokens.len());
    parameters.extend((!header.options.names.is_empty()).then(|| abi(db).phrase_options()));
    emitter.deciding(symbol, parameters, |this| this.phrase_steps(phrase, &body.tree));
}

impl Emitter<'_, '_> {
    fn phrase_steps(&mut self, phrase: Phrase, steps: &[Step]) -> Vec<Code> {
        let heading = || Spot::at(Anchor::Head(Item::Phrase(phrase)).whole(), None);
        let mut code = self.steps(steps);
        code.splice(0..0, self.landmark(Role::Entry, heading));
        code
    }
}

/// An inline phrase with a name needs a function, to be called through its value.
fn add_inline_function(enclosure: &mut Enclosure<'_>, phrase: Phrase, header: &Signature) {
    let db = enclosure.db;
    let definition = Arc::new(Definition::alone(Origin::Written(phrase), header.clone()));
    let nothing = Checked::default();
    let mut emitter = Emitter::new::<()>(enclosure, &nothing);
    emitter.purpose = Purpose::deciding(header.result.clone());
    let (parameters, given) = emitter.given_for(header);
    let arguments = given.into_iter().map(|it| Argument::Value(it, Wording::default())).collect();
    let call = Call::plain(definition, arguments);
    emitter.deciding(names::phrase(db, phrase), parameters, |this| match header.usage {
        Usage::Value | Usage::Condition => vec![return_value(this.decided_by(&call))],
        Usage::Statement | Usage::Say => {
            let site = Anchor::Head(Item::Phrase(phrase)).whole();
            this.performed(&Calls { choices: vec![call], site })
        }
    });
}

fn add_adjective_function(enclosure: &mut Enclosure<'_>, phrase: Phrase) {
    let (symbol, body) =
        (names::phrase(enclosure.db, phrase), adjective_body(enclosure.db, phrase));
    let Some(tree) = &body.tree else { return };
    let mut emitter = Emitter::new(enclosure, body);
    emitter.purpose = Purpose::deciding(Kind::TRUTH_STATE);
    emitter.deciding(symbol, emitter.locals.parameters(1), |this| match tree {
        AdjectiveTree::Condition(condition) => {
            let test = if_then(this.condition(condition), [return_value(true)]);
            this.condition_landmarks().into_iter().chain([test]).collect()
        }
        AdjectiveTree::Steps(steps) => this.phrase_steps(phrase, steps),
    });
}
