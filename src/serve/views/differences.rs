//! The words that differ between two texts.

use std::ops::Range;
use std::time::Duration;

use maud::{Markup, html};
use similar::{ChangeTag, TextDiff};

/// After this long, a comparison settles for marking more than it has to.
pub(super) const PATIENCE: Duration = Duration::from_millis(200);

/// In bytes, in order.
pub(super) type Marks = Vec<Range<usize>>;

/// What has gone from `old`, and what has come in `new`.
pub(super) fn changed_words(old: &str, new: &str) -> [Marks; 2] {
    let (mut marks, mut offsets) = ([Marks::new(), Marks::new()], [0, 0]);
    for change in TextDiff::configure().timeout(PATIENCE).diff_words(old, new).iter_all_changes() {
        let sides = match change.tag() {
            ChangeTag::Equal => 0..2,
            ChangeTag::Delete => 0..1,
            ChangeTag::Insert => 1..2,
        };
        for side in sides {
            let range = offsets[side]..offsets[side] + change.value().len();
            offsets[side] = range.end;
            if change.tag() != ChangeTag::Equal && !change.value().trim().is_empty() {
                add(&mut marks[side], [old, new][side], range);
            }
        }
    }
    marks
}

/// Words that only spaces divide make one mark.
fn add(marks: &mut Marks, text: &str, range: Range<usize>) {
    match marks.last_mut().filter(|last| text[last.end..range.start].bytes().all(|it| it == b' ')) {
        Some(last) => last.end = range.end,
        None => marks.push(range),
    }
}

/// The pieces of `text`, which starts at `start` in what `marks` are of, each with whether it is marked.
pub(super) fn pieces<'t>(
    text: &'t str,
    start: usize,
    marks: &[Range<usize>],
) -> Vec<(&'t str, bool)> {
    let within = |offset: usize| offset.saturating_sub(start).min(text.len());
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (from, to) in marks
        .iter()
        .map(|mark| (within(mark.start), within(mark.end)))
        .filter(|(from, to)| from < to)
    {
        pieces.extend([(&text[done..from], false), (&text[from..to], true)]);
        done = to;
    }
    pieces.push((&text[done..], false));
    pieces.retain(|(piece, _)| !piece.is_empty());
    pieces
}

/// The lines of `old` that have lost any words, with those struck out.
pub(super) fn former_lines(old: &str, gone: &[Range<usize>]) -> Vec<Markup> {
    let lines = old.split('\n').scan(0, |start, line| {
        Some(pieces(line, std::mem::replace(start, *start + line.len() + 1), gone))
    });
    let touched = lines.filter(|pieces| pieces.iter().any(|(_, is_gone)| *is_gone));
    touched.map(|pieces| html! { @for (piece, is_gone) in pieces { @if is_gone { del { (piece) } } @else { (piece) } } }).collect()
}

pub(super) fn with_insertions(text: &str, start: usize, come: &[Range<usize>]) -> Markup {
    html! { @for (piece, is_new) in pieces(text, start, come) { @if is_new { ins { (piece) } } @else { (piece) } } }
}

#[cfg(test)]
mod tests {
    use proptest::proptest;

    use super::{changed_words, former_lines, pieces, with_insertions};

    #[test]
    fn only_the_words_that_differ_are_marked() {
        let (old, new) =
            ("Fog.\nOnly water lies <that> way.", "Fog.\nOnly grey cold water lies this way.");
        let [gone, come] = changed_words(old, new);
        assert_eq!(
            with_insertions(new, 0, &come).0,
            "Fog.\nOnly <ins>grey cold</ins> water lies <ins>this</ins> way."
        );
        let former: Vec<String> = former_lines(old, &gone).into_iter().map(|it| it.0).collect();
        assert_eq!(former, ["Only water lies <del>&lt;that&gt;</del> way."]);
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(200))]

        #[test]
        fn what_is_unmarked_is_the_same_in_both(old in "[aé ß\n]{0,20}", new in "[aé ß\n]{0,20}") {
            let [gone, come] = changed_words(&old, &new);
            let unmarked = |text, marks| -> String {
                pieces(text, 0, marks).into_iter().filter(|it| !it.1).flat_map(|it| it.0.split_whitespace()).collect()
            };
            assert_eq!(unmarked(&old, &gone), unmarked(&new, &come));
        }
    }
}
