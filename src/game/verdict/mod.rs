//! The verdict: bouts played in the background, to say who wins a design and what a change did.

mod live;
mod measure_picker;
mod simulation;
mod view;

use bevy::prelude::*;

pub use live::{LiveVerdict, VerdictRequest};
pub use measure_picker::{is_measured_under, pick_measure};
pub use simulation::Simulation;
pub use view::show_verdict;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(live::plugin);
}
