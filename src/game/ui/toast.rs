//! A line that shows for a few seconds over the board, to say that something was saved or why it did not happen.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{layout::PanelDrawer, theme};

const SECONDS_SHOWN: f32 = 3.5;

pub(super) fn plugin(app: &mut App) {
    let systems = (take_toast_from_context, show_toast.run_if(resource_exists::<Toast>));
    app.add_systems(EguiPrimaryContextPass, systems.chain());
}

/// Insert this resource to show a message. It removes itself.
#[derive(Resource, Clone, Default)]
pub struct Toast {
    text: String,
    is_good_news: bool,
    first_shown: Option<f32>,
}

impl Toast {
    pub fn new(text: impl ToString) -> Self {
        Self { text: text.to_string(), ..default() }
    }

    pub fn good_news(text: impl ToString) -> Self {
        Self { is_good_news: true, ..Self::new(text) }
    }

    /// For a widget, which has no `Commands`.
    pub fn show_from(self, context: &egui::Context) {
        context.data_mut(|data| _ = data.insert_temp(egui::Id::NULL, self));
    }
}

fn take_toast_from_context(mut commands: Commands, mut panels: PanelDrawer) -> Result {
    if let Some(toast) =
        panels.context()?.data_mut(|data| data.remove_temp::<Toast>(egui::Id::NULL))
    {
        commands.insert_resource(toast);
    }
    Ok(())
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
            theme::card().inner_margin(10).show(ui, |ui| {
                ui.colored_label(
                    if toast.is_good_news { theme::FRESH } else { theme::TIRED },
                    &toast.text,
                )
            });
        });
    Ok(())
}
