//! The structure of a noun phrase, found before any name in it is looked up.
//!
//! From loosest to tightest: a preposition in front, `called`, `with`, `and`, `kind of`.

use super::up_to;
use crate::model::world::{BuiltIn, Model, Predicate, is_unexpected_capital};
use crate::syntax::{Word, Words};

/// Deeper than this, what is left is taken for a name.
const MAX_DEPTH: u32 = 64;

#[derive(Debug, PartialEq, Hash)]
pub(crate) struct NounPhrase<'w> {
    /// All of it, with any article.
    pub words: &'w [Word],
    pub shape: Shape<'w>,
}

#[derive(Debug, PartialEq, Hash)]
pub(crate) enum Shape<'w> {
    /// A name, a value or a description.
    Plain,
    List(Vec<NounPhrase<'w>>),
    /// `a box with carrying capacity 3 and description "…"`.
    With(Box<NounPhrase<'w>>, &'w [Word]),
    /// `a man called the guard`.
    Called(Box<NounPhrase<'w>>, &'w [Word]),
    /// `in the Hall`, with the words of its verb or preposition. The predicate's subject is on the
    /// other side of the verb.
    Related(Predicate, &'w [Word], Box<NounPhrase<'w>>),
    /// `worn` or `carried`, by the player.
    OnPlayer(BuiltIn),
    /// `a kind of door`, or just `a kind`.
    KindOf(Option<Box<NounPhrase<'w>>>),
}

#[derive(Clone, Copy)]
pub(crate) struct Parser<'m> {
    model: &'m Model,
    /// Only `to be` takes prepositions apart from itself.
    takes_prepositions: bool,
    depth: u32,
}

impl<'m> Parser<'m> {
    /// For the noun phrases of `to be`.
    pub(crate) fn copular(model: &'m Model) -> Self {
        Parser { model, takes_prepositions: true, depth: 0 }
    }

    /// For those of any other verb.
    pub(crate) fn plain(model: &'m Model) -> Self {
        Parser { model, takes_prepositions: false, depth: 0 }
    }

    /// A subject cannot open with a participle, or `Holding Area is a room` would have the room
    /// holding something.
    pub(crate) fn subject<'w>(self, words: &'w [Word]) -> NounPhrase<'w> {
        match words[0].folded().ends_with("ing") {
            true => self.unrelated(words),
            false => self.object(words),
        }
    }

    pub(crate) fn object<'w>(self, words: &'w [Word]) -> NounPhrase<'w> {
        self.relative(words).unwrap_or_else(|| self.unrelated(words))
    }

    /// The longest preposition that `words` start with, and the noun phrase after it.
    pub(crate) fn preposition(self, words: &[Word]) -> Option<(Predicate, &[Word])> {
        let (preposition, rest) = self.model.verb_forms.prepositions.opening(words).next()?;
        let has_object = rest.first().is_some_and(|next| !is_separator(next));
        (self.takes_prepositions && has_object).then_some((preposition.predicate, rest))
    }

    fn relative<'w>(self, words: &'w [Word]) -> Option<NounPhrase<'w>> {
        let on_player = |how| Some(NounPhrase { words, shape: Shape::OnPlayer(how) });
        match words {
            _ if self.depth > MAX_DEPTH || is_unexpected_capital(&words[0]) => None,
            [only] if only.is("worn") => on_player(BuiltIn::Wearing),
            _ if words.are("carried") || words.are("initially carried") => {
                on_player(BuiltIn::Carrying)
            }
            _ => self
                .preposition(words)
                .map(|(predicate, rest)| self.related(predicate, up_to(words, rest), words, rest)),
        }
    }

    /// `words`, which end in the `object` of a predicate.
    pub(crate) fn related<'w>(
        self,
        predicate: Predicate,
        verb: &'w [Word],
        words: &'w [Word],
        object: &'w [Word],
    ) -> NounPhrase<'w> {
        let relate = |words, object| NounPhrase {
            words,
            shape: Shape::Related(predicate, verb, Box::new(object)),
        };
        let mut object = self.deeper().unrelated(object);
        // In `north of the Hall and south of the Yard`, the first preposition stops at the second.
        if let Shape::List(items) = &mut object.shape
            && items.last().is_some_and(NounPhrase::is_relative)
            && let Some(second) = items.pop()
        {
            let firsts = std::mem::take(items).into_iter().map(|item| relate(item.words, item));
            return NounPhrase { words, shape: Shape::List(firsts.chain([second]).collect()) };
        }
        relate(words, object)
    }

    fn deeper(self) -> Self {
        Parser { depth: self.depth + 1, ..self }
    }

    fn unrelated<'w>(self, words: &'w [Word]) -> NounPhrase<'w> {
        let inner = |words| Box::new(self.deeper().object(words));
        let shape = if words.len() < 2 || self.depth > MAX_DEPTH {
            if words.are("kind/kinds") { Shape::KindOf(None) } else { Shape::Plain }
        } else if let Some((head, name)) = words.around("called") {
            Shape::Called(inner(head), name)
        } else if let Some(index) = with_at(words) {
            Shape::With(inner(&words[..index]), &words[index + 1..])
        } else if let Some(items) = self.items(words) {
            Shape::List(items)
        } else {
            let bare = if words[0].is("the") { words } else { words.without_article() };
            match bare.after("kind/kinds") {
                Some([]) => Shape::KindOf(None),
                Some([of, parent @ ..]) if of.is("of") && !parent.is_empty() => {
                    Shape::KindOf(Some(inner(parent)))
                }
                _ => Shape::Plain,
            }
        };
        NounPhrase { words, shape }
    }

    /// The items of a list. One that opens with a preposition takes in all those after it.
    fn items<'w>(self, words: &'w [Word]) -> Option<Vec<NounPhrase<'w>>> {
        let (first, mut rest) = split_first(words)?;
        let mut items = vec![self.deeper().object(first)];
        loop {
            if let Some(relative) = self.deeper().relative(rest) {
                items.push(relative);
                return Some(items);
            }
            let Some((item, more)) = split_first(rest) else {
                items.push(self.deeper().unrelated(rest));
                return Some(items);
            };
            items.push(self.deeper().object(item));
            rest = more;
        }
    }
}

impl NounPhrase<'_> {
    fn is_relative(&self) -> bool {
        match &self.shape {
            Shape::Related(..) | Shape::OnPlayer(_) => true,
            Shape::List(items) => items.first().is_some_and(Self::is_relative),
            _ => false,
        }
    }
}

fn is_separator(word: &Word) -> bool {
    word.is(",") || (word.is("and") && !word.is_capitalised())
}

/// The first item of a list, and the rest.
fn split_first(words: &[Word]) -> Option<(&[Word], &[Word])> {
    let inner = |&index: &usize| index > 0 && index + 1 < words.len();
    let index = words.unbracketed().filter(inner).find(|&index| is_separator(&words[index]))?;
    let rest = &words[index + 1..];
    let is_serial = words[index].is(",") && rest.len() > 1 && is_separator(&rest[0]);
    Some((&words[..index], &rest[usize::from(is_serial)..]))
}

/// The items of `a, b and c`.
pub(crate) fn listed(mut words: &[Word]) -> Vec<&[Word]> {
    let mut items = Vec::new();
    while let Some((item, rest)) = split_first(words) {
        items.push(item);
        words = rest;
    }
    items.push(words);
    items
}

/// The items of `a, b or c`.
pub(crate) fn alternatives(words: &[Word]) -> Vec<&[Word]> {
    let mut items = words.divided_at(",/or");
    items.retain(|item| !item.is_empty());
    items
}

/// Where a list of properties is introduced. `the locking it with action` has none.
fn with_at(words: &[Word]) -> Option<usize> {
    words.unbracketed().skip(1).find(|&index| {
        let (word, rest) = (&words[index], &words[index + 1..]);
        word.is_any(&["with", "having"])
            && rest.first().is_some_and(|next| !next.is_any(&["(", ")"]))
            && !(words[index - 1].is("it") && rest[0].is("action"))
    })
}

/// A name without its article. `The` in the middle of a sentence is part of the name.
pub(crate) fn split_article(words: &[Word]) -> (Option<&Word>, &[Word]) {
    match words {
        [article, name @ ..]
            if article.is_article() && !name.is_empty() && !is_unexpected_capital(article) =>
        {
            (Some(article), name)
        }
        _ => (None, words),
    }
}

/// What comes before any `(called …)`, and the name in that or no words.
pub(crate) fn split_calling(words: &[Word]) -> (&[Word], &[Word]) {
    words
        .fit("... ( called ... )")
        .map_or((words, &[]), |[words, name]| (words, name.without_the()))
}
