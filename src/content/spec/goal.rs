//! What a designer wants of a rule. Goals are kept in the rule's file, and are no part of a bout.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::content::values::{KeyPath, Problem, Problems};
use crate::stats::{Measure, Unit};

pub const MAX_GOALS: usize = 20;
/// The key of a ruleset's list of goals.
pub const GOALS: &str = "goals";

/// A target for one figure of a scorecard.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Goal {
    #[serde(flatten)]
    pub scored: ScoredMeasure,
    /// The least and the most that it may be. A share is from 0 to 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(inner(range(min = -10_000, max = 10_000)))]
    pub between: Option<[f64; 2]>,
    /// The least that it may be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = -10_000, max = 10_000))]
    pub at_least: Option<f64>,
    /// The most that it may be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = -10_000, max = 10_000))]
    pub at_most: Option<f64>,
}

/// A measure in one fight, or the difference that something makes to it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ScoredMeasure {
    /// The fight: a built-in name, or a path from this file.
    pub scenario: String,
    /// Any of the lab's. A side's measure is the first side's.
    pub measure: Measure,
    /// Takes the difference from having no rule.
    #[serde(default)]
    pub change: bool,
    /// Takes the difference that this makes to the first side, under the rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effect_of: Option<Cause>,
}

/// Something about the first side, whose effect can be measured by playing with it and without.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    StartingTired,
    /// Being free to rest before the rule forces it.
    Resting,
    /// Playing to the rule, and not ignoring it.
    Gaming,
}

impl ScoredMeasure {
    pub fn is_difference(&self) -> bool {
        self.change || self.effect_of.is_some()
    }
}

impl Goal {
    /// The least and the most that the figure may be, where each is given.
    pub fn bounds(&self) -> [Option<f64>; 2] {
        self.between.map_or([self.at_least, self.at_most], |ends| ends.map(Some))
    }

    pub fn with_bounds(scored: ScoredMeasure, [least, most]: [Option<f64>; 2]) -> Self {
        match least.zip(most) {
            Some(ends) => {
                Self { scored, between: Some(ends.into()), at_least: None, at_most: None }
            }
            None => Self { scored, between: None, at_least: least, at_most: most },
        }
    }

    /// What is wrong with it, and the key to point at.
    fn fault(&self) -> Option<(&'static str, Problem)> {
        let [least, most] = self.bounds();
        let is_share = self.scored.measure.unit() == Unit::Share;
        let key_of_bound = |is_least| match self.between {
            Some(_) => "between",
            None if is_least => "at_least",
            None => "at_most",
        };
        let beyond_a_share = [(true, least), (false, most)]
            .into_iter()
            .find(|(_, bound)| is_share && bound.is_some_and(|bound| bound.abs() > 1.0));

        Some(if self.scored.change && self.scored.effect_of.is_some() {
            ("effect_of", Problem::new("a goal has `change` or `effect_of`, and not both"))
        } else if least.or(most).is_none() {
            (
                "measure",
                Problem::new("this goal has no target")
                    .help("add `between`, `at_least` or `at_most`"),
            )
        } else if self.between.is_some() && self.at_least.or(self.at_most).is_some() {
            ("between", Problem::new("a goal with `between` has no `at_least` or `at_most`"))
        } else if least.zip(most).is_some_and(|(least, most)| least > most) {
            (key_of_bound(true), Problem::new("this goal's least figure is above its most"))
        } else {
            let (is_least, _) = beyond_a_share?;
            let problem = Problem::new(format!(
                "`{}` is a share, so its target is at most 1",
                self.scored.measure.key()
            ));
            (
                key_of_bound(is_least),
                problem.help("write 0.25 for 25%, and -0.02 for a fall of 2 points"),
            )
        })
    }
}

/// Checks what a schema cannot.
pub fn check_goals(goals: &[Goal]) -> Result<(), Problems> {
    let mut problems = Problems::default();
    let path = KeyPath::of(GOALS);
    if goals.len() > MAX_GOALS {
        problems.add(
            &path.item(MAX_GOALS),
            format!("there are more goals than the limit of {MAX_GOALS}"),
        );
    }
    for (index, goal) in goals.iter().enumerate().take(MAX_GOALS) {
        if let Some((key, problem)) = goal.fault() {
            problems.add(&path.item(index).key(key), problem);
        }
    }
    problems.into_result(())
}
