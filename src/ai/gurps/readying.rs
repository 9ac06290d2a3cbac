//! Forecasts the kinds of Ready: reloading, changing weapons, and drinking potions.

use super::constants::{DRAWING, ENGAGED, LEAST_READYING, POTION_PRICE};
use super::turn::{Candidates, Spot, Turn};
use super::valuation::Valuation;
use crate::ai::candidate::Forecast;
use crate::combat::{Fighter, Maneuver, Pool, Potion};
use crate::dice::DiceExpr;

impl Turn<'_> {
    pub(super) fn readying(&self, all: &mut Candidates) {
        for (maneuver, offence) in self.weapon_to_ready().into_iter().chain(self.potions()) {
            let forecast = Forecast { offence, ..Forecast::default() };
            let mut add = |spot: &Spot| all.push(self.candidate(maneuver, spot.safest(), forecast));
            if self.here().danger.is_pressing() {
                self.steps.iter().for_each(&mut add);
            } else {
                self.here_and_best_step().for_each(&mut add);
            }
        }
    }

    /// The Ready that the weapon he means to fight with needs, if any, and what that is worth.
    fn weapon_to_ready(&self) -> Option<(Maneuver, f32)> {
        let Valuation { me, stats, foes, .. } = self.valuation;
        let foe = self.positioning.main_foe?;
        let rates = stats.rates(me, foe);
        let is_beset = foes.iter().any(|foe| foe.distance_to(me) <= ENGAGED);
        // An archer with a foe on top of him looses the arrow that he has, and then draws steel.
        let missile = rates.missile.filter(|&missile| {
            self.positioning.shoots && (!is_beset || rates.melee.is_none() || me.is_ready(missile))
        });
        let (weapon, pace) = match missile {
            // At 0 HP each maneuver risks fainting, and a shot would take several.
            Some(_) if me.hp() <= 0 => return None,
            Some(missile) => (missile, self.shooting_pace(&self.target(foe, missile))),
            None => {
                let (weapon, rate) = rates.melee?;
                (weapon, rate * self.valuation.of(foe).per_hp * self.positioning.focus(foe))
            }
        };
        let worth = pace.max(LEAST_READYING) + self.positioning.urge;
        if me.is_in_hand(weapon) {
            (!me.is_loaded(weapon)).then_some((Maneuver::Reload { weapon }, worth))
        } else {
            Some((Maneuver::Draw { weapon }, worth + DRAWING))
        }
    }

    /// The potions that are worth drinking, with what each is worth.
    fn potions(&self) -> impl Iterator<Item = (Maneuver, f32)> {
        let me = self.valuation.me;
        let is_last_fight = self.valuation.later_stages() == 0;
        (0..=u8::MAX).zip(&me.sheet.potions).filter_map(move |(potion, drink)| {
            // Until none of a dose would be wasted, it is kept for a later fight.
            if me.potions_left(potion) == 0 || !(is_last_fight || share_needed(me, drink) >= 1.0) {
                return None;
            }
            let worth = match drink.restores {
                Pool::Hp => self.healing(me, drink.amount),
                Pool::Fp => {
                    self.valuation.fp_regained(me, drink.amount.mean() as i32)
                        * share_needed(me, drink)
                }
            };
            (worth > POTION_PRICE).then_some((Maneuver::Drink { potion }, worth - POTION_PRICE))
        })
    }

    /// What a cure of `amount` is worth to `patient`. One that is mostly wasted is worth saving.
    pub(super) fn healing(&self, patient: &Fighter, amount: DiceExpr) -> f32 {
        let share = share_used(patient.body.injury, amount);
        share * share.sqrt() * amount.mean() as f32 * self.valuation.of(patient).per_hp
    }
}

fn share_needed(me: &Fighter, drink: &Potion) -> f32 {
    let short = if drink.restores == Pool::Hp { me.body.injury } else { me.fatigue.fp_lost };
    share_used(short, drink.amount)
}

/// The share of a dose of `amount` that someone who is `short` by so much has a use for.
fn share_used(short: i32, amount: DiceExpr) -> f32 {
    (short as f32 / (amount.mean() as f32).max(0.5)).min(1.0)
}
