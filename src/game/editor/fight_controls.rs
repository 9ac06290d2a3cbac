//! The controls for the fight as a whole: its title, its stages, its sides and its ending.

use bevy::prelude::Commands;
use bevy_egui::egui::{RichText, Ui};

use super::fields::{caption, drop_down_row, text_field, try_change};
use super::fight_editor::FightEditor;
use super::{d20_roster, stage_controls, victory_controls};
use crate::combat::Host;
use crate::content::FileKind;
use crate::game::ui::{UserLibrary, theme};
use crate::game::{verdict::pick_measure, workbench::LIBRARY};

pub fn show(ui: &mut Ui, editor: &mut FightEditor, commands: &mut Commands) {
    ui.label(theme::heading("Fight"));
    if let Some(name) = text_field(ui, "Title", &editor.scenario().name) {
        editor.change(|design| design.scenario_mut().name = name);
    }
    if let Some(question) = text_field(ui, "Question", &editor.scenario().question) {
        editor.change(|design| design.scenario_mut().question = question);
    }
    ui.horizontal(|ui| {
        let caption = caption(ui, "Measure");
        if let Some(measure) = pick_measure(ui, editor.scenario(), caption) {
            editor.change(|design| design.scenario_mut().measure = measure);
        }
    });
    for side in 0..editor.scenario().sides.len() {
        ui.separator();
        ui.push_id(side, |ui| show_side(ui, editor, side, commands));
        // The first side goes through the whole day, and those under this come and go with its stages.
        if side == 0 {
            ui.separator();
            stage_controls::show(ui, editor);
        }
    }
    if ui.button("Add a side").clicked() {
        editor.add_side();
    }
    ui.separator();
    let mut victory = editor.scenario().victory.clone();
    victory_controls::show(ui, &mut victory, &editor.side_names(), editor.host());
    if victory != editor.scenario().victory {
        editor.change(|design| design.scenario_mut().victory = victory);
    }
}

fn show_side(ui: &mut Ui, editor: &mut FightEditor, index: usize, commands: &mut Commands) {
    let Some(side) = editor.scenario().sides.get(index).cloned() else { return };
    let label = RichText::new(format!("Side {}", index + 1)).color(theme::side(index));
    if let Some(name) = text_field(ui, label, &side.name) {
        editor.rename_side(index, &name);
    }
    let doctrines =
        |ui: &mut Ui| UserLibrary::pick(ui, FileKind::Doctrine, editor.host(), &side.ai);
    if let Some(doctrine) = drop_down_row(ui, "Doctrine", &side.ai, doctrines).flatten() {
        try_change(ui, editor, |design| {
            design.with_ai(&LIBRARY, &side.name, &doctrine).map(|changed| *design = changed)
        });
    }
    match editor.host() {
        Host::ThreeD6 => _ = ui.horizontal_wrapped(|ui| show_fighter_buttons(ui, editor, index)),
        Host::D20 => d20_roster::show(ui, editor, index, commands),
    }
    if editor.scenario().sides.len() > 2 && ui.button(theme::muted("Remove the side")).clicked() {
        editor.remove_side(index);
    }
}

fn show_fighter_buttons(ui: &mut Ui, editor: &mut FightEditor, side: usize) {
    for (slot, fighter) in editor.listed_fighters(side) {
        let label = match fighter.count {
            1 => fighter.name,
            count => format!("{} × {count}", fighter.name),
        };
        if ui.button(label).clicked() {
            editor.select(Some(slot));
        }
    }
}
