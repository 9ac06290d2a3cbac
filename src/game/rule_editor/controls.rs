//! The boxed words of a sentence, each of which opens a menu.

use std::{fmt::Display, str::FromStr};

use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::style::ScrollStyle;
use bevy_egui::egui::{Button, Key, Label, PopupCloseBehavior, RichText, ScrollArea, TextEdit, Ui};

use crate::game::ui::{theme, widgets};

/// Plain words between the boxes. Each is added by itself, so that a line can break anywhere.
pub fn words(ui: &mut Ui, text: &str) {
    text.split(' ').for_each(|word| _ = ui.label(word));
}

/// A boxed word whose menu stays open until something in it closes it.
pub fn menu(ui: &mut Ui, shown: impl Into<RichText>, contents: impl FnOnce(&mut Ui)) {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let button = Button::new(shown.into().color(theme::ACCENT)).fill(theme::INSET);
    MenuButton::from_button(button).config(config).ui(ui, |ui| {
        widgets::square_checkboxes(ui);
        ui.spacing_mut().scroll = ScrollStyle::solid();
        ScrollArea::vertical().max_height(340.0).show(ui, contents);
    });
}

/// One of some labelled values. Returns whether it was changed.
pub fn pick<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
) -> bool {
    let choices: Vec<_> = choices.into_iter().collect();
    let shown = choices.iter().find(|(choice, _)| choice == value).map_or("?", |(_, label)| label);
    let mut is_changed = false;
    menu(ui, shown.to_owned(), |ui| {
        for (choice, label) in choices {
            if ui.selectable_label(choice == *value, label).clicked() {
                is_changed = std::mem::replace(value, choice) != *value;
                ui.close();
            }
        }
    });
    is_changed
}

/// Any of some labelled values, joined by "or".
pub fn pick_several<T: PartialEq + Copy>(ui: &mut Ui, values: &mut Vec<T>, choices: &[(T, &str)]) {
    let label =
        |value: &T| choices.iter().find(|(choice, _)| choice == value).map(|(_, label)| *label);
    let labels: Vec<_> = values.iter().filter_map(label).collect();
    let shown = match labels.len() {
        0 => "…".to_owned(),
        1..=6 => crate::table::listed(labels, "or"),
        count => format!("{} or {} more", labels[..5].join(", "), count - 5),
    };
    menu(ui, shown, |ui| {
        for &(choice, label) in choices {
            let mut is_on = values.contains(&choice);
            if ui.checkbox(&mut is_on, label).changed() {
                values.retain(|value| *value != choice);
                values.extend(is_on.then_some(choice));
            }
        }
    });
}

/// One of the usual values, which are separated by commas, or any other that is typed.
pub fn pick_or_type<T: FromStr<Err: Display> + Display>(ui: &mut Ui, value: &mut T, usual: &str) {
    menu(ui, value.to_string().replace('-', "−"), |ui| {
        let id = ui.id().with("typed");
        let mut text: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
        let field = ui.add(
            TextEdit::singleline(&mut text).hint_text("Type, then Enter").desired_width(130.0),
        );
        if !field.lost_focus() {
            widgets::focus_for_typing(&field);
        }
        let typed = text.trim().replace('−', "-").parse::<T>();
        let mut chosen = None;
        match typed {
            _ if text.trim().is_empty() => {}
            Ok(typed) if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) => {
                chosen = Some(typed);
            }
            Ok(_) => {}
            Err(error) => {
                _ = ui.add(Label::new(theme::muted(error.to_string()).color(theme::SPENT)).wrap());
            }
        }
        for choice in usual.split(',').filter(|choice| !choice.is_empty()) {
            if ui.selectable_label(choice == value.to_string(), choice.replace('-', "−")).clicked()
            {
                chosen = choice.parse().ok();
            }
        }
        match chosen {
            Some(chosen) => {
                *value = chosen;
                ui.close();
            }
            None => _ = ui.data_mut(|data| data.insert_temp(id, text)),
        }
    });
}

/// A checkbox that adds an optional part to a sentence, or takes it out. Returns whether it was added.
pub fn optional<T>(
    ui: &mut Ui,
    label: &str,
    part: &mut Option<T>,
    usual: impl FnOnce() -> T,
) -> bool {
    let mut is_on = part.is_some();
    let is_changed = ui.checkbox(&mut is_on, label).changed();
    if is_changed {
        *part = is_on.then(usual);
    }
    is_changed && is_on
}

/// The same for a switch, which is left out of the file while it is off.
pub fn switch(ui: &mut Ui, label: &str, flag: &mut Option<bool>) {
    let mut is_on = *flag == Some(true);
    if ui.checkbox(&mut is_on, label).changed() {
        *flag = is_on.then_some(true);
    }
}

/// A field whose text is handed over when it is left, since half-typed text would only be refused.
pub fn text_field(ui: &mut Ui, present: &str, width: f32) -> Option<String> {
    let id = ui.next_auto_id().with("field");
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| present.to_owned());
    let field = TextEdit::singleline(&mut text).id(id).font(theme::bold_font(13.0)).margin(4);
    let field = ui.add(field.desired_width(width));
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (field.lost_focus() && text != present).then_some(text)
}
