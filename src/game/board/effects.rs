//! Short-lived things: floating words, falling dice, arrows and sparks.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::geometry::{DrawLayer, RADIUS};
use super::{art::SpriteArt, clock::AnimationClock, schedule::BoardSystems, text::shadowed_text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, age_effects.in_set(BoardSystems::Draw));
}

/// Something that drifts, fades and is despawned.
#[derive(Component, Clone, Copy, Default)]
pub struct FadingEffect {
    seconds: f32,
    age: f32,
    from: Vec2,
    drift: Vec2,
    /// How far it turns over its life, in radians.
    spin: f32,
    angle: f32,
    /// How much larger it ends than it starts.
    growth: f32,
}

impl FadingEffect {
    fn at(from: Vec2, seconds: f32) -> Self {
        Self { seconds, from, ..default() }
    }
}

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
                && (earlier.from.x - from.x).abs() < RADIUS * 2.0
                && (0.0..RADIUS).contains(&(earlier.from.y - from.y))
            {
                earlier.from.y += size;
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

    /// The die that a fighter has lost, tumbling away.
    pub fn falling_die(&mut self, picture: &'static str, at: Vec2, colour: Color) {
        let drift = Vec2::new(-26.0, -48.0);
        let life = FadingEffect { drift, spin: 4.0, growth: -0.4, ..FadingEffect::at(at, 0.9) };
        self.spawn_sprite(picture, colour, 40.0, life);
    }

    /// Three equal dice, fanning out over a fighter.
    pub fn triple(&mut self, over: Vec2, face: u8, colour: Color) {
        const FACES: [&str; 6] = ["face-1", "face-2", "face-3", "face-4", "face-5", "face-6"];
        for place in [-1.0, 0.0, 1.0] {
            let (drift, angle) = (Vec2::new(place * 33.0, -58.0), place * 3.0);
            let life = FadingEffect { drift, angle, spin: -angle, ..FadingEffect::at(over, 1.5) };
            self.spawn_sprite(FACES[usize::from(face.clamp(1, 6)) - 1], colour, 40.0, life);
        }
        self.ripple(over, colour);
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
    mut words: Query<(&mut TextColor, &mut bevy::sprite::Text2dShadow)>,
) {
    for (entity, mut life, mut transform, sprite) in &mut effects {
        clock.request_frame();
        life.age += clock.delta() / life.seconds;
        if life.age >= 1.0 {
            commands.entity(entity).try_despawn();
            continue;
        }
        let eased = EaseFunction::CubicOut.sample_clamped(life.age);
        let travelled = if clock.reduced_motion() { 1.0 } else { eased };
        let alpha = ((1.0 - life.age) * 3.5).min(1.0);
        transform.translation =
            (life.from + life.drift * travelled).extend(transform.translation.z);
        if let Some(mut sprite) = sprite {
            sprite.color.set_alpha(alpha);
            transform.rotation = Quat::from_rotation_z(life.angle + life.spin * travelled);
            transform.scale = Vec3::splat(1.0 + life.growth * travelled);
        } else if let Ok((mut colour, mut shadow)) = words.get_mut(entity) {
            colour.set_alpha(alpha);
            shadow.color.set_alpha(alpha);
        }
    }
}
