//! The bar that says, on every screen, which fight and rule are open and what a verdict is measured against.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::containers::menu::MenuButton;
use bevy_egui::egui::{Button, Label, ScrollArea, Ui};

use super::item_action::{ItemAction, ManageItem};
use crate::game::playtest::ActivePlaytest;
use crate::game::rule_editor::{WriteRule, show_starts};
use crate::game::ui::{PanelDrawer, PanelSlot, Screen, on_phone, theme, widgets};
use crate::game::workbench::{
    Baseline, Item, ShelfEntry, Source, WorkKind, Workbench, WorkbenchWriter, picker,
};
use crate::table::{capitalised, count_with_noun};

/// The labels and buttons take about this much, and the three lists share the rest.
const FIXED_WIDTH: f32 = 480.0;
const LIST_HEIGHT: f32 = 440.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_open_bar.run_if(not(on_phone)));
}

fn show_open_bar(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut bench: WorkbenchWriter,
    screen: Res<State<Screen>>,
    playtest: Option<Res<ActivePlaytest>>,
) -> Result {
    let is_playtesting = playtest.is_some() && matches!(**screen, Screen::Play | Screen::Watch);
    panels.show(PanelSlot::OpenWork, |ui| {
        let width = ((ui.available_width() - FIXED_WIDTH) / 3.0).clamp(90.0, 240.0);
        ui.spacing_mut().button_padding.y = 3.0;
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.spacing_mut().interact_size.y = 23.0;
        ui.horizontal_centered(|ui| {
            for kind in [WorkKind::Fight, WorkKind::Rule] {
                let caption = ui.label(theme::muted(capitalised(&kind.to_string())));
                let (entry, changes) = bench.opened(kind);
                if is_playtesting {
                    ui.add(Label::new(theme::bold(&entry.title)).truncate());
                } else {
                    show_picker(ui, &bench, entry, width, &mut commands).labelled_by(caption.id);
                    show_draft_menu(ui, entry, changes, &mut commands);
                }
                // The Library has buttons of its own for this.
                if kind == WorkKind::Rule && !is_playtesting && **screen != Screen::Start {
                    show_rule_menu(ui, &bench, entry, &mut commands);
                }
                ui.add_space(10.0);
            }
            // The Lab's questions each say what they measure against.
            if !is_playtesting && matches!(**screen, Screen::Play | Screen::Watch) {
                show_baseline_picker(ui, &mut bench, width);
            }
        });
    })
}

fn show_picker(
    ui: &mut Ui,
    bench: &Workbench,
    open: &ShelfEntry,
    width: f32,
    commands: &mut Commands,
) -> bevy_egui::egui::Response {
    let kind = open.item.kind;
    let list = widgets::drop_down(&format!("open {kind}"), &open.title, width).height(LIST_HEIGHT);
    let rows = |ui: &mut Ui| {
        if let Some(source) = picker::rows(ui, bench, kind, Some(&open.item.source)) {
            commands.trigger(ManageItem(Item { kind, source }, ItemAction::Open));
        }
        if ui.button("From a file…").clicked() {
            commands.trigger(ManageItem(open.item.clone(), ItemAction::OpenFile));
        }
    };
    let list = widgets::within_width(ui, width, |ui| list.show_ui(ui, rows).response);
    list.on_hover_text(format!("{}\n{}", open.title, open.summary).trim_end())
}

/// What differs from the saved version, and what to do about that.
fn show_draft_menu(ui: &mut Ui, open: &ShelfEntry, changes: &[String], commands: &mut Commands) {
    let is_own = open.item.source.is_own();
    let has_file = open.item.source.file().is_some();
    let label = match changes.len() {
        _ if !open.is_draft && open.item.source != Source::Visitor => return,
        0 if is_own => "Draft".to_owned(),
        0 => "From a bout".to_owned(),
        count => count_with_noun(count as i64, "change", "changes"),
    };
    let button = Button::new(theme::muted(label).color(theme::TIRED));
    MenuButton::from_button(button).ui(ui, |ui| {
        ui.set_max_width(420.0);
        ui.label(match (is_own, has_file) {
            (true, true) => "This draft is kept. The saved version is as it was.",
            (true, false) => "This draft is kept, and has never been saved.",
            (false, _) => "This came with a bout, and is not in your library.",
        });
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for change in changes {
                ui.label(theme::muted(change));
            }
        });
        ui.separator();
        for (label, action, applies) in [
            ("Save", ItemAction::Save, true),
            ("Rename", ItemAction::Rename, is_own),
            ("Discard the draft", ItemAction::DiscardDraft, is_own),
        ] {
            if applies && ui.button(label).clicked() {
                commands.trigger(ManageItem(open.item.clone(), action));
            }
        }
    });
}

fn show_rule_menu(ui: &mut Ui, bench: &Workbench, open: &ShelfEntry, commands: &mut Commands) {
    ui.menu_button("Write a rule", |ui| {
        if ui.button(format!("Edit “{}”", open.title)).clicked() {
            commands.trigger(WriteRule::Open);
        }
        ui.separator();
        show_starts(ui, bench, commands);
    });
}

fn show_baseline_picker(ui: &mut Ui, bench: &mut WorkbenchWriter, width: f32) {
    let caption = ui.label(theme::muted("Measured against"));
    let width = ui.available_width().clamp(60.0, width + 60.0);
    let list = widgets::drop_down("baseline", bench.describe_baseline(), width).height(LIST_HEIGHT);
    let rows = |ui: &mut Ui| {
        let is_saved = *bench.baseline() == Baseline::Saved;
        if ui.selectable_label(is_saved, "The rule before my changes").clicked() {
            bench.edit(|bench| bench.measure_against(Baseline::Saved));
        }
        if ui.button("Everything as it is now").clicked() {
            bench.edit(Workbench::pin_baseline);
        }
        let current = match bench.baseline() {
            Baseline::Rule(source) => Some(source),
            Baseline::Saved | Baseline::Pinned(_) => None,
        };
        if let Some(source) = picker::rows(ui, bench, WorkKind::Rule, current) {
            bench.edit(|bench| bench.measure_against(Baseline::Rule(source)));
        }
    };
    let list = widgets::within_width(ui, width, |ui| list.show_ui(ui, rows).response);
    list.labelled_by(caption.id).on_hover_text(bench.describe_baseline());
}
