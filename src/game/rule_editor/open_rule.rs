//! The rule that is being written, and what the open fight's game lets its sentences say.

use bevy::prelude::Deref;

use crate::combat::{FatigueRule, Host};
use crate::rulebook::ActionPointsRule;
use crate::rulebook::house::{HouseEvent, HouseRule};

#[derive(Deref)]
pub struct OpenRule {
    #[deref]
    pub rule: HouseRule,
    pub host: Host,
}

impl OpenRule {
    pub fn is_for_d20(&self) -> bool {
        self.host == Host::D20
    }

    /// Whichever of the two is for its game.
    pub fn by_host<T>(&self, under_3d6: T, under_d20: T) -> T {
        if self.is_for_d20() { under_d20 } else { under_3d6 }
    }

    /// Whether fighters of its game have this track.
    pub fn has_track(&self, name: &str) -> bool {
        let needs_fp = ["fp", ActionPointsRule::KEY].contains(&name) && !self.declares(name);
        !(needs_fp && self.is_for_d20())
    }

    /// What a new price or further change comes off.
    pub fn track_to_pay_from(&self) -> String {
        let own = self.tracks.0.first().map_or("hp", |(name, _)| name);
        self.by_host("fp", own).to_owned()
    }

    pub fn can_happen(&self, event: HouseEvent) -> bool {
        event.stand_in_under(self.host).is_none()
    }

    /// What its game calls `event`, to follow "he".
    pub fn words_for(&self, event: HouseEvent) -> &'static str {
        let under_d20 = match event {
            HouseEvent::Run => "Dashes",
            HouseEvent::AllOutDefence => "Dodges",
            HouseEvent::Retreat => "Disengages",
            HouseEvent::PlainAttack => "takes the Attack action",
            HouseEvent::Power => "uses a breath or the like",
            HouseEvent::DeathRollFailed => "fails a death save",
            _ => event.words(),
        };
        self.by_host(event.words(), under_d20)
    }
}
