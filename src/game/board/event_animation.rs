//! The animation for each kind of event in the log.

use bevy::prelude::*;

use super::attack_animation::{call_off_blow, defend, land_blow, reel, wind_up};
use super::blow::Blow;
use super::d20_animation::animate_d20_event;
use super::effects::{EffectSpawner, LARGE_WORDS, MAGIC, SMALL_WORDS, WOUND};
use super::figure::Breath;
use super::geometry::centre;
use super::lineup::BoardFigures;
use super::posing::Gesture;
use super::stance::BodyPose;
use crate::combat::d20::Act;
use crate::combat::{
    Condition, Event, FighterId, Host, Maneuver, Note, Presence, Purpose, Roll, RolledWith, Setup,
    Tone, Undefended, Weapon,
};
use crate::dice::signed;
use crate::game::sound::Sound;
use crate::game::ui::{theme, to_bevy};
use crate::table::key_as_words;

/// Whether `event` can be shown while others are still walking. A run of such turns passes together.
pub fn is_quiet(event: &Event) -> bool {
    match event {
        Event::Turn { maneuver, forced, .. } => {
            let is_hostile = matches!(maneuver, Maneuver::Cast { .. } | Maneuver::Feint { .. });
            !forced && !is_hostile && maneuver.strike().is_none()
        }
        Event::TurnBegan { forced, .. } => !forced,
        Event::Act { act, .. } => matches!(act, Act::Move(_) | Act::EndTurn),
        Event::Note(note) => matches!(note.tell().tone, Tone::Quiet | Tone::Good),
        Event::Moved { .. } | Event::Rested { .. } | Event::LevelChanged { .. } => true,
        _ => false,
    }
}

/// Starts the animation of `event`, which the figures have yet to apply. Returns how many seconds
/// the board should stay on it.
pub fn animate_event(
    event: &Event,
    setup: &Setup,
    figures: &mut BoardFigures,
    effects: &mut EffectSpawner,
) -> f32 {
    if matches!(
        event,
        Event::Turn { .. } | Event::Act { .. } | Event::Out { .. } | Event::End { .. }
    ) {
        call_off_blow(figures);
    }
    if matches!(event, Event::Act { .. }) {
        figures.blows.darts = None;
    }
    if setup.host() == Host::D20
        && let Some(seconds) = animate_d20_event(event, setup, figures, effects)
    {
        return seconds;
    }
    let mut float_text = |who, words: &str, size, colour, seconds| {
        effects.float_text(figures.over_head(who), words, size, colour);
        seconds
    };
    let plain = to_bevy(theme::TEXT);
    match *event {
        Event::Stage { stage } if stage > 0 => 0.6,
        Event::Turn { who, forced: true, .. } | Event::TurnBegan { who, forced: true, .. } => {
            float_text(who, "loses a turn", SMALL_WORDS, to_bevy(theme::SPENT), 0.55)
        }
        Event::OptionTaken { who, ref name, .. } => float_text(
            who,
            &format!("{}!", key_as_words(name)),
            LARGE_WORDS,
            to_bevy(theme::FRESH),
            0.5,
        ),
        Event::BonusBought { who, ref name, bonus, .. } => {
            let words = format!("{} {}", key_as_words(name), signed(bonus));
            float_text(who, &words, SMALL_WORDS, to_bevy(theme::FRESH), 0.4)
        }
        Event::WaitTriggered { who, .. } => {
            float_text(who, "was waiting!", SMALL_WORDS, plain, 0.25)
        }
        Event::Undefended { who, why: Undefended::FromBehind } => {
            float_text(who, "from behind!", SMALL_WORDS, plain, 0.25)
        }
        Event::Feinted { against, margin, .. } if margin > 0 => {
            float_text(against, &format!("feinted {}", signed(-margin)), SMALL_WORDS, plain, 0.35)
        }
        // The arrow of the attack says what came of it.
        Event::Touch { .. } | Event::Damage { injury: 0, .. } => {
            effects.play(Sound::Clash);
            land_blow(figures, effects) + 0.4
        }
        Event::Damage { .. } => land_blow(figures, effects),
        Event::Hp { who, change, .. } if change > 0 => {
            float_text(who, &format!("{} HP", signed(change)), LARGE_WORDS, plain, 0.4)
        }
        Event::Hp { who, change, ref cause, .. } if cause == "wound" => {
            reel(who, -change, figures, effects)
        }
        Event::Hp { who, change, .. } => {
            float_text(who, &format!("{} HP", signed(change)), LARGE_WORDS, WOUND, 0.45)
        }
        Event::Fp { who, change, .. } => {
            let colour = to_bevy(if change > 0 { theme::FRESH } else { theme::TIRED });
            float_text(who, &format!("{} FP", signed(change)), SMALL_WORDS, colour, 0.4)
        }
        Event::Condition { condition: Condition::Stunned, on: true, .. } => 0.3,
        Event::Out { who, presence } => {
            let words = match presence {
                Presence::Escaped => "escapes",
                Presence::Quit => "gives up",
                Presence::Collapsed => "collapses",
                Presence::Dying => "is dying",
                Presence::Unconscious => "knocked out",
                Presence::Dead => "slain",
                Presence::Offstage | Presence::Fighting => return 0.0,
            };
            float_text(who, &format!("{} {words}", setup.name_of(who)), SMALL_WORDS, plain, 0.7)
        }
        Event::Roll(ref roll) => animate_roll(roll, setup, figures, effects),
        Event::Note(ref note) => animate_note(note, setup, figures, effects),
        Event::LevelChanged { who, .. } => animate_change_of_breath(who, event, figures, effects),
        Event::End { .. } => 0.7,
        _ => 0.0,
    }
}

fn animate_roll(
    roll: &Roll,
    setup: &Setup,
    figures: &mut BoardFigures,
    effects: &mut EffectSpawner,
) -> f32 {
    let who = roll.who;
    let foe = roll.against.unwrap_or(who);
    let success = roll.result.success;
    let seconds = match (&roll.purpose, roll.using) {
        (Purpose::Attack, Some(RolledWith::Weapon(weapon))) => {
            let weapon = setup.entrant(who).sheet.attacks.get(usize::from(weapon));
            if roll.result.is_critical_success() {
                effects.float_text(
                    figures.over_head(who),
                    "critical!",
                    SMALL_WORDS,
                    to_bevy(theme::TEXT),
                );
            }
            let is_missile = weapon.is_some_and(Weapon::is_missile);
            wind_up(Blow { by: who, on: foe, is_missile, spell: None }, success, figures, effects)
        }
        (Purpose::Defence, Some(RolledWith::Defence(kind))) => {
            defend(who, foe, kind, success, figures, effects)
        }
        (Purpose::Feint, _) => {
            figures.perform(
                who,
                [Gesture::new(BodyPose::WindingUp, 0.2), Gesture::new(BodyPose::Parrying, 0.2)],
            );
            0.35
        }
        (Purpose::Cast, _) => {
            figures.perform(who, [Gesture::new(BodyPose::Casting, 0.55)]);
            if success {
                effects.ripple(figures.feet(who), MAGIC);
                effects.missile("spark", MAGIC, figures.chest(who), figures.chest(foe));
            } else {
                effects.float_text(
                    figures.over_head(who),
                    "fizzles",
                    SMALL_WORDS,
                    to_bevy(theme::TEXT),
                );
            }
            0.45
        }
        (Purpose::Climb, _) if !success => {
            effects.float_text(figures.over_head(who), "slips", SMALL_WORDS, to_bevy(theme::TEXT));
            0.4
        }
        _ => 0.08,
    };
    let shows_triples = figures.get(who).is_some_and(|figure| figure.shows_triples);
    let Some(face) = roll.result.dice.triple().filter(|_| shows_triples) else { return seconds };
    let words = format!("{} rolls a triple!", setup.name_of(who));
    effects.triple(free_ground_beside(figures, who), face, &words, to_bevy(theme::TIRED));
    seconds + 0.9
}

/// A fall of his own die is rolled large. Anything else that a rule has to say is words, unless it changed nothing.
fn animate_note(
    note: &Note,
    setup: &Setup,
    figures: &mut BoardFigures,
    effects: &mut EffectSpawner,
) -> f32 {
    let text = note.tell();
    let colour = to_bevy(match text.tone {
        Tone::Quiet => return 0.0,
        Tone::Good => theme::FRESH,
        Tone::Tiring => theme::TIRED,
        Tone::Dire => theme::SPENT,
    });
    let own_die = note.dice().first().and_then(|&(sides, face)| {
        let indicators = &figures.get(note.who)?.indicators;
        Some((indicators.iter().find(|indicator| indicator.die == Some(sides))?.picture(), face))
    });
    match own_die {
        Some((picture, face)) if text.tone != Tone::Good => {
            let words = format!("{}: {}", setup.name_of(note.who), text.text);
            let place = free_ground_beside(figures, note.who);
            effects.landing_die(picture, face, place, &words, colour);
            0.85
        }
        _ => {
            effects.float_text(figures.over_head(note.who), &text.text, SMALL_WORDS, colour);
            if text.tone == Tone::Good { 0.0 } else { 0.6 }
        }
    }
}

/// Being spent, and getting breath back, each have a moment, whatever the rule.
fn animate_change_of_breath(
    who: FighterId,
    event: &Event,
    figures: &mut BoardFigures,
    effects: &mut EffectSpawner,
) -> f32 {
    let Some(figure) = figures.get(who) else { return 0.0 };
    let before = figure.breath();
    let mut changed = figure.clone();
    changed.apply(event);
    let after = changed.breath();

    if after == Breath::Spent && before != Breath::Spent {
        effects.ripple(figures.feet(who), to_bevy(theme::SPENT));
        effects.play(Sound::Panting);
        return 0.45;
    }
    if after.weariness() < before.weariness() && before != Breath::Fresh {
        effects.ripple(figures.feet(who), to_bevy(theme::FRESH));
        effects.play(Sound::DeepBreath);
        figures.perform(who, [Gesture::new(BodyPose::Stretching, 0.45)]);
    }
    0.0
}

/// The middle of the nearest hex that nobody stands on, and away from the foe that he faces if it can be.
fn free_ground_beside(figures: &BoardFigures, who: FighterId) -> Vec2 {
    let Some(pose) = figures.get(who).map(|figure| figure.pose) else { return Vec2::ZERO };
    let ways = pose.facing.turned(3).by_smallest_turn();
    let mut near =
        [1, 2].into_iter().flat_map(|hexes| ways.map(|way| pose.hex + way.offset() * hexes));
    centre(near.find(|&hex| !figures.is_occupied(hex)).unwrap_or(pose.hex))
}
