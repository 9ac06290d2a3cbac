//! The list from which a rule or a fight is picked, wherever that is done.

use bevy_egui::egui::Ui;

use super::{bench::Workbench, document::Source, shelving::ShelfEntry, work::WorkKind};
use crate::combat::Host;
use crate::game::ui::widgets;

/// His own and then the built-in ones, with `current` lit. Returns the one that was clicked.
/// Only rules that fit the open fight are listed, and fights of its game come first.
pub fn rows(
    ui: &mut Ui,
    bench: &Workbench,
    kind: WorkKind,
    current: Option<&Source>,
) -> Option<Source> {
    if kind == WorkKind::Rule {
        return rule_rows(ui, bench, bench.host(), current);
    }
    let mut fights = bench.shelf(kind).entries();
    fights.sort_by_key(|fight| !bench.is_for(kind, &fight.item.source, bench.host()));
    show_entries(ui, fights, current)
}

/// The same, of the rules that can be played under `host`.
pub fn rule_rows(
    ui: &mut Ui,
    bench: &Workbench,
    host: Host,
    current: Option<&Source>,
) -> Option<Source> {
    show_entries(ui, bench.rules_for(host), current)
}

fn show_entries(ui: &mut Ui, entries: Vec<ShelfEntry>, current: Option<&Source>) -> Option<Source> {
    let (own, built_in): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|entry| entry.item.source.is_own());
    let has_own = !own.is_empty();
    let mut picked = None;
    for (heading, entries) in [("Mine", own), ("Built in", built_in)] {
        if has_own {
            widgets::section(ui, heading);
        }
        for entry in entries {
            let mut row = ui.selectable_label(current == Some(&entry.item.source), &entry.title);
            if !entry.summary.is_empty() {
                row = row.on_hover_text(&entry.summary);
            }
            picked = picked.or(row.clicked().then_some(entry.item.source));
        }
    }
    picked
}
