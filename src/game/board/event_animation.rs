//! The animation for each kind of event in the log.

use bevy::prelude::*;

use super::badges::DIE_CORNER;
use super::effects::EffectSpawner;
use super::fatigue_indicator::FatigueIndicator;
use super::geometry::centre;
use super::lineup::BoardFigures;
use crate::combat::{
    Condition, DefenceKind, Event, FighterId, MoveKind, Presence, Purpose, Roll, RolledWith, Setup,
    Tone, Undefended, Weapon,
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
    let (plain, tired) = (to_bevy(theme::TEXT), to_bevy(theme::TIRED));
    match *event {
        Event::Stage { stage } if stage > 0 => 0.6,
        Event::Turn { who, forced: true, .. } => {
            float_text(who, "loses a turn", SMALL, to_bevy(theme::SPENT), 0.45)
        }
        Event::Turn { .. } => 0.16,
        Event::Moved { how: MoveKind::Run | MoveKind::Turn, .. } => 0.1,
        Event::Moved { .. } => 0.17,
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
        Event::Touch { against, .. } => float_text(against, "touch!", LARGE, plain, 0.45),
        Event::Damage { who, injury: 0, .. } => {
            float_text(who, "no harm", SMALL, to_bevy(theme::MUTED), 0.35)
        }
        Event::Hp { who, change, .. } if change > 0 => {
            float_text(who, &format!("{} HP", signed(change)), LARGE, plain, 0.4)
        }
        Event::Hp { who, change, .. } => {
            let seconds = float_text(who, &signed(change), LARGE, WOUND, 0.45);
            effects.spark(position_of(figures, who), WOUND);
            jolt(figures, who, Vec2::ZERO, 0.45);
            seconds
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
        Event::Note(ref note) => {
            let event_text = note.tell();
            let colour = match event_text.tone {
                Tone::Quiet => return 0.0,
                Tone::Good => to_bevy(theme::FRESH),
                Tone::Tiring => tired,
                Tone::Dire => to_bevy(theme::SPENT),
            };
            let seconds = if event_text.tone == Tone::Good { 0.4 } else { 0.65 };
            float_text(note.who, &event_text.text, SMALL, colour, seconds);
            let indicator = figures.get(note.who).and_then(|figure| figure.indicators.first());
            let is_the_die_rolled = |indicator: &&FatigueIndicator| {
                note.dice().first().is_some_and(|&(sides, _)| indicator.die == Some(sides))
            };
            if let Some(indicator) =
                indicator.filter(is_the_die_rolled).filter(|_| event_text.tone != Tone::Good)
            {
                let corner = position_of(figures, note.who) + DIE_CORNER;
                effects.falling_die(indicator.picture(), corner, to_bevy(indicator.colour()));
            }
            seconds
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
    let (muted, plain) = (to_bevy(theme::MUTED), to_bevy(theme::TEXT));
    let seconds = match (&roll.purpose, roll.using) {
        (Purpose::Attack, Some(RolledWith::Weapon(weapon))) => {
            let weapon = setup.entrant(roll.who).sheet.attacks.get(usize::from(weapon));
            if weapon.is_some_and(Weapon::is_missile) {
                let wide =
                    if roll.success { Vec2::ZERO } else { (towards + towards.perp()) * 34.0 };
                effects.missile("arrow", Color::WHITE, here, there + wide);
            } else {
                jolt(figures, roll.who, towards * 26.0, 0.55);
                effects.slash(here, there);
            }
            match (roll.success, roll.critical) {
                (true, true) => effects.float_text(here, "critical!", SMALL, plain),
                (false, _) => effects.float_text(here, "miss", SMALL, muted),
                (true, false) => {}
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
            if roll.success {
                effects.float_text(here, kind.name(), SMALL, plain);
                if kind != DefenceKind::Dodge {
                    effects.spark(here + towards * 38.0, Color::WHITE);
                }
            }
            0.35
        }
        (Purpose::Feint, _) => {
            jolt(figures, roll.who, towards * 12.0, -0.4);
            0.3
        }
        (Purpose::Cast, _) if roll.success => {
            effects.ripple(here, MAGIC);
            effects.missile("spark", MAGIC, here, there);
            0.45
        }
        (Purpose::Cast | Purpose::Climb, _) if !roll.success => {
            let word = if roll.purpose == Purpose::Cast { "fizzles" } else { "slips" };
            effects.float_text(here, word, SMALL, muted);
            0.4
        }
        _ => 0.08,
    };
    let shows_triples = figures.get(roll.who).is_some_and(|figure| figure.shows_triples);
    let Some(face) = roll.result.triple().filter(|_| shows_triples) else { return seconds };
    effects.triple(here, face, to_bevy(theme::TIRED));
    seconds + 0.7
}

fn position_of(figures: &BoardFigures, who: FighterId) -> Vec2 {
    figures.get(who).map_or(Vec2::ZERO, |figure| centre(figure.pose.hex))
}

fn jolt(figures: &mut BoardFigures, who: FighterId, by: Vec2, twist: f32) {
    if let Some((_, mut motion)) = figures.get_mut(who) {
        motion.jolt(by, twist);
    }
}
