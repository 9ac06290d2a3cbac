//! Damage, injury, fatigue points, and falling out of the fight.

use super::{Resolver, Step};
use crate::combat::{
    Condition, Event, Exertion, FighterId, Host, Label, Presence, Question, RolledDamage,
};

pub(super) const WOUND: &str = "wound";

impl Resolver<'_, '_> {
    /// Asks him how much of `damage` he soaks, if he has a choice. Otherwise he takes it at once.
    pub(super) fn ask_to_soak(&mut self, damage: RolledDamage) {
        let (least, most) = self.fighter(damage.who).soak_range(&damage).into_inner();
        if least == most {
            self.take_damage(damage, most);
        } else {
            self.bout.question = Some(Question::Soak(Box::new(damage)));
        }
    }

    pub(super) fn take_damage(&mut self, damage: RolledDamage, soaked: i32) {
        let RolledDamage { who, by, dice, basic, dr, through_armour } = damage;
        let injury = through_armour - soaked;
        self.bout.record(Event::Damage { who, by, dice, basic, dr, soaked, injury });
        if soaked > 0 {
            self.soak(who, soaked);
            // The wound is logged before the rules note the soak, so that it stays next to its damage.
            if injury > 0 {
                self.injure(who, injury, by, WOUND);
            }
        } else if injury > 0 {
            self.bout.then([Step::Injure { who, injury, by, cause: WOUND }]);
        }
    }

    fn soak(&mut self, who: FighterId, injury: i32) {
        let fighter = self.fighter(who);
        let soaking = fighter.table.soaking(&fighter.fatigue_state(), injury);
        self.bout.queue_transition(self.reference(who), soaking.into());
    }

    pub(super) fn injure(
        &mut self,
        who: FighterId,
        injury: i32,
        by: Option<FighterId>,
        cause: &'static str,
    ) {
        match self.setup.host() {
            Host::ThreeD6 => self.wound(who, injury, by, cause),
            Host::D20 => self.lose_d20_hp(who, injury, by, cause.into()),
        }
    }

    /// A change of hit points that is no wound.
    pub(super) fn change_hp(&mut self, who: FighterId, change: i32, cause: Label) {
        match change {
            _ if !self.is_fighting(who) => {}
            ..0 if self.setup.host() == Host::D20 => self.lose_d20_hp(who, -change, None, cause),
            ..0 => self.lose_hp(who, -change, None, cause),
            _ => self.heal(who, change, cause),
        }
    }

    pub(super) fn heal(&mut self, who: FighterId, points: i32, cause: Label) {
        let change = points.min(self.body(who).injury);
        if change > 0 {
            self.body(who).injury -= change;
            self.announce_change_of_points(who);
            self.bout.record(Event::Hp { who, change, now: self.fighter(who).hp(), cause });
        }
    }

    pub(super) fn change_fp(&mut self, who: FighterId, change: i32, cause: Label) {
        let fighter = self.fighter(who);
        let before = fighter.fp();
        let full = fighter.sheet.fp;
        let now = (before + change).clamp(before.min(-full), full);
        if !fighter.is_fighting() || now == before {
            return;
        }
        self.fighters[who.index()].fatigue.fp_lost = full - now;
        self.announce_change_of_points(who);
        self.bout.record(Event::Fp { who, change: now - before, now, cause });
        if now <= -full {
            self.bout.then([Step::Fall { who, presence: Presence::Unconscious, by: None }]);
        }
        let below_zero = before.min(0) - now;
        if below_zero > 0 {
            self.bout.then([Step::Injure {
                who,
                injury: below_zero,
                by: None,
                cause: "exhaustion",
            }]);
        }
    }

    pub(super) fn unstun(&mut self, who: FighterId) {
        if self.is_fighting(who) {
            self.body(who).stunned = false;
            self.turn_state(who).was_stunned = true;
            self.bout.record(Event::Condition { who, condition: Condition::Stunned, on: false });
        }
    }

    pub(super) fn fall(&mut self, who: FighterId, presence: Presence, by: Option<FighterId>) {
        if !self.is_in_play(who) {
            return;
        }
        self.body(who).presence = presence;
        self.bout.record(Event::Out { who, presence });
        if let Some(by) = by {
            self.exert(by, Exertion::FellingAFoe);
        }
        self.end_fight_if_decided();
    }
}
