//! Every die that has been rolled, newest at the foot. Hovering a line explains it.

use bevy::prelude::Resource;
use bevy_egui::egui::{self, Color32, Response, RichText, Ui};

use super::d20_dice::{show_d20, show_damage_dice};
use crate::combat::{Host, Tone};
use crate::game::bout::{CurrentBout, ShownBout};
use crate::game::ui::{DieIcon, theme, widgets, wording};
use crate::narration::{LineKind, NarrationLine, Narrator, RolledDice, explain_terms};

/// Older entries are laid out only on request, so a long bout draws as fast as a short one.
const ENTRIES_AT_FIRST: usize = 80;
const RECENT_LINES: usize = 8;

#[derive(Resource, Default)]
pub struct DiceLog {
    lines: Vec<NarrationLine>,
    /// The first entry and the end that they tell of, and how long the log then was.
    narrated: [usize; 3],
    /// How many times he has asked for earlier rolls.
    doublings: usize,
    /// Under a new number, egui forgets how far it was scrolled.
    number: u32,
}

impl DiceLog {
    pub fn start_afresh(&mut self) {
        *self = Self { number: self.number.wrapping_add(1), ..Self::default() };
    }

    fn narrate(&mut self, bout: &ShownBout) {
        let shown = bout.shown_log();
        let first = shown.len().saturating_sub(ENTRIES_AT_FIRST << self.doublings);
        let wanted = [first, shown.len(), bout.log().len()];
        if std::mem::replace(&mut self.narrated, wanted) != wanted {
            self.lines = Narrator::new(bout.setup(), shown).lines(first..shown.len()).collect();
        }
    }

    pub fn show_all(&mut self, ui: &mut Ui, bout: &ShownBout) {
        self.narrate(bout);
        widgets::section(ui, "Dice log");
        let scroll =
            egui::ScrollArea::vertical().id_salt(("dice log", self.number)).auto_shrink(false);
        scroll.stick_to_bottom(true).animated(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.spacing_mut().interact_size.y = 18.0;
            self.doublings +=
                usize::from(self.narrated[0] > 0 && ui.button("Show earlier rolls").clicked());
            let mut round = None;
            for (at, line) in self.lines.iter().enumerate() {
                if round.replace(line.round) != Some(line.round) {
                    round_divider(ui, line.round);
                }
                let response = match line.role {
                    LineKind::Banner => ui.label(theme::bold(&line.text)),
                    LineKind::Heading => {
                        let has_details =
                            self.lines.get(at + 1).is_none_or(|next| next.role == LineKind::Detail);
                        show_heading(ui, bout, line, has_details)
                    }
                    LineKind::Detail => show_detail(ui, line, bout.setup().host()),
                };
                explain_on_hover(response, bout, line);
            }
            if round.is_none() {
                show_question(ui, bout);
            }
        });
    }

    /// The last few things that happened, without their dice or particulars. `key` shows the rest.
    pub fn show_recent(&mut self, ui: &mut Ui, bout: &ShownBout, key: &str) {
        self.narrate(bout);
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::row(
            ui,
            widgets::section_text("Just now"),
            theme::muted(format!("{key}  whole log")).size(12.0),
        );
        let matters = |line: &&NarrationLine| {
            line.role != LineKind::Detail
                || line.tone != Tone::Quiet
                || matches!(line.faces, RolledDice::Damage(_))
                || [
                    ", a miss",
                    ", a hit",
                    "a touch",
                    "to stay up",
                    "a critical hit",
                    "a natural",
                    "against DC",
                    "and it misses",
                ]
                .iter()
                .any(|words| line.text.contains(words))
        };
        let recent: Vec<_> = self.lines.iter().rev().filter(matters).take(RECENT_LINES).collect();
        for &line in recent.iter().rev() {
            let words = in_brief(bout, line);
            let text = match line.role {
                LineKind::Detail => {
                    theme::muted(format!("   {words}")).color(tone_colour(line.tone))
                }
                _ => theme::muted(words).color(side_colour(bout, line)),
            };
            explain_on_hover(ui.label(text), bout, line);
        }
        if recent.is_empty() {
            show_question(ui, bout);
        }
    }
}

/// A line without its numbers, which are left to the whole log. A die that moves is given its owner's name.
fn in_brief(bout: &CurrentBout, line: &NarrationLine) -> String {
    let words = wording::without_brackets(&line.text);
    let owner = line.who.map(|who| bout.setup().name_of(who)).unwrap_or_default();
    match ["a miss", "a hit", "a critical hit"]
        .into_iter()
        .find(|result| words.contains(&format!(", {result}")))
    {
        Some(result) if words.starts_with(owner) => format!("{owner}: {result}"),
        Some(result) => result.to_owned(),
        None if line.tone != Tone::Quiet && !words.starts_with(owner) => {
            format!("{owner}: {words}")
        }
        None => words.to_owned(),
    }
}

fn show_question(ui: &mut Ui, bout: &CurrentBout) {
    ui.label(theme::muted(&bout.setup().question).color(theme::TEXT));
}

fn explain_on_hover(response: Response, bout: &CurrentBout, line: &NarrationLine) {
    if line.role == LineKind::Banner {
        return;
    }
    response.on_hover_ui(|ui| {
        ui.set_max_width(360.0);
        ui.label(theme::bold(&line.text).size(13.0));
        if let Some(modifiers) = &line.modifiers {
            ui.label(match bout.setup().host() {
                Host::ThreeD6 => format!("The number to roll comes from: {modifiers}"),
                Host::D20 => format!("The roll is made with: {modifiers}"),
            });
        }
        for (term, meaning) in explain_terms(line) {
            ui.label(theme::muted(format!("{term}. {meaning}")));
        }
        if let Some(decision) =
            bout.decision_behind(line.entry).filter(|_| line.role == LineKind::Heading)
        {
            ui.separator();
            ui.label(wording::explain_decision(decision));
        }
    });
}

fn side_colour(bout: &CurrentBout, line: &NarrationLine) -> Color32 {
    line.who.map_or(theme::TEXT, |who| theme::side(bout.setup().entrant(who).side.index()))
}

fn round_divider(ui: &mut Ui, round: u32) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.label(theme::muted(format!("Round {round}")).size(12.0));
        let rest = ui.available_rect_before_wrap();
        ui.painter().hline(rest.x_range(), rest.center().y, (1.0, theme::LINE));
    });
}

/// An action that nothing came of is set lighter, so that the eye goes to the dice.
fn show_heading(
    ui: &mut Ui,
    bout: &CurrentBout,
    line: &NarrationLine,
    has_details: bool,
) -> Response {
    ui.add_space(if has_details { 5.0 } else { 1.0 });
    let text =
        if has_details { theme::bold(&line.text).size(13.5) } else { theme::muted(&line.text) };
    ui.label(text.color(side_colour(bout, line)))
}

fn show_detail(ui: &mut Ui, line: &NarrationLine, host: Host) -> Response {
    let colour = tone_colour(line.tone);
    let response = ui.horizontal_top(|ui| {
        match &line.faces {
            RolledDice::None => {}
            RolledDice::Check(faces) => {
                let colour = if line.faces.is_triple() { theme::TIRED } else { theme::TEXT };
                widgets::dice_with_pips(ui, faces, colour);
            }
            &RolledDice::D20 { kept, dropped } => show_d20(ui, kept, dropped),
            RolledDice::Damage(faces) if host == Host::D20 && faces.len() <= 4 => {
                show_damage_dice(ui, faces);
            }
            RolledDice::Fatigue(dice) if dice.len() <= 4 => {
                for &(sides, face) in dice {
                    let icon = DieIcon::new(sides, colour).showing(face.to_string());
                    ui.add(icon.filled(line.tone != Tone::Quiet).size(22.0));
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
    response.inner
}

pub fn tone_colour(tone: Tone) -> Color32 {
    match tone {
        Tone::Quiet => theme::MUTED,
        Tone::Good => theme::FRESH,
        Tone::Tiring => theme::TIRED,
        Tone::Dire => theme::SPENT,
    }
}
