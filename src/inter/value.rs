//! The values that fit one word of a running program, and the types that label them.

use std::sync::Arc;

use super::Atom;

use super::Primitive;
use super::symbol::{Symbol, identifier};

/// One word of data, known by the time the program is linked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A whole number.
    Number(i32),
    /// The bits of an `f32`.
    Real(u32),
    /// The address of a string that can be printed.
    Text(Arc<str>),
    /// The address of an entry in the command parser's dictionary.
    Word {
        /// As the player types it.
        text: Arc<str>,
        /// Whether the parser takes it as naming several things.
        plural: bool,
    },
    /// The value of a constant, or the address of an array, function or object.
    Symbol(Symbol),
    /// Arithmetic, from left to right, on values that only the linker knows.
    Computed(Arithmetic, Arc<[Value]>),
}

/// What a [`Value::Computed`] does to its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    /// `a + b`.
    Sum,
    /// `a - b`.
    Difference,
    /// `a * b`.
    Product,
    /// `a / b`, rounded towards zero.
    Quotient,
}

impl Primitive {
    /// The same operation, done by the linker.
    pub fn arithmetic(self) -> Option<Arithmetic> {
        match self {
            Self::Plus => Some(Arithmetic::Sum),
            Self::Minus => Some(Arithmetic::Difference),
            Self::Times => Some(Arithmetic::Product),
            Self::Divide => Some(Arithmetic::Quotient),
            _ => None,
        }
    }
}

impl Arithmetic {
    /// The result as a running program would compute it; `None` for a division by zero.
    pub fn apply(self, left: i32, right: i32) -> Option<i32> {
        match self {
            Self::Sum => Some(left.wrapping_add(right)),
            Self::Difference => Some(left.wrapping_sub(right)),
            Self::Product => Some(left.wrapping_mul(right)),
            Self::Quotient => (right != 0).then(|| left.wrapping_div(right)),
        }
    }
}

impl Value {
    /// A real number.
    pub fn real(number: f32) -> Self {
        Self::Real(number.to_bits())
    }

    /// A string, exactly as it is to be printed.
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    /// A dictionary word.
    pub fn word(text: &str) -> Self {
        Self::Word { text: text.into(), plural: false }
    }

    /// A dictionary word that the parser takes as naming several things.
    pub fn plural_word(text: &str) -> Self {
        Self::Word { text: text.into(), plural: true }
    }

    /// The absence of an object.
    pub fn nothing() -> Self {
        Symbol::plug("nothing").into()
    }

    /// The word with every bit set, which ends many of the kits' arrays.
    pub fn null() -> Self {
        Symbol::plug("NULL").into()
    }

    /// Calls `visit` with each symbol that this value mentions.
    pub fn each_symbol(&self, visit: &mut impl FnMut(Symbol)) {
        match self {
            Self::Symbol(symbol) => visit(*symbol),
            Self::Computed(_, operands) => {
                operands.iter().for_each(|value| value.each_symbol(visit));
            }
            _ => {}
        }
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number)
    }
}

impl From<usize> for Value {
    /// A count or an index. Nothing that fits a story's memory is too large for a word.
    fn from(count: usize) -> Self {
        Self::Number(i32::try_from(count).unwrap_or(i32::MAX))
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Number(truth.into())
    }
}

impl From<char> for Value {
    fn from(character: char) -> Self {
        Self::Number(u32::from(character).cast_signed())
    }
}

impl From<Symbol> for Value {
    fn from(symbol: Symbol) -> Self {
        Self::Symbol(symbol)
    }
}

/// The name of a kind of value. It labels data, and is not enforced: any word can be stored under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Kind(Atom);

impl Kind {
    /// The kind with this name, such as `number` or `list of texts`.
    pub fn named(name: &str) -> Self {
        Self(identifier(name).as_str().into())
    }

    /// The kind of data about which nothing more is known.
    pub fn value() -> Self {
        Self::named("value")
    }

    pub(super) fn as_str(self) -> &'static str {
        self.0.as_str()
    }
}

/// The type of a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Type {
    /// Any word.
    Unchecked,
    /// A value of this kind.
    Of(Kind),
    /// An array of values of this kind.
    ListOf(Kind),
}
