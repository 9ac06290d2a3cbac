//! A line that shows for a few seconds over the board, to say why something did not happen.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{layout::PanelDrawer, theme};

const SECONDS_SHOWN: f32 = 3.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_toast.run_if(resource_exists::<Toast>));
}

/// Insert this resource to show a message. It removes itself.
#[derive(Resource)]
pub struct Toast {
    text: String,
    first_shown: Option<f32>,
}

impl Toast {
    pub fn new(text: impl ToString) -> Self {
        Self { text: text.to_string(), first_shown: None }
    }
}

fn show_toast(
    mut commands: Commands,
    mut panels: PanelDrawer,
    time: Res<Time<Real>>,
    mut toast: ResMut<Toast>,
) -> Result {
    if time.elapsed_secs() - *toast.first_shown.get_or_insert(time.elapsed_secs()) > SECONDS_SHOWN {
        commands.remove_resource::<Toast>();
        return Ok(());
    }
    let board = panels.layout.board();
    egui::Area::new(egui::Id::new(("toast", &toast.text)))
        .order(egui::Order::Foreground)
        .interactable(false)
        .pivot(egui::Align2::CENTER_TOP)
        .fixed_pos(board.center_top() + egui::vec2(0.0, 8.0))
        .show(&panels.context()?, |ui| {
            ui.set_max_width(board.width() - 60.0);
            theme::card()
                .inner_margin(10)
                .show(ui, |ui| ui.colored_label(theme::TIRED, &toast.text));
        });
    Ok(())
}
