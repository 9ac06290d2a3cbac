//! The AI with a copy of a bout, so that it can think on another thread or in a Web Worker.

use std::sync::Arc;

use super::Playthrough;
use crate::ai::{Ai, Decision, Matchup, Method};
use crate::combat::Engine;

/// How a request to a worker begins, if it is for a decision. A replay follows.
const DECISION_REQUEST: &str = "decide ";

pub struct Adviser {
    matchup: Matchup,
    engine: Engine,
    /// Made at the first decision, since that takes time too.
    ai: Option<Ai>,
}

impl Adviser {
    /// One that has copied the pending question of `bout`. The `last` one is used again if the rules have not changed.
    pub fn on(bout: &Playthrough, last: Option<Self>) -> Self {
        let matchup = &bout.matchup;
        let mut adviser = last
            .filter(|adviser| Arc::ptr_eq(&adviser.matchup.setup, &matchup.setup))
            .unwrap_or_else(|| Self {
                matchup: matchup.clone(),
                engine: Engine::new(matchup.setup.clone()),
                ai: None,
            });
        adviser.engine.copy_from(bout.engine(), 0, 0);
        adviser
    }

    /// What the bout's own AI would answer.
    pub fn decide(&mut self) -> Decision {
        self.ai.get_or_insert_with(|| Ai::new(&self.matchup)).explain(&self.engine)
    }

    /// What to ask a worker for the pending decision, if the AI looks ahead to make it. Any other
    /// takes less time than the asking would.
    pub fn request_for_worker(bout: &Playthrough) -> Option<String> {
        let doctrine = &bout.matchup.doctrines[bout.engine().question()?.who().index()];
        let replay = (doctrine.method == Method::LookAhead).then(|| bout.replay().to_json())?;
        Some(DECISION_REQUEST.to_owned() + &replay.ok()?)
    }

    /// The decision as JSON, if that is what `request` is for.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn answer_in_worker(request: &str) -> Option<Vec<u8>> {
        let replay =
            super::Replay::parse("the page's bout", request.strip_prefix(DECISION_REQUEST)?);
        let mut bout =
            replay.and_then(|replay| replay.reopen()).expect("the page has played it").bout;
        serde_json::to_vec(&bout.ai_decision()).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Library;

    #[test]
    fn a_worker_is_asked_only_to_look_ahead_and_decides_as_the_bouts_own_ai_does() {
        let library = Library::standard();
        let design = library.scenario("duel").unwrap().with_ai(&library, "Axe", "tactician");
        let mut bout = Playthrough::new(design.unwrap(), 1, 0).unwrap();
        let mut asked = 0;
        for _ in 0..12 {
            let own = bout.ai_decision().unwrap();
            if let Some(request) = Adviser::request_for_worker(&bout) {
                let answer = Adviser::answer_in_worker(&request).unwrap();
                assert_eq!(serde_json::from_slice::<Decision>(&answer).unwrap(), own);
                asked += 1;
            }
            bout.follow(own).unwrap();
        }
        assert!((4..=8).contains(&asked), "{asked}");
    }

    #[test]
    fn it_decides_as_the_bouts_own_ai_does() {
        let library = Library::standard();
        for (scenario, rules) in
            [("champion", "both"), ("warband", "house-rally"), ("gauntlet", "action-points")]
        {
            let design = library.scenario(scenario).unwrap().with_rules(&library, rules).unwrap();
            let mut bout = Playthrough::new(design, 1, 0).unwrap();
            let mut last = None;
            while let Some(own) = bout.ai_decision() {
                let mut adviser = Adviser::on(&bout, last);
                assert_eq!(adviser.decide(), own, "{scenario}");
                bout.follow(own).unwrap();
                last = Some(adviser);
            }
        }
    }
}
