//! Acts out an attack. He winds up at his roll, and strikes once the log says what comes of it.
//!
//! Each function returns how many seconds the board should stay on its part.

use bevy::prelude::*;

use super::{
    blow::Blow, effects::EffectSpawner, lineup::BoardFigures, posing::Gesture, stance::BodyPose,
};
use crate::combat::{DefenceKind, FighterId};
use crate::game::sound::Sound;

const WIND_UP_SECONDS: f32 = 0.3;
/// The share of the way to his foe that a blow carries him.
const LUNGE: f32 = 0.3;

impl Blow {
    fn span(self, figures: &BoardFigures) -> Vec2 {
        figures.feet(self.on) - figures.feet(self.by)
    }

    fn shooting_posture(self) -> BodyPose {
        if self.spell.is_some() { BodyPose::Casting } else { BodyPose::Aiming }
    }

    fn shoot(self, from: Vec2, to: Vec2, effects: &mut EffectSpawner) {
        match self.spell {
            Some(colour) => effects.missile("spark", colour, from, to),
            None => effects.missile("arrow", Color::WHITE, from, to),
        }
    }

    fn wind_up(self, figures: &BoardFigures) -> Gesture {
        let posture = if self.is_missile { self.shooting_posture() } else { BodyPose::WindingUp };
        Gesture::held(posture).shifted(self.span(figures).normalize_or_zero() * -4.0)
    }

    fn stroke(self, figures: &BoardFigures) -> Gesture {
        if self.is_missile {
            return Gesture::new(self.shooting_posture(), 0.3);
        }
        Gesture::new(BodyPose::Striking, 0.34).shifted(self.span(figures) * LUNGE)
    }
}

/// A miss is swung at once. A blow that `is_on_target` is held until the foe has had his chance.
pub fn wind_up(
    blow: Blow,
    is_on_target: bool,
    figures: &mut BoardFigures,
    effects: &mut EffectSpawner,
) -> f32 {
    let Blow { by, on, is_missile, .. } = blow;
    let wind_up = blow.wind_up(figures);
    if is_on_target {
        figures.blows.raised = Some(blow);
        figures.perform(by, [wind_up]);
        return WIND_UP_SECONDS;
    }
    let stroke = blow.stroke(figures);
    figures.perform(by, [Gesture { seconds: WIND_UP_SECONDS * 0.7, ..wind_up }, stroke]);
    effects.play(Sound::Swing);
    if is_missile {
        let way = blow.span(figures).normalize_or_zero();
        let wide = figures.chest(on) + (way + way.perp()) * 30.0;
        blow.shoot(figures.chest(by), wide, effects);
    }
    WIND_UP_SECONDS + 0.3
}

/// Lets fly the blow that is in the air, if there is one.
pub fn land_blow(figures: &mut BoardFigures, effects: &mut EffectSpawner) -> f32 {
    let Some(blow) = figures.blows.raised.take() else {
        figures.blows.last_direction = Vec2::ZERO;
        return 0.0;
    };
    figures.blows.last_direction = blow.span(figures).normalize_or_zero();
    let stroke = blow.stroke(figures);
    figures.perform(blow.by, [stroke]);
    let from = figures.chest(blow.by);
    let to = figures.chest(blow.on);
    if blow.is_missile {
        blow.shoot(from, to, effects);
        0.2
    } else {
        effects.slash(from, to);
        0.08
    }
}

/// Lowers a weapon whose blow has come to nothing, as when the foe has fainted first.
pub fn call_off_blow(figures: &mut BoardFigures) {
    if let Some(blow) = figures.blows.raised.take() {
        figures.perform(blow.by, []);
    }
}

pub fn defend(
    who: FighterId,
    attacker: FighterId,
    kind: DefenceKind,
    succeeds: bool,
    figures: &mut BoardFigures,
    effects: &mut EffectSpawner,
) -> f32 {
    let away = (figures.feet(who) - figures.feet(attacker)).normalize_or_zero();
    let (posture, shift) = match kind {
        DefenceKind::Dodge => (BodyPose::Ducking, away * 12.0),
        DefenceKind::Parry => (BodyPose::Parrying, away * 3.0),
        DefenceKind::Block => (BodyPose::Blocking, away * 5.0),
    };
    figures.perform(who, [Gesture::new(posture, 0.45).shifted(shift)]);
    if !succeeds {
        return 0.1;
    }
    if kind == DefenceKind::Dodge {
        effects.play(Sound::Swing);
    } else {
        effects.spark(figures.chest(who) - away * 18.0, Color::WHITE, 20.0);
        effects.play(Sound::Clash);
    }
    land_blow(figures, effects) + 0.42
}

/// The worse the wound, the further it knocks him, and the longer the board dwells on it.
pub fn reel(
    who: FighterId,
    injury: i32,
    figures: &mut BoardFigures,
    effects: &mut EffectSpawner,
) -> f32 {
    let full = figures.get(who).map_or(1, |figure| figure.hp.full.max(1));
    let weight = (2.0 * injury as f32 / full as f32).clamp(0.2, 1.0);
    let knock = figures.blows.last_direction * (6.0 + 14.0 * weight);
    figures.perform(who, [Gesture::new(BodyPose::Reeling, 0.25 + 0.2 * weight).shifted(knock)]);
    effects.spark(figures.chest(who), Color::srgb(1.0, 0.45, 0.38), 20.0 + 22.0 * weight);
    effects.shake_board(weight);
    effects.play(Sound::Thud);
    0.45 + 0.25 * weight
}
