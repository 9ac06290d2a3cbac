//! The ways in which a figure can hold himself.
//!
//! He faces right, with the ground under him at the origin. A human is about 95 units tall.

use bevy::prelude::*;

/// Where his hip, hands and feet are. His knees and elbows follow from those. Angles are in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LimbPositions {
    pub hip: Vec2,
    /// How far forward his trunk leans.
    pub lean: f32,
    /// How far forward his head hangs.
    pub nod: f32,
    pub weapon_hand: Vec2,
    /// 1 if the elbow of that arm bends as it does with the hand in front of him, and −1 the other way.
    pub elbow: f32,
    /// Where a sword, an axe or a club points.
    pub blade: f32,
    /// Where a spear, a staff or a bow's stave points.
    pub pole: f32,
    pub shield_hand: Vec2,
    pub front_foot: Vec2,
    pub back_foot: Vec2,
}

/// What a figure is doing with his body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum BodyPose {
    Fresh,
    Tired,
    Spent,
    Prone,
    Fallen,
    /// Filling his lungs, as a rest ends.
    Stretching,
    WindingUp,
    Striking,
    Aiming,
    Casting,
    Parrying,
    Blocking,
    Ducking,
    Reeling,
}

impl LimbPositions {
    pub const fn on_two_legs(posture: BodyPose) -> Self {
        match posture {
            BodyPose::Fresh => FRESH,
            BodyPose::Tired => TIRED,
            BodyPose::Spent => SPENT,
            BodyPose::Prone => PRONE,
            BodyPose::Fallen => FALLEN,
            BodyPose::Stretching => STRETCHING,
            BodyPose::WindingUp => WINDING_UP,
            BodyPose::Striking => STRIKING,
            BodyPose::Aiming => AIMING,
            BodyPose::Casting => CASTING,
            BodyPose::Parrying => PARRYING,
            BodyPose::Blocking => BLOCKING,
            BodyPose::Ducking => DUCKING,
            BodyPose::Reeling => REELING,
        }
    }

    /// His hands are then his forepaws.
    pub const fn on_four_legs(posture: BodyPose) -> Self {
        match posture {
            BodyPose::Fresh | BodyPose::Stretching | BodyPose::Aiming => BEAST_FRESH,
            BodyPose::Tired => BEAST_TIRED,
            BodyPose::Spent | BodyPose::Prone | BodyPose::Fallen => BEAST_LYING,
            BodyPose::WindingUp | BodyPose::Ducking => BEAST_CROUCHING,
            BodyPose::Striking => BEAST_LEAPING,
            BodyPose::Casting | BodyPose::Parrying | BodyPose::Blocking | BodyPose::Reeling => {
                BEAST_REARING
            }
        }
    }

    /// This `share` of the way to `other`.
    pub fn blended(self, other: Self, share: f32) -> Self {
        Self {
            hip: self.hip.lerp(other.hip, share),
            lean: self.lean.lerp(other.lean, share),
            nod: self.nod.lerp(other.nod, share),
            weapon_hand: self.weapon_hand.lerp(other.weapon_hand, share),
            elbow: self.elbow.lerp(other.elbow, share),
            blade: self.blade.lerp(other.blade, share),
            pole: self.pole.lerp(other.pole, share),
            shield_hand: self.shield_hand.lerp(other.shield_hand, share),
            front_foot: self.front_foot.lerp(other.front_foot, share),
            back_foot: self.back_foot.lerp(other.back_foot, share),
        }
    }
}

const FRESH: LimbPositions = LimbPositions {
    hip: Vec2::new(0.0, 38.0),
    lean: -2.0,
    nod: -5.0,
    weapon_hand: Vec2::new(-22.0, 56.0),
    elbow: -1.0,
    blade: 112.0,
    pole: 95.0,
    shield_hand: Vec2::new(23.0, 53.0),
    front_foot: Vec2::new(12.0, 4.0),
    back_foot: Vec2::new(-12.0, 4.0),
};

const TIRED: LimbPositions = LimbPositions {
    hip: Vec2::new(-9.0, 36.0),
    lean: 34.0,
    nod: 28.0,
    weapon_hand: Vec2::new(8.0, 29.0),
    elbow: 1.0,
    blade: -30.0,
    pole: -12.0,
    shield_hand: Vec2::new(18.0, 32.0),
    front_foot: Vec2::new(9.0, 4.0),
    back_foot: Vec2::new(-15.0, 4.0),
};

const SPENT: LimbPositions = LimbPositions {
    hip: Vec2::new(-14.0, 19.0),
    lean: 58.0,
    nod: 50.0,
    weapon_hand: Vec2::new(14.0, 5.0),
    elbow: 1.0,
    blade: 3.0,
    pole: 3.0,
    shield_hand: Vec2::new(-2.0, 17.0),
    front_foot: Vec2::new(6.0, 4.0),
    back_foot: Vec2::new(-35.0, 7.0),
};

const PRONE: LimbPositions = LimbPositions {
    hip: Vec2::new(2.0, 8.0),
    lean: -52.0,
    nod: -10.0,
    weapon_hand: Vec2::new(-2.0, 26.0),
    elbow: 1.0,
    blade: 50.0,
    pole: 30.0,
    shield_hand: Vec2::new(-30.0, 6.0),
    front_foot: Vec2::new(34.0, 4.0),
    back_foot: Vec2::new(24.0, 4.0),
};

const FALLEN: LimbPositions = LimbPositions {
    hip: Vec2::new(12.0, 9.0),
    lean: -88.0,
    nod: -80.0,
    weapon_hand: Vec2::new(-2.0, 0.0),
    elbow: -1.0,
    blade: -14.0,
    pole: -8.0,
    shield_hand: Vec2::new(-22.0, 14.0),
    front_foot: Vec2::new(46.0, 5.0),
    back_foot: Vec2::new(40.0, 8.0),
};

const STRETCHING: LimbPositions = LimbPositions {
    hip: Vec2::new(1.0, 40.0),
    lean: -10.0,
    nod: -22.0,
    weapon_hand: Vec2::new(-27.0, 52.0),
    elbow: -1.0,
    blade: 140.0,
    pole: 105.0,
    shield_hand: Vec2::new(27.0, 56.0),
    front_foot: Vec2::new(10.0, 4.0),
    back_foot: Vec2::new(-10.0, 4.0),
};

const WINDING_UP: LimbPositions = LimbPositions {
    hip: Vec2::new(-5.0, 35.0),
    lean: -14.0,
    nod: 0.0,
    weapon_hand: Vec2::new(-24.0, 84.0),
    elbow: 1.0,
    blade: 152.0,
    pole: -6.0,
    shield_hand: Vec2::new(18.0, 56.0),
    front_foot: Vec2::new(17.0, 4.0),
    back_foot: Vec2::new(-18.0, 4.0),
};

const STRIKING: LimbPositions = LimbPositions {
    hip: Vec2::new(8.0, 30.0),
    lean: 26.0,
    nod: 8.0,
    weapon_hand: Vec2::new(49.0, 50.0),
    elbow: 1.0,
    blade: 2.0,
    pole: 2.0,
    shield_hand: Vec2::new(-4.0, 42.0),
    front_foot: Vec2::new(28.0, 4.0),
    back_foot: Vec2::new(-21.0, 4.0),
};

const AIMING: LimbPositions = LimbPositions {
    hip: Vec2::new(-2.0, 37.0),
    lean: -4.0,
    nod: 0.0,
    weapon_hand: Vec2::new(28.0, 62.0),
    elbow: 1.0,
    blade: 60.0,
    pole: 90.0,
    shield_hand: Vec2::new(2.0, 64.0),
    front_foot: Vec2::new(15.0, 4.0),
    back_foot: Vec2::new(-16.0, 4.0),
};

const CASTING: LimbPositions = LimbPositions {
    hip: Vec2::new(3.0, 37.0),
    lean: 6.0,
    nod: -8.0,
    weapon_hand: Vec2::new(28.0, 76.0),
    elbow: 1.0,
    blade: 70.0,
    pole: 72.0,
    shield_hand: Vec2::new(33.0, 58.0),
    front_foot: Vec2::new(17.0, 4.0),
    back_foot: Vec2::new(-15.0, 4.0),
};

const PARRYING: LimbPositions = LimbPositions {
    hip: Vec2::new(-5.0, 33.0),
    lean: -8.0,
    nod: 0.0,
    weapon_hand: Vec2::new(19.0, 56.0),
    elbow: 1.0,
    blade: 78.0,
    pole: 70.0,
    shield_hand: Vec2::new(2.0, 46.0),
    front_foot: Vec2::new(16.0, 4.0),
    back_foot: Vec2::new(-21.0, 4.0),
};

const BLOCKING: LimbPositions = LimbPositions {
    hip: Vec2::new(-6.0, 30.0),
    lean: 6.0,
    nod: 14.0,
    weapon_hand: Vec2::new(-24.0, 42.0),
    elbow: -1.0,
    blade: 150.0,
    pole: 110.0,
    shield_hand: Vec2::new(22.0, 62.0),
    front_foot: Vec2::new(16.0, 4.0),
    back_foot: Vec2::new(-23.0, 4.0),
};

const DUCKING: LimbPositions = LimbPositions {
    hip: Vec2::new(-14.0, 21.0),
    lean: -20.0,
    nod: 6.0,
    weapon_hand: Vec2::new(-4.0, 30.0),
    elbow: 1.0,
    blade: 40.0,
    pole: 40.0,
    shield_hand: Vec2::new(2.0, 42.0),
    front_foot: Vec2::new(13.0, 4.0),
    back_foot: Vec2::new(-26.0, 4.0),
};

const REELING: LimbPositions = LimbPositions {
    hip: Vec2::new(-4.0, 34.0),
    lean: -28.0,
    nod: -38.0,
    weapon_hand: Vec2::new(-40.0, 48.0),
    elbow: -1.0,
    blade: 190.0,
    pole: 130.0,
    shield_hand: Vec2::new(10.0, 66.0),
    front_foot: Vec2::new(17.0, 10.0),
    back_foot: Vec2::new(-20.0, 4.0),
};

const BEAST_FRESH: LimbPositions = LimbPositions {
    hip: Vec2::new(-24.0, 33.0),
    lean: 82.0,
    nod: -8.0,
    weapon_hand: Vec2::new(20.0, 4.0),
    elbow: 1.0,
    blade: 0.0,
    pole: 0.0,
    shield_hand: Vec2::new(10.0, 4.0),
    front_foot: Vec2::new(-18.0, 4.0),
    back_foot: Vec2::new(-30.0, 4.0),
};

const BEAST_TIRED: LimbPositions = LimbPositions {
    hip: Vec2::new(-24.0, 31.0),
    lean: 98.0,
    nod: 38.0,
    weapon_hand: Vec2::new(23.0, 4.0),
    elbow: 1.0,
    blade: 0.0,
    pole: 0.0,
    shield_hand: Vec2::new(8.0, 4.0),
    front_foot: Vec2::new(-16.0, 4.0),
    back_foot: Vec2::new(-32.0, 4.0),
};

const BEAST_LYING: LimbPositions = LimbPositions {
    hip: Vec2::new(-24.0, 11.0),
    lean: 90.0,
    nod: 28.0,
    weapon_hand: Vec2::new(40.0, 4.0),
    elbow: 1.0,
    blade: 0.0,
    pole: 0.0,
    shield_hand: Vec2::new(34.0, 4.0),
    front_foot: Vec2::new(-8.0, 4.0),
    back_foot: Vec2::new(-14.0, 4.0),
};

const BEAST_CROUCHING: LimbPositions = LimbPositions {
    hip: Vec2::new(-30.0, 26.0),
    lean: 100.0,
    nod: -4.0,
    weapon_hand: Vec2::new(24.0, 4.0),
    elbow: 1.0,
    blade: 0.0,
    pole: 0.0,
    shield_hand: Vec2::new(16.0, 4.0),
    front_foot: Vec2::new(-20.0, 4.0),
    back_foot: Vec2::new(-32.0, 4.0),
};

const BEAST_LEAPING: LimbPositions = LimbPositions {
    hip: Vec2::new(-12.0, 34.0),
    lean: 68.0,
    nod: 0.0,
    weapon_hand: Vec2::new(54.0, 44.0),
    elbow: 1.0,
    blade: 0.0,
    pole: 0.0,
    shield_hand: Vec2::new(50.0, 32.0),
    front_foot: Vec2::new(-28.0, 6.0),
    back_foot: Vec2::new(-38.0, 12.0),
};

const BEAST_REARING: LimbPositions = LimbPositions {
    hip: Vec2::new(-26.0, 27.0),
    lean: 48.0,
    nod: -24.0,
    weapon_hand: Vec2::new(27.0, 46.0),
    elbow: 1.0,
    blade: 0.0,
    pole: 0.0,
    shield_hand: Vec2::new(26.0, 34.0),
    front_foot: Vec2::new(-14.0, 4.0),
    back_foot: Vec2::new(-28.0, 4.0),
};
