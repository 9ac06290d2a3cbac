//! Exact odds for a ruleset, for those who would carry it to another game.

mod house;
mod output;

use serde::{Serialize, de::DeserializeOwned};

use self::house::TableOdds;
use crate::combat::{ActiveRule, Exertion, RestKind, Ruleset, Sheet};
use crate::dice::{Die, SuccessRoll, success_chance};
use crate::fatigue::stamina::Trigger;
use crate::fatigue::triples::{Effect, TripleResult};
use crate::fatigue::{ActionPointsRule, HouseRule, StaminaRule, TriplesRule};
use crate::table::{FatigueState, FatigueTable, Occasion, Outcomes, OwnRoll};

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
    /// All the rules together, if action points or a house rule is among them.
    #[serde(flatten)]
    pub table: Option<TableOdds>,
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
    /// The odds for the fighter on `sheet`, who attacks at `skill`.
    pub fn new(rules: &Ruleset, sheet: &Sheet, skill: i32, rounds: u32) -> Self {
        let is_on = |key| rules.fatigue.iter().any(|rule| rule.key() == key);
        let of_die = |rule: &StaminaRule, die| {
            let mut table = FatigueTable::default();
            rule.compile(
                &Sheet { stamina_die: Some(die), ..sheet.clone() },
                &rules.host,
                &mut table,
            );
            DieOdds::new(&table, die, skill, rounds)
        };
        Self {
            rules: rules.name.clone(),
            skill,
            ht: sheet.ht,
            rounds,
            stamina: settings_of(rules, StaminaRule::KEY).map(|mut rule: StaminaRule| {
                // These odds count rolls, whatever it is that calls for them.
                rule.triggers.attack = Trigger::Roll;
                Die::LADDER.map(|die| of_die(&rule, die)).into()
            }),
            triples: settings_of(rules, TriplesRule::KEY)
                .map(|rule| TripleOdds::new(&rule, rules, sheet, skill)),
            table: (is_on(HouseRule::KEY) || is_on(ActionPointsRule::KEY))
                .then(|| TableOdds::new(rules, sheet, skill, rounds)),
        }
    }
}

/// One roll of the stamina die. A spent fighter stays so.
fn roll(table: &FatigueTable, before: Outcomes) -> Outcomes {
    table.after(before, Exertion::Attack, &Occasion::default())
}

/// The states after 0, 1, 2… times so many `rolls`, for one who never rests, for as long as he may
/// not be spent.
fn until_spent(table: &FatigueTable, rolls: u32) -> impl Iterator<Item = Outcomes> {
    let next =
        move |before: &Outcomes| Some((0..rolls).fold(before.clone(), |it, _| roll(table, it)));
    std::iter::successors(Some(Outcomes::certain(table.fresh())), next)
        .take_while(|outcomes| outcomes.chance(|state| !table.is_spent(state)) > f64::EPSILON)
}

impl DieOdds {
    fn new(table: &FatigueTable, die: Die, skill: i32, rounds: u32) -> Self {
        let holds = |outcomes: Outcomes| outcomes.chance(|state| !table.is_spent(state));
        let can_fall =
            roll(table, Outcomes::certain(table.fresh())).chance(|it| table.is_tired(it)) > 0.0;
        // The sum is of a long series, and is rounded to drop the error that gathers in it.
        let mean_rolls =
            can_fall.then(|| (until_spent(table, 1).map(holds).sum::<f64>() * 1e9).round() / 1e9);
        let spent = until_spent(table, 1).skip(1).map(|outcomes| (1.0 - holds(outcomes)).max(0.0));
        let paces = ROLLS_A_ROUND.into_iter().filter(|_| can_fall);
        Self {
            die: die.sides(),
            mean_rolls,
            spent_within: spent.chain(std::iter::repeat(1.0)).take(CHARTED_ROLLS).collect(),
            paces: paces.map(|rolls| PaceOdds::new(table, rolls, skill, rounds)).collect(),
        }
    }
}

impl PaceOdds {
    fn new(table: &FatigueTable, rolls_a_round: u32, skill: i32, rounds: u32) -> Self {
        let if_attacking = |outcomes: &Outcomes, figure: &dyn Fn(i32) -> f64| {
            outcomes.mean(|it| {
                if table.is_spent(it) { 0.0 } else { figure(table.effects_at(it).actions) }
            })
        };
        let (mut mean_rounds, mut penalties) = (0.0, 0.0);
        for outcomes in until_spent(table, rolls_a_round) {
            mean_rounds += if_attacking(&outcomes, &|_| 1.0);
            penalties += if_attacking(&outcomes, &f64::from);
        }

        let fresh = f64::from(success_chance(skill));
        let on_3d6 = |penalty| f64::from(success_chance(skill + penalty));
        let on_d20 = |penalty| (fresh + f64::from(penalty) * D20_STEP).max(0.0);
        let take_turn = |state: &FatigueState| match Outcomes::certain(state.clone()) {
            spent if table.is_spent(state) => {
                table.after(spent, RestKind::Forced, &Occasion::default())
            }
            attacking => roll(table, attacking),
        };
        let (mut now, mut sums) = (Outcomes::certain(table.fresh()), [0.0; 3]);
        for _ in 0..rounds {
            sums[0] += now.chance(|state| table.is_spent(state));
            sums[1] += if_attacking(&now, &on_3d6) - fresh;
            sums[2] += if_attacking(&now, &on_d20) - fresh;
            now = (1..rolls_a_round).fold(now.then(take_turn), |now, _| roll(table, now));
        }
        let [turns_lost, hits_3d6, hits_d20] = sums.map(|sum| sum / f64::from(rounds));
        let mean_penalty = penalties / mean_rounds;
        Self { rolls_a_round, mean_rounds, mean_penalty, turns_lost, hits_3d6, hits_d20 }
    }
}

impl TripleOdds {
    fn new(rule: &TriplesRule, rules: &Ruleset, sheet: &Sheet, skill: i32) -> Self {
        // He is midway down a deep pool, so that neither end of it cuts a gain or a loss short.
        let (mut table, fp) = (FatigueTable::new(1, 0, 100), 50);
        rule.compile(sheet, &rules.host, &mut table);
        let before = Outcomes::certain(FatigueState { fp, ..table.fresh() });
        let occasion = Occasion { roll: OwnRoll::Against(skill), ..Occasion::default() };
        let chance = |of: &dyn Fn(TripleResult) -> f64| {
            SuccessRoll::all(skill).filter_map(|roll| rule.cell(roll, true)).map(of).sum::<f64>()
                / 216.0
        };
        let pass = f64::from(success_chance(sheet.ht + rule.check_bonus));
        let owes = |effect| f64::from(effect == Effect::RestOwed);
        Self {
            chance: chance(&|_| 1.0),
            check: chance(&|cell| cell.has_check().into()),
            rest_owed: chance(&|cell| {
                owes(cell.at_once)
                    .max(pass * owes(cell.if_passed) + (1.0 - pass) * owes(cell.if_failed))
            }),
            mean_fp: table
                .after(before, Exertion::Attack, &occasion)
                .mean(|it| (fp - it.fp).into()),
        }
    }
}

/// The settings of one rule, if it is on.
fn settings_of<R: DeserializeOwned>(rules: &Ruleset, key: &str) -> Option<R> {
    let rule = rules.fatigue.iter().find(|rule| rule.key() == key)?;
    serde_json::from_value(rule.settings()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Library;

    fn odds(rules: &str) -> ExactOdds {
        ExactOdds::new(
            &Library::standard().rules(rules).unwrap().ruleset().unwrap(),
            &Sheet::new("", 10, 10, 10, 10),
            12,
            10,
        )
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
