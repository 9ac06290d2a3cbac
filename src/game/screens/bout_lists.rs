//! The Library's lists of bouts: those left unfinished, and those saved on request.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Button, ScrollArea, Ui};

use crate::game::bout::{
    Autosave, CurrentBout, GoOnWith, OpenedAs, SwitchTab, UnfinishedBout, open_saved_bout,
};
use crate::game::playtest::{first_bout_of, shared_fight_of};
use crate::game::storage::UserFolders;
use crate::game::ui::{Screen, Toast, UserLibrary, theme, widgets};
use crate::platform::files;

#[derive(SystemParam)]
pub struct BoutLists<'w, 's> {
    commands: Commands<'w, 's>,
    folders: Option<Res<'w, UserFolders>>,
    autosave: Res<'w, Autosave>,
    bout: Res<'w, CurrentBout>,
    unfinished: ResMut<'w, UnfinishedBouts>,
}

/// His own, the latest first, and then those of playtests. Each is read once while the Library is up, since a long bout takes time.
#[derive(Resource, Default)]
pub struct UnfinishedBouts(Vec<UnfinishedBout>);

impl BoutLists<'_, '_> {
    pub fn show_unfinished(&mut self, ui: &mut Ui) {
        self.list_unfinished();
        let mut to_go_on_with = None;
        let mut to_delete = None;
        let bouts = &self.unfinished.0;
        if let Some((bout, label)) =
            bouts.iter().find_map(|bout| Some((bout, bout.label.as_ref().ok()?)))
        {
            let text = theme::bold(format!("Go on with {label}")).color(theme::INSET);
            if ui.add(Button::new(text).fill(theme::FRESH)).on_hover_text(&bout.rules).clicked() {
                to_go_on_with = Some(bout.file.clone());
            }
        }
        if !bouts.is_empty() {
            ui.menu_button(format!("Unfinished bouts ({})", bouts.len()), |ui| {
                ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                    for bout in bouts {
                        show_row(ui, bout, &mut to_go_on_with, &mut to_delete);
                    }
                });
            });
        }
        if let Some(Err(cause)) = to_delete.map(|file| files::remove(&file)) {
            self.commands.insert_resource(Toast::new(cause));
        }
        match to_go_on_with {
            Some(file) if self.autosave.file() == Some(&file) => {
                self.commands.trigger(SwitchTab(Screen::Play));
            }
            Some(file) => {
                match shared_fight_of(&file).map(|text| first_bout_of(&text, self.bout.seed())) {
                    Some(Ok(playtest)) => self.commands.trigger(playtest),
                    _ => self.commands.trigger(GoOnWith(file, OpenedAs::Visit)),
                }
            }
            None => {}
        }
    }

    fn list_unfinished(&mut self) {
        let Some(folders) = &self.folders else { return };
        let of_playtests = files::list_visible(&folders.shared_fights);
        let all_folders = [&folders.data].into_iter().chain(&of_playtests);
        let files = all_folders.flat_map(|folder| UnfinishedBout::files_in(folder));
        let known = &mut self.unfinished.0;
        let read = |file: PathBuf| match known.iter().position(|bout| bout.file == file) {
            Some(place) => known.remove(place),
            None => UnfinishedBout::read(file),
        };
        self.unfinished.0 = files.map(read).collect();
    }

    pub fn show_saved(&mut self, ui: &mut Ui) {
        let saved = UserLibrary::own(ui.ctx(), None);
        if saved.is_empty() {
            return;
        }
        ui.menu_button(format!("Bouts you have saved ({})", saved.len()), |ui| {
            for bout in saved.iter().filter(|bout| ui.button(&bout.label).clicked()) {
                let opened =
                    open_saved_bout(Path::new(&bout.source), OpenedAs::Visit, &mut self.commands);
                if let Err(problems) = opened {
                    self.commands.insert_resource(Toast::new(problems));
                }
            }
        });
    }
}

/// Deleting is in a menu of its own, which a double click does not reach.
fn show_row(
    ui: &mut Ui,
    bout: &UnfinishedBout,
    to_go_on_with: &mut Option<PathBuf>,
    to_delete: &mut Option<PathBuf>,
) {
    let title = match &bout.label {
        Ok(label) => format!("{label}, under {}", bout.rules),
        Err(_) => "A bout that cannot be read".to_owned(),
    };
    widgets::submenu(ui, &title, |ui| {
        ui.set_max_width(360.0);
        widgets::error_label(ui, bout.label.as_ref().err());
        if bout.label.is_ok() && ui.button("Go on with it").clicked() {
            *to_go_on_with = Some(bout.file.clone());
        }
        if ui.button("Delete it for good").clicked() {
            *to_delete = Some(bout.file.clone());
        }
    });
}
