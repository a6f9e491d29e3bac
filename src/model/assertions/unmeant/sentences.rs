//! Sentences that say something other than they seem to.

use crate::model::assertions::parse::sentence::{self, Sentence};
use crate::model::assertions::parse::term::{Form, Term};
use crate::model::assertions::{Builder, DeclarationWarning};
use crate::model::kinds::Kind;
use crate::model::world::InstanceId;
use crate::syntax::{Word, Words};

/// No sentence ends with one of these.
const JOINING_WORDS: &str =
    "the/a/an/of/is/are/called/and/or/to/from/with/as/in/on/by/at/for/when/if/,";
const CLAUSE_WORDS: [&str; 7] = ["which", "who", "that", "when", "while", "if", "and"];

impl Builder<'_> {
    /// `now the door is open`, outside any rule, makes a thing called `now the door`.
    pub(in crate::model::assertions) fn warn_if_phrase(&mut self, words: &[Word]) {
        let is_plain = !words[0].is_capitalised() || words[1..].after("the/a/an").is_some();
        if words[0].folded().starts_with("//") || words[0].is("#") {
            self.warn(&words[..1], DeclarationWarning::CommentAsName);
        } else if words[0].is_any(&["now", "if", "unless", "otherwise", "let"]) && is_plain {
            self.warn(&words[..1], DeclarationWarning::PhraseAsName { word: words[..1].spelled() });
        }
    }

    /// `The Kitchen is a room The pear is here` makes a thing with a long name.
    pub(in crate::model::assertions) fn second_start(&self, words: &[Word]) -> Option<usize> {
        (3..words.len().saturating_sub(2))
            .find(|&at| words[at].is_capitalised() && self.are_two_sentences(words.split_at(at)))
    }

    pub(in crate::model::assertions) fn warn_of_run_together(&mut self, second: &[Word]) {
        let opening = &second[..2];
        self.warn(opening, DeclarationWarning::RunTogether { start: opening.spelled() });
    }

    fn are_two_sentences<'w>(&self, (first, second): (&'w [Word], &'w [Word])) -> bool {
        let is_sure = second[0].is_any(&["the", "a", "an", "some", "understand", "there", "it"]);
        let may_be_one = || {
            second.iter().any(|word| word.is_any(&["is", "are"]))
                && !first[first.len() - 1].is_capitalised()
                && !first.iter().chain(second).any(|word| word.is_any(&CLAUSE_WORDS))
        };
        let is_whole = |words| match sentence::read(self.model, words) {
            Ok((Sentence::Predication { subject, .. }, _)) => {
                !subject.words.iter().any(|word| word.is_any(&CLAUSE_WORDS[..3]))
                    && !subject.words.are("a")
            }
            read => read.is_ok(),
        };
        (is_sure || may_be_one())
            && first.before(JOINING_WORDS).is_none()
            && first.iter().chain(second).position(|word| word.is("(")).is_none_or(|_| {
                first.unbracketed().last() == Some(first.len() - 1) || first.before(")").is_some()
            })
            && is_whole(second)
            && is_whole(first)
    }

    /// `The Kitchen is a room` makes none, if there is a Kitchen Garden already.
    pub(in crate::model::assertions) fn warn_of_short_room_names<'w>(
        &mut self,
        left: &Term<'w>,
        right: &Term<'w>,
    ) {
        let room = self.model.notables.room;
        let shortened = |term: &Term<'w>| {
            let object = term.instance().filter(|&it| self.model.instances[it].ordinal == 0)?;
            let (short, name) = (term.words.without_article(), &self.model.instances[object].name);
            let is_part =
                short.iter().all(|word| name.iter().any(|it| it.folded() == word.folded()));
            (is_part && short.len() < name.without_article().len()).then_some(object)
        };
        let suspects: Vec<(&Term<'w>, InstanceId)> = match &right.form {
            Form::Described(described)
                if described.kind.as_ref().and_then(Kind::as_base) == room =>
            {
                shortened(left)
                    .filter(|_| room.is_some())
                    .map(|it| (left, it))
                    .into_iter()
                    .collect()
            }
            Form::Related(predicate, other) if self.direction_of(predicate.relation).is_some() => {
                let sides =
                    [left, other].into_iter().filter_map(|side| Some((side, shortened(side)?)));
                sides.filter(|(side, object)| !self.has_head_noun(side.words, *object)).collect()
            }
            _ => Vec::new(),
        };
        for (term, object) in suspects {
            let (short, room) =
                (term.words.without_article(), self.model.instances[object].name.spelled());
            self.warn(short, DeclarationWarning::ShortNameForRoom { short: short.spelled(), room });
        }
    }

    /// `Hall` is what the Great Hall is, and what the Hall of Mirrors is, but not the Hall Closet.
    fn has_head_noun(&self, words: &[Word], object: InstanceId) -> bool {
        let name = &self.model.instances[object].name;
        let head =
            name.around("of/in/on/at/by/to/near/with/-/(").map_or(&**name, |(head, _)| head).last();
        head.is_none_or(|head| words.iter().any(|word| word.folded() == head.folded()))
    }
}
