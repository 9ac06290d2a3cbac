//! Damage, conditions, dropping to 0 HP, and coming back from it.

use super::super::wounds::WOUND;
use super::{D20Step, LatestDamage, Resolver, RolledParts, Step};
use crate::combat::d20::{Ability, DEATH_SAVE_DC, DEATH_SAVES};
use crate::combat::{
    Condition, Event, FatigueEvent, FighterId, Label, Presence, Purpose, RolledDamage,
};

impl Resolver<'_, '_> {
    /// Halves `rolled` if need be, lets `who` resist it, and has him take the rest.
    pub(super) fn deal(
        &mut self,
        who: FighterId,
        by: FighterId,
        rolled: RolledParts,
        is_halved: bool,
        is_critical: bool,
    ) {
        let victim = self.fighter(who);
        let amounts = rolled.amounts.iter();
        let amounts = amounts.map(|&(amount, kind)| (amount.max(0) >> u8::from(is_halved), kind));
        let basic: i32 = amounts.clone().map(|(amount, _)| amount).sum();
        let taken = amounts.clone().map(|(amount, kind)| victim.damage_taken(amount, kind)).sum();
        let stops_traits = amounts.clone().any(|(amount, kind)| {
            amount > 0 && victim.creature().traits.iter().any(|own| own.stopped_by.contains(&kind))
        });
        self.creature_state(who).cannot_regenerate |= stops_traits;
        self.bout.current_turn.latest_damage = LatestDamage { is_critical, stops_traits };
        let damage = RolledDamage {
            who,
            by: Some(by),
            dice: rolled.faces,
            basic,
            dr: basic - taken,
            through_armour: taken,
        };
        if self.is_fighting(who) {
            self.ask_to_soak(damage);
        } else {
            self.take_damage(damage, 0);
        }
    }

    /// A loss of HP, from a blow or from a fatigue rule. They never go below 0.
    pub(in crate::combat::resolve) fn lose_d20_hp(
        &mut self,
        who: FighterId,
        injury: i32,
        by: Option<FighterId>,
        cause: Label,
    ) {
        let victim = self.fighter(who);
        let had = victim.hp();
        let is_massive = injury - had >= victim.sheet.hp;
        if victim.can_be_revived() {
            let failures = if is_massive { DEATH_SAVES } else { 1 };
            return self.count_death_saves(who, 0, failures);
        }
        if !victim.is_fighting() {
            return;
        }
        let is_wound = cause == WOUND;
        let lost = injury.min(had.max(0));
        self.body(who).injury += lost;
        self.announce_change_of_points(who);
        self.bout.record(Event::Hp { who, change: -lost, now: had - lost, cause });
        if lost < had || (is_wound && self.stays_up(who, injury)) {
            if by.is_some() {
                self.announce_wound(who, injury);
            }
            return;
        }
        let is_dying = self.creature(who).makes_death_saves && !is_massive;
        if is_dying {
            self.announce_with(who, FatigueEvent::Dropped, |occasion| occasion.injury = injury);
        }
        self.fall(who, if is_dying { Presence::Dying } else { Presence::Dead }, by);
    }

    /// Whether a trait leaves him with 1 HP after a blow of so much `injury`.
    fn stays_up(&mut self, who: FighterId, injury: i32) -> bool {
        let LatestDamage { is_critical, stops_traits } = self.bout.current_turn.latest_damage;
        let dc = self.fighter(who).traits_in_force().find_map(|own| own.stays_up_dc);
        let Some(dc) = dc.filter(|_| !is_critical && !stops_traits) else { return false };
        let stays =
            self.roll_save(who, Purpose::StayUp, Some(Ability::Con), dc + injury, None).success;
        self.heal(who, stays.into(), "staying_up".into());
        stays
    }

    pub(super) fn give_condition(
        &mut self,
        who: FighterId,
        condition: Option<Condition>,
        rounds: u8,
    ) {
        let fighter = self.fighter(who);
        let immunities = &fighter.creature().condition_immunities;
        let Some(condition) =
            condition.filter(|own| fighter.is_fighting() && !immunities.contains(own))
        else {
            return;
        };
        let lengthen = |turns: &mut u8| std::mem::replace(turns, rounds.max(*turns)) > 0;
        let had_it = match condition {
            Condition::Prone => std::mem::replace(&mut self.body(who).turns_to_stand, 1) > 0,
            Condition::Poisoned => lengthen(&mut self.creature_state(who).poisoned_for),
            Condition::Stunned => {
                self.body(who).stunned = true;
                lengthen(&mut self.creature_state(who).stunned_for)
            }
        };
        if !had_it {
            self.bout.record(Event::Condition { who, condition, on: true });
        }
    }

    pub(super) fn death_save(&mut self, who: FighterId) {
        if self.body(who).presence != Presence::Dying {
            return;
        }
        let roll = self.roll_save(who, Purpose::Death, None, DEATH_SAVE_DC, None);
        match roll.total() {
            20 => {
                self.heal_from_any_state(who, 1, "death_save");
                if self.bout.progress.in_combat {
                    self.begin_d20_turn(who);
                }
            }
            face if face == 1 || !roll.success => {
                self.announce(who, FatigueEvent::DeathRollFailed);
                self.count_death_saves(who, 0, if face == 1 { 2 } else { 1 });
            }
            _ => self.count_death_saves(who, 1, 0),
        }
    }

    /// Adds to his death saves. One who was stable is dying again.
    fn count_death_saves(&mut self, who: FighterId, more_made: u8, more_failed: u8) {
        let state = self.creature_state(who);
        let made = state.death_saves_made.saturating_add(more_made).min(DEATH_SAVES);
        let failed = state.death_saves_failed.saturating_add(more_failed).min(DEATH_SAVES);
        let is_stable = made == DEATH_SAVES;
        state.death_saves_made = if is_stable { 0 } else { made };
        state.death_saves_failed = if is_stable { 0 } else { failed };
        self.bout.record(Event::DeathSaves { who, made, failed });
        let presence = match () {
            () if failed == DEATH_SAVES => Presence::Dead,
            () if is_stable => Presence::Unconscious,
            () => Presence::Dying,
        };
        if std::mem::replace(&mut self.body(who).presence, presence) != presence {
            self.bout.record(Event::Out { who, presence });
        }
    }

    /// Heals him, and if he was at 0 HP brings him round, lying where he fell.
    pub(super) fn heal_from_any_state(&mut self, who: FighterId, points: i32, cause: &'static str) {
        let was_down = self.fighter(who).can_be_revived();
        self.heal(who, points, cause.into());
        if !was_down {
            return;
        }
        let state = self.creature_state(who).after_a_fall();
        *self.creature_state(who) = state;
        let body = self.body(who);
        body.presence = Presence::Fighting;
        body.stunned = false;
        body.turns_to_stand = 1;
        self.bout.record(Event::Revived { who });
        self.announce(who, FatigueEvent::Revived);
    }

    /// Queues what becomes of those at 0 HP, once the fight has been won by `winner`.
    pub(in crate::combat::resolve) fn queue_fate_of_the_dying(
        &mut self,
        winner: Option<crate::combat::SideId>,
    ) {
        for who in self.setup.ids().rev() {
            let fighter = self.fighter(who);
            if fighter.body.presence == Presence::Dying {
                let is_tended = winner == Some(fighter.side);
                self.bout.then([D20Step::Settle { who, is_tended }.into()]);
            }
        }
    }

    pub(super) fn settle(&mut self, who: FighterId, is_tended: bool) {
        if self.body(who).presence != Presence::Dying {
            return;
        }
        if is_tended {
            self.body(who).presence = Presence::Unconscious;
            self.bout.record(Event::Out { who, presence: Presence::Unconscious });
        } else {
            let again = Step::from(D20Step::Settle { who, is_tended });
            self.bout.then([D20Step::DeathSave(who).into(), again]);
        }
    }
}
