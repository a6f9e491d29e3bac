//! The passes over a whole story.

use expect_test::expect;

use super::*;

const WORLD: &str = "Property weight; Property hue; Attribute damp;
    Class Boat with weight 1; Class Skiff class Boat;
    Object tern class Skiff with hue 3 4, has damp; Object gull class Boat with weight 9;
    Object auk class Boat; Object loon class Boat; Object swan class Boat; Object teal class Boat;
    Object smew class Boat; Object coot class Boat; Object quay;";

#[test]
fn an_array_that_is_only_read_is_a_table() {
    let source = "Array Read --> 5 6; Array Lent --> 7 8; Array Passed --> 9 10; Global g;
        [ Second array; return array-->1; ]; [ Keep array; g = array; ];
        [ F; Keep(Lent); print Read-->1, Lent-->1, Second(Passed); ];";
    check_story(
        source,
        expect![[r#"
        0: callf Keep Lent; %0 = aload Read 1; streamnum %0; %0 = aload Lent 1; streamnum %0; %0 = callf Second Passed; streamnum %0; return 1
        --
        0: *g = copy Lent; streamnum 6; streamnum *Lent+4; streamnum 10; return 1
    "#]],
    );
}

#[test]
fn variables_that_only_save_one_another_are_constant() {
    let source = "Global tracing; Global saved; Global depth; Global count;
        [ F rule old; old = tracing; saved = tracing; if (tracing) depth = 1; count++; rule();
          tracing = old; print saved, depth, count; ];";
    check_story(
        source,
        expect![[r#"
        0: %1 = copy *tracing; *saved = copy *tracing; jeq *tracing 0 ? 2 : 1
        1: *depth = copy 1; goto 2
        2: *count = add *count 1; callf %0; *tracing = copy %1; streamnum *saved; streamnum *depth; streamnum *count; return 1
        --
        0: *count = add *count 1; callf %0; streamnum 0; streamnum *depth; streamnum *count; return 1
    "#]],
    );
}

#[test]
fn a_variable_whose_address_is_taken_may_change() {
    let source = "Global g; Array Where --> [ g; ]; [ F; Where-->0-->0 = 4; return g; ];";
    check_story(
        source,
        expect![[r#"
        0: %0 = aload Where 0; astore %0 0 4; return *g
        --
        0: *g = copy 4; return 4
    "#]],
    );
}

#[test]
fn more_is_inlined_in_a_loop() {
    let source = "[ Twice a; return 2 * a; ]; [ Least a b; if (a < b) return a; return b; ];
        [ F a; print Twice(a), Least(a, 1); while (a) a = Least(a - 1, 9); ];";
    check_story(
        source,
        expect![[r#"
            0: %1 = callf Twice %0; streamnum %1; %1 = callf Least %0 1; streamnum %1; jne %0 0 ? 1 : 2
            1: %1 = sub %0 1; %0 = callf Least %1 9; jne %0 0 ? 1 : 2
            2: return 1
            --
            0: %3 = mul 2 %0; streamnum %3; jge %0 1 ? 2 : 1
            1: %1 = copy %0; goto 3
            2: %1 = copy 1; goto 3
            3: streamnum %1; jne %0 0 ? 4 : 6
            4: %1 = sub %0 1; jge %1 9 ? 7 : 5
            5: %0 = copy %1; jne %1 0 ? 4 : 6
            6: return 1
            7: %0 = copy 9; goto 4
        "#]],
    );
}

#[test]
fn a_routine_that_calls_itself_is_inlined_no_further() {
    check_story(
        "[ F a; while (a > 9) a = F(a / 2); return a; ];",
        expect![[r#"
        0: jgt %0 9 ? 1 : 2
        1: %1 = div %0 2; %0 = callf F %1; jgt %0 9 ? 1 : 2
        2: return %0
        --
        0: jgt %0 9 ? 1 : 2
        1: %1 = div %0 2; %0 = callf F %1; jgt %0 9 ? 1 : 2
        2: return %0
    "#]],
    );
}

#[test]
fn a_hot_routine_is_copied_for_a_constant_and_its_call_made_direct() {
    let source = "[ Ebb; print 1, 2; ]; [ Flow; print 3, 4; ]; Array Books --> [ Ebb; Flow; 0; ];
        [ FollowRulebook book; if (Books-->book) return (Books-->book)(); rfalse; ];
        [ F a; while (a--) { FollowRulebook(1); FollowRulebook(2); } FollowRulebook(a); ];";
    check_story(
        source,
        expect![[r#"
        0: goto 1
        1: %1 = copy %0; %0 = add %0 -1; jne %1 0 ? 3 : 2
        2: callf FollowRulebook %0; return 1
        3: callf FollowRulebook 1; callf FollowRulebook 2; goto 1
        --
        0: goto 1
        1: %1 = copy %0; %0 = add %0 -1; jne %1 0 ? 3 : 2
        2: callf FollowRulebook %0; return 1
        3: streamnum 3; streamnum 4; goto 1
    "#]],
    );
}

#[test]
fn what_is_asked_of_a_known_object_is_answered() {
    let source = format!(
        "{WORLD} [ F; gull.weight = tern.weight; print tern ofclass Boat, gull ofclass Skiff, gull provides hue; ];"
    );
    check_story(
        &source,
        expect![[r#"
        0: %0 = callf Veneer__ReadNumbered tern 3; callf Veneer__Write gull weight %0; %0 = callf Veneer__OfClass tern Boat; streamnum %0; %0 = callf Veneer__OfClass gull Skiff; streamnum %0; %0 = callf Veneer__Provides gull hue; streamnum %0; return 1
        --
        0: *new+284 = copy *new+248; streamnum 1; streamnum 0; streamnum 0; return 1
    "#]],
    );
}

#[test]
fn what_is_asked_of_any_object_takes_no_search() {
    check_story(
        &format!("{WORLD} [ F a; while (a ofclass Skiff) a = a.weight; ];"),
        expect![[r#"
        0: goto 1
        1: %1 = callf Veneer__OfClass %0 Skiff; jne %1 0 ? 3 : 2
        2: return 1
        3: %0 = callf Veneer__ReadNumbered %0 3; goto 1
        --
        0: goto 1
        1: %6 = sub %0 new; jgeu %6 540 ? 3 : 2
        2: %9 = aloadb new %6; %10 = aloadbit new %9; jne %10 0 ? 6 : 5
        3: jeq %0 0 ? 9 : 4
        4: %8 = callf Veneer__OfClass %0 new+180; jne %8 0 ? 6 : 5
        5: return 1
        6: %7 = sub %0 new; jltu %7 540 ? 8 : 7
        7: %0 = callf Veneer__ReadNumbered %0 3; goto 1
        8: %0 = aload %0 8; goto 1
        9: return 1
    "#]],
    );
}

#[test]
fn what_is_no_object_is_answered_for_as_before() {
    let source = format!(
        "{WORLD} Array Things --> [ tern; gull; quay; Boat; Class; 0; 7; -1; Test; \"oar\"; Things; ];
        [ Test i x; for (: i < 11 : i++) {{ x = Things-->i;
            print x ofclass Boat, x ofclass Object, (x + 4) ofclass Boat, x provides hue, x provides damp;
            print \" \", x.#hue, x.#weight, x.&hue ~= 0, \" \"; x.weight = 5; print x.weight, \"^\"; }} ];"
    );
    expect![[r#"
        11011 841 5
        11001 040 5
        01001 000 0
        00000 000 0
        00000 000 0
        00000 000 
        [** Programming error: tried to find the "." of (something) **]
        0
        00000 000 
        [** Programming error: tried to find the "." of (something) **]
        0
        00000 000 
        [** Programming error: tried to find the "." of (something) **]
        0
        00000 000 
        [** Programming error: tried to find the "." of (something) **]
        0
        00000 000 
        [** Programming error: tried to find the "." of (something) **]
        0
        00000 000 
        [** Programming error: tried to find the "." of (something) **]
        0
    "#]]
    .assert_eq(&played(&source));
}

#[test]
fn there_can_be_more_shapes_than_a_byte_counts() {
    let objects: String =
        (0..300).map(|it| format!("Class C{it}; Object o{it} class C{it};")).collect();
    let source = format!(
        "{objects} [ Test x n; objectloop (x) {{ n++; if (x ofclass C2 or C299) print n, \" \"; }} ];"
    );
    expect!["3 300 "].assert_eq(&played(&source));
}

#[test]
fn only_what_can_change_is_in_ram() {
    let source = format!(
        "Array Steady --> {}; [ Test i; for (: i < 900 : i++) print Steady-->i; ];",
        "1 ".repeat(900)
    );
    let [plain, optimised] = [false, true].map(|it| {
        let file = file(&source, it);
        let word = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        word(4) - word(2)
    });
    assert!(optimised + 3000 < plain, "{optimised} and {plain}");
}

#[test]
fn a_routine_with_a_kits_name_and_other_code_is_left_alone() {
    let source = "[ FlexSize block; return block + 1; ]; [ F a; return FlexSize(a); ];";
    check_story(
        source,
        expect![[r#"
        0: %1 = callf FlexSize %0; return %1
        --
        0: %3 = add %0 1; return %3
    "#]],
    );
}

#[test]
fn a_fingerprint_is_of_the_code_and_not_of_its_spelling() {
    let print = |source: &str| {
        let abi = Abi::of(Default::default());
        let compiled = i6::compile(
            source,
            Symbol::module("kit"),
            &mut abi.own_architecture(),
            &mut Standalone,
        );
        match &Unit::new(&compiled.package, Build::Release).definitions[0].body {
            crate::backend::glulx::Body::Function(chunk) => fingerprint(chunk),
            other => panic!("{other:?}"),
        }
    };
    let original = print("[ F a; return a + Tide; ];");
    assert_eq!(print("[ F level;  ! a comment\n return level+Tide; ];"), original);
    assert_ne!(print("[ F a; return a + Wind; ];"), original);
    assert_ne!(print("[ F a; return a - Tide; ];"), original);
}
