//! Short-lived things: floating words, falling dice, arrows and sparks.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::geometry::{DrawLayer, RADIUS};
use super::{
    art::SpriteArt,
    clock::AnimationClock,
    schedule::BoardSystems,
    text::{badge_text, shadowed_text},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, age_effects.in_set(BoardSystems::Draw));
}

/// Something that drifts, fades and is despawned.
#[derive(Component, Clone, Copy, Default)]
pub struct FadingEffect {
    seconds: f32,
    /// From 0 to 1. It is unseen while this is below 0.
    age: f32,
    /// Whether it bounces to a stop early in its life, as a die does.
    lands: bool,
    from: Vec2,
    drift: Vec2,
    /// How far it turns over its life, in radians.
    spin: f32,
    angle: f32,
    /// How much larger it ends than it starts.
    growth: f32,
}

/// How long a die stays in view, and the share of that time for which it is still rolling.
const DIE_SECONDS: f32 = 1.5;
const ROLLING_SHARE: f32 = 0.3;

impl FadingEffect {
    /// One that appears when a die that is thrown now has landed, and goes when the die does.
    fn on_landing(at: Vec2) -> Self {
        let seconds = DIE_SECONDS * (1.0 - ROLLING_SHARE);
        Self { age: -DIE_SECONDS * ROLLING_SHARE / seconds, ..Self::at(at, seconds) }
    }

    fn at(from: Vec2, seconds: f32) -> Self {
        Self { seconds, from, ..default() }
    }
}

/// Between one floating line of words and the next, as a multiple of their size.
const LINE_SPACING: f32 = 1.4;

#[derive(SystemParam)]
pub struct EffectSpawner<'w, 's> {
    commands: Commands<'w, 's>,
    art: SpriteArt<'w>,
    live: Query<'w, 's, (Entity, &'static mut FadingEffect, Has<Text2d>)>,
}

impl EffectSpawner<'_, '_> {
    pub fn clear(&mut self) {
        for (effect, ..) in &self.live {
            self.commands.entity(effect).try_despawn();
        }
    }

    /// Words that rise from a fighter, pushing up any that are still there.
    pub fn float_text(&mut self, over: Vec2, words: impl Into<String>, size: f32, colour: Color) {
        let from = over + Vec2::Y * RADIUS * 0.85;
        for (_, mut earlier, is_text) in &mut self.live {
            if is_text
                && earlier.drift != Vec2::ZERO
                && (earlier.from.x - from.x).abs() < RADIUS * 2.0
                && (0.0..RADIUS).contains(&(earlier.from.y - from.y))
            {
                earlier.from.y += size * LINE_SPACING;
            }
        }
        let life = FadingEffect { seconds: 1.3, from, drift: Vec2::Y * 22.0, ..default() };
        self.commands.spawn((life, shadowed_text(words, size, colour), DrawLayer::Words.at(from)));
    }

    pub fn slash(&mut self, from: Vec2, to: Vec2) {
        let angle = (to - from).to_angle() + 0.5;
        let life = FadingEffect { angle, spin: -1.0, ..FadingEffect::at(from.lerp(to, 0.3), 0.35) };
        self.spawn_sprite("slash", Color::WHITE, 110.0, life);
    }

    pub fn missile(&mut self, picture: &'static str, colour: Color, from: Vec2, to: Vec2) {
        let drift = to - from;
        let life = FadingEffect { drift, angle: drift.to_angle(), ..FadingEffect::at(from, 0.4) };
        self.spawn_sprite(picture, colour, 84.0, life);
    }

    pub fn spark(&mut self, at: Vec2, colour: Color) {
        let life = FadingEffect { growth: 0.8, spin: 0.5, ..FadingEffect::at(at, 0.35) };
        self.spawn_sprite("spark", colour, 36.0, life);
    }

    /// A ring that spreads from a fighter, for something that everyone should notice.
    pub fn ripple(&mut self, at: Vec2, colour: Color) {
        let life = FadingEffect { growth: 1.4, ..FadingEffect::at(at, 0.8) };
        self.spawn_sprite("ring", colour, 70.0, life);
    }

    /// A large die that is thrown down at `at`, and then shows its face, with what that means over it.
    pub fn landing_die(
        &mut self,
        picture: &'static str,
        face: u8,
        at: Vec2,
        words: &str,
        colour: Color,
    ) {
        self.throw(picture, at, 92.0, colour);
        let landed = FadingEffect::on_landing(at);
        let low = if picture == "d4" { 6.0 } else { 0.0 };
        let face_life = FadingEffect { from: at - Vec2::Y * low, ..landed };
        self.commands.spawn((
            face_life,
            badge_text(face.to_string(), 42.0, Color::BLACK),
            DrawLayer::Words.at(at),
        ));
        self.spawn_sprite(
            "ring",
            colour,
            80.0,
            FadingEffect {
                growth: 1.0,
                seconds: 0.5,
                age: -DIE_SECONDS * ROLLING_SHARE / 0.5,
                ..landed
            },
        );
        self.caption(at, words, colour);
    }

    /// Three equal dice, thrown down side by side.
    pub fn triple(&mut self, at: Vec2, face: u8, colour: Color) {
        const FACES: [&str; 6] = ["face-1", "face-2", "face-3", "face-4", "face-5", "face-6"];
        for place in [-1.0, 0.0, 1.0] {
            self.throw(
                FACES[usize::from(face.clamp(1, 6)) - 1],
                at + Vec2::X * place * 42.0,
                56.0,
                colour,
            );
        }
        self.caption(at - Vec2::Y * 14.0, "A triple!", colour);
    }

    /// A roll that changed nothing: its face, small and brief.
    pub fn quiet_roll(&mut self, face: u8, at: Vec2, colour: Color) {
        let life = FadingEffect { drift: Vec2::Y * 10.0, ..FadingEffect::at(at, 0.55) };
        self.commands.spawn((
            life,
            shadowed_text(face.to_string(), 12.0, colour),
            DrawLayer::Words.at(at),
        ));
    }

    /// A sign that swells out of a fighter, for being spent or getting breath back.
    pub fn swelling_sign(&mut self, picture: &'static str, over: Vec2, colour: Color) {
        let life =
            FadingEffect { growth: 1.3, drift: Vec2::Y * 16.0, ..FadingEffect::at(over, 0.9) };
        self.spawn_sprite(picture, colour, 36.0, life);
        self.ripple(over, colour);
    }

    fn throw(&mut self, picture: &'static str, at: Vec2, side: f32, colour: Color) {
        let drift = Vec2::new(22.0, -64.0);
        let angle = 5.0;
        let life = FadingEffect {
            drift,
            angle,
            spin: -angle,
            lands: true,
            ..FadingEffect::at(at - drift, DIE_SECONDS)
        };
        self.spawn_sprite(picture, colour, side, life);
    }

    fn caption(&mut self, die: Vec2, words: &str, colour: Color) {
        let at = die + Vec2::Y * 46.0;
        self.commands.spawn((
            FadingEffect::on_landing(at),
            shadowed_text(words, 17.0, colour),
            DrawLayer::Words.at(at),
        ));
    }

    fn spawn_sprite(
        &mut self,
        picture: &'static str,
        colour: Color,
        side: f32,
        life: FadingEffect,
    ) {
        let sprite = self.art.sized(picture, colour, side);
        self.commands.spawn((life, sprite, DrawLayer::Effects.at(life.from)));
    }
}

fn age_effects(
    mut commands: Commands,
    mut clock: AnimationClock,
    mut effects: Query<(Entity, &mut FadingEffect, &mut Transform, Option<&mut Sprite>)>,
    mut words: Query<(&mut TextColor, Option<&mut bevy::sprite::Text2dShadow>)>,
) {
    for (entity, mut life, mut transform, sprite) in &mut effects {
        clock.request_frame();
        life.age += clock.delta() / life.seconds;
        if life.age >= 1.0 {
            commands.entity(entity).try_despawn();
            continue;
        }
        let eased = if life.lands {
            EaseFunction::BounceOut.sample_clamped(life.age / ROLLING_SHARE)
        } else {
            EaseFunction::CubicOut.sample_clamped(life.age)
        };
        let travelled = if clock.reduced_motion() { 1.0 } else { eased };
        let alpha = if life.age < 0.0 { 0.0 } else { ((1.0 - life.age) * 5.0).min(1.0) };
        transform.translation =
            (life.from + life.drift * travelled).extend(transform.translation.z);
        if let Some(mut sprite) = sprite {
            sprite.color.set_alpha(alpha);
            transform.rotation = Quat::from_rotation_z(life.angle + life.spin * travelled);
            transform.scale = Vec3::splat(1.0 + life.growth * travelled);
        } else if let Ok((mut colour, shadow)) = words.get_mut(entity) {
            colour.set_alpha(alpha);
            if let Some(mut shadow) = shadow {
                shadow.color.set_alpha(alpha);
            }
        }
    }
}
