//! Rolls against HT and Will that are made because something has happened to a fighter.

use super::{PendingRoll, Resolver, Step};
use crate::combat::{
    Attribute, FatigueEvent, FighterId, Presence, Purpose, RollTarget, TargetSum, ThreeD6,
};
use crate::dice::SuccessDice;

#[derive(Debug, Clone, Copy)]
pub(in crate::combat) enum Check {
    MajorWound { by: Option<FighterId> },
    Death { by: Option<FighterId> },
    RecoverFromStun,
    StayUp,
    KeepGoing,
    Sprint,
}

impl Resolver<'_, '_> {
    pub(in crate::combat::resolve) fn check(&mut self, who: FighterId, check: Check) {
        let fighter = self.fighter(who);
        let (purpose, applies) = match check {
            Check::MajorWound { .. } => (Purpose::MajorWound, true),
            Check::Death { .. } => (Purpose::Death, true),
            Check::RecoverFromStun => (Purpose::RecoverFromStun, true),
            Check::StayUp => (Purpose::StayUp, fighter.hp() <= 0 && !fighter.turn_state.stayed_up),
            Check::KeepGoing => (Purpose::KeepGoing, fighter.is_exhausted()),
            Check::Sprint => (Purpose::Sprint, fighter.sheet.tires()),
        };
        if !applies || !fighter.is_fighting() {
            return;
        }
        let attribute =
            if matches!(check, Check::KeepGoing) { Attribute::Will } else { Attribute::Ht };
        let mut target: RollTarget = fighter.check_target(attribute);
        let sheet = &self.setup.entrant(who).sheet;
        match check {
            Check::MajorWound { .. } => target = fighter.knockdown_target(),
            Check::Death { .. } => target.add("hard_to_kill", sheet.hard_to_kill),
            Check::StayUp => {
                target = fighter.stay_up_target(fighter.hp());
                self.turn_state(who).stayed_up = true;
            }
            _ => {}
        }
        let roll = self.roll(PendingRoll {
            physical: attribute.is_physical(),
            ..PendingRoll::physical(who, purpose, target)
        });
        if matches!(check, Check::Death { .. }) && !roll.success {
            self.announce(who, FatigueEvent::DeathRollFailed);
        }
        let fall = |presence, by| Step::Fall { who, presence, by };
        let to_stay_conscious = ThreeD6::with_bonus(roll, sheet.hard_to_subdue);
        let knocked_out = to_stay_conscious.is_critical_failure()
            || -ThreeD6.margin(to_stay_conscious) >= self.setup.rules.host.combat.knockout_margin;
        let without_hard_to_kill = ThreeD6::with_bonus(roll, -sheet.hard_to_kill);
        self.bout.steps.push(match (check, roll.success) {
            (Check::MajorWound { by }, false) if knocked_out => fall(Presence::Unconscious, by),
            (Check::MajorWound { .. }, false) => Step::Stun(who),
            (Check::Death { by }, false) => fall(Presence::Dead, by),
            // One whom only Hard to Kill has saved is left for dead.
            (Check::Death { by }, true) if !without_hard_to_kill.success => {
                fall(Presence::Unconscious, by)
            }
            (Check::RecoverFromStun, true) => Step::Unstun(who),
            (Check::StayUp, false) => fall(Presence::Unconscious, None),
            (Check::KeepGoing, false) => fall(Presence::Collapsed, None),
            (Check::Sprint, false) => Step::ChangeFp { who, change: -1, cause: "sprint".into() },
            _ => return,
        });
    }
}
