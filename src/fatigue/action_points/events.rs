//! What action points write in the log.

use serde::Serialize;

use crate::combat::{EventText, Exertion, FatigueEvent, RuleEvent, Tone};

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PointsCause {
    Move,
    Wound,
    Rest,
    Burn,
    #[serde(untagged)]
    Act(Exertion),
}

impl From<FatigueEvent> for PointsCause {
    fn from(event: FatigueEvent) -> Self {
        match event {
            FatigueEvent::Exertion(Exertion::Wounded) => Self::Wound,
            FatigueEvent::Exertion(act) => Self::Act(act),
            FatigueEvent::Move => Self::Move,
            _ => Self::Rest,
        }
    }
}

#[derive(Debug, Serialize)]
#[serde(tag = "event", rename = "action_points")]
pub(super) struct PointsChanged {
    pub change: i32,
    pub now: i32,
    pub cause: PointsCause,
}

impl RuleEvent for PointsChanged {
    fn tell(&self) -> EventText {
        let (points, now) = (self.change.abs(), self.now);
        match self.cause {
            PointsCause::Burn => {
                Tone::Dire.telling(format!("out of breath: burns FP for {points} AP"))
            }
            PointsCause::Rest => Tone::Good.telling(format!("regains {points} AP, now {now}")),
            PointsCause::Wound => {
                Tone::Tiring.telling(format!("the wound costs {points} AP, {now} left"))
            }
            PointsCause::Move => Tone::Tiring.telling(format!("{points} AP to move, {now} left")),
            PointsCause::Act(Exertion::Retreat) => {
                Tone::Tiring.telling(format!("{points} AP to retreat, {now} left"))
            }
            PointsCause::Act(_) => Tone::Tiring.telling(format!("spends {points} AP, {now} left")),
        }
    }
}
