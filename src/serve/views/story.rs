//! The story's windows, laid out as it has split its screen.

use maud::{Markup, html};

use super::spans::{colour, colours, paragraphs, styled};
use super::{notice, transcript};
use crate::play::display::{CELL, Canvas, Contents, Grid, Paint, Scroll};
use crate::play::{Pane, Pause, Resources, Size};
use crate::serve::game::Game;

/// The most paragraphs of a side window that are shown.
const SIDE_LIMIT: usize = 200;

pub(in crate::serve) fn story(game: Option<&Game>) -> Markup {
    let Some(game) = game else {
        return html! {
            div.if-building { (notice("Building the story…", html! { "It starts as soon as it is built." })) }
            div.if-broken { (notice("The story cannot be built yet", html! { "Mend the errors above and save. It starts by itself." })) }
        };
    };
    let machine = game.session.machine();
    let mut panes = machine.panes();
    panes.retain(|pane| pane.area.size.width > 0 && pane.area.size.height > 0);
    let [columns, rows] = [Tracks::of(&panes, across), Tracks::of(&panes, down)];
    let is_grid = |pane: &Pane<'_>| matches!(pane.contents, Contents::Grid(_));
    let template = format!(
        "grid-template:{}/{}",
        rows.template(&panes, is_grid),
        columns.template(&panes, |_| false)
    );
    let wants = match game.pause() {
        Pause::Line => "line",
        Pause::Key => "key",
        Pause::FileName => "file",
        Pause::Event => "event",
        Pause::Ended => "nothing",
    };
    html! {
        (transcript::summary(game))
        div #screen style=(template) data-wants=(wants) data-turn=(game.commands().len()) data-prompt=(transcript::prompt(game))
            data-typed=(machine.typed()) data-timer=[machine.timer().filter(|_| game.pause() != Pause::Ended).map(|it| it.as_millis())] {
            @for (place, pane) in panes.iter().enumerate() {
                @let style = format!("grid-row:{};grid-column:{};{}", rows.span(pane), columns.span(pane), colours(pane.plain).unwrap_or_default());
                div.pane.main[pane.is_main].papered[pane.plain.paper.is_some()].wants-link[pane.wants_link].wants-click[pane.wants_click] style=(style)
                    data-key=(if pane.is_main { "main".into() } else { place.to_string() }) {
                    @match pane.contents {
                        _ if pane.is_main => (transcript::transcript(game)),
                        Contents::Scroll(scroll) => (side_window(scroll, machine.resources())),
                        Contents::Grid(cells) => (grid(cells, pane.area.size)),
                        Contents::Canvas(drawn) => (canvas(drawn, pane.area.size, machine.resources())),
                        Contents::Blank => {}
                    }
                }
            }
            @if !panes.iter().any(|pane| pane.is_main) { div.pane.main data-key="main" { (transcript::transcript(game)) } }
        }
    }
}

/// Where a window starts and ends on one axis.
type Extent = fn(&Pane<'_>) -> [u32; 2];

fn across(pane: &Pane<'_>) -> [u32; 2] {
    [pane.area.left, pane.area.left + pane.area.size.width]
}

fn down(pane: &Pane<'_>) -> [u32; 2] {
    [pane.area.top, pane.area.top + pane.area.size.height]
}

/// The columns or the rows of a grid that has a line at each edge of a window.
struct Tracks {
    edges: Vec<u32>,
    extent: Extent,
}

impl Tracks {
    fn of(panes: &[Pane<'_>], extent: Extent) -> Tracks {
        let mut edges: Vec<u32> = panes.iter().flat_map(extent).collect();
        edges.sort_unstable();
        edges.dedup();
        Tracks { edges, extent }
    }

    /// A track that is all of a window which `fits_contents` is as large as that. The others share the rest.
    fn template(&self, panes: &[Pane<'_>], fits_contents: impl Fn(&Pane<'_>) -> bool) -> String {
        let tracks = self.edges.array_windows().map(|&[start, end]| {
            match panes
                .iter()
                .any(|pane| (self.extent)(pane) == [start, end] && fits_contents(pane))
            {
                true => " auto".to_owned(),
                false => format!(" minmax(0,{}fr)", end - start),
            }
        });
        Some(tracks.collect())
            .filter(|it: &String| !it.is_empty())
            .unwrap_or_else(|| "minmax(0,1fr)".into())
    }

    fn span(&self, pane: &Pane<'_>) -> String {
        let [start, end] =
            (self.extent)(pane).map(|edge| self.edges.partition_point(|it| *it <= edge));
        format!("{start}/{end}")
    }
}

fn side_window(scroll: &Scroll, resources: &Resources) -> Markup {
    let finished = scroll.finished.iter().skip(scroll.finished.len().saturating_sub(SIDE_LIMIT));
    let lines = finished.map(|it| &it[..]).chain([&scroll.current[..]]).flat_map(paragraphs);
    html! { div.prose.side tabindex="0" role="group" aria-label="Side window" { @for line in lines { (line.markup(resources, &[])) } } }
}

fn grid(grid: &Grid, Size { width, height }: Size) -> Markup {
    html! {
        div.grid style={ "--columns:" (width) } data-width=(width) data-height=(height) role="group" aria-label="Status" {
            @for row in &grid.rows {
                div.reversed[row.iter().all(|(_, look)| look.is_reversed)] {
                    @for run in row.chunk_by(|one, other| one.1 == other.1) {
                        (styled(run[0].1, html! { (run.iter().map(|it| it.0).collect::<String>()) }))
                    }
                }
            }
        }
    }
}

fn canvas(canvas: &Canvas, size: Size, resources: &Resources) -> Markup {
    let (width, height) = (size.width * CELL.width, size.height * CELL.height);
    let described = canvas.drawings.iter().rev().find_map(|it| match it.paint {
        Paint::Picture(number) => resources.pictures.get(&number)?.description.as_deref(),
        Paint::Colour(_) => None,
    });
    let ground = canvas.ground.map(|it| format!("background:{}", colour(it)));
    html! {
        svg.canvas viewBox={ "0 0 " (width) " " (height) } style=[ground] role="img" aria-label=(described.unwrap_or("Graphics window")) {
            // This one clips what sticks out of the window.
            svg width=(width) height=(height) {
                @for drawing in &canvas.drawings {
                    @let (x, y, Size { width, height }) = (drawing.left, drawing.top, drawing.size);
                    @match drawing.paint {
                        Paint::Colour(fill) => rect x=(x) y=(y) width=(width) height=(height) fill=(colour(fill)) {},
                        Paint::Picture(number) => image href={ "media-" (number) } x=(x) y=(y) width=(width) height=(height) preserveAspectRatio="none" {},
                    }
                }
            }
        }
    }
}
