//! A line that shows for a few seconds over the board, to say why something did not happen.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::layout::Panels;
use super::theme;

const SECONDS: f32 = 3.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notice>().add_systems(EguiPrimaryContextPass, show);
}

#[derive(Resource, Default)]
pub struct Notice {
    text: Option<String>,
    /// When it was first drawn.
    since: Option<f32>,
}

impl Notice {
    pub fn warn(&mut self, text: impl Into<String>) {
        *self = Self { text: Some(text.into()), since: None };
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }
}

fn show(mut panels: Panels, time: Res<Time<Real>>, mut notice: ResMut<Notice>) -> Result {
    let Some(text) = notice.text.clone() else { return Ok(()) };
    if time.elapsed_secs() - *notice.since.get_or_insert(time.elapsed_secs()) > SECONDS {
        notice.clear();
        return Ok(());
    }
    let board = panels.layout.board();
    egui::Area::new(egui::Id::new(("notice", &text)))
        .order(egui::Order::Foreground)
        .interactable(false)
        .pivot(egui::Align2::CENTER_TOP)
        .fixed_pos(board.center_top() + egui::vec2(0.0, 8.0))
        .show(&panels.context()?, |ui| {
            ui.set_max_width(board.width() - 60.0);
            theme::card().inner_margin(10).show(ui, |ui| ui.colored_label(theme::TIRED, text));
        });
    Ok(())
}
