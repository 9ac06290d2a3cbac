//! The 3d6 roll-under, and its exact odds.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// How many of the 216 rolls make each total or less.
const AT_MOST: [u8; 19] =
    [0, 0, 0, 1, 4, 10, 20, 35, 56, 81, 108, 135, 160, 181, 196, 206, 212, 215, 216];

const CHANCE_OF_AT_MOST: [f32; 19] = {
    let (mut chances, mut total) = ([0.0; 19], 0);
    while total < chances.len() {
        chances[total] = AT_MOST[total] as f32 / 216.0;
        total += 1;
    }
    chances
};

fn highest_success(target: i32) -> i32 {
    target.clamp(4, 16)
}

fn highest_critical(target: i32) -> i32 {
    (target - 10).clamp(4, 6)
}

/// The chance of succeeding against `target`.
pub fn success_chance(target: i32) -> f32 {
    CHANCE_OF_AT_MOST[highest_success(target) as usize]
}

/// The chance of a critical success against `target`.
pub fn critical_chance(target: i32) -> f32 {
    CHANCE_OF_AT_MOST[highest_critical(target) as usize]
}

/// Three dice, and the number they had to make.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SuccessRoll {
    /// The faces.
    pub dice: [u8; 3],
    /// The target, after modifiers.
    pub target: i32,
}

impl SuccessRoll {
    /// The roll that succeeds against `target`, or fails, by as little as can be. It is no triple.
    pub(super) fn narrowest(target: i32, succeeds: bool) -> Self {
        let total = (highest_success(target) + i32::from(!succeeds)) as u8;
        let third = total / 3;
        let dice = match total % 3 {
            0 => [third - 1, third, third + 1],
            1 => [third, third, third + 1],
            _ => [third, third + 1, third + 1],
        };
        Self { dice, target }
    }

    /// The sum of the faces.
    pub fn total(self) -> i32 {
        self.dice.into_iter().map(i32::from).sum()
    }

    /// At or under the target; 3 and 4 always succeed, 17 and 18 never.
    pub fn succeeded(self) -> bool {
        self.total() <= highest_success(self.target)
    }

    /// How far under the target the total is: negative when over.
    pub fn margin(self) -> i32 {
        self.target - self.total()
    }

    /// 3 or 4, 5 against 15 or more, 6 against 16 or more.
    pub fn is_critical_success(self) -> bool {
        self.total() <= highest_critical(self.target)
    }

    /// 18, 17 against 15 or less, or a miss by 10.
    pub fn is_critical_failure(self) -> bool {
        let total = self.total();
        !self.succeeded()
            && (total == 18 || (total == 17 && self.target <= 15) || self.margin() <= -10)
    }

    /// The face that all three dice show, if they agree.
    pub fn triple(self) -> Option<u8> {
        let [a, b, c] = self.dice;
        (a == b && b == c).then_some(a)
    }

    /// Whether at least two of the dice agree.
    pub fn has_double(self) -> bool {
        let [a, b, c] = self.dice;
        a == b || b == c || a == c
    }

    /// One roll for each total and pattern of equal faces, with its chance, lowest total first.
    pub(crate) fn kinds(target: i32) -> impl Iterator<Item = (Self, f64)> {
        static KINDS: LazyLock<Vec<([u8; 3], f64)>> = LazyLock::new(|| {
            let kind = |roll: &SuccessRoll| (roll.total(), roll.has_double(), roll.triple());
            let mut rolls: Vec<_> = SuccessRoll::all(0).collect();
            rolls.sort_by_key(kind);
            let alike = rolls.chunk_by(|a, b| kind(a) == kind(b));
            alike.map(|alike| (alike[0].dice, alike.len() as f64 / 216.0)).collect()
        });
        KINDS.iter().map(move |&(dice, chance)| (Self { dice, target }, chance))
    }

    /// All 216 equally likely rolls against `target`.
    pub fn all(target: i32) -> impl Iterator<Item = Self> {
        (0..216).map(move |n| Self { dice: [n / 36 + 1, n / 6 % 6 + 1, n % 6 + 1], target })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odds_count_the_rolls_that_succeed() {
        for target in -5..25 {
            let share = |test: fn(SuccessRoll) -> bool| {
                SuccessRoll::all(target).filter(|&roll| test(roll)).count() as f32 / 216.0
            };
            assert!((success_chance(target) - share(SuccessRoll::succeeded)).abs() < 1e-6);
            assert!(
                (critical_chance(target) - share(SuccessRoll::is_critical_success)).abs() < 1e-6
            );
        }
    }
}
