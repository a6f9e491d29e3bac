//! One line of a RegTest file that says what a command should bring about.

use fancy_regex::Regex;

use crate::play::display::{Matter, Paint};
use crate::testing::threads::Reply;

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Story,
    Status,
    Graphics,
}

enum Wanted {
    /// At least so many times.
    Text(String, usize),
    Pattern(Regex),
    Link(u32, String),
    /// With any of its `x`, `y`, `width` and `height`.
    Picture(u32, [Option<i64>; 4]),
}

pub(super) struct Check {
    pub line: usize,
    written: String,
    wanted: Wanted,
    place: Place,
    is_negated: bool,
    /// Whether nothing after it is worth reporting if it fails.
    pub is_vital: bool,
}

/// The inside of the braces that `text` starts with, and the rest.
pub(super) fn tagged(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('{')?.split_once('}').map(|(tag, rest)| (tag, rest.trim()))
}

impl Wanted {
    fn read(text: &str) -> Result<Wanted, String> {
        if let Some(pattern) = text.strip_prefix('/') {
            // Python has these escapes for the characters themselves, and for the end of the text.
            let pattern = pattern
                .trim()
                .replace(r"\\", r"\x5C")
                .replace(r"\<", "<")
                .replace(r"\>", ">")
                .replace(r"\Z", r"\z");
            return Regex::new(&pattern)
                .map(Wanted::Pattern)
                .map_err(|it| format!("the pattern cannot be read: {it}"));
        }
        let (tag, rest) = tagged(text).unwrap_or_default();
        let unsupported = || format!("the check `{{{tag}}}` is not supported");
        let mut settings = tag.split_whitespace().map(|it| it.split_once('=').unwrap_or((it, "")));
        let (name, number) = settings.next().unwrap_or_default();
        let number = || number.parse::<u32>().map_err(|_| unsupported());
        Ok(match name {
            "count" => Wanted::Text(rest.into(), number()? as usize),
            "hyperlink" => Wanted::Link(number()?, rest.into()),
            "image" => {
                let mut measures = [None; 4];
                for (name, value) in settings {
                    let index = ["x", "y", "width", "height"].iter().position(|it| *it == name);
                    measures[index.ok_or_else(unsupported)?] =
                        Some(value.parse().map_err(|_| unsupported())?);
                }
                Wanted::Picture(number()?, measures)
            }
            "json" => return Err(unsupported()),
            _ => Wanted::Text(text.into(), 1),
        })
    }
}

impl Check {
    pub(super) fn read(written: &str, line: usize) -> Result<Check, String> {
        let (mut text, mut place, mut is_negated, mut is_vital) =
            (written, Place::Story, false, false);
        let is_word = |(tag, _): &(&str, &str)| tag.bytes().all(|it| it.is_ascii_lowercase());
        while let Some((tag, rest)) =
            text.strip_prefix('!').map(|it| ("invert", it.trim())).or(tagged(text).filter(is_word))
        {
            match tag {
                "invert" => is_negated = true,
                "vital" => is_vital = true,
                "status" => place = Place::Status,
                "graphic" | "graphics" => place = Place::Graphics,
                _ => return Err(format!("there is no modifier `{{{tag}}}`")),
            }
            text = rest;
        }
        Ok(Check {
            line,
            written: written.into(),
            wanted: Wanted::read(text)?,
            place,
            is_negated,
            is_vital,
        })
    }

    fn lines<'r>(&self, reply: &'r Reply) -> Vec<&'r str> {
        match self.place {
            Place::Story => reply.printed.lines().collect(),
            Place::Status => reply.status.iter().map(String::as_str).collect(),
            Place::Graphics => Vec::new(),
        }
    }

    /// What is wrong, if anything is.
    pub(super) fn failure(&self, reply: &Reply) -> Option<String> {
        let verb = match self.is_found(reply) {
            Ok(is_found) if is_found != self.is_negated => return None,
            Ok(true) => "unwanted".to_owned(),
            Ok(false) => "not found".to_owned(),
            Err(error) => format!("gave up ({error})"),
        };
        Some(format!("{verb}: {}", self.written))
    }

    fn is_found(&self, reply: &Reply) -> Result<bool, Box<fancy_regex::Error>> {
        let spans = if self.place == Place::Status { &reply.status_spans } else { &reply.spans };
        let lines = self.lines(reply).into_iter();
        Ok(match &self.wanted {
            Wanted::Text(text, count) => {
                let ends = lines.flat_map(|line| line.char_indices().map(|(at, _)| &line[at..]));
                ends.filter(|end| end.starts_with(text)).count() >= *count
            }
            Wanted::Pattern(pattern) => lines
                .map(|line| pattern.is_match(line))
                .find(|it| !matches!(it, Ok(false)))
                .unwrap_or(Ok(false))?,
            Wanted::Link(value, text) => {
                spans.iter().any(|it| it.look.link == *value && it.text().contains(text))
            }
            Wanted::Picture(number, measures) => {
                let inline = spans.iter().filter(|_| self.place == Place::Story).filter_map(
                    |span| match span.matter {
                        Matter::Picture(number, size) => {
                            Some((Paint::Picture(number), [0, 0], size))
                        }
                        _ => None,
                    },
                );
                let drawn = reply.drawings.iter().filter(|_| self.place == Place::Graphics);
                inline.chain(drawn.map(|it| (it.paint, [it.left, it.top], it.size))).any(
                    |(paint, [x, y], size)| {
                        let actual: [i64; 4] =
                            [x.into(), y.into(), size.width.into(), size.height.into()];
                        paint == Paint::Picture(*number)
                            && measures
                                .iter()
                                .zip(actual)
                                .all(|(wanted, it)| wanted.is_none_or(|wanted| wanted == it))
                    },
                )
            }
        })
    }
}
