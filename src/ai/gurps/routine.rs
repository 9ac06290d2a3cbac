//! Turns a fighter's table into a [`Routine`] to solve.

use std::sync::Arc;

use super::constants::UNDERGONE;
use super::harm::{CombatRates, Guard, HarmRates, any_blow};
use super::lapsing::what_lasts;
use super::usual_offers::UsualRoll;
use crate::ai::pacing::{Routine, RoutineEvent, TransitionMatrix, TurnKind};
use crate::board::{AttackArc, Walk};
use crate::combat::{
    ActionCost, ChosenStrike, Exertion, FatigueEvent, Fighter, FighterTurnState, Maneuver, RestKind,
};
use crate::table::{
    FatigueEffects, FatigueOption, FatigueState, FatigueTable, Occasion, Outcomes, StateSpace,
    Timing,
};

pub(super) struct RoutineBuilder<'a> {
    me: &'a Fighter<'a>,
    table: &'a FatigueTable,
    space: StateSpace,
    /// The hit points that a wound costs him.
    injury: i32,
    /// Whether his usual attack is with a missile.
    pub is_missile: bool,
    /// Those made so far, since many events have the same transitions and can share one.
    matrices: Vec<(FatigueEvent, Arc<TransitionMatrix>)>,
}

impl<'a> RoutineBuilder<'a> {
    pub fn new(me: &'a Fighter<'a>, injury: i32) -> Self {
        let table = me.table;
        Self {
            me,
            table,
            space: StateSpace::of(table),
            injury,
            is_missile: false,
            matrices: Vec::new(),
        }
    }

    /// A state stands for a whole band of HP and FP, so it gives him its effects but not its points.
    fn in_state<T>(&self, state: &FatigueState, fact: impl FnOnce(&Fighter) -> T) -> T {
        let supposed = self.me.fatigue_at(state);
        fact(&Fighter { fatigue: self.me.fatigue, ..self.me.with_fatigue(&supposed) })
    }

    pub fn in_each_state<T>(&self, mut fact: impl FnMut(&Fighter) -> T) -> Vec<T> {
        self.space.states().map(|state| self.in_state(&state, &mut fact)).collect()
    }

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

    /// `event`, happening once, if his table hears it.
    fn event(&mut self, event: impl Into<FatigueEvent>) -> Option<RoutineEvent> {
        let event = event.into();
        if !self.table.heard().contains(event) {
            return None;
        }
        let occasion = |event| Occasion {
            injury: self.injury,
            condition_modifier: self.me.sheet.fitness.bonus(&self.me.rules.fp),
            ..self.me.occasion(
                event,
                &ActionCost { is_missile: self.is_missile, ..ActionCost::default() },
            )
        };
        let transitions = |event: FatigueEvent| self.table.on(event).map(std::ptr::from_ref);
        let is_passive =
            |event| matches!(event, FatigueEvent::AllOutDefence | FatigueEvent::Rest(_));
        let alike = self.matrices.iter().find(|(other, _)| {
            is_passive(*other) == is_passive(event)
                && occasion(*other) == occasion(event)
                && transitions(*other).eq(transitions(event))
        });
        let work_out = || {
            let occasion = occasion(event);
            Arc::new(TransitionMatrix::new(self.table, &self.space, |state| {
                let outcomes = self.table.after(Outcomes::certain(state.clone()), event, &occasion);
                if is_passive(event) { what_lasts(self.table, state, outcomes) } else { outcomes }
            }))
        };
        let matrix = alike.map_or_else(work_out, |(_, matrix)| matrix.clone());
        self.matrices.push((event, matrix.clone()));
        Some(RoutineEvent::once(matrix))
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

    fn taking(&self, option: &FatigueOption) -> RoutineEvent {
        RoutineEvent::once(TransitionMatrix::new(self.table, &self.space, |state| {
            let from = Outcomes::certain(state.clone());
            self.table.after_one(from, &option.transition, &Occasion::default())
        }))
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

    pub fn rest(&mut self, rest: RestKind, gains: Vec<Option<f32>>) -> TurnKind {
        let guarding =
            (rest == RestKind::AllOutDefence).then(|| self.event(FatigueEvent::AllOutDefence));
        let events = guarding.flatten().into_iter().chain(self.event(rest));
        TurnKind { gains, events: events.collect(), is_rest: true }
    }

    /// His options that help himself, and that have this `timing`.
    fn options(&self, timing: Timing) -> impl Iterator<Item = TurnKind> {
        let own = self.table.options.iter().filter(|option| option.gift.is_none());
        own.filter(move |option| option.timing == timing).map(move |option| {
            let is_open = self.space.states().map(|state| option.is_open(self.table, &state));
            TurnKind {
                gains: is_open.map(|is_open| is_open.then_some(0.0)).collect(),
                events: vec![self.taking(option)],
                is_rest: option.takes_turn(),
            }
        })
    }

    /// A routine in which nobody attacks him. To `turns` it adds his options and his forced rests.
    pub fn finish(mut self, mut turns: Vec<TurnKind>) -> Routine {
        turns.extend(self.options(Timing::Turn));
        let must_rest = self.in_each_state(|tired| tired.must_rest);
        for turn in &mut turns {
            for (gain, _) in turn.gains.iter_mut().zip(&must_rest).filter(|(_, must)| **must) {
                *gain = None;
            }
        }
        let forced = must_rest.iter().map(|must| must.then_some(0.0)).collect();
        turns.push(self.rest(RestKind::Forced, forced));
        let free_options = self.options(Timing::Free).collect();
        Routine {
            turns,
            free_options,
            turn_end: Vec::from_iter(self.event(FatigueEvent::TurnEnd)),
            under_attack: Vec::new(),
            round_end: self
                .event(Exertion::RoundEnd)
                .into_iter()
                .chain(self.event(FatigueEvent::TurnStart))
                .collect(),
            harm_taken: vec![0.0; must_rest.len()],
            is_out: self.in_each_state(|tired| tired.effects().out),
            space: self.space,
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
