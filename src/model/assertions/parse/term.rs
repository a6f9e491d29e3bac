//! What a noun phrase refers to, given what has been declared so far.

use super::description::Description;
use crate::model::assertions::mistake::{Attempt, Locate, fail};
use crate::model::assertions::{Builder, SentenceProblem};
use crate::model::kinds::{Kind, KindId};
use crate::model::nouns::is_personal_pronoun;
use crate::model::nouns::structure::{NounPhrase, Shape};
use crate::model::world::{
    ConstantReader, InstanceId, Predicate, PropertyId, Subject, Value, VariableId, VariableScope,
    is_unexpected_capital,
};
use crate::syntax::{Word, Words};

/// The most words in the name of a property.
pub(crate) const MAX_PROPERTY_WORDS: usize = 30;

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Term<'w> {
    /// All of it, with any article.
    pub words: &'w [Word],
    pub form: Form<'w>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) enum Form<'w> {
    Value(Value),
    Variable(VariableId),
    /// A name that means nothing yet.
    Unknown,
    /// Something to be made with this name, whatever else the name may mean.
    Called(Box<Term<'w>>, &'w [Word]),
    Described(Description<'w>),
    /// `every door`, or `everywhere`.
    Every(KindId),
    /// `a number that varies`.
    Varying(Kind),
    KindOf(Box<Term<'w>>),
    List(Vec<Term<'w>>),
    /// Something, and properties to be given to it.
    With(Box<Term<'w>>, &'w [Word]),
    /// `in the Hall`. The predicate's subject is on the other side of the verb.
    Related(Predicate, Box<Term<'w>>),
    /// `the description of the lamp`.
    PropertyOf(PropertyId, Box<Term<'w>>),
    Here,
    Nowhere,
}

impl<'w> Term<'w> {
    pub(crate) fn of_instance(words: &'w [Word], instance: InstanceId) -> Self {
        Term { words, form: Form::Value(Value::Instance(instance)) }
    }

    pub(crate) fn instance(&self) -> Option<InstanceId> {
        match &self.form {
            Form::Value(value) => value.as_instance(),
            _ => None,
        }
    }

    /// The terms directly inside this one.
    pub(crate) fn parts(&self) -> &[Term<'w>] {
        match &self.form {
            Form::List(items) => items,
            Form::Called(part, _)
            | Form::KindOf(part)
            | Form::With(part, _)
            | Form::Related(_, part)
            | Form::PropertyOf(_, part)
            | Form::Described(Description { clause: Some(part), .. }) => std::slice::from_ref(part),
            _ => &[],
        }
    }

    /// Whether this term, or any inside it, passes a test.
    pub(crate) fn any(&self, test: &mut impl FnMut(&Term<'w>) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.any(test))
    }

    /// The instances that some terms mention.
    pub(crate) fn instances_in(terms: &[&Term<'w>]) -> Vec<InstanceId> {
        let mut instances = Vec::new();
        for term in terms {
            term.any(&mut |term| {
                instances.extend(term.instance());
                false
            });
        }
        instances
    }

    /// Without any `with …`.
    pub(crate) fn head(&self) -> &Term<'w> {
        match &self.form {
            Form::With(head, _) => head.head(),
            _ => self,
        }
    }

    pub(crate) fn spelled(&self) -> String {
        self.words.spelled()
    }
}

impl Builder<'_> {
    /// A reader of values from the sentence being read.
    pub(crate) fn reader(&self) -> ConstantReader<'_> {
        ConstantReader {
            db: self.db,
            model: self.model.view(),
            anchor: self.now.anchor,
            vantage: self.now.vantage,
        }
    }

    pub(crate) fn resolve<'w>(&self, phrase: &NounPhrase<'w>) -> Attempt<Term<'w>> {
        let words = phrase.words;
        let inner = |phrase: &NounPhrase<'w>| self.resolve(phrase).map(Box::new);
        if matches!(phrase.shape, Shape::With(..) | Shape::List(_))
            && let Some(value) = self.reader().undivided(words)
        {
            return Ok(Term { words, form: Form::Value(value) });
        }
        let form = match &phrase.shape {
            Shape::Plain => return self.resolve_plain(words),
            Shape::List(items) => {
                let items = items.iter().map(|item| self.resolve(item));
                return Ok(gather_adjectives(words, items.collect::<Attempt<_>>()?));
            }
            Shape::With(head, settings) => Form::With(inner(head)?, settings),
            Shape::Called(head, name) => Form::Called(inner(head)?, name),
            Shape::Related(predicate, _, object) => Form::Related(*predicate, inner(object)?),
            Shape::KindOf(Some(parent)) => Form::KindOf(inner(parent)?),
            Shape::KindOf(None) => {
                let form = Form::Described(Description::of_kind(Kind::OBJECT));
                Form::KindOf(Box::new(Term { words, form }))
            }
            Shape::OnPlayer(how) => match (self.model.built_in(*how), self.model.notables.yourself)
            {
                (Some(relation), Some(yourself)) => {
                    let player = Box::new(Term::of_instance(words, yourself));
                    Form::Related(Predicate { relation, reversed: true }, player)
                }
                _ => return self.resolve_plain(words),
            },
        };
        Ok(Term { words, form })
    }

    pub(crate) fn resolve_plain<'w>(&self, words: &'w [Word]) -> Attempt<Term<'w>> {
        let form = match (self.special_word(words)?, self.property_of(words)) {
            (Some(form), _) => form,
            (None, Some((property, owner))) => {
                let form = self.special_word(owner)?.map_or_else(|| self.look_up(owner), Ok)?;
                Form::PropertyOf(property, Box::new(Term { words: owner, form }))
            }
            (None, None) => self.look_up(words)?,
        };
        Ok(Term { words, form })
    }

    /// A pronoun, or a word for a place.
    fn special_word<'w>(&self, words: &'w [Word]) -> Attempt<Option<Form<'w>>> {
        let [word] = words else { return Ok(None) };
        let direction = |name| self.direction_named(&[Word::plain(name)]).map(Value::Instance);
        let has_rooms = self.model.notables.room.is_some();
        Ok(match word.folded().as_str() {
            _ if is_personal_pronoun(words) => {
                Some(self.form_of(self.antecedents.referent(word).map_err(|it| it.at(words))?))
            }
            "here" if has_rooms => Some(Form::Here),
            "nowhere" if has_rooms && !is_unexpected_capital(word) => Some(Form::Nowhere),
            "above" => direction("up").map(Form::Value),
            "below" => direction("down").map(Form::Value),
            _ => None,
        })
    }

    pub(crate) fn form_of<'w>(&self, subject: Subject) -> Form<'w> {
        match subject {
            Subject::Instance(instance) => Form::Value(Value::Instance(instance)),
            Subject::Kind(kind) => Form::Described(Description::of_kind(kind.into())),
        }
    }

    /// Divides `the colour of the ball`, if it opens with the name of a property.
    fn property_of<'w>(&self, words: &'w [Word]) -> Option<(PropertyId, &'w [Word])> {
        let name = words.without_article();
        let places = (1..name.len().saturating_sub(1)).take(MAX_PROPERTY_WORDS);
        let (property, owner) = places
            .filter(|&index| name[index].is("of"))
            .find_map(|index| Some((self.value_property(&name[..index])?, &name[index + 1..])))?;
        // `a description of things that varies` is a kind.
        varying_kind(words).is_none().then_some((property, owner))
    }

    /// The property with this name, unless it is an either/or.
    pub(crate) fn value_property(&self, words: &[Word]) -> Option<PropertyId> {
        self.model.property_named(words).filter(|&id| !self.model.properties[id].is_either_or())
    }

    /// What a text, a name or a description means.
    fn look_up<'w>(&self, words: &'w [Word]) -> Attempt<Form<'w>> {
        match self.text_of(words) {
            Some(text) => Ok(Form::Value(Value::Text(text))),
            None => self.read_name(words),
        }
    }

    /// The order of these tests settles every ambiguity.
    fn read_name<'w>(&self, words: &'w [Word]) -> Attempt<Form<'w>> {
        let name = words.without_article();
        let kind = self.named_kind(name);
        if kind.is_none()
            && let Some(property) = self.value_property(name)
        {
            return Ok(Form::Value(Value::Property(property)));
        }
        if let Some(described) = self.qualities(name).or(kind) {
            return Ok(Form::Described(described));
        }
        if let Some(form) = self.varying(name)? {
            return Ok(form);
        }
        let variable = self.model.variable_named(name);
        if let Some(constant) = variable
            && self.model.variables[constant].scope == VariableScope::Constant
        {
            return Ok(Form::Variable(constant));
        }
        // A list may name what is not made yet, so it can be read again later.
        let is_list = name.inside("{").is_some();
        match self.reader().named(words, None) {
            Ok(Some(value)) => return Ok(Form::Value(value)),
            Err(problem) if !is_list => return fail(problem.at(words)),
            _ => {}
        }
        if let Some(form) = self.quantified(name)? {
            return Ok(form);
        }
        if let Some(object) = self.model.object_named(words, self.now.vantage) {
            return Ok(Form::Value(Value::Instance(object)));
        }
        let described = self.description(name).map(Form::Described);
        Ok(described.or(variable.map(Form::Variable)).unwrap_or(Form::Unknown))
    }

    fn varying<'w>(&self, words: &'w [Word]) -> Attempt<Option<Form<'w>>> {
        if words.are("variable") {
            return fail(SentenceProblem::VagueVariable.at(words));
        }
        let Some(kind) = varying_kind(words) else { return Ok(None) };
        let kind = self.model.kinds.parse(kind.after("global").unwrap_or(kind));
        // Anything can be called a variable, but only a kind is said to vary.
        let fallback = words.before("variable/variables").is_none().then_some(Kind::UNKNOWN);
        Ok(kind.or(fallback).map(Form::Varying))
    }

    /// What a term stands for, if it is one thing or one kind and so can have properties.
    pub(crate) fn subject_of(&self, term: &Term) -> Option<Subject> {
        match &term.form {
            Form::Value(value) => value.as_instance().map(Subject::Instance),
            Form::Variable(variable) if Some(*variable) == self.model.notables.player => {
                self.model.notables.yourself.map(Subject::Instance)
            }
            Form::Every(kind) => Some(Subject::Kind(*kind)),
            Form::Described(description) => match description.bare_kind() {
                Some(kind) => kind.as_base().map(Subject::Kind),
                None => self.as_noun(description).map(Subject::Instance),
            },
            _ => None,
        }
    }

    /// The same, if it is one thing.
    pub(crate) fn instance_of(&self, term: &Term) -> Option<InstanceId> {
        match (self.subject_of(term), &term.form) {
            (Some(Subject::Instance(instance)), _) => Some(instance),
            (_, Form::Variable(variable)) => {
                self.model.view().constant_value(*variable)?.as_instance()
            }
            _ => None,
        }
    }
}

/// The words of the kind in `a number that varies` or `a number variable`.
pub(crate) fn varying_kind(words: &[Word]) -> Option<&[Word]> {
    let kind = words.before("that/which vary/varies").or(words.before("variable/variables"));
    kind.filter(|kind| !kind.is_empty())
}

/// A list, in which `an open and transparent box` is one item.
fn gather_adjectives<'w>(words: &'w [Word], mut items: Vec<Term<'w>>) -> Term<'w> {
    while let [.., first, second] = &mut items[..]
        && let (Form::Described(adjectives), Form::Described(noun)) =
            (&first.form, &mut second.form)
        && adjectives.is_only_adjectives()
        && noun.kind.is_some()
        && noun.clause.is_none()
        && !noun.qualities.is_empty()
    {
        noun.qualities.splice(..0, adjectives.qualities.iter().copied());
        noun.names.splice(..0, adjectives.names.iter().cloned());
        items.remove(items.len() - 2);
    }
    match <[Term; 1]>::try_from(items) {
        Ok([only]) => Term { words, ..only },
        Err(items) => Term { words, form: Form::List(items) },
    }
}
