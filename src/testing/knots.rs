//! How the knots of a Skein are played, and their replies compared.

use super::threads::Pauses;
use crate::play::{Gesture, Key};
use crate::skein::{Knot, Skein};

pub(crate) fn pauses_of(skein: &Skein) -> Pauses {
    if skein.has_keys { Pauses::Answered } else { Pauses::Passed }
}

/// A key that has been pressed is kept as its name in square brackets.
pub(crate) fn command(knot: &Knot) -> String {
    let key = knot.command.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let key = key.and_then(|name| Key::named(if name == "enter" { "return" } else { name }));
    key.map_or_else(|| knot.command.clone(), |key| Gesture::Key(key).to_string())
}

/// Without what changes from one application or build to the next: spacing, the last prompt, and
/// the part of the banner that has the date and the compiler.
pub(crate) fn essence(text: &str) -> String {
    let lines = text.trim_end().trim_end_matches('>').lines().map(|line| {
        let line = line.split_once(" / Serial number ").map_or(line, |(release, _)| release);
        line.split_whitespace().collect::<Vec<_>>().join(" ")
    });
    lines.filter(|line| !line.is_empty()).map(|line| line + "\n").collect()
}
