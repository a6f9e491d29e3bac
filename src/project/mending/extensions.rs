//! The repair for a phrase, kind or action that an installed extension defines: to include it.

use smol_str::SmolStr;
use text_size::TextRange;

use super::offerings::{Offering, words_of};
use super::passage::{Passage, Repair};
use super::slip::Slip;
use super::spelling::Dictionary;
use crate::project::storage::read_text;
use crate::project::{Edit, Fix, Project, Snapshot, Span};
use crate::syntax::Item;

/// A table is all one sentence.
const SENTENCE_WORDS: usize = 60;

/// An extension that is installed and not included.
pub(super) struct Unincluded {
    name: String,
    offerings: Vec<Offering>,
}

impl Unincluded {
    pub(super) fn all(project: &mut Project) -> Vec<Unincluded> {
        let copies = project.catalogue.installed().into_iter();
        let included = project.map.files.iter().filter_map(|read| read.opening.as_ref());
        let included: Vec<_> = included.map(|opening| &opening.extension).collect();
        let others = copies.filter(|(opening, _)| !included.contains(&&opening.extension));
        let read = others.filter_map(|(opening, path)| {
            let offerings = Offering::all_in(&read_text(&path).ok()?);
            Some(Unincluded { name: opening.extension.to_string(), offerings })
        });
        read.collect()
    }

    /// How much of what is `marked` it explains, by a name that is wholly in the `sentence`.
    fn likeness(&self, marked: &[(SmolStr, usize)], sentence: &[SmolStr]) -> usize {
        let shared = |name: &Offering| {
            marked.iter().filter(|(word, _)| name.has(word)).map(|(_, weight)| weight).sum()
        };
        self.offerings.iter().filter(|name| name.is_among(sentence)).map(shared).max().unwrap_or(0)
    }
}

impl Passage<'_> {
    pub(super) fn with_extension(
        &self,
        snapshot: &Snapshot,
        dictionary: &Dictionary,
        extensions: &[Unincluded],
    ) -> Vec<Repair> {
        // A word counts for more if the story hardly knows it.
        let weighed = |word: SmolStr| {
            let weight = [4, 16, 64].into_iter().filter(|&it| dictionary.count(&word) < it).count();
            (word, weight)
        };
        let code = self.text[self.problem.span.range].split('"').step_by(2).flat_map(words_of);
        let marked: Vec<_> = code.take(12).map(weighed).collect();
        let tokens = self.tokens[self.sentence()].iter().filter(|it| !it.is_text());
        let others = tokens.flat_map(|it| words_of(it.text)).take(SENTENCE_WORDS);
        let sentence: Vec<_> = marked.iter().map(|(word, _)| word.clone()).chain(others).collect();
        let rated = extensions.iter().map(|it| (it.likeness(&marked, &sentence), it));
        let mut likely: Vec<_> = rated.filter(|(likeness, _)| *likeness >= 2).collect();
        likely.sort_by_key(|(likeness, _)| usize::MAX - likeness);
        likely.iter().take(3).map(|(_, it)| self.including(snapshot, &it.name)).collect()
    }

    /// The sentence goes before all but the title, or the opening of an extension.
    fn including(&self, snapshot: &Snapshot, extension: &str) -> Repair {
        let (file, source) = (self.file, snapshot.file(self.file));
        let is_opening = |slot: &&crate::project::Slot| {
            let first = slot.paragraph.tokens.first().map(|it| &source.text()[it + slot.start]);
            first.is_none_or(|first| first.starts_with(crate::syntax::is_quote))
                || slot.paragraph.items.iter().any(|it| matches!(*it.item, Item::BeginsHere(_)))
        };
        let slots = source.slots().iter().take_while(|slot| slot.start < self.range.start());
        let start = slots.take_while(is_opening).last().map(|slot| slot.range().end());
        let span = Span { file, range: TextRange::empty(start.unwrap_or_default()) };
        let text = format!("Include {extension}.{0}{0}", self.line_ending());
        let fix = Fix { title: format!("Include {extension}"), edits: vec![Edit { span, text }] };
        let otherwise = self.problem.message.headline.clone();
        let slip = Slip::NotIncluded { extension: extension.to_owned(), otherwise };
        Repair { slip: Some(slip), span: self.problem.span, fix, is_evident: false }
    }
}
