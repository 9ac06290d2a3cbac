//! Carries each figure along the hexes that the log has moved him through.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::geometry::centre;
use super::{clock::AnimationClock, figure::Figure, schedule::BoardSystems};
use crate::board::Hex;

/// World units a second, over the last hex.
const PACE: f32 = 380.0;
/// What each further hex that is ahead of him adds to that.
const HURRY: f32 = 55.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, walk_figures.in_set(BoardSystems::MoveFigures));
}

/// Where a figure has got to, on his way to where the log has put him.
#[derive(Component, Default)]
pub struct Walking {
    position: Vec2,
    waypoints: VecDeque<Vec2>,
    /// Since he last stood still.
    distance: f32,
}

impl Walking {
    pub fn standing_on(hex: Hex) -> Self {
        Self { position: centre(hex), ..default() }
    }

    pub fn go_through(&mut self, hex: Hex) {
        if *self.waypoints.back().unwrap_or(&self.position) != centre(hex) {
            self.waypoints.push_back(centre(hex));
        }
    }

    /// How far he has come, if he is still on the way.
    pub fn distance_so_far(&self) -> Option<f32> {
        (!self.waypoints.is_empty()).then_some(self.distance)
    }

    fn advance(&mut self, mut distance: f32) {
        self.distance += distance;
        while let Some(&next) = self.waypoints.front() {
            let gap = self.position.distance(next);
            if gap > distance {
                self.position = self.position.move_towards(next, distance);
                return;
            }
            distance -= gap;
            self.position = next;
            self.waypoints.pop_front();
        }
        self.distance = 0.0;
    }
}

fn walk_figures(
    mut clock: AnimationClock,
    mut figures: Query<(&Figure, &mut Walking, &mut Transform, &mut Visibility)>,
) {
    for (figure, mut walking, mut transform, mut visibility) in &mut figures {
        walking.go_through(figure.pose.hex);
        if let Some(further) = walking.waypoints.len().checked_sub(1) {
            let pace = PACE + HURRY * further as f32;
            walking.advance(if clock.reduced_motion() { f32::MAX } else { pace * clock.delta() });
            clock.request_frame();
        }
        transform.set_if_neq(Transform::from_translation(walking.position.extend(0.0)));
        visibility.set_if_neq(if figure.is_on_map() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
    }
}
