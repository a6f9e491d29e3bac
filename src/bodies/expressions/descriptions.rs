//! What a description such as `at least two open doors` means in a body.

use std::rc::Rc;
use std::sync::Arc;

use super::readings::Noun;
use crate::bodies::checker::{Checker, Extent};

use crate::bodies::tree::{
    Bound, Described, DescribedWith, Expr, LocalId, Node, Proposition, Quantifier,
};
use crate::bodies::warning::{Slip, Unportable};
use crate::bodies::{BodyProblem, Used};
use crate::model::kinds::{Compatibility, Kind, KindId};
use crate::model::literals::cardinal;
use crate::model::nouns::{self, Grammar, Lexicon, Quality};
use crate::model::outline::adjective_domain;

use crate::model::world::{InstanceId, PropertyId, Value, View};
use crate::syntax::{Word, Words};

#[derive(Clone, Default)]
pub(crate) struct Description {
    pub quantifier: Option<Quantifier>,
    pub head: Head,
    /// What each means depends on the kind that it is applied to, which may not be known yet.
    pub adjectives: Vec<Quality>,
    /// What a relative clause says of the variable.
    pub clause: Option<(Bound, Proposition)>,
    pub calling: Option<LocalId>,
    /// It is one word such as `somewhere`, or starts with one.
    pub is_pronoun: bool,
}

/// The noun of a description.
#[derive(Clone, Default)]
pub(crate) enum Head {
    #[default]
    Anything,
    Kind(Kind),
    Value(Expr),
    /// As in `has weight greater than 3`: the value for whoever has it.
    Property(PropertyId),
}

impl Description {
    pub(crate) fn of_value(value: Expr) -> Description {
        Description { head: Head::Value(value), ..Description::default() }
    }

    /// `no door`.
    pub(crate) fn none_of(kind: Kind) -> Description {
        let quantifier = Some(Quantifier::None);
        Description { quantifier, head: Head::Kind(kind), ..Description::default() }
    }

    /// Whether its noun is this very kind, which the story need not have.
    pub(crate) fn is_of(&self, kind: Option<KindId>) -> bool {
        matches!(&self.head, Head::Kind(own) if kind.is_some_and(|kind| *own == kind.into()))
    }

    pub(crate) fn is_qualified(&self) -> bool {
        !self.adjectives.is_empty() || self.clause.is_some() || self.calling.is_some()
    }

    /// The value that this names, if it says nothing more.
    pub(crate) fn sole_value(&self) -> Option<Expr> {
        match &self.head {
            Head::Value(value) if !self.is_qualified() => Some(value.clone()),
            _ => None,
        }
    }

    /// Whether it speaks of some one thing, and not of how many there are.
    pub(crate) fn is_singular(&self) -> bool {
        matches!(self.quantifier, None | Some(Quantifier::Some))
    }
}

impl Lexicon for Checker<'_> {
    fn model(&self) -> View<'_> {
        self.model
    }

    fn kind(&self, words: &[Word], adjectives: &[Quality]) -> Option<Kind> {
        self.kind_named(words).filter(|kind| Quality::all_apply(adjectives, self.model, kind))
    }

    fn object(&self, words: &[Word]) -> Option<InstanceId> {
        self.model.object_named(words, self.vantage)
    }

    fn takes(&self, _: Quantifier) -> bool {
        true
    }

    fn overlooks(&self, _: &Word) -> bool {
        self.is_lenient()
    }
}

impl Checker<'_> {
    pub(super) fn adjectives_alone(&mut self, words: &[Word]) -> Option<Noun> {
        let read = Grammar(self).adjectives(words)?;
        Some(Noun::Description(Rc::new(self.meaning_of(read, words)?)))
    }

    /// A description with no relative clause. An object's name by itself is one too.
    pub(super) fn plain_description(&mut self, words: &[Word]) -> Option<Noun> {
        let read = Grammar(self).simple(words)?;
        let description = self.meaning_of(read, words)?;
        let value = description.sole_value();
        Some(value.map_or_else(|| Noun::Description(Rc::new(description)), Noun::Value))
    }

    /// `a colour`, which is of the kind rather than of the property with the same name.
    pub(super) fn indefinite_kind(&mut self, words: &[Word]) -> Option<Noun> {
        self.model.property_named(words.after("a/an")?)?;
        self.plain_description(words)
    }

    /// A description with no relative clause, and perhaps no noun.
    pub(crate) fn head_description(&mut self, words: &[Word]) -> Option<Description> {
        let read = Grammar(self).head(words)?;
        self.meaning_of(read, words)
    }

    fn meaning_of(&mut self, read: nouns::Description, words: &[Word]) -> Option<Description> {
        self.note_names(read.names().iter().cloned());
        for article in read.stray_articles.iter().copied().map(std::slice::from_ref) {
            self.warn(article, Slip::StrayArticle { word: article.spelled() });
        }
        let head = match (read.object(), read.kind()) {
            (Some(object), _) => Head::Value(self.constant(Value::Instance(object))),
            (_, kind) => kind.cloned().map_or(Head::Anything, Head::Kind),
        };
        let (quantifier, is_pronoun, name) = (read.quantifier(), read.has_pronoun(), read.calling);
        let adjectives = read.adjectives;
        let mut description =
            Description { quantifier, head, adjectives, is_pronoun, clause: None, calling: None };
        if !name.is_empty() {
            let kind = match &description.head {
                Head::Kind(kind) => kind.clone(),
                Head::Value(value) if description.is_qualified() => value.kind.clone(),
                Head::Value(_) => {
                    return self
                        .refuse(words, BodyProblem::CallingNotAllowed { words: name.spelled() });
                }
                _ => Kind::OBJECT,
            };
            description.calling = Some(self.calling(name.without_article(), kind)?);
        }
        Some(description)
    }

    fn calling(&mut self, name: &[Word], kind: Kind) -> Option<LocalId> {
        let is_kind = self.kind_named(name).is_some_and(|kind| !self.kinds.is_object(&kind));
        let local = match self.locals.named(name) {
            Some(local) => local,
            None if is_kind
                || name.are("the")
                || name.iter().any(|word| {
                    word.is("-")
                        || word.is_quoted()
                        || (name.len() == 1 && cardinal(word).is_some())
                }) =>
            {
                return self.refuse(name, BodyProblem::CallingNotAllowed { words: name.spelled() });
            }
            None => return Some(self.declare(name, kind, Extent::Calling)),
        };
        self.locals.set_kind(local, kind);
        self.note_use(name, Used::Local(local));
        Some(local)
    }

    /// `members of D`, where `D` may be a variable that holds a description.
    pub(super) fn members(&mut self, words: &[Word]) -> Option<Noun> {
        self.noun(words, |_, noun| match noun {
            Noun::Description(_) => Some(noun.clone()),
            Noun::Value(value) if value.kind.head() == KindId::DESCRIPTION => Some(noun.clone()),
            _ => None,
        })
    }

    /// The kind of what a description describes, where nothing but `hint` says.
    pub(crate) fn kind_described(&self, description: &Description, hint: &Kind) -> Kind {
        match &description.head {
            Head::Kind(kind) => kind.clone(),
            Head::Value(value) => value.kind.clone(),
            Head::Property(property) => self.model.properties[*property].kind(),
            Head::Anything if self.kinds.is_definite(hint) && !self.kinds.is_object(hint) => {
                hint.clone()
            }
            Head::Anything => {
                let only_of_values = description
                    .adjectives
                    .iter()
                    .find(|it| !self.model.applies_to(it.adjective, &Kind::OBJECT));
                let domain = only_of_values
                    .filter(|_| !self.kinds.is_object(hint))
                    .and_then(|it| adjective_domain(self.model, it.adjective));
                domain.unwrap_or(Kind::OBJECT)
            }
        }
    }

    /// What a description's adjectives, clause and calling say of `term`.
    pub(crate) fn qualities(
        &mut self,
        description: &Description,
        term: &Expr,
        words: &[Word],
    ) -> Option<Proposition> {
        let others = description.calling.iter().count() + description.clause.iter().count();
        let mut parts = Vec::with_capacity(description.adjectives.len() + others);
        for &Quality { adjective, sense } in &description.adjectives {
            if !self.model.applies_to(adjective, &term.kind) {
                return self.misfit(words, |this| BodyProblem::AdjectiveMisapplied {
                    adjective: this.model.adjectives[adjective].name.spelled(),
                    kind: this.kinds.a_name(&term.kind),
                });
            }
            parts.push(Proposition::Adjective(term.clone(), adjective).with_sense(sense));
        }
        parts.extend(description.calling.map(|local| Proposition::Calling(local, term.clone())));
        parts.extend(description.clause.clone().map(|(variable, clause)| {
            match term.node == Node::Bound(variable) {
                true => clause,
                false => Proposition::Let(variable, term.clone(), Box::new(clause)),
            }
        }));
        Some(Proposition::all(parts))
    }

    /// The variable that a description's own clause speaks of, or else a new one.
    pub(crate) fn variable_of(&mut self, description: &Description, hint: &Kind) -> (Bound, Expr) {
        let variable = description
            .clause
            .as_ref()
            .map_or_else(|| self.fresh_bound(), |(variable, _)| *variable);
        (variable, Expr::new(self.kind_described(description, hint), Node::Bound(variable)))
    }

    /// A description as a test of values that may be of kind `wanted`.
    pub(crate) fn described(
        &mut self,
        description: &Description,
        words: &[Word],
        wanted: &Kind,
    ) -> Option<Arc<Described>> {
        let (variable, it) = self.variable_of(description, wanted);
        if self.kinds.compatibility(&it.kind, wanted) == Compatibility::Never {
            return self.wrong_kind(words, &it.kind, wanted);
        }
        if !matches!(description.quantifier, None | Some(Quantifier::Some | Quantifier::Every)) {
            return self.misfit(words, |_| BodyProblem::QuantifiedDescription);
        }
        let value = if let Head::Value(value) = &description.head { Some(value) } else { None };
        let identity = value.map(|value| Proposition::Equal([it.clone(), value.clone()]));
        let test = Proposition::all(identity.into_iter().chain([self.qualities(
            description,
            &it,
            words,
        )?]));
        let wording = DescribedWith {
            has_noun: !matches!(description.head, Head::Anything),
            instance: value.and_then(Expr::constant).and_then(Value::as_instance),
            adjectives: description.adjectives.len() as u32,
            has_clause: description.clause.is_some(),
        };
        Some(Arc::new(Described { variable, kind: it.kind, test, wording }))
    }

    /// A description as a value of a kind such as `description of objects`.
    pub(super) fn description_value(
        &mut self,
        description: &Description,
        words: &[Word],
        wanted: &Kind,
    ) -> Option<Expr> {
        let domain =
            wanted.term_of(KindId::DESCRIPTION).filter(|kind| self.kinds.is_definite(kind));
        let described = self.described(description, words, domain.unwrap_or(&Kind::VALUE))?;
        if description.quantifier == Some(Quantifier::Some) {
            self.warn(words, Unportable::SomeDescribed { word: words[..1].spelled() });
        }
        // A description of things can be asked about people.
        let kind = domain.filter(|kind| self.kinds.conforms(kind, &described.kind));
        let kind = Kind::description(kind.unwrap_or(&described.kind).clone());
        Some(Expr::new(kind, Node::Description(described)))
    }

    /// `a C listed in T`, as a test of values of kind `wanted`.
    pub(super) fn listed_description(
        &mut self,
        listed: &[Expr; 2],
        wanted: &Kind,
        words: &[Word],
    ) -> Option<Arc<Described>> {
        let kind = if *wanted == Kind::TOPIC { Kind::SNIPPET } else { wanted.clone() };
        let variable = self.fresh_bound();
        let test = self.listed(Expr::new(kind.clone(), Node::Bound(variable)), listed, words)?;
        Some(Arc::new(Described { variable, kind, test, wording: DescribedWith::default() }))
    }
}
