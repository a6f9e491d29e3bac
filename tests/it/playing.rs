//! Stories built with the built-in library, and played: `build`, `play`, `test` and `watch --play`.

mod story_files;
mod terminal;
mod testing;
mod threads;

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, Stdio};
use std::time::{Duration, Instant};

use expect_test::expect;

use crate::support::{Incoming, Running, Sandbox, png};

const STORY: &str = "Cellar.inform/Source/story.ni";
const CELLAR: &str =
    "\"Cellar\" by Rejoinder\n\nThe Cellar is a room. A lamp and a box are in the Cellar.\n\n";

fn cellar(more: &str) -> Sandbox {
    Sandbox::with(&[(STORY, &[CELLAR, more].concat())])
}

fn start(sandbox: &Sandbox, arguments: &[&str]) -> Running {
    Running(
        sandbox.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap(),
    )
}

fn keyboard_and_screen(game: &mut Running) -> (ChildStdin, Incoming<String>) {
    let mut lines = BufReader::new(game.0.stdout.take().unwrap()).lines();
    (game.0.stdin.take().unwrap(), Incoming::from(move || lines.next()?.ok()))
}

/// What is printed from the first prompt on.
fn played(sandbox: &Sandbox, arguments: &[&str], commands: &str) -> String {
    let (transcript, _) = sandbox.play(arguments, commands);
    transcript[transcript.find('>').unwrap()..].replace("\n\n", "\n")
}

#[test]
fn the_demo_plays_with_no_inform() {
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/Harbour.inform");
    expect![[r#"
        >test me
        >west
        Only water lies that way.
        >push horn
        HOOOM, goes the horn.
        The cliffs give it back.
        No ferry comes for a passenger with no ticket.
        >north
        Ferry Office
        A timetable curls on the wall. The quay is south.
        There is a ticket here.
        >x timetable
        Little Holm, by way of the lighthouse: 3 pence.
        Great Holm, by way of the lighthouse and Little Holm: 5 pence.
        >take ticket
        You take the ticket.
        >south
        Quay
        Wet stones run down to the water. The ferry office is to the north.
        There is a horn here.
        >push horn
        HOOOM, goes the horn.
        The cliffs give it back.
        A lantern swings out of the fog. The ferry has come for you.
        *** You are going home ***
        You can UNDO, RESTORE, RESTART or QUIT.
        >
    "#]]
    .assert_eq(&played(&Sandbox::with(&[]), &["play", demo], "test me\n"));
}

#[test]
fn responses_are_printed_replaced_and_traced() {
    let sandbox = cellar(
        "The standard report taking rule response (A) is \"Got [the noun].\"\n\n\
         Instead of pushing the box (this is the heavy box rule):\n\
         \tlet pounds be 40;\n\
         \tsay \"It weighs [pounds] pounds.\" (A);\n\
         \tnow the standard report dropping rule response (A) is \"Thud.\".\n",
    );
    let commands = "take lamp\ndrop lamp\npush box\n:responses\ntake lamp\ndrop lamp\n";
    expect![[r#"
        >take lamp
        Got the lamp.
        >drop lamp
        You put down the lamp.
        >push box
        It weighs 40 pounds.
        >:responses
        heavy box rule response (A), Cellar.inform/Source/story.ni:9
            The heavy box rule response (A) is "It weighs [pounds] pounds.".
        >take lamp
        Got the lamp.
        >drop lamp
        Thud.
        >
    "#]]
    .assert_eq(&played(&sandbox, &["play"], commands));
}

#[test]
fn a_question_is_about_the_build_that_is_being_played() {
    let rule = "Instead of taking the box: say \"Heavy.\"";
    let sandbox = cellar(rule);
    let mut game = start(&sandbox, &["watch", "--play"]);
    let (mut keyboard, screen) = keyboard_and_screen(&mut game);
    let mut ask = |typed: &str, awaited: &str| {
        writeln!(keyboard, "{typed}").unwrap();
        screen.find(|line| line.contains(awaited))
    };
    ask("take box", "Heavy.");
    sandbox.write(STORY, format!("{CELLAR}\n\n{rule}"));
    screen.find(|line| line.contains("Commands replayed"));
    assert!(ask(":why", "ended the action").contains("story.ni:7"));
    sandbox.write(STORY, format!("{CELLAR}The gull is a brid.\n\n\n\n{rule}"));
    screen.find(|line| line.contains("goes on with the last build"));
    assert!(ask(":why", "ended the action").contains("story.ni:7"));
}

#[test]
fn a_handler_prints_or_returns_its_text_and_restores_the_nouns() {
    let sandbox = cellar(
        "The probe rule translates into Inter as \"PROBE_R\" with \"<[noun] and [second noun]>\" (A).\n\
         The probe rule is listed first in the instead rules.\n\n\
         Include (-\n[ PROBE_R text;\n\
         \tif (action == ##Look) rfalse;\n\
         \tsecond = player; parsed_number = 7;\n\
         \tPROBE_RM('A', (+ box +), (+ lamp +));\n\
         \tprint \" then \", (name) noun, \" \", (name) second, \" \", parsed_number, \"^\";\n\
         \ttext = PROBE_RM('a');\n\
         \tprint \"silent, then \", (TEXT_TY_Say) text, \"^\";\n];\n-).\n",
    );
    expect![[r#"
        >push lamp
        <box and lamp> then lamp yourself 7
        silent, then <lamp and yourself>
        >
    "#]]
    .assert_eq(&played(&sandbox, &["play"], "push lamp\n"));
}

/// Raises `needs-inform`.
#[test]
fn a_story_that_needs_inform_gets_one_error() {
    for (more, lack) in [
        ("Use scoring. Every turn: increase the score by 1.", "scoring"),
        ("Include Locksmith by Emily Short.", "the extensions that come with Inform"),
        ("To hum: (- Hum(); -).\n\nEvery turn: hum.", "some of Inform's run-time code"),
    ] {
        for command in ["check", "build"] {
            let (status, out, errors) = cellar(more).run(&[command]);
            let said = out + &errors;
            assert_eq!((status, said.matches("error[").count()), (1, 1), "{said}");
            assert!(said.starts_with("error[needs-inform]") && said.contains(lack), "{said}");
        }
    }
}

/// Raises `built-in-library`.
/// Raises `no-library`.
#[test]
fn emit_uses_the_built_in_library_where_it_serves() {
    let sandbox = cellar("Every turn: say \"Drip.\"");
    let (status, inter, note) = sandbox.run(&["emit"]);
    assert!(status == 0 && note.starts_with("note[built-in-library]"), "{note}");
    assert!(inter.contains("standard_taking_rule") && inter.contains("Drip."));

    sandbox.write(STORY, [CELLAR, "The oak is a door."].concat());
    let (status, _, note) = sandbox.run(&["emit"]);
    assert!(
        status == 0 && note.starts_with("note[no-library]") && note.contains("5 | The oak"),
        "{note}"
    );
}

/// The file is read all the while, so it has to be whole at every moment and not only after the kill.
#[test]
fn a_killed_watch_leaves_a_whole_story_file() {
    let sandbox = cellar("");
    let versions = ["Drip.", "Drop, drop."].map(|text| format!("{CELLAR}Every turn: say {text:?}"));
    let command = |arguments: &[&str]| {
        let mut command = sandbox.command(arguments);
        command
            .env("SOURCE_DATE_EPOCH", "0")
            .env("TMPDIR", sandbox.path("tmp"))
            .stdout(Stdio::null());
        command
    };
    let story_file = || std::fs::read(sandbox.path("Cellar.ulx")).unwrap();
    std::fs::create_dir(sandbox.path("tmp")).unwrap();
    let whole = versions.each_ref().map(|version| {
        sandbox.write(STORY, version);
        assert!(command(&["build"]).status().unwrap().success());
        story_file()
    });
    for milliseconds in [0, 1, 2, 3, 5, 8, 13, 21, 34, 55] {
        let mut watch = Running(
            command(&["watch", "-o", "Cellar.ulx"]).stdout(Stdio::piped()).spawn().unwrap(),
        );
        let mut screen = BufReader::new(watch.0.stdout.take().unwrap());
        screen.read_line(&mut String::new()).unwrap();
        sandbox.write("new.tmp", &versions[usize::from(story_file() == whole[0])]);
        std::fs::rename(sandbox.path("new.tmp"), sandbox.path(STORY)).unwrap();
        let saved = Instant::now();
        while saved.elapsed() < Duration::from_millis(milliseconds) {
            assert!(whole.contains(&story_file()));
        }
        drop(watch);
        assert!(whole.contains(&story_file()));
    }
    assert_eq!(std::fs::read_dir(sandbox.path("tmp")).unwrap().count(), 0);
}

#[test]
fn a_release_is_a_blorb_that_plays() {
    let sandbox = cellar(
        "Release along with cover art (\"A cask\") and a website. Test me with \"look\".\n\
        The story description is a text that varies. The story description is \"\u{3a9} 'n' <it>.[paragraph break]Dark.\"",
    );
    let (status, _, errors) = sandbox.run(&["build", "--release"]);
    assert!(
        status == 1
            && errors.contains("unreadable-resource")
            && !sandbox.path("Cellar.gblorb").exists()
    );

    sandbox.write("Cellar.materials/Cover.png", png(120, 120));
    let (status, _, warnings) = sandbox.run(&["build", "--release"]);
    assert!(
        status == 0 && warnings.contains("[not-released]") && warnings.contains("[no-ifid]"),
        "{warnings}"
    );
    let blorb = std::fs::read(sandbox.path("Cellar.gblorb")).unwrap();
    let indexed = |entry: usize| {
        &blorb[u32::from_be_bytes(blorb[32 + 12 * entry..][..4].try_into().unwrap()) as usize..]
            [..4]
    };
    assert_eq!([indexed(0), indexed(1)], [b"GLUL", b"PNG "]);
    for part in [
        "<title>Cellar</title>",
        ">\u{3a9} 'n' &lt;it&gt;.<br/>Dark.<",
        "Pict\0\0\0\x01\0\0\0\x06A cask",
    ] {
        assert!(String::from_utf8_lossy(&blorb).contains(part), "{part}");
    }
    expect![[r#"
        >test me
        That is not a command I know.
        >take box
        You take the box.
        >
    "#]]
    .assert_eq(&played(&sandbox, &["play", "Cellar.gblorb"], "test me\ntake box\n"));
    assert_eq!(sandbox.run(&["build", "-o", "Cellar.z8"]).0, 2);
}

#[test]
fn tests_are_blessed_and_then_compared() {
    let sandbox = cellar("Test me with \"take lamp\".");
    sandbox.write("Cellar.tests/wait.commands", "\u{feff}z\r\n");
    assert_eq!(
        [&["test"][..], &["test", "--bless"], &["test"]].map(|arguments| sandbox.run(arguments).0),
        [1, 0, 0]
    );
    sandbox.write(
        STORY,
        sandbox.read(STORY) + "\nThe standard report taking rule response (A) is \"Got it.\"",
    );
    let (status, report, _) = sandbox.run(&["test"]);
    assert_eq!(status, 1);
    expect![[r#"
        Cellar.tests/me.transcript: FAILED: the transcript differs; run with --bless to accept it
        @@ -10,5 +10,5 @@
         >take lamp
        -You take the lamp.
        +Got it.
         >
        Cellar.tests/wait.commands.transcript: ok
    "#]]
    .assert_eq(&report.replace("\n \n", "\n"));
}

#[test]
fn a_script_presses_keys_and_a_failure_is_named() {
    let sandbox = cellar(
        "Include (- Array Pressed --> 4;\n\
         [ Pause w; @push 0; @push 0; @glk $20 2 w; @push w; @glk $d2 1 0; @push Pressed; @glk $c0 1 0; ]; -).\n\n\
         To pause: (- Pause(); -).\n\nWhen play begins: pause.\n\nAfter waiting: pause; say \"Later.\"\n\n\
         To fall: fall.\n\nInstead of pushing the box: fall.\n\n\
         Test me with \"z / take lamp\". Test box with \"push box\".",
    );
    let (status, report, _) = sandbox.run(&["test", "--bless"]);
    assert!(status == 1 && report.contains("box.transcript: FAILED: after `test box`"), "{report}");
    assert!(sandbox.read("Cellar.tests/me.transcript").contains("You take the lamp."));
}

#[test]
fn the_examples_of_an_extension_are_tested() {
    let extension = "Glow by Rejoinder begins here.\n\nA thing can be glowing.\n\nGlow ends here.\n\n---- Documentation ----\n\n\
        Example: * Dim Hall - A lamp.\n\n\t*: \"Dim Hall\"\n\n\tInclude Glow by Rejoinder.\n\nWords between.\n\n\
        \tThe Hall is a room. The lamp is a glowing thing in the Hall. Test me with \"x lamp\".\n";
    let sandbox = Sandbox::with(&[("Glow.i7x", extension)]);
    assert_eq!(sandbox.run(&["test", "Glow.i7x", "--bless"]).0, 0);
    assert!(
        sandbox.read("Glow.tests/dim_hall/me.transcript").contains("little to say of the lamp")
    );
    sandbox.write(
        "Glow.i7x",
        extension.replace("glowing thing in", "glowing thing. The lamp is 7 in"),
    );
    let (status, _, errors) = sandbox.run(&["test", "Glow.i7x"]);
    assert!(
        status == 1 && errors.contains("--> Glow.i7x:17:") && errors.contains("17 |     The Hall"),
        "{errors}"
    );
}

#[test]
fn a_save_replays_the_game_and_a_broken_one_leaves_it_running() {
    let sandbox = cellar("");
    let mut game = start(&sandbox, &["watch", "--play"]);
    let (mut keyboard, screen) = keyboard_and_screen(&mut game);
    let shows = |text: &str| screen.find(|line| line.contains(text));

    writeln!(keyboard, "take lamp").unwrap();
    shows("You take the lamp.");
    sandbox.write(
        STORY,
        [CELLAR, "The standard report taking rule response (A) is \"Got it.\""].concat(),
    );
    assert_eq!(
        [shows("[In turn"), shows(""), shows("")],
        ["[In turn 1, >take lamp]", "- You take the lamp.", "+ Got it."]
    );
    sandbox.write(STORY, [CELLAR, "The missing rule response (A) is \"Never.\""].concat());
    shows("error[");
    shows("[The game goes on with the last build.]");
    writeln!(keyboard, "take box\n:save walk.commands\n:restart\n:load walk.commands\ni").unwrap();
    shows("You have a box.");
    assert_eq!(sandbox.read("walk.commands"), "take lamp\ntake box\n");
    drop(keyboard);
    assert!(game.0.wait().unwrap().success());
}

#[test]
fn a_player_is_shown_each_warning_once() {
    let sandbox = cellar("[allow: first]");
    let mut game = start(&sandbox, &["watch", "--play"]);
    let (_keyboard, screen) = keyboard_and_screen(&mut game);
    let next_warning = || screen.find(|line| line.contains("warning[unknown-warning]"));
    assert!(next_warning().contains("`first`"));
    sandbox.write(STORY, [CELLAR, "\n\n[allow: first, second]"].concat());
    assert!(next_warning().contains("`second`"));
}

/// Opens a status window, and draws the number of turns in it.
const STATUS_LINE: &str = "Include (- Global status_window; Global turns_drawn;\n\
    [ Draw main; @push 0; @push 0; @glk $20 2 main;\n\
      if (status_window == 0) { @push 0; @push 4; @push 1; @push $12; @push main; @glk $23 5 status_window; }\n\
      if (status_window == 0) return;\n\
      @push status_window; @glk $2f 1 0; @push 0; @push 2; @push status_window; @glk $2b 3 0;\n\
      print \"Turn \", ++turns_drawn; @push main; @glk $2f 1 0; ]; -).\n\n\
    To draw: (- Draw(); -).\n\nTo say turns drawn: (- print turns_drawn; -).\n\n\
    Every turn: draw.\n\nInstead of pushing the box: say \"Drawn [turns drawn] times.\"\n";

#[test]
fn the_status_line_is_drawn_but_not_into_a_pipe() {
    let sandbox = cellar(STATUS_LINE);
    expect![[r#"
        >z
        A moment goes by.
        >z
        A moment goes by.
        >push box
        Drawn 2 times.
        >
    "#]]
    .assert_eq(&played(&sandbox, &["play"], "z\nz\npush box\n"));
    assert_eq!(sandbox.run(&["build"]).0, 0);
    assert!(played(&sandbox, &["play", "Cellar.ulx"], "z\npush box\n").contains("Drawn 1 times."));
}

#[test]
fn a_part_made_for_an_inferred_kind_is_under_the_heading_of_its_owner() {
    let story = "The Hall is a room.
A tag is a kind of thing. A tag (called its label) is part of every container.

Section 1

The box is in the Hall. The pea is in the box.

Section 2

The jar is in the Hall. The bean is in the jar.

When play begins: say \"[the label].\"";
    let (transcript, _) = Sandbox::with(&[("story.ni", story)]).play(&["play", "story.ni"], "");
    assert!(transcript.contains("the jar's label."), "{transcript}");
}
