//! What the window remembers from one run to the next.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use serde::{Deserialize, Serialize};

use super::{json_file, merge::merge, user_folders::UserFolders};
use crate::game::{
    input::KeyBindings,
    ui::{OpenPanels, PHONE_WIDTH, Screen, Toast, WindowLayout, theme, widgets},
};
use crate::{
    combat::Host,
    content::Problems,
    platform::{files, sound, window::site_address},
};

const INTERFACE_SIZES: [u16; 4] = [100, 125, 150, 200];

/// The least room, in points, in which everything fits.
const SMALLEST_LAYOUT: Vec2 = Vec2::new(1024.0, 640.0);

const SLOWEST: f32 = 0.25;
const FASTEST: f32 = 64.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Preferences>()
        .add_systems(Startup, load_preferences.run_if(resource_exists::<UserFolders>))
        .add_systems(Last, save_changed_preferences.run_if(resource_exists::<UserFolders>))
        .add_systems(EguiPrimaryContextPass, scale_interface);
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    /// Nothing slides, lunges or pants; words still appear.
    pub reduced_motion: bool,
    pub muted: bool,
    pub hides_plates: bool,
    /// He is asked for a defence even when there is an obvious one.
    pub asks_every_defence: bool,
    pub tutorial_done: bool,
    /// The game that he plays, once he has said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<Host>,
    /// The titles of the tips that have been shown.
    pub tips_seen: Vec<String>,
    pub panels_in_play: OpenPanels,
    pub panels_in_watch: OpenPanels,
    /// There a panel covers the board, so it is not opened again on the next visit.
    #[serde(skip, default = "no_panels")]
    pub panels_on_phone: OpenPanels,
    /// Where the user has put the site, for links made on a desktop.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub site: String,
    /// In percent. `None` goes by the size of the window.
    interface_size: Option<u16>,
    /// How fast the log is played: 1 is the usual pace.
    #[serde(rename = "speed")]
    speed_in_watch: f32,
    speed_in_play: f32,
    keys: KeyBindings,
}

const fn no_panels() -> OpenPanels {
    OpenPanels::NONE
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            reduced_motion: false,
            muted: false,
            hides_plates: false,
            asks_every_defence: false,
            tutorial_done: false,
            game: None,
            tips_seen: Vec::new(),
            panels_in_play: OpenPanels::NONE,
            panels_in_watch: OpenPanels::TUNING,
            panels_on_phone: no_panels(),
            site: String::new(),
            interface_size: None,
            speed_in_watch: 1.0,
            speed_in_play: 1.0,
            keys: default(),
        }
    }
}

impl Preferences {
    pub fn speed(&self, screen: Screen) -> f32 {
        let speed = if screen == Screen::Play { self.speed_in_play } else { self.speed_in_watch };
        speed.clamp(SLOWEST, FASTEST)
    }

    pub fn multiply_speed(&mut self, screen: Screen, factor: f32) {
        let speed = (self.speed(screen) * factor).clamp(SLOWEST, FASTEST);
        *if screen == Screen::Play { &mut self.speed_in_play } else { &mut self.speed_in_watch } =
            speed;
    }

    /// The address that links are to open.
    pub fn site_address(&self) -> String {
        site_address().unwrap_or_else(|| self.site.trim().to_owned())
    }

    fn load(path: &Path) -> Result<Self, Problems> {
        json_file::load(path).map(Option::unwrap_or_default)
    }

    fn save(&self, path: &Path) -> Result<(), Problems> {
        json_file::save(path, self)
    }

    /// Never so large that the panels leave no room for the board, even if that is under 100%.
    fn zoom(&self, window: Vec2) -> f32 {
        let quarters_of =
            |size: Vec2| (((window / size).min_element() * 4.0).floor() / 4.0).max(1.0);
        let chosen = self.interface_size.map(|percent| f32::from(percent) / 100.0);
        chosen
            .unwrap_or_else(|| quarters_of(Vec2::new(1600.0, 900.0)))
            .clamp(1.0, quarters_of(SMALLEST_LAYOUT))
            .min((window / SMALLEST_LAYOUT).min_element().max(0.35))
    }

    /// The controls, for a menu or a page to hold.
    pub fn show_controls(&mut self, ui: &mut egui::Ui) {
        ui.checkbox(&mut self.reduced_motion, "Reduce motion")
            .on_hover_text("Nothing slides, lunges, shakes or pants.");
        ui.add_enabled(sound::IS_AVAILABLE, egui::Checkbox::new(&mut self.muted, "Mute"))
            .on_disabled_hover_text(
                "This build has no sound. On Linux that takes `--features sound`.",
            );
        ui.checkbox(&mut self.hides_plates, "Hide the plates")
            .on_hover_text("The name, health and breath at each fighter's feet.");
        if ui
            .add_enabled(!self.tips_seen.is_empty(), egui::Button::new("Show the tips again"))
            .clicked()
        {
            self.tips_seen.clear();
        }
        let name = self.interface_size.map_or("automatic".to_owned(), |size| format!("{size}%"));
        widgets::submenu(ui, &format!("Interface size: {name}"), |ui| {
            ui.selectable_value(&mut self.interface_size, None, "Automatic");
            for size in INTERFACE_SIZES {
                ui.selectable_value(&mut self.interface_size, Some(size), format!("{size}%"));
            }
            ui.weak("As far as the window has room.");
        });
    }
}

fn load_preferences(
    mut commands: Commands,
    folders: Res<UserFolders>,
    mut preferences: ResMut<Preferences>,
    mut bindings: ResMut<KeyBindings>,
) {
    match Preferences::load(&folders.preferences) {
        Ok(loaded) => *preferences = loaded,
        Err(problem) => {
            // The next save would overwrite what may be one typo in a careful edit.
            let copy = folders.preferences.with_extension("damaged.json");
            let kept = files::copy(&folders.preferences, &copy);
            let kept =
                kept.map(|()| format!("; a copy is in {}", copy.display())).unwrap_or_default();
            commands.insert_resource(Toast::new(format!(
                "{problem}\nUsing the default preferences{kept}."
            )));
        }
    }
    *bindings = preferences.keys.clone();
}

/// Only what has changed here is written, so that another window's changes are kept.
fn save_changed_preferences(
    mut commands: Commands,
    folders: Res<UserFolders>,
    preferences: Res<Preferences>,
    bindings: Res<KeyBindings>,
    mut saved: Local<Option<Preferences>>,
) {
    let now = Preferences { keys: bindings.clone(), ..preferences.clone() };
    let Some(before) = saved.replace(now.clone()).filter(|before| *before != now) else { return };
    let stored = Preferences::load(&folders.preferences).ok();
    let merged = stored.and_then(|stored| merge(&before, &stored, &now));
    if let Err(problem) = merged.unwrap_or(now).save(&folders.preferences) {
        commands.insert_resource(Toast::new(problem));
    }
}

fn scale_interface(
    mut contexts: EguiContexts,
    window: Single<&Window>,
    preferences: Res<Preferences>,
    screen: Res<State<Screen>>,
    layout: Res<WindowLayout>,
) -> Result {
    // The Lab and the editors have no layout for a phone, and are shrunk to fit one.
    let fits_phone = !matches!(**screen, Screen::Lab | Screen::Edit) && !layout.is_writing_rule;
    let is_phone = window.width() < PHONE_WIDTH && window.width() < window.height() && fits_phone;
    let zoom = if is_phone { theme::PHONE_ZOOM } else { preferences.zoom(window.size()) };
    contexts.ctx_mut()?.set_zoom_factor(zoom);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn preferences_come_back_as_they_were_saved() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/preferences.json");
        assert_eq!(Preferences::load(&path).unwrap(), default());
        let chosen =
            Preferences { reduced_motion: true, muted: true, speed_in_watch: 4.0, ..default() };
        chosen.save(&path).unwrap();
        assert_eq!(Preferences::load(&path).unwrap(), chosen);
    }

    #[test]
    fn the_speed_of_watch_stays_in_watch() {
        let mut preferences = Preferences::default();
        preferences.multiply_speed(Screen::Watch, 8.0);
        assert_eq!(
            [Screen::Watch, Screen::Play].map(|screen| preferences.speed(screen)).to_vec(),
            [8.0, 1.0]
        );
    }

    #[test]
    fn preferences_in_format_1_still_load() {
        let kept: Preferences = json_file::sample("format-1-preferences.json");
        assert!(kept.reduced_motion && kept.keys != default());
        let kept: Preferences = json_file::sample("format-1-preferences-with-site.json");
        assert!(kept.tips_seen == ["Facing"] && kept.site == "http://localhost:8000/");
        assert!(kept.panels_in_play.log && !kept.panels_in_watch.log);
    }

    #[test]
    fn a_mistyped_preference_is_reported_with_its_line() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("preferences.json");
        std::fs::write(&path, "{\"format\": 1, \"contents\": {\n\"reduced_moton\": true}}")
            .unwrap();
        let problem = Preferences::load(&path).unwrap_err().to_string();
        assert!(problem.contains("reduced_moton") && problem.contains("line 2"), "{problem}");
    }

    #[test]
    fn the_interface_grows_with_the_window_but_never_past_it() {
        let zooms = |preferences: Preferences| {
            [(1280.0, 720.0), (3840.0, 2160.0)].map(|size| preferences.zoom(size.into())).to_vec()
        };
        assert_eq!(zooms(default()), [1.0, 2.25]);
        // A 1366×768 screen at a scale of 150%.
        assert!((Preferences::default().zoom(Vec2::new(910.0, 512.0)) - 0.8).abs() < 0.01);
        assert_eq!(zooms(Preferences { interface_size: Some(200), ..default() }), [1.0, 2.0]);
    }
}
