//! Forecasts paying for a bonus to one roll, or to stop damage.

use super::constants::{LEAST_TURN, MOST_SOAKS_WEIGHED, POINT_OF_A_FEINT};
use super::{harm::WoundModel, reactions::Reactions, valuation::Valuation};
use crate::ai::{Tactic, candidate::Forecast};
use crate::combat::{
    BonusOffer, Choice, IncomingBlow, Purchase, RolledDamage, Stake, TargetSum, critical_chance,
    success_chance,
};

impl Valuation<'_> {
    /// Buying nothing, and each purchase that his doctrine allows.
    pub(super) fn purchases(&self, offer: &BonusOffer) -> Reactions {
        let me = self.me;
        let mut reactions = Reactions::new();
        reactions.push((Choice::Buy(None), Forecast::default()));
        for (place, &purchase) in offer.purchases.iter().enumerate() {
            let paid = me.forecast_purchase(purchase);
            let costs_fp = paid.iter().all(|(state, _)| state.fp < me.fp());
            if costs_fp && !self.doctrine.allows(Tactic::PayingFp) {
                continue;
            }
            let Forecast { offence, risk, .. } = self.of_bonus(offer, purchase);
            let forecast = Forecast { offence, risk, ..self.of_paying(&paid) };
            reactions.push((Choice::Buy(Some(place)), forecast));
        }
        reactions
    }

    /// Each amount of `damage` that he could soak, the largest first.
    pub(super) fn soaks(&self, damage: &RolledDamage) -> Reactions {
        let me = self.me;
        let worth = self.of(me);
        let wounds = WoundModel::new(me, worth.hp);
        let range = me.soak_range(damage);
        let spacing = range.clone().count().div_ceil(MOST_SOAKS_WEIGHED);
        let amounts = range.clone().rev().step_by(spacing).chain([*range.start()]);
        let forecast = |points: i32| {
            let harm = wounds.as_ref().map(|wounds| wounds.harm(damage.through_armour - points));
            let harm = harm.unwrap_or_default();
            // A point soaked is one that cannot soak a later blow, so it counts as the wound does.
            let risk = (harm.life + points as f32) * worth.per_hp + harm.hinders * worth.attack;
            let breath = self.of_change(me, &me.forecast_soak(points));
            (Choice::Soak(points), Forecast { risk, breath, ..Forecast::default() })
        };
        amounts.map(forecast).collect()
    }

    fn of_bonus(&self, offer: &BonusOffer, purchase: Purchase) -> Forecast {
        let gain = offer.chance_with(purchase.bonus) - offer.chance_with(0);
        let usual_turn = self.of(self.me).attack.max(LEAST_TURN);
        let offence = match offer.stake() {
            Stake::Hit(_) => unreachable!("that is a d20 roll"),
            Stake::Defence(blow, _) => {
                return Forecast {
                    risk: -gain * self.worth_of_landing(&blow),
                    ..Forecast::default()
                };
            }
            Stake::Attack(blow) => {
                let target = offer.target();
                let more_criticals =
                    critical_chance(target + purchase.bonus) - critical_chance(target);
                let criticals = if purchase.after { 0.0 } else { more_criticals };
                let lands = criticals + (gain - criticals) * self.chance_to_get_past(&blow);
                lands * self.worth_of_landing(&blow)
            }
            // A feint that only just succeeds fools nobody.
            Stake::Feint { .. } if purchase.after => 0.0,
            Stake::Feint { .. } => POINT_OF_A_FEINT * purchase.bonus as f32 * usual_turn,
            Stake::Spell { .. } => gain * usual_turn / success_chance(offer.target()).max(0.5),
        };
        Forecast { offence, ..Forecast::default() }
    }

    /// The chance that the foe's best defence fails to stop `blow`.
    fn chance_to_get_past(&self, blow: &IncomingBlow) -> f32 {
        let defence = self.view.best_defence(blow, self.me.pose.hex);
        1.0 - defence.map_or(0.0, |(_, target)| success_chance(target.total()))
    }

    pub(super) fn reason_for_purchase(offer: &BonusOffer, has_bought: bool) -> &'static str {
        match (offer.stake(), has_bought, offer.thrown().is_some()) {
            (_, false, _) => "the price is worth more than this roll",
            (_, true, false) => "the better odds are worth the price",
            (Stake::Defence(..), true, true) => "stopping this blow is worth the price",
            (_, true, true) => "making this roll is worth the price",
        }
    }
}
