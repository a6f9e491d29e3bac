//! A debug build holds each model to one that is built afresh, so these need only make edits that matter.

use proptest::prelude::*;

use crate::model::assertions::tests::{miniature, report};

/// Each of these reads otherwise after some of [`CHANGES`].
const READERS: &str = "
Section 2 - Readers

The Yard is a room. The crate is in the Hall. The red crate is a closed box.
The lid is a rusty container in the Yard. The lid is part of the crate. The lid is red.
The weight of the lid is the limit. The lid is 3kg. The hook hangs from the lid.
The weight of the hook is 2. The Loft is aloft of the Yard. Some hooks are in the Loft.
The egg hatches is a thing. Waving is folly. The hook is in a container which is rusty.
The Shed is a room The mop hangs from the lid. The span is 1.5E3. The top is the weight.
";

const CHANGES: [&str; 24] = [
    "The Hall is a room.",
    "The Great Hall is a room.",
    "The red crate is a thing.",
    "Section 1 - Crates\n\nThe crate is a thing.",
    "A box is a kind of container.",
    "A box is a kind of value.",
    "A hook is a kind of thing.",
    "A container can be rusty.",
    "Grade is a kind of value. A grade can be rusty.",
    "Colour is a kind of value. The colours are red and blue. A thing has a colour.",
    "A thing has a number called weight.",
    "A thing can be weight.",
    "The limit is always 3.",
    "The limit is always 4.",
    "The limit is a number that varies.",
    "Mass is a kind of value. 1kg specifies a mass.",
    "Hanging relates one thing to one thing. The verb to hang from means the hanging relation.",
    "The verb to hang from means the containment relation.",
    "Aloft is a direction. Alow is a direction.",
    "At the time when the egg hatches: do nothing.",
    "Waving is an action applying to nothing.",
    "Use unabbreviated object names.",
    "Use engineering notation.",
    "Definition: a container is rusty if it is open.",
];

fn story(changes: &[usize]) -> String {
    let opening: String = changes.iter().map(|&it| format!("{}\n\n", CHANGES[it])).collect();
    format!("[]\n\n{opening}{READERS}")
}

/// Edits one story into each of the others in turn.
fn check(versions: &[Vec<usize>]) {
    let mut text = story(&[]);
    let mut edited = miniature(&text);
    for next in versions.iter().map(|changes| story(changes)) {
        edited.replace(&text, &next);
        assert_eq!(report(&edited), report(&miniature(&next)), "from {text}");
        text = next;
    }
}

#[test]
fn each_declaration_reaches_the_sentences_that_it_bears_on() {
    check(&(0..CHANGES.len()).map(|change| vec![4, change]).collect::<Vec<_>>());
}

#[test]
fn a_reading_follows_a_name_that_is_not_among_its_words() {
    let cases = [
        (
            "Mass is a kind of value. 1kg specifies masses. The load is always 3kg.",
            "Mass ",
            "Masses ",
        ),
        (
            "Mass is a kind of value. 1kg or 2kg specifies a mass. The load is always 3kg.",
            "Mass",
            "Heft",
        ),
        (
            "An action is a kind of value. The plan is an action-based rulebook.",
            "An action",
            "A deed",
        ),
    ];
    for (story, old, new) in cases {
        let mut edited = miniature(story);
        edited.replace(old, new);
        assert_eq!(report(&edited), report(&miniature(&story.replacen(old, new, 1))));
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(12))]

    #[test]
    fn no_run_of_edits_leaves_a_reading_stale(
        versions in prop::collection::vec(prop::collection::vec(0..CHANGES.len(), 0..8), 6),
    ) {
        check(&versions);
    }
}
