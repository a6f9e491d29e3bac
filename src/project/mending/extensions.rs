//! The repair for a phrase, kind or action that an installed extension defines: to include it.

use text_size::TextRange;

use super::passage::{Passage, Repair};
use super::slip::Slip;
use super::spelling::Dictionary;
use crate::project::storage::read_text;
use crate::project::{Edit, Fix, Project, Snapshot, Span};
use crate::syntax::Item;

/// A line that has one of these defines something.
const DEFINITIONS: [&str; 6] =
    [" kind of ", " can be ", " is an action", " is an activity", " that varies", " relates "];

/// An extension that is installed and not included.
pub(super) struct Unincluded {
    name: String,
    /// The words of each line that defines something, in lower case.
    definitions: Vec<Vec<String>>,
}

fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|it: char| !it.is_alphanumeric() && it != '-');
    let words = words.map(str::to_lowercase).filter(|it| !matches!(&**it, "" | "a" | "an" | "the"));
    words.collect()
}

impl Unincluded {
    pub(super) fn all(project: &mut Project) -> Vec<Unincluded> {
        let copies = project.catalogue.installed().into_iter();
        let included = project.map.files.iter().filter_map(|read| read.opening.as_ref());
        let included: Vec<_> = included.map(|opening| &opening.extension).collect();
        let others = copies.filter(|(opening, _)| !included.contains(&&opening.extension));
        let read = others.filter_map(|(opening, path)| {
            let text = read_text(&path).ok()?;
            let code = text.lines().take_while(|line| !line.trim_end().ends_with("ends here."));
            let defines = |line: &&str| {
                line.starts_with("To ")
                    || line.starts_with("Definition:")
                    || DEFINITIONS.iter().any(|it| line.contains(it))
            };
            let definitions = code.filter(defines).map(words_of).collect();
            Some(Unincluded { name: opening.extension.to_string(), definitions })
        });
        read.collect()
    }

    /// How well some definition has `words`. A word counts for more if the story hardly knows it.
    fn likeness(&self, words: &[(String, usize)]) -> usize {
        let shared = |line: &Vec<String>| {
            words.iter().filter(|(word, _)| line.contains(word)).map(|(_, weight)| weight).sum()
        };
        self.definitions.iter().map(shared).max().unwrap_or(0)
    }
}

impl Passage<'_> {
    pub(super) fn with_extension(
        &self,
        snapshot: &Snapshot,
        dictionary: &Dictionary,
        extensions: &[Unincluded],
    ) -> Vec<Repair> {
        let weighed = |word: String| {
            let weight = [4, 16, 64].into_iter().filter(|&it| dictionary.count(&word) < it).count();
            (word, weight)
        };
        let marked = &self.text[self.problem.span.range];
        let code = marked.split('"').step_by(2).flat_map(words_of);
        let words: Vec<_> = code.take(12).map(weighed).collect();
        let mut likely: Vec<_> = extensions.iter().map(|it| (it.likeness(&words), it)).collect();
        likely.retain(|(likeness, _)| *likeness >= 2);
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
