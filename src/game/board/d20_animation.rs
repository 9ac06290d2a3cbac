//! The animation for the events that only a d20 bout has, or that mean something else in one.

use bevy::prelude::*;

use super::attack_animation::{land_blow, wind_up};
use super::effects::{EffectSpawner, LARGE_WORDS, MAGIC, POISON, SMALL_WORDS, WOUND};
use super::{
    blow::Blow, geometry::centre, lineup::BoardFigures, posing::Gesture, stance::BodyPose,
};
use crate::board::Hex;
use crate::combat::d20::{Act, Aim, AreaShape, Creature, Damage, DamageType, Feature};
use crate::combat::{Condition, Event, FighterId, Presence, Purpose, Roll, RolledWith, Setup};
use crate::dice::signed;
use crate::game::sound::Sound;
use crate::game::ui::{theme, to_bevy};
use crate::table::key_as_title;

/// Returns how many seconds the board should stay on `event`, unless both hosts show it alike.
pub fn animate_d20_event(
    event: &Event,
    setup: &Setup,
    figures: &mut BoardFigures,
    effects: &mut EffectSpawner,
) -> Option<f32> {
    let creature = |who: FighterId| setup.entrant(who).sheet.creature.as_deref();
    let mut say = |who, words: &str, colour, seconds| {
        effects.float_text(figures.over_head(who), words, SMALL_WORDS, colour);
        seconds
    };
    let plain = to_bevy(theme::TEXT);
    Some(match *event {
        Event::Act { who, act: Act::Basic(action) } => say(who, &action.to_string(), plain, 0.25),
        Event::Act { who, act: Act::Use { feature, aim, .. } } => {
            let feature = creature(who)?.features.get(usize::from(feature))?;
            use_feature(who, feature, aim, setup, figures, effects)
        }
        Event::Reacted { who, reaction: None, .. } => say(who, "opportunity attack!", plain, 0.35),
        Event::Reacted { who, reaction: Some(index), .. } => {
            let reaction = creature(who)?.reactions.get(usize::from(index))?;
            say(who, &format!("{}!", key_as_title(&reaction.name)), plain, 0.0);
            meet_blow(who, !reaction.halves_damage, reaction.spell_level > 0, figures, effects)
        }
        // One that adds to every hit, as a rage does, would soon be noise.
        Event::TraitUsed { who, index } => {
            let used =
                creature(who)?.traits.get(usize::from(index)).filter(|own| own.once_a_turn)?;
            say(who, &format!("{}!", key_as_title(&used.name)), plain, 0.25)
        }
        Event::Recharge { who, feature, is_ready: true, .. } => {
            let feature = creature(who)?.features.get(usize::from(feature))?;
            say(who, &format!("{} recharges", feature.name), plain, 0.45)
        }
        Event::Condition { who, condition: Condition::Poisoned, on: true } => {
            say(who, "poisoned", POISON, 0.45)
        }
        Event::Condition { who, condition: Condition::Prone, on: true } => {
            say(who, "knocked prone", plain, 0.4)
        }
        Event::Out { who, presence: Presence::Unconscious } => {
            say(who, &format!("{} is stable", setup.name_of(who)), plain, 0.6)
        }
        Event::Revived { who } => {
            say(who, &format!("{} comes round", setup.name_of(who)), to_bevy(theme::FRESH), 0.0);
            effects.ripple(figures.feet(who), to_bevy(theme::FRESH));
            effects.play(Sound::DeepBreath);
            0.6
        }
        Event::Damage { who, injury, .. } if figures.blows.raised.is_none() => {
            damage_without_a_roll(who, injury, figures, effects)
        }
        Event::Roll(ref roll) => animate_roll(roll, creature(roll.who)?, figures, effects)?,
        _ => return None,
    })
}

fn colour_of(feature: &Feature) -> Color {
    match feature.damage.as_ref().map(Damage::main_type) {
        Some(DamageType::Fire) => Color::srgb(1.0, 0.55, 0.2),
        Some(DamageType::Cold | DamageType::Lightning) => Color::srgb(0.6, 0.85, 1.0),
        Some(DamageType::Acid | DamageType::Poison) => POISON,
        Some(DamageType::Radiant) => Color::srgb(1.0, 0.95, 0.65),
        None if feature.heals.is_some() => to_bevy(theme::FRESH),
        _ => MAGIC,
    }
}

fn hex_of(figures: &BoardFigures, who: FighterId) -> Option<Hex> {
    Some(figures.get(who)?.pose.hex)
}

fn use_feature(
    who: FighterId,
    feature: &Feature,
    aim: Aim,
    setup: &Setup,
    figures: &mut BoardFigures,
    effects: &mut EffectSpawner,
) -> f32 {
    let colour = colour_of(feature);
    effects.float_text(figures.over_head(who), &feature.name, LARGE_WORDS, colour);
    effects.ripple(figures.feet(who), colour);
    figures.perform(who, [Gesture::new(BodyPose::Casting, 0.55)]);
    match aim {
        Aim::Hex(aim) => {
            let origin = hex_of(figures, who).unwrap_or(aim);
            let is_sphere = feature.area == Some(AreaShape::Sphere);
            if is_sphere {
                effects.missile("spark", colour, figures.chest(who), centre(aim));
            }
            let source = if is_sphere { aim } else { origin };
            let hexes = setup.map.hexes().map(|(hex, _)| hex);
            for hex in hexes.filter(|&hex| feature.covers(&setup.map, origin, aim, hex)) {
                let delay = 0.25 + 0.05 * source.distance_to(hex) as f32;
                effects.flare(centre(hex), colour, delay);
            }
            effects.play(Sound::Swing);
            0.9
        }
        // Each ray flies with its own roll.
        Aim::Fighter(on) if on == who || feature.to_hit.is_some() => 0.45,
        Aim::Fighter(_) if feature.is_hostile() && feature.save.is_none() => {
            figures.blows.darts = Some((who, colour));
            0.35
        }
        Aim::Fighter(on) => {
            effects.missile("spark", colour, figures.chest(who), figures.chest(on));
            effects.flare(figures.feet(on), colour, 0.25);
            0.55
        }
    }
}

/// No arrow tells of a dart, an area or a rider, so its damage floats.
fn damage_without_a_roll(
    who: FighterId,
    injury: i32,
    figures: &mut BoardFigures,
    effects: &mut EffectSpawner,
) -> f32 {
    figures.blows.last_direction = Vec2::ZERO;
    let words = if injury > 0 { format!("{} HP", signed(-injury)) } else { "no harm".to_owned() };
    effects.float_text(figures.over_head(who), &words, SMALL_WORDS, WOUND);
    let Some((by, colour)) = figures.blows.darts else { return 0.0 };
    effects.missile("spark", colour, figures.chest(by), figures.chest(who));
    0.2
}

fn meet_blow(
    who: FighterId,
    stops_it: bool,
    is_spell: bool,
    figures: &mut BoardFigures,
    effects: &mut EffectSpawner,
) -> f32 {
    let posture = match (stops_it, is_spell) {
        (_, true) => BodyPose::Casting,
        (true, false) => BodyPose::Parrying,
        (false, false) => BodyPose::Ducking,
    };
    figures.perform(who, [Gesture::new(posture, 0.45)]);
    if !stops_it {
        return 0.3;
    }
    effects.spark(figures.chest(who), if is_spell { MAGIC } else { Color::WHITE }, 44.0);
    effects.play(Sound::Clash);
    land_blow(figures, effects) + 0.45
}

fn animate_roll(
    roll: &Roll,
    creature: &Creature,
    figures: &mut BoardFigures,
    effects: &mut EffectSpawner,
) -> Option<f32> {
    let success = roll.result.success;
    let (words, seconds) = match roll.purpose {
        Purpose::Attack => return attack(roll, creature, figures, effects),
        Purpose::Save => ((if success { "saves" } else { "fails his save" }).to_owned(), 0.25),
        Purpose::Death => (format!("death save: {}", roll.result.total()), 0.8),
        Purpose::StayUp if success => ("stays up!".to_owned(), 0.45),
        _ => return None,
    };
    let colour = to_bevy(if success { theme::TEXT } else { theme::SPENT });
    effects.float_text(figures.over_head(roll.who), &words, SMALL_WORDS, colour);
    Some(seconds)
}

fn attack(
    roll: &Roll,
    creature: &Creature,
    figures: &mut BoardFigures,
    effects: &mut EffectSpawner,
) -> Option<f32> {
    let (by, on) = (roll.who, roll.against?);
    let distance = hex_of(figures, by)?.distance_to(hex_of(figures, on)?);
    let (is_missile, spell) = match roll.using? {
        RolledWith::Weapon(index) => {
            (!creature.attacks.get(usize::from(index))?.is_melee_at(distance), None)
        }
        RolledWith::Spell(index) => {
            (true, Some(colour_of(creature.features.get(usize::from(index))?)))
        }
        _ => return None,
    };
    let result = roll.result;
    if result.critical {
        let (words, size) = if result.success {
            ("critical hit!", LARGE_WORDS)
        } else {
            ("natural 1", SMALL_WORDS)
        };
        effects.float_text(figures.over_head(by), words, size, to_bevy(theme::TEXT));
    }
    // The defender rolls nothing, but he is seen to work for a miss, since a rule may tire him for it.
    if !result.success && !is_missile {
        let away = (figures.feet(on) - figures.feet(by)).normalize_or_zero();
        figures.perform(on, [Gesture::new(BodyPose::Parrying, 0.55).shifted(away * 6.0)]);
    }
    Some(wind_up(Blow { by, on, is_missile, spell }, result.success, figures, effects))
}
