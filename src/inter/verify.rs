//! Checks that a program is well formed: names are defined once, and code fits its signatures.

use rustc_hash::FxHashSet;

use super::{
    Category, Code, Contents, Entries, Function, Item, Label, Package, Primitive, PropertyValues,
    Symbol,
};

/// A way in which a program is malformed. Each is a fault of whatever made the Inter.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant has its message")]
pub enum Flaw {
    #[error("{0} is defined twice")]
    Doubled(Symbol),
    #[error("{symbol} is defined in {package}")]
    Misplaced { symbol: Symbol, package: Symbol },
    #[error("{user} uses {symbol}, which is not defined")]
    Undefined { user: Symbol, symbol: Symbol },
    #[error("{function} does not declare `{name}` exactly once")]
    Undeclared { function: Symbol, name: &'static str },
    #[error("{function} gives !{} the wrong operands", primitive.name())]
    WrongOperands { function: Symbol, primitive: Primitive },
    #[error("{function} has a call whose operands are not all values")]
    WrongArguments { function: Symbol },
}

/// The flaws of the program made of these packages. Plugs are left for the linker to check.
pub fn verify<'a>(packages: impl IntoIterator<Item = &'a Package>) -> Vec<Flaw> {
    let packages: Vec<&Package> = packages.into_iter().collect();
    let mut verifier = Verifier::default();
    for package in &packages {
        verifier.define(package.path);
        package.walk(&mut |owner, item| verifier.declare(owner.path, item));
    }
    for package in &packages {
        package.walk(&mut |owner, item| verifier.check(owner.path, item));
    }
    verifier.flaws
}

#[derive(Default)]
struct Verifier {
    defined: FxHashSet<Symbol>,
    flaws: Vec<Flaw>,
}

impl Verifier {
    fn define(&mut self, symbol: Symbol) {
        if !self.defined.insert(symbol) {
            self.flaws.push(Flaw::Doubled(symbol));
        }
    }

    fn declare(&mut self, package: Symbol, item: &Item) {
        let Some(symbol) = item.symbol() else { return };
        if symbol.parent() != Some(package) {
            self.flaws.push(Flaw::Misplaced { symbol, package });
        }
        self.define(symbol);
    }

    fn check(&mut self, package: Symbol, item: &Item) {
        let user = item.symbol().unwrap_or(package);
        each_symbol_used(item, &mut |symbol| {
            if !symbol.is_plug() && !self.defined.contains(&symbol) {
                self.flaws.push(Flaw::Undefined { user, symbol });
            }
        });
        if let Item::Function(function) = item {
            check_function(function, &mut self.flaws);
        }
    }
}

fn each_symbol_used(item: &Item, visit: &mut impl FnMut(Symbol)) {
    let mut owner = |links: &[Option<Symbol>], properties: &PropertyValues| {
        links.iter().flatten().for_each(|link| visit(*link));
        for (property, value) in properties {
            visit(*property);
            value.each_symbol(visit);
        }
    };
    match item {
        Item::Class(class) => owner(&[class.superclass], &class.properties),
        Item::Instance(instance) => owner(&[instance.class, instance.parent], &instance.properties),
        Item::Landmark(symbol, _) => visit(*symbol),
        Item::Metadata(_, value) => value.each_symbol(visit),
        Item::Variable(variable) => variable.initial.each_symbol(visit),
        Item::Constant(constant) => match &constant.contents {
            Contents::Value(value) => value.each_symbol(visit),
            Contents::Copy(original) | Contents::Enrolled(_, original) => visit(*original),
            Contents::Serial { .. } => {}
            Contents::Array(array) => match &array.entries {
                Entries::Listed(values) => values.iter().for_each(|it| it.each_symbol(visit)),
                Entries::Extent(extent) => extent.each_symbol(visit),
            },
        },
        Item::Function(function) => walk_body(function, &mut |code| {
            if let Code::Value(value) = code {
                value.each_symbol(visit);
            }
        }),
        Item::Property(property) => property.owners.iter().copied().for_each(visit),
        Item::Package(_) => {}
    }
}

fn walk_body<'a>(function: &'a Function, visit: &mut impl FnMut(&'a Code)) {
    function.body.iter().for_each(|statement| statement.walk(visit));
}

fn check_function(definition: &Function, flaws: &mut Vec<Flaw>) {
    let function = definition.symbol;
    let undeclared = |name| Flaw::Undeclared { function, name };
    let mut locals = FxHashSet::default();
    let doubled = definition.locals.iter().filter(|local| !locals.insert(**local));
    flaws.extend(doubled.map(|local| undeclared(local.name())));
    let mut labels: FxHashSet<Label> = FxHashSet::default();
    walk_body(definition, &mut |code| match code {
        Code::Label(label) if !labels.insert(*label) => flaws.push(undeclared(label.name())),
        _ => {}
    });
    walk_body(definition, &mut |code| match code {
        Code::Local(local) if !locals.contains(local) => flaws.push(undeclared(local.name())),
        Code::Target(label) if !labels.contains(label) => flaws.push(undeclared(label.name())),
        Code::Primitive(primitive, operands) if !primitive.accepts(operands) => {
            flaws.push(Flaw::WrongOperands { function, primitive: *primitive });
        }
        Code::Call(operands) | Code::Message(operands)
            if operands.is_empty() || !operands.iter().all(Code::is_value) =>
        {
            flaws.push(Flaw::WrongArguments { function });
        }
        _ => {}
    });
}

impl Primitive {
    /// Whether `operands` fit this primitive's signature.
    pub fn accepts(self, operands: &[Code]) -> bool {
        let fits = |(operand, category): (&Code, &Category)| match category {
            Category::Value => operand.is_value(),
            Category::Place => operand.is_place(),
            Category::Block => matches!(operand, Code::Block(_)),
            Category::Label => matches!(operand, Code::Target(_)),
            Category::Void => false,
        };
        operands.len() == self.operands().len() && operands.iter().zip(self.operands()).all(fits)
    }
}
