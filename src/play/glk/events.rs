//! What a story has asked to hear of, and the events that tell it.

use std::collections::VecDeque;
use std::time::Duration;

use super::dispatch::Call;
use super::{Buffer, Glk, Reply, styles};
use crate::play::display::{Contents, Display};
use crate::play::input::{Gesture, Key};
use crate::play::memory::Memory;
use crate::play::{Outcome, Pause};

/// Its type, its window and two values.
pub(super) type Event = [u32; 4];

const TIMER: u32 = 1;
const KEY: u32 = 2;
const LINE: u32 = 3;
const CLICK: u32 = 4;
const ARRANGE: u32 = 5;
const LINK: u32 = 8;

#[derive(Clone)]
enum Request {
    Line {
        buffer: Buffer,
        typed: String,
    },
    /// With the highest character that can be reported.
    Key(u32),
}

#[derive(Clone, Default)]
pub(super) struct Events {
    /// With their windows. The keyboard serves the last.
    requests: Vec<(u32, Request)>,
    /// In milliseconds, or zero.
    timer: u32,
    /// Of sounds that are still to finish, which they have by the time that anything is typed.
    pub coming: Vec<Event>,
    due: VecDeque<Event>,
}

impl Events {
    pub(super) fn keyboard(&self) -> Option<u32> {
        self.requests.last().map(|(window, _)| *window)
    }

    pub(super) fn withdraw(&mut self, window: u32) {
        self.requests.retain(|(asked, _)| *asked != window);
    }
}

impl Glk {
    pub(in crate::play) fn timer(&self) -> Option<Duration> {
        (self.events.timer != 0).then(|| Duration::from_millis(self.events.timer.into()))
    }

    /// What there is so far of the line that the story is waiting for.
    pub(in crate::play) fn typed(&self) -> &str {
        if let Some((_, Request::Line { typed, .. })) = self.events.requests.last() {
            typed
        } else {
            ""
        }
    }

    pub(in crate::play) fn ends_line(&self, Key(key): Key) -> bool {
        let window = self.windows().find(|(id, _)| Some(*id) == self.events.keyboard());
        window.is_some_and(|(_, window)| window.terminators.contains(&key))
    }

    /// With nothing asked for, no event could ever come, and so the story is over.
    pub(super) fn select(&mut self, call: &mut Call<'_>) -> Outcome<Reply> {
        let is_pointing = self.windows().any(|(_, it)| it.wants_click || it.wants_link);
        let events = &mut self.events;
        let pause = match events.requests.last() {
            Some((_, Request::Line { .. })) => Pause::Line,
            Some((_, Request::Key(_))) => Pause::Key,
            None => {
                events.due.extend(events.coming.drain(..));
                if is_pointing || events.timer != 0 { Pause::Event } else { Pause::Ended }
            }
        };
        match events.due.pop_front() {
            Some(event) => call.give(0, &event).map(|()| Reply::Value(0)),
            None => Ok(Reply::Wait(pause)),
        }
    }

    pub(super) fn event_function(&mut self, call: &mut Call<'_>) -> Outcome {
        let [id, second, _, fourth, ..] = call.arguments;
        match call.selector {
            0xC1 => call.give(0, &self.events.due.pop_front().unwrap_or_default())?,
            0xD0 | 0x141 => {
                let buffer = call.buffer(1);
                let length = if self.has_screen() { fourth.min(buffer.length) } else { 0 };
                let codes = call.contents(Buffer { length, ..buffer })?;
                let typed =
                    codes.into_iter().filter_map(char::from_u32).filter(|it| !it.is_control());
                self.request(id, Request::Line { buffer, typed: typed.collect() });
            }
            0xD2 if self.has_screen() => self.request(id, Request::Key(0xFF)),
            0xD2 | 0x140 => self.request(id, Request::Key(char::MAX.into())),
            0xD1 if self.has_screen() => {
                let event = self.finish_line(id, None, 0, call.memory)?;
                call.give(1, &event.unwrap_or_default())?
            }
            0xD1 | 0xD3 => {
                let has_screen = self.has_screen();
                let is_kept = |it: &Request| has_screen && matches!(it, Request::Line { .. });
                self.events.requests.retain(|(asked, request)| *asked != id || is_kept(request));
                call.give(1, &[0; 4])?
            }
            _ if !self.has_screen() => {}
            0xD6 => self.events.timer = id,
            0x151 => {
                let keys = call.contents(call.buffer(1))?;
                self.window(id).into_iter().for_each(|window| window.terminators.clone_from(&keys));
            }
            selector => self.window(id).into_iter().for_each(|window| match selector {
                0xD4 | 0xD5 => window.wants_click = selector == 0xD4,
                0x102 | 0x103 => window.wants_link = selector == 0x102,
                _ => window.echoes_lines = second != 0,
            }),
        }
        Ok(())
    }

    fn request(&mut self, window: u32, request: Request) {
        match self.has_screen() {
            true => self.events.withdraw(window),
            false => self.events.requests.clear(),
        }
        self.events.requests.push((window, request));
    }

    /// The event that a line of input comes to, or `None` if the story has not asked for its like.
    pub(super) fn event_for(&mut self, line: &str, memory: &mut Memory) -> Outcome<Option<Event>> {
        self.windows_mut().for_each(|window| window.fresh.clear());
        let is_reading = matches!(self.events.requests.last(), Some((_, Request::Line { .. })));
        // With no screen, whatever is given for a command is one.
        let gesture = Gesture::read(line).filter(|_| self.has_screen() || !is_reading);
        let is_typing = matches!(gesture, None | Some(Gesture::Key(_)));
        let event = match (gesture, self.events.requests.last()) {
            (None, Some(&(id, Request::Line { .. }))) => {
                self.finish_line(id, Some(line), 0, memory)?
            }
            (None, _) => self.press(line.chars().next().map_or(Key::RETURN, |it| Key(it.into()))),
            (Some(Gesture::Key(key)), Some(&(id, Request::Line { .. }))) if self.ends_line(key) => {
                self.finish_line(id, None, key.0, memory)?
            }
            (Some(gesture), _) => self.respond(gesture),
        };
        if is_typing && event.is_some() {
            self.events.due.extend(self.events.coming.drain(..));
        }
        for window in self.windows_mut() {
            if let Contents::Scroll(scroll) = &mut window.contents {
                scroll.unread = 0;
            }
        }
        Ok(event)
    }

    fn respond(&mut self, gesture: Gesture) -> Option<Event> {
        match gesture {
            Gesture::Key(key) => self.press(key),
            Gesture::Typed(text) => {
                if let Some((_, Request::Line { typed, .. })) = self.events.requests.last_mut() {
                    *typed = text;
                }
                None
            }
            Gesture::Timer => self.timer().map(|_| [TIMER, 0, 0, 0]),
            Gesture::Link(value) => {
                let id = self.windows().find(|(_, window)| window.wants_link)?.0;
                self.window(id).ok()?.wants_link = false;
                Some([LINK, id, value, 0])
            }
            Gesture::Click(x, y) => {
                let id = self.windows().find(|(_, window)| window.wants_click)?.0;
                self.window(id).ok()?.wants_click = false;
                Some([CLICK, id, x, y])
            }
            Gesture::Resize(size) => self.has_screen().then(|| {
                self.display = Display::Full(size);
                self.lay_out();
                [ARRANGE, 0, 0, 0]
            }),
        }
    }

    fn press(&mut self, Key(key): Key) -> Option<Event> {
        let &(id, Request::Key(highest)) = self.events.requests.last()? else { return None };
        self.events.withdraw(id);
        let is_beyond = key > highest && key <= char::MAX.into();
        Some([KEY, id, if is_beyond { Key::UNKNOWN.0 } else { key }, 0])
    }

    /// Ends a window's request for a line, with `line` or else with what has been typed so far.
    fn finish_line(
        &mut self,
        id: u32,
        line: Option<&str>,
        key: u32,
        memory: &mut Memory,
    ) -> Outcome<Option<Event>> {
        let request = self.events.requests.iter().find(|(asked, _)| *asked == id).cloned();
        let Some((_, Request::Line { buffer, typed })) = request else { return Ok(None) };
        self.events.withdraw(id);
        let (line, has_screen, window) =
            (line.unwrap_or(&typed), self.has_screen(), self.window(id)?);
        let (echo, look) = (window.echo, window.looks[styles::INPUT as usize]);
        let echoed = window.echoes_lines.then(|| line.chars().chain(['\n'])).into_iter().flatten();
        for character in echoed.clone().filter(|it| has_screen && (*it == '\n' || !it.is_control()))
        {
            window.draw(look, character);
        }
        echoed.into_iter().try_for_each(|character| self.put(echo, character.into()))?;
        Ok(Some([LINE, id, buffer.fill(line.chars(), memory)?, key]))
    }
}
