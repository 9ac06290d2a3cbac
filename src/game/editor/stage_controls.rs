//! The controls for a day of several fights. One stage is shown at a time, here and on the board.

use bevy_egui::egui::{DragValue, Ui};

use super::fields::{caption, drop_down_row, text_field};
use super::fight_editor::{FightEditor, FighterSlot};
use super::stages::MOST_STAGES;
use crate::combat::{Rest, Stage};
use crate::game::ui::{theme, widgets};

const RESTS: [(Option<Rest>, &str); 3] =
    [(None, "No rest"), (Some(Rest::Short), "Short rest"), (Some(Rest::Long), "Long rest")];
const MOST_MINUTES: u32 = 10_000;

pub fn show(ui: &mut Ui, editor: &mut FightEditor) {
    let stages = editor.scenario().stages.clone();
    let shown = editor.shown_stage();
    ui.horizontal_wrapped(|ui| {
        caption(ui, "The day");
        for (index, stage) in stages.iter().enumerate() {
            let tab = ui.selectable_label(index == shown, (index + 1).to_string());
            widgets::name_control(&tab, &format!("Stage {}", index + 1));
            if tab.on_hover_text(&stage.name).clicked() {
                editor.show_stage(index);
            }
        }
        let hint = "Another fight, to which the first side brings its wounds and its fatigue.";
        if stages.len() < MOST_STAGES && ui.button("Add a stage").on_hover_text(hint).clicked() {
            editor.add_stage();
        }
    });
    if let Some(stage) = stages.get(shown) {
        ui.push_id(shown, |ui| show_stage(ui, editor, shown, stage));
    }
}

fn show_stage(ui: &mut Ui, editor: &mut FightEditor, index: usize, stage: &Stage) {
    let mut changed = stage.clone();
    if let Some(name) = text_field(ui, "Stage", &stage.name) {
        changed.name = name;
    }
    show_break(ui, &mut changed);
    if changed != *stage {
        editor.change_stage(index, |stage| *stage = changed);
    }
    ui.horizontal_wrapped(|ui| {
        let can_copy = index > 0 && editor.foes_in(index).is_empty();
        if can_copy
            && ui.button("Same foes again").on_hover_text("As in the stage before.").clicked()
        {
            editor.copy_foes_from(index - 1);
        }
        let can_remove = editor.scenario().stages.len() > 1;
        let hint = "Its foes go with it.";
        if can_remove && ui.button(theme::muted("Remove the stage")).on_hover_text(hint).clicked() {
            editor.remove_stage(index);
        }
    });
}

/// The time before its fight.
fn show_break(ui: &mut Ui, stage: &mut Stage) {
    ui.horizontal(|ui| {
        let caption = caption(ui, "Before it");
        let now = RESTS.iter().find(|(rest, _)| *rest == stage.rest).map_or("", |(_, name)| name);
        let list = widgets::drop_down("rest", now, 110.0).show_ui(ui, |ui| {
            for (rest, name) in RESTS {
                ui.selectable_value(&mut stage.rest, rest, name);
            }
        });
        list.response.labelled_by(caption);
        let minutes = DragValue::new(&mut stage.minutes).range(0..=MOST_MINUTES).speed(0.2);
        ui.add(minutes.prefix("+ ").suffix(" min")).on_hover_text(
            "Minutes besides the rest. An hour in all counts as a short rest, and eight as a long one.",
        );
    });
}

/// Shows nothing in a single fight, unless a file has put him in a stage that it lacks.
pub fn pick_stage_of_fighter(ui: &mut Ui, editor: &mut FightEditor, slot: FighterSlot) {
    let Some(now) = editor.fighter(slot).map(|fighter| fighter.stage) else { return };
    let stages = &editor.scenario().stages;
    if stages.len() < 2 && now == 1 {
        return;
    }
    let title = |number: u32| match stages.get((number as usize).wrapping_sub(1)) {
        Some(stage) => format!("{number}: {}", stage.name),
        None => format!("Stage {number}"),
    };
    let mut chosen = now;
    drop_down_row(ui, "Comes in", &title(now), |ui| {
        for number in 1..=stages.len().max(1) as u32 {
            ui.selectable_value(&mut chosen, number, title(number));
        }
    });
    if chosen != now {
        editor.change_fighter(slot, |fighter| fighter.stage = chosen);
    }
}
