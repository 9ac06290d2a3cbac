//! The d20 roll.
//!
//! A roll's `target` is the number of faces that would succeed: 21, plus the bonus, less the AC or
//! the DC. So a higher target is better under either host, and one sum serves both.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::combat::{Label, RollTarget, TargetSum};
use crate::dice::{DiceExpr, Faces, SuccessDice, SuccessRoll};

const SIDES: u8 = 20;

/// One die, which succeeds if it reaches the DC with its bonus.
#[derive(Debug)]
pub struct D20;

impl D20 {
    /// The target of a roll with this `bonus` against this `dc`.
    pub const fn target(bonus: i32, dc: i32) -> i32 {
        SIDES as i32 + 1 + bonus - dc
    }

    /// A 20 always hits, and is critical. A 1 always misses.
    pub fn judge_attack(dice: Faces, target: i32) -> SuccessRoll {
        match *dice {
            [face @ (1 | SIDES)] => {
                SuccessRoll { dice, target, success: face == SIDES, critical: true }
            }
            _ => Self.judge(dice, target),
        }
    }

    /// No face of a save is special.
    pub fn judge_save(dice: Faces, target: i32) -> SuccessRoll {
        SuccessRoll { critical: false, ..Self.judge(dice, target) }
    }

    /// How `roll` would have gone with `bonus` added.
    pub fn with_bonus(roll: SuccessRoll, bonus: i32) -> SuccessRoll {
        let target = roll.target + bonus;
        if roll.critical {
            SuccessRoll { target, ..roll }
        } else {
            Self::judge_save(roll.dice, target)
        }
    }
}

fn showing(face: i32) -> Faces {
    Faces::new(&[face as u8]).expect("one face is few enough")
}

impl SuccessDice for D20 {
    fn dice(&self) -> DiceExpr {
        DiceExpr::single(SIDES)
    }

    fn judge(&self, dice: Faces, target: i32) -> SuccessRoll {
        let success = dice.total() + target > SIDES.into();
        let critical = dice.total() == if success { SIDES.into() } else { 1 };
        SuccessRoll { dice, target, success, critical }
    }

    fn margin(&self, roll: SuccessRoll) -> i32 {
        roll.total() + roll.target - i32::from(SIDES) - 1
    }

    fn distinct_throws(&self) -> &[(Faces, f64)] {
        static THROWS: LazyLock<Vec<(Faces, f64)>> = LazyLock::new(|| {
            (1..=SIDES.into()).map(|face| (showing(face), 1.0 / f64::from(SIDES))).collect()
        });
        &THROWS
    }

    fn narrowest(&self, target: i32, succeeds: bool) -> Faces {
        let needed = i32::from(SIDES) + 1 - target;
        showing(if succeeds { needed.clamp(2, 20) } else { (needed - 1).clamp(1, 19) })
    }
}

/// Whether a second die is thrown, and which of the two is kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Plain,
    Advantage,
    Disadvantage,
}

impl Edge {
    /// Any advantage and any disadvantage cancel.
    pub const fn of(has_advantage: bool, has_disadvantage: bool) -> Self {
        match (has_advantage, has_disadvantage) {
            (true, false) => Self::Advantage,
            (false, true) => Self::Disadvantage,
            _ => Self::Plain,
        }
    }

    /// The chance that the die which is kept shows one of the highest so many `faces`.
    pub fn chance_of_highest(self, faces: i32) -> f32 {
        let one_die = faces.clamp(0, SIDES.into()) as f32 / f32::from(SIDES);
        match self {
            Self::Plain => one_die,
            Self::Advantage => 1.0 - (1.0 - one_die) * (1.0 - one_die),
            Self::Disadvantage => one_die * one_die,
        }
    }

    /// The chance that an attack with this `target` hits.
    pub fn chance_to_hit(self, target: i32) -> f32 {
        self.chance_of_highest(target.clamp(1, i32::from(SIDES) - 1))
    }

    pub fn critical_chance(self) -> f32 {
        self.chance_of_highest(1)
    }
}

/// What a d20 was rolled against, and why a second was or was not thrown.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Versus {
    /// The AC or the DC.
    pub dc: RollTarget,
    #[serde(default, skip_serializing_if = "SmallVec::is_empty")]
    pub advantage: SmallVec<[Label; 1]>,
    #[serde(default, skip_serializing_if = "SmallVec::is_empty")]
    pub disadvantage: SmallVec<[Label; 1]>,
    /// The die that was not kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dropped: Option<u8>,
}

impl Versus {
    /// One die against a plain `dc`.
    pub fn dc(dc: i32) -> Self {
        Self {
            dc: RollTarget::of(dc),
            advantage: SmallVec::new(),
            disadvantage: SmallVec::new(),
            dropped: None,
        }
    }

    pub fn edge(&self) -> Edge {
        Edge::of(!self.advantage.is_empty(), !self.disadvantage.is_empty())
    }
}
