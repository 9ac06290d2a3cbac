//! Spells, breath, and the features of a class.

use super::{D20Step, Resolver, RolledParts, Step};
use crate::combat::d20::{Aim, Feature, PartOfTurn, Strike, StrikeWith, hexes};
use crate::combat::{Exertion, FighterId};

impl<'a> Resolver<'a, '_> {
    fn feature(&self, who: FighterId, index: u8) -> &'a Feature {
        let creature = self.setup.entrant(who).sheet.creature.as_deref();
        creature.expect("only a creature has features").feature(index)
    }

    pub(super) fn use_feature(&mut self, who: FighterId, index: u8, slot: u8, aim: Aim) {
        let feature = self.feature(who, index);
        self.pay_for_feature(who, index, slot);
        let hex = match aim {
            Aim::Hex(hex) => hex,
            Aim::Fighter(target) => self.body(target).pose.hex,
        };
        self.look_at(who, hex);
        if feature.is_hostile() {
            self.bout.progress.last_attack = self.bout.progress.round;
        }
        let mut exertion = feature.exertion();
        match aim {
            Aim::Hex(_) => {
                let view = self.view();
                let caught = view.caught_in(view.fighter(who), feature, hex);
                let victims: Vec<_> = caught.map(|victim| victim.id).collect();
                self.queue_blast(who, index, slot, &victims);
            }
            Aim::Fighter(target) if feature.is_hostile() && feature.save.is_some() => {
                self.queue_blast(who, index, slot, &[target]);
            }
            Aim::Fighter(target) if feature.is_hostile() => {
                let with = StrikeWith::Feature { feature: index, slot };
                let strike = Strike { attacker: who, target, with };
                // The exertion of a spell that is rolled for comes with its first roll.
                let with_roll = exertion.take_if(|_| feature.to_hit.is_some());
                self.bout.then([D20Step::Rays(strike, feature.rays_with(slot), with_roll).into()]);
            }
            Aim::Fighter(patient) => {
                if let Some(dice) = feature.healing_with(slot) {
                    let (_, points) = self.roll_amount(who, dice);
                    self.heal_from_any_state(patient, points.max(1), "healing");
                }
            }
        }
        if let Some(exertion) = exertion {
            self.announce(who, exertion.into());
        }
    }

    fn pay_for_feature(&mut self, who: FighterId, index: u8, slot: u8) {
        let feature = self.feature(who, index);
        let starts_trait = self.creature(who).trait_of(feature).is_some();
        self.spend(who, feature.takes);
        let state = self.creature_state(who);
        state.features_used.extend(feature.most_uses().map(|_| index));
        state.slots_spent.extend((slot > 0).then_some(slot));
        state.active.extend(starts_trait.then_some((index, feature.rounds)));
        let turn = &mut state.turn;
        turn.free_features.extend((feature.takes == PartOfTurn::Nothing).then_some(index));
        turn.has_spent_slot |= slot > 0;
        turn.extra_actions = turn.extra_actions.saturating_add(feature.extra_action.into());
        turn.has_cast |= feature.exertion() == Some(Exertion::Spell);
        turn.is_strenuous |= feature.exertion() == Some(Exertion::Power);
        turn.has_fought |= feature.is_hostile();
    }

    /// The damage is rolled once, for all of its `victims`.
    fn queue_blast(&mut self, by: FighterId, feature: u8, slot: u8, victims: &[FighterId]) {
        let damage = self.feature(by, feature).damage_with(slot);
        let damage = damage.map(|damage| self.roll_parts(by, &damage, false)).unwrap_or_default();
        let blast =
            |&victim| Step::from(D20Step::Blast { by, feature, victim, damage: damage.clone() });
        self.bout.steps.extend(victims.iter().rev().map(blast));
    }

    pub(super) fn blast(
        &mut self,
        by: FighterId,
        index: u8,
        victim: FighterId,
        damage: RolledParts,
    ) {
        let feature = self.feature(by, index);
        if !self.is_fighting(victim) && !self.fighter(victim).can_be_revived() {
            return;
        }
        let saves = feature.save.is_some_and(|ability| self.saves(victim, by, ability, feature.dc));
        if !saves {
            self.give_condition(victim, feature.condition, feature.rounds);
        }
        if feature.damage.is_some() && (!saves || feature.half_on_success) {
            self.deal(victim, by, damage, saves, false);
        }
    }

    pub(super) fn send_ray(&mut self, mut strike: Strike, left: u8, exertion: Option<Exertion>) {
        let StrikeWith::Feature { feature, .. } = strike.with else { return };
        let feature = self.feature(strike.attacker, feature);
        if !self.is_fighting(strike.target) {
            let Some(next) = self.nearest_foe_within(strike.attacker, hexes(feature.range)) else {
                return;
            };
            strike.target = next;
        }
        if left > 1 {
            self.bout.then([D20Step::Rays(strike, left - 1, None).into()]);
        }
        if feature.to_hit.is_some() {
            self.roll_to_hit(strike, exertion);
        } else {
            self.hit_surely(strike);
        }
    }
}
