//! What a challenge's bout has scored, and the best so far.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::challenges::{Challenge, load_or_set_aside, why_a_win_would_not_count};
use crate::combat::SideId;
use crate::content::Design;
use crate::game::bout::{CurrentBout, ShownBout, UserForcesRolls};
use crate::game::storage::{UserFolders, json_file};
use crate::game::ui::Toast;

/// A win scores a point for each round that it took less than this.
const SLOW_WIN: u32 = 50;

pub(super) fn plugin(app: &mut App) {
    let load =
        |mut commands: Commands, folders: Res<UserFolders>, mut scores: ResMut<BestScores>| {
            *scores = load_or_set_aside(&folders.challenge_scores, &mut commands);
        };
    app.init_resource::<BestScores>()
        .add_systems(Startup, load.run_if(resource_exists::<UserFolders>));
}

/// By challenge, and then by the rules that it was played under.
#[derive(Resource, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BestScores(BTreeMap<String, BTreeMap<String, u32>>);

impl BestScores {
    pub fn get(&self, challenge: &Challenge, played: &Design) -> Option<u32> {
        self.0.get(challenge.key)?.get(challenge.name_of_rules(played)).copied()
    }

    /// Returns the best before it.
    fn add(&mut self, challenge: &Challenge, played: &Design, score: u32) -> Option<u32> {
        let before = self.get(challenge, played);
        let by_rules = self.0.entry(challenge.key.into()).or_default();
        by_rules.insert(challenge.name_of_rules(played).into(), score.max(before.unwrap_or(0)));
        before
    }
}

#[derive(Clone, Copy)]
struct ChallengeScore {
    /// The share of his side's HP that is left, in percent.
    for_health: u32,
    for_speed: u32,
}

impl ChallengeScore {
    fn of(bout: &CurrentBout) -> Self {
        let view = bout.view();
        let own = || view.fighters.iter().filter(|fighter| fighter.side == SideId::FIRST);
        let left: i32 = own().map(|fighter| fighter.hp().max(0)).sum();
        let full: i32 = own().map(|fighter| fighter.sheet.hp).sum();
        Self {
            for_health: (100 * left / full.max(1)) as u32,
            for_speed: SLOW_WIN.saturating_sub(view.progress.round),
        }
    }

    fn total(self) -> u32 {
        self.for_health + self.for_speed
    }

    fn in_words(self, best_before: Option<u32>) -> String {
        let Self { for_health, for_speed } = self;
        let standing = match best_before {
            Some(best) if best >= self.total() => format!("The score to beat is still {best}."),
            Some(best) => format!("That beats your {best}, and is now the score to beat."),
            None => "That is the score to beat.".to_owned(),
        };
        format!(
            "You score {}: {for_health} for the HP that you kept, and {for_speed} for speed. {standing}",
            self.total()
        )
    }
}

#[derive(SystemParam)]
pub struct ScoreKeeper<'w, 's> {
    scores: ResMut<'w, BestScores>,
    folders: Option<Res<'w, UserFolders>>,
    forcing: Option<Res<'w, UserForcesRolls>>,
    commands: Commands<'w, 's>,
}

impl ScoreKeeper<'_, '_> {
    /// Keeps the score of a finished bout of `challenge`, and says how it stands.
    pub fn record(&mut self, challenge: &Challenge, bout: &ShownBout) -> Option<String> {
        let played = bout.initial_design();
        if bout.winner() != Some(SideId::FIRST) {
            return self
                .scores
                .get(challenge, played)
                .map(|best| format!("The score to beat is {best}."));
        }
        if let Some(why) = why_a_win_would_not_count(bout, self.forcing.is_some()) {
            return Some(format!("This win does not count, because {why}."));
        }
        let file = self.folders.as_ref().map(|folders| &folders.challenge_scores);
        // Another window may have beaten some since they were read.
        if let Some(Ok(Some(stored))) = file.map(|file| json_file::load(file)) {
            *self.scores = stored;
        }
        let score = ChallengeScore::of(bout);
        let best_before = self.scores.add(challenge, played, score.total());
        if let Some(Err(problems)) = file.map(|file| json_file::save(file, &*self.scores)) {
            self.commands.insert_resource(Toast::new(problems));
        }
        Some(score.in_words(best_before))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Library;

    #[test]
    fn the_best_score_under_each_rule_is_kept() {
        let challenge = Challenge::all().next().unwrap();
        let under_triples = challenge.design.with_rules(&Library::standard(), "triples").unwrap();
        let mut scores = BestScores::default();
        assert_eq!(scores.add(&challenge, &challenge.design, 80), None);
        assert_eq!(scores.add(&challenge, &challenge.design, 70), Some(80));
        assert_eq!(scores.add(&challenge, &under_triples, 60), None);
        assert_eq!(scores, json_file::sample("format-1-challenge-scores.json"));
    }
}
