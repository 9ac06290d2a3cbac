//! Unsaved tweaks, written aside as they are made and offered back when the scenario is next opened.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{Design, Problems};
use crate::game::bout::{ScenarioOpened, reset_on};
use crate::game::design::{DesignWriter, TunedDesign, Tweak};
use crate::game::storage::{DraftStore, UserFolders};
use crate::platform::{files, window::offer_after_crash};

pub(super) fn plugin(app: &mut App) {
    let has_changed = resource_changed::<TunedDesign>.or_eager(resource_changed::<TweakDrafts>);
    app.init_resource::<TweakDrafts>()
        .add_observer(reset_on::<ScenarioOpened, TweakDrafts>)
        .add_systems(
            Last,
            write_recovery_draft.run_if(resource_exists::<UserFolders>.and_then(has_changed)),
        );
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TweakDraft {
    /// The ruleset that the tweaks were made to.
    ruleset: Option<String>,
    pub tweaks: Vec<Tweak>,
}

/// The open scenario's drafts.
#[derive(Resource, Default)]
pub struct TweakDrafts {
    pub store: DraftStore<TweakDraft>,
    file: PathBuf,
    /// What the command line set, which is no work to lose.
    initial_tweaks: Vec<Tweak>,
}

impl TweakDraft {
    pub fn restore(self, tuned: &mut TunedDesign) {
        if let Some(ruleset) = self.ruleset.filter(|it| Some(it) != tuned.ruleset_name().as_ref()) {
            tuned.choose_ruleset(&ruleset);
        }
        let lost_ruleset = tuned.refusal.take();
        tuned.apply_tweaks(&self.tweaks);
        tuned.refusal = tuned.refusal.take().or(lost_ruleset);
    }
}

fn write_recovery_draft(
    mut drafts: ResMut<TweakDrafts>,
    mut tuned: DesignWriter,
    folders: Res<UserFolders>,
) {
    if tuned.history().in_gesture() {
        return;
    }
    let tweaks = tuned.tweaks();
    let is_work = !tweaks.is_empty() && tweaks != drafts.initial_tweaks;
    let current = is_work.then(|| TweakDraft { ruleset: tuned.ruleset_name(), tweaks });
    offer_after_crash("tuned-scenario.toml", || is_work.then(|| tuned.design().scenario_toml()));
    let mut kept = drafts.store.write(current.as_ref());

    // "Save as" gives the scenario another file, and so another place for its drafts.
    let file = folders.tweak_drafts.join(draft_file_name(tuned.saved()));
    if drafts.file != file {
        *drafts = TweakDrafts { store: default(), file, initial_tweaks: tuned.tweaks() };
        kept = kept.and(DraftStore::open(&drafts.file).map(|store| drafts.store = store));
    }
    if let Err(problems) = kept {
        let message = format!("Unsaved changes are not being kept: {problems}");
        tuned.edit(|tuned| tuned.refusal = Some(Problems::new(message)));
    }
}

/// Named after the scenario's path, or its name if it is built in.
fn draft_file_name(design: &Design) -> String {
    let path = design.scenario_file().and_then(files::real_path);
    let name = path.map_or_else(|| design.scenario().name.clone(), |it| it.display().to_string());
    let letters: Vec<_> =
        name.chars().map(|it| if it.is_alphanumeric() { it } else { '-' }).collect();
    format!("{}.json", String::from_iter(&letters[letters.len().saturating_sub(60)..]))
}
