//! The left panel: the card of whichever fighter matters most now, and the dice log.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{dice_log, fighter_card};
use crate::combat::{Event, FighterId, Question};
use crate::game::board::{Figure, HoveredHex};
use crate::game::bout::{LogReplaced, ShownBout};
use crate::game::ui::{PanelDrawer, PanelSlot, in_bout};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(DiceLogId(egui::Id::new("dice log")))
        .add_observer(|_: On<LogReplaced>, mut id: ResMut<DiceLogId>| id.0 = id.0.with("next"))
        .add_systems(EguiPrimaryContextPass, show_left_panel.run_if(in_bout));
}

/// Under a new id, egui forgets how far the log was scrolled and how much of it was asked for.
#[derive(Resource)]
struct DiceLogId(egui::Id);

fn show_left_panel(
    mut panels: PanelDrawer,
    bout: ShownBout,
    hovered: Res<HoveredHex>,
    figures: Query<&Figure>,
    log_id: Res<DiceLogId>,
) -> Result {
    let (view, shown) = (bout.view(), bout.shown_log());
    let (asked, acting) = (bout.human_question(), bout.whose_turn());
    let turns = shown.iter().rev().filter_map(|entry| match entry.event {
        Event::Turn { who, .. } => Some(who),
        _ => None,
    });
    let who = hovered
        .and_then(|hex| Figure::fighter_at(hex, figures, bout.setup()))
        .or(asked.map(Question::who))
        // A player's own fighter stays in view while the foes act.
        .or_else(|| {
            turns.chain(bout.setup().ids()).find(|&who| bout.humans.has_fighter(who, &bout))
        })
        .or(acting)
        .unwrap_or(FighterId(0));
    let caption = match asked {
        Some(Question::Defence(blow)) if blow.target == who => "defend!",
        Some(question) if question.who() == who => "your turn",
        _ if acting == Some(who) => "acting",
        _ => "",
    };

    // The engine may be some dice ahead of what is shown, and its numbers would give them away.
    let fighter = view.fighter(who);
    let mut figure = Figure::fresh(who, bout.setup().entrant(who), fighter.fatigue);
    if bout.playback.is_at_end(&bout) {
        figure = figure.updated_from(fighter);
    } else {
        for entry in shown.iter().filter(|entry| Figure::changed_by(&entry.event) == Some(who)) {
            figure.apply(&entry.event, fighter.fatigue);
        }
    }
    panels.show(PanelSlot::Left, |ui| {
        fighter_card::show(ui, fighter, &figure, caption);
        ui.separator();
        dice_log::show(ui, log_id.0, &bout, shown);
    })
}
