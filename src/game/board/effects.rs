//! Short-lived things: floating words, falling dice, arrows and sparks.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::geometry::{Layer, RADIUS};
use super::{BoardSystems, art::Art, lettering, playback::Tempo};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, age.in_set(BoardSystems::Draw));
}

/// Drifts, fades and is gone.
#[derive(Component, Clone, Copy, Default)]
pub struct Fleeting {
    seconds: f32,
    age: f32,
    from: Vec2,
    drift: Vec2,
    /// Turns made over its life, in radians.
    spin: f32,
    angle: f32,
    /// How much larger it ends than it starts.
    growth: f32,
}

#[derive(SystemParam)]
pub struct Effects<'w, 's> {
    commands: Commands<'w, 's>,
    art: Art<'w>,
    live: Query<'w, 's, (Entity, &'static mut Fleeting, Has<Text2d>)>,
}

impl Effects<'_, '_> {
    pub fn clear(&mut self) {
        for (effect, ..) in &self.live {
            self.commands.entity(effect).try_despawn();
        }
    }

    /// Words that rise from a fighter, pushing up any that are still there.
    pub fn say(&mut self, over: Vec2, words: impl Into<String>, size: f32, colour: Color) {
        let from = over + Vec2::Y * RADIUS * 0.85;
        for (_, mut earlier, is_text) in &mut self.live {
            if is_text
                && (earlier.from.x - from.x).abs() < RADIUS * 2.0
                && (0.0..RADIUS).contains(&(earlier.from.y - from.y))
            {
                earlier.from.y += size;
            }
        }
        let life = Fleeting { seconds: 1.3, from, drift: Vec2::Y * 22.0, ..default() };
        self.commands.spawn((
            life,
            lettering::shadowed(words, size, colour),
            Layer::Words.at(from),
        ));
    }

    pub fn slash(&mut self, from: Vec2, to: Vec2) {
        let angle = (to - from).to_angle() + 0.5;
        let life =
            Fleeting { seconds: 0.35, from: from.lerp(to, 0.3), angle, spin: -1.0, ..default() };
        self.show("slash", Color::WHITE, 110.0, life);
    }

    pub fn missile(&mut self, picture: &'static str, colour: Color, from: Vec2, to: Vec2) {
        let life = Fleeting {
            seconds: 0.4,
            from,
            drift: to - from,
            angle: (to - from).to_angle(),
            ..default()
        };
        self.show(picture, colour, 84.0, life);
    }

    pub fn spark(&mut self, at: Vec2, colour: Color) {
        self.show(
            "spark",
            colour,
            36.0,
            Fleeting { seconds: 0.35, from: at, growth: 0.8, spin: 0.5, ..default() },
        );
    }

    /// A ring that spreads from a fighter, for something that everyone should notice.
    pub fn ripple(&mut self, at: Vec2, colour: Color) {
        self.show(
            "ring",
            colour,
            70.0,
            Fleeting { seconds: 0.8, from: at, growth: 1.4, ..default() },
        );
    }

    /// The die that a fighter has lost, tumbling away.
    pub fn falling_die(&mut self, picture: &'static str, at: Vec2, colour: Color) {
        let life = Fleeting {
            seconds: 0.9,
            from: at,
            drift: Vec2::new(-26.0, -48.0),
            spin: 4.0,
            growth: -0.4,
            ..default()
        };
        self.show(picture, colour, 40.0, life);
    }

    /// Three equal dice, fanning out over a fighter.
    pub fn triple(&mut self, over: Vec2, face: u8, colour: Color) {
        const FACES: [&str; 6] = ["face-1", "face-2", "face-3", "face-4", "face-5", "face-6"];
        for place in [-1.0, 0.0, 1.0] {
            let life = Fleeting {
                seconds: 1.5,
                from: over,
                drift: Vec2::new(place * 33.0, -58.0),
                angle: place * 3.0,
                spin: -place * 3.0,
                ..default()
            };
            self.show(FACES[usize::from(face.clamp(1, 6)) - 1], colour, 40.0, life);
        }
        self.ripple(over, colour);
    }

    fn show(&mut self, picture: &'static str, colour: Color, side: f32, life: Fleeting) {
        self.commands.spawn((
            life,
            self.art.sized(picture, colour, side),
            Layer::Effects.at(life.from),
        ));
    }
}

fn age(
    mut commands: Commands,
    mut tempo: Tempo,
    mut effects: Query<(Entity, &mut Fleeting, &mut Transform, Option<&mut Sprite>)>,
    mut words: Query<(&mut TextColor, &mut bevy::sprite::Text2dShadow)>,
) {
    for (entity, mut life, mut transform, sprite) in &mut effects {
        tempo.keep_drawing();
        life.age += tempo.step() / life.seconds;
        if life.age >= 1.0 {
            commands.entity(entity).try_despawn();
            continue;
        }
        let travelled =
            if tempo.is_calm() { 1.0 } else { EaseFunction::CubicOut.sample_clamped(life.age) };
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
