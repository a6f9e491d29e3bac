//! The pages' lists, and the results of a search.

use maud::{Markup, html};

use super::{Html, Reader};
use crate::db::Story;
use crate::debug::counted;
use crate::index::Page;
use crate::index::entry::{Entry, Section};
use crate::index::pages::listing;
use crate::index::search::{Hit, search};

/// The most results of a search that are shown.
const HIT_LIMIT: usize = 100;

impl Html<'_> {
    /// A link to each page.
    pub(crate) fn pages(current: Option<Page>) -> Markup {
        html! {
            nav.pages aria-label="Pages of the Index" {
                @for page in Page::ALL {
                    a href={ (page.slug()) ".html" } aria-current=[(current == Some(page)).then_some("page")] { (page.title()) }
                }
            }
        }
    }

    pub(crate) fn page(&self, page: Page) -> Markup {
        let sections = listing(self.db(), Story::get(self.db()), page);
        html! {
            div.page id={ "page-" (page.slug()) } {
                h2 { (page.title()) }
                p.introduction { (page.introduction(sections.is_empty())) }
                @if page == Page::Scenes { (self.chart()) }
                @for section in sections { (self.section(section)) }
            }
        }
    }

    fn section(&self, section: &Section) -> Markup {
        html! {
            details.section open[!section.is_folded] data-key=(section.title) {
                summary { h3 { (section.title) } " " span.count { (section.walk().filter(|it| !it.name.is_empty()).count()) } }
                (self.entries(&section.entries))
            }
        }
    }

    fn entries(&self, entries: &[Entry]) -> Markup {
        html! { ul.entries { @for entry in entries { (self.entry(entry)) } } }
    }

    fn entry(&self, entry: &Entry) -> Markup {
        let row = html! {
            @if !entry.name.is_empty() { span.name { (entry.name) } " " }
            span.gist { (self.line(&entry.gist)) }
        };
        let key = entry.topic.map(|topic| topic.key(self.db()));
        html! {
            li data-key=[&key] {
                div.entry {
                    @if let Some((topic, key)) = entry.topic.zip(key.as_ref()) {
                        details id=(key) {
                            summary { (row) }
                            @match self.reader {
                                Reader::Workbench => div.article data-load={ "index/" (topic.page().slug()) "/" (key) } {},
                                Reader::Static => div.article { (self.article(topic)) },
                            }
                        }
                    } @else {
                        div.row { (row) }
                    }
                    (self.link_to_site(entry.site))
                }
                @if !entry.children.is_empty() { (self.entries(&entry.children)) }
            }
        }
    }

    pub(crate) fn results(&self, query: &str) -> Markup {
        let hits = search(self.db(), query);
        html! {
            div.page #page-results {
                h2 { "Search" }
                p.introduction role="status" {
                    @match hits.len() {
                        0 => { "Nothing has all of " q { (query) } ". Try fewer words." }
                        count @ ..=HIT_LIMIT => { (counted(count, "result")) "." }
                        count => { "The first " (HIT_LIMIT) " of " (count) " results. More words will narrow them." }
                    }
                }
                (self.hits(hits.into_iter().take(HIT_LIMIT)))
            }
        }
    }

    pub(super) fn hits<'h>(&self, hits: impl Iterator<Item = &'h Hit>) -> Markup {
        html! {
            ul.entries.hits {
                @for hit in hits {
                    @let address = hit.topic.map_or_else(|| format!("{}.html", hit.page.slug()), |it| self.address(it));
                    li { div.entry {
                        div.row {
                            span.tag { (hit.page.title()) } " "
                            a.name href=(address) { (hit.name) } " "
                            span.gist { (self.line(&hit.gist)) }
                        }
                        (self.link_to_site(hit.site))
                    } }
                }
            }
        }
    }
}
