//! The commands that read a project.

mod choosing_inform;
mod first_minute;
mod outputs;
mod publishing;
mod releases;
mod settings;
mod setup;
mod slips;
mod warnings;
mod watching;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use expect_test::expect;
use serde_json::Value;

use crate::support::{Incoming, Running, Sandbox};

const STORY: &str = r#"Include Gulls by Rejoinder.

The Quay is a room. "Gulls wheel overhead."

The gull rule response (B) is "Squawk!"
"#;
const GULLS: &str = r#"Gulls by Rejoinder begins here.

This is the gull rule:
	say "Gulls wheel [one of]overhead[or]about[cycling]." (A);
	say "Kee-ow.

	Kee-ow." (B).

Gulls ends here.
"#;
const GULLS_PATH: &str = "Sea.materials/Extensions/Rejoinder/Gulls.i7x";
const STORY_PATH: &str = "Sea.inform/Source/story.ni";

fn project() -> Sandbox {
    Sandbox::with(&[(STORY_PATH, STORY), (GULLS_PATH, GULLS)])
}

#[test]
fn a_diagnostic_shows_its_line_its_code_and_a_fix() {
    let sandbox = project();
    sandbox.write(STORY_PATH, STORY.replace("(B)", "(D)"));
    let (status, text, _) = sandbox.run(&["check"]);
    assert_eq!(status, 1);
    expect![[r#"
        error[unknown-response]: the `gull rule` has no response (D)
         --> Sea.inform/Source/story.ni:5:5
          |
        5 | The gull rule response (D) is "Squawk!"
          |     ^^^^^^^^^
          |
         ::: Sea.materials/Extensions/Rejoinder/Gulls.i7x:3:13
          |
        3 | This is the gull rule:
          |             ---------
          |
          = help: its responses are: (A) and (B)

    "#]]
    .assert_eq(&text[text.find("error[").unwrap()..].replace('\\', "/"));
    let (_, json, _) = sandbox.run(&["check", "--format", "json"]);
    expect![[r#"{"code":"unknown-response","column":5,"file":"Sea.inform/Source/story.ni","help":"its responses are: (A) and (B)","line":5,"message":"the `gull rule` has no response (D)","severity":"error"}"#]].assert_eq(&json.lines().last().unwrap().replace("\\\\", "/"));
}

/// Raises `not-utf8`.
#[test]
fn bytes_that_are_not_utf8_matter_only_outside_comments() {
    let sandbox = project();
    sandbox.write("a.ni", b"The Quay is a room. [caf\xe9]");
    assert_eq!(sandbox.run(&["check", "a.ni"]).0, 0);
    let utf16: Vec<u8> =
        "\u{feff}The Quay is a room.".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&b"The Quay is a room. \"Caf\xe9.\""[..], &utf16] {
        sandbox.write("a.ni", bytes);
        let (status, text, _) = sandbox.run(&["check", "a.ni"]);
        assert!(status == 1 && text.contains("error[not-utf8]"), "{text}");
    }
}

#[test]
fn responses_are_listed_searched_and_offered_for_pasting() {
    let sandbox = project();
    let list = |arguments: &[&str]| {
        sandbox.run(&[&["responses"], arguments].concat()).1.replace('\\', "/")
    };
    expect![[r#"
        gull rule response (A), Sea.materials/Extensions/Rejoinder/Gulls.i7x:4
            "Gulls wheel [one of]overhead[or]about[cycling]."
        gull rule response (B), Sea.materials/Extensions/Rejoinder/Gulls.i7x:5
            "Squawk!"
            originally "Kee-ow.[paragraph break]Kee-ow."
            replaced at Sea.inform/Source/story.ni:5
    "#]]
    .assert_eq(&list(&["--from", "gulls"]));
    expect![[r#"
        gull rule response (A), Sea.materials/Extensions/Rejoinder/Gulls.i7x:4
            "Gulls wheel [one of]overhead[or]about[cycling]."
            to change it: The gull rule response (A) is "Gulls wheel [one of]overhead[or]about[cycling].".
        text in an assertion, Sea.inform/Source/story.ni:3
            "Gulls wheel overhead."
    "#]].assert_eq(&list(&["--search", "gulls wheel overhead"]));
    expect![[r#"
        The gull rule response (A) is "Gulls wheel [one of]overhead[or]about[cycling].".
    "#]]
    .assert_eq(&list(&["--from", "Gulls by Rejoinder", "--unreplaced", "--format", "inform"]));
    assert_eq!(sandbox.run(&["responses", "--from", "Terns"]).0, 2);
}

#[test]
fn output_is_never_written_after_an_error_or_over_a_source() {
    let sandbox = project();
    assert_eq!(sandbox.run(&["emit", "-o", "out.intert"]).0, 0);
    let good = sandbox.read("out.intert");
    assert!(good.contains("package response_B _response"));
    for source in [STORY_PATH, GULLS_PATH] {
        assert_eq!(sandbox.run(&["emit", "-o", source]).0, 2);
    }
    assert_eq!(sandbox.read(STORY_PATH), STORY);
    sandbox.write(STORY_PATH, "The Quay is \"a room.");
    assert_eq!(sandbox.run(&["emit", "-o", "out.intert"]).0, 1);
    assert_eq!(sandbox.read("out.intert"), good);
}

/// Raises `unreadable-file`.
#[test]
fn watch_survives_renames_deletions_and_new_files() {
    let sandbox = Sandbox::with(&[(STORY_PATH, "The Quay is a room.")]);
    let mut command = sandbox.command(&["watch", "--format", "json", "-o", "out.intert"]);
    let mut watch = Running(command.stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(watch.0.stdout.take().unwrap()).lines();
    let events = Incoming::from(move || serde_json::from_str::<Value>(&lines.next()?.ok()?).ok());
    let built = |holding: &str| {
        events.find(|event| event["errors"] == 0 && sandbox.read("out.intert").contains(holding));
    };
    built("package main");

    sandbox.write("new.tmp", STORY);
    std::fs::rename(sandbox.path("new.tmp"), sandbox.path(STORY_PATH)).unwrap();
    sandbox.write(GULLS_PATH, GULLS);
    built("gull_rule");
    sandbox.write(GULLS_PATH, GULLS.replace("about", "around"));
    built("around");

    std::fs::remove_file(sandbox.path(STORY_PATH)).unwrap();
    events.find(|event| event["code"] == "unreadable-file");
    sandbox.write(STORY_PATH, STORY.replace("Squawk", "Shriek"));
    built("Shriek");
    assert_eq!(sandbox.read("out.intert"), sandbox.run(&["emit"]).1);
}

#[test]
fn timings_name_each_stage_and_change_nothing_else() {
    let sandbox = Sandbox::with(&[("story.ni", "The Quay is a room.")]);
    let output = sandbox.command(&["build", "story.ni", "--timings"]).output().unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && output.stdout.is_empty(), "{printed}");
    for stage in ["read_sources", "model", "check", "generate", "link", "write"] {
        let is_named = |after| printed.contains(&format!("{stage}{after}"));
        assert!(is_named(": close time.busy=") || is_named("{work_done="), "{stage}: {printed}");
    }
}
