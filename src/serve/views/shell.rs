//! The page itself. An element with `data-load` is filled from that address, and filled again when
//! the news that it `data-follows` comes.

use maud::{Markup, html};

use crate::index::html::{Html, frame};

const VIEWS: [(&str, &str); 4] =
    [("story", "Story"), ("map", "Map"), ("index", "Index"), ("skein", "Skein")];

pub(in crate::serve) fn shell() -> Markup {
    let links = html! {
        link rel="icon" href="icon.svg";
        link rel="stylesheet" href="workbench.css";
        script type="module" src="main.js" {}
    };
    let body = html! {
        body.workbench data-view="story" {
            (masthead())
            div #connection .banner role="alert" hidden {}
            section #problems aria-label="Problems" data-load="problems" {}
            main { (story()) (map()) (index()) (skein()) }
            aside #sheet aria-label="Source" tabindex="-1" hidden {
                button #close-sheet .quiet.close type="button" aria-label="Close the source" { "✕" }
                div #origin .article {}
                div #source {}
            }
            div #toast role="status" {}
            div #spoken .unseen role="log" {}
            noscript { "The workbench needs JavaScript. For pages that do not, run: rejoinder index" }
        }
    };
    frame("Rejoinder", links, body)
}

fn masthead() -> Markup {
    html! {
        header.masthead {
            h1 #title { "Rejoinder" }
            nav.views aria-label="Views" {
                @for (number, (view, title)) in (1..).zip(VIEWS) {
                    a href={ "#" (view) } data-view=(view) aria-keyshortcuts={ "Alt+" (number) } title={ (title) " (Alt+" (number) ")" } {
                        (title) @if view == "skein" { span #changed-threads .pill hidden {} }
                    }
                }
            }
            span #state role="status" { "Connecting…" }
            button #theme .quiet type="button" aria-label="Switch between light and dark" title="Light or dark" { "◐" }
        }
    }
}

fn story() -> Markup {
    html! {
        section #story .view aria-label="Story" {
            div #stage data-load="story" data-follows="play" {}
            form #prompt autocomplete="off" {
                label #prompt-text for="command" aria-hidden="true" { ">" }
                input #command aria-label="Command" autocapitalize="off" spellcheck="false";
                button #restart .quiet type="button" data-action="restart" { "Restart" }
            }
        }
    }
}

fn map() -> Markup {
    html! {
        section #map .view aria-label="Map" hidden {
            h2.unseen { "Map" }
            div.tools {
                input #find-room type="search" list="room-names" placeholder="Find a room" aria-label="Find a room" autocomplete="off";
                select #level aria-label="Go to a level" hidden {}
                button #find-player type="button" title="Go to where the player is" { "Player" }
                span.joined {
                    button #zoom-out type="button" aria-label="Zoom out" { "−" }
                    button #zoom-fit type="button" title="Show the whole map" { "Fit" }
                    button #zoom-in type="button" aria-label="Zoom in" { "+" }
                }
                button #save-map type="button" { "Save SVG" }
            }
            div #plan data-load="map" tabindex="0" role="group" aria-label="The map. The arrow keys move it, plus and minus zoom, and Tab goes through the rooms." {}
            aside #room-card aria-label="Room" hidden {
                button #close-room .quiet.close type="button" aria-label="Close the room" { "✕" }
                h3 { a #room-name {} }
                div #room-article .article {}
            }
            p.legend { "Arrow: one way · block: door · ▲ ▼ stairs · filled: the player · heavy outline: the start" }
        }
    }
}

fn index() -> Markup {
    html! {
        section #index .view aria-label="Index" hidden {
            div.tools role="search" {
                input #query type="search" placeholder="Search the Index" aria-label="Search the Index" aria-keyshortcuts="/" autocomplete="off";
            }
            (Html::pages(None))
            div #entries .reading data-previews {}
        }
    }
}

fn skein() -> Markup {
    html! { section #skein .view aria-label="Skein" hidden { div #threads .reading data-load="skein" data-follows="skein" {} } }
}
