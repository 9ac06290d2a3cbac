//! The editor's panel. It lies under the board and beside Tuning, so the fight and the verdict stay in view.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, ScrollArea, Ui};

use super::table_list;
use crate::content::{Problems, house_rule_warnings, without_keys};
use crate::game::bout::HumanSides;
use crate::game::ui::{PanelDrawer, PanelSlot, Screen, WindowLayout, in_bout, theme, widgets};
use crate::game::workbench::{Source, WorkKind, Workbench, WorkbenchWriter};
use crate::lab::Variant;

/// What a new rule can start from: a label, and a built-in ruleset. Each is offered where it fits.
const STARTS: [(&str, &str); 14] = [
    ("A blank page", "none"),
    ("Exhaustion at 0 HP", "d20-exhaustion-at-zero"),
    ("Exhaustion as in 2014", "d20-exhaustion-2014"),
    ("Exhaustion as in 2024", "d20-exhaustion-2024"),
    ("Tiring on a natural 1", "d20-natural-one"),
    ("A pool of points", "house-pool"),
    ("Levels of fatigue", "house-exhaustion"),
    ("A die that falls", "house-usage-die"),
    ("A second wind", "house-second-wind"),
    ("Paying to make a roll", "house-push"),
    ("Damage that tires first", "house-soak"),
    ("Blows that cost by strength", "house-endurance"),
    ("A roll that gets harder", "house-rising-strain"),
    ("A top that can fall", "house-deep-reserve"),
];
/// The height kept for the row of buttons.
const BUTTONS_HEIGHT: f32 = 36.0;
const MESSAGES_HEIGHT: f32 = 36.0;

pub(super) fn plugin(app: &mut App) {
    let is_out = in_bout.and_then(|layout: Res<WindowLayout>| layout.is_writing_rule);
    app.add_observer(write_rule).add_systems(EguiPrimaryContextPass, show_editor.run_if(is_out));
    for screen in [Screen::Start, Screen::Lab, Screen::Edit] {
        app.add_systems(OnEnter(screen), |mut layout: ResMut<WindowLayout>| {
            layout.is_writing_rule = false;
        });
    }
}

/// Brings out the editor.
#[derive(Event, Clone, Copy)]
pub enum WriteRule {
    /// On the open rule.
    Open,
    /// On a new one, which begins as this built-in ruleset.
    New(&'static str),
}

/// The editor's Save button has been pressed.
#[derive(Event)]
pub struct SaveOpenRule;

/// The ways to begin a new rule, for a menu to hold.
pub fn show_starts(ui: &mut Ui, bench: &Workbench, commands: &mut Commands) {
    widgets::section(ui, "Start from");
    for (label, ruleset) in STARTS {
        let fits = bench.is_for(WorkKind::Rule, &Source::BuiltIn(ruleset.into()), bench.host());
        if fits && ui.button(label).clicked() {
            commands.trigger(WriteRule::New(ruleset));
        }
    }
}

fn write_rule(
    request: On<WriteRule>,
    mut bench: WorkbenchWriter,
    mut layout: ResMut<WindowLayout>,
    humans: Res<HumanSides>,
    mut screen: ResMut<NextState<Screen>>,
) {
    if let WriteRule::New(ruleset) = *request {
        bench.try_edit(|bench| bench.start_rule(ruleset));
    }
    layout.is_writing_rule = true;
    screen.set(humans.screen());
}

/// What is amiss with the open rule, short of a fault, as of some revision of the workbench.
#[derive(Default)]
struct Warnings {
    revision: Option<u64>,
    lines: Vec<String>,
}

fn show_editor(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut bench: WorkbenchWriter,
    mut warnings: Local<Warnings>,
) -> Result {
    if warnings.revision.replace(bench.revision()) != Some(bench.revision()) {
        warnings.lines = house_rule_warnings(bench.design());
    }
    let mut sentences = bench.sentences().0.clone();
    panels.show(PanelSlot::Bottom, |ui| {
        ui.horizontal(|ui| {
            ui.add(egui::Label::new(theme::heading(&bench.design().rules().name)).truncate());
            let hint = "Click a boxed word to change it, or More for the rest of a sentence.";
            ui.add(egui::Label::new(theme::muted(hint)).truncate());
        });
        let messages = messages(bench.sentences().1.or(bench.misfit()), &warnings.lines);
        let foot = BUTTONS_HEIGHT + if messages.is_some() { MESSAGES_HEIGHT + 6.0 } else { 0.0 };
        let height = (ui.available_height() - foot).max(40.0);
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        let list = ScrollArea::vertical().auto_shrink(false).max_height(height);
        list.min_scrolled_height(height)
            .show(ui, |ui| table_list::show(ui, &mut sentences, bench.host()));
        if let Some(messages) = messages {
            let area = ScrollArea::vertical().id_salt("messages").auto_shrink(false);
            let area = area.max_height(MESSAGES_HEIGHT).min_scrolled_height(MESSAGES_HEIGHT);
            area.show(ui, |ui| ui.label(messages));
        }
        ui.horizontal(|ui| {
            // All seven fit in the narrowest window.
            ui.spacing_mut().button_padding.x = 6.0;
            ui.spacing_mut().item_spacing.x = 5.0;
            table_list::show_add_buttons(ui, &mut sentences);
            widgets::right_aligned(ui, |ui| show_last_buttons(ui, &bench, &mut commands));
        });
    })?;
    if sentences != *bench.sentences().0 {
        bench.edit(|bench| bench.write_sentences(sentences));
        panels.context()?.request_repaint();
    }
    Ok(())
}

fn messages(fault: Option<&Problems>, warnings: &[String]) -> Option<egui::RichText> {
    if let Some(fault) = fault {
        let text = format!("Kept, but not in play yet. {}", fault.in_words());
        return Some(theme::muted(text).color(theme::SPENT));
    }
    let notes: Vec<_> =
        warnings.iter().map(|warning| format!("Note: {}", without_keys(warning))).collect();
    (!notes.is_empty()).then(|| theme::muted(notes.join("\n")).color(theme::TIRED))
}

fn show_last_buttons(ui: &mut Ui, bench: &Workbench, commands: &mut Commands) {
    if ui.button("Close").on_hover_text("Your draft is kept.").clicked() {
        commands.queue(|world: &mut World| {
            world.resource_mut::<WindowLayout>().is_writing_rule = false;
        });
    }
    let can_save = bench.sentences().1.is_none() && bench.opened(WorkKind::Rule).0.is_draft;
    if ui.add_enabled(can_save, egui::Button::new("Save").fill(theme::SELECTED)).clicked() {
        commands.trigger(SaveOpenRule);
    }
    if ui.button("Copy in words").on_hover_text("For your house-rules document.").clicked()
        && let Ok(variant) = Variant::new("", bench.design().clone())
    {
        ui.ctx().copy_text(variant.rules_in_words().replace('\n', "\n\n"));
    }
}
