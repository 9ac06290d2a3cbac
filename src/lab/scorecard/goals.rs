//! Checks a rule against its designer's goals, and words the answers.

use super::arm::ScoredRule;
use super::fight_test::{FightTest, Fights, Wanted};
use super::lines::ScorecardLine;
use super::score::Score;
use crate::content::{Cause, Design, Goal, Problems, ScoredMeasure};
use crate::lab::comparison::MIN_BOUTS_FOR_VERDICT;
use crate::lab::{Batch, Experiment, Results, RunProgress};
use crate::stats::Unit;

/// Goals, and the fights that they are about.
#[derive(Clone, Debug, Default)]
pub struct Goals {
    pub(super) list: Vec<WordedGoal>,
    pub(super) fights: Fights,
}

#[derive(Clone, Debug)]
pub(super) struct WordedGoal {
    pub goal: Goal,
    pub wanted: Wanted,
    /// What its figure is called.
    pub name: String,
}

/// How a rule did on one goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GoalResult {
    pub score: Score,
    /// `None` where the bouts cannot tell.
    pub is_met: Option<bool>,
}

impl GoalResult {
    pub(super) fn new(goal: &Goal, score: Score, bouts: u64) -> Self {
        Self { score, is_met: score.meets(goal).filter(|_| bouts >= MIN_BOUTS_FOR_VERDICT) }
    }

    pub fn verdict(self) -> &'static str {
        match self.is_met {
            Some(true) => "Met",
            Some(false) => "Not met",
            None => "Cannot tell",
        }
    }
}

impl Goals {
    /// Each goal comes with its fight. One that is on any of `lines` goes by that line's name.
    pub fn new(goals: Vec<(Goal, Design)>, lines: &[ScorecardLine]) -> Self {
        let mut fights = Fights::default();
        let worded = |(goal, fight): (Goal, Design)| WordedGoal {
            wanted: fights.want(&goal.scored, &fight),
            name: name_of_figure(&goal.scored, &fight, lines),
            goal,
        };
        Self { list: goals.into_iter().map(worded).collect(), fights }
    }

    /// Plays `batch` in each fight. If it is cancelled, a fight that was not reached tells nothing.
    pub(super) async fn check(
        &self,
        rules: &[ScoredRule],
        batch: Batch,
        progress: &RunProgress,
    ) -> Result<Vec<Vec<GoalResult>>, Problems> {
        let tests = self.fights.tests(rules, None)?;
        let variants: usize = tests.iter().map(|test| test.variants.len()).sum();
        progress.plan_for(batch.expected_bouts().saturating_mul(variants as u64));
        let mut played = Vec::new();
        for test in &tests {
            played.push(batch.play(&test.variants, progress).await);
        }
        let played: Vec<_> = played.iter().collect();
        Ok((0..rules.len()).map(|rule| self.results(&tests, &played, rule, 1)).collect())
    }

    /// Reports on `rule` again and again as more bouts are played, until every goal is decided or
    /// the `most_bouts` have been played.
    pub async fn follow(
        &self,
        rule: &ScoredRule,
        seed: u64,
        most_bouts: u64,
        progress: &RunProgress,
        report: impl Fn(Vec<GoalResult>),
    ) -> Result<(), Problems> {
        const FIRST_LOOK: u64 = 50;

        let doubling = std::iter::successors(Some(FIRST_LOOK), |bouts| Some(bouts * 2));
        let looks: Vec<_> =
            doubling.take_while(|&bouts| bouts < most_bouts).chain([most_bouts]).collect();
        let tests = self.fights.tests(std::slice::from_ref(rule), None)?;
        let begin =
            |test: &FightTest| Experiment::with_plain_intervals(test.variants.clone(), seed);
        let mut experiments: Vec<_> = tests.iter().map(begin).collect();
        let mut undecided: Vec<_> = (0..tests.len()).collect();
        for &bouts in &looks {
            for &fight in &undecided {
                let more = bouts - experiments[fight].results().bouts();
                experiments[fight].advance(more, progress).await;
            }
            if undecided.is_empty() || progress.is_cancelled() {
                break;
            }
            let played: Vec<_> = experiments.iter().map(Experiment::results).collect();
            let results = self.results(&tests, &played, 0, looks.len());
            let is_open = |result: &GoalResult| {
                result.is_met.is_none() && result.score != Score::DoesNotApply
            };
            undecided.retain(|&fight| {
                self.list
                    .iter()
                    .zip(&results)
                    .any(|(goal, result)| goal.wanted.fight == fight && is_open(result))
            });
            report(results);
        }
        Ok(())
    }

    /// The intervals allow for the number of `looks` at which a run might have stopped.
    fn results(
        &self,
        tests: &[FightTest],
        played: &[&Results],
        rule: usize,
        looks: usize,
    ) -> Vec<GoalResult> {
        let result = |WordedGoal { goal, wanted, .. }: &WordedGoal| {
            let results = played[wanted.fight];
            let score = match tests[wanted.fight].score(results, &wanted.scored, rule) {
                Score::Measured(estimate) => Score::Measured(estimate.picked_from(looks)),
                other => other,
            };
            GoalResult::new(goal, score, results.bouts())
        };
        self.list.iter().map(result).collect()
    }
}

impl WordedGoal {
    /// "Rounds between breathers: between 4 and 6".
    pub fn in_words(&self) -> String {
        format!("{}: {}", self.name, target_in_words(&self.goal))
    }

    /// "Met. Rounds between breathers: between 4 and 6. It is 5.10 ±0.20."
    pub fn describe(&self, result: GoalResult) -> String {
        let figure = match result.score {
            Score::Measured(estimate) if self.goal.scored.is_difference() => {
                format!("It is {}", self.goal.scored.measure.unit().signed(estimate))
            }
            Score::Measured(_) => format!("It is {}", result.score.text(&self.goal.scored)),
            Score::Never => "Nobody stopped for breath".into(),
            Score::DoesNotApply => "This rule gives it nothing to measure".into(),
        };
        format!("{}. {}. {figure}.", result.verdict(), self.in_words())
    }
}

/// The name of the line that `scored` is on, or else one that says all about it.
pub fn name_of_figure(scored: &ScoredMeasure, fight: &Design, lines: &[ScorecardLine]) -> String {
    if let Some(line) = lines.iter().find(|line| line.scored == *scored) {
        return line.name.clone();
    }
    let scenario = fight.scenario();
    let side = scenario.sides.first().map_or("", |side| &side.name);
    let difference = match scored.effect_of {
        Some(Cause::StartingTired) => ", as starting tired changes it",
        Some(Cause::Resting) => ", as resting changes it",
        Some(Cause::Gaming) => ", as gaming the rule changes it",
        None if scored.change => ", as the rule changes it",
        None => "",
    };
    format!("{} in “{}”{difference}", scored.measure.title_for(side), scenario.name)
}

/// "between 4 and 6", "at most 25%", "at least −2 points".
pub fn target_in_words(goal: &Goal) -> String {
    let is_difference = goal.scored.is_difference();
    let (scale, suffix) = match goal.scored.measure.unit() {
        Unit::Share if is_difference => (100.0, " points"),
        Unit::Share => (100.0, "%"),
        Unit::Number => (1.0, ""),
    };
    let number = |bound: f64| {
        let sign = if is_difference && bound > 0.0 { "+" } else { "" };
        // A share such as 0.07 is not exact, and adding zero turns a negative zero into a plain one.
        format!("{sign}{}", (bound * scale * 1e6).round() / 1e6 + 0.0).replace('-', "−")
    };
    match goal.bounds().map(|bound| bound.map(number)) {
        [Some(least), Some(most)] => format!("between {least} and {most}{suffix}"),
        [Some(least), None] => format!("at least {least}{suffix}"),
        [None, most] => format!("at most {}{suffix}", most.unwrap_or_default()),
    }
}
