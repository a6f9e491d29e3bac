//! The plurals by which a story's own kinds are known.

use super::creation::check_plain_name;
use crate::db::Anchor;
use crate::db::journal::{Lists, Table, kept};
use crate::model::assertions::mistake::{Attempt, require, unusable};
use crate::model::assertions::{Builder, DeclarationWarning};
use crate::model::english;
use crate::model::kinds::KindId;
use crate::model::mentions::Named;
use crate::syntax::{Name, Word, Wording, Words};

/// Where a plural is declared, with the words for one and for several.
type Declaration = (Anchor, [Wording; 2]);

#[derive(Default)]
pub(crate) struct Plurals {
    /// What `The plural of … is …` gives, with its singular, by that.
    declared: Lists<Name, Declaration>,
    /// The kinds that have a plural which Inform does not make, with that plural.
    usual: Table<KindId, String>,
}

kept!(Plurals { declared, usual });

impl Builder<'_> {
    /// `The plural of goose is geese`.
    pub(crate) fn declare_plural<'w>(
        &mut self,
        singular: &'w [Word],
        plural: &'w [Word],
    ) -> Attempt {
        require(!singular.iter().any(Word::is_quoted), || {
            unusable(singular, "it has a quoted text in it")
        })?;
        check_plain_name(plural)?;
        let both = [singular, plural.without_article()].map(Wording::from);
        let name = singular.without_article().name();
        self.creation.plurals.declared.add(name, (self.now.anchor, both));
        Ok(())
    }

    /// Adds a kind that answers to all its plurals, and is printed by the first.
    pub(super) fn add_kind_with_plurals(&mut self, name: &[Word], root: KindId) -> KindId {
        let spelled = name.spelled();
        let declared = self.creation.plurals.declared.get(&name.name());
        let mut plurals: Vec<_> =
            declared.clone().map(|(_, [_, plural])| plural.spelled()).collect();
        let usual = english::usual_plural(&spelled).filter(|_| plurals.is_empty());
        plurals.push(english::plural(&spelled));
        let kind = self.model.kinds.add(&spelled, &plurals[0], root);
        for (anchor, both) in declared {
            both.iter().for_each(|words| self.mentions.add(*anchor, words, Named::Kind(kind)));
        }
        for plural in plurals[1..].iter().chain(&usual) {
            self.model.kinds.add_name(kind, plural.as_str().into());
        }
        usual.into_iter().for_each(|usual| _ = self.creation.plurals.usual.insert(kind, usual));
        kind
    }

    /// Where `words` make things by the usual plural, that is the one to print.
    pub(super) fn adopt_usual_plural(&mut self, words: &[Word], kind: KindId) {
        if let Some(usual) = self.creation.plurals.usual.get(&kind).cloned()
            && words.name().as_str().contains(&usual.to_lowercase())
        {
            self.model.kinds.set_plural(kind, &usual);
            self.warn(words, DeclarationWarning::UsualPlural { usual });
        }
    }
}
