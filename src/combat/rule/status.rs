//! How tired a fighter is now, under each rule and in all.

use bevy_ecs::prelude::*;

use super::{FatigueEffects, Level, RestKind, Track};

/// Where a fighter is on one rule's track.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct TrackState {
    /// The index of his level.
    pub rung: usize,
    /// What the rule is doing to him now: usually that level's effects.
    pub effects: FatigueEffects,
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
    pub ladder: Track,
    /// Where he is on it.
    pub now: TrackState,
}

impl RuleStatus {
    /// The levels that he can be at.
    pub fn track(&self) -> &Track {
        &self.ladder
    }

    /// The level that he is at.
    pub fn level(&self) -> &Level {
        &self.track().levels()[self.level_index()]
    }

    /// The earlier name of [`Self::level`].
    #[doc(hidden)]
    pub fn rung(&self) -> &Level {
        self.level()
    }

    /// The index of his level; 0 is the worst.
    pub fn level_index(&self) -> usize {
        self.now.rung
    }

    /// How many levels he is below his best.
    pub fn below_top(&self) -> usize {
        self.track().top() - self.level_index()
    }

    /// Whether he owes rest, or is at a level where [`Track::is_tired`] holds.
    pub fn is_tired(&self) -> bool {
        self.now.owed > 0 || self.track().is_tired(self.level_index())
    }

    /// Whether he is at the level where [`Track::is_spent`] holds.
    pub fn is_spent(&self) -> bool {
        self.track().is_spent(self.level_index())
    }
}

/// A fighter's fatigue under all the rules that are on.
#[derive(Component, Debug, Clone, PartialEq, Default)]
pub struct FatigueStatus {
    /// His status under each rule, in the ruleset's order; none if he never tires.
    pub gauges: Vec<RuleStatus>,
}

impl FatigueStatus {
    /// His status under each rule, in the ruleset's order; none if he never tires.
    pub fn statuses(&self) -> &[RuleStatus] {
        &self.gauges
    }

    /// Whether he is tired under any rule.
    pub fn is_tired(&self) -> bool {
        self.statuses().iter().any(RuleStatus::is_tired)
    }

    /// Whether he is spent under any rule.
    pub fn is_spent(&self) -> bool {
        self.statuses().iter().any(RuleStatus::is_spent)
    }

    /// Whether any rule has this effect on him.
    pub fn any(&self, effect: impl Fn(&FatigueEffects) -> bool) -> bool {
        self.statuses().iter().any(|status| effect(&status.now.effects))
    }

    /// Whether his next turn is a forced rest.
    pub fn must_rest(&self) -> bool {
        self.any(|effects| effects.must_rest)
    }

    /// Rounds of rest that he owes, in all.
    pub fn owed(&self) -> u32 {
        self.statuses().iter().map(|status| status.now.owed).sum()
    }

    /// Whether `rest` could give him a level back.
    pub fn gains_from(&self, rest: RestKind) -> bool {
        self.statuses()
            .iter()
            .any(|status| status.below_top() > 0 && status.level()[rest].mean() > 0.0)
    }
}
