//! Every setting of the design, in folds, or those that a search finds.

use bevy_egui::egui::collapsing_header::{CollapsingState, paint_default_icon};
use bevy_egui::egui::{Label, RichText, Sense, Ui};
use serde_json::Value;

use crate::combat::Host;
use crate::content::{Setting, SettingSection, without_keys};
use crate::game::ui::{
    SettingInput, override_picker, setting_row, setting_search, switch, theme, widgets,
};
use crate::game::workbench::{Workbench, WorkbenchWriter};

/// More would be slow to draw, and no use to read.
const MOST_FOUND: usize = 60;

pub fn show(ui: &mut Ui, bench: &mut WorkbenchWriter, search: &str) {
    let mut list = SettingList { bench, input: None };
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.spacing_mut().indent = 10.0;
    ui.visuals_mut().indent_has_left_vline = false;
    if search.trim().is_empty() {
        list.show_all(ui);
    } else {
        list.show_search_results(ui, search);
    }
    if let Some((key, input)) = list.input {
        bench.edit(|bench| bench.set(&key, input));
    }
    if bench.history().in_gesture() && !ui.input(|input| input.pointer.any_down()) {
        bench.edit(Workbench::end_gesture);
    }
}

struct SettingList<'a> {
    bench: &'a Workbench,
    input: Option<(String, SettingInput)>,
}

impl SettingList<'_> {
    fn show_all(&mut self, ui: &mut Ui) {
        let mut sections: Vec<_> =
            self.bench.settings().chunk_by(|a, b| a.section == b.section).collect();
        sections.sort_by_key(|settings| settings[0].section != SettingSection::Rules);
        for settings in sections {
            let title = match settings[0].section {
                SettingSection::Rules => {
                    self.show_rules(ui, settings);
                    continue;
                }
                SettingSection::Scenario => "Scenario",
                SettingSection::Fighter => "Fighters",
                SettingSection::Doctrine => "AI doctrines",
            };
            self.show_fold(ui, widgets::section_text(title), settings, false, |list, ui| {
                for group in groups(settings) {
                    let title = theme::muted(&group[0].group_title);
                    list.show_fold(ui, title, group, false, |list, ui| {
                        list.show_rows(ui, group, 0);
                        if group[0].section == SettingSection::Fighter {
                            let picked = override_picker::show(
                                ui,
                                list.bench.design(),
                                list.bench.settings(),
                                &group[0].group,
                            );
                            list.input = picked.or(list.input.take());
                        }
                    });
                }
            });
        }
    }

    /// A house rule comes first and then the other fatigue rules, and the first that is on starts open.
    fn show_rules(&mut self, ui: &mut Ui, settings: &[Setting]) {
        let mut tables: Vec<_> = groups(settings).collect();
        tables.sort_by_key(|table| (!table[0].is_of_house_rule(), master_switch(table).is_none()));
        let first_on = tables.iter().position(|table| {
            table[0].is_of_house_rule()
                || master_switch(table).is_some_and(|switch| switch.value == true)
        });
        // Another rule has other tables on, so its folds start afresh. Its name would not do for
        // this: that changes as the first drag of a slider makes a draft.
        ui.push_id(self.bench.rules_opened(), |ui| {
            for (index, table) in tables.into_iter().enumerate() {
                let title = widgets::section_text(&table[0].group_title);
                self.show_fold(ui, title, table, first_on == Some(index), |list, ui| {
                    if master_switch(table).is_some_and(|switch| switch.value == false) {
                        ui.multiply_opacity(0.55);
                    }
                    if table[0].is_of_house_rule() {
                        list.show_house_numbers(ui, table);
                    } else {
                        list.show_rows(ui, table, 0);
                    }
                });
            }
        });
    }

    /// The numbers of a house rule. The rest of it is changed in the rule editor.
    fn show_house_numbers(&mut self, ui: &mut Ui, settings: &[Setting]) {
        let is_shown = |setting: &&Setting| {
            setting.is_number() || setting.key.rsplit('.').next() == Some("die")
        };
        for setting in settings.iter().filter(is_shown) {
            let (table, key) = setting.title.split_once(": ").unwrap_or_default();
            let key = key.to_lowercase();
            let words = match (self.bench.host(), key.as_str()) {
                (Host::D20, "defence") => "AC",
                (Host::D20, "checks") => "saves",
                (Host::D20, "move") => "hexes of speed",
                (Host::D20, "dc") => "DC",
                (_, key) => key,
            };
            self.show_row(ui, setting, &format!("{table}: {words}"));
        }
    }

    /// A table's own settings, then a fold for each table within it, `depth` folds down.
    fn show_rows(&mut self, ui: &mut Ui, settings: &[Setting], depth: usize) {
        let is_own =
            |setting: &&Setting| table_at(setting, depth).is_none() && !is_master_switch(setting);
        let mut own: Vec<_> = settings.iter().filter(is_own).collect();
        own.sort_by_key(|setting| sort_rank(setting));
        for setting in own {
            self.show_row(ui, setting, setting.title.rsplit(": ").next().unwrap_or_default());
        }
        for table in settings.chunk_by(|a, b| table_at(a, depth) == table_at(b, depth)) {
            if let Some(title) = table_at(&table[0], depth) {
                self.show_fold(ui, theme::muted(title), table, false, |list, ui| {
                    list.show_rows(ui, table, depth + 1);
                });
            }
        }
    }

    fn show_fold(
        &mut self,
        ui: &mut Ui,
        title: RichText,
        settings: &[Setting],
        open: bool,
        body: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let id = ui.id().with((&settings[0].key, title.text()));
        let changed = settings.iter().any(|setting| self.saved_value(setting).is_some());
        let mut state = CollapsingState::load_with_default_open(ui.ctx(), id, open);
        let header = ui.horizontal(|ui| {
            ui.set_min_height(22.0);
            ui.spacing_mut().item_spacing.x = 4.0;
            state.show_toggle_button(ui, paint_default_icon);
            let title = if changed { title.color(theme::TIRED) } else { title };
            if ui.add(Label::new(title).sense(Sense::CLICK)).clicked() {
                state.toggle(ui);
            }
            if let Some(setting) = master_switch(settings) {
                widgets::right_aligned(ui, |ui| self.show_master_switch(ui, setting));
            }
        });
        state.show_body_indented(&header.response, ui, |ui| body(self, ui));
    }

    fn show_master_switch(&mut self, ui: &mut Ui, setting: &Setting) {
        let colour = if self.saved_value(setting).is_some() { theme::TIRED } else { theme::ACCENT };
        let mut on = setting.value == true;
        if switch(ui, &setting.key, &mut on, colour)
            .on_hover_text(without_keys(&setting.doc))
            .changed()
        {
            self.input = Some((setting.key.clone(), SettingInput::Value(on.into())));
        }
    }

    fn show_search_results(&mut self, ui: &mut Ui, search: &str) {
        let found = setting_search::matching(self.bench.settings(), search);
        for group in found[..found.len().min(MOST_FOUND)].chunk_by(|a, b| a.group == b.group) {
            ui.add_space(4.0);
            widgets::section(ui, &group[0].group_title);
            for setting in group {
                self.show_row(ui, setting, &setting.title);
            }
        }
        if found.is_empty() {
            ui.label(theme::muted("No setting has those words."));
        } else if found.len() > MOST_FOUND {
            let more = found.len() - MOST_FOUND;
            ui.label(theme::muted(format!("{more} more. Add a word to narrow it.")));
        }
    }

    fn show_row(&mut self, ui: &mut Ui, setting: &Setting, label: &str) {
        if let Some(input) = setting_row::show(ui, setting, label, self.saved_value(setting)) {
            self.input = Some((setting.key.clone(), input));
        }
    }

    /// The saved value for `setting`, if that is not its present one.
    fn saved_value(&self, setting: &Setting) -> Option<&Value> {
        Some(&self.bench.changed_settings().iter().find(|change| change.key == setting.key)?.from)
    }
}

/// A fighter's die comes first, and the starting place last.
fn sort_rank(setting: &Setting) -> u8 {
    match setting.key.rsplit('.').next() {
        Some("stamina_die") => 0,
        Some("at" | "facing" | "spread" | "stage" | "ai") => 2,
        _ => 1,
    }
}

fn groups(settings: &[Setting]) -> impl Iterator<Item = &[Setting]> {
    settings.chunk_by(|a, b| a.group == b.group)
}

/// For "Physical: Ones: At once", that is "Physical", then "Ones", then nothing.
fn table_at(setting: &Setting, depth: usize) -> Option<&str> {
    setting.title.rsplit_once(": ")?.0.split(": ").nth(depth)
}

fn is_master_switch(setting: &Setting) -> bool {
    setting.section == SettingSection::Rules
        && setting.key.strip_prefix(&setting.group) == Some(".enabled")
}

/// The switch that turns a whole rule on and off.
fn master_switch(table: &[Setting]) -> Option<&Setting> {
    table.iter().find(|setting| is_master_switch(setting))
}
