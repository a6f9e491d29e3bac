use expect_test::expect;

use crate::project::fixture::Fixture;

#[test]
fn mistakes_in_equations_are_reported() {
    let equations = ["L = N", "L + N = L", "L = (L", "L = L = L", "L = Q", "L = L ! L"];
    let mut story =
        "The Loft is a room. A length is a kind of value. 1m specifies a length.\n".to_owned();
    for (number, equation) in (1..).zip(equations) {
        story +=
            &format!("\nEquation {number}\n\t{equation}\nwhere L is a length and N is a number.\n");
    }
    expect![[""]].assert_eq(&Fixture::built_in(&story).errors());
}
