//! The skein, and the files that it writes.

use serde_json::json;

use super::client::{Served, attribute};
use super::{SOURCE, STORY, served};
use crate::support::{LIBRARY, Sandbox};

const SKEIN: &str = r#"<Skein rootNode="a">
  <item nodeId="a"><command>- start -</command><children><child nodeId="b"/></children></item>
  <item nodeId="b"><command>jump</command><commentary>You leap.</commentary><annotation>Leaping</annotation></item>
</Skein>"#;

fn digest(served: &Served, thread: &str) -> String {
    attribute(&served.wait_for(&format!("skein/{thread}"), "Wet stones"), "<form", "data-digest")
}

#[test]
fn it_has_the_scripts_the_files_and_the_applications_skein() {
    let source = format!("{STORY}\nTest me with \"jump / take oar\".");
    let files = [
        (SOURCE, &*source),
        ("Quay.inform/Skein.skein", SKEIN),
        ("Quay.tests/idle.commands", "wait\n"),
    ];
    let sandbox = Sandbox::with(&files);
    let served = Served::start(&sandbox, "Quay.inform");
    let skein = served.wait_for("skein", "pill changed");
    assert!(
        ["Test me", "idle", "Leaping"]
            .iter()
            .all(|name| skein.contains(&format!(">{name}</span>")))
    );
    assert_eq!(skein.matches(">jump</button>").count(), 1);

    let thread = attribute(&skein, ">Leaping</span>", "data-load").replace("skein/", "");
    assert!(served.get(&format!("skein/{thread}")).1.contains("<del>leap.</del>"));
    let bless = json!({"action": "bless", "thread": thread, "digest": digest(&served, &thread), "name": "leap"});
    assert_eq!(served.act(bless).0, 200);
    assert_eq!(sandbox.read("Quay.inform/Skein.skein"), SKEIN);
    let (_, verdicts, _) = sandbox.run(&["test", "Quay.inform", "--internal", LIBRARY]);
    assert!(verdicts.contains("leap.commands.transcript: ok"), "{verdicts}");

    sandbox.write("Quay.tests/later.commands", "look\n");
    served.wait_for("skein", ">later</span>");
}

#[test]
fn a_played_thread_shows_a_change_though_nobody_looked_before_the_save() {
    let (sandbox, served) = served();
    served.wait_for("skein", "Nothing has been played");
    served.play(&["jump"]);
    sandbox.write(SOURCE, STORY.replace("hop.", "skip."));
    served.wait_for("skein/played-1", "<ins>skip.</ins>");
    served.act(json!({"action": "accept", "thread": "played-1"}));
    served.wait_for("skein", "pill unchanged");
}

#[test]
fn only_what_was_shown_is_blessed_and_no_file_is_lost() {
    let (sandbox, served) = served();
    sandbox.write("Quay.tests/taken.commands", "wait\n");
    served.play(&["jump"]);
    served.wait_for("skein", "Thread 1");
    let shown = digest(&served, "played-1");
    let bless = |digest: &str, name| {
        served
            .act(json!({"action": "bless", "thread": "played-1", "digest": digest, "name": name}))
            .0
    };
    assert_eq!(["taken", "../escaped", ""].map(|name| bless(&shown, name)), [409; 3]);
    assert_eq!(sandbox.read("Quay.tests/taken.commands"), "wait\n");

    sandbox.write(SOURCE, STORY.replace("hop.", "skip."));
    served.wait_for("skein/played-1", "skip.");
    assert_eq!(bless(&shown, "hop"), 409);
    assert!(!sandbox.path("Quay.tests/hop.commands").exists());
    assert_eq!(bless(&digest(&served, "played-1"), "hop"), 200);

    let thread =
        attribute(&served.get("skein").1, ">hop</span>", "data-load").replace("skein/", "");
    assert_eq!(served.act(json!({"action": "name", "thread": thread, "name": "skip"})).0, 200);
    assert!(sandbox.read("Quay.tests/skip.commands.transcript").contains("You skip."));
    assert!(!sandbox.path("Quay.tests/hop.commands").exists());
}
