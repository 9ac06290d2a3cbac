//! A fighter's fatigue reduced to what a badge or a chart can show, whatever the rules.

use bevy_egui::egui::Color32;

use crate::combat::{FatigueStatus, RuleStatus};
use crate::dice::Die;
use crate::game::ui::theme;

#[derive(Clone, Debug, PartialEq)]
pub struct FatigueIndicator {
    /// The level's name: "d6", "spent", "7".
    pub label: String,
    pub die: Option<Die>,
    /// From 0 at the worst level to 1 at the best.
    pub fullness: f32,
    pub is_tired: bool,
    pub is_spent: bool,
}

impl FatigueIndicator {
    /// The rule to show, and its index: the first that has levels.
    pub fn shown_rule(fatigue: &FatigueStatus) -> Option<(usize, &RuleStatus)> {
        fatigue.statuses().iter().enumerate().find(|(_, status)| status.track().top() > 0)
    }

    /// A level past the top, which the log may hold from before an edit, counts as the top.
    pub fn at(status: &RuleStatus, level: usize) -> Self {
        let track = status.track();
        let level = level.min(track.top());
        Self {
            label: track.levels()[level].label.clone(),
            die: track.levels()[level].die,
            fullness: level as f32 / track.top().max(1) as f32,
            is_tired: track.is_tired(level),
            is_spent: track.is_spent(level),
        }
    }

    /// A stamina die before any bout has begun.
    pub(super) fn fresh(die: Die) -> Self {
        let label = die.to_string();
        Self { label, die: Some(die), fullness: 1.0, is_tired: false, is_spent: false }
    }

    pub fn colour(&self) -> Color32 {
        match (self.is_spent, self.is_tired) {
            (true, _) => theme::SPENT,
            (false, true) => theme::TIRED,
            (false, false) => theme::FRESH,
        }
    }

    pub(super) fn picture(&self) -> &'static str {
        match self.die {
            Some(Die::D4) => "d4",
            Some(Die::D6) => "d6",
            Some(Die::D8) => "d8",
            Some(Die::D10) => "d10",
            Some(Die::D12) => "d12",
            None if self.is_spent => "spent",
            None => "pool",
        }
    }
}
