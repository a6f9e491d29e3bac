//! Answers about any turn, with their places kept apart so that they can be links.

use std::ops::Range;

use super::explanation::{Detail, Event, Explanation};
use super::misreading::Misreading;
use super::passages::Source;
use super::{Call, Cited, Inspector, Place, wording};
use crate::db::ResponseCue;
use crate::play::History;

/// One line of an explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub depth: usize,
    /// Its words, in pieces that each end where a place is cited.
    pub pieces: Vec<Cited>,
}

/// Where some of what a turn printed came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    /// In bytes of what the turn printed.
    pub range: Range<usize>,
    pub sort: &'static str,
    /// Several, if texts with the same words cannot be told apart. None for the library's Inform 6.
    pub sources: Vec<Cited>,
    pub response: Option<ResponseCue>,
    /// What led to it, the innermost first.
    pub callers: Vec<Call>,
}

impl Inspector {
    /// What `:why` would have said after a turn.
    pub(crate) fn account(
        &self,
        history: &mut History,
        turn: usize,
        detail: Detail,
    ) -> Vec<Remark> {
        let explanation = self.explain(history, turn, detail);
        let places = places_in(&explanation);
        wording::explanation(&explanation).lines().map(|line| remark(line, &places)).collect()
    }

    /// In the order that they were printed.
    pub(crate) fn origins(&self, history: &mut History, turn: usize) -> Vec<Origin> {
        let origins = self.passages(history, turn).into_iter().map(|passage| {
            let (range, callers) = (passage.range.clone(), passage.callers().to_vec());
            let (sort, sources, response) = match passage.source {
                Source::Response(cue, wording) => ("response", vec![wording], Some(cue)),
                Source::Statement(statement) => ("statement", vec![statement], None),
                Source::Text(texts) => ("text", texts, None),
                Source::Cell(cell) => ("table entry", vec![cell], None),
                Source::Library(rule) => ("Inform 6 code", rule.into_iter().collect(), None),
            };
            Origin { range, sort, sources, response, callers }
        });
        origins.collect()
    }
}

fn places_in(explanation: &Explanation) -> Vec<&Place> {
    let cited = explanation.events.iter().flat_map(|(_, event)| match event {
        Event::Understood { line, synonyms, .. } => {
            line.iter().chain(synonyms.iter().map(|it| &it.line)).collect()
        }
        Event::Rule { rule, .. } => vec![rule],
        Event::Action { .. } | Event::Unfit => Vec::new(),
    });
    let misread = explanation.misreading.iter().flat_map(Misreading::citations);
    cited.chain(misread).filter_map(|it| it.place.as_ref()).collect()
}

/// Finds `places` in a line, as a [`Cited`] writes them.
fn remark(line: &str, places: &[&Place]) -> Remark {
    let mut rest = line.trim_start();
    let (depth, mut pieces) = ((line.len() - rest.len()) / 4, Vec::new());
    let split = |rest: &'_ str| {
        let citations = places.iter().map(|&place| (format!(" ({place})"), place));
        let found =
            citations.filter_map(|(words, place)| Some((rest.find(&words)?, words.len(), place)));
        found.min_by_key(|(at, ..)| *at)
    };
    while let Some((at, length, place)) = split(rest) {
        pieces.push(Cited { words: rest[..at].to_owned(), place: Some(place.clone()) });
        rest = &rest[at + length..];
    }
    pieces.push(Cited { words: rest.to_owned(), place: None });
    Remark { depth, pieces }
}
