//! Going back, starting again, and making a rare roll come up.

use bevy::prelude::{Commands, ResMut};
use bevy_egui::egui::{Button, ScrollArea, Ui};

use crate::dice::LoadedRoll;
use crate::game::bout::{CurrentBout, RestartBout, RewindBout};
use crate::game::design::TunedDesign;
use crate::game::ui::{theme, widgets};
use crate::narration::{LineKind, Narrator};

/// Earlier ones are reached by dragging the fatigue chart.
const MOST_ACTIONS: usize = 40;

pub fn show(
    ui: &mut Ui,
    bout: &mut ResMut<CurrentBout>,
    tuned: &TunedDesign,
    commands: &mut Commands,
) {
    ui.set_width(300.0);
    widgets::section(ui, "Start again under these rules");
    let index = bout.index();
    ui.horizontal(|ui| {
        for (label, index) in [("Same dice", index), ("New dice", index.wrapping_add(1))] {
            if ui.button(label).clicked() {
                commands.trigger(RestartBout { design: tuned.design().clone(), index });
                ui.close();
            }
        }
    });
    ui.add_space(6.0);
    widgets::section(ui, "Force the next roll");
    ui.add_enabled_ui(!bout.is_over(), |ui| show_forced_rolls(ui, bout));
    ui.add_space(6.0);
    widgets::section(ui, "Go back to just before");
    show_earlier_actions(ui, bout, commands);
}

fn show_forced_rolls(ui: &mut Ui, bout: &mut ResMut<CurrentBout>) {
    let has_die = bout.design().rules().is_on("stamina");
    let mut roll_button = |ui: &mut Ui, label: &str, hint: &str, loaded: LoadedRoll| {
        let waiting = bout.engine().still_loaded().contains(&loaded);
        if ui.add(Button::new(label).selected(waiting).small()).on_hover_text(hint).clicked()
            && !waiting
        {
            bout.force(loaded);
        }
    };
    ui.spacing_mut().item_spacing.x = 4.0;
    if has_die {
        let one = LoadedRoll::next("stamina", [1]);
        ui.horizontal(|ui| {
            roll_button(ui, "A 1 on the stamina die", "Whoever rolls it next.", one);
        });
    }
    for (purpose, label) in
        [("attack", "A triple on an attack"), ("defence", "A triple on a defence")]
    {
        ui.label(theme::muted(label));
        ui.horizontal(|ui| {
            for face in 1..=6 {
                let hint = format!("The next {purpose} roll is {face}-{face}-{face}.");
                roll_button(ui, &format!("{face}s"), &hint, LoadedRoll::next(purpose, [face; 3]));
            }
        });
    }
}

fn show_earlier_actions(ui: &mut Ui, bout: &CurrentBout, commands: &mut Commands) {
    let narrator = Narrator::new(bout.setup(), bout.log());
    let actions =
        narrator.lines(0..bout.log().len()).rev().filter(|line| line.role == LineKind::Heading);
    let actions: Vec<_> = actions.take(MOST_ACTIONS).collect();
    if actions.is_empty() {
        ui.label(theme::muted("Nothing has happened yet."));
    }
    let list = ScrollArea::vertical().max_height(200.0).min_scrolled_height(200.0);
    list.auto_shrink([false, true]).show(ui, |ui| {
        for line in actions {
            let label = format!("Round {}: {}", line.round, line.text);
            let button = Button::selectable(false, label).truncate();
            if ui.add(button).clicked() {
                commands.trigger(RewindBout { entry: line.entry, play_on: false });
                ui.close();
            }
        }
    });
}
