//! Inter to Glulx, one function or array at a time.
//!
//! Nothing here looks outside the package it is given. Wherever a symbol, a string or a dictionary
//! word is used, room is left and a [`Relocation`] says what the linker is to put there. The size of
//! the code never depends on what a symbol turns out to be, so a [`Unit`] can be kept and linked again.

mod assembler;
mod chart;
mod chunk;
mod condition;
mod expression;
mod function;
mod opcode;
mod statement;
#[cfg(test)]
mod tests;
mod unit;

pub(crate) use assembler::constant_width;
pub(crate) use chart::{Chart, Passing, Post};
pub(crate) use chunk::{Chunk, Relocation, Slot, decode_string, encode_string};
pub(crate) use function::{Fault, LOCAL_ARGUMENTS, STACK_ARGUMENTS};
pub(crate) use opcode::Opcode;
pub(crate) use unit::{Body, Definition, Unit};
