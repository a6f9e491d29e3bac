//! The Skein and RegTest files under `test`.

use expect_test::expect;

use super::testing::PAUSES;
use super::{STATUS_LINE, cellar};
use crate::support::Sandbox;

const SKEIN: &str = "Cellar.inform/Skein.skein";

fn tested(sandbox: &Sandbox, more: &[&str]) -> String {
    let (status, report, errors) = sandbox.run(&[&["test"], more].concat());
    format!("status {status}\n{errors}{}", report.replace('\\', "/"))
}

/// Each knot is its command, its blessed text and the indices of its children.
fn skein(generator: &str, knots: &[(&str, &str, &[usize])]) -> String {
    let items = knots.iter().enumerate().map(|(id, (command, blessed, children))| {
        let children: String = children.iter().map(|it| format!("<child nodeId=\"{it}\"/>")).collect();
        format!("<item nodeId=\"{id}\"><command>{command}</command><commentary>{blessed}</commentary><children>{children}</children></item>\r\n")
    });
    format!(
        "\u{feff}<Skein rootNode=\"0\"><generator>{generator}</generator>{}</Skein>",
        items.collect::<String>()
    )
}

#[test]
fn the_skein_is_played_against_its_blessed_text_and_never_written() {
    let sandbox = cellar("");
    let knots: [(_, _, &[usize]); 5] = [
        ("start", "", &[1, 4]),
        ("take lamp", "You take  the lamp.&#x0A;\r\n&gt;", &[2, 3]),
        ("drop lamp", "It shatters.", &[]),
        ("z", "A moment goes by.", &[]),
        ("take lamp", "You take the lamp.", &[]),
    ];
    sandbox.write(SKEIN, skein("Zoom", &knots));
    expect![[r#"
        status 1
        Cellar.inform/Skein.skein: FAILED: at 1 of its knots
        turn 2, take lamp / drop lamp: it is not as blessed
        @@ -1 +1 @@
        -It shatters.
        +You put down the lamp.
        If the Skein is out of date, bless it in Inform, pass --no-skein, or write [skip: skein] in the source.
    "#]]
    .assert_eq(&tested(&sandbox, &[]));
    for option in ["--no-skein", "--bless"] {
        assert_eq!(sandbox.run(&["test", option]).0, 0);
    }
    assert_eq!(sandbox.read(SKEIN), skein("Zoom", &knots));
    sandbox.write(SKEIN, skein("Zoom", &[("start", "", &[1]), ("z", "", &[0])]));
    expect![[r#"
        status 1
        Cellar.inform/Skein.skein: FAILED: its knot `0` is missing, or is in two places
        If the Skein is out of date, bless it in Inform, pass --no-skein, or write [skip: skein] in the source.
    "#]]
    .assert_eq(&tested(&sandbox, &[]));
}

#[test]
fn keys_are_pressed_for_a_skein_that_has_none() {
    let sandbox =
        cellar(&format!("{PAUSES}await key 32.").replace("Test me with \"take lamp\".", ""));
    let taking = ("take lamp", "You take the lamp.", &[][..]);
    sandbox.write(SKEIN, skein("Zoom", &[("start", "", &[1]), taking]));
    let without = tested(&sandbox, &[]);
    sandbox.write(
        SKEIN,
        skein("Windows", &[("start", "", &[1]), ("[enter]", "", &[2]), (" ", "", &[3]), taking]),
    );
    expect![[r#"
        status 0
        Cellar.inform/Skein.skein: ok, with 1 of its 2 knots blessed
        status 0
        Cellar.inform/Skein.skein: ok, with 1 of its 4 knots blessed
    "#]]
    .assert_eq(&(without + &tested(&sandbox, &[])));
}

#[test]
fn a_regtest_file_has_its_checks_and_includes() {
    let sandbox = cellar(STATUS_LINE);
    let file = "\u{feff}# Checks\r\n** game: elsewhere.ulx\r\n** precommand: z\r\n\r\n\
        * _taking\r\nNot checked\r\n> take lamp\r\n/^You (?!drop)\\w+\r\n!box\r\n\r\n\
        * sound\r\n{count=2} Cellar\r\n>{include} _taking\r\n> z\r\n{status} Turn 3\r\n\r\n\
        * faulty\r\n>{include} _taking\r\n> z\r\n!/mom.nt\r\n{vital} Tick\r\n> z\r\nTock\r\n\r\n\
        * keyed\r\n>{char} escape\r\n\r\n* circular\r\n>{include} circular\r\n";
    sandbox.write("Cellar.tests/all.regtest", file);
    expect![[r#"
        status 1
        Cellar.tests/all.regtest * sound: ok
        Cellar.tests/all.regtest * faulty: FAILED: 2 of its 5 checks
        after `z` on line 19:
          line 20: unwanted: !/mom.nt
          line 21: not found: {vital} Tick
          | A moment goes by.
        Cellar.tests/all.regtest * keyed: FAILED: it stopped after `{char} escape` on line 26, as the story is not waiting for `{char} escape`
        Cellar.tests/all.regtest:29: FAILED: `circular` includes itself
    "#]].assert_eq(&tested(&sandbox, &[]));
    sandbox.write("other", "* sound\n> z\n{json special:'fill'}\n");
    let chosen = [&["--only", "sound"], &["--only", "none"], &["--regtest", "other"]];
    expect![[r#"
        status 0
        Cellar.tests/all.regtest * sound: ok
        status 2
        error: there is no such RegTest test
        status 1
        other:3: FAILED: the check `{json special:'fill'}` is not supported
    "#]]
    .assert_eq(&chosen.map(|it| tested(&sandbox, it)).concat());
}

#[test]
fn threads_that_part_each_have_their_own_files() {
    let sandbox = cellar("");
    let file = "* _saved\n> take lamp\n> save\n>{fileref_prompt} game\n> drop lamp\n\
        * restored\n>{include} _saved\n> restore\n> game\n> i\nlamp\n\
        * replaced\n>{include} _saved\n> save\n> game\n> take lamp\n> restore\n> game\n> i\n!lamp\n";
    sandbox.write("Cellar.tests/files.regtest", file);
    expect![[r#"
        status 0
        Cellar.tests/files.regtest * restored: ok
        Cellar.tests/files.regtest * replaced: ok
    "#]]
    .assert_eq(&tested(&sandbox, &[]));
    assert_eq!(sandbox.run(&["test", "--coverage"]).0, 0);
    assert!(!sandbox.path("Cellar.files").exists());

    sandbox.write("Cellar.tests/Files/kept.glksave", "not a game");
    sandbox.write("Cellar.tests/files.regtest", "* over\n> save\n> kept\n");
    assert_eq!(sandbox.run(&["test"]).0, 0);
    assert_eq!(sandbox.read("Cellar.tests/Files/kept.glksave"), "not a game");
}

#[test]
fn checks_after_an_inclusion_are_of_its_last_command() {
    let sandbox = cellar("");
    let file = "* _taking\n> take lamp\n* checked\n>{include} _taking\nlamp\nherring\n";
    sandbox.write("Cellar.tests/all.regtest", file);
    expect![[r#"
        status 1
        Cellar.tests/all.regtest * checked: FAILED: 1 of its 2 checks
        at the end of `_taking` on line 4:
          line 6: not found: herring
          | You take the lamp.
    "#]]
    .assert_eq(&tested(&sandbox, &[]));
}

#[test]
fn a_piped_command_in_braces_is_typed() {
    let (transcript, _) = cellar("").play(&["play"], "{timer}\nxyzzy\n");
    let replies: Vec<_> =
        transcript.split('>').skip(1).filter_map(|it| it.lines().nth(1)).collect();
    assert!(
        matches!(replies[..], [one, other, ..] if one == other && !one.is_empty()),
        "{transcript}"
    );
}

#[test]
fn a_comment_leaves_the_skein_out_of_every_run() {
    for (more, status) in [("[ Skip:Skein ]", 0), ("[We might skip: skein]", 1)] {
        let sandbox = cellar(more);
        sandbox.write(SKEIN, skein("Zoom", &[("start", "", &[1]), ("z", "Years pass.", &[])]));
        assert_eq!(sandbox.run(&["test"]).0, status, "{more}");
    }
}
