//! The controls for a fighter's role and orders.

use bevy_egui::egui::{DragValue, Ui};
use strum::VariantArray;

use super::{
    fields::drop_down_row, fight_editor::FighterSlot, victory_controls::optional_checkbox,
};
use crate::combat::Role;
use crate::content::{FighterSpec, Scenario};
use crate::game::ui::{section, theme};

/// Edits the role and orders of `fighter`, who is at `slot` in `scenario`.
pub fn show(ui: &mut Ui, fighter: &mut FighterSpec, slot: FighterSlot, scenario: &Scenario) {
    section(ui, "Orders");
    ui.label(theme::muted("The AI follows these. A player need not."));
    role_picker(ui, fighter);

    let mut allies = Vec::new();
    let mut foes = Vec::new();
    for (side, members) in scenario.sides.iter().enumerate() {
        for (entry, other) in members.fighters.iter().enumerate() {
            if side != slot.side {
                foes.push(other.name.clone());
            } else if entry != slot.entry {
                allies.push(other.name.clone());
            }
        }
    }
    let sheet = fighter.sheet();
    let weapons: Vec<_> =
        (0..=u8::MAX).map_while(|index| sheet.attack_name(index)).map(str::to_owned).collect();
    let orders = &mut fighter.orders;
    name_picker(ui, "Target", "Whoever suits", &mut orders.target, &foes);
    name_picker(ui, "Weapon", "Whichever suits", &mut orders.weapon, &weapons);
    name_picker(ui, "Guard", "Nobody", &mut orders.guard, &allies);

    let start = fighter.at.unwrap_or_default();
    ui.horizontal(|ui| {
        if let Some([q, r]) = optional_checkbox(ui, "Holds a hex", &mut orders.hold, start) {
            ui.add(DragValue::new(q).speed(0.05).prefix("q "));
            ui.add(DragValue::new(r).speed(0.05).prefix("r "));
        }
    });
}

fn role_picker(ui: &mut Ui, fighter: &mut FighterSpec) {
    let from_sheet = FighterSpec { role: None, ..fighter.clone() }.sheet().role();
    let by_sheet = format!("By the sheet: {from_sheet}");
    let shown = fighter.role.map_or(by_sheet.clone(), |role| role.to_string());
    drop_down_row(ui, "Role", &shown, |ui| {
        ui.selectable_value(&mut fighter.role, None, by_sheet);
        for &role in Role::VARIANTS {
            ui.selectable_value(&mut fighter.role, Some(role), role.to_string());
        }
    });
}

/// Picks one of `names`, or no order at all, which is shown as `no_order`.
fn name_picker(
    ui: &mut Ui,
    label: &str,
    no_order: &str,
    chosen: &mut Option<String>,
    names: &[String],
) {
    let shown = chosen.clone().unwrap_or_else(|| no_order.to_owned());
    drop_down_row(ui, label, &shown, |ui| {
        ui.selectable_value(chosen, None, no_order);
        for name in names {
            ui.selectable_value(chosen, Some(name.clone()), name);
        }
    });
}
