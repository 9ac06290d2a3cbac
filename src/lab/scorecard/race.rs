//! Finds the best of many rules with few bouts, by dropping the worst after each of several heats.

use super::arm::{Arm, ScoredRule};
use super::fight_test::FightTest;
use super::goals::{Goals, WordedGoal};
use super::score::Score;
use crate::lab::{Batch, RunProgress, StopCondition, Variant, VariantStats};

/// Each heat brings a candidate's bouts up to this share of a full batch.
const HEATS: [f64; 4] = [0.05, 0.15, 0.45, 1.0];
const FEWEST_BOUTS: u64 = 10;
/// One candidate in this many goes on to the next heat.
const THINNING: usize = 3;
const FEWEST_KEPT: usize = 4;
/// Before the last heat, a candidate is judged as if he had been unlucky by half his margin.
const BENEFIT_OF_DOUBT: f64 = 0.5;

/// One choice of settings, and how it did in the last heat that it ran.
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
    pub fn loss(&self, goals: &Goals, benefit_of_doubt: f64) -> f64 {
        let misses = || {
            self.scores
                .iter()
                .zip(&goals.list)
                .map(|(score, goal)| score.miss(&goal.goal, benefit_of_doubt))
        };
        let worst = misses().reduce(f64::max).unwrap_or(f64::INFINITY);
        if worst > 0.0 && worst.is_finite() {
            misses().map(|miss| miss.max(0.0)).sum()
        } else {
            worst
        }
    }
}

pub(super) struct Race<'a> {
    pub goals: &'a Goals,
    pub seed: u64,
    /// How many bouts a candidate has played by the end of the last heat.
    pub bouts: u64,
    /// Whether every candidate runs every heat, which is what the race is measured against.
    pub keeps_all: bool,
    pub progress: &'a RunProgress,
}

/// A candidate who is still in the race.
struct Runner {
    candidate: Candidate,
    /// For each fight, its test and the figures of each of that test's variants.
    fights: Vec<(FightTest, Vec<VariantStats>)>,
}

impl Race<'_> {
    /// The `candidates` that can be played, best first. Of two that do alike, the earlier stays ahead.
    pub async fn run(&self, candidates: Vec<Candidate>) -> Vec<Candidate> {
        self.progress.plan_for(self.bouts_for(candidates.len()));
        let mut runners = Vec::new();
        for candidate in candidates.into_iter().take_while(|_| !self.progress.is_cancelled()) {
            runners.extend(self.runner(candidate));
            crate::platform::tasks::let_window_draw().await;
        }
        let mut dropped = Vec::new();
        let mut with_no_rule = vec![None; self.goals.fights.0.len()];
        for (heat, bouts) in self.heats().into_iter().enumerate() {
            for runner in &mut runners {
                self.advance(runner, bouts, &mut with_no_rule).await;
            }
            let is_last = heat + 1 == HEATS.len() || self.progress.is_cancelled();
            let doubt = if is_last { 0.0 } else { BENEFIT_OF_DOUBT };
            let loss = |runner: &Runner| runner.candidate.loss(self.goals, doubt);
            runners.sort_by(|one, other| loss(one).total_cmp(&loss(other)));
            let kept = if is_last { 0 } else { self.kept_of(runners.len()) };
            dropped.splice(..0, runners.drain(kept..).map(|runner| runner.candidate));
        }
        dropped.retain(|candidate| !candidate.scores.is_empty());
        dropped
    }

    fn heats(&self) -> [u64; HEATS.len()] {
        HEATS.map(|share| ((self.bouts as f64 * share) as u64).max(FEWEST_BOUTS).min(self.bouts))
    }

    fn kept_of(&self, runners: usize) -> usize {
        if self.keeps_all { runners } else { (runners / THINNING).max(FEWEST_KEPT).min(runners) }
    }

    /// About how many bouts a race of so many `runners` takes.
    fn bouts_for(&self, mut runners: usize) -> u64 {
        let arms = self.goals.fights.0.iter().flat_map(|(_, arms)| arms);
        let arms = arms.filter(|&&arm| arm != Arm::NoRule).count() as u64;
        let mut total = 0;
        let mut so_far = 0;
        for bouts in self.heats() {
            total += runners as u64 * arms * (bouts - so_far);
            so_far = bouts;
            runners = self.kept_of(runners);
        }
        total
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

    /// Plays him up to so many `bouts`. Each fight is played `with_no_rule` only once, for all runners.
    async fn advance(
        &self,
        runner: &mut Runner,
        bouts: u64,
        with_no_rule: &mut [Option<VariantStats>],
    ) {
        for (fight, (test, stats)) in runner.fights.iter_mut().enumerate() {
            let has_no_rule_first = self.goals.fights.0[fight].1[0] == Arm::NoRule;
            for (place, (variant, own)) in test.variants.iter().zip(stats).enumerate() {
                if place == 0 && has_no_rule_first {
                    let shared = with_no_rule[fight].get_or_insert_with(|| own.clone());
                    self.play_up_to(bouts, variant, shared).await;
                    own.clone_from(shared);
                } else {
                    self.play_up_to(bouts, variant, own).await;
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
