//! The clock that everything on the board moves by.

use bevy::{ecs::system::SystemParam, prelude::*, window::RequestRedraw};

use crate::game::{
    storage::Preferences,
    ui::{Screen, in_bout},
};

/// A frame that follows a sleep or a hitch must not swallow a whole animation.
const LONGEST_STEP: f32 = 0.1;
/// How long tired figures go on panting after the last event, before the window may sleep.
const PANTING_SECONDS: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    // Panting that nobody can see would keep the window from sleeping.
    let stop_panting = |mut left: ResMut<PantingLeft>| left.0 = 0.0;
    app.init_resource::<PantingLeft>().add_systems(Update, stop_panting.run_if(not(in_bout)));
}

/// In seconds.
#[derive(Resource, Default)]
struct PantingLeft(f32);

#[derive(SystemParam)]
pub struct AnimationClock<'w> {
    time: Res<'w, Time>,
    preferences: Res<'w, Preferences>,
    screen: Res<'w, State<Screen>>,
    panting_left: ResMut<'w, PantingLeft>,
    redraw: MessageWriter<'w, RequestRedraw>,
}

impl AnimationClock<'_> {
    /// Seconds of animation in this frame, at the speed that the user has chosen.
    pub fn delta(&self) -> f32 {
        self.time.delta_secs().min(LONGEST_STEP) * self.preferences.speed(**self.screen)
    }

    /// The share of its remaining distance that something covers in this frame, if that distance
    /// shrinks by a factor of e `rate` times a second.
    pub fn easing_share(&self, rate: f32) -> f32 {
        if self.reduced_motion() { 1.0 } else { 1.0 - ops::exp(-rate * self.delta()) }
    }

    pub fn reduced_motion(&self) -> bool {
        self.preferences.reduced_motion
    }

    /// The window sleeps unless something that is moving asks for another frame.
    pub fn request_frame(&mut self) {
        self.redraw.write(RequestRedraw);
    }

    /// To be called once a frame. Panting stops a few seconds after the last new event.
    pub fn advance_panting(&mut self, is_new_event: bool) {
        let left = self.panting_left.0 - self.time.delta_secs();
        self.panting_left.0 = if is_new_event { PANTING_SECONDS } else { left };
    }

    /// For how long a tired figure pants in this frame. It is the same at any speed.
    pub fn seconds_of_panting(&mut self) -> f32 {
        if self.reduced_motion() || self.panting_left.0 <= 0.0 {
            return 0.0;
        }
        self.request_frame();
        self.time.delta_secs().min(LONGEST_STEP)
    }
}
