//! Going through a turn again, to answer a question, finds what play found and changes nothing.

use expect_test::expect;
use proptest::collection::vec;
use proptest::prop_assert_eq;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{asked, informs, lighthouse, played};

#[test]
fn a_turn_that_reads_and_writes_files_is_gone_through_without_them() {
    let sandbox = lighthouse("");
    let typed = "push bell / save / kept / :why / push bell / restore / kept / :why / undo / :why";
    expect![[r#"
        >push bell
        Dong. The water stands at 4 feet.
        The cliffs give it back.
        >save
        File name: kept
        The game is saved.
        >:why
        Saving the game succeeded.
            save the game rule (Small World.i7x) ended the carry out saving the game rules
        >push bell
        Dong. Dong. The water stands at 7 feet.
        The cliffs give it back.
        >restore
        File name: kept
        The game is restored.
        Quay
        Wet stones run down to the water.
        There is a brass lamp here.
        There is an oil can here.
        There is a bell here.
        >:why
        Restoring the game succeeded.
            restore the game rule (Small World.i7x)
        Looking succeeded.
            room description heading rule (Small World.i7x)
            room description body text rule (Small World.i7x)
            you-can-also-see rule (Small World.i7x)
        Changes:
            the brass lamp: cold → hot
            the chimes: 2 → 1
        >undo
        That turn is taken back. You are in: Quay.
        >:why
        An earlier state of the game was put back. That is no action.
        >
    "#]]
    .assert_eq(&played(&sandbox, &[], typed));
    let files = std::fs::read_dir(sandbox.path("story.files")).unwrap();
    assert_eq!(Vec::from_iter(files.map(|it| it.unwrap().file_name())), ["kept.glksave"]);
}

#[test]
fn a_turn_that_changed_a_file_finds_it_again_as_it_was() {
    let more = "The File of Marks is called \"marks\".

Instead of jumping:
\tif the File of Marks exists, say \"Again.\";
\totherwise say \"First.\";
\tappend \"x\" to the File of Marks.";
    for library in informs() {
        let sandbox = lighthouse(more);
        let transcript = played(&sandbox, &["--internal", &library], "jump / :responses / :why");
        assert!(transcript.contains("say \"First.\""), "{transcript}");
        assert!(sandbox.read("story.files/marks.glkdata").ends_with("\nx"));
    }
}

#[test]
fn a_turn_can_begin_in_the_middle_of_a_rule() {
    let more = "Instead of jumping (this is the dare rule):\n\tsay \"Sure? \";\n\tif the player consents, try taking the can.";
    expect![[r#"
        >jump
        Sure? 
        >:why
        Understood as jumping, by "jump" (Small World.i7x).
        Jumping is not over.
            dare rule (story.ni:47)
        >yes
        You take the oil can.
        >:why
        Jumping failed.
            dare rule (story.ni:47) ended the action, on line 49
            Taking the oil can succeeded.
                standard taking rule (Small World.i7x)
                standard report taking rule (Small World.i7x)
        Changes:
            the oil can: in the Quay → carried by yourself
        >:why dare
        dare rule (story.ni:47) ran.
            It ran for jumping.
        >
    "#]]
    .assert_eq(&asked(more, "jump / :why / yes / :why / :why dare"));
}

/// Sessions of seeded commands, with and without a question after each.
#[test]
fn asking_does_not_change_how_a_story_plays() {
    let sandbox = lighthouse("Every turn: say \"[one of]Drip[or]Drop[or]Splash[at random].\"");
    let commands =
        ["push bell", "take all", "drop all", "n", "s", "undo", "x lantern", "again", "hum"];
    let questions =
        [":why", ":why all", ":why cooling", ":responses", ":why \"dr\"", ":show a random thing"];
    let turns = vec((select(commands.to_vec()), select(questions.to_vec())), 1..8);
    let config = Config {
        cases: 4,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&turns, |turns| {
        let [quiet, asking] = [false, true].map(|asks| {
            let lines = turns.iter().flat_map(|&(command, question)| {
                [command].into_iter().chain(asks.then_some(question))
            });
            let transcript =
                played(&sandbox, &["--fixed-random"], &Vec::from_iter(lines).join("\n"));
            let replies = transcript.split("\n>").filter(|reply| !reply.starts_with(':'));
            Vec::from_iter(replies.map(str::to_owned))
        });
        prop_assert_eq!(quiet, asking);
        Ok(())
    });
    outcome.unwrap();
}
