//! The instructions that print, by way of Glk or of a filter function in the story.

use super::machine::{Destination, Machine};
use super::strings::{Cursor, Piece};
use super::{Outcome, Trap};

const FILTER: u32 = 1;
pub(super) const GLK: u32 = 2;

/// The sort of call stub that is left under a string while it is printed.
const AFTER_PRINTING: u32 = 0x11;

impl Machine {
    pub(super) fn print_character(&mut self, character: u32) -> Outcome {
        match self.output {
            (FILTER, filter) => self.call(filter, &[character], Destination::default()),
            (GLK, _) => self.glk.print(character),
            _ => Ok(()),
        }
    }

    pub(super) fn print_number(&mut self, number: u32) -> Outcome {
        self.start_printing(Cursor::in_number(number))
    }

    pub(super) fn print_string(&mut self, string: u32) -> Outcome {
        let cursor = Cursor::in_string(&self.memory, string);
        let cursor = cursor.ok_or(Trap::NotA { wanted: "a string", value: string })?;
        self.announce_string(string, cursor);
        self.start_printing(cursor)
    }

    fn start_printing(&mut self, cursor: Cursor) -> Outcome {
        self.push_stub(Destination { sort: AFTER_PRINTING, address: 0 })?;
        self.print_from(cursor)
    }

    /// Carries on from the call stub that has just been taken from the stack.
    pub(super) fn resume_printing(&mut self, place: Destination) -> Outcome {
        self.print_from(Cursor::from_stub(place, self.counter)?)
    }

    /// Prints until the end, or until a function has been called.
    fn print_from(&mut self, mut cursor: Cursor) -> Outcome {
        loop {
            match (cursor.next(&self.memory, self.string_table)?, self.output) {
                (Piece::Character(character), (FILTER, filter)) => {
                    let place = self.mark_place(cursor);
                    return self.call(filter, &[character], place);
                }
                (Piece::Character(character), _) => self.print_character(character)?,
                (Piece::Call { function, arguments }, _) => {
                    let place = self.mark_place(cursor);
                    return self.call(function, &arguments, place);
                }
                (Piece::String(inner), _) => {
                    let place = self.mark_place(std::mem::replace(&mut cursor, inner));
                    self.push_stub(place)?;
                }
                (Piece::End, _) => match self.pop_stub()? {
                    Destination { sort: AFTER_PRINTING, .. } => return Ok(()),
                    outer => cursor = Cursor::from_stub(outer, self.counter)?,
                },
            }
        }
    }

    /// Has the next call stub record a place in what is being printed.
    fn mark_place(&mut self, cursor: Cursor) -> Destination {
        let place;
        (place, self.counter) = cursor.to_stub();
        place
    }
}
