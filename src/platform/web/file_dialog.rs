//! A dialogue over the files that the browser keeps. Others come in by its picker, and go out as downloads.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Align, Button, Context, Key, Layout, ScrollArea, TextEdit, Ui};
use wasm_bindgen::prelude::*;

use super::files::{TEMPORARY_FOLDER, download};
use crate::platform::file_dialog::{DialogOutcome, FilePurpose, FileRequest};
use crate::platform::files;

#[wasm_bindgen(raw_module = "./window.js")]
extern "C" {
    #[wasm_bindgen(js_name = openPicker)]
    fn open_picker(extensions: &str, several: bool);
    #[wasm_bindgen(js_name = takePickedFiles)]
    fn take_picked_files() -> Vec<String>;
}

/// This dialogue draws no symbols of its own.
pub const SYMBOL_FONT: Option<&[u8]> = None;

pub struct FileDialog {
    request: FileRequest,
    downloads: bool,
    /// The file whose Delete button has been pressed once.
    to_delete: Option<PathBuf>,
}

impl FileDialog {
    pub fn open(request: FileRequest) -> Self {
        // These were picked for a dialogue that has since been closed.
        take_picked_files();
        Self { downloads: request.purpose == FilePurpose::Send, request, to_delete: None }
    }

    /// Draws it, with any `extra` controls of the caller's.
    pub fn show(&mut self, context: &Context, extra: Option<impl FnMut(&mut Ui)>) -> DialogOutcome {
        let FileRequest { title, purpose, ref name, .. } = self.request;
        if purpose == FilePurpose::Send && extra.is_none() {
            return DialogOutcome::Picked(vec![Path::new(TEMPORARY_FOLDER).join(name)]);
        }
        let picked: Vec<_> = take_picked_files().into_iter().map(PathBuf::from).collect();
        if !picked.is_empty() {
            return DialogOutcome::Picked(picked);
        }
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(20);
        let modal = egui::Modal::new("files".into()).frame(frame).show(context, |ui| {
            ui.set_width(520.0);
            ui.heading(title);
            let picked = if purpose.writes() { self.show_name(ui) } else { self.show_files(ui) };
            if let Some(mut extra) = extra {
                extra(ui);
            }
            ui.separator();
            ui.horizontal(|ui| picked.or(self.show_buttons(ui))).inner
        });
        match modal.inner {
            None if !modal.should_close() => DialogOutcome::StillOpen,
            picked => DialogOutcome::Picked(picked.into_iter().collect()),
        }
    }

    /// Called once the picked file has been written. Says what became of it.
    pub fn deliver(&self, path: &Path) -> String {
        let name = path.file_name().unwrap_or_default().display();
        if self.downloads {
            download(path);
            format!("Downloaded {name}")
        } else {
            format!("Saved {name} in this browser")
        }
    }

    /// The file that the typed name means, if it is a name.
    fn path_to_write(&self) -> Option<PathBuf> {
        let FileRequest { folder, name, extensions, .. } = &self.request;
        let extension = format!(".{}", extensions[0]);
        let stem = name.trim().trim_end_matches(&extension).replace(['/', '\\'], "-");
        (!stem.is_empty()).then(|| folder.join(stem + &extension))
    }

    fn show_name(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let field = TextEdit::singleline(&mut self.request.name).desired_width(f32::INFINITY);
        let field = ui.add(field.margin(6));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        // On a tablet, the focus would bring up a box to type in.
        if !is_entered && !ui.input(egui::InputState::has_touch_screen) {
            field.request_focus();
        }
        let path = self.path_to_write()?;
        if files::exists(&path) {
            ui.colored_label(ui.visuals().warn_fg_color, "This replaces your file of that name.");
            return None;
        }
        ui.weak("It is kept in this browser. Download it to have a copy of your own.");
        is_entered.then_some(path)
    }

    fn show_files(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let mut paths = files::list(&self.request.folder);
        paths.retain(|path| files::has_extension(path, self.request.extensions));
        ui.weak(if paths.is_empty() {
            "This browser keeps none yet."
        } else {
            "Kept in this browser:"
        });
        let list = ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            let rows =
                paths.into_iter().filter(|path| ui.horizontal(|ui| self.show_file(ui, path)).inner);
            rows.collect::<Vec<_>>().pop()
        });
        list.inner
    }

    /// Returns whether it was picked.
    fn show_file(&mut self, ui: &mut Ui, path: &Path) -> bool {
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            // The second button is not where the first was, so a double click deletes nothing.
            if self.to_delete.as_deref() == Some(path) {
                let is_kept = ui.button("Keep it").clicked();
                if ui.button("Delete it for good").clicked() {
                    files::remove(path).ok();
                }
                self.to_delete.take_if(|_| is_kept);
            } else if ui.button("Delete").clicked() {
                self.to_delete = Some(path.to_owned());
            } else if ui.button("Download").clicked() {
                download(path);
            }
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            ui.add_sized(ui.available_size(), Button::new(name).right_text("Open").truncate())
                .clicked()
        });
        row.inner
    }

    fn show_buttons(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let mut picked = None;
        if self.request.purpose.writes() {
            for (label, downloads) in [("Save", false), ("Save and download", true)] {
                if ui.add_enabled(self.path_to_write().is_some(), Button::new(label)).clicked() {
                    picked = self.path_to_write();
                    self.downloads = downloads;
                }
            }
        } else if ui.button("From this device…").clicked() {
            let several = self.request.purpose == FilePurpose::ReadSeveral;
            open_picker(&format!(".{}", self.request.extensions.join(",.")), several);
        }
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        picked
    }
}
