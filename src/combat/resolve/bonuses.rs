//! The roll of an act, which stops wherever the fighter can buy a bonus for it.

use smallvec::SmallVec;

use super::{PendingRoll, Resolver, rolling::Throw};
use crate::combat::{
    ActionCost, BonusOffer, Event, FighterId, Purchase, Question, Stake, TargetSum, with_bonus,
};
use crate::dice::SuccessRoll;

/// A roll that is waiting for him to say whether he pays. Nothing of it is logged until he has.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::combat) struct RollInProgress {
    pending: PendingRoll,
    throw: Option<Throw>,
    pub stake: Stake,
    /// What he has still to pay for the act itself.
    pub act: ActionCost,
    pub bought: SmallVec<[Purchase; 2]>,
}

impl RollInProgress {
    pub fn who(&self) -> FighterId {
        self.pending.who
    }

    fn bonus(&self) -> i32 {
        self.bought.iter().map(|purchase| purchase.bonus).sum()
    }

    pub fn target(&self) -> i32 {
        self.pending.number() + self.bonus()
    }

    pub fn result(&self) -> Option<SuccessRoll> {
        self.throw.map(|throw| self.judge(throw))
    }

    fn judge(&self, throw: Throw) -> SuccessRoll {
        with_bonus(throw.result, self.bonus())
    }
}

impl Resolver<'_, '_> {
    /// Makes a roll, and plays out what rides on it.
    pub(super) fn roll_for(&mut self, stake: Stake, pending: PendingRoll) {
        let who = pending.who;
        let fighter = self.fighter(who);
        let Some(exertion) = pending.exertion.filter(|_| fighter.can_buy_bonuses()) else {
            let result = self.roll(pending);
            return self.follow_roll(who, stake, result);
        };
        let plain = ActionCost { is_missile: pending.is_missile, ..ActionCost::of(exertion) };
        let act = match stake {
            Stake::Defence(_, defence) => fighter.defence_cost(defence),
            Stake::Spell { spell, .. } => {
                ActionCost { fp: fighter.sheet.spells[usize::from(spell)].cost, ..plain }
            }
            Stake::Attack(_) | Stake::Feint { .. } | Stake::Hit(_) => {
                ActionCost { has_extra_effort: pending.has_extra_effort, ..plain }
            }
        };
        self.offer_bonus(RollInProgress {
            pending,
            throw: None,
            stake,
            act,
            bought: SmallVec::new(),
        });
    }

    /// Asks him, if there is anything to buy. Otherwise the roll goes on.
    pub(super) fn offer_bonus(&mut self, mut roll: RollInProgress) {
        if !self.is_fighting(roll.who()) {
            return;
        }
        let fighter = self.fighter(roll.who());
        // The rules may have been changed since he chose.
        if !fighter.can_afford(roll.bought.iter().copied(), &roll.act) {
            roll.bought.clear();
        }
        let purchases = fighter.purchases_for(&roll);
        if purchases.is_empty() {
            self.go_on_with_roll(roll);
        } else {
            self.bout.question = Some(Question::Bonus(Box::new(BonusOffer { roll, purchases })));
        }
    }

    pub(super) fn answer_offer(&mut self, offer: BonusOffer, place: Option<usize>) {
        let BonusOffer { mut roll, purchases } = offer;
        match place {
            Some(place) => {
                roll.bought.push(purchases[place]);
                self.offer_bonus(roll);
            }
            None => self.go_on_with_roll(roll),
        }
    }

    fn go_on_with_roll(&mut self, mut roll: RollInProgress) {
        let Some(throw) = roll.throw else {
            roll.throw = Some(self.throw(&roll.pending));
            return self.offer_bonus(roll);
        };
        let who = roll.who();
        let result = roll.judge(throw);
        let RollInProgress { mut pending, stake, bought, .. } = roll;
        let fighter = self.fighter(who);
        let prices = bought
            .into_iter()
            .filter_map(|purchase| Some((purchase, fighter.option_bought(purchase)?.transition)));
        let prices: Vec<_> = prices.collect();
        for (purchase, price) in &prices {
            pending.target.add_from(&price.name, purchase.bonus);
            pending.bought_after += if purchase.after { purchase.bonus } else { 0 };
        }
        self.report_roll(pending, Throw { result, ..throw }, |resolver| {
            for (Purchase { bonus, after, .. }, price) in prices {
                let name = price.name.clone();
                resolver.bout.record(Event::BonusBought { who, name, bonus, after });
                resolver.bout.queue_transition(resolver.reference(who), price);
            }
        });
        self.follow_roll(who, stake, result);
    }

    fn follow_roll(&mut self, who: FighterId, stake: Stake, roll: SuccessRoll) {
        match stake {
            Stake::Attack(blow) => self.follow_attack(blow, roll),
            Stake::Defence(blow, defence) => self.follow_defence(blow, defence, roll),
            Stake::Feint { foe } => self.follow_feint(who, foe, roll),
            Stake::Spell { target, spell } => self.follow_casting(who, target, spell, roll),
            Stake::Hit(hit) => self.follow_roll_to_hit(hit, roll),
        }
    }
}
