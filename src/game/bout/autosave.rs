//! Keeps a bout that a person leaves unfinished, and offers it on the start screen.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::current::{LogReplaced, ScenarioOpened, reset_on};
use super::save_menu::{open_saved_bout, save_bout};
use super::shown::ShownBout;
use crate::game::storage::UserFolders;
use crate::game::ui::{PanelDrawer, PanelSlot, Screen, Toast, widgets};
use crate::{platform::files, replay::Replay};

pub(super) fn plugin(app: &mut App) {
    let has_folders = resource_exists::<UserFolders>;
    let is_due = has_folders.and_then(on_message::<AppExit>.or_else(has_progressed));
    let on_start_screen = (save_unfinished_bout, find_unfinished_bout).chain().run_if(has_folders);
    let offer = offer_unfinished_bout.run_if(in_state(Screen::Start).and_then(has_folders));
    app.init_resource::<Autosave>()
        .add_observer(reset_on::<ScenarioOpened, Autosave>)
        .add_observer(|_: On<LogReplaced>, mut autosave: ResMut<Autosave>| autosave.progress = None)
        .add_systems(OnEnter(Screen::Start), on_start_screen)
        .add_systems(Last, save_unfinished_bout.run_if(is_due).after(bevy::window::ExitSystems))
        .add_systems(EguiPrimaryContextPass, offer);
}

/// While this is present the bout is kept here, and the one that the start screen offers is left alone.
#[derive(Resource)]
pub struct UnfinishedBoutFile(pub PathBuf);

#[derive(Resource, Default)]
struct Autosave {
    /// The label of the start screen's button, if there is a bout to go on with.
    offer: Option<String>,
    /// Which bout the file holds, if it is one of the open scenario's.
    bout_index: Option<u64>,
    /// The [`progress`] of the bout when it was last considered for saving.
    progress: Option<(usize, bool)>,
}

/// Until a person has chosen something, a bout is no reason to give up the one that is kept.
fn is_worth_keeping(bout: &ShownBout) -> bool {
    !bout.humans.is_empty() && bout.has_human_choice()
}

/// A page is closed without warning, so the bout is saved after every choice that a person makes.
fn progress(bout: &ShownBout) -> (usize, bool) {
    (bout.human_choices(), bout.is_over())
}

fn has_progressed(bout: ShownBout, autosave: Res<Autosave>) -> bool {
    autosave.progress != Some(progress(&bout))
}

fn save_unfinished_bout(
    mut commands: Commands,
    bout: ShownBout,
    folders: Res<UserFolders>,
    own_file: Option<Res<UnfinishedBoutFile>>,
    mut autosave: ResMut<Autosave>,
) {
    let file = own_file.as_ref().map_or(&folders.unfinished_bout, |it| &it.0);
    autosave.progress = Some(progress(&bout));
    if bout.is_over() {
        if autosave.bout_index.take_if(|index| *index == bout.index()).is_some() {
            files::remove(file).ok();
        }
    } else if is_worth_keeping(&bout) {
        // If the folder cannot be made, the save says why.
        file.parent().map(files::create_folder);
        match save_bout(&bout, file) {
            Ok(()) => autosave.bout_index = Some(bout.index()),
            Err(problems) => commands.insert_resource(Toast::new(problems)),
        }
    }
}

fn find_unfinished_bout(folders: Res<UserFolders>, mut autosave: ResMut<Autosave>) {
    autosave.offer = Replay::load(&folders.unfinished_bout).ok().map(|replay| {
        let round = replay.log().last().map_or(1, |entry| entry.round);
        format!("Go on with {}, round {round}", replay.design.scenario().name)
    });
}

fn offer_unfinished_bout(
    mut commands: Commands,
    mut panels: PanelDrawer,
    autosave: Res<Autosave>,
    folders: Res<UserFolders>,
) -> Result {
    let Some(label) = &autosave.offer else { return Ok(()) };
    let place = panels.layout.rect(PanelSlot::Top).left_center() + egui::vec2(440.0, 0.0);
    let area = egui::Area::new("unfinished bout".into()).pivot(egui::Align2::LEFT_CENTER);
    let offer = area.fade_in(false).fixed_pos(place).show(&panels.context()?, |ui| {
        ui.set_max_width(260.0);
        ui.add(widgets::main_button(label).min_size(egui::Vec2::ZERO).truncate())
    });
    if offer.inner.clicked()
        && let Err(problems) = open_saved_bout(&folders.unfinished_bout, &mut commands)
    {
        commands.insert_resource(Toast::new(problems));
    }
    Ok(())
}
