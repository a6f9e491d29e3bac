//! Glk's functions, by the numbers that the specification gives them.

use super::streams::{Medium, Stream};
use super::windows::{CANVAS, GRID, SCROLL};
use super::{Buffer, Glk, Object, Reply, give, letters};
use crate::play::display::Display;
use crate::play::memory::Memory;
use crate::play::{Outcome, Pause, Trap};

/// Functions with this number or more take characters as words, not bytes.
const FIRST_UNICODE: u32 = 0x120;

/// One call of a Glk function.
pub(super) struct Call<'a> {
    pub selector: u32,
    pub arguments: [u32; 6],
    pub memory: &'a mut Memory,
    stack: &'a mut Vec<u32>,
}

impl Call<'_> {
    pub(super) fn give(&mut self, argument: usize, words: &[u32]) -> Outcome {
        give(self.arguments[argument], words, self.memory, self.stack)
    }

    /// The structure that an argument is the address of, or that is on the stack if it is -1.
    pub(super) fn take<const N: usize>(&mut self, argument: usize) -> Outcome<[u32; N]> {
        let (mut fields, structure) = ([0; N], self.words(argument));
        for (index, field) in (0..).zip(&mut fields) {
            *field = match structure.address {
                u32::MAX => self.stack.pop().ok_or(Trap::StackUnderflow)?,
                _ => structure.get(index, self.memory)?,
            };
        }
        Ok(fields)
    }

    /// The array of characters whose address and length are the arguments from `first`.
    pub(super) fn buffer(&self, first: usize) -> Buffer {
        Buffer { width: if self.selector >= FIRST_UNICODE { 4 } else { 1 }, ..self.words(first) }
    }

    pub(super) fn words(&self, first: usize) -> Buffer {
        Buffer { address: self.arguments[first], length: self.arguments[first + 1], width: 4 }
    }

    pub(super) fn contents(&self, buffer: Buffer) -> Outcome<Vec<u32>> {
        (0..buffer.length).map(|index| buffer.get(index, self.memory)).collect()
    }

    /// The characters of the string that is this argument.
    fn string(&self, argument: usize) -> Outcome<Vec<u32>> {
        let buffer = self.buffer(argument);
        let characters = (1..).map(|index| buffer.get(index, self.memory));
        characters.take_while(|character| *character != Ok(0)).collect()
    }
}

impl Glk {
    pub(in crate::play) fn call(
        &mut self,
        selector: u32,
        given: &[u32],
        memory: &mut Memory,
        stack: &mut Vec<u32>,
    ) -> Outcome<Reply> {
        let arguments = std::array::from_fn(|index| given.get(index).copied().unwrap_or(0));
        let call = &mut Call { selector, arguments, memory, stack };
        self.waiting = arguments;
        Ok(Reply::Value(match selector {
            0x01 => return Ok(Reply::Wait(Pause::Ended)),
            0x62 => return Ok(Reply::Wait(Pause::FileName)),
            0xC0 => return self.select(call),
            0x02 | 0x03 => 0,
            0x04 | 0x05 => self.gestalt(call)?,
            0x20 | 0x40 | 0x64 | 0xF0 => self.iterate(call)?,
            0x21 | 0x41 | 0x65 | 0xF1 => {
                self.objects.get(&arguments[0]).map_or(0, |(_, rock)| *rock)
            }
            0x22..=0x30 => self.window_function(call)?,
            0x42..=0x49 | 0x138..=0x13A => self.stream_function(call)?,
            0x60..=0x68 => self.file_function(call)?,
            0x80..=0x85 | 0x128..=0x12D => self.output_function(call).map(|()| 0)?,
            0x86 | 0x87 | 0x100 | 0x101 => self.change_look(call).map_or(0, |()| 0),
            0x90..=0x92 | 0x130..=0x132 => self.read_function(call)?,
            0xA0 | 0xA1 => letters::change_letter(call),
            0x120..=0x124 => letters::change_text(call)?,
            0xB0..=0xB3 => self.style_function(call)?,
            0xC1 | 0xD0..=0xD6 | 0x102 | 0x103 | 0x140 | 0x141 | 0x150 | 0x151 => {
                self.event_function(call).map(|()| 0)?
            }
            0xE0..=0xFF if !self.has_screen() => 0,
            0xE0..=0xEB => self.picture_function(call)?,
            0xF2..=0xFF => self.sound_function(call)?,
            0x160 | 0x161 | 0x168..=0x16F => self.time_function(call)?,
            _ => {
                return Err(Trap::NotA {
                    wanted: "a Glk function that is available",
                    value: selector,
                });
            }
        }))
    }

    fn iterate(&self, call: &mut Call<'_>) -> Outcome<u32> {
        let mut later = self.objects.range(call.arguments[0].saturating_add(1)..);
        let next = later.find(|(_, (object, _))| {
            matches!(
                (call.selector, object),
                (0x20, Object::Window(_))
                    | (0x40, Object::Stream(_))
                    | (0x64, Object::FileName(_))
                    | (0xF0, Object::Channel(_))
            )
        });
        let (id, rock) = next.map_or((0, 0), |(id, (_, rock))| (*id, *rock));
        call.give(1, &[rock]).map(|()| id)
    }

    fn gestalt(&self, call: &mut Call<'_>) -> Outcome<u32> {
        let [selector, argument, array, length, ..] = call.arguments;
        Ok(match selector {
            0 => 0x0000_0705,
            // Any character can be printed exactly, as one glyph.
            3 if array != 0 && length != 0 => call.memory.write(array, 4, 1).map(|()| 2)?,
            3 => 2,
            // Keys, lines, Unicode and its normal forms, and data in a Blorb.
            1 | 2 | 15 | 16 | 22 => 1,
            // A transcript that told the time could never be the same twice.
            20 => (self.display != Display::Transcript).into(),
            _ if !self.has_screen() => 0,
            // The windows that take clicks, pictures and links.
            4 => [GRID, CANVAS].contains(&argument).into(),
            7 => [SCROLL, CANVAS].contains(&argument).into(),
            12 => [SCROLL, GRID].contains(&argument).into(),
            // Escape and the function keys can end a line.
            19 => matches!(argument, 0xFFFF_FFF8 | 0xFFFF_FFE4..=0xFFFF_FFEF).into(),
            // Timers, graphics, sound, links, and choosing how a line is echoed and ended.
            5 | 6 | 8..=11 | 13 | 14 | 17 | 18 | 21 | 23 => 1,
            _ => 0,
        })
    }

    fn stream_function(&mut self, call: &mut Call<'_>) -> Outcome<u32> {
        let [first, second, third, fourth, ..] = call.arguments;
        match call.selector {
            0x42 | 0x138 => return self.open_file(first, second, call.buffer(0).width, third),
            0x43 | 0x139 => {
                let stream = Stream::in_memory(call.buffer(0), third, call.memory)?;
                return Ok(self.add(Object::Stream(stream), fourth));
            }
            0x49 | 0x13A => return Ok(self.open_data(first, call.buffer(0).width, second)),
            0x44 => {
                self.stream(first)?.write_back(call.memory)?;
                call.give(1, &self.close(first)?)?;
            }
            0x45 => self.stream(first)?.seek(second.cast_signed(), third),
            0x46 => return Ok(self.stream(first)?.position()),
            0x47 => self.current_stream = first,
            _ => return Ok(self.current_stream),
        }
        Ok(0)
    }

    fn file_function(&mut self, call: &mut Call<'_>) -> Outcome<u32> {
        let [first, second, third, ..] = call.arguments;
        Ok(match call.selector {
            0x60 => self.name_file(first, &format!("temporary-{}", self.last_id), second),
            0x61 => self.name_file(
                first,
                &call.string(1)?.into_iter().filter_map(char::from_u32).collect::<String>(),
                third,
            ),
            0x63 => self.objects.remove(&first).map_or(0, |_| 0),
            0x66 => {
                self.disk.delete(&self.file_name(first)?.name);
                0
            }
            0x67 => {
                let name = self.file_name(first)?.name.clone();
                self.disk.has(&name).into()
            }
            _ => {
                let name = self.file_name(second)?.used_for(first);
                self.add(Object::FileName(name), third)
            }
        })
    }

    /// Each comes in two forms: one for the current stream, and one whose first argument is a stream.
    fn output_function(&mut self, call: &mut Call<'_>) -> Outcome {
        let first = usize::from(matches!(call.selector, 0x81 | 0x83 | 0x85 | 0x12B..));
        let stream = if first == 1 { call.arguments[0] } else { self.current_stream };
        let characters = match call.selector {
            0x80 | 0x81 => vec![call.arguments[first] & 0xFF],
            0x128 | 0x12B => vec![call.arguments[first]],
            0x82 | 0x83 | 0x129 | 0x12C => call.string(first)?,
            _ => call.contents(call.buffer(first))?,
        };
        characters.into_iter().try_for_each(|character| self.put(stream, character))
    }

    /// Sets the style or the link of what is next printed to a window.
    fn change_look(&mut self, call: &Call<'_>) -> Option<()> {
        let (stream, value) = match (call.selector, call.arguments) {
            (0x86 | 0x100, [value, ..]) => (self.current_stream, value),
            (_, [stream, value, ..]) => (stream, value),
        };
        let Medium::Window(id) = self.stream(stream).ok()?.medium else { return None };
        let window = self.window(id).ok()?;
        *if call.selector < 0x100 { &mut window.style } else { &mut window.link } = value;
        Some(())
    }

    fn read_function(&mut self, call: &mut Call<'_>) -> Outcome<u32> {
        let (stream, buffer) = (self.stream(call.arguments[0])?, call.buffer(1));
        if matches!(call.selector, 0x90 | 0x130) {
            return Ok(stream.get().map_or(u32::MAX, |it| super::narrowed(it, buffer.width)));
        }
        let is_line = matches!(call.selector, 0x91 | 0x132) && buffer.length > 0;
        let mut count = 0;
        while count < buffer.length - u32::from(is_line)
            && let Some(character) = stream.get()
        {
            buffer.set(count, character, call.memory)?;
            count += 1;
            if is_line && character == u32::from('\n') {
                break;
            }
        }
        if is_line {
            buffer.set(count, 0, call.memory)?;
        }
        Ok(count)
    }
}
