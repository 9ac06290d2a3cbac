//! The one way in which a maneuver is chosen, in play and in training.

use super::candidate::{Candidate, NEGLIGIBLE};
use super::gurps::{PlannedAction, Turn, Valuation};
use super::learned::{Network, TurnInputs};
use super::scorer::{add_correction, highest};
use super::{noise::Noise, objective::Objective};
use crate::combat::{Action, Choice, Maneuver, OptionUse, Question};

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

/// A turn, thought through.
pub struct Deliberation {
    pub objective: Objective,
    pub candidates: Vec<Candidate<PlannedAction>>,
    /// What the network was told, if there is one.
    pub inputs: Option<TurnInputs>,
    /// Which candidate he takes, and the action that it stands for. None may be legal.
    pub picked: Option<(usize, Action)>,
}

/// The whole decision.
pub fn deliberate(turn: &Turn, chooser: Chooser) -> Deliberation {
    let is_legal = |candidate: &Candidate<_>| turn.legal_action(&candidate.action).is_some();
    let mut candidates = turn.candidates();

    let objective = turn.objective(chooser.noise);
    objective.restrict(&mut candidates, is_legal);

    turn.weights.score(&mut candidates, is_legal);
    let inputs = chooser.network.map(|network| {
        let inputs = turn.inputs(&candidates);
        add_correction(&mut candidates, &inputs, network);
        inputs
    });

    let picked = chooser.sample(&mut candidates, |action| turn.legal_action(action));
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
        legal_action: impl Fn(&A) -> Option<Action>,
    ) -> Option<(usize, Action)> {
        loop {
            let best = candidates.iter().map(|candidate| candidate.score).fold(f32::MIN, f32::max);
            let with_noise = candidates.iter().map(|candidate| {
                if candidate.score < best - NEAR_BEST * self.temperature {
                    return f32::MIN;
                }
                candidate.score + self.temperature * self.noise.gumbel(candidate.key)
            });
            let picked = highest(with_noise).filter(|_| best > f32::MIN)?;
            match legal_action(&candidates[picked].action) {
                Some(action) => return Some((picked, action)),
                None => candidates[picked].score = f32::MIN,
            }
        }
    }

    /// The answer to `question` at first look.
    pub fn answer(self, valuation: &Valuation, question: &Question) -> Choice {
        if !matches!(question, Question::Maneuver(_)) {
            return ranked_reactions(valuation, question).swap_remove(0).0;
        }
        let turn = Turn::new(valuation);
        let deliberation = deliberate(&turn, self);
        match self.free_option(&turn, &deliberation) {
            Some(option) => Choice::Use(option),
            None => deliberation.into_choice(),
        }
    }

    /// The free option that is worth most, if any is worth taking before his maneuver.
    ///
    /// The noise is the same all turn, so he knows which maneuver he would go on to make. An option
    /// counts only for what it does for that one, and he never pays for a bonus that he will not use.
    pub fn free_option(self, turn: &Turn, as_he_is: &Deliberation) -> Option<OptionUse> {
        let options = turn.valuation.free_options();
        // A bonus may be gone by his next turn, so what a maneuver sets up for then is left out.
        let worth = |Candidate { forecast, .. }: &Candidate<_>| {
            turn.weights.rate(forecast) - forecast.setup
        };
        let gains = options.iter().map(|(option, forecast)| {
            let afterwards = turn
                .valuation
                .after_option(*option, |valuation| deliberate(&Turn::new(valuation), self));
            let Some(next) = afterwards.picked_candidate() else { return 0.0 };
            let same_maneuver = as_he_is.candidates.iter().find(|other| other.key == next.key);
            let without_it = same_maneuver.into_iter().chain(as_he_is.picked_candidate());
            let without_it = without_it.map(worth).reduce(f32::max).unwrap_or(0.0);
            turn.weights.rate(forecast) + worth(next) - without_it
        });
        let gains: Vec<f32> = gains.collect();
        let best = highest(gains.iter().copied())?;
        (gains[best] > NEGLIGIBLE).then_some(options[best].0)
    }
}

impl Deliberation {
    pub fn picked_candidate(&self) -> Option<&Candidate<PlannedAction>> {
        self.picked.as_ref().map(|(index, _)| &self.candidates[*index])
    }

    pub fn into_choice(self) -> Choice {
        Choice::Act(self.picked.map_or_else(|| Maneuver::DoNothing.into(), |(_, action)| action))
    }
}

/// The answers to a defence or a dilemma with their scores, best first. Nothing is learned of these.
pub fn ranked_reactions(valuation: &Valuation, question: &Question) -> Vec<(Choice, f32)> {
    let weights = valuation.weights();
    let reactions = valuation.reactions(question).into_iter();
    let mut ranked: Vec<_> =
        reactions.map(|(choice, forecast)| (choice, weights.rate(&forecast))).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked
}
