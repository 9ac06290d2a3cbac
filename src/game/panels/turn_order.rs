//! The order of play and the goal, in a strip over the board.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use crate::combat::{Event, FighterId, Host, LogEntry, Setup};
use crate::game::ui::{PanelDrawer, PanelSlot, in_bout, theme, widgets};
use crate::game::{board::Figure, bout::ShownBout, orders::feet};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_turn_order.run_if(in_bout));
}

fn show_turn_order(mut panels: PanelDrawer, bout: ShownBout, figures: Query<&Figure>) -> Result {
    if panels.layout.is_board_covered() {
        return Ok(());
    }
    let is_phone = panels.layout.is_phone();
    let view = bout.view();
    let acting = bout.whose_turn();
    let mut order: Vec<_> = view.progress.order.iter().map(|&who| view.fighter(who)).collect();
    let standing: Vec<_> =
        figures.iter().filter(|figure| figure.takes_turns()).map(|figure| figure.id).collect();
    order.retain(|fighter| standing.contains(&fighter.id) || Some(fighter.id) == acting);
    // Whoever is acting comes first, so the names that do not fit are the last to act.
    let now = order.iter().position(|fighter| Some(fighter.id) == acting).unwrap_or(0);
    order.rotate_left(now);
    panels.show(PanelSlot::TurnOrder, |ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        let mut strip = ui.max_rect();
        if let Some(victory_condition) = victory_condition(bout.setup(), bout.shown_log(), &figures)
        {
            let text =
                ui.painter().layout_no_wrap(victory_condition, theme::bold_font(12.0), theme::TEXT);
            let place = egui::Align2::RIGHT_CENTER.align_size_within_rect(text.size(), strip);
            strip.max.x = place.left().max(if is_phone { strip.left() } else { strip.center().x });
            let painter = ui.painter().with_clip_rect(place.with_min_x(strip.right()));
            painter.galley(place.min, text, theme::TEXT);
            if is_phone {
                return;
            }
        }
        ui.new_child(egui::UiBuilder::new().max_rect(strip)).horizontal_centered(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            if !is_phone {
                let is_rolled = bout.setup().host() == Host::D20;
                ui.label(widgets::section_text(if is_rolled { "Initiative" } else { "Order" }));
            }
            for (place, fighter) in order.iter().enumerate() {
                let colour = theme::side(fighter.side.index());
                let is_acting = Some(fighter.id) == acting;
                let ink = if is_acting { theme::INSET } else { colour };
                let name = match initiative_of(fighter.id, &bout) {
                    Some(total) if !is_phone => format!("{total}  {}", fighter.sheet.name),
                    _ => fighter.sheet.name.clone(),
                };
                let name = ui.painter().layout_no_wrap(name, theme::bold_font(12.0), ink);
                let size = name.size() + egui::vec2(14.0, 6.0);
                if size.x + 36.0 > ui.available_width() {
                    ui.label(theme::muted(format!("+{}", order.len() - place)));
                    break;
                }
                let (chip, _) = ui.allocate_exact_size(size, egui::Sense::hover());
                ui.painter().rect_filled(chip, 10, if is_acting { colour } else { theme::PANEL });
                ui.painter().galley(chip.center() - name.size() / 2.0, name, ink);
            }
        });
    })
}

/// What he rolled for the fight that is on show.
fn initiative_of(fighter: FighterId, bout: &ShownBout) -> Option<i32> {
    let log = if bout.setup().host() == Host::D20 { bout.shown_log() } else { &[] };
    log.iter().rev().find_map(|entry| match entry.event {
        Event::Initiative { who, total, .. } if who == fighter => Some(total),
        _ => None,
    })
}

/// What wins the bout, unless that is only to be the last side standing.
fn victory_condition(
    setup: &Setup,
    shown: &[LogEntry],
    figures: &Query<&Figure>,
) -> Option<String> {
    let victory = &setup.victory;
    if let Some(touches) = victory.touches {
        let mut scores = vec![0; setup.sides.len()];
        for entry in shown {
            if let Event::Touch { who, score, .. } = entry.event {
                scores[setup.entrant(who).side.index()] = score;
            }
        }
        let scores: Vec<_> =
            setup.sides.iter().zip(scores).map(|(side, score)| format!("{side} {score}")).collect();
        return Some(format!("First to {touches}: {}", scores.join(", ")));
    }
    let escape = victory.escape.as_ref().map(|side| {
        let runners = figures
            .iter()
            .filter(|figure| figure.is_in_play() && Some(figure.side) == setup.runners());
        let distances = runners
            .flat_map(|runner| setup.map.exits().map(|hex| hex.distance_to(runner.pose.hex)));
        match distances.min() {
            Some(hexes @ 2..) if setup.host() == Host::D20 => {
                format!("{side}: reach the flags, {} away", feet(hexes))
            }
            Some(hexes @ 2..) => format!("{side}: reach the flags, {hexes} hexes away"),
            _ => format!("{side}: reach the flags"),
        }
    });
    let survivors = &setup.sides[setup.survivors().index()];
    escape.or(victory.survive.map(|rounds| format!("{survivors}: last {rounds} rounds")))
}
