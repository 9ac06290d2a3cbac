//! The controls that add players' results to the library, and take them out.

use std::path::PathBuf;

use bevy_egui::egui::{TextEdit, Ui};

use super::study::results_in;
use crate::content::Link;
use crate::game::playtest::AddResults;
use crate::game::ui::{FileChooser, theme, widgets};
use crate::platform::{file_dialog::FilePurpose, files, window::HAS_TERMINAL};

#[derive(Default)]
pub struct ResultsForm {
    /// Where the results are. There is none if the user has no home folder.
    pub folder: Option<PathBuf>,
    /// What was wrong with the last that were added.
    pub skipped: Vec<String>,
    /// What the user has just given, for the tab to pass on.
    pub added: Option<AddResults>,
    pasted: String,
    chooser: Option<FileChooser<()>>,
    is_confirming_removal: bool,
}

impl ResultsForm {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.label("The bouts that your players sent back, beside the AI's. Drop their files on this window.");
        let field = TextEdit::singleline(&mut self.pasted).hint_text("Or paste their links here");
        let field = ui.add(field.margin(5).desired_width(f32::INFINITY));
        let is_complete =
            field.lost_focus() || Link::all_in(&self.pasted).any(|it| Link::parse(it).is_ok());
        if is_complete && !self.pasted.trim().is_empty() {
            self.added = Some(AddResults::Links(std::mem::take(&mut self.pasted)));
        }
        let kept = results_in(self.folder.as_deref());
        ui.horizontal(|ui| {
            if ui.button("Add files…").clicked() {
                let chooser = FileChooser::to_read((), "Add results", &["json", "txt"]);
                self.chooser = Some(chooser.with_purpose(FilePurpose::ReadSeveral));
            }
            let verb =
                if self.is_confirming_removal { "Delete for good" } else { "Delete all results" };
            let button = (!kept.is_empty()).then(|| ui.button(format!("{verb} ({})", kept.len())));
            match button {
                Some(button) if button.clicked() && self.is_confirming_removal => {
                    self.skipped = kept
                        .iter()
                        .filter_map(|it| Some(files::remove(it).err()?.to_string()))
                        .collect();
                    self.is_confirming_removal = false;
                }
                Some(button) if button.clicked() => self.is_confirming_removal = true,
                Some(button) if button.clicked_elsewhere() => self.is_confirming_removal = false,
                _ => {}
            }
        });
        if let Some(folder) = self.folder.as_ref().filter(|_| HAS_TERMINAL && !kept.is_empty()) {
            ui.label(theme::muted(format!("They are kept in {}", folder.display())));
        }
        for problem in self.skipped.iter().take(3) {
            widgets::error_label(ui, Some(&format!("Skipped: {problem}")));
        }

        let (Some(chooser), mut picked) = (self.chooser.take(), Vec::new()) else { return };
        self.chooser = chooser.show(ui.ctx(), |(), path| {
            picked.push(path.to_owned());
            Ok(())
        });
        if !picked.is_empty() {
            self.added = Some(AddResults::Files(picked));
        }
    }
}
