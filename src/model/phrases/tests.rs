use expect_test::expect;

use crate::project::fixture::Fixture;

#[test]
fn mistakes_in_headers_are_reported() {
    let story = "The Loft is a room.

To (count - a number): say \"No words.\"

To stow (load - a gadget): say \"No kind.\"

To decide which K is the favourite: say \"Unbound.\"
";
    expect![[r#"
        story.ni:3 `To (count - a number)` phrase-without-words: this phrase has no fixed word by which to use it
        story.ni:5 `(load - a gadget)` phrase-token-unknown: `a gadget` does not describe a value
        story.ni:7 `To decide which K is the favourite` kind-variable-undeclared: no token says what the kind variable K is
    "#]].assert_eq(&Fixture::built_in(story).errors());
}
