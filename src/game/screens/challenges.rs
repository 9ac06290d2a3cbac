//! The run of challenges, and which have been won under which rules.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::combat::{Event, SideId};
use crate::content::{Design, Library};
use crate::game::bout::{ShownBout, UserForcesRolls};
use crate::game::storage::{UserFolders, json_file};
use crate::game::ui::Toast;
use crate::platform::files;

pub(super) fn plugin(app: &mut App) {
    let is_won =
        |bout: ShownBout| bout.current.is_changed() && bout.winner() == Some(SideId::FIRST);
    app.init_resource::<ChallengeProgress>()
        .add_systems(Startup, load_progress.run_if(resource_exists::<UserFolders>))
        .add_systems(
            PostUpdate,
            record_win.run_if(is_won.and_then(not(resource_exists::<UserForcesRolls>))),
        );
}

pub struct Challenge {
    /// What its progress is kept under.
    pub key: &'static str,
    pub design: Design,
}

impl Challenge {
    pub fn all() -> impl Iterator<Item = Self> {
        Library::challenges().map(|file| Self {
            key: file.name,
            design: Library::standard()
                .scenario_from_text(file.text)
                .expect("built-in challenges are valid"),
        })
    }

    /// The one that `design` is, under whatever rules, and those that come after it.
    pub fn starting_at(design: &Design) -> impl Iterator<Item = Self> {
        Self::all().skip_while(|challenge| challenge.design.scenario() != design.scenario())
    }
}

/// For each challenge, the rules that it has been won under. Its own are the empty name.
#[derive(Resource, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ChallengeProgress(BTreeMap<String, BTreeSet<String>>);

impl ChallengeProgress {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// "Won", "Won under triples", or nothing.
    pub fn describe(&self, key: &str) -> Option<String> {
        let rulesets = self.0.get(key)?;
        let others: Vec<_> =
            rulesets.iter().filter(|name| !name.is_empty()).map(String::as_str).collect();
        Some(match (rulesets.contains(""), others.join(", ")) {
            (_, others) if others.is_empty() => "Won".to_owned(),
            (true, others) => format!("Won, and under {others}"),
            (false, others) => format!("Won under {others}"),
        })
    }

    /// Returns whether `won` is a challenge that had not been won under those rules.
    fn add(&mut self, won: &Design) -> bool {
        Challenge::starting_at(won).next().is_some_and(|Challenge { key, design }| {
            let rules = if design.rules() == won.rules() { "" } else { &won.rules().name };
            self.0.entry(key.into()).or_default().insert(rules.into())
        })
    }
}

fn load_progress(
    mut commands: Commands,
    folders: Res<UserFolders>,
    mut progress: ResMut<ChallengeProgress>,
) {
    match json_file::load(&folders.challenges) {
        Ok(loaded) => *progress = loaded.unwrap_or_default(),
        Err(problems) => {
            // The next win would write over it.
            files::copy(&folders.challenges, &folders.challenges.with_extension("damaged.json"))
                .ok();
            commands.insert_resource(Toast::new(problems));
        }
    }
}

/// A win counts if a person played that side alone, and nothing was changed on the way.
fn record_win(
    mut commands: Commands,
    bout: ShownBout,
    folders: Option<Res<UserFolders>>,
    mut progress: ResMut<ChallengeProgress>,
) {
    let is_edited = bout.log().iter().any(|entry| matches!(entry.event, Event::Edit { .. }));
    let is_fair = bout.humans.0 == [SideId::FIRST] && bout.has_human_choice() && !is_edited;
    if !is_fair {
        return;
    }
    // Another window may have won some since they were read.
    if let Some(Ok(Some(stored))) =
        folders.as_ref().map(|folders| json_file::load(&folders.challenges))
    {
        *progress = stored;
    }
    if progress.add(bout.initial_design())
        && let Some(Err(problems)) =
            folders.map(|folders| json_file::save(&folders.challenges, &*progress))
    {
        commands.insert_resource(Toast::new(problems));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_is_kept_under_the_rules_that_it_was_played_by() {
        let library = Library::standard();
        let mut progress = ChallengeProgress::default();
        let Challenge { key, design } = Challenge::all().next().unwrap();
        assert!(!progress.add(&library.scenario("duel").unwrap()));
        progress.add(&design.with_rules(&library, "triples").unwrap());
        assert_eq!(progress.describe(key).unwrap(), "Won under triples");
        progress.add(&design);
        assert_eq!(progress.describe(key).unwrap(), "Won, and under triples");
        assert_eq!(progress, json_file::sample("format-1-challenges.json"));
    }
}
