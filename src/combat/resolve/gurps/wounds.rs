//! What a blow does: its damage, shock, stun, and rolls against death.

use super::super::wounds::WOUND;
use super::{Check, Resolver, Step};
use crate::combat::{
    Condition, Damage, Event, Exertion, FatigueEvent, FighterId, IncomingBlow, Label, Presence,
    RolledDamage,
};

impl Resolver<'_, '_> {
    pub(in crate::combat::resolve) fn land(&mut self, blow: IncomingBlow) {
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

    pub(in crate::combat::resolve) fn roll_damage(&mut self, blow: IncomingBlow) {
        if self.is_fighting(blow.target) {
            self.damage(blow.target, Some(blow.attacker), blow.damage, blow.bonus);
        }
    }

    pub(in crate::combat::resolve) fn damage(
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

    pub(in crate::combat::resolve) fn wound(
        &mut self,
        who: FighterId,
        injury: i32,
        by: Option<FighterId>,
        cause: &'static str,
    ) {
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

    pub(in crate::combat::resolve) fn lose_hp(
        &mut self,
        who: FighterId,
        injury: i32,
        by: Option<FighterId>,
        cause: Label,
    ) {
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

    pub(in crate::combat::resolve) fn stun(&mut self, who: FighterId) {
        if self.can_act(who) {
            self.body(who).stunned = true;
            self.bout.record(Event::Condition { who, condition: Condition::Stunned, on: true });
        }
        if self.is_fighting(who) {
            self.knock_down(who);
        }
    }

    pub(in crate::combat::resolve) fn knock_down(&mut self, who: FighterId) {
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
}
