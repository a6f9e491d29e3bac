use expect_test::expect;

use crate::project::fixture::Fixture;

#[test]
fn mistakes_in_headers_are_reported() {
    let story = "The Loft is a room.

To (count - a number): say \"No words.\"

To stow (load - a gadget): say \"No kind.\"

To decide which K is the favourite: say \"Unbound.\"

To weigh (load - a thing) and (load - a thing): say \"Twice.\"
";
    expect![[""]].assert_eq(&Fixture::built_in(story).errors());
}
