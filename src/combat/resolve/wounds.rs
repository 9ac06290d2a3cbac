//! Damage, injury, fatigue points, and falling out of the fight.

use super::{Check, Resolver, Step};
use crate::combat::{
    Condition, Damage, Event, Exertion, FatigueEvent, FighterId, Host, IncomingBlow, Label,
    Presence, Question, RolledDamage,
};

pub(super) const WOUND: &str = "wound";

impl Resolver<'_, '_> {
    pub(super) fn land(&mut self, blow: IncomingBlow) {
        if !self.is_fighting(blow.target) {
            return;
        }
        self.exert(blow.target, Exertion::Hit);
        if self.setup.victory.touches.is_some() {
            let score =
                &mut self.bout.progress.scores[self.setup.entrant(blow.attacker).side.index()];
            *score += 1;
            let touch = Event::Touch { who: blow.attacker, against: blow.target, score: *score };
            self.bout.record(touch);
            self.end_fight_if_decided();
        } else if self.fighter(blow.target).table.soaks() {
            // Being hit may itself move the track that is to soak the blow.
            self.bout.then([Step::RollDamage(blow)]);
        } else {
            self.roll_damage(blow);
        }
    }

    pub(super) fn roll_damage(&mut self, blow: IncomingBlow) {
        if self.is_fighting(blow.target) {
            self.damage(blow.target, Some(blow.attacker), blow.damage, blow.bonus);
        }
    }

    pub(super) fn damage(
        &mut self,
        who: FighterId,
        by: Option<FighterId>,
        damage: Damage,
        bonus: i32,
    ) {
        let (dice, total) = self.roll_amount(by.unwrap_or(who), damage.dice);
        let armour = self.setup.entrant(who).sheet.dr;
        self.ask_to_soak(RolledDamage {
            who,
            by,
            dice,
            basic: damage.basic(total + bonus),
            dr: damage.divisor.of(armour),
            through_armour: damage.injury(total + bonus, armour),
        });
    }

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
        if self.setup.host() == Host::D20 {
            return self.lose_d20_hp(who, injury, by, cause.into());
        }
        if !self.is_fighting(who) {
            return;
        }
        self.body(who).fresh_injury += injury;
        // Steps are taken last first, so the blow does all that it can before he may give up.
        let left = self.fighter(who).hp() - injury;
        if cause == WOUND && self.fighter(who).sheet.quits_at_hp.is_some_and(|hp| left <= hp) {
            self.turn_state(who).stayed_up = false;
            self.bout.then([
                Step::Check(who, Check::StayUp),
                Step::Fall { who, presence: Presence::Quit, by },
            ]);
        }
        if self.fighter(who).is_major_wound(injury) {
            self.bout.then([Step::Check(who, Check::MajorWound { by })]);
        }
        self.lose_hp(who, injury, by, cause.into());
        if by.is_some() && self.is_fighting(who) {
            self.announce_wound(who, injury);
        }
        if cause == WOUND && left <= 0 && left + injury > 0 {
            self.announce_with(who, FatigueEvent::Dropped, |occasion| occasion.injury = injury);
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

    fn lose_hp(&mut self, who: FighterId, injury: i32, by: Option<FighterId>, cause: Label) {
        self.body(who).injury += injury;
        self.announce_change_of_points(who);
        let fighter = self.fighter(who);
        let now = fighter.hp();
        let was_past = fighter.multiples_below_zero(now + injury);
        let is_past = fighter.multiples_below_zero(now);
        self.bout.record(Event::Hp { who, change: -injury, now, cause });
        if is_past >= self.setup.rules.host.combat.certain_death {
            return self.fall(who, Presence::Dead, by);
        }
        self.bout.steps.extend((was_past..is_past).map(|_| Step::Check(who, Check::Death { by })));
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

    pub(super) fn stun(&mut self, who: FighterId) {
        if self.can_act(who) {
            self.body(who).stunned = true;
            self.bout.record(Event::Condition { who, condition: Condition::Stunned, on: true });
        }
        if self.is_fighting(who) {
            self.knock_down(who);
        }
    }

    pub(super) fn unstun(&mut self, who: FighterId) {
        if self.is_fighting(who) {
            self.body(who).stunned = false;
            self.turn_state(who).was_stunned = true;
            self.bout.record(Event::Condition { who, condition: Condition::Stunned, on: false });
        }
    }

    pub(super) fn knock_down(&mut self, who: FighterId) {
        if !self.fighter(who).is_prone() {
            self.bout.record(Event::Condition { who, condition: Condition::Prone, on: true });
        }
        self.body(who).turns_to_stand = self.setup.rules.host.combat.stand_up_turns;
        let turn_state = self.turn_state(who);
        turn_state.waiting = false;
        turn_state.aim = None;
        turn_state.evaluation = None;
        turn_state.turns_running = 0;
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
