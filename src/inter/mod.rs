//! Inter, the intermediate representation: its data model, builders, printer and verifier.
//!
//! A program is a tree of [`Package`]s that hold constants, variables and functions. Everything here
//! is an owned value with no position and no counter in it, so a query can return it and be compared
//! with its last result. Nothing here knows Inform 7.

mod array;

pub mod checked;
pub mod code;
mod grammar;
mod interning;
mod join;
mod object;
mod package;
mod primitive;
mod print;
mod roll;
mod symbol;
#[cfg(test)]
mod tests;
mod value;
mod verify;

pub use array::{Array, ArrayBuilder, ArrayError, Bytes, Entries, Layout, Sum, Width, Words};
pub use code::{Code, Function, Label, Landmark, Local, Marker};
pub use grammar::GrammarMark;
pub use interning::Atom;
pub use join::{Listing, join, print};
pub use object::{Class, Instance, Property, PropertyValues};
pub use package::{Constant, Contents, Item, Package, Variable};
pub use primitive::{Category, Primitive};
pub use print::Fragment;
pub use roll::Roll;
pub use symbol::{Symbol, identifier};
pub use value::{Arithmetic, Kind, Type, Value};
pub use verify::{Flaw, verify};
