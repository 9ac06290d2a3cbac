//! From a stance to where each of a figure's joints is.

use bevy::prelude::*;

use super::stance::LimbPositions;
use crate::combat::Build;

// The art is drawn to these lengths.
const ARM_BONE: f32 = 16.0;
const LEG_BONE: f32 = 18.0;
const TRUNK: f32 = 25.0;
const BEAST_TRUNK: f32 = 38.0;

/// An arm or a leg: two bones of one length.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limb {
    pub root: Vec2,
    /// The elbow or the knee.
    pub middle: Vec2,
    pub end: Vec2,
}

impl Limb {
    /// Reaches as near to `goal` as it can. With a `bend` of 1 the joint sticks out anticlockwise.
    fn reaching(root: Vec2, goal: Vec2, bone: f32, bend: f32) -> Self {
        let span = (goal - root).clamp_length_max(2.0 * bone);
        let sticks_out = (bone * bone - span.length_squared() / 4.0).max(0.0).sqrt();
        let middle = root + span / 2.0 + span.normalize_or_zero().perp() * sticks_out * bend;
        Self { root, middle, end: root + span }
    }
}

/// A figure's joints. Angles are in radians, anticlockwise.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Skeleton {
    pub hip: Vec2,
    pub trunk_angle: f32,
    pub head: Vec2,
    pub head_angle: f32,
    pub weapon_arm: Limb,
    pub shield_arm: Limb,
    pub front_leg: Limb,
    pub back_leg: Limb,
    pub blade_angle: f32,
    pub pole_angle: f32,
}

impl Skeleton {
    pub fn in_stance(stance: &LimbPositions, build: Build) -> Self {
        let leaning = |degrees: f32| Vec2::from_angle(-degrees.to_radians()).perp();
        let spine = leaning(stance.lean);
        let is_beast = build == Build::FourLegged;
        let shoulder = stance.hip + spine * if is_beast { BEAST_TRUNK } else { TRUNK };
        let head = if is_beast {
            shoulder + leaning(stance.nod + 50.0) * 17.0
        } else {
            shoulder + spine * 6.0 + leaning(stance.nod) * 12.0 * head_size(build)
        };
        Self {
            hip: stance.hip,
            trunk_angle: -stance.lean.to_radians(),
            head,
            head_angle: -stance.nod.to_radians(),
            weapon_arm: Limb::reaching(shoulder, stance.weapon_hand, ARM_BONE, -stance.elbow),
            shield_arm: Limb::reaching(shoulder, stance.shield_hand, ARM_BONE, -1.0),
            front_leg: Limb::reaching(stance.hip, stance.front_foot, LEG_BONE, 1.0),
            back_leg: Limb::reaching(stance.hip, stance.back_foot, LEG_BONE, 1.0),
            blade_angle: stance.blade.to_radians(),
            pole_angle: stance.pole.to_radians(),
        }
    }
}

/// For his size, against a human's.
pub fn head_size(build: Build) -> f32 {
    match build {
        Build::Small => 1.25,
        Build::Human | Build::FourLegged => 1.0,
        Build::Large => 0.85,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::board::stance::BodyPose;

    #[test]
    fn the_more_tired_he_is_the_lower_his_head() {
        for (build, stance_of) in [
            (Build::Human, LimbPositions::on_two_legs as fn(BodyPose) -> LimbPositions),
            (Build::FourLegged, LimbPositions::on_four_legs),
        ] {
            let [fresh, tired, spent] = [BodyPose::Fresh, BodyPose::Tired, BodyPose::Spent]
                .map(|posture| Skeleton::in_stance(&stance_of(posture), build).head.y);
            assert!(fresh > tired + 8.0 && tired > spent + 8.0, "{fresh}, {tired}, {spent}");
        }
    }

    #[test]
    fn a_limb_keeps_the_length_of_its_bones_whether_or_not_it_reaches() {
        for goal in [Vec2::new(10.0, -12.0), Vec2::new(90.0, 0.0)] {
            let Limb { root, middle, end } = Limb::reaching(Vec2::ZERO, goal, 16.0, 1.0);
            assert!((root.distance(middle) - 16.0).abs() < 0.01);
            assert!((middle.distance(end) - 16.0).abs() < 0.01);
        }
    }
}
