//! A fighter's figure: how it is put together, and how it moves.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::figure::Figure;
use super::geometry::{Layer, centre, heading};
use super::{BoardSystems, art::Art, looks::Looks, playback::Tempo};
use crate::game::theme::{self, to_bevy};

/// Sides differ in the pattern of their ring, as well as in colour.
const BASES: [&str; 4] = ["base-0", "base-1", "base-2", "base-3"];
/// Figures spill a little over their rings, to be read on a crowded board.
const STATURE: f32 = 1.15;
const JOLT_SECONDS: f32 = 0.32;
/// How quickly a figure closes on where it should be: e-foldings a second.
const BRISKNESS: f32 = 15.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (assemble, travel, carry).chain().in_set(BoardSystems::Draw));
}

/// Where a figure is on its way between the states that the log gives.
#[derive(Component, Default)]
pub struct Motion {
    position: Vec2,
    angle: f32,
    /// A push that goes out and comes back: a lunge, a dodge, a flinch.
    jolt: Vec2,
    twist: f32,
    jolt_left: f32,
}

impl Motion {
    pub fn at_rest(figure: &Figure) -> Self {
        Self {
            position: centre(figure.pose.hex),
            angle: heading(figure.pose.facing).to_angle(),
            ..default()
        }
    }

    pub fn jolt(&mut self, by: Vec2, twist: f32) {
        (self.jolt, self.twist, self.jolt_left) = (by, twist, 1.0);
    }

    fn swing(&self) -> f32 {
        (self.jolt_left.powi(2) * TAU / 2.0).sin()
    }
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Part {
    Base,
    Pointer,
    Body,
    Head,
    Gear,
    /// One of the clouds of breath of a tired fighter.
    Puff(u8),
}

fn assemble(
    mut commands: Commands,
    mut art: Art,
    figures: Query<(Entity, &Figure, &Looks), Added<Looks>>,
) {
    for (entity, figure, looks) in &figures {
        let side = figure.side.index();
        let colour = to_bevy(theme::side(side));
        let parts = [
            (Part::Base, Some(BASES[side % BASES.len()]), colour),
            (Part::Pointer, Some("facing"), colour),
            (Part::Body, Some(looks.body), colour),
            (Part::Gear, looks.weapon, Color::WHITE),
            (Part::Gear, looks.shield.then_some("shield"), Color::WHITE),
            (Part::Head, Some(looks.head), Color::WHITE),
        ];
        let puffs = (0..3).map(|puff| (Part::Puff(puff), Some("dot"), Color::WHITE));
        for (depth, (part, picture, colour)) in (0_u8..).zip(parts.into_iter().chain(puffs)) {
            if let Some(picture) = picture {
                let place = Transform::from_xyz(0.0, 0.0, f32::from(depth));
                commands.spawn((part, art.sprite(picture, colour), place, ChildOf(entity)));
            }
        }
    }
}

fn travel(
    mut tempo: Tempo,
    mut figures: Query<(&Figure, &mut Motion, &mut Transform, &mut Visibility)>,
) {
    let share = tempo.share(BRISKNESS);
    for (figure, mut motion, mut transform, mut visibility) in &mut figures {
        let goal = Motion::at_rest(figure);
        let turn = Vec2::from_angle(motion.angle).angle_to(Vec2::from_angle(goal.angle));
        if motion.position.distance(goal.position) > 0.3
            || turn.abs() > 0.01
            || motion.jolt_left > 0.0
        {
            motion.position = motion.position.lerp(goal.position, share);
            motion.angle += turn * share;
            motion.jolt_left = if tempo.is_calm() {
                0.0
            } else {
                (motion.jolt_left - tempo.step() / JOLT_SECONDS).max(0.0)
            };
            tempo.keep_drawing();
        }
        let layer = if figure.is_in_play() { Layer::Figures } else { Layer::Fallen };
        transform.set_if_neq(layer.at(motion.position));
        visibility.set_if_neq(if figure.is_on_map() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
    }
}

/// Sets each part by how its fighter is holding up: the tired slump, drop their guard and pant.
fn carry(
    mut tempo: Tempo,
    figures: Query<(&Figure, &Motion)>,
    mut parts: Query<(&Part, &ChildOf, &mut Transform, &mut Sprite)>,
) {
    for (&part, owner, mut transform, mut sprite) in &mut parts {
        let Ok((figure, motion)) = figures.get(owner.parent()) else { continue };
        let standing = figure.is_in_play();
        let weariness = if standing { figure.weariness() } else { 0.0 };
        let breath = if weariness > 0.0 { tempo.breathing() } else { 0.0 };
        let heave = 1.0 + 0.05 * weariness * (breath * TAU).sin();
        let sprawl = if figure.prone || !standing { 1.0 } else { 0.0 };
        let ahead = Vec2::from_angle(motion.angle);
        let lunge = motion.jolt * motion.swing();
        let angle = motion.angle + motion.twist * motion.swing() + sprawl * 0.6;
        let solid = if standing { 1.0 } else { 0.2 };
        let (offset, angle, scale, alpha) = match part {
            Part::Base => (Vec2::ZERO, 0.0, Vec2::ONE, if standing { 0.8 } else { 0.0 }),
            Part::Pointer => {
                (Vec2::ZERO, motion.angle, Vec2::ONE, if standing { 1.0 } else { 0.0 })
            }
            Part::Body => (
                lunge,
                angle,
                Vec2::new(heave + sprawl * 0.45, heave - 0.1 * weariness - sprawl * 0.2),
                solid,
            ),
            Part::Gear => (
                lunge - ahead * 5.0 * weariness,
                angle - 0.45 * weariness - sprawl * 0.7,
                Vec2::ONE,
                solid,
            ),
            Part::Head => (
                lunge + Vec2::from_angle(angle) * (5.0 * weariness + 15.0 * sprawl),
                angle,
                Vec2::ONE,
                solid,
            ),
            Part::Puff(puff) => {
                let risen = (breath + f32::from(puff) / 3.0 + 0.15).fract();
                let alpha = if weariness > 0.0 { 0.55 * (1.0 - risen) } else { 0.0 };
                (
                    ahead * 14.0 + Vec2::new(6.0 + 14.0 * risen, 14.0 + 30.0 * risen),
                    0.0,
                    Vec2::splat(0.04 + 0.08 * risen),
                    alpha,
                )
            }
        };
        let scale = if matches!(part, Part::Body | Part::Head | Part::Gear) {
            scale * STATURE
        } else {
            scale
        };
        let translation = offset.extend(transform.translation.z);
        transform.set_if_neq(Transform {
            translation,
            rotation: Quat::from_rotation_z(angle),
            scale: scale.extend(1.0),
        });
        if (sprite.color.alpha() - alpha).abs() > f32::EPSILON {
            sprite.color.set_alpha(alpha);
        }
    }
}
