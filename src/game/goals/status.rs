//! Whether each goal is met, in a line.

use bevy_egui::egui::{Label, RichText, Ui};

use super::live::LiveGoals;
use crate::content::Goal;
use crate::game::ui::{request_slow_frames, theme, widgets};
use crate::game::workbench::Workbench;
use crate::lab::{GoalResult, ScorecardLine, name_of_figure, target_in_words, usual_lines};

/// The goals, for a panel in which they cannot be changed.
pub fn show_goals(ui: &mut Ui, bench: &Workbench, live: &LiveGoals) {
    widgets::section(ui, "Goals");
    for (index, goal) in bench.goals().iter().enumerate() {
        let words = format!(
            "{}: {}",
            name_of(goal, bench, usual_lines(bench.host())),
            target_in_words(goal)
        );
        ui.add(Label::new(theme::muted(words).size(12.0)).truncate());
        show_status(ui, bench, live, index);
    }
    show_problems(ui, bench, live);
}

/// What the figure of `goal` is called.
pub(super) fn name_of(goal: &Goal, bench: &Workbench, lines: &[ScorecardLine]) -> String {
    let scored = &goal.scored;
    match bench.fight(&bench.source_of_fight(&scored.scenario)) {
        Ok(fight) => name_of_figure(scored, fight, lines),
        Err(_) => format!("{} in {}", scored.measure.title(), scored.scenario),
    }
}

/// The verdict on the goal with this `index`, and its figure.
pub(super) fn show_status(ui: &mut Ui, bench: &Workbench, live: &LiveGoals, index: usize) {
    if live.is_running() {
        request_slow_frames(ui.ctx());
    }
    let result = live.results(bench).and_then(|results| results.as_ref().ok()?.get(index));
    let Some((result, goal)) = result.zip(bench.goals().get(index)) else {
        let why = match live.results(bench) {
            Some(_) => "Cannot be played",
            None if live.is_running() => "Playing…",
            None => "Waiting for the Lab's run to end",
        };
        ui.label(theme::muted(why));
        return;
    };
    let GoalResult { score, is_met } = *result;
    let (colour, more) = match is_met {
        Some(true) => (theme::FRESH, ""),
        Some(false) => (theme::SPENT, ""),
        None => (theme::TIRED, if live.is_running() { " yet" } else { "" }),
    };
    ui.label(
        RichText::new(format!("{}{more}: {}", result.verdict(), score.text(&goal.scored)))
            .color(colour),
    );
}

pub(super) fn show_problems(ui: &mut Ui, bench: &Workbench, live: &LiveGoals) {
    let problems = live.results(bench).and_then(|results| results.as_ref().err());
    widgets::error_label(ui, problems.map(crate::content::Problems::in_words).as_ref());
}
