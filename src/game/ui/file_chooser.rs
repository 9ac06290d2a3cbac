//! The dialogue that picks a file, wherever something is opened or saved.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Align2, Context, Key, LayerId, Order, Ui};
use egui_file_dialog::{DialogState, FileDialog};

use super::{toast::Toast, user_library::UserLibrary, widgets};
use crate::{content::Problems, platform::files};

/// An open request for a file, and the action that the file is for.
pub struct FileChooser<Action: 'static> {
    action: Action,
    /// Labelled actions for the user to choose among, if there is a choice.
    choices: &'static [(Action, &'static str)],
    title: &'static str,
    /// The files to list. The first is added to the name of one that is saved without it.
    extensions: &'static [&'static str],
    /// The file that is offered, if one is to be written. A bare name is in the user's library.
    to_write: Option<PathBuf>,
    /// Why the last try failed, or why the user is being asked at all.
    pub warning: Option<String>,
    dialog: Option<Box<FileDialog>>,
}

impl<Action: Copy + PartialEq> FileChooser<Action> {
    pub fn to_read(
        action: Action,
        title: &'static str,
        extensions: &'static [&'static str],
    ) -> Self {
        Self {
            action,
            choices: &[],
            title,
            extensions,
            to_write: None,
            warning: None,
            dialog: None,
        }
    }

    pub fn to_write(
        action: Action,
        title: &'static str,
        path: &str,
        extensions: &'static [&'static str],
    ) -> Self {
        let chooser = Self::to_read(action, title, extensions);
        Self { to_write: Some(chooser.with_extension(path.into())), ..chooser }
    }

    pub fn with_choices(self, choices: &'static [(Action, &'static str)]) -> Self {
        Self { choices, ..self }
    }

    /// Draws it, and calls `run` once a file is picked. Returns itself if it stays open.
    pub fn show(
        mut self,
        context: &Context,
        run: impl FnOnce(Action, &Path) -> Result<(), Problems>,
    ) -> Option<Self> {
        if context.input(|input| input.key_pressed(Key::Escape)) {
            context.request_repaint();
            return None;
        }
        let mut dialog = self.dialog.take().unwrap_or_else(|| self.open_dialog(context));
        if self.choices.is_empty() && self.warning.is_none() {
            dialog.update(context);
        } else {
            let (mut action, choices, warning) = (self.action, self.choices, self.warning.as_ref());
            dialog.update_with_right_panel_ui(context, &mut |ui: &mut Ui, _: &mut FileDialog| {
                for &(choice, label) in choices {
                    ui.radio_value(&mut action, choice, label);
                }
                widgets::error_label(ui, warning);
            });
            self.action = action;
        }
        // Without this the game would take the keys that are meant for the dialogue.
        context.memory_mut(|it| {
            it.set_modal_layer(LayerId::new(Order::Middle, dialog.get_window_id()));
        });
        if *dialog.state() == DialogState::Open {
            return Some(Self { dialog: Some(dialog), ..self });
        }
        context.request_repaint();
        self.finish(context, dialog.take_picked()?, run)
    }

    fn finish(
        mut self,
        context: &Context,
        picked: PathBuf,
        run: impl FnOnce(Action, &Path) -> Result<(), Problems>,
    ) -> Option<Self> {
        let path = if self.to_write.is_some() {
            self.with_extension(picked.clone())
        } else {
            picked.clone()
        };
        self.to_write = self.to_write.map(|_| path.clone());
        // The dialogue has asked about replacing only the name as it was typed.
        let warning = if path != picked && files::exists(&path) {
            format!("There is already a {}.", path.display())
        } else if let Err(problems) = run(self.action, &path) {
            problems.to_string()
        } else {
            self.to_write.inspect(|path| Toast::saved(path).show_from(context));
            return None;
        };
        Some(Self { warning: Some(warning), ..self })
    }

    fn open_dialog(&self, context: &Context) -> Box<FileDialog> {
        let given =
            self.to_write.as_deref().and_then(Path::parent).filter(|it| *it != Path::new(""));
        let folder = given.map(Path::to_owned).or_else(|| UserLibrary::folder(context));
        // If the folder cannot be made, the dialogue says so.
        let folder =
            folder.inspect(|folder| _ = files::create_folder(folder)).unwrap_or_else(|| ".".into());
        let name = self.to_write.as_deref().and_then(Path::file_name).unwrap_or_default();
        let kinds = self.extensions.join(", ");
        let mut dialog = FileDialog::new()
            .title(self.title)
            .initial_directory(files::absolute(&folder))
            .default_file_name(&name.to_string_lossy())
            .add_file_filter_extensions(&kinds, self.extensions.into())
            .default_file_filter(&kinds)
            .show_search(false)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([820.0, 440.0]);
        dialog.set_right_panel_width(220.0);
        let labels = dialog.labels_mut();
        [labels.open_button, labels.save_button, labels.cancel_button] =
            ["Open", "Save the file", "Cancel"].map(String::from);
        if self.to_write.is_some() {
            dialog.save_file();
        } else {
            dialog.pick_file();
        }
        dialog.into()
    }

    /// The extension is added and not swapped in, so that `house.v2` keeps its `v2`.
    fn with_extension(&self, path: PathBuf) -> PathBuf {
        let wanted = self.extensions[0];
        if path.extension() == Some(wanted.as_ref()) {
            path
        } else {
            path.with_added_extension(wanted)
        }
    }
}

/// Types `path` into the open dialogue, and saves.
#[cfg(test)]
pub fn save_as<State>(screen: &mut egui_kittest::Harness<State>, path: &Path) {
    use bevy_egui::egui::{Event, Modifiers};
    screen.run_steps(4);
    screen.key_press_modifiers(Modifiers::COMMAND, Key::A);
    screen.event(Event::Text(path.to_str().unwrap().into()));
    screen.run_steps(2);
    screen.key_press(Key::Enter);
    screen.run_steps(4);
}

/// A title as the stem of a file's name: "Cave lion!" gives `cave-lion`.
pub fn file_stem_for(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".to_owned() } else { words.join("-").to_lowercase() }
}
