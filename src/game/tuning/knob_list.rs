//! Every setting of the design, in folds, or those that a search finds.

use bevy_egui::egui::collapsing_header::CollapsingState;
use bevy_egui::egui::{Align, Label, Layout, RichText, Sense, Ui};
use serde_json::Value;

use super::knob::{self, Entry};
use super::{Workbench, controls};
use crate::content::{Setting, SettingSection};
use crate::game::{theme, widgets};

/// More would be slow to draw, and no use to read.
const MOST_FOUND: usize = 60;

pub fn show(ui: &mut Ui, bench: &mut Workbench, search: &str) {
    let mut list = List { bench, entry: None };
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.spacing_mut().indent = 10.0;
    ui.visuals_mut().indent_has_left_vline = false;
    if search.trim().is_empty() {
        list.everything(ui);
    } else {
        list.found(ui, search);
    }
    match list.entry {
        Some((key, Entry::Value(value))) => bench.set(&key, value),
        Some((key, Entry::Text(text))) => bench.set_text(&key, &text),
        None => {}
    }
    if !ui.input(|input| input.pointer.any_down()) {
        bench.end_gesture();
    }
}

struct List<'a> {
    bench: &'a Workbench,
    entry: Option<(String, Entry)>,
}

impl List<'_> {
    fn everything(&mut self, ui: &mut Ui) {
        let mut sections: Vec<_> =
            self.bench.settings().chunk_by(|a, b| a.section == b.section).collect();
        sections.sort_by_key(|knobs| knobs[0].section != SettingSection::Rules);
        for knobs in sections {
            let title = match knobs[0].section {
                SettingSection::Rules => {
                    self.rules(ui, knobs);
                    continue;
                }
                SettingSection::Scenario => "Scenario",
                SettingSection::Fighter => "Fighters",
                SettingSection::Doctrine => "AI doctrines",
            };
            self.fold(ui, widgets::section_text(title), knobs, false, |list, ui| {
                for group in groups(knobs) {
                    list.fold(ui, theme::muted(&group[0].group_title), group, false, |list, ui| {
                        list.rows(ui, group, 0);
                    });
                }
            });
        }
    }

    /// The fatigue rules come first, and the first that is on starts open.
    fn rules(&mut self, ui: &mut Ui, knobs: &[Setting]) {
        let mut tables: Vec<_> = groups(knobs).collect();
        tables.sort_by_key(|table| master_switch(table).is_none());
        let first_on = tables
            .iter()
            .position(|table| master_switch(table).is_some_and(|switch| switch.value == true));
        // Another ruleset has other rules on, so its folds start afresh.
        ui.push_id(self.bench.design().rules().name.clone(), |ui| {
            for (index, table) in tables.into_iter().enumerate() {
                self.fold(
                    ui,
                    widgets::section_text(&table[0].group_title),
                    table,
                    first_on == Some(index),
                    |list, ui| {
                        if master_switch(table).is_some_and(|switch| switch.value == false) {
                            ui.multiply_opacity(0.55);
                        }
                        list.rows(ui, table, 0);
                    },
                );
            }
        });
    }

    /// A table's own settings, then a fold for each table within it, `depth` folds down.
    fn rows(&mut self, ui: &mut Ui, knobs: &[Setting], depth: usize) {
        let mut own: Vec<_> = knobs
            .iter()
            .filter(|knob| table_at(knob, depth).is_none() && !is_master_switch(knob))
            .collect();
        own.sort_by_key(|knob| prominence(knob));
        for knob in own {
            self.row(ui, knob, knob.title.rsplit(": ").next().unwrap_or_default());
        }
        for table in knobs.chunk_by(|a, b| table_at(a, depth) == table_at(b, depth)) {
            if let Some(title) = table_at(&table[0], depth) {
                self.fold(ui, theme::muted(title), table, false, |list, ui| {
                    list.rows(ui, table, depth + 1);
                });
            }
        }
    }

    fn fold(
        &mut self,
        ui: &mut Ui,
        title: RichText,
        knobs: &[Setting],
        open: bool,
        body: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let id = ui.id().with((&knobs[0].key, title.text()));
        let changed = knobs.iter().any(|knob| self.saved(knob).is_some());
        let mut fold = CollapsingState::load_with_default_open(ui.ctx(), id, open);
        let header = ui.horizontal(|ui| {
            ui.set_min_height(22.0);
            ui.spacing_mut().item_spacing.x = 4.0;
            fold.show_toggle_button(ui, bevy_egui::egui::collapsing_header::paint_default_icon);
            let title = if changed { title.color(theme::TIRED) } else { title };
            if ui.add(Label::new(title).sense(Sense::CLICK)).clicked() {
                fold.toggle(ui);
            }
            if let Some(switch) = master_switch(knobs) {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.master_switch(ui, switch);
                });
            }
        });
        fold.show_body_indented(&header.response, ui, |ui| body(self, ui));
    }

    fn master_switch(&mut self, ui: &mut Ui, knob: &Setting) {
        let colour = if self.saved(knob).is_some() { theme::TIRED } else { theme::ACCENT };
        let mut on = knob.value == true;
        if controls::switch(ui, &knob.key, &mut on, colour).on_hover_text(&knob.doc).changed() {
            self.entry = Some((knob.key.clone(), Entry::Value(on.into())));
        }
    }

    fn found(&mut self, ui: &mut Ui, search: &str) {
        let found = matching(self.bench.settings(), search);
        for group in found[..found.len().min(MOST_FOUND)].chunk_by(|a, b| a.group == b.group) {
            ui.add_space(4.0);
            widgets::section(ui, &group[0].group_title);
            for knob in group {
                self.row(ui, knob, &knob.title);
            }
        }
        if found.is_empty() {
            ui.label(theme::muted("No setting has those words."));
        } else if found.len() > MOST_FOUND {
            ui.label(theme::muted(format!(
                "{} more. Add a word to narrow it.",
                found.len() - MOST_FOUND
            )));
        }
    }

    fn row(&mut self, ui: &mut Ui, knob: &Setting, label: &str) {
        if let Some(entry) = knob::show(ui, knob, label, self.saved(knob)) {
            self.entry = Some((knob.key.clone(), entry));
        }
    }

    /// The file's value for `knob`, if that is not its present one.
    fn saved(&self, knob: &Setting) -> Option<&Value> {
        self.bench.changes().iter().find(|change| change.key == knob.key).map(|change| &change.from)
    }
}

/// The knobs with every word of `search` in their names or, failing any, in their descriptions.
pub fn matching<'a>(knobs: &'a [Setting], search: &str) -> Vec<&'a Setting> {
    let search = search.to_lowercase();
    let by = |text: fn(&Setting) -> String| -> Vec<_> {
        let has_words =
            |text: String| search.split_whitespace().all(|word| has_word_starting(&text, word));
        knobs.iter().filter(|knob| has_words(text(knob).to_lowercase())).collect()
    };
    let named = by(|knob| format!("{} {} {}", knob.key, knob.group_title, knob.title));
    if named.is_empty() { by(|knob| format!("{} {}", knob.key, knob.doc)) } else { named }
}

/// "red" is in "fighters.red.hp", and not in "triggered".
fn has_word_starting(text: &str, start: &str) -> bool {
    text.match_indices(start).any(|(at, _)| !text[..at].ends_with(char::is_alphanumeric))
}

/// A fighter's die comes first, and where he starts last.
fn prominence(knob: &Setting) -> u8 {
    match knob.key.rsplit('.').next() {
        Some("stamina_die") => 0,
        Some("at" | "facing" | "spread" | "stage" | "ai") => 2,
        _ => 1,
    }
}

fn groups(knobs: &[Setting]) -> impl Iterator<Item = &[Setting]> {
    knobs.chunk_by(|a, b| a.group == b.group)
}

/// For "Physical: Ones: At once", that is "Physical", then "Ones", then nothing.
fn table_at(knob: &Setting, depth: usize) -> Option<&str> {
    knob.title.rsplit_once(": ")?.0.split(": ").nth(depth)
}

fn is_master_switch(knob: &Setting) -> bool {
    knob.section == SettingSection::Rules && knob.key.strip_prefix(&knob.group) == Some(".enabled")
}

/// The switch that turns a whole rule on and off.
fn master_switch(table: &[Setting]) -> Option<&Setting> {
    table.iter().find(|knob| is_master_switch(knob))
}
