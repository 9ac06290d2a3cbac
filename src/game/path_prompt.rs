//! A dialogue that asks for a file's path.

use std::path::PathBuf;

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Context, Id, Key, Modal, Response, TextEdit, Ui};

use super::theme;
use crate::content::Problems;

/// A question about a path, and the errand that the answer is for.
pub struct PathPrompt<Errand> {
    errand: Errand,
    title: &'static str,
    path: String,
    /// Set if the file is to be written, and added to a path that lacks it.
    extension: Option<&'static str>,
    /// Why the last try failed, or why the user is being asked at all.
    pub warning: Option<String>,
    wants_focus: bool,
}

impl<Errand: Copy> PathPrompt<Errand> {
    pub fn to_read(errand: Errand, title: &'static str) -> Self {
        Self {
            errand,
            title,
            path: String::new(),
            extension: None,
            warning: None,
            wants_focus: true,
        }
    }

    pub fn to_write(
        errand: Errand,
        title: &'static str,
        path: String,
        extension: &'static str,
    ) -> Self {
        Self { path, extension: Some(extension), ..Self::to_read(errand, title) }
    }

    /// Draws it, and runs the errand once a path is given. Returns itself if it stays open.
    pub fn show(
        mut self,
        context: &Context,
        run: impl FnOnce(Errand, PathBuf) -> Result<(), Problems>,
    ) -> Option<Self> {
        let modal = Modal::new(Id::new(self.title))
            .frame(theme::card())
            .show(context, |ui| self.contents(ui));
        if modal.inner {
            context.request_repaint();
            let problems = run(self.errand, self.path()).err()?;
            return Some(Self { warning: Some(problems.to_string()), wants_focus: true, ..self });
        }
        (!modal.should_close()).then_some(self)
    }

    fn path(&self) -> PathBuf {
        self.extension
            .map_or_else(|| self.path.trim().into(), |wanted| ending_in(&self.path, wanted))
    }

    /// Returns whether the path was confirmed.
    fn contents(&mut self, ui: &mut Ui) -> bool {
        let replaces = self.extension.is_some() && self.path().exists();
        ui.set_width(440.0);
        let label = ui.label(theme::heading(self.title));
        let field =
            TextEdit::singleline(&mut self.path).hint_text("A path").desired_width(f32::INFINITY);
        let field = ui.add(field).labelled_by(label.id);
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        // A new area spends its first pass measuring itself, and cannot take the keyboard in it.
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            take_over(&field, &self.path);
        }
        let whole = std::path::absolute(self.path())
            .or_else(|_| std::env::current_dir())
            .unwrap_or_default();
        ui.label(theme::muted(whole.display().to_string()));
        if let Some(warning) = &self.warning {
            ui.colored_label(theme::SPENT, warning);
        }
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

/// Gives a text field the keyboard with its `text` selected, so that typing replaces a suggestion.
pub fn take_over(field: &Response, text: &str) {
    field.request_focus();
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(0),
        CCursor::new(text.chars().count()),
    )));
    state.store(&field.ctx, field.id);
}

/// The path that was `typed`, with `extension` added unless it is there: `house.v2` keeps its `v2`.
pub fn ending_in(typed: &str, extension: &str) -> PathBuf {
    let path = PathBuf::from(typed.trim());
    if path.extension().is_some_and(|it| it == extension) {
        path
    } else {
        path.with_added_extension(extension)
    }
}

/// A title as the stem of a file's name: "Cave lion!" gives `cave-lion`.
pub fn file_stem(title: &str) -> String {
    let words: Vec<_> = title
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() { "untitled".to_owned() } else { words.join("-").to_lowercase() }
}
