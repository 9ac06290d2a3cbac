//! Exact odds for a ruleset, for those who would carry it to another game.

mod output;

use serde::Serialize;

use crate::combat::FatigueRule;
use crate::combat::Ruleset;
use crate::dice::{Die, SuccessRoll, success_chance};
use crate::fatigue::triples::{Effect, TripleResult};
use crate::fatigue::{StaminaRule, TriplesRule};

/// The numbers of rolls a round that are worked out.
const ROLLS_A_ROUND: [u32; 4] = [1, 2, 3, 4];
/// How many rolls the chance of being spent is followed for.
const CHARTED_ROLLS: usize = 40;
/// What a point of penalty takes off the chance to hit on a d20.
const D20_STEP: f64 = 0.05;

/// What each rule that is on does, by calculation.
#[derive(Clone, Debug, Serialize)]
pub struct ExactOdds {
    pub rules: String,
    /// The skill that 3d6 is rolled against.
    pub skill: i32,
    /// The HT that fatigue checks are rolled against.
    pub ht: i32,
    /// The length of the fight over which turns lost and hits are worked out.
    pub rounds: u32,
    /// A row for each size of die.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stamina: Option<Vec<DieOdds>>,
    /// What one physical roll risks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub triples: Option<TripleOdds>,
}

/// How one die shrinks, for a fighter who never rests.
#[derive(Clone, Debug, Serialize)]
pub struct DieOdds {
    /// The die's sides.
    pub die: u8,
    /// Rolls until he is spent, on average; none if the die cannot fall.
    pub mean_rolls: Option<f64>,
    /// The chance of being spent within 1, 2, 3… rolls.
    pub spent_within: Vec<f64>,
    /// The same in rounds, for each pace of fighting.
    pub paces: Vec<PaceOdds>,
}

/// What a die costs at some number of rolls a round. The fighter attacks once, at the start of each
/// round.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct PaceOdds {
    /// How often he rolls the die.
    pub rolls_a_round: u32,
    /// Rounds until he is spent, on average, counting the one in which he is.
    pub mean_rounds: f64,
    /// The mean penalty on his attacks until then.
    pub mean_penalty: f64,
    /// The share of the fight's turns that he loses to forced rests.
    pub turns_lost: f64,
    /// The mean change in his chance to hit in a round of the fight, on 3d6. A lost turn is a miss.
    pub hits_3d6: f64,
    /// The same on a d20, for a fighter who when fresh hits as often.
    pub hits_d20: f64,
}

/// The chances on one physical roll.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TripleOdds {
    pub chance: f64,
    /// Of a fatigue check.
    pub check: f64,
    /// Of owing rest.
    pub rest_owed: f64,
    /// FP lost on average by someone who never rests.
    pub mean_fp: f64,
}

impl ExactOdds {
    pub fn new(rules: &Ruleset, skill: i32, ht: i32, rounds: u32) -> Self {
        Self {
            rules: rules.name.clone(),
            skill,
            ht,
            rounds,
            stamina: settings_of(rules)
                .map(|rule| Die::LADDER.map(|die| DieOdds::new(&rule, die, skill, rounds)).into()),
            triples: settings_of(rules).map(|rule| TripleOdds::new(&rule, skill, ht)),
        }
    }
}

/// The chance that a die has lost each number of sizes. What is left over is the chance of being
/// spent.
struct DieSizeChances {
    fall_chances: Vec<f64>,
    chances: Vec<f64>,
}

impl DieSizeChances {
    fn starting_at(rule: &StaminaRule, die: Die) -> Self {
        let fall_chances: Vec<_> = std::iter::successors(Some(die), |die| die.smaller())
            .map(|die| rule.fall_chance(die))
            .collect();
        let mut chances = vec![0.0; fall_chances.len()];
        chances[0] = 1.0;
        Self { fall_chances, chances }
    }

    fn roll(&mut self) {
        let mut from_above = 0.0;
        for (chances, fall) in self.chances.iter_mut().zip(&self.fall_chances) {
            (*chances, from_above) = (*chances * (1.0 - fall) + from_above, *chances * fall);
        }
    }

    /// He attacks and rolls, or if spent he rests and has a d4 again. Returns the chance of that.
    fn take_turn(&mut self) -> f64 {
        let spent = (1.0 - self.not_spent()).max(0.0);
        self.roll();
        *self.chances.last_mut().expect("every die can fall to a d4") += spent;
        spent
    }

    /// The sum of a figure over each number of sizes lost, weighted by its chance.
    fn weighted_sum(&self, figure: impl Fn(usize) -> f64) -> f64 {
        self.chances.iter().enumerate().map(|(sizes, chance)| chance * figure(sizes)).sum()
    }

    fn not_spent(&self) -> f64 {
        self.chances.iter().sum()
    }
}

impl DieOdds {
    fn new(rule: &StaminaRule, die: Die, skill: i32, rounds: u32) -> Self {
        let mut sizes_lost = DieSizeChances::starting_at(rule, die);
        let mean_rolls = Some(sizes_lost.fall_chances.iter().map(|fall| fall.recip()).sum::<f64>())
            .filter(|mean| mean.is_finite());
        let spent_within = (0..CHARTED_ROLLS).map(|_| {
            sizes_lost.roll();
            (1.0 - sizes_lost.not_spent()).max(0.0)
        });
        let paces = mean_rolls
            .map(|_| ROLLS_A_ROUND.map(|rolls| PaceOdds::new(rule, die, rolls, skill, rounds)));
        Self {
            die: die.sides(),
            mean_rolls,
            spent_within: spent_within.collect(),
            paces: paces.map(Vec::from).unwrap_or_default(),
        }
    }
}

impl PaceOdds {
    fn new(rule: &StaminaRule, die: Die, rolls_a_round: u32, skill: i32, rounds: u32) -> Self {
        let penalty = |sizes| f64::from(rule.penalty(sizes));
        let mut sizes_lost = DieSizeChances::starting_at(rule, die);
        let (mut mean_rounds, mut penalties) = (0.0, 0.0);
        while sizes_lost.not_spent() > f64::EPSILON {
            mean_rounds += sizes_lost.not_spent();
            penalties += sizes_lost.weighted_sum(penalty);
            (0..rolls_a_round).for_each(|_| sizes_lost.roll());
        }

        let fresh = f64::from(success_chance(skill));
        let on_3d6 = |sizes| f64::from(success_chance(skill + rule.penalty(sizes)));
        let on_d20 = |sizes| (fresh + penalty(sizes) * D20_STEP).max(0.0);
        let mut sizes_lost = DieSizeChances::starting_at(rule, die);
        let (mut turns_lost, mut hits_3d6, mut hits_d20) = (0.0, 0.0, 0.0);
        for _ in 0..rounds {
            hits_3d6 += sizes_lost.weighted_sum(on_3d6) - fresh;
            hits_d20 += sizes_lost.weighted_sum(on_d20) - fresh;
            turns_lost += sizes_lost.take_turn();
            (1..rolls_a_round).for_each(|_| sizes_lost.roll());
        }
        let [turns_lost, hits_3d6, hits_d20] =
            [turns_lost, hits_3d6, hits_d20].map(|sum| sum / f64::from(rounds));
        let mean_penalty = penalties / mean_rounds;
        Self { rolls_a_round, mean_rounds, mean_penalty, turns_lost, hits_3d6, hits_d20 }
    }
}

impl TripleOdds {
    fn new(rule: &TriplesRule, skill: i32, ht: i32) -> Self {
        let chance = |of: &dyn Fn(TripleResult) -> f64| {
            SuccessRoll::all(skill).filter_map(|roll| rule.cell(roll, true)).map(of).sum::<f64>()
                / 216.0
        };
        let pass = f64::from(success_chance(ht + rule.check_bonus));
        let owes = |effect| f64::from(effect == Effect::RestOwed);
        Self {
            chance: chance(&|_| 1.0),
            check: chance(&|cell| cell.has_check().into()),
            rest_owed: chance(&|cell| {
                owes(cell.at_once)
                    .max(pass * owes(cell.if_passed) + (1.0 - pass) * owes(cell.if_failed))
            }),
            mean_fp: rule.mean_fp(skill, ht, true),
        }
    }
}

/// The settings of one rule, if it is on.
fn settings_of<R: FatigueRule>(rules: &Ruleset) -> Option<R> {
    let rule = rules.fatigue.iter().find(|rule| rule.key() == R::KEY)?;
    serde_json::from_value(rule.settings()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Library;

    fn odds(rules: &str) -> ExactOdds {
        ExactOdds::new(&Library::standard().rules(rules).unwrap().ruleset().unwrap(), 12, 10, 10)
    }

    #[test]
    fn a_d6_spends_four_of_its_ten_rounds_at_minus_one() {
        let pace = odds("stamina-die").stamina.unwrap()[1].paces[0];
        assert!((pace.mean_rounds - 10.0).abs() < 1e-9 && (pace.mean_penalty + 0.4).abs() < 1e-9);
    }

    #[test]
    fn a_lost_turn_counts_as_a_miss_so_that_a_smaller_die_costs_more() {
        let dice = odds("stamina-die").stamina.unwrap();
        // A d4 is spent in round n + 1 with a quarter of the chance that it attacks in round n.
        let spent = std::iter::successors(Some(0.0), |spent| Some((1.0 - spent) / 4.0));
        let (lost, d4) = (spent.take(10).sum::<f64>() / 10.0, dice[0].paces[0]);
        assert!((d4.turns_lost - lost).abs() < 1e-9);
        assert!(
            (d4.hits_3d6 + lost * 160.0 / 216.0).abs() < 1e-6
                && (d4.hits_d20 - d4.hits_3d6).abs() < 1e-6
        );
        assert!(dice.iter().map(|die| die.paces[0].hits_3d6).is_sorted());
    }

    #[test]
    fn two_rolls_a_round_spend_a_d4_in_seven_rounds_of_sixteen() {
        assert!(
            (odds("stamina-die").stamina.unwrap()[0].paces[1].mean_rounds - 16.0 / 7.0).abs()
                < 1e-9
        );
    }

    #[test]
    fn at_skill_12_and_ht_10_three_rolls_in_216_owe_rest() {
        // The 5s miss and owe at once; the 2s, 3s, 4s and 6s owe on half their checks.
        assert!((odds("triples").triples.unwrap().rest_owed - 3.0 / 216.0).abs() < 1e-9);
    }
}
