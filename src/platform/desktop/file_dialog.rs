//! A dialogue that browses the disk.

use std::path::Path;

use bevy_egui::egui::{Align2, Context, LayerId, Order, Ui};
use egui_file_dialog::DialogState;

use crate::platform::file_dialog::{DialogOutcome, FilePurpose, FileRequest};
use crate::platform::files;

/// The font that has the dialogue's folders, arrows and ticks.
pub const SYMBOL_FONT: Option<&[u8]> = Some(epaint_default_fonts::EMOJI_ICON);

pub struct FileDialog(Box<egui_file_dialog::FileDialog>);

impl FileDialog {
    pub fn open(request: FileRequest) -> Self {
        // If the folder cannot be made, the dialogue says so.
        files::create_folder(&request.folder).ok();
        let kinds = request.extensions.join(", ");
        let mut dialog = egui_file_dialog::FileDialog::new()
            .title(request.title)
            .initial_directory(files::absolute(&request.folder))
            .default_file_name(&request.name)
            .add_file_filter_extensions(&kinds, request.extensions.into())
            .default_file_filter(&kinds)
            .show_search(false)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([820.0, 440.0]);
        dialog.set_right_panel_width(220.0);
        let labels = dialog.labels_mut();
        [labels.open_button, labels.save_button, labels.cancel_button, labels.audio_dir] =
            ["Open", "Save the file", "Cancel", "🗀  Audio"].map(String::from);
        match request.purpose {
            FilePurpose::ReadOne => dialog.pick_file(),
            FilePurpose::ReadSeveral => dialog.pick_multiple(),
            FilePurpose::Keep | FilePurpose::Send => dialog.save_file(),
        }
        Self(dialog.into())
    }

    /// Draws it, with any `extra` controls of the caller's.
    pub fn show(&mut self, context: &Context, extra: Option<impl FnMut(&mut Ui)>) -> DialogOutcome {
        let dialog = &mut self.0;
        match extra {
            Some(mut extra) => dialog.update_with_right_panel_ui(context, &mut |ui, _| extra(ui)),
            None => dialog.update(context),
        };
        // Without this the game would take the keys that are meant for the dialogue.
        context.memory_mut(|memory| {
            memory.set_modal_layer(LayerId::new(Order::Middle, dialog.get_window_id()));
        });
        match dialog.state() {
            DialogState::Open => DialogOutcome::StillOpen,
            DialogState::Picked(path) => DialogOutcome::Picked(vec![path.clone()]),
            DialogState::PickedMultiple(paths) => DialogOutcome::Picked(paths.clone()),
            DialogState::Closed | DialogState::Cancelled => DialogOutcome::Picked(Vec::new()),
        }
    }

    /// Called once the picked file has been written. Says what became of it.
    #[allow(clippy::unused_self, reason = "a browser's dialogue knows whether to download it")]
    pub fn deliver(&self, path: &Path) -> String {
        format!("Saved {}", path.display())
    }
}
