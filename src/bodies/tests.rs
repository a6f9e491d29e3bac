//! The mistakes that are found in bodies, each once and at its own words.

use expect_test::{Expect, expect};

use crate::project::fixture::Fixture;

const WORLD: &str = "The Quay is a room. The oar is in the Quay. The tide is a number that varies.\n\
    A cask is a kind of thing. A cask has a number called weight. A thing can be wet.\n\n";

fn check(source: &str, expect: Expect) {
    let errors = Fixture::built_in(&format!("{WORLD}{source}")).errors();
    expect.assert_eq(&errors.replace("story.ni:", ""));
}

fn check_statements(statements: &[&str], expect: Expect) {
    check(&format!("When play begins:\n\t{}.", statements.join(";\n\t")), expect);
}

#[test]
fn names_and_kinds() {
    let statements = [
        "row the boat",
        "say the rudder",
        "now the tide is \"high\"",
        "now the tide is a thing",
        "if the oar is 3, say \"Three.\"",
        "if the tide is wet, say \"Wet.\"",
        "say the weight of the Quay",
    ];
    check_statements(
        &statements,
        expect![[r#"
        5 `row the boat` unknown-phrase: no phrase is worded like `row the boat`
        6 `rudder` unknown-value: `rudder` is not the name of anything here
        7 `the tide is "high"` incomparable: a number cannot be compared with a text
        8 `the tide is a thing` incomparable: a number cannot be compared with a thing
        9 `the oar is 3` incomparable: a thing cannot be compared with a number
        10 `the tide is wet` adjective-misapplied: a number cannot be `wet`
        11 `the weight of the Quay` property-not-provided: this room has no `weight`
    "#]],
    );
}

#[test]
fn a_failed_let_is_reported_once() {
    check_statements(
        &["let the depth be the fathoms", "say the depth", "now the tide is the depth"],
        expect![[r#"
            5 `the fathoms` unknown-value: `the fathoms` is not the name of anything here
        "#]],
    );
}

#[test]
fn changes_that_cannot_be_made() {
    check_statements(
        &[
            "now 3 is 4",
            "now a thing is wet",
            "now the oar was wet",
            "now the tide is greater than 2",
        ],
        expect![[r#"
            5 `3 is 4` now-impossible: `now` cannot make this so
            6 `a thing is wet` now-impossible: `now` cannot make this so
            7 `the oar was wet` now-not-a-sentence: `now` takes one sentence in the present tense
            8 `the tide is greater than 2` now-impossible: `now` cannot make this so
        "#]],
    );
}

#[test]
fn substitutions() {
    let statements = [
        r#"say "[if the oar is wet]a[if the tide is 1]b""#,
        r#"say "a[end if]""#,
        r#"let T be "[the rudder]""#,
    ];
    check_statements(
        &statements,
        expect![[r#"
        5 `if the tide is 1` say-if-nested: an `[if …]` cannot be inside another
        6 `end if` say-part-stray: this does not belong to the substitution that is open here
        7 `rudder` unknown-value: `rudder` is not the name of anything here
    "#]],
    );
}

#[test]
fn inline_definitions() {
    let source = "To a: (- {-new:bogus} -).\n\nTo b (N - a number): (- print {M}; -).\n\nTo c: (- {-primitive-definition:jam}; -).";
    check(
        source,
        expect![[r#"
        4 `(- {-new:bogus} -)` unknown-bracing: `{-new:bogus}` means nothing in this definition
        6 `(- print {M}; -)` unknown-bracing: `{M}` means nothing in this definition
        8 `(- {-primitive-definition:jam}; -)` unknown-bracing: `{-primitive-definition:jam}` means nothing in this definition
    "#]],
    );
}

#[test]
fn a_description_that_is_passed_on_cannot_borrow_a_local() {
    let source = "To count (D - a description of objects): say the tide.\n\n\
        To try (place - a room):\n\tcount wet things;\n\tcount things in the place.";
    check(
        source,
        expect![[r#"
        8 `things in the place` local-in-description: a description that is used as a value cannot speak of a temporary name
    "#]],
    );
}

#[test]
fn loose_wordings_that_inform_allows() {
    let source = "To say i: say \"italic\".\n\n\
                Instead of taking some wet:\n\tlet I be 2;\n\tsay \"[I]\";\n\tnow the the tide is a tide.";
    check(source, expect![""]);
}

#[test]
fn an_involved_sentence_is_refused_quickly() {
    let sum = vec!["the tide"; 400].join(" plus ");
    let errors =
        Fixture::built_in(&format!("{WORLD}When play begins: say {sum} plus the rudder.")).errors();
    assert!(errors.contains("too-involved"), "{errors}");
}

#[test]
fn a_relation_of_things_serves_where_a_narrower_one_is_asked_about() {
    let fixture = Fixture::built_in(
        "The Hall is a room. Ada is a person. Hiding relates various things to various things.

To seek (name of kind of value L) by (R - relation of things to Ls): say \"Found.\"

When play begins:
\tseek person by the hiding relation;
\tseek number by the hiding relation.",
    );
    expect![[r#"
        story.ni:7 `the hiding relation` wrong-kind: `the hiding relation` is a relation of things, but a relation of things to numbers is needed here
    "#]].assert_eq(&fixture.errors());
}
