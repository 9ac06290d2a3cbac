//! The controls for watching, which take the action bar's place while a person has nothing to choose.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Ui, vec2};
use strum::VariantArray;

use super::available::AvailableOrders;
use crate::combat::{Event, FighterId};
use crate::game::bout::{PlaybackControl, Scoreboard, ShownBout};
use crate::game::ui::{PanelDrawer, has_bout_controls, theme, widgets};
use crate::game::{input::Controls, storage::Preferences};

const WIDEST_BAR: f32 = 740.0;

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
    if available.is_asking() || panels.layout.has_end_card {
        return Ok(());
    }
    let humans = &bout.humans;
    let playback = &bout.playback;
    let words = match bout.shown_ai_turns().next() {
        _ if bout.is_caught_up() && bout.is_over() => "The bout is over.".to_owned(),
        _ if let Some(who) = loser_of_latest_turn(&bout) => {
            format!("{} loses the turn.", bout.setup().name_of(who))
        }
        Some((who, decision)) => {
            format!("{}: {}", bout.setup().name_of(who), decision.reason)
        }
        None => String::new(),
    };
    let is_playing = !humans.is_empty() && !playback.paused;
    let mut buttons = |ui: &mut Ui| {
        for &control in PlaybackControl::VARIANTS {
            let (label, is_lit) = match control {
                PlaybackControl::Pause if playback.paused => ("Go on", true),
                PlaybackControl::Pause => ("Pause", false),
                PlaybackControl::Step => (if is_playing { "Skip" } else { "Step" }, false),
                PlaybackControl::Slower => ("Slower", false),
                PlaybackControl::Faster => {
                    let speed = theme::bold(format!("{}×", preferences.speed(humans.screen())));
                    ui.add_sized([32.0, 36.0], egui::Label::new(speed));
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
        ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
        let room = board.width() - 44.0;
        if humans.is_empty() {
            ui.set_width(room.min(WIDEST_BAR));
            ui.add(egui::Label::new(theme::muted(words).color(theme::TEXT)).wrap());
        } else {
            ui.set_max_width(room);
        }
        ui.horizontal_wrapped(|ui| {
            buttons(ui);
            if humans.is_empty() {
                scoreboard.show(ui, &bout);
            }
        });
    })?;
    Ok(())
}

/// Whose the latest turn on show is, if he had no choice in it.
fn loser_of_latest_turn(bout: &ShownBout) -> Option<FighterId> {
    bout.shown_log().iter().rev().find_map(|entry| match entry.event {
        Event::Turn { who, forced, .. } | Event::TurnBegan { who, forced, .. } => {
            Some(forced.then_some(who))
        }
        _ => None,
    })?
}
