//! The list of what has been saved over, discarded or deleted.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align, Layout, ScrollArea, Ui};

use crate::content::Problems;
use crate::game::storage::time_since;
use crate::game::ui::{PanelDrawer, Toast, theme, widgets};
use crate::game::workbench::{EarlierEntry, Item, SetAside, WorkKind, Workbench, WorkbenchWriter};

const MOST_CHANGES_SHOWN: usize = 3;

pub(super) fn plugin(app: &mut App) {
    let show = show_earlier_list.run_if(resource_exists::<EarlierList>);
    app.add_observer(open_earlier_list).add_systems(EguiPrimaryContextPass, show);
}

/// Lists the earlier versions of one thing or, with none, of everything.
#[derive(Event)]
pub struct ShowEarlierVersions(pub Option<Item>);

#[derive(Resource, Default)]
struct EarlierList {
    /// The newest first.
    entries: Vec<(WorkKind, EarlierEntry)>,
    problems: Vec<Problems>,
}

fn open_earlier_list(
    request: On<ShowEarlierVersions>,
    mut commands: Commands,
    bench: Res<Workbench>,
) {
    let mut list = EarlierList::default();
    for kind in WorkKind::ALL {
        for entry in bench.shelf(kind).earlier_versions() {
            match entry {
                Ok(entry) => list.entries.push((kind, entry)),
                Err(problems) => list.problems.push(problems),
            }
        }
    }
    if let Some(item) = &request.0 {
        list.entries.retain(|(kind, entry)| *kind == item.kind && entry.of == item.source);
    }
    list.entries.sort_by_key(|(_, entry)| std::cmp::Reverse(entry.when));
    commands.insert_resource(list);
}

fn show_earlier_list(
    mut commands: Commands,
    mut panels: PanelDrawer,
    list: Res<EarlierList>,
    mut bench: WorkbenchWriter,
) -> Result {
    let height = panels.layout.board().height().min(440.0);
    let shown = widgets::dialogue(&panels.context()?, "earlier", 620.0, |ui| {
        ui.label(theme::heading("Earlier and deleted"));
        ui.label(theme::muted(
            "An earlier version comes back as a draft. Any draft that it replaces is listed here in turn.",
        ));
        let rows = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        let picked = rows.auto_shrink([false, true]).show(ui, |ui| {
            if list.entries.is_empty() {
                ui.label("Nothing has been saved over, discarded or deleted.");
            }
            list.problems.iter().for_each(|problems| widgets::error_label(ui, Some(problems)));
            list.entries.iter().filter(|(kind, entry)| show_entry(ui, *kind, entry)).last()
        });
        ui.separator();
        if ui.button("Close").clicked() {
            ui.close();
        }
        picked.inner
    });
    if let Some((kind, entry)) = shown.inner
        && bench
            .try_edit(|bench| bench.manage(*kind, |shelf| shelf.bring_back(&entry.path)).map(drop))
    {
        commands.insert_resource(Toast::good_news(format!("“{}” is back.", entry.name)));
    }
    if shown.should_close() || shown.inner.is_some() {
        commands.remove_resource::<EarlierList>();
    }
    Ok(())
}

/// Returns whether it is to be brought back.
fn show_entry(ui: &mut Ui, kind: WorkKind, entry: &EarlierEntry) -> bool {
    ui.separator();
    let row = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        ui.add_space(10.0);
        let is_clicked = ui.button("Bring it back").clicked();
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let what = format!("{}, {}", entry.why, time_since(entry.when));
            widgets::row(ui, theme::bold(format!("{} ({kind})", entry.name)), theme::muted(what));
            if entry.why != SetAside::Deleted && !entry.changes.is_empty() {
                let changes: Vec<_> =
                    entry.changes.iter().take(MOST_CHANGES_SHOWN).cloned().collect();
                let more = if entry.changes.len() > MOST_CHANGES_SHOWN { ", and more" } else { "" };
                ui.label(theme::muted(format!("Going back means: {}{more}.", changes.join(". "))));
            }
        });
        is_clicked
    });
    row.inner
}
