//! How the dice of a d20 bout are drawn in the log and the tray.

use bevy_egui::egui::{Align2, Color32, Sense, Stroke, Ui, Vec2};

use crate::game::ui::{DieIcon, theme};

/// A 20 and a 1 stand out.
pub fn colour_of_d20(face: u8) -> Color32 {
    match face {
        20 => theme::FRESH,
        1 => theme::SPENT,
        _ => theme::TEXT,
    }
}

/// The die that advantage or disadvantage has left aside.
pub fn dropped_d20(face: u8) -> DieIcon {
    DieIcon::new(20, theme::FAINT).showing(face.to_string()).filled(false)
}

pub fn show_d20(ui: &mut Ui, kept: u8, dropped: Option<u8>) {
    const SIZE: f32 = 24.0;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.add(DieIcon::new(20, colour_of_d20(kept)).showing(kept.to_string()).size(SIZE));
        if let Some(face) = dropped {
            ui.add(dropped_d20(face).size(SIZE));
        }
    });
}

/// The log keeps the faces of damage dice and not their sizes, so each is a number in a ring.
pub fn show_damage_dice(ui: &mut Ui, faces: &[u8]) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for face in faces {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(19.0), Sense::hover());
            let painter = ui.painter();
            painter.circle_stroke(rect.center(), 9.0, Stroke::new(1.2, theme::MUTED));
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                face,
                theme::bold_font(12.0),
                theme::TEXT,
            );
        }
    });
}
