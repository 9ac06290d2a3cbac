//! A playtest's questions wait until the player has sent his result, whatever he does meanwhile.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Area, Button, TextWrapMode, vec2};

use super::{end_card::EndCard, history::BoutHistory, result_form::ResultForm};
use crate::game::ui::{PanelDrawer, PanelSlot, Toast, big_button, theme, widgets};
use crate::game::{playtest::HoldBriefing, storage::Preferences};

pub(super) fn plugin(app: &mut App) {
    let is_asking = resource_exists::<UnsentResult>;
    app.add_systems(PostStartup, ask_about_latest)
        .add_systems(EguiPrimaryContextPass, show_reminder.run_if(not(is_asking)))
        .add_systems(EguiPrimaryContextPass, show_questions.run_if(is_asking));
}

/// The result whose questions are up.
#[derive(Resource)]
struct UnsentResult(ResultForm);

/// The one on the end card is being asked about there.
fn latest_unsent(history: &BoutHistory, end_card: Option<&EndCard>) -> Option<u64> {
    history.unsent().find(|&ended| end_card.is_none_or(|card| card.form.finished.ended != ended))
}

fn ask_about_latest(
    mut commands: Commands,
    mut history: ResMut<BoutHistory>,
    end_card: Option<Res<EndCard>>,
) {
    history.reload();
    match latest_unsent(&history, end_card.as_deref()).map(|ended| history.finished_bout(ended)) {
        Some(Ok(finished)) => {
            commands.insert_resource(UnsentResult(ResultForm::new(finished, true)));
            commands.insert_resource(HoldBriefing);
        }
        Some(Err(problems)) => commands.insert_resource(Toast::new(problems)),
        None => {}
    }
}

fn show_reminder(
    mut commands: Commands,
    mut panels: PanelDrawer,
    history: Res<BoutHistory>,
    end_card: Option<Res<EndCard>>,
) -> Result {
    if latest_unsent(&history, end_card.as_deref()).is_some() {
        // A phone has no bar for what is open.
        let slot =
            if panels.layout.is_phone() { PanelSlot::TurnOrder } else { PanelSlot::OpenWork };
        let place = panels.layout.rect(slot).right_center() - vec2(12.0, 0.0);
        let area = Area::new("unsent".into()).pivot(Align2::RIGHT_CENTER).fixed_pos(place);
        let button = Button::new(theme::bold("Send your last result").color(theme::INSET));
        let button = button.fill(theme::ACCENT).wrap_mode(TextWrapMode::Extend);
        if area.show(&panels.context()?, |ui| ui.add(button)).inner.clicked() {
            commands.run_system_cached(ask_about_latest);
        }
    }
    Ok(())
}

fn show_questions(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut unsent: ResMut<UnsentResult>,
    mut history: ResMut<BoutHistory>,
    preferences: Res<Preferences>,
    time: Res<Time<Real>>,
) -> Result {
    let form = &mut unsent.0;
    let shown = widgets::dialogue(&panels.context()?, "unsent result", 640.0, |ui| {
        let is_unsent = form.finished.is_unsent();
        ui.label(theme::heading(if is_unsent { "You have a result to send" } else { "Thank you" }));
        ui.label(theme::muted(form.finished.title()));
        form.show(ui);
        ui.horizontal_wrapped(|ui| {
            form.show_ways_to_send(ui, &preferences.site_address());
            if ui.add(big_button(if is_unsent { "Later" } else { "Close" })).clicked() {
                ui.close();
            }
            if is_unsent && ui.add(big_button("I will not send it")).clicked() {
                form.set_unsent(false);
                ui.close();
            }
        });
    });
    form.save_if_due(&mut history, time.elapsed());
    if shown.should_close() {
        form.save_if_changed(&mut history);
        commands.remove_resource::<UnsentResult>();
        commands.remove_resource::<HoldBriefing>();
    }
    Ok(())
}
