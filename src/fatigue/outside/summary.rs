//! How a rule from outside the crate describes itself: its levels, and the mean effect of each event.
//!
//! Fields such as `rungs` keep the names that `winded::rule` first gave them.

use std::ops::{Index, IndexMut};

use bevy_ecs::prelude::*;

use crate::combat::{Exertion, RestKind};
use crate::dice::Die;
use crate::table::{FpRefill, MovementCost};

/// What an exertion or a rest is likely to do to a fighter's level.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct MeanChange {
    /// The chance that his level changes.
    pub chance: f32,
    /// How many levels he then gains, on average. A loss is negative.
    pub rungs: f32,
    /// Fatigue points that it costs besides, on average.
    pub fp: f32,
}

impl MeanChange {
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
pub struct LevelEffects {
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
pub struct LevelSummary {
    /// What to call it: "d6", "spent", "7".
    pub label: String,
    /// The die to draw for it, if it is one.
    pub die: Option<Die>,
    /// What being at this level does to him.
    pub effects: LevelEffects,
    /// What each [`Exertion`] does; read it as `level[exertion]`.
    pub strains: [MeanChange; Exertion::ALL.len()],
    /// What each [`RestKind`] does; read it as `level[rest]`.
    pub pauses: [MeanChange; RestKind::ALL.len()],
}

macro_rules! index_transitions {
    ($key:ty, $field:ident) => {
        impl Index<$key> for LevelSummary {
            type Output = MeanChange;

            fn index(&self, key: $key) -> &MeanChange {
                &self.$field[key as usize]
            }
        }

        impl IndexMut<$key> for LevelSummary {
            fn index_mut(&mut self, key: $key) -> &mut MeanChange {
                &mut self.$field[key as usize]
            }
        }
    };
}
index_transitions!(Exertion, strains);
index_transitions!(RestKind, pauses);

/// The levels of fatigue that one rule gives one fighter. It changes only when the settings do.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct TrackSummary {
    /// From the worst to the best, where he starts; never empty. A rule with no levels has one.
    pub rungs: Vec<LevelSummary>,
    /// Set if acts must be paid for in full. Otherwise he simply stops at the lowest level.
    pub refill: Option<FpRefill>,
    /// Set if movement is paid for by the hex.
    pub toll: Option<MovementCost>,
}

impl TrackSummary {
    /// The levels, from the worst to the best.
    pub fn levels(&self) -> &[LevelSummary] {
        &self.rungs
    }

    /// The index of the best level.
    pub fn top(&self) -> usize {
        self.rungs.len() - 1
    }
}

/// Where a fighter is on one rule's track.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct TrackState {
    /// The index of his level.
    pub rung: usize,
    /// What the rule is doing to him now: usually that level's effects.
    pub effects: LevelEffects,
    /// Rounds of rest that he owes.
    pub owed: u32,
    /// Levels lent to him for defences.
    pub lent: i32,
}

/// A fighter's fatigue under one rule.
#[derive(Debug, Clone, PartialEq)]
pub struct RuleStatus {
    /// The rule's key, which is also the source of its modifiers.
    pub rule: &'static str,
    /// The rule's name.
    pub title: &'static str,
    /// His track.
    pub ladder: TrackSummary,
    /// Where he is on it.
    pub now: TrackState,
}

impl RuleStatus {
    /// The level that he is at.
    pub fn level(&self) -> &LevelSummary {
        &self.ladder.rungs[self.now.rung]
    }

    /// The earlier name of [`Self::level`].
    #[doc(hidden)]
    pub fn rung(&self) -> &LevelSummary {
        self.level()
    }

    /// How many levels he is below his best.
    pub fn below_top(&self) -> usize {
        self.ladder.top() - self.now.rung
    }
}

/// A fighter's fatigue under each rule that is written in Rust, for such a rule's systems to read.
#[derive(Component, Debug, Clone, PartialEq, Default)]
pub struct RuleStatuses {
    /// In the ruleset's order.
    pub gauges: Vec<RuleStatus>,
}

impl RuleStatuses {
    /// Whether any rule has this effect on him.
    pub fn any(&self, effect: impl Fn(&LevelEffects) -> bool) -> bool {
        self.gauges.iter().any(|status| effect(&status.now.effects))
    }

    /// Whether his next turn is a forced rest.
    pub fn must_rest(&self) -> bool {
        self.any(|effects| effects.must_rest)
    }

    /// Rounds of rest that he owes, in all.
    pub fn owed(&self) -> u32 {
        self.gauges.iter().map(|status| status.now.owed).sum()
    }

    /// Whether `rest` could give him a level back.
    pub fn gains_from(&self, rest: RestKind) -> bool {
        self.gauges.iter().any(|status| status.below_top() > 0 && status.level()[rest].mean() > 0.0)
    }
}
