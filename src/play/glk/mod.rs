//! Glk, the interface through which a story reads and writes, for a plain terminal.
//!
//! There is one window, of scrolling text. A story that asks for another, such as a status line, is
//! told that it cannot have it. There are no pictures, sounds, timers or links, and stories are told so.

mod dispatch;
mod files;
mod streams;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::memory::Memory;
use super::{Outcome, Pause, Trap};
use files::FileName;
use streams::Stream;

/// How some text is to look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Plain,
    Italic,
    Bold,
}

/// Some printed text in one style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub style: Style,
    pub text: String,
}

pub(super) enum Reply {
    Value(u32),
    Wait(Pause),
}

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

struct Window {
    stream: u32,
    echo: u32,
}

enum Object {
    Window(Window),
    Stream(Stream),
    FileName(FileName),
}

/// The input that the story has asked for.
#[derive(Clone, Copy)]
enum Request {
    Line(Buffer),
    Key,
}

pub(super) struct Glk {
    folder: PathBuf,
    /// Each object by its id, with the rock that the story marked it with.
    objects: BTreeMap<u32, (Object, u32)>,
    last_id: u32,
    window: u32,
    current_stream: u32,
    style: Style,
    printed: Vec<Run>,
    request: Option<Request>,
    /// The arguments of the call that is waiting for input.
    waiting: [u32; 5],
}

impl Glk {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            objects: BTreeMap::new(),
            last_id: 0,
            window: 0,
            current_stream: 0,
            style: Style::Plain,
            printed: Vec::new(),
            request: None,
            waiting: [0; 5],
        }
    }

    pub fn take_output(&mut self) -> Vec<Run> {
        self.flush_files();
        std::mem::take(&mut self.printed)
    }

    fn add(&mut self, object: Object, rock: u32) -> u32 {
        self.last_id += 1;
        self.objects.insert(self.last_id, (object, rock));
        self.last_id
    }

    fn window(&mut self, id: u32) -> Outcome<&mut Window> {
        match self.objects.get_mut(&id) {
            Some((Object::Window(window), _)) => Ok(window),
            _ => Err(Trap::NotA { wanted: "a window", value: id }),
        }
    }

    /// Control characters are dropped, so that a story cannot drive the terminal.
    fn show(&mut self, code: u32) {
        let Some(character) = char::from_u32(code).filter(|it| *it == '\n' || !it.is_control())
        else {
            return;
        };
        match self.printed.last_mut() {
            Some(run) if run.style == self.style => run.text.push(character),
            _ => self.printed.push(Run { style: self.style, text: character.into() }),
        }
    }

    /// Completes the call that was waiting for `text`, and gives its result.
    pub fn answer(
        &mut self,
        pause: Pause,
        text: &str,
        memory: &mut Memory,
        stack: &mut Vec<u32>,
    ) -> Outcome<u32> {
        const KEY_EVENT: u32 = 2;
        const LINE_EVENT: u32 = 3;
        const RETURN_KEY: u32 = 0xFFFF_FFFA;
        let [first, _, rock, ..] = self.waiting;
        if pause == Pause::FileName {
            return Ok(if text.trim().is_empty() {
                0
            } else {
                self.name_file(first, text.trim(), rock)
            });
        }
        let (sort, value) = match self.request.take() {
            Some(Request::Line(buffer)) => {
                let echo = self.window(self.window)?.echo;
                text.chars()
                    .chain(['\n'])
                    .try_for_each(|character| self.put(echo, character.into(), memory))?;
                (LINE_EVENT, buffer.fill(text.chars(), memory)?)
            }
            _ => (KEY_EVENT, text.chars().next().map_or(RETURN_KEY, u32::from)),
        };
        give(first, &[sort, self.window, value, 0], memory, stack).map(|()| 0)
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
