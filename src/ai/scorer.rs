//! Rates candidates: each forecast as a doctrine weighs it, plus what a network has learned.

use super::candidate::{Candidate, Forecast};
use super::learned::{Network, TurnInputs};

/// The turns of ordinary fighting that 1 of the network's rating stands for.
pub const TURNS_PER_RATING: f32 = 0.25;
/// A candidate this many turns behind the best is dropped, whatever a network might make of it.
const SENSIBLE_MARGIN: f32 = 2.0;

/// What the parts of a forecast count for. Those that are not here count for 1.
#[derive(Debug, Clone, Copy)]
pub struct Weights {
    pub caution: f32,
    pub pacing: f32,
    pub attrition: f32,
    pub thrift: f32,
}

impl Weights {
    pub fn rate(&self, forecast: &Forecast) -> f32 {
        forecast.offence + forecast.setup + forecast.position + forecast.health
            - self.caution * forecast.risk
            + self.attrition * forecast.attrition
            + self.pacing * forecast.breath
            + self.thrift * forecast.fp
    }

    /// The `answers` with their scores, best first.
    pub fn ranked<C>(&self, answers: impl IntoIterator<Item = (C, Forecast)>) -> Vec<(C, f32)> {
        let answers = answers.into_iter();
        let mut ranked: Vec<_> =
            answers.map(|(choice, forecast)| (choice, self.rate(&forecast))).collect();
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        ranked
    }

    /// Scores `candidates`, and drops those that are far behind the best legal one.
    pub fn score<A>(
        &self,
        candidates: &mut Vec<Candidate<A>>,
        is_legal: impl Fn(&Candidate<A>) -> bool,
    ) {
        for candidate in candidates.iter_mut() {
            candidate.score = self.rate(&candidate.forecast);
        }
        while let Some(best) = highest(candidates.iter().map(|candidate| candidate.score)) {
            if is_legal(&candidates[best]) {
                let least = candidates[best].score - SENSIBLE_MARGIN;
                candidates.retain(|candidate| candidate.score >= least);
                return;
            }
            candidates.swap_remove(best);
        }
    }
}

/// Adds to each score what `network` makes of the candidate's `inputs`.
pub fn add_correction<A>(candidates: &mut [Candidate<A>], inputs: &TurnInputs, network: &Network) {
    for (candidate, rating) in candidates.iter_mut().zip(inputs.ratings(network)) {
        candidate.score += TURNS_PER_RATING * rating;
    }
}

/// The position of the highest of `scores`, or of the first of equals.
pub fn highest(scores: impl Iterator<Item = f32>) -> Option<usize> {
    let best = scores.enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map(|(index, _)| index)
}
