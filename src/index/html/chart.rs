//! The scenes as a chart, in which time runs to the right.

use maud::{Markup, html};

use super::Html;
use crate::db::Story;
use crate::index::Topic;
use crate::index::map::clipped;
use crate::index::pages::{SceneBar, scene_chart};

const ROW: usize = 28;
const BAR_HEIGHT: usize = 16;
const BAR_WIDTH: usize = 40;
const STAGE: usize = 52;
const MARGIN: usize = 24;
/// In characters, and the room that so many are given.
const NAME_LIMIT: usize = 40;
const NAME_WIDTH: usize = 270;

fn left(bar: &SceneBar) -> usize {
    MARGIN + bar.stage * STAGE
}

fn middle(row: usize) -> usize {
    row * ROW + ROW / 2
}

impl Html<'_> {
    pub(super) fn chart(&self) -> Markup {
        let bars = scene_chart(self.db(), Story::get(self.db()));
        let width = bars.iter().map(left).max().unwrap_or(0) + STAGE + NAME_WIDTH;
        html! {
            @if !bars.is_empty() {
                div.scroller.chart {
                    svg width=(width) height=(bars.len() * ROW) role="group" aria-label="Chart of the scenes" {
                        @for (row, bar) in bars.iter().enumerate() {
                            @for &(leader, at_end) in &bar.follows { (arrow((leader, &bars[leader]), at_end, (row, bar))) }
                        }
                        @for (row, bar) in bars.iter().enumerate() { (self.bar(row, bar)) }
                    }
                }
                p.aside.legend { "▶ begins with play · ◆ begins on a condition · a line leads from the scene that begins it · ∞ never ends" }
            }
        }
    }

    fn bar(&self, row: usize, bar: &SceneBar) -> Markup {
        let (x, y, topic) = (left(bar), middle(row), Topic::Scene(bar.id));
        let sign = if bar.begins_with_play {
            "▶"
        } else if bar.has_condition {
            "◆"
        } else {
            ""
        };
        html! {
            a.bar href=(self.address(topic)) data-scene=(topic.key(self.db())) {
                title { (bar.name) }
                rect x=(x) y=(y - BAR_HEIGHT / 2) width=(BAR_WIDTH) height=(BAR_HEIGHT) rx="4" {}
                text.sign x=(x + 4) y=(y) { (sign) }
                @if !bar.can_end { text.sign x=(x + BAR_WIDTH - 14) y=(y) { "∞" } }
                text x=(x + BAR_WIDTH + 8) y=(y) { (clipped(&bar.name, NAME_LIMIT)) }
            }
        }
    }
}

/// From one end of a bar to the start of another.
fn arrow(
    (from_row, from): (usize, &SceneBar),
    at_end: bool,
    (to_row, to): (usize, &SceneBar),
) -> Markup {
    let (from_y, to_y, end) = (middle(from_row), middle(to_row), left(to));
    let (start, bend) = match at_end {
        true => (
            format!("{} {}", left(from) + BAR_WIDTH - 4, from_y + BAR_HEIGHT / 2),
            left(from) + BAR_WIDTH - 4,
        ),
        false => (format!("{} {from_y}", left(from)), left(from) - 14),
    };
    // One that leads back goes between the rows, and not behind the bar that it leads to.
    let way = match bend < end {
        true => format!("V{to_y}"),
        false => format!("V{} H{} V{to_y}", to_y + ROW / 2 - 1, end - 14),
    };
    html! { path.lead d={ "M" (start) " H" (bend) " " (way) " H" (end) " m-5 -4 l5 4 l-5 4" } {} }
}
