//! The host game's success roll: three dice, at or under a target.

use std::sync::LazyLock;

use crate::dice::{DiceExpr, Faces, SuccessDice, SuccessRoll};

/// Three dice succeed at or under the target. 3 and 4 always succeed, and 17 and 18 never do.
#[derive(Debug)]
pub struct ThreeD6;

/// How many of the 216 throws make each total or less.
const AT_MOST: [u8; 19] =
    [0, 0, 0, 1, 4, 10, 20, 35, 56, 81, 108, 135, 160, 181, 196, 206, 212, 215, 216];

const CHANCE_OF_AT_MOST: [f32; 19] = {
    let mut chances = [0.0; 19];
    let mut total = 0;
    while total < chances.len() {
        chances[total] = AT_MOST[total] as f32 / 216.0;
        total += 1;
    }
    chances
};

fn highest_success(target: i32) -> i32 {
    target.clamp(4, 16)
}

/// 3 and 4 are always critical, 5 is against 15 or more, and 6 against 16 or more.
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

impl ThreeD6 {
    /// All 216 equally likely rolls against `target`.
    pub fn all_rolls(target: i32) -> impl Iterator<Item = SuccessRoll> {
        all_throws().map(move |faces| Self.judge(faces, target))
    }

    /// How `roll` would have gone, had its target been higher by `bonus`.
    pub fn with_bonus(roll: SuccessRoll, bonus: i32) -> SuccessRoll {
        Self.judge(roll.dice, roll.target + bonus)
    }
}

fn all_throws() -> impl Iterator<Item = Faces> {
    (0..216).map(|throw| [throw / 36 + 1, throw / 6 % 6 + 1, throw % 6 + 1].into())
}

impl SuccessDice for ThreeD6 {
    fn dice(&self) -> DiceExpr {
        DiceExpr::plain(3, 6)
    }

    fn judge(&self, faces: Faces, target: i32) -> SuccessRoll {
        let total = faces.total();
        let success = total <= highest_success(target);
        let critical = if success {
            total <= highest_critical(target)
        } else {
            total == 18 || (total == 17 && target <= 15) || total >= target + 10
        };
        SuccessRoll { dice: faces, target, success, critical }
    }

    fn margin(&self, roll: SuccessRoll) -> i32 {
        roll.target - roll.total()
    }

    fn distinct_throws(&self) -> &[(Faces, f64)] {
        static DISTINCT: LazyLock<Vec<(Faces, f64)>> = LazyLock::new(|| {
            let pattern = |faces: &Faces| (faces.total(), faces.has_double(), faces.triple());
            let mut throws: Vec<_> = all_throws().collect();
            throws.sort_by_key(pattern);
            let groups = throws.chunk_by(|one, next| pattern(one) == pattern(next));
            groups.map(|alike| (alike[0], alike.len() as f64 / 216.0)).collect()
        });
        &DISTINCT
    }

    fn narrowest(&self, target: i32, succeeds: bool) -> Faces {
        let total = (highest_success(target) + i32::from(!succeeds)) as u8;
        let third = total / 3;
        // The faces are never all equal, so that a forced result sets off no triple.
        let faces = match total % 3 {
            0 => [third - 1, third, third + 1],
            1 => [third, third, third + 1],
            _ => [third, third + 1, third + 1],
        };
        faces.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odds_count_the_rolls_that_succeed() {
        for target in -5..25 {
            let share = |counts: fn(SuccessRoll) -> bool| {
                ThreeD6::all_rolls(target).filter(|&roll| counts(roll)).count() as f32 / 216.0
            };
            assert!((success_chance(target) - share(|roll| roll.success)).abs() < 1e-6);
            assert!(
                (critical_chance(target) - share(SuccessRoll::is_critical_success)).abs() < 1e-6
            );
        }
    }
}
