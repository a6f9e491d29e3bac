//! Dimensional analysis: what kind of value each arithmetic operation makes.

use super::{Kind, KindId, KindProblem, Kinds};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The number of a kind's id, which gives the factors of a dimension an order.
type Unit = u32;

/// A product of powers of fundamental units. No power is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Dimension(BTreeMap<Unit, i32>);

impl Dimension {
    /// This times `other` to the given power.
    fn times(mut self, other: &Dimension, power: i32) -> Dimension {
        for (&unit, own_power) in &other.0 {
            let total = self.0.entry(unit).or_default();
            *total = total.saturating_add(own_power.saturating_mul(power));
        }
        self.0.retain(|_, power| *power != 0);
        self
    }

    fn root(mut self, degree: i32) -> Option<Dimension> {
        for power in self.0.values_mut() {
            *power = (power.checked_rem(degree)? == 0).then(|| *power / degree)?;
        }
        Some(self)
    }

    /// Replaces a unit that was fundamental by what it is derived from.
    fn eliminate(&mut self, unit: KindId, derivation: &Dimension) {
        if let Some(power) = self.0.remove(&unit.0) {
            *self = std::mem::take(self).times(derivation, power);
        }
    }

    pub(super) fn describe(&self, kinds: &Kinds) -> String {
        let factor = |unit: KindId| match self.0.get(&unit.0)? {
            1 => Some(kinds[unit].name.to_string()),
            power => Some(format!("{}^{power}", kinds[unit].name)),
        };
        kinds.ids().filter_map(factor).collect::<Vec<_>>().join(" times ")
    }
}

/// A unit that arises in a calculation and has no name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Intermediate {
    pub(super) dimension: Dimension,
    pub(super) is_real: bool,
    scale: i32,
}

/// An arithmetic operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// `X to the nearest Y`.
    Approximate,
    Negate,
    SquareRoot,
    /// A square root that is real even of a whole number.
    RealSquareRoot,
    CubeRoot,
}

impl Operation {
    pub(crate) fn is_unary(self) -> bool {
        matches!(self, Self::Negate | Self::SquareRoot | Self::RealSquareRoot | Self::CubeRoot)
    }
}

fn greatest_common_divisor(first: i32, second: i32) -> i32 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}

impl Kinds {
    /// What one of a unit is stored as: 1000, if lengths are written in m and held in mm.
    pub(crate) fn scale(&self, kind: &Kind) -> i32 {
        match kind {
            Kind::Intermediate(unit) => unit.scale,
            _ => self[kind.head()].scale,
        }
    }

    /// The smallest scale at which values of both kinds are whole.
    pub(crate) fn common_scale(first: i32, second: i32) -> i32 {
        (first / greatest_common_divisor(first, second)).saturating_mul(second)
    }

    fn dimension(&self, kind: &Kind) -> Option<Dimension> {
        match kind {
            Kind::Intermediate(unit) => Some(unit.dimension.clone()),
            Kind::Base(id) if self.is_arithmetic(kind) => {
                Some(self[*id].derivation.clone().unwrap_or_else(|| Dimension([(id.0, 1)].into())))
            }
            _ => None,
        }
    }

    /// Whether this is a number, or a unit such as a ratio in which all dimensions cancel.
    pub(crate) fn is_dimensionless(&self, kind: &Kind) -> bool {
        self.dimension(kind).is_some_and(|dimension| dimension.0.is_empty())
    }

    /// How many fundamental units this one is made of.
    pub(crate) fn fundamental_units(&self, kind: &Kind) -> usize {
        self.dimension(kind).map_or(0, |dimension| dimension.0.len())
    }

    /// Carries out `A length times a length specifies an area`.
    pub(crate) fn specify_product(
        &mut self,
        left: &Kind,
        right: &Kind,
        product: &Kind,
    ) -> Result<(), KindProblem> {
        let dimension = |kind| {
            self.dimension(kind).ok_or_else(|| KindProblem::NotAUnit { kind: self.name(kind) })
        };
        // The powers that must all come to nothing, if the sentence is to hold.
        let excess = dimension(left)?.times(&dimension(right)?, 1).times(&dimension(product)?, -1);
        let units = [left.head(), right.head(), product.head()];
        let [left, right, product] = [left, right, product].map(|kind| self.a_name(kind));
        if self.products.iter().any(|known| known[..2] == units[..2]) {
            return Err(KindProblem::ProductRepeated { left, right });
        }
        if !excess.0.is_empty() {
            let solvable =
                |unit: &&KindId| excess.0.get(&unit.0).is_some_and(|power| power.abs() == 1);
            let Some(&newest) = units.iter().filter(solvable).max_by_key(|&&it| self.seniority(it))
            else {
                return Err(KindProblem::ProductInconsistent { left, right, product });
            };
            self.derive(newest, excess);
        }
        self.products.push(units);
        Ok(())
    }

    /// Solves `excess = 1` for a unit, which stops being fundamental.
    fn derive(&mut self, unit: KindId, mut excess: Dimension) {
        let power = excess.0.remove(&unit.0).unwrap_or(1);
        let derivation = Dimension::default().times(&excess, -power);
        let derived: Vec<_> = self.products.iter().flatten().copied().collect();
        for id in derived {
            self.info_mut(id).derivation.iter_mut().for_each(|it| it.eliminate(unit, &derivation));
        }
        self.info_mut(unit).derivation = Some(derivation);
    }

    /// The kind of an operation's result, unless it makes no sense for such operands.
    /// A unary operation has no `right`.
    pub(crate) fn arithmetic(
        &self,
        operation: Operation,
        left: &Kind,
        right: Option<&Kind>,
    ) -> Option<Kind> {
        let right = if operation.is_unary() { left } else { right? };
        let (first, second) = (self.dimension(left)?, self.dimension(right)?);
        let both_plain = first.0.is_empty() && second.0.is_empty();
        let dimension = match operation {
            Operation::Add | Operation::Subtract | Operation::Approximate => {
                (first == second).then_some(first)?
            }
            Operation::Remainder | Operation::Negate => first,
            Operation::Multiply => first.times(&second, 1),
            Operation::Divide => first.times(&second, -1),
            Operation::SquareRoot | Operation::RealSquareRoot => first.root(2)?,
            Operation::CubeRoot => first.root(3)?,
        };
        Some(match (left, right) {
            (&Kind::NUMBER, _) if operation == Operation::RealSquareRoot => Kind::REAL_NUMBER,
            // A ratio stays a ratio when it is doubled or added to another.
            (kind, &Kind::NUMBER) | (&Kind::NUMBER, kind) if both_plain => kind.clone(),
            _ if both_plain && left == right => left.clone(),
            _ => self.unit_of(dimension, left, right),
        })
    }

    /// The kind of a value raised to the power `numerator / denominator`.
    pub(crate) fn power(&self, base: &Kind, numerator: i32, denominator: i32) -> Option<Kind> {
        if self.is_dimensionless(base) {
            return Some(base.clone());
        }
        let raised = Dimension::default().times(&self.dimension(base)?, numerator);
        Some(self.unit_of(raised.root(denominator)?, base, base))
    }

    /// The first kind to have this dimension, or else a nameless one that suits both operands.
    fn unit_of(&self, dimension: Dimension, left: &Kind, right: &Kind) -> Kind {
        let is_real = self.is_real(left) || self.is_real(right);
        if dimension.0.is_empty() {
            return if is_real { Kind::REAL_NUMBER } else { Kind::NUMBER };
        }
        let derived = self.products.iter().flatten();
        (dimension.0.keys().map(|&unit| KindId(unit)).chain(derived.copied()))
            .filter(|&id| self.dimension(&id.into()).as_ref() == Some(&dimension))
            .min_by_key(|&id| self.seniority(id))
            .map_or_else(
                || {
                    let scale = Self::common_scale(self.scale(left), self.scale(right));
                    Kind::Intermediate(Arc::new(Intermediate {
                        dimension: dimension.clone(),
                        is_real,
                        scale,
                    }))
                },
                Kind::Base,
            )
    }
}
