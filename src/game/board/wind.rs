//! A fighter's breath boiled down to what a badge or a chart can show, whatever the rules.

use bevy_egui::egui::Color32;

use crate::combat::{FatigueStatus, RuleStatus};
use crate::dice::Die;
use crate::game::theme;

#[derive(Clone, Debug, PartialEq)]
pub struct Wind {
    /// The rung's name: "d6", "spent", "7".
    pub label: String,
    pub die: Option<Die>,
    /// From 0 at the foot of the ladder to 1 at the top.
    pub level: f32,
}

impl Wind {
    /// Which of his gauges to show: the first that has levels.
    pub fn gauge_in(fatigue: &FatigueStatus) -> Option<(usize, &RuleStatus)> {
        fatigue.statuses().iter().enumerate().find(|(_, status)| status.track().top() > 0)
    }

    /// A rung past the top, which the log may hold from before a retune, reads as the top.
    pub fn at(status: &RuleStatus, level: usize) -> Self {
        let top = status.track().top();
        let step = &status.track().levels()[level.min(top)];
        Self {
            label: step.label.clone(),
            die: step.die,
            level: level.min(top) as f32 / top.max(1) as f32,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.level <= 0.0
    }

    /// Any smaller die hurts, but a pool of points is nothing to worry about until it runs low.
    pub fn is_tired(&self) -> bool {
        self.level < if self.die.is_some() { 1.0 } else { 0.5 }
    }

    pub fn colour(&self) -> Color32 {
        match (self.is_spent(), self.is_tired()) {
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
            None if self.is_spent() => "spent",
            None => "pool",
        }
    }
}
