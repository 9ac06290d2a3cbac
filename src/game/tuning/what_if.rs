//! Going back, starting again, and making a rare roll come up.

use bevy::prelude::{Commands, ResMut};
use bevy_egui::egui::{Button, ScrollArea, Ui};

use crate::game::bout::{CurrentBout, RestartBout, RewindBout, UserForcesRolls};
use crate::game::design::TunedDesign;
use crate::game::ui::{theme, widgets};
use crate::narration::{LineKind, Narrator};
use crate::table::{Test, key_as_words};
use crate::{combat::BoutView, dice::LoadedRoll, fatigue::StaminaRule};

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
    ui.add_enabled_ui(!bout.is_over(), |ui| show_forced_rolls(ui, bout, commands));
    ui.add_space(6.0);
    widgets::section(ui, "Go back to just before");
    show_earlier_actions(ui, bout, commands);
}

fn show_forced_rolls(ui: &mut Ui, bout: &mut ResMut<CurrentBout>, commands: &mut Commands) {
    let failures = forced_failures(&bout.view());
    let mut roll_button = |ui: &mut Ui, label: &str, hint: &str, loaded: LoadedRoll| {
        let waiting = bout.engine().still_loaded().contains(&loaded);
        if ui.add(Button::new(label).selected(waiting).small()).on_hover_text(hint).clicked()
            && !waiting
        {
            bout.force(loaded);
            commands.insert_resource(UserForcesRolls);
        }
    };
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.horizontal_wrapped(|ui| {
        for (label, loaded) in failures {
            roll_button(ui, &label, "Whoever rolls it next.", loaded);
        }
    });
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

/// The worst roll for each test that the fatigue rules call for, with words for it.
fn forced_failures(view: &BoutView) -> Vec<(String, LoadedRoll)> {
    let mut failures: Vec<(String, LoadedRoll)> = Vec::new();
    for transition in view.fighters.iter().flat_map(|it| it.fatigue.table().transitions()) {
        let name = key_as_words(&transition.name);
        let (label, faces) = match &transition.test {
            Test::None => continue,
            Test::OwnDie { .. } if name == StaminaRule::KEY => {
                ("A 1 on the stamina die".to_owned(), vec![1])
            }
            Test::OwnDie { .. } => (format!("A 1 for {name}"), vec![1]),
            Test::Dice { dice, .. } => {
                (format!("The lowest roll for {name}"), vec![1; dice.dice.count().into()])
            }
            Test::Check { .. } => (format!("A 17 for {name}"), vec![6, 6, 5]),
        };
        let loaded = LoadedRoll { stream: Some(transition.stream), faces };
        if failures.iter().all(|(_, known)| *known != loaded) {
            failures.push((label, loaded));
        }
    }
    failures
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
