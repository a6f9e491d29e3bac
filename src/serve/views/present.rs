//! What the game has made of the things that the Index lists.

use std::collections::BTreeMap;

use maud::{Markup, html};

use crate::debug::{Named, counted};
use crate::index::html::Html;
use crate::index::{Page, Topic};
use crate::serve::bench::{Bench, Refusal};

/// The most rows of a table that are worked out.
const ROW_LIMIT: u32 = 200;

/// A few words for each entry of a page that has any, by its key. For the map, that is the player's room.
pub(in crate::serve) fn on_page(
    bench: &Bench,
    page: &str,
) -> Result<BTreeMap<String, String>, Refusal> {
    bench.inspect(|inspector, game| {
        let now = game.session.machine();
        let here = inspector
            .room_of_player(now)
            .map(|room| (Topic::Object(room), "the player is here".to_owned()));
        let values: Vec<(Topic, String)> = match Page::named(page) {
            Some(Page::World) => {
                let moved = inspector.moved(now).into_iter();
                moved
                    .map(|(id, place)| (Topic::Object(id), format!("now {place}")))
                    .chain(here)
                    .collect()
            }
            Some(Page::Values) => inspector
                .variables_in(now)
                .into_iter()
                .map(|(id, it)| (Topic::Variable(id), format!("now {it}")))
                .collect(),
            Some(Page::Scenes) => inspector
                .scenes_in(now)
                .into_iter()
                .map(|id| (Topic::Scene(id), "happening".into()))
                .collect(),
            Some(_) => Vec::new(),
            None => here.into_iter().collect(),
        };
        Ok(values
            .into_iter()
            .map(|(topic, words)| (topic.key(inspector.project().db()), words))
            .collect())
    })
}

pub(in crate::serve) fn article(bench: &Bench, page: Page, key: &str) -> Result<Markup, Refusal> {
    bench.inspect(|inspector, game| {
        let now = game.session.machine();
        let values = match Topic::keyed(inspector.project().db(), page, key) {
            Some(Topic::Object(id)) => {
                let mut parts = inspector.object_in(now, id);
                parts.retain(|it| it.value.text != "\"\"");
                html! { dl { @for Named { name, value } in parts { dt { (name) } dd { (value.text) } } } }
            }
            Some(Topic::Table(id)) => table(inspector.table_in(now, id, ROW_LIMIT)),
            _ => html! { p.aside { "The game's build does not have it." } },
        };
        Ok(html! { h4 { "Now, after " (counted(game.commands().len(), "command")) } (values) })
    })
}

fn table((rows, count): (Vec<Vec<Named>>, u32)) -> Markup {
    let headings = rows.first().into_iter().flatten().map(|cell| html! { (cell.name) });
    let cells = |row: &Vec<Named>| row.iter().map(|cell| html! { (cell.value.text) }).collect();
    html! {
        (Html::table(headings.collect(), rows.iter().map(cells)))
        @if count > ROW_LIMIT { p.aside { "These are the first " (ROW_LIMIT) " of " (count) " rows." } }
    }
}
