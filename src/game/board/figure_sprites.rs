//! A fighter's figure: how it is put together, and how it moves.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::appearance::Appearance;
use super::art::SpriteArt;
use super::clock::AnimationClock;
use super::figure::Figure;
use super::geometry::{DrawLayer, centre, heading};
use super::schedule::BoardSystems;
use crate::game::ui::{theme, to_bevy};

/// Sides differ in the pattern of their ring, as well as in colour.
const BASES: [&str; 4] = ["base-0", "base-1", "base-2", "base-3"];
/// The longest weapon then stays inside his hex.
const BODY_SCALE: Vec2 = Vec2::splat(0.78);
const POINTER_DEPTH: f32 = 11.0;
const JOLT_SECONDS: f32 = 0.32;
/// How quickly a figure closes on where it should be.
const SLIDE_RATE: f32 = 15.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (spawn_figure_parts, move_figures, pose_figure_parts);
    app.add_systems(Update, systems.chain().in_set(BoardSystems::Draw));
}

/// Where a figure is on its way between the states that the log gives.
#[derive(Component, Default)]
pub struct FigureMotion {
    position: Vec2,
    angle: f32,
    /// A push that goes out and comes back: a lunge, a dodge, a flinch.
    jolt: Vec2,
    twist: f32,
    jolt_left: f32,
}

impl FigureMotion {
    pub fn at_rest(figure: &Figure) -> Self {
        let angle = heading(figure.pose.facing).to_angle();
        Self { position: centre(figure.pose.hex), angle, ..default() }
    }

    pub fn jolt(&mut self, by: Vec2, twist: f32) {
        self.jolt = by;
        self.twist = twist;
        self.jolt_left = 1.0;
    }

    fn jolt_strength(&self) -> f32 {
        (self.jolt_left * self.jolt_left * TAU / 2.0).sin()
    }
}

#[derive(Component, Clone, Copy, PartialEq)]
enum FigurePart {
    Base,
    /// A stain under him, once he is at 0 HP.
    Blood,
    Pointer,
    Body,
    Head,
    Gear,
    /// One of the clouds that a tired fighter pants out.
    Puff(u8),
}

fn spawn_figure_parts(
    mut commands: Commands,
    mut art: SpriteArt,
    figures: Query<(Entity, &Figure, &Appearance), Added<Appearance>>,
) {
    for (entity, figure, appearance) in &figures {
        let side = figure.side.index();
        let colour = to_bevy(theme::side(side));
        let parts = [
            (FigurePart::Base, Some(BASES[side % BASES.len()]), colour),
            (FigurePart::Blood, Some("blood"), to_bevy(theme::WOUND)),
            (FigurePart::Pointer, Some("facing"), Color::WHITE),
            (FigurePart::Body, Some(appearance.body), colour),
            (FigurePart::Gear, appearance.weapon, Color::WHITE),
            (FigurePart::Gear, appearance.shield.then_some("shield"), Color::WHITE),
            (FigurePart::Head, Some(appearance.head), Color::WHITE),
        ];
        let puffs = (0..3).map(|puff| (FigurePart::Puff(puff), Some("dot"), Color::WHITE));
        for (depth, (part, picture, colour)) in (0_u8..).zip(parts.into_iter().chain(puffs)) {
            if let Some(picture) = picture {
                // The pointer goes over the ring of health, which is a badge.
                let z = if part == FigurePart::Pointer { POINTER_DEPTH } else { f32::from(depth) };
                let place = Transform::from_xyz(0.0, 0.0, z);
                commands.spawn((part, art.sprite(picture, colour), place, ChildOf(entity)));
            }
        }
    }
}

fn move_figures(
    mut clock: AnimationClock,
    mut figures: Query<(&Figure, &mut FigureMotion, &mut Transform, &mut Visibility)>,
) {
    let share = clock.easing_share(SLIDE_RATE);
    for (figure, mut motion, mut transform, mut visibility) in &mut figures {
        let goal = FigureMotion::at_rest(figure);
        let turn = Vec2::from_angle(motion.angle).angle_to(Vec2::from_angle(goal.angle));
        if motion.position.distance(goal.position) > 0.3
            || turn.abs() > 0.01
            || motion.jolt_left > 0.0
        {
            motion.position = motion.position.lerp(goal.position, share);
            motion.angle += turn * share;
            let elapsed = if clock.reduced_motion() { 1.0 } else { clock.delta() / JOLT_SECONDS };
            motion.jolt_left = (motion.jolt_left - elapsed).max(0.0);
            clock.request_frame();
        }
        let layer = if figure.is_in_play() { DrawLayer::Figures } else { DrawLayer::Fallen };
        transform.set_if_neq(layer.at(motion.position));
        visibility.set_if_neq(if figure.is_on_map() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
    }
}

/// Tired figures slump, lower their weapons and pant, and fallen ones sprawl.
fn pose_figure_parts(
    mut clock: AnimationClock,
    figures: Query<(&Figure, &FigureMotion)>,
    mut parts: Query<(&FigurePart, &ChildOf, &mut Transform, &mut Sprite)>,
) {
    for (&part, owner, mut transform, mut sprite) in &mut parts {
        let Ok((figure, motion)) = figures.get(owner.parent()) else { continue };
        let standing = figure.is_in_play();
        let weariness = if standing { figure.weariness() } else { 0.0 };
        let cycles = if weariness > 0.0 { clock.panting_cycles() } else { 0.0 };
        let heave = 1.0 + 0.05 * weariness * (cycles * TAU).sin();
        let is_reeling = figure.hp.left <= 0;
        let sprawl = if figure.prone || !standing {
            1.0
        } else if is_reeling {
            0.45
        } else {
            0.0
        };
        let ahead = Vec2::from_angle(motion.angle);
        let lunge = motion.jolt * motion.jolt_strength();
        let angle = motion.angle + motion.twist * motion.jolt_strength() + sprawl * 0.6;
        let solid = if standing { 1.0 } else { 0.2 };
        let (offset, angle, scale, alpha) = match part {
            FigurePart::Base => (Vec2::ZERO, 0.0, Vec2::ONE, if standing { 0.8 } else { 0.0 }),
            FigurePart::Blood => {
                (Vec2::ZERO, 0.0, Vec2::ONE, if is_reeling { 0.75 * solid } else { 0.0 })
            }
            FigurePart::Pointer => {
                (Vec2::ZERO, motion.angle, Vec2::ONE, if standing { 1.0 } else { 0.0 })
            }
            FigurePart::Body => {
                let shape =
                    Vec2::new(heave + sprawl * 0.45, heave - 0.1 * weariness - sprawl * 0.2);
                (lunge, angle, shape * BODY_SCALE, solid)
            }
            FigurePart::Gear => {
                let droop = 0.45 * weariness + sprawl * 0.7;
                (lunge - ahead * 5.0 * weariness, angle - droop, BODY_SCALE, solid)
            }
            FigurePart::Head => {
                let slump = Vec2::from_angle(angle) * (4.0 * weariness + 11.0 * sprawl);
                (lunge + slump, angle, BODY_SCALE, solid)
            }
            FigurePart::Puff(puff) => {
                let risen = (cycles + f32::from(puff) / 3.0 + 0.15).fract();
                let alpha = if weariness > 0.0 { 0.55 * (1.0 - risen) } else { 0.0 };
                let offset = ahead * 8.0 + Vec2::new(8.0 + 12.0 * risen, 6.0 + 18.0 * risen);
                (offset, 0.0, Vec2::splat(0.03 + 0.05 * risen), alpha)
            }
        };
        let translation = offset.extend(transform.translation.z);
        let rotation = Quat::from_rotation_z(angle);
        transform.set_if_neq(Transform { translation, rotation, scale: scale.extend(1.0) });
        if (sprite.color.alpha() - alpha).abs() > f32::EPSILON {
            sprite.color.set_alpha(alpha);
        }
    }
}
