//! Exact odds for a ruleset, for those who would carry it to another game.

mod bonuses;
mod drill;
mod events;
mod fight;
mod output;

use std::sync::Arc;

use serde::{Serialize, de::DeserializeOwned};

use self::bonuses::{BonusOdds, bonus_odds};
use self::drill::Drill;
use self::events::{EventOdds, event_odds};
use self::fight::{FightModel, FightOdds};
use crate::combat::{
    Exertion, FatigueRule, Ruleset, Sheet, ThreeD6, compile_table, success_chance,
};
use crate::content::Problems;
use crate::dice::Die;
use crate::rulebook::stamina::Trigger;
use crate::rulebook::triples::{Effect, TripleResult};
use crate::rulebook::{StaminaRule, TriplesRule};
use crate::table::{FatigueState, FatigueTable, Occasion, Outcomes, OwnRoll};

/// The numbers of defences a round that are worked out.
const DEFENCES_A_ROUND: [u32; 4] = [0, 1, 2, 3];
/// How many rolls the chance of being spent is followed for.
const CHARTED_ROLLS: usize = 40;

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
    /// All the rules together.
    #[serde(flatten)]
    pub table: Option<TableOdds>,
}

#[derive(Clone, Debug, Serialize)]
pub struct TableOdds {
    pub events: Vec<EventOdds>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bonuses: Vec<BonusOdds>,
    /// How a fight goes for one who never chooses to rest.
    pub paces: Vec<FightOdds>,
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
    pub fn new(rules: &Ruleset, sheet: &Sheet, skill: i32, rounds: u32) -> Result<Self, Problems> {
        let stamina = settings_of(rules, StaminaRule::KEY).map(|rule| {
            let rules = Ruleset { fatigue: vec![Arc::new(counting_rolls(rule))], ..rules.clone() };
            let of_die = |die| {
                let sheet = Sheet { stamina_die: Some(die), ..sheet.clone() };
                DieOdds::new(&Drill::new(&rules, &sheet, skill), die, rounds)
            };
            Die::ALL.into_iter().map(of_die).collect::<Result<_, _>>()
        });
        let drill = Drill::new(rules, sheet, skill);
        let has_rules = !rules.fatigue.is_empty();
        Ok(Self {
            rules: rules.name.clone(),
            skill,
            ht: sheet.ht,
            rounds,
            stamina: stamina.transpose()?,
            triples: settings_of(rules, TriplesRule::KEY)
                .map(|rule| TripleOdds::new(&rule, rules, sheet, skill)),
            table: has_rules.then(|| TableOdds::new(&drill, rounds)).transpose()?,
        })
    }
}

impl TableOdds {
    fn new(drill: &Drill, rounds: u32) -> Result<Self, Problems> {
        let mut model = FightModel::new(drill);
        let paces = DEFENCES_A_ROUND.into_iter().map(|defences| model.fight(defences, rounds));
        Ok(Self {
            paces: paces.collect::<Result<_, _>>()?,
            events: event_odds(drill),
            bonuses: bonus_odds(drill),
        })
    }
}

/// The die as it would be if it were rolled with each attack and defence, and with nothing else. Its
/// own tables count rolls, whatever it is that calls for them.
fn counting_rolls(mut rule: StaminaRule) -> StaminaRule {
    let triggers = &mut rule.triggers;
    triggers.attack = Trigger::Roll;
    triggers.defence = Trigger::Roll;
    triggers.attacked = Trigger::Nothing;
    triggers.round_end = Trigger::Nothing;
    rule
}

/// One roll of the stamina die. A spent fighter stays so.
fn roll(table: &FatigueTable, before: Outcomes) -> Outcomes {
    table.after(before, Exertion::Attack, &Occasion::default())
}

/// The states after 0, 1, 2… times so many `rolls`, for one who never rests, for as long as he may
/// not be spent.
fn until_spent(table: &FatigueTable, rolls: u32) -> impl Iterator<Item = Outcomes> {
    let next = move |before: &Outcomes| {
        Some((0..rolls).fold(before.clone(), |outcomes, _| roll(table, outcomes)))
    };
    std::iter::successors(Some(Outcomes::certain(table.fresh())), next)
        .take_while(|outcomes| outcomes.chance(|state| !table.is_spent(state)) > f64::EPSILON)
}

impl DieOdds {
    fn new(drill: &Drill, die: Die, rounds: u32) -> Result<Self, Problems> {
        let table = drill.table();
        let holds = |outcomes: Outcomes| outcomes.chance(|state| !table.is_spent(state));
        let can_fall = roll(table, Outcomes::certain(table.fresh()))
            .chance(|state| table.is_tired(state))
            > 0.0;
        // The sum is of a long series, and is rounded to drop the error that gathers in it.
        let mean_rolls =
            can_fall.then(|| (until_spent(table, 1).map(holds).sum::<f64>() * 1e9).round() / 1e9);
        let spent = until_spent(table, 1).skip(1).map(|outcomes| (1.0 - holds(outcomes)).max(0.0));
        let mut model = FightModel::new(drill);
        let paces = DEFENCES_A_ROUND.into_iter().filter(|_| can_fall);
        let paces = paces.map(|defences| Ok(PaceOdds::new(table, &model.fight(defences, rounds)?)));
        Ok(Self {
            die: die.sides(),
            mean_rolls,
            spent_within: spent.chain(std::iter::repeat(1.0)).take(CHARTED_ROLLS).collect(),
            paces: paces.collect::<Result<_, Problems>>()?,
        })
    }
}

impl PaceOdds {
    fn new(table: &FatigueTable, fight: &FightOdds) -> Self {
        let &FightOdds { defences_a_round, turns_lost, hits_3d6, hits_d20, .. } = fight;
        let rolls_a_round = 1 + defences_a_round;
        let mut mean_rounds = 0.0;
        let mut penalties = 0.0;
        for outcomes in until_spent(table, rolls_a_round) {
            for (state, chance) in outcomes.iter().filter(|(state, _)| !table.is_spent(state)) {
                mean_rounds += chance;
                penalties += chance * f64::from(table.effects_at(state).actions);
            }
        }
        let mean_penalty = penalties / mean_rounds;
        Self { rolls_a_round, mean_rounds, mean_penalty, turns_lost, hits_3d6, hits_d20 }
    }
}

impl TripleOdds {
    fn new(rule: &TriplesRule, rules: &Ruleset, sheet: &Sheet, skill: i32) -> Self {
        // He is midway down a deep pool, so that neither end of it cuts a gain or a loss short.
        let deep_pool = Sheet { fp: 100, ..sheet.clone() };
        let fp = deep_pool.fp / 2;
        let table = compile_table(&[Arc::new(rule.clone())], &deep_pool, &rules.host);
        let before = Outcomes::certain(FatigueState { fp, ..table.fresh() });
        let occasion = Occasion {
            roll: OwnRoll::Against(skill),
            condition_modifier: sheet.fitness.bonus(&rules.host.fp),
            ..Occasion::default()
        };
        let chance = |of: &dyn Fn(TripleResult) -> f64| {
            ThreeD6::all_rolls(skill).filter_map(|roll| rule.cell(roll, true)).map(of).sum::<f64>()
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
                .mean(|state| (fp - state.fp).into()),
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
        .unwrap()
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
        let lost = spent.take(10).sum::<f64>() / 10.0;
        let d4 = dice[0].paces[0];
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
