//! What a story has put in a window, with its styles, its links and its pictures.

use std::fmt::Write;
use std::ops::Range;

use maud::{Markup, html};

use super::differences::with_insertions;
use crate::play::Resources;
use crate::play::display::{Alignment, Colour, Look, Matter, Span};

/// One line of a window, which the browser breaks to fit.
#[derive(Default)]
pub(super) struct Paragraph {
    /// Each with where it starts in the text of all the spans.
    spans: Vec<(usize, Span)>,
}

/// There is always one, and the last has no line break after it.
pub(super) fn paragraphs(spans: &[Span]) -> Vec<Paragraph> {
    let (mut finished, mut current, mut offset) = (Vec::new(), Paragraph::default(), 0);
    for span in spans {
        let Matter::Text(text) = &span.matter else {
            current.spans.push((offset, span.clone()));
            continue;
        };
        for line in text.split_inclusive('\n') {
            let words = line.trim_end_matches('\n');
            current.spans.extend(
                (!words.is_empty()).then(|| {
                    (offset, Span { look: span.look, matter: Matter::Text(words.into()) })
                }),
            );
            finished.extend((words.len() < line.len()).then(|| std::mem::take(&mut current)));
            offset += line.len();
        }
    }
    finished.push(current);
    finished
}

pub(super) fn colour(colour: Colour) -> String {
    format!("#{colour:06x}")
}

/// Black or white, for a story that has chosen only its background and cannot know the theme.
fn legible_on(paper: Colour) -> Colour {
    let [_, red, green, blue] = paper.to_be_bytes().map(u32::from);
    if 3 * red + 6 * green + blue > 1280 { 0 } else { 0xFF_FFFF }
}

/// Nothing in it comes from the story but numbers.
pub(super) fn colours(look: Look) -> Option<String> {
    let mut style = String::new();
    look.ink
        .or(look.paper.map(legible_on))
        .into_iter()
        .for_each(|ink| _ = write!(style, "--ink:{};", colour(ink)));
    look.paper.into_iter().for_each(|paper| _ = write!(style, "--ground:{};", colour(paper)));
    (!style.is_empty()).then_some(style)
}

/// Some words in a style. A link is live only while its window asks for one.
pub(super) fn styled(look: Look, contents: Markup) -> Markup {
    let (style, is_plain) = (colours(look), !look.is_bold && !look.is_italic && !look.is_reversed);
    let words = html! {
        @if is_plain && style.is_none() { (contents) } @else {
            span.styled.bold[look.is_bold].italic[look.is_italic].reversed[look.is_reversed].papered[look.paper.is_some()] style=[style] { (contents) }
        }
    };
    html! { @if look.link == 0 { (words) } @else { a.link href="#" data-link=(look.link) { (words) } } }
}

impl Paragraph {
    pub(super) fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub(super) fn is_all_text(&self) -> bool {
        self.spans.iter().all(|(_, span)| matches!(span.matter, Matter::Text(_)))
    }

    pub(super) fn text(&self) -> String {
        self.spans.iter().map(|(_, span)| span.text()).collect()
    }

    /// `come` has the words that a save has brought.
    pub(super) fn markup(&self, resources: &Resources, come: &[Range<usize>]) -> Markup {
        let look = self.spans.first().map(|(_, span)| span.look).unwrap_or_default();
        let indentation =
            (look.indentation > 0).then(|| format!("margin-left:{}ch", look.indentation));
        html! {
            p.line.centred[look.alignment == Alignment::Centre].right[look.alignment == Alignment::Right] style=[indentation] {
                @for (start, span) in &self.spans { (styled(span.look, matter(&span.matter, resources, *start, come))) }
            }
        }
    }
}

fn matter(matter: &Matter, resources: &Resources, start: usize, come: &[Range<usize>]) -> Markup {
    match matter {
        Matter::Text(text) => with_insertions(text, start, come),
        Matter::Picture(number, size) => {
            let description =
                resources.pictures.get(number).and_then(|it| it.description.as_deref());
            html! { img src={ "media-" (number) } width=(size.width) height=(size.height) alt=(description.unwrap_or("A picture")); }
        }
        Matter::Sound(number) => {
            let description = resources.sounds.get(number).and_then(Option::as_deref);
            html! { audio controls preload="none" src={ "media-" (number) } aria-label=(description.unwrap_or("A sound")) {} }
        }
    }
}
