//! Glk, the interface through which a story reads and writes.
//!
//! How much of it a story is offered depends on the [`Display`]. With no screen there is one window of
//! text and at most a status line, and a story that asks for more is told that it cannot have it.

mod calendar;
mod dispatch;
mod events;
mod files;
mod letters;
mod media;
mod streams;
mod styles;
mod windows;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::disk::Disk;
use super::display::{Contents, Display, append};
use super::memory::Memory;
use super::{Outcome, Pause, Resources, StoryFolder, Trap};
use events::{Event, Events};
use files::FileName;
use streams::Stream;
use styles::Hints;
use windows::Window;

/// How some text is to look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Roman type.
    #[default]
    Plain,
    /// Emphasis.
    Italic,
    /// Bold type, or a heading.
    Bold,
}

/// Some printed text in one style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// How it is to look.
    pub style: Style,
    /// With its line breaks.
    pub text: String,
}

pub(super) enum Reply {
    Value(u32),
    Wait(Pause),
}

/// The most bytes that one turn can put on a screen, which has to hold and draw them all.
const SCREEN_TEXT_LIMIT: usize = 2 << 20;

/// An array of characters in the story's memory, each of 1 or 4 bytes.
#[derive(Clone, Copy)]
struct Buffer {
    address: u32,
    length: u32,
    width: u32,
}

impl Buffer {
    fn get(self, index: u32, memory: &Memory) -> Outcome<u32> {
        memory.read(self.address.wrapping_add(index.wrapping_mul(self.width)), self.width)
    }

    fn set(self, index: u32, character: u32, memory: &mut Memory) -> Outcome {
        let address = self.address.wrapping_add(index.wrapping_mul(self.width));
        memory.write(address, self.width, narrowed(character, self.width))
    }

    /// Stores as many of `characters` as fit, and returns how many that is.
    fn fill(self, characters: impl Iterator<Item = char>, memory: &mut Memory) -> Outcome<u32> {
        let mut indexed = (0..self.length).zip(characters);
        indexed.try_fold(0, |_, (index, character)| {
            self.set(index, character.into(), memory).map(|()| index + 1)
        })
    }
}

fn narrowed(character: u32, width: u32) -> u32 {
    if width == 1 && character > 0xFF { '?'.into() } else { character }
}

#[derive(Clone)]
enum Object {
    Window(Window),
    Stream(Stream),
    FileName(FileName),
    /// For sounds, with the event that is to tell of the end of the one that it is playing.
    Channel(Option<Event>),
}

#[derive(Clone)]
pub(super) struct Glk {
    pub disk: Disk,
    display: Display,
    pub resources: Arc<Resources>,
    /// Each object by its id, with the rock that the story marked it with.
    objects: BTreeMap<u32, (Object, u32)>,
    last_id: u32,
    /// The window that holds all the others.
    root: u32,
    hints: Hints,
    events: Events,
    current_stream: u32,
    /// What has gone to any window of running text.
    printed: Vec<Run>,
    /// How many bytes have been printed since they were last taken.
    pub shown: usize,
    /// The arguments of the call that is waiting for input.
    waiting: [u32; 6],
}

impl Glk {
    pub(crate) fn new(folder: StoryFolder, display: Display, resources: Arc<Resources>) -> Self {
        Self {
            disk: Disk::new(folder),
            display,
            resources,
            objects: BTreeMap::new(),
            last_id: 0,
            root: 0,
            hints: Hints::default(),
            events: Events::default(),
            current_stream: 0,
            printed: Vec::new(),
            shown: 0,
            waiting: [0; 6],
        }
    }

    fn has_screen(&self) -> bool {
        matches!(self.display, Display::Full(_))
    }

    pub(crate) fn take_output(&mut self) -> Vec<Run> {
        self.flush_files();
        self.shown = 0;
        std::mem::take(&mut self.printed)
    }

    fn add(&mut self, object: Object, rock: u32) -> u32 {
        self.last_id += 1;
        self.objects.insert(self.last_id, (object, rock));
        self.last_id
    }

    /// Gives the stream that the window echoes to. Control characters are dropped, so that a story
    /// cannot drive the terminal.
    fn show(&mut self, id: u32, code: u32) -> Outcome<u32> {
        let is_flooded = self.shown >= SCREEN_TEXT_LIMIT;
        let (has_screen, window) = (self.has_screen(), self.window(id)?);
        let (look, style, echo) = (window.look(), styles::usual(window.style), window.echo);
        let Some(character) = char::from_u32(code).filter(|it| *it == '\n' || !it.is_control())
        else {
            return Ok(echo);
        };
        if !matches!(window.contents, Contents::Scroll(_)) {
            window.draw(look, character);
            return Ok(echo);
        }
        if has_screen && is_flooded {
            return Err(Trap::Endless);
        } else if has_screen {
            window.draw(look, character);
            append(&mut window.fresh, look, character);
        }
        self.shown += character.len_utf8();
        match self.printed.last_mut() {
            Some(run) if run.style == style => run.text.push(character),
            _ => self.printed.push(Run { style, text: character.into() }),
        }
        Ok(echo)
    }

    /// Completes the call that was waiting and gives its result, unless `text` is not what it waits for.
    pub(crate) fn answer(
        &mut self,
        pause: Pause,
        text: &str,
        memory: &mut Memory,
        stack: &mut Vec<u32>,
    ) -> Outcome<Option<u32>> {
        let [first, _, rock, ..] = self.waiting;
        if pause == Pause::FileName {
            self.windows_mut().for_each(|window| window.fresh.clear());
            let name = text.trim();
            return Ok(Some(if name.is_empty() { 0 } else { self.name_file(first, name, rock) }));
        }
        let event = self.event_for(text, memory)?;
        event.map(|event| give(first, &event, memory, stack).map(|()| 0)).transpose()
    }
}

/// Returns `words` through an argument that is an address, or 0 for nowhere, or -1 for the stack.
fn give(address: u32, words: &[u32], memory: &mut Memory, stack: &mut Vec<u32>) -> Outcome {
    match address {
        0 => {}
        u32::MAX => stack.extend(words),
        _ => (0..).zip(words).try_for_each(|(index, word)| {
            memory.write(address.wrapping_add(index * 4), 4, *word)
        })?,
    }
    Ok(())
}
