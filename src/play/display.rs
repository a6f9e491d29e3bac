//! What a story has put on the screen, as data. How it is shown is left to whoever asks for it.

use std::collections::VecDeque;
use std::sync::Arc;

/// How many paragraphs a window remembers, and how many drawings.
pub(crate) const MEMORY: usize = 2000;
/// The width and height of a character, in the pixels of a graphics window.
pub(crate) const CELL: Size = Size { width: 10, height: 20 };

/// What a story is told that it has to write on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Display {
    /// One window of text, and no clock.
    Transcript,
    /// One window of text, under a status line so many characters wide.
    StatusLine(u32),
    /// All that Glk has, on a screen so many characters in size.
    Full(Size),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub left: u32,
    pub top: u32,
    pub size: Size,
}

impl Area {
    /// Where a point of the screen is within it, if it is.
    pub(crate) fn locate(self, x: u32, y: u32) -> Option<(u32, u32)> {
        let (x, y) = (x.checked_sub(self.left)?, y.checked_sub(self.top)?);
        (x < self.size.width && y < self.size.height).then_some((x, y))
    }
}

/// As 0xRRGGBB.
pub(crate) type Colour = u32;

/// What a style and its hints come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_reversed: bool,
    pub ink: Option<Colour>,
    pub paper: Option<Colour>,
    pub alignment: Alignment,
    /// In characters.
    pub indentation: u8,
    /// The value of the link that it is part of, or zero.
    pub link: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Alignment {
    #[default]
    Left,
    Centre,
    Right,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Matter {
    Text(String),
    /// By its number, with the size that it is drawn at.
    Picture(u32, Size),
    /// The sound with this number began here.
    Sound(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub look: Look,
    pub matter: Matter,
}

impl Span {
    pub(crate) fn text(&self) -> &str {
        if let Matter::Text(text) = &self.matter { text } else { "" }
    }
}

/// Adds a character to the last span, or to a new one if it looks different.
pub(super) fn append(spans: &mut Vec<Span>, look: Look, character: char) {
    match spans.last_mut() {
        Some(Span { look: last, matter: Matter::Text(text) }) if *last == look => {
            text.push(character)
        }
        _ => spans.push(Span { look, matter: Matter::Text(character.into()) }),
    }
}

/// A window of running text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scroll {
    pub finished: VecDeque<Arc<[Span]>>,
    /// The paragraph that is being written, which is often a prompt.
    pub current: Vec<Span>,
    /// How many of the finished ones have come since the player last typed.
    pub unread: usize,
}

impl Scroll {
    pub(super) fn put(&mut self, look: Look, character: char) {
        if character != '\n' {
            return append(&mut self.current, look, character);
        }
        self.finished.drain(..self.finished.len().saturating_sub(MEMORY - 1));
        self.finished.push_back(std::mem::take(&mut self.current).into());
        self.unread = self.finished.len().min(self.unread + 1);
    }
}

/// A window of characters in rows and columns.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    pub rows: Vec<Vec<(char, Look)>>,
    /// A column and a row.
    pub cursor: (u32, u32),
    width: u32,
}

impl Grid {
    pub(super) fn resize(&mut self, Size { width, height }: Size, blank: Look) {
        self.width = width;
        self.rows.resize(height as usize, Vec::new());
        self.rows.iter_mut().for_each(|row| row.resize(width as usize, (' ', blank)));
    }

    /// What falls below the last row is lost.
    pub(super) fn put(&mut self, look: Look, character: char) {
        let (column, row) = &mut self.cursor;
        if character == '\n' || *column >= self.width {
            (*column, *row) = (0, row.saturating_add(1));
        }
        if character != '\n' {
            let cells = self.rows.get_mut(*row as usize);
            if let Some(cell) = cells.and_then(|cells| cells.get_mut(*column as usize)) {
                *cell = (character, look);
            }
            *column += 1;
        }
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = String> {
        self.rows.iter().map(|row| row.iter().map(|(character, _)| character).collect())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    Colour(Colour),
    Picture(u32),
}

/// A rectangle of a graphics window, in pixels. It can stick out on any side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Drawing {
    pub paint: Paint,
    pub left: i32,
    pub top: i32,
    pub size: Size,
}

/// A graphics window.
#[derive(Clone, Debug, Default)]
pub(crate) struct Canvas {
    /// What it was last cleared to.
    pub ground: Option<Colour>,
    /// The lowest first.
    pub drawings: VecDeque<Drawing>,
    /// What it will next be cleared to.
    pub(super) background: Option<Colour>,
}

impl Canvas {
    pub(super) fn draw(&mut self, drawing: Drawing) {
        self.drawings.drain(..self.drawings.len().saturating_sub(MEMORY - 1));
        self.drawings.push_back(drawing);
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Contents {
    Blank,
    Scroll(Scroll),
    Grid(Grid),
    Canvas(Canvas),
}

impl Contents {
    pub(super) fn clear(&mut self, blank: Look) {
        match self {
            Contents::Blank => {}
            Contents::Scroll(scroll) => *scroll = Scroll::default(),
            Contents::Grid(grid) => {
                grid.rows.iter_mut().for_each(|row| row.fill((' ', blank)));
                grid.cursor = (0, 0);
            }
            Contents::Canvas(canvas) => {
                (canvas.ground, canvas.drawings) = (canvas.background, [].into())
            }
        }
    }
}

/// One window that holds no others.
pub(crate) struct Pane<'a> {
    /// In characters.
    pub area: Area,
    pub contents: &'a Contents,
    /// That of its plain text, and so of where there is none.
    pub plain: Look,
    /// Whether it is the first window of running text.
    pub is_main: bool,
    /// Whether what is typed goes to it.
    pub has_keyboard: bool,
    pub wants_click: bool,
    pub wants_link: bool,
    /// All that has been added to it since the story was last given anything.
    pub fresh: &'a [Span],
}
