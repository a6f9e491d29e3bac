//! Which edits build the model again, and that no edit leaves it stale or makes it panic.

use proptest::prelude::*;

use super::{miniature, report};
use crate::model;
use crate::project::fixture::Fixture;

const STORY: &str = r#"
The Hall is a room. "Bare boards."
The lamp is in the Hall. The description of the lamp is "Brass.".
The description of the lamp is "Brass." .

To polish (item - a thing):
	let the shine be 1.

Table of Sums
amount
12
"#;

/// Whether the edit runs `query`, for someone who asks for the model's findings.
fn runs(query: &str, old: &str, new: &str) -> bool {
    let mut fixture = miniature(STORY);
    model::findings(fixture.db());
    let (_, executions) = fixture.after_replacing((old, new), |it| model::findings(it.db()).len());
    executions.iter().any(|execution| execution.query == query)
}

#[test]
fn only_a_declaration_builds_the_model_again() {
    assert!(!runs("world_model", "Bare boards", "Polished [if true]boards[end if]"));
    assert!(!runs("world_model", "shine be 1", "gleam be 2"));
    assert!(!runs("world_model", "(item - a thing)", "(item - a room) well"));
    assert!(!runs("world_model", "12", "13\n14"));
    assert!(!runs("world_model", "The lamp is", "[A comment.]\n\nThe lamp  is"));
    assert!(runs("world_model", "The lamp is", "The lamp and the mat are"));
}

#[test]
fn two_texts_are_compared_apart_from_the_model() {
    assert!(!runs("world_model", "Brass", "Tin"));
    let mut fixture = miniature(STORY);
    assert_eq!(model::findings(fixture.db()).len(), 0);
    fixture.replace("Brass", "Tin");
    assert_eq!(model::findings(fixture.db()).len(), 1);
}

/// A library whose one body names its one object.
const STANDARD_RULES: &str = r#"
//- internal/Inter/WorldModelKit/kit_metadata.json
{"needs": [{"need": {"type": "extension", "title": "Standard Rules", "author": "Graham Nelson"}}]}
//- internal/Extensions/Graham Nelson/Standard Rules.i7x
Standard Rules by Graham Nelson begins here.

Section 1 - Marks

The buoy is an object.

Section 2 - Mooring

A float is a kind of object.

To circle (mark - an object): (- {mark}; -).

To moor: circle the buoy.

Standard Rules ends here.
"#;

#[test]
fn a_new_object_with_the_librarys_words_checks_none_of_its_bodies() {
    let mut fixture = Fixture::new(&format!("The oar is an object.{STANDARD_RULES}"));
    assert_eq!(fixture.errors(), "");
    let (_, executions) = fixture.after_replacing(("oar", "circle of the moor"), Fixture::errors);
    assert_eq!(executions.iter().filter(|it| it.query.ends_with("_body")).count(), 0);
}

/// What a story then prints as it begins, and how many of its own rules and the library's an edit checks again.
fn after_editing(story: &str, old: &str, new: &str) -> (String, usize) {
    let mut fixture = Fixture::built_in(&format!("The Quay is a room.\n\n{story}"));
    fixture.errors();
    let (played, executions) = fixture.after_replacing((old, new), |it| it.played(""));
    (played, executions.iter().filter(|it| it.query == "rule_body").count())
}

#[test]
fn a_notation_checks_only_the_bodies_that_could_be_written_in_it() {
    let story =
        "A depth is a kind of value. A fare is a kind of value. $9 specifies a fare. [More.]

When play begins: say \"<[3fm plus 4fm]>\".";
    let with = |more| after_editing(&[story, more].concat(), "[More.]", "10fm specifies a depth.");
    let (played, checked) = with("");
    assert!(played.contains("<7fm>"), "{played}");
    assert_eq!(with("\n\nEvery turn: say \"[$2] for [7] stops.\".").1, checked);
}

#[test]
fn a_say_phrase_with_no_word_checks_only_the_bodies_that_say_a_bare_value() {
    let story = "The oar is in the Quay. [More.]

When play begins: say \"<[oar]>\".

When play begins: say \"[the oar][line break]\".";
    let with = |more| {
        after_editing(
            &[story, more].concat(),
            "[More.]",
            "\n\nTo say (it - a thing): say \"thing\".",
        )
    };
    let (played, checked) = with("");
    assert!(played.contains("<thing>"), "{played}");
    assert_eq!(with("\n\nEvery turn: say \"[The oar] drifts.\".").1, checked);
}

#[test]
fn the_library_names_what_is_declared_in_place_of_its_section() {
    let story = "Section 1 - Bells (in place of Section 1 - Marks in Standard Rules by Graham Nelson)\n\n\
        The bell buoy is an object.";
    assert_eq!(Fixture::new(&format!("{story}{STANDARD_RULES}")).errors(), "");
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    for link in ["a box in ", "a kind of ", "a thing called ", "a list of ", "the size of ", "{ "] {
        let story = format!("A thing has a number called size. X is {}Y.", link.repeat(3000));
        report(&miniature(&story));
    }
    let nest: String = (0..3000).map(|it| format!("B{} is in B{it}. ", it + 1)).collect();
    report(&miniature(&format!("B0 is a room. {nest}")));
}

/// Pieces of sentences, divided by `|`.
const NOUNS: &str = "the Hall|the box|it|they|Ada|the player|yourself|a door|a room|a person|\
    every thing|every room|two containers|something open|north|here|nowhere|nothing|everywhere|\
    a kind|a kind of value|a kind of thing|colour|a colour|red|a number that varies|3|{1, 2}|\
    \"text\"|the description|the description of the box|an action applying to one thing|a scene|\
    a rulebook|an activity|a region|a backdrop|a direction|closed|either|(|)|the|one thing|\
    various people|the carrying relation|the verb to hum|the Table of Sums";
const JOINTS: &str = "is|are|is|is usually|is always|is never|has|can be|is in|is on|is part of|\
    is north of|carries|wears|relates|means|specifies|begins when|are defined by|to|and|,|called|\
    with|or|which is|of|translates into Inter as";

fn piece(pieces: &'static str) -> impl Strategy<Value = &'static str> {
    prop::sample::select(pieces.split('|').collect::<Vec<_>>())
}

fn sentence() -> impl Strategy<Value = String> {
    let rest = prop::collection::vec((piece(JOINTS), piece(NOUNS)), 1..3);
    (piece(NOUNS), rest).prop_map(|(first, rest)| {
        let rest: String = rest.iter().map(|(joint, noun)| format!(" {joint} {noun}")).collect();
        format!("{first}{rest}.\n")
    })
}

proptest! {
    #![proptest_config(crate::seeded_cases(64))]

    #[test]
    fn an_edited_story_has_the_model_of_a_fresh_one(
        sentences in prop::collection::vec(sentence(), 1..12),
        added in sentence(),
    ) {
        let story = format!("{STORY}\n[]\n{}", sentences.concat());
        let mut edited = miniature(&story);
        report(&edited);
        edited.replace("[]\n", &added);
        prop_assert_eq!(report(&edited), report(&miniature(&story.replacen("[]\n", &added, 1))));
    }
}

/// How much the model works on after a sentence is put at the top of a story with so many rooms.
fn work_after(sentence: &str, rooms: usize) -> usize {
    let room = |it| format!("Cell{it} is a room. A box called crate{it} is here. It is open.\n\n");
    let rooms: String = (0..rooms).map(room).collect();
    let mut fixture = miniature(&format!("A box is a kind of container.\n\n[]\n\n{rooms}"));
    fixture.replace("[]", sentence);
    assert_eq!(fixture.errors(), "");
    model::world_model(fixture.db()).work_done
}

#[test]
fn the_model_works_on_little_more_in_a_story_ten_times_the_size() {
    let sentences = [
        "The Quay is a room. The oar is here.",
        "A tub is a kind of box.",
        "A thing can be tarred.",
        "The tally is a number that varies. The tally is 2.",
        "Rowing is an action applying to nothing.",
        "Towing relates one thing to one thing. The verb to tow means the towing relation.",
    ];
    // Where a step ends is a matter of chance, so the work is not exactly the same.
    let [small, large] = [40, 400].map(|rooms| sentences.map(|it| work_after(it, rooms)));
    assert!(large.iter().sum::<usize>() < 2 * small.iter().sum::<usize>(), "{small:?} {large:?}");
}
