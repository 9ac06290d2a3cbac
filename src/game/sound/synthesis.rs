//! Each sound, and how it is made from sine waves and noise.

use std::f32::consts::{PI, TAU};

use bevy::math::{FloatPow, ops};
use bevy::prelude::Event;

use crate::{dice::mix, platform::sound::SAMPLES_A_SECOND};

/// When each of a handful of dice strikes the table, in seconds, and at what pitch.
const CLATTER: [(f32, f32); 5] =
    [(0.0, 1900.0), (0.05, 2500.0), (0.12, 2150.0), (0.18, 2700.0), (0.22, 2300.0)];

#[derive(Event, Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum Sound {
    Dice,
    /// A fatigue die has come up badly.
    FallingDie,
    /// A blow through the air.
    Swing,
    /// A blow on a weapon, a shield or armour.
    Clash,
    /// A blow that wounds.
    Thud,
    Panting,
    DeepBreath,
}

pub fn samples_of(sound: Sound) -> Vec<f32> {
    match sound {
        Sound::Dice => record(0.3, 0.7, |time, noise| {
            let knocks = CLATTER.iter().map(|&(start, pitch)| knock(time - start, pitch, noise));
            0.22 * knocks.sum::<f32>()
        }),
        Sound::FallingDie => record(0.85, 0.7, |time, noise| {
            let knocks = knock(time, 1300.0, noise) + knock(time - 0.16, 1500.0, noise);
            let falling_third = ring(time - 0.3, 392.0, 12.0) + ring(time - 0.45, 311.0, 12.0);
            0.22 * knocks + 0.2 * falling_third
        }),
        Sound::Swing => record(0.3, 0.3, |time, noise| 0.4 * noise * swell(time, 0.3).squared()),
        Sound::Clash => record(0.35, 0.8, |time, noise| {
            // Pitches that are out of tune with each other sound like metal.
            let metal = [1250.0, 1990.0, 2930.0, 4110.0].map(|pitch| ring(time, pitch, 16.0));
            0.08 * metal.iter().sum::<f32>() + 0.25 * noise * fade(time, 70.0)
        }),
        Sound::Thud => record(0.3, 0.25, |time, noise| {
            0.5 * ring(time, 150.0 - 170.0 * time, 18.0) + 0.6 * noise * fade(time, 45.0)
        }),
        Sound::Panting => record(0.9, 0.18, |time, noise| 0.4 * noise * swell(time % 0.3, 0.22)),
        Sound::DeepBreath => record(0.7, 0.1, |time, noise| 0.35 * noise * swell(time, 0.7)),
    }
}

/// `wave` is given the time and some noise. The lower the `brightness`, from 0 to 1, the duller that is.
fn record(seconds: f32, brightness: f32, wave: impl Fn(f32, f32) -> f32) -> Vec<f32> {
    let rate = SAMPLES_A_SECOND as f32;
    let mut noise = 0.0;
    let sample = |index: u64| {
        let white = f32::from(mix(0, index) as i16) / f32::from(i16::MAX);
        noise += (white - noise) * brightness;
        wave(index as f32 / rate, noise)
    };
    (0..(seconds * rate) as u64).map(sample).collect()
}

/// Starts at 1 when `time` is 0, and dies away.
fn fade(time: f32, rate: f32) -> f32 {
    if time < 0.0 { 0.0 } else { ops::exp(-rate * time) }
}

/// Rises and falls once, over so many seconds.
fn swell(time: f32, seconds: f32) -> f32 {
    ops::sin(PI * (time / seconds).min(1.0)).squared()
}

fn ring(time: f32, pitch: f32, rate: f32) -> f32 {
    ops::sin(TAU * pitch * time) * fade(time, rate)
}

fn knock(time: f32, pitch: f32, noise: f32) -> f32 {
    ring(time, pitch, 130.0) + noise * fade(time, 200.0)
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn each_sound_can_be_heard_does_not_clip_and_ends_without_a_click() {
        for &sound in Sound::VARIANTS {
            let samples = samples_of(sound);
            let peak = samples.iter().map(|sample| sample.abs()).fold(0.0, f32::max);
            assert!((0.05..1.0).contains(&peak), "{sound:?}: {peak}");
            assert!(samples.last().unwrap().abs() < 0.01, "{sound:?}");
        }
    }
}
