//! Which panels are out. Play and Watch each remember their own, and have one side panel at a time.

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::egui::{Button, Ui};

use crate::game::bout::AdvanceBout;
use crate::game::input::{Controls, InputAction};
use crate::game::storage::Preferences;
use crate::game::ui::{OpenPanels, Screen, WindowLayout, theme};

type PanelSwitch = (InputAction, &'static str, fn(&mut OpenPanels) -> &mut bool);

const SWITCHES: [PanelSwitch; 3] = [
    (InputAction::ToggleLog, "Log", |panels| &mut panels.log),
    (InputAction::ToggleChart, "Chart", |panels| &mut panels.chart),
    (InputAction::ToggleTuning, "Tune", |panels| &mut panels.tuning),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (read_panel_keys, lay_out_open_panels).chain().before(AdvanceBout));
}

/// `None` for a screen whose panels do not fold.
fn panels_of(screen: Screen, preferences: &mut Preferences) -> Option<&mut OpenPanels> {
    match screen {
        Screen::Play => Some(&mut preferences.panels_in_play),
        Screen::Watch => Some(&mut preferences.panels_in_watch),
        Screen::Start | Screen::Lab | Screen::Edit => None,
    }
}

fn toggle(open: &mut OpenPanels, switch: fn(&mut OpenPanels) -> &mut bool) {
    let had_log = open.log;
    *switch(open) ^= true;
    if open.log && open.tuning {
        open.log = !had_log;
        open.tuning = had_log;
    }
}

fn read_panel_keys(
    controls: Controls,
    screen: Res<State<Screen>>,
    mut preferences: ResMut<Preferences>,
) {
    for (.., switch) in SWITCHES.into_iter().filter(|&(input, ..)| controls.just_pressed(input)) {
        if let Some(open) = panels_of(**screen, &mut preferences) {
            toggle(open, switch);
        }
    }
}

fn lay_out_open_panels(
    screen: Res<State<Screen>>,
    mut preferences: ResMut<Preferences>,
    mut layout: ResMut<WindowLayout>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let on_phone = preferences.panels_on_phone;
    let open = match panels_of(**screen, &mut preferences) {
        Some(_) if layout.is_writing_rule => OpenPanels::TUNING,
        Some(_) if layout.is_phone() => on_phone,
        Some(open) => {
            // Stored preferences may have both out.
            open.log &= !open.tuning;
            *open
        }
        None => OpenPanels::ALL,
    };
    layout.has_player = **screen == Screen::Play;
    if std::mem::replace(&mut layout.open, open) != open {
        redraw.write(RequestRedraw);
    }
}

/// A button for each panel, for the top bar to hold.
pub fn show_switches(
    ui: &mut Ui,
    controls: &Controls,
    screen: Screen,
    preferences: &mut Preferences,
) {
    let Some(open) = panels_of(screen, preferences) else { return };
    for (input, label, switch) in SWITCHES {
        let button = Button::selectable(*switch(open), theme::muted(label).color(theme::TEXT));
        if ui
            .add(button)
            .on_hover_text(format!("Show it or fold it away ({})", controls.key(input)))
            .clicked()
        {
            toggle(open, switch);
            ui.ctx().request_repaint();
        }
    }
    ui.separator();
}
