//! Each goal as a sentence that can be changed.

use bevy_egui::egui::{Button, ComboBox, DragValue, Label, Ui};
use egui_phosphor::regular as icons;

use super::{live::LiveGoals, status};
use crate::content::{Goal, MAX_GOALS};
use crate::game::ui::{Toast, theme, widgets};
use crate::game::workbench::{Workbench, WorkbenchWriter};
use crate::lab::ScorecardLine;
use crate::stats::Unit;

/// Each way of putting a target, and whether it has a least figure and a most.
const FORMS: [(&str, [bool; 2]); 3] =
    [("at least", [true, false]), ("at most", [false, true]), ("between", [true, true])];
/// Far above any figure that is no share.
const LARGEST: f64 = 10_000.0;

/// The goals, and a button that adds one for any of `lines`.
pub fn edit_goals(
    ui: &mut Ui,
    bench: &mut WorkbenchWriter,
    live: &LiveGoals,
    lines: &[ScorecardLine],
) {
    let mut goals = bench.goals().to_vec();
    let mut removed = None;
    for (index, goal) in goals.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                widgets::right_aligned(ui, |ui| {
                    let name = status::name_of(goal, bench, lines);
                    let remove = ui.add(Button::new(theme::icon(icons::X)).frame(false));
                    widgets::name_control(&remove, &format!("Remove the goal for {name}"));
                    removed = removed
                        .or(remove.on_hover_text("Remove this goal").clicked().then_some(index));
                    let layout =
                        bevy_egui::egui::Layout::left_to_right(bevy_egui::egui::Align::Center);
                    ui.with_layout(layout, |ui| ui.add(Label::new(theme::bold(name)).truncate()));
                });
            });
            ui.horizontal_wrapped(|ui| edit_target(ui, goal));
            status::show_status(ui, bench, live, index);
        });
    }
    status::show_problems(ui, bench, live);
    if let Some(index) = removed {
        goals.remove(index);
    }
    if goals != bench.goals() {
        bench.edit(|bench| bench.change_goals(|own| *own = goals));
    }
    if bench.history().in_gesture() && !ui.input(|input| input.pointer.any_down()) {
        bench.edit(Workbench::end_gesture);
    }
    ui.menu_button("Add a goal…", |ui| {
        for lines in lines.chunk_by(|one, next| one.question == next.question) {
            ui.label(theme::muted(lines[0].question).size(12.0));
            for line in lines {
                if ui.button(&line.name).on_hover_text(line.role.title()).clicked() {
                    add_goal(ui, bench, line.suggested_goal());
                }
            }
        }
    });
}

/// Adds `goal` to the open rule, unless that has one for the same figure or has too many.
pub fn add_goal(ui: &Ui, bench: &mut WorkbenchWriter, goal: Goal) {
    if bench.goals().iter().any(|known| known.scored == goal.scored) {
        Toast::new("That line has a goal already. Change it under Goals.").show_from(ui.ctx());
    } else if bench.goals().len() >= MAX_GOALS {
        Toast::new(format!("A rule has at most {MAX_GOALS} goals.")).show_from(ui.ctx());
    } else {
        bench.edit(|bench| {
            bench.change_goals(|goals| goals.push(goal));
            bench.end_gesture();
        });
    }
}

fn edit_target(ui: &mut Ui, goal: &mut Goal) {
    let before = goal.bounds();
    let mut form = before.map(|bound| bound.is_some());
    let words = FORMS.iter().find(|(_, own)| *own == form).map_or("", |(words, _)| words);
    ComboBox::from_id_salt("form").selected_text(words).width(84.0).show_ui(ui, |ui| {
        for (words, own) in FORMS {
            ui.selectable_value(&mut form, own, words);
        }
    });
    // An end that is new starts at the other.
    let [least, most] = before;
    let [mut least, mut most] =
        [least.or(most).filter(|_| form[0]), most.or(least).filter(|_| form[1])];
    if let Some(least) = &mut least {
        edit_bound(ui, goal, least);
    }
    if least.is_some() && most.is_some() {
        ui.label("and");
    }
    if let Some(most) = &mut most {
        edit_bound(ui, goal, most);
    }
    if goal.scored.change {
        ui.label(theme::muted("from no rule"));
    }
    // Whichever end he has moved pushes the other along.
    if let (Some(low), Some(high)) = (least, most)
        && low > high
    {
        let moved = if least == before[0] { most } else { least };
        [least, most] = [moved; 2];
    }
    if [least, most] != before {
        *goal = Goal::with_bounds(goal.scored.clone(), [least, most]);
    }
}

fn edit_bound(ui: &mut Ui, goal: &Goal, bound: &mut f64) {
    let is_difference = goal.scored.is_difference();
    let (scale, largest, speed, suffix) = match goal.scored.measure.unit() {
        Unit::Share => (100.0, 100.0, 0.25, if is_difference { " points" } else { "%" }),
        Unit::Number => (1.0, LARGEST, 0.05, ""),
    };
    let smallest = if is_difference { -largest } else { 0.0 };
    let mut shown = *bound * scale;
    let number =
        DragValue::new(&mut shown).range(smallest..=largest).clamp_existing_to_range(false);
    let number = number.speed(speed).suffix(suffix).update_while_editing(false);
    // Bounds are rounded so that the file has 0.07, and not 0.07000000000000001.
    let tidy = |value: f64| (value * 1e6).round() / 1e6;
    if ui.add(number.custom_formatter(|value, _| tidy(value).to_string())).changed() {
        *bound = tidy(shown / scale);
    }
}
