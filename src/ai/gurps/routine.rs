//! Turns a fighter's table into a [`Routine`] to solve.

use std::sync::Arc;

use super::constants::UNDERGONE;
use super::harm::{CombatRates, Guard, HarmRates, any_blow};
use super::usual_offers::UsualRoll;
use crate::ai::pacing::{RoutineBuilder, RoutineEvent, TransitionMatrix, TurnKind};
use crate::board::{AttackArc, Walk};
use crate::combat::{
    ActionCost, ChosenStrike, Exertion, Fighter, FighterTurnState, Maneuver, RestKind,
};
use crate::table::{FatigueEffects, FatigueState, Occasion, Outcomes};

impl RoutineBuilder<'_> {
    pub fn rates_in_each_state(
        &self,
        rates_of: impl Fn(&Fighter) -> CombatRates,
    ) -> Vec<CombatRates> {
        // Rates are slow to work out, and neighbouring states mostly have the same effects.
        const REMEMBERED: usize = 64;
        let mut known: Vec<(FatigueEffects, CombatRates)> = Vec::new();
        self.in_each_state(|tired| {
            let mut penalties = tired.penalties.clone();
            penalties.total.cannot_defend |= !can_defend(tired);
            let mut recent = known.iter().rev().take(REMEMBERED);
            if let Some(&(_, rates)) = recent.find(|(effects, _)| *effects == penalties.total) {
                return rates;
            }
            let rates = rates_of(&Fighter { penalties: &penalties, ..*tired });
            known.push((penalties.total, rates));
            rates
        })
    }

    /// A turn of doing harm in his usual manner.
    pub fn attacking(&mut self, usual: &HarmRates, rates: &[CombatRates]) -> TurnKind {
        let me = self.me;
        let weapon = if usual.is_ranged() { usual.missile } else { usual.melee.map(|best| best.0) };
        let bolt = me.sheet.spells.iter().find(|spell| spell.damage.is_some());
        let mut events = Vec::new();
        if let Some(weapon) = weapon {
            let striking = 1.0 / (me.weapon(weapon).mean_turns_to_ready() + 1.0);
            // He makes only the extra attacks that he can pay for.
            let only_in =
                Some(self.in_each_state(|tired: &Fighter| tired.is_fit_to_attack()).into());
            let times = striking * f32::from(1 + me.extra_attacks(weapon));
            let attack =
                ActionCost { is_missile: self.is_missile, ..ActionCost::of(Exertion::Attack) };
            let bonuses = self.bonuses(&attack, UsualRoll::ToHit(me.weapon(weapon).skill));
            events.extend(
                bonuses
                    .into_iter()
                    .map(|bonus| RoutineEvent { times: bonus.times * times, ..bonus }),
            );
            events.extend(self.event(Exertion::Attack).map(|blow| RoutineEvent {
                times,
                only_in,
                ..blow
            }));
            let readying = [self.event(Exertion::Draw), self.event(RestKind::Ready)];
            let readying = readying.into_iter().flatten();
            events.extend(readying.map(|event| RoutineEvent { times: 1.0 - striking, ..event }));
        } else if let Some(bolt) = bolt {
            events.extend(self.event(if bolt.psionic { Exertion::Power } else { Exertion::Spell }));
            events.extend(self.event(RestKind::Cast));
        }
        let shares = self.in_each_state(|tired| share_of_attacks_made(tired, weapon));
        let gains = shares.into_iter().zip(rates).map(|(share, rates)| Some(share? * rates.deals));
        TurnKind { gains: gains.collect(), events, is_rest: false }
    }

    /// What he undergoes for each defence that he is called on to make against `foe`.
    pub fn under_attack(&mut self, foe: &Fighter, is_for_touches: bool) -> Vec<RoutineEvent> {
        let can_defend: Arc<[bool]> = self.in_each_state(can_defend).into();
        let guard = Guard::of(self.me, &any_blow(foe, self.me, AttackArc::Front, false));
        let defence = UsualRoll::ToDefend(guard.standing.unwrap_or(self.me.sheet.dodge));
        let mut events = self.bonuses(&ActionCost::of(Exertion::Defence), defence);
        for (exertion, times) in UNDERGONE {
            let mut only_in = (exertion == Exertion::Defence).then(|| can_defend.clone());
            let mut soaking = None;
            if exertion == Exertion::Wounded && self.table.soaks() && !is_for_touches {
                only_in = Some(self.in_each_state(|tired| tired.soak_left() < self.injury).into());
                soaking = Some(RoutineEvent { times, ..self.soaking() });
            }
            events.extend(self.event(exertion).map(|event| RoutineEvent {
                times,
                only_in,
                ..event
            }));
            events.extend(soaking);
        }
        events
    }

    /// A usual wound coming off his tracks.
    fn soaking(&self) -> RoutineEvent {
        let matrix = TransitionMatrix::new(self.table, &self.space, |state| {
            let soaking = self.table.soaking(state, self.injury);
            self.table.after_one(Outcomes::certain(state.clone()), &soaking, &Occasion::default())
        });
        RoutineEvent::once(matrix.with_soak_unpriced())
    }

    /// Each bonus that he may be offered for the `roll` of `act`, with how often he is.
    fn bonuses(&self, act: &ActionCost, roll: UsualRoll) -> Vec<RoutineEvent> {
        let offers = self
            .me
            .bonuses_for(act)
            .into_iter()
            .flat_map(|(option, bonus)| roll.offers(option, bonus));
        let events = offers.filter_map(|offer| {
            let option = self.me.option_bought(offer.purchase)?;
            let is_open = self.space.states().map(|state| option.is_open(self.table, &state));
            Some(RoutineEvent {
                times: offer.chance,
                only_in: Some(is_open.collect()),
                buys: Some(offer.worth),
                ..self.taking(&option)
            })
        });
        events.collect()
    }

    /// A turn of going so many `hexes`, having gone as far the turn before.
    pub fn moving(&self, hexes: fn(&Fighter) -> i32, sprint: f32) -> TurnKind {
        let at_speed = |state: &FatigueState| {
            self.in_state(state, |tired| {
                let hexes = hexes(tired);
                let turn_state =
                    FighterTurnState { hexes_moved: hexes, ..FighterTurnState::default() };
                let mover = Fighter { turn_state: &turn_state, ..*tired };
                let walk = Walk { hexes, cost: hexes, ..Walk::default() };
                let cost = mover.action_cost(Maneuver::Move, &walk);
                let is_open = mover.can_move()
                    && mover.fp_to_pay(&cost).is_some()
                    && !(mover.runs(&walk) && mover.effects().cannot_run);
                (
                    is_open.then_some(hexes as f32 / sprint),
                    mover.forecast_from(state.clone(), &cost),
                )
            })
        };
        let matrix = TransitionMatrix::new(self.table, &self.space, |state| at_speed(state).1);
        TurnKind {
            gains: self.space.states().map(|state| at_speed(&state).0).collect(),
            events: vec![RoutineEvent::once(matrix)],
            is_rest: true,
        }
    }
}

fn can_defend(me: &Fighter) -> bool {
    !me.effects().cannot_defend && me.fp_to_pay(&ActionCost::of(Exertion::Defence)).is_some()
}

/// The share of his attacks with `weapon` that he can pay for, if he can attack at all.
fn share_of_attacks_made(me: &Fighter, weapon: Option<u8>) -> Option<f32> {
    let share = |weapon| {
        let attack = Maneuver::Attack(ChosenStrike::plain(me.id, weapon));
        let cost = me.action_cost(attack, &Walk::default());
        me.fp_to_pay(&cost)?;
        Some(cost.attack_rolls() as f32 / f32::from(1 + me.extra_attacks(weapon)))
    };
    me.is_fit_to_attack().then(|| weapon.map_or(Some(1.0), share))?
}
