//! The labels down the left of the inspector.

use bevy_egui::egui::{self, RichText, Ui};

/// A label in the column that the fields line up against.
pub fn caption(ui: &mut Ui, label: impl Into<RichText>) -> egui::Id {
    let size = egui::vec2(62.0, 26.0);
    let cell =
        ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_size(size);
            ui.label(label.into()).id
        });
    cell.inner
}
