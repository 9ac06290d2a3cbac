//! The card that a challenge opens with: its goal, its rule and the score to beat.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{challenge_scores::BestScores, challenges::Challenge};
use crate::game::bout::{CurrentBout, HumanSides, ScenarioOpened};
use crate::game::ui::{PanelDrawer, Screen, theme, widgets};
use crate::narration::describe_endings;

pub(super) fn plugin(app: &mut App) {
    let is_shown = in_state(Screen::Play).and_then(resource_exists::<ChallengeBriefing>);
    app.add_observer(prepare_briefing)
        .add_systems(EguiPrimaryContextPass, show_briefing.run_if(is_shown));
}

#[derive(Resource)]
struct ChallengeBriefing {
    best_score: Option<u32>,
    /// The key that opened the challenge must not also close its card.
    has_been_shown: bool,
}

fn prepare_briefing(
    opened: On<ScenarioOpened>,
    mut commands: Commands,
    bout: Res<CurrentBout>,
    humans: Res<HumanSides>,
    scores: Res<BestScores>,
) {
    let is_beginning = !opened.is_playtest && !humans.is_empty() && !bout.has_human_choice();
    match is_beginning.then(|| Challenge::starting_at(bout.design()).next()).flatten() {
        Some(challenge) => {
            let best_score = scores.get(&challenge, bout.design());
            commands.insert_resource(ChallengeBriefing { best_score, has_been_shown: false });
        }
        None => commands.remove_resource::<ChallengeBriefing>(),
    }
}

fn show_briefing(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut briefing: ResMut<ChallengeBriefing>,
    bout: Res<CurrentBout>,
) -> Result {
    let context = panels.context()?;
    let setup = bout.setup();
    let takes_keys = std::mem::replace(&mut briefing.has_been_shown, true);
    let dialogue = widgets::dialogue(&context, "challenge", 520.0, |ui| {
        widgets::section(ui, "A challenge");
        ui.label(theme::heading(&setup.name).size(24.0));
        ui.label(egui::RichText::new(&setup.question).size(15.0));
        ui.add_space(6.0);
        widgets::section(ui, "The rule");
        ui.label(theme::bold(&bout.design().rules().description).color(theme::TIRED));
        ui.add_space(6.0);
        widgets::section(ui, "The goal");
        ui.label(describe_endings(setup));
        ui.label(theme::muted(match briefing.best_score {
            Some(best) => format!("The score to beat is {best}."),
            None => "A win scores for the HP that you keep, and for speed.".to_owned(),
        }));
        ui.add_space(8.0);
        let is_entered = takes_keys && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if ui.add(widgets::main_button("Begin")).clicked() || is_entered {
            ui.close();
        }
    });
    if dialogue.should_close() {
        commands.remove_resource::<ChallengeBriefing>();
        context.request_repaint();
    }
    Ok(())
}
