//! The AI with a copy of a bout, so that it can think on another thread.

use std::sync::Arc;

use super::Playthrough;
use crate::ai::{Ai, Decision, Matchup};
use crate::combat::Engine;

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
            .filter(|it| Arc::ptr_eq(&it.matchup.setup, &matchup.setup))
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Library;

    #[test]
    fn it_decides_as_the_bouts_own_ai_does() {
        let library = Library::standard();
        for (scenario, rules) in
            [("champion", "both"), ("warband", "house-rally"), ("gauntlet", "action-points")]
        {
            let design = library.scenario(scenario).unwrap().with_rules(&library, rules).unwrap();
            let (mut bout, mut last) = (Playthrough::new(design, 1, 0).unwrap(), None);
            while let Some(own) = bout.ai_decision() {
                let mut adviser = Adviser::on(&bout, last);
                assert_eq!(adviser.decide(), own, "{scenario}");
                bout.follow(own).unwrap();
                last = Some(adviser);
            }
        }
    }
}
