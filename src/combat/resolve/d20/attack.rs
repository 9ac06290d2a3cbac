//! An attack roll, the reactions to it, and what its hit does.

use super::super::PendingRoll;
use super::{D20Step, Resolver, Step};
use crate::combat::d20::{
    D20, DefenceRuling, Edge, Hit, ReactionOffer, ReactionTrigger, Strike, StrikeWith,
};
use crate::combat::{
    ActionCost, Event, Exertion, FighterId, Purpose, Question, RollTarget, RolledWith, Stake,
};
use crate::dice::{SuccessDice, SuccessRoll};

impl Resolver<'_, '_> {
    pub(super) fn roll_to_hit(&mut self, strike: Strike, exertion: Option<Exertion>) {
        let Strike { attacker: who, target, with } = strike;
        if !self.fighter(who).is_able() || !self.is_fighting(target) {
            return;
        }
        let hex = self.body(target).pose.hex;
        self.look_at(who, hex);
        let attacker = self.fighter(who);
        let foe = self.fighter(target);
        let test = self.view().attack_test::<RollTarget>(&attacker, &foe, with);
        let is_melee = attacker.is_melee(&foe, with);
        let hit = Hit { strike, is_melee, is_critical: false, margin: 0, edge: test.edge() };
        self.creature_state(target).is_marked = false;
        self.bout.progress.last_attack = self.bout.progress.round;
        let pending = PendingRoll {
            against: Some(target),
            using: Some(match with {
                StrikeWith::Attack(attack) => RolledWith::Weapon(attack),
                StrikeWith::Feature { feature, .. } => RolledWith::Spell(feature),
            }),
            physical: matches!(with, StrikeWith::Attack(_)),
            exertion,
            is_missile: !is_melee,
            ..PendingRoll::d20(who, Purpose::Attack, test)
        };
        self.roll_for(Stake::Hit(hit), pending);
    }

    pub(in crate::combat::resolve) fn follow_roll_to_hit(&mut self, hit: Hit, roll: SuccessRoll) {
        let Strike { attacker, target, .. } = hit.strike;
        let defends = hit.is_melee && self.counts_as_defending(hit.strike);
        if defends {
            self.bout.then([Step::Exert(target, Exertion::Defence)]);
        }
        if roll.success {
            let hit = Hit { is_critical: roll.critical, margin: D20.margin(roll), ..hit };
            self.bout.then([D20Step::OfferToDefend(hit).into()]);
        } else if roll.critical {
            self.bout.then([Step::Exert(attacker, Exertion::CriticalMiss)]);
        }
        if self.is_heard(target, Exertion::Attacked.into()) {
            self.bout.then([Step::Exert(target, Exertion::Attacked)]);
        }
    }

    /// Whether being the target of `strike`, hit or miss, is a defence by the ruling in force.
    fn counts_as_defending(&mut self, Strike { attacker, target, .. }: Strike) -> bool {
        let is_his_turn = self.bout.progress.acting() == Some(attacker);
        let ruling = self.setup.rules.host.d20.defence;
        let pressed = &mut self.creature_state(attacker).turn.foes_pressed;
        let is_first = !(is_his_turn && pressed.contains(&target));
        pressed.extend((is_his_turn && is_first).then_some(target));
        self.is_heard(target, Exertion::Defence.into())
            && (ruling == DefenceRuling::ForEverySwing
                || ruling == DefenceRuling::ForEachFoe && is_first)
    }

    /// Offers him the first of his reactions that would do any good against `hit`.
    pub(super) fn offer_to_defend(&mut self, hit: Hit) {
        let who = hit.strike.target;
        let fighter = self.fighter(who);
        let useful = (0..=u8::MAX).zip(&fighter.creature().reactions).find(|(_, reaction)| {
            (hit.is_melee || !reaction.melee_only)
                && (reaction.halves_damage || !hit.is_critical && reaction.ac_bonus > hit.margin)
                && fighter.slots_for(reaction.spell_level).next().is_some()
        });
        match useful.filter(|_| fighter.can_react()) {
            Some((reaction, _)) => {
                self.offer_reaction(ReactionOffer {
                    who,
                    trigger: ReactionTrigger::Hit(hit, reaction),
                });
            }
            None => self.land_hit(hit, false),
        }
    }

    pub(super) fn offer_reaction(&mut self, offer: ReactionOffer) {
        let fighter = self.fighter(offer.who);
        let is_open = match offer.trigger {
            ReactionTrigger::Opportunity(strike) => {
                self.is_fighting(strike.target)
                    && fighter.fp_to_pay(&ActionCost::of(Exertion::Attack)).is_some()
            }
            ReactionTrigger::Hit(..) => true,
        };
        if is_open && fighter.can_react() {
            self.bout.question = Some(Question::Reaction(offer));
        } else {
            self.react(offer, false);
        }
    }

    pub(super) fn react(&mut self, ReactionOffer { who, trigger }: ReactionOffer, does: bool) {
        self.creature_state(who).has_reacted |= does;
        match trigger {
            ReactionTrigger::Opportunity(strike) if does => {
                self.bout.record(Event::Reacted { who, against: strike.target, reaction: None });
                self.roll_to_hit(strike, Some(Exertion::Attack));
            }
            ReactionTrigger::Opportunity(_) => {}
            ReactionTrigger::Hit(hit, reaction) if does => self.react_to_hit(hit, reaction),
            ReactionTrigger::Hit(hit, _) => self.land_hit(hit, false),
        }
    }

    fn react_to_hit(&mut self, hit: Hit, index: u8) {
        let Strike { attacker, target: who, .. } = hit.strike;
        let reaction = self.creature(who).reactions[usize::from(index)].clone();
        let slot = self.fighter(who).slots_for(reaction.spell_level).find(|&slot| slot > 0);
        let state = self.creature_state(who);
        state.slots_spent.extend(slot);
        state.ac_bonus = if reaction.until_his_turn { reaction.ac_bonus } else { 0 };
        self.bout.record(Event::Reacted { who, against: attacker, reaction: Some(index) });
        if hit.is_critical || reaction.ac_bonus <= hit.margin {
            self.bout.then([D20Step::Land { hit, is_halved: reaction.halves_damage }.into()]);
        }
        if slot.is_some() {
            self.announce(who, Exertion::Spell.into());
        }
    }

    pub(super) fn land_hit(&mut self, hit: Hit, is_halved: bool) {
        let Strike { attacker: by, target: who, with } = hit.strike;
        if !self.is_fighting(who) {
            return;
        }
        if hit.is_melee && self.setup.rules.host.d20.defence == DefenceRuling::WhenHit {
            self.bout.then([Step::Exert(who, Exertion::Defence)]);
        }
        self.bout.then([Step::Exert(who, Exertion::Hit)]);
        match with {
            StrikeWith::Attack(attack) => {
                let riders = self.creature(by).attack(attack).riders.len() as u8;
                self.bout.steps.extend((0..riders).rev().map(|at| D20Step::Rider(hit, at).into()));
            }
            StrikeWith::Feature { feature, .. } => {
                let feature = self.creature(by).feature(feature);
                let (marks, condition, rounds) = (feature.marks, feature.condition, feature.rounds);
                self.creature_state(who).is_marked |= marks;
                self.give_condition(who, condition, rounds);
            }
        }

        // What is for once a turn can come again with an attack in another's turn.
        let is_his_turn = self.bout.progress.acting() == Some(by);
        let attacker = self.fighter(by);
        let used = if is_his_turn { &attacker.creature_state.turn.traits_used[..] } else { &[] };
        let damage = self.view().damage_of_hit(&attacker, &self.fighter(who), with, hit.edge, used);
        let Some((damage, traits)) = damage else { return };
        for added in traits {
            self.bout.record(Event::TraitUsed { who: by, index: added });
            self.creature_state(by).turn.traits_used.extend(is_his_turn.then_some(added));
        }
        let rolled = self.roll_parts(by, &damage, hit.is_critical);
        self.deal(who, by, rolled, is_halved, hit.is_critical);
    }

    pub(super) fn apply_rider(&mut self, hit: Hit, index: u8) {
        let Strike { attacker: by, target: who, with: StrikeWith::Attack(attack) } = hit.strike
        else {
            return;
        };
        let creature = self.setup.entrant(by).sheet.creature.as_deref();
        let rider = creature.and_then(|own| own.attack(attack).riders.get(usize::from(index)));
        let is_his_turn = self.bout.progress.acting() == Some(by);
        let comes = |rider: &&_| self.fighter(by).brings(rider, &self.fighter(who), is_his_turn);
        let Some(rider) = rider.filter(comes).filter(|_| self.is_fighting(who)) else { return };

        let saves = rider.save.is_some_and(|ability| self.saves(who, by, ability, rider.dc));
        if !saves {
            self.give_condition(who, rider.condition, rider.rounds);
            let follows =
                rider.bonus_attack.as_ref().and_then(|name| self.creature(by).attack_named(name));
            if let Some(attack) = follows {
                self.creature_state(by).turn.bonus_attack = Some((attack, who));
            }
        }
        if let Some(damage) = rider.damage.as_ref().filter(|_| !saves || rider.half_on_success) {
            let is_critical = hit.is_critical && rider.save.is_none();
            let rolled = self.roll_parts(by, damage, is_critical);
            self.deal(who, by, rolled, saves, is_critical);
        }
    }

    /// A dart that needs no roll.
    pub(super) fn hit_surely(&mut self, strike: Strike) {
        let hit = Hit { strike, is_melee: false, is_critical: false, margin: 0, edge: Edge::Plain };
        self.bout.then([D20Step::Land { hit, is_halved: false }.into()]);
    }

    pub(super) fn nearest_foe_within(&self, who: FighterId, range: i32) -> Option<FighterId> {
        let view = self.view();
        let fighter = view.fighter(who);
        let in_range = view.foes_of(fighter).filter(|foe| {
            fighter.distance_to(foe) <= range
                && view.setup.map.in_sight(fighter.pose.hex, foe.pose.hex)
        });
        in_range.min_by_key(|foe| fighter.distance_to(foe)).map(|foe| foe.id)
    }
}
