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
    expect![[r#"
        story.ni:3 `Equation 1` equation-sides-differ: one side of this equation is a length, and the other a number
        story.ni:7 `Equation 2` equation-bad-arithmetic: this equation combines a length with a number in a way that has no meaning
        story.ni:11 `Equation 3` equation-malformed: this equation has an operator or a bracket out of place
        story.ni:15 `Equation 4` equation-not-one-equals: an equation has exactly one `=`, outside all brackets
        story.ni:19 `Equation 5` equation-symbol-unknown: `Q` is not a symbol of this equation
        story.ni:23 `Equation 6` equation-operator-unknown: `!` means nothing in an equation
    "#]].assert_eq(&Fixture::built_in(&story).errors());
}
