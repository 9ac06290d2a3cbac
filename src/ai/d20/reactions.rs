//! Answers to any question but that of his next act.

use super::Situation;
use super::harm::{Blows, Harm, blows_of};
use crate::ai::candidate::Forecast;
use crate::combat::d20::{Hit, ReactionOffer, ReactionTrigger, Strike, StrikeWith};
use crate::combat::{ActionCost, BonusOffer, Choice, Exertion, Question, RolledDamage, Stake};

type Answers = Vec<(Choice, Forecast)>;

impl Situation<'_> {
    /// The answers to `question` with their scores, best first. There is at least one.
    pub(in crate::ai) fn ranked_reactions(&self, question: &Question) -> Vec<(Choice, f32)> {
        let answers = match question {
            Question::Reaction(offer) => {
                vec![
                    (Choice::React(false), Forecast::default()),
                    (Choice::React(true), self.of_reaction(*offer)),
                ]
            }
            Question::Bonus(offer) => self.purchases(offer),
            Question::Soak(damage) => self.soaks(damage),
            Question::Dilemma(dilemma) => {
                let forecast = |turns: f32| Forecast {
                    breath: -turns * self.turn_of(self.me),
                    ..Forecast::default()
                };
                let alternatives = dilemma.alternatives.iter().enumerate();
                alternatives
                    .map(|(pick, own)| (Choice::Pick(pick), forecast(own.idle_turns)))
                    .collect()
            }
            Question::Maneuver(_) | Question::Defence(_) => unreachable!("that is no d20 reaction"),
        };
        self.weights().ranked(answers)
    }

    fn of_reaction(&self, offer: ReactionOffer) -> Forecast {
        match offer.trigger {
            ReactionTrigger::Opportunity(Strike { target, with, .. }) => {
                let foe = self.view.fighter(target);
                let StrikeWith::Attack(attack) = with else { return Forecast::default() };
                let offence =
                    self.worth_of_blows(foe, blows_of(self.view, self.me, foe, &[attack]));
                Forecast { offence, ..self.of_cost(&ActionCost::of(Exertion::Attack)) }
            }
            ReactionTrigger::Hit(hit, index) => {
                let reaction = &self.me.creature().reactions[usize::from(index)];
                let slot = self.me.slots_for(reaction.spell_level).next().unwrap_or(0);
                let turns_it = !hit.is_critical && reaction.ac_bonus > hit.margin;
                let spared = self.worth_of_hit(hit) * if turns_it { 1.0 } else { 0.5 };
                Forecast { risk: -spared, fp: -self.price_of_slot(slot), ..Forecast::default() }
            }
        }
    }

    fn worth_of_hit(&self, Hit { strike, edge, is_critical, .. }: Hit) -> f32 {
        let attacker = self.view.fighter(strike.attacker);
        let victim = self.view.fighter(strike.target);
        let traits_used = &attacker.creature_state.turn.traits_used;
        let damage = self.view.damage_of_hit(attacker, victim, strike.with, edge, traits_used);
        let times = 1.0 + f32::from(is_critical);
        let damage = damage.map_or(0.0, |(damage, _)| victim.mean_damage_taken(&damage, times));
        self.worth_of_blows(victim, Blows { count: 1, chance: 1.0, damage, sure_damage: 0.0 })
    }

    fn purchases(&self, offer: &BonusOffer) -> Answers {
        let at_stake =
            if let Stake::Hit(hit) = offer.stake() { self.worth_of_hit(hit) } else { 0.0 };
        let purchases = offer.purchases.iter().enumerate().map(|(place, &purchase)| {
            let offence = at_stake * (offer.chance_with(purchase.bonus) - offer.chance_with(0));
            let price = self.of_outcomes(self.me, &self.me.forecast_purchase(purchase));
            (Choice::Buy(Some(place)), Forecast { offence, ..price })
        });
        [(Choice::Buy(None), Forecast::default())].into_iter().chain(purchases).collect()
    }

    /// The most, the least, and just enough to stay up.
    fn soaks(&self, damage: &RolledDamage) -> Answers {
        let me = self.me;
        let (least, most) = me.soak_range(damage).into_inner();
        let to_stay_up = (damage.through_armour - me.hp() + 1).clamp(least, most);
        let answer = |points: i32| {
            let injury = (damage.through_armour - points).min(me.hp());
            let harm = Harm { hp: injury as f32, chance_to_fell: f32::from(injury == me.hp()) };
            let breath = self.of_outcomes(me, &me.forecast_soak(points)).breath;
            (
                Choice::Soak(points),
                Forecast { health: -self.worth_of(me, harm), breath, ..Forecast::default() },
            )
        };
        [most, to_stay_up, least].map(answer).into()
    }
}
