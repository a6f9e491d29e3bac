//! What every whole page starts with.

use maud::{DOCTYPE, Markup, html};

/// `links` are the page's styles and scripts.
pub(crate) fn frame(title: &str, links: Markup, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                (links)
            }
            (body)
        }
    }
}
