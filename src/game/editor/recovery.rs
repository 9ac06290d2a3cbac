//! Unsaved scenarios, written aside as they change and offered back after a quit or a crash.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{draft::ScenarioDraft, file_actions::FileActions, tools::end_finished_gesture};
use crate::content::{Design, Problems};
use crate::game::storage::{DraftStore, UserFolders};
use crate::game::ui::{Toast, theme};
use crate::platform::window::offer_after_crash;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ScenarioDrafts>()
        .add_systems(Startup, load_scenario_drafts.run_if(resource_exists::<UserFolders>))
        .add_systems(Last, keep_scenario_drafts.after(end_finished_gesture));
}

#[derive(Resource, Default)]
pub struct ScenarioDrafts(pub DraftStore<Design>);

impl ScenarioDrafts {
    /// Brings the file up to date, unless a stroke or some typing is still going on.
    pub fn keep(&mut self, draft: &mut ScenarioDraft) -> Result<(), Problems> {
        self.0.set_aside.append(&mut draft.set_aside);
        if draft.history().in_gesture() {
            return Ok(());
        }
        self.0.write((!draft.is_saved()).then(|| draft.design()))
    }

    pub fn show_offer(&mut self, ui: &mut Ui, draft: &mut ScenarioDraft) {
        let Some(latest) = self.0.set_aside.last().cloned() else { return };
        ui.horizontal(|ui| {
            let text = format!("“{}” was left unsaved.", latest.scenario().name);
            ui.colored_label(theme::TIRED, text);
            let restore = ui.button("Restore it").clicked();
            if restore {
                draft.set_aside_unsaved();
                draft.change(|design| *design = latest);
            }
            if restore || ui.button("Discard it").clicked() {
                self.0.set_aside.pop();
            }
        });
    }
}

fn load_scenario_drafts(
    folders: Res<UserFolders>,
    mut drafts: ResMut<ScenarioDrafts>,
    mut file_actions: ResMut<FileActions>,
) {
    match DraftStore::open(&folders.scenario_drafts) {
        Ok(store) => drafts.0 = store,
        Err(problems) => {
            file_actions.remarks.push(format!("Unsaved scenarios are not being kept: {problems}"));
        }
    }
}

fn keep_scenario_drafts(
    mut commands: Commands,
    mut drafts: ResMut<ScenarioDrafts>,
    mut draft: ResMut<ScenarioDraft>,
    mut offered: Local<Option<Design>>,
) {
    let unsaved = (!draft.is_saved()).then(|| draft.design());
    if offered.as_ref() != unsaved && !draft.history().in_gesture() {
        offer_after_crash("edited-scenario.toml", || unsaved.map(Design::scenario_toml));
        *offered = unsaved.cloned();
    }
    if let Err(problems) = drafts.keep(&mut draft) {
        commands.insert_resource(Toast::new(problems));
    }
}
