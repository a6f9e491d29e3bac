//! `serve` and `index`, from outside. What needs a browser is in `web/test`.

mod client;
mod refusals;
mod skein;

use serde_json::json;

use self::client::Served;
use crate::support::{LIBRARY, Sandbox};

const SOURCE: &str = "Quay.inform/Source/story.ni";
const STORY: &str = r#""Quay"

The Quay is a room. "Wet stones." The oar is in the Quay. The tally is a number that varies.

Instead of jumping:
	increment the tally;
	now the hops in row 1 of the Table of Leaps is 7;
	say "You hop."

Table of Leaps
hops
0
"#;

fn served() -> (Sandbox, Served) {
    let sandbox = Sandbox::with(&[(SOURCE, STORY)]);
    let served = Served::start(&sandbox, "Quay.inform");
    (sandbox, served)
}

#[test]
fn an_editors_unsaved_text_is_played_until_it_is_given_up() {
    let (sandbox, mut served) = served();
    served.play(&["jump"]);
    served.tell(
        &json!({"path": sandbox.path(SOURCE), "text": STORY.replace("hop.", "skip.")}).to_string(),
    );
    served.wait_for("story", "<ins>skip.</ins>");
    assert_eq!(sandbox.read(SOURCE), STORY);
    served.tell(&json!({"path": sandbox.path(SOURCE), "text": null}).to_string());
    served.wait_for("story", r#"<p class="line">You hop.</p></div><details"#);
}

#[test]
fn an_editor_is_sent_to_a_line_and_ends_the_server_by_leaving() {
    let (sandbox, mut served) = served();
    served.act(json!({"action": "reveal", "file": "source-story.html", "line": 5, "column": 2}));
    let wanted = json!({"event": "reveal", "path": sandbox.path(SOURCE), "line": 5, "column": 2});
    assert_eq!(served.events.find(|_| true), wanted);
    served.tell("not JSON");
    assert_eq!(served.events.find(|_| true)["event"], "refused");
    drop(served.process.0.stdin.take());
    assert!(served.process.0.wait().unwrap().success());
}

#[test]
fn things_variables_and_tables_have_their_present_values() {
    let (_sandbox, served) = served();
    served.play(&["take oar", "jump"]);
    assert!(served.get("present/world").1.contains(r#""the-oar":"now carried by yourself""#));
    assert!(served.get("present/values").1.contains(r#""variable-tally":"now 1""#));
    assert!(served.get("present/tables/table-source_text-table_of_leaps").1.contains("<td>7</td>"));
}

#[test]
fn commands_after_a_new_ending_are_kept_for_a_later_build() {
    let (sandbox, served) = served();
    served.play(&["jump", "take oar"]);
    sandbox.write(
        SOURCE,
        STORY.replace("increment the tally", "stop abruptly") + "\nTo stop abruptly: (- quit; -).",
    );
    served.wait_for("story", "stops 1 command sooner");
    sandbox.write(SOURCE, STORY);
    served.wait_for("story", "turn-2");
}

#[test]
fn the_index_replaces_only_its_own_files() {
    let sandbox =
        Sandbox::with(&[(SOURCE, STORY), ("site/index.html", "mine"), ("pages/notes.txt", "mine")]);
    let index =
        |folder| sandbox.run(&["index", "Quay.inform", "--internal", LIBRARY, "-o", folder]);
    let (status, _, errors) = index("site");
    assert!(status == 2 && errors.contains("will not be overwritten"), "{errors}");
    assert_eq!(
        (sandbox.read("site/index.html"), sandbox.path("site/world.html").exists()),
        ("mine".into(), false)
    );

    assert_eq!(index("pages").0, 0);
    sandbox.write(SOURCE, STORY.replace("oar", "net"));
    assert_eq!(index("pages").0, 0);
    assert!(sandbox.read("pages/world.html").contains("the-net"));
    assert_eq!(sandbox.read("pages/notes.txt"), "mine");

    sandbox.write(SOURCE, STORY.replace("increment", "incriminate"));
    assert_eq!(index("pages").0, 1);
    assert!(sandbox.read("pages/world.html").contains("the-net"));
}

#[test]
fn going_back_leaves_a_later_saved_game_as_it_is() {
    let (sandbox, served) = served();
    served.play(&["save", "kept", "jump", "save", "kept"]);
    let saved = || std::fs::read(sandbox.path("Quay.files/kept.glksave")).unwrap();
    let later = saved();
    served.act(json!({"action": "go", "turn": 3}));
    sandbox.write(SOURCE, STORY.replace("hop.", "skip."));
    served.wait_for("story", "skip.");
    assert!(saved() == later);
    served.play(&["save", "kept"]);
    assert!(saved() != later);
}

#[test]
fn a_turn_that_prints_without_end_is_stopped() {
    let (sandbox, served) = served();
    served.play(&["jump"]);
    let endless = format!("while 1 is 1:\n\t\tsay \"{}\".", "Hop. ".repeat(200));
    sandbox.write(SOURCE, STORY.replace("say \"You hop.\"", &endless));
    assert!(served.wait_for("story", "was stopped").len() < 8 << 20);
    assert!(served.get("why/1").1.contains("Instead of jumping"));
}
