//! Guessing what a misspelt name was meant to be.

use super::parse::term::Term;
use super::{Builder, DeclarationProblem, ModelProblem, SentenceProblem};
use crate::diagnostic::nearest;
use crate::model::world::Registry;
use crate::syntax::Words;

/// Each guess goes through every name, so a story that is all mistakes gets only some.
const MAX_SUGGESTIONS: usize = 20;

fn names<T>(registry: &Registry<T>) -> impl Iterator<Item = String> {
    registry.iter().map(|declared| declared.name.spelled())
}

/// The one of `names` that is most like `wanted`, after the same article.
fn likeliest(wanted: &str, names: impl Iterator<Item = String>) -> Option<String> {
    let is_article = |word: &str| ["a", "an", "the"].iter().any(|it| word.eq_ignore_ascii_case(it));
    let bare = wanted.split_once(' ').filter(|(first, _)| is_article(first));
    let (article, bare) = wanted.split_at(bare.map_or(0, |(article, _)| article.len() + 1));
    let names: Vec<_> = names.map(|name| (name.to_lowercase(), name)).collect();
    let meant = nearest(&bare.to_lowercase(), names.iter().map(|(key, name)| (&**key, name)))?;
    (!meant.eq_ignore_ascii_case(bare)).then(|| format!("{article}{meant}"))
}

impl Builder<'_> {
    /// What to write in place of the words that a problem points at.
    pub(super) fn suggestion(&self, problem: &ModelProblem) -> Option<String> {
        let model = &self.model;
        match problem {
            _ if self.mistakes.count() >= MAX_SUGGESTIONS => None,
            ModelProblem::Sentence(SentenceProblem::NotAKind { words }) => self.likely_kind(words),
            ModelProblem::Sentence(SentenceProblem::UnknownValue { words }) => {
                likeliest(words, names(&model.instances).chain(names(&model.variables)))
            }
            ModelProblem::Declaration(DeclarationProblem::UnknownOption { name }) => {
                likeliest(name, names(&model.use_options))
            }
            _ => None,
        }
    }

    fn likely_kind(&self, words: &str) -> Option<String> {
        let kinds = &self.model.kinds;
        let names = kinds.ids().flat_map(|kind| [&kinds[kind].name, &kinds[kind].plural]);
        likeliest(words, names.map(ToString::to_string))
    }

    /// Whether this sentence has made a thing of what is very like the name of a kind.
    pub(super) fn is_misspelt_kind(&self, term: &Term) -> bool {
        let site = term.instance().and_then(|it| self.model.instances[it].site);
        site.is_some_and(|site| site.anchor == self.now.anchor)
            && self.mistakes.count() < MAX_SUGGESTIONS
            && self.likely_kind(&term.words.spelled()).is_some()
    }
}
