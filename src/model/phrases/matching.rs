//! Finding the phrases that a run of words could be a use of.

use super::table::phrase_table;
use super::{Choice, Definition, Element, Usage};
use crate::db::Db;
use crate::syntax::{Word, Words};
use rustc_hash::{FxBuildHasher, FxHashSet};
use smol_str::SmolStr;
use std::sync::Arc;

/// The phrases whose fixed words are all in one sentence, in order of precedence.
#[derive(Clone, Debug, Default)]
pub(crate) struct Candidates<'db> {
    definitions: Vec<&'db Arc<Definition>>,
}

/// One way to read words as a use of a phrase. Nothing is known yet of what its arguments mean.
#[derive(Clone, Debug)]
pub(crate) struct Invocation<'db, 'w> {
    pub definition: &'db Arc<Definition>,
    /// The words for each token.
    pub arguments: Vec<&'w [Word]>,
    /// What follows the comma, for [`Options::read`](super::Options::read). Empty if nothing does.
    pub options: &'w [Word],
}

impl<'db> Candidates<'db> {
    /// Gathers, once, the phrases that any part of `sentence` could use. The query that asks
    /// comes to depend only on the phrases filed under the sentence's words.
    pub(crate) fn gather(db: &'db dyn Db, sentence: &[Word]) -> Self {
        let table = phrase_table(db);
        let mut present = FxHashSet::with_capacity_and_hasher(sentence.len() + 1, FxBuildHasher);
        let blank = SmolStr::default();
        let keys = sentence.iter().map(Word::folded).chain([&blank]);
        let keys: Vec<_> = keys.filter(|word| present.insert(*word)).collect();
        let is_present = |element: &Element| match element {
            Element::Word { choices, is_optional: false } => {
                choices.iter().any(|it| present.contains(&it.word))
            }
            _ => true,
        };
        let filed = keys.into_iter().flat_map(|word| table.filed_under(word));
        let mut definitions: Vec<_> =
            filed.filter(|it| it.signature.pattern.iter().all(is_present)).collect();
        definitions.sort_by(|one, other| one.precedence.cmp(&other.precedence));
        definitions.dedup_by(|one, other| one.precedence == other.precedence);
        Self { definitions }
    }

    /// The say phrases with no fixed word, which [`Candidates::gather`] leaves out. They fit any words, so
    /// only what has to fall back on them should ask, and come to depend on them.
    pub(crate) fn bare_says(db: &'db dyn Db) -> Self {
        let mut definitions = Vec::from_iter(phrase_table(db).bare_says());
        definitions.sort_by_key(|definition| definition.precedence.1);
        Self { definitions }
    }

    /// Every reading of `words`, a part of the sentence, as a phrase of this usage, most specific
    /// first. For [`Usage::Say`], leave out the `say`.
    pub(crate) fn matches<'w>(&self, usage: Usage, words: &'w [Word]) -> Vec<Invocation<'db, 'w>> {
        let mut invocations = Vec::new();
        for &definition in self.definitions.iter().filter(|it| it.signature.usage == usage) {
            let signature = &definition.signature;
            let divided =
                (!signature.options.names.is_empty()).then(|| words.around(",")).flatten();
            let (words, options) = divided.unwrap_or((words, &[]));
            let wants_the = matches!(signature.pattern.first(), Some(Element::Word { choices, .. })
                if choices.iter().any(|choice| choice.word == "the"));
            let words = if usage == Usage::Say || wants_the { words } else { words.without_the() };
            fit(&signature.pattern, words, &mut Vec::new(), &mut |arguments| {
                invocations.push(Invocation { definition, arguments: arguments.to_vec(), options });
            });
        }
        invocations
    }
}

impl Choice {
    fn accepts(&self, word: &Word) -> bool {
        *word.folded() == self.word
            && self.capital.is_none_or(|capital| capital == word.is_capitalised())
    }
}

/// Calls `found` with the arguments of each way that `words` fit `pattern`.
///
/// An argument ends where the next fixed word first appears outside brackets, so that `1 + 2 + 3`
/// is read one way only. The last argument runs up to the fixed words that end the phrase.
fn fit<'w>(
    pattern: &[Element],
    words: &'w [Word],
    arguments: &mut Vec<&'w [Word]>,
    found: &mut impl FnMut(&[&'w [Word]]),
) {
    match pattern.split_first() {
        None if words.is_empty() => found(arguments),
        None => {}
        Some((Element::Word { choices, is_optional }, rest)) => {
            if words.first().is_some_and(|word| choices.iter().any(|choice| choice.accepts(word))) {
                fit(rest, &words[1..], arguments, found);
            }
            if *is_optional {
                fit(rest, words, arguments, found);
            }
        }
        Some((Element::Token, rest)) => {
            for end in argument_ends(rest, words) {
                arguments.push(&words[..end]);
                fit(rest, &words[end..], arguments, found);
                arguments.pop();
            }
        }
    }
}

/// Where an argument that starts `words` might end, if `rest` of the pattern is to follow.
fn argument_ends(rest: &[Element], words: &[Word]) -> Vec<usize> {
    if !rest.contains(&Element::Token) {
        let ends = words.len().saturating_sub(rest.len()).max(1)..=words.len();
        return ends.filter(|&end| is_balanced(&words[..end])).collect();
    }
    let mut ends = Vec::new();
    for element in rest {
        let Element::Word { choices, is_optional } = element else { break };
        let first_use =
            |choice: &Choice| words.unbracketed().skip(1).find(|&at| choice.accepts(&words[at]));
        ends.extend(choices.iter().filter_map(first_use));
        // The first `by` may be between two indices: `increase entry 1 by 2 of the board by 3`.
        if choices.iter().any(|choice| choice.word == "by") {
            let indices = words.unbracketed().skip_while(|&at| !words[at].is("entry"));
            ends.extend(indices.filter(|&at| words[at].is("by")));
        }
        if !is_optional {
            break;
        }
    }
    ends.sort_unstable();
    ends.dedup();
    ends
}

fn is_balanced(words: &[Word]) -> bool {
    let depth = words.iter().try_fold(0u32, |depth, word| match word.folded().as_str() {
        "(" | "{" => Some(depth + 1),
        ")" | "}" => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}
