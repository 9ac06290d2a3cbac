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
/// Each candidate's first bouts, as a share of a full batch. Each further step doubles them.
const FIRST_SHARE: f64 = 0.05;
const FEWEST_BOUTS: u64 = 10;
/// The most that a search plays, as a share of a full batch for every candidate.
const BUDGET_SHARE: f64 = 0.19;
/// A small race may play this many full batches, whatever share that is.
const LEAST_BUDGET: f64 = 8.0;
/// How much of its margin a figure may yet move by. A difference's margin takes no credit for the
/// shared dice, and so is about twice too wide.
const HOPE_FOR_A_FIGURE: f64 = 0.9;
const HOPE_FOR_A_DIFFERENCE: f64 = 0.5;

/// One choice of settings, and how it has done so far.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    /// For each setting, the place of its value.
    pub places: Vec<usize>,
    pub rule: ScoredRule,
    /// One for each goal, once it has run.
    pub scores: Vec<Score>,
    pub bouts: u64,
}

impl Candidate {
    /// The sum of its misses. If it has none, how near it comes to one, which is below zero.
    pub fn loss(&self, goals: &Goals) -> f64 {
        self.hopeful_loss(goals, 0.0)
    }

    /// The same, if it is lucky in the share of its bouts that is `unplayed`.
    fn hopeful_loss(&self, goals: &Goals, unplayed: f64) -> f64 {
        let miss = |(score, WordedGoal { goal, .. }): (&Score, &WordedGoal)| {
            let hope =
                if goal.scored.is_difference() { HOPE_FOR_A_DIFFERENCE } else { HOPE_FOR_A_FIGURE };
            score.miss(goal, hope * unplayed.sqrt())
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
pub(super) fn rank(candidates: &mut [Candidate], goals: &Goals, bouts: u64) {
    candidates.sort_by(|one, other| {
        let unfinished = (one.bouts < bouts).cmp(&(other.bouts < bouts));
        unfinished.then(one.loss(goals).total_cmp(&other.loss(goals)))
    });
}

pub(super) struct Race<'a> {
    pub goals: &'a Goals,
    pub seed: u64,
    /// A full batch.
    pub bouts: u64,
    /// Whether every candidate plays a full batch, which is what the race is measured against.
    pub is_exhaustive: bool,
    pub progress: &'a RunProgress,
}

/// A candidate, and the bouts that it has played.
struct Runner {
    candidate: Candidate,
    /// For each fight, its test and the figures of each of that test's variants.
    fights: Vec<(FightTest, Vec<VariantStats>)>,
}

/// For each fight, its figures with no rule after each number of bouts that a runner has reached.
/// They are played only once, for all the runners.
type WithNoRule = Vec<BTreeMap<u64, VariantStats>>;

impl Race<'_> {
    /// The `candidates` that can be played, best first.
    pub async fn run(&self, candidates: Vec<Candidate>) -> Vec<Candidate> {
        let budget = self.budget_for(candidates.len());
        let arms = self.goals.fights.0.iter().flat_map(|(_, arms)| arms);
        self.progress.plan_for(
            budget.saturating_mul(arms.filter(|&&arm| arm != Arm::NoRule).count() as u64),
        );

        let mut with_no_rule = vec![BTreeMap::new(); self.goals.fights.0.len()];
        let mut runners = Vec::new();
        for candidate in candidates.into_iter().take_while(|_| !self.progress.is_cancelled()) {
            if let Some(mut runner) = self.runner(candidate) {
                self.advance(&mut runner, &mut with_no_rule).await;
                runners.push(runner);
            }
            let_window_draw().await;
        }
        while let Some(next) = self.next_to_play(&runners, budget)
            && !self.progress.is_cancelled()
        {
            self.advance(&mut runners[next], &mut with_no_rule).await;
        }

        let mut ranked: Vec<_> = runners.into_iter().map(|runner| runner.candidate).collect();
        ranked.retain(|candidate| !candidate.scores.is_empty());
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
    fn next_to_play(&self, runners: &[Runner], budget: u64) -> Option<usize> {
        let candidates = || runners.iter().map(|runner| &runner.candidate).enumerate();
        let finished = || candidates().filter(|(_, candidate)| candidate.bouts == self.bouts);
        let unfinished = candidates().filter(|(_, candidate)| candidate.bouts < self.bouts);
        let left = budget.saturating_sub(candidates().map(|(_, candidate)| candidate.bouts).sum());
        let lacks_finalists = finished().count() < FINALISTS;

        // The last of the budget goes on finishing the leaders, and not on long shots.
        let is_closing = left < 2 * self.bouts;
        let hopes = unfinished.map(|(place, candidate)| {
            let unplayed =
                if is_closing { 0.0 } else { 1.0 - candidate.bouts as f64 / self.bouts as f64 };
            (place, [candidate.hopeful_loss(self.goals, unplayed), candidate.loss(self.goals)])
        });
        let (place, [hope, _]) = hopes
            .min_by(|(_, one), (_, other)| one.partial_cmp(other).expect("a loss is a number"))?;

        let could_win = finished().all(|(_, leader)| hope < leader.loss(self.goals));
        let can_finish = self.bouts - runners[place].candidate.bouts <= left;
        (self.is_exhaustive || lacks_finalists || (could_win && can_finish)).then_some(place)
    }

    fn runner(&self, candidate: Candidate) -> Option<Runner> {
        let tests = self.goals.fights.tests(std::slice::from_ref(&candidate.rule), None).ok()?;
        let with_no_bouts = |test: FightTest| {
            let stats =
                test.variants.iter().map(|variant| VariantStats::new(variant.setup())).collect();
            (test, stats)
        };
        Some(Runner { candidate, fights: tests.into_iter().map(with_no_bouts).collect() })
    }

    /// Plays his first bouts, or as many again as he has played.
    async fn advance(&self, runner: &mut Runner, with_no_rule: &mut WithNoRule) {
        let first = ((self.bouts as f64 * FIRST_SHARE) as u64).max(FEWEST_BOUTS);
        let bouts = (2 * runner.candidate.bouts).max(first).min(self.bouts);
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
            runner.candidate.scores =
                self.goals.list.iter().map(|goal| runner.score(goal)).collect();
            runner.candidate.bouts = bouts;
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
