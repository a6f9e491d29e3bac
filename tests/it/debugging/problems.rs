//! The places of run-time problems.

use std::fs::File;
use std::io::Write;
use std::process::Stdio;

use expect_test::expect;

use super::{informs, lighthouse, played};

const FAULTS: &str = "Include (-
Array Depths --> 3;
[ Sound fathom;
\tif (fathom < 0) return 0;
\treturn Depths-->fathom;
];
-).

To decide which number is the sounding at (N - a number): (- Sound({N}) -).
To dredge (N - a number): (- Depths-->{N} = 1; -).
To sink (N - a number): sink N + 1.

Instead of jumping:
\tdredge 2;
\tdredge 3;
\tsay the sounding at 4.

Instead of waiting: sink 0.";

#[test]
fn a_problem_names_its_line_beside_the_story() {
    let sandbox = lighthouse(FAULTS);
    let mut command = sandbox.command(&["play", "story.ni"]);
    let mut game = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    game.stdin
        .take()
        .unwrap()
        .write_all(b"push bell\npush bell\npush bell\npush bell\njump\nz\n")
        .unwrap();
    let output = game.wait_with_output().unwrap();
    let [story, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(story.contains("*** Run-time problem") && !story.contains("story.ni"), "{story}");
    let deep = errors.find(" deep").unwrap();
    let count = errors[..deep].rfind(' ').unwrap();
    expect![[r#"
        story.ni:28: *** Run-time problem: Array tides has no index 4 in dimension 1, which runs from 1 to 3.
            in To toll (count - a number) (story.ni:28)
            in Instead of pushing the bell (story.ni:23)
        story.ni:61: [** Programming error: tried to use entry 3 of Depths, whose entries are 0 to 2 **]
            in Instead of jumping (story.ni:61)
        story.ni:51: [** Programming error: tried to use entry 4 of Depths, whose entries are 0 to 2 **]
            in Inform 6 routine Sound (story.ni:51)
            in Instead of jumping (story.ni:62)
        story.ni:57: the story ran out of stack, most likely in a phrase or rule that uses itself without end
            in To sink (N - a number) (story.ni:57), deep
            in Instead of waiting (story.ni:64)
        error: the story ran out of stack, most likely in a phrase or rule that uses itself without end
    "#]]
        .assert_eq(&[&errors[errors.find("story.ni:").unwrap()..count], &errors[deep..]].concat());
}

#[test]
fn a_test_that_meets_a_problem_says_where() {
    let sandbox = lighthouse("");
    sandbox.write("story.tests/ring.commands", "push bell\n".repeat(4));
    let (status, out, _) = sandbox.run(&["test", "story.ni", "--bless"]);
    assert_eq!(status, 1);
    expect![[r#"
        story.tests/me.transcript: blessed
        story.tests/ring.commands.transcript: FAILED: after `push bell`, *** Run-time problem: Array tides has no index 4 in dimension 1, which runs from 1 to 3.
            in To toll (count - a number) (story.ni:28)
            in Instead of pushing the bell (story.ni:23)
        If that is meant, write [expect: run-time problem] on a line among the commands
    "#]].assert_eq(&out);
}

#[test]
fn a_release_checks_no_bounds_and_can_still_be_asked_about() {
    expect![[r#"
        >take lamp
        It would burn your hand.
        >:why needs oil
        needs oil rule (story.ni:17) did not run.
            too hot rule (story.ni:14) came first, and ended taking the brass lamp.
        >
    "#]]
    .assert_eq(&played(&lighthouse(FAULTS), &["--release"], "take lamp / :why needs oil"));
    let sandbox = lighthouse(FAULTS);
    sandbox.run(&["build", "story.ni", "--release", "-o", "story.ulx"]);
    let story = std::fs::read(sandbox.path("story.ulx")).unwrap();
    assert!(!String::from_utf8_lossy(&story).contains("Depths"));
}

#[test]
fn each_problem_of_a_turn_has_its_own_line() {
    let more = "The tolls are a list of numbers that varies.\n\n\
        Instead of jumping:\n\tsay entry 2 of the tolls;\n\tsay entry 3 of the tolls.";
    for library in informs() {
        let sandbox = lighthouse(more);
        sandbox.write("jump", "jump\n");
        let mut game = sandbox.command(&["play", "story.ni", "--internal", &library]);
        let output = game.stdin(File::open(sandbox.path("jump")).unwrap()).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        let places = errors.lines().filter(|line| line.contains(": *** "));
        let places: Vec<_> = places.filter_map(|line| line.split(": ").next()).collect();
        assert_eq!(places, ["story.ni:50", "story.ni:51"], "{errors}");
    }
}
