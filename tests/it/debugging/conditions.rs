//! The values that `:why` gives under a condition.

use expect_test::expect;

use super::{asked, lighthouse, played};

#[test]
fn a_random_value_is_the_one_that_the_story_drew() {
    let more = "To decide which number is the roll:
\tlet R be a random number between 1 and 1000; say \"Rolled [R].\"; decide on R.
Dice is a scene. Dice begins when a random chance of 99 in 100 succeeds and the roll is 0.
Before waiting when the roll is 0 or the roll is -1 (this is the twice rule): say 1.
Before waiting when the roll is the roll (this is the pair rule): say 2.";
    let typed = "z / :why dice / :why twice / :why pair";
    expect![[r#"
        >z
        Rolled 779.
        Rolled 554.
        Rolled 158.
        Rolled 47.
        A moment goes by.
        Rolled 839.
        Rolled 589.
        >:why dice
        Dice did not begin in that turn: `a random chance of 99 in 100 succeeds and the roll is 0` (story.ni:49) was false.
        The roll was 589.
        >:why twice
        twice rule (story.ni:50) did not run.
            It was tried for waiting, but `the roll is 0 or the roll is -1` was false.
            The roll was 158.
            The roll was 47.
        >:why pair
        pair rule (story.ni:51) did not run.
            It was tried for waiting, but `the roll is the roll` was false.
        >
    "#]].assert_eq(&played(&lighthouse(more), &["--fixed-random"], typed));
}

#[test]
fn a_condition_is_gone_into_only_as_far_as_the_story_went() {
    let more = "Gale is a scene. Gale begins when the chimes is 9.
Lull is a scene. Lull begins when Gale is happening and the chimes is 3.
Echo is a scene. Echo begins when the chimes was 7.";
    expect![[r#"
        >z
        A moment goes by.
        >:why lull
        Lull did not begin in that turn: `Gale is happening and the chimes is 3` (story.ni:48) was false.
        Gale was not happening.
        >:why echo
        Echo did not begin in that turn: `the chimes was 7` (story.ni:49) was false.
        >
    "#]].assert_eq(&asked(more, "z / :why lull / :why echo"));
}

#[test]
fn a_claim_about_many_things_names_one_that_settles_it() {
    let more = "A thing has a number called weight. The weight of the bell is 4.
Before waiting when every room is visited (this is the tour rule): say 1.
Before waiting when no thing is hot (this is the chill rule): say 2.
Before waiting when a hot thing (called the load) is in the Quay and the weight of the load is 5 (this is the haul rule): say 3.";
    expect![[r#"
        >z
        A moment goes by.
        >:why tour
        tour rule (story.ni:48) did not run.
            It was tried for waiting, but `every room is visited` was false.
            The Tower was unvisited.
        >:why chill
        chill rule (story.ni:49) did not run.
            It was tried for waiting, but `no thing is hot` was false.
            The brass lamp was hot.
        >:why haul
        haul rule (story.ni:50) did not run.
            It was tried for waiting, but `the weight of the load is 5` was false.
            The load was the brass lamp.
            The weight of the brass lamp was 0.
        >
    "#]]
    .assert_eq(&asked(more, "z / :why tour / :why chill / :why haul"));
}

#[test]
fn values_that_depend_on_what_the_story_ran_first_are_left_out() {
    let more = "To decide which number is the ticket: increment the chimes; decide on the chimes.
Before waiting when the ticket is the chimes and the chimes is 9 (this is the queue rule): say 1.
Before waiting when (the player has been in the Tower and the ticket is 0) or the ticket is 0 (this is the past rule): say 2.";
    expect![[r#"
        >z
        A moment goes by.
        >:why queue
        queue rule (story.ni:48) did not run.
            It was tried for waiting, but `the ticket is the chimes` was false.
        >:why past
        past rule (story.ni:49) did not run.
            It was tried for waiting, but `(the player has been in the Tower and the ticket is 0) or the ticket is 0` was false.
        >
    "#]].assert_eq(&asked(more, "z / :why queue / :why past"));
}

#[test]
fn a_line_that_was_not_reached_has_the_test_that_turned_the_story_aside() {
    let more = "Before waiting:
\tif the chimes is:
\t\t-- 0: say \"None.\";
\t\t-- 1: say \"One.\";
\tif the lamp is cold:
\t\tsay \"Cold.\";
\totherwise if the chimes is 0:
\t\tif the lamp is hot, say \"Hot.\";
\totherwise:
\t\tsay \"Late.\";
\tif the player carries the oil can:
\t\tsay \"Oil.\";
\totherwise:
\t\tstop the action;
\tsay \"Done.\"";
    expect![[r#"
        >z
        None.
        Hot.
        >:why 50
        Before waiting (story.ni:47) ran.
            It ran for waiting.
            It did not come to line 50. Above that, it last came to `say "None."` (story.ni:49).
            It had chosen a case of `if the chimes is` (story.ni:48).
            The chimes was 0.
        >:why 56
        Before waiting (story.ni:47) ran.
            It ran for waiting.
            It did not come to line 56. Above that, it last came to `say "Hot."` (story.ni:54).
            It had gone into `if the chimes is 0` (story.ni:53).
            The chimes was 0.
        >:why 61
        Before waiting (story.ni:47) ran.
            It ran for waiting.
            It did not come to line 61. Above that, it last came to `stop the action` (story.ni:60).
            It had passed over `if the player carries the oil can` (story.ni:57).
            The oil can was in the Quay.
        >
    "#]]
    .assert_eq(&asked(more, "z / :why 50 / :why 56 / :why 61"));
}

#[test]
fn a_line_of_a_phrase_is_answered_by_what_it_did_last() {
    let more = "Before waiting: sound.

To sound:
\tif the chimes is:
\t\t-- 1: say \"One.\";
\t\t-- 0: say \"None.\";
\tif the chimes is 9, say \"Nine.\";
\trepeat with depth running from 1 to 3:
\t\tif depth is 2:
\t\t\tstop;
\t\tif depth is 1:
\t\t\tsay \"Shoal.\";
\tsay \"Done.\"";
    expect![[r#"
        >z
        None.
        Shoal.
        A moment goes by.
        >:why 51
        To sound (story.ni:49) was used in that turn.
            It did not come to line 51. Above that, it last came to `if the chimes is` (story.ni:50).
            The chimes was 0.
        >:why 52
        To sound (story.ni:49) was used in that turn.
            It came to line 52.
        >:why 53
        To sound (story.ni:49) was used in that turn.
            It came to line 53, but only as far as `if the chimes is 9`.
            The chimes was 0.
        >:why 59
        To sound (story.ni:49) was used in that turn.
            It did not come to line 59. Above that, it last came to `stop` (story.ni:56).
            It had gone into `if depth is 2` (story.ni:55).
            The depth was 2.
        >x bell
        There is little to say of the bell.
        >:why 59
        To sound (story.ni:49) was not used in that turn.
        >
    "#]]
    .assert_eq(&asked(more, "z / :why 51 / :why 52 / :why 53 / :why 59 / x bell / :why 59"));
}

#[test]
fn a_line_of_grammar_with_a_false_condition_is_named() {
    let more = "Understand \"take [something]\" or \"take cover\" or \"toll [something]\" as pushing when the chimes is 4.
Understand \"big gong\" and \"gong\" as the bell when the chimes is 4.";
    expect![[r#"
        >take can
        You take the oil can.
        >:why
        Understood as taking the oil can, by "take [things]" (Small World.i7x).
        Taking the oil can succeeded.
            standard taking rule (Small World.i7x)
            standard report taking rule (Small World.i7x)
        "take [something]" (story.ni:47) did not apply, since `the chimes is 4` was false.
            The chimes was 0.
        Changes:
            the oil can: in the Quay → carried by yourself
        >toll bell
        I know that command, but not used in that way.
        >:why
        No action came of it.
        "bell" can mean:
            the bell, in the Quay
        These lines of grammar were tried:
            "toll [something]" (story.ni:47)
            "[direction]" (Small World.i7x)
        "toll [something]" (story.ni:47) did not apply, since `the chimes is 4` was false.
            The chimes was 0.
        >x gong
        There is nothing like that here.
        >:why
        No action came of it.
        "gong" can mean:
            the bell, in the Quay, but only by "gong" (story.ni:48) when `the chimes is 4`
        These lines of grammar were tried:
            "examine [something]" (Small World.i7x)
            "[direction]" (Small World.i7x)
        >
    "#]]
    .assert_eq(&asked(more, "take can / :why / toll bell / :why / x gong / :why"));
}

#[test]
fn a_line_is_answered_in_a_loop_a_definition_and_a_generic_phrase() {
    let more = "Before waiting:
\trepeat with depth running from 1 to 3:
\t\tif depth is 7:
\t\t\tsay \"Deep.\";
\tif the bell is loud, tell 4.

Definition: a thing is loud:
\tif it is the bell, yes;
\tno.

To tell (V - a sayable value):
\tif the chimes is 5:
\t\tsay \"[V].\"";
    expect![[r#"
        >z
        A moment goes by.
        >:why 50
        Before waiting (story.ni:47) ran.
            It ran for waiting.
            It did not come to line 50. Above that, it last came to `if depth is 7` (story.ni:49).
            The depth was 3.
        >:why 55
        a thing is loud (story.ni:53) was used in that turn.
            It did not come to line 55. Above that, it last came to `yes` (story.ni:54).
            It had gone into `if it is the bell` (story.ni:54).
            It was the bell.
        >:why 59
        To tell (V - a sayable value) (story.ni:57) was used in that turn.
            It did not come to line 59. Above that, it last came to `if the chimes is 5` (story.ni:58).
            The chimes was 0.
        >
    "#]].assert_eq(&asked(more, "z / :why 50 / :why 55 / :why 59"));
}
