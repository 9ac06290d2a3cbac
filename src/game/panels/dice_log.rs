//! Every die that has been rolled, newest at the foot. Hovering an action shows the AI's reason.

use bevy_egui::egui::{self, Color32, RichText, Ui};

use crate::combat::{LogEntry, Tone};
use crate::game::bout::CurrentBout;
use crate::game::ui::{DieIcon, theme, widgets, wording};
use crate::narration::{LineKind, NarrationLine, Narrator, RolledDice};

/// Older entries are laid out only on request, so a long bout draws as fast as a short one.
const ENTRIES_AT_FIRST: usize = 120;

pub fn show(ui: &mut Ui, id: egui::Id, bout: &CurrentBout, shown: &[LogEntry]) {
    widgets::section(ui, "Dice log");
    let length = ui.data(|data| data.get_temp(id)).unwrap_or(ENTRIES_AT_FIRST);
    let first = shown.len().saturating_sub(length);
    let scroll = egui::ScrollArea::vertical().id_salt(id).auto_shrink(false);
    scroll.stick_to_bottom(true).animated(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.spacing_mut().interact_size.y = 18.0;
        if first > 0 && ui.button("Show earlier rolls").clicked() {
            ui.data_mut(|data| data.insert_temp(id, length * 2));
        }
        let mut round = None;
        let mut lines = Narrator::new(bout.setup(), shown).lines(first..shown.len()).peekable();
        while let Some(line) = lines.next() {
            if round.replace(line.round) != Some(line.round) {
                round_divider(ui, line.round);
            }
            match line.role {
                LineKind::Banner => {
                    ui.add_space(6.0);
                    ui.label(theme::bold(&line.text));
                }
                LineKind::Heading => {
                    let has_details = lines.peek().is_none_or(|next| next.role == LineKind::Detail);
                    show_heading(ui, bout, &line, has_details);
                }
                LineKind::Detail => show_detail(ui, &line),
            }
        }
        if round.is_none() {
            ui.label(theme::muted(&bout.setup().question));
            let promise = theme::muted("Every die that is rolled will be shown here.");
            ui.label(promise.color(theme::FAINT));
        }
    });
}

fn round_divider(ui: &mut Ui, round: u32) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.label(theme::muted(format!("Round {round}")).size(11.0));
        let rest = ui.available_rect_before_wrap();
        ui.painter().hline(rest.x_range(), rest.center().y, (1.0, theme::LINE));
    });
}

/// An action that nothing came of is set lighter, so that the eye goes to the dice.
fn show_heading(ui: &mut Ui, bout: &CurrentBout, line: &NarrationLine, has_details: bool) {
    let side = line.who.map(|who| bout.setup().entrant(who).side);
    let colour = side.map_or(theme::TEXT, |side| theme::side(side.index()));
    ui.add_space(if has_details { 5.0 } else { 1.0 });
    let text =
        if has_details { theme::bold(&line.text).size(13.5) } else { theme::muted(&line.text) };
    let response = ui.label(text.color(colour));
    if let Some(decision) = response.hovered().then(|| bout.decision_behind(line.entry)).flatten() {
        response.on_hover_text(wording::explain_decision(decision));
    }
}

fn show_detail(ui: &mut Ui, line: &NarrationLine) {
    let colour = tone_colour(line.tone);
    let response = ui.horizontal_top(|ui| {
        match &line.faces {
            RolledDice::None => {}
            RolledDice::Check(faces) => {
                let colour = if line.faces.is_triple() { theme::TIRED } else { theme::TEXT };
                widgets::dice_with_pips(ui, faces, colour);
            }
            RolledDice::Fatigue(dice) if dice.len() <= 4 => {
                for &(sides, face) in dice {
                    let icon = DieIcon::new(sides, colour).showing(face.to_string());
                    ui.add(icon.filled(line.tone != Tone::Quiet).size(20.0));
                }
            }
            RolledDice::Damage(faces)
                if faces.len() <= 4 && faces.iter().all(|&face| face <= 6) =>
            {
                widgets::dice_with_pips(ui, faces, theme::MUTED);
            }
            RolledDice::Fatigue(dice) => {
                let total: u32 = dice.iter().map(|&(_, face)| u32::from(face)).sum();
                ui.label(theme::bold(format!("[{total}]")).size(13.0));
            }
            RolledDice::Damage(faces) => {
                let total: u32 = faces.iter().copied().map(u32::from).sum();
                ui.label(theme::bold(format!("[{total}]")).size(13.0));
            }
        }
        ui.add(egui::Label::new(RichText::new(&line.text).size(13.0).color(colour)).wrap())
    });
    if let Some(modifiers) = &line.modifiers {
        response.inner.on_hover_text(modifiers);
    }
}

fn tone_colour(tone: Tone) -> Color32 {
    match tone {
        Tone::Quiet => theme::MUTED,
        Tone::Good => theme::FRESH,
        Tone::Tiring => theme::TIRED,
        Tone::Dire => theme::SPENT,
    }
}
