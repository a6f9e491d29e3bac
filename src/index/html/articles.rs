//! What an entry unfolds into.

use maud::{Markup, html};

use super::{Html, Reader};
use crate::db::{Item, Module, Phrase, ResponseCue, Story};
use crate::ide::responses::{Means, Response, all_responses, on_one_line};
use crate::ide::undocumented;
use crate::index::Topic;
use crate::index::entry::{Block, Line};
use crate::index::pages::article;
use crate::project::MediaFile;

impl Html<'_> {
    pub(crate) fn article(&self, topic: Topic) -> Markup {
        let blocks = article(self.db(), Story::get(self.db()), topic);
        html! {
            @for block in blocks { (self.block(block)) }
            @if blocks.is_empty() { p.aside { "Nothing more is said of it." } }
            @if self.reader == Reader::Workbench && topic.varies() {
                div.present data-load={ "present/" (topic.page().slug()) "/" (topic.key(self.db())) } data-follows="play" {}
            }
        }
    }

    fn block(&self, block: &Block) -> Markup {
        let items = |lines: &[Line]| html! { @for line in lines { li { (self.line(line)) } } };
        html! {
            @match block {
                Block::Paragraph(line) => p { (self.line(line)) },
                Block::Facts(facts) => dl { @for (name, line) in facts { dt { (name) } dd { (self.line(line)) } } },
                Block::List(title, lines) => { h4 { (title) } ul { (items(lines)) } }
                Block::Steps(title, lines) => { h4 { (title) } ol { (items(lines)) } }
                Block::Table { headings, rows } => {
                    @let cells = |lines: &Vec<Line>| lines.iter().map(|it| self.line(it)).collect();
                    (Html::table(cells(headings), rows.iter().map(cells)))
                }
                Block::Picture(number) | Block::Sound(number) => (self.medium(*number)),
                Block::Definition(phrase) => (self.definition(*phrase)),
                Block::Wordings(cue) => @if let Some(response) = self.response(*cue) { (self.wordings(response)) },
                Block::Documentation(module) => (self.documentation(*module)),
            }
        }
    }

    pub(crate) fn table(headings: Vec<Markup>, rows: impl Iterator<Item = Vec<Markup>>) -> Markup {
        html! {
            div.scroller tabindex="0" role="group" aria-label="Table" { table {
                thead { tr { @for heading in headings { th scope="col" { (heading) } } } }
                tbody { @for row in rows { tr { @for cell in row { td { (cell) } } } } }
            } }
        }
    }

    fn medium(&self, number: u32) -> Markup {
        match self.project.media_files().into_iter().find(|it| it.number == number) {
            Some(MediaFile { media_type, .. }) if media_type.starts_with("image") => {
                html! { img.figure src={ "media-" (number) } alt="" loading="lazy"; }
            }
            Some(_) => html! { audio controls preload="none" src={ "media-" (number) } {} },
            None => {
                html! { p.aside { "The story does not use it, or its file is not among the materials." } }
            }
        }
    }

    fn definition(&self, phrase: Phrase) -> Markup {
        let (_, mark) = undocumented(phrase.header(self.db()));
        let span = self.project.place_of(Item::Phrase(phrase)).map(|it| self.project.span_of(it));
        html! {
            @if let Some(entry) = mark.and_then(|mark| self.project.manual_entry(&mark)) {
                p { (entry.paragraph) }
                @if !entry.example.is_empty() { pre { (entry.example.join("\n")) } }
            } @else if let Some(span) = span {
                pre { (self.project.text_of(span)) }
            }
        }
    }

    fn response(&self, cue: ResponseCue) -> Option<&Response> {
        let all = || all_responses(self.project).into_iter().map(|it| (it.cue, it)).collect();
        self.responses.get_or_init(all).get(&cue)
    }

    /// Where a response is written and replaced, and the sentence that would replace it.
    pub(crate) fn wordings(&self, response: &Response) -> Markup {
        html! {
            dl {
                dt { "original" }
                dd { q { (on_one_line(&response.original)) } @if let Some(span) = response.span { " " (self.link_to(span)) } }
                @for replacer in &response.replacers {
                    dt { @match replacer.means { Means::Assertion => "replaced", Means::Now => "replaced in play" } }
                    dd { @if let Some(span) = replacer.span { (self.link_to(span)) } }
                }
                @if response.replacers.is_empty() { dt { "replaced" } dd { "nowhere" } }
            }
            div.sentence {
                code { (response.replacement_sentence()) }
                @if self.reader == Reader::Workbench {
                    button type="button" data-copy=(response.replacement_sentence()) { "Copy sentence" }
                }
            }
        }
    }

    fn documentation(&self, module: Module) -> Markup {
        let db = self.db();
        let item = Story::get(db).items(db).iter().find(|item| item.home(db).module == module);
        let text = item.and_then(|&it| self.project.place_of(it)).and_then(|place| {
            let file = self.project.file(place.file);
            let start =
                file.slots().iter().find_map(|it| Some(it.start + it.paragraph.documentation?))?;
            file.text().get(start.into()..)
        });
        html! {
            @match text.map(str::trim).filter(|it| !it.is_empty()) {
                Some(text) => pre.documentation tabindex="0" { (text) },
                None => p.aside { "It has no documentation." },
            }
        }
    }
}
