//! The controls that add players' results to the library, and take them out.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Label, ScrollArea, TextEdit, Ui};

use super::study::results_in;
use crate::content::Link;
use crate::game::playtest::AddResults;
use crate::game::ui::{FileChooser, theme, widgets};
use crate::platform::{file_dialog::FilePurpose, files, window::HAS_TERMINAL};

/// Within the folder of results. It is hidden, so what is in it is not pooled.
const REMOVED_FOLDER: &str = ".removed";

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
}

impl ResultsForm {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.label("The bouts that your players sent back, beside the AI's. Drop their files on this window.");
        let field = TextEdit::singleline(&mut self.pasted).hint_text("Or paste their links here");
        let field = ui.add(field.margin(5).desired_width(f32::INFINITY));
        let is_complete =
            field.lost_focus() || Link::all_in(&self.pasted).any(|link| Link::parse(link).is_ok());
        if is_complete && !self.pasted.trim().is_empty() {
            self.added = Some(AddResults::Links(std::mem::take(&mut self.pasted)));
        }
        let kept = results_in(self.folder.as_deref());
        if ui.button("Add files…").clicked() {
            let chooser = FileChooser::to_read((), "Add results", &["json", "txt", "eml"]);
            self.chooser = Some(chooser.with_purpose(FilePurpose::ReadSeveral));
        }
        if let Some(folder) = self.folder.clone() {
            let removed_folder = folder.join(REMOVED_FOLDER);
            self.show_list(ui, ["Results", "Remove"], &kept, &removed_folder);
            let removed = files::list_visible(&removed_folder);
            self.show_list(ui, ["Removed", "Bring back"], &removed, &folder);
        }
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

    /// Each result has a button that moves it to `destination`.
    fn show_list(
        &mut self,
        ui: &mut Ui,
        [title, verb]: [&str; 2],
        results: &[PathBuf],
        destination: &Path,
    ) {
        if results.is_empty() {
            return;
        }
        let mut to_move: &[PathBuf] = &[];
        let list = bevy_egui::egui::CollapsingHeader::new(format!("{title} ({})", results.len()));
        list.id_salt(title).show(ui, |ui| {
            ScrollArea::vertical().max_height(170.0).min_scrolled_height(170.0).show(ui, |ui| {
                for result in results {
                    let name = result.file_stem().unwrap_or_default().to_string_lossy();
                    ui.horizontal(|ui| {
                        if ui.small_button(verb).clicked() {
                            to_move = std::slice::from_ref(result);
                        }
                        ui.add(Label::new(theme::muted(name.replace('-', " "))).truncate());
                    });
                }
            });
            if ui.button(format!("{verb} all")).clicked() {
                to_move = results;
            }
        });
        if let Err(cause) = to_move.iter().try_for_each(|result| move_into(destination, result)) {
            self.skipped = vec![cause.to_string()];
        } else if !to_move.is_empty() {
            // What is left is pooled again.
            self.added = Some(AddResults::Files(Vec::new()));
        }
    }
}

fn move_into(folder: &Path, file: &Path) -> Result<(), files::FileError> {
    files::create_folder(folder)?;
    let wanted = folder.join(file.file_name().unwrap_or_default());
    let free = files::numbered_paths(&wanted).find(|path| !files::exists(path));
    files::copy(file, &free.unwrap_or_default())?;
    files::remove(file)
}
