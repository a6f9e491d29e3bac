//! `rejoinder dap`, driven over the protocol.

use expect_test::expect;
use serde_json::json;

use super::client::Client;
use super::{informs, lighthouse, without_library_lines};
use crate::support::LIBRARY;

/// The built-in library, and any of Inform's.
fn libraries() -> impl Iterator<Item = String> {
    informs().into_iter().chain([LIBRARY.to_owned()])
}

#[test]
fn a_story_is_stepped_through_forwards_and_back() {
    for library in libraries() {
        let commands = json!({"commands": ["push bell", "push bell"]});
        let story = lighthouse("When play begins: now the chimes is 0.");
        let mut client = Client::launch(story, &["--internal", &library], commands);
        client.set_breakpoints(json!([{"line": 21}, {"line": 3}, {"line": 400}]));
        client.go("configurationDone next stepIn next next next stepBack stepBack stepOut stepBack stepBack");
        client.go("continue next next stepBack reverseContinue reverseContinue next continue");
        client.evaluate("the chimes", Some(1));
        client.set_breakpoints(json!([]));
        client.go("reverseContinue");
        client.ask("continue", json!({"threadId": 1}));
        client.wait_for_words("7 feet");
        assert_eq!(client.console.matches("stands at 4 feet").count(), 1, "{}", client.console);
        expect![[r#"
            breakpoint on line 22
            no breakpoint: there is no statement here to stop at
            no breakpoint: there is no statement here to stop at
            configurationDone: breakpoint in Instead of pushing the bell:22
            next: step in Instead of pushing the bell:23
            stepIn: step in To toll (count - a number):28 < Instead of pushing the bell:23
            next: step in To toll (count - a number):29 < Instead of pushing the bell:23
            next: step in To toll (count - a number):30 < Instead of pushing the bell:23
            next: step in To toll (count - a number):29 < Instead of pushing the bell:23
            stepBack: step in To toll (count - a number):30 < Instead of pushing the bell:23
            stepBack: step in To toll (count - a number):29 < Instead of pushing the bell:23
            stepOut: step in Instead of pushing the bell:24
            stepBack: step in Instead of pushing the bell:23
            stepBack: step in Instead of pushing the bell:22
            continue: breakpoint in Instead of pushing the bell:22
            next: step in Instead of pushing the bell:23
            next: step in Instead of pushing the bell:24
            stepBack: step in Instead of pushing the bell:23
            reverseContinue: breakpoint in Instead of pushing the bell:22
            reverseContinue: breakpoint in Instead of pushing the bell:22
            next: step in Instead of pushing the bell:23
            continue: breakpoint in Instead of pushing the bell:22
            the chimes => 1
            reverseContinue: entry in When play begins:47
        "#]]
        .assert_eq(&client.log);
    }
}

#[test]
fn values_are_shown_as_an_author_writes_them() {
    let more = "The haul is a list of things that varies. The haul is {bell, oil can}.";
    let mut client =
        Client::launch(lighthouse(more), &[], json!({"commands": ["take can", "push bell"]}));
    client.set_breakpoints(json!([{"line": 30}, {"line": 25}]));
    client.go("configurationDone");
    for path in [
        &["Temporary values"][..],
        &["Action"],
        &["Variables"],
        &["Variables", "haul"],
        &["Things"],
    ] {
        client.open(1, path);
    }
    client.open(1, &["Things", "the brass lamp"]);
    client.open(1, &["Tables", "Table of Echoes"]);
    for expression in [
        "the depth * 2 + stroke",
        "count is 1 and the lamp is hot",
        "\"[depth] feet\"",
        "the dpeth",
    ] {
        client.evaluate(expression, Some(1));
    }
    client.evaluate("the depth", Some(2));
    client.go("continue");
    client.open(1, &["Temporary values"]);
    client.evaluate("distance entry", Some(1));
    expect![[r#"
        breakpoint on line 30
        breakpoint on line 25
        configurationDone: breakpoint in To toll (count - a number):30 < Instead of pushing the bell:23
        Temporary values:
            count = 1
            depth = 4
            stroke = 1
        Action:
            action = pushing the bell
            location = the Quay
            noun = the bell
            second noun = nothing
            actor = yourself
        Variables:
            chimes = 1
            tides = {4, 7, 2}
            haul = {the bell, the oil can}
        Variables > haul:
            entry 1 = the bell
            entry 2 = the oil can
        Things:
            yourself = in the Quay
            the Quay = room
            the Tower = room
            the brass lamp = in the Quay
            the oil can = carried by yourself
            the bell = in the Quay
        Things > the brass lamp:
            is = a thing, in the Quay, improper-named, singular-named, portable, unlit, inedible, described, hot
            printed name = "brass lamp"
            printed plural name = ""
            indefinite article = ""
            description = "Dented, but sound."
            initial appearance = ""
        Tables > Table of Echoes:
            row 1 = "The cliffs give it back." | 300
            row 2 = "Something answers." | --
        the depth * 2 + stroke => 9
        count is 1 and the lamp is hot => true
        "[depth] feet" => "4 feet"
        the dpeth => refused: `the dpeth` is not the name of anything here
        the depth => refused: `the depth` is not the name of anything here
        continue: breakpoint in Instead of pushing the bell:25
        Temporary values:
            chosen row = row 1 of the Table of Echoes
        distance entry => 300
    "#]].assert_eq(&client.log);
}

#[test]
fn a_condition_is_written_in_inform() {
    for library in libraries() {
        let commands = json!({"commands": ["push bell", "push bell", "push bell"]});
        let mut client = Client::launch(lighthouse(""), &["--internal", &library], commands);
        let conditions = json!([
            {"line": 30, "condition": "stroke is 2 and the lamp is cold"},
            {"line": 22, "condition": "stroke is 2"},
        ]);
        client.set_breakpoints(conditions);
        client.go("configurationDone");
        client.evaluate("count", Some(1));
        expect![[r#"
            breakpoint on line 30
            no breakpoint: `stroke` is not the name of anything here
            configurationDone: breakpoint in To toll (count - a number):30 < Instead of pushing the bell:23
            count => 3
        "#]].assert_eq(&client.log);
    }
}

#[test]
fn a_statement_that_only_leaves_is_stopped_at_only_when_it_is_reached() {
    let more = "Instead of jumping:
\tlet N be 0;
\twhile N < 3:
\t\tincrement N;
\t\tif N is 2:
\t\t\tbreak;
\tif N is:
\t\t-- 1: say \"One.\";
\t\t-- 2: say \"Two.\"";
    let mut client =
        Client::launch(lighthouse(more), &[], json!({"commands": ["jump"], "stopOnEntry": true}));
    client.go("configurationDone next next next next next next next stepBack stepBack next next next next next");
    expect![[r#"
        configurationDone: entry in Instead of jumping:48
        next: step in Instead of jumping:49
        next: step in Instead of jumping:50
        next: step in Instead of jumping:51
        next: step in Instead of jumping:49
        next: step in Instead of jumping:50
        next: step in Instead of jumping:51
        next: step in Instead of jumping:52
        stepBack: step in Instead of jumping:51
        stepBack: step in Instead of jumping:50
        next: step in Instead of jumping:51
        next: step in Instead of jumping:52
        next: step in Instead of jumping:53
        next: step in Instead of jumping:54
        next: step in Instead of jumping:55
    "#]]
    .assert_eq(&client.log);
}

#[test]
fn a_run_time_problem_stops_the_story() {
    for library in libraries() {
        let commands = json!({"commands": ["push bell", "push bell", "push bell", "push bell"]});
        let mut client = Client::launch(lighthouse(""), &["--internal", &library], commands);
        client.ask("setExceptionBreakpoints", json!({"filters": ["problems"]}));
        client.go("configurationDone");
        let problem =
            client.ask("exceptionInfo", json!({"threadId": 1}))["description"].to_string();
        client.evaluate("count", Some(1));
        client.go("stepBack stepBack continue next");
        expect![[r#"
            "*** Run-time problem: Array tides has no index 4 in dimension 1, which runs from 1 to 3."
            configurationDone: exception in To toll (count - a number):28 < Instead of pushing the bell:23
            count => 4
            stepBack: step in To toll (count - a number):28 < Instead of pushing the bell:23
            stepBack: step in Instead of pushing the bell:23
            continue: exception in To toll (count - a number):28 < Instead of pushing the bell:23
            next: step in To toll (count - a number):29 < Instead of pushing the bell:23
        "#]].assert_eq(&format!("{problem}\n{}", client.log));
    }
}

#[test]
fn the_player_types_in_the_console() {
    let mut client = Client::launch(
        lighthouse("Instead of jumping:\n\twhile 1 is 1:\n\t\tincrement the chimes."),
        &[],
        json!({}),
    );
    client.ask("configurationDone", json!({}));
    client.wait_for_words(">");
    client.evaluate("take lamp", None);
    client.wait_for_words("burn your hand");
    for line in [":why needs oil", ":show the lamp is hot"] {
        client.evaluate(line, None);
    }
    assert_eq!(client.try_asking("next", json!({"threadId": 1})), Err("notStopped".into()));
    client.go("pause");
    client.evaluate("> jump", None);
    client.ask("continue", json!({"threadId": 1}));
    client.wait_for_words("jump\n");
    while client.ask("evaluate", json!({"expression": "the chimes"}))["result"] == "0" {}
    client.ask("pause", json!({"threadId": 1}));
    client.event("stopped");
    assert_eq!(client.frames()[0]["name"], "Instead of jumping");
    expect![[r#"
        take lamp =>
        :why needs oil => needs oil rule (story.ni:17) did not run.
            too hot rule (story.ni:14) came first, and ended taking the brass lamp.
        :show the lamp is hot => true
        pause: pause in The library's Inform 6 code:0
        > jump => [That will be typed when the story goes on.]
    "#]]
    .assert_eq(&client.log);
}

#[test]
fn the_library_is_stepped_into_on_request_and_its_text_can_be_had() {
    let mut client =
        Client::launch(lighthouse(""), &[], json!({"commands": ["n"], "stepIntoLibrary": true}));
    client.set_breakpoints(json!([{"line": 38}]));
    client.go("configurationDone");
    client.ask("stepIn", json!({"threadId": 1}));
    client.event("stopped");
    let frame = client.frames().remove(0);
    let text = client.ask("source", json!({"sourceReference": frame["source"]["sourceReference"]}));
    let line =
        text["content"].as_str().unwrap().lines().nth(frame["line"].as_u64().unwrap() as usize - 1);
    let found =
        format!("{} in {}\n{}\n", frame["name"], frame["source"]["name"], line.unwrap().trim());
    expect![[r#"
        "describe room gone into rule" in "Small World.i7x"
        Report going (this is the describe room gone into rule): try looking.
    "#]]
    .assert_eq(&without_library_lines(&found));
}

#[test]
fn what_cannot_be_done_is_refused_and_the_session_goes_on() {
    let mut client = Client::start(lighthouse("The gull is a brid."), &[]);
    client.send("{not json");
    client.ask("initialize", json!({"adapterID": "inform7", "linesStartAt1": false}));
    let requests = [
        ("stackTrace", json!({"threadId": 1})),
        ("launch", json!({})),
        ("launch", json!({"program": "story.ni"})),
    ];
    let mut refusals =
        requests.map(|(command, it)| client.try_asking(command, it).unwrap_err()).to_vec();
    client.sandbox.write("story.ni", "The Quay is a room.\n\nWhen play begins: end the story.");
    client.ask("launch", json!({"program": "story.ni", "commands": ["quit"]}));
    client.set_breakpoints(json!([{"line": 2}]));
    client.go("configurationDone");
    for (command, it) in [("variables", json!({"variablesReference": 99})), ("goto", json!({}))] {
        refusals.push(client.try_asking(command, it).unwrap_err());
    }
    client.ask("continue", json!({"threadId": 1}));
    client.event("terminated");
    client.ask("disconnect", json!({}));
    expect![[r#"
        no story has been launched
        `launch`: missing field `program`
        The story was not built. error[undeclared]: `brid` is used as a kind, but no sentence has made it one
        the story has moved on since that was shown
        `goto` is not supported
        breakpoint on line 2
        configurationDone: breakpoint in When play begins:2
    "#]].assert_eq(&format!("{}\n{}", refusals.join("\n"), client.log));
}

#[test]
fn a_question_after_going_back_is_about_the_turn_gone_back_to() {
    let commands = json!({"commands": ["push bell", "take lamp"]});
    let mut client = Client::launch(lighthouse(""), &[], commands);
    client.set_breakpoints(json!([{"line": 22}, {"line": 15}]));
    client.go("configurationDone continue reverseContinue");
    client.evaluate(":why too hot", None);
    client.evaluate(":show the chimes", None);
    expect![[r#"
        breakpoint on line 22
        breakpoint on line 15
        configurationDone: breakpoint in Instead of pushing the bell:22
        continue: breakpoint in too hot rule:15
        reverseContinue: breakpoint in Instead of pushing the bell:22
        :why too hot => too hot rule (story.ni:14) did not run.
            It is not about pushing the bell.
        :show the chimes => 0
    "#]]
    .assert_eq(&client.log);
}
