//! What the bonuses that a fighter can buy do to his attack and to his dodge.

use serde::Serialize;

use super::drill::Drill;
use crate::combat::{ActionCost, Exertion, success_chance};
use crate::rulebook::house::HouseEvent;
use crate::table::Label;

#[derive(Clone, Debug, Serialize)]
pub struct BonusOdds {
    /// The key of its table.
    pub option: Label,
    pub event: HouseEvent,
    /// The most that he can buy for one roll while he is fresh.
    pub bonus: i32,
    pub after: bool,
    /// The chance that the roll succeeds if he never pays, and if he pays whenever it helps.
    pub chance_without: f32,
    pub chance_with: f32,
}

pub fn bonus_odds(drill: &Drill) -> Vec<BonusOdds> {
    let ability = drill.ability(&drill.fresh());
    let rolls = [
        (HouseEvent::Attack, Exertion::Attack, Some(ability.attack_target)),
        (HouseEvent::Defence, Exertion::Defence, ability.dodge_target),
    ];
    let mut odds = Vec::new();
    for (event, exertion, target) in rolls {
        let Some(target) = target else { continue };
        let purchases = drill.as_fighter(&drill.table().fresh(), 0, |fighter| {
            fighter.largest_purchases(&ActionCost::of(exertion))
        });
        odds.extend(purchases.into_iter().map(|purchase| BonusOdds {
            option: drill.table().options[usize::from(purchase.option)].transition.name.clone(),
            event,
            bonus: purchase.bonus,
            after: purchase.after,
            chance_without: success_chance(target),
            chance_with: purchase.chance_against(target),
        }));
    }
    odds
}
