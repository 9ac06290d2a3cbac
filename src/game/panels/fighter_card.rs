//! The card of one fighter: fatigue first, then wounds.

use bevy_egui::egui::{self, Align, RichText, Ui};

use super::d20_card::show_creature;
use crate::ai::PackPart;
use crate::combat::{Fighter, Host, ManeuverKind, Presence, RestKind, Weapon};
use crate::game::board::{FatigueIndicator, Figure};
use crate::game::ui::{DieIcon, theme, widgets};
use crate::table::count_with_noun;
use crate::table::{FatigueTable, Occasion, Outcomes, TrackId};

/// `figure` is the fighter as far as the log has been shown, and `part` is his part in a pack.
pub fn show(
    ui: &mut Ui,
    fighter: &Fighter,
    figure: &Figure,
    caption: &str,
    part: Option<PackPart>,
) {
    let hp = figure.hp.left;
    let fp = figure.fp.left;
    let colour = theme::side(fighter.side.index());
    widgets::row(ui, theme::heading(&fighter.sheet.name).color(colour), theme::muted(caption));
    ui.add_space(4.0);

    let table = fighter.table;
    for indicator in figure.indicators.iter().filter(|indicator| {
        table
            .tracks
            .get(indicator.track)
            .is_some_and(|track| track.title == indicator.title && track.top >= indicator.level)
    }) {
        show_track(ui, table, indicator);
    }
    if fighter.sheet.host() == Host::D20 {
        points_row(ui, "Hit points", hp, fighter.sheet.hp);
        widgets::bar(ui, figure.hp.share(), colour);
        return show_creature(ui, fighter, figure, part.map(PackPart::label));
    }
    points_row(ui, "Hit points", hp, fighter.sheet.hp)
        .on_hover_text("Below a third, Move and Dodge are halved. At 0 he must roll to stay up.");
    widgets::bar(ui, hp as f32 / fighter.sheet.hp as f32, colour);
    // Under a rule that never touches FP they would only be clutter.
    if fighter.sheet.tires()
        && (figure.indicators.is_empty()
            || fp < fighter.sheet.fp
            || table.can_change(TrackId::Fp)
            || fighter.rules.fp.allows_extra_effort())
    {
        points_row(ui, "Fatigue points", fp, fighter.sheet.fp).on_hover_text(
            "His deep reserve, which does not come back during a fight. \
             Below a third, Move and Dodge are halved.",
        );
        widgets::notched_bar(ui, fp, fighter.sheet.fp, theme::FRESH);
    }
    ui.add_space(2.0);
    condition_line(ui, fighter, figure, part);
}

fn points_row(ui: &mut Ui, title: &str, now: i32, full: i32) -> egui::Response {
    let figures = format!("{now} / {full}").replace('-', "−");
    ui.add_space(3.0);
    let response = widgets::row(ui, widgets::section_text(title), figures);
    ui.add_space(-3.0);
    response
}

fn show_track(ui: &mut Ui, table: &FatigueTable, indicator: &FatigueIndicator) {
    let id = TrackId::Own(indicator.track);
    let at = indicator.level;
    let colour = indicator.colour();
    let track = table.track(id);
    let effect_at = |level| table.summary_of(&table.effects_of(id, level));
    let effect = effect_at(at).or(indicator.is_spent.then(|| "too little to attack".to_owned()));
    let has_effects = table.effects.iter().any(|effect| effect.track() == Some(id));
    let effect_text = |text: String| theme::bold(text).size(13.0).color(colour);
    if !track.is_die() {
        if indicator.is_named {
            widgets::row(
                ui,
                widgets::section_text(&track.title),
                effect_text(indicator.label.clone()),
            );
        } else {
            points_row(ui, &track.title, at, track.top);
        }
        widgets::notched_bar(ui, at, track.top, colour);
        // The line is there even when empty, so that the log below does not jump.
        if has_effects {
            let text = effect_text(effect.unwrap_or_else(|| "no penalty".to_owned())).size(12.0);
            ui.add(egui::Label::new(text).truncate());
        }
        return;
    }
    let effect = effect.unwrap_or_else(|| "no penalty".to_owned());
    let fits_beside_title = effect.chars().count() <= 18;
    let beside = effect_text(if fits_beside_title { effect.clone() } else { String::new() });
    widgets::row(ui, widgets::section_text(&track.title), beside).on_hover_text(
        "His breath. The lit die is the one that he is on. It falls a size as he tires, and below the d4 he is spent.",
    );
    if !fits_beside_title {
        ui.add(egui::Label::new(effect_text(effect).size(12.0)).wrap());
    }
    let size = egui::vec2(ui.available_width(), 36.0);
    ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = if track.top > 3 { 4.0 } else { 9.0 };
        let size = (ui.available_width() / (track.top + 1) as f32 - 4.0).min(34.0);
        for level in (0..=track.top).rev() {
            let ink = if level == at { colour } else { theme::FAINT };
            let die = match track.die_at(level) {
                Some(sides) => DieIcon::new(sides, ink),
                None => DieIcon::new(4, ink).showing("z"),
            };
            let effect = effect_at(level).unwrap_or_else(|| "no penalty".to_owned());
            ui.add(die.filled(level == at).size(size))
                .on_hover_text(format!("{}: {effect}", track.label(level)));
        }
        let mut state = table.fresh();
        state[id] = at;
        let rested = table.after(Outcomes::certain(state), RestKind::Forced, &Occasion::default());
        let after_rest =
            rested.iter().map(|(state, _)| state[id]).min().filter(|&level| level > at);
        if let Some(level) = after_rest.filter(|_| ui.available_width() > 64.0) {
            ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
                ui.label(theme::muted(format!("rest for {}", track.label(level))).size(12.0));
            });
        }
    });
}

/// Always one line, so that the log below does not jump.
fn condition_line(ui: &mut Ui, fighter: &Fighter, figure: &Figure, part: Option<PackPart>) {
    let owed = figure.owed();
    let troubles: Vec<String> = [
        (figure.presence != Presence::Fighting)
            .then(|| format!("{:?}", figure.presence).to_lowercase()),
        (figure.is_in_play() && figure.hp.left <= 0).then(|| "may pass out".to_owned()),
        (figure.doing == Some(ManeuverKind::AllOutAttack)).then(|| "wide open".to_owned()),
        figure.stunned.then(|| "stunned".to_owned()),
        figure.prone.then(|| "prone".to_owned()),
        (owed > 0).then(|| format!("owes {} of rest", count_with_noun(owed, "round", "rounds"))),
    ]
    .into_iter()
    .flatten()
    .collect();
    let describe = |weapon: &Weapon| format!("{} {}, {}", weapon.name, weapon.skill, weapon.damage);
    let weapons: Vec<_> = fighter.sheet.attacks.iter().map(describe).collect();
    let doing = match figure.doing {
        Some(ManeuverKind::Wait) => Some("waiting to strike"),
        Some(ManeuverKind::Evaluate) => Some("sizing up a foe"),
        Some(ManeuverKind::Aim) => Some("aiming"),
        Some(ManeuverKind::AllOutDefence) => Some("on guard"),
        _ => None,
    };
    let line = if let Some(words) =
        part.map(PackPart::label).or(doing).filter(|_| troubles.is_empty())
    {
        theme::muted(words).color(theme::TEXT)
    } else if troubles.is_empty() {
        let weapon = weapons.first().map_or("Unarmed", String::as_str);
        theme::muted(format!("{weapon} · DR {}", fighter.sheet.dr))
    } else {
        let colour = if figure.presence == Presence::Escaped { theme::FRESH } else { theme::SPENT };
        RichText::new(troubles.join(" · ")).font(theme::bold_font(13.0)).color(colour)
    };
    let label = egui::Label::new(line).truncate().show_tooltip_when_elided(false);
    ui.add(label).on_hover_ui(|ui| {
        let sheet = fighter.sheet;
        ui.label(format!("ST {}  DX {}  IQ {}  HT {}", sheet.st, sheet.dx, sheet.iq, sheet.ht));
        let dodge = fighter.halved_when_low(sheet.dodge);
        ui.label(format!("Move {}  Dodge {dodge}  DR {}", fighter.movement(), sheet.dr));
        if !sheet.tags.is_empty() {
            ui.label(format!("Tags: {}", sheet.tags.join(", ")));
        }
        for weapon in &weapons {
            ui.label(weapon);
        }
    });
}
