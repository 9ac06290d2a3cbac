//! Adding up the number for a roll, with or without the reasons for it.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Fighter, Label};
use crate::table::FatigueEffects;

/// Something added to a roll's target.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifier {
    /// Where it comes from, in `snake_case`. A fatigue rule's is its key.
    pub source: Label,
    /// How much; never 0.
    pub value: i32,
}

/// A skill or an attribute, and all that is added to it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RollTarget {
    /// The number before modifiers.
    pub base: i32,
    pub modifiers: SmallVec<[Modifier; 2]>,
}

/// A way of adding up a target: an `i32` keeps just the sum, a [`RollTarget`] keeps the reasons too.
pub trait TargetSum: Sized {
    /// Starts from a skill or an attribute.
    fn of(base: i32) -> Self;
    fn add(&mut self, source: &'static str, value: i32) {
        self.add_from(&Label::Borrowed(source), value);
    }

    fn add_from(&mut self, source: &Label, value: i32);

    /// The number to roll.
    fn total(&self) -> i32;
}

impl TargetSum for i32 {
    fn of(base: i32) -> Self {
        base
    }

    fn add_from(&mut self, _: &Label, value: i32) {
        *self += value;
    }

    fn total(&self) -> i32 {
        *self
    }
}

impl TargetSum for RollTarget {
    fn of(base: i32) -> Self {
        Self { base, modifiers: SmallVec::new() }
    }

    fn add_from(&mut self, source: &Label, value: i32) {
        if value != 0 {
            self.modifiers.push(Modifier { source: source.clone(), value });
        }
    }

    fn total(&self) -> i32 {
        self.base + self.modifiers.iter().map(|modifier| modifier.value).sum::<i32>()
    }
}

impl Fighter<'_> {
    /// Adds one `modifier` of each fatigue effect on him.
    pub(super) fn add_fatigue(
        &self,
        target: &mut impl TargetSum,
        modifier: impl Fn(&FatigueEffects) -> i32,
    ) {
        for (source, effects) in self.penalties.by_source(self.table) {
            target.add_from(source, modifier(effects));
        }
    }
}
