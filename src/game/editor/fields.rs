//! The rows of the inspector: a caption on the left, and a field or a list beside it.

use bevy_egui::egui::{self, RichText, TextEdit, Ui};

use super::fight_editor::FightEditor;
use crate::content::{Design, Problems, Setting};
use crate::game::ui::{Toast, setting_row, widgets};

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

/// A text field, and its new text if it was typed in.
pub fn text_field(ui: &mut Ui, label: impl Into<RichText>, now: &str) -> Option<String> {
    let mut text = now.to_owned();
    let field = ui.horizontal(|ui| {
        let label = caption(ui, label);
        // It grows to show all of a long text, but takes no line breaks.
        let field = TextEdit::multiline(&mut text).desired_rows(1).return_key(None);
        ui.add(field.margin(4).desired_width(f32::INFINITY)).labelled_by(label)
    });
    field.inner.changed().then_some(text)
}

/// A list that says `shown`. Returns what its `options` do, while it is open.
pub fn drop_down_row<T>(
    ui: &mut Ui,
    label: &str,
    shown: &str,
    options: impl FnOnce(&mut Ui) -> T,
) -> Option<T> {
    let row = ui.horizontal(|ui| {
        let caption = caption(ui, label);
        let list = widgets::drop_down(label, shown, ui.available_width()).show_ui(ui, options);
        list.response.labelled_by(caption);
        list.inner
    });
    row.inner
}

/// The control comes from the setting's own type, as those of the tuning panel do.
pub fn setting_field(ui: &mut Ui, editor: &mut FightEditor, setting: &Setting, label: &str) {
    if let Some(input) = setting_row::show(ui, setting, label, None) {
        try_change(ui, editor, |design| input.apply_to(design, &setting.key));
    }
}

/// Makes a change, or says why it was refused.
pub fn try_change(
    ui: &Ui,
    editor: &mut FightEditor,
    change: impl FnOnce(&mut Design) -> Result<(), Problems>,
) {
    if let Err(refusal) = editor.change(change) {
        Toast::new(refusal.in_words()).show_from(ui.ctx());
    }
}
