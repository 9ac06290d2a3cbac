//! The dialogue that asks for a file's path, wherever something is opened or saved.

use std::path::{Path, PathBuf};

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Context, Id, Key, Modal, Response, TextEdit, Ui};

use super::{theme, widgets};
use crate::{content::Problems, platform::files};

/// An open request for a path, and the action that the path is for.
pub struct PathPrompt<Action: 'static> {
    action: Action,
    /// Labelled actions for the user to choose among, if there is a choice.
    choices: &'static [(Action, &'static str)],
    title: &'static str,
    text: String,
    /// Set if the file is to be written, and added to a path that lacks it.
    extension: Option<&'static str>,
    /// Why the last try failed, or why the user is being asked at all.
    pub warning: Option<String>,
    wants_focus: bool,
}

impl<Action: Copy + PartialEq> PathPrompt<Action> {
    pub fn to_read(action: Action, title: &'static str) -> Self {
        let (text, choices) = (String::new(), &[][..]);
        Self { action, choices, title, text, extension: None, warning: None, wants_focus: true }
    }

    pub fn to_write(
        action: Action,
        title: &'static str,
        path: &str,
        extension: &'static str,
    ) -> Self {
        Self { text: path.to_owned(), extension: Some(extension), ..Self::to_read(action, title) }
    }

    pub fn with_choices(self, choices: &'static [(Action, &'static str)]) -> Self {
        Self { choices, ..self }
    }

    /// Draws it, and calls `run` once a path is confirmed. Returns itself if it stays open.
    pub fn show(
        mut self,
        context: &Context,
        run: impl FnOnce(Action, &Path) -> Result<(), Problems>,
    ) -> Option<Self> {
        let modal = Modal::new(Id::new(self.title)).frame(theme::card());
        let modal = modal.show(context, |ui| self.show_fields(ui));
        if modal.inner {
            context.request_repaint();
            let problems = run(self.action, &self.path()).err()?;
            return Some(Self { warning: Some(problems.to_string()), wants_focus: true, ..self });
        }
        (!modal.should_close()).then_some(self)
    }

    /// The extension is added and not swapped in, so that `house.v2` keeps its `v2`.
    fn path(&self) -> PathBuf {
        let path = PathBuf::from(self.text.trim());
        let missing = self.extension.filter(|&wanted| path.extension() != Some(wanted.as_ref()));
        missing.map_or(path.clone(), |extension| path.with_added_extension(extension))
    }

    /// Returns whether the path was confirmed.
    fn show_fields(&mut self, ui: &mut Ui) -> bool {
        let replaces = self.extension.is_some() && files::exists(&self.path());
        ui.set_width(440.0);
        let label = ui.label(theme::heading(self.title));
        for &(action, label) in self.choices {
            self.wants_focus |= ui.radio_value(&mut self.action, action, label).clicked();
        }
        let field = TextEdit::singleline(&mut self.text).hint_text("A path").margin(5);
        let field = ui.add(field.desired_width(f32::INFINITY)).labelled_by(label.id);
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        // The focus would be lost in a new area's measuring pass, or to a click on a choice.
        let can_focus = !ui.is_sizing_pass() && !ui.input(|input| input.pointer.any_released());
        if can_focus && std::mem::take(&mut self.wants_focus) {
            focus_and_select_all(&field, &self.text);
        }
        ui.label(theme::muted(files::absolute(&self.path()).display().to_string()));
        widgets::error_label(ui, self.warning.as_ref());
        let verb = match self.extension {
            None => "Open the file",
            Some(_) if replaces => "Replace that file",
            Some(_) => "Write the file",
        };
        let buttons = ui.horizontal(|ui| {
            // A file is replaced only by the button that says so.
            let confirmed = ui.button(verb).clicked() || (entered && !replaces);
            if ui.button("Cancel").clicked() {
                ui.close();
            }
            confirmed
        });
        buttons.inner
    }
}

/// With its `text` selected, typing in the field replaces a suggested path.
fn focus_and_select_all(field: &Response, text: &str) {
    field.request_focus();
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    let [start, end] = [0, text.chars().count()].map(CCursor::new);
    state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
    state.store(&field.ctx, field.id);
}

/// A title as the stem of a file's name: "Cave lion!" gives `cave-lion`.
pub fn file_stem_for(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".to_owned() } else { words.join("-").to_lowercase() }
}
