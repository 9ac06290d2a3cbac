//! The game's few sounds. Trigger a [`Sound`] to play it.

mod synthesis;

use std::{sync::Arc, time::Duration};

use bevy::{platform::collections::HashMap, prelude::*};

use crate::game::{storage::Preferences, ui::Screen};
use crate::platform::sound::{self, Samples};

pub use synthesis::Sound;

/// Above this speed, sounds would run together.
const FASTEST_HEARD: f32 = 4.0;
/// A sound is not repeated sooner than this, however many fighters make it.
const LEAST_GAP: Duration = Duration::from_millis(120);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(sound::plugin).add_observer(play_sound);
}

fn play_sound(
    sound: On<Sound>,
    mut commands: Commands,
    preferences: Res<Preferences>,
    screen: Res<State<Screen>>,
    time: Res<Time<Real>>,
    mut made: Local<HashMap<Sound, Arc<[f32]>>>,
    mut last_played: Local<HashMap<Sound, Duration>>,
) {
    let sound = *sound.event();
    let is_too_soon =
        last_played.get(&sound).is_some_and(|&last| time.elapsed() < last + LEAST_GAP);
    if preferences.muted || preferences.speed(**screen) > FASTEST_HEARD || is_too_soon {
        return;
    }
    last_played.insert(sound, time.elapsed());
    let samples = made.entry(sound).or_insert_with(|| synthesis::samples_of(sound).into());
    commands.trigger(Samples(samples.clone()));
}
