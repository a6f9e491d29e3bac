//! The phrases that come with declarations: a unit's parts and ways to say it, and a scene's ends.

use crate::model::kinds::Kinds;
use crate::model::literals::{Literals, Notation};
use crate::model::world::Model;
use crate::syntax::Words;

/// A header, and the Inform 6 notation that defines it.
pub(super) type Generated = (String, String);

pub(super) fn unit_phrases(kinds: &Kinds, literals: &Literals) -> Vec<Generated> {
    let mut phrases = Vec::new();
    for notation in literals.notations() {
        let kind = kinds[notation.kind].name.as_str();
        if notation.is_primary {
            phrases.extend(part_phrases(kind, notation).into_iter().flatten());
        }
        if literals
            .notations_of(notation.kind)
            .next()
            .is_some_and(|first| std::ptr::eq(first, notation))
        {
            phrases.extend((1..).zip(literals.notation_names(notation.kind)).map(
                |(number, name)| {
                    (
                        format!("To say (val - {kind}) {name}"),
                        format!("{{-printing-routine:{kind}}}({{val}}, {number});"),
                    )
                },
            ));
        }
    }
    phrases
}

/// `the Feast ended badly`, and `the Feast did not end badly`, for each end that has a name.
pub(super) fn scene_phrases(model: &Model) -> Vec<Generated> {
    let mut phrases = Vec::new();
    for scene in &model.scenes {
        let name = model.instances[scene.instance].name.spelled();
        for (number, end) in scene.ends.iter().enumerate().filter(|(_, end)| !end.name.is_empty()) {
            let tests =
                [("ended", format!("== {number}")), ("did not end", format!("~= 0 or {number}"))];
            phrases.extend(tests.map(|(verb, test)| {
                let header = format!("To decide if (S - {name}) {verb} {}", end.name.spelled());
                (header, format!("(scene_latest_ending-->({{S}} - 1) {test})"))
            }));
        }
    }
    phrases
}

/// `cents part of (price)` for each part, and `price with dollars part (N) cents part (M)`.
fn part_phrases(kind: &str, notation: &Notation) -> Option<Vec<Generated>> {
    let mut phrases = Vec::new();
    let (mut tokens, mut terms) = (Vec::new(), Vec::new());
    for (index, part) in notation.parts.iter().enumerate() {
        let (name, multiplier) = (part.name.as_ref()?, part.multiplier);
        let within_range = if index == 0 { String::new() } else { format!("%{}", part.range) };
        phrases.push((
            format!("To decide which number is {name} part of (full - {kind})"),
            format!("(({{full}}/{multiplier}){within_range})"),
        ));
        tokens.push(format!("{name} part (part{index} - a number)"));
        terms.push(format!("{multiplier}*{{part{index}}}"));
    }
    let header = format!("To decide which {kind} is {kind} with {}", tokens.join(" "));
    phrases.push((header, format!("({})", terms.join(" + "))));
    Some(phrases)
}
