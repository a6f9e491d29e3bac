//! `The board is an array of numbers from 1 to 8 by -2 to 2 holding {1, 2}`.

use crate::db::journal::consult;
use crate::db::{Anchor, Assertion, Item};
use crate::model::arrays::{ArrayProblem, GlobalArray};
use crate::model::assertions::Builder;
use crate::model::assertions::create::creation::check_name;
use crate::model::assertions::mistake::{Attempt, Locate, require, taken};
use crate::model::assertions::parse::sentence;
use crate::model::assertions::parse::sentence::{Sentence, Special, SpecialForm};
use crate::model::world::VariableScope;
use crate::syntax::{Word, Wording, Words};

impl Builder<'_> {
    /// The `opening` of a sentence, if that declares an array, and otherwise all of it.
    pub(crate) fn words_to_read(&self, assertion: Assertion, opening: &Wording) -> Wording {
        let declares_array = || {
            let read = sentence::read(self.model, opening);
            matches!(read, Ok((Sentence::Special(Special { form: SpecialForm::Array, .. }), _)))
        };
        match self.model.kinds.has_arrays() && declares_array() {
            true => opening.clone(),
            false => consult(self.db, move |db| assertion.words(db).clone()),
        }
    }

    pub(crate) fn declare_array(&mut self, subject: &[Word], object: &[Word]) -> Attempt {
        let name = subject.without_article();
        check_name(name)?;
        require(self.model.names.meanings(&name.name()).is_empty(), || taken(name))?;
        let Anchor::Head(Item::Assertion(sentence)) = self.now.anchor else {
            return Err(ArrayProblem::Malformed.into());
        };
        let array = consult(self.db, move |db| sentence.array(db).map(|it| (it, it.rank(db))));
        let ((declaration, rank), words) =
            array.zip(object.after("_ array of")).ok_or(ArrayProblem::Malformed)?;
        let kinds = &self.model.kinds;
        let unknown = || ArrayProblem::BadEntryKind { words: words.spelled() }.at(words);
        let entry = kinds.parse(words).filter(|it| kinds.is_definite(it)).ok_or_else(unknown)?;
        self.mention(words, &entry);
        let kind = kinds.array_of(rank, entry).ok_or_else(unknown)?;
        let variable = self.new_variable(name, kind, VariableScope::Array);
        self.mention(name, variable);
        self.model.arrays.insert(variable, GlobalArray { variable, sentence, declaration });
        Ok(())
    }
}
