//! What each state of fatigue does to a fighter's odds, at fighting or at running.

use super::constants::LOW_FP_SLOWING;
use super::harm::{CombatRates, HarmRates};
use crate::ai::pacing::{OUT_OF_THE_FIGHT, Pacing, Routine, RoutineBuilder};
use crate::combat::{
    ActionCost, Attribute, BonusAgainst, DefenceKind, FatigueEvent, Fighter, FighterTurnState,
    Maneuver, RestKind, Weapon, success_chance,
};
use crate::table::{FatigueState, Outcomes};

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
        is_for_touches: bool,
        rates_of: impl Fn(&Fighter) -> CombatRates,
    ) -> Self {
        let mut builder = RoutineBuilder::new(me, usual_injury(foe, me));
        builder.is_missile = usual.is_ranged();
        let rates = builder.rates_in_each_state(&rates_of);
        let mut turns = vec![builder.attacking(usual, &rates)];
        for (rest, benefit) in rests(untired, foe, &rates_of) {
            let gains = rates.iter().map(|rates| Some(benefit.deals + benefit.takes * rates.takes));
            turns.push(builder.rest(rest, gains.collect()));
        }
        let under_attack = builder.under_attack(foe, is_for_touches);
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
