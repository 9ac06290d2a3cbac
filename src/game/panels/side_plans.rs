//! What each side that the AI plays is trying to do, in a line over the board.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, text::LayoutJob};

use crate::combat::{Event, SideId};
use crate::game::ui::{PanelDrawer, has_bout_controls, theme};
use crate::game::{board::ReservedTopHeight, bout::ShownBout};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_side_plans.run_if(has_bout_controls));
}

fn show_side_plans(
    mut panels: PanelDrawer,
    bout: ShownBout,
    reserved: Res<ReservedTopHeight>,
) -> Result {
    let has_ended =
        matches!(bout.shown_log().last().map(|entry| &entry.event), Some(Event::End { .. }));
    let sides = (0..).map(SideId).filter(|side| !bout.humans.contains(side));
    let sides = sides.take_while(|side| side.index() < bout.setup().sides.len());
    let plans: Vec<_> = sides.filter_map(|side| Some((side, latest_plan(&bout, side)?))).collect();
    // A lesson's card has this place.
    if plans.is_empty() || has_ended || reserved.0 > 0.0 {
        return Ok(());
    }
    let room = panels.layout.clear_of_cards().with_min_y(panels.layout.board().top());
    let size = if panels.layout.is_phone() { 12.0 } else { 14.0 };
    panels.show_caption("side plans", Align2::CENTER_TOP, room, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (side, plan) in plans {
            let name = format!("{}:", bout.setup().sides[side.index()]);
            let mut line = LayoutJob::default();
            line.append(
                &name,
                0.0,
                egui::TextFormat::simple(theme::bold_font(size), theme::side(side.index())),
            );
            line.append(plan, 5.0, egui::TextFormat::simple(theme::font(size), theme::TEXT));
            ui.label(line);
        }
    })
}

/// The plan behind the side's latest turn on screen, unless that was some rounds ago.
fn latest_plan<'a>(bout: &'a ShownBout, side: SideId) -> Option<&'a str> {
    /// A side that has had no turn of its own choosing for this many rounds has no plan.
    const ROUNDS_KEPT: u32 = 2;

    let shown = bout.shown_log();
    let round = shown.last()?.round;
    let newest_first =
        bout.decisions().rev().filter_map(|(index, decision)| Some((shown.get(index)?, decision)));
    let mut recent = newest_first.take_while(|(entry, _)| entry.round + ROUNDS_KEPT >= round);
    recent.find_map(|(entry, decision)| match entry.event {
        Event::Turn { who, .. } | Event::TurnBegan { who, .. } | Event::Act { who, .. }
            if bout.setup().entrant(who).side == side =>
        {
            decision.plan.as_deref()
        }
        _ => None,
    })
}
