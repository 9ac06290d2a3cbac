//! Plays samples through Bevy's audio.

use std::time::Duration;

use bevy::audio::{AddAudioSource, ChannelCount, SampleRate, Source};
use bevy::prelude::*;

use crate::platform::sound::{SAMPLES_A_SECOND, Samples};

pub fn plugin(app: &mut App) {
    app.add_audio_source::<Samples>().add_observer(play);
}

fn play(samples: On<Samples>, mut commands: Commands, mut assets: ResMut<Assets<Samples>>) {
    let source = assets.add(samples.event().clone());
    commands.spawn((AudioPlayer(source), PlaybackSettings::DESPAWN));
}

/// Samples that are being played, and how many have been.
pub struct Playing {
    samples: Samples,
    played: usize,
}

impl Decodable for Samples {
    type Decoder = Playing;

    fn decoder(&self) -> Playing {
        Playing { samples: self.clone(), played: 0 }
    }
}

impl Iterator for Playing {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let sample = *self.samples.get(self.played)?;
        self.played += 1;
        Some(sample)
    }
}

impl Source for Playing {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLES_A_SECOND).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
