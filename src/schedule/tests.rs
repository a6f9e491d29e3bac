//! Stories on the built-in library, played to see which rules run and when.

use expect_test::{Expect, expect};

use super::ranks::rank;
use super::sorted_rules;
use crate::bodies::rule_body;
use crate::db::{Item, Story};
use crate::model::outline::Outliner;
use crate::model::view::view;
use crate::model::world::Vantage;
use crate::project::fixture::Fixture;
use crate::syntax::{Words, words};

const YARD: &str = "
The Yard is a room. The Shed is north of the Yard. A tool is a kind of thing.
The rake and the hoe are tools in the Yard. The pail is in the Yard. Ada is a person in the Yard.
";

/// Checks what is printed from the first command on.
fn plays(story: &str, commands: &str, expect: Expect) {
    let printed = Fixture::built_in(&format!("{YARD}\n{story}")).played(commands);
    let lines = printed.lines().skip_while(|line| !line.starts_with('>'));
    let lines: Vec<_> = lines.filter(|line| !["", ">"].contains(&line.trim())).collect();
    expect.assert_eq(&lines.join("\n"));
}

fn before_rules(rules: &str) -> String {
    let fixture = Fixture::built_in(&format!("{YARD}{rules}"));
    let db = fixture.db();
    let before = view(db).rulebook_named(&words("before rules")).unwrap();
    let rules = sorted_rules(db, Story::get(db), before).iter();
    let names: Vec<_> = rules.map(|rule| rule.name(db).spelled()).collect();
    names.join(", ")
}

#[test]
fn a_rulebook_is_listed_in_order_without_a_build() {
    let rules = r#"
Before pushing something (this is the loose rule): say "Something."
Last before pushing the rake (this is the late rule): say "Last."
Before pushing the rake (this is the exact rule): say "The rake."
Before pushing a tool (this is the middling rule): say "A tool."
"#;
    expect!["exact rule, middling rule, loose rule, late rule"].assert_eq(&before_rules(rules));
}

#[test]
fn of_two_things_with_as_many_adjectives_the_one_of_the_narrower_kind_comes_first() {
    let rules = r#"A thing can be wet.
Before pushing the pail (this is the plain pail rule): say "Pail."
Before pushing the rake (this is the plain rake rule): say "Rake."
Before pushing the wet pail (this is the wet pail rule): say "Wet pail."
Before pushing or taking the wet rake (this is the wet rake rule): say "Wet rake."
"#;
    expect!["wet rake rule, wet pail rule, plain pail rule, plain rake rule"]
        .assert_eq(&before_rules(rules));
}

#[test]
fn the_more_specific_rule_comes_first() {
    plays(
        r#"
Before pushing something: say "Something."
Last before pushing the rake: say "Last."
Before pushing a tool: say "A tool."
Before pushing or taking the rake: say "Either action."
Before pushing the rake: say "The rake."
Before pushing the rake when Ada is in the Yard: say "Watched."
First before pushing: say "First."
"#,
        "push rake\npush pail\n",
        expect![[r#"
            >push rake
            First.
            Watched.
            The rake.
            Either action.
            A tool.
            Something.
            Last.
            Pushing the rake does nothing.
            >push pail
            First.
            Something.
            Pushing the pail does nothing."#]],
    );
}

#[test]
fn patterns_test_actions_nouns_and_actors() {
    plays(
        r#"
Pushing a tool is meddling. Taking the pail is meddling.
Before meddling: say "Meddling."
Instead of doing something other than pushing or taking to the hoe: say "Not the hoe."
Instead of Ada pushing something (called the load): say "Ada leans on [the load]."
After taking a tool (called the prize) which is not the rake: say "[The prize] is yours."; try Ada pushing the pail.
"#,
        "push rake\ntake pail\nx hoe\ntake hoe\n",
        expect![[r#"
            >push rake
            Meddling.
            Pushing the rake does nothing.
            >take pail
            Meddling.
            You take the pail.
            >x hoe
            Not the hoe.
            >take hoe
            The hoe is yours.
            Ada leans on the pail."#]],
    );
}

#[test]
fn each_of_two_callings_is_given_its_value() {
    plays(
        r#"
Ada carries a tool called the trowel.
Instead of pushing a person (called the bearer) who carries a tool (called the load):
	say "[The bearer] grips [the load]."
"#,
        "push ada\n",
        expect![[r#"
            >push ada
            Ada grips the trowel."#]],
    );
}

#[test]
fn doing_it_means_the_action_of_the_rule_before() {
    plays(
        r#"
Before pushing the pail: say "Slosh."

Instead of doing it: say "It stays."
"#,
        "push pail\npush rake\n",
        expect![[r#"
            >push pail
            Slosh.
            It stays.
            >push rake
            Pushing the rake does nothing."#]],
    );
}

#[test]
fn rules_are_moved_replaced_and_set_aside() {
    plays(
        r#"
Before waiting (this is the bell rule): say "Bell."
Before waiting (this is the gong rule): say "Gong."
This is the whistle rule: say "Whistle."

The gong rule is listed before the bell rule in the before rules.
[allow: rule-substitute-not-run] The whistle rule substitutes for the bell rule when the player carries the pail.
The standard report waiting rule does nothing unless the location is the Yard.
"#,
        "z\ntake pail\ngo north\nz\n",
        expect![[r#"
            >z
            Gong.
            Bell.
            A moment goes by.
            >take pail
            You take the pail.
            >go north
            Shed
            >z
            Gong.
            Whistle."#]],
    );
}

#[test]
fn a_rule_takes_over_the_actors_of_the_one_it_replaces() {
    plays(
        r#"
Shoving is an action applying to one thing. Understand "shove [something]" as shoving.

Check an actor shoving (this is the strain rule): say "Strain."
This is the heave rule: say "Heave."
This is the grunt rule: say "Grunt."

The heave rule is listed instead of the strain rule in the check shoving rules.
The grunt rule is listed in the check shoving rules.

Instead of waiting: try Ada shoving the pail.
"#,
        "z\nshove pail\n",
        expect![[r#"
            >z
            Heave.
            >shove pail
            Heave.
            Grunt."#]],
    );
}

#[test]
fn the_past_is_counted_in_occasions_and_turns() {
    plays(
        r#"
Every turn:
	if the player was in the Shed, say "Was there.";
	if the player is in the Shed for the second time, say "Second visit.";
	if the player has been in the Shed for two turns, say "Lingering."
"#,
        "go north\nz\nz\ngo south\ngo north\n",
        expect![[r#"
            >go north
            Shed
            >z
            A moment goes by.
            Was there.
            >z
            A moment goes by.
            Was there.
            Lingering.
            >go south
            Yard
            There is a rake here.
            There is a hoe here.
            There is a pail here.
            Ada is here.
            Was there.
            >go north
            Shed
            Second visit."#]],
    );
}

#[test]
fn equations_are_solved_for_any_symbol() {
    plays(
        r#"
To let (name - nonexisting variable) be given by (formula - equation name):
	(- {-unprotect:name}{-primitive-definition:solve-equation}; -).

Equation - Plot
	A = WD
where A, W and D are numbers.

Instead of waiting:
	let A be 12;
	let D be given by Plot, where W is 3;
	let n be given by 2n + 1 = 9 where n is a number;
	say "[A] is [D] deep, with [n] rows."
"#,
        "z\n",
        expect![[r#"
            >z
            12 is 4 deep, with 4 rows."#]],
    );
}

#[test]
fn mistakes_in_headers_and_placements_are_reported() {
    let story = r#"
Meanwhile: say "No rulebook."
Check taking or dropping: say "Two actions."
Before taking the moon: say "No such thing."
At noonish: say "No time."
Every turn when we have taken the rake three times: say "Uncounted."

The missing rule is listed in the before rules.
The report pushing rule is listed before the standard taking rule in the after rules.
The standard taking rule does nothing when the moon is full.
Ada pushing the pail is meddling.
"#;
    expect![[r#"
        story.ni:4 `Meanwhile` rule-without-rulebook: this ends in a colon, but does not begin with the name of a rulebook
        story.ni:5 `Check taking or dropping` rule-needs-one-action: a check, carry out or report rule is for exactly one action, which `taking or dropping` is not
        story.ni:6 `taking the moon` action-noun-unknown: `the moon` is not something that this action can apply to
        story.ni:7 `At noonish` rule-at-no-time: `At` must be followed by a time of day or an event
        story.ni:8 `we have taken the rake three times` past-action-counted: the story does not count how often an action has been done
        story.ni:10 `missing rule` unknown-rule: there is no rule called `missing rule`
        story.ni:11 `the standard taking rule` rule-not-in-rulebook: the standard taking rule is not in the After rulebook
        story.ni:12 `the moon` unknown-value: `the moon` is not the name of anything here
        story.ni:13 `Ada pushing the pail` behaviour-with-actor: a kind of action cannot say who does it
    "#]].assert_eq(&Fixture::built_in(&format!("{YARD}{story}")).errors());
}

#[test]
fn what_a_header_asks_counts_towards_its_place() {
    plays(
        r#"
The tally is a number that varies. The fair is a number that varies.
Before doing something: say "Anything."
Before an actor doing something: say "Anyone."
Before pushing the rake when the tally is 0 or the fair is 1: say "Either."
Before pushing the rake when Ada is not in the Shed: say "Not there."
Before pushing the rake when the hoe is not in a person: say "In no one."
"#,
        "push pail\npush rake\n",
        expect![[r#"
            >push pail
            Anyone.
            Anything.
            Pushing the pail does nothing.
            >push rake
            In no one.
            Not there.
            Either.
            Anyone.
            Anything.
            Pushing the rake does nothing."#]],
    );
}

#[test]
fn the_rules_of_one_action_apply_when_they_are_followed_for_another() {
    plays(
        r#"
Report pushing a tool: say "It clatters."
Instead of taking something: follow the report pushing rules.
"#,
        "take rake\n",
        expect![[r#"
            >take rake
            It clatters.
            Pushing the rake does nothing."#]],
    );
}

#[test]
fn doing_it_in_a_body_means_the_pattern_before() {
    plays(
        r#"
Before doing something:
	if pushing a tool, say "A tool.";
	if doing it, say "The same."
"#,
        "push rake\npush pail\n",
        expect![[r#"
            >push rake
            A tool.
            The same.
            Pushing the rake does nothing.
            >push pail
            Pushing the pail does nothing."#]],
    );
}

#[test]
fn a_description_has_one_rank_in_a_rule_and_in_grammar() {
    let descriptions = [
        "a tool",
        "something rusty",
        "a not rusty tool",
        "the rusty rake",
        "a tool which is rusty",
        "a rusty tool that is not bent",
        "the rake which is bent",
    ];
    let rules = descriptions.map(|it| format!("Before pushing {it}: say \"Stuck.\"\n\n")).concat();
    let fixture =
        Fixture::built_in(&format!("{YARD}A thing can be rusty. A thing can be bent.\n\n{rules}"));
    let db = fixture.db();
    for (description, &item) in descriptions.iter().rev().zip(Story::get(db).items(db).iter().rev())
    {
        let Item::Rule(rule) = item else { panic!("no rule about {description}") };
        let pattern = rule_body(db, rule).tree.0.as_ref().unwrap().pattern.as_ref().unwrap();
        let in_rule = rank(db, pattern.clauses[0].1.given().unwrap());
        let outliner = Outliner::new(view(db), Vantage::of(db, item));
        assert_eq!(
            outliner.outline(&words(description)).unwrap().rank(db),
            in_rule,
            "{description}"
        );
    }
}
