//! Whole-number arithmetic on named values.

use std::ops::RangeInclusive;

/// No step of a calculation goes past this, either way, so none can overflow.
const LARGEST: i64 = 1_000_000;

/// A calculation, in which each `N` stands for a number that is found later.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Expression<N> {
    Number(i32),
    Name(N),
    Operation(Operator, Box<[Self; 2]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// It rounds down. Dividing by 0 counts as dividing by 1.
    Divide,
    Min,
    Max,
}

impl Operator {
    pub fn of<N>(self, left: Expression<N>, right: Expression<N>) -> Expression<N> {
        Expression::Operation(self, Box::new([left, right]))
    }

    fn apply(self, left: i32, right: i32) -> i32 {
        let left = i64::from(left);
        let right = i64::from(right);
        let result = match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide if right == 0 => left,
            Self::Divide => (left * right.signum()).div_euclid(right.abs()),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        };
        result.clamp(-LARGEST, LARGEST) as i32
    }
}

impl<N> Expression<N> {
    pub fn value(&self, value_of: &impl Fn(&N) -> i32) -> i32 {
        match self {
            Self::Number(number) => *number,
            Self::Name(name) => value_of(name),
            Self::Operation(operator, sides) => {
                operator.apply(sides[0].value(value_of), sides[1].value(value_of))
            }
        }
    }

    /// Its value, if it has no names in it.
    pub fn constant(&self) -> Option<i32> {
        self.names().is_empty().then(|| self.value(&|_| 0))
    }

    /// A range that its value never leaves, while each name stays within its own.
    pub fn bounds(&self, bounds_of: &impl Fn(&N) -> RangeInclusive<i32>) -> RangeInclusive<i32> {
        let (operator, sides) = match self {
            Self::Number(number) => return *number..=*number,
            Self::Name(name) => return bounds_of(name),
            Self::Operation(operator, sides) => (operator, sides),
        };
        let left = sides[0].bounds(bounds_of);
        let right = sides[1].bounds(bounds_of);
        // A result is at its most extreme at the ends of both ranges, or for the smallest divisors.
        let smallest = [-1, 0, 1].into_iter().filter(|number| right.contains(number));
        let results = smallest
            .chain([*right.start(), *right.end()])
            .flat_map(|right| [*left.start(), *left.end()].map(|left| operator.apply(left, right)));
        results.clone().min().unwrap_or(0)..=results.max().unwrap_or(0)
    }

    /// From left to right.
    pub fn names(&self) -> Vec<&N> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(name) => vec![name],
            Self::Operation(_, sides) => sides.iter().flat_map(Self::names).collect(),
        }
    }

    pub fn names_mut(&mut self) -> Vec<&mut N> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(name) => vec![name],
            Self::Operation(_, sides) => sides.iter_mut().flat_map(Self::names_mut).collect(),
        }
    }

    /// Whether any of its names is one that is `wanted`.
    pub fn has_name(&self, wanted: &impl Fn(&N) -> bool) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Name(name) => wanted(name),
            Self::Operation(_, sides) => sides.iter().any(|side| side.has_name(wanted)),
        }
    }

    /// The same calculation with each name replaced, unless one has nothing to replace it.
    pub fn substitute<M>(
        &self,
        replace: &impl Fn(&N) -> Option<Expression<M>>,
    ) -> Option<Expression<M>> {
        Some(match self {
            Self::Number(number) => Expression::Number(*number),
            Self::Name(name) => replace(name)?,
            Self::Operation(operator, sides) => {
                operator.of(sides[0].substitute(replace)?, sides[1].substitute(replace)?)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn a_division_rounds_down_whatever_the_signs() {
        let quotients = [(7, 2), (-7, 2), (7, -2), (-7, -2), (7, 0)]
            .map(|(left, right)| Operator::Divide.apply(left, right));
        assert_eq!(quotients, [3, -4, -4, 3, 7]);
    }

    #[test]
    fn the_bounds_of_one_operation_are_its_lowest_and_highest_values() {
        for &operator in Operator::VARIANTS {
            let expression = operator.of(Expression::Name(-3..=7), Expression::Name(-2..=4));
            let values =
                (-3..=7).flat_map(|left| (-2..=4).map(move |right| operator.apply(left, right)));
            let wanted = values.clone().min().unwrap()..=values.max().unwrap();
            assert_eq!(expression.bounds(&Clone::clone), wanted, "{operator:?}");
        }
    }
}
