//! Reading the tokens of a header: `(N - a number)`, `(D - an open door)`.

use super::{Accepts, PhraseProblem, Signature, Token};
use crate::db::{Anchor, Db, Item, Phrase};
use crate::model::kinds::{Kind, KindVariable, Kinds, Letters};
use crate::model::tables::{constant, model};
use crate::model::world::{Model, Value, Vantage};
use crate::syntax::{Word, Words};

/// Reads tokens. The whole model is consulted only for one that is not simply a kind.
pub(super) struct TokenReader<'db> {
    pub db: &'db dyn Db,
    pub kinds: &'db Kinds,
    /// `None` for a header that the compiler wrote.
    pub phrase: Option<Phrase>,
}

impl TokenReader<'_> {
    /// Reads what is between the brackets.
    pub fn read(&self, words: &[Word]) -> Result<Token, PhraseProblem> {
        let malformed = || PhraseProblem::BadToken { words: words.spelled() };
        let Some((name, wanted)) = words.around("-") else {
            let kind = self.kind_name(words).ok_or_else(malformed)?;
            return Ok(Token { name: [].into(), accepts: Accepts::KindName, kind });
        };
        if name.iter().any(|word| word.is("(")) {
            return Err(malformed());
        }
        let (accepts, kind) = (self.special(wanted.without_article()))
            .or_else(|| Some((Accepts::Value, self.kind(wanted)?)))
            .or_else(|| Some((Accepts::KindName, self.kind_name(wanted)?)))
            .or_else(|| self.particular(wanted))
            .ok_or_else(|| PhraseProblem::UnknownTokenKind { words: wanted.spelled() })?;
        Ok(Token { name: name.into(), accepts, kind })
    }

    fn kind(&self, words: &[Word]) -> Option<Kind> {
        let parse = |words| self.kinds.parse_with(words, Letters::Formal);
        parse(words.without_article()).or_else(|| parse(words))
    }

    /// `name of kind of value K`, `name of kind K`, `name of kind of arithmetic value`.
    fn kind_name(&self, words: &[Word]) -> Option<Kind> {
        let words = words.without_article();
        let named = words.after("name of kind of").or_else(|| words.after("name of kind"))?;
        self.kind(named).or_else(|| {
            let (letter, domain) = named.split_last()?;
            let domain =
                self.kinds.named(domain).filter(|&id| self.kinds.is_protocol(&id.into()))?;
            Some(Kind::Variable(KindVariable {
                letter: KindVariable::letter_of(letter)?,
                domain: Some(domain),
            }))
        })
    }

    /// A token that takes something other than a value.
    fn special(&self, words: &[Word]) -> Option<(Accepts, Kind)> {
        let plain = |accepts| Some((accepts, Kind::VALUE));
        match words.name().as_str() {
            "condition" => return plain(Accepts::Condition),
            "phrase" => return plain(Accepts::Statement),
            "storage" => return plain(Accepts::Storage),
            "table-reference" => return plain(Accepts::TableReference),
            _ => {}
        }
        let variable = words.before("variable").or_else(|| words.before("that/which varies"))?;
        let (accepts, kind) = match variable.split_first()? {
            (first, kind) if first.is("nonexisting") => (Accepts::NewLocal, kind),
            (first, kind) if first.is("existing") => (Accepts::ExistingLocal, kind),
            _ => (Accepts::Storage, variable),
        };
        if kind.is_empty() { plain(accepts) } else { Some((accepts, self.kind(kind)?)) }
    }

    /// One value, or a description of some.
    fn particular(&self, words: &[Word]) -> Option<(Accepts, Kind)> {
        let (db, item) = (self.db, Item::Phrase(self.phrase?));
        let model = model(db);
        if let Some(kind) = described_kind(model, words) {
            return Some((Accepts::Described(words.into()), kind));
        }
        match constant(db, Anchor::Head(item), words, Vantage::of(db, item)).ok()? {
            Some(Value::Description(kind, _)) => Some((Accepts::Described(words.into()), kind)),
            Some(value) => Some((Accepts::Exactly(value.clone()), model.kind_of(&value))),
            None => {
                let (_, noun) = split_adjectives(model, words.without_article());
                let instance = model.instance_named(noun, Vantage::of(db, item));
                let kind = instance.map(|instance| model.instances[instance].kind.into());
                Some((
                    Accepts::Described(words.into()),
                    kind.or(noun.is_empty().then_some(Kind::OBJECT))?,
                ))
            }
        }
    }
}

/// The adjectives that words begin with, and the rest.
pub(super) fn split_adjectives<'w>(model: &Model, words: &'w [Word]) -> (&'w [Word], &'w [Word]) {
    let mut rest = words;
    while model.kinds.parse(rest).is_none()
        && let Some((_, after)) = model.leading_adjective(rest.after("not").unwrap_or(rest))
    {
        rest = after;
    }
    words.split_at(words.len() - rest.len())
}

/// The kind that a description such as `an open door in the Hall` is of.
fn described_kind(model: &Model, words: &[Word]) -> Option<Kind> {
    let (_, rest) = split_adjectives(model, words.without_article());
    (1..=rest.len()).rev().find_map(|length| {
        let (noun, clause) = rest.split_at(length);
        let pronoun = model.pronoun_kind(noun).map(Kind::Base);
        let is_clause = clause.is_empty()
            || pronoun.is_some()
            || clause.after("that/which/who/not").is_some()
            || model.verb_forms.prepositions.opening(clause).next().is_some();
        is_clause.then(|| model.kinds.parse(noun).or(pronoun))?
    })
}

/// Each kind variable is declared by exactly one token.
pub(super) fn check_variables(signature: &Signature) -> Result<(), PhraseProblem> {
    let in_tokens: Vec<_> =
        signature.tokens.iter().flat_map(|token| token.kind.variables()).collect();
    for KindVariable { letter, .. } in in_tokens.iter().copied().chain(signature.result.variables())
    {
        match in_tokens
            .iter()
            .filter(|other| other.letter == letter && other.domain.is_some())
            .count()
        {
            0 => return Err(PhraseProblem::UndeclaredVariable { letter }),
            1 => {}
            _ => return Err(PhraseProblem::VariableDeclaredTwice { letter }),
        }
    }
    Ok(())
}
