//! The card that a playtester reads before a fight: the designer's note, and the rule in words.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::active::ActivePlaytest;
use crate::game::bout::{CurrentBout, ScenarioOpened};
use crate::game::ui::{PanelDrawer, in_bout, theme, widgets};
use crate::{lab::Variant, narration::describe_endings};

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<ScenarioOpened>, mut commands: Commands| {
        commands.trigger(ShowBriefing);
    })
    .add_observer(prepare_briefing)
    .add_systems(
        EguiPrimaryContextPass,
        show_briefing
            .run_if(in_bout.and_then(resource_exists::<Briefing>))
            .run_if(not(resource_exists::<HoldBriefing>)),
    );
}

/// Does nothing outside a playtest.
#[derive(Event)]
pub struct ShowBriefing;

/// Present while the player is being asked about an earlier bout.
#[derive(Resource)]
pub struct HoldBriefing;

#[derive(Resource)]
struct Briefing {
    rules_in_words: String,
}

fn prepare_briefing(
    _: On<ShowBriefing>,
    mut commands: Commands,
    bout: Res<CurrentBout>,
    active: Option<Res<ActivePlaytest>>,
) {
    if let Some(Ok(variant)) = active.map(|_| Variant::new("", bout.design().clone())) {
        commands.insert_resource(Briefing { rules_in_words: variant.rules_in_words() });
    }
}

fn show_briefing(
    mut commands: Commands,
    mut panels: PanelDrawer,
    briefing: Res<Briefing>,
    bout: Res<CurrentBout>,
    playtest: Option<Res<ActivePlaytest>>,
) -> Result {
    let Some(playtest) = playtest else {
        commands.remove_resource::<Briefing>();
        return Ok(());
    };
    let context = panels.context()?;
    let setup = bout.setup();
    let height = context.content_rect().height() - 240.0;
    let shown = widgets::dialogue(&context, "briefing", 640.0, |ui| {
        widgets::section(
            ui,
            match playtest.bouts_finished() {
                _ if !playtest.has_two_rulesets() || !playtest.has_unplayed_rules() => "A playtest",
                0 => "A playtest · the first of two rules",
                _ => "A playtest · the second of two rules",
            },
        );
        ui.add(egui::Label::new(theme::heading(&setup.name).size(24.0)).truncate());
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
            ui,
            |ui| {
                if !playtest.note.trim().is_empty() {
                    ui.label(egui::RichText::new(playtest.note.trim()).size(16.0));
                }
                ui.add_space(6.0);
                widgets::section(ui, &format!("The rule: {}", bout.setup().rules.name));
                for paragraph in briefing.rules_in_words.lines() {
                    ui.label(paragraph);
                }
                ui.add_space(6.0);
                widgets::section(ui, "The fight");
                let own = setup.ids().filter(|&id| setup.entrant(id).side == playtest.side);
                let own: Vec<_> = own.map(|id| setup.name_of(id)).collect();
                let side = &setup.sides[playtest.side.index()];
                let own = own.join(", ");
                ui.label(format!(
                    "You command {own}, and your side is called {side}. {}",
                    describe_endings(setup)
                ));
            },
        );
        ui.add_space(10.0);
        ui.horizontal_wrapped(|ui| {
            let label = if bout.has_human_choice() { "Go on" } else { "Fight" };
            if ui.add(widgets::main_button(label)).clicked()
                || ui.input(|input| input.key_pressed(egui::Key::Enter))
            {
                ui.close();
            }
            ui.label(theme::muted("Afterwards there are three short questions."));
        });
    });
    if shown.should_close() {
        commands.remove_resource::<Briefing>();
        context.request_repaint();
    }
    Ok(())
}
