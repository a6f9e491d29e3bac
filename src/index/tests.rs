use std::fmt::Write;

use expect_test::expect;

use super::entry::{Block, Entry, Line};
use super::html::{Html, Reader, static_pages};
use super::pages::{article, listing, scene_chart};
use super::search::search;
use super::{Page, Topic};
use crate::db::Story;
use crate::project::fixture::Fixture;

const STORY: &str = r#""The Crossing" by Ann

Chapter 1 - The Shore

The Shore is a region. The Quay is a room in the Shore. "Wet stones."
The gate is a door. It is north of the Quay and south of the Yard.
A crate is a kind of container. A crate has a number called weight. The weight of a crate is usually 2.
A crate can be tarred or bare. The tea chest is a tarred crate in the Quay. The lid is part of the tea chest.
Understand "box" as the tea chest. The oar is a thing.
The tally is a number that varies. The tally is 3.

Section 1 - Hailing

Hailing is an action applying to one visible thing. Understand "hail [something]" as hailing.
Check hailing (this is the plain rule): say "Plain." (A).
Check hailing the tea chest when the tally is 3 (this is the narrow rule): say "Narrow."
Instead of hailing the oar: say "No."
Instead of taking the oar: say "Not that."
The plain rule does nothing when the tally is 4.
The plain rule response (A) is "Changed."

To toll (count - a number): say "[count]".

Mooring relates various things to one room. The verb to moor at means the mooring relation.

Dusk is a scene. Dusk begins when play begins. Dusk ends when the tally is 9.
Night is a scene. Night begins when Dusk ends.

Table of Tides
hour	remark
9:30 am	"Low"
3:00 pm	--
"#;

fn write_entries(text: &mut String, entries: &[Entry], depth: usize) {
    for entry in entries {
        let row = format!("{} | {}", entry.name, entry.gist.words());
        _ = writeln!(text, "{}{}", "  ".repeat(depth), row.trim_end());
        write_entries(text, &entry.children, depth + 1);
    }
}

/// The sections that start open, less the built-in library's.
fn page(story: &Fixture, page: Page) -> String {
    let (mut text, sections) = (String::new(), listing(story.db(), Story::get(story.db()), page));
    for section in sections.iter().filter(|it| !it.is_folded && it.title != "Small World") {
        _ = writeln!(text, "# {}", section.title);
        write_entries(&mut text, &section.entries, 0);
    }
    text
}

fn about(story: &Fixture, page: Page, key: &str) -> String {
    let (db, words) =
        (story.db(), |lines: &[Line]| Vec::from_iter(lines.iter().map(Line::words)).join("; "));
    let blocks = article(db, Story::get(db), Topic::keyed(db, page, key).unwrap());
    let lines = blocks.iter().flat_map(|block| match block {
        Block::Paragraph(line) => vec![line.words()],
        Block::Facts(facts) => {
            facts.iter().map(|(name, line)| format!("{name}: {}", line.words())).collect()
        }
        Block::List(title, lines) | Block::Steps(title, lines) => {
            vec![format!("{title}: {}", words(lines))]
        }
        Block::Table { headings, rows } => {
            [headings].into_iter().chain(rows).map(|it| words(it)).collect()
        }
        other => vec![format!("{other:?}")],
    });
    lines.map(|line| line.trim_end().to_owned() + "\n").collect()
}

#[test]
fn the_pages_list_what_the_story_declares() {
    let story = Fixture::built_in(STORY);
    let pages = [
        Page::Contents,
        Page::World,
        Page::Values,
        Page::Actions,
        Page::Phrases,
        Page::Scenes,
        Page::Tables,
        Page::Responses,
    ];
    expect![[r#"
        # Library card
        story title | The Crossing
        story author | Ann
        # Source text
        Chapter 1 - The Shore | 15 sentences
          Section 1 - Hailing | 11 sentences, 4 rules, 1 phrase, 1 table
        # Regions and rooms
        Shore | region
          Quay | room, where play begins
            Yourself | person
            tea chest | crate
              lid | thing, a part
        Yard | room
        # Doors
        gate | door
        # Off-stage
        oar | thing
        # Source text
        tally | number
        # Source text
        hailing | a visible thing
        # Source text
         | Section 1 - Hailing
          To toll (count - a number) |
        # Scenes
        Entire Game | begins when
        Dusk | begins when play begins
        Night | begins when Dusk ends
        # Source text
        Table of Tides | 2 columns, 2 rows
        # Replaced
        plain rule response (A) | Changed. Plain.
    "#]]
    .assert_eq(&pages.map(|it| page(&story, it)).concat());
}

#[test]
fn articles_give_properties_ways_out_and_cells() {
    let story = Fixture::built_in(STORY);
    let topics = [
        (Page::World, "the-quay"),
        (Page::World, "the-tea_chest"),
        (Page::Kinds, "kind-crate"),
        (Page::Relations, "relation-mooring"),
        (Page::Tables, "table-source_text-table_of_tides"),
    ];
    expect![[r#"
        kind: room › object
        starts: in Shore
        map region: Shore
        description: Wet stones.
        Ways out: north through gate to Yard

        kind: crate › container › thing › object
        starts: in Quay
        is: tarred
        Understood as:

        a kind of: container › thing › object › sayable value › value
        plural: crates
        weight: usually 2
        Properties: weight: number; tarred or bare
        Instances: tea chest

        relates: thing to room
        Verbs: to moor at

        hour time; remark text
        9:30 am; Low
        3:00 pm; --
    "#]]
    .assert_eq(&topics.map(|(page, key)| about(&story, page, key)).join("\n"));
}

#[test]
fn an_action_has_the_rules_that_can_apply_in_the_order_that_they_run() {
    let story = Fixture::built_in(STORY);
    expect![[r#"
        Commands:
        instead: Instead of hailing the oar
        check hailing: narrow rule Check hailing the tea chest when the tally is 3; plain rule Check hailing — does nothing when the tally is 4
    "#]].assert_eq(&about(&story, Page::Actions, "action-hailing"));
    let markup = Html::new(&story, Reader::Static).page(Page::Actions).into_string();
    assert!(markup.contains(r#"<span class="quote">&quot;hail [something]&quot;</span>"#));
}

#[test]
fn a_scene_is_charted_after_the_one_that_it_follows() {
    let story = Fixture::built_in(STORY);
    let bars = scene_chart(story.db(), Story::get(story.db()));
    let bars: Vec<_> =
        bars.iter().map(|it| (&*it.name, it.stage, it.follows.len(), it.can_end)).collect();
    assert!(bars.starts_with(&[("Dusk", 0, 0, true), ("Night", 1, 1, false)]), "{bars:?}");
}

#[test]
fn a_search_finds_names_rules_properties_and_texts() {
    let story = Fixture::built_in(STORY);
    let first =
        |query| search(story.db(), query).first().map(|it| format!("{:?}: {}", it.page, it.name));
    let found = ["CHEST", "narrow", "tarred", "stones wet", "changed", "no such thing at all, zzz"]
        .map(first);
    expect![[r#"
        [
            Some(
                "World: tea chest",
            ),
            Some(
                "Rules: narrow rule",
            ),
            Some(
                "Kinds: tarred",
            ),
            Some(
                "World: description of Quay",
            ),
            Some(
                "Responses: plain rule response (A)",
            ),
            None,
        ]
    "#]]
    .assert_debug_eq(&found);
}

#[test]
fn every_link_of_the_static_pages_leads_somewhere() {
    let files = static_pages(&Fixture::built_in(STORY));
    let links = files
        .iter()
        .filter(|(name, _)| name.ends_with(".html"))
        .flat_map(|(_, text)| text.split(" href=\"").skip(1));
    let links: std::collections::BTreeSet<&str> =
        links.filter_map(|rest| rest.split('"').next()).collect();
    assert!(links.contains("world.html#the-gate") && links.contains("source-story.html#L6"));
    for link in links {
        let (name, id) = link.split_once('#').map_or((link, None), |(name, id)| (name, Some(id)));
        let (_, text) = files.iter().find(|(own, _)| own == name).expect(link);
        assert!(id.is_none_or(|id| text.matches(&format!(" id=\"{id}\"")).count() == 1), "{link}");
    }
}

#[test]
fn an_edit_works_out_again_only_what_it_touched() {
    let mut story = Fixture::built_in(STORY);
    let mut text = String::new();
    static_pages(&story);
    let edits = [
        ("Chapter 1", "[A remark.]\n\nChapter 1"),
        ("\"Changed.\"", "\"Changed again.\""),
        ("Wet stones", "Dry stones"),
        ("\"Low\"", "\"Ebb\""),
        ("The oar is a thing.", "The oar is in the Yard."),
        ("The tally is 3.", "The tally is 3. The Slip is west of the Quay."),
    ];
    for edit in edits {
        let (files, executed) = story.after_replacing(edit, |story| static_pages(story));
        let count = |query: &&str| {
            format!("{query} {}", executed.iter().filter(|it| it.query == *query).count())
        };
        _ = writeln!(
            text,
            "{:?}: {}",
            edit.1,
            ["listing", "article", "layout"].each_ref().map(count).join(", ")
        );
        assert!(
            files == static_pages(&Fixture::built_in(story.file(story.main_file()).text())),
            "{edit:?}"
        );
    }
    expect![[r#"
        "[A remark.]\n\nChapter 1": listing 0, article 0, layout 0
        "\"Changed again.\"": listing 1, article 0, layout 0
        "Dry stones": listing 0, article 1, layout 0
        "\"Ebb\"": listing 0, article 1, layout 0
        "The oar is in the Yard.": listing 1, article 1, layout 0
        "The tally is 3. The Slip is west of the Quay.": listing 5, article 6, layout 1
    "#]]
    .assert_eq(&text);
}
