//! Prints one package as textual Inter, in a form that can be kept and joined to others.

use std::cell::Cell;
use std::fmt::{Arguments, Write};

use rustc_hash::FxHashSet;

use super::{
    Arithmetic, Array, Category, Class, Code, Constant, Contents, Entries, Function, Instance,
    Item, Layout, Marker, Package, PropertyValues, Symbol, Type, Value, Width,
};

/// Where the plugs are declared, with the prefix that keeps them apart from the sockets.
pub(super) const PLUGS: &str = "/main/connectors/_plug_";
/// Where the names of types are declared.
pub(super) const TYPES: &str = "/main/kind_names";
/// The type of an object that has no class.
pub(super) const CLASSLESS: &str = "classless";

/// The text of a package, and what must be declared ahead of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fragment {
    pub(super) path: Symbol,
    pub(super) parent: Option<Symbol>,
    pub(super) text: String,
    pub(super) plugs: Vec<Symbol>,
    /// Each exported name, and the definition that it reaches.
    pub(super) sockets: Vec<(Symbol, Symbol)>,
    pub(super) types: Vec<Type>,
}

thread_local! {
    /// Text is printed here and then copied, which wastes less memory than growing each fragment.
    static SCRATCH: Cell<String> = const { Cell::new(String::new()) };
}

impl Fragment {
    /// Prints `package`, indented as its path requires.
    pub fn new(package: &Package) -> Self {
        let path = package.path;
        let fragment = Self {
            path,
            parent: path.parent(),
            text: SCRATCH.take(),
            plugs: Vec::new(),
            sockets: Vec::new(),
            types: Vec::new(),
        };
        let mut printer = Printer {
            fragment,
            borrowed_names: FxHashSet::default(),
            scope: path,
            in_literal: false,
            depth: path.depth(),
        };
        printer.package(package);
        let mut fragment = printer.fragment;
        fragment.plugs.sort_unstable();
        fragment.plugs.dedup();
        fragment.types.sort_unstable();
        fragment.types.dedup();
        let mut scratch = std::mem::take(&mut fragment.text);
        fragment.text = scratch.as_str().into();
        scratch.clear();
        SCRATCH.set(scratch);
        fragment.plugs.shrink_to_fit();
        fragment
    }

    /// The package's lines.
    pub fn text(&self) -> &str {
        &self.text
    }
}

struct Printer {
    fragment: Fragment,
    /// The package being printed, whose own members go by their bare names.
    scope: Symbol,
    /// Whether that package is one of the story's constant values.
    in_literal: bool,
    depth: usize,
    /// The last steps of the paths that this package has used from others.
    borrowed_names: FxHashSet<&'static str>,
}

impl Printer {
    fn line(&mut self, line: Arguments<'_>) {
        self.fragment.text.extend(std::iter::repeat_n('\t', self.depth));
        writeln!(self.fragment.text, "{line}").expect("a string accepts writes");
    }

    fn nested(&mut self, head: Arguments<'_>, contents: impl FnOnce(&mut Self)) {
        self.line(head);
        self.depth += 1;
        contents(self);
        self.depth -= 1;
    }

    fn in_package(&mut self, path: Symbol, rest: Arguments<'_>, contents: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.scope, path);
        let borrowed_outside = std::mem::take(&mut self.borrowed_names);
        self.nested(format_args!("package {} {rest}", path.name()), contents);
        (self.scope, self.borrowed_names) = (outer, borrowed_outside);
    }

    fn package(&mut self, package: &Package) {
        let outer = std::mem::replace(&mut self.in_literal, package.package_type == "_literal");
        self.in_package(package.path, format_args!("{}", package.package_type), |printer| {
            let start = printer.fragment.text.len();
            for item in &package.items {
                item.symbol().into_iter().for_each(|symbol| printer.reserve(symbol.name(), start));
                printer.item(item);
            }
        });
        self.in_literal = outer;
    }

    /// Inform's reader gives a symbol from another package its bare name in this one, and then refuses
    /// to define that name. Mentioning the name at the `start` of the package keeps it free.
    fn reserve(&mut self, name: &str, start: usize) {
        if self.borrowed_names.contains(name) {
            let line = format!("{}constant ^reserves_{name} = {name}\n", "\t".repeat(self.depth));
            self.fragment.text.insert_str(start, &line);
        }
    }

    fn item(&mut self, item: &Item) {
        let export = match item.export().zip(item.symbol()) {
            Some(socket) => {
                self.fragment.sockets.push(socket);
                format!(" __translation=\"{}\"", socket.0)
            }
            None => String::new(),
        };
        match item {
            Item::Landmark(symbol, landmark) => {
                self.line(format_args!("# landmark {} at {}", landmark.0, symbol.name()))
            }
            Item::Metadata(key, value) => {
                let value = self.whole_value(&format!("_{key}"), value);
                self.line(format_args!("constant ^{key} = {value}"));
            }
            Item::Constant(constant) => self.constant(constant, &export),
            Item::Variable(variable) => {
                let name = variable.symbol.name();
                let initial = self.entry(name, 0, &variable.initial);
                self.line(format_args!("variable {name} = {initial}{export}"));
            }
            Item::Function(function) => self.function(function, &export),
            Item::Property(property) => {
                let marker = if property.either_or { "(int2) " } else { "" };
                self.line(format_args!("property {marker}{}{export}", property.symbol.name()));
            }
            Item::Class(class) => self.class(class, &export),
            Item::Instance(instance) => self.instance(instance, &export),
            Item::Package(package) => self.package(package),
        }
    }

    fn constant(&mut self, constant: &Constant, export: &str) {
        let name = constant.symbol.name();
        let contents = match &constant.contents {
            Contents::Value(Value::Text(text)) if self.in_literal => {
                quoted("", &inform6_notation(text))
            }
            Contents::Value(value) => self.whole_value(name, value),
            Contents::Array(array) => self.array(name, array),
            Contents::Copy(original) => self.symbol(*original),
            Contents::Serial { .. } | Contents::Enrolled(..) => "0".to_owned(),
        };
        let marker = type_name(constant.ty).map_or_else(String::new, |ty| {
            self.fragment.types.push(constant.ty);
            format!("({TYPES}/{ty}) ")
        });
        self.line(format_args!("constant {marker}{name} = {contents}{export}"));
    }

    fn array(&mut self, name: &str, array: &Array) -> String {
        let bound = if matches!(array.layout, Layout::Bounded(_)) { "bounded " } else { "" };
        let (opening, unit) = match array.layout {
            Layout::Plain(Width::Byte) | Layout::Bounded(Width::Byte) => ("bytes", "bytes"),
            Layout::Plain(Width::Word) | Layout::Bounded(Width::Word) => ("", "words"),
            Layout::Grammar => ("grammar", "words"),
            Layout::Inline => ("inline", "words"),
        };
        match &array.entries {
            Entries::Listed(entries) => format!("{bound}{opening}{}", self.list(name, entries)),
            Entries::Extent(extent) => {
                format!("{bound}list of {} {unit}", self.entry(name, 0, extent))
            }
        }
    }

    fn list(&mut self, owner: &str, entries: &[Value]) -> String {
        let mut list = String::from("{");
        for (index, entry) in entries.iter().enumerate() {
            list.push_str(if index == 0 { " " } else { ", " });
            list.push_str(&self.entry(owner, index, entry));
        }
        list + " }"
    }

    /// A value that shares its line. Inform's reader splits such lines at `,` and `=` even within
    /// quotes, and does not nest arithmetic, so those values are given constants of their own.
    fn entry(&mut self, owner: &str, index: usize, value: &Value) -> String {
        let stands_alone = match value {
            Value::Text(text) | Value::Word { text, .. } => text.contains([',', '=']),
            Value::Computed(..) => true,
            _ => false,
        };
        if !stands_alone {
            return self.whole_value(owner, value);
        }
        let name = format!("{owner}__entry{index}");
        let value = self.whole_value(&name, value);
        self.line(format_args!("constant {name} = {value}"));
        name
    }

    fn whole_value(&mut self, owner: &str, value: &Value) -> String {
        match value {
            Value::Number(number) => number.to_string(),
            Value::Real(bits) => match f32::from_bits(*bits) {
                real if real.is_finite() => format!("r\"{real:+e}\""),
                _ => format!("{bits:#x}"),
            },
            Value::Text(text) => quoted("", text),
            Value::Word { text, plural } => quoted(if *plural { "dwp" } else { "dw" }, text),
            Value::Symbol(symbol) => self.symbol(*symbol),
            Value::Computed(arithmetic, operands) => {
                let opening = match arithmetic {
                    Arithmetic::Sum => "sum",
                    Arithmetic::Difference => "difference",
                    Arithmetic::Product => "product",
                    Arithmetic::Quotient => "quotient",
                };
                format!("{opening}{}", self.list(owner, operands))
            }
        }
    }

    fn symbol(&mut self, symbol: Symbol) -> String {
        if symbol.is_plug() {
            self.fragment.plugs.push(symbol);
            [PLUGS, symbol.as_str()].concat()
        } else if symbol.parent() == Some(self.scope) {
            symbol.name().to_owned()
        } else {
            self.borrowed_names.insert(symbol.name());
            symbol.as_str().to_owned()
        }
    }

    fn class(&mut self, class: &Class, export: &str) {
        let name = class.symbol.name();
        match class.superclass.map(|superclass| self.symbol(superclass)) {
            Some(superclass) => self.line(format_args!("typename {name} <= {superclass}{export}")),
            None => self.line(format_args!("typename {name} = enum{export}")),
        }
        self.properties(name, &class.properties);
    }

    fn instance(&mut self, instance: &Instance, export: &str) {
        let name = instance.symbol.name();
        let class = instance.class.map(|class| self.symbol(class));
        let class = class.unwrap_or_else(|| format!("{TYPES}/{CLASSLESS}"));
        self.line(format_args!("instance ({class}) {name}{export}"));
        if let Some(parent) = instance.parent.map(|parent| self.symbol(parent)) {
            self.line(format_args!("constant ^parent_of_{name} = {parent}"));
        }
        self.properties(name, &instance.properties);
    }

    fn properties(&mut self, owner: &str, properties: &PropertyValues) {
        for (index, (property, value)) in properties.iter().enumerate() {
            let value = self.entry(owner, index, value);
            // Inform's reader cannot give a permission for a property that it has not yet seen.
            if property.is_plug() {
                self.line(format_args!("constant ^{property}_of_{owner} = {value}"));
                continue;
            }
            let property = self.symbol(*property);
            self.line(format_args!("permission for {owner} to have {property}"));
            self.line(format_args!("propertyvalue {property} of {owner} = {value}"));
        }
    }

    fn function(&mut self, function: &Function, export: &str) {
        self.in_package(function.symbol, format_args!("_code{export}"), |printer| {
            for local in &function.locals {
                printer.line(format_args!("local {}", local.name()));
            }
            printer.nested(format_args!("code"), |printer| printer.statements(&function.body));
        });
    }

    fn statements(&mut self, statements: &[Code]) {
        for statement in statements {
            match statement {
                Code::Block(inner) => self.statements(inner),
                _ => self.code(statement),
            }
        }
    }

    fn invocation(&mut self, callee: Arguments<'_>, operands: &[Code]) {
        self.nested(format_args!("inv {callee}"), |printer| {
            operands.iter().for_each(|operand| printer.code(operand));
        });
    }

    fn code(&mut self, code: &Code) {
        match code {
            Code::Value(computed @ Value::Computed(..)) => self.code(&computed.clone().into()),
            Code::Value(value) => {
                let value = self.whole_value("", value);
                self.line(format_args!("val {value}"));
            }
            Code::Local(local) => self.line(format_args!("val {}", local.name())),
            Code::Primitive(primitive, operands) => {
                self.nested(format_args!("inv !{}", primitive.name()), |printer| {
                    for (operand, category) in operands.iter().zip(primitive.operands()) {
                        match category {
                            Category::Place => printer.place(operand),
                            _ => printer.code(operand),
                        }
                    }
                });
            }
            Code::Call(operands) => self.call(operands),
            Code::Message(operands) => {
                let arguments = operands.len().saturating_sub(2);
                self.invocation(format_args!("!message{arguments}"), operands);
            }
            Code::Assembly(opcode, operands) => {
                self.invocation(format_args!("@{opcode}"), operands)
            }
            Code::Marker(marker) => self.line(format_args!("assembly {}", marker_name(*marker))),
            Code::Block(statements) => {
                self.nested(format_args!("code"), |printer| printer.statements(statements));
            }
            Code::Landmark(landmark) => self.line(format_args!("# landmark {}", landmark.0)),
            Code::Label(label) => self.line(format_args!(".{}", label.name())),
            Code::Target(label) => self.line(format_args!("lab .{}", label.name())),
        }
    }

    fn call(&mut self, operands: &[Code]) {
        if let [Code::Value(Value::Symbol(function)), arguments @ ..] = operands {
            let function = self.symbol(*function);
            self.invocation(format_args!("{function}"), arguments);
        } else {
            let arguments = operands.len().saturating_sub(1);
            self.invocation(format_args!("!indirect{arguments}"), operands);
        }
    }

    fn place(&mut self, place: &Code) {
        match place {
            Code::Local(local) => self.line(format_args!("ref {}", local.name())),
            Code::Value(Value::Symbol(variable)) => {
                let variable = self.symbol(*variable);
                self.line(format_args!("ref {variable}"));
            }
            _ => self.nested(format_args!("reference"), |printer| printer.code(place)),
        }
    }
}

/// The name under which a type is declared, unless it needs none.
pub(super) fn type_name(ty: Type) -> Option<String> {
    match ty {
        Type::Unchecked => None,
        Type::Of(kind) => Some(format!("K_{}", kind.as_str())),
        Type::ListOf(kind) => Some(format!("List_of_{}", kind.as_str())),
    }
}

fn marker_name(marker: Marker) -> &'static str {
    match marker {
        Marker::Stack => "stack",
        Marker::ReturnTrue => "return_true_if_true",
        Marker::ReturnFalse => "return_false_if_true",
    }
}

/// Textual Inter has no way to write a control character but tab and newline, so any other is shown
/// by its picture, from U+2400 on.
/// The string of a text value, which Inform keeps with Inform 6's escapes even in Inter.
fn inform6_notation(text: &str) -> String {
    let mut notation = String::with_capacity(text.len());
    let mut follows_number = false;
    for character in text.chars() {
        let code = u32::from(character);
        match character {
            '"' => notation.push('~'),
            '\n' => notation.push('^'),
            '@' | '^' | '~' => notation += &format!("@@{code}"),
            '\\' => notation += "@{5C}",
            '0'..='9' if follows_number => notation += &format!("@{{{code:02x}}}"),
            _ => notation.push(character),
        }
        follows_number = matches!(character, '@' | '^' | '~');
    }
    notation
}

fn quoted(prefix: &str, text: &str) -> String {
    let mut literal = String::with_capacity(prefix.len() + text.len() + 2);
    literal.push_str(prefix);
    literal.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            '\n' => literal.push_str("\\n"),
            '\t' => literal.push_str("\\t"),
            '\0'..' ' => literal.extend(char::from_u32(0x2400 + u32::from(character))),
            _ => literal.push(character),
        }
    }
    literal.push('"');
    literal
}
