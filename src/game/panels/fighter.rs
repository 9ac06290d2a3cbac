//! The card of one fighter: his breath first, then his wounds.

use bevy_egui::egui::{self, Align, Color32, RichText, Ui};

use crate::combat::{Condition, Event, FatigueEffects, Fighter, LogEntry, Presence, RuleStatus};
use crate::dice::signed;
use crate::game::theme;
use crate::game::widgets::{self, Die};

/// A fighter as far as the log has been played. The engine may be some dice ahead of that, and
/// its numbers would give them away.
struct Seen {
    hp: i32,
    fp: i32,
    /// The rung and the rest owed, for each gauge.
    breath: Vec<(usize, u32)>,
    stunned: bool,
    prone: bool,
    presence: Presence,
}

impl Seen {
    fn new(fighter: &Fighter, log: &[LogEntry]) -> Self {
        let mut seen = Self {
            hp: fighter.sheet.hp,
            fp: fighter.sheet.fp,
            breath: fighter
                .fatigue
                .statuses()
                .iter()
                .map(|status| (status.track().top(), 0))
                .collect(),
            stunned: false,
            prone: false,
            presence: Presence::Fighting,
        };
        for entry in log {
            match entry.event {
                Event::Hp { who, now, .. } if who == fighter.id => seen.hp = now,
                Event::Fp { who, now, .. } if who == fighter.id => seen.fp = now,
                Event::Out { who, presence } if who == fighter.id => seen.presence = presence,
                Event::Entered { who, .. } if who == fighter.id => {
                    (seen.stunned, seen.prone, seen.presence) = (false, false, Presence::Fighting);
                }
                Event::Condition { who, condition, on } if who == fighter.id => match condition {
                    Condition::Stunned => seen.stunned = on,
                    Condition::Prone => seen.prone = on,
                },
                Event::LevelChanged { who, rule, level, owed } if who == fighter.id => {
                    if let Some(reading) = seen.breath.get_mut(rule) {
                        *reading = (level, owed);
                    }
                }
                _ => {}
            }
        }
        seen
    }

    fn now(fighter: &Fighter) -> Self {
        Self {
            hp: fighter.hp(),
            fp: fighter.fp(),
            breath: fighter
                .fatigue
                .statuses()
                .iter()
                .map(|status| (status.level_index(), status.now.owed))
                .collect(),
            stunned: fighter.body.stunned,
            prone: fighter.is_prone(),
            presence: fighter.body.presence,
        }
    }
}

/// `played` is the part of the log shown so far, or `None` if that is all of it.
pub fn show(ui: &mut Ui, fighter: &Fighter, played: Option<&[LogEntry]>, status: &str) {
    let seen = played.map_or_else(|| Seen::now(fighter), |log| Seen::new(fighter, log));
    let colour = theme::side(fighter.side.index());
    widgets::row(ui, theme::heading(&fighter.sheet.name).color(colour), theme::muted(status));
    ui.add_space(4.0);

    for (status, &(level, _)) in fighter.fatigue.statuses().iter().zip(&seen.breath) {
        if status.track().top() > 0 {
            track(ui, status, level.min(status.track().top()));
        }
    }
    pool(ui, "Hit points", seen.hp, fighter.sheet.hp)
        .on_hover_text("Below a third, Move and Dodge are halved. At 0 he must roll to stay up.");
    widgets::bar(ui, seen.hp as f32 / fighter.sheet.hp as f32, colour);
    if fighter.sheet.tires() {
        pool(ui, "Fatigue points", seen.fp, fighter.sheet.fp).on_hover_text(
            "His deep reserve, which does not come back during a fight. \
             Below a third, Move and Dodge are halved.",
        );
        widgets::notched_bar(ui, seen.fp, fighter.sheet.fp, theme::FRESH);
    }
    ui.add_space(2.0);
    conditions(ui, fighter, &seen);
}

fn pool(ui: &mut Ui, title: &str, now: i32, full: i32) -> egui::Response {
    let figures = format!("{now} / {full}").replace('-', "−");
    ui.add_space(3.0);
    let response = widgets::row(ui, widgets::section_text(title), figures);
    ui.add_space(-3.0);
    response
}

fn rung_colour(status: &RuleStatus, level: usize) -> Color32 {
    match level {
        0 => theme::SPENT,
        _ if level == status.track().top() => theme::FRESH,
        _ => theme::TIRED,
    }
}

fn track(ui: &mut Ui, status: &RuleStatus, at: usize) {
    let rungs = &status.track().levels();
    let colour = rung_colour(status, at);
    if rungs.iter().all(|level| level.die.is_none()) {
        pool(ui, status.title, at as i32, status.track().top() as i32);
        widgets::notched_bar(ui, at as i32, status.track().top() as i32, colour);
        return;
    }
    let effect = effects_in_words(rungs[at].effects).unwrap_or_else(|| "no penalty".to_owned());
    widgets::row(
        ui,
        widgets::section_text(status.title),
        theme::bold(effect).size(13.0).color(colour),
    )
    .on_hover_text(
        "His breath. The lit die is rolled when he exerts himself, and a low roll drops it a size. \
         A turn of rest wins breath back.",
    );
    let size = egui::vec2(ui.available_width(), 36.0);
    ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = if rungs.len() > 4 { 4.0 } else { 9.0 };
        for (index, level) in rungs.iter().enumerate().rev() {
            let ink = if index == at { colour } else { theme::FAINT };
            let die = match level.die {
                Some(die) => Die::new(die.sides(), ink),
                None => Die::new(4, ink).showing("z"),
            };
            let effect = effects_in_words(level.effects).unwrap_or_else(|| "fresh".to_owned());
            ui.add(die.filled(index == at).size(34.0))
                .on_hover_text(format!("{}: {effect}", level.label));
        }
        if let Some(above) = rungs.get(at + 1).filter(|_| ui.available_width() > 64.0) {
            ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
                ui.label(theme::muted(format!("rest for {}", above.label)).size(12.0));
            });
        }
    });
}

/// What a rung does to whoever is on it, if anything.
pub fn effects_in_words(effects: FatigueEffects) -> Option<String> {
    match effects {
        FatigueEffects { must_rest: true, .. } => Some("loses a turn".to_owned()),
        FatigueEffects { actions: 0, defences: 0, .. } => None,
        FatigueEffects { actions, defences: 0, .. } => {
            Some(format!("{} to attacks", signed(actions)))
        }
        FatigueEffects { actions, defences, .. } if actions == defences => {
            Some(format!("{} to hit, defend", signed(actions)))
        }
        FatigueEffects { actions, defences, .. } => {
            Some(format!("{} hit, {} defend", signed(actions), signed(defences)))
        }
    }
}

/// Always one line, so that the log below does not jump.
fn conditions(ui: &mut Ui, fighter: &Fighter, seen: &Seen) {
    let owed: u32 = seen.breath.iter().map(|&(_, owed)| owed).sum();
    let troubles: Vec<String> = [
        (seen.presence != Presence::Fighting)
            .then(|| format!("{:?}", seen.presence).to_lowercase()),
        seen.stunned.then(|| "stunned".to_owned()),
        seen.prone.then(|| "prone".to_owned()),
        (owed > 0)
            .then(|| format!("owes {owed} round{} of rest", if owed == 1 { "" } else { "s" })),
    ]
    .into_iter()
    .flatten()
    .collect();
    let arms: Vec<String> = fighter
        .sheet
        .attacks
        .iter()
        .map(|weapon| format!("{} {}, {}", weapon.name, weapon.skill, weapon.damage))
        .collect();
    let line = if troubles.is_empty() {
        theme::muted(format!(
            "{} · Move {}",
            arms.first().map_or("Unarmed", String::as_str),
            fighter.movement()
        ))
    } else {
        RichText::new(troubles.join(" · ")).font(theme::bold_font(13.0)).color(theme::SPENT)
    };
    let label = egui::Label::new(line).truncate().show_tooltip_when_elided(false);
    ui.add(label).on_hover_ui(|ui| {
        let sheet = fighter.sheet;
        ui.label(format!("ST {}  DX {}  IQ {}  HT {}", sheet.st, sheet.dx, sheet.iq, sheet.ht));
        ui.label(format!(
            "Move {}  Dodge {}  DR {}",
            fighter.movement(),
            fighter.halved_when_low(sheet.dodge),
            sheet.dr
        ));
        for arm in &arms {
            ui.label(arm);
        }
    });
}
