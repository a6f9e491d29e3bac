//! Declarations that mean something here, but that Inform refuses or misreads.

use super::create::creation::Wanted;
use super::parse::sentence::Mood;
use super::parse::term::{Form, Term};
use super::{Builder, DeclarationWarning};
use crate::model::kinds::Kind;
use crate::model::nouns::is_personal_pronoun;
use crate::model::nouns::structure::{listed, split_article};
use crate::model::world::Value;
use crate::syntax::{Word, Words};

/// The most words that Inform allows in the name of a part of a notation.
const MAX_PART_WORDS: usize = 28;
/// The most units that Inform allows another to be made of.
const MAX_FUNDAMENTAL_UNITS: usize = 16;

impl Builder<'_> {
    fn unportable(&mut self, words: &[Word], why: &'static str, instead: &'static str) {
        self.warn(words, DeclarationWarning::Unportable { why, instead });
    }

    /// Looks over the two sides of a sentence, before anything in them is made.
    pub(super) fn warn_if_unportable<'w>(&mut self, left: &Term<'w>, right: &Term<'w>) {
        let is_backdrop = self
            .instance_of(left)
            .is_some_and(|it| self.model.is_a(it, self.model.notables.backdrop));
        let is_property =
            matches!(left.form, Form::PropertyOf(..) | Form::Value(Value::Property(_)));
        match &left.form {
            Form::List(_) if right.words.are("everywhere") => self.unportable(
                left.words,
                "it puts only one backdrop everywhere at a time",
                "give each a sentence of its own",
            ),
            Form::Value(_) | Form::Unknown if right.words.are("everywhere") && !is_backdrop => self
                .unportable(
                    left.words,
                    "it is not yet known to be a backdrop",
                    "say that it is a backdrop first",
                ),
            Form::PropertyOf(_, owner) if is_personal_pronoun(owner.words) => {
                let pronoun = owner.spelled();
                self.warn(owner.words, DeclarationWarning::PronounAsOwner { pronoun });
            }
            _ if is_property && self.now.mood == Mood::Initially => self.unportable(
                left.words,
                "`initially` is only for variables",
                "leave out `initially`",
            ),
            _ => {}
        }
    }

    /// Looks over what is to be given the value of a property.
    pub(super) fn check_owner_of_value(&mut self, owner: &Term) {
        if let Form::Every(_) = owner.form {
            self.unportable(
                owner.words,
                "`every` cannot be used in giving a property its value",
                "say what the property of the kind `usually` is",
            );
        }
    }

    /// Looks over the properties that are listed after `has`.
    pub(super) fn check_possessions(&mut self, items: &[&[Word]]) {
        if let [_, second, ..] = items {
            let why = "`has` takes one property at a time";
            self.unportable(second, why, "give each a sentence of its own");
        }
    }

    /// Looks over the nouns that an action is said to be `applying to`.
    pub(super) fn check_action_nouns(&mut self, words: &[Word]) {
        let mut runs = (0..words.len()).map(|start| &words[start..]);
        let loose = runs.find_map(|run| {
            let noun = run.after("to/and/or/one")?;
            noun.after("the _").or(noun.after("a/an visible/touchable/carried")).map(|_| &noun[..2])
        });
        if let Some(noun) = loose {
            self.unportable(
                noun,
                "it takes no article here",
                "write `one` in place of the article",
            );
        }
    }

    /// Looks over a value that is given to a property or a variable of this kind.
    pub(super) fn check_nothing(&mut self, words: &[Word], value: &Value, kind: &Kind) {
        if *value == Value::Nothing && *kind != Kind::OBJECT && self.model.kinds.is_object(kind) {
            let why = "only what can hold any object can be declared to hold nothing";
            self.unportable(words, why, "leave the sentence out, or have it hold an `object`");
        }
    }

    /// Looks over the first value of a variable.
    pub(super) fn check_first_value(&mut self, value: &Term) {
        if matches!(value.form, Form::Variable(variable) if Some(variable) == self.model.notables.player)
        {
            self.unportable(value.words, "`the player` is itself a variable", "write `yourself`");
        }
    }

    /// Looks over what `There is` makes with no name.
    pub(super) fn check_nameless(&mut self, words: &[Word], kind: &Kind) {
        if !self.model.kinds.is_object(kind) {
            self.unportable(words, "`there is` makes only objects", "give the value a name");
        }
    }

    pub(super) fn check_new_name(&mut self, words: &[Word], wanted: &Wanted) {
        let instead = "choose another name";
        match (wanted, split_article(words)) {
            (Wanted::KindOf(_), (_, name)) if name.are("combination") => {
                self.unportable(name, "it has a kind of this name for its own use", instead)
            }
            (Wanted::Value(kind), (None, name))
                if !self.model.kinds.is_object(kind)
                    && kind.as_base().is_some()
                    && self.model.action_named(name).is_some() =>
            {
                self.unportable(name, "this is the name of an action", instead)
            }
            _ => {}
        }
    }

    /// Looks over what follows `specifies`.
    pub(super) fn check_unit(&mut self, object: &[Word]) {
        let kinds = &self.model.kinds;
        let units = kinds.parse_articled(object).map(|kind| kinds.fundamental_units(&kind));
        if units.is_some_and(|units| units > MAX_FUNDAMENTAL_UNITS) {
            self.unportable(object, "this is a product of too many units", "use fewer");
        }
        let parts = object.around("with parts").map(|(_, parts)| listed(parts));
        for name in parts.into_iter().flatten().filter(|name| name.len() > MAX_PART_WORDS) {
            self.unportable(name, "the name of this part is too long", "shorten it");
        }
    }

    pub(super) fn warn_of_reversed_pair(&mut self, option: &[Word]) {
        self.unportable(
            option,
            "this is the second of a pair of opposites, and here it comes first",
            "name both, in the order in which they were first declared",
        );
    }
}
