//! `:why` about a turn, `:responses` and `:show`.

use expect_test::expect;

use super::{asked, informs, lighthouse, played};

#[test]
fn why_tells_of_the_command_the_rules_and_the_changes() {
    let typed = "take lantern / :why / push bell / push bell / :why / take all / :why / n / :why / \
                 take moon / :why / xyzzy / :why / z / :why all";
    expect![[r#"
        >take lantern
        It would burn your hand.
        >:why
        Understood as taking the brass lamp, by "take [things]" (Small World.i7x).
        "lantern" (story.ni:7) means the brass lamp.
        Taking the brass lamp failed.
            too hot rule (story.ni:14) ended the action, on line 15
        >push bell
        Dong. The water stands at 4 feet.
        The cliffs give it back.
        >push bell
        Dong. Dong. The water stands at 7 feet.
        The cliffs give it back.
        >:why
        Understood as pushing the bell, by "push [something]" (Small World.i7x).
        Pushing the bell failed.
            Instead of pushing the bell (story.ni:21) ended the action, on line 25
        cooling rule (story.ni:33)
        Changes:
            the brass lamp: hot → cold
            the chimes: 1 → 2
        >take all
        brass lamp: It is no use without oil.
        oil can: You take the oil can.
        bell: You take the bell.
        >:why
        Understood as taking the brass lamp, by "take [things]" (Small World.i7x).
        Taking the brass lamp failed.
            needs oil rule (story.ni:17) ended the action, on line 19
        Taking the oil can succeeded.
            standard taking rule (Small World.i7x)
            standard report taking rule (Small World.i7x)
        Taking the bell succeeded.
            standard taking rule (Small World.i7x)
            standard report taking rule (Small World.i7x)
        cooling rule (story.ni:33)
        Changes:
            the oil can: in the Quay → carried by yourself
            the bell: in the Quay → carried by yourself
        >n
        The door bangs behind you.
        Tower
        Stairs wind up into the dark.
        >:why
        Understood as going north, by "[direction]" (Small World.i7x).
        Going north succeeded.
            move player and vehicle rule (Small World.i7x)
            After going to the Tower (story.ni:36)
            describe room gone into rule (Small World.i7x)
            Looking succeeded.
                room description heading rule (Small World.i7x)
                room description body text rule (Small World.i7x)
        Changes:
            yourself: in the Quay → in the Tower
            the Tower: unvisited → visited
        >take moon
        There is nothing like that here.
        >:why
        No action came of it.
        The story does not know the word "moon".
        These lines of grammar were tried:
            "take [things]" (Small World.i7x)
            "take off [something]" (Small World.i7x)
            "take [something] off" (Small World.i7x)
            "take [things inside] from/off [something]" (Small World.i7x)
            "[direction]" (Small World.i7x)
        >xyzzy
        That is not a command I know.
        >:why
        No action came of it.
        The story does not know the word "xyzzy".
        These lines of grammar were tried:
            "[direction]" (Small World.i7x)
        >z
        A moment goes by.
        >:why all
        Understood as waiting, by "z" (Small World.i7x).
        Waiting succeeded.
            standard report waiting rule (Small World.i7x)
        >
    "#]]
    .assert_eq(&asked("", typed));
}

#[test]
fn every_sort_of_change_is_shown() {
    let more = "The bell has a number called weight. The log is a list of texts that varies.
The bell has a text called motto. A hat is in the Quay. It is wearable.
Storm is a scene. Storm begins when the weight of the bell is 9.

Instead of jumping:
\tnow the weight of the bell is 9;
\tnow the motto of the bell is \"Hear me.\";
\tadd \"jumped\" to the log;
\tnow entry 2 of the tides is 5;
\tnow the distance in row 2 of the Table of Echoes is 10;
\tnow the player wears the hat;
\tnow the oil can is part of the bell;
\tnow the lamp is nowhere.";
    expect![[r#"
        >jump
        >:why
        Understood as jumping, by "jump" (Small World.i7x).
        Jumping failed.
            Instead of jumping (story.ni:51) ended the action, on line 59
        Changes:
            the brass lamp: in the Quay → off-stage
            the oil can: in the Quay → part of the bell
            the weight of the bell: 0 → 9
            the motto of the bell: "" → "Hear me."
            the hat: in the Quay → worn by yourself
            the tides: {4, 7, 2} → {4, 5, 2}
            the log: {} → {"jumped"}
            Storm: not happening → happening
            the distance in row 2 of the Table of Echoes: -- → 10
        >
    "#]]
    .assert_eq(&asked(more, "jump / :why"));
}

#[test]
fn every_printed_word_knows_its_source() {
    let more = "The description of the bell is \"Dented, but sound.\"
The description of the oil can is \"It has rung [chimes] times.\"
The standard report taking rule response (A) is \"Got [the noun].\"";
    let typed = "push bell / :responses / x bell / :responses / x can / :responses / take lamp / :responses / \
                 take can / :responses / :why \"WATER stands  at 4\" / :why \"cliffs\" / :why \"wet stones\" / :why \"kraken\"";
    expect![[r#"
        >push bell
        Dong. The water stands at 4 feet.
        The cliffs give it back.
        >:responses
        statement, story.ni:30
            say "Dong. [run paragraph on]"
        statement, story.ni:31
            say "The water stands at [depth] feet."
        table entry, story.ni:42
            "The cliffs give it back."
        >x bell
        Dented, but sound.
        >:responses
        text, story.ni:47
            "Dented, but sound."
        >x can
        It has rung 1 times.
        >:responses
        text, story.ni:48
            "It has rung [chimes] times."
        >take lamp
        It would burn your hand.
        >:responses
        too hot rule response (A), story.ni:15
            The too hot rule response (A) is "It would burn your hand.".
        >take can
        Got the oil can.
        >:responses
        standard report taking rule response (A), <built-in>/Extensions/Rejoinder/Small World.i7x
            The standard report taking rule response (A) is "Got [the noun].".
            It was given the wording "Got [the noun]." (story.ni:49).
        >:why "WATER stands  at 4"
        [In turn 1, >push bell]
        statement, story.ni:31
            say "The water stands at [depth] feet."
            in To toll (count - a number) (story.ni:31)
            in Instead of pushing the bell (story.ni:23)
        >:why "cliffs"
        [In turn 1, >push bell]
        table entry, story.ni:42
            "The cliffs give it back."
            in Instead of pushing the bell (story.ni:25)
        >:why "wet stones"
        [In the opening]
        text, story.ni:3
            "Wet stones run down to the water."
            in room description body text rule (Small World.i7x)
        >:why "kraken"
        [The game has not printed those words. `rejoinder responses --search` looks through the source.]
        >
    "#]].assert_eq(&asked(more, typed));
}

#[test]
fn show_works_out_anything_and_changes_nothing() {
    let more =
        "To decide which number is the next chime: increment the chimes; decide on the chimes.
To decide which K is the first of (L - list of values of kind K): decide on entry 1 of L.
To decide which number is eternity:
\twhile 1 is 1:
\t\tincrement the chimes;
\tdecide on 0.";
    let typed = ":show the next chime / :show the chimes / :show the lamp is hot / :show things in the Quay / \
                 :show the first of {\"a\", \"b\"} / :show \"[The lamp] at [time of day].\" / :show the tides / \
                 :show entry 9 of the tides / :show the lamp was hot / :show eternity / :show the lmap / :show / :show (((";
    expect![[r#"
        >:show the next chime
        1
        >:show the chimes
        0
        >:show the lamp is hot
        true
        >:show things in the Quay
        {yourself, the brass lamp, the oil can, the bell}
        >:show the first of {"a", "b"}
        "a"
        >:show "[The lamp] at [time of day]."
        "The brass lamp at 9:00 am."
        >:show the tides
        {4, 7, 2}
        >:show entry 9 of the tides
        [the tides has no index 9 in this dimension, which runs from 1 to 3]
        >:show the lamp was hot
        [that needs what the story does not keep, such as a record of the past or a new word]
        >:show eternity
        [that takes too long to work out]
        >:show the lmap
        [`the lmap` is not the name of anything here]
        >:show
        [there is nothing to work out]
        >:show (((
        [`(((` is not the name of anything here]
        >
    "#]]
    .assert_eq(&asked(more, typed));
}

#[test]
fn informs_libraries_give_the_same_answers() {
    let more = "The box is a closed transparent container in the Quay. The coin is in the box.";
    let typed = "take lantern / :why / :why needs oil / :why cooling / push bell / :responses / \
                 take coin / :why / take can / :why / score / :why pushing the bell / take moon / :why";
    for library in informs() {
        expect![[r#"
            >take lantern
            It would burn your hand.
            >:why
            Understood as taking the brass lamp, by "take [things]" (Standard Rules.i7x).
            "lantern" (story.ni:7) means the brass lamp.
            Taking the brass lamp failed.
                too hot rule (story.ni:14) ended the action, on line 15
            >:why needs oil
            needs oil rule (story.ni:17) did not run.
                too hot rule (story.ni:14) came first, and ended taking the brass lamp.
            >:why cooling
            cooling rule (story.ni:33) did not run.
                It was tried, but `the chimes is 2` was false.
                The chimes was 0.
            >push bell
            Dong. The water stands at 4 feet.
            The cliffs give it back.
            >:responses
            statement, story.ni:30
                say "Dong. [run paragraph on]"
            statement, story.ni:31
                say "The water stands at [depth] feet."
            table entry, story.ni:42
                "The cliffs give it back."
            >take coin
            The box isn't open.
            >:why
            Understood as taking the coin, by "take [things]" (Standard Rules.i7x).
            Taking the coin failed.
                can't reach inside closed containers rule (Standard Rules.i7x) ended the action
            >take can
            Taken.
            >:why
            Understood as taking the oil can, by "take [things]" (Standard Rules.i7x).
            Taking the oil can succeeded.
                standard taking rule (Standard Rules.i7x)
                standard report taking rule (Standard Rules.i7x)
            Changes:
                the oil can: in the Quay → carried by yourself
            >score
            There is no score in this story.
            >:why pushing the bell
            Instead of pushing the bell (story.ni:21) did not run.
                It is not about requesting the score.
            >take moon
            You can't see any such thing.
            >:why
            No action came of it: the parser gave the can't see any such thing error.
            The story does not know the word "moon".
            These lines of grammar were tried:
                "take inventory" (Standard Rules.i7x)
                "take [things]" (Standard Rules.i7x)
                "take off [something]" (Standard Rules.i7x)
                "take [something] off" (Standard Rules.i7x)
                "take [things inside] from [something]" (Standard Rules.i7x)
                "take [things inside] off [something]" (Standard Rules.i7x)
            >
        "#]]
        .assert_eq(&played(&lighthouse(more), &["--internal", &library], typed));
    }
}

#[test]
fn a_substitute_ends_the_action_and_a_relation_is_shown_the_right_way_round() {
    let more = "Trust relates one thing to one thing. The verb to trust means the trust relation.\n\n\
        This is the trusting rule: now the bell trusts the lamp; stop the action.\n\n\
        The trusting rule substitutes for the too hot rule.";
    expect![[r#"
        >take lamp
        >:why
        Understood as taking the brass lamp, by "take [things]" (Small World.i7x).
        Taking the brass lamp failed.
            trusting rule (story.ni:49) ended the action
        Changes:
            what relates to the brass lamp by the Trust relation: nothing → the bell
        >
    "#]]
    .assert_eq(&asked(more, "take lamp / :why"));
}
