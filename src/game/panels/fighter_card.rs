//! The card of one fighter: fatigue first, then wounds.

use bevy_egui::egui::{self, Align, RichText, Ui};

use crate::combat::{Fighter, Presence, RuleStatus, Weapon};
use crate::game::board::Figure;
use crate::game::ui::{DieIcon, theme, widgets, wording};

/// `figure` is the fighter as far as the log has been shown.
pub fn show(ui: &mut Ui, fighter: &Fighter, figure: &Figure, caption: &str) {
    let (hp, fp) = (figure.hp.left, figure.fp.left);
    let colour = theme::side(fighter.side.index());
    widgets::row(ui, theme::heading(&fighter.sheet.name).color(colour), theme::muted(caption));
    ui.add_space(4.0);

    for (status, &(level, _)) in fighter.fatigue.statuses().iter().zip(&figure.levels) {
        if status.track().top() > 0 {
            show_track(ui, status, level.min(status.track().top()));
        }
    }

    points_row(ui, "Hit points", hp, fighter.sheet.hp)
        .on_hover_text("Below a third, Move and Dodge are halved. At 0 he must roll to stay up.");
    widgets::bar(ui, hp as f32 / fighter.sheet.hp as f32, colour);
    if fighter.sheet.tires() {
        points_row(ui, "Fatigue points", fp, fighter.sheet.fp).on_hover_text(
            "His deep reserve, which does not come back during a fight. \
             Below a third, Move and Dodge are halved.",
        );
        widgets::notched_bar(ui, fp, fighter.sheet.fp, theme::FRESH);
    }
    ui.add_space(2.0);
    condition_line(ui, fighter, figure);
}

fn points_row(ui: &mut Ui, title: &str, now: i32, full: i32) -> egui::Response {
    let figures = format!("{now} / {full}").replace('-', "−");
    ui.add_space(3.0);
    let response = widgets::row(ui, widgets::section_text(title), figures);
    ui.add_space(-3.0);
    response
}

fn show_track(ui: &mut Ui, status: &RuleStatus, at: usize) {
    let levels = status.track().levels();
    let colour = match at {
        0 => theme::SPENT,
        _ if at == status.track().top() => theme::FRESH,
        _ => theme::TIRED,
    };
    if levels.iter().all(|level| level.die.is_none()) {
        points_row(ui, status.title, at as i32, status.track().top() as i32);
        widgets::notched_bar(ui, at as i32, status.track().top() as i32, colour);
        return;
    }
    let effect =
        wording::describe_effects(levels[at].effects).unwrap_or_else(|| "no penalty".to_owned());
    let effect = theme::bold(effect).size(13.0).color(colour);
    widgets::row(ui, widgets::section_text(status.title), effect).on_hover_text(
        "His breath. The lit die is rolled when he exerts himself, and a low roll drops it a size. \
         A turn of rest wins breath back.",
    );
    let size = egui::vec2(ui.available_width(), 36.0);
    ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = if levels.len() > 4 { 4.0 } else { 9.0 };
        for (index, level) in levels.iter().enumerate().rev() {
            let ink = if index == at { colour } else { theme::FAINT };
            let die = match level.die {
                Some(die) => DieIcon::new(die.sides(), ink),
                None => DieIcon::new(4, ink).showing("z"),
            };
            let effect =
                wording::describe_effects(level.effects).unwrap_or_else(|| "fresh".to_owned());
            ui.add(die.filled(index == at).size(34.0))
                .on_hover_text(format!("{}: {effect}", level.label));
        }
        if let Some(above) = levels.get(at + 1).filter(|_| ui.available_width() > 64.0) {
            ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
                ui.label(theme::muted(format!("rest for {}", above.label)).size(12.0));
            });
        }
    });
}

/// Always one line, so that the log below does not jump.
fn condition_line(ui: &mut Ui, fighter: &Fighter, figure: &Figure) {
    let owed = figure.owed();
    let troubles: Vec<String> = [
        (figure.presence != Presence::Fighting)
            .then(|| format!("{:?}", figure.presence).to_lowercase()),
        figure.stunned.then(|| "stunned".to_owned()),
        figure.prone.then(|| "prone".to_owned()),
        (owed > 0)
            .then(|| format!("owes {owed} round{} of rest", if owed == 1 { "" } else { "s" })),
    ]
    .into_iter()
    .flatten()
    .collect();
    let describe = |weapon: &Weapon| format!("{} {}, {}", weapon.name, weapon.skill, weapon.damage);
    let weapons: Vec<_> = fighter.sheet.attacks.iter().map(describe).collect();
    let line = if troubles.is_empty() {
        let weapon = weapons.first().map_or("Unarmed", String::as_str);
        theme::muted(format!("{weapon} · Move {}", fighter.movement()))
    } else {
        RichText::new(troubles.join(" · ")).font(theme::bold_font(13.0)).color(theme::SPENT)
    };
    let label = egui::Label::new(line).truncate().show_tooltip_when_elided(false);
    ui.add(label).on_hover_ui(|ui| {
        let sheet = fighter.sheet;
        ui.label(format!("ST {}  DX {}  IQ {}  HT {}", sheet.st, sheet.dx, sheet.iq, sheet.ht));
        let dodge = fighter.halved_when_low(sheet.dodge);
        ui.label(format!("Move {}  Dodge {dodge}  DR {}", fighter.movement(), sheet.dr));
        for weapon in &weapons {
            ui.label(weapon);
        }
    });
}
