//! What each side that the AI plays is trying to do, in a sentence.

use bevy_egui::egui::{RichText, Ui};

use crate::combat::{Event, SideId};
use crate::game::{bout::ShownBout, ui::theme};

const TEXT_SIZE: f32 = 12.0;

pub fn show(ui: &mut Ui, bout: &ShownBout) {
    if bout.is_over() {
        return;
    }
    for (side, name) in (0..).map(SideId).zip(&bout.setup().sides) {
        if let Some(plan) = latest_plan(bout, side) {
            let colour = theme::side(side.index());
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.label(RichText::new(format!("{name}:")).size(TEXT_SIZE).color(colour));
                ui.label(theme::muted(plan).size(TEXT_SIZE));
            });
        }
    }
}

/// The plan behind the side's latest turn on screen, unless that was some rounds ago.
fn latest_plan<'a>(bout: &'a ShownBout, side: SideId) -> Option<&'a str> {
    /// A side that a player has taken over has no plan of the AI's after this many rounds.
    const ROUNDS_KEPT: u32 = 2;

    let shown = bout.shown_log();
    let round = shown.last()?.round;
    let newest_first =
        bout.decisions().rev().filter_map(|(index, decision)| Some((shown.get(index)?, decision)));
    let mut recent = newest_first.take_while(|(entry, _)| entry.round + ROUNDS_KEPT >= round);
    recent.find_map(|(entry, decision)| match entry.event {
        Event::Turn { who, .. } if bout.setup().entrant(who).side == side => {
            decision.plan.as_deref()
        }
        _ => None,
    })
}
