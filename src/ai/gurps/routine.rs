//! Turns a fighter's table, and what each of its states does to his odds, into a [`Routine`] to solve.

use std::sync::Arc;

use super::constants::{LOW_FP_SLOWING, UNDERGONE};
use super::harm::HarmRates;
use crate::ai::pacing::{
    OUT_OF_THE_FIGHT, Pacing, Routine, RoutineEvent, TransitionMatrix, TurnKind,
};
use crate::board::Walk;
use crate::combat::{
    ActionCost, Attribute, BonusAgainst, ChosenStrike, DefenceKind, Exertion, FatigueEvent,
    Fighter, FighterTurnState, Maneuver, RestKind, Weapon, success_chance,
};
use crate::table::{
    FatigueEffects, FatigueState, FatigueTable, LevelRange, Occasion, Outcomes, StateSpace,
};

/// The harm that a fighter deals and takes in a round, usually as multiples of his ordinary rates.
#[derive(Debug, Clone, Copy)]
pub struct CombatRates {
    pub deals: f32,
    pub takes: f32,
}

/// What fatigue does to one fighter at one activity.
pub struct BreathModel {
    pub pacing: Pacing,
    /// His rates in each state. Only a model of fighting has them.
    pub rates: Vec<CombatRates>,
    /// What having lost each number of FP costs him a round, in turns.
    fp_drag: Vec<f32>,
}

impl BreathModel {
    /// `me` is under the rules, and `untired` is the same fighter with none. `rates_of` gives his
    /// rates in any condition.
    pub fn fighting(
        me: &Fighter,
        untired: &Fighter,
        foe: &Fighter,
        usual: &HarmRates,
        rates_of: impl Fn(&Fighter) -> CombatRates,
    ) -> Self {
        let mut builder = RoutineBuilder::new(me, usual_injury(foe, me));
        let rates = builder.rates_in_each_state(&rates_of);
        let mut turns = vec![builder.attacking(usual, &rates)];
        for (rest, benefit) in rests(untired, foe, &rates_of) {
            let gains = rates.iter().map(|rates| Some(benefit.deals + benefit.takes * rates.takes));
            turns.push(builder.rest(rest, gains.collect()));
        }
        let can_defend: Arc<[bool]> = builder.in_each_state(can_defend).into();
        let under_attack = UNDERGONE.into_iter().filter_map(|(exertion, times)| {
            let only_in = (exertion == Exertion::Defence).then(|| can_defend.clone());
            Some(RoutineEvent { times, only_in, ..builder.event(exertion)? })
        });
        let under_attack = under_attack.collect();
        let harm_taken = rates.iter().map(|rates| rates.takes).collect();
        let routine = Routine { under_attack, harm_taken, ..builder.finish(turns) };

        let fp_drag = fp_drag(me, |tired| {
            let CombatRates { deals, takes } = rates_of(tired);
            let quarters_of_move_lost = 4 - tired.halved_when_low(4);
            takes - deals + LOW_FP_SLOWING * quarters_of_move_lost as f32
        });
        Self { pacing: Pacing::new(routine), rates, fp_drag }
    }

    /// The same for a race, in which a turn is worth the share of a sprint that he covers in it.
    pub fn running(me: &Fighter, untired: &Fighter) -> Self {
        let sprint = untired.sprint().max(1) as f32;
        let mut builder = RoutineBuilder::new(me, 0);
        let gaits: [fn(&Fighter) -> i32; 2] =
            [|runner| runner.sprint(), |walker| (walker.movement() / 2).max(1)];
        let mut turns: Vec<_> =
            gaits.into_iter().map(|hexes| builder.moving(hexes, sprint)).collect();
        let standing_still = builder.in_each_state(|_| Some(0.0));
        turns.push(builder.rest(RestKind::DoNothing, standing_still));
        let fp_drag = fp_drag(me, |tired| -tired.sprint() as f32 / sprint);
        Self { pacing: Pacing::new(builder.finish(turns)), rates: Vec::new(), fp_drag }
    }

    pub fn fp_drag(&self, lost: i32) -> f32 {
        self.fp_drag[(lost.max(0) as usize).min(self.fp_drag.len() - 1)]
    }

    /// What each of the next `points` FP would cost him a round, having lost `lost`.
    pub fn fp_slope(&self, lost: i32, points: i32) -> f32 {
        (self.fp_drag(lost + points) - self.fp_drag(lost)) / points as f32
    }
}

struct RoutineBuilder<'a> {
    me: &'a Fighter<'a>,
    table: &'a FatigueTable,
    space: StateSpace,
    /// The hit points that a wound costs him.
    injury: i32,
    /// Those made so far, since many events have the same transitions and can share one.
    matrices: Vec<(FatigueEvent, Arc<TransitionMatrix>)>,
}

impl<'a> RoutineBuilder<'a> {
    fn new(me: &'a Fighter<'a>, injury: i32) -> Self {
        let table = me.table;
        Self { me, table, space: StateSpace::of(table), injury, matrices: Vec::new() }
    }

    /// A state stands for a whole band of HP and FP, so it gives him its effects but not its points.
    fn in_state<T>(&self, state: &FatigueState, fact: impl FnOnce(&Fighter) -> T) -> T {
        let supposed = self.me.fatigue_at(state);
        fact(&Fighter { fatigue: self.me.fatigue, ..self.me.with_fatigue(&supposed) })
    }

    fn in_each_state<T>(&self, mut fact: impl FnMut(&Fighter) -> T) -> Vec<T> {
        self.space.states().map(|state| self.in_state(&state, &mut fact)).collect()
    }

    fn rates_in_each_state(&self, rates_of: impl Fn(&Fighter) -> CombatRates) -> Vec<CombatRates> {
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
            ..self.me.occasion(event, &ActionCost::default())
        };
        let transitions = |event: FatigueEvent| self.table.on(event).map(std::ptr::from_ref);
        let alike = self.matrices.iter().find(|(other, _)| {
            occasion(*other) == occasion(event) && transitions(*other).eq(transitions(event))
        });
        let work_out = || {
            let occasion = occasion(event);
            Arc::new(TransitionMatrix::new(&self.space, |state| {
                self.table.after(Outcomes::certain(state.clone()), event, &occasion)
            }))
        };
        let matrix = alike.map_or_else(work_out, |(_, matrix)| matrix.clone());
        self.matrices.push((event, matrix.clone()));
        Some(RoutineEvent { matrix, times: 1.0, only_in: None })
    }

    /// A turn of doing harm in his usual manner.
    fn attacking(&mut self, usual: &HarmRates, rates: &[CombatRates]) -> TurnKind {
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

    /// A turn of going so many `hexes`, having gone as far the turn before.
    fn moving(&self, hexes: fn(&Fighter) -> i32, sprint: f32) -> TurnKind {
        let at_speed = |state: &FatigueState| {
            self.in_state(state, |tired| {
                let hexes = hexes(tired);
                let turn_state =
                    FighterTurnState { hexes_moved: hexes, ..FighterTurnState::default() };
                let mover = Fighter { turn_state: &turn_state, ..*tired };
                let walk = Walk { hexes, cost: hexes, ..Walk::default() };
                let cost = mover.action_cost(Maneuver::Move, &walk);
                let is_open = mover.fp_to_pay(&cost).is_some()
                    && !(mover.runs(&walk) && mover.effects().cannot_run);
                (
                    is_open.then_some(hexes as f32 / sprint),
                    mover.forecast_from(state.clone(), &cost),
                )
            })
        };
        let matrix = TransitionMatrix::new(&self.space, |state| at_speed(state).1);
        TurnKind {
            gains: self.space.states().map(|state| at_speed(&state).0).collect(),
            events: vec![RoutineEvent { matrix: matrix.into(), times: 1.0, only_in: None }],
            is_rest: true,
        }
    }

    fn rest(&mut self, rest: RestKind, gains: Vec<Option<f32>>) -> TurnKind {
        TurnKind { gains, events: Vec::from_iter(self.event(rest)), is_rest: true }
    }

    /// His options that help himself, and that take his turn or else are free.
    fn options(&self, takes_turn: bool) -> impl Iterator<Item = TurnKind> {
        let own = self.table.options.iter().filter(|option| option.gift.is_none());
        own.filter(move |option| option.takes_turn == takes_turn).map(move |option| {
            let is_open = |state: FatigueState| {
                LevelRange::all_hold(&option.transition.conditions, &state)
                    && option.is_affordable(self.table, &state)
            };
            let matrix = TransitionMatrix::new(&self.space, |state| {
                let from = Outcomes::certain(state.clone());
                self.table.after_one(from, &option.transition, &Occasion::default())
            });
            TurnKind {
                gains: self.space.states().map(|state| is_open(state).then_some(0.0)).collect(),
                events: vec![RoutineEvent { matrix: matrix.into(), times: 1.0, only_in: None }],
                is_rest: takes_turn,
            }
        })
    }

    /// A routine in which nobody attacks him. To `turns` it adds his options and his forced rests.
    fn finish(mut self, mut turns: Vec<TurnKind>) -> Routine {
        turns.extend(self.options(true));
        let must_rest = self.in_each_state(|tired| tired.must_rest);
        for turn in &mut turns {
            for (gain, _) in turn.gains.iter_mut().zip(&must_rest).filter(|(_, must)| **must) {
                *gain = None;
            }
        }
        let forced = must_rest.iter().map(|must| must.then_some(0.0)).collect();
        turns.push(self.rest(RestKind::Forced, forced));
        let free_options = self.options(false).collect();
        Routine {
            turns,
            free_options,
            turn_end: Vec::from_iter(self.event(FatigueEvent::TurnEnd)),
            under_attack: Vec::new(),
            round_end: Vec::from_iter(self.event(Exertion::RoundEnd)),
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
        let made = me.action_cost(attack, &Walk::default()).attack_rolls();
        made as f32 / f32::from(1 + me.extra_attacks(weapon))
    };
    me.is_fit_to_attack().then(|| weapon.map_or(1.0, share))
}

fn usual_injury(attacker: &Fighter, defender: &Fighter) -> i32 {
    attacker.sheet.attacks.first().map_or(1, |weapon| {
        weapon.damage.injury(weapon.damage.dice.mean().ceil() as i32, defender.sheet.dr).max(1)
    })
}

/// The rests that he can choose, each with the harm that it adds to his blows and spares himself.
fn rests(
    me: &Fighter,
    foe: &Fighter,
    rates_of: impl Fn(&Fighter) -> CombatRates,
) -> Vec<(RestKind, CombatRates)> {
    let after =
        |turn_state: FighterTurnState| rates_of(&Fighter { turn_state: &turn_state, ..*me });
    let guarding = DefenceKind::ALL.map(|kind| {
        let maneuver = Some(Maneuver::AllOutDefence(kind));
        after(FighterTurnState { maneuver, ..FighterTurnState::default() }).takes
    });
    let guarding = 1.0 - guarding.into_iter().fold(1.0, f32::min);
    let bonus = me.rules.combat.evaluate_limit.min(1);
    let evaluation = Some(BonusAgainst { against: foe.id, bonus });
    let evaluating =
        after(FighterTurnState { evaluation, ..FighterTurnState::default() }).deals - 1.0;

    let nothing = CombatRates { deals: 0.0, takes: 0.0 };
    let mut rests = vec![
        (RestKind::Evaluate, CombatRates { deals: evaluating, ..nothing }),
        (RestKind::AllOutDefence, CombatRates { takes: guarding, ..nothing }),
        (RestKind::DoNothing, nothing),
        (RestKind::Walk, nothing),
        (RestKind::Wait, nothing),
    ];
    if me.sheet.attacks.iter().any(Weapon::is_missile) {
        rests.push((RestKind::Aim, nothing));
    }
    rests
}

/// What having lost each number of FP costs him a round, given what any condition costs him.
fn fp_drag(me: &Fighter, cost_of: impl Fn(&Fighter) -> f32) -> Vec<f32> {
    let start = state_as_a_fight_starts(me);
    let mut known = None;
    let drag = (0..=2 * me.sheet.fp.max(0)).map(|fp_lost| {
        let fatigue = me.fatigue_at(&FatigueState { fp: me.sheet.fp - fp_lost, ..start.clone() });
        let tired = me.with_fatigue(&fatigue);
        // Most points of FP change no number, so the cost need not be worked out again.
        let numbers = (tired.fp_penalty(), tired.halved_when_low(4), *tired.effects());
        let cost = match known {
            Some((same, cost)) if same == numbers => cost,
            _ => cost_of(&tired),
        };
        known = Some((numbers, cost));
        let collapses = if tired.effects().stop_attacks() {
            1.0
        } else if tired.is_exhausted() {
            1.0 - success_chance(tired.check_target(Attribute::Will))
        } else {
            0.0
        };
        let bleeds = (-tired.fp()).max(0) as f32 / me.sheet.hp as f32;
        cost + OUT_OF_THE_FIGHT * (collapses + bleeds)
    });
    let drag: Vec<f32> = drag.collect();
    drag.iter().map(|lost| lost - drag[0]).collect()
}

/// His likeliest state once a fight has begun. A rule may start him below the top of a track.
fn state_as_a_fight_starts(me: &Fighter) -> FatigueState {
    let table = me.table;
    let event = FatigueEvent::FightStart;
    let occasion = me.occasion(event, &ActionCost::default());
    let outcomes = table.after(Outcomes::certain(table.fresh()), event, &occasion);
    let likeliest = outcomes.iter().max_by(|a, b| a.1.total_cmp(&b.1));
    likeliest.map_or_else(|| table.fresh(), |(state, _)| state.clone())
}
