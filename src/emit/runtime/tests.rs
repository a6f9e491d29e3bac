//! Declarations at run time, seen by playing stories on the built-in library.

use expect_test::{Expect, expect};

use crate::emit::Edition;
use crate::play::{Machine, transcript};
use crate::project::fixture::Fixture;

/// Checks what `rule` prints when play begins.
fn check(declarations: &str, rule: &str, expected: Expect) {
    let fixture = Fixture::built_in(&format!(
        "The Hall is a room. {declarations}\n\nWhen play begins:\n{rule}\n\tsay \"§\"."
    ));
    let (diagnostics, story) = fixture.build(&Edition::default());
    assert_eq!(diagnostics.iter().map(|it| &it.message.headline).collect::<Vec<_>>(), [""; 0]);
    let played = transcript(&mut Machine::new(&story.unwrap(), "".as_ref(), 1).unwrap(), "");
    expected.assert_eq(played.split('§').next().unwrap());
}

#[test]
fn each_object_has_its_own_copy_of_an_inherited_text() {
    check(
        "A coin is a kind of thing. The description of a coin is usually \"dull\". The penny and the groat are coins.",
        "\tnow the description of the penny is \"bright\";\n\tsay \"[description of the penny] [description of the groat]\";",
        expect!["bright dull"],
    );
}

#[test]
fn named_values_have_properties_and_are_looped_over_in_order() {
    check(
        "Colour is a kind of value. The colours are red, green and blue. A colour has a number called rank. \
         The rank of a colour is usually 1. The rank of green is 5. A colour can be warm. Red is warm.",
        "\tincrease the rank of blue by 2;\n\trepeat with hue running through colours:\n\
         \t\tsay \"[hue] [rank of hue][if hue is warm] warm[end if], \";",
        expect!["red 1 warm, green 5, blue 3, "],
    );
}

#[test]
fn loops_follow_the_object_tree() {
    check(
        "The Yard is north of the Hall. The rake is in the Yard. The hat is in the Hall.",
        "\trepeat with item running through things:\n\t\tsay \"[item], \";\n\tsay \"[the room south from the Yard]\";",
        expect!["yourself, hat, rake, the Hall"],
    );
}

#[test]
fn an_inclusion_names_what_the_story_declares_and_adds_to_a_kind() {
    check(
        "The tally is a number that varies. The tally is 4. The urn is in the Hall.\n\n\
         Include (- with depth 3 -) when defining a thing.\n\n\
         Include (- [ Sounding; return (+ the urn +).depth + (+ the tally +); ]; -).\n\n\
         To decide which number is the sounding: (- Sounding() -).",
        "\tsay \"[the sounding]\";",
        expect!["7"],
    );
}
