//! What the server will not answer.

use serde_json::json;

use super::client::Served;
use super::{SOURCE, STORY, served};
use crate::support::{LIBRARY, Sandbox, png};

#[test]
fn every_address_needs_the_token() {
    let (_sandbox, served) = served();
    assert!(served.host.starts_with("127.0.0.1:"));
    let (token, wrong) = (&served.token, "0".repeat(served.token.len()));
    for start in [
        "",
        "/",
        &format!("/{wrong}/"),
        &format!("/{}/", &token[1..]),
        &format!("/{token}0/"),
        &format!("/x/{token}/"),
    ] {
        for path in ["/", "main.js", "news", "story", "act"] {
            let request = format!("GET /{}{path}", start.trim_start_matches('/'));
            let (status, answer) = served.exchange(&request, &[served.own_host()], "");
            assert!(status == 403 && !answer.contains(token), "{request}");
        }
    }
    let (status, answer) = served.get("");
    assert!(status == 200 && answer.contains("content-security-policy: default-src 'self'"));
}

#[test]
fn only_its_own_host_name_and_its_own_page_are_answered() {
    let (_sandbox, served) = served();
    let status = |headers: &[&str]| {
        let headers: Vec<String> = headers.iter().map(|&it| it.into()).collect();
        served.exchange(&format!("GET /{}/story", served.token), &headers, "").0
    };
    for host in [
        "example.test",
        "localhost.example.test",
        "127.0.0.1.example.test:80",
        "example.test@localhost",
        "",
    ] {
        assert_eq!(status(&[&format!("Host: {host}")]), 403, "{host}");
    }
    assert_eq!(status(&[]), 403);
    assert_eq!(status(&["Host: localhost:1", "Origin: http://localhost:1"]), 200);
    for origin in ["http://example.test", "http://localhost:2", "null"] {
        assert_eq!(status(&["Host: localhost:1", &format!("Origin: {origin}")]), 403, "{origin}");
    }
}

#[test]
fn no_file_outside_the_project_and_its_libraries_is_served() {
    let figures = r#"
        Figure of Own is the file "own.png". Figure of Climbing is the file "../../outside.png".
        Figure of Linked is the file "linked.png"."#;
    let sandbox =
        Sandbox::with(&[(SOURCE, &format!("{STORY}\n{figures}")), ("secret.ni", "hidden words")]);
    sandbox.write("Quay.materials/Figures/own.png", png(2, 2));
    for file in include_str!("../../cases/fuller.txt").split("//- story").skip(1) {
        let (name, text) = file.split_once('\n').unwrap();
        sandbox.write(&format!("Quay{name}"), text);
    }
    sandbox.write("outside.png", png(3, 3));
    #[cfg(unix)]
    sandbox.link("Quay.materials/Figures/linked.png", "outside.png");
    let served = Served::start(&sandbox, "Quay.inform");
    assert_eq!(["media-3", "media-4", "media-5"].map(|it| served.get(it).0), [200, 404, 404]);
    assert_eq!(served.get("source/source-story.html/1").0, 200);
    for path in [
        "secret.ni",
        "../secret.ni",
        "..%2Fsecret.ni",
        "source/..%2F..%2F..%2Fsecret.ni/1",
        "source/source-secret.html/1",
    ] {
        assert_eq!(served.get(path).0, 404, "{path}");
    }
    let reveal =
        json!({"action": "reveal", "file": sandbox.path("secret.ni"), "line": 1, "column": 1});
    assert_eq!(served.act(reveal).0, 404);
}

#[test]
fn a_senseless_request_is_refused_and_the_server_goes_on() {
    let (_sandbox, served) = served();
    served.play(&[]);
    for path in
        ["why/99", "why/-1", "index/nothing", "index/world/nothing", "skein/nothing", "search"]
    {
        assert!((400..500).contains(&served.get(path).0), "{path}");
    }
    for action in [
        json!({"action": "explode"}),
        json!({"action": "go"}),
        json!({"action": "forget", "thread": ""}),
    ] {
        assert!((400..500).contains(&served.act(action).0));
    }
    assert_eq!(served.act(json!({"action": "go", "turn": usize::MAX})).0, 200);
    served.play(&["jump\nnorth\0"]);
    served.wait_for("story", "jump north");
}

#[test]
fn a_port_that_is_taken_and_an_editor_with_no_file_are_errors() {
    let (sandbox, served) = served();
    let serve = |more: &[&str]| {
        sandbox.run(&[&["serve", "Quay.inform", "--no-open", "--internal", LIBRARY], more].concat())
    };
    let (status, _, errors) = serve(&["--port", served.host.rsplit(':').next().unwrap()]);
    assert!(status == 2 && errors.contains("cannot listen on port"), "{errors}");
    let (status, _, errors) = serve(&["--editor", "vim"]);
    assert!(status == 2 && errors.contains("{file}"), "{errors}");
}
