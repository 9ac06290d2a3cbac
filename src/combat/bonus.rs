//! Bonuses that a fighter's table lets him buy for one roll, before it or once he has seen it fail.

use super::{
    ActionCost, Defence, Exertion, Fighter, FighterId, IncomingBlow, ThreeD6, critical_chance,
    d20::Hit, resolve::RollInProgress, success_chance, with_bonus,
};
use crate::dice::SuccessRoll;
use crate::table::{FatigueOption, Occasion, Outcomes, RollBonus};

/// No 3d6 roll that can be made good at all falls shorter than this.
const LARGEST_SHORTFALL: i32 = 12;

/// A roll for which he can buy a bonus.
#[derive(Debug, Clone, PartialEq)]
pub struct BonusOffer {
    pub(super) roll: RollInProgress,
    /// What he may buy; never empty.
    pub purchases: Vec<Purchase>,
}

/// One of his options, bought so many times over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Purchase {
    pub option: u8,
    pub times: i32,
    /// What it adds in all.
    pub bonus: i32,
    /// Whether he has seen the dice.
    pub after: bool,
}

/// What rides on a roll.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stake {
    Attack(IncomingBlow),
    Defence(IncomingBlow, Defence),
    Feint {
        foe: FighterId,
    },
    Spell {
        target: FighterId,
        spell: u8,
    },
    /// A d20 attack roll.
    Hit(Hit),
}

impl BonusOffer {
    pub fn who(&self) -> FighterId {
        self.roll.who()
    }

    pub fn stake(&self) -> Stake {
        self.roll.stake
    }

    /// The number to roll, with whatever he has bought so far.
    pub fn target(&self) -> i32 {
        self.roll.target()
    }

    /// The failed roll, if he has thrown the dice already.
    pub fn thrown(&self) -> Option<SuccessRoll> {
        self.roll.result()
    }

    /// His chance of success if he adds `bonus`.
    pub fn chance_with(&self, bonus: i32) -> f32 {
        match self.thrown() {
            Some(roll) => with_bonus(roll, bonus).success.into(),
            None => self.stake().odds(self.target() + bonus).0,
        }
    }
}

impl Stake {
    /// The chances that its roll succeeds against `target`, and that it does so critically.
    fn odds(self, target: i32) -> (f32, f32) {
        match self {
            Self::Hit(Hit { edge, .. }) => (edge.chance_to_hit(target), edge.critical_chance()),
            _ => (success_chance(target), critical_chance(target)),
        }
    }
}

/// The least bonus that makes a failed roll succeed. A critical failure stands, whatever he pays.
pub fn shortfall(roll: SuccessRoll) -> Option<i32> {
    /// Past this, nobody could afford to make a roll good.
    const MOST_BOUGHT: i32 = 20;
    let enough = |&bonus: &i32| with_bonus(roll, bonus).success;
    (1..=MOST_BOUGHT).find(enough).filter(|_| !roll.success && !roll.critical)
}

impl Fighter<'_> {
    pub(super) fn can_buy_bonuses(&self) -> bool {
        self.table.options.iter().any(|option| option.roll_bonus().is_some())
    }

    /// The bonuses that his table sells for the first roll of `act`, by their places among his options.
    pub fn bonuses_for(&self, act: &ActionCost) -> Vec<(u8, RollBonus)> {
        let is_rolled = |exertion: &&Exertion| exertion.has_roll() && **exertion != Exertion::Climb;
        let Some(&exertion) = act.exertions.iter().find(is_rolled) else { return Vec::new() };
        let occasion = self.occasion(exertion.into(), act);
        let options = (0..=u8::MAX).zip(&self.table.options);
        let bonuses = options.filter_map(|(place, option)| Some((place, option.roll_bonus()?)));
        bonuses
            .filter(|(_, bonus)| self.table.is_among(bonus.events, exertion.into(), &occasion))
            .collect()
    }

    /// The option of a purchase, at its whole price.
    pub fn option_bought(&self, purchase: Purchase) -> Option<FatigueOption> {
        let option = self.option(purchase.option).filter(|option| option.roll_bonus().is_some());
        option.map(|option| option.times(purchase.times))
    }

    /// Every state that paying for `purchase` can leave him in.
    pub fn forecast_purchase(&self, purchase: Purchase) -> Outcomes {
        let now = Outcomes::certain(self.fatigue_state());
        let Some(option) = self.option_bought(purchase) else { return now };
        self.table.after_one(now, &option.transition, &Occasion::default())
    }

    /// Whether he can pay for each of `purchases` in turn, and then for `act` itself.
    pub(super) fn can_afford(
        &self,
        purchases: impl IntoIterator<Item = Purchase>,
        act: &ActionCost,
    ) -> bool {
        let mut state = self.fatigue_state();
        for purchase in purchases {
            let option = self.option_bought(purchase);
            let Some(option) = option.filter(|option| option.is_open(self.table, &state)) else {
                return false;
            };
            option.pay(self.table, &mut state);
        }
        self.with_fatigue(&self.fatigue_at(&state)).fp_to_pay(act).is_some()
    }

    /// For each bonus on sale for `act`, the most of it that he can afford.
    pub fn largest_purchases(&self, act: &ActionCost) -> Vec<Purchase> {
        let largest = |(option, bonus): (u8, RollBonus)| {
            let times = 1..=bonus.times_for(LARGEST_SHORTFALL).min(bonus.most_times);
            let mut purchases = times.rev().map(|times| Purchase::new(option, bonus, times));
            purchases.find(|&purchase| self.can_afford([purchase], act))
        };
        self.bonuses_for(act).into_iter().filter_map(largest).collect()
    }

    /// What he can buy for `roll` as it stands, and would be the better for.
    pub(super) fn purchases_for(&self, roll: &RollInProgress) -> Vec<Purchase> {
        let target = roll.target();
        let odds = |target| roll.stake.odds(target);
        let purchase = |(option, bonus): (u8, RollBonus)| {
            let times = match roll.result() {
                None if bonus.after || odds(target) == odds(target + bonus.bonus) => return None,
                None => 1,
                Some(_) if !bonus.after => return None,
                Some(failed) => bonus.times_for(shortfall(failed)?),
            };
            let is_new = roll.bought.iter().all(|bought| bought.option != option);
            (is_new && times <= bonus.most_times).then(|| Purchase::new(option, bonus, times))
        };
        let is_affordable = |&next: &Purchase| {
            self.can_afford(roll.bought.iter().copied().chain([next]), &roll.act)
        };
        self.bonuses_for(&roll.act).into_iter().filter_map(purchase).filter(is_affordable).collect()
    }
}

impl Purchase {
    pub fn new(option: u8, bonus: RollBonus, times: i32) -> Self {
        Self { option, times, bonus: times * bonus.bonus, after: bonus.after }
    }

    /// The chance of making a roll against `target`, if he buys this much whenever it would help.
    pub fn chance_against(self, target: i32) -> f32 {
        if !self.after {
            return success_chance(target + self.bonus);
        }
        let can_be_saved =
            |roll: &SuccessRoll| shortfall(*roll).is_some_and(|short| short <= self.bonus);
        let rolls: Vec<_> = ThreeD6::all_rolls(target).collect();
        let made = rolls.iter().filter(|roll| roll.success || can_be_saved(roll));
        made.count() as f32 / rolls.len() as f32
    }
}
