//! The plans for the statements of a phrase, in a story on the built-in library.

use std::fmt::Write;

use expect_test::{Expect, expect};

use super::*;
use crate::bodies::tree::{Argument, Change, Condition, Expr, Node, Proposition, Step};
use crate::bodies::{Checked, phrase_body};
use crate::model::phrases::phrases;
use crate::model::view::view;
use crate::project::fixture::Fixture;
use crate::syntax::Words;

const QUAY: &str = "
The Quay is a room. A boat is a kind of thing. A boat can be wet or dry.
The skiff is a boat in the Quay. Ada is a person in the Quay.
Colour is a kind of value. The colours are red and green.
Painting relates various boats to one colour. The verb to be painted means the painting relation.
Trusting relates various people to various boats. The verb to trust means the trusting relation.

To stop: say 1.
To decide which room is berth (N - a number): decide on the Quay.
To decide which number is number of (S - description of values): (- {-primitive-definition:number-of} -).
";

/// Writes plans in words.
struct Reporter<'a> {
    planner: Planner<'a>,
    body: &'a Checked<Vec<Step>>,
}

impl Reporter<'_> {
    fn step(&self, step: &Step) -> String {
        let planner = self.planner;
        match step {
            Step::If(arms, _) if let Condition::Holds(said) = &arms[0].test => {
                let mut plans = Vec::new();
                said.walk(&mut |part| {
                    if let Proposition::Quantified(all) = part {
                        plans.push(self.decision(planner.decision(all)));
                    }
                });
                plans.join("\n  within that, ")
            }
            Step::Now(change, _) if let Change::Each(sweep) = &**change => {
                self.search(&planner.sweep(sweep))
            }
            Step::Do(calls) => match calls.choices[0].arguments.iter().find_map(Argument::value) {
                Some(Expr { node: Node::Text(text), .. }) => {
                    format!("a text{}", self.locals("of", &planner.captured_by_text(text)))
                }
                other => panic!("no plan for {other:?}"),
            },
            other => panic!("no plan for {other:?}"),
        }
    }

    fn decision(&self, Decision { method, is_denied }: Decision<'_>) -> String {
        let method = match method {
            Method::Sole { candidate: Candidate::Value(value), tests, .. } => {
                format!("only {}{}", self.term(value), self.tests(&tests))
            }
            Method::Sole { candidate: Candidate::Partner(_, other), tests, .. } => {
                format!("only the partner of {}{}", self.term(other), self.tests(&tests))
            }
            Method::Any(search) => format!("any of {}", self.search(&search)),
            Method::Tally(Tally { search, measure, ordering, .. }) => {
                format!("{ordering:?} {measure:?} of {}", self.search(&search))
            }
        };
        if is_denied { format!("not {method}") } else { method }
    }

    fn search(&self, Search { each, captures }: &Search<'_>) -> String {
        let kinds = self.planner.kinds;
        let mut shown = match each.domain {
            Domain::Contents(holder) => format!("the contents of {}", self.term(holder)),
            Domain::Children(holder) => format!("the children of {}", self.term(holder)),
            Domain::Instances(kind) | Domain::Enumeration(kind) => kinds.plural_name(&kind.into()),
            ref other => format!("{other:?}"),
        };
        shown += &self.tests(&each.tests);
        for Given::Value(term) | Given::Room(term) in &captures.given {
            write!(shown, "; given {}", self.term(term)).unwrap();
        }
        shown
            + &self.locals("captures", &captures.locals)
            + &self.locals("changes", &captures.changed)
    }

    fn tests(&self, tests: &[Test<'_>]) -> String {
        let test = |test: &Test<'_>| match *test {
            Test::OfClass(class) => self.planner.kinds.a_name(&class.into()),
            Test::IsNotZero => "not zero".into(),
            Test::Holds(claim) => self.proposition(claim),
            Test::Fails(claim) => format!("not {}", self.proposition(claim)),
        };
        format!(" [{}]", tests.iter().map(test).collect::<Vec<_>>().join(", "))
    }

    fn proposition(&self, proposition: &Proposition) -> String {
        let model = self.planner.model;
        match proposition {
            Proposition::Adjective(_, adjective) => model.adjectives[*adjective].name.spelled(),
            Proposition::Related(relation, _) => model.relations[*relation].name.spelled(),
            other => format!("{other:?}").split(['(', ' ']).next().unwrap().to_lowercase(),
        }
    }

    fn term(&self, term: &Expr) -> String {
        match term.node {
            Node::Local(local) => self.body.locals[local].name.spelled(),
            _ => self.planner.kinds.a_name(&term.kind),
        }
    }

    fn locals(&self, heading: &str, locals: &[Capture]) -> String {
        let name = |capture: &Capture| match capture {
            Capture::Local(local) => self.body.locals[*local].name.spelled(),
            Capture::Bound(_) => "a variable".into(),
            Capture::Named(name) => name.to_string(),
            Capture::Options => "the options".into(),
        };
        let names: Vec<_> = locals.iter().map(name).collect();
        if names.is_empty() { String::new() } else { format!("; {heading} {}", names.join(", ")) }
    }
}

/// A statement that begins with `if` needs only its condition.
fn check(declarations: &str, statements: &[&str], expect: Expect) {
    let whole = |line: &&str| {
        if line.starts_with("if") { format!("{line}, stop") } else { line.to_string() }
    };
    let lines: Vec<_> = statements.iter().map(whole).collect();
    let header = "To probe (P - a person) with (N - a number), gently";
    let story = format!("{QUAY}\n{declarations}\n\n{header}:\n\t{}.\n", lines.join(";\n\t"));
    let fixture = Fixture::built_in(&story);
    assert_eq!(fixture.errors(), "");
    let db = fixture.db();
    let body = phrase_body(db, *phrases(db).last().unwrap(), None);
    let (model, kinds) = (view(db), crate::model::kinds(db));
    let planner = Planner { db, model, kinds, notes: &body.notes, named: &[] };
    let reporter = Reporter { planner, body };
    let plans = statements.iter().zip(&body.tree);
    let plans = plans.map(|(line, step)| format!("{line}\n  {}\n", reporter.step(step)));
    expect.assert_eq(&plans.collect::<String>());
}

#[test]
fn a_loop_looks_at_no_more_than_it_must() {
    let statements = [
        "if a boat is wet",
        "if a wet boat is in the Quay",
        "if P carries no boat",
        "if every boat carried by P is wet",
        "if at least two boats are in the Quay",
        "if most boats are in the Quay",
    ];
    check(
        "",
        &statements,
        expect![[r#"
        if a boat is wet
          any of boats [wet]
        if a wet boat is in the Quay
          any of the contents of a room [a boat, wet, containment]
        if P carries no boat
          not any of the children of P [a boat, carrying]; captures P
        if every boat carried by P is wet
          not any of the children of P [a boat, carrying, not wet]; captures P
        if at least two boats are in the Quay
          not Less Holding(2) of the contents of a room [a boat]
        if most boats are in the Quay
          Greater Tenths(5) of boats []
    "#]],
    );
}

#[test]
fn a_value_that_is_determined_needs_no_loop() {
    let statements =
        ["if a person carries the skiff", "if the skiff is painted a colour", "if P trusts a boat"];
    check(
        "",
        &statements,
        expect![[r#"
        if a person carries the skiff
          only the partner of a boat [a person]
        if the skiff is painted a colour
          only the partner of a boat [not zero]
        if P trusts a boat
          any of boats [Trusting]; captures P
    "#]],
    );
}

#[test]
fn a_search_is_given_what_stays_the_same_and_passes_back_what_it_names() {
    let statements = [
        "if a boat is in the Quay",
        "if a boat is in berth N",
        "if P trusts a wet boat (called the favourite)",
        "if a person trusts every boat",
    ];
    check(
        "",
        &statements,
        expect![[r#"
        if a boat is in the Quay
          any of the contents of a room [a boat, containment]
        if a boat is in berth N
          any of the contents of a room [a boat, containment]; given a room
        if P trusts a wet boat (called the favourite)
          any of boats [wet, calling, Trusting]; captures favourite, P; changes favourite
        if a person trusts every boat
          any of people [quantified]
          within that, not any of boats [not Trusting]; captures a variable
    "#]],
    );
}

#[test]
fn a_change_goes_through_a_whole_kind() {
    let statements = ["now every boat carried by P is wet", "now P trusts nothing"];
    check(
        "",
        &statements,
        expect![[r#"
        now every boat carried by P is wet
          boats [carrying]; captures P
        now P trusts nothing
          boats [a boat]; captures P
    "#]],
    );
}

#[test]
fn a_text_captures_only_what_its_code_uses() {
    let declarations =
        "To note (T - a text): say T.\n\nTo say mute (N - a number): (- print 0; -).";
    let statements = [
        r#"note "[the skiff]""#,
        r#"note "[N][if gently] and [P][end if]""#,
        r#"note "[number of boats carried by P]""#,
        r#"note "[mute N]""#,
    ];
    check(
        declarations,
        &statements,
        expect![[r#"
        note "[the skiff]"
          a text
        note "[N][if gently] and [P][end if]"
          a text; of N, the options, P
        note "[number of boats carried by P]"
          a text; of P
        note "[mute N]"
          a text
    "#]],
    );
}
