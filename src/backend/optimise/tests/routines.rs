//! The passes over one routine.

use expect_test::expect;

use super::*;

fn propagated(routine: &mut Routine, knowledge: &Knowledge) {
    propagation::propagate(routine, knowledge);
    flow::tidy(routine);
}

#[test]
fn tidying_goes_straight_past_jumps() {
    let source = "[ F a; if (a) jump One; return 5; .One; jump Two; print 1; .Two; print 2; ];";
    check_after(
        source,
        |_, _| {},
        |it, _| flow::tidy(it),
        expect![[r#"
        0: jne %0 0 ? 2 : 1
        1: return 5
        2: goto 3
        3: streamnum 2; return 1
        4: return 0
        5: return 1
        --
        0: jne %0 0 ? 2 : 1
        1: return 5
        2: streamnum 2; return 1
    "#]],
    );
}

#[test]
fn a_loop_is_laid_out_with_its_test_at_the_end_too() {
    let source = "[ F a; print 0; while (a-->0 > 3) a = a-->1; return a; ];";
    check_pass(
        source,
        |it, _| flow::lay_out(it),
        expect![[r#"
        0: streamnum 0; goto 1
        1: %1 = aload %0 0; jgt %1 3 ? 3 : 2
        2: return %0
        3: %0 = aload %0 1; goto 1
        --
        0: streamnum 0; goto 1
        1: %1 = aload %0 0; jgt %1 3 ? 3 : 2
        2: return %0
        3: %0 = aload %0 1; %1 = aload %0 0; jgt %1 3 ? 3 : 2
    "#]],
    );
}

#[test]
fn each_depth_of_the_stack_becomes_a_local() {
    let source = "Global g; [ F a; @push g; g = a * 2 + a * 3; if (a) print g; @pull g; ];";
    check_after(
        source,
        |it, _| flow::tidy(it),
        |it, _| unstacking::unstack(it),
        expect![[r#"
        0: sp = copy *g; sp = mul %0 3; sp = mul %0 2; *g = add sp sp; jeq %0 0 ? 2 : 1
        1: streamnum *g; goto 2
        2: *g = copy sp; return 1
        --
        0: %1 = copy *g; %2 = mul %0 3; %3 = mul %0 2; *g = add %3 %2; jeq %0 0 ? 2 : 1
        1: streamnum *g; goto 2
        2: *g = copy %1; return 1
    "#]],
    );
}

#[test]
fn a_stack_whose_depth_varies_is_kept() {
    let source = "[ F a; if (a) @push 7; @push 8; @pull a; return a; ];";
    check_after(
        source,
        |it, _| flow::tidy(it),
        |it, _| unstacking::unstack(it),
        expect![[r#"
        0: jeq %0 0 ? 2 : 1
        1: sp = copy 7; goto 2
        2: sp = copy 8; %0 = copy sp; return %0
        --
        0: jeq %0 0 ? 2 : 1
        1: sp = copy 7; goto 2
        2: sp = copy 8; %0 = copy sp; return %0
    "#]],
    );
}

#[test]
fn constants_and_copies_are_carried_forwards_and_folded() {
    let source = "Array A --> 4; [ F a b c; b = 2; c = a; if (b * 3 > 5) A-->b = c; else print 0; return c + 0; ];";
    check_pass(
        source,
        propagated,
        expect![[r#"
        0: %1 = copy 2; %2 = copy %0; %3 = mul %1 3; jle %3 5 ? 2 : 1
        1: astore A %1 %2; goto 3
        2: streamnum 0; goto 3
        3: %3 = add %2 0; return %3
        --
        0: %1 = copy 2; %2 = copy %0; %3 = copy 6; *A+8 = copy %0; %3 = copy %0; return %0
    "#]],
    );
}

#[test]
fn a_test_is_not_made_twice() {
    let source = "[ F a; if (a > 3) { print 1; if (a <= 3) print 2; } ];";
    check_pass(
        source,
        propagated,
        expect![[r#"
        0: jle %0 3 ? 3 : 1
        1: streamnum 1; jgt %0 3 ? 3 : 2
        2: streamnum 2; return 1
        3: return 1
        --
        0: jle %0 3 ? 2 : 1
        1: streamnum 1; return 1
        2: return 1
    "#]],
    );
}

#[test]
fn what_a_loop_or_a_call_may_change_is_forgotten() {
    let source =
        "Global g; [ F a b c; b = 1; c = 2; g = 3; while (a()) b = b + c; return b + g; ];";
    check_pass(
        source,
        propagated,
        expect![[r#"
        0: %1 = copy 1; %2 = copy 2; *g = copy 3; goto 1
        1: %3 = callf %0; jne %3 0 ? 3 : 2
        2: %3 = add %1 *g; return %3
        3: %1 = add %1 %2; goto 1
        --
        0: %1 = copy 1; %2 = copy 2; *g = copy 3; goto 1
        1: %3 = callf %0; jne %3 0 ? 3 : 2
        2: %3 = add %1 *g; return %3
        3: %1 = add %1 2; goto 1
    "#]],
    );
}

#[test]
fn a_division_by_zero_is_left_to_happen() {
    check_pass(
        "[ F a; a = 0; a = 6 / a; ];",
        simplify,
        expect![[r#"
        0: %0 = copy 0; %0 = div 6 %0; return 1
        --
        0: div 6 0; return 1
    "#]],
    );
}

#[test]
fn what_is_never_used_is_swept_away() {
    let source = "[ F a b c; b = a * 2; c = a(b + 1); b = a + 1; a = b; print a; ];";
    check_pass(
        source,
        |it, _| dead::sweep(it),
        expect![[r#"
        0: %1 = mul %0 2; %3 = add %1 1; %2 = callf %0 %3; %1 = add %0 1; %0 = copy %1; streamnum %0; return 1
        --
        0: %1 = mul %0 2; %3 = add %1 1; callf %0 %3; %0 = add %0 1; streamnum %0; return 1
    "#]],
    );
}

#[test]
fn a_copying_loop_becomes_one_instruction() {
    let source = "[ F from to i; for (i = 0 : i < 64 : i++) to->i = from->i; ];";
    let prepare = |routine: &mut Routine, knowledge: &Knowledge| {
        flow::tidy(routine);
        unstacking::unstack(routine);
        simplify(routine, knowledge);
    };
    check_after(
        source,
        prepare,
        with_block_moves,
        expect![[r#"
        0: %2 = copy 0; goto 1
        1: %3 = aloadb %0 %2; astoreb %1 %2 %3; %2 = add %2 1; jlt %2 64 ? 1 : 2
        2: return 1
        --
        0: %2 = copy 0; %6 = sub %1 %0; jltu %6 64 ? 2 : 1
        1: mcopy 64 %0 %1; return 1
        2: %3 = aloadb %0 %2; astoreb %1 %2 %3; %2 = add %2 1; jlt %2 64 ? 2 : 3
        3: return 1
    "#]],
    );
}

#[test]
fn a_constant_in_an_index_moves_to_the_address() {
    let source = "Array A --> 9; [ F a; A->(a + 1) = A-->(a - 2); ];";
    check_pass(
        source,
        |it, _| indexing::fold_offsets(it),
        expect![[r#"
        0: %1 = sub %0 2; %1 = aload A %1; %2 = add %0 1; astoreb A %2 %1; return 1
        --
        0: %1 = sub %0 2; %1 = aload A-8 %0; %2 = add %0 1; astoreb A+1 %0 %1; return 1
    "#]],
    );
}

#[test]
fn many_cases_are_searched_by_halves() {
    let source = "[ F a; switch (a) { 9, 1, 7: return 10; 4, -2: return 20; 3, 1, 8, 5: return 30; } return 40; ];";
    let pass = |routine: &mut Routine, _: &Knowledge| {
        assert!(switches::bisect(routine));
        flow::tidy(routine);
    };
    check_pass(
        source,
        pass,
        expect![[r#"
        0: jeq %0 9 ? 12 : 1
        1: jeq %0 1 ? 12 : 2
        2: jeq %0 7 ? 12 : 3
        3: jeq %0 4 ? 11 : 4
        4: jeq %0 -2 ? 11 : 5
        5: jeq %0 3 ? 10 : 6
        6: jeq %0 1 ? 10 : 7
        7: jeq %0 8 ? 10 : 8
        8: jeq %0 5 ? 10 : 9
        9: return 40
        10: return 30
        11: return 20
        12: return 10
        --
        0: jge %0 5 ? 7 : 1
        1: jge %0 3 ? 4 : 2
        2: jeq %0 -2 ? 6 : 3
        3: jeq %0 1 ? 13 : 12
        4: jeq %0 3 ? 14 : 5
        5: jeq %0 4 ? 6 : 12
        6: return 20
        7: jge %0 8 ? 10 : 8
        8: jeq %0 5 ? 14 : 9
        9: jeq %0 7 ? 13 : 12
        10: jeq %0 8 ? 14 : 11
        11: jeq %0 9 ? 13 : 12
        12: return 40
        13: return 10
        14: return 30
    "#]],
    );
}

#[test]
fn values_that_are_used_once_go_back_on_the_stack() {
    let source = "[ F a b; b = a * 2; return (a + 1) * (b + b) - a(1, 2, 3, b); ];";
    let pass = |routine: &mut Routine, _: &Knowledge| {
        restacking::push_arguments(routine);
        dead::sweep(routine);
        restacking::restack(routine);
    };
    check_after(
        source,
        |it, knowledge| {
            flow::tidy(it);
            unstacking::unstack(it);
            simplify(it, knowledge);
        },
        pass,
        expect![[r#"
        0: %1 = mul %0 2; %2 = callf %0 1 2 3 %1; %3 = add %1 %1; %4 = add %0 1; %3 = mul %4 %3; %2 = sub %3 %2; return %2
        --
        0: %1 = mul %0 2; sp = copy %1; sp = copy 3; sp = copy 2; sp = copy 1; sp = call %0 4; sp = add %1 %1; sp = add %0 1; sp = mul sp sp; sp = sub sp sp; return sp
    "#]],
    );
}

#[test]
fn locals_share_places_and_parameters_keep_theirs() {
    let source = "[ F unused a b c; b = a * 2; print b, b; c = a * 3; print c, c; ];";
    check_pass(
        source,
        |it, _| frames::pack(it),
        expect![[r#"
        0: %2 = mul %1 2; streamnum %2; streamnum %2; %3 = mul %1 3; streamnum %3; streamnum %3; return 1
        --
        0: %0 = mul %1 2; streamnum %0; streamnum %0; %0 = mul %1 3; streamnum %0; streamnum %0; return 1
    "#]],
    );
}

#[test]
fn operands_and_branches_are_as_short_as_they_can_be() {
    let (program, name) = program("Constant K = 5; Global g; [ F a; if (a == K) print g; ];");
    let variables = [(program.plugs.item(Symbol::plug("g")).unwrap(), 8)].into_iter().collect();
    let after = encoding::encode(&prepared((name, &program.items[name])).unwrap(), &variables);
    let both = format!("{:02x?}\n{:02x?}", program.items[name].bytes, after.bytes);
    expect![[r#"
        [c1, 04, 01, 00, 00, 25, 39, 02, 00, 00, 00, 00, 05, 00, 08, 71, 07, 00, 00, 00, 00, 31, 01, 01]
        [c1, 04, 01, 00, 00, 25, 19, 01, 00, 05, 01, 71, 0d, 08, 31, 01, 01]"#]].assert_eq(&both);
}

#[test]
fn a_branch_is_widened_as_far_as_it_has_to_reach() {
    for count in [1, 41, 42, 43, 12_000] {
        let source = format!(
            "[ F a; if (a) {{ {} }} print 2; ]; Array Input --> 0 1;",
            "print a;".repeat(count)
        );
        let shown = played(&format!(
            "{source} [ Test i; for (: i < 2 : i++) (F + 0 * random(1))(Input-->i); ];"
        ));
        assert_eq!(shown.trim(), format!("2{}2", "1".repeat(count)));
    }
}

#[test]
fn what_cannot_be_lifted_is_kept_as_it_is() {
    let source = "Global g = 1;
        [ Throw token; g = 2; @throw 7 token; ];
        [ Catch token; @catch token ?Try; return token; .Try; Throw(token); ];
        [ Half; @copyb 1 g; ];
        [ Test; print Catch(), g; Half(); print \" \", g; ];";
    expect!["72 16777218"].assert_eq(&played(source));
}
