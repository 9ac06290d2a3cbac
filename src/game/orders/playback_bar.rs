//! The controls for watching, which take the action bar's place while a person has nothing to choose.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Ui, vec2};
use strum::VariantArray;

use super::available::AvailableOrders;
use crate::game::bout::{PlaybackControl, Scoreboard, ShownBout};
use crate::game::ui::{PanelDrawer, has_bout_controls, theme, widgets};
use crate::game::{input::Controls, storage::Preferences};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_playback_controls.run_if(has_bout_controls));
}

fn show_playback_controls(
    mut panels: PanelDrawer,
    controls: Controls,
    available: Res<AvailableOrders>,
    bout: ShownBout,
    preferences: Res<Preferences>,
    mut scoreboard: ResMut<Scoreboard>,
    mut pressed: MessageWriter<PlaybackControl>,
) -> Result {
    if available.is_asking() {
        return Ok(());
    }
    let humans = &bout.humans;
    let playback = &bout.playback;
    let words = match bout.ai_turns().find(|&(entry, ..)| entry < playback.shown) {
        _ if bout.is_caught_up() && bout.is_over() => "The bout is over.".to_owned(),
        Some((_, who, decision)) => {
            format!("{}: {}", bout.setup().name_of(who), decision.reason)
        }
        None => String::new(),
    };
    let is_playing = !humans.is_empty() && !playback.paused;
    let buttons = |ui: &mut Ui| {
        for &control in PlaybackControl::VARIANTS {
            let (label, is_lit) = match control {
                PlaybackControl::Pause if playback.paused => ("Go on", true),
                PlaybackControl::Pause => ("Pause", false),
                PlaybackControl::Step => (if is_playing { "Skip" } else { "Step" }, false),
                PlaybackControl::Slower => ("Slower", false),
                PlaybackControl::Faster => {
                    let speed = theme::bold(format!("{}×", preferences.speed()));
                    ui.add_sized([40.0, 36.0], egui::Label::new(speed));
                    ("Faster", false)
                }
                // A stray click, just as a player's buttons give way to these, must not end the bout.
                PlaybackControl::Rematch if is_playing && !bout.is_over() => continue,
                PlaybackControl::Rematch => ("New bout", false),
            };
            let key = controls.key(control.input());
            if widgets::key_button(ui, &key, label, is_lit, true).clicked() {
                pressed.write(control);
                ui.ctx().request_repaint();
            }
        }
    };
    let board = panels.layout.board();
    panels.show_card("playback bar", Align2::CENTER_BOTTOM, board, |ui| {
        ui.set_max_width(board.width() - 44.0);
        ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
        let width = ui.horizontal_wrapped(buttons).response.rect.width();
        if humans.is_empty() {
            let row = egui::Layout::right_to_left(egui::Align::Center);
            ui.allocate_ui_with_layout(vec2(width, 20.0), row, |ui| {
                ui.spacing_mut().button_padding.y = 2.0;
                scoreboard.show(ui, &bout);
                let rest = egui::Layout::left_to_right(egui::Align::Center);
                ui.with_layout(rest, |ui| ui.add(egui::Label::new(theme::muted(words)).truncate()));
            });
        }
    })?;
    Ok(())
}
