//! The rules that an author means by some words.

use super::Inspector;
use super::naming::heading;
use crate::db::{Item, Rule, Story};
use crate::model::rules::rules;
use crate::syntax::{Word, words};

/// How well some words fit a rule, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    ScatteredWords,
    SomeWords,
    WholeHeading,
    Name,
    Line,
}

/// Without articles or capitals, and with a space on each side of every word.
fn plain(words: &[Word]) -> String {
    let words = words.iter().filter(|word| !word.is_article());
    words.fold(" ".to_owned(), |text, word| text + word.folded() + " ")
}

impl Inspector {
    /// Those that fit best. Among equals, the story's own are preferred to the library's.
    pub(super) fn rules_called(&self, text: &str) -> Vec<Rule> {
        let wanted = plain(&words(text));
        let ranked = rules(self.db()).iter().filter_map(|&rule| {
            let fit = self
                .line_in(Item::Rule(rule), text)
                .map(|_| Fit::Line)
                .or_else(|| self.fit(rule, &wanted))?;
            Some(((fit, !self.is_library(heading(rule))), rule))
        });
        let ranked: Vec<_> = ranked.collect();
        let best = ranked.iter().map(|(rank, _)| *rank).max();
        ranked.into_iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, rule)| rule).collect()
    }

    fn fit(&self, rule: Rule, wanted: &str) -> Option<Fit> {
        let [name, preamble] = [rule.name(self.db()), rule.preamble(self.db())].map(|it| plain(it));
        match wanted {
            " " => None,
            _ if name == wanted || name.strip_suffix("rule ") == Some(wanted) => Some(Fit::Name),
            _ if preamble == wanted => Some(Fit::WholeHeading),
            _ if name.contains(wanted) || preamble.contains(wanted) => Some(Fit::SomeWords),
            _ => {
                let is_had = |word| name.split(' ').chain(preamble.split(' ')).any(|it| it == word);
                wanted.split_whitespace().all(is_had).then_some(Fit::ScatteredWords)
            }
        }
    }

    /// The line, if `text` is `FILE:LINE` or a line of the main file, and that is one of the item's.
    pub(super) fn line_in(&self, item: Item, text: &str) -> Option<u32> {
        let (name, line) = text.rsplit_once(':').unwrap_or(("", text));
        let line = line.parse().ok()?;
        let span = self.project.span_of(self.project.place_of(item)?);
        let is_in_file = match name {
            "" => span.file == self.project.main_file(),
            _ => self.project.file(span.file).path.ends_with(name),
        };
        (is_in_file && self.lines(span).contains(&line)).then_some(line)
    }

    /// The same for any phrase, unless a rule shares the line.
    pub(super) fn phrase_on_line(&self, text: &str) -> Option<(Item, u32)> {
        let items = Story::get(self.db()).items(self.db()).iter();
        let definitions = items.filter(|it| matches!(it, Item::Rule(_) | Item::Phrase(_)));
        let on_line = definitions.filter_map(|&item| Some((item, self.line_in(item, text)?)));
        on_line
            .max_by_key(|(item, _)| matches!(item, Item::Rule(_)))
            .filter(|(item, _)| matches!(item, Item::Phrase(_)))
    }
}
