//! Gives one fighter his own value for a setting of the fatigue rules.

use bevy_egui::egui::{ScrollArea, Ui};

use super::setting_row::SettingInput;
use super::widgets;
use crate::content::{Design, Setting, without_keys};

/// A menu of the settings that he has no value of his own for. Picking one gives him the ruleset's
/// value, to change from there.
pub fn show(
    ui: &mut Ui,
    design: &Design,
    settings: &[Setting],
    fighter: &str,
) -> Option<(String, SettingInput)> {
    let own_key = |setting: &Setting| format!("fighters.{fighter}.{}", setting.key);
    let is_offered = |setting: &&Setting| {
        setting.can_be_overridden()
            && (setting.is_of_house_rule() || design.rules().is_on(&setting.group))
            && settings.iter().all(|own| !own.is_override() || own.key != own_key(setting))
    };
    let mut picked = None;
    ui.menu_button("Give him his own setting…", |ui| {
        let offered: Vec<_> = settings.iter().filter(is_offered).collect();
        if offered.is_empty() {
            ui.label("No fatigue rule is on.");
        }
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for group in offered.chunk_by(|a, b| a.group == b.group) {
                widgets::section(ui, &group[0].group_title);
                for setting in group {
                    if ui.button(&setting.title).on_hover_text(without_keys(&setting.doc)).clicked()
                    {
                        picked =
                            Some((own_key(setting), SettingInput::Value(setting.value.clone())));
                    }
                }
            }
        });
    });
    picked
}
