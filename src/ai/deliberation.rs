//! The one way in which a maneuver is chosen, in play and in training.

use super::candidate::Candidate;
use super::learned::{Network, TurnInputs};
use super::scorer::{Weights, add_correction, highest};
use super::{noise::Noise, objective::Objective};
use crate::combat::Choice;

/// In play, a candidate this many turns behind another is taken about a third as often.
const PLAY_TEMPERATURE: f32 = 0.08;
/// A candidate this many times the temperature behind the best is never taken.
const NEAR_BEST: f32 = 6.0;

/// How a fighter picks among his candidates.
#[derive(Clone, Copy)]
pub struct Chooser<'a> {
    /// What he has learned, if anything.
    pub network: Option<&'a Network>,
    pub temperature: f32,
    pub noise: Noise,
}

/// What a host game tells the AI of one fighter's turn.
pub trait HostTurn {
    /// Something that he could do, which only the host can read.
    type Action;

    fn candidates(&self) -> Vec<Candidate<Self::Action>>;
    fn objective(&self, noise: Noise) -> Objective;
    fn weights(&self) -> Weights;
    /// Drops any of the scored `candidates` that a network should not be asked about.
    fn settle_by_forecast(&self, _candidates: &mut Vec<Candidate<Self::Action>>) {}
    fn inputs(&self, candidates: &[Candidate<Self::Action>]) -> TurnInputs;
    /// The answer that sets about `action`, if it is legal.
    fn legal_choice(&self, action: &Self::Action) -> Option<Choice>;
}

/// A turn, thought through.
pub struct Deliberation<A> {
    pub objective: Objective,
    pub candidates: Vec<Candidate<A>>,
    /// What the network was told, if there is one.
    pub inputs: Option<TurnInputs>,
    /// Which candidate he takes, and the answer that it stands for. None may be legal.
    pub picked: Option<(usize, Choice)>,
}

/// The whole decision.
pub fn deliberate<T: HostTurn>(turn: &T, chooser: Chooser) -> Deliberation<T::Action> {
    let is_legal = |candidate: &Candidate<_>| turn.legal_choice(&candidate.action).is_some();
    let mut candidates = turn.candidates();

    let objective = turn.objective(chooser.noise);
    objective.restrict(&mut candidates, is_legal);

    turn.weights().score(&mut candidates, is_legal);
    turn.settle_by_forecast(&mut candidates);
    let inputs = chooser.network.map(|network| {
        let inputs = turn.inputs(&candidates);
        add_correction(&mut candidates, &inputs, network);
        inputs
    });

    let picked = chooser.sample(&mut candidates, |action| turn.legal_choice(action));
    Deliberation { objective, candidates, inputs, picked }
}

impl<'a> Chooser<'a> {
    pub fn in_play(network: Option<&'a Network>, noise: Noise) -> Self {
        Self { network, temperature: PLAY_TEMPERATURE, noise }
    }

    /// Picks one of the near-best legal candidates, the better more often. Any that turns out to be
    /// illegal is left with the lowest possible score.
    fn sample<A>(
        self,
        candidates: &mut [Candidate<A>],
        legal_choice: impl Fn(&A) -> Option<Choice>,
    ) -> Option<(usize, Choice)> {
        loop {
            let best = candidates.iter().map(|candidate| candidate.score).fold(f32::MIN, f32::max);
            let with_noise = candidates.iter().map(|candidate| {
                if candidate.score < best - NEAR_BEST * self.temperature {
                    return f32::MIN;
                }
                candidate.score + self.temperature * self.noise.gumbel(candidate.key)
            });
            let picked = highest(with_noise).filter(|_| best > f32::MIN)?;
            match legal_choice(&candidates[picked].action) {
                Some(choice) => return Some((picked, choice)),
                None => candidates[picked].score = f32::MIN,
            }
        }
    }
}

impl<A> Deliberation<A> {
    pub fn picked_candidate(&self) -> Option<&Candidate<A>> {
        self.picked.as_ref().map(|(index, _)| &self.candidates[*index])
    }

    /// What he picked, or `otherwise` if nothing was legal.
    pub fn into_choice(self, otherwise: Choice) -> Choice {
        self.picked.map_or(otherwise, |(_, choice)| choice)
    }

    /// The same, as training sees it under any host.
    pub fn without_actions(self) -> Deliberation<()> {
        let Self { objective, candidates, inputs, picked } = self;
        let candidates =
            candidates.into_iter().map(|Candidate { key, forecast, conduct, score, .. }| {
                Candidate { action: (), key, forecast, conduct, score }
            });
        Deliberation { objective, candidates: candidates.collect(), inputs, picked }
    }
}
