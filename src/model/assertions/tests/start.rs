//! A change to the start of play checks no body.

use std::collections::BTreeSet;

use expect_test::{Expect, expect};

use crate::project::fixture::Fixture;

const STORY: &str = r#""Starts"

The Quay is a room. The oar and the rope are in the Quay. The tally is a number that varies.
The tally is 1. The depth is initially 10. The limit is always 7.

A thing has a number called weight. The weight of a thing is usually 3.
A thing can be wet or dry. A thing is usually dry.

Lashing relates various things to various things. The verb to lash means the lashing relation.
The rope lashes the oar.

Instead of taking a wet thing when the rope lashes the noun:
	now the tally is 5;
	say "It weighs [weight of the noun], at [depth]."

To sound: say the limit.
"#;

/// The queries that run to check the story again, of which so many are for bodies.
fn check_edit(old: &str, new: &str, bodies: usize, expect: Expect) {
    let mut fixture = Fixture::built_in(STORY);
    assert_eq!(fixture.errors(), "");
    let (errors, executions) = fixture.after_replacing((old, new), Fixture::errors);
    assert_eq!(errors, "");
    let queries: BTreeSet<_> = executions.iter().map(|it| it.query.as_str()).collect();
    expect.assert_eq(&textwrap::fill(&Vec::from_iter(queries).join(" "), 88));
    assert_eq!(executions.iter().filter(|it| it.query.ends_with("_body")).count(), bodies);
}

#[test]
fn a_first_value() {
    check_edit(
        "tally is 1",
        "tally is 2",
        0,
        expect![[r#"
            batch_declarations batch_digests findings lists_at_start stored_action_findings
            value_texts world_model"#]],
    );
    check_edit(
        "initially 10",
        "initially 11",
        0,
        expect![[r#"
            batch_declarations batch_digests findings lists_at_start stored_action_findings
            value_texts world_model"#]],
    );
}

#[test]
fn a_usually() {
    check_edit(
        "usually 3",
        "usually 4",
        0,
        expect![[r#"
            batch_declarations batch_digests findings lists_at_start stored_action_findings
            value_texts world_model"#]],
    );
    check_edit(
        "usually dry",
        "usually wet",
        0,
        expect![[r#"
            batch_declarations batch_digests findings lists_at_start stored_action_findings
            value_texts world_model"#]],
    );
}

#[test]
fn a_relations_pair() {
    check_edit(
        "rope lashes the oar",
        "oar lashes the rope",
        0,
        expect![[r#"
            batch_declarations batch_digests findings lists_at_start stored_action_findings
            value_texts world_model"#]],
    );
}

/// Its value is part of the one body that names it.
#[test]
fn but_a_named_constant() {
    check_edit(
        "always 7",
        "always 8",
        1,
        expect![[r#"
            batch_declarations batch_digests findings item_notes lists_at_start phrase_body
            stored_action_findings value_texts world_model"#]],
    );
}
