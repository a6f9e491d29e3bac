use super::*;
use crate::diagnostic::Problem;
use crate::model::kinds::tests::story_kinds;
use crate::syntax::words;
use expect_test::{Expect, expect};
use proptest::prelude::*;
use std::fmt::Write;

/// Carries out each line that specifies something, and reads each other line as a literal.
fn run(lines: &str) -> String {
    let (mut kinds, mut literals) = (story_kinds(), Literals::default());
    let mut output = String::new();
    for line in lines.lines().map(str::trim) {
        let words = words(line);
        let outcome = match words.around("specifies") {
            Some((subject, object)) => literals.specify(&mut kinds, subject, object).map(|()| None),
            None => literals.read(&kinds, &words).map(|literal| match literal {
                Some(Literal { kind, value }) if kinds.is_real(&kind) => Some(format!(
                    "{} {:?}",
                    kinds.name(&kind),
                    f32::from_bits(value.cast_unsigned())
                )),
                Some(Literal { kind, value }) => Some(format!("{} {value}", kinds.name(&kind))),
                None => Some("no literal".into()),
            }),
        };
        if let Some(answer) = outcome.unwrap_or_else(|problem| Some(problem.message().code.into()))
        {
            writeln!(output, "{line} => {answer}").unwrap();
        }
    }
    output
}

fn check(lines: &str, expect: Expect) {
    expect.assert_eq(&run(lines));
}

#[test]
fn built_in_literals() {
    check(
        "twelve
        minus 40
        -2147483648
        2147483648
        1.5
        6.02 x 10^23
        1.5E3
        pi
        Pi
        false
        unicode 233
        unicode 70000
        12:01 AM
        9 pm
        0:30 pm
        minus 2 hours one minute",
        expect![[r#"
            twelve => number 12
            minus 40 => number -40
            -2147483648 => number -2147483648
            2147483648 => number-too-large
            1.5 => real number 1.5
            6.02 x 10^23 => real number 6.02e23
            1.5E3 => engineering-notation
            pi => real number 3.1415927
            Pi => no literal
            false => truth state 0
            unicode 233 => unicode character 233
            unicode 70000 => unicode-out-of-range
            12:01 AM => time 1
            9 pm => time 1260
            0:30 pm => no literal
            minus 2 hours one minute => time -121
        "#]],
    );
}

#[test]
fn ordinals() {
    let ordinals = words("third 21st 2nd st 4").iter().map(ordinal).collect::<Vec<_>>();
    assert_eq!(ordinals, [Some(3), Some(21), Some(2), None, None]);
}

#[test]
fn notations_with_parts() {
    check(
        "$9.99 specifies a mass with parts dollars and cents (optional, preamble optional)
        $12.05
        $3
        $1.100
        $-1.00
        -5 ft 11 in specifies a length
        -6 FT 2 in
        6 ft",
        expect![[r#"
            $12.05 => mass 1205
            $3 => mass 300
            $1.100 => part-too-large
            $-1.00 => unit-never-negative
            -6 FT 2 in => length -74
            6 ft => no literal
        "#]],
    );
}

#[test]
fn scaled_notations() {
    check(
        "1m (in metres) or 1 metre (singular) or 2 metres (plural) specifies a length
        3m
        1cm specifies a length scaled down by 100
        1km specifies a length scaled up by 1000
        1 span specifies a length equivalent to 23cm
        3m
        -1.25 metres
        1.255m
        2km
        2 span
        1.0kg specifies a mass
        1g specifies a mass scaled down by 1000
        1 laden specifies a mass offset by 2.5kg
        250g
        2x10^3kg
        -1 laden",
        expect![[r#"
            3m => length 3
            3m => length 300
            -1.25 metres => length -125
            1.255m => unit-too-precise
            2km => length 200000
            2 span => length 46
            250g => mass 0.25
            2x10^3kg => mass 2000.0
            -1 laden => mass 1.5
        "#]],
    );
}

#[test]
fn mistaken_notations() {
    check(
        "1kg specifies a colour
        1kg specifies a number
        1kg specifies a door
        10 minutes specifies a mass
        heavy specifies a mass
        1kg specifies a mass scaled up by 2
        1kg (loudly) specifies a mass
        1kg specifies a mass with parts kilos and grams
        1kg specifies a mass with parts kilos (optional)
        1kg specifies a mass
        1t specifies a mass scaled up by 1.5
        1t specifies a mass scaled at 4
        1t specifies a mass equivalent to 7
        a mass times a whim specifies a mass
        a mass times a text specifies a mass",
        expect![[r#"
            1kg specifies a colour => notation-not-of-a-kind
            1kg specifies a number => notation-of-built-in-kind
            1kg specifies a door => notation-of-named-values
            10 minutes specifies a mass => notation-taken
            heavy specifies a mass => notation-without-number
            1kg specifies a mass scaled up by 2 => scaling-too-soon
            1kg (loudly) specifies a mass => notation-unknown-note
            1kg specifies a mass with parts kilos and grams => notation-parts-miscounted
            1kg specifies a mass with parts kilos (optional) => notation-first-part-optional
            1t specifies a mass scaled up by 1.5 => scaling-needs-real
            1t specifies a mass scaled at 4 => scaled-at-twice
            1t specifies a mass equivalent to 7 => amount-of-wrong-kind
            a mass times a whim specifies a mass => factor-not-a-kind
            a mass times a text specifies a mass => bad-dimensions
        "#]],
    );
}

proptest! {
    #![proptest_config(crate::seeded_cases(64))]

    #[test]
    fn parts_pack_as_digits_do(hours in 0..10_000, minutes in 0..60) {
        let literal = format!("{hours}h{minutes}");
        let packed = format!("{literal} => length {}\n", hours * 60 + minutes);
        prop_assert_eq!(run(&format!("9h59 specifies a length\n{literal}")), packed);
    }
}
