//! Watching bout after bout, and keeping the score.

use std::collections::BTreeMap;

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, vec2};

use crate::combat::{Event, SideId};
use crate::content::Design;
use crate::game::board::{BoardSystems, Playback};
use crate::game::{Screen, Session, in_bout, layout::Panels, theme};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tally>()
        .add_systems(Update, keep_score.after(BoardSystems::Follow).run_if(in_bout))
        .add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Watch)));
}

/// The results of the bouts watched since anything about the fight was last changed.
#[derive(Resource, Default)]
pub struct Tally {
    /// Whether the next bout starts by itself.
    pub running: bool,
    design: Option<Design>,
    /// By seed and bout, so that one watched twice counts once.
    winners: BTreeMap<(u64, u64), Option<SideId>>,
}

impl Tally {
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
    mut tally: ResMut<Tally>,
    mut session: ResMut<Session>,
    playback: Res<Playback>,
    mut opened: Local<u32>,
    mut redraw: MessageWriter<RequestRedraw>,
) -> Result {
    if std::mem::replace(&mut *opened, session.opened()) != session.opened()
        || !session.people().is_empty()
    {
        *tally = Tally::default();
    } else if let Some(&Event::End { winner, .. }) = session.log().last().map(|entry| &entry.event)
        && playback.is_caught_up()
    {
        let bout = session.playthrough();
        // A bout that was retuned speaks for neither setting.
        if bout.initial_design() == bout.design() {
            tally.record(bout.design(), (bout.seed(), bout.index()), winner);
        }
        if tally.running && !session.paused {
            session.rematch()?;
            redraw.write(RequestRedraw);
        }
    }
    Ok(())
}

fn show(mut panels: Panels, mut tally: ResMut<Tally>, session: Res<Session>) -> Result {
    let corner = panels.layout.board().left_top() + vec2(10.0, 4.0);
    egui::Area::new("tally".into())
        .pivot(Align2::LEFT_TOP)
        .fixed_pos(corner)
        .order(egui::Order::Background)
        .show(&panels.context()?, |ui| {
            theme::card().inner_margin(5).shadow(egui::Shadow::NONE).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    ui.spacing_mut().item_spacing.x = 12.0;
                    ui.spacing_mut().button_padding.y = 2.0;
                    let label =
                        if tally.running { "Stop after this bout" } else { "Run bout after bout" };
                    let button = egui::Button::new(egui::RichText::new(label).size(13.0))
                        .selected(tally.running);
                    tally.running ^= ui.add(button).clicked();
                    if tally.design.as_ref() != Some(session.design()) {
                        return;
                    }
                    for (side, name) in (0..).map(SideId).zip(&session.setup().sides) {
                        ui.label(
                            theme::bold(format!("{name} {}", tally.count(Some(side))))
                                .color(theme::side(side.index())),
                        );
                    }
                    if tally.count(None) > 0 {
                        ui.label(theme::muted(format!("drawn {}", tally.count(None))));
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
        let mut tally = Tally::default();
        for index in [0, 1, 1] {
            tally.record(&design, (7, index), Some(SideId::FIRST));
        }
        assert_eq!(tally.count(Some(SideId::FIRST)), 2);
        design.set("stamina.drop_on", "3").unwrap();
        tally.record(&design, (7, 2), None);
        assert_eq!((tally.count(Some(SideId::FIRST)), tally.count(None)), (0, 1));
    }
}
