//! How each event of the log is acted out.

use bevy::prelude::*;

use super::badges::DIE_CORNER;
use super::geometry::centre;
use super::{effects::Effects, playback::Figures};
use crate::combat::{
    Condition, DefenceKind, Event, FighterId, Motion, Presence, Purpose, Roll, RolledWith, Setup,
    Tone, Undefended,
};
use crate::dice::signed;
use crate::game::theme::{self, to_bevy};

const SMALL: f32 = 17.0;
const LARGE: f32 = 25.0;
const WOUND: Color = Color::srgb(1.0, 0.45, 0.38);
const MAGIC: Color = Color::srgb(0.75, 0.68, 1.0);

/// Starts whatever shows `event`, before the figures take it in. Returns the seconds to dwell on it.
pub fn perform(event: &Event, setup: &Setup, figures: &mut Figures, effects: &mut Effects) -> f32 {
    let mut say = |who, words: &str, size, colour, seconds| {
        effects.say(place(figures, who), words, size, colour);
        seconds
    };
    let (plain, tired) = (to_bevy(theme::TEXT), to_bevy(theme::TIRED));
    match *event {
        Event::Stage { stage } if stage > 0 => 0.6,
        Event::Turn { who, forced: true, .. } => {
            say(who, "loses a turn", SMALL, to_bevy(theme::SPENT), 0.45)
        }
        Event::Turn { .. } => 0.16,
        Event::Moved { how: Motion::Run | Motion::Turn, .. } => 0.1,
        Event::Moved { .. } => 0.17,
        Event::WaitTriggered { who, .. } => say(who, "was waiting!", SMALL, plain, 0.35),
        Event::Undefended { who, why: Undefended::FromBehind } => {
            say(who, "from behind!", SMALL, plain, 0.25)
        }
        Event::Feinted { against, margin, .. } if margin > 0 => {
            say(against, &format!("feinted {}", signed(-margin)), SMALL, plain, 0.35)
        }
        Event::Touch { against, .. } => say(against, "touch!", LARGE, plain, 0.45),
        Event::Damage { who, injury: 0, .. } => {
            say(who, "no harm", SMALL, to_bevy(theme::MUTED), 0.35)
        }
        Event::Hp { who, change, .. } if change > 0 => {
            say(who, &format!("{} HP", signed(change)), LARGE, plain, 0.4)
        }
        Event::Hp { who, change, .. } => {
            let seconds = say(who, &signed(change), LARGE, WOUND, 0.45);
            effects.spark(place(figures, who), WOUND);
            jolt(figures, who, Vec2::ZERO, 0.45);
            seconds
        }
        Event::Fp { who, change, .. } => say(
            who,
            &format!("{} FP", signed(change)),
            SMALL,
            if change > 0 { to_bevy(theme::FRESH) } else { tired },
            0.4,
        ),
        Event::Condition { condition: Condition::Stunned, on: true, .. } => 0.3,
        Event::Out { who, presence } => {
            let words = match presence {
                Presence::Escaped => "escapes",
                Presence::Collapsed => "collapses",
                Presence::Unconscious => "knocked out",
                Presence::Dead => "slain",
                Presence::Offstage | Presence::Fighting => return 0.0,
            };
            say(who, words, SMALL, plain, 0.55)
        }
        Event::Roll(ref roll) => perform_roll(roll, setup, figures, effects),
        Event::Note(ref note) => {
            let told = note.tell();
            let colour = match told.tone {
                Tone::Quiet => return 0.0,
                Tone::Good => to_bevy(theme::FRESH),
                Tone::Tiring => tired,
                Tone::Dire => to_bevy(theme::SPENT),
            };
            let seconds = say(
                note.who,
                &told.text,
                SMALL,
                colour,
                if told.tone == Tone::Good { 0.4 } else { 0.65 },
            );
            let wind = figures.get(note.who).and_then(|figure| figure.wind.as_ref());
            let rolled_his_die =
                |wind: &&super::Wind| note.die().is_some_and(|(die, _)| wind.die == Some(die));
            if let Some(wind) = wind.filter(rolled_his_die).filter(|_| told.tone != Tone::Good) {
                effects.falling_die(
                    wind.picture(),
                    place(figures, note.who) + DIE_CORNER,
                    to_bevy(wind.colour()),
                );
            }
            seconds
        }
        Event::End { .. } => 0.7,
        _ => 0.0,
    }
}

fn perform_roll(roll: &Roll, setup: &Setup, figures: &mut Figures, effects: &mut Effects) -> f32 {
    let here = place(figures, roll.who);
    let there = roll.against.map_or(here, |foe| place(figures, foe));
    let towards = (there - here).normalize_or_zero();
    let (muted, plain) = (to_bevy(theme::MUTED), to_bevy(theme::TEXT));
    let seconds = match (&roll.purpose, roll.using) {
        (Purpose::Attack, Some(RolledWith::Weapon(weapon))) => {
            let weapon = setup.entrant(roll.who).sheet.attacks.get(usize::from(weapon));
            if weapon.is_some_and(crate::combat::Weapon::is_missile) {
                let wide =
                    if roll.success { Vec2::ZERO } else { (towards + towards.perp()) * 34.0 };
                effects.missile("arrow", Color::WHITE, here, there + wide);
            } else {
                jolt(figures, roll.who, towards * 26.0, 0.55);
                effects.slash(here, there);
            }
            match (roll.success, roll.critical) {
                (true, true) => effects.say(here, "critical!", SMALL, plain),
                (false, _) => effects.say(here, "miss", SMALL, muted),
                (true, false) => {}
            }
            0.4
        }
        (Purpose::Defence, Some(RolledWith::Defence(kind))) => {
            if kind == DefenceKind::Dodge {
                jolt(figures, roll.who, (towards.perp() - towards) * 13.0, 0.0);
            } else {
                jolt(
                    figures,
                    roll.who,
                    towards * 6.0,
                    if kind == DefenceKind::Parry { 0.6 } else { -0.6 },
                );
            }
            if roll.success {
                effects.say(here, kind.name(), SMALL, plain);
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
            effects.say(
                here,
                if roll.purpose == Purpose::Cast { "fizzles" } else { "slips" },
                SMALL,
                muted,
            );
            0.4
        }
        _ => 0.08,
    };
    match roll
        .result
        .triple()
        .filter(|_| figures.get(roll.who).is_some_and(|figure| figure.minds_triples))
    {
        Some(face) => {
            effects.triple(here, face, to_bevy(theme::TIRED));
            seconds + 0.7
        }
        None => seconds,
    }
}

fn place(figures: &Figures, who: FighterId) -> Vec2 {
    figures.get(who).map_or(Vec2::ZERO, |figure| centre(figure.pose.hex))
}

fn jolt(figures: &mut Figures, who: FighterId, by: Vec2, twist: f32) {
    if let Some((_, mut motion)) = figures.get_mut(who) {
        motion.jolt(by, twist);
    }
}
