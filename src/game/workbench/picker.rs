//! The list from which a rule or a fight is picked, wherever that is done.

use bevy_egui::egui::Ui;

use super::{bench::Workbench, document::Source, work::WorkKind};
use crate::game::ui::widgets;

/// His own and then the built-in ones, with `current` lit. Returns the one that was clicked.
pub fn rows(
    ui: &mut Ui,
    bench: &Workbench,
    kind: WorkKind,
    current: Option<&Source>,
) -> Option<Source> {
    let (own, built_in): (Vec<_>, Vec<_>) =
        bench.shelf(kind).entries().into_iter().partition(|entry| entry.item.source.is_own());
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
