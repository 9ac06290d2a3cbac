//! Forecasts the options that a house rule gives.

use super::turn::{Candidates, Turn};
use super::{breath::Moment, valuation::Valuation};
use crate::ai::Tactic;
use crate::ai::candidate::{Forecast, NEGLIGIBLE};
use crate::combat::{ActionCost, Body, Fighter, Maneuver, OptionUse};
use crate::table::{Occasion, Outcomes};

impl Valuation<'_> {
    /// The free options that he could take now, each with what it does besides any help to his maneuver.
    pub fn free_options(&self) -> Vec<(OptionUse, Forecast)> {
        let forecast = |chosen| {
            let paid = self.of_cost(cost_of(chosen), Moment::InHisTurn);
            (chosen, Forecast { offence: self.worth_to_ally(chosen), ..paid })
        };
        let open = self.view.open_options(self.me, false).into_iter();
        open.filter(|&chosen| self.may_pay(|| cost_of(chosen))).map(forecast).collect()
    }

    /// Whether his doctrine lets him give a fatigue rule the FP that `cost` is sure to take.
    pub(super) fn may_pay(&self, cost: impl FnOnce() -> ActionCost) -> bool {
        self.doctrine.allows(Tactic::PayingFp) || {
            let me = self.me;
            let cost = cost();
            let is_chosen = cost.option.is_some() || me.fp_to_pay(&cost) > Some(cost.fp);
            !is_chosen || me.forecast(&cost).iter().any(|(state, _)| state.fp >= me.fp())
        }
    }

    /// What `judge` makes of the bout once he has taken a free option, and it has gone middlingly.
    pub fn after_option<T>(&self, chosen: OptionUse, judge: impl FnOnce(&Valuation) -> T) -> T {
        let me = self.me;
        let outcomes = me.forecast(&cost_of(chosen));
        let mut so_far = 0.0;
        let middle = outcomes.iter().find(|&(_, chance)| {
            so_far += chance;
            so_far >= 0.5
        });
        let state = middle.map_or_else(|| me.fatigue_state(), |(state, _)| state.clone());
        let body = Body { injury: me.sheet.hp - state.hp, ..*me.body };
        let fatigue = me.fatigue_at(&state);
        let mut view = self.view.clone();
        view.fighters[me.id.index()] = Fighter { body: &body, ..me.with_fatigue(&fatigue) };
        judge(&Valuation::new(&view, self.stats, self.doctrine, me.id))
    }

    fn worth_to_ally(&self, chosen: OptionUse) -> f32 {
        let Some(ally) = chosen.ally.map(|ally| self.view.fighter(ally)) else { return 0.0 };
        let table = ally.table;
        let Some(gift) = self.me.option(chosen.option).and_then(|option| option.for_ally(table))
        else {
            return 0.0;
        };
        let now = &ally.fatigue_state();
        let outcomes = table.after_one(Outcomes::certain(now.clone()), &gift, &Occasion::default());
        let healed = outcomes.mean(|state| (state.hp - now.hp).into())
            + table.mean_soak_gained(now, &outcomes);
        let fp = outcomes.mean(|state| (state.fp - now.fp).into()).round() as i32;
        self.doctrine.pacing.min(1.0) * self.of_change(ally, &outcomes)
            + healed as f32 * self.of(ally).per_hp
            + self.fp_regained(ally, fp)
    }
}

impl Turn<'_> {
    /// Adds the options that take his turn, if they do any good.
    pub(super) fn options(&self, all: &mut Candidates) {
        let valuation = self.valuation;
        for chosen in valuation.view.open_options(valuation.me, true) {
            let own = Forecast { offence: valuation.worth_to_ally(chosen), ..Forecast::default() };
            let paid = valuation.of_cost(cost_of(chosen), Moment::InHisTurn);
            if own.offence + self.weights.rate(&paid) > NEGLIGIBLE {
                let spots = self.here_and_best_step();
                all.extend(
                    spots.map(|spot| self.candidate(Maneuver::Use(chosen), spot.safest(), own)),
                );
            }
        }
    }
}

fn cost_of(chosen: OptionUse) -> ActionCost {
    ActionCost { option: Some(chosen.option), ..ActionCost::default() }
}
