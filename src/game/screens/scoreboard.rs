//! Watching bout after bout, and keeping the score.

use std::collections::BTreeMap;

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, vec2};

use crate::game::board::BoardSystems;
use crate::game::bout::{CurrentBout, RestartBout, ScenarioOpened, ShownBout, reset_on};
use crate::game::ui::{PanelDrawer, Screen, in_bout, theme};
use crate::{combat::SideId, content::Design};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Scoreboard>()
        .add_observer(reset_on::<ScenarioOpened, Scoreboard>)
        .add_systems(Update, keep_score.after(BoardSystems::PlayLog).run_if(in_bout))
        .add_systems(EguiPrimaryContextPass, show_scoreboard.run_if(in_state(Screen::Watch)));
}

/// The results of the bouts watched since anything about the fight was last changed.
#[derive(Resource, Default)]
pub struct Scoreboard {
    /// Whether the next bout starts by itself.
    pub running: bool,
    design: Option<Design>,
    /// By seed and bout, so that one watched twice counts once.
    winners: BTreeMap<(u64, u64), Option<SideId>>,
}

impl Scoreboard {
    fn record(&mut self, design: &Design, bout: (u64, u64), winner: Option<SideId>) {
        if self.design.as_ref() != Some(design) {
            self.design = Some(design.clone());
            self.winners.clear();
        }
        self.winners.insert(bout, winner);
    }

    fn count(&self, winner: Option<SideId>) -> usize {
        self.winners.values().filter(|&&other| other == winner).count()
    }
}

fn keep_score(
    mut commands: Commands,
    mut scoreboard: ResMut<Scoreboard>,
    bout: ShownBout,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if !bout.humans.is_empty() {
        *scoreboard = Scoreboard::default();
    } else if bout.is_over() && bout.is_caught_up() {
        // A bout whose settings changed on the way counts for neither the old nor the new.
        if bout.initial_design() == bout.design() {
            scoreboard.record(bout.design(), (bout.seed(), bout.index()), bout.winner());
        }
        if scoreboard.running && !bout.playback.paused {
            commands.trigger(RestartBout::rematch(&bout));
            redraw.write(RequestRedraw);
        }
    }
}

fn show_scoreboard(
    mut panels: PanelDrawer,
    mut scoreboard: ResMut<Scoreboard>,
    bout: Res<CurrentBout>,
) -> Result {
    let corner = panels.layout.board().left_top() + vec2(10.0, 4.0);
    let area = egui::Area::new("scoreboard".into()).pivot(Align2::LEFT_TOP).fixed_pos(corner);
    area.order(egui::Order::Background).show(&panels.context()?, |ui| {
        theme::card().inner_margin(5).shadow(egui::Shadow::NONE).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.spacing_mut().item_spacing.x = 12.0;
                ui.spacing_mut().button_padding.y = 2.0;
                let label =
                    if scoreboard.running { "Stop after this bout" } else { "Run bout after bout" };
                let button = egui::Button::new(egui::RichText::new(label).size(13.0))
                    .selected(scoreboard.running);
                scoreboard.running ^= ui.add(button).clicked();
                if scoreboard.design.as_ref() != Some(bout.design()) {
                    return;
                }
                for (side, name) in (0..).map(SideId).zip(&bout.setup().sides) {
                    let score = theme::bold(format!("{name} {}", scoreboard.count(Some(side))));
                    ui.label(score.color(theme::side(side.index())));
                }
                if scoreboard.count(None) > 0 {
                    ui.label(theme::muted(format!("drawn {}", scoreboard.count(None))));
                }
            });
        });
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Library;

    #[test]
    fn a_bout_counts_once_and_a_changed_rule_starts_a_new_score() {
        let mut design = Library::standard().scenario("duel").unwrap();
        let mut scoreboard = Scoreboard::default();
        for index in [0, 1, 1] {
            scoreboard.record(&design, (7, index), Some(SideId::FIRST));
        }
        assert_eq!(scoreboard.count(Some(SideId::FIRST)), 2);
        design.set("stamina.drop_on", "3").unwrap();
        scoreboard.record(&design, (7, 2), None);
        assert_eq!((scoreboard.count(Some(SideId::FIRST)), scoreboard.count(None)), (0, 1));
    }
}
