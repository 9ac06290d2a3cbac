//! A player's own dice, thrown just over his buttons. They lie there until he rolls again.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Sense, Ui};

use super::d20_dice::{colour_of_d20, dropped_d20};
use super::dice_log::tone_colour;
use crate::combat::{Event, Host, Question};
use crate::game::ui::{
    ACTION_BAR, DieIcon, PanelDrawer, Screen, has_bout_controls, shown_card_rect, theme, widgets,
    wording,
};
use crate::game::{bout::ShownBout, storage::Preferences};
use crate::narration::{LineKind, NarrationLine, Narrator, RolledDice};

const DIE_SIZE: f32 = 26.0;
const ROLLING_SECONDS: f32 = 0.35;
/// Any more of a rule's dice than this are left to the log.
const MOST_DICE: usize = 3;

pub(super) fn plugin(app: &mut App) {
    let is_wanted = in_state(Screen::Play).and_then(has_bout_controls);
    app.add_systems(EguiPrimaryContextPass, show_dice_tray.run_if(is_wanted));
}

/// The line for a person's latest roll in this round or the last, and for the first die that a rule
/// had him roll since.
fn latest_throw(bout: &ShownBout) -> Vec<NarrationLine> {
    let log = bout.shown_log();
    let narrator = Narrator::new(bout.setup(), log);
    if let Some(Question::Bonus(offer)) = bout.human_question().filter(|_| bout.is_caught_up()) {
        return Vec::from_iter(narrator.line_for_thrown_dice(offer));
    }
    let is_defending = matches!(
        bout.human_question(),
        Some(Question::Defence(_) | Question::Soak(_) | Question::Reaction(_))
    );
    let first_round = bout.round().saturating_sub(1);
    let is_his = |who| bout.humans.has_fighter(who, bout);
    let is_his_rule_die = |event: &Event| matches!(event, Event::Note(note) if is_his(note.who) && (1..=MOST_DICE).contains(&note.dice().len()));
    let recent = (0..log.len()).rev().take_while(|&entry| log[entry].round >= first_round);
    let mut entries = Vec::new();
    for entry in recent {
        match &log[entry].event {
            event if is_his_rule_die(event) => entries = vec![entry],
            Event::Roll(roll) if is_his(roll.who) => {
                entries.insert(0, entry);
                break;
            }
            // Over a question about a foe's blow, older dice would seem to be that blow's.
            Event::Roll(_) if is_defending => break,
            Event::Turn { who, .. } | Event::TurnBegan { who, .. }
                if is_his(*who) && !entries.is_empty() =>
            {
                break;
            }
            _ => {}
        }
    }
    // A rule's die comes with the first attack of a d20 turn, and must not be swept away by the second.
    if let (Host::D20, &[roll]) = (bout.setup().host(), entries.as_slice())
        && matches!(&log[roll].event, Event::Roll(roll) if roll.is_attack())
    {
        let mut earlier = (0..roll).rev().take_while(|&entry| log[entry].event.turn_of().is_none());
        entries.extend(earlier.find(|&entry| is_his_rule_die(&log[entry].event)));
    }
    let lines = entries.into_iter().flat_map(|entry| narrator.lines(entry..entry + 1));
    lines.filter(|line| line.role == LineKind::Detail).collect()
}

fn show_dice_tray(
    mut panels: PanelDrawer,
    bout: ShownBout,
    time: Res<Time<Real>>,
    preferences: Res<Preferences>,
    mut thrown: Local<(usize, f32)>,
) -> Result {
    let lines = latest_throw(&bout);
    let Some(first) = lines.first().filter(|_| !panels.layout.has_end_card) else { return Ok(()) };
    let (entry, seconds) = &mut *thrown;
    if std::mem::replace(entry, first.entry) != first.entry {
        *seconds = 0.0;
    }
    *seconds += time.delta_secs().min(0.1) * preferences.speed(Screen::Play);
    let still_to_roll =
        if preferences.reduced_motion { 0.0 } else { (1.0 - *seconds / ROLLING_SECONDS).max(0.0) };

    let context = panels.context()?;
    if still_to_roll > 0.0 {
        context.request_repaint();
    }
    let clear = panels.layout.clear_of_cards();
    let bar_top = shown_card_rect(&context, ACTION_BAR).map_or(f32::MAX, |bar| bar.top());
    let room =
        clear.with_max_y(bar_top.min(clear.bottom() + panels.layout.dice_tray_height()) + 2.0);
    let is_phone = panels.layout.is_phone();
    panels.show_caption("dice tray", Align2::CENTER_BOTTOM, room, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 2.0);
        ui.spacing_mut().interact_size.y = DIE_SIZE;
        let show_lines = |ui: &mut Ui| {
            for line in &lines {
                ui.horizontal(|ui| show_throw(ui, line, still_to_roll));
            }
        };
        if is_phone {
            ui.vertical(show_lines)
        } else {
            ui.horizontal(show_lines)
        };
    })
}

/// `still_to_roll` falls from 1 as the dice leave his hand to 0 as they come to rest.
fn show_throw(ui: &mut Ui, line: &NarrationLine, still_to_roll: f32) {
    let is_success_roll = matches!(line.faces, RolledDice::Check(_));
    let (dice, colour) = match &line.faces {
        RolledDice::Check(faces) => {
            let colour = if line.faces.is_triple() { theme::TIRED } else { theme::TEXT };
            (faces.iter().map(|&face| (6, face)).collect(), colour)
        }
        &RolledDice::D20 { kept, .. } => (vec![(20, kept)], colour_of_d20(kept)),
        RolledDice::Fatigue(dice) if line.tone == default() => (dice.clone(), theme::FRESH),
        RolledDice::Fatigue(dice) => (dice.clone(), tone_colour(line.tone)),
        RolledDice::None | RolledDice::Damage(_) => return,
    };
    for (place, (sides, face)) in (1_u8..).zip(dice) {
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(DIE_SIZE), Sense::hover());
        let bounce = ops::sin(still_to_roll * (7.0 + f32::from(place))).abs();
        let middle = rect.center() - egui::vec2(40.0, 26.0 * bounce) * still_to_roll;
        let turns_left = (still_to_roll * 7.0).ceil() as u8;
        let face =
            ((u16::from(face) + u16::from(turns_left * place) - 1) % u16::from(sides) + 1) as u8;
        if is_success_roll {
            widgets::paint_d6(
                ui.painter(),
                middle,
                DIE_SIZE - 2.0,
                -6.0 * still_to_roll,
                face,
                colour,
            );
        } else {
            DieIcon::new(sides, colour)
                .showing(face.to_string())
                .size(DIE_SIZE)
                .paint(ui.painter(), middle);
        }
    }
    if let RolledDice::D20 { dropped: Some(face), .. } = line.faces {
        ui.add(dropped_d20(face).size(DIE_SIZE));
    }
    let words = wording::without_brackets(&line.text);
    let ink = if still_to_roll > 0.0 { egui::Color32::TRANSPARENT } else { colour };
    ui.add(egui::Label::new(theme::muted(words).color(ink)).wrap());
    ui.add_space(6.0);
}
