//! Answers a question of the engine with a choice.

use std::sync::Arc;

use super::deliberation::Chooser;
use super::host_ai::{HostStats, explain_d20};
use super::{Decision, Doctrine, Method, explain::explain, lookahead::LookAhead, noise::Noise};
use super::{d20::Situation, gurps::Valuation};
use crate::combat::{BoutView, Choice, Engine, FighterId, Outcome, Setup};

/// A scenario under a ruleset, with a doctrine for each fighter.
#[derive(Debug, Clone)]
pub struct Matchup {
    /// What is played.
    pub setup: Arc<Setup>,
    /// Each fighter's doctrine, by [`FighterId`](crate::combat::FighterId).
    pub doctrines: Vec<Arc<Doctrine>>,
}

/// The AI of every fighter in a matchup. What it caches never changes a choice.
pub struct Ai {
    doctrines: Vec<Arc<Doctrine>>,
    pub(super) stats: HostStats,
    /// For looking ahead.
    scratch: Engine,
}

impl Ai {
    /// The AI for `matchup`, whose setup must be the one that the engine is playing.
    pub fn new(matchup: &Matchup) -> Self {
        let scratch = Engine::new(matchup.setup.clone());
        let stats = HostStats::new(&scratch.view());
        Self { doctrines: matchup.doctrines.clone(), stats, scratch }
    }

    pub(super) fn doctrine(&self, who: FighterId) -> &Doctrine {
        &self.doctrines[who.index()]
    }

    /// How `who` sees a 3d6 bout. `None` under another host.
    pub(super) fn valuation<'a>(
        &'a self,
        view: &'a BoutView,
        who: FighterId,
    ) -> Option<Valuation<'a>> {
        let HostStats::ThreeD6(stats) = &self.stats else { return None };
        Some(Valuation::new(view, stats, self.doctrine(who), who))
    }

    /// The answer to the engine's question, which is always legal. Panics if the bout is over.
    pub fn choose(&mut self, engine: &Engine) -> Choice {
        self.stats.trim();
        let view = engine.view();
        let question = view.question.expect("the bout is not over");
        let who = question.who();
        let doctrine = self.doctrine(who);
        match doctrine.method {
            Method::Drill | Method::PacedDrill => self.stats.drill(&view, question, doctrine).0,
            Method::Weigh => {
                let network = doctrine.network(view.setup.host());
                let chooser = Chooser::in_play(network, noise_of(engine, who));
                self.stats.answer(&view, question, doctrine, chooser)
            }
            Method::LookAhead => self.explain(engine).choice,
        }
    }

    /// The same answer as [`Ai::choose`] gives, with the reasons for it.
    pub fn explain(&mut self, engine: &Engine) -> Decision {
        self.stats.trim();
        let view = engine.view();
        let question = view.question.expect("the bout is not over");
        let who = question.who();
        let doctrine = &self.doctrines[who.index()];
        if doctrine.is_drill() {
            let (choice, reason) = self.stats.drill(&view, question, doctrine);
            return Decision::plain(choice, reason.to_owned());
        }
        let chooser = Chooser::in_play(doctrine.network(view.setup.host()), noise_of(engine, who));
        let stats = match &self.stats {
            HostStats::ThreeD6(stats) => stats,
            HostStats::D20(stats) => {
                return explain_d20(
                    &Situation::new(&view, stats, doctrine, who),
                    question,
                    chooser,
                );
            }
        };
        let valuation = Valuation::new(&view, stats, doctrine, who);
        let look_ahead = (doctrine.method == Method::LookAhead).then_some(LookAhead {
            engine,
            scratch: &mut self.scratch,
            stats,
            doctrine,
        });
        explain(&valuation, question, chooser, look_ahead)
    }

    /// Answers every question until the bout is over, or `should_stop` says so first.
    pub fn play_until(
        &mut self,
        engine: &mut Engine,
        should_stop: impl Fn() -> bool,
    ) -> Option<Outcome> {
        while engine.question().is_some() && !should_stop() {
            let choice = self.choose(engine);
            engine.answer(choice).expect("the AI's choices are legal");
        }
        engine.outcome()
    }

    #[cfg(feature = "internals")]
    pub fn play_out(&mut self, engine: &mut Engine) -> Outcome {
        self.play_until(engine, || false).expect("nothing stopped the bout")
    }
}

pub(super) fn noise_of(engine: &Engine, who: FighterId) -> Noise {
    Noise::new(engine.seed_for_choices(who), engine.progress().round)
}
