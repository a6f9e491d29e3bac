//! The whole Index as files, which a browser can read with no server.

use maud::{Markup, html};

use super::{Html, Reader, STYLE, frame};
use crate::index::search::everything;
use crate::index::{Page, map};
use crate::project::Snapshot;

/// A file by which a folder is known to hold an Index, which the next can replace.
pub(crate) const MARKER: &str = "rejoinder-index.txt";

const SCRIPT: &str = include_str!("../../../web/src/static.js");

/// The name and the text of each file, but for the figures and sounds.
pub(crate) fn static_pages(project: &Snapshot) -> Vec<(String, String)> {
    let html = Html::new(project, Reader::Static);
    let document = |heading: &str, page, body| html.document(heading, page, body).into_string();
    let mut files: Vec<(String, String)> = Page::ALL
        .map(|it| (format!("{}.html", it.slug()), document(&it.title(), Some(it), html.page(it))))
        .into();
    files.extend(project.files().filter_map(|file| {
        let name = project.file(file).path.file_name()?.to_string_lossy();
        let body = html! { h2 { (name) } (html.source(file, 0, u32::MAX)) };
        Some((html.files.get(file)?.to_owned(), document(&name, None, body)))
    }));
    let search = html! { h2 { "Search" } p.introduction #found role="status" {} (html.hits(everything(project.db()))) };
    let drawing = html! { h2 { "Map" } p.introduction { a href="map.svg" download { "Save as SVG" } } div.scroller.plan { (map::drawing(&html, project.db())) } };
    files.extend([
        ("index.html".into(), document("Index", Some(Page::Contents), html.page(Page::Contents))),
        ("search.html".into(), document("Search", None, search)),
        ("map.html".into(), document("Map", None, drawing)),
        ("map.svg".into(), map::svg_file(&html, project.db())),
        ("index.css".into(), [STYLE, map::STYLE].concat()),
        ("index.js".into(), SCRIPT.into()),
    ]);
    files
}

impl Html<'_> {
    fn document(&self, heading: &str, page: Option<Page>, body: Markup) -> Markup {
        let links = html! {
            link rel="stylesheet" href="index.css";
            script defer src="index.js" {}
        };
        let body = html! {
            body.static {
                header.masthead {
                    h1 { a href="index.html" { (self.title()) } }
                    a href="map.html" { "Map" }
                    form role="search" action="search.html" {
                        input #query type="search" name="q" placeholder="Search the Index" aria-label="Search the Index";
                    }
                }
                (Html::pages(page))
                main { (body) }
            }
        };
        frame(&format!("{heading} · {}", self.title()), links, body)
    }
}
