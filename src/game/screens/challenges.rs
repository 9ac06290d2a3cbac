//! The run of challenges, and which have been won under which rules.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use bevy::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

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
        .add_systems(PostUpdate, record_win.run_if(is_won));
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

    /// The one that `design` is, under whatever rules, and those of its game that come after it.
    pub fn starting_at(design: &Design) -> impl Iterator<Item = Self> {
        // A bout that was saved before its advice or its scenery changed is the same challenge.
        let as_played = |design: &Design| {
            let mut scenario = design.scenario().clone();
            scenario.question.clear();
            scenario.map.setting = None;
            scenario
        };
        let wanted = as_played(design);
        let host = design.host();
        let of_its_game = Self::all().filter(move |challenge| challenge.design.host() == host);
        of_its_game.skip_while(move |challenge| as_played(&challenge.design) != wanted)
    }

    /// What a bout of it under the rules of `played` is kept under. Its own rules are the empty name.
    pub fn name_of_rules<'a>(&self, played: &'a Design) -> &'a str {
        if self.design.rules() == played.rules() { "" } else { &played.rules().name }
    }
}

/// For each challenge, the rules that it has been won under.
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
        Challenge::starting_at(won).next().is_some_and(|challenge| {
            self.0
                .entry(challenge.key.into())
                .or_default()
                .insert(challenge.name_of_rules(won).into())
        })
    }
}

fn load_progress(
    mut commands: Commands,
    folders: Res<UserFolders>,
    mut progress: ResMut<ChallengeProgress>,
) {
    *progress = load_or_set_aside(&folders.challenges, &mut commands);
}

/// A file that cannot be read is copied aside, since the next win would write over it.
pub fn load_or_set_aside<T: DeserializeOwned + Default>(file: &Path, commands: &mut Commands) -> T {
    let loaded = json_file::load(file).unwrap_or_else(|problems| {
        files::copy(file, &file.with_extension("damaged.json")).ok();
        commands.insert_resource(Toast::new(problems));
        None
    });
    loaded.unwrap_or_default()
}

/// A win counts if a person played that side alone, and nothing was changed on the way.
pub fn why_a_win_would_not_count(bout: &ShownBout, has_forced_rolls: bool) -> Option<&'static str> {
    let is_edited = bout.log().iter().any(|entry| matches!(entry.event, Event::Edit { .. }));
    let faults = [
        (bout.humans.0 != [SideId::FIRST], "you commanded the other side"),
        (!bout.has_human_choice(), "the AI made every choice"),
        (is_edited, "a setting was changed during the bout"),
        (has_forced_rolls, "a roll was forced"),
    ];
    faults.into_iter().find_map(|(applies, why)| applies.then_some(why))
}

fn record_win(
    mut commands: Commands,
    bout: ShownBout,
    forcing: Option<Res<UserForcesRolls>>,
    folders: Option<Res<UserFolders>>,
    mut progress: ResMut<ChallengeProgress>,
) {
    if why_a_win_would_not_count(&bout, forcing.is_some()).is_some() {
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
