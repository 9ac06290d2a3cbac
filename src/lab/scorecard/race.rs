//! Finds the best of many rules with few bouts. Each plays a few, and further bouts always go to
//! the one that could still turn out best.

use std::collections::BTreeMap;

use super::arm::{Arm, ScoredRule};
use super::fight_test::FightTest;
use super::goals::{Goals, WordedGoal};
use super::score::Score;
use crate::lab::{Batch, RunProgress, StopCondition, Variant, VariantStats};
use crate::platform::tasks::let_window_draw;

pub(super) const FINALISTS: usize = 3;
/// Each combination's first bouts, as a share of a full batch. Each further step doubles them.
const FIRST_SHARE: f64 = 0.05;
const FEWEST_BOUTS: u64 = 10;
/// The most that a search plays, as a share of a full batch for every combination.
const BUDGET_SHARE: f64 = 0.19;
/// A small race may play this many full batches, whatever share that is.
const LEAST_BUDGET: f64 = 8.0;
/// How much of its margin a figure is allowed to move by, in each lap of the race. The likely
/// winners are played first, and what is left of the budget goes on longer and longer shots.
const HOPE_IN_EACH_LAP: [f64; 3] = [1.0, 1.5, 2.0];
/// A difference's margin takes no credit for the shared dice, so only this share of it is real.
const REAL_SHARE_OF_A_DIFFERENCES_MARGIN: f64 = 0.65;

/// One choice of settings, and how it has done so far.
#[derive(Clone, Debug)]
pub(super) struct Combination {
    /// For each setting, the place of its value.
    pub places: Vec<usize>,
    pub rule: ScoredRule,
    /// One for each goal, once it has run.
    pub scores: Vec<Score>,
    pub bouts: u64,
}

impl Combination {
    /// The sum of its misses. If it has none, how near it comes to one, which is below zero.
    pub fn loss(&self, goals: &Goals) -> f64 {
        self.hopeful_loss(goals, 0.0)
    }

    /// The same, if each figure were to move towards its target by `hope` times its margin.
    fn hopeful_loss(&self, goals: &Goals, hope: f64) -> f64 {
        let miss = |(score, WordedGoal { goal, .. }): (&Score, &WordedGoal)| {
            let real_share =
                if goal.scored.is_difference() { REAL_SHARE_OF_A_DIFFERENCES_MARGIN } else { 1.0 };
            score.miss(goal, hope * real_share)
        };
        let misses = || self.scores.iter().zip(&goals.list).map(miss);
        match misses().reduce(f64::max) {
            Some(worst) if worst <= 0.0 => worst,
            Some(_) => misses().map(|miss| miss.max(0.0)).sum(),
            None => f64::INFINITY,
        }
    }
}

/// Puts the best first: those that have played all their `bouts`, and then the rest. Of two that do
/// alike, the earlier stays ahead.
pub(super) fn rank(combinations: &mut [Combination], goals: &Goals, bouts: u64) {
    combinations.sort_by(|one, other| {
        let unfinished = (one.bouts < bouts).cmp(&(other.bouts < bouts));
        unfinished.then(one.loss(goals).total_cmp(&other.loss(goals)))
    });
}

pub(super) struct Race<'a> {
    pub goals: &'a Goals,
    pub seed: u64,
    /// A full batch.
    pub bouts: u64,
    /// Whether every combination plays a full batch, which is what the race is measured against.
    pub is_exhaustive: bool,
    pub progress: &'a RunProgress,
}

/// A combination, and the bouts that it has played.
struct Runner {
    combination: Combination,
    /// For each fight, its test and the figures of each of that test's variants.
    fights: Vec<(FightTest, Vec<VariantStats>)>,
    /// Whether its first bouts went exactly as an earlier runner's did. What differs between them
    /// then seldom matters, so it waits for the last lap.
    is_twin: bool,
}

/// For each fight, its figures with no rule after each number of bouts that a runner has reached.
/// They are played only once, for all the runners.
type WithNoRule = Vec<BTreeMap<u64, VariantStats>>;

impl Race<'_> {
    /// The `combinations` that can be played, best first.
    pub async fn run(&self, combinations: Vec<Combination>) -> Vec<Combination> {
        let budget = self.budget_for(combinations.len());
        let arms = self.goals.fights.0.iter().flat_map(|(_, arms)| arms);
        self.progress.plan_for(
            budget.saturating_mul(arms.filter(|&&arm| arm != Arm::NoRule).count() as u64),
        );

        let mut with_no_rule = vec![BTreeMap::new(); self.goals.fights.0.len()];
        let mut runners: Vec<Runner> = Vec::new();
        for combination in combinations.into_iter().take_while(|_| !self.progress.is_cancelled()) {
            if let Some(mut runner) = self.runner(combination) {
                self.advance(&mut runner, &mut with_no_rule).await;
                runner.is_twin = runners.iter().any(|earlier| earlier.stats().eq(runner.stats()));
                runners.push(runner);
            }
            let_window_draw().await;
        }
        for lap in 0..HOPE_IN_EACH_LAP.len() {
            while let Some(next) = self.next_to_play(&runners, budget, lap)
                && !self.progress.is_cancelled()
            {
                self.advance(&mut runners[next], &mut with_no_rule).await;
            }
        }

        let mut ranked: Vec<_> = runners.into_iter().map(|runner| runner.combination).collect();
        ranked.retain(|combination| !combination.scores.is_empty());
        rank(&mut ranked, self.goals, self.bouts);
        ranked
    }

    /// The bouts that so many `runners` may play between them. Some are kept back for confirming the finalists.
    fn budget_for(&self, runners: usize) -> u64 {
        let runners = runners as f64;
        let batches =
            (runners * BUDGET_SHARE - FINALISTS as f64 - 1.0).max(LEAST_BUDGET).min(runners);
        (self.bouts as f64 * if self.is_exhaustive { runners } else { batches }) as u64
    }

    /// The runner who could still turn out best, unless none could or the `budget` is used up.
    fn next_to_play(&self, runners: &[Runner], budget: u64, lap: usize) -> Option<usize> {
        let combinations = || runners.iter().map(|runner| &runner.combination);
        let finished = || combinations().filter(|combination| combination.bouts == self.bouts);
        let must_play = self.is_exhaustive || finished().count() < FINALISTS;
        let left = budget.saturating_sub(combinations().map(|combination| combination.bouts).sum());
        let is_last_lap = lap + 1 == HOPE_IN_EACH_LAP.len();

        let may_play = |runner: &Runner| {
            let unplayed = self.bouts - runner.combination.bouts;
            unplayed > 0 && (must_play || unplayed <= left) && (is_last_lap || !runner.is_twin)
        };
        let prospects = |Runner { combination, .. }: &Runner| {
            // Only the bouts that are still to come can move a figure.
            let unplayed_share = 1.0 - combination.bouts as f64 / self.bouts as f64;
            let hope = HOPE_IN_EACH_LAP[lap] * unplayed_share.sqrt();
            [combination.hopeful_loss(self.goals, hope), combination.loss(self.goals)]
        };
        let (place, [at_best, _]) = runners
            .iter()
            .enumerate()
            .filter(|(_, runner)| may_play(runner))
            .map(|(place, runner)| (place, prospects(runner)))
            .min_by(|(_, one), (_, other)| one.partial_cmp(other).expect("a loss is a number"))?;

        let could_win = finished().all(|leader| at_best < leader.loss(self.goals));
        (must_play || could_win).then_some(place)
    }

    fn runner(&self, combination: Combination) -> Option<Runner> {
        let tests = self.goals.fights.tests(std::slice::from_ref(&combination.rule), None).ok()?;
        let with_no_bouts = |test: FightTest| {
            let stats =
                test.variants.iter().map(|variant| VariantStats::new(variant.setup())).collect();
            (test, stats)
        };
        Some(Runner {
            combination,
            fights: tests.into_iter().map(with_no_bouts).collect(),
            is_twin: false,
        })
    }

    /// Plays his first bouts, or as many again as he has played.
    async fn advance(&self, runner: &mut Runner, with_no_rule: &mut WithNoRule) {
        let first = ((self.bouts as f64 * FIRST_SHARE) as u64).max(FEWEST_BOUTS);
        let bouts = (2 * runner.combination.bouts).max(first).min(self.bouts);
        for (fight, (test, stats)) in runner.fights.iter_mut().enumerate() {
            let has_no_rule_first = self.goals.fights.0[fight].1[0] == Arm::NoRule;
            for (place, (variant, own)) in test.variants.iter().zip(stats).enumerate() {
                let is_shared = place == 0 && has_no_rule_first;
                if let Some(known) = with_no_rule[fight].get(&bouts).filter(|_| is_shared) {
                    own.clone_from(known);
                    continue;
                }
                self.play_up_to(bouts, variant, own).await;
                if is_shared {
                    with_no_rule[fight].insert(bouts, own.clone());
                }
            }
        }
        if !self.progress.is_cancelled() {
            runner.combination.scores =
                self.goals.list.iter().map(|goal| runner.score(goal)).collect();
            runner.combination.bouts = bouts;
        }
    }

    async fn play_up_to(&self, bouts: u64, variant: &Variant, stats: &mut VariantStats) {
        let first = stats.bouts();
        if first < bouts && !self.progress.is_cancelled() {
            let batch =
                Batch { seed: self.seed, first, until: StopCondition::Bouts(bouts - first) };
            stats.merge(&batch.play(std::slice::from_ref(variant), self.progress).await.stats()[0]);
        }
    }
}

impl Runner {
    fn stats(&self) -> impl Iterator<Item = &VariantStats> {
        self.fights.iter().flat_map(|(_, stats)| stats)
    }

    /// Both ends of a difference are on the same dice, though its interval takes no credit for that.
    fn score(&self, WordedGoal { wanted, .. }: &WordedGoal) -> Score {
        let (test, stats) = &self.fights[wanted.fight];
        let at = |place: usize| Score::of(&stats[place], wanted.scored.measure);
        match test.places_of(&wanted.scored, 0).map(|(before, after)| (before.map(at), at(after))) {
            Some((None, score)) => score,
            Some((Some(Score::Measured(before)), Score::Measured(after))) => {
                Score::Measured(after.minus(before))
            }
            _ => Score::DoesNotApply,
        }
    }
}
