//! Answering each of this host's questions.

use super::{PlannedAction, Turn, Valuation};
use crate::ai::candidate::{Candidate, NEGLIGIBLE};
use crate::ai::deliberation::{Chooser, Deliberation, HostTurn, deliberate};
use crate::ai::scorer::{Weights, highest};
use crate::ai::{learned::TurnInputs, noise::Noise, objective::Objective};
use crate::combat::{Choice, Maneuver, OptionUse, Question};

impl HostTurn for Turn<'_> {
    type Action = PlannedAction;

    fn candidates(&self) -> Vec<Candidate<PlannedAction>> {
        self.candidates()
    }

    fn objective(&self, noise: Noise) -> Objective {
        self.objective(noise)
    }

    fn weights(&self) -> Weights {
        self.weights
    }

    fn inputs(&self, candidates: &[Candidate<PlannedAction>]) -> TurnInputs {
        self.inputs(candidates)
    }

    fn legal_choice(&self, action: &PlannedAction) -> Option<Choice> {
        self.legal_action(action).map(Choice::Act)
    }
}

impl Chooser<'_> {
    /// The answer to `question` at first look.
    pub fn answer(self, valuation: &Valuation, question: &Question) -> Choice {
        if !matches!(question, Question::Maneuver(_)) {
            return ranked_reactions(valuation, question).swap_remove(0).0;
        }
        let turn = Turn::new(valuation);
        let deliberation = deliberate(&turn, self);
        match self.free_option(&turn, &deliberation) {
            Some(option) => Choice::Use(option),
            None => deliberation.into_choice(Choice::Act(Maneuver::DoNothing.into())),
        }
    }

    /// The free option that is worth most, if any is worth taking before his maneuver.
    ///
    /// The noise is the same all turn, so he knows which maneuver he would go on to make. An option
    /// counts only for what it does for that one, and he never pays for a bonus that he will not use.
    pub fn free_option(
        self,
        turn: &Turn,
        as_he_is: &Deliberation<PlannedAction>,
    ) -> Option<OptionUse> {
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

/// The answers to a defence or a dilemma with their scores, best first. Nothing is learned of these.
pub fn ranked_reactions(valuation: &Valuation, question: &Question) -> Vec<(Choice, f32)> {
    valuation.weights().ranked(valuation.reactions(question))
}
