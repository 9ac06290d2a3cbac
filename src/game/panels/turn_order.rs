//! The order of play and the goal, in a strip over the board.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use crate::combat::Event;
use crate::game::board::{Figure, Playback};
use crate::game::layout::{Panels, Slot};
use crate::game::{Session, in_bout, theme};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(in_bout));
}

fn show(
    mut panels: Panels,
    session: Res<Session>,
    playback: Res<Playback>,
    figures: Query<&Figure>,
) -> Result {
    let view = session.view();
    let acting = super::whose_turn(&session, &playback);
    let mut order: Vec<_> = view.progress.order.iter().map(|&who| view.fighter(who)).collect();
    let standing: Vec<_> = figures.iter().filter(|it| it.is_in_play()).map(|it| it.id).collect();
    order.retain(|fighter| standing.contains(&fighter.id) || Some(fighter.id) == acting);
    // Whoever is acting comes first, so a crowd loses only those whose turn is furthest off.
    let now = order.iter().position(|fighter| Some(fighter.id) == acting).unwrap_or(0);
    order.rotate_left(now);
    panels.show(Slot::Order, |ui| {
        let mut strip = ui.max_rect();
        if let Some(goal) = goal(&session, playback.shown()) {
            let text = ui.painter().layout_no_wrap(goal, theme::bold_font(12.0), theme::TEXT);
            let place = egui::Align2::RIGHT_CENTER.align_size_within_rect(text.size(), strip);
            strip.max.x = place.left().max(strip.center().x);
            ui.painter().with_clip_rect(place.with_min_x(strip.right())).galley(
                place.min,
                text,
                theme::TEXT,
            );
        }
        ui.new_child(egui::UiBuilder::new().max_rect(strip)).horizontal_centered(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            ui.label(crate::game::widgets::section_text("Order"));
            for (place, fighter) in order.iter().enumerate() {
                let colour = theme::side(fighter.side.index());
                let is_acting = Some(fighter.id) == acting;
                let ink = if is_acting { theme::WELL } else { colour };
                let name = ui.painter().layout_no_wrap(
                    fighter.sheet.name.clone(),
                    theme::bold_font(12.0),
                    ink,
                );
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

/// What wins the bout, unless that is only to be the last side standing.
fn goal(session: &Session, shown: usize) -> Option<String> {
    let setup = session.setup();
    let victory = &setup.victory;
    if let Some(touches) = victory.touches {
        let mut scores = vec![0; setup.sides.len()];
        for entry in session.log().iter().take(shown) {
            if let Event::Touch { who, score, .. } = entry.event {
                scores[setup.entrant(who).side.index()] = score;
            }
        }
        let scores: Vec<_> =
            setup.sides.iter().zip(scores).map(|(side, score)| format!("{side} {score}")).collect();
        return Some(format!("First to {touches}: {}", scores.join(", ")));
    }
    let escape = victory.escape.as_ref().map(|side| format!("{side}: reach the exits"));
    escape.or_else(|| {
        Some(format!(
            "{}: last {} rounds",
            setup.sides[setup.survivors().index()],
            victory.survive?
        ))
    })
}
