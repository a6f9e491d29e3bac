//! `The board is an array of numbers from 1 to 8 by -2 to 2 holding {1, 2}`.

use super::creation::vet_name;
use super::mistake::{Attempt, Locate, require};
use super::{Builder, Context, SentenceProblem};
use crate::inter::checked::Shape;
use crate::model::arrays::{ArrayProblem, Declarator, GlobalArray};
use crate::model::kinds::Kind;
use crate::model::world::{Value, VariableId, VariableScope};
use crate::syntax::{Word, Words};

/// An array whose bounds and contents are yet to be read, since they can name what comes later.
pub(super) struct PendingArray<'w> {
    context: Context,
    variable: VariableId,
    entry: Kind,
    bounds: Vec<[&'w [Word]; 2]>,
    contents: &'w [Word],
}

impl<'db> Builder<'db> {
    pub(super) fn declare_array(&mut self, subject: &[Word], object: &'db [Word]) -> Attempt {
        let name = subject.without_article();
        vet_name(name)?;
        require(self.model.names.meanings(&name.name()).is_empty(), || {
            SentenceProblem::NameTaken { name: name.spelled() }.at(name)
        })?;
        let [declarator, contents] = object.fit("... holding ...").unwrap_or([object, &[]]);
        let Declarator { entry: words, bounds } =
            Declarator::of(declarator).ok_or(ArrayProblem::Malformed)??;
        let kinds = &self.model.kinds;
        let unknown = || ArrayProblem::BadEntryKind { words: words.spelled() }.at(words);
        let entry = kinds.parse(words).filter(|it| kinds.is_definite(it)).ok_or_else(unknown)?;
        let kind = kinds.array_of(bounds.len(), entry.clone()).ok_or_else(unknown)?;
        let variable = self.new_variable(name, kind, VariableScope::Array);
        self.arrays.push(PendingArray { context: self.now, variable, entry, bounds, contents });
        Ok(())
    }

    pub(super) fn finish_arrays(&mut self) {
        for pending in std::mem::take(&mut self.arrays) {
            let array = self.attempt(pending.context, |this| this.finish_array(&pending));
            self.model.arrays.extend(array);
        }
    }

    fn finish_array(&self, pending: &PendingArray<'db>) -> Attempt<GlobalArray> {
        let PendingArray { variable, ref entry, ref bounds, contents: words, .. } = *pending;
        let range = |&[lower, upper]: &[_; 2]| Ok(self.bound(lower)?..=self.bound(upper)?);
        let name = &self.model.variables[variable].name;
        let shape = Shape::new(bounds.iter().map(range).collect::<Attempt<Vec<_>>>()?)
            .map_err(|error| ArrayProblem::of_shape(error, name))?;
        let mut contents = Vec::new();
        if !words.is_empty()
            && let Value::List(list) =
                self.constant_of(words, &Kind::list(entry.clone()), "what it holds")?
        {
            contents.clone_from(&list.entries);
        }
        let (given, size) = (contents.len(), shape.size());
        require(given <= size, || ArrayProblem::TooManyContents { given, size }.at(words))?;
        Ok(GlobalArray { variable, shape, contents })
    }

    fn bound(&self, words: &'db [Word]) -> Attempt<i32> {
        match self.constant_of(words, &Kind::NUMBER, "a bound")? {
            Value::Literal(literal) => Ok(literal.value),
            _ => Err(ArrayProblem::Malformed.at(words)),
        }
    }

    fn constant_of(&self, words: &'db [Word], kind: &Kind, what: &str) -> Attempt<Value> {
        let value = self.read_value(words, Some(kind))?;
        self.converted(&value, kind, || what.into()).map_err(|mistake| mistake.at(words))
    }
}
