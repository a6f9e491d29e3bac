//! The answers that need the model and the checked bodies.

use super::*;

const STORY: &str = r#"The Quay is a room. The Shed is north of the Quay.

A cask is a kind of thing. A cask has a number called weight. A cask can be tarred.

The old oak cask is a tarred cask in the Quay. The weight of the oak cask is 9.
The brass lamp is in the Shed. The description of the lamp is "It lights [the oak cask].".
The tide is a number that varies. The tide is 3.

Mooring relates various things to one room. The verb to belong at means the mooring relation.
The lamp belongs at the Quay.

Chapter 2 - Work

To heave (load - a cask) by (extra - a number):
	let the burden be the weight of the load plus extra;
	say "[burden] at tide [tide]."

Instead of taking a tarred cask (called the barrel) (this is the heaving rule):
	heave the barrel by 2;
	repeat through the Table of Stock:
		if the article entry is the brass lamp, say "[The barrel] and [number of casks] more." (A).

Table of Stock
article
lamp
"#;

/// `marked` is some of the story, with the cursor in it.
fn within(marked: &str) -> (Fixture, Cursor) {
    let start = STORY.find(&marked.replace("$0", "")).expect(marked);
    let fixture = Fixture::built_in(STORY);
    assert_eq!(fixture.errors(), "");
    let offset = TextSize::new((start + marked.find("$0").unwrap()) as u32);
    let cursor = Cursor { file: fixture.main_file(), offset };
    (fixture, cursor)
}

/// The story, with `typed` as a last line of the rule's body.
fn typing(typed: &str) -> (Fixture, Cursor) {
    let place = STORY.find("\trepeat through").unwrap();
    let offset = TextSize::new((place + 1 + typed.find("$0").unwrap()) as u32);
    let fixture = Fixture::built_in(&format!(
        "{}\t{};\n{}",
        &STORY[..place],
        typed.replace("$0", ""),
        &STORY[place..]
    ));
    let cursor = Cursor { file: fixture.main_file(), offset };
    (fixture, cursor)
}

fn each(cases: &[&str], answer: impl Fn(&str) -> String) -> String {
    cases.iter().map(|case| format!("{case}\n{}", answer(case))).collect()
}

#[test]
fn navigation() {
    let cases = [
        "is the brass l$0amp",
        "a tarred c$0ask (",
        "a tar$0red cask (",
        "[ti$0de]",
        "[The bar$0rel]",
        "he$0ave the barrel",
        "the wei$0ght of the load",
    ];
    let shown = each(&cases, |case| {
        let (fixture, cursor) = within(case);
        let line = |spans| show(&fixture, spans).replace("story.ni:", "").replace('\n', " ");
        format!(
            "  {}<- {}\n",
            line(definitions(&fixture, cursor)),
            line(references(&fixture, cursor)).trim_end()
        )
    });
    expect![[""]].assert_eq(&shown);
}

#[test]
fn hovers() {
    let cases = [
        "the o$0ak cask is 9",
        "A c$0ask can",
        "The wei$0ght",
        "The ti$0de is 3",
        "bel$0ongs at",
        "of tak$0ing",
        "[bur$0den]",
        "he$0ave the barrel",
        "the Sh$0ed.",
    ];
    let shown = each(&cases, |case| {
        let (fixture, cursor) = within(case);
        let Hover { source, notes, .. } = hover(&fixture, cursor).expect(case);
        let own = notes.iter().filter(|note| {
            !note.starts_with("Declared") && !note.ends_with(" rule.") && !note.ends_with(" rules.")
        });
        source.iter().chain(own).map(|line| format!("  {}\n", line.trim())).collect()
    });
    expect![[""]].assert_eq(&shown);
}

#[test]
fn completion_and_signatures() {
    let shown = each(&["say the barr$0", "now the lam$0", "heav$0", "say \"[wei$0]\""], |case| {
        let (fixture, cursor) = typing(case);
        let found = completions(&fixture, cursor, Vec::new);
        found
            .iter()
            .map(|found| format!("  {} {:?}: {}\n", found.label, found.sort, found.detail))
            .collect()
    });
    expect![[""]].assert_eq(&shown);
    let shown = each(
        &["heave $0", "heave the barrel by $0", "heave the barrel by 2$0", "heaver $0"],
        |case| {
            let (fixture, cursor) = typing(case);
            let show = |SignatureHelp { wording, active }| {
                format!(
                    "  {} at {}\n",
                    wording.label,
                    &wording.label[wording.tokens[active].clone()]
                )
            };
            signature_help(&fixture, cursor).into_iter().map(show).collect()
        },
    );
    expect![[""]].assert_eq(&shown);
}

/// The lines that a rename changes or adds. The story must be as free of errors as it was.
fn renamed(marked: &str, name: &str) -> String {
    let (mut fixture, cursor) = within(marked);
    let Renaming { mut edits, keeping } = match rename(&fixture, cursor, name) {
        Ok(renaming) => renaming,
        Err(refusal) => return format!("  {refusal}\n"),
    };
    edits.extend(keeping);
    edits.sort_by_key(|edit| std::cmp::Reverse(edit.span.range.start()));
    edits.iter().for_each(|edit| fixture.edit(edit.span.file, edit.span.range, &edit.text));
    assert_eq!(fixture.errors(), "");
    let lines = fixture.file(cursor.file).text().lines();
    lines
        .filter(|line| !STORY.lines().any(|old| old == *line))
        .map(|line| format!("  {}\n", line.trim()))
        .collect()
}

#[test]
fn renaming() {
    let cases = [
        "The brass l$0amp => storm lantern",
        "A c$0ask can => tun",
        "The wei$0ght => heft",
        "be tar$0red => caulked",
        "The ti$0de is 3 => water level",
        "\nart$0icle => item",
        "[The bar$0rel] => keg",
        "The brass l$0amp => oak",
        "The brass l$0amp => weight",
        "The brass l$0amp => lamp in a box",
        "[bur$0den] => extra",
        "a kind of th$0ing => item",
    ];
    let shown = each(&cases, |case| {
        case.split_once(" => ").map(|(marked, name)| renamed(marked, name)).unwrap()
    });
    expect![[""]].assert_eq(&shown);
}
