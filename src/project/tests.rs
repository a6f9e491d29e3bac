//! Snapshots of how projects are read.

use expect_test::{Expect, expect};
use proptest::prelude::*;

use super::fixture::Fixture;
use super::{Location, Project};
use crate::db::Story;

fn extension(path: &str, opening: &str, body: &str) -> String {
    let title = opening.split(" by ").next().unwrap().rsplit(" of ").next().unwrap();
    format!("//- {path}\n{opening} begins here.\n\n{body}\n\n{title} ends here.\n")
}

/// Each item's module and label, and then the diagnostics that need no model.
fn outline(fixture: &Fixture) -> String {
    let db = fixture.db();
    let items = Story::get(db).items(db).iter().map(|item| item.home(db));
    let items: String =
        items.map(|home| format!("{}/{}\n", home.module.label(db), home.label)).collect();
    items + &fixture.show(&fixture.reading_diagnostics())
}

fn check(files: &str, expect: Expect) {
    expect.assert_eq(&outline(&Fixture::new(files)));
}

#[test]
fn place_beats_version_and_the_highest_that_serves_wins() {
    let files = [
        "Include version 2 of Tides by Rejoinder. Include Moon by Rejoinder. Include Stars by rejoinder.\n".into(),
        extension("story.materials/Extensions/Rejoinder/Tides-v1.i7x", "Version 1 of Tides by Rejoinder", "Too old."),
        extension("external/Extensions/REJOINDER/tides.i7x", "Version 2.1 of Tides by Rejoinder", "Lower."),
        extension("external/Extensions/REJOINDER/Tides-v2_3.i7x", "Version 2.3 of Tides by Rejoinder", "Chosen tides."),
        extension("internal/Extensions/Rejoinder/Tides.i7x", "Version 2.9 of Tides by Rejoinder", "Further off."),
        extension("internal/Extensions/Rejoinder/Moon-v1.i7xd/Source/Moon.i7x", "Moon by Rejoinder", "Chosen moon."),
        extension("internal/Extensions/Rejoinder/Other.i7x", "Stars by Rejoinder", "Include Moon by Rejoinder. Chosen stars."),
        "//- internal/Extensions/Rejoinder/Binary.i7x\n\0\u{1}\0".into(),
    ];
    check(
        &files.concat(),
        expect![[r#"
        tides_by_rejoinder/chosen_tides
        moon_by_rejoinder/chosen_moon
        stars_by_rejoinder/chosen_stars
    "#]],
    );
}

#[test]
fn headings_leave_out_and_replace() {
    let story = "Include Tides by Rejoinder.\n\nPart 1 (for release only)\n\nReleased.\n\nSection A\n\nTo go: if.\n\n\
        Part 2 (for use with Tides by Rejoinder)\n\nWith.\n\nPart 3 (for use without Tides by Rejoinder)\n\nWithout.\n\n\
        Section New (in place of Section 1 - Ebb in Tides by Rejoinder)\n\nLeft out.\n\nPart 4 (for Z-machine only)\n\nSmall.\n\n\
        Part 5\n\nSection Newer (in place of Section 2 - Flow in Tides by Rejoinder)\n\nNew flow.\n";
    let body = "Section 1 - Ebb\n\nOld ebb.\n\nSection 2 - Flow - unindexed\n\nOld flow.\n\nSection 3\n\nLast.";
    check(
        &(story.to_owned()
            + &extension("external/Extensions/Rejoinder/Tides.i7x", "Tides by Rejoinder", body)),
        expect![[r#"
            tides_by_rejoinder/section_1_ebb
            tides_by_rejoinder/old_ebb
            tides_by_rejoinder/section_2_flow
            tides_by_rejoinder/old_flow
            tides_by_rejoinder/section_3
            tides_by_rejoinder/last
            source_text/part_1
            source_text/part_2
            source_text/with
            source_text/part_3
            source_text/part_4
            source_text/part_5
            source_text/section_newer
            source_text/new_flow
            story.ni:29 `Section Newer (in place of Section 2 - Flow in Tides by Rejoinder)` in-place-of-unknown: Tides by Rejoinder has no such heading
        "#]],
    );
}

#[test]
fn mistakes_in_including() {
    let at = |name: &str| format!("external/Extensions/Rejoinder/{name}.i7x");
    let files = [
        "Include Loop by Rejoinder.\nInclude Lop by Rejoinder.\nInclude version 3 of Old by Rejoinder.\n\
         Include Small by Rejoinder.\nInclude Alias by Rejoinder.\nInclude Endless by Rejoinder.\nInclude Bare by Rejoinder.\n\n\
         Section 9 (in place of Section 1 - Eb in Loop by Rejoinder)\n"
            .into(),
        extension(&at("Loop"), "Loop by Rejoinder", "Include Knot by Rejoinder.\n\nSection 1 - Ebb"),
        extension(&at("Knot"), "Knot by Rejoinder", "Include Loop by Rejoinder."),
        extension(&at("Old"), "Version 2 of Old by Rejoinder", ""),
        format!("//- {}\nSmall (for Z-machine only) by Rejoinder begins here.\n\nLarge ends here.\n\nMore.\n", at("Small")),
        extension(&at("Alias"), "Real by Rejoinder", ""),
        format!("//- {}\nEndless by Rejoinder begins here.\n//- {}\nNo opening.\n", at("Endless"), at("Bare")),
    ];
    check(
        &files.concat(),
        expect![[r#"
        loop_by_rejoinder/section_1_ebb
        small_by_rejoinder/more
        bare_by_rejoinder/no_opening
        source_text/section_9
        story.ni:2 `Include Lop by Rejoinder` extension-not-found: Lop by Rejoinder is not installed
        story.ni:3 `Include version 3 of Old by Rejoinder` extension-version: version 3 of Old by Rejoinder is asked for, but there is only version 2
        story.ni:4 `Include Small by Rejoinder` extension-machine: Small by Rejoinder is not for this build, which is for Glulx
        story.ni:5 `Include Alias by Rejoinder` extension-misidentified: the file for Alias by Rejoinder says that it is Real by Rejoinder
        story.ni:9 `Section 9 (in place of Section 1 - Eb in Loop by Rejoinder)` in-place-of-unknown: Loop by Rejoinder has no such heading
        Knot.i7x:3 `Include Loop by Rejoinder` include-cycle: these includes go round: Loop includes Knot includes Loop
        Small.i7x:3 `Large ends here` extension-end-mistitled: this is not the title that the extension began with
        Small.i7x:5 `More` extension-continues: this comes after the extension has ended
        Endless.i7x:1 `` extension-without-end: this extension does not say where it ends
        Bare.i7x:1 `No opening` extension-without-opening: this extension does not say where it begins
    "#]],
    );
}

#[test]
fn mistakes_in_responses() {
    let fixture = Fixture::new(
        r#"This is the gull rule: say "a" (A); say "b" (A); say "c" (C).

The gull rule response (B) is "x". The gul rule response (A) is "x". The albatross rule response (A) is "x".

This is the tern rule: now the gull rule response (Q) is "[text of gull rule response (Z)]"."#,
    );
    let about_responses = |code: &str| code.ends_with("-response") || code == "unknown-rule";
    let mut diagnostics = fixture.diagnostics();
    diagnostics.retain(|diagnostic| about_responses(diagnostic.message.code));
    expect![[r#"
        story.ni:1 `"b" (A)` duplicate-response: this rule has a response (A) already
        story.ni:3 `gull rule` unknown-response: the `gull rule` has no response (B)
        story.ni:3 `gul rule` unknown-rule: there is no `gul rule`
        story.ni:3 `albatross rule` unknown-rule: there is no `albatross rule`
        story.ni:5 `gull rule` unknown-response: the `gull rule` has no response (Q)
    "#]]
    .assert_eq(&fixture.show(&diagnostics));
}

#[test]
fn without_a_library_its_rules_are_not_called_unknown() {
    let project = Project::of_text("The can't go that way rule response (A) is \"No.\"");
    assert_eq!(project.reading_diagnostics(), []);
}

#[test]
fn a_broken_paragraph_leaves_the_rest_read() {
    check(
        "First.\n\nTo go:\n\tif x:\n\ty.\n\nLast.",
        expect![[r#"
        source_text/first
        source_text/to_go
        source_text/last
        story.ni:4 `if x` empty-block: nothing is indented under this line
    "#]],
    );
}

#[test]
fn equals_are_numbered_in_source_order() {
    let mut fixture = Fixture::new("Every turn: wait.\n\nEvery turn: sleep.");
    fixture.replace("Every turn: wait.", "Every turn: wake.\n\nEvery turn: wait.");
    expect![[r#"
        source_text/every_turn
        source_text/every_turn__2
        source_text/every_turn__3
    "#]]
    .assert_eq(&outline(&fixture));
}

#[test]
fn extensions_can_come_and_go() {
    let mut fixture = Fixture::new("Include Tides by Rejoinder.");
    let (name, missing) = ("story.materials/Extensions/Rejoinder/Tides.i7x", outline(&fixture));
    assert!(fixture.save(name, "Tides by Rejoinder begins here.\n\nEbb.\n\nTides ends here."));
    assert_eq!(outline(&fixture), "tides_by_rejoinder/ebb\n");
    assert!(!fixture.save("story.materials/Extensions/Rejoinder/notes.txt", "Nothing."));

    let path = fixture.path(name);
    std::fs::remove_file(&path).unwrap();
    assert!(fixture.refresh([path]));
    assert_eq!(outline(&fixture), missing);
}

#[test]
fn a_file_that_only_a_repair_would_include_matters() {
    let name = "story.materials/Extensions/Rejoinder/Tides.i7x";
    let sound = "Tides by Rejoinder begins here.\n\nTides ends here.";
    let story = "The Quay is a room. [ Damp.\n\nInclude Tides by Rejoinder.";
    for faulty in ["Ebb.".to_owned(), sound.replace("\n\n", "\n\nEbb.\n\n")] {
        let mut fixture = Fixture::built_in(&format!("{story}\n//- {name}\n{faulty}"));
        fixture.mend();
        assert!(fixture.save(name, sound), "{faulty}");
        fixture.mend();
        assert!(fixture.errors().contains("missing-bracket"), "{}", fixture.errors());
    }
}

#[test]
fn following_the_folders_that_a_repair_searched_calls_for_no_further_check() {
    let tides = "Tides by Rejoinder begins here.\n\nTo ebb slowly: do nothing.\n\nTides ends here.";
    let story = "The Quay is a room.\n\nEvery turn: ebb slowly.";
    let mut fixture = Fixture::built_in(&format!(
        "{story}\n//- external/Extensions/Rejoinder/Tides.i7x\n{tides}"
    ));
    let (mut watcher, _saves) = super::Watcher::new().unwrap();
    for _ in 0..2 {
        fixture.mend();
        assert!(fixture.errors().contains("Tides by Rejoinder"), "{}", fixture.errors());
        assert!(!fixture.follow(&mut watcher).unwrap());
    }
}

#[test]
fn an_extension_that_could_mend_the_story_matters_when_it_comes_or_changes() {
    let name = "external/Extensions/Rejoinder/Tides.i7x";
    let tides = |phrase| format!("Tides by Rejoinder begins here.\n\n{phrase}\n\nTides ends here.");
    let mut fixture = Fixture::built_in("The Quay is a room.\n\nEvery turn: ebb slowly.");
    for (phrase, is_offered) in [("", false), ("To ebb slowly: do nothing.", true), ("", false)] {
        fixture.mend();
        assert!(fixture.save(name, &tides(phrase)));
        fixture.mend();
        assert_eq!(fixture.errors().contains("Tides by Rejoinder"), is_offered);
    }
}

#[test]
#[cfg(unix)]
fn so_does_one_that_is_reached_by_a_link() {
    let tides = |phrase| format!("Tides by Rejoinder begins here.\n\n{phrase}\n\nTides ends here.");
    let story = "The Quay is a room.\n\nEvery turn: ebb slowly.\n//- external/Extensions/notes\n";
    let mut fixture = Fixture::built_in(&format!("{story}//- shelf/Tides.i7x\n{}", tides("")));
    let link = fixture.path("external/Extensions/Rejoinder");
    std::os::unix::fs::symlink(fixture.path("shelf"), &link).unwrap();
    fixture.refresh([link]);
    fixture.mend();
    assert!(fixture.save("shelf/Tides.i7x", &tides("To ebb slowly: do nothing.")));
}

#[test]
fn layouts_of_projects() {
    let files = "//- Sea.inform/Source/sea.ni\nX.\n//- Bay.inform/Source/story.ni\nX.\n\
        //- Bay.materials/Source/Contents.txt\n# parts\nb.i7\na.i7\n//- Bay.materials/Source/a.i7\nSecond.\n\
        //- Bay.materials/Source/b.i7\nFirst.\n//- external/Options.txt\nUse the serial comma.\n";
    let fixture = Fixture::opening("Bay.inform", files);
    expect![[r#"
        options/use_the_serial_comma
        source_text/first
        source_text/second
    "#]]
    .assert_eq(&outline(&fixture));
    let refusal = Location::of(&fixture.path("Sea.inform")).unwrap_err().to_string();
    assert!(
        refusal.ends_with(&format!("It has: Source{}sea.ni", std::path::MAIN_SEPARATOR)),
        "{refusal}"
    );
}

#[test]
fn an_empty_story_is_not_built() {
    let fixture = Fixture::built_in("");
    let (diagnostics, story) = fixture.build(&Default::default());
    assert_eq!(story, None);
    expect![[r#"
        story.ni:1 `` no-story: there is no story here to build
    "#]]
    .assert_eq(&fixture.show(&diagnostics));
}

#[test]
fn a_control_character_is_named() {
    let errors = Fixture::built_in("The Hall is a room. \u{1b}The pin is here.").errors();
    assert!(errors.contains("control-character: there is an invisible character here, number 27"));
}

#[test]
fn a_check_of_the_flawed_items_finds_what_a_whole_check_does() {
    let fixture = Fixture::built_in(
        "The Hall is a room.\n\nTo go (N - a wibble): stop.\n\nTable of Sums\namount\n1\n\"two\"\n\n\
         Table of More\ncount\nnonsense\n\nEvery turn: sing.",
    );
    let whole = fixture.diagnostics();
    assert_eq!(whole.len(), 4);
    assert_eq!(fixture.diagnostics_within(whole.iter().filter_map(|found| found.item)), whole);
}

/// Raises `includes-too-deep`.
#[test]
fn includes_go_only_so_deep() {
    let link = |number: u32| {
        format!(
            "//- story.materials/Extensions/Ann/E{number}.i7x\nE{number} by Ann begins here.\n\n\
             Include E{} by Ann.\n\nE{number} ends here.\n",
            number + 1
        )
    };
    let fixture =
        Fixture::new(&format!("Include E1 by Ann.\n{}", (1..=101).map(link).collect::<String>()));
    expect![[r#"
        E100.i7x:3 `Include E101 by Ann` includes-too-deep: extensions include one another more than 100 deep
    "#]]
    .assert_eq(&fixture.show(&fixture.reading_diagnostics()));
}

/// Plain paragraphs, and those that change what is read around them.
const PARAGRAPHS: [&str; 12] = [
    "The Quay is a room.",
    "The oar is a thing. The rope is a thing.",
    "[A note.]",
    "To row: do nothing.",
    "The buoy is a thing.",
    "Part 1 - Ashore",
    "Section 2 - Afloat",
    "Section 3 - Never (for use with Stars by Rejoinder)",
    "Section 4 - Ebb (in place of Section 1 - Flow in Tides by Rejoinder)",
    "Section 5 - Small (for Z-machine only)",
    "Include Tides by Rejoinder.",
    "The net is a thing. Include Tides by Rejoinder. The hook is a thing.",
];

fn with_tides(story: &str) -> Fixture {
    let body = "The sea is a thing.\n\nSection 1 - Flow\n\nThe tide is a thing.";
    let tides = extension("external/Extensions/Rejoinder/Tides.i7x", "Tides by Rejoinder", body);
    Fixture::new(&format!("{story}{tides}"))
}

/// The outline, with the heading and the place of each item.
fn placed_outline(fixture: &Fixture) -> String {
    let db = fixture.db();
    let placed = Story::get(db).items(db).iter().map(|&item| {
        let heading = item.heading(db).map(|it| &it.home(db).label);
        (heading, fixture.place_of(item).map(|it| fixture.span_of(it).range))
    });
    format!("{}{:?}", outline(fixture), placed.collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(crate::seeded_cases(32))]

    #[test]
    fn an_edited_story_has_the_outline_of_a_fresh_one(
        mut story in prop::collection::vec(0..PARAGRAPHS.len(), 8),
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), 0..3usize, prop::collection::vec(0..6usize, 0..3)),
            6,
        ),
    ) {
        let text = |story: &[usize]| -> String {
            ["[]\n\n"].into_iter().chain(story.iter().flat_map(|&it| [PARAGRAPHS[it], "\n\n"])).collect()
        };
        let mut edited = with_tides(&text(&story));
        for (at, removed, added) in edits {
            let (before, at) = (text(&story), at.index(story.len() + 1));
            story.splice(at..story.len().min(at + removed), added);
            edited.replace(&before, &text(&story));
            prop_assert_eq!(placed_outline(&edited), placed_outline(&with_tides(&text(&story))));
        }
    }
}
