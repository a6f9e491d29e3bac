//! Writing a kind as an author would.

use super::forms::Form;
use super::{Kind, KindId, Kinds};
use crate::abi::KindIdentifiers;
use crate::model::english;

#[derive(Clone, Copy, PartialEq)]
enum Number {
    Singular,
    Plural,
}

impl Kinds {
    /// `list of numbers`.
    pub(crate) fn name(&self, kind: &Kind) -> String {
        self.write(kind, Number::Singular)
    }

    /// `lists of numbers`.
    pub(crate) fn plural_name(&self, kind: &Kind) -> String {
        self.write(kind, Number::Plural)
    }

    /// `a list of numbers`, but `nothing`.
    pub(crate) fn a_name(&self, kind: &Kind) -> String {
        let name = self.name(kind);
        if kind.is_nothing() {
            name
        } else {
            format!("{} {name}", english::indefinite_article(&name))
        }
    }

    fn write(&self, kind: &Kind, number: Number) -> String {
        match kind {
            _ if kind.is_nothing() => "nothing".into(),
            Kind::Base(id) => self.noun(*id, number),
            Kind::Constructed(id, terms) => self.write_construction(*id, terms, number),
            Kind::Variable(variable) => match variable.domain {
                Some(domain) => {
                    format!("{} of kind {}", self.noun(domain, number), variable.letter)
                }
                None => variable.letter.into(),
            },
            Kind::Intermediate(unit) => unit.dimension.describe(self),
        }
    }

    fn noun(&self, id: KindId, number: Number) -> String {
        let info = &self[id];
        match &info.identifier {
            Some(identifier) if info.name.is_empty() => KindIdentifiers::words(identifier),
            _ if number == Number::Plural && !info.plural.is_empty() => info.plural.to_string(),
            _ => info.name.to_string(),
        }
    }

    fn write_construction(&self, constructor: KindId, terms: &[Kind], number: Number) -> String {
        let noun = self.noun(constructor, number);
        let is_wanted = |form: &&Form| {
            (form.constructor, form.arity(), form.is_plural)
                == (constructor, terms.len(), number == Number::Plural)
        };
        match (constructor, terms) {
            _ if let Some(form) = self.forms.iter().find(is_wanted) => {
                form.with(terms.iter().map(|term| self.write_term(term, Number::Singular)))
            }
            (_, [indices @ .., entry]) if Some(constructor) == *self.array && indices.len() > 1 => {
                format!("{}-dimensional {noun} of {}", indices.len(), self.plural_name(entry))
            }
            (_, [_, entry]) if Some(constructor) == *self.array => {
                format!("{noun} of {}", self.plural_name(entry))
            }
            (KindId::PHRASE, [parameters @ .., result]) => {
                let (parameters, name) = (self.write_tuple(parameters), self.name(result));
                match result.head() {
                    KindId::PHRASE => format!("{noun} {parameters} -> ({name})"),
                    _ => format!("{noun} {parameters} -> {name}"),
                }
            }
            (KindId::RULE | KindId::RULEBOOK, [basis, product]) => {
                let mut name = noun;
                if *basis != self.default_basis() {
                    name = format!("{} based {name}", self.write_term(basis, Number::Singular));
                }
                if !product.is_nothing() {
                    name = format!("{name} producing {}", self.plural_name(product));
                }
                name
            }
            (KindId::RELATION, [left, right]) if left != right => {
                let left = self.write_term(left, Number::Plural);
                format!("{noun} of {left} to {}", self.plural_name(right))
            }
            (KindId::ACTIVITY, [basis]) if basis.is_nothing() => noun,
            (KindId::ACTIVITY, [basis]) => format!("{noun} on {}", self.plural_name(basis)),
            (KindId::PROPERTY, [Kind::TRUTH_STATE]) => format!("either-or {noun}"),
            (KindId::PROPERTY | KindId::TABLE_COLUMN, [Kind::VALUE]) => noun,
            (KindId::PROPERTY | KindId::TABLE_COLUMN, [value]) => {
                format!("{} valued {noun}", self.write_term(value, Number::Plural))
            }
            (KindId::COMBINATION, _) | (_, []) => format!("{noun} {}", self.write_tuple(terms)),
            (_, [term, ..]) => format!("{noun} of {}", self.plural_name(term)),
        }
    }

    /// A term that more words follow, bracketed if they might be read as part of it.
    fn write_term(&self, term: &Kind, number: Number) -> String {
        let name = self.write(term, number);
        if term.terms().is_empty() { name } else { format!("({name})") }
    }

    fn write_tuple(&self, terms: &[Kind]) -> String {
        match terms {
            [] => "nothing".into(),
            [only] => self.write_term(only, Number::Singular),
            _ => {
                let names: Vec<_> = terms.iter().map(|term| self.name(term)).collect();
                format!("({})", names.join(", "))
            }
        }
    }
}
