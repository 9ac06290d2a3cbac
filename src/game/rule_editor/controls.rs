//! The boxed words of a sentence, each of which opens a menu.

use std::{fmt::Display, str::FromStr};

use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::style::ScrollStyle;
use bevy_egui::egui::{
    Button, Key, Label, PopupCloseBehavior, Response, RichText, ScrollArea, TextEdit, TextWrapMode,
    Ui, vec2,
};

use crate::game::ui::{theme, widgets};

/// Plain words between the boxes. Each is added by itself, so that a line can break anywhere.
pub fn words(ui: &mut Ui, text: &str) {
    text.split(' ').for_each(|word| _ = ui.label(word));
}

/// A boxed word whose menu stays open until something in it closes it.
pub fn menu(ui: &mut Ui, shown: impl Into<RichText>, contents: impl FnOnce(&mut Ui)) -> Response {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let button = Button::new(shown.into().color(theme::ACCENT)).fill(theme::INSET);
    let (button, _) = MenuButton::from_button(button).config(config).ui(ui, |ui| {
        widgets::square_checkboxes(ui);
        ui.spacing_mut().scroll = ScrollStyle::solid();
        ScrollArea::vertical().max_height(420.0).show(ui, contents);
    });
    button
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

/// Any of some labelled values, joined by "or". They are listed in groups, each under its heading.
pub fn pick_several<T: PartialEq + Copy>(
    ui: &mut Ui,
    values: &mut Vec<T>,
    groups: &[(&str, Vec<(T, &str)>)],
) {
    let label = |value: &T| {
        let mut choices = groups.iter().flat_map(|(_, choices)| choices);
        choices.find(|(choice, _)| choice == value).map(|(_, label)| *label)
    };
    let labels: Vec<_> = values.iter().filter_map(label).collect();
    let shown = match labels.len() {
        0 => "…".to_owned(),
        1..=6 => crate::table::listed(labels, "or"),
        count => format!("{} or {} more", labels[..5].join(", "), count - 5),
    };
    menu(ui, shown, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ui.horizontal_top(|ui| {
            for (heading, choices) in groups {
                ui.vertical(|ui| show_checkboxes(ui, values, heading, choices));
            }
        });
    });
}

fn show_checkboxes<T: PartialEq + Copy>(
    ui: &mut Ui,
    values: &mut Vec<T>,
    heading: &str,
    choices: &[(T, &str)],
) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 20.0;
    if !heading.is_empty() {
        ui.label(widgets::section_text(heading));
    }
    for &(choice, label) in choices {
        let mut is_on = values.contains(&choice);
        if ui.checkbox(&mut is_on, label).changed() {
            values.retain(|value| *value != choice);
            values.extend(is_on.then_some(choice));
        }
    }
}

/// One of the usual values, which are separated by commas, or any other that is typed.
pub fn pick_or_type<T: FromStr<Err: Display> + Display>(ui: &mut Ui, value: &mut T, usual: &str) {
    pick_or_type_with_help(ui, value, usual, "");
}

/// The same, with a few words under the field on what may be typed.
pub fn pick_or_type_with_help<T: FromStr<Err: Display> + Display>(
    ui: &mut Ui,
    value: &mut T,
    usual: &str,
    help: &str,
) {
    menu(ui, value.to_string().replace('-', "−"), |ui| {
        let id = ui.id().with("typed");
        let mut text: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
        let width = if help.is_empty() { 150.0 } else { 300.0 };
        ui.set_max_width(width);
        let field = ui.add(
            TextEdit::singleline(&mut text).hint_text("Type, then Enter").desired_width(width),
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
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            for choice in usual.split(',').filter(|choice| !choice.is_empty()) {
                let button = Button::new(choice.replace('-', "−")).min_size(vec2(28.0, 0.0));
                if ui.add(button.selected(choice == value.to_string())).clicked() {
                    chosen = choice.parse().ok();
                }
            }
        });
        if !help.is_empty() {
            // A menu's own layout would stretch each line to its full width.
            ui.vertical(|ui| ui.add(Label::new(theme::muted(help).size(12.0)).wrap()));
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
