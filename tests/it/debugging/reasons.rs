//! `:why RULE`.

use expect_test::expect;

use super::asked;

#[test]
fn why_a_rule_names_what_came_first_or_the_part_that_was_false() {
    let typed = "take lamp / :why needs oil / :why the cooling rule / :why too hot / :why pushing the bell / \
                 :why 37 / take can / :why too hot / n / :why cooling / :why nonesuch / :why taking";
    expect![[r#"
        >take lamp
        It would burn your hand.
        >:why needs oil
        needs oil rule (story.ni:17) did not run.
            too hot rule (story.ni:14) came first, and ended taking the brass lamp.
        >:why the cooling rule
        cooling rule (story.ni:33) did not run.
            It was tried, but `the chimes is 2` was false.
            The chimes was 0.
        >:why too hot
        too hot rule (story.ni:14) ran.
            It ran for taking the brass lamp.
        >:why pushing the bell
        Instead of pushing the bell (story.ni:21) did not run.
            It is not about taking the brass lamp.
        >:why 37
        After going to the Tower (story.ni:36) did not run.
            It is not about taking the brass lamp.
        >take can
        You take the oil can.
        >:why too hot
        too hot rule (story.ni:14) did not run.
            It was tried for taking the oil can, but it needs the noun to be the brass lamp.
            The noun was the oil can.
        >n
        The door bangs behind you.
        Tower
        Stairs wind up into the dark.
        >:why cooling
        cooling rule (story.ni:33) did not run.
            It was tried, but `the player is in the Quay` was false.
            The player was in the Tower.
        >:why nonesuch
        [No rule or scene is called `nonesuch`. Give a name, words of a rule's heading, or a line.]
        >:why taking
        too hot rule (story.ni:14) did not run.
            It is not about going north, or looking.
        needs oil rule (story.ni:17) did not run.
            It is not about going north, or looking.
        >
    "#]]
    .assert_eq(&asked("", typed));
}

#[test]
fn each_part_of_a_heading_can_be_the_one_that_failed() {
    let more = "Ada is a woman in the Quay. The crate is a container in the Quay. The bell has a number called weight.
Storm is a scene. Storm begins when the chimes is 9.
Before touching the oil (this is the other thing rule): say 1.
Before touching a container (this is the kind rule): say 2.
Before touching something in the Tower (this is the place rule): say 3.
Before Ada touching something (this is the actor rule): say 4.
Before touching during Storm (this is the scene rule): say 5.
Before touching when the player carries the lamp (this is the carrying rule): say 6.
Before touching something (called the item) when the weight of the item > the chimes (this is the weight rule): say 7.
Before touching the bell for the second time (this is the count rule): say 8.
Before touching (this is the idle rule): say 9.
The idle rule does nothing when the lamp is hot.
Before touching when the number of things in the crate is 2 or the chimes is 1 (this is the either rule): say 10.
This is the stray rule: say 11.
At 11:00 PM: say 12.
When Storm begins (this is the thunder rule): say 13.
Instead of going from the Tower (this is the leaving rule): say 14.";
    let rules = "other thing|kind|place|actor|scene|carrying|weight|count|idle|either|stray|At 11:00 PM|thunder";
    let questions: String = rules.split('|').map(|rule| format!(" / :why {rule}")).collect();
    expect![[r#"
        >touch bell
        Touching the bell tells you little.
        >:why other thing
        other thing rule (story.ni:49) did not run.
            It was tried for touching the bell, but it needs the noun to be the oil can.
            The noun was the bell.
        >:why kind
        kind rule (story.ni:50) did not run.
            It was tried for touching the bell, but the noun did not fit its heading.
            The noun was the bell.
            The bell was not a container.
        >:why place
        place rule (story.ni:51) did not run.
            It was tried for touching the bell, but it needs the room to be the Tower.
            The room was the Quay.
        >:why actor
        actor rule (story.ni:52) did not run.
            It was tried for touching the bell, but that did not fit `Ada touching something`.
            The actor was yourself.
        >:why scene
        scene rule (story.ni:53) did not run.
            It was tried for touching the bell, but that was not during Storm.
        >:why carrying
        carrying rule (story.ni:54) did not run.
            It was tried for touching the bell, but `the player carries the lamp` was false.
            The brass lamp was in the Quay.
        >:why weight
        weight rule (story.ni:55) did not run.
            It was tried for touching the bell, but `the weight of the item > the chimes` was false.
            The item was the bell.
            The weight of the bell was 0.
            The chimes was 0.
        >:why count
        count rule (story.ni:56) did not run.
            It was tried for touching the bell, but that had not happened the number of times or turns in `touching the bell for the second time`.
        >:why idle
        idle rule (story.ni:57) did not run.
            It was tried for touching the bell, but it does nothing when `the lamp is hot` (story.ni:58).
        >:why either
        either rule (story.ni:59) did not run.
            It was tried for touching the bell, but `the number of things in the crate is 2 or the chimes is 1` was false.
            The number of things in the crate was 0.
            The chimes was 0.
        >:why stray
        stray rule (story.ni:60) did not run.
            It is listed in no rulebook, and nothing followed it.
        >:why At 11:00 PM
        At 11:00 PM (story.ni:61) did not run.
            It is set for 11:00 pm, and the time is now 9:01 am.
        >:why thunder
        thunder rule (story.ni:62) did not run.
            Storm did not begin in that turn: `the chimes is 9` (story.ni:48) was false.
            The chimes was 0.
        >n
        The door bangs behind you.
        Tower
        Stairs wind up into the dark.
        >:why leaving
        leaving rule (story.ni:63) did not run.
            It was tried for going north, but it needs the room gone from to be the Tower.
            The room gone from was the Quay.
        >
    "#]].assert_eq(&asked(more, &format!("touch bell{questions} / n / :why leaving")));
}

#[test]
fn an_earlier_rule_is_blamed_only_if_this_one_was_about_the_action() {
    let more = "Before taking the bell: say \"No.\" instead.\n\n\
        After taking the bell (this is the ringing rule): say \"Ding.\"\n\n\
        After taking the oil can (this is the spilling rule): say \"Drip.\"";
    expect![[r#"
        >take bell
        No.
        >:why ringing
        ringing rule (story.ni:49) did not run.
            Before taking the bell (story.ni:47) came first, and ended taking the bell.
        >:why spilling
        spilling rule (story.ni:51) did not run.
            It is not about taking the bell.
        >:why after can
        spilling rule (story.ni:51) did not run.
            It is not about taking the bell.
        >:why needs oil
        needs oil rule (story.ni:17) did not run.
            It is not about taking the bell.
        >
    "#]]
    .assert_eq(&asked(
        more,
        "take bell / :why ringing / :why spilling / :why after can / :why needs oil",
    ));
}

#[test]
fn an_adjective_about_places_is_told_with_the_place() {
    let more = "Definition: a thing is stowed if it is in the Tower.\n\n\
        Every turn when the bell is stowed (this is the stowing rule): say \"Hush.\"";
    expect![[r#"
        >z
        A moment goes by.
        >:why stowing
        stowing rule (story.ni:49) did not run.
            It was tried, but `the bell is stowed` was false.
            The bell was in the Quay.
        >
    "#]]
    .assert_eq(&asked(more, "z / :why stowing"));
}

#[test]
fn why_a_line_says_whether_the_rule_came_to_it() {
    let typed =
        "push bell / :why 23 / push bell / take can / take lamp / :why 17 / :why 18 / :why 19";
    expect![[r#"
        >push bell
        Dong. The water stands at 4 feet.
        The cliffs give it back.
        >:why 23
        Instead of pushing the bell (story.ni:21) ran.
            It ran for pushing the bell.
            It came to line 23.
        >push bell
        Dong. Dong. The water stands at 7 feet.
        The cliffs give it back.
        >take can
        You take the oil can.
        >take lamp
        You take the brass lamp.
        >:why 17
        needs oil rule (story.ni:17) ran.
            It ran for taking the brass lamp.
        >:why 18
        needs oil rule (story.ni:17) ran.
            It ran for taking the brass lamp.
            It came to line 18.
        >:why 19
        needs oil rule (story.ni:17) ran.
            It ran for taking the brass lamp.
            It did not come to line 19. Above that, it last came to `if the player does not carry the oil can` (story.ni:18).
            The oil can was carried by yourself.
        >
    "#]].assert_eq(&asked("", typed));
}

#[test]
fn why_a_scene_gives_the_condition_that_was_false() {
    let more = "Storm is a scene. Storm begins when the chimes is 1.
Storm ends badly when the player is in the Tower.
Calm is a scene. Calm begins when Storm ends.
When Storm begins: say \"Thunder.\"
When Calm begins: say \"Hush.\"";
    let typed = "z / :why Storm / :why when Storm begins / :why calm / push bell / :why storm / \
                 z / :why storm / :why when Storm begins / n / :why storm / z / :why storm";
    expect![[r#"
        >z
        A moment goes by.
        >:why Storm
        Storm did not begin in that turn: `the chimes is 1` (story.ni:47) was false.
        The chimes was 0.
        >:why when Storm begins
        When Storm begins (story.ni:50) did not run.
            Storm did not begin in that turn: `the chimes is 1` (story.ni:47) was false.
            The chimes was 0.
        >:why calm
        Calm did not begin in that turn.
        It is to begin when Storm ends.
        >push bell
        Dong. The water stands at 4 feet.
        The cliffs give it back.
        Thunder.
        >:why storm
        Storm began in that turn: `the chimes is 1` (story.ni:47) was true.
        The chimes was 1.
        >z
        A moment goes by.
        >:why storm
        Storm did not end badly in that turn: `the player is in the Tower` (story.ni:48) was false.
        The player was in the Quay.
        >:why when Storm begins
        When Storm begins (story.ni:50) did not run.
            Storm did not begin in that turn: it was happening already.
        >n
        The door bangs behind you.
        Tower
        Stairs wind up into the dark.
        Hush.
        >:why storm
        Storm ended badly in that turn: `the player is in the Tower` (story.ni:48) was true.
        The player was in the Tower.
        >z
        A moment goes by.
        >:why storm
        Storm did not begin in that turn: it has ended, and was not recurring.
        >
    "#]]
    .assert_eq(&asked(more, typed));
}

#[test]
fn why_a_scene_says_what_kept_it_from_being_tested() {
    let more = "The Storm is a scene. The Storm begins when the chimes is 1.
The Storm ends well when the player is in the Tower. The Storm ends badly when the chimes is 9.
The Lull is a scene. Dawn is a recurring scene. Dawn begins when play begins. Dawn ends when the Storm begins.
When the Storm ends: say \"Hush.\"
When the Storm ends badly: say \"Wreck.\"";
    let typed = ":why dawn / xyzzy / :why the storm / :why the lull / push bell / \
                 :why dawn / z / :why dawn / :why when the Storm ends / n / :why when the Storm ends badly / \
                 z / :why storm / :why when the Storm ends badly / :why the gale";
    expect![[r#"
        >:why dawn
        Dawn began in that turn, because play began.
        >xyzzy
        That is not a command I know.
        >:why the storm
        Storm did not begin in that turn: the turn did not go on to test `the chimes is 1` (story.ni:47).
        There was no action in that turn.
        >:why the lull
        Lull did not begin in that turn: no sentence says when it is to.
        >push bell
        Dong. The water stands at 4 feet.
        The cliffs give it back.
        >:why dawn
        Dawn ended in that turn, because Storm began.
        >z
        A moment goes by.
        >:why dawn
        Dawn did not begin in that turn.
        It began with play, which happens only once.
        >:why when the Storm ends
        When the Storm ends (story.ni:50) did not run.
            Storm did not end well in that turn: `the player is in the Tower` (story.ni:48) was false.
            The player was in the Quay.
            Storm did not end badly in that turn: `the chimes is 9` (story.ni:48) was false.
            The chimes was 1.
        >n
        The door bangs behind you.
        Tower
        Stairs wind up into the dark.
        Hush.
        >:why when the Storm ends badly
        When the Storm ends badly (story.ni:51) did not run.
            Storm did not end badly in that turn: it ended well.
        >z
        A moment goes by.
        >:why storm
        Storm did not begin in that turn: it has ended, and was not recurring.
        >:why when the Storm ends badly
        When the Storm ends badly (story.ni:51) did not run.
            Storm did not end badly in that turn: it was not happening.
        >:why the gale
        [No rule or scene is called `the gale`. Give a name, words of a rule's heading, or a line.]
        >
    "#]].assert_eq(&asked(more, typed));
}

#[test]
fn each_change_of_a_scene_has_its_own_cause() {
    let more = "Alpha is a scene. Alpha begins when the chimes is 1.
Beta is a scene. Beta begins when Alpha is happening. Beta ends when Alpha begins.
Beta ends when the chimes is 2.
Tide is a recurring scene. Tide begins when play begins. Tide begins when the chimes is 0.
Tide ends when Ebb begins. Ebb is a scene. Ebb begins when Tide is happening.
Doom is a scene. Doom begins when the chimes is 9.
Instead of going north: now the chimes is 9; end the story.";
    let typed = ":why tide / push bell / z / :why 48 / push bell / :why beta / undo / :why beta / n / :why doom";
    expect![[r#"
        >:why tide
        Tide began in that turn, because play began.
        Tide began in that turn: `the chimes is 0` (story.ni:50) was true.
        The chimes was 0.
        Tide ended in that turn, because Ebb began.
        Tide began in that turn: `the chimes is 0` (story.ni:50) was true.
        The chimes was 0.
        >push bell
        Dong. The water stands at 4 feet.
        The cliffs give it back.
        >z
        A moment goes by.
        >:why 48
        Beta did not end in that turn: `the chimes is 2` (story.ni:49) was false.
        The chimes was 1.
        It is also to end when Alpha begins again: an earlier time does not count.
        >push bell
        Dong. Dong. The water stands at 7 feet.
        The cliffs give it back.
        >:why beta
        Beta ended in that turn: `the chimes is 2` (story.ni:49) was true.
        The chimes was 2.
        >undo
        That turn is taken back. You are in: Quay.
        >:why beta
        Beta did not end in that turn: an earlier state was put back, in which it is happening.
        >n
        *** The story is over ***
        You can UNDO, RESTORE, RESTART or QUIT.
        >:why doom
        Doom did not begin in that turn: the turn did not go on to test `the chimes is 9` (story.ni:52).
        The story has ended, and that stops the rest of a turn.
        >
    "#]].assert_eq(&asked(more, typed));
}

#[test]
fn a_timed_event_says_when_it_is_due_or_what_would_set_it() {
    let more = "At the time when the fuse blows: say \"Bang.\"
After examining the bell: the fuse blows in two turns from now.
At 9:00 AM: say \"Gulls.\"";
    let typed =
        "z / :why fuse / x bell / :why fuse / z / :why fuse / z / z / :why fuse / :why 9:00 AM";
    expect![[r#"
        >z
        A moment goes by.
        Gulls.
        >:why fuse
        fuse blows (story.ni:47) did not run.
            No time is set for it: nothing has set one, or it has run since.
            After examining the bell (story.ni:48) can set one.
        >x bell
        There is little to say of the bell.
        >:why fuse
        fuse blows (story.ni:47) did not run.
            It has been set, and waits for 2 more turns to end.
        >z
        A moment goes by.
        >:why fuse
        fuse blows (story.ni:47) did not run.
            It has been set, and waits for 1 more turn to end.
        >z
        A moment goes by.
        Bang.
        >z
        A moment goes by.
        >:why fuse
        fuse blows (story.ni:47) did not run.
            No time is set for it: nothing has set one, or it has run since.
            After examining the bell (story.ni:48) can set one.
        >:why 9:00 AM
        At 9:00 AM (story.ni:49) did not run.
            It has run already, and does so only once.
        >
    "#]]
    .assert_eq(&asked(more, typed));
}

#[test]
fn a_rule_for_another_time_is_told_so() {
    let more = "At 9:15 AM: say \"Gulls.\"
After examining the bell for the first time: say \"It is green.\"";
    let typed = "x bell / x bell / :why 9:15 AM / :why for the first time";
    expect![[r#"
        >x bell
        There is little to say of the bell.
        It is green.
        >x bell
        There is little to say of the bell.
        >:why 9:15 AM
        At 9:15 AM (story.ni:47) did not run.
            It is set for 9:15 am, and the time is now 9:02 am.
        >:why for the first time
        After examining the bell for the first time (story.ni:48) did not run.
            It was tried for examining the bell, but that had not happened the number of times or turns in `examining the bell for the first time`.
        >
    "#]].assert_eq(&asked(more, typed));
}

#[test]
fn a_timed_rule_is_told_where_the_clock_stands() {
    let more = "At 9:10 AM: say \"Gulls.\"
Instead of examining the bell: now the time of day is 11:00 AM.
Instead of examining the oil can: end the story.";
    let typed = ":why 9:10 AM / x bell / :why 9:10 AM / x can / :why 9:10 AM";
    expect![[r#"
        >:why 9:10 AM
        At 9:10 AM (story.ni:47) did not run.
            It is set for 9:10 am, and the time is now 9:00 am.
        >x bell
        >:why 9:10 AM
        At 9:10 AM (story.ni:47) did not run.
            It is set for 9:10 am, and the time is now 11:01 am.
            It runs only in a turn that ends within 30 minutes of that, so it waits for the clock to come round.
        >x can
        *** The story is over ***
        You can UNDO, RESTORE, RESTART or QUIT.
        >:why 9:10 AM
        At 9:10 AM (story.ni:47) did not run.
            It is set for 9:10 am, and the time is now 11:01 am.
            It runs only in a turn that ends within 30 minutes of that, so it waits for the clock to come round.
        >
    "#]].assert_eq(&asked(more, typed));
}

#[test]
fn a_line_is_answered_for_all_that_is_on_it() {
    let more = "Fog is a scene. Loose Ends is a scene.
Fog begins when the chimes is 8. Loose Ends begins when the chimes is 9. Instead of waiting: say 1.

Fog ends when the chimes is 10.";
    expect![[r#"
        >z
        1
        >:why 48
        Fog did not begin in that turn: `the chimes is 8` (story.ni:48) was false.
        The chimes was 0.
        Loose Ends did not begin in that turn: `the chimes is 9` (story.ni:48) was false.
        The chimes was 0.
        Instead of waiting (story.ni:48) ran.
            It ran for waiting.
        >:why 50
        Fog did not end in that turn: it was not happening.
        Fog did not begin in that turn: `the chimes is 8` (story.ni:48) was false.
        The chimes was 0.
        >
    "#]]
    .assert_eq(&asked(more, "z / :why 48 / :why 50"));
}

#[test]
fn a_turn_that_waits_in_a_rule_is_not_taken_to_be_over() {
    let more =
        "Storm is a scene. Storm begins when play begins. Storm ends badly when the chimes is 1.
When Storm ends badly: if the player consents, say 1.
When Storm ends (this is the hush rule): say 2.
Calm is a scene. Calm begins when Storm ends.";
    expect![[r#"
        >push bell
        Dong. The water stands at 4 feet.
        The cliffs give it back.
        >:why hush
        hush rule (story.ni:49) did not run.
            That turn did not come to it in the when storm ends rules.
            The turn is not over: When Storm ends badly (story.ni:48) is waiting for the player.
        >:why calm
        Calm did not begin in that turn.
        It is to begin when Storm ends.
        The turn is not over: When Storm ends badly (story.ni:48) is waiting for the player.
        >
    "#]]
    .assert_eq(&asked(more, "push bell / :why hush / :why calm"));
}

#[test]
fn a_time_just_past_midnight_has_not_been_missed() {
    let more = "At the time when the tide turns: say 1.
Instead of waiting: now the time of day is 11:50 PM; the tide turns in 20 minutes from now.";
    expect![[r#"
        >z
        >:why 47
        tide turns (story.ni:47) did not run.
            It is set for 12:10 am, and the time is now 11:51 pm.
        >
    "#]]
    .assert_eq(&asked(more, "z / :why 47"));
}

#[test]
fn a_forestalled_rule_that_counts_says_so() {
    let more = "Instead of waiting for the first time: say 1.
Instead of waiting for the third time: say 3.";
    expect![[r#"
        >z
        1
        >:why 48
        Instead of waiting for the third time (story.ni:48) did not run.
            Instead of waiting for the first time (story.ni:47) came first, and ended waiting.
            Had it been tried, the count in `waiting for the third time` would have had to fit too.
        >
    "#]]
    .assert_eq(&asked(more, "z / :why 48"));
}

#[test]
fn a_scene_is_answered_for_the_line_that_was_asked_about() {
    let more = "Storm is a scene. Storm begins when the chimes is 1.
Storm ends when the chimes is 5.
When Storm begins: if the player consents, say 1.";
    expect![[r#"
        >push bell
        Dong. The water stands at 4 feet.
        The cliffs give it back.
        >y
        1
        >:why 48
        Storm began in that turn: `the chimes is 1` (story.ni:47) was true.
        Storm did not end in that turn: `the chimes is 5` (story.ni:48) was false.
        The chimes was 1.
        >z
        A moment goes by.
        >:why 47
        Storm did not begin in that turn: it was happening already.
        >
    "#]]
    .assert_eq(&asked(more, "push bell / y / :why 48 / z / :why 47"));
}

#[test]
fn an_every_turn_rule_is_told_why_no_time_passed() {
    let more = "Peeking is an action out of world. Understand \"peek\" as peeking.";
    expect![[r#"
        >peek
        >:why cooling
        cooling rule (story.ni:33) did not run.
            That turn did not come to it in the every turn rules.
            Peeking is out of world: it takes no time, and has no before, instead or after rules.
        >
    "#]]
    .assert_eq(&asked(more, "peek / :why cooling"));
}
