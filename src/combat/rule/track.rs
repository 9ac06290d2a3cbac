//! A rule's track: its levels of fatigue, and what moves a fighter between them.
//!
//! Legality, previews, the window and the AI read only the track, so they serve a new rule without
//! knowing of it. Fields such as `rungs` keep the names that `winded::rule` first gave them.

use std::ops::{Index, IndexMut};

use super::{Exertion, RestKind};
use crate::dice::Die;

/// What an exertion or a rest is likely to do to a fighter's level.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Transition {
    /// The chance that his level changes.
    pub chance: f32,
    /// How many levels he then gains, on average. A loss is negative.
    pub rungs: f32,
    /// Fatigue points that it costs besides, on average.
    pub fp: f32,
}

impl Transition {
    /// Nothing happens.
    pub const FREE: Self = Self { chance: 0.0, rungs: 0.0, fp: 0.0 };

    /// He is sure to gain this many levels.
    pub fn certain(rungs: i32) -> Self {
        Self::risk(f32::from(rungs != 0), rungs)
    }

    /// He may gain this many levels.
    pub fn risk(chance: f32, rungs: i32) -> Self {
        Self { chance, rungs: rungs as f32, fp: 0.0 }
    }

    /// The mean number of levels gained.
    pub fn mean(self) -> f32 {
        self.chance * self.rungs
    }
}

/// What fatigue does to a fighter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct FatigueEffects {
    /// Added to physical actions: attacks, feints, climbing, psionics.
    pub actions: i32,
    /// Added to defences.
    pub defences: i32,
    /// If set, he cannot retreat, and defends at this penalty or a stun's, whichever is worse.
    pub reeling: Option<i32>,
    /// He cannot defend at all.
    pub defenceless: bool,
    /// His next turn is a forced rest.
    pub must_rest: bool,
    /// This turn he may only Do Nothing, Evaluate or Wait.
    pub must_idle: bool,
}

/// One level of fatigue.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Level {
    /// What to call it: "d6", "spent", "7".
    pub label: String,
    /// The die to draw for it, if it is one.
    pub die: Option<Die>,
    /// What being at this level does to him.
    pub effects: FatigueEffects,
    /// What each [`Exertion`] does; read it as `level[exertion]`.
    pub strains: [Transition; Exertion::ALL.len()],
    /// What each [`RestKind`] does; read it as `level[rest]`.
    pub pauses: [Transition; RestKind::ALL.len()],
}

macro_rules! index_transitions {
    ($key:ty, $field:ident) => {
        impl Index<$key> for Level {
            type Output = Transition;

            fn index(&self, key: $key) -> &Transition {
                &self.$field[key as usize]
            }
        }

        impl IndexMut<$key> for Level {
            fn index_mut(&mut self, key: $key) -> &mut Transition {
                &mut self.$field[key as usize]
            }
        }
    };
}
index_transitions!(Exertion, strains);
index_transitions!(RestKind, pauses);

/// Buying levels with FP, on a track where every exertion must be paid for in full.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FpRefill {
    /// Fatigue points burnt each time.
    pub fp: i32,
    /// Levels gained each time. With 0, an act that he cannot pay for is forbidden.
    pub rungs: i32,
}

/// What movement costs in levels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MovementCost {
    /// Hexes that are free.
    pub free_hexes: i32,
    /// Each further hex costs this much divided by his Move, and the total is rounded up.
    pub full_move: i32,
    /// What moving no further than last turn costs instead, if that is less.
    pub holding_speed: Option<i32>,
}

impl MovementCost {
    /// The cost of moving `hexes` at this Move, having moved `last_turn` the turn before.
    pub fn of(self, hexes: i32, movement: i32, last_turn: i32) -> i32 {
        let cost = |hexes: i32| {
            (self.full_move * (hexes - self.free_hexes).max(0) + movement.max(1) - 1)
                / movement.max(1)
        };
        match self.holding_speed {
            Some(holding) if hexes <= last_turn => cost(hexes).min(holding),
            _ => cost(hexes),
        }
    }
}

/// The levels of fatigue that one rule gives one fighter. It changes only when the settings do.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Track {
    /// From the worst to the best, where he starts; never empty. A rule with no levels has one.
    pub rungs: Vec<Level>,
    /// Set if acts must be paid for in full. Otherwise he simply stops at the lowest level.
    pub refill: Option<FpRefill>,
    /// Set if movement is paid for by the hex.
    pub toll: Option<MovementCost>,
}

impl Track {
    /// The levels, from the worst to the best.
    pub fn levels(&self) -> &[Level] {
        &self.rungs
    }

    /// Whether a fighter at `level` is tired. Any smaller die or any penalty counts, but a pool of
    /// points only once less than half is left.
    pub fn is_tired(&self, level: usize) -> bool {
        let Level { die, effects, .. } = self.rungs[level];
        let harms = die.is_some() || effects != FatigueEffects::default();
        level < self.top() && (harms || 2 * level < self.top())
    }

    /// Whether a fighter at `level` is spent: at the worst of several levels.
    pub fn is_spent(&self, level: usize) -> bool {
        level == 0 && self.top() > 0
    }

    /// The index of the best level.
    pub fn top(&self) -> usize {
        self.rungs.len() - 1
    }
}
