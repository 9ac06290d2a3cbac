//! The AI's front door: a question goes in, and a choice comes out.

use std::sync::Arc;

use super::{Decision, Doctrine, Method, drill};
use crate::combat::{Choice, Engine, Outcome, Setup};

/// A scenario under a ruleset, with a doctrine for each fighter.
#[derive(Debug, Clone)]
pub struct Matchup {
    /// What is played.
    pub setup: Arc<Setup>,
    /// Each fighter's doctrine, by [`FighterId`](crate::combat::FighterId).
    pub doctrines: Vec<Arc<Doctrine>>,
}

/// The AI of every fighter in a matchup. It caches what follows from the matchup, and nothing
/// that follows from a bout.
pub struct Minds {
    matchup: Matchup,
}

impl Minds {
    /// Minds for `matchup`, whose setup must be the one that the engine is playing.
    pub fn new(matchup: &Matchup) -> Self {
        Self { matchup: matchup.clone() }
    }

    /// The answer to the engine's question, which is always legal. Panics if the bout is over.
    pub fn choose(&mut self, engine: &Engine) -> Choice {
        self.explain(engine).choice
    }

    /// The same answer as [`Minds::choose`] gives, with the reasons for it.
    pub fn explain(&mut self, engine: &Engine) -> Decision {
        let scene = engine.scene();
        let question = scene.question.expect("the bout is not over");
        let paced = self.matchup.doctrines[question.who().index()].method == Method::PacedDrill;
        let (choice, reason) = drill::choose(&scene, question, paced);
        Decision {
            choice,
            reason: reason.to_owned(),
            runners_up: Vec::new(),
            role: None,
            quarry: None,
        }
    }

    /// Answers every question until the bout is over.
    pub fn play_out(&mut self, engine: &mut Engine) -> Outcome {
        loop {
            if let Some(outcome) = engine.outcome() {
                return outcome;
            }
            let choice = self.choose(engine);
            engine.answer(choice).expect("the AI's choices are legal");
        }
    }
}
