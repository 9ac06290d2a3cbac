//! Follows the chance of every state of a [`Drill`] through a fight.

use std::collections::HashMap;

use enum_map::EnumMap;
use foldhash::fast::FixedState;
use serde::Serialize;

use super::drill::{Capability, Drill, DrillState, Phase};
use crate::combat::success_chance;
use crate::content::{Problem, Problems};
use crate::stats::thousands;

/// What a point of penalty takes off the chance to hit on a d20.
const D20_STEP: f64 = 0.05;
/// A state less likely than this is not followed further.
const NEGLIGIBLE_CHANCE: f64 = 1e-12;
/// These bound the memory and the time that a fight takes to work out.
const MOST_BRANCHES: u64 = 5_000_000;
const MOST_STEPS: u64 = 1_000_000_000;

/// How a fight goes, at some number of defences a round.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FightOdds {
    pub defences_a_round: u32,
    /// The share of the fight's turns in which he does not attack.
    pub turns_lost: f64,
    /// The mean change in his chance to hit in a round. A lost turn is a miss.
    pub hits_3d6: f64,
    /// The same on a d20, for a fighter who when fresh hits as often.
    pub hits_d20: f64,
    /// The mean modifier to the defences that he rolls. With none, it is to the first that he would.
    pub defence_penalty: f64,
    /// The share of the attacks on him that he cannot defend against.
    pub defences_lost: f64,
    /// The chance that he is tired at the end of each round.
    pub tired_after: Vec<f64>,
    /// The chance that he is spent then.
    pub spent_after: Vec<f64>,
}

/// The states that have been met so far, numbered, and where each phase leads from them.
pub struct FightModel<'a> {
    drill: &'a Drill<'a>,
    numbers: HashMap<DrillState, usize, FixedState>,
    nodes: Vec<Node>,
    branches: u64,
    steps: u64,
}

struct Node {
    state: DrillState,
    ability: Capability,
    /// Worked out when first needed.
    next: EnumMap<Phase, Option<Box<[(usize, f64)]>>>,
}

impl<'a> FightModel<'a> {
    pub fn new(drill: &'a Drill<'a>) -> Self {
        let mut model =
            Self { drill, numbers: HashMap::default(), nodes: Vec::new(), branches: 0, steps: 0 };
        model.number(drill.fresh());
        model
    }

    pub fn fight(&mut self, defences_a_round: u32, rounds: u32) -> Result<FightOdds, Problems> {
        let skill = self.drill.sheet().attacks[0].skill;
        let dodge = self.drill.sheet().dodge;
        let fresh_hit = f64::from(success_chance(skill));
        let on_3d6 = |target: i32| f64::from(success_chance(target));
        let on_d20 =
            |target: i32| (fresh_hit + f64::from(target - skill) * D20_STEP).clamp(0.0, 1.0);
        let a_round = 1.0 / f64::from(rounds);
        let an_attack = a_round / f64::from(defences_a_round.max(1));

        let mut odds = FightOdds { defences_a_round, ..FightOdds::default() };
        let mut chances = vec![1.0];
        self.advance(&mut chances, Phase::FightStart)?;
        for _ in 0..rounds {
            self.advance(&mut chances, Phase::TurnStart)?;
            let hits = |on_dice: &dyn Fn(i32) -> f64| {
                self.mean(&chances, |able| able.attacks * on_dice(able.attack_target) - fresh_hit)
            };
            odds.hits_3d6 += a_round * hits(&on_3d6);
            odds.hits_d20 += a_round * hits(&on_d20);
            odds.turns_lost += a_round * self.mean(&chances, |able| 1.0 - able.attacks);
            self.advance(&mut chances, Phase::Maneuver)?;
            self.advance(&mut chances, Phase::TurnEnd)?;

            let mut weigh_defence = |model: &Self, chances: &[f64]| {
                let modifier =
                    |able: Capability| able.dodge_target.map_or(0, |target| target - dodge).into();
                odds.defence_penalty += an_attack * model.mean(chances, modifier);
                odds.defences_lost +=
                    an_attack * model.mean(chances, |able| able.dodge_target.is_none().into());
            };
            if defences_a_round == 0 {
                weigh_defence(self, &chances);
            }
            for _ in 0..defences_a_round {
                self.advance(&mut chances, Phase::Attacked)?;
                weigh_defence(self, &chances);
                self.advance(&mut chances, Phase::Defence)?;
            }

            self.advance(&mut chances, Phase::RoundEnd)?;
            odds.tired_after.push(self.mean(&chances, |able| able.is_tired.into()));
            odds.spent_after.push(self.mean(&chances, |able| able.is_spent.into()));
        }
        odds.defence_penalty /= (1.0 - odds.defences_lost).max(NEGLIGIBLE_CHANCE);
        Ok(odds)
    }

    fn mean(&self, chances: &[f64], figure: impl Fn(Capability) -> f64) -> f64 {
        self.nodes.iter().zip(chances).map(|(node, chance)| chance * figure(node.ability)).sum()
    }

    /// Replaces the `chances` of each state with those after `phase`.
    fn advance(&mut self, chances: &mut Vec<f64>, phase: Phase) -> Result<(), Problems> {
        let mut after = Vec::new();
        self.steps += chances.len() as u64;
        for (from, &chance) in chances.iter().enumerate() {
            if chance < NEGLIGIBLE_CHANCE {
                continue;
            }
            self.work_out(from, phase);
            after.resize(self.nodes.len(), 0.0);
            for &(to, share) in self.nodes[from].next[phase].iter().flatten() {
                after[to] += chance * share;
                self.steps += 1;
            }
            if self.branches > MOST_BRANCHES || self.steps > MOST_STEPS {
                return Err(too_many_ways());
            }
        }
        *chances = after;
        Ok(())
    }

    fn work_out(&mut self, from: usize, phase: Phase) {
        if self.nodes[from].next[phase].is_none() {
            let next = self.drill.after(&self.nodes[from].state, phase).into_iter();
            let possible = next.filter(|&(_, chance)| chance > 0.0);
            let next: Box<[_]> = possible.map(|(to, chance)| (self.number(to), chance)).collect();
            self.branches += next.len() as u64;
            self.nodes[from].next[phase] = Some(next);
        }
    }

    fn number(&mut self, state: DrillState) -> usize {
        *self.numbers.entry(state).or_insert_with_key(|state| {
            let ability = self.drill.ability(state);
            self.nodes.push(Node { state: state.clone(), ability, next: EnumMap::default() });
            self.nodes.len() - 1
        })
    }
}

fn too_many_ways() -> Problems {
    let message = format!(
        "a fight this long can go too many ways to work out exactly: the limits are {} branches and {} steps along them",
        thousands(MOST_BRANCHES),
        thousands(MOST_STEPS)
    );
    Problem::new(message).help("give fewer `--rounds`, or measure it with `winded sim`").into()
}
