//! Each part of the page, as HTML. Whatever a story says or names goes through a template that escapes it.

pub(super) mod assets;
mod differences;
pub(super) mod origin;
pub(super) mod present;
pub(super) mod problems;
pub(super) mod shell;
pub(super) mod skein;
mod spans;
pub(super) mod story;
pub(super) mod thread;
mod transcript;
mod tree;

use maud::{Markup, html};

use super::bench::Refusal;
use super::desk::Desk;
use crate::index::map::{drawing, room_names};
use crate::project::shown;

/// How many lines of the source are shown on each side of the one that a link is to.
const SOURCE_REACH: u32 = 200;

/// What a view says in place of its contents.
fn notice(headline: &str, advice: Markup) -> Markup {
    html! { div.notice { h2 { (headline) } p { (advice) } } }
}

pub(super) fn map(desk: &Desk) -> Markup {
    let rooms = room_names(desk.db());
    html! {
        @if rooms.is_empty() {
            (notice("There are no rooms yet", html! { "To make one, write " code { "The Quay is a room." } " and save." }))
        } @else {
            (drawing(&desk.html(), desk.db()))
        }
        datalist #room-names { @for name in rooms { option value=(name) {} } }
    }
}

pub(super) fn source(desk: &Desk, name: &str, line: u32) -> Result<Markup, Refusal> {
    let html = desk.html();
    let file = html.file_called(name).ok_or(Refusal::Missing("file"))?;
    Ok(html! {
        h3.path { (shown(&desk.file(file).path)) ":" (line) }
        div.scroller tabindex="0" role="group" aria-label="Source" { (html.source(file, line, SOURCE_REACH)) }
    })
}
