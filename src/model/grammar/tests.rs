use expect_test::expect;

use super::grammar;
use crate::model::model;
use crate::model::world::Subject;
use crate::project::fixture::Fixture;

const LOFT: &str =
    "The Loft is a room. The kite is in the Loft. Flying is an action applying to one thing.\n";

#[test]
fn a_property_names_a_thing_by_itself_only_if_it_describes_it() {
    let story = "The kite can be torn. The kite can be red.
Understand the torn property as describing the kite. Understand the red property as referring to the kite.";
    let fixture = Fixture::built_in(&format!("{LOFT}{story}"));
    let kite = model(fixture.db()).instances.iter().last().unwrap().id;
    let visible = grammar(fixture.db()).visibilities(Subject::Instance(kite));
    assert_eq!(visible.iter().map(|it| it.suffices).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn mistakes_in_grammar_are_reported() {
    let story = r#"Understand "fly [something]" as flying.
Understand "fly [something] at [something]" as flying.
Understand "fly [nonsense]" as flying.
Understand "fly/loft [something]" as flying.
Understand "soar" as soaring.
Understand "toy" as the kite when the wind is up.
Understand the command "hoist" as "raise".
"#;
    expect![[r#"
        story.ni:3 `"fly [something] at [something]"` understand-misfits-action: the tokens of this line do not suit Flying, which applies to an object
        story.ni:4 `nonsense` unknown-token: `[nonsense]` is not a token
        story.ni:5 `"fly/loft [something]"` understand-slashed-command: the first word of a command cannot be one of several choices
        story.ni:6 `soaring` understand-as-unknown: `soaring` is not something that words can be understood as
        story.ni:7 `the wind` unknown-value: `the wind` is not the name of anything here
        story.ni:8 `"hoist"` command-unknown: "raise" is not a command that is understood so far
    "#]].assert_eq(&Fixture::built_in(&format!("{LOFT}{story}")).errors());
}
