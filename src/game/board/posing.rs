//! Moves each figure between stances: the one that his breath leaves him in, and those of what he does.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use bevy::prelude::*;

use super::figure::{Breath, Figure};
use super::stance::{BodyPose, LimbPositions};
use super::{
    appearance::Appearance, clock::AnimationClock, geometry::heading, schedule::BoardSystems,
    skeleton::Skeleton, walking::Walking,
};
use crate::combat::{Build, ManeuverKind};

/// How long he takes to sag, to straighten, or to come out of a gesture.
const SETTLING_SECONDS: f32 = 0.3;
/// The ground that a left and a right step cover, in world units.
const STRIDE: f32 = 87.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (choose_stances, breathe, move_joints);
    app.add_systems(Update, systems.chain().in_set(BoardSystems::PoseFigures));
}

/// Something that a figure does for a moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gesture {
    pub posture: BodyPose,
    /// How long it lasts.
    pub seconds: f32,
    /// How far it takes him from the middle of his hex, in world units.
    pub shift: Vec2,
}

impl Gesture {
    pub const fn new(posture: BodyPose, seconds: f32) -> Self {
        Self { posture, seconds, shift: Vec2::ZERO }
    }

    /// One that lasts until he is given another.
    pub const fn held(posture: BodyPose) -> Self {
        Self::new(posture, f32::INFINITY)
    }

    pub const fn shifted(self, shift: Vec2) -> Self {
        Self { shift, ..self }
    }

    /// A blow is quick, and what leads up to it is not.
    fn seconds_to_reach(self) -> f32 {
        match self.posture {
            BodyPose::WindingUp | BodyPose::Aiming | BodyPose::Casting | BodyPose::Stretching => {
                0.2
            }
            _ => 0.08,
        }
    }
}

/// The gestures that he has yet to finish, the present one first.
#[derive(Component, Default)]
pub struct Gestures(VecDeque<Gesture>);

impl Gestures {
    /// Breaks off whatever he was doing.
    pub fn perform(&mut self, gestures: impl IntoIterator<Item = Gesture>) {
        self.0 = gestures.into_iter().collect();
    }

    pub fn posture(&self) -> Option<BodyPose> {
        self.0.front().map(|gesture| gesture.posture)
    }

    fn age(&mut self, seconds: f32) {
        if let Some(gesture) = self.0.front_mut() {
            gesture.seconds -= seconds;
            if gesture.seconds <= 0.0 {
                self.0.pop_front();
            }
        }
    }
}

/// A stance, and how far off the middle of his hex he holds it.
#[derive(Clone, Copy, Default, PartialEq)]
struct PlacedStance {
    stance: LimbPositions,
    shift: Vec2,
}

/// How far he has got from one stance to the next. The default has him take up the next at once.
#[derive(Component, Default)]
pub struct StanceChange {
    from: Option<PlacedStance>,
    to: Option<PlacedStance>,
    seconds: f32,
    share: f32,
}

impl StanceChange {
    fn now(&self) -> PlacedStance {
        let to = self.to.unwrap_or_default();
        let Some(from) = self.from else { return to };
        let share = EaseFunction::QuadraticOut.sample_clamped(self.share);
        PlacedStance {
            stance: from.stance.blended(to.stance, share),
            shift: from.shift.lerp(to.shift, share),
        }
    }

    fn head_for(&mut self, goal: PlacedStance, seconds: f32) {
        if self.to != Some(goal) {
            *self = Self { from: self.to.map(|_| self.now()), to: Some(goal), seconds, share: 0.0 };
        }
    }

    fn advance(&mut self, seconds: f32) {
        self.share += seconds / self.seconds;
        self.from.take_if(|_| self.share >= 1.0);
    }
}

/// How many times his chest has risen and fallen. `None` while he is not out of breath.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub struct Panting(pub Option<f32>);

/// Where the whole of his body is, from the middle of his hex, and which way round.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub struct BodyPlacement {
    pub shift: Vec2,
    pub faces_left: bool,
}

/// The stance that he keeps between gestures.
fn resting_stance(figure: &Figure, stance_of: fn(BodyPose) -> LimbPositions) -> LimbPositions {
    let fresh = stance_of(BodyPose::Fresh);
    match figure.breath() {
        _ if !figure.is_in_play() => stance_of(BodyPose::Fallen),
        _ if figure.prone => stance_of(BodyPose::Prone),
        Breath::Spent => stance_of(BodyPose::Spent),
        _ if figure.stunned => fresh.blended(stance_of(BodyPose::Reeling), 0.6),
        // Even the least tired must be told from the fresh at a glance.
        Breath::Tired(weariness) => {
            fresh.blended(stance_of(BodyPose::Tired), 0.85 + 0.3 * weariness)
        }
        Breath::Fresh if figure.doing == Some(ManeuverKind::AllOutDefence) => {
            fresh.blended(stance_of(BodyPose::Parrying), 0.9)
        }
        Breath::Fresh if figure.doing == Some(ManeuverKind::Aim) => stance_of(BodyPose::Aiming),
        Breath::Fresh => fresh,
    }
}

fn choose_stances(
    mut clock: AnimationClock,
    mut figures: Query<(&Figure, &Appearance, &mut Gestures, &mut StanceChange)>,
) {
    for (figure, appearance, mut gestures, mut change) in &mut figures {
        let stance_of = match appearance.build {
            Build::FourLegged => LimbPositions::on_four_legs,
            _ => LimbPositions::on_two_legs,
        };
        let resting = resting_stance(figure, stance_of);
        let can_gesture = figure.is_in_play() && !clock.reduced_motion();
        if let Some(&gesture) = gestures.0.front().filter(|_| can_gesture) {
            // What he does, he does tiredly, or from the ground.
            let kept = if figure.prone { 0.8 } else { 0.35 * figure.breath().weariness() };
            let stance = stance_of(gesture.posture).blended(resting, kept);
            change.head_for(
                PlacedStance { stance, shift: gesture.shift },
                gesture.seconds_to_reach(),
            );
        } else {
            change.head_for(PlacedStance { stance: resting, shift: Vec2::ZERO }, SETTLING_SECONDS);
        }
        if gestures.0.front().is_some_and(|gesture| gesture.seconds.is_finite()) {
            gestures.age(clock.delta());
            clock.request_frame();
        }
        if change.from.is_some() {
            change.advance(if clock.reduced_motion() { f32::MAX } else { clock.delta() });
            clock.request_frame();
        }
    }
}

/// He pants faster as it worsens.
fn breathe(mut clock: AnimationClock, mut figures: Query<(&Figure, &mut Panting)>) {
    for (figure, mut panting) in &mut figures {
        let breath = figure.breath();
        let is_panting = figure.is_in_play() && breath != Breath::Fresh;
        let cycles = is_panting.then(|| {
            // Each starts at his own point, or a pack would pant in step.
            let so_far = panting.0.unwrap_or(figure.id.index() as f32 * 0.37);
            so_far + clock.seconds_of_panting() * (0.6 + 1.5 * breath.weariness())
        });
        panting.set_if_neq(Panting(cycles));
    }
}

fn move_joints(
    mut figures: Query<(
        &Figure,
        &Appearance,
        &StanceChange,
        &Panting,
        &Walking,
        &mut Skeleton,
        &mut BodyPlacement,
    )>,
) {
    for (figure, appearance, change, panting, walking, mut skeleton, mut placement) in &mut figures
    {
        let PlacedStance { mut stance, shift } = change.now();
        if let Some(cycles) = panting.0 {
            let heave = ops::sin(cycles * TAU);
            stance.lean -= 4.0 * heave;
            stance.nod -= 7.0 * heave;
            stance.hip.y += 0.8 * heave;
        }
        if let Some(distance) = walking.distance_so_far() {
            step(&mut stance, distance / STRIDE * TAU, appearance.build);
        }
        skeleton.set_if_neq(Skeleton::in_stance(&stance, appearance.build));
        placement
            .set_if_neq(BodyPlacement { shift, faces_left: heading(figure.pose.facing).x < 0.0 });
    }
}

/// Swings his feet past each other, lifting whichever is going forward.
fn step(stance: &mut LimbPositions, phase: f32, build: Build) {
    let (swing, lift) = ops::sin_cos(phase);
    let one = Vec2::new(13.0 * swing, 9.0 * lift.max(0.0));
    let other = Vec2::new(-13.0 * swing, 9.0 * (-lift).max(0.0));
    let between = stance.front_foot.midpoint(stance.back_foot);
    stance.front_foot = between + one;
    stance.back_foot = between + other;
    stance.lean += 6.0;
    if build == Build::FourLegged {
        stance.weapon_hand += other;
        stance.shield_hand += one;
    }
}
