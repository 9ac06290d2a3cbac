//! The part of a fighter's card that is a d20 creature's: AC, speed, attacks, what he has left, and conditions.

use bevy_egui::egui::{self, Sense, Stroke, Ui, vec2};
use strum::VariantArray;

use crate::combat::d20::{Ability, Attack, DEATH_SAVES, DamageDice};
use crate::combat::{Fighter, ManeuverKind, Presence};
use crate::dice::signed;
use crate::game::ui::{theme, widgets};
use crate::game::{board::Figure, orders::feet};

/// Any more are left to the tooltip.
const MOST_ATTACKS: usize = 3;
/// Any more uses than this are given as a number.
const MOST_PIPS: usize = 6;

pub fn show_creature(ui: &mut Ui, fighter: &Fighter, figure: &Figure, part: Option<&str>) {
    let response = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 18.0;
        show_ac_and_speed(ui, fighter);
        for attack in fighter.creature().attacks.iter().take(MOST_ATTACKS) {
            let to_hit = signed(attack.to_hit.unwrap_or(0) + fighter.effects().actions);
            let numbers = format!("{to_hit}, {}", DamageDice(attack.damage.parts()[0].0));
            widgets::row(ui, theme::muted(&attack.name), theme::muted(numbers));
        }
        for (name, left, most) in supplies(fighter) {
            show_pips(ui, &name, left, most, theme::TEXT);
        }
        if figure.presence == Presence::Dying {
            let [made, failed] = figure.death_saves.map(usize::from);
            show_pips(ui, "Death saves made", made, DEATH_SAVES.into(), theme::FRESH);
            show_pips(ui, "Death saves failed", failed, DEATH_SAVES.into(), theme::SPENT);
        }
        show_conditions(ui, fighter, figure, part);
    });
    response.response.on_hover_ui(|ui| show_stat_block(ui, fighter));
}

/// A number that has been changed is set in the colour of the change.
fn show_ac_and_speed(ui: &mut Ui, fighter: &Fighter) {
    let marked = |words: String, now: i32, usual: i32| {
        let colour = match now.cmp(&usual) {
            std::cmp::Ordering::Less => theme::TIRED,
            std::cmp::Ordering::Equal => theme::TEXT,
            std::cmp::Ordering::Greater => theme::FRESH,
        };
        theme::bold(words).size(13.0).color(colour)
    };
    let ac: i32 = fighter.armour_class();
    let speed = fighter.movement();
    widgets::row(
        ui,
        marked(format!("AC {ac}"), ac, fighter.creature().ac),
        marked(format!("Speed {}", feet(speed)), speed, fighter.sheet.movement),
    );
}

/// Each thing that he can use up: its name, how many are left, and how many he has when rested.
fn supplies(fighter: &Fighter) -> Vec<(String, usize, usize)> {
    let creature = fighter.creature();
    let slots = (1..=u8::MAX).zip(&creature.slots).map(|(level, &most)| {
        (format!("Level {level} slots"), fighter.slots_left(level), most.into())
    });
    let uses = creature.numbered_features().filter_map(|(index, feature)| {
        Some((feature.name.clone(), fighter.uses_left(index)?, feature.most_uses()?.into()))
    });
    // A monster seldom lives to see a rest.
    let hit_dice = creature.hit_die.filter(|_| creature.makes_death_saves).map(|die| {
        let name = format!("Hit Dice, d{}", die.sides());
        (name, fighter.hit_dice_left() as usize, creature.level as usize)
    });
    slots.chain(uses).chain(hit_dice).filter(|&(.., most)| most > 0).collect()
}

fn show_pips(ui: &mut Ui, name: &str, filled: usize, most: usize, colour: egui::Color32) {
    if most > MOST_PIPS {
        widgets::row(ui, theme::muted(name), theme::muted(format!("{filled} / {most}")));
        return;
    }
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 18.0), layout, |ui| {
        let (rect, response) =
            ui.allocate_exact_size(vec2(12.0 * most as f32, 12.0), Sense::hover());
        let words = format!("{name}: {filled} of {most}");
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &words));
        for pip in 0..most {
            let middle = rect.left_center() + vec2(12.0 * pip as f32 + 7.0, 0.0);
            let (fill, edge) =
                if pip < filled { (colour, colour) } else { (theme::INSET, theme::FAINT) };
            ui.painter().circle(middle, 4.0, fill, Stroke::new(1.0, edge));
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(theme::muted(name)).truncate());
        });
    });
}

fn show_conditions(ui: &mut Ui, fighter: &Fighter, figure: &Figure, part: Option<&str>) {
    let presence = match figure.presence {
        Presence::Unconscious => "stable".to_owned(),
        other => format!("{other:?}").to_lowercase(),
    };
    let is_up = figure.is_in_play();
    let is_spent = fighter.effects().reeling.is_some() && figure.is_spent();
    let troubles = [
        (!is_up, presence.as_str()),
        (is_up && (figure.stunned || is_spent), "stunned"),
        (is_up && figure.prone, "prone"),
        (is_up && figure.poisoned, "poisoned"),
    ];
    let mut words: Vec<_> = troubles.iter().filter(|own| own.0).map(|own| own.1).collect();
    let colour = if words.is_empty() { theme::TEXT } else { theme::SPENT };
    if is_up {
        let features = fighter.creature().numbered_features();
        let active = features.filter(|&(index, _)| fighter.is_active(index));
        words.extend(active.map(|(_, feature)| feature.name.as_str()));
        words.extend((figure.doing == Some(ManeuverKind::AllOutDefence)).then_some("dodging"));
        words.extend(part.filter(|_| words.is_empty()));
    }
    if !words.is_empty() {
        ui.add(egui::Label::new(theme::bold(words.join(" · ")).size(13.0).color(colour)).wrap());
    }
}

fn show_stat_block(ui: &mut Ui, fighter: &Fighter) {
    let creature = fighter.creature();
    let score = |&ability: &Ability| format!("{} {}", ability.title(), creature.scores[ability]);
    ui.label(Ability::VARIANTS.iter().map(score).collect::<Vec<_>>().join("  "));
    for attack in &creature.attacks {
        ui.label(describe_attack(attack));
    }
    let traits = creature.traits.iter().map(|own| own.name.as_ref());
    let names: Vec<&str> =
        traits.chain(creature.reactions.iter().map(|own| own.name.as_ref())).collect();
    if !names.is_empty() {
        ui.label(names.join(", "));
    }
    if !fighter.sheet.tags.is_empty() {
        ui.label(format!("Tags: {}", fighter.sheet.tags.join(", ")));
    }
}

fn describe_attack(attack: &Attack) -> String {
    let reach = (attack.melee_reach() > 0).then(|| format!("reach {}", feet(attack.melee_reach())));
    let range = attack.range.map(|range| format!("range {range} ft."));
    let distances: Vec<_> = reach.into_iter().chain(range).collect();
    let to_hit = signed(attack.to_hit.unwrap_or(0));
    format!("{}: {to_hit} to hit, {}, {}", attack.name, distances.join(" or "), attack.damage)
}
