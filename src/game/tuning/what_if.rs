//! Going back, starting again, and making a roll come out as he wants.

use bevy::prelude::{Commands, ResMut};
use bevy_egui::egui::{Button, ScrollArea, Ui};

use crate::combat::{FatigueRule, Host};
use crate::dice::{LoadedRoll, Stream};
use crate::game::bout::{CurrentBout, RestartBout, RewindBout, UserForcesRolls};
use crate::game::ui::{theme, widgets};
use crate::game::workbench::Workbench;
use crate::narration::{LineKind, Narrator};
use crate::table::{Test, Transition, key_as_title};
use crate::{combat::BoutView, rulebook::StaminaRule};

/// Earlier ones are reached by dragging the fatigue chart.
const MOST_ACTIONS: usize = 40;

/// One kind of roll, and each result that it can be given.
struct ForcedResults {
    title: String,
    results: Vec<(String, LoadedRoll)>,
}

pub fn show(
    ui: &mut Ui,
    bout: &mut ResMut<CurrentBout>,
    bench: &Workbench,
    commands: &mut Commands,
) {
    ui.set_width(340.0);
    widgets::section(ui, "Start again under these rules");
    let index = bout.index();
    ui.horizontal(|ui| {
        for (label, index) in [("Same dice", index), ("New dice", index.wrapping_add(1))] {
            if ui.button(label).clicked() {
                commands.trigger(RestartBout { design: bench.design().clone(), index });
                ui.close();
            }
        }
    });
    ui.add_space(6.0);
    widgets::section(ui, "Force the next roll");
    let rolls =
        ScrollArea::vertical().id_salt("rolls").max_height(250.0).min_scrolled_height(250.0);
    rolls.auto_shrink([false, true]).show(ui, |ui| {
        ui.add_enabled_ui(!bout.is_over(), |ui| show_forced_rolls(ui, bout, commands));
    });
    if let Some(entry) =
        bout.log_length_when_last_forced().filter(|&entry| entry < bout.log().len())
        && ui.button("Back to that moment, to try another").clicked()
    {
        commands.trigger(RewindBout { entry, play_on: false });
    }
    ui.add_space(6.0);
    widgets::section(ui, "Go back to just before");
    show_earlier_actions(ui, bout, commands);
}

/// A result takes the place of any that is waiting for the same roll. A second click withdraws it.
fn show_forced_rolls(ui: &mut Ui, bout: &mut ResMut<CurrentBout>, commands: &mut Commands) {
    ui.spacing_mut().item_spacing = bevy_egui::egui::vec2(4.0, 3.0);
    ui.spacing_mut().button_padding.x = 6.0;
    for ForcedResults { title, results } in forced_results(&bout.view()) {
        ui.label(theme::muted(&title));
        ui.horizontal_wrapped(|ui| {
            for (label, loaded) in results {
                let is_waiting = bout.engine().still_loaded().contains(&loaded);
                if ui.add(Button::new(label).selected(is_waiting).small()).clicked() {
                    bout.unforce(loaded.stream);
                    if !is_waiting {
                        bout.force(loaded);
                        commands.insert_resource(UserForcesRolls);
                    }
                }
            }
        });
    }
}

/// Those of the fatigue rules come first, and then the host's.
fn forced_results(view: &BoutView) -> Vec<ForcedResults> {
    let mut all: Vec<ForcedResults> = Vec::new();
    for transition in view.fighters.iter().flat_map(|fighter| fighter.table.transitions()) {
        let is_listed =
            |known: &ForcedResults| known.results[0].1.stream == Some(transition.stream);
        if !all.iter().any(is_listed) {
            all.extend(results_of_test(transition));
        }
    }
    all.extend(match view.setup.host() {
        Host::ThreeD6 => results_of_3d6_rolls(),
        Host::D20 => results_of_d20_rolls(),
    });
    all
}

/// With advantage or disadvantage, it is the first of the two dice that is forced.
fn results_of_d20_rolls() -> Vec<ForcedResults> {
    let rolls = [
        ("attack", "An attack", ["Hits", "Misses"]),
        ("check", "A save, or a death save", ["Passes", "Fails"]),
    ];
    let results_of = |(purpose, title, words): (&str, &str, _)| {
        let mut results = success_results(Stream::named(purpose), words);
        let natural = |face: u8| (format!("Natural {face}"), LoadedRoll::next(purpose, [face]));
        results.extend([20, 1].map(natural));
        ForcedResults { title: title.into(), results }
    };
    rolls.map(results_of).into()
}

fn results_of_3d6_rolls() -> Vec<ForcedResults> {
    let mut all = Vec::new();
    for (purpose, title, words) in
        [("attack", "An attack", ["Hits", "Misses"]), ("defence", "A defence", ["Holds", "Fails"])]
    {
        let mut results = success_results(Stream::named(purpose), words);
        for (label, faces) in [("Critical", [1, 1, 2]), ("Fumble", [6, 6, 6])] {
            results.push((label.into(), LoadedRoll::next(purpose, faces)));
        }
        results
            .extend((1..=5).map(|face| (format!("{face}s"), LoadedRoll::next(purpose, [face; 3]))));
        all.push(ForcedResults { title: format!("{title}, or a triple on it"), results });
    }
    let results = success_results(Stream::named("check"), ["Passes", "Fails"]);
    all.push(ForcedResults { title: "Any other check, such as to stay conscious".into(), results });
    all
}

fn results_of_test(transition: &Transition) -> Option<ForcedResults> {
    /// A face is cut down to the size of its die.
    const HIGHEST: u8 = u8::MAX;

    let stream = Some(transition.stream);
    let ends = |dice: usize| {
        let ends = [("Lowest", 1), ("Highest", HIGHEST)];
        ends.map(|(label, face)| (label.into(), LoadedRoll::on(stream, vec![face; dice]))).into()
    };
    let results = match &transition.test {
        Test::None => return None,
        Test::OwnDie { .. } => ends(1),
        Test::Dice { dice, .. } => ends(dice.dice.count().into()),
        Test::Check { .. } => success_results(transition.stream, ["Passes", "Fails"]),
    };
    let purpose =
        if let Test::Check(check) = &transition.test { &check.purpose } else { &transition.name };
    let title = match purpose.rsplit('.').next().unwrap_or_default() {
        StaminaRule::KEY => "The stamina die".to_owned(),
        name => key_as_title(name),
    };
    Some(ForcedResults { title, results })
}

fn success_results(stream: Stream, [success, failure]: [&str; 2]) -> Vec<(String, LoadedRoll)> {
    let results = [(success, true), (failure, false)];
    results
        .map(|(label, succeeds)| (label.into(), LoadedRoll::with_result(stream, succeeds)))
        .into()
}

fn show_earlier_actions(ui: &mut Ui, bout: &CurrentBout, commands: &mut Commands) {
    let narrator = Narrator::new(bout.setup(), bout.log());
    let actions =
        narrator.lines(0..bout.log().len()).rev().filter(|line| line.role == LineKind::Heading);
    let actions: Vec<_> = actions.take(MOST_ACTIONS).collect();
    if actions.is_empty() {
        ui.label(theme::muted("Nothing has happened yet."));
    }
    let list = ScrollArea::vertical().max_height(130.0).min_scrolled_height(130.0);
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
