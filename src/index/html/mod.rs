//! The Index as HTML. The workbench and the static pages have the same markup, and the same links:
//! `PAGE.html#KEY` for an entry, and `source-FILE.html#LLINE` for its source.

mod articles;
mod chart;
mod frame;
mod listings;
mod site;
mod sources;

use std::cell::OnceCell;

use maud::{Markup, html};
use rustc_hash::FxHashMap;

pub(crate) use self::frame::frame;
pub(crate) use self::site::{MARKER, static_pages};
use self::sources::FileNames;
use super::Topic;
use super::entry::{Line, Run};
use crate::db::{Database, ResponseCue, Site};
use crate::ide::responses::Response;
use crate::project::Snapshot;
use crate::release::ifiction::bibliographic;

/// The colours, the type and the Index's own rules, which the workbench adds to.
pub(crate) const STYLE: &str =
    concat!(include_str!("../../../web/src/base.css"), include_str!("../../../web/src/index.css"));

/// Who is to read the markup.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reader {
    /// A script asks for each article when it is opened.
    Workbench,
    /// Everything is in the page.
    Static,
}

pub(crate) struct Html<'a> {
    project: &'a Snapshot,
    reader: Reader,
    files: FileNames,
    responses: OnceCell<FxHashMap<ResponseCue, Response>>,
}

impl<'a> Html<'a> {
    pub(crate) fn new(project: &'a Snapshot, reader: Reader) -> Html<'a> {
        Html { project, reader, files: FileNames::of(project), responses: OnceCell::new() }
    }

    fn db(&self) -> &'a Database {
        self.project.db()
    }

    pub(crate) fn title(&self) -> String {
        let english = crate::model::model(self.db()).english;
        bibliographic(self.project, english.story_title).unwrap_or_else(|| "Untitled".into())
    }

    pub(super) fn address(&self, topic: Topic) -> String {
        format!("{}.html#{}", topic.page().slug(), topic.key(self.db()))
    }

    fn line(&self, line: &Line) -> Markup {
        html! {
            @for run in &line.0 {
                @match run {
                    Run::Plain(words) => (words),
                    Run::Aside(words) => span.aside { (words) },
                    Run::Text(content) => q { (content) },
                    Run::Former(content) => span.former { "originally " q { (content) } },
                    Run::Link(name, topic) => a href=(self.address(*topic)) { (name) },
                    Run::Quote(site) => span.quote { (self.typed_at(*site)) },
                    Run::Source(site) => (self.link_to_site(Some(*site))),
                }
            }
        }
    }

    fn typed_at(&self, site: Site) -> &'a str {
        self.project.locate(site).map_or("", |span| self.project.text_of(span))
    }

    fn link_to_site(&self, site: Option<Site>) -> Markup {
        html! { @if let Some(span) = site.and_then(|it| self.project.locate(it)) { " " (self.link_to(span)) } }
    }
}
