//! What breath and FP are worth, as the bout stands.
//!
//! This is the only way in which a fatigue rule reaches the AI, besides the odds themselves. Every
//! figure here is a difference of solved worths, so it goes to zero as the rule's effect does.

use super::breath_model::BreathModel;
use super::constants::{
    CHASE, DRAGS_ON, FLIGHT, LATER_FP, LATER_FP_COUNT, LEAST_FP_PRICE, MOST_OWED, NEXT_FP,
    OWED_ROUND, PARTING_SHOT, PLAINLY_TIRED, ROUNDS_A_STAGE,
};
use super::harm::CombatRates;
use super::valuation::Valuation;
use crate::ai::candidate::Forecast;
use crate::ai::pacing::{OUT_OF_THE_FIGHT, Outlook, PointPrices, StateValues, what_lasts};
use crate::combat::{ActionCost, Exertion, FatigueEvent, Fighter};
use crate::table::{EventSet, Outcomes, TrackId};

/// The mean effect of a cost on the fighter who pays it.
#[derive(Debug, Clone, Copy, Default)]
pub struct CostEffect {
    /// The change in the solved worth of his state.
    worth: f32,
    fp_lost: f32,
    hp_lost: f32,
    /// What he loses of the tracks that soak injury.
    soak_lost: f32,
}

/// When in a fighter's round something happens to him.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum Moment {
    BeforeHisTurn,
    InHisTurn,
}

/// One thing that a fighter needs his breath for: to fight, or to run.
struct Need<'a> {
    model: &'a BreathModel,
    outlook: Outlook,
    /// What a turn of it is worth.
    turn: f32,
    /// What a hit point is worth, in those turns.
    hp_price: f32,
    /// The same for a point of a track that soaks injury.
    soak_price: f32,
}

impl Need<'_> {
    fn values(&self, fighter: &Fighter) -> &StateValues {
        self.model.pacing.values(self.outlook, || {
            let slope = self.model.fp_slope(fighter.sheet.fp / 4, fighter.sheet.fp / 3 + 1);
            PointPrices {
                fp: self.outlook.rounds() * slope,
                hp: self.hp_price,
                soak: self.soak_price,
            }
        })
    }

    fn effect_of(&self, fighter: &Fighter, outcomes: &Outcomes, moment: Moment) -> CostEffect {
        let now = &fighter.fatigue_state();
        let values = match moment {
            Moment::BeforeHisTurn => &self.values(fighter).before_turn,
            Moment::InHisTurn => &self.values(fighter).after_maneuver,
        };
        CostEffect {
            worth: self.model.pacing.change(values, now, outcomes),
            fp_lost: outcomes.mean(|state| (now.fp - state.fp).into()) as f32,
            hp_lost: outcomes.mean(|state| (now.hp - state.hp).into()) as f32,
            soak_lost: -fighter.table.mean_soak_gained(now, outcomes) as f32,
        }
    }
}

impl Valuation<'_> {
    /// The worth of a turn of `fighter`'s, whose breath guards him as much as it drives his blows.
    pub(super) fn turn_of(&self, fighter: &Fighter) -> f32 {
        let our_number = self.allies.len() + 1;
        let team = if fighter.side == self.me.side { our_number } else { self.foes.len() };
        f32::midpoint(self.of(fighter).attack, our_number as f32 / team as f32)
    }

    fn needs(&self, fighter: &Fighter) -> impl Iterator<Item = Need<'_>> {
        let stats = self.stats.of(fighter.id);
        let is_runner =
            self.turns_to_escape.is_some() && self.view.setup.runners() == Some(fighter.side);
        let need = |model, outlook: Outlook, turn| {
            let hp_price = outlook.rounds() / DRAGS_ON / stats.life;
            let soak_price = if self.can_anyone_be_hurt() { hp_price } else { 0.0 };
            Need { model, outlook, turn, hp_price, soak_price }
        };
        let share = if is_runner { PARTING_SHOT } else { 1.0 };
        let fighting =
            need(&stats.fighting, self.outlook_for(fighter), share * self.turn_of(fighter));
        let running = stats.running.as_ref().zip(self.turns_to_escape).map(|(model, turns)| {
            need(model, Outlook::new(turns, 0.0), if is_runner { FLIGHT } else { CHASE })
        });
        [fighting].into_iter().chain(running)
    }

    /// What paying `cost` does to `fighter`.
    fn effect_of(&self, fighter: &Fighter, cost: &ActionCost, moment: Moment) -> CostEffect {
        let mut total = CostEffect::default();
        if fighter.table.heard() == EventSet::default() && cost.option.is_none() {
            return total;
        }
        let pace = (cost.hexes > 0).then(|| (fighter.movement(), fighter.turn_state.hexes_moved));
        let points = [fighter.body.injury, fighter.fatigue.fp_lost, fighter.stamina.lent];
        let condition = (fighter.stamina.levels.as_slice(), points, pace);
        let outcomes = || {
            let outcomes = fighter.forecast(cost);
            if cost.rest.is_some() || cost.is_all_out_defence {
                what_lasts(fighter.table, &fighter.fatigue_state(), outcomes)
            } else {
                outcomes
            }
        };
        for (index, need) in self.needs(fighter).enumerate() {
            let depends_on = (fighter.id, cost, condition, index, need.outlook, moment);
            let effect = self
                .stats
                .cost_effects
                .get(depends_on, || need.effect_of(fighter, &outcomes(), moment));
            total = CostEffect { worth: total.worth + need.turn * effect.worth, ..effect };
        }
        total
    }

    /// What it is worth to `fighter` to go on to `outcomes`, the HP and FP aside.
    pub(super) fn of_change(&self, fighter: &Fighter, outcomes: &Outcomes) -> f32 {
        let worth =
            |need: Need| need.turn * need.effect_of(fighter, outcomes, Moment::BeforeHisTurn).worth;
        self.needs(fighter).map(worth).sum()
    }

    /// What one level of `track` is worth to him, on average.
    pub(super) fn of_level(&self, track: TrackId) -> f32 {
        let top = self.me.table.track(track).top;
        let [empty, full] = [0, top].map(|level| {
            let mut state = self.me.fatigue_state();
            state[track] = level;
            self.of_change(self.me, &Outcomes::certain(state))
        });
        (full - empty) / top.max(1) as f32
    }

    /// How much better off `fighter` would be once rested, in turns.
    pub(super) fn shortfall(&self, fighter: &Fighter) -> f32 {
        let shortfall = |need: Need| {
            need.turn
                * need.values(fighter).shortfall[need.model.pacing.index(&fighter.fatigue_state())]
        };
        let owed = OWED_ROUND * fighter.fatigue.owed().min(MOST_OWED) as f32;
        self.needs(fighter).map(shortfall).sum::<f32>() + owed * self.turn_of(fighter)
    }

    /// His shortfall on a scale from 0, for none, to 1 for plainly tired.
    pub(super) fn tiredness(&self, fighter: &Fighter) -> f32 {
        (self.shortfall(fighter) / (PLAINLY_TIRED * self.turn_of(fighter))).min(1.0)
    }

    /// The harm that `fighter` deals and takes as he is, against what he would with no fatigue rule.
    pub(super) fn rates_now(&self, fighter: &Fighter) -> CombatRates {
        let model = &self.stats.of(fighter.id).fighting;
        model.rates[model.pacing.index(&fighter.fatigue_state())]
    }

    /// What `cost` does to his breath, his FP and his health.
    pub(super) fn of_cost(&self, mut cost: ActionCost, moment: Moment) -> Forecast {
        if !self.me.table.heard().contains(FatigueEvent::Move) {
            cost.hexes = 0;
        }
        let mut priced = self.priced.borrow_mut();
        let is_same = |known: &ActionCost| known.rest == cost.rest && *known == cost;
        if let Some(&(.., forecast)) =
            priced.iter().find(|known| is_same(&known.0) && known.1 == moment)
        {
            return forecast;
        }
        let forecast = self.of_effect(self.effect_of(self.me, &cost, moment), cost.fp);
        priced.push((cost, moment, forecast));
        forecast
    }

    /// The same for a price that leaves him with `outcomes`, before his next turn.
    pub(super) fn of_paying(&self, outcomes: &Outcomes) -> Forecast {
        let mut total = CostEffect::default();
        for need in self.needs(self.me) {
            let effect = need.effect_of(self.me, outcomes, Moment::BeforeHisTurn);
            total = CostEffect { worth: total.worth + need.turn * effect.worth, ..effect };
        }
        self.of_effect(total, 0)
    }

    /// The host takes `host_fp` besides.
    fn of_effect(&self, effect: CostEffect, host_fp: i32) -> Forecast {
        let mut forecast = self.of_losing_fp(effect.fp_lost + host_fp as f32);
        forecast.breath = effect.worth;
        if effect.hp_lost != 0.0 {
            forecast.health -= effect.hp_lost * self.hp_price();
        }
        if effect.soak_lost != 0.0 && self.can_anyone_be_hurt() {
            forecast.breath -= effect.soak_lost * self.of(self.me).per_hp;
        }
        forecast
    }

    fn can_anyone_be_hurt(&self) -> bool {
        self.view.setup.victory.touches.is_none()
    }

    fn hp_price(&self) -> f32 {
        match self.view.setup.victory.touches {
            Some(_) => self.needs(self.me).map(|need| need.hp_price).sum(),
            None => self.weights().caution * self.of(self.me).per_hp,
        }
    }

    /// What losing so many FP costs him over the rest of the day.
    pub(super) fn of_losing_fp(&self, lost: f32) -> Forecast {
        if lost == 0.0 {
            return Forecast::default();
        }
        let me = self.me;
        let points = (lost.ceil() as i32).max(1);
        let later_rounds = ROUNDS_A_STAGE * self.later_stages() as f32;
        let prices = self.needs(me).map(|need| {
            // A point that crosses no threshold still brings the next one nearer.
            let slope = NEXT_FP * need.model.fp_slope(me.fatigue.fp_lost, points)
                + LATER_FP * need.model.fp_slope(me.fatigue.fp_lost, points + LATER_FP_COUNT);
            (need.outlook.rounds() + later_rounds) * slope * need.turn
        });
        let price = LEAST_FP_PRICE + prices.sum::<f32>();

        // A collapse loses the fight, which costs one who is far ahead more than the rounds to go.
        let rounds = self.outlook_for(me).rounds() + later_rounds;
        let whole_life = self.of(me).per_hp * self.of(me).hp.life;
        let lead = (whole_life - OUT_OF_THE_FIGHT * rounds * self.turn_of(me)).max(0.0);
        let risked = if me.fp() <= points { lead * self.stats.of(me.id).collapses } else { 0.0 };
        Forecast { fp: -lost * price, health: -lost * risked, ..Forecast::default() }
    }

    /// What getting back `points` FP is worth to `fighter`.
    pub(super) fn fp_regained(&self, fighter: &Fighter, points: i32) -> f32 {
        let lost = fighter.fatigue.fp_lost;
        let worth = |need: Need| {
            let relief = need.model.fp_drag(lost) - need.model.fp_drag(lost - points);
            need.outlook.rounds() * need.turn * relief
        };
        self.needs(fighter).map(worth).sum()
    }

    /// What it is worth to put `foe` through `exertion`.
    pub(super) fn of_tiring(&self, foe: &Fighter, exertion: Exertion) -> f32 {
        if !foe.table.heard().contains(exertion) {
            return 0.0;
        }
        -self.effect_of(foe, &ActionCost::of(exertion), Moment::BeforeHisTurn).worth
    }
}
