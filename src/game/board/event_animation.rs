//! The animation for each kind of event in the log.

use bevy::prelude::*;

use super::badges::DIE_PLACE;
use super::effects::EffectSpawner;

use super::geometry::centre;
use super::lineup::BoardFigures;
use crate::combat::{
    Condition, DefenceKind, Event, FighterId, MoveKind, Note, Presence, Purpose, Roll, RolledWith,
    Setup, Tone, Undefended, Weapon,
};
use crate::dice::signed;
use crate::game::ui::{theme, to_bevy};
use crate::table::key_as_words;

const SMALL: f32 = 17.0;
const LARGE: f32 = 25.0;
const WOUND: Color = Color::srgb(1.0, 0.45, 0.38);
const MAGIC: Color = Color::srgb(0.75, 0.68, 1.0);

/// Starts the animation of `event`, which the figures have yet to apply. Returns how many seconds
/// the board should stay on it.
pub fn animate_event(
    event: &Event,
    setup: &Setup,
    figures: &mut BoardFigures,
    effects: &mut EffectSpawner,
) -> f32 {
    let mut float_text = |who, words: &str, size, colour, seconds| {
        effects.float_text(position_of(figures, who), words, size, colour);
        seconds
    };
    let plain = to_bevy(theme::TEXT);
    let tired = to_bevy(theme::TIRED);
    match *event {
        Event::Stage { stage } if stage > 0 => 0.6,
        Event::Turn { who, forced: true, .. } => {
            float_text(who, "loses a turn", SMALL, to_bevy(theme::SPENT), 0.45)
        }
        Event::Turn { .. } => 0.07,
        Event::Moved { how: MoveKind::Run | MoveKind::Turn, .. } => 0.06,
        Event::Moved { how: MoveKind::Retreat, .. } => 0.17,
        Event::Moved { .. } => 0.08,
        Event::OptionTaken { who, ref name, .. } => {
            float_text(who, &format!("{}!", key_as_words(name)), LARGE, to_bevy(theme::FRESH), 0.5)
        }
        Event::WaitTriggered { who, .. } => float_text(who, "was waiting!", SMALL, plain, 0.35),
        Event::Undefended { who, why: Undefended::FromBehind } => {
            float_text(who, "from behind!", SMALL, plain, 0.25)
        }
        Event::Feinted { against, margin, .. } if margin > 0 => {
            float_text(against, &format!("feinted {}", signed(-margin)), SMALL, plain, 0.35)
        }
        // The arrow of the attack says what came of it.
        Event::Touch { .. } | Event::Damage { injury: 0, .. } => 0.4,
        Event::Hp { who, change, .. } if change > 0 => {
            float_text(who, &format!("{} HP", signed(change)), LARGE, plain, 0.4)
        }
        Event::Hp { who, change, ref cause, .. } => {
            if cause != "wound" {
                float_text(who, &signed(change), LARGE, WOUND, 0.0);
            }
            effects.spark(position_of(figures, who), WOUND);
            jolt(figures, who, Vec2::ZERO, 0.45);
            0.55
        }
        Event::Fp { who, change, .. } => {
            let colour = if change > 0 { to_bevy(theme::FRESH) } else { tired };
            float_text(who, &format!("{} FP", signed(change)), SMALL, colour, 0.4)
        }
        Event::Condition { condition: Condition::Stunned, on: true, .. } => 0.3,
        Event::Out { who, presence } => {
            let words = match presence {
                Presence::Escaped => "escapes",
                Presence::Quit => "gives up",
                Presence::Collapsed => "collapses",
                Presence::Unconscious => "knocked out",
                Presence::Dead => "slain",
                Presence::Offstage | Presence::Fighting => return 0.0,
            };
            float_text(who, words, SMALL, plain, 0.55)
        }
        Event::Roll(ref roll) => animate_roll(roll, setup, figures, effects),
        Event::Note(ref note) => animate_note(note, figures, effects),
        Event::LevelChanged { who, track, level, .. } => {
            animate_new_level(who, track, level, figures, effects)
        }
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
    let here = position_of(figures, roll.who);
    let there = roll.against.map_or(here, |foe| position_of(figures, foe));
    let towards = (there - here).normalize_or_zero();
    let muted = to_bevy(theme::MUTED);
    let plain = to_bevy(theme::TEXT);
    let seconds = match (&roll.purpose, roll.using) {
        (Purpose::Attack, Some(RolledWith::Weapon(weapon))) => {
            let weapon = setup.entrant(roll.who).sheet.attacks.get(usize::from(weapon));
            if weapon.is_some_and(Weapon::is_missile) {
                let wide = if roll.result.success {
                    Vec2::ZERO
                } else {
                    (towards + towards.perp()) * 34.0
                };
                effects.missile("arrow", Color::WHITE, here, there + wide);
            } else {
                jolt(figures, roll.who, towards * 26.0, 0.55);
                effects.slash(here, there);
            }
            if roll.result.success && roll.result.critical {
                effects.float_text(here, "critical!", SMALL, plain);
            }
            0.4
        }
        (Purpose::Defence, Some(RolledWith::Defence(kind))) => {
            let (by, twist) = match kind {
                DefenceKind::Dodge => ((towards.perp() - towards) * 13.0, 0.0),
                DefenceKind::Parry => (towards * 6.0, 0.6),
                DefenceKind::Block => (towards * 6.0, -0.6),
            };
            jolt(figures, roll.who, by, twist);
            if roll.result.success && kind != DefenceKind::Dodge {
                effects.spark(here + towards * 38.0, Color::WHITE);
            }
            0.35
        }
        (Purpose::Feint, _) => {
            jolt(figures, roll.who, towards * 12.0, -0.4);
            0.3
        }
        (Purpose::Cast, _) if roll.result.success => {
            effects.ripple(here, MAGIC);
            effects.missile("spark", MAGIC, here, there);
            0.45
        }
        (Purpose::Cast | Purpose::Climb, _) if !roll.result.success => {
            let word = if roll.purpose == Purpose::Cast { "fizzles" } else { "slips" };
            effects.float_text(here, word, SMALL, muted);
            0.4
        }
        _ => 0.08,
    };
    let shows_triples = figures.get(roll.who).is_some_and(|figure| figure.shows_triples);
    let Some(face) = roll.result.dice.triple().filter(|_| shows_triples) else { return seconds };
    effects.triple(free_ground_beside(figures, roll.who), face, to_bevy(theme::TIRED));
    seconds + 0.9
}

/// A fall of his own die is rolled large. Anything else that a rule has to say is words, unless it changed nothing.
fn animate_note(note: &Note, figures: &mut BoardFigures, effects: &mut EffectSpawner) -> f32 {
    let text = note.tell();
    let here = position_of(figures, note.who);
    let own_die =
        note.dice().first().zip(figures.get(note.who)).and_then(|(&(sides, face), figure)| {
            Some((
                figure.indicators.iter().find(|indicator| indicator.die == Some(sides))?.picture(),
                face,
            ))
        });
    let colour = to_bevy(match text.tone {
        Tone::Quiet => theme::MUTED,
        Tone::Good => theme::FRESH,
        Tone::Tiring => theme::TIRED,
        Tone::Dire => theme::SPENT,
    });
    match (text.tone, own_die) {
        (Tone::Quiet, _) => {
            own_die.inspect(|&(_, face)| {
                effects.quiet_roll(face, here + DIE_PLACE + Vec2::X * 20.0, colour);
            });
            0.0
        }
        (Tone::Good, _) | (_, None) => {
            effects.float_text(here, &text.text, SMALL, colour);
            if text.tone == Tone::Good { 0.3 } else { 0.65 }
        }
        (_, Some((picture, face))) => {
            effects.landing_die(
                picture,
                face,
                free_ground_beside(figures, note.who),
                &text.text,
                colour,
            );
            0.95
        }
    }
}

/// Being spent, and getting breath back, each have a moment, whatever the rule.
fn animate_new_level(
    who: FighterId,
    track: usize,
    level: i32,
    figures: &mut BoardFigures,
    effects: &mut EffectSpawner,
) -> f32 {
    let Some((before, after)) =
        figures.get(who).and_then(|figure| figure.indicator_change(track, level))
    else {
        return 0.0;
    };
    let (colour, seconds) = match (before.is_spent, after.is_spent) {
        (false, true) => (theme::SPENT, 0.5),
        _ if before.is_tired
            && after.level > before.level
            && (after.die.is_some() || !after.is_tired) =>
        {
            (theme::FRESH, 0.2)
        }
        _ => return 0.0,
    };
    effects.swelling_sign(after.picture(), position_of(figures, who) + DIE_PLACE, to_bevy(colour));
    if after.is_spent {
        jolt(figures, who, Vec2::NEG_Y * 8.0, 0.5);
    }
    seconds
}

/// The middle of the nearest hex that nobody stands on: above him if it can be, and away from the foe that he faces.
fn free_ground_beside(figures: &BoardFigures, who: FighterId) -> Vec2 {
    let Some(pose) = figures.get(who).map(|figure| figure.pose) else { return Vec2::ZERO };
    let mut ways = pose.facing.turned(3).by_smallest_turn();
    ways.sort_by_key(|way| centre(way.offset()).y < 1.0);
    let mut near =
        [1, 2].into_iter().flat_map(|hexes| ways.map(|way| pose.hex + way.offset() * hexes));
    centre(near.find(|&hex| !figures.is_occupied(hex)).unwrap_or(pose.hex))
}

fn position_of(figures: &BoardFigures, who: FighterId) -> Vec2 {
    figures.get(who).map_or(Vec2::ZERO, |figure| centre(figure.pose.hex))
}

fn jolt(figures: &mut BoardFigures, who: FighterId, by: Vec2, twist: f32) {
    if let Some((_, mut motion)) = figures.get_mut(who) {
        motion.jolt(by, twist);
    }
}
