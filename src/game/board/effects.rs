//! Short-lived things: floating words, falling dice, arrows and sparks.

use bevy::{ecs::system::SystemParam, prelude::*, text::TextBackgroundColor};

use super::geometry::{DrawLayer, RADIUS, TILTED};
use super::{
    art::SpriteArt,
    camera::ShakeBoard,
    clock::AnimationClock,
    schedule::BoardSystems,
    text::{backed_text, badge_text},
};
use crate::game::sound::Sound;

/// The heights of floating words, in world units.
pub const SMALL_WORDS: f32 = 9.0;
pub const LARGE_WORDS: f32 = 13.0;
pub const WOUND: Color = Color::srgb(1.0, 0.45, 0.38);
pub const MAGIC: Color = Color::srgb(0.75, 0.68, 1.0);
pub const POISON: Color = Color::srgb(0.5, 0.85, 0.25);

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
const DIE_OVER_CAPTION: Vec2 = Vec2::new(0.0, 26.0);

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

/// Between one floating line of words and the next, in world units.
const LINE_SPACING: f32 = 15.0;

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

    pub fn play(&mut self, sound: Sound) {
        self.commands.trigger(sound);
    }

    /// `strength` is from 0 to 1.
    pub fn shake_board(&mut self, strength: f32) {
        self.commands.insert_resource(ShakeBoard(strength));
    }

    /// Words that rise from over a fighter's head, pushing up any that are still there.
    pub fn float_text(&mut self, from: Vec2, words: &str, size: f32, colour: Color) {
        // The result of an attack has the place just over his head.
        let from = from + Vec2::Y * LINE_SPACING * 0.8;
        for (_, mut earlier, is_text) in &mut self.live {
            if is_text
                && earlier.drift != Vec2::ZERO
                && (earlier.from.x - from.x).abs() < RADIUS * 2.0
                && (0.0..RADIUS).contains(&(earlier.from.y - from.y))
            {
                earlier.from.y += LINE_SPACING;
            }
        }
        let life = FadingEffect { seconds: 1.3, from, drift: Vec2::Y * 10.0, ..default() };
        self.commands.spawn((life, backed_text(words, size, colour), DrawLayer::Words.at(from)));
    }

    pub fn slash(&mut self, from: Vec2, to: Vec2) {
        let angle = (to - from).to_angle() + 0.5;
        let life =
            FadingEffect { angle, spin: -1.0, ..FadingEffect::at(from.lerp(to, 0.45), 0.25) };
        self.spawn_sprite("slash", Color::WHITE, 72.0, life);
    }

    pub fn missile(&mut self, picture: &'static str, colour: Color, from: Vec2, to: Vec2) {
        let drift = to - from;
        let life = FadingEffect { drift, angle: drift.to_angle(), ..FadingEffect::at(from, 0.35) };
        self.spawn_sprite(picture, colour, 46.0, life);
    }

    pub fn spark(&mut self, at: Vec2, colour: Color, size: f32) {
        let life = FadingEffect { growth: 0.8, spin: 0.5, ..FadingEffect::at(at, 0.35) };
        self.spawn_sprite("spark", colour, size, life);
    }

    /// A hex lights up, and a flame leaps from it, after `delay` seconds.
    pub fn flare(&mut self, ground: Vec2, colour: Color, delay: f32) {
        const SECONDS: f32 = 0.7;
        let life = FadingEffect { age: -delay / SECONDS, ..FadingEffect::at(ground, SECONDS) };
        let unseen = colour.with_alpha(0.0);
        self.commands.spawn((life, self.art.flat("reach", unseen), DrawLayer::Marks.at(ground)));
        let flame = FadingEffect { drift: Vec2::Y * 26.0, growth: 1.0, spin: 0.8, ..life };
        self.spawn_sprite("spark", unseen, 30.0, flame);
    }

    /// A ring that spreads over the ground from a fighter, for something that everyone should notice.
    pub fn ripple(&mut self, at: Vec2, colour: Color) {
        let life = FadingEffect { growth: 1.4, ..FadingEffect::at(at, 0.8) };
        let ring = Sprite {
            custom_size: Some(56.0 * TILTED.truncate()),
            ..self.art.sprite("ring", colour)
        };
        self.commands.spawn((life, ring, DrawLayer::Path.at(at)));
    }

    /// A large die that is thrown down over `ground`, and then shows its face, with what that means under it.
    pub fn landing_die(
        &mut self,
        picture: &'static str,
        face: u8,
        ground: Vec2,
        words: &str,
        colour: Color,
    ) {
        let at = ground + DIE_OVER_CAPTION;
        self.throw(picture, at, 42.0, colour);
        let drop = if picture == "d4" { 3.0 } else { 0.0 };
        self.commands.spawn((
            FadingEffect::on_landing(at - Vec2::Y * drop),
            badge_text(face.to_string(), 19.0, Color::BLACK),
            DrawLayer::Words.at(at),
        ));
        self.caption(ground, words, colour);
        self.play(Sound::FallingDie);
    }

    /// Three equal dice, thrown down side by side.
    pub fn triple(&mut self, ground: Vec2, face: u8, words: &str, colour: Color) {
        const FACES: [&str; 6] = ["face-1", "face-2", "face-3", "face-4", "face-5", "face-6"];
        for place in [-1.0, 0.0, 1.0] {
            self.throw(
                FACES[usize::from(face.clamp(1, 6)) - 1],
                ground + DIE_OVER_CAPTION + Vec2::X * place * 22.0,
                28.0,
                colour,
            );
        }
        self.caption(ground, words, colour);
        self.play(Sound::FallingDie);
    }

    fn throw(&mut self, picture: &'static str, at: Vec2, side: f32, colour: Color) {
        let drift = Vec2::new(14.0, -40.0);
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

    /// It lies level with the figures' feet, which keeps it off their plates.
    fn caption(&mut self, ground: Vec2, words: &str, colour: Color) {
        let at = ground + Vec2::Y * 3.0;
        self.commands.spawn((
            FadingEffect::on_landing(at),
            backed_text(words, 8.0, colour),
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
    mut words: Query<(
        &mut TextColor,
        Option<&mut bevy::sprite::Text2dShadow>,
        Option<&mut TextBackgroundColor>,
    )>,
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
        } else if let Ok((mut colour, shadow, background)) = words.get_mut(entity) {
            colour.set_alpha(alpha);
            if let Some(mut shadow) = shadow {
                shadow.color.set_alpha(alpha);
            }
            if let Some(mut background) = background {
                background.0.set_alpha(alpha);
            }
        }
    }
}
