//! The clock that everything on the board moves by.

use bevy::{ecs::system::SystemParam, prelude::*, window::RequestRedraw};

use crate::game::{storage::Preferences, ui::in_bout};

/// A frame that follows a sleep or a hitch must not swallow a whole animation.
const LONGEST_STEP: f32 = 0.1;
/// How long tired figures go on panting after the last event, before the window may sleep.
const PANTING_SECONDS: f32 = 4.0;
const PANTS_A_SECOND: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    // Panting that nobody can see would keep the window from sleeping.
    let stop_panting = |mut panting: ResMut<Panting>| panting.seconds_left = 0.0;
    app.init_resource::<Panting>().add_systems(Update, stop_panting.run_if(not(in_bout)));
}

#[derive(Resource, Default)]
struct Panting {
    cycles: f32,
    seconds_left: f32,
}

#[derive(SystemParam)]
pub struct AnimationClock<'w> {
    time: Res<'w, Time>,
    preferences: Res<'w, Preferences>,
    panting: ResMut<'w, Panting>,
    redraw: MessageWriter<'w, RequestRedraw>,
}

impl AnimationClock<'_> {
    /// Seconds of animation in this frame, at the speed that the user has chosen.
    pub fn delta(&self) -> f32 {
        self.time.delta_secs().min(LONGEST_STEP) * self.preferences.speed()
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
        let panting = &mut *self.panting;
        let seconds = self.time.delta_secs();
        panting.seconds_left =
            if is_new_event { PANTING_SECONDS } else { panting.seconds_left - seconds };
        if panting.seconds_left > 0.0 {
            panting.cycles += seconds.min(LONGEST_STEP) * PANTS_A_SECOND;
        }
    }

    /// How many times a tired figure's chest has risen and fallen so far.
    pub fn panting_cycles(&mut self) -> f32 {
        if self.reduced_motion() {
            return 0.0;
        }
        if self.panting.seconds_left > 0.0 {
            self.request_frame();
        }
        self.panting.cycles
    }
}
