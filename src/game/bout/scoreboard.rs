//! Watching bout after bout, and keeping the score.

use std::collections::BTreeMap;

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::egui::{Button, RichText, Ui};

use super::current::{CurrentBout, ScenarioOpened, reset_on};
use super::{lifecycle::RestartBout, playback_controls::AdvanceBout, shown::ShownBout};
use crate::game::ui::{in_bout, theme};
use crate::{combat::SideId, content::Design};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Scoreboard>()
        .add_observer(reset_on::<ScenarioOpened, Scoreboard>)
        .add_systems(Update, keep_score.after(AdvanceBout).run_if(in_bout));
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
    /// Its button and its score, for a row to hold.
    pub fn show(&mut self, ui: &mut Ui, bout: &CurrentBout) {
        let label = if self.running { "Stop after this bout" } else { "Run bout after bout" };
        self.running ^=
            ui.add(Button::new(RichText::new(label).size(13.0)).selected(self.running)).clicked();
        if self.design.as_ref() != Some(bout.design()) {
            return;
        }
        for (side, name) in (0..).map(SideId).zip(&bout.setup().sides) {
            ui.label(
                theme::bold(format!("{name} {}", self.count(Some(side))))
                    .color(theme::side(side.index())),
            );
        }
        if self.count(None) > 0 {
            ui.label(theme::muted(format!("drawn {}", self.count(None))));
        }
    }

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
        if scoreboard.running && bout.playback.is_running() {
            commands.trigger(RestartBout::rematch(&bout));
            redraw.write(RequestRedraw);
        }
    }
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
