//! How changes of action points are worded in the log.

use serde::Serialize;

use crate::combat::{EventText, Exertion, FatigueEvent, Tone, TrackNote};

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum PointsCause {
    Move,
    Wound,
    Rest,
    Burn,
    #[serde(untagged)]
    Act(Exertion),
}

#[derive(Debug, Serialize)]
#[serde(tag = "event", rename = "action_points")]
pub(super) struct PointsNote {
    change: i32,
    now: i32,
    cause: PointsCause,
}

impl PointsNote {
    pub fn of(note: &TrackNote) -> Self {
        let cause = match note.event {
            _ if note.is_refill => PointsCause::Burn,
            Some(FatigueEvent::Exertion(Exertion::Wounded)) => PointsCause::Wound,
            Some(FatigueEvent::Exertion(act)) => PointsCause::Act(act),
            Some(FatigueEvent::Move) => PointsCause::Move,
            _ => PointsCause::Rest,
        };
        Self { change: note.to - note.from, now: note.to, cause }
    }

    pub fn text(&self) -> EventText {
        let points = self.change.abs();
        let now = self.now;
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
