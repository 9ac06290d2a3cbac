//! What its author puts at the top of a study's page.

use bevy_egui::egui::{TextEdit, Ui};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub title: String,
    /// A paragraph to a line.
    pub note: String,
}

impl Heading {
    pub fn edit(&mut self, ui: &mut Ui) {
        let title = TextEdit::singleline(&mut self.title).hint_text("Your title");
        ui.add(title.margin(5).desired_width(f32::INFINITY));
        let note = TextEdit::multiline(&mut self.note).hint_text("Your note, for whoever reads it");
        ui.add(note.margin(5).desired_rows(2).desired_width(f32::INFINITY));
    }
}
