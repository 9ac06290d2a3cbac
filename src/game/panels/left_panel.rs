//! The card of whichever fighter matters most now, and the log: in a panel, or floating if that is folded away.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{dice_log::DiceLog, fighter_card};
use crate::combat::{FighterId, Question};
use crate::game::board::{Figure, HoveredHex, PackIntent};
use crate::game::bout::{LogReplaced, ShownBout};
use crate::game::input::{Controls, InputAction};
use crate::game::ui::{PanelDrawer, PanelSlot, SIDE_CARD_WIDTH, in_bout};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DiceLog>()
        .add_observer(|_: On<LogReplaced>, mut log: ResMut<DiceLog>| log.start_afresh())
        .add_systems(EguiPrimaryContextPass, show_left_panel.run_if(in_bout));
}

fn show_left_panel(
    mut panels: PanelDrawer,
    bout: ShownBout,
    hovered: Res<HoveredHex>,
    figures: Query<(&Figure, &PackIntent)>,
    controls: Controls,
    mut log: ResMut<DiceLog>,
) -> Result {
    let pointed_at = hovered
        .and_then(|hex| Figure::fighter_at(hex, figures.iter().map(|shown| shown.0), bout.setup()));
    let layout = &panels.layout;
    let floats = layout.has_fighter_card() || (pointed_at.is_some() && !layout.is_phone());
    if layout.is_writing_rule || !(layout.open.log || floats) {
        return Ok(());
    }
    let view = bout.view();
    let shown = bout.shown_log();
    let asked = bout.human_question();
    let acting = bout.whose_turn();
    let turns = shown.iter().rev().filter_map(|entry| entry.event.turn_of());
    let who = pointed_at
        .or(asked.map(Question::who))
        // A player's own fighter stays in view while the foes act.
        .or_else(|| {
            turns.chain(bout.setup().ids()).find(|&who| bout.humans.has_fighter(who, &bout))
        })
        .or(acting)
        .unwrap_or(FighterId(0));
    let caption = match asked {
        Some(Question::Defence(blow)) if blow.target == who => "defend!",
        Some(Question::Soak(damage)) if damage.who == who => "hit!",
        Some(Question::Reaction(offer)) if offer.who == who => "reaction",
        Some(question) if question.who() == who => "your turn",
        _ if acting == Some(who) => "acting",
        _ => "",
    };

    // The engine may be some dice ahead of what is shown, so the card goes by the figure.
    let Some((figure, intent)) = figures.iter().find(|(figure, _)| figure.id == who) else {
        return Ok(());
    };
    let show_card = |ui: &mut egui::Ui| {
        fighter_card::show(ui, view.fighter(who), figure, caption, intent.part);
    };
    if panels.layout.open.log {
        return panels.show(PanelSlot::Left, |ui| {
            show_card(ui);
            ui.separator();
            log.show_all(ui, &bout);
        });
    }
    let board = panels.layout.board();
    panels.show_card("fighter", egui::Align2::LEFT_TOP, board, |ui| {
        ui.set_width(SIDE_CARD_WIDTH);
        show_card(ui);
    })?;
    if panels.layout.has_recent_lines() {
        panels.show_card("recent lines", egui::Align2::RIGHT_TOP, board, |ui| {
            ui.set_width(SIDE_CARD_WIDTH);
            log.show_recent(ui, &bout, &controls.key(InputAction::ToggleLog));
        })?;
    }
    Ok(())
}
