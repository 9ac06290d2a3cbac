//! One side of a d20 fight: a row for each character or monster, and the ways to add more.

use bevy::prelude::Commands;
use bevy_egui::egui::{Button, DragValue, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icons;
use strum::VariantArray;

use super::d20_stat_block::PasteStatBlock;
use super::fight_editor::{FightEditor, FighterSlot};
use crate::combat::{Host, MAX_FIGHTERS};
use crate::content::{Class, FighterSpec, FileKind, Problems};
use crate::game::ui::{Toast, UserLibrary, theme, widgets};
use crate::game::workbench::LIBRARY;

const ROW_HEIGHT: f32 = 24.0;
const CLASS_WIDTH: f32 = 94.0;
const LEVEL_WIDTH: f32 = 76.0;
const COUNT_WIDTH: f32 = 48.0;
const REMOVE_WIDTH: f32 = 18.0;
const GAP: f32 = 4.0;

pub fn show(ui: &mut Ui, editor: &mut FightEditor, side: usize, commands: &mut Commands) {
    let fighters = editor.listed_fighters(side);
    if fighters.is_empty() && editor.scenario().stages.len() > 1 {
        ui.label(theme::muted("Nobody comes on in this stage yet."));
    }
    for (slot, fighter) in &fighters {
        ui.push_id(slot.entry, |ui| ui.horizontal(|ui| show_row(ui, editor, *slot, fighter)));
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        let menu = if side == 0 {
            ui.menu_button("Add a character", |ui| pick_character(ui, editor, side))
        } else {
            ui.menu_button("Add a foe", |ui| pick_foe(ui, editor, side))
        };
        match menu.inner.flatten() {
            // The list stays in view, for the next one.
            Some(Ok(())) => editor.select(None),
            Some(Err(problems)) => Toast::new(problems.in_words()).show_from(ui.ctx()),
            None => {}
        }
        if side > 0 && ui.button("Paste a stat block…").clicked() {
            commands.trigger(PasteStatBlock { side });
        }
    });
}

fn show_row(ui: &mut Ui, editor: &mut FightEditor, slot: FighterSlot, fighter: &FighterSpec) {
    ui.spacing_mut().item_spacing.x = GAP;
    ui.spacing_mut().button_padding = vec2(5.0, 3.0);
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    let is_character = fighter.numbers.d20().is_some_and(|numbers| numbers.class.is_some());
    let controls = if is_character { CLASS_WIDTH + GAP + LEVEL_WIDTH } else { COUNT_WIDTH };
    let width = ui.available_width() - controls - REMOVE_WIDTH - 2.0 * GAP;
    let name = ui.add_sized([width, ROW_HEIGHT], Button::new(&fighter.name).truncate());
    if name.on_hover_text("All his numbers").clicked() {
        editor.select(Some(slot));
    }
    if is_character {
        show_class_and_level(ui, editor, slot);
    } else {
        let mut count = fighter.count;
        let field = DragValue::new(&mut count).range(0..=MAX_FIGHTERS).speed(0.05).prefix("× ");
        let field = ui.add_sized([COUNT_WIDTH, ROW_HEIGHT], field.update_while_editing(false));
        if field.on_hover_text("How many. Click and type, or drag.").changed() {
            editor.change_fighter(slot, |fighter| fighter.count = count);
        }
    }
    let remove = Button::new(theme::icon(icons::X).size(14.0).color(theme::MUTED)).frame(false);
    let remove = ui.add_sized([REMOVE_WIDTH, ROW_HEIGHT], remove);
    let label = format!("Remove {}", fighter.name);
    widgets::name_control(&remove, &label);
    if remove.on_hover_text(label).clicked() {
        editor.remove_fighter(slot);
    }
}

/// Two lists, side by side. A monster has neither.
pub fn show_class_and_level(ui: &mut Ui, editor: &mut FightEditor, slot: FighterSlot) {
    let Some(fighter) = editor.fighter(slot) else { return };
    let Some(numbers) = fighter.numbers.d20() else { return };
    let Some(class) = numbers.class else { return };
    let [of_class, of_level] = ["Class", "Level"].map(|what| format!("{what} of {}", fighter.name));
    let level = numbers.level.unwrap_or(1);
    let classes = Class::VARIANTS.iter().copied();
    if let Some(class) = pick(ui, &of_class, CLASS_WIDTH, class, classes, |own| own.to_string()) {
        editor.set_class(slot, class);
    }
    let levels = 1..=Class::HIGHEST_LEVEL;
    if let Some(level) =
        pick(ui, &of_level, LEVEL_WIDTH, level, levels, |own| format!("Level {own}"))
    {
        editor.change_d20_numbers(slot, |numbers| numbers.level = Some(level));
    }
}

/// Returns another of the `options`, if one was picked.
fn pick<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    now: T,
    options: impl Iterator<Item = T>,
    words: fn(T) -> String,
) -> Option<T> {
    let mut chosen = now;
    let list = widgets::within_width(ui, width, |ui| {
        widgets::drop_down(name, words(now), width).show_ui(ui, |ui| {
            for option in options {
                ui.selectable_value(&mut chosen, option, words(option));
            }
        })
    });
    widgets::name_control(&list.response, name);
    (chosen != now).then_some(chosen)
}

/// Returns how adding him went, if one was picked.
fn pick_character(
    ui: &mut Ui,
    editor: &mut FightEditor,
    side: usize,
) -> Option<Result<(), Problems>> {
    let classes = Class::VARIANTS.iter().copied();
    let picked = classes.filter(|class| ui.button(class.to_string()).clicked()).last()?;
    Some(editor.add_character(side, picked))
}

fn pick_foe(ui: &mut Ui, editor: &mut FightEditor, side: usize) -> Option<Result<(), Problems>> {
    widgets::reserve_scroll_bar(ui);
    let list = ScrollArea::vertical().max_height(380.0);
    let source =
        list.show(ui, |ui| UserLibrary::pick(ui, FileKind::Fighter, Host::D20, "")).inner?;
    Some(LIBRARY.fighter(&source).and_then(|foe| editor.add_to_side(side, foe)))
}
