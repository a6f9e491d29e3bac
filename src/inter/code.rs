//! Functions and their code, with constructors whose calls nest as the tree does.
//!
//! Numbers, characters, truth values, symbols and locals convert to code by themselves, so a guard
//! is written `if_then(lt(count, 0), [return_value(false)])`.

use super::Atom;

pub use super::primitive::constructors::*;
use super::symbol::writable;
use super::{Arithmetic, Primitive, Symbol, Value};

/// A function. Its arguments are the first values of its locals, and the other locals start at zero.
///
/// If the first local is `_vararg_count`, it holds the number of arguments, which are on the stack.
/// Running off the end returns 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Function {
    /// Its path.
    pub symbol: Symbol,
    /// The plug that reaches this from elsewhere, if any.
    pub export: Option<Symbol>,
    /// Its parameters, and then the rest.
    pub locals: Vec<Local>,
    /// Its statements.
    pub body: Vec<Code>,
}

impl Function {
    /// A function that no plug reaches.
    pub fn new(
        symbol: Symbol,
        locals: impl IntoIterator<Item = Local>,
        body: impl IntoIterator<Item = Code>,
    ) -> Self {
        let (locals, body) = (locals.into_iter().collect(), body.into_iter().collect());
        Self { symbol, export: None, locals, body }
    }
}

/// Declares a name that has meaning within one function.
macro_rules! name_in_function {
    ($(#[$doc:meta])* $sort:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $sort(Atom);

        impl $sort {
            /// The one called `name`, which is spelled as an identifier unless it is one.
            pub fn new(name: &str) -> Self {
                Self(writable(name).as_ref().into())
            }

            /// Its name.
            pub fn name(self) -> &'static str {
                self.0.as_str()
            }
        }
    };
}

name_in_function! {
    /// A local variable.
    Local
}

name_in_function! {
    /// A point that can be jumped to.
    Label
}

/// A statement or an expression.
///
/// Operands and arguments are evaluated from right to left, except those of `and`, `or` and the
/// sequentials. A variable that is itself an operand is read when the operation is carried out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    /// A constant, or the contents of the global variable that a symbol names.
    Value(Value),
    /// The contents of a local variable.
    Local(Local),
    /// An operation on these operands.
    Primitive(Primitive, Vec<Code>),
    /// A call of the function that the first operand gives, with the rest as its arguments.
    Call(Vec<Code>),
    /// A call of the property (second operand) of an object (first), with the rest as its arguments.
    Message(Vec<Code>),
    /// An instruction of the virtual machine, named without its `@`.
    Assembly(Atom, Vec<Code>),
    /// An operand that only assembly has.
    Marker(Marker),
    /// Several statements as one.
    Block(Vec<Code>),
    /// Where a label stands.
    Label(Label),
    /// A label as an operand.
    Target(Label),
    /// Where a landmark stands. It makes no code, and as an operand its value is not used.
    Landmark(Landmark),
}

/// A point in some code, or a piece of data, whose address a debugger wants. It is an ordinal, and
/// only whoever gave it out knows what it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Landmark(pub u32);

/// An operand of an assembly instruction that is not a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marker {
    /// The top of the stack.
    Stack,
    /// In place of a branch, return 1.
    ReturnTrue,
    /// In place of a branch, return 0.
    ReturnFalse,
}

impl Code {
    /// The operands, arguments or statements directly under this.
    pub fn children(&self) -> &[Code] {
        match self {
            Self::Primitive(_, children)
            | Self::Call(children)
            | Self::Message(children)
            | Self::Assembly(_, children)
            | Self::Block(children) => children,
            _ => &[],
        }
    }

    /// Calls `visit` with this and everything under it, outermost first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Code)) {
        visit(self);
        self.children().iter().for_each(|child| child.walk(visit));
    }

    /// The landmark that this is, if it is one.
    pub fn landmark(&self) -> Option<Landmark> {
        if let Self::Landmark(landmark) = *self { Some(landmark) } else { None }
    }

    /// Whether a value can be stored here. Only the linker knows whether a symbol is a variable.
    pub fn is_place(&self) -> bool {
        use Primitive::{Lookup, LookupByte, PropertyValue};
        matches!(
            self,
            Self::Local(_)
                | Self::Value(Value::Symbol(_))
                | Self::Primitive(Lookup | LookupByte | PropertyValue, _)
        )
    }

    /// Whether this can be an operand that must give a value.
    pub fn is_value(&self) -> bool {
        match self {
            Self::Value(_) | Self::Local(_) | Self::Call(_) | Self::Message(_) => true,
            Self::Landmark(_) => true,
            Self::Primitive(primitive, _) => primitive.result() == super::Category::Value,
            _ => false,
        }
    }
}

impl<T: Into<Value>> From<T> for Code {
    /// Arithmetic left for the linker becomes arithmetic at run time, which is all that code can hold.
    fn from(value: T) -> Self {
        let (arithmetic, operands) = match value.into() {
            Value::Computed(arithmetic, operands) => (arithmetic, operands),
            simple => return Self::Value(simple),
        };
        let primitive = match arithmetic {
            Arithmetic::Sum => Primitive::Plus,
            Arithmetic::Difference => Primitive::Minus,
            Arithmetic::Product => Primitive::Times,
            Arithmetic::Quotient => Primitive::Divide,
        };
        let operands = operands.iter().cloned().map(<Self as From<Value>>::from);
        operands
            .reduce(|left, right| Self::Primitive(primitive, vec![left, right]))
            .unwrap_or(Self::Value(Value::Number(0)))
    }
}

impl From<Local> for Code {
    fn from(local: Local) -> Self {
        Self::Local(local)
    }
}

/// An array of [`Code`], from operands of mixed types.
#[macro_export]
macro_rules! operands {
    ($($operand:expr),* $(,)?) => {
        [$($crate::inter::Code::from($operand)),*]
    };
}

/// A literal string.
pub fn text(text: &str) -> Code {
    Value::text(text).into()
}

/// Calls a function, or whichever function an expression gives.
pub fn call(function: impl Into<Code>, arguments: impl IntoIterator<Item = Code>) -> Code {
    Code::Call(std::iter::once(function.into()).chain(arguments).collect())
}

/// Calls a property of `object`, with `self` set to the object.
pub fn message(
    object: impl Into<Code>,
    property: impl Into<Code>,
    arguments: impl IntoIterator<Item = Code>,
) -> Code {
    Code::Message([object.into(), property.into()].into_iter().chain(arguments).collect())
}

/// An instruction of the virtual machine, such as `copy`.
pub fn assembly(opcode: &str, operands: impl IntoIterator<Item = Code>) -> Code {
    Code::Assembly(writable(opcode).as_ref().into(), operands.into_iter().collect())
}

/// Several statements as one.
pub fn block(statements: impl IntoIterator<Item = Code>) -> Code {
    Code::Block(statements.into_iter().collect())
}

/// Places a label.
pub fn label(label: Label) -> Code {
    Code::Label(label)
}
