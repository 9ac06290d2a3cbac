//! The controls for how a bout ends.

use bevy_egui::egui::{DragValue, Ui};

use crate::combat::{Host, MAX_FIGHTERS, MAX_ROUNDS, Victory};
use crate::content::same_name;
use crate::game::ui::{section, theme, widgets};

/// Edits `victory`, for a scenario with these sides.
pub fn show(ui: &mut Ui, victory: &mut Victory, sides: &[String], host: Host) {
    section(ui, "The ending");
    ui.label(theme::muted("The last side standing always wins."));
    ui.horizontal(|ui| {
        ui.label("A draw after");
        ui.add(DragValue::new(&mut victory.round_limit).range(1..=MAX_ROUNDS).suffix(" rounds"));
    });
    if host == Host::ThreeD6 || victory.touches.is_some() {
        ui.horizontal(|ui| {
            if let Some(touches) =
                optional_checkbox(ui, "First to a score", &mut victory.touches, 5)
            {
                ui.add(DragValue::new(touches).range(1..=1000).speed(0.05).suffix(" touches"));
            }
        });
    }

    let first = sides.first().cloned().unwrap_or_default();
    if let Some(runners) =
        optional_checkbox(ui, "A side wins by escaping", &mut victory.escape, first.clone())
    {
        ui.horizontal(|ui| {
            side_picker(ui, "runners", runners, sides);
            if let Some(enough) = optional_checkbox(ui, "Only", &mut victory.escapees, 1) {
                ui.add(DragValue::new(enough).range(1..=MAX_FIGHTERS).speed(0.05));
            }
        });
    } else {
        victory.escapees = None;
    }

    if let Some(rounds) =
        optional_checkbox(ui, "A side wins by holding out", &mut victory.survive, 10)
    {
        ui.horizontal(|ui| {
            let mut survivor = victory.survivor.clone().unwrap_or(first);
            if side_picker(ui, "survivors", &mut survivor, sides) {
                victory.survivor = Some(survivor);
            }
            ui.add(DragValue::new(rounds).range(1..=MAX_ROUNDS).speed(0.1).suffix(" rounds"));
        });
    } else {
        victory.survivor = None;
    }
}

/// A box that gives `setting` its `usual` value or takes it away. Returns the value, if it has one.
pub fn optional_checkbox<'a, T>(
    ui: &mut Ui,
    label: &str,
    setting: &'a mut Option<T>,
    usual: T,
) -> Option<&'a mut T> {
    let mut is_on = setting.is_some();
    if ui.checkbox(&mut is_on, label).changed() {
        *setting = is_on.then_some(usual);
    }
    setting.as_mut()
}

/// Returns whether a side was picked.
fn side_picker(ui: &mut Ui, id: &str, chosen: &mut String, sides: &[String]) -> bool {
    let list = widgets::drop_down(id, chosen.as_str(), 130.0);
    let mut is_picked = false;
    list.show_ui(ui, |ui| {
        for side in sides {
            if ui.selectable_label(same_name(side, chosen), side).clicked() {
                chosen.clone_from(side);
                is_picked = true;
            }
        }
    });
    is_picked
}
