use expect_test::expect;
use proptest::prelude::*;
use rustc_hash::FxHashSet;

use super::Cell;
use super::layout::{lay_out, layout};
use super::plan::{Bearing, Passage, Plan, Way, plan};
use super::sheet::{Link, arrange};
use crate::db::Story;
use crate::index::html::{Html, Reader};
use crate::index::prose::Writer;
use crate::project::fixture::Fixture;

/// Each room's initial, in its cell.
fn picture(source: &str) -> String {
    let story = Fixture::built_in(source);
    let (db, root) = (story.db(), Story::get(story.db()));
    let (rooms, layout) = (&plan(db, root).rooms, layout(db, root));
    let initial = |cell: Cell| {
        let room = layout.cells.iter().position(|it| *it == cell);
        room.map_or(".".into(), |room| Writer::new(db).name(rooms[room])[..1].to_owned())
    };
    (0..layout.size[1])
        .map(|y| (0..layout.size[0]).map(|x| initial([x, y])).collect::<String>() + "\n")
        .collect()
}

#[test]
fn a_loop_with_unequal_sides_keeps_its_right_angles() {
    let source =
        "Attic is a room. Barn is east of Attic. Cove is east of Barn. Dock is south of Cove.
        Eyot is south of Attic and west of Dock. Ford is southwest of Eyot.";
    expect![[r#"
        .ABC
        .E.D
        F...
    "#]]
    .assert_eq(&picture(source));
}

#[test]
fn rooms_that_would_share_a_cell_are_parted() {
    let source =
        "Attic is a room. Barn is east of Attic. Cove is south of Barn. Dock is south of Attic.
        Eyot is east of Dock.";
    expect![[r#"
        A.B
        DEC
    "#]]
    .assert_eq(&picture(source));
}

#[test]
fn stairs_make_levels_and_what_is_inside_goes_beside() {
    let source = "Barn is a room. Attic is above Barn. Cove is below Barn. Dock is east of Cove.
        Eyot is inside from Barn. Ford is a room.";
    expect![[r#"
        A...
        ....
        B..F
        .E..
        ....
        CD..
    "#]]
    .assert_eq(&picture(source));
}

#[test]
fn a_hint_gives_a_new_direction_its_bearing() {
    let source = "Fore is a direction. The opposite of fore is aft. Aft is a direction. The opposite of aft is fore.
        Index map with fore mapped as north. Index map with aft mapped as south.
        Waist is a room. Bow is fore of Waist. Stern is aft of Waist.";
    expect![[r#"
        B
        W
        S
    "#]]
    .assert_eq(&picture(source));
}

#[test]
fn doors_regions_and_one_way_passages_are_drawn() {
    let story = Fixture::built_in(
        "The Shore is a region. The Quay is a room in the Shore. The gate is a door.
        It is north of the Quay and south of the Yard. East of the Quay is the <Slip>. West of the <Slip> is nowhere.",
    );
    let svg = super::svg_file(&Html::new(&story, Reader::Static), story.db());
    let count = |part: &str| svg.matches(part).count();
    assert_eq!(
        [r#"class="door""#, r#"class="arrow""#, ">Shore</text>", ">&lt;Slip&gt;</text>"].map(count),
        [1; 4]
    );
    let mut reader = quick_xml::Reader::from_str(&svg);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
}

const STEPS: [Cell; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];

/// Rooms that grow outward on a grid, each joined to an earlier one beside it.
fn grown(choices: &[(usize, usize)]) -> (Vec<Cell>, Vec<Link>) {
    let (mut cells, mut links) = (vec![[0, 0]], Vec::new());
    for &(from, way) in choices {
        let (from, step) = (from % cells.len(), STEPS[way]);
        let cell = [0, 1].map(|axis| cells[from][axis] + step[axis]);
        let to = cells.iter().position(|it| *it == cell).unwrap_or(cells.len());
        cells.extend((to == cells.len()).then_some(cell));
        links.push(Link { from, to, step });
    }
    (cells, links)
}

proptest! {
    #![proptest_config(crate::seeded_cases(100))]

    /// So a room that is added to such a map moves no other.
    #[test]
    fn a_map_that_fits_a_grid_is_drawn_on_that_grid(choices in prop::collection::vec((0..99_usize, 0..8_usize), 0..60)) {
        let (cells, links) = grown(&choices);
        let arranged = arrange(cells.len(), &links);
        let relative: Vec<Cell> = arranged.iter().map(|it| [it[0] - arranged[0][0], it[1] - arranged[0][1]]).collect();
        prop_assert_eq!(relative, cells);
    }
}

#[test]
fn every_room_of_any_tangle_has_a_cell_of_its_own() {
    let story = Fixture::built_in("The Quay is a room.");
    let any = plan(story.db(), Story::get(story.db())).rooms[0];
    let ways = prop::collection::vec((0..24_usize, 0..24_usize, 0..11_usize), 0..70);
    proptest!(crate::seeded_cases(200), |(ways in ways)| {
        let others = [Bearing::Vertical(1), Bearing::Vertical(-1), Bearing::Other];
        let passages = ways.into_iter().map(|(from, to, way)| {
            let bearing = STEPS.get(way).map_or_else(|| others[way - STEPS.len()], |&it| Bearing::Compass(it));
            Passage { from, to, out: Way { direction: any, bearing }, back: None, door: None }
        });
        let layout = lay_out(&Plan { rooms: vec![any; 24], passages: passages.collect(), start: 3 });
        prop_assert_eq!(layout.cells.iter().collect::<FxHashSet<_>>().len(), 24);
        prop_assert!(layout.cells.iter().all(|cell| (0..2).all(|it| (0..layout.size[it]).contains(&cell[it]))));
    });
}
